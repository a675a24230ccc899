//! What a mover and dynamic bodies do to each other, and how the simulation sees it.

use k14_physics::geom::Ray;

use super::*;

#[test]
fn it_pushes_a_light_crate_and_is_stopped_by_a_heavy_one() {
    family(60, |dice| {
        let is_light = dice.pick(&[true, false]);
        let mass = dice.any(if is_light { 0.05..1.0 } else { 5.0..500.0 });
        let mut world = on_ground();
        let load = world.add(free(2.0, 0.5).mass(mass), rect(0.8, 0.5));
        let mut game = Game::new(dice, world, Vec2::ZERO);
        game.run_grounded(2.0, 3.0);
        let at = game.world.at(load);
        assert_near(at.x - game.feet().x, 0.8 + game.half_width, 0.05);
        if is_light {
            assert!(at.x > 6.0 && game.hero.velocity().x > 1.7, "{at}");
        } else {
            assert_near(at.x, 2.0, 0.01);
        }
        assert_near(at.y, 0.5, 0.01);
    });
}

#[test]
fn a_crate_is_not_squeezed_into_a_wall() {
    family(20, |dice| {
        let mut world = on_ground();
        world.add(fixed(5.0, 2.0), rect(1.0, 2.0));
        let load = world.add(free(2.0, 0.5).mass(0.3), rect(0.5, 0.5));
        let mut game = Game::new(dice, world, Vec2::ZERO);
        game.watch(4.0, 3.0, |it| assert!(it.world.at(load).x < 3.56));
        assert_at(game.world.at(load), vec2(3.5, 0.5), 0.01);
        assert_at(game.feet(), vec2(3.0 - game.half_width, 0.0), 0.015);
    });
}

#[test]
fn it_weighs_on_a_sprung_platform_and_rides_it() {
    family(30, |dice| {
        let mut world = world(10.0);
        // A much lighter deck outruns a free fall, and then bears the weight only now and then.
        let mass = dice.vary(1.0, 0.5..5.0);
        // Damping of c per second lets it sink at a steady F / (m c), times 1 + c h in substeps of h.
        let excess = 1.0 + 20.0 * DT / 4.0;
        let def = free(0.0, -0.25)
            .mass(mass)
            .gravity_scale(0.0)
            .damping(20.0, 0.0);
        let deck = world.add(def.fixed_rotation(), rect(2.0, 0.25));
        let mut game = Game::new(dice, world, Vec2::ZERO);
        game.run_grounded(0.0, 2.0);
        assert_near(
            game.world.velocity(deck).y * mass * 20.0,
            -10.0 * excess,
            0.1,
        );
        assert_near(game.feet().y, game.world.at(deck).y + 0.25, 0.003);

        // And its body does not hold the platform down.
        for _ in 0..60 {
            game.world
                .apply_force(deck, vec2(20.0 * mass, 10.0 + 20.0 * mass))
                .unwrap();
            game.run_grounded(0.0, DT);
        }
        assert_at(game.world.velocity(deck), Vec2::splat(excess), 0.02);
        assert_at(game.feet(), game.world.at(deck) + Vec2::Y * 0.25, 0.01);
    });
}

#[test]
fn it_tips_a_seesaw_towards_itself() {
    family(20, |dice| {
        let mut world = on_ground();
        world.add(fixed(0.0, 0.25), rect(0.1, 0.25));
        let plank = world.add(free(0.0, 0.6).mass(2.0), rect(3.0, 0.1));
        let side = dice.pick(&[1.0, -1.0]);
        let mut game = Game::new(dice, world, vec2(2.0 * side, 0.7));
        game.run_grounded(0.0, 4.0);
        let plank = game.world.body(plank).unwrap();
        assert_near(plank.angle().to_radians(), -0.173 * side, 0.01);
        assert!(plank.is_asleep());
    });
}

#[test]
fn a_crate_rests_on_its_head_and_goes_up_with_it_in_a_lift() {
    family(20, |dice| {
        let mut world = world(10.0);
        let lift = world.add(platform(0.0, -1.0), rect(5.0, 1.0));
        let load = free(0.0, 2.0)
            .mass(dice.pick(&[0.5, 20.0]))
            .fixed_rotation();
        let load = world.add(load, rect(0.4, 0.2));
        let mut game = Game::new(dice, world, Vec2::ZERO);
        game.run_grounded(0.0, 3.0);
        assert_at(game.feet(), Vec2::ZERO, 0.002);
        assert!(game.world.is_asleep(load));
        let height = game.world.at(load).y;
        assert!(height > 1.1);
        game.world.set_velocity(lift, Vec2::Y).unwrap();
        game.run_grounded(0.0, 2.0);
        assert_at(game.feet(), vec2(0.0, 2.0), 0.005);
        assert_near(game.world.at(load).y, height + 2.0, 0.02);
    });
}

#[test]
fn a_heavy_body_shoves_it_and_a_light_one_does_not() {
    family(30, |dice| {
        let is_heavy = dice.pick(&[true, false]);
        let mut world = on_ground();
        let def = free(-3.0, 1.0).velocity(vec2(4.0, 0.0)).fixed_rotation();
        let mass = if is_heavy { 100.0 } else { 0.5 };
        let block = world.add(def.mass(mass), rect(1.0, 1.0).friction(0.0));
        let mut game = Game::new(dice, world, Vec2::ZERO);
        game.run_grounded(0.0, 2.0);
        // From when they meet, its 20 N slow the 100 kg by 0.2 m/s².
        let shoving = 2.0 - (2.0 - game.half_width) / 4.0;
        let shoved = (4.0 - 0.1 * shoving) * shoving;
        let x = if is_heavy { shoved } else { 0.0 };
        assert_at(game.feet(), vec2(x, 0.0), 0.05);
        assert_near(game.world.at(block).x, x - 1.0 - game.half_width, 0.07);
    });
}

#[test]
fn two_movers_block_each_other_and_neither_is_shoved() {
    family(20, |dice| {
        let mut game = Game::new(dice, on_ground(), Vec2::ZERO);
        let start = game.hero.position() + Vec2::X * 3.0;
        let mut other = Mover::new(&mut game.world, game.hero.to_def(), start).unwrap();
        let speed = dice.pick(&[0.0, -3.0]);
        for _ in 0..180 {
            let before = other.position().x;
            other
                .update(&mut game.world, vec2(speed, -1.0), DT)
                .unwrap();
            game.tick(3.0, None);
            assert!(other.position().x <= before + 0.002);
        }
        let apart = other.position().x - game.feet().x;
        assert_near(apart, 2.0 * game.half_width - game.skin, 0.02);
    });
}

#[test]
fn sensors_and_rays_find_it_and_filters_let_it_through() {
    family(10, |dice| {
        let mut world = on_ground();
        let coin = world.add(fixed(3.0, 0.5), circle(0.1).sensor());
        world.add(fixed(5.0, 1.0), rect(0.2, 1.0).mask(!Categories::DEFAULT));
        let door = world.add(fixed(7.0, 1.0), rect(0.2, 1.0));
        let mut game = Game::with(dice, world, Vec2::ZERO, |it| it.user_data(7));
        game.world
            .set_body_pair_ignored(door, game.hero.body(), true)
            .unwrap();
        let mut touches = Vec::new();
        let speed = dice.pick(&[5.0, 100.0]);
        game.watch(speed, 10.0 / speed, |it| {
            touches.extend(begun(it.world.events()))
        });
        assert_near(game.feet().x, 10.0, 0.002);
        let [touch] = touches[..] else {
            panic!("{touches:?}");
        };
        assert!(touch.parties.iter().any(|party| party.body == coin));
        let ray = Ray::new(vec2(10.0, 9.0), vec2(10.0, 0.0));
        let seen = game.world.raycast(ray, Categories::ALL).unwrap().party;
        assert_eq!((seen.collider, seen.body_data), (game.hero.collider(), 7));
    });
}

#[test]
fn it_falls_when_its_ground_is_removed_and_fits_a_tunnel_when_it_crouches() {
    let mut world = on_ground();
    let ledge = world.add(fixed(0.0, 1.0), rect(1.0, 1.0));
    world.add(fixed(5.0, 2.0), rect(1.0, 1.0));
    let standing =
        |height: f32| Shape::capsule(vec2(0.0, 0.3), vec2(0.0, height - 0.3), 0.3).unwrap();
    let mut hero = Mover::new(&mut world, MoverDef::new(standing(1.8)), vec2(0.0, 2.01)).unwrap();
    let go = |hero: &mut Mover, world: &mut Simulation, velocity: Vec2| {
        hero.update(world, velocity, 1.0).unwrap();
        world.step(1.0).unwrap();
        hero.position()
    };
    go(&mut hero, &mut world, -Vec2::Y);
    assert_eq!(hero.ground().unwrap().party.body, ledge);
    world.remove_body(ledge);
    assert_at(
        go(&mut hero, &mut world, vec2(0.0, -9.0)),
        vec2(0.0, 0.01),
        1e-3,
    );
    assert_eq!(hero.hit_on(MoverSide::Floor).unwrap().speed, 9.0);
    assert_near(go(&mut hero, &mut world, vec2(9.0, 0.0)).x, 3.69, 1e-3);
    hero.set_def(&mut world, hero.to_def().shape(standing(0.9)))
        .unwrap();
    assert_near(go(&mut hero, &mut world, vec2(4.0, 0.0)).x, 7.69, 1e-3);
    hero.teleport(&mut world, vec2(-5.0, 5.0)).unwrap();
    assert_eq!(
        (hero.ground(), world.at(hero.body())),
        (None, vec2(-5.0, 5.0))
    );
}

//! Walls, corners, ceilings, overlap and refusals.

use super::*;

fn ball(world: &mut Simulation, skin: f32, at: Vec2) -> Mover {
    let def = MoverDef::new(Shape::circle(0.5).unwrap()).skin(skin);
    Mover::new(world, def, at).unwrap()
}

#[test]
fn a_grazing_move_keeps_its_skin_and_its_length() {
    family(60, |dice| {
        let mut world = terrain(dice, &flat(2.0));
        let (skin, length) = (dice.vary(0.05, 0.0..0.09), dice.vary(10.0, -30.0..30.0));
        let mut mover = ball(&mut world, skin, vec2(0.0, 0.6));
        let drop = dice.vary(0.1, 0.1..0.5);
        mover.update(&mut world, vec2(length, -drop), 1.0).unwrap();
        assert_at(mover.position(), vec2(length, 0.5 + skin), 0.002);
        assert!(mover.is_grounded());
    });
}

#[test]
fn touching_a_corner_does_not_stick() {
    family(60, |dice| {
        let top = [(-9.0, 0.0), (3.0, 0.0), (3.0, 9.0), (9.0, 9.0)].map(Vec2::from);
        let mut world = terrain(dice, &top);
        let mut mover = ball(&mut world, 0.0, vec2(0.0, 0.5));
        if dice.pick(&[false, true]) {
            mover
                .set_def(&mut world, mover.to_def().top_down())
                .unwrap();
        }
        let into = vec2(dice.vary(10.0, 3.0..40.0), dice.vary(-1.0, -9.0..0.0));
        mover.update(&mut world, into, 1.0).unwrap();
        assert_at(mover.position(), vec2(2.5, 0.5), 0.001);
        assert!(mover.hits().iter().any(|hit| hit.normal.x < -0.99));
        assert_at(mover.velocity(), Vec2::ZERO, 1e-3);
        mover.update(&mut world, vec2(-1.0, 0.0), 1.0).unwrap();
        assert_at(mover.position(), vec2(1.5, 0.5), 0.001);
    });
}

#[test]
fn a_wall_of_tiles_neither_holds_a_fall_nor_stops_a_jump() {
    family(30, |dice| {
        let mut world = on_ground();
        for row in 0..40u8 {
            let x = 2.25 + dice.vary(0.0, -0.0004..0.0004);
            world.add(fixed(x, 0.125 + 0.25 * f32::from(row)), rect(0.25, 0.125));
        }
        let mut game = Game::new(dice, world, vec2(1.0, 0.0));
        game.run(4.0, 0.5);
        let mut free = game.clone();
        game.tick(4.0, Some(9.0));
        free.tick(-1.0, Some(9.0));
        for _ in 0..120 {
            game.tick(4.0, None);
            free.tick(0.0, None);
            // It glances off the corners that stand proud, which costs a little of a 4 m jump.
            assert_near(game.feet().y, free.feet().y, 0.01);
            assert_near(game.feet().x, 2.0 - game.half_width, 0.01);
            assert_eq!(
                game.hero.hit_on(MoverSide::Wall).unwrap().normal.x.round(),
                -1.0
            );
        }
    });
}

#[test]
fn a_ceiling_ends_a_jump() {
    family(20, |dice| {
        let mut world = on_ground();
        let roof = world.add(fixed(0.0, 3.0), rect(50.0, 1.0));
        let mut game = Game::new(dice, world, Vec2::ZERO);
        game.tick(2.0, Some(8.0));
        let mut bumps = Vec::new();
        game.watch(2.0, 1.0, |it| {
            let bump = it.hero.hit_on(MoverSide::Ceiling);
            bumps.extend(bump.map(|hit| (hit, it.hero.velocity())));
        });
        let [(hit, velocity)] = bumps[..] else {
            panic!("{bumps:?}");
        };
        assert_eq!(hit.party.body, roof);
        assert!(hit.speed > 6.0);
        assert_near(hit.point.y, 2.0, 0.002);
        assert_at(velocity, vec2(2.0, 0.0), 1e-4);
        assert_at(game.feet(), vec2(2.0 * 61.0 * DT, 0.0), 0.002);
    });
}

#[test]
fn it_is_still_when_pressed_into_a_wedge() {
    family(60, |dice| {
        let mut world = on_ground();
        let far = vec2(8.0, 0.0) + Angle::degrees(180.0 - dice.any(12.0..80.0)).direction() * 30.0;
        world.add(fixed(0.0, 0.0), chain([(8.0, 0.0), far.into()]));
        let mut game = Game::new(dice, world, vec2(-1.0, 0.0));
        let speed = dice.any(4.0..30.0);
        game.run_grounded(speed, 3.0);
        let stuck = game.feet();
        game.watch(speed, 0.5, |it| assert_at(it.feet(), stuck, 1e-5));
        game.run_grounded(-1.0, 1.0);
        assert_at(game.feet(), vec2(stuck.x - 1.0, 0.0), 0.002);
    });
}

#[test]
fn two_steep_sides_hold_it_up_and_it_can_jump_out() {
    family(60, |dice| {
        let [left, right] = [(); 2].map(|()| dice.any(1.0..6.0));
        let top = [vec2(-left, 9.0), Vec2::ZERO, vec2(right, 9.0)];
        let world = terrain(dice, &top);
        let mut game = Game::new(dice, world, vec2(0.0, 7.0));
        game.run(0.0, 3.0);
        let rest = game.feet();
        for run in [0.0, 3.0, -3.0] {
            game.run_grounded(run, 0.3);
            assert_at(game.feet(), rest, 0.005);
        }
        game.tick(0.0, Some(5.0));
        game.run(0.0, 0.45);
        assert_near(game.feet().y, rest.y + 1.28, 0.03);
    });
}

#[test]
fn a_box_with_no_skin_fits_a_shaft_of_its_own_width() {
    let mut world = on_ground();
    for side in [-1.5, 1.5] {
        world.add(fixed(side, 2.0), rect(1.0, 2.0));
    }
    let def = MoverDef::new(Shape::rect(Vec2::splat(0.5)).unwrap()).skin(0.0);
    let mut mover = Mover::new(&mut world, def, vec2(0.0, 6.0)).unwrap();
    mover.update(&mut world, vec2(0.0, -9.0), 1.0).unwrap();
    assert_at(mover.position(), vec2(0.0, 0.5), 1e-4);
    assert!(!mover.is_crushed());
}

#[test]
fn it_gets_out_of_the_ground_by_the_top() {
    family(80, |dice| {
        let mut world = world(10.0);
        let build = dice.pick(&Built::ALL);
        build.add_to(&mut world, &flat(dice.pick(&[0.25, 1.0, 8.0])), 0.6);
        let deepest = if build == Built::Chain { 0.25 } else { 6.0 };
        let start = vec2(dice.any(-3.0..3.0), -dice.any(0.0..deepest));
        let mut game = Game::new(dice, world, start);
        game.tick(0.0, None);
        assert_near(game.feet().y, 0.0, 0.002);
        assert!(game.hero.is_grounded() && !game.hero.is_crushed());
        assert_eq!(game.world.velocity(game.hero.body()).x, 0.0);
    });
}

#[test]
fn nonsense_is_refused_by_name_and_changes_nothing() {
    let mut world = on_ground();
    let def = || MoverDef::new(Shape::circle(0.5).unwrap());
    let needle = Shape::segment(Vec2::ZERO, Vec2::Y).unwrap();
    let mut mover = ball(&mut world, 0.0, Vec2::Y);
    let before = mover.clone();
    for (bad, name) in [
        (def().skin(-0.1), "skin"),
        (def().up(Vec2::ZERO), "up"),
        (def().up(Vec2::NAN), "up"),
        (def().max_slope(Angle::degrees(90.0)), "max slope"),
        (def().step_height(f32::NAN), "step height"),
        (def().snap_distance(f32::INFINITY), "snap distance"),
        (def().mass(0.0), "mass"),
        (def().strength(-1.0), "strength"),
        (def().shape(needle).skin(0.0), "shape"),
    ] {
        let error = Mover::new(&mut world, bad.clone(), Vec2::Y).unwrap_err();
        assert!(error.to_string().contains(name), "{error}");
        let again = mover.set_def(&mut world, bad).unwrap_err();
        assert_eq!(again.to_string(), error.to_string());
    }
    assert!(Mover::new(&mut world, def(), Vec2::NAN).is_err());
    assert!(mover.update(&mut world, Vec2::NAN, DT).is_err());
    assert!(mover.update(&mut world, Vec2::X, 0.0).is_err());
    assert!(mover.teleport(&mut world, Vec2::INFINITY).is_err());
    assert!(mover.set_angle(Angle::radians(f32::NAN)).is_err());
    assert_eq!((world.bodies().count(), &mover), (2, &before));

    mover.update(&mut world, vec2(1e12, -1e12), 1.0).unwrap();
    assert!(mover.position().is_finite());
    world.remove_body(mover.body());
    assert_eq!(
        mover.update(&mut world, Vec2::X, DT),
        Err(Error::Stale("mover"))
    );
}

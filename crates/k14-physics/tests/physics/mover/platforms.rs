//! Ground that moves, turns, runs like a belt, or is solid from one side.

use k14_physics::geom::Wrap;

use super::*;

#[test]
fn an_idle_mover_rides_its_platform() {
    family(80, |dice| {
        let velocity = vec2(dice.vary(2.0, -20.0..20.0), dice.vary(-1.0, -20.0..20.0));
        let mut world = world(10.0);
        let deck = dice.pick(&[rect(2.0, 0.25), rect(2.0, 0.25).one_way(Vec2::Y)]);
        let deck = world.add(platform(0.0, -0.25).velocity(velocity), deck);
        let mut game = Game::new(dice, world, Vec2::ZERO);
        game.run_grounded(0.0, 3.0);
        assert_at(game.feet(), velocity * 3.0, 0.01);
        assert_at(game.world.at(game.hero.body()), game.hero.position(), 1e-3);
        let ground = game.hero.ground().unwrap();
        assert_eq!((ground.party.body, ground.velocity), (deck, velocity));

        game.world.set_velocity(deck, -velocity).unwrap();
        game.run_grounded(0.0, 3.0);
        assert_at(game.feet(), Vec2::ZERO, 0.01);
    });
}

#[test]
fn it_lands_where_it_jumped_from_on_a_moving_platform() {
    family(60, |dice| {
        let velocity = vec2(dice.any(-9.0..9.0), dice.any(-6.0..6.0));
        let mut world = world(10.0);
        let deck = dice.pick(&[rect(2.0, 0.25), rect(2.0, 0.25).one_way(Vec2::Y)]);
        let deck = world.add(platform(0.0, -0.25).velocity(velocity), deck);
        let mut game = Game::new(dice, world, Vec2::ZERO);
        game.run(0.0, 0.1);
        game.tick(0.0, Some(5.0));
        game.run(0.0, 0.5);
        assert_at(game.feet() - game.world.at(deck), vec2(0.0, 1.54), 0.02);
        game.run(0.0, 0.6);
        game.run_grounded(0.0, 0.2);
        assert_at(game.feet() - game.world.at(deck), vec2(0.0, 0.25), 0.16);
    });
}

#[test]
fn it_rides_a_platform_that_turns_or_is_moved_by_hand() {
    family(40, |dice| {
        let mut world = world(10.0);
        let deck = dice.pick(&[rect(5.0, 0.1), rect(5.0, 0.1).one_way(Vec2::Y)]);
        let spin = dice.vary(0.3, -0.6..0.6);
        let deck = world.add(platform(0.0, -0.1).angular_velocity(spin), deck);
        let mut game = Game::new(dice, world, vec2(3.0, 0.0));
        game.run_grounded(0.0, 1.0);
        let foot = game.hero.ground().unwrap().point;
        let on_deck = game.world.body(deck).unwrap().pose().to_local(foot);
        assert_near(on_deck.y, 0.1, 0.003);
        assert_near(on_deck.x, 3.0, 0.4);

        game.world.set_angular_velocity(deck, 0.0).unwrap();
        let start = game.feet();
        for _ in 0..60 {
            let pose = game.world.body(deck).unwrap().pose();
            game.world
                .set_pose(deck, pose.translated(vec2(0.05, 0.03)))
                .unwrap();
            game.run_grounded(0.0, DT);
        }
        assert_at(game.feet() - start, vec2(3.0, 1.8), 0.01);
    });
}

#[test]
fn a_conveyor_carries_it_as_far_as_a_wall() {
    family(20, |dice| {
        let mut world = world(10.0);
        world.add(fixed(0.0, -1.0), rect(50.0, 1.0).surface_speed(2.0));
        world.add(fixed(6.0, 1.0), rect(1.0, 1.0));
        let mut game = Game::new(dice, world, Vec2::ZERO);
        game.run_grounded(0.0, 1.0);
        assert_at(game.feet(), vec2(2.0, 0.0), 0.002);
        assert_at(game.hero.ground().unwrap().velocity, vec2(2.0, 0.0), 1e-4);
        game.run_grounded(-2.0, 1.0);
        assert_at(game.feet(), vec2(2.0, 0.0), 0.002);
        game.run_grounded(0.0, 2.0);
        assert_at(game.feet(), vec2(5.0 - game.half_width, 0.0), 0.002);
    });
}

#[test]
fn a_thin_fast_wall_shoves_it_along() {
    family(40, |dice| {
        let mut world = on_ground();
        let speed = dice.vary(2.0, 2.0..90.0);
        let wall = world.add(
            platform(-1.0, 1.5).velocity(Vec2::X * speed),
            rect(0.01, 1.5),
        );
        let mut game = Game::new(dice, world, Vec2::ZERO);
        game.run_grounded(dice.pick(&[0.0, -3.0, 0.5]), 0.5);
        let ahead = game.world.at(wall).x + 0.01 + game.half_width;
        assert_at(game.feet(), vec2(ahead, 0.0), 0.003);
        assert_eq!(game.hero.hit_on(MoverSide::Wall).unwrap().party.body, wall);
        assert!(!game.hero.is_crushed());
    });
}

#[test]
fn a_press_that_stays_down_keeps_it_crushed_on_its_own_side_of_a_thin_floor() {
    family(40, |dice| {
        let mut world = world(10.0);
        let floors = [rect(9.0, 0.1), chain([(-9.0, 0.1), (9.0, 0.1)])];
        world.add(fixed(0.0, -0.1), floors[dice.rng.usize(..2)].clone());
        let press = world.add(platform(0.0, 3.0).velocity(-Vec2::Y), rect(9.0, 1.0));
        let mut game = Game::new(dice, world, Vec2::ZERO);
        game.run(0.0, dice.vary(1.45, 1.3..1.95));
        game.world.set_velocity(press, Vec2::ZERO).unwrap();
        game.watch(0.0, 1.0, |it| {
            assert!(it.hero.is_crushed());
            assert_at(it.feet(), Vec2::ZERO, 0.06);
        });
        game.world.set_velocity(press, Vec2::Y).unwrap();
        game.run(0.0, 2.5);
        assert!(!game.hero.is_crushed());
        assert_at(game.feet(), Vec2::ZERO, 0.003);
    });
}

#[test]
fn a_pebble_is_kicked_aside_and_carries_it_nowhere() {
    family(30, |dice| {
        let mut world = terrain(dice, &flat(1.0));
        let radius = dice.vary(0.05, 0.02..0.15);
        let pebble = world.add(free(1.0, radius).mass(dice.any(0.01..0.5)), circle(radius));
        let mut game = Game::new(dice, world, Vec2::ZERO);
        game.run(1.0, 3.0);
        assert_at(game.feet(), vec2(3.0, 0.0), 0.03);
        assert!(game.world.at(pebble).y > 0.0);
    });
}

#[test]
fn a_press_crushes_it_but_does_not_put_it_through_the_floor() {
    family(30, |dice| {
        let mut world = terrain(dice, &flat(1.0));
        let press = world.add(platform(0.0, 2.5).velocity(-Vec2::Y), rect(9.0, 1.0));
        let mut game = Game::new(dice, world, Vec2::ZERO);
        game.run(0.0, 0.05);
        assert!(!game.hero.is_crushed());
        game.watch(0.0, 0.75, |it| assert_at(it.feet(), Vec2::ZERO, 0.003));
        assert!(game.hero.is_crushed());
        game.world.set_velocity(press, Vec2::Y).unwrap();
        game.run(0.0, 1.0);
        assert!(!game.hero.is_crushed());
        assert_at(game.feet(), Vec2::ZERO, 0.003);
    });
}

/// Ground at y = 0, and one-way ground of any build at y = 2.
fn with_shelf(dice: &mut Dice) -> Simulation {
    let mut world = on_ground();
    if dice.pick(&[false, true]) {
        let points = flat(0.5).into_iter().map(Vec2::into);
        world.add(fixed(0.0, 2.0), chain(points).one_way(Vec2::Y));
    } else {
        for i in -20..20i8 {
            world.add(fixed(f32::from(i), 1.75), rect(0.5, 0.25).one_way(Vec2::Y));
        }
    }
    world
}

#[test]
fn it_jumps_up_through_a_one_way_platform_only_if_its_feet_clear_it() {
    family(80, |dice| {
        let world = with_shelf(dice);
        let mut game = Game::new(dice, world, Vec2::ZERO);
        let run = dice.vary(0.0, -6.0..6.0);
        for (jump, floor) in [(dice.vary(6.0, 3.0..6.2), 0.0), (7.0, 2.0)] {
            let start = game.feet().x;
            game.tick(run, Some(jump));
            game.run(run, 1.5 - DT);
            assert_at(game.feet(), vec2(start + 1.5 * run, floor), 0.003);
        }
        game.run_grounded(-run, 1.0);
    });
}

#[test]
fn it_drops_through_a_one_way_platform_and_nothing_else() {
    family(40, |dice| {
        let world = with_shelf(dice);
        let start = vec2(dice.any(-1.0..1.0), 2.0);
        let mut game = Game::new(dice, world, start);
        game.dt = dice.pick(&[DT, 0.002]);
        let run = dice.vary(0.0, -4.0..4.0);
        game.run_grounded(run, 0.2);
        for _ in 0..2 {
            game.hero.drop_through();
            game.run(run, 1.0);
            assert_near(game.feet().y, 0.0, 0.002);
        }
    });
}

#[test]
fn the_seam_changes_nothing() {
    family(40, |dice| {
        let play = |dice: &mut Dice, x: f32| {
            let settings = Settings::new(vec2(0.0, -10.0)).wrap(Wrap::new(-32.0, 64.0).unwrap());
            let mut world = Simulation::new(settings).unwrap();
            let deck = platform(x - 4.0, -0.5).velocity(vec2(1.0, 0.0));
            let deck = world.add(deck, rect(7.0, 0.5));
            let step = Shape::rect(vec2(1.0, 0.1))
                .unwrap()
                .transformed(Pose::at(2.0, 0.6));
            world
                .add_collider(deck, ColliderDef::new(step.unwrap()))
                .unwrap();
            world.add(fixed(x + 5.0, 2.0), rect(1.0, 1.9));
            let mut game = Game::new(dice, world, vec2(x - 5.0, 0.0));
            let mut path = Vec::new();
            game.watch(1.0, 6.0, |it| {
                assert!(it.hero.is_grounded() && it.feet().x.abs() <= 32.0);
                path.push(it.world.wrap().offset(vec2(x, 0.0), it.feet()));
            });
            path
        };
        let x = dice.any(29.0..35.0);
        let mut twin = Dice {
            rng: dice.rng.clone(),
            is_first: dice.is_first,
        };
        let (middle, astride) = (play(dice, 0.0), play(&mut twin, x));
        assert!(middle[359].x > 3.4);
        for (a, b) in middle.into_iter().zip(astride) {
            assert_near(a.x, b.x, 0.01);
        }
    });
}

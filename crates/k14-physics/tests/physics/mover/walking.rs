//! Seams, slopes, steps and ledges.

use super::*;

/// Level ground, then from x = 0 a slope in short edges that rises by `height`, then level again.
fn ramp(degrees: f32, height: f32) -> Vec<Vec2> {
    let along = Angle::degrees(degrees).direction();
    let end = along * (height / along.y);
    let slope = (0..=12u8).map(|i| end * (f32::from(i) / 12.0));
    let mut top = vec![vec2(-40.0, 0.0)];
    top.extend(slope);
    top.push(end + Vec2::X * 60.0);
    top
}

/// Level ground, and stairs that go up from x = 0.
fn stairs(count: u8, run: f32, rise: f32) -> Vec<Vec2> {
    let step = |i: f32| [vec2(i * run, i * rise), vec2(i * run, (i + 1.0) * rise)];
    let mut top = vec![vec2(-40.0, 0.0)];
    top.extend((0..count).map(f32::from).flat_map(step));
    top.push(vec2(60.0, f32::from(count) * rise));
    top
}

#[test]
fn seams_in_the_floor_catch_nothing() {
    family(60, |dice| {
        let edge = dice.pick(&[0.5, 0.1, 3.0]);
        let world = terrain(dice, &flat(edge));
        let mut game = Game::with(dice, world, Vec2::ZERO, |it| it.step_height(0.0));
        let speed = dice.vary(6.0, -15.0..15.0);
        game.watch(speed, 2.0, |it| {
            assert!(it.hero.is_grounded() && it.hero.hits().is_empty());
            assert_at(it.hero.velocity(), vec2(speed, 0.0), 1e-4);
        });
        assert_at(game.feet(), vec2(2.0 * speed, 0.0), 0.001);
    });
}

#[test]
fn it_crosses_a_gentle_hill_both_ways_on_the_ground_and_at_its_own_speed() {
    family(150, |dice| {
        let top = ramp(dice.vary(50.0, 8.0..50.0), 2.0);
        let world = terrain(dice, &top);
        let step = dice.pick(&[0.0, 0.3]);
        let mut game = Game::with(dice, world, vec2(-2.0, 0.0), |it| it.step_height(step));
        game.dt = dice.pick(&[DT, 0.1, 1.0 / 240.0]);
        let seconds = dice.pick(&[4.0, 1.0, 0.5]);
        game.run_grounded(20.0 / seconds, seconds);
        assert_at(game.feet(), vec2(18.0, 2.0), 0.02);
        game.run_grounded(-20.0 / seconds, seconds);
        assert_at(game.feet(), vec2(-2.0, 0.0), 0.03);
    });
}

#[test]
fn idle_on_a_gentle_slope_it_stays_put() {
    family(60, |dice| {
        let top = ramp(dice.vary(45.0, 5.0..50.0), 8.0);
        let world = terrain(dice, &top);
        let mut game = Game::new(dice, world, top[7] + Vec2::Y);
        game.run(0.0, 1.0);
        assert_near(game.feet().x, top[7].x, 1e-4);
        let rest = game.hero.position();
        game.run_grounded(0.0, 2.0);
        assert_eq!(game.hero.position(), rest);
        let along = top[8] - top[7];
        assert_at(
            game.hero.ground().unwrap().normal,
            along.perp() / along.length(),
            1e-3,
        );
    });
}

#[test]
fn a_steep_slope_is_climbed_neither_by_pushing_nor_by_jumping() {
    family(100, |dice| {
        let top = ramp(dice.vary(52.0, 51.0..89.0), 6.0);
        let world = terrain(dice, &top);
        let mut game = Game::new(dice, world, vec2(-1.0, 0.0));
        let speed = dice.any(1.0..20.0);
        game.watch(speed, 2.0, |it| assert_near(it.feet().y, 0.0, 0.003));
        let mut jumps = 0;
        for _ in 0..300 {
            let jump = game.hero.is_grounded().then_some(5.0);
            jumps += u32::from(jump.is_some());
            game.tick(speed, jump);
            assert!(game.feet().y < 1.3, "{}", game.feet());
        }
        assert!(jumps >= 4, "{jumps}");
    });
}

#[test]
fn it_slides_down_a_steep_slope_as_fast_as_ice_would() {
    family(40, |dice| {
        let degrees = dice.vary(60.0, 52.0..85.0);
        let top = ramp(degrees, 24.0);
        let world = terrain(dice, &top);
        let mut game = Game::new(dice, world, top[10]);
        let push = dice.pick(&[0.0, 3.0]);
        game.tick(0.0, None);
        let start = game.feet().y;
        game.watch(push, 1.0, |it| assert!(!it.hero.is_grounded()));
        let sine = Angle::degrees(degrees).direction().y;
        assert_near(start - game.feet().y, 5.25 * sine * sine, 0.1);
    });
}

#[test]
fn it_climbs_a_step_up_to_its_limit_and_no_higher() {
    family(200, |dice| {
        let limit = dice.vary(0.3, 0.22..0.7);
        let is_low = dice.pick(&[true, false]);
        let height = if is_low {
            limit * dice.vary(1.0, 0.02..1.0)
        } else {
            limit + dice.any(0.01..0.4)
        };
        let world = terrain(dice, &stairs(1, 0.0, height));
        let mut game = Game::with(dice, world, vec2(-0.6, 0.0), |it| it.step_height(limit));
        let speed = dice.pick(&[3.0, 0.05, 0.5, 25.0]);
        game.run_grounded(speed, 1.5 / speed);
        assert_near(game.feet().y, if is_low { height } else { 0.0 }, 0.002);
        assert_eq!(game.hero.hit_on(MoverSide::Wall).is_none(), is_low);
    });
}

#[test]
fn it_takes_stairs_up_and_down_without_leaving_them() {
    family(150, |dice| {
        let rise = dice.vary(0.2, 0.05..0.29);
        let top = stairs(10, dice.vary(0.3, 0.22..0.8), rise);
        let world = terrain(dice, &top);
        let mut game = Game::new(dice, world, vec2(-1.0, 0.0));
        let seconds = dice.pick(&[4.0, 1.0, 10.0]);
        game.run_grounded(10.0 / seconds, seconds);
        assert_at(game.feet(), vec2(9.0, 10.0 * rise), 0.1);
        game.run_grounded(-10.0 / seconds, seconds);
        assert_at(game.feet(), vec2(-1.0, 0.0), 0.2);
    });
}

#[test]
fn a_step_with_no_room_above_it_is_a_wall() {
    family(20, |dice| {
        let mut world = terrain(dice, &stairs(1, 0.0, 0.25));
        let mut game = Game::new(dice, world.clone(), vec2(-2.0, 0.0));
        let head = game
            .world
            .collider(game.hero.collider())
            .unwrap()
            .shapes()
            .next()
            .unwrap();
        let head = head.bounds(game.hero.pose()).max.y + game.skin;
        world = game.world;
        world.add(fixed(0.0, head + 1.1), rect(9.0, 1.0));
        game.world = world;
        game.run_grounded(3.0, 2.0);
        assert!(
            game.feet().x < 0.0 && game.feet().y < 0.103,
            "{}",
            game.feet()
        );
    });
}

#[test]
fn it_falls_off_a_cliff_once_and_can_jump_going_downhill() {
    family(60, |dice| {
        let world = terrain(dice, &stairs(1, 0.0, 3.0));
        let mut game = Game::new(dice, world, vec2(1.0, 3.0));
        let (mut changes, mut was_grounded) = (0, true);
        game.watch(-dice.any(1.0..9.0), 3.0, |it| {
            changes += u32::from(it.hero.is_grounded() != was_grounded);
            was_grounded = it.hero.is_grounded();
        });
        assert_eq!(changes, 2);

        let top = ramp(30.0, 8.0);
        let world = terrain(dice, &top);
        let mut game = Game::new(dice, world, top[13] + Vec2::X);
        game.run_grounded(-4.0, 1.0);
        game.tick(-4.0, Some(1.0));
        game.watch(-4.0, 0.5, |it| assert!(!it.hero.is_grounded()));
    });
}

#[test]
fn any_way_may_be_up_and_anywhere_may_be_home() {
    family(60, |dice| {
        let home = vec2(dice.any(-1.0..1.0), dice.any(-1.0..1.0)) * dice.pick(&[0.0, 5000.0]);
        let frame = Pose::new(home, Angle::degrees(dice.vary(180.0, -180.0..180.0)));
        let up = frame.rotation.y_axis();
        let mut world = Simulation::new(Settings::new(up * -10.0)).unwrap();
        let top = stairs(5, 0.4, 0.25).into_iter().map(Vec2::into);
        world.add(BodyDef::new(BodyKind::Static, frame), chain(top));
        let def = MoverDef::new(dice.pick(&figures())).skin(0.0).up(up * 3.0);
        let mut mover = Mover::new(&mut world, def, frame * Pose::at(-2.0, 0.6)).unwrap();
        for step in 0..120 {
            let fall = up * (mover.velocity().dot(up) - 10.0 * DT);
            mover
                .update(&mut world, fall + frame.rotation.x_axis() * 3.0, DT)
                .unwrap();
            assert!(step < 12 || mover.is_grounded());
        }
        assert_at(frame.to_local(mover.position()), vec2(4.0, 1.75), 0.1);
    });
}

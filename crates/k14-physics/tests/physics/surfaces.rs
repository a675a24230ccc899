//! Conveyor belts and rolling resistance.

mod changes;

use crate::*;

/// A world with gravity whose ground is the line y = 0, and that ground's collider.
fn on(ground: ColliderDef) -> (Simulation, ColliderId) {
    let mut world = world(10.0);
    let body = world.add_body(fixed(0.0, -1.0)).unwrap();
    let id = world.add_collider(body, ground).unwrap();
    (world, id)
}

fn floor() -> ColliderDef {
    rect(200.0, 1.0)
}

#[test]
fn a_belt_brings_a_box_up_to_its_speed_as_fast_as_friction_allows() {
    family(40, |dice| {
        let speed = dice.pick(&[3.0, -3.0, 20.0]);
        let links = (-50..=50_i8).map(|x| (2.0 * f32::from(x), 1.0));
        let ground = dice.pick(&[floor(), chain(links.clone()), chain(links.rev())]);
        let (mut world, _) = on(ground.surface_speed(speed));
        let def = free(0.0, 0.25).mass(dice.any(0.1..50.0));
        let body = world.add(dice.pick(&[def, def.bullet()]), rect(0.5, 0.25));
        world.run(15);
        assert_near(world.velocity(body).x, 1.5 * speed.signum(), 0.05);
        world.run(240);
        assert_near(world.velocity(body).x, speed, 0.01);
    });
}

#[test]
fn a_belt_runs_clockwise_on_either_body_and_two_belts_add() {
    // Under a ceiling, with gravity upward, it runs towards -x.
    let mut world = world(-10.0);
    world.add(fixed(0.0, 1.5), floor().surface_speed(2.0));
    let body = world.add(free(0.0, 0.0), rect(0.5, 0.5));
    world.run(60);
    assert_near(world.velocity(body).x, -2.0, 0.01);

    // Tracks drive a tank forwards.
    let (mut world, _) = on(floor().surface_speed(1.0));
    let tank = world.add(free(0.0, 0.5), rect(1.0, 0.5).surface_speed(2.0));
    world.run(60);
    assert_near(world.velocity(tank).x, 3.0, 0.01);
}

#[test]
fn starting_a_belt_wakes_its_load_and_a_slow_one_never_lets_it_sleep() {
    let (mut world, belt) = on(floor());
    let [low, high] = [0.5, 1.5].map(|y| world.add(free(0.0, y), rect(0.5, 0.5)));
    world.run(60);
    assert!(world.is_asleep(high));
    world.set_surface_speed(belt, 0.02).unwrap();
    assert_eq!(world.run(300), []);
    assert_near(world.at(low).x, 0.1, 0.005);
    assert_near(world.at(high).x, 0.1, 0.005);
    world.set_surface_speed(belt, 0.0).unwrap();
    world.run(60);
    assert!(world.is_asleep(high));
}

/// Such islands have their energy watched, and a belt's work is no error.
#[test]
fn a_belt_carries_a_heavy_load_on_a_light_pallet_and_a_train_of_rods() {
    let (mut world, belt) = on(floor());
    let pallet = world.add(free(0.0, 0.1), rect(1.0, 0.1));
    let load = world.add(free(0.0, 0.45).mass(200.0), rect(0.9, 0.25).friction(1.5));
    let train = [10.0, 12.0, 14.0].map(|x| world.add(free(x, 0.25), rect(0.5, 0.25)));
    for &[a, b] in train.array_windows() {
        world.add_joint(JointDef::rod(a, b, 2.0)).unwrap();
    }
    world.run(20);
    world.set_surface_speed(belt, 3.0).unwrap();
    for (steps, speed) in [(15, 1.5), (60, 3.0)] {
        world.run(steps);
        for body in [pallet, load, train[1]] {
            assert_near(world.velocity(body).x, speed, 0.1);
        }
    }
}

#[test]
fn a_belt_throws_what_bounces_on_it() {
    family(40, |dice| {
        let (mut world, _) = on(floor().surface_speed(2.0));
        world.set_gravity(Vec2::ZERO).unwrap();
        let def = free(0.0, dice.any(1.0..2.0))
            .fixed_rotation()
            .velocity(vec2(0.0, -dice.pick(&[5.0, 80.0])));
        let ball = world.add(
            dice.pick(&[def, def.bullet()]),
            circle(0.5).restitution(1.0),
        );
        let speed = -world.velocity(ball).y;
        world.run(30);
        assert!(world.velocity(ball).distance(vec2(2.0, speed)) < 0.01);
    });
}

/// A disc that rolls without slipping has `(m + I / r²) a = -c m g`, so it slows at `c g / 1.5`.
#[test]
fn a_rolling_ball_slows_as_its_resistance_says_and_sleeps() {
    family(30, |dice| {
        let (resistance, radius) = (dice.vary(0.1, 0.05..0.3), dice.vary(0.5, 0.2..2.0));
        let on_ball = dice.pick(&[1.0, 0.0]);
        let (mut world, _) = on(floor().rolling_resistance(resistance * (1.0 - on_ball)));
        let def = free(0.0, radius)
            .velocity(vec2(3.0, 0.0))
            .angular_velocity(-3.0 / radius);
        let ball = world.add(def, circle(radius).rolling_resistance(resistance * on_ball));
        let plain = world.add(free(-20.0, 0.5).velocity(vec2(-1.0, 0.0)), circle(0.5));
        world.run(60);
        assert_near(world.velocity(ball).x, 3.0 - resistance * 10.0 / 1.5, 0.02);
        world.run(600);
        assert!(world.is_asleep(ball));
        assert_eq!(world.is_asleep(plain), on_ball == 0.0);
    });
}

#[test]
fn a_ball_holds_on_a_slope_only_if_that_is_gentle_enough() {
    for (tangent, holds) in [(0.1, true), (0.18, true), (0.22, false)] {
        let mut world = world(10.0);
        world.set_sleeping(false);
        let slope = Pose::new(Vec2::ZERO, geom::Rotation::towards(vec2(1.0, tangent)));
        world.add(BodyDef::new(BodyKind::Static, slope), floor());
        let start = slope.to_world(vec2(0.0, 1.5));
        let ball = world.add(free(start.x, start.y), circle(0.5).rolling_resistance(0.2));
        world.run(300);
        assert_eq!(world.at(ball).distance(start) < 0.01, holds, "{tangent}");
    }
}

#[test]
fn capsules_and_fast_bullets_come_to_rest_too() {
    let (mut world, _) = on(floor().rolling_resistance(0.3));
    let capsule = ColliderDef::new(Shape::capsule(vec2(-0.02, 0.0), vec2(0.02, 0.0), 0.4).unwrap());
    let capsule = world.add(free(-50.0, 0.4).velocity(vec2(4.0, 0.0)), capsule);
    let bullet = world.add(
        free(0.0, 0.05).velocity(vec2(8.0, 0.0)).bullet(),
        circle(0.05),
    );
    world.run(360);
    assert!(world.is_asleep(capsule) && world.is_asleep(bullet));
}

#[test]
fn a_belt_on_a_moving_platform_adds_its_speed_and_one_that_stops_pulling_lets_sleep() {
    let mut world = world(10.0);
    let def = BodyDef::new(BodyKind::Kinematic, vec2(0.0, -1.0)).velocity(vec2(2.0, 0.5));
    let platform = world.add(def, floor().surface_speed(-3.0));
    let body = world.add(free(0.0, 0.5), rect(0.5, 0.5));
    world.run(120);
    assert!(world.velocity(body).distance(vec2(-1.0, 0.5)) < 0.01);
    world.set_velocity(platform, Vec2::ZERO).unwrap();
    let belt = world.colliders_of(platform).next().unwrap();
    world.run(120);
    world.set_friction(belt, 0.0).unwrap();
    world.set_velocity(body, Vec2::ZERO).unwrap();
    world.run(90);
    assert!(world.is_asleep(body));
}

/// It gains speed at `g (sin θ - c cos θ) / 1.5`.
#[test]
fn a_ball_rolls_down_a_slope_of_many_pieces_as_its_resistance_says() {
    family(16, |dice| {
        let mut world = world(10.0);
        let top: Vec<Vec2> = flat(0.5).iter().map(|it| vec2(it.x, -0.3 * it.x)).collect();
        dice.pick(&Built::ALL).add_to(&mut world, &top, 0.6);
        let (down, resistance) = (vec2(1.0, -0.3) / 1.09_f32.sqrt(), dice.any(0.0..0.25));
        let start = down.perp() * 0.5;
        let ball = circle(0.5).rolling_resistance(resistance);
        let ball = world.add(free(start.x, start.y), ball);
        world.run(180);
        let expected = 3.0 * 10.0 * (-down.y - resistance * down.x) / 1.5;
        assert_near(world.velocity(ball).dot(down), expected, 0.1);
    });
}

#[test]
fn a_belt_that_is_pressed_on_a_sleeper_keeps_it_awake_until_it_goes() {
    for wait in 60..70 {
        let (mut world, _) = on(floor());
        let sleeper = world.add(free(0.0, 0.5), rect(2.0, 0.5));
        world.add(free(20.0, 0.5), rect(0.5, 0.5));
        world.run(wait);
        let belt = world.add(fixed(0.0, 1.499), rect(0.5, 0.5).surface_speed(0.01));
        world.run(120);
        assert!(!world.is_asleep(sleeper));
        assert!(world.remove_body(belt));
        world.run(90);
        assert!(world.is_asleep(sleeper));
    }
}

//! Bounces keep what they should, and add nothing.

use crate::*;

#[test]
fn a_ball_dropped_near_a_seam_comes_straight_back() {
    family(60, |dice| {
        let (radius, speed) = (dice.vary(0.5, 0.05..0.8), dice.vary(8.0, 2.0..60.0));
        let start = free(
            dice.vary(0.05, -0.3..0.3),
            radius + dice.vary(0.5, 0.1..1.0),
        );
        for built in Built::ALL {
            let mut world = world(0.0);
            built.add_to(&mut world, &flat(1.0), 0.6);
            let ball = world.add(
                start.velocity(vec2(0.0, -speed)),
                circle(radius).restitution(1.0),
            );
            world.run(40);
            let error = world.velocity(ball).distance(vec2(0.0, speed));
            assert!(error < 0.002 * speed, "{built:?}: {}", world.velocity(ball));
        }
    });
}

#[test]
fn a_box_that_lands_flat_leaves_at_its_speed_with_no_spin() {
    family(60, |dice| {
        let half = vec2(dice.vary(1.0, 0.3..2.0), dice.vary(0.5, 0.1..1.0));
        let (speed, restitution) = (dice.vary(6.0, 2.0..50.0), dice.vary(1.0, 0.3..1.0));
        let post = dice.vary(0.25, 0.05..0.3);
        let start = free(
            post * dice.vary(0.0, -0.8..0.8),
            half.y + dice.vary(0.5, 0.1..1.0),
        );
        let friction = dice.pick(&[0.6, 0.0]);
        for built in [None].into_iter().chain(Built::ALL.map(Some)) {
            let mut world = world(0.0);
            match built {
                Some(built) => built.add_to(&mut world, &flat(1.0), friction),
                None => _ = world.add(fixed(0.0, -1.0), rect(post, 1.0).friction(friction)),
            }
            let shape = rect(half.x, half.y).restitution(restitution);
            let block = world.add(start.velocity(vec2(0.0, -speed)), shape);
            world.run(40);
            let (velocity, spin) = (world.velocity(block), world.spin(block));
            let error = velocity.distance(vec2(0.0, restitution * speed)) + spin.abs() * half.x;
            assert!(
                error < 0.01 * speed,
                "{built:?}: {velocity} and {spin} rad/s"
            );
        }
    });
}

#[test]
fn an_elastic_ball_keeps_its_energy_for_half_a_minute() {
    family(30, |dice| {
        let (radius, height) = (dice.vary(0.5, 0.05..1.0), dice.vary(2.0, 0.5..20.0));
        let start = free(0.0, radius + height).velocity(vec2(dice.vary(0.0, -1.0..1.0), 0.0));
        let mut world = on_ground();
        let def = dice.pick(&[start, start.bullet()]).mass(1.0);
        world.add(def, circle(radius).restitution(1.0).friction(0.0));
        let dt = dice.pick(&[DT, 1.0 / 120.0, 1.0 / 30.0]);
        let before = energy(&world);
        for step in 0..(30.0 / dt) as usize {
            world.step(dt).unwrap();
            let kept = 1.0 + (energy(&world) - before) / (10.0 * height);
            assert!((0.95..1.02).contains(&kept), "{kept} at step {step}");
        }
    });
}

#[test]
fn a_ball_comes_back_to_the_height_that_its_restitution_says() {
    family(30, |dice| {
        let (restitution, height) = (dice.vary(0.5, 0.4..0.95), dice.vary(3.0, 2.0..6.0));
        let mut world = on_ground();
        // A crate on the ground is as good as the ground.
        let floor = dice.pick(&[0.0, 1.0]);
        if floor > 0.0 {
            world.add(free(0.0, 0.5), rect(0.5, 0.5));
        }
        let ball = world.add(
            free(0.0, floor + 0.5 + height),
            circle(0.5).restitution(restitution),
        );
        while world.velocity(ball).y <= 0.0 {
            world.run(1);
        }
        while world.velocity(ball).y > 0.0 {
            world.run(1);
        }
        let expected = restitution * restitution * height;
        assert_near(
            world.at(ball).y - floor - 0.5,
            expected,
            0.03 + 0.03 * height,
        );
    });
}

#[test]
fn a_blow_runs_through_a_row_of_balls() {
    family(60, |dice| {
        let (radius, gap) = (
            dice.vary(0.5, 0.2..1.0),
            dice.pick(&[0.01, 0.0, 0.003, 0.03, 0.3]),
        );
        let (speed, count) = (dice.vary(5.0, 1.5..9.0), dice.pick(&[4, 1, 2, 9, 30_u8]));
        let along = Angle::degrees(dice.vary(0.0, 0.0..360.0)).direction();
        let mut world = world(0.0);
        let mut add = |place: f32, speed: f32| {
            let def = BodyDef::new(BodyKind::Dynamic, along * place).velocity(along * speed);
            world.add(def, circle(radius).restitution(1.0))
        };
        let mut balls = vec![add(-2.0 * radius - dice.vary(0.5, 0.1..0.6), speed)];
        balls.extend((0..count).map(|i| add(f32::from(i) * (2.0 * radius + gap), 0.0)));
        world.run(30 + 15 * usize::from(count));
        let last = balls.pop().unwrap();
        assert_near(world.velocity(last).dot(along), speed, 0.05 * speed);
        assert!(
            balls
                .iter()
                .all(|&ball| world.velocity(ball).length() < 0.05 * speed)
        );
    });
}

#[test]
fn no_blow_between_two_bodies_adds_energy_or_changes_momentum() {
    family(1000, |dice| {
        let mut world = world(0.0);
        let bodies = [-1.0, 1.0].map(|side| {
            let place = vec2(2.0 * side, dice.any(-0.5..0.5));
            let def = BodyDef::new(
                BodyKind::Dynamic,
                Pose::new(place, Angle::degrees(dice.any(0.0..180.0))),
            )
            .velocity(vec2(-side * dice.any(2.0..6.0), 0.0))
            .angular_velocity(dice.any(-5.0..5.0))
            .mass(dice.pick(&[1.0, 1.0, 30.0, 1000.0]));
            let shape = [rect(dice.any(0.3..1.5), dice.any(0.2..0.5)), circle(0.5)];
            let shape = dice
                .pick(&shape)
                .restitution(1.0)
                .friction(dice.any(0.0..2.0));
            world.add(dice.pick(&[def, def.bullet()]), shape)
        });
        let momentum = |world: &Simulation| {
            bodies.map(|body| world.velocity(body) * world.body(body).unwrap().mass())
        };
        let [a, b] = momentum(&world);
        let mut before = energy(&world);
        for _ in 0..60 {
            world.run(1);
            let now = energy(&world);
            assert!(now < before * 1.0005, "{before} to {now}");
            before = now;
        }
        let [after_a, after_b] = momentum(&world);
        assert!((after_a + after_b).distance(a + b) < 1e-3 * (a.length() + b.length()));
    });
}

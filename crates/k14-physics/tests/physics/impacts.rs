//! How hard things hit, and the speed below which they do not bounce.

mod present;
mod sums;

use k14_physics::geom::Wrap;

use crate::*;

/// Steps until something begins, and returns all that began in that step.
fn first_touches(world: &mut Simulation, dt: f32) -> Vec<Touch> {
    for _ in 0..1000 {
        world.step(dt).unwrap();
        let touches = begun(world.events());
        if !touches.is_empty() {
            return touches;
        }
    }
    panic!("nothing touched");
}

/// The greatest speed, and the sum of the impulses, are within this part of what is expected.
#[track_caller]
fn assert_blow(touches: &[Touch], speed: f32, impulse: f32, part: f32) {
    let speeds = touches.iter().map(|it| it.approach_speed);
    assert_near(speeds.fold(0.0, geom::greater), speed, part * speed);
    assert_near(
        touches.iter().map(|it| it.impulse).sum(),
        impulse,
        part * impulse,
    );
}

#[test]
fn a_landing_ball_reports_its_speed_and_impulse_at_any_phase() {
    family(600, |dice| {
        let mut world = world(0.0);
        dice.pick(&Built::ALL).add_to(&mut world, &flat(4.0), 0.6);
        let speed = dice.pick(&[5.0, 0.3, 1.3, 2.5, 14.0, 40.0, 300.0]);
        let restitution = dice.pick(&[0.0, 1.0, 0.4]);
        let dt = dice.pick(&[DT, DT, 0.5 * DT, 2.0 * DT]);
        let x = dice.pick(&[1.0, 0.0, 0.01]);
        let def = free(x, 0.53 + dice.any(0.0..2.0) * speed * dt)
            .mass(2.0)
            .velocity(vec2(0.0, -speed));
        world.add(
            dice.pick(&[def, def.bullet()]),
            circle(0.5).restitution(restitution),
        );
        let bounce = restitution * f32::from(speed > 1.0);
        assert_blow(
            &first_touches(&mut world, dt),
            speed,
            2.0 * speed * (1.0 + bounce),
            0.01,
        );
    });
}

#[test]
fn a_dropped_ball_reports_the_speed_that_its_height_gives() {
    family(200, |dice| {
        let mut world = on_ground();
        let height = dice.vary(1.25, 0.8..30.0);
        let restitution = dice.pick(&[0.0, 1.0]);
        world.add(
            free(0.0, 0.5 + height).mass(2.0),
            circle(0.5).restitution(restitution),
        );
        let speed = (20.0 * height).sqrt();
        assert_blow(
            &first_touches(&mut world, DT),
            speed,
            2.0 * speed * (1.0 + restitution),
            0.02,
        );
    });
}

#[test]
fn a_box_that_lands_flat_across_pieces_reports_the_whole() {
    family(300, |dice| {
        let mut world = world(0.0);
        let edge = dice.pick(&[4.0, 0.5, 0.1]);
        let built = dice.pick(&Built::ALL);
        built.add_to(&mut world, &flat(edge), 0.6);
        let speed = dice.pick(&[5.0, 1.5, 12.0]);
        let def = free(dice.vary(0.0, -0.9..0.9), dice.any(0.6..0.9)).mass(2.0);
        let restitution = dice.pick(&[0.0, 0.5]);
        world.add(
            def.velocity(vec2(0.0, -speed)),
            rect(1.0, 0.5).restitution(restitution),
        );
        let touches = first_touches(&mut world, DT);
        assert!(built != Built::Chain || touches.len() == 1);
        assert_blow(&touches, speed, 2.0 * speed * (1.0 + restitution), 0.1);
    });
}

#[test]
fn a_fast_box_across_two_pieces_reports_the_whole() {
    family(40, |dice| {
        let mut world = world(0.0);
        dice.pick(&Built::ALL).add_to(&mut world, &flat(4.0), 0.6);
        let def = free(dice.vary(0.0, -0.9..0.9), dice.any(2.0..3.0))
            .mass(2.0)
            .velocity(vec2(0.0, -60.0));
        world.add(dice.pick(&[def, def.bullet()]), rect(1.0, 0.5));
        assert_blow(&first_touches(&mut world, DT), 60.0, 120.0, 0.01);
    });
}

#[test]
fn two_free_bodies_report_the_momentum_that_they_exchange_even_across_the_seam() {
    family(300, |dice| {
        let settings = Settings::new(Vec2::ZERO).wrap(Wrap::new(0.0, 100.0).unwrap());
        let mut world = Simulation::new(settings).unwrap();
        let (speed, mass) = (dice.vary(3.0, 0.6..6.0), dice.pick(&[2.0, 0.5, 300.0]));
        let ball = circle(0.5).restitution(dice.pick(&[0.0, 1.0, 0.3]));
        let def = free(99.0, 0.0).mass(mass).velocity(vec2(speed, 0.0));
        world.add(dice.pick(&[def, def.bullet()]), ball.clone());
        let other = world.add(
            free(dice.any(0.7..1.0), 0.0)
                .mass(2.0)
                .velocity(vec2(-speed, 0.0)),
            ball,
        );
        let touches = first_touches(&mut world, DT);
        world.run(3);
        assert_blow(
            &touches,
            2.0 * speed,
            2.0 * (world.velocity(other).x + speed),
            0.03,
        );
    });
}

#[test]
fn a_blow_on_a_stack_counts_the_ground_under_it() {
    family(150, |dice| {
        let mut world = on_ground();
        let height = dice.pick(&[1_u8, 3]);
        for level in 0..height {
            world.add(free(0.0, 0.5 + f32::from(level)), rect(0.5, 0.5));
        }
        world.run(dice.pick(&[60, 10]));
        let mass = dice.pick(&[2.0, 0.5, 100.0]);
        let def = free(0.0, f32::from(height) + dice.any(0.6..0.9))
            .mass(mass)
            .gravity_scale(0.0);
        world.add(def.velocity(vec2(0.0, -5.0)), circle(0.5));
        assert_blow(&first_touches(&mut world, DT), 5.0, 5.0 * mass, 0.05);
    });
}

#[test]
fn a_bat_reports_its_speed_where_it_strikes_and_a_sensor_no_impulse() {
    family(40, |dice| {
        let mut world = world(0.0);
        let bat = BodyDef::new(
            BodyKind::Kinematic,
            Pose::new(Vec2::ZERO, Angle::radians(-dice.any(0.2..0.4))),
        );
        let is_sensor = dice.pick(&[false, true]);
        let blade = ColliderDef::new(Shape::segment(Vec2::ZERO, vec2(4.0, 0.0)).unwrap());
        world.add(
            bat.angular_velocity(2.0),
            if is_sensor { blade.sensor() } else { blade }.friction(0.0),
        );
        world.add(free(3.0, 0.5).mass(2.0), circle(0.5));
        assert_blow(
            &first_touches(&mut world, DT),
            6.0,
            12.0 * f32::from(!is_sensor),
            0.02,
        );
    });
}

#[test]
fn sliding_on_to_the_next_tile_is_no_blow_and_an_end_repeats_its_beginning() {
    let mut world = world(10.0);
    Built::Tiles.add_to(&mut world, &flat(1.0), 0.0);
    world.add(free(0.0, 0.5).velocity(vec2(6.0, 0.0)), rect(0.5, 0.5));
    let touches = begun(&world.run(120));
    assert!(touches.len() > 10);
    assert!(
        touches
            .iter()
            .all(|it| it.approach_speed < 0.05 && it.impulse < 0.05)
    );

    let mut world = on_ground();
    world.add(free(0.0, 2.0), circle(0.5).restitution(0.8));
    let events = world.run(60);
    assert!(matches!(events[..], [Event::Began(a), Event::Ended(b)] if a == b && a.impulse > 1.0));
}

#[test]
fn only_what_is_faster_than_the_threshold_bounces() {
    family(100, |dice| {
        let threshold = dice.pick(&[0.05, 0.5, 3.0, 50.0]);
        let is_set_late = dice.pick(&[false, true]);
        let settings = Settings::new(Vec2::ZERO);
        let settings = if is_set_late {
            settings
        } else {
            settings.bounce_threshold(threshold)
        };
        let mut world = Simulation::new(settings).unwrap();
        world.add(fixed(0.0, -1.0), rect(5.0, 1.0));
        let factor = dice.pick(&[1.2, 0.8]);
        let speed = threshold * factor;
        let def = free(0.0, 0.5 + speed * dice.any(0.1..0.5)).velocity(vec2(0.0, -speed));
        let ball = world.add(def, circle(0.5).restitution(1.0));
        if is_set_late {
            world.set_bounce_threshold(threshold).unwrap();
        }
        assert_eq!(world.bounce_threshold(), threshold);
        world.run(40);
        assert_near(
            world.velocity(ball).y,
            speed * f32::from(factor > 1.0),
            0.02 * speed,
        );
    });
}

#[test]
fn with_no_threshold_a_bouncy_ball_still_comes_to_rest() {
    let mut world = on_ground();
    world.set_bounce_threshold(0.0).unwrap();
    let ball = world.add(free(0.0, 1.0), circle(0.5).restitution(0.5));
    world.run(300);
    assert!(world.is_asleep(ball));
    assert_near(world.at(ball).y, 0.5, 0.01);
}

#[test]
fn settings_change_while_running_and_nonsense_is_refused() {
    let mut world = on_ground();
    let boxes = [0.5, 1.5, 2.5].map(|y| world.add(free(0.0, y), rect(0.5, 0.5)));
    world.run(60);
    for threshold in [-1.0, f32::NAN, f32::INFINITY] {
        let error = world.set_bounce_threshold(threshold).unwrap_err();
        assert!(error.to_string().contains("bounce threshold"));
    }
    assert!(world.set_substeps(0).is_err());
    assert_eq!(
        (world.bounce_threshold(), world.substeps(), world.sleeping()),
        (1.0, 4, true)
    );
    assert!(world.is_asleep(boxes[2]));

    world.set_sleeping(false);
    let height = world.at(boxes[2]).y;
    world.set_substeps(16).unwrap();
    for _ in 0..120 {
        world.run(1);
        assert!(top_speed(&world) < 0.05 && !world.is_asleep(boxes[2]));
    }
    // Stiffer contacts give less.
    assert!(world.at(boxes[2]).y > height + 1e-4 && world.substeps() == 16);
    world.set_sleeping(true);
    world.run(60);
    assert!(world.is_asleep(boxes[2]));
}

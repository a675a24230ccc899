//! Many joints at once: cars, chains, bridges and tangles.

use super::*;

/// Returns the chassis.
fn car(world: &mut Simulation, radius: f32, speed: f32) -> BodyId {
    let chassis = world.add(free(0.0, radius + 0.3).mass(20.0), rect(1.5, 0.2));
    for x in [-1.2, 1.2] {
        let wheel = world.add(free(x, radius).mass(2.0), circle(radius).friction(1.0));
        let joint = WheelJoint::new(Vec2::Y).spring(6.0, 0.7).limits(-0.2, 0.2);
        world.join(JointDef::new(
            chassis,
            wheel,
            joint.motor(-speed / radius, 50.0 * radius),
        ));
    }
    chassis
}

#[test]
fn the_cap_on_spin_does_not_hold_a_car_back() {
    family(6, |dice| {
        let mut world = world(10.0);
        let road = (-1..=400i16).map(|it| (10.0 * f32::from(it), 0.0));
        world.add(fixed(0.0, 0.0), chain(road));
        let speed = dice.vary(90.0, 25.0..100.0);
        let chassis = car(&mut world, dice.vary(0.25, 0.15..0.5), speed);
        world.run(1800);
        assert_near(world.velocity(chassis).x, speed, 0.01 * speed);
        assert!(world.worst_drift() < 0.005);
    });
}

#[test]
fn only_a_round_body_or_one_that_asks_passes_the_cap_on_spin() {
    let mut world = world(0.0);
    let spinning = |x: f32| free(x, 0.0).angular_velocity(300.0);
    let ball = world.add(spinning(0.0), circle(0.5));
    let plain = world.add(spinning(5.0), rect(0.5, 0.5));
    let asking = world.add(spinning(10.0).fast_rotation(), rect(0.5, 0.5));
    world.run(1);
    assert_eq!([ball, asking].map(|it| world.spin(it)), [300.0; 2]);
    assert_near(world.spin(plain), 94.25, 0.01);
    let angle = world.body(asking).unwrap().angle();
    assert_near(angle.to_radians(), 5.0 - std::f32::consts::TAU, 1e-4);
}

/// Links of 1 kg and 0.5 m, laid along x from the origin, where the first is fixed.
fn links(world: &mut Simulation, count: u8, kind: JointKind) -> BodyId {
    let mut last = world.add_body(fixed(0.0, 0.0)).unwrap();
    for start in (0..count).map(|it| 0.5 * f32::from(it)) {
        let collider = rect(0.25, 0.05).mask(Categories::NONE);
        let link = world.add(free(start + 0.25, 0.0).mass(1.0), collider);
        world.join(JointDef::new(last, link, kind).at(vec2(start, 0.0)));
        last = link;
    }
    last
}

#[test]
fn a_wrecking_ball_hardly_stretches_its_chain_and_gains_nothing() {
    family(12, |dice| {
        let mut world = world(10.0);
        let count = dice.vary(20.0, 2.0..40.0) as u8;
        let last = links(&mut world, count, HingeJoint::new().into());
        let length = 0.5 * f32::from(count);
        let mass = dice.pick(&[100.0, 1.0, 10.0, 1000.0]);
        let ball = world.add(free(length + 0.5, 0.0).mass(mass), circle(0.5));
        world.join(JointDef::hinge(last, ball, vec2(length, 0.0)));
        for _ in 0..600 {
            world.run(1);
            let reach = world.at(ball).length();
            assert!(reach < 1.03 * (length + 0.5), "{count} {mass} {reach}");
            assert!(
                energy(&world) < 0.1 * (mass + f32::from(count)) * length,
                "{count} {mass}"
            );
        }
    });
}

#[test]
fn a_welded_cantilever_stands_out_straight_and_sleeps() {
    let mut world = world(10.0);
    let tip = links(&mut world, 10, WeldJoint::new().into());
    world.run(900);
    assert!(world.at(tip).y > -0.15, "{}", world.at(tip));
    assert!(world.is_asleep(tip));
}

#[test]
fn a_bridge_bears_a_heavy_crate_and_comes_to_rest() {
    family(6, |dice| {
        let mut world = world(10.0);
        let ground = world.add_body(fixed(0.0, 0.0)).unwrap();
        let (mut last, hinge) = (ground, HingeJoint::new().motor(0.0, 2.0));
        for x in (0..20u8).map(f32::from) {
            let plank = world.add(free(x + 0.5, 0.0).mass(2.0), rect(0.5, 0.1));
            world.join(JointDef::new(last, plank, hinge).at(vec2(x, 0.0)));
            last = plank;
        }
        world.join(JointDef::hinge(last, ground, vec2(20.0, 0.0)));
        let def = free(dice.vary(10.0, 4.0..16.0), 2.0).mass(dice.vary(100.0, 1.0..200.0));
        let load = world.add(def, rect(0.8, 0.8));
        world.run(1800);
        assert!(world.at(load).y > -1.0, "{}", world.at(load));
        assert!(world.worst_drift() < 0.01);
        assert!(world.is_asleep(load));
    });
}

/// More substeps stiffen joints that are already stretched, which must not jerk them.
#[test]
fn a_bridge_that_is_let_go_bears_no_more_than_a_sudden_load_should_give() {
    family(6, |dice| {
        let mut world = world(10.0);
        let (span, sag) = (24.0, dice.vary(1.6, 1.0..3.0));
        let pin = |index: u8| {
            let along = f32::from(index) / 12.0 - 1.0;
            vec2(0.5 * span * along, sag * (along * along - 1.0))
        };
        let ground = world.add_body(fixed(0.0, 0.0)).unwrap();
        let mut last = ground;
        for index in 0..24 {
            let (from, to) = (pin(index), pin(index + 1));
            let pose = Pose::new(from.midpoint(to), Angle::of(to - from));
            let plank = world.add(
                BodyDef::new(BodyKind::Dynamic, pose).mass(7.0),
                rect(0.5, 0.12),
            );
            world.join(JointDef::hinge(last, plank, from));
            last = plank;
        }
        world.join(JointDef::hinge(last, ground, pin(24)));
        let at_rest = 24.0 * 70.0 * span / (8.0 * sag);
        for _ in 0..240 {
            world.run(1);
            for (_, joint) in world.joints() {
                let times = joint.force().length() / at_rest;
                assert!(times < 3.0, "{times}");
            }
        }
    });
}

/// Limbs of 1 kg in a row, with their joints stiff and limited as a ragdoll's are.
fn caterpillar(world: &mut Simulation, pose: Pose, velocity: Vec2) {
    let mut last = None;
    for along in [-0.8, -0.4, 0.0, 0.4, 0.8] {
        let def = BodyDef::new(BodyKind::Dynamic, pose * Pose::at(along, 0.0));
        let limb = Shape::capsule(vec2(-0.15, 0.0), vec2(0.15, 0.0), 0.04).unwrap();
        let body = world.add(def.velocity(velocity).mass(1.0), ColliderDef::new(limb));
        if let Some(last) = last.replace(body) {
            let hinge = HingeJoint::new()
                .limits(radians(-1.0), radians(1.0))
                .motor(0.0, 0.1);
            world.join(JointDef::new(last, body, hinge).at(pose.to_world(vec2(along - 0.2, 0.0))));
        }
    }
}

#[test]
fn a_jointed_body_that_hits_the_ground_fast_stays_together_and_reports_the_blow() {
    family(30, |dice| {
        let mut world = world(10.0);
        world.add(fixed(0.0, 0.0), chain([(-50.0, 0.0), (50.0, 0.0)]));
        let pose = Pose::new(vec2(0.0, dice.any(2.0..3.0)), radians(dice.any(0.0..7.0)));
        let speed = dice.vary(25.0, 8.0..30.0);
        caterpillar(&mut world, pose, vec2(dice.any(-10.0..10.0), -speed));
        let mut impulse = 0.0;
        for _ in 0..60 {
            for event in world.run(1) {
                if let Event::Began(touch) = event {
                    impulse += touch.impulse;
                }
            }
            assert!(
                world.worst_drift() < 0.6 * speed * DT + 0.03,
                "{}",
                world.worst_drift()
            );
            assert!(world.bodies().all(|(_, it)| it.position().y >= 0.0));
        }
        assert!(impulse > 8.0, "{impulse}");
    });
}

#[test]
fn limbs_that_are_caught_on_each_other_do_not_wind_themselves_up() {
    family(10, |dice| {
        let mut world = world(10.0);
        world.add(fixed(0.0, -1.0), rect(50.0, 1.0));
        for _ in 0..12 {
            let at = vec2(dice.any(-1.0..1.0), dice.any(1.0..2.0));
            caterpillar(
                &mut world,
                Pose::new(at, radians(dice.any(0.0..7.0))),
                Vec2::ZERO,
            );
        }
        for _ in 0..180 {
            world.run(1);
            let most = world
                .joints()
                .map(|(_, it)| it.tension())
                .fold(0.0, geom::greater);
            assert!(
                most < 20_000.0 && top_speed(&world) < 15.0,
                "{most} {}",
                top_speed(&world)
            );
        }
    });
}

/// It has too many joints to be given more substeps.
#[test]
fn a_heavy_net_does_not_flutter_where_it_hangs() {
    const SIDE: u8 = 36;
    let mut world = world(100.0);
    let mut knots = Vec::new();
    for (row, column) in (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| (row, column))) {
        let at = vec2(f32::from(column), -f32::from(row));
        let is_fixed = row == 0 && column.abs_diff(SIDE / 2) <= 2;
        let def = if is_fixed {
            fixed(at.x, at.y)
        } else {
            free(at.x, at.y)
        };
        let knot = world.add(def, circle(0.3).mask(Categories::NONE));
        let left = (column > 0).then(|| knots[knots.len() - 1]);
        let above = (row > 0).then(|| knots[knots.len() - usize::from(SIDE)]);
        for other in left.into_iter().chain(above) {
            world.join(JointDef::hinge(other, knot, at.midpoint(world.at(other))));
        }
        knots.push(knot);
    }
    for _ in 0..30 {
        world.run(1);
        let top = &knots[..4 * usize::from(SIDE)];
        let near = top
            .iter()
            .filter(|&&it| world.at(it).distance(vec2(18.0, 0.0)) < 4.0);
        let spin = near
            .map(|&it| world.spin(it).abs())
            .fold(0.0, geom::greater);
        assert!(spin < 30.0, "{spin}");
    }
}

/// Loops, hubs and joints that are at odds, with nothing to drive them.
#[test]
fn no_tangle_of_joints_gains_energy() {
    family(60, |dice| {
        let mut world = world(dice.pick(&[10.0, 0.0]));
        let mut bodies = vec![world.add_body(fixed(0.0, 0.0)).unwrap()];
        let spread = dice.pick(&[1.0, 10.0, 100.0]);
        for _ in 0..dice.any(2.0..25.0) as u8 {
            let def = free(dice.any(-3.0..3.0), dice.any(-3.0..3.0))
                .velocity(vec2(dice.any(-5.0..5.0), dice.any(-5.0..5.0)))
                .mass(dice.any(1.0..spread));
            let collider = rect(dice.any(0.05..1.0), dice.any(0.05..1.0));
            let body = world.add(def, collider.mask(Categories::NONE));
            for _ in 0..dice.pick(&[1, 1, 1, 2, 3]) {
                let kind = any_passive_kind(dice);
                let other = dice.pick(&bodies);
                let pivot = (world.at(body) + world.at(other)) * 0.5;
                world.join(JointDef::new(other, body, kind).at(pivot));
            }
            bodies.push(body);
        }
        let mass: f32 = bodies[1..]
            .iter()
            .map(|&it| world.body(it).unwrap().mass())
            .sum();
        let before = energy(&world);
        for step in 0..600 {
            world.run(1);
            let gain = (energy(&world) - before) / mass;
            assert!(gain < 1.0, "{gain} J/kg at step {step}");
        }
        assert!(world.worst_drift() < 0.05, "{}", world.worst_drift());
    });
}

#[test]
fn a_cannonball_swings_a_door_and_does_not_carry_it_off() {
    family(30, |dice| {
        let mut world = world(0.0);
        let door = world.add(free(0.0, 1.0).mass(5.0), rect(0.05, 1.0));
        let is_locked = dice.pick(&[true, false]);
        let swing = radians(if is_locked { 0.0 } else { 2.0 });
        let hinge = HingeJoint::new().limits(-swing, swing);
        let hinge = world.join(JointDef::to_world(door, hinge).at(Vec2::ZERO));
        // A door that swung any faster would meet the cap on spin.
        let speed = dice.vary(60.0, 10.0..if is_locked { 300.0 } else { 70.0 });
        let def = free(dice.vary(-3.0, -5.0..-2.0), 1.0)
            .velocity(vec2(speed, 0.0))
            .mass(dice.vary(50.0, 1.0..100.0));
        let ball = world.add(def.bullet(), circle(dice.vary(0.15, 0.05..0.3)));
        let mut impulse = 0.0;
        for _ in 0..60 {
            for event in world.run(1) {
                if let Event::Began(touch) = event {
                    impulse += touch.impulse;
                }
            }
            assert!(
                world.drift(hinge) < 0.1,
                "{} {speed} {is_locked}",
                world.drift(hinge)
            );
        }
        assert!(impulse > 0.0);
        if is_locked {
            assert!(world.at(ball).x < 0.0, "{}", world.at(ball));
        } else {
            assert!(world.angle_of(hinge) < -1.0);
        }
    });
}

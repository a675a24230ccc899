//! Hinges.

use super::*;

#[test]
fn limits_may_reach_past_a_half_turn() {
    family(30, |dice| {
        let mut world = world(0.0);
        let limit = dice.vary(4.5, 0.1..20.0) * dice.pick(&[1.0, -1.0]);
        let speed = dice.vary(2.0, 6.0..60.0) * limit.signum();
        let (least, greatest) = (geom::lesser(0.0, limit), geom::greater(0.0, limit));
        let hinge = HingeJoint::new().limits(radians(least), radians(greatest));
        let (body, joint) = arm(
            &mut world,
            dice.vary(1.0, 0.2..8.0),
            hinge.motor(speed, STRONG),
        );
        world.run(240);
        assert_near(world.angle_of(joint), limit, 0.001);
        assert!(world.is_asleep(body));
    });
}

#[test]
fn a_motor_that_is_changed_near_sleep_runs_on_however_slowly() {
    for stalled in 1..=60 {
        let mut world = world(0.0);
        let hinge = HingeJoint::new().limits(radians(0.0), radians(1.0));
        let (_, joint) = arm(&mut world, 1.0, hinge.motor(2.0, STRONG));
        world.run(30 + stalled);
        world
            .change_joint(joint, |it: HingeJoint| it.motor(-0.02, STRONG))
            .unwrap();
        world.run(300);
        assert_near(world.angle_of(joint), 0.9, 0.001);
    }
}

#[test]
fn a_pendulum_keeps_its_energy_and_its_length() {
    family(20, |dice| {
        let mut world = world(10.0);
        let length = dice.vary(2.0, 0.5..10.0);
        let bob = world.add(free(length, 0.0), circle(dice.vary(0.2, 0.01..0.4)));
        let joint = world.join(JointDef::to_world(bob, HingeJoint::new()).at(Vec2::ZERO));
        let mut highest = f32::NEG_INFINITY;
        for step in 0..3600 {
            world.run(1);
            assert!(world.drift(joint) < 5e-4);
            if step > 3000 {
                highest = geom::greater(highest, world.at(bob).y);
            }
        }
        assert_near(highest, 0.0, 0.02 * length);
    });
}

#[test]
fn a_motor_holds_up_a_long_arm_with_the_torque_that_it_takes_and_no_less() {
    for (strength, holds) in [(1.02, true), (0.9, false)] {
        let mut world = world(10.0);
        let bob = world.add(free(5.0, 0.0).mass(2.0), circle(0.05));
        let hinge = HingeJoint::new().motor(0.0, 100.0 * strength);
        let joint = world.join(JointDef::to_world(bob, hinge).at(Vec2::ZERO));
        world.run(20);
        assert_eq!(world.angle_of(joint).abs() < 1e-4, holds);
        let joint = world.joint(joint).unwrap();
        assert_near(
            joint.motor_effort(),
            100.0 * geom::lesser(strength, 1.0),
            0.1,
        );
        assert_near(joint.torque(), joint.motor_effort(), 0.1);
    }
}

#[test]
fn a_spring_swings_at_its_frequency_and_keeps_swinging() {
    family(20, |dice| {
        let mut world = world(0.0);
        let hertz = dice.vary(1.0, 0.5..3.0);
        let hinge = HingeJoint::new().spring(radians(0.5), hertz, 0.0);
        let (_, joint) = arm(&mut world, dice.vary(1.0, 0.2..5.0), hinge);
        let (mut crossings, mut was_over, mut last_peak) = (0.0, false, 0.0);
        for step in 0..1200 {
            world.run(1);
            let is_over = world.angle_of(joint) > 0.5;
            crossings += f32::from(is_over != was_over);
            was_over = is_over;
            last_peak = geom::greater(last_peak, world.angle_of(joint) * f32::from(step > 1000));
        }
        assert_near(crossings, 40.0 * hertz, 1.1);
        assert_near(last_peak, 1.0, 0.05);
    });
}

#[test]
fn a_limit_stops_a_fast_heavy_arm_dead() {
    family(30, |dice| {
        let mut world = world(0.0);
        let hinge = HingeJoint::new().limits(radians(-0.3), radians(1.0));
        let (body, joint) = arm(&mut world, dice.vary(2.0, 0.3..6.0), hinge);
        world
            .set_angular_velocity(body, dice.vary(40.0, 1.0..90.0))
            .unwrap();
        for _ in 0..300 {
            world.run(1);
            assert!(world.angle_of(joint) < 1.005);
        }
        assert_near(world.angle_of(joint), 1.0, 0.05);
    });
}

#[test]
fn a_free_hinge_counts_its_turns_and_forgets_them_when_it_is_given_limits() {
    let mut world = world(0.0);
    let wheel = world.add(free(0.0, 0.0).angular_velocity(700.0), circle(0.3));
    let joint = world.join(JointDef::to_world(wheel, HingeJoint::new()));
    world.run(60);
    assert_near(world.angle_of(joint), 700.0, 0.01);
    world
        .change_joint(joint, |it: HingeJoint| {
            it.limits(radians(-3.0), radians(3.0))
        })
        .unwrap();
    assert_near(
        world.angle_of(joint),
        700.0 - 111.0 * std::f32::consts::TAU,
        0.01,
    );
}

#[test]
fn a_reference_angle_moves_the_zero_and_a_teleport_takes_the_turn_within_the_limits() {
    let mut world = world(0.0);
    let body = world.add(turned(BodyKind::Dynamic, Vec2::ZERO, 5.0), rect(1.0, 0.1));
    let hinge = HingeJoint::new().limits(radians(0.0), radians(4.5));
    let joint = world.join(JointDef::to_world(body, hinge).reference_angle(radians(1.0)));
    assert_near(world.angle_of(joint), 4.0, 1e-4);
    world.run(5);
    world
        .set_pose(body, Pose::new(Vec2::ZERO, radians(1.2)))
        .unwrap();
    world.run(5);
    assert_near(world.angle_of(joint), 0.2, 1e-4);
}

#[test]
fn an_undamped_spring_on_a_long_arm_gains_nothing() {
    family(24, |dice| {
        let mut world = world(0.0);
        let (rest, hertz) = (dice.vary(0.2, 0.1..1.5), dice.vary(12.0, 2.0..19.0));
        let hinge = HingeJoint::new().spring(radians(rest), hertz, 0.0);
        let (_, joint) = arm(&mut world, dice.vary(1.0, 0.5..4.0), hinge);
        for _ in 0..1800 {
            world.run(1);
            let swing = (world.angle_of(joint) - rest).abs() / rest;
            assert!(swing < 1.15, "{swing} of {rest} at {hertz} Hz");
        }
    });
}

//! Sliders, welds, wheels, motor joints, drag joints and the distance joint's motor.

use super::*;

#[test]
fn a_slanted_slider_runs_to_its_limit_and_stays() {
    family(20, |dice| {
        let mut world = world(dice.pick(&[0.0, 10.0]));
        let ground = world.add_body(fixed(0.0, 0.0)).unwrap();
        let body = world.add(free(0.0, 0.0), rect(0.5, 0.2));
        let axis = vec2(3.0, 4.0) * dice.pick(&[1.0, 1e-30, 1e30]);
        let slider = SliderJoint::new(axis).limits(0.0, 5.0).motor(2.0, STRONG);
        let anchor = vec2(dice.vary(0.0, -3.0..3.0), dice.vary(0.0, -3.0..3.0));
        let joint = world.join(JointDef::new(ground, body, slider).at(anchor));
        world.run(60);
        assert_near(world.state(joint).translation, 2.0, 0.001);
        assert_near(world.state(joint).speed, 2.0, 0.001);
        world.run(180);
        assert!(world.at(body).distance(vec2(3.0, 4.0)) < 0.001);
        assert_eq!(world.velocity(body), Vec2::ZERO);
    });
}

#[test]
fn a_bead_on_a_spinning_rod_flies_out_as_it_should() {
    let mut world = world(0.0);
    let rod = BodyDef::new(BodyKind::Kinematic, Vec2::ZERO).angular_velocity(1.0);
    let rod = world.add_body(rod).unwrap();
    let bead = world.add(
        free(1.0, 0.0).velocity(Vec2::Y).angular_velocity(1.0),
        circle(0.1),
    );
    let joint = world.join(JointDef::slider(rod, bead, Vec2::X));
    world.run(120);
    // r = cosh t.
    assert_near(world.at(bead).length(), 3.762, 0.02);
    assert!(world.drift(joint) < 1e-4);
}

#[test]
fn a_weld_keeps_turned_bodies_as_they_stood_while_they_spin() {
    family(20, |dice| {
        let mut world = world(0.0);
        let (apart, spin) = (dice.vary(1.2, -3.0..3.0), dice.vary(3.0, -8.0..8.0));
        let [a, b] = [(-1.0, 0.0), (1.0, apart)].map(|(x, angle)| {
            let def = turned(BodyKind::Dynamic, vec2(x, 0.0), angle);
            world.add(
                def.velocity(vec2(0.0, x * spin)).angular_velocity(spin),
                rect(0.5, 0.5),
            )
        });
        world.join(JointDef::weld(a, b));
        for _ in 0..600 {
            world.run(1);
            let [a, b] = [a, b].map(|it| world.body(it).unwrap().angle());
            assert_near((b - a).normalized().to_radians(), apart, 0.001);
        }
        assert_near(world.at(a).distance(world.at(b)), 2.0, 0.001);
        assert_near(world.spin(a), spin, 0.01 * spin.abs());
    });
}

#[test]
fn a_welds_springs_give_only_the_way_that_they_are_for() {
    // A 2 Hz spring sags by g / ω², and so does the end of a light arm.
    let sag = 10.0 / (4.0 * std::f32::consts::PI * 4.0 * std::f32::consts::PI);
    let rigid = WeldJoint::new();
    for (weld, stretch, bend) in [
        (rigid, 0.0, 0.0),
        (rigid.linear_spring(2.0, 1.0), sag, 0.0),
        (rigid.angular_spring(2.0, 1.0), 0.0, sag / 2.0),
        (
            rigid.linear_spring(2.0, 1.0).angular_spring(100.0, 1.0),
            sag,
            0.0,
        ),
        (
            rigid.linear_spring(100.0, 1.0).angular_spring(2.0, 1.0),
            0.0,
            sag / 2.0,
        ),
    ] {
        let mut world = world(10.0);
        let bob = world.add(free(2.0, 0.0), circle(0.1));
        let joint = world.join(JointDef::to_world(bob, weld).at(Vec2::ZERO));
        world.run(120);
        assert_near(world.drift(joint), stretch, 0.002);
        assert_near(world.angle_of(joint), -bend, 0.002);
    }
}

#[test]
fn a_tilted_wheel_sags_along_its_axis_alone() {
    let mut world = world(10.0);
    let tilt = Angle::degrees(60.0).to_radians();
    let chassis = world.add(turned(BodyKind::Static, Vec2::ZERO, tilt), rect(1.0, 0.2));
    let wheel = world.add(free(0.0, 0.0), circle(0.4));
    let joint = world.join(JointDef::wheel(chassis, wheel, 2.0, 0.7));
    world.run(240);
    assert_near(world.state(joint).translation, -0.0317, 0.0005);
    assert!(world.drift(joint) < 1e-5);
}

#[test]
fn dragging_arrives_without_overshoot() {
    family(20, |dice| {
        let mut world = world(0.0);
        let def = free(2.0, 0.0)
            .velocity(vec2(0.0, 6.0))
            .mass(dice.pick(&[1.0, 1e-4, 1e6]));
        let body = world.add(def, rect(0.5, dice.vary(0.5, 0.05..2.0)));
        let joint = world.join(JointDef::drag(body, vec2(2.0, 0.0), 5.0, 1.0));
        world
            .change_joint(joint, |it: DragJoint| it.target(Vec2::ZERO))
            .unwrap();
        for _ in 0..60 {
            world.run(1);
            assert!(world.at(body).x >= -1e-6);
        }
        assert!(world.at(body).length() < 0.001);
    });
}

#[test]
fn a_body_that_is_flung_about_by_a_corner_comes_to_hang_from_it_and_sleeps() {
    family(20, |dice| {
        let mut world = world(10.0);
        let half = dice.vary(0.1, 0.05..2.0);
        let body = world.add(free(0.0, 0.0), rect(half, half));
        let joint = world.join(JointDef::drag(body, Vec2::splat(half), 5.0, 1.0));
        let mut target = Vec2::ZERO;
        for _ in 0..10 {
            target = vec2(dice.any(-30.0..30.0), dice.any(-30.0..30.0));
            world
                .change_joint(joint, |it: DragJoint| it.target(target))
                .unwrap();
            world.run(10);
        }
        world.run(900);
        let below = target - vec2(0.0, half * std::f32::consts::SQRT_2);
        assert!(world.at(body).distance(below) < 0.05);
        assert!(world.is_asleep(body));
    });
}

#[test]
fn a_weak_drag_pulls_with_all_that_it_has_in_any_direction() {
    let mut world = world(0.0);
    let body = world.add(free(0.0, 0.0).mass(2.0), circle(0.5));
    let drag = DragJoint::new(vec2(300.0, 400.0), 5.0, 1.0).max_force(10.0);
    let joint = world.join(JointDef::to_world(body, drag));
    world.run(60);
    assert!(world.velocity(body).distance(vec2(3.0, 4.0)) < 0.001);
    assert!(world.joint(joint).unwrap().force().distance(vec2(6.0, 8.0)) < 0.001);
}

#[test]
fn a_motor_joint_with_no_speed_is_the_friction_of_a_floor() {
    let mut world = world(0.0);
    let def = free(0.0, 0.0)
        .velocity(vec2(6.0, 8.0))
        .angular_velocity(4.0)
        .mass(2.0);
    let puck = world.add(def, circle(1.0));
    let friction = MotorJoint::new()
        .linear_motor(Vec2::ZERO, 10.0)
        .angular_motor(0.0, 2.0);
    world.join(JointDef::to_world(puck, friction));
    world.run(60);
    assert!(world.velocity(puck).distance(vec2(3.0, 4.0)) < 0.001);
    assert_near(world.spin(puck), 2.0, 0.001);
    world.run(120);
    assert!(world.at(puck).distance(vec2(6.0, 8.0)) < 0.05);
    assert!(world.is_asleep(puck));
}

#[test]
fn a_motor_joint_steers_in_the_first_bodys_frame_and_can_be_blocked() {
    for is_blocked in [false, true] {
        let mut world = world(0.0);
        let quarter = std::f32::consts::FRAC_PI_2;
        let base = world
            .add_body(turned(BodyKind::Static, Vec2::ZERO, quarter))
            .unwrap();
        let body = world.add(free(0.0, 0.0), circle(0.5).friction(0.0));
        if is_blocked {
            world.add(fixed(0.0, 2.5), rect(5.0, 0.5));
        }
        let motor = MotorJoint::new()
            .linear_spring(vec2(3.0, 0.0), 2.0, 1.0, 50.0)
            .angular_spring(radians(5.0), 2.0, 1.0, 50.0);
        let joint = world.join(JointDef::new(base, body, motor));
        world.run(300);
        let (height, force) = if is_blocked { (1.5, 50.0) } else { (3.0, 0.0) };
        assert!(world.at(body).distance(vec2(0.0, height)) < 0.01);
        assert_near(world.angle_of(joint), 5.0, 0.01);
        assert_near(world.joint(joint).unwrap().force().y, force, 0.1);
    }
}

#[test]
fn a_distance_joints_motor_hauls_what_it_is_strong_enough_for() {
    for (max_force, length) in [(40.0, 4.0), (20.0, 6.0)] {
        let mut world = world(10.0);
        let load = world.add(free(0.0, -5.0).mass(3.0), circle(0.3));
        let ram = DistanceJoint::rope(1.0, 6.0).motor(-0.04, max_force);
        let joint = world.join(JointDef::to_world(load, ram));
        world.run(1500);
        assert_near(world.state(joint).translation, length, 0.01);
    }
}

//! Bounces off bodies that are on joints.

use super::*;

fn impulse_of(events: &[Event]) -> f32 {
    let impulses = events.iter().map(|event| match event {
        Event::Began(touch) => touch.impulse,
        _ => 0.0,
    });
    impulses.sum()
}

#[test]
fn two_welded_balls_bounce_as_one_body() {
    for mass in [1.0, 0.01, 100.0] {
        let mut world = world(0.0);
        world.add(fixed(0.0, -1.0), rect(9.0, 1.0));
        let falling = |y: f32| free(0.0, y).velocity(vec2(0.0, -5.0));
        let lower = world.add(falling(1.0).mass(1.0), circle(0.5).restitution(1.0));
        let upper = world.add(falling(2.0).mass(mass), circle(0.5));
        world.join(JointDef::weld(lower, upper));
        world.run(30);
        assert_near(world.velocity(upper).y, 5.0, 0.05);
    }
}

#[test]
fn a_ball_bounces_off_a_paddle_that_is_held_as_off_a_wall() {
    let hinge = HingeJoint::new();
    let kinds: [JointKind; 4] = [
        WeldJoint::new().into(),
        SliderJoint::new(Vec2::Y).into(),
        hinge.limits(radians(0.0), radians(1.0)).into(),
        hinge.motor(0.0, STRONG).into(),
    ];
    family(24, |dice| {
        let mut world = world(0.0);
        let paddle = world.add(
            free(0.0, 1.0).mass(dice.pick(&[1.0, 0.2, 50.0])),
            rect(0.2, 1.0),
        );
        world.join(JointDef::to_world(paddle, dice.pick(&kinds)).at(Vec2::ZERO));
        let def = free(-2.0, dice.any(0.5..1.5)).mass(1.0);
        let (def, speed) = dice.pick(&[(def, 5.0), (def.bullet(), 50.0)]);
        let ball = world.add(def.velocity(Vec2::X * speed), circle(0.2).restitution(0.8));
        let impulse = impulse_of(&world.run(40));
        assert_near(world.velocity(ball).x / speed, -0.8, 0.02);
        assert_near(impulse / speed, 1.8, 0.04);
    });
}

#[test]
fn a_door_that_is_free_to_swing_keeps_the_energy_of_a_perfect_bounce() {
    family(12, |dice| {
        let mut world = world(0.0);
        let door = world.add(free(0.0, 1.0).mass(20.0), rect(0.1, 1.0));
        // It is at a limit, and is struck away from it.
        let hinge = HingeJoint::new().limits(radians(-9.0), radians(0.0));
        world.join(JointDef::to_world(door, hinge).at(Vec2::ZERO));
        let def = free(-1.0, dice.vary(0.2, 0.2..1.8)).velocity(vec2(5.0, 0.0));
        world.add(def.mass(20.0), circle(0.1).restitution(1.0));
        let before = energy(&world);
        world.run(13);
        assert!(world.spin(door) < -0.1);
        assert_near(energy(&world) / before, 1.0, 0.02);
    });
}

#[test]
fn a_joint_that_is_too_weak_for_the_bounce_breaks() {
    let mut world = world(0.0);
    let paddle = world.add(free(0.0, 0.0).mass(1.0), rect(0.2, 1.0));
    let joint = world.join(JointDef::to_world(paddle, WeldJoint::new()).breaking_force(60.0));
    let def = free(-1.0, 0.0).velocity(vec2(5.0, 0.0)).mass(1.0);
    world.add(def, circle(0.2).restitution(1.0));
    world.run(30);
    assert!(world.joint(joint).is_none());
    assert_near(world.velocity(paddle).x, 4.0, 0.1);
}

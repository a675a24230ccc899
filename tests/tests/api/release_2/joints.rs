//! k14-physics: joints of every kind.

use k14_physics::geom::Angle;
use k14_physics::*;

use super::{DT, add, disc, fixed, free, near_point, room};
use crate::{Tested, hold, near};

const HALF: Angle = Angle::radians(0.5);

/// Its limits, its spring and its motor.
type Numbers = (Option<[f32; 2]>, Option<[f32; 3]>, Option<[f32; 2]>);

const NOTHING: Numbers = (None, None, None);

fn numbers(drive: JointDrive) -> Numbers {
    let JointDrive {
        limits,
        spring,
        motor,
        ..
    } = drive;
    (
        limits.map(
            |JointLimits {
                 least, greatest, ..
             }| [least, greatest],
        ),
        spring.map(
            |JointSpring {
                 rest,
                 hertz,
                 damping_ratio,
                 ..
             }| [rest, hertz, damping_ratio],
        ),
        motor.map(
            |JointMotor {
                 speed, max_effort, ..
             }| [speed, max_effort],
        ),
    )
}

fn converts<K>(parameters: K, variant: fn(K) -> JointKind)
where
    K: Copy + PartialEq + std::fmt::Debug + TryFrom<JointKind, Error = Error>,
    JointKind: From<K>,
{
    assert_eq!(JointKind::from(parameters), variant(parameters));
    assert_eq!(K::try_from(variant(parameters)), Ok(parameters));
}

#[test]
fn traits() {
    hold!(copied: DistanceJoint, HingeJoint, SliderJoint, WeldJoint, WheelJoint, MotorJoint, DragJoint, JointKind);
    hold!(compared: DistanceJoint, HingeJoint, SliderJoint, WeldJoint, WheelJoint, MotorJoint, DragJoint, JointKind);
    hold!(copied: JointDrive, JointLimits, JointMotor, JointSpring, JointMotor<Vec2>, JointSpring<Vec2>, JointState, Breakage);
    hold!(compared: JointDrive, JointLimits, JointMotor, JointSpring, JointMotor<Vec2>, JointSpring<Vec2>, JointState, Breakage);
    hold!(defaulted: JointDrive, HingeJoint, WeldJoint, MotorJoint);
}

#[test]
fn kinds_with_one_drive() {
    let all = (Some([-0.5, 0.5]), Some([0.5, 2.0, 0.7]), Some([3.0, 9.0]));
    let hinge = HingeJoint::new()
        .limits(-HALF, HALF)
        .spring(HALF, 2.0, 0.7)
        .motor(3.0, 9.0);
    assert_eq!(numbers(hinge.drive()), all);
    assert_eq!(
        numbers(
            hinge
                .without_limits()
                .without_spring()
                .without_motor()
                .drive()
        ),
        NOTHING
    );
    converts(hinge, JointKind::Hinge);

    let slider = SliderJoint::new(2.0 * Vec2::X)
        .limits(-0.5, 0.5)
        .spring(0.5, 2.0, 0.7)
        .motor(3.0, 9.0);
    assert_eq!((numbers(slider.drive()), slider.axis()), (all, Vec2::X));
    assert_eq!(
        numbers(
            slider
                .without_limits()
                .without_spring()
                .without_motor()
                .drive()
        ),
        NOTHING
    );
    converts(slider, JointKind::Slider);

    let winch = DistanceJoint::rope(0.0, 1.0)
        .with_spring(0.5, 2.0, 0.7)
        .motor(3.0, 9.0);
    assert_eq!(
        winch,
        DistanceJoint::spring(0.5, 2.0, 0.7)
            .limits(0.0, 1.0)
            .motor(3.0, 9.0)
    );
    assert_eq!(numbers(winch.drive()), (Some([0.0, 1.0]), all.1, all.2));
    assert_eq!(
        numbers(
            winch
                .without_limits()
                .without_spring()
                .without_motor()
                .drive()
        ),
        NOTHING
    );
    assert_eq!(numbers(DistanceJoint::rod(2.0).drive()).0, Some([2.0; 2]));
    converts(winch, JointKind::Distance);
}

#[test]
fn the_other_kinds() {
    let wheel = WheelJoint::new(Vec2::Y)
        .spring(2.0, 0.7)
        .limits(-0.5, 0.5)
        .motor(3.0, 9.0);
    assert_eq!(
        numbers(wheel.suspension()),
        (Some([-0.5, 0.5]), Some([0.0, 2.0, 0.7]), None)
    );
    assert_eq!(
        (numbers(wheel.axle()).2, wheel.axis()),
        (Some([3.0, 9.0]), Vec2::Y)
    );
    assert_eq!(
        wheel.without_limits().without_spring().without_motor(),
        WheelJoint::new(Vec2::Y)
    );
    converts(wheel, JointKind::Wheel);

    let weld = WeldJoint::new()
        .linear_spring(2.0, 0.7)
        .angular_spring(3.0, 0.8);
    let (linear, angular): (JointSpring<Vec2>, JointSpring<f32>) =
        (weld.stretching().unwrap(), weld.bending().unwrap());
    assert_eq!((linear.hertz, angular.damping_ratio), (2.0, 0.8));
    converts(weld, JointKind::Weld);

    let motor = MotorJoint::new()
        .linear_motor(Vec2::X, 5.0)
        .angular_motor(3.0, 9.0);
    let motor = motor
        .linear_spring(Vec2::Y, 1.0, 0.5, 6.0)
        .angular_spring(HALF, 2.0, 0.7, 7.0);
    assert_eq!(
        (
            motor.towing().unwrap().speed,
            motor.stretching().unwrap().rest
        ),
        (Vec2::X, Vec2::Y)
    );
    assert_eq!(
        numbers(motor.turning()),
        (None, Some([0.5, 2.0, 0.7]), Some([3.0, 9.0]))
    );
    assert_eq!(
        [motor.max_spring_force(), motor.max_spring_torque()],
        [6.0_f32, 7.0]
    );
    converts(motor, JointKind::Motor);

    let drag = DragJoint::new(Vec2::X, 2.0, 0.7)
        .target(Vec2::Y)
        .max_force(9.0);
    assert_eq!((drag.spring().rest, drag.strength()), (Vec2::Y, 9.0_f32));
    converts(drag, JointKind::Drag);
    assert!(
        matches!(HingeJoint::try_from(JointKind::Drag(drag)), Err(Error::WrongKind(what)) if !what.is_empty())
    );
}

#[test]
fn definitions() -> Tested {
    let (mut world, floor) = room();
    let (body, _) = add(&mut world, free(0.0, 5.0), disc());
    let expected: [(JointDef, JointKind); 7] = [
        (
            JointDef::hinge(floor, body, Vec2::Y),
            HingeJoint::new().into(),
        ),
        (
            JointDef::slider(floor, body, Vec2::X),
            SliderJoint::new(Vec2::X).into(),
        ),
        (JointDef::weld(floor, body), WeldJoint::new().into()),
        (
            JointDef::wheel(floor, body, 2.0, 0.7),
            WheelJoint::new(Vec2::Y).spring(2.0, 0.7).into(),
        ),
        (
            JointDef::drag(body, Vec2::Y, 2.0, 0.7).max_force(9.0),
            DragJoint::new(Vec2::Y, 2.0, 0.7).max_force(9.0).into(),
        ),
        (
            JointDef::to_world(body, MotorJoint::new()),
            MotorJoint::new().into(),
        ),
        (
            JointDef::weld(floor, body).kind(HingeJoint::new()),
            HingeJoint::new().into(),
        ),
    ];
    for (def, kind) in expected {
        let id = world.add_joint(def)?;
        assert_eq!(world.joint(id).unwrap().kind(), &kind);
    }
    Ok(())
}

#[test]
fn a_joint_that_is_changed_and_breaks() -> Tested {
    let (mut world, floor) = room();
    let (wall, _) = add(&mut world, fixed(0.0, 5.0), disc());
    let (arm, _) = add(&mut world, free(2.0, 5.0).mass(1.0), disc());
    let def = JointDef::new(wall, arm, HingeJoint::new())
        .at(vec2(0.0, 5.0))
        .reference_angle(HALF)
        .collide(true);
    let id = world.add_joint(
        def.breaking_force(500.0)
            .breaking_torque(600.0)
            .user_data(u64::MAX),
    )?;
    world.change_joint(id, |hinge: HingeJoint| hinge.motor(0.0, 100.0))?;
    (0..30).try_for_each(|_| world.step(DT))?;

    let joint = world.joint(id).unwrap();
    assert!(joint.reference_angle() == HALF && joint.collides() && joint.user_data() == u64::MAX);
    assert_eq!(
        [joint.breaking_force(), joint.breaking_torque()],
        [500.0_f32, 600.0]
    );
    assert!(near_point(joint.force() / 10.0, 0.0, 1.0));
    assert!(near(joint.torque() / 20.0, 1.0) && near(joint.motor_effort() / 20.0, 1.0));
    let JointState {
        anchors,
        axis,
        translation,
        speed,
        angle,
        angular_speed,
        ..
    } = world.joint_state(id).unwrap();
    assert!(anchors.map(|it| near_point(it, 0.0, 5.0)) == [true; 2] && Vec2::is_finite(axis));
    assert!(near(translation, 0.0) && near(speed, 0.0));
    assert!(near(angle.to_radians(), -0.5) && near(angular_speed, 0.0));

    let def: JointDef = joint.def();
    assert_eq!(
        world.set_joint(id, JointDef::weld(floor, arm)),
        Err(Error::OtherBodies)
    );
    world.set_joint(id, def.breaking_force(5.0))?;
    world.step(DT)?;
    let &[
        Event::Broke(Breakage {
            joint,
            bodies,
            user_data,
            point,
            force,
            torque,
            ..
        }),
    ] = world.events()
    else {
        panic!("{:?}", world.events())
    };
    assert_eq!((joint, bodies, user_data), (id, [wall, arm], u64::MAX));
    assert!(near_point(point, 0.0, 5.0) && force.y >= 4.0 && f32::is_finite(torque));
    Ok(())
}

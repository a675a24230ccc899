//! The joints other than the distance joint, and what all joints share.

mod bouncing;
mod breaking;
mod changing;
mod hinges;
mod machines;
mod others;

use crate::*;

const STRONG: f32 = 1e6;

fn radians(angle: f32) -> Angle {
    Angle::radians(angle)
}

fn turned(kind: BodyKind, position: Vec2, angle: f32) -> BodyDef {
    BodyDef::new(kind, Pose::new(position, radians(angle)))
}

trait Joined {
    fn join(&mut self, def: JointDef) -> JointId;
    fn state(&self, joint: JointId) -> JointState;
    fn angle_of(&self, joint: JointId) -> f32;
    /// How far the anchors are from where the joint should keep them.
    fn drift(&self, joint: JointId) -> f32;
    fn worst_drift(&self) -> f32;
}

impl Joined for Simulation {
    fn join(&mut self, def: JointDef) -> JointId {
        self.add_joint(def).unwrap()
    }

    fn state(&self, joint: JointId) -> JointState {
        self.joint_state(joint).unwrap()
    }

    fn angle_of(&self, joint: JointId) -> f32 {
        self.state(joint).angle.to_radians()
    }

    fn drift(&self, joint: JointId) -> f32 {
        let JointState {
            anchors: [a, b],
            axis,
            ..
        } = self.state(joint);
        match self.joint(joint).unwrap().kind() {
            JointKind::Slider(_) | JointKind::Wheel(_) => (b - a).perp_dot(axis).abs(),
            JointKind::Hinge(_) | JointKind::Weld(_) => a.distance(b),
            _ => 0.0,
        }
    }

    fn worst_drift(&self) -> f32 {
        self.joints()
            .map(|(id, _)| self.drift(id))
            .fold(0.0, geom::greater)
    }
}

/// A bar along x that has one end hinged to the world at the origin.
fn arm(world: &mut Simulation, length: f32, hinge: HingeJoint) -> (BodyId, JointId) {
    let body = world.add(free(0.5 * length, 0.0), rect(0.5 * length, 0.05));
    (
        body,
        world.join(JointDef::to_world(body, hinge).at(Vec2::ZERO)),
    )
}

/// One that has no motor to drive it, and whose springs are at rest as the bodies stand.
pub fn any_passive_kind(dice: &mut Dice) -> JointKind {
    let hinge = HingeJoint::new();
    let axis = radians(dice.any(0.0..7.0)).direction();
    dice.pick(&[
        hinge.into(),
        hinge.into(),
        hinge
            .limits(radians(-0.5), radians(1.0))
            .motor(0.0, 1.0)
            .into(),
        SliderJoint::new(axis).limits(-1.0, 1.0).into(),
        WheelJoint::new(axis)
            .limits(-1.0, 1.0)
            .spring(3.0, 0.2)
            .into(),
        WeldJoint::new().into(),
        WeldJoint::new().angular_spring(3.0, 0.2).into(),
    ])
}

/// Any kind with any parts, each of whose numbers is within ± the size that `number` is given.
pub fn any_kind(rng: &mut Rng, number: fn(&mut Rng, f32) -> f32) -> JointKind {
    let [x, y, least, speed, rest] = [(); 5].map(|()| number(rng, 2.0));
    let [range, hertz, ratio, effort] = [3.0, 40.0, 2.0, 500.0].map(|it| number(rng, it).abs());
    let (axis, greatest) = (vec2(x, y), least + range);
    let (has_limits, has_motor, has_spring) = (rng.bool(), rng.bool(), rng.bool());
    macro_rules! with {
        ($joint:expr, $($has:ident => $part:ident $arguments:tt),+) => {{
            let joint = $joint;
            $(let joint = if $has { joint.$part $arguments } else { joint };)+
            joint.into()
        }};
    }
    match rng.u8(..7) {
        0 => with!(DistanceJoint::rope(0.0, range),
            has_motor => motor(speed, effort),
            has_spring => with_spring(rest.abs(), hertz, ratio)),
        1 => with!(HingeJoint::new(),
            has_limits => limits(radians(least), radians(greatest)),
            has_motor => motor(speed, effort),
            has_spring => spring(radians(rest), hertz, ratio)),
        2 => with!(SliderJoint::new(axis),
            has_limits => limits(least, greatest),
            has_motor => motor(speed, effort),
            has_spring => spring(rest, hertz, ratio)),
        3 => with!(WeldJoint::new(),
            has_motor => linear_spring(hertz, ratio),
            has_spring => angular_spring(hertz, ratio)),
        4 => with!(WheelJoint::new(axis),
            has_limits => limits(least, greatest),
            has_motor => motor(speed, effort),
            has_spring => spring(hertz, ratio)),
        5 => with!(MotorJoint::new(),
            has_motor => linear_motor(axis, effort),
            has_motor => angular_motor(speed, effort),
            has_limits => linear_spring(axis, hertz, ratio, effort),
            has_spring => angular_spring(radians(rest), hertz, ratio, effort)),
        _ => with!(DragJoint::new(axis, hertz, ratio), has_limits => max_force(effort)),
    }
}

/// One joint of each kind, with all that it can have switched on.
fn every_kind() -> [JointKind; 7] {
    [
        DistanceJoint::spring(1.0, 2.0, 0.5)
            .limits(0.5, 2.0)
            .motor(0.0, 1.0)
            .into(),
        HingeJoint::new()
            .limits(radians(-1.0), radians(0.5))
            .spring(radians(0.2), 1.0, 0.5)
            .motor(0.0, 0.5)
            .into(),
        SliderJoint::new(vec2(1.0, 2.0))
            .limits(-1.0, 1.0)
            .spring(0.0, 1.0, 0.5)
            .motor(0.0, 1.0)
            .into(),
        WeldJoint::new().angular_spring(4.0, 0.7).into(),
        WheelJoint::new(Vec2::Y)
            .spring(3.0, 0.7)
            .limits(-0.5, 0.5)
            .motor(0.0, 1.0)
            .into(),
        MotorJoint::new()
            .linear_spring(vec2(0.3, 0.0), 2.0, 1.0, 500.0)
            .angular_spring(radians(0.3), 2.0, 1.0, 500.0)
            .into(),
        DragJoint::new(vec2(1.0, -1.0), 3.0, 1.0).into(),
    ]
}

//! Hinges and sprung wheels.

use k14_geom::{Angle, Pose, Rotation, Vec2};
use k14_physics::{BodyId, HingeJoint, JointDef, WheelJoint};

use super::plan::Plan;

/// A joint between two bodies, which then pass through each other. It is slack as they are made.
#[derive(Clone, Copy, Debug)]
pub struct Joint {
    /// The index of one body.
    pub a: usize,
    /// The index of the other.
    pub b: usize,
    /// Where they meet, in the world.
    pub at: Vec2,
    /// How the second may move against the first.
    pub freedom: Freedom,
    /// What turns the second against the first.
    pub motor: Option<Motor>,
}

/// What a joint leaves free.
#[derive(Clone, Copy, Debug)]
pub enum Freedom {
    /// Turning, between these angles if there are any.
    Hinge(Option<[Angle; 2]>),
    /// Turning, and sliding on a spring.
    Wheel(Suspension),
}

/// The line along which a wheel slides, and its spring.
#[derive(Clone, Copy, Debug)]
pub struct Suspension {
    /// In the world, as the bodies are made.
    pub axis: Vec2,
    /// The spring's frequency, for the mass that the joint feels along the axis.
    pub hertz: f32,
    /// 1 is critical.
    pub damping_ratio: f32,
    /// How far it goes each way, in metres.
    pub travel: f32,
}

/// With a speed of zero, it is friction.
#[derive(Clone, Copy, Debug)]
pub struct Motor {
    /// In rad/s.
    pub speed: f32,
    /// In N·m.
    pub max_torque: f32,
}

impl Joint {
    /// The joint's frame in each of its bodies. The two coincide at first, and a wheel slides along
    /// the x axis of the first.
    pub fn frames(&self, bodies: &[Plan]) -> [Pose; 2] {
        let rotation = match self.freedom {
            Freedom::Hinge(_) => Rotation::IDENTITY,
            Freedom::Wheel(suspension) => Rotation::towards(suspension.axis),
        };
        [self.a, self.b].map(|body| Pose::new(self.at, rotation).relative_to(bodies[body].pose()))
    }

    /// In k14's terms, for bodies that still stand as they were made.
    pub fn def(&self, bodies: &[Plan], [a, b]: [BodyId; 2]) -> JointDef {
        let [on_a, on_b] = self.frames(bodies);
        let def = match self.freedom {
            Freedom::Hinge(limits) => {
                let mut hinge = HingeJoint::new();
                if let Some([lower, upper]) = limits {
                    hinge = hinge.limits(lower, upper);
                }
                if let Some(motor) = self.motor {
                    hinge = hinge.motor(motor.speed, motor.max_torque);
                }
                JointDef::new(a, b, hinge)
            }
            Freedom::Wheel(suspension) => {
                let mut wheel = WheelJoint::new(on_a.rotation.x_axis())
                    .spring(suspension.hertz, suspension.damping_ratio)
                    .limits(-suspension.travel, suspension.travel);
                if let Some(motor) = self.motor {
                    wheel = wheel.motor(motor.speed, motor.max_torque);
                }
                JointDef::new(a, b, wheel)
            }
        };
        def.anchors(on_a.position, on_b.position)
    }
}

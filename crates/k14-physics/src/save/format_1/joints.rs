//! Joints of every kind, with the forces that they start the next step from.

use serde::{Deserialize, Serialize};

use super::{Id, Vector};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Joint {
    pub id: Id,
    /// The same one twice, for a joint to the world.
    pub bodies: [u32; 2],
    pub anchors: [Vector; 2],
    /// A cosine and a sine.
    pub reference: Vector,
    pub breaking_force: f32,
    pub breaking_torque: f32,
    pub collides: bool,
    pub user_data: u64,
    pub kind: JointKind,
    pub forces: JointForces,
    pub reaction: Reaction,
    pub rough_angle: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum JointKind {
    Distance(Drive),
    Hinge(Drive),
    Slider {
        axis: Vector,
        drive: Drive,
    },
    Weld {
        linear: Option<Spring<Vector>>,
        angular: Option<Spring<f32>>,
    },
    Wheel {
        axis: Vector,
        suspension: Drive,
        axle: Drive,
    },
    Motor {
        motor: Option<Motor<Vector>>,
        spring: Option<Spring<Vector>>,
        max_spring_force: f32,
        turning: Drive,
        max_spring_torque: f32,
    },
    Drag {
        spring: Spring<Vector>,
        max_force: f32,
    },
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Drive {
    /// The least and the greatest.
    pub limits: Option<[f32; 2]>,
    pub spring: Option<Spring<f32>>,
    pub motor: Option<Motor<f32>>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Spring<T> {
    pub rest: T,
    pub hertz: f32,
    pub damping_ratio: f32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Motor<T> {
    pub speed: T,
    pub max_effort: f32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum JointForces {
    /// Of a distance joint.
    Distance {
        tension: f32,
        sway: f32,
        set: f32,
        bias_rate: f32,
        spring_set: f32,
        stretch: f32,
    },
    /// Of any other kind.
    Block {
        linear: Vector,
        moments: [f32; 2],
        strain: f32,
        strain_per_newton: f32,
        linear_set: Vector,
        angular_set: f32,
    },
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Reaction {
    pub force: Vector,
    pub torque: f32,
    pub motor: f32,
}

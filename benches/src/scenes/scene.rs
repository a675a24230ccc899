//! A world as it starts.

use k14_geom::vec2;
use k14_physics::Settings;

use super::joint::Joint;
use super::plan::Plan;

/// Bodies and joints.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// Downward, in m/s².
    pub gravity: f32,
    /// Whether bodies at rest may sleep.
    pub can_sleep: bool,
    /// The bodies.
    pub bodies: Vec<Plan>,
    /// The distance joints.
    pub rods: Vec<Rod>,
    /// The hinges and wheels.
    pub joints: Vec<Joint>,
}

/// A rigid distance joint between two bodies' origins.
#[derive(Clone, Copy, Debug)]
pub struct Rod {
    /// The index of one body.
    pub a: usize,
    /// The index of the other.
    pub b: usize,
    /// In metres.
    pub length: f32,
}

impl Scene {
    /// The bodies this many times over, in rows of ten that are 100 m apart each way. Joints are
    /// left out.
    pub fn repeated(&self, copies: u16) -> Self {
        let offsets =
            (0..copies).map(|copy| vec2(f32::from(copy % 10), f32::from(copy / 10)) * 100.0);
        let bodies = offsets.flat_map(|offset| {
            self.bodies.iter().map(move |plan| Plan {
                position: plan.position + offset,
                ..plan.clone()
            })
        });
        Self {
            gravity: self.gravity,
            bodies: bodies.collect(),
            can_sleep: self.can_sleep,
            ..Self::default()
        }
    }

    /// Its settings in k14's terms.
    pub fn settings(&self) -> Settings {
        Settings::new(vec2(0.0, -self.gravity)).sleeping(self.can_sleep)
    }
}

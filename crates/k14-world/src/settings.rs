use k14_geom::{Vec2, vec2};

/// How a [`World`](crate::World) is set up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub(crate) engine: k14_physics::Settings,
}

impl Settings {
    /// This gravity in m/s², downward, with four substeps and no sleeping.
    pub fn new(gravity: f32) -> Self {
        Self {
            engine: k14_physics::Settings::new(downward(gravity)).sleeping(false),
        }
    }

    /// Sets whether groups of free entities that have been still for half a second stop being
    /// simulated until they are disturbed. A heap of rubble then costs next to nothing.
    pub fn sleeping(self, sleeping: bool) -> Self {
        Self {
            engine: self.engine.sleeping(sleeping),
        }
    }

    /// Sets how many parts a step is solved in. More make stacks and chains stiffer, and cost in
    /// proportion.
    pub fn substeps(self, substeps: u8) -> Self {
        Self {
            engine: self.engine.substeps(substeps),
        }
    }

    /// Sets the speed in m/s that an impact must exceed in order to bounce, which is otherwise 1.
    pub fn bounce_threshold(self, threshold: f32) -> Self {
        Self {
            engine: self.engine.bounce_threshold(threshold),
        }
    }
}

pub(crate) fn downward(gravity: f32) -> Vec2 {
    vec2(0.0, -gravity)
}

//! Reading and changing the [`Settings`](crate::Settings) of a world that is running.

use super::World;
use crate::Error;

impl World {
    /// The speed in m/s that an impact must exceed in order to bounce.
    pub fn bounce_threshold(&self) -> f32 {
        self.physics.bounce_threshold()
    }

    /// Changes that.
    pub fn set_bounce_threshold(&mut self, threshold: f32) -> Result<(), Error> {
        Ok(self.physics.set_bounce_threshold(threshold)?)
    }

    /// The fewest parts that a step is solved in.
    pub fn substeps(&self) -> u8 {
        self.physics.substeps()
    }

    /// Changes that.
    pub fn set_substeps(&mut self, substeps: u8) -> Result<(), Error> {
        Ok(self.physics.set_substeps(substeps)?)
    }

    /// Whether entities may fall asleep.
    pub fn sleeping(&self) -> bool {
        self.physics.sleeping()
    }

    /// Changes that.
    pub fn set_sleeping(&mut self, sleeping: bool) {
        self.physics.set_sleeping(sleeping);
    }
}

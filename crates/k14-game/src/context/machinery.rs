//! Joints, doors and brittle rock.

use k14_geom::Vec2;

use crate::behaviour::Context;
use crate::blueprint::{Motor, Named};
use crate::fastener::{Fastener, JointHandle};
use crate::refusal::Refusal;
use crate::signals::Deadline;
use crate::state::State;
use crate::time::Ticks;

/// In metres.
const LARGEST_BITE: f32 = 20.0;

/// Machines.
impl Context<'_> {
    /// The level's joint with this id, even if it has snapped.
    pub fn find_joint(&self, id: &str) -> Option<JointHandle> {
        match self.state().level.blueprint().ids.get(&id.to_lowercase())? {
            Named::Joint(index) => Some(JointHandle::of_level(*index)),
            _ => None,
        }
    }

    /// Makes a joint between things as they now stand. It goes when either of them does.
    pub fn fasten(&mut self, fastener: Fastener) -> Result<JointHandle, Refusal> {
        self.state_mut().fasten(&fastener)
    }

    /// Sets a motor's speed, in degrees or metres a second, and its greatest force. Returns whether the joint is a
    /// hinge or a slider, and is there.
    pub fn drive(
        &mut self,
        joint: JointHandle,
        speed: f32,
        strength: f32,
    ) -> Result<bool, Refusal> {
        Ok(self
            .state_mut()
            .drive_joint(joint, Motor { speed, strength })?)
    }

    /// A hinge's or a weld's angle in degrees, how far a slider has gone, or any other's length, while it lasts.
    pub fn travel(&self, joint: JointHandle) -> Option<f32> {
        self.state().travel_of_joint(joint)
    }

    /// Breaks a joint. Returns whether it was there.
    pub fn snap(&mut self, joint: JointHandle) -> bool {
        self.state_mut().snap_joint(joint, None)
    }

    /// Bites a disc of up to 20 m out of all brittle rock, at the end of the tick.
    pub fn carve(&mut self, at: Vec2, radius: f32) -> Result<(), Refusal> {
        State::check_place(at)?;
        if !(radius > 0.0 && radius <= LARGEST_BITE) {
            let remedy = format!("use one above 0 and at most {LARGEST_BITE} m");
            return Err(Refusal::new(format!("a bite's radius is {radius}"), remedy));
        }
        Ok(self
            .state_mut()
            .bite(at, radius)
            .map_err(k14_world::Error::from)?)
    }

    /// Has the doors with this id open, and shut this long from now. Returns whether there are any.
    pub fn open_door(&mut self, id: &str, time: Ticks) -> bool {
        let Some(door) = self.state().level.links().find(&id.to_lowercase()) else {
            return false;
        };
        let closes = Deadline::at(self.now() + time);
        self.signals_mut().set_door_closes(door, closes);
        true
    }
}

//! A distance joint's parameters, and what it keeps from step to step.

use k14_geom::greater;

use crate::joint::drive::JointDrive;
use crate::joint::traits::Forces;
use crate::pace::Pace;
use crate::strain::Strain;

/// A joint that acts on the distance between its anchors: a rod, a rope or a spring.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DistanceJoint {
    pub(crate) drive: JointDrive,
}

impl DistanceJoint {
    /// Holds the anchors exactly `length` apart.
    pub fn rod(length: f32) -> Self {
        Self::rope(length, length)
    }

    /// Keeps the anchors from `least` to `greatest` apart, and is slack in between.
    pub fn rope(least: f32, greatest: f32) -> Self {
        Self {
            drive: JointDrive::default().with_limits(least, greatest),
        }
    }

    /// Draws the anchors towards `length` apart, swinging `hertz` times a second whatever the
    /// masses. A damping ratio of 0 swings for ever, and 1 settles without overshoot.
    pub fn spring(length: f32, hertz: f32, damping_ratio: f32) -> Self {
        Self {
            drive: JointDrive::default().with_spring(length, hertz, damping_ratio),
        }
    }

    /// Sets the least and greatest length, which lets a spring have hard stops.
    pub fn limits(self, least: f32, greatest: f32) -> Self {
        Self {
            drive: self.drive.with_limits(least, greatest),
        }
    }

    /// Gives it a spring, or changes the one that it has, and keeps its limits and its motor.
    pub fn with_spring(self, length: f32, hertz: f32, damping_ratio: f32) -> Self {
        Self {
            drive: self.drive.with_spring(length, hertz, damping_ratio),
        }
    }

    /// Lengthens it at `speed` in m/s, or shortens it, with at most `max_force` in newtons, which
    /// may be infinite: a ram. It acts between the limits, so not on a rod. It pushes as well as
    /// pulls; for a winch that can go slack, change a rope's greatest length instead.
    pub fn motor(self, speed: f32, max_force: f32) -> Self {
        Self {
            drive: self.drive.with_motor(speed, max_force),
        }
    }

    /// Takes its limits away.
    pub fn without_limits(mut self) -> Self {
        self.drive.limits = None;
        self
    }

    /// Takes its motor away.
    pub fn without_motor(mut self) -> Self {
        self.drive.motor = None;
        self
    }

    /// Takes its spring away.
    pub fn without_spring(mut self) -> Self {
        self.drive.spring = None;
        self
    }

    /// Its limits, spring and motor.
    pub fn drive(&self) -> JointDrive {
        self.drive
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DistanceForces {
    /// In newtons; positive when it pulls.
    pub tension: f32,
    /// A taut string swings faster the harder it is pulled. This is the square of that angular
    /// frequency for each newton of tension.
    pub sway: f32,
    /// Error that is not to be sprung back, in metres; see `DistanceBatch::take_up_set`.
    pub set: f32,
    pub bias_rate: f32,
    /// The same for its spring, and how far that was stretched.
    pub spring_set: f32,
    pub stretch: f32,
}

impl Forces for DistanceForces {
    fn tension(&self) -> f32 {
        self.tension
    }

    #[inline(always)]
    fn strain(&self, foreseen: f32, pace: &Pace) -> Strain {
        Strain::of_joint(greater(self.tension.abs(), foreseen) * self.sway, pace)
    }
}

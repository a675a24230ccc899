//! What a step reports, and what can be read of the contacts that it leaves.

use k14_geom::{Vec2, greater};

use crate::body::BodyId;
use crate::collider::ColliderId;
use crate::joint::Breakage;

/// One side of a touch, or what a query found. It is a copy, so it can be read after the things are
/// removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Party {
    /// The body.
    pub body: BodyId,
    /// The collider.
    pub collider: ColliderId,
    /// The body's user data.
    pub body_data: u64,
    /// The collider's user data.
    pub collider_data: u64,
}

/// Where two colliders touch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// The two sides.
    pub parties: [Party; 2],
    /// Where.
    pub point: Vec2,
    /// The unit normal, from the first party to the second.
    pub normal: Vec2,
    /// Whether either is a sensor.
    pub is_sensor: bool,
    /// How fast they were closing along the normal as they met, in m/s. It is never negative.
    pub approach_speed: f32,
    /// The whole blow along the normal in N·s, bounce included; zero for a sensor. A ball of 2 kg
    /// that lands at 5 m/s has 10, or 20 with a restitution of 1.
    ///
    /// It is known as the touch begins, though the solver may take another step to deliver it. It
    /// counts the two bodies and what they rest on in the line of the blow, but not their joints.
    pub impulse: f32,
}

/// How hard two pieces hit. The fields are those of a [`Touch`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blow {
    approach_speed: f32,
    impulse: f32,
}

impl Blow {
    /// What is negative or not finite counts as zero.
    #[inline]
    pub fn new(approach_speed: f32, impulse: f32) -> Self {
        let sound = |it: f32| if it > 0.0 && it.is_finite() { it } else { 0.0 };
        Self {
            approach_speed: sound(approach_speed),
            impulse: sound(impulse),
        }
    }
}

impl Touch {
    /// Counts the blow between one more pair of its colliders' pieces.
    #[inline]
    pub(crate) fn add_blow(&mut self, blow: Blow) {
        self.approach_speed = greater(self.approach_speed, blow.approach_speed);
        self.impulse += blow.impulse;
    }
}

/// What happened in a step. For each pair of colliders, `Began` and `Ended` strictly alternate.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// They started to touch.
    Began(Touch),
    /// They parted, or one was removed, moved away or filtered out. This repeats the touch that
    /// began.
    Ended(Touch),
    /// A joint broke.
    Broke(Breakage),
}

/// Where a convex piece of one body touches a piece of another, as
/// [`Simulation::contacts_of`](crate::Simulation::contacts_of) shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyContact {
    /// The body that was asked about, and then the other.
    pub parties: [Party; 2],
    /// The unit normal, from the first party to the second. It points down at the ground.
    pub normal: Vec2,
    /// Whether either is a sensor. The forces are then zero.
    pub is_sensor: bool,
    pub(crate) points: [BodyContactPoint; 2],
    pub(crate) point_count: u8,
}

/// One point of a [`BodyContact`]. Its forces are those at the end of the last step, or as the
/// bodies fell asleep. For the blow that began a touch, see [`Touch`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyContactPoint {
    /// Where, in the world.
    pub point: Vec2,
    /// The gap in metres; negative where the surfaces overlap.
    pub separation: f32,
    /// How hard the surfaces are pressed together, in newtons.
    pub normal_force: f32,
    /// The friction on the first party, in newtons.
    pub friction_force: Vec2,
}

impl BodyContact {
    /// Its one or two points.
    pub fn points(&self) -> &[BodyContactPoint] {
        &self.points[..usize::from(self.point_count)]
    }

    /// How hard the surfaces are pressed together in all, in newtons.
    pub fn normal_force(&self) -> f32 {
        self.points().iter().map(|it| it.normal_force).sum()
    }

    /// The whole force on the first party in newtons, friction included. Times the time step, it is
    /// a step's impulse.
    pub fn force(&self) -> Vec2 {
        let friction: Vec2 = self.points().iter().map(|it| it.friction_force).sum();
        friction - self.normal * self.normal_force()
    }
}

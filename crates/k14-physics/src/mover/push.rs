//! What a mover does to the dynamic bodies that it meets.

use k14_geom::{Vec2, greater, lesser};

use super::def::MoverDef;
use super::plan::Meeting;
use crate::body::BodyId;

/// A mover weighs on a body as if it were at most this many times as heavy. It has no inertia to
/// steady the body with, and its whole weight would shoot a pebble away.
const MAX_MASS_RATIO: f32 = 20.0;

/// Something to apply to a point of a body, which is measured from the mover's start.
#[derive(Clone, Copy, Debug)]
pub(super) struct Push {
    pub body: BodyId,
    pub point: Vec2,
    pub kind: PushKind,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum PushKind {
    Impulse(Vec2),
    Force(Vec2),
    /// A force that lets the body sleep.
    Load(Vec2),
}

impl Meeting<'_> {
    /// The mass that a push in a unit direction feels here: 1 / (1/m + (r × d)² / I).
    fn felt_mass(&self, direction: Vec2) -> f32 {
        let body = self.other.body;
        let lever = self.other.arm(self.present_point()).perp_dot(direction);
        1.0 / (body.inverse_mass + lever * lever * body.inverse_inertia)
    }

    fn push(&self, kind: PushKind) -> Push {
        Push {
            body: self.other.party.body,
            point: self.present_point(),
            kind,
        }
    }

    /// A blow from a landing or a jump, which uses up the mover's speed. After it the two would go
    /// on together, so it is their reduced mass times the speed at which they close. Also returns
    /// the speed that the other gains.
    pub fn blow(&self, def: &MoverDef, direction: Vec2, closing: f32) -> (Push, f32) {
        let (own, other) = (def.actual_mass(), self.felt_mass(direction));
        let impulse = closing / (1.0 / own + 1.0 / other);
        (
            self.push(PushKind::Impulse(direction * impulse)),
            impulse / other,
        )
    }

    /// A steady push, which brings the other up to the mover's speed if strength allows. If not, it
    /// is a force, so that friction can hold a heavy body quite still. Also returns the speed that
    /// the other gains.
    pub fn shove(&self, def: &MoverDef, direction: Vec2, closing: f32, dt: f32) -> (Push, f32) {
        let (mass, strength) = (self.felt_mass(direction), def.actual_strength());
        if mass * closing <= strength * dt {
            (
                self.push(PushKind::Impulse(direction * (mass * closing))),
                closing,
            )
        } else {
            (
                self.push(PushKind::Force(direction * strength)),
                strength * dt / mass,
            )
        }
    }

    /// The mover's weight on its ground.
    pub fn load(&self, def: &MoverDef, gravity: Vec2, up: Vec2) -> Push {
        let mass = lesser(def.actual_mass(), MAX_MASS_RATIO * self.other.body.mass());
        let weight = mass * greater(0.0, -gravity.dot(up));
        self.push(PushKind::Load(up * -weight))
    }
}

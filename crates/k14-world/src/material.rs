//! What the outside of an entity or of the terrain is like.

use k14_geom::Vec2;
use k14_physics::{Collider, ColliderDef};

/// How a surface acts on what touches it. Its numbers are checked when it is used.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// The coefficient of friction. A contact uses the geometric mean of its two.
    pub friction: f32,
    /// How much of an impact's speed comes back, from 0 to 1. A contact uses the greater.
    pub restitution: f32,
    /// The tangent of the steepest slope on which a rotating ball rests. A contact uses the
    /// greater.
    pub rolling_resistance: f32,
    /// The speed in m/s of a belt that runs clockwise round it, and so towards +x on top.
    pub surface_speed: f32,
    /// For a one-way platform, the direction out of its solid side, in its own frame.
    pub one_way: Option<Vec2>,
}

impl Default for Material {
    fn default() -> Self {
        Self::new()
    }
}

impl Material {
    /// What everything has at first: friction of 0.6, and nothing else.
    pub const fn new() -> Self {
        Self {
            friction: 0.6,
            restitution: 0.0,
            rolling_resistance: 0.0,
            surface_speed: 0.0,
            one_way: None,
        }
    }

    /// Sets its friction.
    pub fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// Sets its bounce.
    pub fn restitution(self, restitution: f32) -> Self {
        Self {
            restitution,
            ..self
        }
    }

    /// Makes round things slow down as they roll on it, or it on them.
    pub fn rolling_resistance(self, rolling_resistance: f32) -> Self {
        Self {
            rolling_resistance,
            ..self
        }
    }

    /// Makes it a conveyor.
    pub fn surface_speed(self, surface_speed: f32) -> Self {
        Self {
            surface_speed,
            ..self
        }
    }

    /// Makes it stop only what lands on the side that `up` points out of; or with `None`, solid all
    /// round.
    pub fn one_way(self, up: impl Into<Option<Vec2>>) -> Self {
        Self {
            one_way: up.into(),
            ..self
        }
    }

    pub(crate) fn of(collider: &Collider) -> Self {
        Self {
            friction: collider.friction(),
            restitution: collider.restitution(),
            rolling_resistance: collider.rolling_resistance(),
            surface_speed: collider.surface_speed(),
            one_way: collider.one_way(),
        }
    }

    /// A definition that is one-way already stays so.
    pub(crate) fn coat(self, collider: ColliderDef) -> ColliderDef {
        let collider = collider
            .friction(self.friction)
            .restitution(self.restitution)
            .rolling_resistance(self.rolling_resistance)
            .surface_speed(self.surface_speed);
        match self.one_way {
            Some(up) => collider.one_way(up),
            None => collider,
        }
    }
}

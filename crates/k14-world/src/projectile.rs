use k14_geom::Angle;
use k14_physics::Categories;

use crate::categories::DEFAULT_PROJECTILE;

/// A shot to fire. It ignores gravity and its source, and goes when it hits or leaves the planet's
/// bounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projectile {
    pub(crate) heading: Angle,
    pub(crate) speed: f32,
    pub(crate) radius: f32,
    pub(crate) categories: Categories,
    pub(crate) mask: Categories,
}

impl Projectile {
    /// A shot of radius 0.06 in category 64, at `speed` on top of its source's velocity. It hits
    /// all but its own kind.
    pub fn new(heading: Angle, speed: f32) -> Self {
        Self {
            heading,
            speed,
            radius: 0.06,
            categories: DEFAULT_PROJECTILE,
            mask: !DEFAULT_PROJECTILE,
        }
    }

    /// Sets its radius.
    pub fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// Sets what it is and what it hits.
    pub fn filter(self, categories: Categories, mask: Categories) -> Self {
        Self {
            categories,
            mask,
            ..self
        }
    }
}

//! Explosions: their definitions, and what they report.

use k14_geom::Vec2;
use k14_physics::Categories;

use crate::EntityId;
use crate::categories::DEFAULT_PROJECTILE;

/// A blast, for [`World::explode`](crate::World::explode). It pushes each free entity in reach
/// straight away from its centre, in proportion to the entity's width as seen from there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Explosion {
    pub(crate) engine: k14_physics::Explosion,
    pub(crate) mask: Categories,
    pub(crate) shields: Option<Categories>,
    pub(crate) spared: Option<EntityId>,
}

impl Explosion {
    /// A blast out to `radius`, of so many newton seconds for each metre of width. A negative one
    /// pulls. It strikes all but the projectiles' usual category, since they weigh next to nothing.
    pub fn new(center: Vec2, radius: f32, impulse_per_length: f32) -> Self {
        Self {
            engine: k14_physics::Explosion::new(center, radius, impulse_per_length),
            mask: !DEFAULT_PROJECTILE,
            shields: None,
            spared: None,
        }
    }

    /// Has it fade steadily to nothing over this distance beyond its radius.
    pub fn falloff(self, falloff: f32) -> Self {
        Self {
            engine: self.engine.falloff(falloff),
            ..self
        }
    }

    /// Sets what it strikes. It never strikes what is intangible.
    pub fn mask(self, mask: Categories) -> Self {
        Self { mask, ..self }
    }

    /// Has these shelter what is behind them, as [`TERRAIN`](crate::TERRAIN) might.
    pub fn shielded_by(self, shields: Categories) -> Self {
        Self {
            shields: Some(shields),
            ..self
        }
    }

    /// Leaves out one entity, such as the bomb, which then shelters nothing either.
    pub fn sparing(self, entity: EntityId) -> Self {
        Self {
            spared: Some(entity),
            ..self
        }
    }
}

/// An entity that an [`Explosion`] struck.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BlastHit {
    /// Which.
    pub entity: EntityId,
    /// Where.
    pub point: Vec2,
    /// From the centre to there; zero if the centre is inside it.
    pub distance: f32,
    /// The change in its momentum, in newton seconds.
    pub impulse: Vec2,
}

//! Explosions: their definitions, and what they report.

use k14_geom::Vec2;

use crate::error::{Error, check_finite, check_not_negative, check_vector};
use crate::event::Party;
use crate::filter::{Categories, QueryFilter};

/// A blast, for [`Simulation::explode`](crate::Simulation::explode).
///
/// It strikes each dynamic body in reach at its nearest point, straight away from the centre. The
/// push goes with the body's width as seen from there, and not with its mass. Any of that width
/// which is farther to one side than the blast reaches does not count, nor does a gap.
///
/// ```
/// # use k14_physics::{geom::Shape, *};
/// # let mut simulation = Simulation::new(Settings::new(Vec2::ZERO))?;
/// let barrel = simulation.add_body(BodyDef::new(BodyKind::Dynamic, vec2(2.0, 0.0)).mass(5.0))?;
/// simulation.add_collider(barrel, ColliderDef::new(Shape::circle(0.5)?))?;
///
/// let blast = Explosion::new(Vec2::ZERO, 3.0, 20.0).falloff(2.0);
/// let hits = simulation.explode(blast)?;
/// assert_eq!((hits[0].party.body, hits[0].impulse), (barrel, vec2(20.0, 0.0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Explosion {
    pub(crate) center: Vec2,
    radius: f32,
    falloff: f32,
    pub(crate) impulse_per_length: f32,
    pub(crate) filter: QueryFilter,
    pub(crate) shields: Option<QueryFilter>,
}

impl Explosion {
    /// A blast that is at full strength out to `radius`, and ends there. `impulse_per_length` is in
    /// newton seconds for each metre of a body's width. A negative one pulls things in.
    pub fn new(center: Vec2, radius: f32, impulse_per_length: f32) -> Self {
        Self {
            center,
            radius,
            falloff: 0.0,
            impulse_per_length,
            filter: Categories::ALL.into(),
            shields: None,
        }
    }

    /// Has it fade steadily to nothing over this distance beyond its radius.
    pub fn falloff(self, falloff: f32) -> Self {
        Self { falloff, ..self }
    }

    /// Sets which colliders it can strike. It never strikes a sensor.
    pub fn filter(self, filter: impl Into<QueryFilter>) -> Self {
        Self {
            filter: filter.into(),
            ..self
        }
    }

    /// Has these colliders shelter what is behind them, on bodies of any kind. A body that is partly
    /// hidden gets that much less. Sensors shelter nothing, nor does a body that the
    /// [`filter`](Self::filter) skips, such as the bomb itself.
    pub fn shielded_by(self, shields: impl Into<QueryFilter>) -> Self {
        Self {
            shields: Some(shields.into().solid_only()),
            ..self
        }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_vector("centre", self.center)?;
        check_not_negative("radius", self.radius)?;
        check_not_negative("falloff", self.falloff)?;
        check_finite("impulse per length", self.impulse_per_length)
    }

    pub(crate) fn reach(&self) -> f32 {
        self.radius + self.falloff
    }

    /// From 1 within the radius to 0 out of reach.
    pub(crate) fn strength_at(&self, distance: f32) -> f32 {
        if distance <= self.radius {
            1.0
        } else if distance < self.reach() {
            1.0 - (distance - self.radius) / self.falloff
        } else {
            0.0
        }
    }
}

/// A body that an [`Explosion`] struck.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BlastHit {
    /// The body, and the nearest of its colliders that were struck.
    pub party: Party,
    /// Where that was struck.
    pub point: Vec2,
    /// From the centre to that collider; zero if the centre is inside it.
    pub distance: f32,
    /// The whole change in the body's momentum, in newton seconds.
    pub impulse: Vec2,
}

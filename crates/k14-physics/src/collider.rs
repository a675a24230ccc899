//! Colliders: the shapes on a body, with their materials and filters.

use std::sync::Arc;

use k14_geom::{Chain, Outline, Pose, Shape, Vec2};
use smallvec::SmallVec;

use crate::arena::Key;
use crate::body::BodyId;
use crate::error::{Error, check, check_finite, check_not_negative, check_vector};
use crate::filter::Categories;
use crate::piece::Piece;
use crate::settings::Settings;

/// Names a collider. It goes stale when the collider or its body is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ColliderId(pub(crate) Key);

impl ColliderId {
    /// The id as a number, to keep in a script, a file or a message.
    pub const fn to_bits(self) -> u64 {
        let Self(key) = self;
        key.to_bits()
    }

    /// The id that [`to_bits`](Self::to_bits) made a number of. Any number is safe to use: one
    /// that names no collider is a stale id.
    pub const fn from_bits(bits: u64) -> Self {
        Self(Key::from_bits(bits))
    }

    #[inline]
    pub(crate) fn index(self) -> u32 {
        let Self(key) = self;
        key.index
    }
}

/// A collider to add to a body. Its shape is given in the body's frame, and is shared between
/// clones.
#[derive(Clone, Debug)]
pub struct ColliderDef {
    pub(crate) pieces: Arc<[Piece]>,
    pub(crate) density: f32,
    pub(crate) friction: f32,
    pub(crate) restitution: f32,
    pub(crate) rolling_resistance: f32,
    pub(crate) surface_speed: f32,
    /// As it was given, so of any length.
    pub(crate) one_way: Option<Vec2>,
    pub(crate) categories: Categories,
    pub(crate) mask: Categories,
    pub(crate) is_sensor: bool,
    pub(crate) user_data: u64,
}

impl ColliderDef {
    /// A convex collider of density 1, friction 0.6 and no bounce, which collides with everything.
    pub fn new(shape: Shape) -> Self {
        Self::of_pieces([Piece::Convex(shape)])
    }

    /// A solid collider that may be concave.
    pub fn outline(outline: &Outline) -> Self {
        Self::of_pieces(outline.convex_pieces().into_iter().map(Piece::Convex))
    }

    /// A hollow collider for terrain, solid from both sides. Nothing catches on its joints.
    pub fn chain(chain: &Chain) -> Self {
        Self::of_pieces(chain.links().map(Piece::Link))
    }

    /// Terrain that goes right round a world that wraps: its last point is its first, one period
    /// on. The join is as smooth as any other.
    pub fn chain_round_world(chain: &Chain) -> Self {
        let points = chain.points();
        let last = points.len() - 1;
        let lap = points[last] - points[0];
        // A link is smoothed by its neighbours. So the chain is made one link longer at each end,
        // with the links from the other end, and those two are then left out.
        let extended = [&[points[last - 1] - lap], points, &[points[1] + lap]].concat();
        match Chain::new(&extended) {
            Ok(longer) if longer.points().len() == extended.len() => {
                Self::of_pieces(longer.links().skip(1).take(last).map(Piece::Link))
            }
            _ => Self::chain(chain),
        }
    }

    pub(crate) fn of_pieces(pieces: impl IntoIterator<Item = Piece>) -> Self {
        Self {
            pieces: pieces.into_iter().collect(),
            density: 1.0,
            friction: 0.6,
            restitution: 0.0,
            rolling_resistance: 0.0,
            surface_speed: 0.0,
            one_way: None,
            categories: Categories::DEFAULT,
            mask: Categories::ALL,
            is_sensor: false,
            user_data: 0,
        }
    }

    /// Sets the density in kg/m².
    pub fn density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// Sets the friction coefficient. A contact uses the geometric mean of its two.
    pub fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// Sets how much of an impact's speed comes back, from 0 to 1. A contact uses the greater of
    /// its two.
    pub fn restitution(self, restitution: f32) -> Self {
        Self {
            restitution,
            ..self
        }
    }

    /// Makes round things slow down as they roll on it, or it on them. The torque against rolling
    /// is at most this number, times the greater of the two shapes' radii, times the normal force.
    /// So a ball rests on a slope whose tangent is less. A contact uses the greater of its two.
    pub fn rolling_resistance(self, rolling_resistance: f32) -> Self {
        Self {
            rolling_resistance,
            ..self
        }
    }

    /// Makes it a conveyor: a belt runs clockwise round the shape at this speed in m/s, so a
    /// positive speed carries what stands on top towards +x. It pulls by friction.
    pub fn surface_speed(self, surface_speed: f32) -> Self {
        Self {
            surface_speed,
            ..self
        }
    }

    /// Makes it a one-way platform. `up` points out of its solid side, in the body's frame, and
    /// may have any length. It stops what lands on that side. Whatever comes from below or from
    /// the side passes through, with no event, until it is clear. A sensor takes no notice.
    pub fn one_way(self, up: Vec2) -> Self {
        Self {
            one_way: Some(up),
            ..self
        }
    }

    /// Sets what it is.
    pub fn categories(self, categories: Categories) -> Self {
        Self { categories, ..self }
    }

    /// Sets what it collides with. Each of two colliders must match the other's mask.
    pub fn mask(self, mask: Categories) -> Self {
        Self { mask, ..self }
    }

    /// Makes it report touches without blocking anything or adding mass. Sensors do not sense each
    /// other.
    pub fn sensor(self) -> Self {
        Self {
            is_sensor: true,
            ..self
        }
    }

    /// Attaches a number of yours, which comes back in events and query results.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    pub(crate) fn shaped_like(self, other: Self) -> Self {
        Self {
            pieces: other.pieces,
            ..self
        }
    }

    /// Whether its contacts would act as another's do.
    pub(crate) fn has_surface_of(&self, other: &Self) -> bool {
        self.friction == other.friction
            && self.restitution == other.restitution
            && self.rolling_resistance == other.rolling_resistance
            && self.surface_speed == other.surface_speed
            && self.up() == other.up()
    }

    #[inline]
    fn up(&self) -> Option<Vec2> {
        self.one_way.map(|up| up / up.length())
    }

    pub(crate) fn check(&self, settings: &Settings) -> Result<(), Error> {
        self.check_material()?;
        for piece in self.pieces.iter() {
            let span = piece.shape().bounds(Pose::IDENTITY).size().length();
            settings.check_span("a piece of the collider", span)?;
        }
        Ok(())
    }

    /// Checks all but the shape.
    pub(crate) fn check_material(&self) -> Result<(), Error> {
        check_not_negative("density", self.density)?;
        check_not_negative("friction", self.friction)?;
        check(
            "restitution",
            self.restitution,
            (0.0..=1.0).contains(&self.restitution),
            "from 0 to 1",
        )?;
        check_not_negative("rolling resistance", self.rolling_resistance)?;
        check_finite("surface speed", self.surface_speed)?;
        if let Some(up) = self.one_way {
            const FIELD: &str = "the one-way direction";
            check_vector(FIELD, up)?;
            let length = up.length();
            check(FIELD, length, length >= 1e-6, "at least 1e-6 long")?;
        }
        Ok(())
    }
}

/// A collider, as [`Simulation::collider`](crate::Simulation::collider) shows it.
#[derive(Clone, Debug)]
pub struct Collider {
    pub(crate) def: ColliderDef,
    pub(crate) body: BodyId,
    pub(crate) previous_on_body: Option<u32>,
    pub(crate) next_on_body: Option<u32>,
    /// Each piece's proxy in the broadphase.
    pub(crate) proxies: SmallVec<[u32; 4]>,
}

impl Collider {
    /// The body that it is on.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// Its convex pieces, in the body's frame.
    pub fn shapes(&self) -> impl Iterator<Item = &Shape> {
        self.def.pieces.iter().map(Piece::shape)
    }

    /// Its density in kg/m².
    pub fn density(&self) -> f32 {
        self.def.density
    }

    /// Its friction coefficient.
    pub fn friction(&self) -> f32 {
        self.def.friction
    }

    /// How much of an impact's speed comes back.
    pub fn restitution(&self) -> f32 {
        self.def.restitution
    }

    /// The number given to [`ColliderDef::rolling_resistance`].
    pub fn rolling_resistance(&self) -> f32 {
        self.def.rolling_resistance
    }

    /// The speed of the belt that runs clockwise round it, in m/s.
    pub fn surface_speed(&self) -> f32 {
        self.def.surface_speed
    }

    /// If it is a one-way platform, the unit vector out of its solid side, in the body's frame.
    pub fn one_way(&self) -> Option<Vec2> {
        self.def.up()
    }

    /// What it is.
    pub fn categories(&self) -> Categories {
        self.def.categories
    }

    /// What it collides with.
    pub fn mask(&self) -> Categories {
        self.def.mask
    }

    /// Whether it only reports touches.
    pub fn is_sensor(&self) -> bool {
        self.def.is_sensor
    }

    /// The number given to [`ColliderDef::user_data`].
    pub fn user_data(&self) -> u64 {
        self.def.user_data
    }

    /// A definition that would make it again, to alter and give to
    /// [`set_collider`](crate::Simulation::set_collider), or to add to another body.
    pub fn to_def(&self) -> ColliderDef {
        self.def.clone()
    }
}

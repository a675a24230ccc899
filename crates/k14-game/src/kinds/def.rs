//! What the rest of the game needs to know of a built-in kind.

use std::ops::RangeInclusive;

use k14_geom::{Angle, Cone, Pose, Segment, Shape, Vec2};
use k14_world::{Categories, EntityDef, World};

use crate::behaviour::Behaviour;
use crate::kind::Kind;
use crate::level::{Links, Placement};
use crate::schema::{Fields, Format, Key};

/// The key that names an entity, for others to refer to.
pub(crate) const ID: Key<'_> = Key::new("id", Format::ONE);
/// How high something that hovers is placed by `on`, in metres.
const HOVER_HEIGHT: f32 = 3.0;
/// No built-in body reaches farther from its centre than this, in metres, unless its kind says so.
const USUAL_REACH: f32 = 1.2;

/// Start from [`KindDef::new`], and set what differs.
pub(crate) struct KindDef {
    pub kind: Kind,
    /// What levels, scripts and films call it.
    pub name: &'static str,
    /// The level format that brought it.
    pub since: Format,

    pub placing: Placing,
    /// Whether every level has exactly one.
    pub is_unique: bool,
    /// Whether it must have an [`ID`], which becomes its placement's `link`.
    pub needs_id: bool,
    /// A limit for a kind whose cost grows with the square of how many are together.
    pub most_per_square_metre: Option<usize>,
    /// Its optional numbers, which are read, checked and fingerprinted for it.
    pub numbers: &'static [NumberKey],
    /// Its other keys, which `read` reads.
    pub keys: &'static [Key<'static>],
    pub read: fn(&Fields<'_>, &mut Site, &mut Placement),

    /// Its body, at the origin.
    pub body: fn(&Placement) -> EntityDef,
    pub behaviour: fn(&Placement) -> Box<dyn Behaviour>,
    pub scripts_may_create: bool,
    /// How far its body reaches from its centre, in metres, for judging how crowded it is. `None`
    /// if a planet cannot do without it, so that it is never thinned out of a crowd.
    pub crowd_reach: Option<f32>,
    /// A line that the ship can never cross, though it is not solid. The autopilot goes round it.
    pub barrier: fn(&Placement, &World) -> Option<Segment>,
    /// Where it can harm the ship, but for rock. Maps show it.
    pub coverage: fn(&Placement) -> Option<Cone>,
}

/// How a level says where an entity is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Placing {
    /// With `at`; or with `on`, which puts its centre this many metres above the ground.
    Standing(f32),
    /// The same, for a kind that is usually in mid-air.
    Hovering(f32),
    /// Its `read` sets its pose.
    ByItsOwnKeys,
    /// Only the game makes one.
    Never,
}

/// An optional key of an entity, whose value is a number.
pub(crate) struct NumberKey {
    pub key: Key<'static>,
    pub range: RangeInclusive<f32>,
    /// A level that writes this out is read as if it had not, so that its identity is the same.
    pub default: Option<f32>,
}

/// The rest of the level, while an entity is being read.
pub(crate) struct Site {
    /// A world to try a body in; `None` if the terrain has a fault.
    pub trial: Option<World>,
    pub links: Links,
}

impl KindDef {
    /// An unseen marker that hovers, has no keys of its own and does nothing.
    pub const fn new(kind: Kind, name: &'static str, since: Format) -> Self {
        Self {
            kind,
            name,
            since,
            placing: Placing::Hovering(HOVER_HEIGHT),
            is_unique: false,
            needs_id: false,
            most_per_square_metre: None,
            numbers: &[],
            keys: &[],
            read: |_, _, _| {},
            body: |_| EntityDef::marker(Pose::IDENTITY),
            behaviour: |_| Box::new(Inert),
            scripts_may_create: false,
            crowd_reach: Some(USUAL_REACH),
            barrier: |_, _| None,
            coverage: |_| None,
        }
    }
}

impl Placing {
    /// For a [`block`] of this size.
    pub const fn standing(size: Vec2) -> Self {
        Self::Standing(0.5 * size.y)
    }
}

impl NumberKey {
    pub const fn new(name: &'static str, since: Format, range: RangeInclusive<f32>) -> Self {
        Self {
            key: Key::new(name, since),
            range,
            default: None,
        }
    }

    pub const fn with_default(self, default: f32) -> Self {
        Self {
            default: Some(default),
            ..self
        }
    }

    /// Its value, or else its default.
    pub fn value(&self, placement: &Placement) -> f32 {
        self.of(placement).or(self.default).unwrap_or_default()
    }

    /// Its value, if the level gave one.
    pub fn of(&self, placement: &Placement) -> Option<f32> {
        placement.numbers.get(self.key.name).copied()
    }
}

/// A fixed body, from a shape whose figures are constants.
pub(super) fn solid(shape: Result<Shape, k14_geom::Error>, categories: Categories) -> EntityDef {
    let shape = shape.expect("built-in shapes are valid");
    EntityDef::new(shape, Pose::IDENTITY).categories(categories)
}

/// A fixed box of this width and height.
pub(super) fn block(size: Vec2, categories: Categories) -> EntityDef {
    solid(Shape::rect(size * 0.5), categories)
}

/// A cone about a placement's own up.
pub(super) fn cone_above(placement: &Placement, width: Angle, range: f32) -> Option<Cone> {
    let facing = Angle::of(placement.pose.rotation.y_axis());
    Cone::new(placement.pose.position, facing, width, range).ok()
}

#[derive(Clone, Debug)]
pub(super) struct Inert;

impl Behaviour for Inert {}

use std::sync::Arc;

use k14_geom::{Chain, Link, Outline, Pose, Shape, Vec2, greater, lesser};
use smallvec::SmallVec;

use crate::arena::Key;
use crate::error::{check, check_not_negative};
use crate::{BodyId, Categories, Error, Settings};

/// Names a collider. It goes stale when the collider or its body is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ColliderId(pub(crate) Key);

/// One convex piece of a collider, in its body's frame.
#[derive(Debug)]
pub(crate) enum Piece {
    Convex(Shape),
    Link(Link),
}

impl Piece {
    #[inline]
    pub fn shape(&self) -> &Shape {
        match self {
            Self::Convex(shape) => shape,
            Self::Link(link) => link.shape(),
        }
    }

    /// The contact with another piece. The normal points away from this one.
    #[inline]
    pub fn manifold(
        &self,
        pose: Pose,
        other: &Self,
        other_pose: Pose,
        margin: f32,
    ) -> Option<k14_geom::Manifold> {
        match self {
            Self::Convex(shape) => {
                k14_geom::manifold(shape, pose, other.shape(), other_pose, margin)
            }
            Self::Link(link) => link.manifold(pose, other.shape(), other_pose, margin),
        }
    }

    /// The centre and radius of a circle inside the piece.
    pub fn core(&self) -> (Vec2, f32) {
        let center = self.shape().centroid();
        (
            center,
            greater(0.0, -self.shape().project(Pose::IDENTITY, center).distance),
        )
    }

    /// The distance from `point` to the piece's farthest point.
    pub fn reach_from(&self, point: Vec2) -> f32 {
        self.shape().points().iter().fold(0.0, |reach, &corner| {
            greater(reach, (corner - point).length())
        }) + self.shape().radius()
    }
}

/// A collider to add to a body. Its shape is given in the body's frame, and is shared between clones.
#[derive(Clone, Debug)]
pub struct ColliderDef {
    pub(crate) pieces: Arc<[Piece]>,
    pub(crate) density: f32,
    pub(crate) friction: f32,
    pub(crate) restitution: f32,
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

    /// Terrain that goes right round a world that wraps: its last point is its first, one period on. The join is as
    /// smooth as any other.
    pub fn chain_round_world(chain: &Chain) -> Self {
        let points = chain.points();
        let lap = points[points.len() - 1] - points[0];
        let overlapped = [
            &[points[points.len() - 2] - lap],
            points,
            &[points[1] + lap],
        ]
        .concat();
        match Chain::new(&overlapped) {
            Ok(longer) if longer.points().len() == overlapped.len() => Self::of_pieces(
                longer
                    .links()
                    .skip(1)
                    .take(points.len() - 1)
                    .map(Piece::Link),
            ),
            _ => Self::chain(chain),
        }
    }

    fn of_pieces(pieces: impl IntoIterator<Item = Piece>) -> Self {
        Self {
            pieces: pieces.into_iter().collect(),
            density: 1.0,
            friction: 0.6,
            restitution: 0.0,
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

    /// Sets how much of an impact's speed comes back, from 0 to 1. A contact uses the greater of its two.
    pub fn restitution(self, restitution: f32) -> Self {
        Self {
            restitution,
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

    /// Makes it report touches without blocking anything or adding mass. Sensors do not sense each other.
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

    pub(crate) fn check(&self, settings: &Settings) -> Result<(), Error> {
        check_not_negative("density", self.density)?;
        check_not_negative("friction", self.friction)?;
        check(
            "restitution",
            self.restitution,
            (0.0..=1.0).contains(&self.restitution),
            "from 0 to 1",
        )?;
        let span = |piece: &Piece| piece.shape().bounds(Pose::IDENTITY).size().length();
        self.pieces
            .iter()
            .try_for_each(|piece| settings.check_span("a piece of the collider", span(piece)))
    }
}

/// A collider, as [`Simulation::collider`](crate::Simulation::collider) shows it.
#[derive(Clone, Debug)]
pub struct Collider {
    pub(crate) def: ColliderDef,
    pub(crate) body: BodyId,
    pub(crate) next_on_body: Option<u32>,
    /// Each piece's place in the broadphase.
    pub(crate) parts: SmallVec<[u32; 4]>,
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

    /// The friction and restitution between this and another.
    pub(crate) fn mix(&self, other: &Self) -> (f32, f32) {
        (
            (self.def.friction * other.def.friction).sqrt(),
            greater(self.def.restitution, other.def.restitution),
        )
    }
}

/// A body's mass and extent, from its colliders.
pub(crate) struct Bulk {
    pub mass: f32,
    pub center: Vec2,
    pub inertia: f32,
    pub reach: f32,
    pub thickness: f32,
}

impl Bulk {
    pub fn of<'a>(
        colliders: impl Iterator<Item = &'a Collider> + Clone,
        fixed_mass: Option<f32>,
    ) -> Self {
        let pieces = colliders.flat_map(|collider| {
            collider
                .def
                .pieces
                .iter()
                .map(|piece| (&collider.def, piece))
        });
        let solid = pieces.clone().filter(|(def, _)| !def.is_sensor);
        let weight = |def: &ColliderDef, amount: f32| f64::from(def.density) * f64::from(amount);
        let total: f64 = solid
            .clone()
            .map(|(def, piece)| weight(def, piece.shape().area()))
            .sum();
        let (mut center, mut spread) = (Vec2::ZERO, 0.0);
        if total > 0.0 {
            let share = |def, amount| (weight(def, amount) / total) as f32;
            let shapes = solid.map(|(def, piece)| (def, piece.shape()));
            center = shapes
                .clone()
                .map(|(def, shape)| shape.centroid() * share(def, shape.area()))
                .sum();
            for (def, shape) in shapes {
                spread += share(def, shape.inertia())
                    + share(def, shape.area()) * (shape.centroid() - center).length_squared();
            }
        }
        let reach = pieces.clone().fold(0.0, |reach, (_, piece)| {
            greater(reach, piece.reach_from(center))
        });
        // Bounded so that no product in the solver can overflow.
        let mass = fixed_mass
            .unwrap_or(if total > 0.0 { total as f32 } else { 1.0 })
            .clamp(1e-9, 1e12);
        let inertia = greater(
            1e-15,
            mass * if total > 0.0 {
                spread
            } else {
                reach * reach / 3.0
            },
        );
        let thickness = pieces.fold(f32::INFINITY, |least, (_, piece)| {
            lesser(least, greater(0.005, piece.core().1))
        });
        Self {
            mass,
            center,
            inertia: if reach > 0.0 { inertia } else { f32::INFINITY },
            reach,
            thickness,
        }
    }
}

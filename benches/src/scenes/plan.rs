//! A body and its colliders.

use k14_geom::{Angle, Chain, Error, Pose, Shape, Vec2, vec2};
use k14_physics::{BodyDef, BodyKind, Categories, ColliderDef};

/// The category of a [`Plan::is_ghost`] body, which leaves it out of its own mask.
pub const GHOST: Categories = Categories::from_bits(2);

/// A collider.
#[derive(Clone, Copy, Debug)]
pub enum Part {
    /// A circle of this radius.
    Circle(f32),
    /// A box with this centre and these half-extents.
    Rect(Vec2, Vec2),
    /// A segment between these ends.
    Segment(Vec2, Vec2),
    /// A capsule along x.
    Capsule {
        /// From the origin to the centre of either end.
        half_length: f32,
        /// Of the ends.
        radius: f32,
    },
    /// A regular polygon.
    Polygon(Regular),
    /// A closed chain, which holds bodies in.
    Ring(Regular),
    /// An open chain, which holds bodies up.
    Hills(Hills),
}

/// Rolling ground, with a corner every metre.
#[derive(Clone, Copy, Debug)]
pub struct Hills {
    /// How far it goes each way from the origin.
    pub half_width: f32,
    /// Of the hills and of the bumps on them, in turns.
    pub phases: [f32; 2],
}

/// Corners spaced evenly round the origin.
#[derive(Clone, Copy, Debug)]
pub struct Regular {
    /// How many.
    pub corners: u16,
    /// How far from the origin.
    pub radius: f32,
}

/// A body.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "as in BodyDef and ColliderDef")]
pub struct Plan {
    pub kind: BodyKind,
    pub position: Vec2,
    pub angle: Angle,
    pub velocity: Vec2,
    pub angular_velocity: f32,
    pub gravity_scale: f32,
    pub is_bullet: bool,
    /// Passes through other ghosts.
    pub is_ghost: bool,
    /// Left out at the start, for an edit to add.
    pub is_late: bool,
    pub density: f32,
    pub friction: f32,
    pub restitution: f32,
    pub parts: Vec<Part>,
}

impl Plan {
    /// A body at rest with one collider.
    pub fn new(kind: BodyKind, position: Vec2, part: Part) -> Self {
        Self {
            kind,
            position,
            angle: Angle::ZERO,
            velocity: Vec2::ZERO,
            angular_velocity: 0.0,
            gravity_scale: 1.0,
            is_bullet: false,
            is_ghost: false,
            is_late: false,
            density: 1.0,
            friction: 0.6,
            restitution: 0.0,
            parts: vec![part],
        }
    }

    /// A static body at the origin.
    pub fn fixed(parts: Vec<Part>) -> Self {
        Self {
            parts,
            ..Self::new(BodyKind::Static, Vec2::ZERO, Part::Circle(1.0))
        }
    }

    /// A dynamic square that reaches `half` each way.
    pub fn square(position: Vec2, half: f32) -> Self {
        Self::new(
            BodyKind::Dynamic,
            position,
            Part::Rect(Vec2::ZERO, Vec2::splat(half)),
        )
    }

    /// Where it starts.
    pub fn pose(&self) -> Pose {
        Pose::new(self.position, self.angle)
    }

    /// The body in k14's terms.
    pub fn body_def(&self) -> BodyDef {
        let def = BodyDef::new(self.kind, self.pose())
            .velocity(self.velocity)
            .angular_velocity(self.angular_velocity)
            .gravity_scale(self.gravity_scale);
        if self.is_bullet { def.bullet() } else { def }
    }

    /// Its colliders in k14's terms.
    pub fn collider_defs(&self) -> Result<Vec<ColliderDef>, Error> {
        let def = |part: &Part| {
            let def = match part.chain()? {
                Some(chain) => ColliderDef::chain(&chain),
                None => ColliderDef::new(part.shapes()?.remove(0)),
            };
            let def = def
                .density(self.density)
                .friction(self.friction)
                .restitution(self.restitution);
            Ok(if self.is_ghost {
                def.categories(GHOST).mask(!GHOST)
            } else {
                def
            })
        };
        self.parts.iter().map(def).collect()
    }

    /// A bullet of radius 0.05.
    pub fn bullet(position: Vec2, velocity: Vec2) -> Self {
        let ball = Self::new(BodyKind::Dynamic, position, Part::Circle(0.05));
        Self {
            velocity,
            is_bullet: true,
            friction: 0.0,
            restitution: 1.0,
            ..ball
        }
    }
}

impl Part {
    fn chain(self) -> Result<Option<Chain>, Error> {
        match self {
            Self::Ring(ring) => Chain::closed(&ring.points()).map(Some),
            Self::Hills(hills) => Chain::new(&hills.points()).map(Some),
            _ => Ok(None),
        }
    }

    /// As k14 shapes: one, unless it is a chain.
    pub fn shapes(self) -> Result<Vec<Shape>, Error> {
        let shape = match self {
            Self::Circle(radius) => Shape::circle(radius),
            Self::Rect(center, half) => Shape::rect(half)?.transformed(center.into()),
            Self::Segment(a, b) => Shape::segment(a, b),
            Self::Capsule {
                half_length,
                radius,
            } => Shape::capsule(Vec2::NEG_X * half_length, Vec2::X * half_length, radius),
            Self::Polygon(polygon) => Shape::polygon(&polygon.points()),
            Self::Ring(_) | Self::Hills(_) => {
                let chain = self.chain()?;
                return chain
                    .iter()
                    .flat_map(Chain::segments)
                    .map(|edge| Shape::segment(edge.a, edge.b))
                    .collect();
            }
        };
        Ok(vec![shape?])
    }
}

impl Regular {
    /// Clockwise, which turns the solid side of a one-sided chain inward.
    pub fn points(self) -> Vec<Vec2> {
        let turn = |corner| Angle::FULL_TURN * (-f32::from(corner) / f32::from(self.corners));
        (0..self.corners)
            .map(|corner| turn(corner).direction() * self.radius)
            .collect()
    }
}

impl Hills {
    /// The ground's height at this x. Its slope is never over 1 in 3.
    pub fn height(self, x: f32) -> f32 {
        let wave =
            |length: f32, phase: f32| (Angle::FULL_TURN * (x / length + phase)).direction().y;
        1.2 * wave(40.0, self.phases[0]) + 0.25 * wave(11.0, self.phases[1])
    }

    /// From right to left, which turns the solid side of a one-sided chain upward.
    pub fn points(self) -> Vec<Vec2> {
        (0..=(2.0 * self.half_width) as usize)
            .map(|corner| self.half_width - corner as f32)
            .map(|x| vec2(x, self.height(x)))
            .collect()
    }
}

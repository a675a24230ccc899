#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

// Each group of modules uses only itself and the groups above it.

// Numbers, angles and refusals.
mod angle;
mod check;
mod crossing;
mod error;
mod precise;
mod predicates;
mod scalar;

// Plain values, and questions about loose points.
mod aabb;
mod hull;
mod moments;
mod pose;
mod ray;
mod rotation;
mod segment;
mod winding;
mod wrap;

// Convex shapes, alone and in pairs.
mod pair;
mod shape;

// Concave outlines, and sight.
mod cone;
mod link;
mod outline;
mod tile;
mod visibility;

#[cfg(feature = "serde")]
mod serialize;

pub use aabb::Aabb;
pub use angle::Angle;
pub use cone::{Cone, Sighting};
pub use crossing::Crossing;
pub use error::{Error, MAX_COORDINATE};
pub use glam::{Vec2, vec2};
pub use hull::convex_hull;
pub use link::Link;
pub use outline::{Chain, Outline};
pub use pair::{
    ClosestPoints, ContactId, ContactPoint, Manifold, Motion, Penetration, closest_points,
    distance, manifold, overlap, penetration, shape_cast, time_of_impact,
};
pub use pose::Pose;
pub use ray::{Hit, Ray};
pub use rotation::Rotation;
pub use scalar::{greater, lesser};
pub use segment::Segment;
pub use shape::{Projection, Shape};
pub use tile::Tile;
pub use visibility::visibility_polygon;
pub use winding::{Winding, winding};
pub use wrap::Wrap;

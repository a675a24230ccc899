#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod aabb;
mod angle;
mod cone;
mod error;
mod hull;
mod link;
mod mass;
mod outline;
mod pair;
mod point;
mod pose;
mod predicates;
mod ray;
mod scalar;
mod segment;
#[cfg(feature = "serde")]
mod serialize;
mod shape;
mod visibility;
mod wrap;

pub use aabb::Aabb;
pub use angle::{Angle, Rotation};
pub use cone::{Cone, Sighting};
pub use error::{Error, MAX_COORDINATE};
pub use glam::{Vec2, vec2};
pub use hull::convex_hull;
pub use link::Link;
pub use outline::{Chain, Crossing, Outline, Winding, winding};
pub use pair::{
    ClosestPoints, ContactId, ContactPoint, Manifold, Motion, Penetration, closest_points,
    distance, manifold, overlap, penetration, shape_cast, time_of_impact,
};
pub use point::Projection;
pub use pose::Pose;
pub use ray::{Hit, Ray};
pub use scalar::{greater, lesser};
pub use segment::Segment;
pub use shape::Shape;
pub use visibility::visibility_polygon;
pub use wrap::Wrap;

#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![no_std]

extern crate alloc;

// Each group of modules uses only itself and the groups above it.
//
// Much of `region`, `placed` and `movement` is `#[inline]` for the sake of build time and not of speed:
// such a function is compiled only in a program that uses it.

// Numbers, angles and refusals.
mod angle;
mod arc;
mod check;
mod crossing;
mod error;
mod precise;
mod predicates;
mod real;
mod ring_fault;
mod scalar;
mod sort;

// Plain values, and questions about loose points.
mod aabb;
mod hull;
mod moments;
mod pose;
mod ray;
mod rings;
mod rotation;
mod segment;
mod winding;
mod wrap;

// Convex shapes, alone and in pairs.
mod link;
mod pair;
mod shape;
mod tile;

// Chains, outlines and regions, each alone.
mod boundary;
mod outline;
mod region;
mod sweep;

// Anything against anything: queries, movement and sight.
mod cone;
mod movement;
mod placed;
mod visibility;

#[cfg(feature = "mint")]
mod interop;
#[cfg(feature = "serde")]
mod serialize;

pub use aabb::Aabb;
pub use angle::Angle;
pub use cone::{Cone, Sighting};
pub use crossing::Crossing;
pub use error::Error;
pub use glam::{Vec2, vec2};
pub use hull::convex_hull;
pub use link::Link;
pub use movement::{InitialContact, ObstacleHit, Slide, cast_among, move_and_slide, raycast_among};
pub use outline::{Chain, Outline};
pub use pair::{
    ClosestPoints, ContactId, ContactPoint, Manifold, Motion, Penetration, closest_points,
    distance, manifold, overlap, penetration, shape_cast, time_of_impact,
};
pub use placed::{PartManifold, Placed};
pub use pose::Pose;
pub use ray::{Hit, Ray};
#[cfg(feature = "booleans")]
pub use region::{FillRule, Join};
pub use region::{Polygon, Region};
pub use ring_fault::RingFault;
pub use rotation::Rotation;
pub use scalar::{MAX_COORDINATE, greater, lesser};
pub use segment::Segment;
pub use shape::{Projection, Shape};
pub use tile::Tile;
pub use visibility::{visibility_among, visibility_polygon};
pub use winding::{Winding, winding};
pub use wrap::Wrap;

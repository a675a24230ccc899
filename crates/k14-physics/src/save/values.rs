//! Ids, numbers, poses and shapes, which every part of a save has.

use k14_geom::{Aabb, Pose, Rotation, Shape, Vec2};

use super::error::{LoadError, require};
use super::format_1 as stored;
use crate::arena::{Arena, Key};
use crate::body::{Body, BodyDef, BodyKind};
use crate::error::{Error, check};

/// No place or speed gets beyond this. They start within 1e12, and past about 3e13 m even the
/// fastest step is lost in rounding.
const MAX_MEASURE: f32 = 1e15;

impl From<Key> for stored::Id {
    fn from(Key { index, generation }: Key) -> Self {
        Self { index, generation }
    }
}

impl From<stored::Id> for Key {
    fn from(stored::Id { index, generation }: stored::Id) -> Self {
        Self { index, generation }
    }
}

pub(super) fn store_free<T: Clone, A>(arena: &Arena<T, A>) -> Vec<stored::Id> {
    arena.free_keys().map(Into::into).collect()
}

/// `part` names the arena in an error. `blank` is left in the free slots.
pub(super) fn restore_arena<T: Clone, A>(
    part: &'static str,
    used: Vec<(Key, T)>,
    free: &[stored::Id],
    blank: T,
) -> Result<Arena<T, A>, LoadError> {
    let free: Vec<Key> = free.iter().map(|&id| id.into()).collect();
    Arena::restore(used, &free, blank).ok_or(LoadError::Inconsistent(part))
}

/// Whether an index, which may be any number, is of a slot that is in use.
pub(super) fn holds<T, A>(arena: &Arena<T, A>, index: u32) -> bool {
    index < arena.slot_count() && arena.is_in_use(index)
}

/// Refuses indices that are of no slot, in use or free.
pub(super) fn check_slots<'a, T, A>(
    part: &'static str,
    arena: &Arena<T, A>,
    indices: impl IntoIterator<Item = &'a u32>,
) -> Result<(), LoadError> {
    let mut indices = indices.into_iter();
    require(indices.all(|&index| index < arena.slot_count()), part)
}

/// For forces and the like, which can add up to any size.
pub(super) fn finite(name: &'static str, value: f32) -> Result<f32, Error> {
    check(name, value, value.is_finite(), "finite").map(|()| value)
}

pub(super) fn finite_vector(name: &'static str, [x, y]: stored::Vector) -> Result<Vec2, Error> {
    Ok(Vec2::new(finite(name, x)?, finite(name, y)?))
}

/// For a length or a speed.
pub(super) fn measure(name: &'static str, value: f32) -> Result<f32, Error> {
    check(name, value, value.abs() <= MAX_MEASURE, "within ±1e15").map(|()| value)
}

pub(super) fn measure_vector(name: &'static str, [x, y]: stored::Vector) -> Result<Vec2, Error> {
    Ok(Vec2::new(measure(name, x)?, measure(name, y)?))
}

/// It may be infinite.
pub(super) fn amount(name: &'static str, value: f32) -> Result<f32, Error> {
    check(name, value, value >= 0.0, "0 or more").map(|()| value)
}

/// It may be infinite.
pub(super) fn number(name: &'static str, value: f32) -> Result<f32, Error> {
    check(name, value, !value.is_nan(), "a number").map(|()| value)
}

pub(super) fn store_bounds(bounds: Aabb) -> stored::Bounds {
    [bounds.min.into(), bounds.max.into()]
}

/// A box that is somewhere, and is not inside out.
pub(super) fn restore_bounds([min, max]: stored::Bounds) -> Result<Aabb, Error> {
    let [min, max] = [min, max].map(|corner| measure_vector("the corner of a box", corner));
    let (min, max) = (min?, max?);
    let bounds = Aabb { min, max };
    bounds
        .is_valid()
        .then_some(bounds)
        .ok_or(Error::BadBox(bounds))
}

/// What is left in a free slot.
pub(super) fn blank_body() -> Result<Body, Error> {
    BodyDef::new(BodyKind::Static, Vec2::ZERO).build()
}

/// Rounding may have left it well short of unit length, but never far beyond.
pub(super) fn restore_normal(normal: stored::Vector) -> Result<Vec2, Error> {
    let normal = Vec2::from(normal);
    let length = normal.length();
    check("the length of a normal", length, length < 2.0, "1").map(|()| normal)
}

pub(super) fn store_pose(pose: Pose) -> stored::Pose {
    [pose.position.into(), pose.rotation.x_axis().into()]
}

/// `name` is that of its position.
pub(super) fn restore_pose(
    name: &'static str,
    [position, rotation]: stored::Pose,
) -> Result<Pose, LoadError> {
    let rotation = Rotation::from_x_axis(rotation.into())?;
    Ok(Pose::new(measure_vector(name, position)?, rotation))
}

pub(super) fn store_points(shape: &Shape) -> Vec<stored::Vector> {
    shape.points().iter().map(|&point| point.into()).collect()
}

pub(super) fn restore_convex(points: &[stored::Vector], radius: f32) -> Result<Shape, LoadError> {
    let points: Vec<Vec2> = points.iter().map(|&point| point.into()).collect();
    Ok(Shape::from_parts(&points, radius)?)
}

//! Queries that reach very far: to the end of the numbers, or many times round a world that wraps.

use k14_geom::{Aabb, Cone, MAX_COORDINATE, Ray, Vec2, Wrap};
use smallvec::{SmallVec, smallvec};

/// Nothing is farther than this from anything else, in metres.
const FARTHEST: f64 = 4.0 * MAX_COORDINATE as f64;
/// A region is searched for this many laps to each side of its middle.
const MAX_LAPS: f32 = 1024.0;

/// Whole periods, as vectors.
pub(super) type Shifts = SmallVec<[Vec2; 4]>;

/// As much of a ray as could hit anything, and what part of the whole that is.
#[inline]
pub(super) fn in_reach(ray: Ray) -> (Ray, f64) {
    let x = f64::from(ray.to.x) - f64::from(ray.from.x);
    let y = f64::from(ray.to.y) - f64::from(ray.from.y);
    let length_squared = x * x + y * y;
    if !(length_squared > FARTHEST * FARTHEST && length_squared.is_finite()) {
        return (ray, 1.0);
    }
    let part = FARTHEST / length_squared.sqrt();
    let travel = Vec2::new((x * part) as f32, (y * part) as f32);
    (Ray::new(ray.from, ray.from + travel), part)
}

/// The shifts that bring `bounds` over `region`.
pub(super) fn laps_over(wrap: Wrap, region: Aabb, bounds: Aabb) -> Shifts {
    let nearest = wrap.shift(region.center(), bounds.center());
    let Some(period) = wrap.period() else {
        return smallvec![nearest];
    };
    let reach = 0.5 * (region.size().x + bounds.size().x) / period + 0.5;
    let laps = reach.clamp(0.0, MAX_LAPS) as i16;
    (-laps..=laps)
        .map(|lap| nearest + Vec2::X * (f32::from(lap) * period))
        .collect()
}

/// The shifts among which is the one that brings a shape nearest within a cone, however many laps
/// that reaches. `region` is the cone's bounds, and `bounds` gives the shape's.
///
/// The images lie in a level row. Going out along it from the apex, the first that is in the cone
/// is either the nearest of all, or is where one of the cone's sides crosses the row's top or
/// bottom.
pub(super) fn laps_seen(
    wrap: Wrap,
    cone: &Cone,
    region: Aabb,
    bounds: impl FnOnce() -> Aabb,
) -> Shifts {
    let Some(period) = wrap.period() else {
        return smallvec![Vec2::ZERO];
    };
    let bounds = bounds();
    if region.size().x <= 2.0 * period {
        return laps_over(wrap, region, bounds);
    }
    let apex = cone.apex();
    let mut places: SmallVec<[Vec2; 5]> = smallvec![apex];
    for side in [-0.5, 0.5].map(|side| (cone.facing() + cone.fov() * side).direction()) {
        let distances = [bounds.min.y, bounds.max.y].map(|y| (y - apex.y) / side.y);
        let crossed = distances
            .into_iter()
            .filter(|it| (0.0..=cone.range() + period).contains(it));
        places.extend(crossed.map(|distance| apex + side * distance));
    }
    let around = |place: Vec2| {
        [0.0, period, -period].map(|lap| wrap.shift(place, bounds.center()) + Vec2::X * lap)
    };
    places.into_iter().flat_map(around).collect()
}

//! Drawing arcs with chords.

use glam::Vec2;

use crate::Angle;
use crate::real::Real;

/// The finest step along an arc, in radians. Its chord strays by about an `f32`'s rounding.
const FINEST_STEP: f32 = 1e-3;
/// The coarsest step along an arc, in radians.
const COARSEST_STEP: f32 = 1.0;

/// The angle that a chord may span, if it is to stray at most `tolerance` from its arc.
///
/// A chord over an angle θ strays by radius × (1 - cos(θ / 2)), which is at most radius × θ² / 8.
pub(crate) fn chord_angle(radius: f32, tolerance: f32) -> Angle {
    Angle::radians(Real::sqrt(8.0 * tolerance / radius).clamp(FINEST_STEP, COARSEST_STEP))
}

/// Evenly spaced unit vectors from `start` through `sweep`, both ends included, at most `step` apart.
pub(crate) fn directions(start: Angle, sweep: Angle, step: Angle) -> impl Iterator<Item = Vec2> {
    let chords = chord_count(sweep, step);
    (0..=chords).map(move |point| (start + sweep * (point as f32 / chords as f32)).direction())
}

/// The unit vectors strictly between two that are at most a half turn apart, at most `step` from
/// one to the next. `side` is 1 to go anticlockwise and -1 to go clockwise.
pub(crate) fn directions_between(
    [from, to]: [Vec2; 2],
    side: f32,
    step: Angle,
) -> impl Iterator<Item = Vec2> {
    let turn = Angle::of(Vec2::new(from.dot(to), from.perp_dot(to).abs()));
    directions(Angle::of(from), turn * side, step)
        .take(chord_count(turn, step))
        .skip(1)
}

fn chord_count(sweep: Angle, step: Angle) -> usize {
    (Real::ceil(sweep.to_radians().abs() / step.to_radians()) as usize).max(1)
}

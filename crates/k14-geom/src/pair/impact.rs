//! Time of impact by conservative advancement: measure the gap, move on by a time in which it
//! surely cannot close, and repeat until it is within the tolerance.

use glam::Vec2;

use super::gap::Gap;
use super::{Motion, shared_cast};
use crate::real::Real;
use crate::{Angle, Hit, Pose, Shape, greater, lesser};

/// Shapes count as touching within this part of their size and travel.
const TOLERANCE: f32 = 1e-5;
/// Enough for dozens of whole turns in near contact. Running out reports a hit, so that none is
/// ever missed.
const MAX_ADVANCES: usize = 2000;

/// A shape in motion, part of the way through.
#[derive(Clone, Copy)]
struct Mover<'a> {
    shape: &'a Shape,
    motion: Motion,
    pose: Pose,
}

impl<'a> Mover<'a> {
    #[inline]
    fn at(shape: &'a Shape, motion: Motion, fraction: f32) -> Self {
        Self {
            shape,
            motion,
            pose: motion.at(fraction),
        }
    }

    #[inline]
    fn pivot(&self) -> Vec2 {
        self.pose.to_world(self.motion.pivot)
    }
}

/// When two shapes that slide and turn first touch. The normal is `b`'s, facing `a`.
///
/// The answer is never late: at that fraction they are apart by at most 1e-5 of their size and
/// travel.
///
/// ```
/// # use k14_geom::*;
/// let (bat, ball) = (Shape::segment(Vec2::ZERO, vec2(2.0, 0.0))?, Shape::circle(0.1)?);
/// let swing = Motion::new(Pose::IDENTITY).turn(Angle::degrees(180.0));
/// let hit = time_of_impact(&bat, swing, &ball, Motion::new(Pose::at(-0.1, 1.0))).unwrap();
/// assert!((hit.fraction - 0.5).abs() < 1e-4);
/// # Ok::<(), Error>(())
/// ```
pub fn time_of_impact(a: &Shape, motion_a: Motion, b: &Shape, motion_b: Motion) -> Option<Hit> {
    let mut motion_a = without_idle_turn(a, motion_a);
    let mut motion_b = without_idle_turn(b, motion_b);
    let travel = motion_a.translation - motion_b.translation;
    if motion_a.turn == Angle::ZERO && motion_b.turn == Angle::ZERO {
        // As B sees it this is a plain cast, which is exact. B then carries the point along with
        // it.
        let hit = shared_cast(a, motion_a.start, travel, b, motion_b.start)?;
        return Some(Hit {
            point: hit.point + motion_b.translation * hit.fraction,
            ..hit
        });
    }

    // Working about B's start keeps the digits that a far-off origin would take.
    let origin = motion_b.start.position;
    motion_a.start = motion_a.start.translated(-origin);
    motion_b.start = motion_b.start.translated(-origin);
    // Their distance apart counts a little too, since the gap's own rounding error grows with it.
    let size = lesser(a.bounding_radius, b.bounding_radius);
    let tolerance = TOLERANCE * (size + travel.length() + 0.1 * motion_a.start.position.length());

    let mut fraction = 0.0;
    for advances in 0..=MAX_ADVANCES {
        let mover_a = Mover::at(a, motion_a, fraction);
        let mover_b = Mover::at(b, motion_b, fraction);
        let gap = Gap::between(b, a, mover_a.pose.relative_to(mover_b.pose))?;
        let point = mover_b.pose.to_world(gap.on_a) + origin;
        let normal = mover_b.pose.rotation.apply(gap.normal);
        if advances == 0 && gap.width <= 0.0 {
            return Some(Hit::inside(point));
        }
        if gap.width <= tolerance || advances == MAX_ADVANCES {
            return Some(Hit::new(fraction, point, normal));
        }
        // Aim for the middle of the tolerance. A separating line may be fixed to either shape, and
        // both are safe.
        let room = gap.width - 0.5 * tolerance;
        fraction += greater(
            safe_advance(mover_b, mover_a, normal, room),
            safe_advance(mover_a, mover_b, -normal, room),
        );
        if !(fraction <= 1.0) {
            break;
        }
    }
    None
}

/// A circle that spins about its own centre might as well not.
fn without_idle_turn(shape: &Shape, motion: Motion) -> Motion {
    if shape.points() == [motion.pivot] {
        // Multiplied and not replaced, so that a turn that is not finite still hits nothing.
        motion.turn(motion.turn * 0.0)
    } else {
        motion
    }
}

/// How long every point of `other` surely stays above a separating line that is fixed to `owner`.
/// The line has this `normal`, and `other`'s lowest point is now `room` above it. Time is in
/// fractions of the whole motion.
///
/// Work in `owner`'s frame, which turns at `ω`. Let `other`'s pivot be at `d` from `owner`'s with
/// velocity `v`, and let a point be at `arm` from that pivot, turning about it at the relative spin
/// `ω'`. With `⊥` a quarter turn left:
///
/// - The point's height changes at `h' = normal · (v - ω d⊥ + ω' arm⊥)`.
/// - Its acceleration is at most `c = ω² (|d| + |v|) + 2 |ω| |v| + ω'² |arm|`: centrifugal, with
///   the most that `d` can grow to, then Coriolis, then centripetal.
///
/// So its height stays above `h + h' t - c t² / 2`, and it is safe until that has a root. The rate
/// is exact and only the acceleration is a bound, so the advances converge quadratically.
fn safe_advance(owner: Mover, other: Mover, normal: Vec2, room: f32) -> f32 {
    let spin = owner.motion.turn.to_radians();
    let relative_spin = other.motion.turn.to_radians() - spin;
    let apart = other.pivot() - owner.pivot();
    let velocity = other.motion.translation - owner.motion.translation;
    let speed = velocity.length();
    let pivot_acceleration = spin * spin * (apart.length() + speed) + 2.0 * spin.abs() * speed;
    let pivot_rate = normal.dot(velocity - apart.perp() * spin);

    let arms = other
        .shape
        .points()
        .iter()
        .map(|&point| other.pose.rotation.apply(point - other.motion.pivot));
    let lowest = arms
        .clone()
        .fold(f32::INFINITY, |lowest, arm| lesser(lowest, normal.dot(arm)));
    let advance_of = |arm: Vec2| {
        let height = room + (normal.dot(arm) - lowest);
        let rate = pivot_rate + relative_spin * arm.perp_dot(normal);
        let acceleration = pivot_acceleration + relative_spin * relative_spin * arm.length();
        // The positive root, in whichever of its two forms adds terms of the same sign and so does
        // not cancel.
        let root = Real::sqrt(rate * rate + 2.0 * acceleration * height);
        if rate > 0.0 {
            (root + rate) / acceleration
        } else {
            2.0 * height / (root - rate)
        }
    };
    arms.map(advance_of).fold(f32::INFINITY, lesser)
}

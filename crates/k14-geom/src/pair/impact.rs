use glam::Vec2;

use super::closest::Gap;
use crate::{Angle, Hit, Pose, Rotation, Shape, greater, lesser, shape_cast};

/// Shapes count as touching within this part of their size and travel.
const TOLERANCE: f32 = 1e-5;
/// Enough for dozens of whole turns in near contact. Running out reports a hit, so that none is ever missed.
const MAX_ADVANCES: usize = 2000;

/// A shape's movement from fraction 0 to 1: a steady slide, with a steady turn about a pivot that it carries along.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    start: Pose,
    translation: Vec2,
    turn: Angle,
    pivot: Vec2,
}

impl Motion {
    /// Staying still at `start`.
    #[inline]
    pub fn new(start: Pose) -> Self {
        Self {
            start,
            ..Self::default()
        }
    }

    /// Sets how far the pivot moves.
    #[inline]
    pub fn translation(self, translation: Vec2) -> Self {
        Self {
            translation,
            ..self
        }
    }

    /// Sets how far the shape turns, which may be more than a whole turn.
    #[inline]
    pub fn turn(self, turn: Angle) -> Self {
        Self { turn, ..self }
    }

    /// Sets the pivot, in the shape's own frame. It is the origin otherwise.
    #[inline]
    pub fn pivot(self, pivot: Vec2) -> Self {
        Self { pivot, ..self }
    }

    /// The pose a fraction of the way through.
    #[inline]
    pub fn at(self, fraction: f32) -> Pose {
        let slid = self.start.translated(self.translation * fraction);
        if self.turn == Angle::ZERO {
            return slid;
        }
        let rotation = Rotation::from(self.turn * fraction) * slid.rotation;
        Pose {
            position: slid.position
                + (slid.rotation.apply(self.pivot) - rotation.apply(self.pivot)),
            rotation,
        }
    }
}

/// A shape in motion, part of the way through.
#[derive(Clone, Copy)]
struct Mover<'a> {
    shape: &'a Shape,
    motion: Motion,
    pose: Pose,
}

/// When two shapes that slide and turn first touch. The normal is `b`'s, facing `a`.
///
/// The answer is never late: at that fraction they are apart by at most 1e-5 of their size and travel.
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
    let (motion_a, motion_b) = (
        without_idle_turn(a, motion_a),
        without_idle_turn(b, motion_b),
    );
    let travel = motion_a.translation - motion_b.translation;
    if motion_a.turn == Angle::ZERO && motion_b.turn == Angle::ZERO {
        let hit = shape_cast(a, motion_a.start, travel, b, motion_b.start)?;
        return Some(Hit {
            point: hit.point + motion_b.translation * hit.fraction,
            ..hit
        });
    }
    // Working about B's start keeps the digits that a far-off origin would take.
    let origin = motion_b.start.position;
    let [motion_a, motion_b] = [motion_a, motion_b].map(|m| Motion {
        start: m.start.translated(-origin),
        ..m
    });
    let tolerance = TOLERANCE
        * (lesser(a.reach, b.reach) + travel.length() + 0.1 * motion_a.start.position.length());
    let mut fraction = 0.0;
    for advances in 0..=MAX_ADVANCES {
        let mover_a = Mover {
            shape: a,
            motion: motion_a,
            pose: motion_a.at(fraction),
        };
        let mover_b = Mover {
            shape: b,
            motion: motion_b,
            pose: motion_b.at(fraction),
        };
        let gap = Gap::between(b, a, mover_a.pose.relative_to(mover_b.pose))?;
        let (point, normal) = (
            mover_b.pose.to_world(gap.on_a) + origin,
            mover_b.pose.rotation.apply(gap.normal),
        );
        if advances == 0 && gap.width <= 0.0 {
            return Some(Hit::inside(point));
        }
        if gap.width <= tolerance || advances == MAX_ADVANCES {
            return Some(Hit::new(fraction, point, normal));
        }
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
        motion.turn(motion.turn * 0.0)
    } else {
        motion
    }
}

/// How long every point of `other` surely stays clear of a separating line that is fixed to `owner`.
///
/// Seen from `owner`, a point's height above the line is at least `h + h' t - c t² / 2`, where `c` bounds the
/// centrifugal, Coriolis and spin accelerations. Taking the first root converges quadratically.
fn safe_advance(owner: Mover, other: Mover, normal: Vec2, room: f32) -> f32 {
    let spin = owner.motion.turn.to_radians();
    let relative_spin = other.motion.turn.to_radians() - spin;
    let apart = other.pose.to_world(other.motion.pivot) - owner.pose.to_world(owner.motion.pivot);
    let velocity = other.motion.translation - owner.motion.translation;
    let speed = velocity.length();
    let frame_acceleration = spin * spin * (apart.length() + speed) + 2.0 * spin.abs() * speed;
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
        let curve = frame_acceleration + relative_spin * relative_spin * arm.length();
        let root = (rate * rate + 2.0 * curve * height).sqrt();
        if rate > 0.0 {
            (root + rate) / curve
        } else {
            2.0 * height / (root - rate)
        }
    };
    arms.map(advance_of).fold(f32::INFINITY, lesser)
}

//! A body's motion through a step: what Box2D calls a sweep.

use k14_geom::{Angle, Motion, Pose, Rotation, Vec2};

use crate::body::Body;

/// A body is round if turning moves its outline by under this part of how far it moves its rim.
const ROUND: f32 = 1e-3;
/// How many times the usual cap such a body may spin at: four turns a step, at which a wheel of
/// radius 0.25 m rolls at 377 m/s.
const FAST_SPIN: f32 = 16.0;
/// The short series holds for a turn of up to this many radians.
const SERIES_RANGE: f32 = 1.58;

#[inline]
pub(crate) fn is_round(body: &Body) -> bool {
    body.core_extent <= ROUND * body.max_extent
}

/// What a body's cap on spin is multiplied by. Contacts take its outline to keep its place through
/// a step, which is why there is a cap, and a round body's does at any speed.
#[inline]
pub(crate) fn spin_allowance(body: &Body) -> f32 {
    if is_round(body) || body.properties.fast_rotation {
        FAST_SPIN
    } else {
        1.0
    }
}

/// A steady translation of a body's centre of mass and a steady turn about it, from some time in
/// the step to its end. Times run from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Path {
    pub body: u32,
    /// Zero, or the time of its last impact.
    pub start_time: f32,
    /// The centre of mass and the rotation at that time.
    pub start: Pose,
    /// How far it would go and turn in a whole step.
    pub travel: Vec2,
    pub turn: Angle,
    /// How many impacts have changed it in this step. A predicted impact is void once this moves
    /// on.
    pub impacts: u32,
    /// The same count, with each weighted by this body's share of the change in velocity.
    pub jolts: f32,
    /// After an impact: whether gravity bends it.
    pub is_falling: bool,
    /// Whether impacts are looked for along it.
    pub is_swept: bool,
}

/// How a body's pieces moved in the last step, in metres. The default is not at all.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Drift {
    /// Of the centre of mass.
    pub travel: Vec2,
    /// A bound on how much farther turning took any outline.
    pub swing: f32,
    /// How far the next step's travel, at the present velocity, differs from this one's.
    pub surge: f32,
}

impl Path {
    /// The path of a body that stays where it is.
    pub fn resting(index: u32, body: &Body) -> Self {
        Self {
            body: index,
            start_time: 0.0,
            start: body.center_pose(),
            travel: Vec2::ZERO,
            turn: Angle::ZERO,
            impacts: 0,
            jolts: 0.0,
            is_falling: false,
            is_swept: false,
        }
    }

    #[inline]
    pub fn center_at(&self, time: f32) -> Vec2 {
        self.start.position + self.travel * (time - self.start_time)
    }

    /// The centre of mass and the rotation.
    #[inline(always)]
    pub fn center_pose_at(&self, time: f32) -> Pose {
        let turn = self.turn * (time - self.start_time);
        let rotation = if turn == Angle::ZERO {
            self.start.rotation
        } else {
            // Renormalising stops rounding from growing the body over many steps.
            Rotation::towards(self.start.rotation.apply(direction_within_step(turn)))
        };
        Pose::new(self.center_at(time), rotation)
    }

    /// The pose of the body's own frame.
    #[inline]
    pub fn pose_at(&self, body: &Body, time: f32) -> Pose {
        let center = self.center_pose_at(time);
        center.translated(-center.rotation.apply(body.local_center))
    }

    /// The rest of the step from `time`, in the image at `shift`.
    pub fn motion_from(&self, body: &Body, time: f32, shift: Vec2) -> Motion {
        let time_left = 1.0 - time;
        Motion::new(self.pose_at(body, time).translated(shift))
            .translation(self.travel * time_left)
            .turn(self.turn * time_left)
            .pivot(body.local_center)
    }

    /// For a body that is at the end of a first path, and has not yet been wrapped into range.
    #[inline]
    pub fn drift(&self, body: &Body, dt: f32) -> Drift {
        let travel = body.center - self.start.position;
        Drift {
            travel,
            swing: self.swing(body),
            surge: (body.velocity * dt - travel).abs().element_sum(),
        }
    }

    /// A bound on how far turning takes any of its outlines in a whole step, in metres.
    #[inline]
    pub fn swing(&self, body: &Body) -> f32 {
        self.turn.to_radians().abs() * body.core_extent
    }

    /// A bound on how far any point of the body goes, in metres.
    #[inline]
    pub fn max_distance(&self, body: &Body) -> f32 {
        let by_turning = self.turn.to_radians().abs() * body.max_extent;
        (self.travel.length() + by_turning) * (1.0 - self.start_time)
    }
}

/// The cosine and the sine of a turn. Up to 90°, which is all that most bodies are allowed, their
/// Taylor series need no reduction of the angle, and the terms left out are under 6e-8.
#[inline]
fn direction_within_step(turn: Angle) -> Vec2 {
    /// Of cos(x) and of sin(x) / x, in powers of x², highest first.
    const SERIES: [Vec2; 6] = [
        Vec2::new(1.0 / 479_001_600.0, 0.0),
        Vec2::new(-1.0 / 3_628_800.0, -1.0 / 39_916_800.0),
        Vec2::new(1.0 / 40_320.0, 1.0 / 362_880.0),
        Vec2::new(-1.0 / 720.0, -1.0 / 5040.0),
        Vec2::new(1.0 / 24.0, 1.0 / 120.0),
        Vec2::new(-1.0 / 2.0, -1.0 / 6.0),
    ];
    let x = turn.to_radians();
    if x.abs() > SERIES_RANGE {
        return direction_of_fast_turn(turn);
    }
    let rest = SERIES.into_iter().reduce(|sum, term| sum * (x * x) + term);
    (rest.unwrap_or_default() * (x * x) + 1.0) * Vec2::new(1.0, x)
}

#[cold]
#[inline(never)]
fn direction_of_fast_turn(turn: Angle) -> Vec2 {
    turn.direction()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_series_holds_wherever_it_is_used() {
        for tenths in -3700..=3700i16 {
            let turn = Angle::degrees(f32::from(tenths) / 10.0);
            assert!(direction_within_step(turn).distance(turn.direction()) < 3e-7);
        }
    }
}

//! What rays and casts share: from a line's entry to a hit, so that they agree with `contains` and
//! `overlap` about a start that is on the boundary.

use glam::Vec2;

use super::minkowski::{Line, line_entry};
use super::{ROUNDING, Shape};
use crate::precise::Precise;
use crate::{Hit, Pose, greater};

/// The square of a longer travel could overflow. No shape is as far away as this.
const LONGEST_TRAVEL: f32 = 1e11;

/// Where `moving`, or else the point at `pose`, first touches `target` on its way by `travel`. All
/// is in the target's frame. `start_gap` gives the signed distance at the start, and the target's
/// nearest point then, unless they are clearly apart.
///
/// The line's entry and that distance are rounded differently. So wherever the entry leaves any
/// doubt about the start, the distance decides.
#[inline(always)]
pub(crate) fn first_touch(
    target: &Shape,
    moving: Option<&Shape>,
    pose: Pose,
    travel: Vec2,
    start_gap: impl FnOnce() -> Option<(f32, Vec2)>,
) -> Option<Hit> {
    let rounding = target.rounding
        + moving.map_or(0.0, |shape| shape.rounding)
        + ROUNDING * pose.position.abs().element_sum();
    // A start that an earlier cast found has that cast's rounding in it too.
    let doubt = 3.0 * rounding;
    // How far the start is above the surface's tangent at the entry.
    let height_over = |hit: &Hit| -hit.fraction * hit.normal.dot(travel);
    let entry = match line_entry(target, moving, pose, travel) {
        Line::MissesBy(clearance) if clearance > doubt => return None,
        Line::MissesBy(_) => None,
        Line::Enters(hit) if height_over(&hit) > doubt => {
            return (hit.fraction <= 1.0).then_some(hit);
        }
        Line::Enters(hit) => Some(hit),
    };
    let (gap, nearest) = start_gap().unwrap_or((f32::INFINITY, Vec2::ZERO));
    if gap <= 0.0 {
        return Some(Hit::inside(nearest));
    }
    let hit = entry.filter(|hit| hit.fraction <= 1.0)?;
    // A start that is a hair outside, with the entry a hair ahead or behind, has landed already.
    if gap <= doubt && height_over(&hit) >= -doubt {
        return Some(Hit::new(0.0, nearest, hit.normal));
    }
    (hit.fraction > 0.0).then_some(hit)
}

/// A straight path from the origin, and a circle that holds whatever it might hit.
#[derive(Clone, Copy)]
pub(crate) struct Path {
    pub travel: Vec2,
    pub center: Vec2,
    pub radius: f32,
}

impl Path {
    /// A quick, generous test that it comes within the circle. False for NaN or infinity.
    #[inline]
    pub fn passes_within(self) -> bool {
        let Self { travel, center, .. } = self;
        let radius = self.radius + center.abs().element_sum() * 1e-6;
        // Every length below is multiplied by the path's, which saves a square root and a division.
        let length_squared = travel.length_squared();
        let aside = travel.perp_dot(center);
        let ahead = travel.dot(center);
        let past_ends = greater(0.0, greater(-ahead, ahead - length_squared));
        let limit = radius * radius * length_squared;
        (aside * aside + past_ends * past_ends <= limit) & (limit < f32::INFINITY)
    }

    /// Whether a travel has to be [`shortened`](Self::shortened), as one to `f32::MAX` does.
    #[inline]
    pub fn is_too_long(travel: Vec2) -> bool {
        travel.length_squared() > LONGEST_TRAVEL * LONGEST_TRAVEL
    }

    /// As much of `travel` as could reach the circle, and what part of the whole that is.
    #[cold]
    pub fn shortened(travel: Precise, center: Vec2, radius: f32) -> Option<(Vec2, f64)> {
        let reach = 2.0 * (center.length() + radius);
        let part = f64::from(reach) / travel.length();
        (part > 0.0 && reach < 0.5 * LONGEST_TRAVEL).then(|| ((travel * part).round(), part))
    }
}

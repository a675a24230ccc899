//! Finding a contact: choose a reference face by the separating-axis test, and clip the other shape
//! to it.

use super::Manifold;
use super::clip::clip_to_face;
use super::gap::{Gap, may_be_within};
use super::separating_axis::{Axis, best_axis};
use crate::{Pose, Shape, lesser};

/// A face or a corner must be better by this part of the shapes' size to be chosen, so that ties do
/// not flicker.
const TIE: f32 = 1e-4;

/// The contact between two shapes that overlap or are within `margin` of each other.
///
/// ```
/// # use k14_geom::*;
/// let (floor, crate_) = (Shape::rect(vec2(9.0, 1.0))?, Shape::rect(vec2(0.5, 0.5))?);
/// let contact = manifold(&floor, Pose::IDENTITY, &crate_, Pose::at(0.0, 1.25), 0.0).unwrap();
/// assert_eq!((contact.normal(), contact.points().len(), contact.separation()), (Vec2::Y, 2, -0.25));
/// # Ok::<(), Error>(())
/// ```
#[inline]
pub fn manifold(a: &Shape, pose_a: Pose, b: &Shape, pose_b: Pose, margin: f32) -> Option<Manifold> {
    let b_in_a = pose_b.relative_to(pose_a);
    if !may_be_within(a, b, b_in_a, margin.abs()) {
        return None;
    }
    // A circle touches at one point only.
    if a.points().len() == 1 || b.points().len() == 1 {
        return Some(Manifold::at_gap(Gap::within(a, b, b_in_a, margin)?).placed(pose_a));
    }

    let limit = margin + (a.radius() + b.radius());
    let of_a = best_axis(a, b, b_in_a);
    if !(of_a.separation <= limit) {
        return None;
    }
    let a_in_b = b_in_a.inverse();
    let of_b = best_axis(b, a, a_in_b);
    if !(of_b.separation <= limit) {
        return None;
    }

    // A's face is the reference, unless B's is clearly better or is the only one to show that the
    // cores are apart.
    let tie = TIE * lesser(a.bounding_radius, b.bounding_radius);
    let only_b_separates = of_b.separation > 0.0 && of_a.separation <= 0.0;
    if of_b.separation > of_a.separation + tie || only_b_separates {
        let from_b = on_axis(b, a, a_in_b, of_b, margin, tie)?;
        Some(from_b.swapped().placed(pose_b))
    } else {
        Some(on_axis(a, b, b_in_a, of_a, margin, tie)?.placed(pose_a))
    }
}

/// The contact in A's frame, given that `axis` of A is the reference.
fn on_axis(
    a: &Shape,
    b: &Shape,
    b_in_a: Pose,
    axis: Axis,
    margin: f32,
    tie: f32,
) -> Option<Manifold> {
    let clipped = if axis.is_end_plane(a) {
        None
    } else {
        clip_to_face(a, axis.face, b, b_in_a, margin)
    };
    // Clipping is right if the cores overlap, or if it kept B's deepest point.
    let deepest = axis.separation - (a.radius() + b.radius());
    if let Some(clipped) = clipped
        && (axis.separation <= 0.0 || clipped.separation() <= deepest + tie)
    {
        return Some(clipped);
    }
    // B's nearest point is off the end of the face, so two corners may be closer than anything
    // clipped.
    let gap = Gap::from_axis(a, b, b_in_a, axis).grown(a, b);
    if let Some(clipped) = clipped
        && clipped.separation() <= gap.width + tie
    {
        return Some(clipped);
    }
    (gap.width <= margin).then(|| Manifold::at_gap(gap))
}

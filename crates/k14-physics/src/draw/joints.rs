//! Drawing a joint. It goes by the joint's freedoms, so a new kind needs nothing here.

use k14_geom::{Angle, Rotation, Vec2};

use super::drawing::DrawnKind;
use super::pen::{Ink, Pen};
use crate::body::BodyKind;
use crate::joint::kinds::JointLimits;
use crate::joint::{Joint, JointState};
use crate::scene::Scene;

/// The hand of a dial is this many times its radius.
const HAND: f32 = 1.3;

pub(super) fn draw_joint(pen: &mut Pen<'_>, scene: &Scene, joint: &Joint) {
    let ink = Ink {
        kind: DrawnKind::Joint,
        body: joint.bodies()[1],
    };
    let bodies = scene.bodies_on(joint);
    let state = joint.state(bodies, scene.wrap());
    let [first, second] = state.anchors;
    pen.line(ink, first, second);
    for (side, anchor) in state.anchors.into_iter().enumerate() {
        pen.point(ink.of_kind(DrawnKind::Anchor), anchor);
        // The world has no centre, and that of the ground may be anywhere.
        let is_world = side == 0 && joint.is_to_world();
        if !is_world && bodies[side].kind() != BodyKind::Static {
            let arm = scene.wrap().offset(anchor, bodies[side].center_of_mass());
            pen.line(ink, anchor, anchor + arm);
        }
    }

    let freedoms = joint.kind().freedoms();
    match (freedoms.sliding.limits, freedoms.axis) {
        (Some(limits), Some(_)) => draw_track(pen, ink, &state, limits),
        // A rod has no range to show.
        (Some(limits), None) if limits.least < limits.greatest => {
            draw_stops(pen, ink, &state, limits);
        }
        (None, Some(_)) => {
            let half = state.axis * pen.marker_size;
            pen.line(ink, first - half, first + half);
        }
        _ => {}
    }
    if let Some(limits) = freedoms.turning.limits {
        let hand = bodies[1].rotation.x_axis() * pen.marker_size;
        draw_dial(pen, ink, &state, limits, hand);
    }
}

/// The stretch of its axis that a slider or a wheel may travel. An open end is drawn just beyond
/// where it has got to.
fn draw_track(pen: &mut Pen<'_>, ink: Ink, state: &JointState, limits: JointLimits) {
    let [from, to] = [limits.least, limits.greatest].map(|limit| {
        let open = state.translation + pen.marker_size.copysign(limit);
        state.anchors[0] + state.axis * if limit.is_finite() { limit } else { open }
    });
    pen.line(ink.of_kind(DrawnKind::Limit), from, to);
    draw_stops(pen, ink, state, limits);
}

/// A tick across the axis at each limit.
fn draw_stops(pen: &mut Pen<'_>, ink: Ink, state: &JointState, limits: JointLimits) {
    let half = state.axis.perp() * (0.5 * pen.marker_size);
    for limit in [limits.least, limits.greatest] {
        if limit.is_finite() {
            let stop = state.anchors[0] + state.axis * limit;
            pen.line(ink.of_kind(DrawnKind::Limit), stop - half, stop + half);
        }
    }
}

/// The sector in which `hand`, which turns with the second body, has to stay.
fn draw_dial(pen: &mut Pen<'_>, ink: Ink, state: &JointState, limits: JointLimits, hand: Vec2) {
    let center = state.anchors[1];
    pen.line(ink, center, center + hand * HAND);
    let ink = ink.of_kind(DrawnKind::Limit);
    let stops = [limits.least, limits.greatest].map(|limit| {
        let to_go = Angle::radians(limit - state.angle.to_radians());
        limit.is_finite().then(|| Rotation::from(to_go).apply(hand))
    });
    for stop in stops.into_iter().flatten() {
        pen.line(ink, center, center + stop);
    }
    let range = limits.greatest - limits.least;
    match stops {
        [Some(first), Some(last)] if range < std::f32::consts::TAU => {
            pen.arc(ink, center, [first, last], range);
        }
        _ => pen.arc(ink, center, [hand; 2], range),
    }
}

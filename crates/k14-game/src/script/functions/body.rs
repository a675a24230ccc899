//! A script's own body, and how it is drawn.

use k14_geom::{Pose, Vec2};
use rhai::Dynamic;

use super::burial::spend_on_burial;
use super::table::{Function, function};
use super::values::{MAX_REACH, to_angle, to_number};
use crate::script::call::{Answer, spend_on, try_with_game, with_game};

pub(super) const FUNCTIONS: &[Function] = &[
    function!(ONE, "me", || with_game(|cx| cx.id())),
    function!(ONE, "position", || with_game(|cx| cx.pose().position)),
    function!(ONE, "velocity", || with_game(|cx| cx.velocity())),
    function!(ONE, "angle", angle),
    function!(ONE, "set_position", set_position),
    function!(ONE, "set_angle", set_angle),
    function!(ONE, "set_velocity", set_velocity),
    function!(ONE, "set_spin", set_spin),
    function!(ONE, "push", push),
    function!(ONE, "show_aim", show_aim),
    function!(ONE, "show_glow", show_glow),
    function!(ONE, "show_line", show_line),
    function!(ONE, "show_active", show_active),
    function!(ONE, "show_thrust", show_thrust),
];

fn angle() -> f32 {
    with_game(|cx| cx.pose().rotation.angle().to_degrees())
}

/// Moving a convex piece at once, in operations.
pub(super) const MOVE_COST: u32 = 30;

fn place(change: impl FnOnce(Pose) -> Pose) -> Answer<()> {
    let id = with_game(|cx| cx.id());
    spend_on(with_game(|cx| cx.scene.state.pieces_of(id)), MOVE_COST)?;
    try_with_game(|cx| cx.set_pose(change(cx.pose())))?;
    spend_on_burial(id)
}

pub(super) fn set_position(position: Vec2) -> Answer<()> {
    place(|pose| Pose { position, ..pose })
}

fn set_angle(heading: Dynamic) -> Answer<()> {
    let heading = to_angle(&heading)?;
    place(|pose| Pose::new(pose.position, heading))
}

pub(super) fn set_velocity(velocity: Vec2) -> Answer<()> {
    try_with_game(|cx| cx.set_velocity(velocity))
}

fn set_spin(degrees_a_second: Dynamic) -> Answer<()> {
    let spin = to_angle(&degrees_a_second)?.to_radians();
    try_with_game(|cx| cx.set_spin(spin))
}

pub(super) fn push(force: Vec2) -> Answer<()> {
    try_with_game(|cx| cx.apply_force(force))
}

fn show_aim(aim: Dynamic) -> Answer<()> {
    let aim = to_angle(&aim)?.normalized();
    with_game(|cx| cx.appearance().aim = aim);
    Ok(())
}

fn show_glow(glow: Dynamic) -> Answer<()> {
    let glow = to_number(&glow)?.clamp(0.0, 1.0);
    with_game(|cx| cx.appearance().glow = glow);
    Ok(())
}

pub(super) fn show_line(line: Vec2) {
    let is_in_reach = line.length() <= MAX_REACH;
    with_game(|cx| cx.appearance().line = if is_in_reach { line } else { Vec2::ZERO });
}

fn show_active(is_active: bool) {
    with_game(|cx| cx.appearance().active = is_active);
}

fn show_thrust(is_thrusting: bool) {
    with_game(|cx| cx.appearance().thrusting = is_thrusting);
}

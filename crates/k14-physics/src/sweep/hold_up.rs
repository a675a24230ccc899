//! A bullet that would knock a body off its joints.
//!
//! An impact knows nothing of joints. A light bullet can strike a door as if it were loose, since
//! the hinge takes up the difference in the next step. A cannonball would carry the door away. So
//! it is held up just short, and keeps its velocity. In the next step it has a contact, which is
//! solved together with the joints.

use k14_geom::{Aabb, Angle, greater};

use super::meeting::Meeting;
use super::paths::Paths;
use crate::body::Upset;
use crate::path::Path;
use crate::scene::Scene;
use crate::settings::CONTACT_MARGIN;

/// An impact may carry a jointed body this far in a step, in metres.
const MAX_DISPLACEMENT: f32 = 0.05;
/// The bullet waits this far off: near enough for a contact, and too far for a touch.
const STANDOFF: f32 = 0.5 * CONTACT_MARGIN;

/// Something that turns may meet it again in the same step, but only so often.
const MAX_HOLD_UPS: f32 = 8.0;
const JOLTS_PER_HOLD_UP: f32 = 4.0;

/// Gives a bullet that must be held up a path that rides along with what it has met, and returns
/// that.
pub(super) fn hold_up(
    scene: &mut Scene,
    paths: &mut Paths,
    meeting: &Meeting,
    time: f32,
) -> Option<Path> {
    let closing = meeting.approach(scene) * scene.pace.dt;
    let side = (0..2).find(|&side| would_dislodge(scene, meeting, side, closing))?;
    let (own, other) = (&meeting.paths[side], &meeting.paths[1 - side]);
    let start_time = greater(own.start_time, time - STANDOFF / closing);
    let arm = scene
        .wrap()
        .offset(other.center_at(time), own.center_at(time));
    let path = Path {
        start_time,
        start: own.center_pose_at(start_time),
        travel: other.travel + arm.perp() * other.turn.to_radians(),
        turn: Angle::ZERO,
        impacts: own.impacts + 1,
        jolts: own.jolts + JOLTS_PER_HOLD_UP,
        is_falling: false,
        ..*own
    };
    let body = &mut scene.bodies[path.body];
    body.upset = Upset::HeldUp;
    // Its room was measured at the end of the old path.
    body.room = Aabb::EMPTY;
    paths.set(path);
    scene.move_along(&path, |_| false);
    scene.broadphase.commit();
    Some(path)
}

/// Whether one side is such a bullet. They close by `closing` metres a step, and the other would
/// take its share of that.
fn would_dislodge(scene: &Scene, meeting: &Meeting, side: usize, closing: f32) -> bool {
    let indices = [side, 1 - side].map(|side| meeting.paths[side].body);
    let [bullet, target] = indices.map(|body| &scene.bodies[body]);
    let share = target.inverse_mass / (target.inverse_mass + bullet.inverse_mass);
    bullet.properties.is_bullet
        && bullet.is_dynamic()
        && meeting.paths[side].jolts < MAX_HOLD_UPS * JOLTS_PER_HOLD_UP
        && closing * share > MAX_DISPLACEMENT
        && scene
            .joints_of(indices[1])
            .any(|joint| scene.joints[joint].is_pinned())
}

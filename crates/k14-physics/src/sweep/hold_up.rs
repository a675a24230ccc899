//! Impacts that would knock a body off its joints.
//!
//! An impact knows nothing of joints. A light bullet can strike a door as if it were loose, since
//! the hinge takes up the difference in the next step. But a cannonball would carry the door away,
//! and a limb that hit the floor would spin off its body. These are *held up* instead: they go no
//! farther in, and keep their velocities. In the next step they have a contact, which is solved
//! together with the joints.

use k14_geom::{Aabb, Angle, Vec2, greater, lesser};
use smallvec::{SmallVec, smallvec};

use super::impact::Resolver;
use super::meeting::Meeting;
use crate::body::Upset;
use crate::path::{Path, is_round};
use crate::scene::Scene;
use crate::settings::CONTACT_MARGIN;

/// A bullet may carry a jointed body this far in a step, in metres.
const MAX_DISPLACEMENT: f32 = 0.05;
/// What a bouncy one gives it is lost to the bounce, so it may take only this part of the blow.
const MAX_BOUNCY_SHARE: f32 = 0.01;
/// It waits this far off: near enough for a contact, and too far for a touch.
const STANDOFF: f32 = 0.5 * CONTACT_MARGIN;
/// A body may meet a corner, or something that turns, again in the same step, but only so often.
const MAX_HOLD_UPS: f32 = 8.0;
const JOLTS_PER_HOLD_UP: f32 = 4.0;
/// A limb holds up at most this many bodies with it, and none by less than this, in metres.
const MAX_ASSEMBLY: usize = 32;
const LEAST_HOLD: f32 = 5e-4;

/// The bodies that have new paths.
type Held = SmallVec<[u32; MAX_ASSEMBLY]>;

impl Resolver<'_> {
    /// For two pieces that are closing. If B is a core, it is to be moved `back`. Returns whether
    /// either was held up.
    pub(super) fn hold_up(&mut self, meeting: &Meeting, time: f32, back: Option<Vec2>) -> bool {
        let scene = &*self.scene;
        let is_pinned = meeting.paths.map(|path| scene.is_pinned(path.body));
        if is_pinned == [false; 2] {
            return false;
        }
        let closing = meeting.approach(scene) * self.dt;
        let is_bouncy = scene.material_of(meeting.proxies).restitution > 0.0;
        for (side, own) in meeting.paths.iter().enumerate() {
            let other = &meeting.paths[1 - side];
            let [body, obstacle] = [own, other].map(|path| &self.scene.bodies[path.body]);
            if !body.is_dynamic() || own.jolts >= MAX_HOLD_UPS * JOLTS_PER_HOLD_UP {
                continue;
            }
            let share = obstacle.inverse_mass / (obstacle.inverse_mass + body.inverse_mass);
            let held = if is_pinned[side] && !obstacle.is_dynamic() {
                let back = back.filter(|_| side == 1).unwrap_or_default();
                self.hold_limb(meeting, side, time, back)
            } else if is_pinned[1 - side]
                && body.properties.is_bullet
                && (closing * share > MAX_DISPLACEMENT || (is_bouncy && share > MAX_BOUNCY_SHARE))
            {
                self.hold_bullet(own, other, time, STANDOFF / closing)
            } else {
                continue;
            };
            // All must be on their new paths before any is searched.
            self.scene.broadphase.commit();
            for body in held {
                let path = self.paths.of(self.scene, body);
                self.queue
                    .search(self.scene, self.contacts, self.paths, &path, None);
            }
            return true;
        }
        false
    }

    /// It stops this part of a step `early`, and rides along with what it has met.
    fn hold_bullet(&mut self, own: &Path, other: &Path, time: f32, early: f32) -> Held {
        let start_time = greater(own.start_time, time - early);
        self.hold(Path {
            start_time,
            start: own.center_pose_at(start_time),
            travel: self.travel_at(other, own.center_at(time), time),
            turn: Angle::ZERO,
            ..*own
        });
        smallvec![own.body]
    }

    /// It stops turning, and slides along the surface as its joints would take it. The bodies that
    /// it is joined to are then held back too, as far as their joints need, but no further than
    /// they were coming.
    fn hold_limb(&mut self, meeting: &Meeting, side: usize, time: f32, back: Vec2) -> Held {
        let (own, ground) = (&meeting.paths[side], &meeting.paths[1 - side]);
        let normal = meeting.normal_towards(meeting.proxies[side]);
        let ground_travel = self.travel_at(ground, own.center_at(time), time);
        let approach = |travel: Vec2| greater(0.0, normal.dot(ground_travel - travel));

        let start = own.center_pose_at(time).translated(back);
        let (mut travel, mut turn) = (own.travel, own.turn);
        if !is_round(&self.scene.bodies[own.body]) {
            let arm = start.rotation.apply(mean_anchor(self.scene, own.body));
            travel += arm.perp() * turn.to_radians();
            turn = Angle::ZERO;
        }
        self.hold(Path {
            start_time: time,
            start,
            travel: travel + normal * approach(travel),
            turn,
            ..*own
        });

        let mut held: Held = smallvec![own.body];
        let mut next = 0;
        while let Some(&body) = held.get(next) {
            next += 1;
            let joints: Held = self.scene.joints_of(body).take(MAX_ASSEMBLY).collect();
            for index in joints {
                let scene = &*self.scene;
                let joint = &scene.joints[index];
                let [a, b] = joint.body_indices();
                let other = if a == body { b } else { a };
                // Every body stands at the end of its path.
                let bodies = scene.bodies_on(joint);
                let misfit = joint.misfit(bodies, scene.wrap()).linear;
                let ahead = normal.dot(bodies[0].rotation.apply(misfit));
                let needed = if a == body { -ahead } else { ahead };
                let path = self.paths.of(scene, other);
                let by = lesser(needed, approach(path.travel) * (1.0 - time));
                let is_free = scene.bodies[other].is_dynamic() && scene.bodies[other].is_moving();
                if by > LEAST_HOLD && is_free && held.len() < MAX_ASSEMBLY && !held.contains(&other)
                {
                    held.push(other);
                    self.hold(Path {
                        start_time: time,
                        start: path.center_pose_at(time),
                        travel: path.travel + normal * (by / (1.0 - time)),
                        ..path
                    });
                }
                let joint = &self.scene.joints[index];
                if joint.is_dislocated(self.scene.bodies_on(joint), self.scene.wrap()) {
                    self.scene.review_strain(body);
                }
            }
        }
        held
    }

    /// How far the point of a body that is at `point` would go in a whole step.
    fn travel_at(&self, path: &Path, point: Vec2, time: f32) -> Vec2 {
        let arm = self.scene.wrap().offset(path.center_at(time), point);
        path.travel + arm.perp() * path.turn.to_radians()
    }

    fn hold(&mut self, path: Path) {
        let path = Path {
            impacts: path.impacts + 1,
            jolts: path.jolts + JOLTS_PER_HOLD_UP,
            is_falling: false,
            is_swept: true,
            ..path
        };
        let body = &mut self.scene.bodies[path.body];
        body.upset = Upset::HeldUp;
        // Its room was measured at the end of the old path.
        body.room = Aabb::EMPTY;
        self.paths.set(path);
        self.scene.move_along(&path, |_| false);
    }
}

/// From a body's centre of mass to the middle of where it is pinned, in its own frame.
fn mean_anchor(scene: &Scene, body: u32) -> Vec2 {
    let (mut sum, mut count) = (Vec2::ZERO, 0.0);
    for joint in scene.joints_of(body).map(|index| &scene.joints[index]) {
        if joint.is_pinned() {
            let [_, second] = joint.body_indices();
            sum += joint.anchors()[usize::from(second == body)];
            count += 1.0;
        }
    }
    sum / count - scene.bodies[body].local_center
}

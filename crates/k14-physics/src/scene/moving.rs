//! Moving a body, and keeping its proxies' fat boxes round it.

use k14_geom::{Aabb, Vec2, lesser};

use super::Scene;
use crate::path::Path;

/// A fat box reaches ahead by this many steps' travel, but by no more than its margin again: in a
/// fast heap, longer boxes cost more in pairs than they save in moves.
const STEPS_AHEAD: f32 = 2.0;
/// In the open it is the other way round, and it reaches this many steps, or at most metres.
const STEPS_AHEAD_IN_OPEN: f32 = 6.0;
const MAX_AHEAD_IN_OPEN: f32 = 2.0;

/// Which of a body's proxies get a new fat box.
#[derive(Clone, Copy, PartialEq)]
enum Refresh {
    /// Those whose piece leaves the old one.
    Escaped,
    All,
}

impl Scene {
    /// Puts a body at the end of a path, and stages fat boxes that hold the whole path. Until the
    /// body has used up its room, its pieces are not even looked at. `is_in_open` says whether a
    /// proxy has nothing near it.
    #[inline]
    pub fn move_along(&mut self, path: &Path, is_in_open: impl Fn(u32) -> bool) {
        let end = path.center_pose_at(1.0);
        let body = &mut self.bodies[path.body];
        // Turning must fit at both ends of the path, and then it fits all along.
        let room = body.room.inflated(-path.swing(body));
        body.room = room.translated(body.center - end.position);
        body.center = end.position;
        body.rotation = end.rotation;
        if !(room.contains(Vec2::ZERO) & body.room.contains(Vec2::ZERO)) {
            self.stage_fat_boxes(path, Refresh::Escaped, is_in_open);
        }
    }

    /// Ends a body's move: brings it back into range, and has a bullet that is no longer fast look
    /// for contacts.
    #[inline]
    pub fn finish_move(&mut self, index: u32, dt: f32) {
        let body = &mut self.bodies[index];
        let center = self.settings.wrap.normalize(body.center);
        let has_wrapped = center != body.center;
        body.center = center;
        let was_fast_bullet = body.is_fast_bullet;
        body.update_fast_bullet(dt);
        if has_wrapped || (was_fast_bullet && !body.is_fast_bullet) {
            self.reset_fat_boxes(index);
        }
    }

    /// Stages new fat boxes round a body where it stands.
    pub fn reset_fat_boxes(&mut self, index: u32) {
        self.stage_fat_boxes(
            &Path::resting(index, &self.bodies[index]),
            Refresh::All,
            |_| false,
        );
    }

    /// Stages fat boxes that hold a body all along the path whose end it is at, and measures its
    /// room again.
    fn stage_fat_boxes(&mut self, path: &Path, refresh: Refresh, is_in_open: impl Fn(u32) -> bool) {
        let body = &self.bodies[path.body];
        let start = path
            .start
            .translated(-path.start.rotation.apply(body.local_center));
        let end = body.pose();
        // On an arc of radius r and angle θ, a point strays from the chord by r (1 - cos(θ/2)), at
        // most r θ² / 8, and never by more than the diameter.
        let turn = path.turn.to_radians();
        let bulge = body.core_extent * lesser(turn * turn / 8.0, 2.0);
        let margin = body.box_margin();
        let ahead = |proxy: u32| {
            let (steps, most) = if is_in_open(proxy) {
                (STEPS_AHEAD_IN_OPEN, MAX_AHEAD_IN_OPEN)
            } else {
                (STEPS_AHEAD, margin)
            };
            path.travel * lesser(steps, most / path.travel.length())
        };
        let refresh_all = refresh == Refresh::All || body.is_fast_bullet;

        let travel = body.center - path.start.position;
        let swing = path.swing(body);

        let mut room = Aabb::new(Vec2::MIN, Vec2::MAX);
        let mut next = body.first_collider;
        while let Some(index) = next {
            let collider = &self.colliders[index];
            for (piece, &proxy) in collider.def.pieces.iter().zip(&collider.proxies) {
                let now = piece.tight_bounds(end);
                let swept = if swing <= 0.5 * margin {
                    now.union(now.translated(-travel).inflated(swing))
                } else {
                    now.union(piece.tight_bounds(start)).inflated(bulge)
                };
                let mut fat = self.broadphase.reach_of(proxy);
                if refresh_all || !fat.encloses(swept) {
                    let mut reach = now;
                    if margin > 0.0 {
                        reach = now.union(now.translated(ahead(proxy))).inflated(margin);
                    }
                    fat = self.broadphase.stage(proxy, reach, swept);
                }
                room.min = room.min.max(fat.min - now.min);
                room.max = room.max.min(fat.max - now.max);
            }
            next = collider.next_on_body;
        }
        self.bodies[path.body].room = room;
    }
}

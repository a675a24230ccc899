//! The state that every phase of a step reads, and the questions that they all ask of it.

use k14_geom::{Aabb, Pose, Vec2, Wrap, greater, lesser};

use crate::arena::{Arena, clone_by_field};
use crate::broadphase::{Broadphase, Part};
use crate::collider::Piece;
use crate::settings::CONTACT_MARGIN;
use crate::simd::Level;
use crate::sweep::Path;
use crate::{Body, BodyKind, Collider, ColliderId, Joint, Party, Settings};

/// A moving part's box has this much room round it, as a part of its body's reach and at most in metres.
const ROOM: f32 = 0.25;
const MAX_ROOM: f32 = 0.1;
/// It also reaches ahead by this many steps' travel, and at most this many metres.
const STEPS_AHEAD: f32 = 2.0;
const MAX_AHEAD: f32 = 0.5;

#[derive(Debug)]
pub(crate) struct Scene {
    pub settings: Settings,
    pub level: Level,
    pub bodies: Arena<Body>,
    pub colliders: Arena<Collider>,
    pub joints: Arena<Joint>,
    pub broadphase: Broadphase,
    pub sleepers: usize,
}

clone_by_field!(Scene {
    settings,
    level,
    bodies,
    colliders,
    joints,
    broadphase,
    sleepers
});

/// A box that overlaps another's whenever the pieces are within the contact margin.
pub(super) fn tight_bounds(piece: &Piece, pose: Pose) -> Aabb {
    piece.shape().bounds(pose).inflated(0.5 * CONTACT_MARGIN)
}

impl Scene {
    #[inline]
    pub fn wrap(&self) -> Wrap {
        self.settings.wrap
    }

    #[inline]
    pub fn collider_of(&self, part: u32) -> &Collider {
        &self.colliders[self.broadphase.parts[part].collider]
    }

    #[inline]
    pub fn piece(&self, part: &Part) -> &Piece {
        &self.colliders[part.collider].def.pieces[part.piece as usize]
    }

    pub fn colliders_of(&self, body: u32) -> impl Iterator<Item = u32> + Clone + '_ {
        std::iter::successors(self.bodies[body].first_collider, |&collider| {
            self.colliders[collider].next_on_body
        })
    }

    pub fn parts_of(&self, body: u32) -> impl Iterator<Item = u32> + '_ {
        self.colliders_of(body)
            .flat_map(|collider| self.colliders[collider].parts.iter().copied())
    }

    pub fn party(&self, part: u32) -> Party {
        let (collider, part) = (self.collider_of(part), &self.broadphase.parts[part]);
        Party {
            body: collider.body,
            collider: ColliderId(self.colliders.key(part.collider)),
            body_data: self.bodies[part.body].user_data(),
            collider_data: collider.user_data(),
        }
    }

    /// The whole periods that bring the second part to the first. Parts decide, not bodies: terrain spans the world.
    #[inline]
    pub fn shift_between(&self, parts: [u32; 2]) -> Vec2 {
        if self.wrap().period().is_none() {
            return Vec2::ZERO;
        }
        self.wrap().shift(
            self.broadphase.parts[parts[0]].fat.center(),
            self.broadphase.parts[parts[1]].fat.center(),
        )
    }

    pub fn may_touch(&self, parts: [u32; 2]) -> bool {
        let [a, b] = parts.map(|part| self.collider_of(part));
        let (body_a, body_b) = (&self.bodies[a.body.0.index], &self.bodies[b.body.0.index]);
        let can_meet = match (a.is_sensor(), b.is_sensor()) {
            (false, false) => body_a.is_dynamic() || body_b.is_dynamic(),
            (true, true) => false,
            _ => body_a.kind != BodyKind::Static || body_b.kind != BodyKind::Static,
        };
        let is_ignored = a.body == b.body
            || body_a.traits.ignored == Some(b.body)
            || body_b.traits.ignored == Some(a.body);
        can_meet
            && !is_ignored
            && a.categories().matches(b.mask())
            && b.categories().matches(a.mask())
    }

    /// Whether part `a` is the second of the two in a contact: links come first, and then the larger body.
    pub fn goes_second(&self, a: u32, b: u32) -> bool {
        let rank = |part: u32| {
            let part = &self.broadphase.parts[part];
            (
                matches!(self.piece(part), Piece::Link(_)),
                self.bodies[part.body].reach.to_bits(),
            )
        };
        rank(a) < rank(b)
    }

    /// Puts a body at the end of a path that takes no point farther than `extent`, and stages boxes that hold all of it.
    #[inline]
    pub fn follow(&mut self, path: &Path, extent: f32) {
        let (end, body) = (path.at(1.0), &mut self.bodies[path.body]);
        (body.center, body.rotation) = (end.position, end.rotation);
        body.slack -= extent;
        if body.slack < 0.0 {
            self.cover(path, false);
        }
    }

    /// Brings a body back into range, and has a slow bullet look for contacts.
    #[inline]
    pub fn finish_move(&mut self, index: u32, dt: f32) {
        let body = &mut self.bodies[index];
        let (was_flying, center) = (body.is_flying, self.settings.wrap.normalize(body.center));
        body.note_flight(dt);
        if std::mem::replace(&mut body.center, center) != center || (was_flying && !body.is_flying)
        {
            self.cover(&Path::resting(index, &self.bodies[index]), true);
        }
    }

    /// Stages a new box for each part that would leave its own on this path, or for all of them if `afresh`.
    pub fn cover(&mut self, path: &Path, afresh: bool) {
        let body = &self.bodies[path.body];
        let (start, end) = (path.pose_at(body, path.since), body.pose());
        let turn = path.turn.to_radians();
        // A turning point strays from its chord by at most this.
        let bulge = body.reach * turn * turn / 8.0;
        let is_roomy = body.kind != BodyKind::Static && !body.is_flying;
        let room = if is_roomy {
            lesser(ROOM * body.reach, MAX_ROOM)
        } else {
            0.0
        };
        let ahead = path.travel
            * if is_roomy {
                lesser(STEPS_AHEAD, MAX_AHEAD / path.travel.length())
            } else {
                0.0
            };
        let mut slack = f32::INFINITY;
        let mut next = body.first_collider;
        while let Some(collider) = next.map(|index| &self.colliders[index]) {
            for (piece, &part) in collider.def.pieces.iter().zip(&collider.parts) {
                let now = tight_bounds(piece, end);
                let swept = now.union(tight_bounds(piece, start)).inflated(bulge);
                if afresh || body.is_flying || !self.broadphase.parts[part].fat.encloses(swept) {
                    self.broadphase
                        .stage(part, swept.union(now.translated(ahead)).inflated(room));
                }
                let fat = self.broadphase.parts[part].fat;
                let (below, above) = (now.min - fat.min, fat.max - now.max);
                slack = lesser(
                    slack,
                    lesser(lesser(below.x, below.y), lesser(above.x, above.y)),
                );
            }
            next = collider.next_on_body;
        }
        self.bodies[path.body].slack = greater(0.0, lesser(slack, f32::MAX));
    }
}

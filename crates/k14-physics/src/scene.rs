//! The state that every phase of a step reads, and the questions that they all ask of it.
//!
//! Inside the engine things are named by their plain index in an arena. Ids, with their
//! generations, are checked once, where a call comes in.

use k14_geom::{Vec2, Wrap, greater, lesser};

use crate::adjacency::Adjacency;
use crate::arena::Arena;
use crate::awake::Awake;
use crate::body::{Body, BodyKind};
use crate::broadphase::Broadphase;
use crate::clone::clone_by_field;
use crate::collider::{Collider, ColliderId};
use crate::event::Party;
use crate::joint::Joint;
use crate::pace::{Pace, Refinement};
use crate::path::Path;
use crate::piece::Piece;
use crate::settings::Settings;
use crate::simd::Level;

/// Beyond its margin, a fat box reaches ahead by this many steps' travel, and at most this many metres.
const STEPS_AHEAD: f32 = 2.0;
const MAX_AHEAD: f32 = 0.5;

#[derive(Debug)]
pub(crate) struct Scene {
    pub settings: Settings,
    /// The instruction set to use.
    pub level: Level,
    pub bodies: Arena<Body>,
    pub colliders: Arena<Collider>,
    pub joints: Arena<Joint>,
    /// Between bodies, with each joint's index.
    pub joint_graph: Adjacency<u32>,
    pub broadphase: Broadphase,
    pub awake: Awake,
    pub pace: Pace,
    pub step_count: u64,
    /// Whether some island may need more substeps than usual. While it is false, none has them.
    pub is_strained: bool,
}

clone_by_field!(Scene {
    settings,
    level,
    bodies,
    colliders,
    joints,
    broadphase,
    joint_graph,
    awake,
    pace,
    step_count,
    is_strained
});

/// Which of a body's proxies get a new fat box.
#[derive(Clone, Copy, PartialEq)]
enum Refresh {
    /// Those whose piece leaves the old one.
    Escaped,
    All,
}

impl Scene {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            level: Level::new(),
            bodies: Arena::default(),
            colliders: Arena::default(),
            joints: Arena::default(),
            broadphase: Broadphase::new(settings.wrap),
            joint_graph: Adjacency::default(),
            awake: Awake::default(),
            pace: Pace::new(settings.substeps),
            step_count: 0,
            is_strained: false,
        }
    }

    #[inline]
    pub fn wrap(&self) -> Wrap {
        self.settings.wrap
    }

    #[inline]
    pub fn collider_of(&self, proxy: u32) -> &Collider {
        &self.colliders[self.broadphase.proxies[proxy].collider]
    }

    #[inline]
    pub fn piece(&self, proxy: u32) -> &Piece {
        let proxy = &self.broadphase.proxies[proxy];
        &self.colliders[proxy.collider].def.pieces[proxy.piece as usize]
    }

    /// A body's colliders, newest first.
    pub fn colliders_of(&self, body: u32) -> impl Iterator<Item = u32> + Clone + '_ {
        self.colliders_from(self.bodies[body].first_collider)
    }

    /// A collider, and those after it on its body.
    pub fn colliders_from(&self, first: Option<u32>) -> impl Iterator<Item = u32> + Clone + '_ {
        std::iter::successors(first, |&collider| self.colliders[collider].next_on_body)
    }

    pub fn proxies_of(&self, body: u32) -> impl Iterator<Item = u32> + '_ {
        self.colliders_of(body)
            .flat_map(|collider| self.colliders[collider].proxies.iter().copied())
    }

    /// Whether a body has more than one piece.
    pub fn is_compound(&self, body: u32) -> bool {
        self.bodies[body].first_collider.is_some_and(|first| {
            let first = &self.colliders[first];
            first.def.pieces.len() > 1 || first.next_on_body.is_some()
        })
    }

    /// The joints on a body, newest first.
    pub fn joints_of(&self, body: u32) -> impl Iterator<Item = u32> + '_ {
        let edges = self.joint_graph.edges_of(body);
        edges.map(|edge| self.joint_graph[edge])
    }

    /// The joints in which a body moves, in order of index.
    pub fn awake_joints(&self) -> impl Iterator<Item = (u32, &Joint)> {
        let indices = self.awake.joints.members().iter();
        indices.map(|&index| (index, &self.joints[index]))
    }

    /// The bodies that move, in order of index.
    pub fn awake_bodies(&self) -> impl Iterator<Item = (u32, &Body)> {
        let indices = self.awake.bodies.members().iter();
        indices.map(|&index| (index, &self.bodies[index]))
    }

    #[inline]
    pub fn bodies_of(&self, proxies: [u32; 2]) -> [u32; 2] {
        proxies.map(|proxy| self.broadphase.proxies[proxy].body)
    }

    /// With the second moved by `shift`.
    #[inline]
    pub fn fat_boxes_overlap(&self, proxies: [u32; 2], shift: Vec2) -> bool {
        let [a, b] = proxies.map(|proxy| self.broadphase.proxies[proxy].fat_bounds);
        a.overlaps(b.translated(shift))
    }

    /// A proxy as the user knows it.
    pub fn party(&self, proxy: u32) -> Party {
        let proxy = &self.broadphase.proxies[proxy];
        let collider = &self.colliders[proxy.collider];
        Party {
            body: collider.body,
            collider: ColliderId(self.colliders.key(proxy.collider)),
            body_data: self.bodies[proxy.body].user_data(),
            collider_data: collider.user_data(),
        }
    }

    /// The whole periods that bring the second proxy to the first. Proxies decide, not bodies:
    /// terrain is one body that spans the world.
    #[inline]
    pub fn shift_between(&self, [a, b]: [u32; 2]) -> Vec2 {
        if self.wrap().period().is_none() {
            return Vec2::ZERO;
        }
        let center = |proxy: u32| self.broadphase.proxies[proxy].fat_bounds.center();
        self.wrap().shift(center(a), center(b))
    }

    #[inline]
    pub fn either_is_sensor(&self, [a, b]: [u32; 2]) -> bool {
        self.collider_of(a).is_sensor() || self.collider_of(b).is_sensor()
    }

    #[inline]
    pub fn either_is_removed(&self, [a, b]: [u32; 2]) -> bool {
        self.broadphase.proxies[a].is_removed() || self.broadphase.proxies[b].is_removed()
    }

    /// Whether the kinds of body and the filters let two proxies touch.
    pub fn may_touch(&self, proxies: [u32; 2]) -> bool {
        let [a, b] = proxies.map(|proxy| self.collider_of(proxy));
        let body_a = &self.bodies[a.body.index()];
        let body_b = &self.bodies[b.body.index()];
        let can_meet = match (a.is_sensor(), b.is_sensor()) {
            (false, false) => body_a.is_dynamic() || body_b.is_dynamic(),
            (true, true) => false,
            _ => body_a.kind != BodyKind::Static || body_b.kind != BodyKind::Static,
        };
        let is_ignored = a.body == b.body
            || body_a.properties.ignored == Some(b.body)
            || body_b.properties.ignored == Some(a.body);
        can_meet
            && !is_ignored
            && a.categories().matches(b.mask())
            && b.categories().matches(a.mask())
    }

    /// Two proxies as a contact's A and B.
    ///
    /// A chain's link is A, since its manifold is special. Otherwise the larger body is: a contact
    /// measures movement in A's frame, where a small B's turning counts for little. A tie keeps the
    /// order given.
    pub fn in_contact_order(&self, [first, second]: [u32; 2]) -> [u32; 2] {
        let rank = |proxy: u32| {
            let is_link = matches!(self.piece(proxy), Piece::Link(_));
            let body = &self.bodies[self.broadphase.proxies[proxy].body];
            // An extent is not negative, so its bits sort as it does.
            (is_link, body.max_extent.to_bits())
        };
        if rank(first) < rank(second) {
            [second, first]
        } else {
            [first, second]
        }
    }

    /// Wakes a body, and the rest of the ring that fell asleep with it.
    pub fn wake(&mut self, mut body: u32) {
        self.bodies[body].sleep_time = 0.0;
        while let Some(next) = self.bodies[body].next_sleeper.take() {
            self.bodies[body].sleep_time = 0.0;
            self.review_motion(body);
            self.review_strain(body);
            body = next;
        }
    }

    /// Notes that a body may have started or stopped.
    #[inline]
    pub fn review_motion(&mut self, body: u32) {
        if self.awake.bodies.set(body, self.bodies[body].is_moving()) {
            self.awake.changed.push(body);
        }
    }

    /// Has the joints of such a body follow it, and lists the bodies of those that pull on a
    /// sleeper.
    #[inline]
    pub fn review_joints_of(&mut self, body: u32, disturbed: &mut Vec<[u32; 2]>) {
        for edge in self.joint_graph.edges_of(body) {
            let indices = self.joint_graph.vertices(edge);
            let [a, b] = indices.map(|body| &self.bodies[body]);
            let is_awake = a.is_moving() || b.is_moving();
            self.awake.joints.set(self.joint_graph[edge], is_awake);
            if is_awake && (a.is_asleep() || b.is_asleep()) {
                disturbed.push(indices);
            }
        }
    }

    /// Notes that a body has woken, or has changed its mass or its joints.
    pub fn review_strain(&mut self, body: u32) {
        let body = &self.bodies[body];
        self.is_strained |= body.refinement != Refinement::NONE || body.joint_count > 0;
    }

    /// Whether either body is in an island that was looked at lately, and left as it was.
    #[inline]
    pub fn are_excused(&self, bodies: [u32; 2]) -> bool {
        bodies
            .into_iter()
            .any(|body| self.step_count < self.bodies[body].excused_until)
    }

    /// What gravity does to a body, in m/s².
    pub fn fall_of(&self, body: &Body) -> Vec2 {
        let scale = body.properties.gravity_scale * f32::from(body.is_dynamic());
        self.settings.gravity * scale
    }

    /// Puts a body at the end of a path that takes no point farther than `max_distance`, and stages
    /// fat boxes that hold the whole path. Until the body has used up its clearance, its pieces are
    /// not even looked at.
    #[inline]
    pub fn move_along(&mut self, path: &Path, max_distance: f32) {
        let end = path.center_pose_at(1.0);
        let body = &mut self.bodies[path.body];
        body.center = end.position;
        body.rotation = end.rotation;
        body.box_clearance -= max_distance;
        if body.box_clearance < 0.0 {
            self.stage_fat_boxes(path, Refresh::Escaped);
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
        self.stage_fat_boxes(&Path::resting(index, &self.bodies[index]), Refresh::All);
    }

    /// Stages fat boxes that hold a body all along the path whose end it is at, and measures its
    /// clearance again.
    fn stage_fat_boxes(&mut self, path: &Path, refresh: Refresh) {
        let body = &self.bodies[path.body];
        let start = path.pose_at(body, path.start_time);
        let end = body.pose();
        // On an arc of radius r and angle θ, a point strays from the chord by r (1 - cos(θ/2)), at
        // most r θ² / 8.
        let turn = path.turn.to_radians();
        let bulge = body.max_extent * turn * turn / 8.0;
        let margin = body.box_margin();
        let mut steps_ahead = 0.0;
        if margin > 0.0 {
            steps_ahead = lesser(STEPS_AHEAD, MAX_AHEAD / path.travel.length());
        }
        let ahead = path.travel * steps_ahead;
        let refresh_all = refresh == Refresh::All || body.is_fast_bullet;

        let mut clearance = f32::INFINITY;
        let mut next = body.first_collider;
        while let Some(index) = next {
            let collider = &self.colliders[index];
            for (piece, &proxy) in collider.def.pieces.iter().zip(&collider.proxies) {
                let now = piece.tight_bounds(end);
                let swept = now.union(piece.tight_bounds(start)).inflated(bulge);
                if refresh_all || !self.broadphase.proxies[proxy].fat_bounds.encloses(swept) {
                    let fat = swept.union(now.translated(ahead)).inflated(margin);
                    self.broadphase.stage(proxy, fat);
                }
                let fat = self.broadphase.proxies[proxy].fat_bounds;
                let below = now.min - fat.min;
                let above = fat.max - now.max;
                let least = lesser(lesser(below.x, below.y), lesser(above.x, above.y));
                clearance = lesser(clearance, least);
            }
            next = collider.next_on_body;
        }
        self.bodies[path.body].box_clearance = greater(0.0, lesser(clearance, f32::MAX));
    }
}

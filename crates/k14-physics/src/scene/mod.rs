//! The state that every phase of a step reads, and the questions that they all ask of it.
//!
//! Inside the engine things are named by their plain index in an arena. Ids, with their
//! generations, are checked once, where a call comes in.

mod joints;
mod moving;
mod pair_filter;
mod pair_map;
mod prefetch;

use k14_geom::{Vec2, Wrap};
pub(crate) use pair_filter::IgnoredPairs;
pub(crate) use pair_map::{PairKey, PairMap};

use crate::adjacency::Adjacency;
use crate::arena::{Arena, CacheLine};
use crate::awake::Awake;
use crate::body::{Body, BodyKind};
use crate::broadphase::Broadphase;
use crate::clone::clone_by_field;
use crate::collider::{Collider, ColliderId};
use crate::event::Party;
use crate::joint::Joint;
use crate::pace::{Pace, Refinement};
use crate::piece::Piece;
use crate::settings::Settings;
use crate::simd::Level;
use crate::surface::Material;

#[derive(Debug)]
pub(crate) struct Scene {
    pub settings: Settings,
    /// The instruction set to use.
    pub level: Level,
    pub bodies: Arena<Body, CacheLine>,
    pub colliders: Arena<Collider>,
    pub joints: Arena<Joint, CacheLine>,
    /// Between bodies, with each joint's index.
    pub joint_graph: Adjacency<u32>,
    pub ignored_bodies: IgnoredPairs,
    pub ignored_colliders: IgnoredPairs,
    pub broadphase: Broadphase,
    pub awake: Awake,
    pub pace: Pace,
    pub step_count: u64,
    /// Bodies whose islands may need more substeps than usual, perhaps more than once. Every awake
    /// body that has them is here.
    pub strained: Vec<u32>,
}

clone_by_field!(Scene {
    settings,
    level,
    bodies,
    colliders,
    joints,
    broadphase,
    joint_graph,
    ignored_bodies,
    ignored_colliders,
    awake,
    pace,
    step_count,
    strained
});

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
            ignored_bodies: IgnoredPairs::default(),
            ignored_colliders: IgnoredPairs::default(),
            awake: Awake::default(),
            pace: Pace::new(settings.substeps),
            step_count: 0,
            strained: Vec::new(),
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
        self.broadphase.proxies[proxy].piece()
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

    /// The bodies that move, in order of index.
    pub fn awake_bodies(&self) -> impl Iterator<Item = (u32, &Body)> {
        let indices = self.awake.bodies.members().iter();
        indices.map(|&index| (index, &self.bodies[index]))
    }

    #[inline]
    pub fn bodies_of(&self, proxies: [u32; 2]) -> [u32; 2] {
        proxies.map(|proxy| self.broadphase.proxies[proxy].body)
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
    pub fn shift_between(&self, proxies: [u32; 2]) -> Vec2 {
        self.broadphase.shift_between(proxies)
    }

    #[inline]
    pub fn either_is_sensor(&self, [a, b]: [u32; 2]) -> bool {
        self.collider_of(a).is_sensor() || self.collider_of(b).is_sensor()
    }

    /// Whether both are solid, and either is a one-way platform.
    #[inline]
    pub fn is_one_way(&self, proxies: [u32; 2]) -> bool {
        let [a, b] = proxies.map(|proxy| &self.collider_of(proxy).def);
        (a.one_way.is_some() || b.one_way.is_some()) && !(a.is_sensor || b.is_sensor)
    }

    #[inline]
    pub fn material_of(&self, proxies: [u32; 2]) -> Material {
        let colliders = proxies.map(|proxy| self.collider_of(proxy));
        Material::between(colliders, || proxies.map(|proxy| self.piece(proxy)))
    }

    #[inline]
    pub fn either_is_removed(&self, [a, b]: [u32; 2]) -> bool {
        self.broadphase.proxies[a].is_removed() || self.broadphase.proxies[b].is_removed()
    }

    /// Whether the kinds of body and the filters let two proxies touch.
    pub fn may_touch(&self, proxies: [u32; 2]) -> bool {
        let colliders = proxies.map(|proxy| self.broadphase.proxies[proxy].collider);
        let [a, b] = colliders.map(|collider| &self.colliders[collider]);
        let bodies = [a.body.index(), b.body.index()];
        let [body_a, body_b] = bodies.map(|body| &self.bodies[body]);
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
            && !self.is_collision_waived(bodies)
            && !self.ignored_bodies.contains(&self.bodies, bodies)
            && !self.ignored_colliders.contains(&self.colliders, colliders)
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
        while std::mem::take(&mut self.bodies[body].is_asleep) {
            self.bodies[body].sleep_time = 0.0;
            self.review_motion(body);
            self.review_strain(body);
            body = self.bodies[body].next_sleeper;
        }
    }

    /// Notes that a body may have started or stopped.
    #[inline]
    pub fn review_motion(&mut self, index: u32) {
        let body = &self.bodies[index];
        let is_moving = body.is_moving();
        self.awake
            .kinematic
            .set(index, is_moving && !body.is_dynamic());
        if self.awake.bodies.set(index, is_moving) {
            self.awake.changed.push(index);
        }
    }

    /// Notes that a body has woken, or has changed its mass or its joints.
    pub fn review_strain(&mut self, index: u32) {
        let body = &self.bodies[index];
        if body.refinement != Refinement::NONE || body.joint_count > 0 {
            self.strained.push(index);
        }
    }

    /// Whether either body is in an island that was looked at lately, and left as it was.
    #[inline]
    pub fn are_excused(&self, bodies: [u32; 2]) -> bool {
        bodies
            .into_iter()
            .any(|body| self.bodies[body].excuse.holds_at(self.step_count))
    }

    /// Whether either is in such an island, and that is a heap.
    #[inline]
    pub fn is_either_in_heap(&self, bodies: [u32; 2]) -> bool {
        let excuses = bodies.map(|body| self.bodies[body].excuse);
        excuses
            .iter()
            .any(|it| it.is_heap && it.holds_at(self.step_count))
    }

    /// Whether both are in such an island. A heavy body that has just come to such an island may
    /// change matters.
    #[inline]
    pub fn are_both_excused(&self, bodies: [u32; 2]) -> bool {
        bodies
            .into_iter()
            .all(|body| self.bodies[body].excuse.holds_at(self.step_count))
    }

    /// What gravity does to a body, in m/s².
    pub fn fall_of(&self, body: &Body) -> Vec2 {
        let scale = body.properties.gravity_scale * f32::from(body.is_dynamic());
        self.settings.gravity * scale
    }
}

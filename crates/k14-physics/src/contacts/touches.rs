//! Turning contacts between pieces into events between colliders. Two colliders touch while any of
//! their pieces do.

use k14_geom::Vec2;

use crate::arena::Arena;
use crate::clone::clone_by_field;
use crate::event::{Blow, Event, Touch};
use crate::scene::{PairKey, PairMap, Scene};

#[derive(Debug, Default)]
pub(crate) struct Touches {
    pub open: Arena<OpenTouch>,
    /// Each one's index. Touches are large, and would make a map slow to search and to grow.
    pub by_colliders: PairMap<u32>,
    pub events: Vec<Event>,
}

clone_by_field!(Touches {
    open,
    by_colliders,
    events
});

/// A touch that has begun and not ended.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OpenTouch {
    /// How many contacts between the two colliders are touching.
    pub contacts: u32,
    /// What was reported when it began.
    pub touch: Touch,
    /// Its place among the events of the step that it began in.
    pub event: u32,
}

/// A touch that began in this step, so that blows can still be added to its event.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FreshTouch(u32);

pub(super) fn collider_pair(scene: &Scene, proxies: [u32; 2]) -> PairKey {
    PairKey::new(proxies.map(|proxy| scene.broadphase.proxies[proxy].collider))
}

pub(super) fn touch_at(scene: &Scene, proxies: [u32; 2], point: Vec2, normal: Vec2) -> Touch {
    Touch {
        parties: proxies.map(|proxy| scene.party(proxy)),
        point,
        normal,
        is_sensor: scene.either_is_sensor(proxies),
        approach_speed: 0.0,
        impulse: 0.0,
    }
}

impl Touches {
    /// Counts a contact that has begun to touch. Returns its colliders' touch, if that is fresh.
    pub fn begin(
        &mut self,
        scene: &Scene,
        proxies: [u32; 2],
        point: Vec2,
        normal: Vec2,
    ) -> Option<FreshTouch> {
        let open = || {
            let touch = touch_at(scene, proxies, point, normal);
            let event = self.events.len() as u32;
            self.events.push(Event::Began(touch));
            self.open
                .insert(OpenTouch {
                    contacts: 0,
                    touch,
                    event,
                })
                .index
        };
        let index = self
            .by_colliders
            .get_or_insert_with(collider_pair(scene, proxies), open);
        self.open[index].contacts += 1;
        self.if_fresh(index)
    }

    /// The touch between two proxies' colliders, if it began in this step.
    pub(super) fn fresh(&self, scene: &Scene, proxies: [u32; 2]) -> Option<FreshTouch> {
        self.if_fresh(self.by_colliders.get(collider_pair(scene, proxies))?)
    }

    #[inline]
    fn if_fresh(&self, index: u32) -> Option<FreshTouch> {
        let open = &self.open[index];
        let event = self.events.get(open.event as usize);
        matches!(event, Some(Event::Began(it)) if it.parties == open.touch.parties)
            .then_some(FreshTouch(index))
    }

    #[inline]
    pub fn add_blow(&mut self, FreshTouch(index): FreshTouch, blow: Blow) {
        let open = &mut self.open[index];
        open.touch.add_blow(blow);
        self.events[open.event as usize] = Event::Began(open.touch);
    }

    /// Counts one more contact between two colliders, so that their touch outlasts the real ones.
    /// Returns false if they are no longer what it began between.
    pub(super) fn keep_open(&mut self, scene: &Scene, colliders: PairKey) -> bool {
        let Some(index) = self.by_colliders.get(colliders) else {
            return false;
        };
        let open = &mut self.open[index];
        let parties = open.touch.parties;
        let [Some(a), Some(b)] = parties.map(|it| scene.colliders.get(it.collider.0)) else {
            return false;
        };
        let is_same = open.touch.is_sensor == (a.is_sensor() || b.is_sensor());
        open.contacts += u32::from(is_same);
        is_same
    }

    /// Reports a fresh hit between colliders that already count as touching, if they do.
    pub(super) fn begin_again(
        &mut self,
        scene: &Scene,
        proxies: [u32; 2],
        point: Vec2,
        normal: Vec2,
    ) {
        if let Some(index) = self.by_colliders.get(collider_pair(scene, proxies)) {
            let open = &mut self.open[index];
            self.events.push(Event::Ended(open.touch));
            open.touch = touch_at(scene, proxies, point, normal);
            open.event = self.events.len() as u32;
            self.events.push(Event::Began(open.touch));
        }
    }

    /// Counts a contact that has stopped touching.
    pub(super) fn end(&mut self, scene: &Scene, proxies: [u32; 2]) {
        self.release(collider_pair(scene, proxies));
    }

    /// Counts one contact fewer between two colliders.
    pub(super) fn release(&mut self, colliders: PairKey) {
        if let Some(index) = self.by_colliders.get(colliders) {
            let open = &mut self.open[index];
            open.contacts -= 1;
            if open.contacts == 0 {
                self.events.push(Event::Ended(open.touch));
                self.open.remove(index);
                self.by_colliders.remove(colliders);
            }
        }
    }
}

//! Turning contacts between pieces into events between colliders. Two colliders touch while any of
//! their pieces do.

use k14_geom::Vec2;

use super::pair_map::{PairKey, PairMap};
use crate::arena::Arena;
use crate::clone::clone_by_field;
use crate::event::{Event, Touch};
use crate::scene::Scene;

#[derive(Debug, Default)]
pub(crate) struct Touches {
    open: Arena<OpenTouch>,
    /// Each one's index. Touches are large, and would make a map slow to search and to grow.
    by_colliders: PairMap<u32>,
    pub events: Vec<Event>,
}

clone_by_field!(Touches {
    open,
    by_colliders,
    events
});

/// A touch that has begun and not ended.
#[derive(Clone, Copy, Debug)]
struct OpenTouch {
    /// How many contacts between the two colliders are touching.
    contacts: u32,
    /// What was reported when it began.
    touch: Touch,
}

fn collider_pair(scene: &Scene, proxies: [u32; 2]) -> PairKey {
    PairKey::new(proxies.map(|proxy| scene.broadphase.proxies[proxy].collider))
}

pub(super) fn touch_at(scene: &Scene, proxies: [u32; 2], point: Vec2, normal: Vec2) -> Touch {
    Touch {
        parties: proxies.map(|proxy| scene.party(proxy)),
        point,
        normal,
        is_sensor: scene.either_is_sensor(proxies),
    }
}

impl Touches {
    /// Counts a contact that has begun to touch.
    pub fn begin(&mut self, scene: &Scene, proxies: [u32; 2], point: Vec2, normal: Vec2) {
        let open = || {
            let touch = touch_at(scene, proxies, point, normal);
            self.events.push(Event::Began(touch));
            self.open.insert(OpenTouch { contacts: 0, touch }).index
        };
        let index = self
            .by_colliders
            .get_or_insert_with(collider_pair(scene, proxies), open);
        self.open[index].contacts += 1;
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
            self.events.push(Event::Began(open.touch));
        }
    }

    /// Counts a contact that has stopped touching.
    pub(super) fn end(&mut self, scene: &Scene, proxies: [u32; 2]) {
        let colliders = collider_pair(scene, proxies);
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

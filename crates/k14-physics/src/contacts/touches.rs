//! Turning contacts between pieces into events between colliders. Two colliders touch while any of
//! their pieces do.

use std::collections::hash_map::Entry;

use k14_geom::Vec2;

use super::pair_map::{PairKey, PairMap};
use crate::clone::clone_by_field;
use crate::event::{Event, Touch};
use crate::scene::Scene;

#[derive(Debug, Default)]
pub(crate) struct Touches {
    /// By the pair of colliders.
    open: PairMap<OpenTouch>,
    pub events: Vec<Event>,
}

clone_by_field!(Touches { open, events });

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
        match self.open.entry(collider_pair(scene, proxies)) {
            Entry::Occupied(mut entry) => entry.get_mut().contacts += 1,
            Entry::Vacant(entry) => {
                let touch = touch_at(scene, proxies, point, normal);
                entry.insert(OpenTouch { contacts: 1, touch });
                self.events.push(Event::Began(touch));
            }
        }
    }

    /// Reports a fresh hit between colliders that already count as touching, if they do.
    pub(super) fn begin_again(
        &mut self,
        scene: &Scene,
        proxies: [u32; 2],
        point: Vec2,
        normal: Vec2,
    ) {
        if let Some(open) = self.open.get_mut(&collider_pair(scene, proxies)) {
            self.events.push(Event::Ended(open.touch));
            open.touch = touch_at(scene, proxies, point, normal);
            self.events.push(Event::Began(open.touch));
        }
    }

    /// Counts a contact that has stopped touching.
    pub(super) fn end(&mut self, scene: &Scene, proxies: [u32; 2]) {
        if let Entry::Occupied(mut entry) = self.open.entry(collider_pair(scene, proxies)) {
            entry.get_mut().contacts -= 1;
            if entry.get().contacts == 0 {
                self.events.push(Event::Ended(entry.remove().touch));
            }
        }
    }
}

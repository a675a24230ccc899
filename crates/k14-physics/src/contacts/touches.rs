//! Turning contacts between parts into events between colliders.

use k14_geom::Vec2;

use super::pair_map::{PairKey, PairMap};
use crate::arena::clone_by_field;
use crate::simulation::Scene;
use crate::{Event, Touch};

#[derive(Debug, Default)]
pub(crate) struct Touches {
    /// For each pair of colliders that touch: how many of their parts do, and the event that said so.
    open: PairMap<(u32, Touch)>,
    pub events: Vec<Event>,
}

clone_by_field!(Touches { open, events });

fn key_of(scene: &Scene, parts: [u32; 2]) -> PairKey {
    PairKey::new(parts.map(|part| scene.broadphase.parts[part].collider))
}

pub(super) fn touch_at(scene: &Scene, parts: [u32; 2], point: Vec2, normal: Vec2) -> Touch {
    let is_sensor = parts
        .iter()
        .any(|&part| scene.collider_of(part).is_sensor());
    Touch {
        parties: parts.map(|part| scene.party(part)),
        point,
        normal,
        is_sensor,
    }
}

impl Touches {
    pub(super) fn begin(&mut self, scene: &Scene, parts: [u32; 2], point: Vec2, normal: Vec2) {
        let (count, _) = self.open.entry(key_of(scene, parts)).or_insert_with(|| {
            let touch = touch_at(scene, parts, point, normal);
            self.events.push(Event::Began(touch));
            (0, touch)
        });
        *count += 1;
    }

    /// Reports a fresh hit between colliders that already count as touching, if they do.
    pub(super) fn begin_again(
        &mut self,
        scene: &Scene,
        parts: [u32; 2],
        point: Vec2,
        normal: Vec2,
    ) {
        if let Some((_, touch)) = self.open.get_mut(&key_of(scene, parts)) {
            let fresh = touch_at(scene, parts, point, normal);
            self.events.extend([
                Event::Ended(std::mem::replace(touch, fresh)),
                Event::Began(fresh),
            ]);
        }
    }

    pub(super) fn end(&mut self, scene: &Scene, parts: [u32; 2]) {
        if let std::collections::hash_map::Entry::Occupied(mut entry) =
            self.open.entry(key_of(scene, parts))
        {
            entry.get_mut().0 -= 1;
            if entry.get().0 == 0 {
                self.events.push(Event::Ended(entry.remove().1));
            }
        }
    }
}

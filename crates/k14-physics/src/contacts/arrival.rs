//! What is noted during a step, so that `blows` can weigh the touches that begin in it.

use k14_geom::Vec2;

use super::touches::FreshTouch;
use crate::impulse::ImpactBody;
use crate::scene::Scene;
use crate::table::grow_table;

/// A change of velocity in a step is put down to gravity if it is within this factor of that.
const FALL_SLACK: f32 = 1.5;

/// A contact that has just begun to touch, between colliders that had not been touching.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    /// The side that is the faster along the normal, if both are dynamic.
    pub striker: u32,
    pub index: u32,
    pub touch: FreshTouch,
    /// Whether the solver has taken any of the blow.
    pub was_pushed: bool,
}

/// The velocities, before the solver ran, of the bodies that are beginning a touch.
#[derive(Debug, Default)]
pub(super) struct VelocitiesBefore {
    /// For each body. An entry counts only in the round that wrote it.
    entries: Vec<Entry>,
    round: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    velocity: Vec2,
    angular_velocity: f32,
    round: u32,
}

impl VelocitiesBefore {
    /// Makes every entry void. Round zero is that of an entry that was never written.
    pub fn forget(&mut self) {
        self.round = self.round.wrapping_add(1).max(1);
    }

    /// The same, with room for every body.
    pub fn reset(&mut self, scene: &Scene) {
        self.forget();
        grow_table(
            &mut self.entries,
            scene.bodies.slot_count(),
            Entry::default(),
        );
    }

    pub fn note(&mut self, body: u32, before: Option<(Vec2, f32)>) {
        if let Some((velocity, angular_velocity)) = before {
            self.entries[body as usize] = Entry {
                velocity,
                angular_velocity,
                round: self.round,
            };
        }
    }

    /// A body as it met another. Unless the solver slowed it, that was this part of a step ago.
    pub fn body_at(&self, scene: &Scene, index: u32, was_pushed: bool, ago: f32) -> ImpactBody {
        let body = &scene.bodies[index];
        let mut at = ImpactBody::of(body);
        let entry = self.entries.get(index as usize);
        if let Some(before) = entry.filter(|it| it.round == self.round) {
            let gained = at.velocity - before.velocity;
            let fall = scene.fall_of(body) * (FALL_SLACK * scene.pace.dt);
            if was_pushed {
                at.velocity = before.velocity;
                at.angular_velocity = before.angular_velocity;
            } else if gained.length_squared() <= fall.length_squared() {
                at.velocity -= gained * ago;
            }
        }
        at
    }
}

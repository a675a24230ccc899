//! What moving rock does to loose things: it carries them, and it crushes them.

use k14_geom::{Aabb, Angle, Vec2, greater};
use k14_world::{Entity, EntityId, Movement};

use crate::frame::Happening;
use crate::kind::{Kind, category};
use crate::schema::Format;
use crate::state::State;

/// A thing rests on what is within this many metres beneath it.
const RESTING_GAP: f32 = 0.06;
/// No more things than this follow one jolt.
const MOST_CARRIED: usize = 200;
/// A thing is crushed once rock has gone this part of the way from its side to its middle.
const CRUSHING_DEPTH: f32 = 0.5;

impl State {
    /// Changes the velocity of all that rests on an entity, and of all that rests on that. Rock on a path
    /// starts and turns at once, which friction alone could not pass on in such weak gravity.
    pub fn jolt_load_of(&mut self, carrier: EntityId, change: Vec2) {
        let mut carried = vec![carrier];
        let mut next = 0;
        while let Some(&below) = carried.get(next).filter(|_| carried.len() <= MOST_CARRIED) {
            let mut above = self.resting_on(below).unwrap_or_default();
            above.retain(|id| !carried.contains(id));
            carried.extend(above);
            next += 1;
        }
        for &id in &carried[1..] {
            let velocity = self.world.entity(id).map(|it| it.velocity + change);
            _ = self.world.set_velocity(id, velocity.unwrap_or_default());
        }
    }

    /// The loose things that lie on an entity, and are on no joint.
    fn resting_on(&self, below: EntityId) -> Option<Vec<EntityId>> {
        let gravity = self.world.gravity();
        let down = (gravity != Vec2::ZERO).then(|| gravity * (RESTING_GAP / gravity.length()))?;
        let (pose, base) = (self.world.entity(below)?.pose, self.world.collider(below)?);
        let bounds = base
            .shapes()
            .map(|it| it.bounds(pose))
            .reduce(Aabb::union)?;
        let (middle, reach) = (bounds.center(), 0.5 * bounds.size().length() + RESTING_GAP);
        let rests = |id: EntityId| {
            // It is raised a little and lowered again, so that what only leans on a side is left out.
            let raised = self.pose_beside(id, middle)?.translated(-down);
            let pairs = self
                .world
                .collider(id)?
                .shapes()
                .flat_map(|it| base.shapes().map(move |other| (it, other)));
            let mut hits =
                pairs.filter_map(|(it, other)| it.at(raised).cast(2.0 * down, other.at(pose)));
            Some(hits.any(|hit| hit.normal.dot(down) < -0.5 * RESTING_GAP))
        };
        let near = self
            .world
            .peek_for(
                category::LOOSE,
                middle,
                Angle::ZERO,
                Angle::FULL_TURN,
                reach,
            )
            .ok()?;
        let loose = near
            .into_iter()
            .map(|it| it.entity)
            .filter(|&id| id != below && self.is_unjointed_and_loose(id));
        Some(loose.filter(|&id| rests(id) == Some(true)).collect())
    }

    /// Destroys the loose things that moving rock or a door has closed on. They would otherwise be forced
    /// through it, and shot out of the other side.
    pub fn crush_loose_things(&mut self) {
        if self.level.format() < Format::TWO {
            return;
        }
        let mut crushed = Vec::new();
        for actor in self
            .actors
            .iter()
            .filter(|it| matches!(it.kind, Kind::Rock | Kind::Door))
        {
            let is_moving = |it: Entity| {
                it.movement == Movement::Driven && (it.velocity != Vec2::ZERO || it.spin != 0.0)
            };
            if self.world.entity(actor.id).is_some_and(is_moving) {
                let touching = self
                    .world
                    .contacts_of(actor.id)
                    .filter_map(|it| it.other.entity());
                crushed
                    .extend(touching.filter(|&id| self.is_crushed_by(id, actor.id) == Some(true)));
            }
        }
        for id in crushed {
            self.crush(id);
        }
    }

    /// A barrel is lit, rock crumbles, a bullet is spent, and anything else is destroyed.
    pub fn crush(&mut self, id: EntityId) {
        let Some(&actor) = self.living(id) else {
            return;
        };
        match actor.kind {
            Kind::Barrel => self.ignite(id),
            Kind::Rock => {
                self.announce(
                    Happening::Crumbled,
                    Kind::Rock,
                    self.pose_of(&actor).position,
                );
                self.remove(id);
            }
            Kind::Bullet => _ = self.remove(id),
            _ => self.kill(id),
        }
    }

    fn is_crushed_by(&self, id: EntityId, crusher: EntityId) -> Option<bool> {
        let body = self
            .world
            .body(id)
            .filter(|_| self.is_unjointed_and_loose(id))?;
        let middle = body.center_of_mass();
        let own = self
            .world
            .collider(id)?
            .shapes()
            .filter_map(|it| it.at(body.pose()).project(middle));
        let thickness = own.fold(0.0, |depth, side| greater(depth, -side.distance));
        let gap = (self.nearest_point_of(crusher, middle)? - middle).length();
        Some(gap < (1.0 - CRUSHING_DEPTH) * thickness)
    }

    fn is_unjointed_and_loose(&self, id: EntityId) -> bool {
        self.is_loose(id) && self.world.joints_of(id).is_empty()
    }
}

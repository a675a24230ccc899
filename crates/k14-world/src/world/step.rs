//! Advancing time, and turning what the engine saw into events.

use k14_geom::Vec2;
use k14_physics::{Body, Touch};

use super::World;
use crate::entity::part_of;
use crate::{Collision, Error, Event, Movement, TERRAIN, Target};

impl World {
    /// Advances by `dt` seconds. Projectiles that hit something or left are gone afterwards.
    pub fn step(&mut self, dt: f32) -> Result<(), Error> {
        self.physics.step(dt)?;
        self.events.clear();
        self.report_hits_and_breaks();
        self.report_departures();
        self.remove_spent();
        Ok(())
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    fn report_hits_and_breaks(&mut self) {
        for index in 0..self.physics.events().len() {
            let touch = match self.physics.events()[index] {
                k14_physics::Event::Began(touch) => touch,
                k14_physics::Event::Broke(breakage) => {
                    self.rods.remove(&breakage.joint);
                    self.events.push(Event::Broke(breakage));
                    continue;
                }
                _ => continue,
            };
            let [first, second] = touch
                .parties
                .map(|party| Target::from_body_data(party.body_data));
            // A projectile may glance on to something else within the step, but only its first hit
            // counts.
            let is_spent = |target| self.record_of(target).is_some_and(|record| record.is_spent);
            if is_spent(first) || is_spent(second) {
                continue;
            }
            // A touch's normal runs from the first to the second, and each is told the one out of
            // the other.
            self.tell(first, second, -touch.normal, &touch);
            self.tell(second, first, touch.normal, &touch);
        }
    }

    /// Gives one side of a touch its event, if it is an entity.
    fn tell(&mut self, told: Target, other: Target, normal: Vec2, touch: &Touch) {
        let other_record = self.record_of(other).copied();
        let Some(record) = told.entity().and_then(|id| self.roster.get_mut(id).ok()) else {
            return;
        };
        let is_solid = !touch.is_sensor;
        record.is_spent = record.is_projectile() && is_solid;
        self.spent.extend(record.is_spent.then_some(record.id));
        self.events.push(Event::Hit(Collision {
            entity: record.id,
            other,
            other_categories: other_record.map_or(TERRAIN, |other| other.categories),
            other_source: other_record.and_then(|other| other.source),
            point: touch.point,
            normal,
            is_solid,
            part: touch.parties.into_iter().find_map(part_of),
            approach_speed: touch.approach_speed,
            impulse: touch.impulse,
        }));
    }

    /// An entity is reported as it goes out, and not again until it has been back in.
    fn report_departures(&mut self) {
        let bounds = self.planet.bounds();
        let is_outside = |body: &Body| !(bounds.min.y..=bounds.max.y).contains(&body.position().y);
        let mut doubtful = std::mem::take(&mut self.placed);
        for (_, body) in self.physics.stepped_bodies() {
            let record = self.record_of(Target::from_body_data(body.user_data()));
            let crossed = record.filter(|it| it.is_outside != is_outside(body));
            doubtful.extend(crossed.map(|it| it.id));
        }
        for id in doubtful {
            let Ok(record) = self.roster.get_mut(id) else {
                continue;
            };
            if record.movement == Movement::Fixed || record.is_spent {
                continue;
            }
            let Some(body) = self.physics.body(record.body) else {
                continue;
            };
            let was_outside = record.is_outside;
            record.is_outside = is_outside(body);
            if record.is_outside && !was_outside {
                self.events.push(Event::LeftAtmosphere(record.id));
                record.is_spent = record.is_projectile();
                self.spent.extend(record.is_spent.then_some(id));
            }
        }
    }
}

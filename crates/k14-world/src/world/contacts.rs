//! What an entity touches, and which pairs are not to.

use k14_physics::Party;

use super::World;
use crate::entity::part_of;
use crate::{Contact, EntityId, Error, Ground, Target};

impl World {
    /// What an entity touches, asleep or awake: one entry for each pair of convex pieces or edges.
    /// One that has been removed touches nothing. A mover has its own [`hits`](crate::Mover::hits).
    pub fn contacts_of(&self, id: EntityId) -> impl Iterator<Item = Contact> + '_ {
        let body = self.body_of(id).into_iter();
        let contacts = body.flat_map(|body| self.physics.contacts_of(body));
        contacts.filter_map(|contact| {
            let [_, other] = contact.parties;
            let (first, last) = (
                contact.points().first()?.point,
                contact.points().last()?.point,
            );
            let wrap = self.planet.wrap();
            Some(Contact {
                other: Target::from_body_data(other.body_data),
                part: part_of(other),
                point: wrap.normalize(first + 0.5 * wrap.offset(first, last)),
                normal: -contact.normal,
                force: contact.force(),
                is_solid: !contact.is_sensor,
            })
        })
    }

    /// The part of the terrain that a mover reports it stands on or has hit; `None` for an entity.
    pub fn part_of(&self, party: Party) -> Option<Ground> {
        part_of(party)
    }

    /// Lets an entity pass through one other or through all the terrain, with no events, or makes
    /// them collide again. The pair is forgotten when either is removed.
    pub fn set_pair_ignored(
        &mut self,
        id: EntityId,
        other: impl Into<Target>,
        is_ignored: bool,
    ) -> Result<(), Error> {
        let (a, b) = (self.body_of(id)?, self.body_id(other)?);
        Ok(self.physics.set_body_pair_ignored(a, b, is_ignored)?)
    }

    /// Whether [`set_pair_ignored`](Self::set_pair_ignored) holds for two things.
    pub fn is_pair_ignored(&self, id: EntityId, other: impl Into<Target>) -> bool {
        match (self.body_of(id), self.body_id(other)) {
            (Ok(a), Ok(b)) => self.physics.is_body_pair_ignored(a, b),
            _ => false,
        }
    }

    /// Lets an entity pass through one part of the terrain, as it must for a few steps to drop
    /// through a one-way rock; or makes them collide again.
    pub fn set_part_ignored(
        &mut self,
        id: EntityId,
        part: Ground,
        is_ignored: bool,
    ) -> Result<(), Error> {
        let (a, b) = (self.collider_of(id)?, self.collider_of_part(part)?);
        Ok(self.physics.set_collider_pair_ignored(a, b, is_ignored)?)
    }

    /// Whether [`set_part_ignored`](Self::set_part_ignored) holds for the two.
    pub fn is_part_ignored(&self, id: EntityId, part: Ground) -> bool {
        match (self.collider_of(id), self.collider_of_part(part)) {
            (Ok(a), Ok(b)) => self.physics.is_collider_pair_ignored(a, b),
            _ => false,
        }
    }
}

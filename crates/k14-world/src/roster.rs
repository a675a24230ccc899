//! What the world knows of each entity, beyond what the engine knows of its body.

use k14_physics::{BodyId, Categories};

use crate::{EntityId, Error, Movement};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    pub id: EntityId,
    pub body: BodyId,
    pub categories: Categories,
    pub movement: Movement,
    /// For a projectile, what fired it.
    pub source: Option<EntityId>,
    /// Whether the last step left it above or below the planet's bounds.
    pub is_outside: bool,
    /// A projectile that has hit something or left, and goes at the end of the step.
    pub is_spent: bool,
}

impl Record {
    pub fn is_projectile(&self) -> bool {
        self.source.is_some()
    }
}

/// The entities' records, in order of id.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    records: Vec<Record>,
    next_id: u32,
}

impl Roster {
    /// The records' ids rise, and are below `next_id`.
    #[cfg(feature = "serde")]
    pub fn of(records: Vec<Record>, next_id: u32) -> Self {
        Self { records, next_id }
    }

    /// The id that the next record must have.
    pub fn next_id(&self) -> Result<EntityId, Error> {
        if self.next_id == u32::MAX {
            return Err(Error::TooManyEntities);
        }
        Ok(EntityId(self.next_id))
    }

    pub fn push(&mut self, record: Record) {
        self.next_id = record.id.number() + 1;
        self.records.push(record);
    }

    pub fn get(&self, id: EntityId) -> Result<&Record, Error> {
        Ok(&self.records[self.index_of(id)?])
    }

    pub fn get_mut(&mut self, id: EntityId) -> Result<&mut Record, Error> {
        let index = self.index_of(id)?;
        Ok(&mut self.records[index])
    }

    pub fn iter(&self) -> impl Iterator<Item = &Record> {
        self.records.iter()
    }

    pub fn remove(&mut self, id: EntityId) -> Result<Record, Error> {
        Ok(self.records.remove(self.index_of(id)?))
    }

    fn index_of(&self, id: EntityId) -> Result<usize, Error> {
        self.records
            .binary_search_by_key(&id, |record| record.id)
            .map_err(|_| Error::NoSuchEntity)
    }
}

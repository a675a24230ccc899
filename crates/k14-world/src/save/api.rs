//! The ways in and out: bytes, and serde's traits.
//!
//! To serde a world is its bytes, so no format is given a float to round.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::error::LoadError;
use super::{envelope, state};
use crate::{EntityId, World};

impl World {
    /// Saves everything, at any time between calls: the terrain as it now is, the entities, the
    /// movers, the joints and the last step's events. [`from_bytes`](Self::from_bytes) gives back a
    /// world that is as good as a clone. Every later release will load it too, though its solver may
    /// round differently.
    pub fn to_bytes(&self) -> Vec<u8> {
        envelope::seal(&state::store(self))
    }

    /// Loads what [`to_bytes`](Self::to_bytes) saved. What is damaged, or is from a later version of
    /// the format, is refused.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        state::restore(envelope::open(bytes)?)
    }
}

/// The bytes of [`World::to_bytes`]: in base64 if the format is one for people to read.
impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.serialize_str(&STANDARD.encode(self.to_bytes()))
        } else {
            serializer.serialize_bytes(&self.to_bytes())
        }
    }
}

/// Refuses what [`World::from_bytes`] does, with the same messages.
impl<'de> Deserialize<'de> for World {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_string(WorldVisitor)
        } else {
            deserializer.deserialize_byte_buf(WorldVisitor)
        }
    }
}

struct WorldVisitor;

impl de::Visitor<'_> for WorldVisitor {
    type Value = World;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a saved world")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<World, E> {
        let damaged = |error| E::custom(format_args!("the save is damaged: {error}"));
        self.visit_bytes(&STANDARD.decode(text).map_err(damaged)?)
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<World, E> {
        World::from_bytes(bytes).map_err(E::custom)
    }
}

/// As its [`number`](EntityId::number).
impl Serialize for EntityId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.number().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for EntityId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u32::deserialize(deserializer).map(Self::from_number)
    }
}

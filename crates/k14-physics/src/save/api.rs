//! The ways in and out: bytes, and serde's traits.
//!
//! To serde a simulation is its envelope. So no format is given a float to round or an infinity to
//! refuse, and the checksum covers all of it in any.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::envelope::Envelope;
use super::error::LoadError;
use super::{mover, state};
use crate::body::BodyId;
use crate::collider::ColliderId;
use crate::joint::JointId;
use crate::mover::Mover;
use crate::simulation::Simulation;

impl Simulation {
    /// Saves everything, at any time between calls. [`from_bytes`](Self::from_bytes) gives back a
    /// simulation that is as good as a clone: the same calls give the same bits, events and ids.
    /// Every later release will load it too, though its solver may round differently.
    ///
    /// `Serialize` and `Deserialize` store the same, for a simulation that is part of a larger save.
    /// Ids and [`Mover`]s have them too.
    ///
    /// ```
    /// # use k14_physics::*;
    /// let mut simulation = Simulation::new(Settings::new(vec2(0.0, -10.0)))?;
    /// let ball = simulation.add_body(BodyDef::new(BodyKind::Dynamic, vec2(0.0, 5.0)))?;
    /// let mut loaded = Simulation::from_bytes(&simulation.to_bytes())?;
    ///
    /// simulation.step(0.1)?;
    /// loaded.step(0.1)?;
    /// assert_eq!(loaded.body(ball).map(Body::pose), simulation.body(ball).map(Body::pose));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        Envelope::seal(&state::store(self)).to_bytes()
    }

    /// Loads what [`to_bytes`](Self::to_bytes) saved. What is damaged, or is from a later version of
    /// the format, is refused in time and memory that go with its length.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        state::restore(Envelope::from_bytes(bytes)?.open()?)
    }
}

/// A version, a checksum, and the data of [`Simulation::to_bytes`]: in base64 if the format is one
/// for people to read.
impl Serialize for Simulation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Fields::seal(&state::store(self)).serialize(serializer)
    }
}

/// Refuses what [`Simulation::from_bytes`] does, with the same messages.
impl<'de> Deserialize<'de> for Simulation {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Fields::deserialize(deserializer)?.open();
        stored.and_then(state::restore).map_err(de::Error::custom)
    }
}

/// As a [`Simulation`] is, with a version and a checksum. Save the two at the same moment.
impl Serialize for Mover {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Fields::seal(&mover::store(self)).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Mover {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Fields::deserialize(deserializer)?.open();
        (stored.and_then(|it| mover::restore(&it))).map_err(de::Error::custom)
    }
}

/// The same in every version.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Save")]
struct Fields {
    version: u32,
    checksum: u32,
    data: Data,
}

impl Fields {
    fn seal(stored: &impl Serialize) -> Self {
        let envelope = Envelope::seal(stored);
        Self {
            version: envelope.version,
            checksum: envelope.checksum,
            data: Data(envelope.data),
        }
    }

    fn open<Stored: de::DeserializeOwned>(self) -> Result<Stored, LoadError> {
        let envelope = Envelope {
            version: self.version,
            checksum: self.checksum,
            data: self.data.0,
        };
        envelope.open()
    }
}

struct Data(Vec<u8>);

impl Serialize for Data {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.serialize_str(&STANDARD.encode(&self.0))
        } else {
            serializer.serialize_bytes(&self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_string(DataVisitor)
        } else {
            deserializer.deserialize_byte_buf(DataVisitor)
        }
    }
}

/// It takes either form whatever was asked for, since inside a flattened or an untagged value serde
/// calls every format readable.
struct DataVisitor;

impl de::Visitor<'_> for DataVisitor {
    type Value = Data;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the data of a save")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Data, E> {
        let damaged = |error| E::custom(format_args!("the save is damaged: {error}"));
        STANDARD.decode(text).map(Data).map_err(damaged)
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Data, E> {
        Ok(Data(bytes.to_vec()))
    }

    fn visit_byte_buf<E: de::Error>(self, bytes: Vec<u8>) -> Result<Data, E> {
        Ok(Data(bytes))
    }
}

macro_rules! stored_as_bits {
    ($($id:ty),+) => {$(
        /// As the number of [`to_bits`](Self::to_bits).
        impl Serialize for $id {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.to_bits().serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $id {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                u64::deserialize(deserializer).map(Self::from_bits)
            }
        }
    )+};
}

stored_as_bits!(BodyId, ColliderId, JointId);

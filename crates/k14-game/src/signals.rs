//! What entities tell each other.
//!
//! Built-in kinds use the typed methods. Scripts and outside behaviours reach the same values by
//! name, and may write any number there, so each is kept as the `f32` that they would read back.

use std::collections::BTreeMap;
use std::sync::Arc;

use k14_world::EntityId;

use crate::level::{LinkId, Links};
use crate::time::Ticks;

/// Past this many, new signals are ignored, so that no behaviour can fill memory with them.
const MAX_SIGNALS: usize = 12_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Signal {
    Beam,
    Attached,
    SilentUntil,
    Checkpoint,
    DoorCloses(LinkId),
}

impl Signal {
    /// These are format 1's names. An older level may be using any other for itself, so a new name
    /// must depend on the level's format.
    fn named(name: &str, links: &Links) -> Option<Self> {
        match name {
            "beam" => Some(Self::Beam),
            "attached" => Some(Self::Attached),
            "silent_until" => Some(Self::SilentUntil),
            "checkpoint" => Some(Self::Checkpoint),
            _ => links
                .find(name.strip_prefix("door:")?)
                .map(Self::DoorCloses),
        }
    }
}

/// On or off. One that a script has made negative is neither.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flag(f32);

impl Flag {
    pub fn is_on(self) -> bool {
        self.0 > 0.0
    }

    pub fn is_off(self) -> bool {
        self.0 == 0.0
    }
}

/// The tick at which something ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deadline(f32);

impl Deadline {
    pub fn at(tick: Ticks) -> Self {
        Self(tick.0 as f32)
    }

    pub fn is_ahead(self, now: Ticks) -> bool {
        (now.0 as f32) < self.0
    }

    /// Negative once it has passed.
    pub fn ticks_left(self, now: Ticks) -> f32 {
        self.0 - now.0 as f32
    }

    /// With `more` added to the time that is left, up to `most`.
    pub fn extended(self, now: Ticks, more: Ticks, most: Ticks) -> Self {
        let now = now.0 as f32;
        let later = k14_geom::greater(now, self.0) + more.0 as f32;
        Self(k14_geom::lesser(later, now + most.0 as f32))
    }
}

/// Every signal is 0 until it is set.
#[derive(Clone, Debug, Default)]
pub(crate) struct Signals {
    built_in: BTreeMap<Signal, f32>,
    /// Those that only scripts and outside behaviours know.
    others: BTreeMap<Arc<str>, f32>,
}

/// Between built-in kinds.
impl Signals {
    /// Whether the ship's beam is on.
    pub fn beam(&self) -> Flag {
        Flag(self.get(Signal::Beam))
    }

    pub fn set_beam(&mut self, is_on: bool) {
        self.set(Signal::Beam, is_on.into());
    }

    /// Whether the beam holds the orb.
    pub fn attached(&self) -> Flag {
        Flag(self.get(Signal::Attached))
    }

    pub fn set_attached(&mut self, is_attached: bool) {
        self.set(Signal::Attached, is_attached.into());
    }

    /// When turrets may fire again.
    pub fn silent_until(&self) -> Deadline {
        Deadline(self.get(Signal::SilentUntil))
    }

    pub fn set_silent_until(&mut self, deadline: Deadline) {
        self.set(Signal::SilentUntil, deadline.0);
    }

    /// Whether this is the checkpoint that the ship would come back to.
    pub fn is_checkpoint(&self, id: EntityId) -> bool {
        self.get(Signal::Checkpoint) == id.number() as f32
    }

    pub fn has_checkpoint(&self) -> bool {
        self.get(Signal::Checkpoint) != 0.0
    }

    pub fn set_checkpoint(&mut self, id: EntityId) {
        self.set(Signal::Checkpoint, id.number() as f32);
    }

    /// When the doors with this id are to close.
    pub fn door_closes(&self, door: LinkId) -> Deadline {
        Deadline(self.get(Signal::DoorCloses(door)))
    }

    pub fn set_door_closes(&mut self, door: LinkId, deadline: Deadline) {
        self.set(Signal::DoorCloses(door), deadline.0);
    }

    fn get(&self, signal: Signal) -> f32 {
        self.built_in.get(&signal).copied().unwrap_or(0.0)
    }

    fn set(&mut self, signal: Signal, value: f32) {
        if self.has_room() || self.built_in.contains_key(&signal) {
            self.built_in.insert(signal, value);
        }
    }

    fn has_room(&self) -> bool {
        self.built_in.len() + self.others.len() < MAX_SIGNALS
    }
}

/// By name.
impl Signals {
    pub fn get_named(&self, name: &str, links: &Links) -> f32 {
        match Signal::named(name, links) {
            Some(signal) => self.get(signal),
            None => self.others.get(name).copied().unwrap_or(0.0),
        }
    }

    pub fn set_named(&mut self, name: &str, links: &Links, value: f32) {
        if let Some(signal) = Signal::named(name, links) {
            self.set(signal, value);
        } else if let Some(known) = self.others.get_mut(name) {
            *known = value;
        } else if self.has_room() {
            self.others.insert(name.into(), value);
        }
    }
}

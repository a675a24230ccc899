//! A simulation as a whole.

use serde::{Deserialize, Serialize};

use super::{Body, Contacts, Event, Id, Joint, Piece, RemovedProxy, Vector};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Simulation {
    pub settings: Settings,
    pub clock: Clock,
    /// The pieces of each shape, which any number of colliders may share.
    pub shapes: Vec<Vec<Piece>>,
    /// In order of index.
    pub bodies: Vec<Body>,
    /// In an order in which they could have been added.
    pub joints: Vec<Joint>,
    /// Those that were removed since the last step, in order of index.
    pub removed_proxies: Vec<RemovedProxy>,
    pub free: FreeSlots,
    /// Pairs that pass through each other, in order of index.
    pub ignored_bodies: Vec<[u32; 2]>,
    pub ignored_colliders: Vec<[u32; 2]>,
    /// The rings of bodies that wake together.
    pub sleepers: Vec<Vec<u32>>,
    pub contacts: Contacts,
    pub pending: Pending,
    /// What the last step reported, and the bodies that it simulated.
    pub events: Vec<Event>,
    pub stepped_bodies: Vec<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub gravity: Vector,
    /// The start and the period.
    pub wrap: Option<[f32; 2]>,
    pub substeps: u8,
    pub sleeping: bool,
    pub bounce_threshold: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Clock {
    pub step_count: u64,
    /// Of the last step.
    pub dt: f32,
    pub usual_substep: f32,
}

/// The last of each is the next to be used.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FreeSlots {
    pub bodies: Vec<Id>,
    pub colliders: Vec<Id>,
    pub joints: Vec<Id>,
    pub proxies: Vec<u32>,
}

/// What the last step and the edits since have left for the next.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pending {
    pub edited_bodies: Vec<u32>,
    pub edited_proxies: Vec<u32>,
    /// Bodies that have started or stopped.
    pub changed: Vec<u32>,
    pub disturbed: Vec<[u32; 2]>,
    pub strained: Vec<u32>,
}

//! The contacts' working space, kept so that a step need not allocate.

use super::apart::Finding;
use super::contact::Change;
use super::load::Alarm;
use super::pair_map::PairKey;
use crate::adjacency::EdgeId;

#[derive(Debug, Default)]
pub(super) struct Scratch {
    pub new_pairs: Vec<PairKey>,
    /// Each has a list for each task.
    pub findings: Vec<Vec<(EdgeId, Finding)>>,
    pub outcomes: Vec<Vec<(EdgeId, Outcome)>>,
    /// The pairs that edits have put out of date.
    pub stale: Vec<EdgeId>,
    /// The dynamic proxies that are beside edited ground.
    pub bystanders: Vec<u32>,
}

/// What updating a contact found.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Outcome {
    /// The solver pushed on it before it counted as touching. That begins a touch, even if it has
    /// bounced clear.
    pub began_by_impulse: bool,
    pub is_disturbing: bool,
    pub change: Option<Change>,
    pub alarm: Alarm,
}

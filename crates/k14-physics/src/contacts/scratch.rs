//! The contacts' working space, kept so that a step need not allocate.

use super::apart::Finding;
use super::arrival::{Arrival, VelocitiesBefore};
use super::contact::Change;
use super::load::Alarm;
use crate::adjacency::EdgeId;
use crate::scene::PairKey;

#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub(super) new_pairs: Vec<PairKey>,
    /// Each has a list for each task.
    pub(super) findings: Vec<Vec<(EdgeId, Finding)>>,
    pub(super) outcomes: Vec<Vec<(EdgeId, Outcome)>>,
    /// The pairs that edits have put out of date.
    pub(super) stale: Vec<EdgeId>,
    /// The dynamic proxies that are beside edited ground.
    pub(super) bystanders: Vec<u32>,
    /// The pairs of colliders whose touch is kept open while one gets new proxies, in order.
    pub(super) kept_open: Vec<PairKey>,
    /// For pairs that a platform lets through, in order: how deep the rider was in other ground as
    /// the step began, in metres.
    pub(super) depths_before: Vec<(EdgeId, f32)>,
    pub(super) arrivals: Vec<Arrival>,
    pub(super) velocities_before: VelocitiesBefore,
}

/// What updating a contact found.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Outcome {
    /// The solver pushed on it before it counted as touching. That begins a touch, even if it has
    /// bounced clear.
    pub began_by_impulse: bool,
    pub is_disturbing: bool,
    pub oddity: Option<Oddity>,
    pub change: Option<Change>,
    pub alarm: Alarm,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Oddity {
    /// A belt pulls on it.
    Driven,
    /// It has points on a one-way platform that does not hold.
    LetThrough,
}

impl Outcome {
    pub fn is_beginning(&self) -> bool {
        self.began_by_impulse || self.change == Some(Change::BeganTouching)
    }
}

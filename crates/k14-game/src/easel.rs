//! Drawings as they are made. What an entity draws in one tick takes the place of what it drew before.

use std::collections::BTreeMap;
use std::sync::Arc;

use k14_world::EntityId;

use crate::drawing::{Drawings, MAX_PRIMITIVES, MAX_WEIGHT, Primitive};
use crate::refusal::Refusal;

#[derive(Clone, Debug, Default)]
pub(crate) struct Easel {
    shown: Drawings,
    /// What has been drawn in this tick.
    sketches: BTreeMap<EntityId, Vec<Primitive>>,
    /// Of each entity's sketch, or else of what it shows.
    weights: BTreeMap<EntityId, u32>,
    weight: u32,
}

impl Easel {
    pub fn shown(&self) -> &Drawings {
        &self.shown
    }

    /// Starts an entity's drawing for this tick, unless it has. Returns that drawing's weight so far.
    pub fn begin(&mut self, id: EntityId) -> u32 {
        if !self.sketches.contains_key(&id) {
            self.clear(id);
        }
        self.weights.get(&id).copied().unwrap_or(0)
    }

    pub fn clear(&mut self, id: EntityId) {
        if let Some(weight) = self.weights.remove(&id) {
            self.weight -= weight;
            self.sketches.insert(id, Vec::new());
        }
    }

    pub fn add(&mut self, id: EntityId, primitive: Primitive) -> Result<(), Refusal> {
        self.begin(id);
        let (sketch, weight) = (self.sketches.entry(id).or_default(), primitive.weight());
        if sketch.len() >= MAX_PRIMITIVES {
            let cause = format!("it drew more than {MAX_PRIMITIVES} shapes in one tick");
            return Err(Refusal::new(cause, "draw fewer"));
        }
        if self.weight + weight > MAX_WEIGHT {
            return Err(Refusal::new(
                "too much has been drawn",
                "draw fewer shapes, or smaller",
            ));
        }
        sketch.push(primitive);
        *self.weights.entry(id).or_default() += weight;
        self.weight += weight;
        Ok(())
    }

    /// Gives frames this tick's drawings. One that is the same as before changes nothing.
    pub fn show(&mut self) {
        for (id, sketch) in std::mem::take(&mut self.sketches) {
            if self.shown.of(id.number()) == sketch {
                continue;
            }
            let shown = Arc::make_mut(&mut self.shown.0);
            if sketch.is_empty() {
                shown.remove(&id.number());
            } else {
                shown.insert(id.number(), Arc::new(sketch));
            }
        }
    }
}

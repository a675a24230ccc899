//! A place that the ship comes back to, once it has passed by.
//!
//! Appearance: `active` while it is the one that the ship would come back to.

use super::def::KindDef;
use super::sensing::ship_in_reach;
use crate::behaviour::{Behaviour, Context};
use crate::frame::Happening;
use crate::kind::Kind;
use crate::schema::Format;

/// In metres.
const REACH: f32 = 4.0;

pub(super) const DEF: KindDef = KindDef {
    behaviour: |_| Box::new(Checkpoint),
    scripts_may_create: true,
    ..KindDef::new(Kind::Checkpoint, "checkpoint", Format::ONE)
};

#[derive(Clone, Debug)]
struct Checkpoint;

impl Behaviour for Checkpoint {
    fn step(&mut self, cx: &mut Context<'_>) {
        let id = cx.id();
        let is_passed = ship_in_reach(cx, |offset| offset.length() <= REACH).is_some();
        if is_passed && cx.set_checkpoint() {
            cx.signals_mut().set_checkpoint(id);
            cx.announce(Happening::Activated);
        }
        cx.appearance().active = cx.signals().is_checkpoint(id);
    }
}

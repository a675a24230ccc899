//! A place that the ship comes back to, once it has passed by.
//!
//! Appearance: `active` while it is the one that the ship would come back to.

use k14_geom::Vec2;

use super::def::KindDef;
use super::sensing::{is_clear, ship_in_reach};
use crate::behaviour::{Behaviour, Context};
use crate::frame::Happening;
use crate::kind::Kind;
use crate::schema::Format;

/// In metres.
const REACH: f32 = 4.0;

pub(super) const DEF: KindDef = KindDef {
    behaviour: |_| Box::<Checkpoint>::default(),
    scripts_may_create: true,
    ..KindDef::new(Kind::Checkpoint, "checkpoint", Format::ONE)
};

#[derive(Clone, Debug, Default)]
struct Checkpoint {
    /// If it has served the ship since that came into reach, whether the ship then had the orb.
    served: Option<bool>,
}

/// Whether the checkpoint that is in force reaches the ship too. Two would otherwise take turns.
fn is_served_already(cx: &mut Context<'_>, to_ship: Vec2) -> bool {
    let (place, is_up_to_date) = cx.checkpoint();
    let way = cx.offset(place, cx.pose().position + to_ship);
    cx.signals().has_checkpoint()
        && is_up_to_date
        && way.length() <= REACH
        && is_clear(cx, place, way)
}

impl Behaviour for Checkpoint {
    fn step(&mut self, cx: &mut Context<'_>) {
        let id = cx.id();
        match ship_in_reach(cx, |offset| offset.length() <= REACH) {
            None => self.served = None,
            Some(way) if self.served != Some(cx.is_carrying()) && !is_served_already(cx, way) => {
                self.served = Some(cx.is_carrying());
                if cx.set_checkpoint() {
                    cx.signals_mut().set_checkpoint(id);
                    cx.announce(Happening::Activated);
                }
            }
            Some(_) => {}
        }
        cx.appearance().active = cx.signals().is_checkpoint(id);
    }
}

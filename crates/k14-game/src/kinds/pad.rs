//! Where the ship can land, refuel, and come back to after a death. The landing is the ship's doing.
//!
//! Appearance: `active` while it is where the ship would come back; `thrusting` while fuel flows.

use k14_geom::{Vec2, lesser, vec2};

use super::def::{KindDef, Placing, block};
use crate::behaviour::{Behaviour, Context};
use crate::kind::{Kind, category};
use crate::schema::Format;
use crate::time::TICK;

pub(crate) const SIZE: Vec2 = vec2(3.0, 0.3);
/// From the pad's centre to that of a ship on it, in metres. The hull is held just clear, so that every
/// landing is a new touch.
pub(crate) const SEAT_HEIGHT: f32 = 0.5 * SIZE.y + 1.0 / 3.0 + 0.05;
/// Fuel a second.
const FLOW: f32 = 400.0;

pub(super) const DEF: KindDef = KindDef {
    placing: Placing::standing(SIZE),
    body: |_| block(SIZE, category::FUEL),
    behaviour: |_| Box::new(Pad),
    scripts_may_create: true,
    crowd_reach: Some(1.6),
    ..KindDef::new(Kind::Pad, "pad", Format::TWO)
};

#[derive(Clone, Debug)]
struct Pad;

impl Behaviour for Pad {
    fn step(&mut self, cx: &mut Context<'_>) {
        let id = cx.id();
        let has_ship = cx
            .ship()
            .is_some_and(|ship| cx.carrier_of(ship) == Some(id));
        let lacking = cx.full_tank() - cx.fuel();
        let is_flowing = has_ship && lacking > 0.0;
        if is_flowing {
            cx.add_fuel(lesser(lacking, FLOW * TICK));
        }
        cx.appearance().thrusting = is_flowing;
        cx.appearance().active = cx.signals().is_checkpoint(id);
    }
}

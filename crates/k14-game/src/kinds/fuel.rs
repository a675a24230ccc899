//! A pod that a ship drains by beaming just above it.
//!
//! Appearance: `active`, with `line` to the ship, while it is being drained; `glow` is the part
//! that is gone.

use k14_geom::{Aabb, Vec2, vec2};
use k14_world::Collision;

use super::def::{KindDef, Placing, block};
use super::sensing::{is_shot_by_ship, ship_in_reach};
use super::ship::BEAM_BURN;
use crate::behaviour::{Behaviour, Context};
use crate::frame::Happening;
use crate::kind::{Kind, category};
use crate::schema::Format;
use crate::time::{TICK, Ticks};

const SIZE: Vec2 = vec2(1.0, 1.0);
const FUEL_IN_POD: f32 = 286.0;
const REFUEL_TIME: Ticks = Ticks::from_seconds(0.8);
/// What the tank gains from a pod, once the beam is paid for.
pub(crate) const NET_FUEL_IN_POD: f32 = FUEL_IN_POD - BEAM_BURN * TICK * REFUEL_TIME.0 as f32;
/// Where the ship must be, in the pod's own frame.
pub(crate) const REFUEL_ZONE: Aabb = Aabb::new(vec2(-1.2, 0.0), vec2(1.2, 3.2));
const POINTS_FOR_COLLECTING: u32 = 300;
const POINTS_FOR_SHOOTING: u32 = 150;

pub(super) const DEF: KindDef = KindDef {
    placing: Placing::standing(SIZE),
    body: |_| block(SIZE, category::FUEL),
    behaviour: |_| Box::<Fuel>::default(),
    scripts_may_create: true,
    ..KindDef::new(Kind::Fuel, "fuel", Format::ONE)
};

#[derive(Clone, Debug, Default)]
struct Fuel {
    drained: Ticks,
}

/// The way to the ship, if it is drawing fuel.
fn hose(cx: &mut Context<'_>) -> Option<Vec2> {
    if !cx.signals().beam().is_on() {
        return None;
    }
    let to_local = cx.pose().rotation.inverse();
    ship_in_reach(cx, |offset| REFUEL_ZONE.contains(to_local.apply(offset)))
}

impl Behaviour for Fuel {
    fn step(&mut self, cx: &mut Context<'_>) {
        let hose = hose(cx);
        cx.appearance().line = hose.unwrap_or_default();
        cx.appearance().active = hose.is_some();
        if hose.is_none() {
            return;
        }
        self.drained = self.drained + Ticks(1);
        cx.add_fuel(FUEL_IN_POD / REFUEL_TIME.0 as f32);
        cx.appearance().glow = self.drained.seconds() / REFUEL_TIME.seconds();
        if self.drained == REFUEL_TIME {
            cx.score(POINTS_FOR_COLLECTING);
            cx.announce(Happening::Activated);
            cx.remove(cx.id());
        }
    }

    fn hit_entity(&mut self, cx: &mut Context<'_>, hit: &Collision) {
        if is_shot_by_ship(cx, hit) {
            cx.score(POINTS_FOR_SHOOTING);
            cx.kill(cx.id());
        }
    }
}

//! What the ship has come for. It is fixed until the tractor beam lifts it.

use k14_geom::{Shape, Vec2};
use k14_world::Collision;

use super::def::{KindDef, Placing, solid};
use super::sensing::is_nudge;
use super::ship::DRAG;
use crate::behaviour::{Behaviour, Context};
use crate::kind::{Kind, category};
use crate::schema::Format;

/// In metres.
pub(crate) const RADIUS: f32 = 0.35;
/// How high its pedestal holds its centre, in metres.
const HEIGHT: f32 = 1.0;

pub(super) const DEF: KindDef = KindDef {
    placing: Placing::Standing(HEIGHT),
    is_unique: true,
    body: |_| solid(Shape::circle(RADIUS), category::PRIZE),
    behaviour: |_| Box::new(Orb),
    crowd_reach: None,
    ..KindDef::new(Kind::Orb, "orb", Format::ONE)
};

#[derive(Clone, Debug)]
struct Orb;

fn break_if_carried(cx: &mut Context<'_>) {
    if cx.ship().is_some_and(|ship| cx.are_joined(ship, cx.id())) {
        cx.kill(cx.id());
    }
}

impl Behaviour for Orb {
    fn step(&mut self, cx: &mut Context<'_>) {
        if cx.velocity() != Vec2::ZERO {
            _ = cx.apply_force(-DRAG * cx.velocity());
        }
    }

    fn hit_surface(&mut self, cx: &mut Context<'_>, _: &Collision) {
        break_if_carried(cx);
    }

    fn hit_entity(&mut self, cx: &mut Context<'_>, hit: &Collision) {
        if hit.is_solid && !hit.other_categories.matches(category::BULLET) && !is_nudge(cx, hit) {
            break_if_carried(cx);
        }
    }
}

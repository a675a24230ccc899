//! A loose drum that a shot, a laser, a blast or a hard knock sets off.
//!
//! Appearance: `active` from when it is lit until it goes off.

use k14_geom::{Vec2, vec2};
use k14_world::Collision;

use super::def::{KindDef, Placing, block};
use super::sensing::is_hard;
use crate::behaviour::{Behaviour, Context};
use crate::blueprint::loose;
use crate::kind::{Kind, category};
use crate::schema::Format;
use crate::time::Ticks;

const SIZE: Vec2 = vec2(0.8, 1.0);
/// In kilograms.
const MASS: f32 = 0.8;
/// From a blast or a laser to its own blast, so that a chain can be seen to run.
const FUSE: Ticks = Ticks::from_seconds(0.12);

pub(super) const DEF: KindDef = KindDef {
    placing: Placing::standing(SIZE),
    most_per_square_metre: Some(4),
    body: |_| loose(block(SIZE, category::LOOSE)).mass(MASS),
    behaviour: |_| Box::<Barrel>::default(),
    scripts_may_create: true,
    crowd_reach: Some(0.65),
    ..KindDef::new(Kind::Barrel, "barrel", Format::TWO)
};

#[derive(Clone, Debug, Default)]
struct Barrel {
    goes_off_at: Option<Ticks>,
}

fn go_off(cx: &mut Context<'_>) {
    cx.blast(cx.pose().position);
    cx.kill(cx.id());
}

impl Behaviour for Barrel {
    fn step(&mut self, cx: &mut Context<'_>) {
        if cx.was_blasted() {
            self.goes_off_at.get_or_insert(cx.now() + FUSE);
            cx.appearance().active = true;
        }
        if self.goes_off_at.is_some_and(|at| cx.now() >= at) {
            go_off(cx);
        }
    }

    fn hit_surface(&mut self, cx: &mut Context<'_>, hit: &Collision) {
        self.hit_entity(cx, hit);
    }

    fn hit_entity(&mut self, cx: &mut Context<'_>, hit: &Collision) {
        // One that a blast has lit is thrown too, and keeps to its fuse.
        let is_lit = self.goes_off_at.is_some();
        if cx.fired_by(hit).is_some() || (is_hard(hit) && !is_lit) {
            go_off(cx);
        }
    }
}

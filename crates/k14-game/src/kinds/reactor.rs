//! Shooting it silences the turrets, and at last melts it down.
//!
//! Appearance: `active` while the turrets are silent; `glow` is how near it is to melting.

use k14_geom::{Vec2, lesser, vec2};
use k14_world::Collision;

use super::def::{KindDef, Placing, block};
use super::sensing::is_shot_by_ship;
use crate::behaviour::{Behaviour, Context};
use crate::kind::{Kind, category};
use crate::schema::Format;
use crate::time::Ticks;

const SIZE: Vec2 = vec2(1.6, 1.6);
const HITS_TO_MELT: u32 = 15;
const SILENCE_PER_HIT: Ticks = Ticks::from_seconds(2.0);
const LONGEST_SILENCE: Ticks = Ticks::from_seconds(15.0);
const MELTDOWN: Ticks = Ticks::from_seconds(10.0);

pub(super) const DEF: KindDef = KindDef {
    placing: Placing::standing(SIZE),
    body: |_| block(SIZE, category::PRIZE),
    behaviour: |_| Box::<Reactor>::default(),
    scripts_may_create: true,
    ..KindDef::new(Kind::Reactor, "reactor", Format::ONE)
};

#[derive(Clone, Debug, Default)]
struct Reactor {
    hits: u32,
}

impl Behaviour for Reactor {
    fn step(&mut self, cx: &mut Context<'_>) {
        cx.appearance().active = cx.signals().silent_until().is_ahead(cx.now());
    }

    fn hit_entity(&mut self, cx: &mut Context<'_>, hit: &Collision) {
        if !is_shot_by_ship(cx, hit) {
            return;
        }
        self.hits += 1;
        let silence = cx.signals().silent_until();
        let longer = silence.extended(cx.now(), SILENCE_PER_HIT, LONGEST_SILENCE);
        cx.signals_mut().set_silent_until(longer);
        cx.appearance().glow = lesser(1.0, self.hits as f32 / HITS_TO_MELT as f32);
        if self.hits == HITS_TO_MELT {
            cx.start_meltdown(MELTDOWN);
        }
    }
}

//! Fuel, the reactor and checkpoints.

use k14_geom::{Aabb, Vec2, greater, lesser, vec2};
use k14_world::Collision;

use super::{is_shot_by_ship, signal};
use crate::{Behaviour, Context, Happening, Ticks, category};

const FUEL_IN_POD: f32 = 286.0;
const REFUEL_TIME: Ticks = Ticks::from_seconds(0.8);
/// Where the ship must be, in the pod's own frame.
const REFUEL_ZONE: Aabb = Aabb::new(vec2(-1.2, 0.0), vec2(1.2, 3.2));
const POINTS_FOR_COLLECTING: u32 = 300;
const POINTS_FOR_SHOOTING: u32 = 150;

const HITS_TO_MELT: u32 = 15;
const SILENCE_PER_HIT: Ticks = Ticks::from_seconds(2.0);
const LONGEST_SILENCE: Ticks = Ticks::from_seconds(15.0);
const MELTDOWN: Ticks = Ticks::from_seconds(10.0);

const CHECKPOINT_REACH: f32 = 4.0;

/// The way to the ship, if `is_near` accepts it and there is no rock between.
fn ship_in_reach(cx: &mut Context<'_>, is_near: impl Fn(Vec2) -> bool) -> Option<Vec2> {
    let (here, offset) = (cx.pose().position, cx.offset_to(cx.ship()?)?);
    (is_near(offset) && cx.raycast(here, here + offset, category::TERRAIN).is_none())
        .then_some(offset)
}

#[derive(Clone, Debug, Default)]
pub(super) struct Fuel {
    drained: Ticks,
}

impl Behaviour for Fuel {
    fn step(&mut self, cx: &mut Context<'_>) {
        let to_local = cx.pose().rotation.inverse();
        let is_beaming = cx.signal(signal::BEAM) > 0.0;
        let hose = is_beaming
            .then(|| ship_in_reach(cx, |offset| REFUEL_ZONE.contains(to_local.apply(offset))))
            .flatten();
        (cx.appearance().line, cx.appearance().active) = (hose.unwrap_or_default(), hose.is_some());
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

#[derive(Clone, Debug, Default)]
pub(super) struct Reactor {
    hits: u32,
}

impl Behaviour for Reactor {
    fn step(&mut self, cx: &mut Context<'_>) {
        cx.appearance().active = (cx.now().0 as f32) < cx.signal(signal::SILENT_UNTIL);
    }

    fn hit_entity(&mut self, cx: &mut Context<'_>, hit: &Collision) {
        if !is_shot_by_ship(cx, hit) {
            return;
        }
        self.hits += 1;
        let now = cx.now().0 as f32;
        let silent_until = greater(now, cx.signal(signal::SILENT_UNTIL)) + SILENCE_PER_HIT.0 as f32;
        cx.set_signal(
            signal::SILENT_UNTIL,
            lesser(silent_until, now + LONGEST_SILENCE.0 as f32),
        );
        cx.appearance().glow = lesser(1.0, self.hits as f32 / HITS_TO_MELT as f32);
        if self.hits == HITS_TO_MELT {
            cx.start_meltdown(MELTDOWN);
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Checkpoint;

/// The id of the checkpoint that the ship would come back to.
const CURRENT_CHECKPOINT: &str = "checkpoint";

impl Behaviour for Checkpoint {
    fn step(&mut self, cx: &mut Context<'_>) {
        let own = cx.id().number() as f32;
        if ship_in_reach(cx, |offset| offset.length() <= CHECKPOINT_REACH).is_some()
            && cx.set_checkpoint()
        {
            cx.set_signal(CURRENT_CHECKPOINT, own);
            cx.announce(Happening::Activated);
        }
        cx.appearance().active = cx.signal(CURRENT_CHECKPOINT) == own;
    }
}

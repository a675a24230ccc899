use std::sync::Arc;

use k14_geom::Vec2;
use k14_world::Collision;

use super::{is_shot_by_ship, signal};
use crate::{Behaviour, Context, Happening, Placement, TICK, Ticks};

pub(crate) const OPEN_FOR: Ticks = Ticks::from_seconds(7.65);
const SLIDE_TIME: Ticks = Ticks::from_seconds(0.9);

#[derive(Clone, Debug)]
pub(super) struct Door {
    signal: Arc<str>,
    home: Vec2,
    slide: Vec2,
    opened: Ticks,
}

impl Door {
    pub fn new(placement: &Placement) -> Self {
        Self {
            signal: signal::door(&placement.link).into(),
            home: placement.pose.position,
            slide: placement.slide,
            opened: Ticks(0),
        }
    }
}

/// The part of a door's open time that is left.
fn time_left(cx: &Context<'_>, signal: &str) -> f32 {
    k14_geom::greater(0.0, cx.signal(signal) - cx.now().0 as f32) / OPEN_FOR.0 as f32
}

impl Behaviour for Door {
    fn step(&mut self, cx: &mut Context<'_>) {
        cx.appearance().glow = time_left(cx, &self.signal);
        let before = self.opened;
        self.opened = if cx.appearance().glow > 0.0 {
            (before + Ticks(1)).min(SLIDE_TIME)
        } else {
            before - Ticks(1)
        };
        // Steering for the exact place each tick keeps rounding from building up.
        let goal = self.home + self.slide * (self.opened.seconds() / SLIDE_TIME.seconds());
        _ = cx.set_velocity(if self.opened == before {
            Vec2::ZERO
        } else {
            cx.offset(cx.pose().position, goal) / TICK
        });
    }
}

#[derive(Clone, Debug)]
pub(super) struct Switch {
    signal: Arc<str>,
}

impl Switch {
    pub fn new(door: &str) -> Self {
        Self {
            signal: signal::door(door).into(),
        }
    }
}

impl Behaviour for Switch {
    fn step(&mut self, cx: &mut Context<'_>) {
        cx.appearance().glow = time_left(cx, &self.signal);
    }

    fn hit_entity(&mut self, cx: &mut Context<'_>, hit: &Collision) {
        if is_shot_by_ship(cx, hit) {
            cx.set_signal(&self.signal, (cx.now() + OPEN_FOR).0 as f32);
            cx.announce(Happening::Activated);
        }
    }
}

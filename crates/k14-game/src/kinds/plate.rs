//! Holds the doors with one id open while enough weight rests on it.
//!
//! Appearance: `active` while it is pressed; `glow` is the part that it bears of what it needs.

use k14_geom::{Vec2, lesser, vec2};

use super::def::{KindDef, NumberKey, Placing, block};
use super::switch::{OPENS, read_door};
use crate::behaviour::{Behaviour, Context};
use crate::frame::Happening;
use crate::kind::{Kind, category};
use crate::level::LinkId;
use crate::schema::Format;
use crate::signals::Deadline;
use crate::time::Ticks;

const SIZE: Vec2 = vec2(1.6, 0.2);
/// This part of what it needs is enough, since a weight is measured from forces that are never exact.
const LENIENCY: f32 = 0.97;
/// A change must last this long, so that neither a blow nor a bounce counts.
const STEADY_FOR: Ticks = Ticks::from_seconds(0.2);
/// Long enough for a door that steps before the plate to see it.
const HOLD: Ticks = Ticks(2);

/// In kilograms.
pub(super) const NEEDS: NumberKey =
    NumberKey::new("needs", Format::TWO, 0.01..=1e6).with_default(0.5);

pub(super) const DEF: KindDef = KindDef {
    placing: Placing::standing(SIZE),
    numbers: &[NEEDS],
    keys: &[OPENS],
    read: read_door,
    body: |_| block(SIZE, category::SWITCH),
    behaviour: |placement| {
        Box::new(Plate {
            door: placement.link_id,
            needs: NEEDS.value(placement),
            is_pressed: false,
            changed_for: Ticks(0),
        })
    },
    ..KindDef::new(Kind::Plate, "plate", Format::TWO)
};

#[derive(Clone, Debug)]
struct Plate {
    door: LinkId,
    needs: f32,
    is_pressed: bool,
    /// How long its load has said otherwise.
    changed_for: Ticks,
}

impl Behaviour for Plate {
    fn step(&mut self, cx: &mut Context<'_>) {
        let part = cx.load() / self.needs;
        let has_changed = (part >= LENIENCY) != self.is_pressed;
        self.changed_for = if has_changed {
            self.changed_for + Ticks(1)
        } else {
            Ticks(0)
        };
        if self.changed_for == STEADY_FOR {
            (self.is_pressed, self.changed_for) = (!self.is_pressed, Ticks(0));
            if self.is_pressed {
                cx.announce(Happening::Activated);
            }
        }
        cx.appearance().active = self.is_pressed;
        cx.appearance().glow = if self.is_pressed {
            1.0
        } else {
            lesser(1.0, part)
        };
        let until = cx.now() + HOLD;
        if self.is_pressed && !cx.signals().door_closes(self.door).is_ahead(until) {
            cx.signals_mut()
                .set_door_closes(self.door, Deadline::at(until));
        }
    }
}

//! Opens the doors with one id when the ship shoots it.
//!
//! Appearance: `glow` is the part of its doors' open time that is left.

use k14_geom::{Vec2, vec2};
use k14_world::Collision;

use super::def::{KindDef, Placing, Site, block};
use super::door::time_left;
use super::sensing::is_shot_by_ship;
use crate::behaviour::{Behaviour, Context};
use crate::frame::Happening;
use crate::kind::{Kind, category};
use crate::level::{LinkId, Placement};
use crate::schema::{Fields, Format, Key};
use crate::signals::Deadline;
use crate::text::nearest_word;

const SIZE: Vec2 = vec2(0.6, 0.5);

pub(super) const OPENS: Key<'_> = Key::new("opens", Format::ONE);

pub(super) const DEF: KindDef = KindDef {
    placing: Placing::standing(SIZE),
    keys: &[OPENS],
    read: read_door,
    body: |_| block(SIZE, category::SWITCH),
    behaviour: |placement| {
        Box::new(Switch {
            door: placement.link_id,
        })
    },
    ..KindDef::new(Kind::Switch, "switch", Format::ONE)
};

pub(super) fn read_door(fields: &Fields<'_>, site: &mut Site, placement: &mut Placement) {
    let written = fields.require(OPENS, "\"gate\"");
    let Some(door) = written.and_then(|fields| fields.word(OPENS)) else {
        return;
    };
    if site.links.find(&door).is_none() && !fields.document.has_too_many_faults() {
        let remedy = match site.links.ids() {
            [] => "add a door with that id".into(),
            ids => nearest_word(&door, ids.iter().map(String::as_str)),
        };
        fields.report(OPENS, format!("no door has the id `{door:.40}`"), remedy);
    }
    placement.link = door;
}

#[derive(Clone, Debug)]
struct Switch {
    door: LinkId,
}

impl Behaviour for Switch {
    fn step(&mut self, cx: &mut Context<'_>) {
        cx.appearance().glow = time_left(cx, self.door);
    }

    fn hit_entity(&mut self, cx: &mut Context<'_>, hit: &Collision) {
        if is_shot_by_ship(cx, hit) {
            let closes = Deadline::at(cx.now() + cx.open_time(self.door));
            cx.signals_mut().set_door_closes(self.door, closes);
            cx.announce(Happening::Activated);
        }
    }
}

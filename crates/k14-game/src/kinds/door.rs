//! Rock that slides open for a while when one of its switches is shot.
//!
//! Appearance: `glow` is the part of its open time that is left.

use k14_geom::{Aabb, Pose, Vec2, greater};
use k14_world::{EntityDef, Movement};

use super::def::{KindDef, NumberKey, Placing, Site};
use crate::behaviour::{Behaviour, Context};
use crate::kind::{Kind, category};
use crate::level::{LinkId, Placement, USUAL_OPEN_SECONDS};
use crate::schema::{Fields, Format, Key};
use crate::time::{TICK, Ticks};

const SLIDE_TIME: Ticks = Ticks::from_seconds(0.9);

const OUTLINE: Key<'_> = Key::new("outline", Format::ONE);
const SLIDE: Key<'_> = Key::new("slide", Format::ONE);

const OPEN_FOR: NumberKey =
    NumberKey::new("open_for", Format::TWO, 0.1..=86_400.0).with_default(USUAL_OPEN_SECONDS);

pub(super) const DEF: KindDef = KindDef {
    placing: Placing::ByItsOwnKeys,
    needs_id: true,
    numbers: &[OPEN_FOR],
    keys: &[OUTLINE, SLIDE],
    read,
    body,
    behaviour: |placement| {
        Box::new(Door {
            link: placement.link_id,
            home: placement.pose.position,
            slide: placement.slide,
            opened: Ticks(0),
        })
    },
    crowd_reach: None,
    ..KindDef::new(Kind::Door, "door", Format::ONE)
};

fn read(fields: &Fields<'_>, site: &mut Site, placement: &mut Placement) {
    if let Some((link, seconds)) = site.links.find(&placement.link).zip(OPEN_FOR.of(placement)) {
        site.links.keep_open_for(link, Ticks::from_seconds(seconds));
    }
    if fields.require(SLIDE, "[-6, 0]").is_some() {
        placement.slide = fields.point(SLIDE).unwrap_or_default();
    }
    let middle_of = |points: &[Vec2]| Aabb::of_points(points.iter().copied()).center();
    let Some((outline, middle)) = fields.outline(OUTLINE, middle_of) else {
        return;
    };
    if let Some(world) = &mut site.trial
        && let Err(error) = world.spawn(EntityDef::outline(&outline, middle))
    {
        fields.report(
            OUTLINE,
            format!("the door is too large: {error}"),
            "make it smaller or the surface wider",
        );
    }
    placement.pose = Pose::from(middle);
    placement.outline = Some(outline);
}

fn body(placement: &Placement) -> EntityDef {
    let shaped = match &placement.outline {
        Some(outline) => EntityDef::outline(outline, Pose::IDENTITY),
        None => EntityDef::marker(Pose::IDENTITY),
    };
    shaped
        .categories(category::TERRAIN)
        .movement(Movement::Driven)
}

/// The part of a door's open time that is left.
pub(super) fn time_left(cx: &Context<'_>, door: LinkId) -> f32 {
    let ticks_left = cx.signals().door_closes(door).ticks_left(cx.now());
    greater(0.0, ticks_left) / cx.open_time(door).0 as f32
}

#[derive(Clone, Debug)]
struct Door {
    link: LinkId,
    /// Where it is when shut.
    home: Vec2,
    slide: Vec2,
    /// How far it has slid, as the time that took.
    opened: Ticks,
}

impl Behaviour for Door {
    fn step(&mut self, cx: &mut Context<'_>) {
        let time_left = time_left(cx, self.link);
        cx.appearance().glow = time_left;
        let before = self.opened;
        self.opened = if time_left > 0.0 {
            (before + Ticks(1)).min(SLIDE_TIME)
        } else {
            before - Ticks(1)
        };
        let velocity = if self.opened == before {
            Vec2::ZERO
        } else {
            // Steering for the exact place each tick keeps rounding from building up.
            let goal = self.home + self.slide * (self.opened.seconds() / SLIDE_TIME.seconds());
            cx.offset(cx.pose().position, goal) / TICK
        };
        _ = cx.set_velocity(velocity);
    }
}

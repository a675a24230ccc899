//! Questions that several kinds ask.

use k14_geom::Vec2;
use k14_world::Collision;

use crate::behaviour::Context;
use crate::kind::{Kind, category};

pub(super) fn is_shot_by_ship(cx: &Context<'_>, hit: &Collision) -> bool {
    cx.fired_by(hit) == Some(Kind::Ship)
}

/// Whether there is no rock between a point and one `offset` from it.
pub(super) fn is_clear(cx: &mut Context<'_>, from: Vec2, offset: Vec2) -> bool {
    cx.raycast(from, from + offset, category::TERRAIN).is_none()
}

/// The way to the ship, if `is_near` accepts it and there is no rock between.
pub(super) fn ship_in_reach(cx: &mut Context<'_>, is_near: impl Fn(Vec2) -> bool) -> Option<Vec2> {
    let here = cx.pose().position;
    let offset = cx.offset_to(cx.ship()?)?;
    (is_near(offset) && is_clear(cx, here, offset)).then_some(offset)
}

/// Loose things that close faster than this, in m/s, do harm.
const HARMLESS_SPEED: f32 = 4.0;

pub(super) fn is_hard(hit: &Collision) -> bool {
    hit.is_solid && hit.approach_speed > HARMLESS_SPEED
}

fn is_with_loose_thing(cx: &Context<'_>, hit: &Collision) -> bool {
    hit.other.entity().is_some_and(|id| cx.is_loose(id))
}

/// Whether it is a touch of something loose that does no harm.
pub(super) fn is_nudge(cx: &Context<'_>, hit: &Collision) -> bool {
    is_with_loose_thing(cx, hit) && !is_hard(hit)
}

/// Whether it is a blow from something loose that does.
pub(super) fn is_crushing(cx: &Context<'_>, hit: &Collision) -> bool {
    is_with_loose_thing(cx, hit) && is_hard(hit)
}

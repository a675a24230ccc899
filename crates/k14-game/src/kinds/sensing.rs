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

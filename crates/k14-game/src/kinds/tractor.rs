//! The unseen entity that works the ship's beam: attaching, lifting and carrying.

use k14_geom::{Angle, Vec2};
use k14_world::EntityId;

use super::def::{KindDef, Placing};
use super::sensing::is_clear;
use crate::behaviour::{Behaviour, Context};
use crate::frame::Happening;
use crate::kind::Kind;
use crate::schema::Format;

/// The beam's reach, and the rod's length, in metres.
pub(crate) const ROD_LENGTH: f32 = 2.5;

pub(super) const DEF: KindDef = KindDef {
    placing: Placing::Never,
    behaviour: |_| Box::<Tractor>::default(),
    ..KindDef::new(Kind::Tractor, "tractor", Format::ONE)
};

#[derive(Clone, Debug, Default)]
struct Tractor {
    held: Option<EntityId>,
}

/// An orb whose centre is within the beam's reach of `here`, and the way to it.
fn orb_in_reach(cx: &mut Context<'_>, here: Vec2) -> Option<(EntityId, Vec2)> {
    let seen = cx.peek(here, Angle::ZERO, Angle::FULL_TURN, ROD_LENGTH);
    let orb = seen.ok()?.into_iter().find(|seen| {
        cx.kind_of(seen.entity) == Some(Kind::Orb) && seen.offset.length() <= ROD_LENGTH
    })?;
    Some((orb.entity, orb.offset))
}

impl Tractor {
    /// The orb that the ship has, or can take, hold of.
    fn hold(&self, cx: &mut Context<'_>, ship: EntityId) -> Option<EntityId> {
        if self.held.is_some_and(|orb| cx.are_joined(ship, orb)) {
            return self.held;
        }
        if cx.signals().beam().is_off() {
            return None;
        }
        let here = cx.entity(ship)?.pose.position;
        let (orb, offset) = match self.held {
            Some(orb) => (orb, cx.offset(here, cx.entity(orb)?.pose.position)),
            None => orb_in_reach(cx, here)?,
        };
        if !is_clear(cx, here, offset) {
            return None;
        }
        // The rod is made as the ship pulls away through its length, so nothing jumps.
        if self.held.is_some() && offset.length() >= ROD_LENGTH {
            _ = cx.join(ship, orb, ROD_LENGTH);
            cx.announce(Happening::Activated);
        }
        Some(orb)
    }
}

impl Behaviour for Tractor {
    fn step(&mut self, cx: &mut Context<'_>) {
        self.held = cx.ship().and_then(|ship| self.hold(cx, ship));
        cx.signals_mut().set_attached(self.held.is_some());
    }
}

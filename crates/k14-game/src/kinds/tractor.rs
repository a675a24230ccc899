//! The unseen entity that works the ship's beam: attaching, lifting and carrying the orb, and holding cargo.

use k14_geom::{Angle, Vec2};
use k14_world::EntityId;

use super::def::{KindDef, Placing};
use super::sensing::is_clear;
use crate::behaviour::{Behaviour, Context};
use crate::frame::Happening;
use crate::kind::{Kind, category};
use crate::schema::Format;
use crate::state::State;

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

/// The nearest loose thing that the beam can reach from `here`, and its nearest point.
pub(crate) fn cargo_in_reach(state: &State, here: Vec2) -> Option<(EntityId, Vec2)> {
    let world = &state.world;
    let seen = world.peek_for(
        category::LOOSE,
        here,
        Angle::ZERO,
        Angle::FULL_TURN,
        ROD_LENGTH,
    );
    let mut loose = seen
        .ok()?
        .into_iter()
        .filter(|seen| state.is_loose(seen.entity));
    loose.find_map(|seen| {
        let point = state.nearest_point_of(seen.entity, here)?;
        (!state.is_walled_off(here, point)).then_some((seen.entity, point))
    })
}

fn work_cargo(cx: &mut Context<'_>, has_orb: bool) {
    let is_on = cx.signals().beam().is_on();
    let ship = cx.ship().and_then(|ship| cx.entity(ship));
    let state = &mut cx.scene.state;
    match (state.cargo_anchor(), ship.filter(|_| is_on)) {
        (Some(anchor), Some(ship)) if !state.is_walled_off(ship.pose.position, anchor) => {}
        (Some(_), _) => state.release_cargo(),
        (None, Some(ship)) if !has_orb && state.level.format() >= Format::TWO => {
            if let Some((cargo, point)) = cargo_in_reach(state, ship.pose.position) {
                state.grab_cargo(cargo, point, ROD_LENGTH);
            }
        }
        (None, _) => {}
    }
}

impl Behaviour for Tractor {
    fn step(&mut self, cx: &mut Context<'_>) {
        let ship = cx
            .ship()
            .filter(|_| cx.scene.state.cargo_anchor().is_none());
        self.held = ship.and_then(|ship| self.hold(cx, ship));
        work_cargo(cx, self.held.is_some());
        cx.signals_mut().set_attached(self.held.is_some());
    }
}

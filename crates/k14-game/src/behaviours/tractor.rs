//! Attaching, lifting and carrying.

use k14_geom::{Angle, Vec2};
use k14_world::{Collision, EntityId};

use super::{DRAG, signal};
use crate::{Behaviour, Context, Happening, Kind, category};

/// The beam's reach, and the rod's length.
pub(crate) const ROD_LENGTH: f32 = 2.5;

#[derive(Clone, Debug, Default)]
pub(super) struct Tractor {
    held: Option<EntityId>,
}

impl Tractor {
    /// The orb that the ship has, or can take, hold of.
    fn hold(&self, cx: &mut Context<'_>, ship: EntityId) -> Option<EntityId> {
        if self.held.is_some_and(|orb| cx.are_joined(ship, orb)) {
            return self.held;
        }
        if cx.signal(signal::BEAM) == 0.0 {
            return None;
        }
        let here = cx.entity(ship)?.pose.position;
        let (orb, offset) = match self.held {
            Some(orb) => (orb, cx.offset(here, cx.entity(orb)?.pose.position)),
            None => {
                let seen = cx
                    .peek(here, Angle::ZERO, Angle::FULL_TURN, ROD_LENGTH)
                    .ok()?;
                let orb = seen.into_iter().find(|seen| {
                    cx.kind_of(seen.entity) == Some(Kind::Orb) && seen.offset.length() <= ROD_LENGTH
                })?;
                (orb.entity, orb.offset)
            }
        };
        if cx.raycast(here, here + offset, category::TERRAIN).is_some() {
            return None;
        }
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
        cx.set_signal(signal::ATTACHED, self.held.is_some().into());
    }
}

#[derive(Clone, Debug)]
pub(super) struct Orb;

impl Orb {
    fn is_carried(cx: &Context<'_>) -> bool {
        cx.ship().is_some_and(|ship| cx.are_joined(ship, cx.id()))
    }
}

impl Behaviour for Orb {
    fn step(&mut self, cx: &mut Context<'_>) {
        if cx.velocity() != Vec2::ZERO {
            _ = cx.apply_force(-DRAG * cx.velocity());
        }
    }

    fn hit_surface(&mut self, cx: &mut Context<'_>, _: &Collision) {
        if Self::is_carried(cx) {
            cx.kill(cx.id());
        }
    }

    fn hit_entity(&mut self, cx: &mut Context<'_>, hit: &Collision) {
        if hit.is_solid && !hit.other_categories.matches(category::BULLET) {
            self.hit_surface(cx, hit);
        }
    }
}

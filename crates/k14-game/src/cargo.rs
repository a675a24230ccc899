//! The rope by which the beam holds a loose thing.

use k14_geom::{Vec2, greater};
use k14_world::{EntityId, JointDef, Movement};

use crate::frame::Happening;
use crate::kind::{Kind, category};
use crate::state::{Cargo, State};

/// A thing is held by its centre of mass if that is within this many metres of its nearest point, so that
/// it hangs without spinning. A larger one is held by that point, as a lever must be.
const SMALL_THING: f32 = 1.1;
/// A line ends this many metres short, so that it does not find what lies against its end.
const LINE_SHORTFALL: f32 = 0.05;

impl State {
    /// Where the rope is fastened to the cargo, on the ship's side of the seam.
    pub fn cargo_anchor(&self) -> Option<Vec2> {
        let ends = self.world.joint_state(self.cargo?.tether)?.anchors;
        let ship = self.world.entity(self.ship?)?.pose.position;
        Some(ship + (ends[1] - ends[0]))
    }

    /// Whether rock that is not loose lies between two points.
    pub fn is_walled_off(&self, from: Vec2, to: Vec2) -> bool {
        let length = (to - from).length();
        if length <= LINE_SHORTFALL {
            return false;
        }
        let end = to - (to - from) * (LINE_SHORTFALL / length);
        let hits = self.world.raycast_all(from, end, category::TERRAIN);
        hits.iter()
            .any(|hit| !hit.target.entity().is_some_and(|id| self.is_loose(id)))
    }

    /// Where the beam would hold a thing whose nearest point is this.
    pub fn handle_of(&self, id: EntityId, nearest: Vec2) -> Option<Vec2> {
        let local = self.world.body(id)?.local_center_of_mass();
        let center = self.pose_beside(id, nearest)?.to_world(local);
        Some(if (center - nearest).length() < SMALL_THING {
            center
        } else {
            nearest
        })
    }

    /// The rope is `length` long, or as much longer as it takes for nothing to jump.
    pub fn grab_cargo(&mut self, id: EntityId, nearest: Vec2, length: f32) -> Option<()> {
        let ship = self.ship?;
        let handle = self.handle_of(id, nearest)?;
        let here = self.world.entity(ship)?.pose.position;
        let [a, b] = [ship, id].map(|end| self.world.body_id(end).ok());
        let rope = JointDef::rope(a?, b?, 0.0, greater(length, (handle - here).length()))
            .anchors(Vec2::ZERO, self.pose_beside(id, handle)?.to_local(handle));
        let tether = self.world.add_joint(rope).ok()?;
        self.cargo = Some(Cargo { id, tether });
        self.announce(Happening::Grabbed, self.living(id)?.kind, handle);
        Some(())
    }

    pub fn release_cargo(&mut self) {
        let anchor = self.cargo_anchor();
        if let Some((cargo, at)) = self.cargo.take().zip(anchor) {
            self.world.remove_joint(cargo.tether);
            let kind = self.living(cargo.id).map_or(Kind::Rock, |actor| actor.kind);
            self.announce(Happening::Released, kind, at);
        }
    }

    /// The kilograms that rest on an entity: the force of all that touches it, along gravity, over gravity.
    /// With no gravity, it is the mass of what is loose and touches it.
    pub fn load_on(&self, id: EntityId) -> f32 {
        let gravity = self.world.gravity();
        let contacts = self.world.contacts_of(id);
        if gravity != Vec2::ZERO {
            let weight: f32 = contacts.map(|contact| contact.force.dot(gravity)).sum();
            return greater(0.0, weight / gravity.length_squared());
        }
        let mut touching = Vec::from_iter(contacts.filter_map(|contact| contact.other.entity()));
        touching.sort();
        touching.dedup();
        let is_free = |&id: &EntityId| {
            self.world
                .entity(id)
                .is_some_and(|it| it.movement == Movement::Free)
        };
        touching
            .into_iter()
            .filter(is_free)
            .filter_map(|id| self.world.body(id))
            .map(|it| it.mass())
            .sum()
    }
}

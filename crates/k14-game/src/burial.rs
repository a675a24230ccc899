//! What becomes of a free thing that a behaviour puts inside fixed rock. The engine knows only the terrain's
//! edges, so it would touch nothing there, and fall out of the bottom of the planet.

use k14_geom::Vec2;
use k14_world::{EntityId, Movement, TERRAIN};

use crate::kind::Kind;
use crate::schema::Format;
use crate::state::State;

impl State {
    /// Has an entity that was just moved or made looked at when the tick ends, if rock would hold it up.
    pub fn note_placed(&mut self, id: EntityId) {
        let is_free = self.world.entity(id).map(|it| it.movement) == Some(Movement::Free);
        let feels_rock = self
            .world
            .collider(id)
            .is_some_and(|it| !it.is_sensor() && it.mask().matches(TERRAIN));
        if self.level.format() >= Format::TWO && is_free && feels_rock {
            self.placed.insert(id);
        }
    }

    /// Waiting until the tick's end lets a script carve a place for a thing, or move it on again.
    pub fn crush_buried(&mut self) {
        for id in std::mem::take(&mut self.placed) {
            let middle = self.middle_of(id).filter(|_| !self.is_held_by_joint(id));
            if middle.is_some_and(|it| self.world.planet().is_solid(it)) {
                self.crush(id);
            }
        }
    }

    /// An arch's centre of mass is outside it, so this is the nearest point that is not.
    fn middle_of(&self, id: EntityId) -> Option<Vec2> {
        self.nearest_point_of(id, self.world.body(id)?.center_of_mass())
    }

    /// A wheel may turn on an axle in the rock. The beam's rod and tether are no such excuse.
    fn is_held_by_joint(&self, id: EntityId) -> bool {
        let kind = self.living(id).map(|it| it.kind);
        let tether = self.cargo.map(|it| it.tether);
        let mut joints = self.world.joints_of(id).into_iter();
        !matches!(kind, Some(Kind::Ship | Kind::Orb)) && joints.any(|it| Some(it) != tether)
    }
}

//! A pile of n bodies makes n² contacts, so a small level from a stranger could take all the memory
//! there is. Before the physics sees such a pile, it is thinned.

use k14_geom::{Aabb, Angle, Vec2, greater, lesser};
use k14_world::Movement;

use crate::kind::Kind;
use crate::kinds;
use crate::state::{Actor, State};
use crate::time::TICK;

/// The most entities and terrain edges that may be near moving things, counted for each of those.
const MAX_NEIGHBOURS: usize = 50_000;
/// The least that a level's own kind is taken to reach from its centre, in metres.
const LEAST_REACH: f32 = 0.2;
/// A tick's travel is counted up to this, in metres, so that the search stays finite.
const FARTHEST_TRAVEL: f32 = 1e4;

impl State {
    /// Removes the newest moving things, until those that are left have few enough neighbours.
    pub fn thin_crowds(&mut self) {
        let everything = self.level.terrain_points() + self.actors.len();
        if self.actors.len() * everything <= MAX_NEIGHBOURS {
            return;
        }
        let mut neighbours = 0;
        for index in 0..self.actors.len() {
            let actor = self.actors[index];
            let Some((at, reach)) = self.reach_of(&actor) else {
                continue;
            };
            if neighbours <= MAX_NEIGHBOURS {
                neighbours += self.count_neighbours(at, reach);
            }
            if neighbours > MAX_NEIGHBOURS {
                self.remove(actor.id);
                self.world.remove(actor.id);
            }
        }
        if neighbours > MAX_NEIGHBOURS {
            self.post_failure(
                "too many moving things are in one place, so the newest were removed",
            );
        }
    }

    fn count_neighbours(&self, at: Vec2, reach: f32) -> usize {
        let entities = self.world.peek(at, Angle::ZERO, Angle::FULL_TURN, reach);
        let mut count = entities.map_or(0, |seen| seen.len());
        let region = Aabb::around(at, Vec2::splat(reach));
        self.level.planet().edges_near(region, |_| count += 1);
        count
    }

    /// Where a thing that may be removed is, and how far from there it could touch something in
    /// this tick.
    fn reach_of(&self, actor: &Actor) -> Option<(Vec2, f32)> {
        let entity = self.world.entity(actor.id)?;
        if entity.movement == Movement::Fixed {
            return None;
        }
        let size = match actor.kind {
            Kind::Custom(index) => {
                let kind = self.level.kinds().get(usize::from(index));
                let corners = kind.iter().flat_map(|kind| &kind.outline);
                corners.fold(LEAST_REACH, |size, corner| greater(size, corner.length()))
            }
            built_in => kinds::def_of(built_in).map_or(Some(LEAST_REACH), |def| def.crowd_reach)?,
        };
        let travel = lesser(entity.velocity.length() * TICK, FARTHEST_TRAVEL);
        Some((entity.pose.position, size + travel))
    }
}

//! A pile of n bodies makes n² contacts, so a small level from a stranger could take all the memory
//! there is. Before the physics sees such a pile, it is thinned.

use k14_geom::{Aabb, Shape, Vec2, greater, lesser};
use k14_world::{Categories, Entity, EntityId, Movement};

use crate::kind::{Kind, category};
use crate::kinds;
use crate::state::{Actor, State};
use crate::stone::StoneBody;
use crate::time::TICK;

/// The most convex pieces and terrain edges that may be near moving things, counted for each of those.
const MAX_NEIGHBOURS: usize = 20_000;
/// Loose rocks have this many more. A heap of rubble is ordinary play, and losing a rock may cost the planet.
const MAX_ROCK_NEIGHBOURS: usize = 2_000_000;
/// A rock that could make no more pairs than this is not counted piece by piece.
const FEW_PAIRS: usize = 200;
/// A thing with no more than this is in no pile, and is spared.
const FEW_NEIGHBOURS: usize = 4;
/// Counting takes time too. Past this, the moving things that are left are removed uncounted.
const MAX_COUNTED: usize = 5_000_000;
/// A contact on a body of several pieces takes this many times as long, since it must mind the seams.
const SEAM_FACTOR: usize = 8;
/// A bullet that starts inside n things takes this many times as long as n² contacts.
const BURIAL_FACTOR: usize = 6;
/// The least that a level's own kind is taken to reach from its centre, in metres.
const LEAST_REACH: f32 = 0.2;
/// A tick's travel is counted up to this, in metres, so that the search stays finite.
const FARTHEST_TRAVEL: f32 = 1e4;

impl State {
    /// Goes through the moving things, oldest first, and removes each whose neighbours will not fit.
    pub fn thin_crowds(&mut self) {
        let everything = self.level.terrain_points() + self.actors.len();
        // Only a level's own kinds can have many pieces each.
        if self.level.kinds().is_empty() && self.actors.len() * everything <= MAX_NEIGHBOURS {
            return;
        }
        let (mut room, mut room_for_rocks) = (MAX_NEIGHBOURS, MAX_ROCK_NEIGHBOURS);
        let (mut counted, mut has_removed) = (0, false);
        for index in 0..self.actors.len() {
            let actor = self.actors[index];
            let Some((at, reach)) = self.reach_of(&actor) else {
                continue;
            };
            if counted <= MAX_COUNTED {
                let (neighbours, room) = match actor.kind {
                    Kind::Rock => (
                        self.count_beside_rock(actor.id, at, reach),
                        &mut room_for_rocks,
                    ),
                    _ => (
                        self.count_neighbours(actor.id, at, reach) + self.burial_of(&actor, at),
                        &mut room,
                    ),
                };
                counted += neighbours;
                if neighbours <= *room || neighbours <= FEW_NEIGHBOURS {
                    *room = room.saturating_sub(neighbours);
                    continue;
                }
            }
            self.remove(actor.id);
            self.world.remove(actor.id);
            has_removed = true;
        }
        if has_removed {
            self.post_failure("too many moving things are in one place, so some were removed");
        }
    }

    /// What a bullet counts for more, if it is inside several things at once.
    fn burial_of(&self, actor: &Actor, at: Vec2) -> usize {
        if actor.kind != Kind::Bullet {
            return 0;
        }
        let solids = !(category::TERRAIN | category::BULLET);
        let around = self.world.pieces_near(Aabb::new(at, at), solids);
        BURIAL_FACTOR * around * around.saturating_sub(1)
    }

    fn count_beside_rock(&self, id: EntityId, at: Vec2, reach: f32) -> usize {
        let near = self
            .world
            .pieces_near(Aabb::around(at, Vec2::splat(reach)), Categories::ALL);
        match self.pieces_of(id) * near {
            pairs @ ..=FEW_PAIRS => pairs,
            _ => self.count_neighbours(id, at, reach),
        }
    }

    fn count_neighbours(&self, id: EntityId, at: Vec2, reach: f32) -> usize {
        let region = Aabb::around(at, Vec2::splat(reach));
        let own = self.pieces_of(id);
        let others = self
            .world
            .pieces_near(region, Categories::ALL)
            .saturating_sub(own);
        let (Some(collider), Some(entity)) = (self.world.collider(id), self.world.entity(id))
        else {
            return others;
        };
        if own == 1 || others == 0 {
            return others;
        }
        let travel = Vec2::splat(travel_of(&entity));
        let near_piece = |shape: &Shape| {
            let bounds = shape.bounds(entity.pose);
            let region = Aabb::new(bounds.min - travel, bounds.max + travel);
            // That counts some of its own pieces too.
            self.world.pieces_near(region, Categories::ALL).min(others)
        };
        SEAM_FACTOR * collider.shapes().map(near_piece).sum::<usize>()
    }

    /// Where a thing that may be removed is, and how far from there it could touch something in
    /// this tick.
    fn reach_of(&self, actor: &Actor) -> Option<(Vec2, f32)> {
        let entity = self.world.entity(actor.id)?;
        if entity.movement == Movement::Fixed || self.world.body(actor.id)?.is_asleep() {
            return None;
        }
        let size = match actor.kind {
            Kind::Custom(index) => {
                let kind = self.level.kinds().get(usize::from(index));
                let corners = kind.iter().flat_map(|kind| &kind.outline);
                corners.fold(LEAST_REACH, |size, corner| greater(size, corner.length()))
            }
            Kind::Rock if entity.movement == Movement::Free => {
                let bounds = self
                    .stones
                    .with_body(StoneBody::Entity(actor.id))?
                    .outline
                    .bounds();
                bounds.center().length() + 0.5 * bounds.size().length()
            }
            built_in => kinds::def_of(built_in).map_or(Some(LEAST_REACH), |def| def.crowd_reach)?,
        };

        Some((entity.pose.position, size + travel_of(&entity)))
    }
}

fn travel_of(entity: &Entity) -> f32 {
    lesser(entity.velocity.length() * TICK, FARTHEST_TRAVEL)
}

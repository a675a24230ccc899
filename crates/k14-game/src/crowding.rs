//! A pile of n bodies makes n² contacts, so a small level from a stranger could take all the memory there is. Before
//! the physics sees such a pile, it is thinned.

use k14_geom::{Aabb, Angle, Vec2, greater, lesser};
use k14_world::Movement;

use crate::state::{Actor, State};
use crate::{Kind, TICK};

/// The most entities and terrain edges that may be near moving things, counted for each of those.
const MAX_NEIGHBOURS: usize = 50_000;
/// How far from its centre a built-in kind reaches at most, and a bullet, in metres.
const LARGEST_REACH: f32 = 1.2;
const LEAST_REACH: f32 = 0.2;

impl State {
    /// Removes the newest moving things, until those that are left have few enough neighbours.
    pub fn thin_crowds(&mut self) {
        let weight = self.level.terrain_points() + self.actors.len();
        if self.actors.len() * weight <= MAX_NEIGHBOURS {
            return;
        }
        let (mut neighbours, mut has_removed) = (0, false);
        for index in 0..self.actors.len() {
            let actor = self.actors[index];
            let Some((at, reach)) = self.reach_of(&actor) else {
                continue;
            };
            if neighbours <= MAX_NEIGHBOURS {
                neighbours += self
                    .world
                    .peek(at, Angle::ZERO, Angle::FULL_TURN, reach)
                    .map_or(0, |seen| seen.len());
                self.level
                    .planet()
                    .edges_near(Aabb::around(at, Vec2::splat(reach)), |_| neighbours += 1);
            }
            if neighbours > MAX_NEIGHBOURS {
                self.end(actor.id, false);
                self.world.remove(actor.id);
                has_removed = true;
            }
        }
        if has_removed {
            self.post(
                true,
                "too many moving things are in one place, so the newest were removed",
            );
        }
    }

    /// Where a thing that may be removed is, and how far from there it could touch something in this tick.
    fn reach_of(&self, actor: &Actor) -> Option<(Vec2, f32)> {
        let size = match actor.kind {
            Kind::Ship | Kind::Orb | Kind::Door => return None,
            Kind::Bullet => LEAST_REACH,
            Kind::Custom(index) => {
                let outline = self
                    .level
                    .kinds()
                    .get(usize::from(index))
                    .map_or(&[][..], |kind| &kind.outline);
                outline
                    .iter()
                    .fold(LEAST_REACH, |size, corner| greater(size, corner.length()))
            }
            _ => LARGEST_REACH,
        };
        let entity = self
            .world
            .entity(actor.id)
            .filter(|entity| entity.movement != Movement::Fixed)?;
        Some((
            entity.pose.position,
            size + lesser(entity.velocity.length() * TICK, 1e4),
        ))
    }
}

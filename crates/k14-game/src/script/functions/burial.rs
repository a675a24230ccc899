//! What it costs to find whether a point is inside rock, which is done from the edges above it.

use k14_geom::{Aabb, Vec2};
use k14_world::{EntityId, World};

use crate::script::call::{Answer, spend_on, with_game};

/// In operations.
const EDGE_COST: u32 = 2;

pub(super) fn edges_above(world: &World, point: Vec2) -> u32 {
    let (above, mut count) = (Aabb::new(point, Vec2::new(point.x, f32::MAX)), 0);
    world.planet().edges_near(above, |_| count += 1);
    count
}

/// Charges for finding whether what has just been moved or made is inside rock, if that is to be done.
pub(super) fn spend_on_burial(id: EntityId) -> Answer<()> {
    let edges = with_game(|cx| {
        let state = &cx.scene.state;
        let placed = cx.entity(id).filter(|_| state.placed.contains(&id));
        placed.map_or(0, |it| edges_above(&state.world, it.pose.position))
    });
    spend_on(edges as usize, EDGE_COST)
}

//! The first half of an update: catching up with the world as it now is.
//!
//! The ground may not have gone where it was expected to, and anything may have been added, moved
//! or removed.

use k14_geom::{Vec2, greater};

use super::character::Mover;
use super::slide::{Figure, Footing, Obstacle, Overlap, Space, Walker};
use super::surroundings::{
    FARTHEST_TRAVEL, Neighbour, Role, center_of_pressure, gather, kept_by_ground,
};
use crate::settings::CONTACT_MARGIN;
use crate::simulation::Simulation;

/// The search for a way out of something solid doubles its reach this often.
const ESCAPE_DOUBLINGS: u32 = 6;
/// A mover that is not buried goes at most this many times its depth to get out.
const ESCAPE_PER_DEPTH: f32 = 4.0;
/// A drop through a one-way platform begins with this many margins, which puts the core in it.
const DROP: f32 = 2.0;

/// Where a mover sets out from.
pub(super) struct Start<'a> {
    /// In the world, though perhaps beyond the seam.
    pub position: Vec2,
    /// What it stands on. Points are measured from `position`.
    pub ground: Option<(Neighbour<'a>, Footing)>,
}

pub(super) fn catch_up<'a>(
    simulation: &'a Simulation,
    mover: &Mover,
    figure: &Figure,
) -> Start<'a> {
    let origin = mover.position();
    let slip = slip_of_ground(simulation, mover);
    let size = figure
        .outline
        .bounds(figure.at(Vec2::ZERO))
        .size()
        .max_element();
    let mut reach = slip.length() + size + 2.0 * mover.def.step_height;
    let mut doublings = 0;
    loop {
        let neighbours = gather(simulation, mover, figure, origin, reach, 0.0);
        let obstacles: Vec<Obstacle<'_>> = neighbours.iter().map(|it| it.obstacle).collect();
        let space = Space::new(figure, &obstacles);
        let own_ground = mover.ground().map(|ground| ground.party.body);
        let is_other = |index: usize| Some(neighbours[index].party.body) != own_ground;
        let followed = space.among(&is_other).glide(Vec2::ZERO, slip, |_| {});

        let is_static = |index: usize| neighbours[index].is_static();
        // What is crushed stays where it is until it is let go.
        if mover.is_crushed && !space.among(&is_static).is_buried(followed) {
            return find_ground(mover, space, &neighbours, followed, slip);
        }
        let position = match get_clear(mover, space, &neighbours, followed, reach) {
            Ok(position) => position,
            Err(position) if doublings == ESCAPE_DOUBLINGS || !space.is_buried(position) => {
                position
            }
            Err(_) => {
                reach *= 2.0;
                doublings += 1;
                continue;
            }
        };
        let position = kept_by_ground(space, &neighbours, followed, position);
        return find_ground(mover, space, &neighbours, position, slip);
    }
}

/// How far the ground underfoot is from where it was expected. Ground that has been put somewhere
/// quite different leaves the mover behind.
fn slip_of_ground(simulation: &Simulation, mover: &Mover) -> Vec2 {
    let slip = mover.stance.and_then(|stance| {
        let now = simulation.body(stance.ground.party.body)?.pose();
        let foot = stance.expected.to_local(stance.ground.point);
        let [from, to] = [stance.expected, now].map(|pose| pose.to_world(foot));
        Some(simulation.wrap().offset(from, to))
    });
    slip.filter(|slip| slip.length() <= FARTHEST_TRAVEL)
        .unwrap_or_default()
}

/// A place that is free of overlap, or else the best that it could do.
fn get_clear(
    mover: &Mover,
    space: Space<'_>,
    neighbours: &[Neighbour<'_>],
    from: Vec2,
    reach: f32,
) -> Result<Vec2, Vec2> {
    let minds = |overlap: Overlap| {
        let it = &neighbours[overlap.obstacle];
        let ground = mover.ground().map(|ground| ground.party);
        if it.obstacle.one_way.is_some() {
            let is_own = ground.is_some_and(|ground| ground.collider == it.party.collider);
            return is_own && overlap.depth < 0.5 * space.figure.thickness;
        }
        minds_overlap(mover, it, overlap)
    };
    let (position, left) = space.recover(from, &minds);
    let Some(overlap) = left else {
        // Beyond the reach, nothing has been looked for, and it may be in the next tile.
        let is_known = position.abs().max_element() <= reach;
        return if is_known { Ok(position) } else { Err(from) };
    };
    let is_solid = |index: usize| neighbours[index].role == Role::Solid;
    let solids = space.among(&is_solid);
    let is_buried = solids.is_buried(from);
    let reach = if is_buried {
        reach
    } else {
        k14_geom::lesser(reach, ESCAPE_PER_DEPTH * overlap.depth)
    };
    let up = mover.def.gait().map_or(Vec2::Y, |gait| gait.up);
    let directions = [up, up.perp(), -up.perp(), -up, overlap.normal];
    solids
        .escape(from, &directions, reach, is_buried)
        .filter(|&found| found != from)
        .ok_or(if is_buried { from } else { position })
}

/// Whether it is for the mover to get out of an overlap. A crate that leans on it rests on its
/// shape, inside its skin, and must not nudge it along. One that it has pushed as far as it will
/// go is different: it may have sunk into a wall, and needs room to come back out.
pub(super) fn minds_overlap(mover: &Mover, other: &Neighbour<'_>, overlap: Overlap) -> bool {
    let is_ground = mover
        .ground()
        .is_some_and(|it| it.party.body == other.party.body);
    let is_deep = overlap.depth > mover.def.skin + CONTACT_MARGIN;
    match other.role {
        _ if is_ground => true,
        Role::Solid => true,
        Role::Light => other.obstacle.is_climbable,
        Role::Heavy | Role::Peer => is_deep,
    }
}

fn find_ground<'a>(
    mover: &Mover,
    space: Space<'_>,
    neighbours: &[Neighbour<'a>],
    mut position: Vec2,
    slip: Vec2,
) -> Start<'a> {
    let origin = mover.position();
    let Some(gait) = mover.def.gait() else {
        return Start {
            position: origin + position,
            ground: None,
        };
    };
    let walker = Walker { space, gait };
    let footing = mover.ground().map(|ground| Footing {
        point: ground.point - origin + slip,
        normal: ground.normal,
    });
    // A jump that is passing a ledge has not landed on it.
    let mut ground = (footing.is_some() || !walker.is_rising(mover.velocity))
        .then(|| walker.underfoot(position, footing))
        .flatten();
    if mover.is_dropping
        && let Some(contact) = ground
        && space.obstacles[contact.obstacle].one_way.is_some()
    {
        let is_solid = |index: usize| space.obstacles[index].one_way.is_none();
        let depth = DROP * space.figure.margin(-contact.normal);
        let drop = gait.up * (-depth / greater(contact.normal.dot(gait.up), 0.1));
        position = space.among(&is_solid).glide(contact.position, drop, |_| {});
        ground = walker.underfoot(position, None);
    }
    Start {
        position: origin + position,
        ground: ground.map(|contact| {
            let mut neighbour = neighbours[contact.obstacle];
            let point = center_of_pressure(space.figure, &neighbour.obstacle, contact) - position;
            neighbour.obstacle.pose = neighbour.obstacle.pose.translated(-position);
            let normal = contact.normal;
            (neighbour, Footing { point, normal })
        }),
    }
}

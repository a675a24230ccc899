//! Moving other entities.

use k14_geom::Pose;
use k14_world::EntityId;
use rhai::Dynamic;

use super::body::MOVE_COST;
use super::burial::spend_on_burial;
use super::table::{Function, function};
use super::values::{optional, to_angle, to_point};
use crate::script::call::{Answer, ask_game, spend, spend_on, with_game};
use crate::state::Rider;

/// Taking a thing off what it rides on, or seating it again, in operations.
const RIDER_COST: u32 = 100;
const RIDERS_PER_OPERATION: usize = 4;

pub(super) const FUNCTIONS: &[Function] = &[
    function!(TWO, "angle", angle),
    function!(TWO, "push", push),
    function!(TWO, "set_position", set_position),
    function!(TWO, "set_angle", set_angle),
    function!(TWO, "set_velocity", set_velocity),
    function!(TWO, "set_spin", set_spin),
];

fn angle(id: EntityId) -> Dynamic {
    optional(with_game(|cx| cx.entity(id)).map(|it| it.pose.rotation.angle().to_degrees()))
}

fn place(id: EntityId, change: impl FnOnce(Pose) -> Pose) -> Answer<()> {
    spend_on(
        with_game(|cx| cx.scene.state.riders.len()) / RIDERS_PER_OPERATION,
        1,
    )?;
    let (pieces, riders) = with_game(|cx| {
        let state = &cx.scene.state;
        // The ship takes its cargo along, and so whatever stands on that.
        let cargo = state
            .cargo
            .map(|it| it.id)
            .filter(|_| state.ship == Some(id));
        let is_aboard = |it: &&Rider| it.carrier == id || Some(it.carrier) == cargo;
        let riders = Vec::from_iter(state.riders.values().filter(is_aboard).map(|it| it.id));
        let moved = riders.iter().copied().chain(cargo).chain([id]);
        (moved.map(|it| state.pieces_of(it)).sum(), riders.len())
    });
    spend_on(pieces, MOVE_COST)?;
    spend_on(1 + riders, RIDER_COST)?;
    ask_game(|cx| {
        let pose = cx.entity(id).map_or(Pose::IDENTITY, |it| it.pose);
        cx.set_pose_of(id, change(pose))
    })?;
    spend_on_burial(id)
}

fn push(id: EntityId, force: Dynamic) -> Answer<()> {
    let force = to_point(&force)?;
    ask_game(|cx| cx.apply_force_to(id, force))
}

fn set_position(id: EntityId, position: Dynamic) -> Answer<()> {
    let position = to_point(&position)?;
    place(id, |pose| Pose { position, ..pose })
}

fn set_angle(id: EntityId, heading: Dynamic) -> Answer<()> {
    let heading = to_angle(&heading)?;
    place(id, |pose| Pose::new(pose.position, heading))
}

fn set_velocity(id: EntityId, velocity: Dynamic) -> Answer<()> {
    let velocity = to_point(&velocity)?;
    spend(MOVE_COST)?;
    ask_game(|cx| cx.set_velocity_of(id, velocity))
}

fn set_spin(id: EntityId, degrees_a_second: Dynamic) -> Answer<()> {
    let spin = to_angle(&degrees_a_second)?.to_radians();
    spend(MOVE_COST)?;
    ask_game(|cx| cx.set_spin_of(id, spin))
}

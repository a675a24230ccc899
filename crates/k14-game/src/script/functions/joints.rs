//! Making, driving and breaking joints.

use k14_world::EntityId;
use rhai::{Dynamic, Map};

use super::machines::{named, not_a};
use super::settings::{check_keys, spelt};
use super::table::{Function, function};
use super::values::{mismatch, optional, to_number, to_point};
use crate::blueprint::{Motor, Named};
use crate::fastener::{Fastener, JointHandle};
use crate::frame::JointKind;
use crate::ledger::Holding;
use crate::refusal::Refusal;
use crate::script::call::{
    Answer, ask_game, hold, make_room, spend, spend_on, spend_spawn, thrown, with_game,
};
use crate::text::nearest_word;

pub(in crate::script) const SETTINGS: &[&str] = &[
    "at",
    "to",
    "axis",
    "limits",
    "motor",
    "strength",
    "frequency",
    "breaks",
];

// Costs are in operations.
const JOINT_COST: u32 = 50;
/// For each convex piece of either end, since making a joint looks at all that they touch.
const FASTEN_COST: u32 = 200;
/// In points.
const JOINT_UPKEEP: u32 = 8;

pub(super) const FUNCTIONS: &[Function] = &[
    function!(TWO, "fasten", fasten),
    function!(TWO, "fasten", fasten_to_planet),
    function!(TWO, "drive", drive),
    function!(TWO, "drive", |joint: Dynamic, speed: Dynamic| drive(
        joint,
        speed,
        Motor::USUAL_STRENGTH.into()
    )),
    function!(TWO, "travel", travel),
    function!(TWO, "snap", snap),
];

pub(in crate::script) fn kind_named(name: &str) -> Result<JointKind, Refusal> {
    let makeable = JointKind::NAMES
        .iter()
        .filter(|(_, kind)| Fastener::settings_of(*kind).is_some());
    let found = makeable.clone().find(|(known, _)| *known == name);
    found.map(|&(_, kind)| kind).ok_or_else(|| {
        let remedy = nearest_word(name, makeable.map(|&(known, _)| known));
        Refusal::new(format!("there is no kind of joint `{name:.40}`"), remedy)
    })
}

fn fasten(kind: &str, a: EntityId, b: EntityId, settings: Map) -> Answer<JointHandle> {
    make(kind, a, Some(b), &settings)
}

/// The planet is meant by leaving `b` out, and not by `()`, which is what `find` gives for a thing that has gone.
fn fasten_to_planet(kind: &str, a: EntityId, settings: Map) -> Answer<JointHandle> {
    make(kind, a, None, &settings)
}

fn make(kind: &str, a: EntityId, b: Option<EntityId>, settings: &Map) -> Answer<JointHandle> {
    spend_spawn()?;
    let mut fastener = Fastener::new(spelt(kind_named(kind))?, a, b);
    check_keys(settings, SETTINGS, "a joint")?;
    for (key, value) in settings {
        fastener = match key.as_str() {
            "at" => fastener.at(to_point(value)?),
            "to" => fastener.to(to_point(value)?),
            "axis" => fastener.axis(to_point(value)?),
            "limits" => to_point(value).map(|pair| fastener.limits(pair.x, pair.y))?,
            "motor" => fastener.motor(to_number(value)?),
            "strength" => fastener.strength(to_number(value)?),
            "frequency" => fastener.frequency(to_number(value)?),
            _ => fastener.breaks(to_number(value)?),
        };
    }
    let pieces = with_game(|cx| {
        b.into_iter()
            .chain([a])
            .map(|it| cx.scene.state.pieces_of(it))
            .sum()
    });
    spend_on(pieces, FASTEN_COST)?;
    make_room(JOINT_UPKEEP)?;
    let handle = ask_game(|cx| cx.fasten(fastener))?;
    hold(Holding::Joint(handle), JOINT_UPKEEP);
    Ok(handle)
}

/// From what `fasten` gave, or from the id of one of the level's.
fn to_joint(joint: &Dynamic) -> Answer<JointHandle> {
    spend(JOINT_COST)?;
    if let Some(handle) = joint.read_lock::<JointHandle>() {
        return Ok(*handle);
    }
    let id = joint
        .as_immutable_string_ref()
        .map_err(|found| mismatch("joint", found))?;
    match named(&id)? {
        Named::Joint(index) => Ok(JointHandle::of_level(index)),
        _ => Err(thrown(not_a("joint", &id))),
    }
}

fn drive(joint: Dynamic, speed: Dynamic, strength: Dynamic) -> Answer<bool> {
    let (joint, speed, strength) = (to_joint(&joint)?, to_number(&speed)?, to_number(&strength)?);
    ask_game(|cx| cx.drive(joint, speed, strength))
}

fn travel(joint: Dynamic) -> Answer<Dynamic> {
    let joint = to_joint(&joint)?;
    Ok(optional(with_game(|cx| cx.travel(joint))))
}

fn snap(joint: Dynamic) -> Answer<bool> {
    let joint = to_joint(&joint)?;
    Ok(with_game(|cx| cx.snap(joint)))
}

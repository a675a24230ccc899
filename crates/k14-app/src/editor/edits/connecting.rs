//! Links, joints, paths and the plan: all that is made by pointing at things that are there.

use anyhow::{Context, Result, bail, ensure};
use k14_geom::Vec2;

use super::naming::id_for;
use super::properties::rename;
use crate::editor::draft::{Draft, Group, Part, Table};
use crate::editor::layout::{Layout, has_length};
use crate::editor::value::{Value, tidy, to_centimetres};

/// In metres.
const SHORTEST: f32 = 0.1;

/// One end of a drag.
#[derive(Clone, Debug)]
pub struct Mark {
    pub at: Vec2,
    /// What is there, best first.
    pub things: Vec<Part>,
}

impl Mark {
    fn find(&self, is_wanted: impl Fn(Part) -> bool) -> Option<Part> {
        self.things.iter().copied().find(|&it| is_wanted(it))
    }
}

fn is_a(draft: &Draft, part: Part, kinds: &[&str]) -> bool {
    part.group == Group::Entity && kinds.contains(&draft[part].kind().as_str())
}

fn is_cargo(draft: &Draft, part: Part) -> bool {
    draft[part].is_on("loose") || is_a(draft, part, &["crate", "barrel"])
}

fn is_free(draft: &Draft, part: Part) -> bool {
    let own_kind = draft.own_kind(&draft[part].kind());
    is_cargo(draft, part)
        || is_a(draft, part, &["ship", "orb", "drone"])
        || own_kind.and_then(|it| it.word("movement")).as_deref() == Some("free")
}

/// Has a switch or a plate open a door, whichever the drag began on. From one door to another, it has them open
/// together.
pub fn link(draft: &mut Draft, [from, to]: &[Mark; 2]) -> Result<Part> {
    let door_at = |mark: &Mark| mark.find(|it| is_a(draft, it, &["door"]));
    let opener_at = |mark: &Mark| mark.find(|it| is_a(draft, it, &["switch", "plate"]));
    let pair = opener_at(from)
        .zip(door_at(to))
        .or(opener_at(to).zip(door_at(from)));
    let twins = door_at(from).zip(door_at(to)).filter(|(a, b)| a != b);
    let (part, door) = pair
        .or(twins)
        .context("drag from a switch or a plate to the door that it is to open")?;
    let id = id_for(draft, door);
    if pair.is_some() {
        draft[part].set("opens", id.as_str());
    } else {
        rename(draft, part, &id);
    }
    Ok(part)
}

/// Joins what a drag began on to what it ended on, or to the planet. Plain rock is made loose if neither could move.
pub fn join(draft: &mut Draft, kind: &str, [from, to]: &[Mark; 2]) -> Result<Part> {
    let free_at = |mark: &Mark| mark.find(|it| is_free(draft, it));
    let still_rock_at = |mark: &Mark| {
        mark.find(|it| it.group == Group::Rock && !draft[it].has("path") && !draft[it].has("spin"))
    };
    let (a, [near, far]) = (free_at(from).map(|a| (a, [from, to])))
        .or(free_at(to).map(|a| (a, [to, from])))
        .or(still_rock_at(from).map(|a| (a, [from, to])))
        .with_context(|| {
            format!("start a {kind} on a rock, a crate, or something else that is to move")
        })?;
    let way = to_centimetres(far.at - near.at);
    let is_long = has_length(kind) || kind == "slider";
    ensure!(
        !is_long || way.length() >= SHORTEST,
        "drag from the thing to where the {kind} is to end"
    );
    let is_fixed_rock = |it: Part| {
        it.group == Group::Rock
            && !["loose", "brittle", "path", "spin"]
                .iter()
                .any(|key| draft[it].has(key))
    };
    let b =
        far.find(|it| it != a && !is_fixed_rock(it) && (kind != "slider" || is_free(draft, it)));

    if !is_free(draft, a) {
        draft[a].set("loose", Value::Flag(true));
    }
    let mut joint = Table::default()
        .with("kind", kind)
        .with("a", id_for(draft, a).as_str());
    if let Some(b) = b {
        joint.set("b", id_for(draft, b).as_str());
    }
    joint.set("at", Value::Point(if is_long { near.at } else { from.at }));
    if has_length(kind) {
        joint.set("to", Value::Point(far.at));
    } else if kind == "slider" {
        joint.set("axis", Value::Point(way));
        joint.set(
            "limits",
            Value::Point(to_centimetres(Vec2::new(0.0, tidy(way.length())))),
        );
    }
    Ok(draft.add(Group::Joint, joint))
}

/// Adds a stop at the end of a rock's or a drone's path. `offset` is from where that starts.
pub fn add_stop(draft: &mut Draft, layout: &Layout, part: Part, offset: Vec2) -> Result<()> {
    ensure!(
        layout.can_patrol(part),
        "only a rock or a drone can follow a path"
    );
    ensure!(
        !draft[part].is_on("loose"),
        "a loose rock cannot follow a path; turn Loose off, or give it a slider"
    );
    let mut path = draft[part].points("path").to_vec();
    path.push(to_centimetres(offset));
    draft[part].set("path", Value::Points(path));
    Ok(())
}

/// Adds a step at the end of the plan. Only carrying and throwing use both ends of the drag.
pub fn add_step(draft: &mut Draft, verb: &str, [from, to]: &[Mark; 2]) -> Result<Part> {
    let name = |draft: &mut Draft, mark: &Mark, is_wanted: &dyn Fn(&Draft, Part) -> bool| match mark
        .find(|it| is_wanted(draft, it))
    {
        Some(part) => Value::Text(id_for(draft, part)),
        None => Value::Point(mark.at),
    };
    let step = Table::default().with("do", verb);
    let step = match verb {
        "fly" => step.with(
            "to",
            name(draft, to, &|draft, it| is_a(draft, it, &["pad", "fuel"])),
        ),
        "shoot" => {
            // Brittle rock is bitten where it is pointed at, unless it is cut through.
            let is_target = |draft: &Draft, it: Part| {
                it.group != Group::Rock || draft[it].is_on("loose") || draft[it].is_on("brittle")
            };
            step.with("what", name(draft, to, &is_target))
        }
        "carry" | "throw" => {
            let Some(cargo) = from
                .find(|it| is_cargo(draft, it))
                .filter(|_| from.at != to.at)
            else {
                bail!("drag from a crate, a barrel or a loose rock to where it is to go");
            };
            let goal = name(draft, to, &|_, it| it != cargo && it.group == Group::Entity);
            step.with("what", id_for(draft, cargo).as_str())
                .with("to", goal)
        }
        "wait" => match name(draft, to, &|draft, it| {
            it.group != Group::Rock || is_free(draft, it)
        }) {
            place @ Value::Point(_) => step.with("to", place),
            thing => step.with("what", thing),
        },
        _ => step,
    };
    Ok(draft.add(Group::Plan, step))
}

//! Moving and turning what is selected, with whatever stands on it or is fastened to it.

use std::collections::BTreeSet;

use k14_geom::{Angle, Vec2};

use crate::editor::draft::{Draft, Group, Part, Table};
use crate::editor::item::{Body, Thing};
use crate::editor::layout::{Layout, has_length};
use crate::editor::picking::{Grip, Pick, Selection, wholes, with_repeats};
use crate::editor::value::{Value, moved, tidy, to_centimetres};

#[derive(Clone, Copy)]
pub(super) enum Motion {
    Shift(Vec2),
    Turn { pivot: Vec2, angle: Angle },
}

impl Motion {
    fn point(self, point: Vec2) -> Vec2 {
        match self {
            Self::Shift(by) => moved(point, point + by),
            Self::Turn { pivot, angle } => {
                to_centimetres(pivot + angle.direction().rotate(point - pivot))
            }
        }
    }

    /// Moves all of a table.
    pub fn carry(self, group: Group, table: &mut Table) {
        let (places, vectors): (&[&str], &[&str]) = match (group, table.kind().as_str()) {
            (Group::Top, _) => (&["surface"], &[]),
            (Group::Rock, _) => (&["outline"], &["path"]),
            (Group::Wind, _) => (&["outline"], &["push"]),
            (Group::Entity, "door") => (&["outline"], &["slide"]),
            (Group::Entity, "drone") => (&["at", "on"], &["path"]),
            (Group::Entity | Group::Prompt, _) => (&["at", "on"], &[]),
            (Group::Joint, _) => (&["at", "to"], &["axis"]),
            (Group::Plan, _) => (&["what", "to", "from"], &[]),
            (Group::Palette | Group::Kind, _) => (&[], &[]),
        };
        for key in places {
            self.carry_key(table, key);
        }
        if let Self::Turn { angle, .. } = self {
            for key in vectors {
                Self::Turn {
                    pivot: Vec2::ZERO,
                    angle,
                }
                .carry_key(table, key);
            }
        }
    }

    fn carry_key(self, table: &mut Table, key: &str) {
        match table.get_mut(key) {
            Some(Value::Point(point)) => *point = self.point(*point),
            Some(Value::Points(points)) => points.iter_mut().for_each(|it| *it = self.point(*it)),
            _ => {}
        }
    }
}

pub fn shift(draft: &mut Draft, layout: &Layout, selection: &Selection, by: Vec2) {
    if by != Vec2::ZERO {
        transform(draft, layout, selection, Motion::Shift(by));
    }
}

/// Anticlockwise, about the middle of the selection's box; or of the one entity, which then stays where it is.
pub fn turn(draft: &mut Draft, layout: &Layout, selection: &Selection, angle: Angle) {
    let bounds = layout.bounds_of(selection);
    let lone = selection.first().filter(|_| selection.len() == 1);
    let thing = lone
        .and_then(|it| layout.item(it.part))
        .filter(|it| matches!(it.body, Body::Thing(_)));
    let pivot = thing.map_or(bounds.center(), |it| it.middle);
    if bounds.is_valid() && angle != Angle::ZERO {
        transform(draft, layout, selection, Motion::Turn { pivot, angle });
    }
}

fn transform(draft: &mut Draft, layout: &Layout, selection: &Selection, motion: Motion) {
    let mut wholes = wholes(selection);
    for item in &layout.items {
        let (part, is_selected) = (item.part, wholes.contains(&item.part));
        match &item.body {
            Body::Thing(thing) => {
                let is_carried = thing.footing.is_some_and(|it| wholes.contains(&it.owner));
                if is_selected || is_carried {
                    // Its joints come later in the layout, and must follow it.
                    wholes.insert(part);
                    let slides_on = (!is_carried).then_some(layout);
                    move_thing(
                        &mut draft[part],
                        thing,
                        motion,
                        slides_on,
                        selection.len() == 1,
                    );
                }
            }
            Body::Joint { ends } => move_joint(draft, layout, part, ends[0], &wholes, motion),
            _ if is_selected => motion.carry(part.group, &mut draft[part]),
            _ => {}
        }
    }
    for &pick in with_repeats(&layout.draft, selection)
        .iter()
        .filter(|it| !wholes.contains(&it.part))
    {
        move_handle(draft, layout, pick, motion);
    }
}

/// One that stands on terrain which is not moving with it `slides_on` that terrain.
fn move_thing(
    table: &mut Table,
    thing: &Thing,
    motion: Motion,
    slides_on: Option<&Layout>,
    is_alone: bool,
) {
    let stood_at = table.point("on");
    motion.carry(Group::Entity, table);
    let slide = thing.footing.zip(slides_on);
    match (motion, slide, stood_at) {
        (Motion::Turn { .. }, Some(_), Some(on)) if is_alone => table.set("on", Value::Point(on)),
        (_, Some((from, layout)), _) => {
            let foot = layout.edges.footing(motion.point(from.point));
            table.set(
                "on",
                Value::Point(to_centimetres(foot.unwrap_or(from).point)),
            );
        }
        _ => {}
    }
    // One that stands upright turns with the ground under it.
    let follows_ground =
        thing.footing.is_some() && !table.has("angle") && !(slide.is_some() && is_alone);
    if let Motion::Turn { angle, .. } = motion
        && !follows_ground
    {
        let was = table
            .number("angle")
            .map_or(thing.pose.rotation.angle(), Angle::degrees);
        let degrees = ((was + angle).normalized().to_degrees() * 100.0).round() / 100.0;
        table.set("angle", Value::Number(tidy(degrees)));
    }
}

fn move_joint(
    draft: &mut Draft,
    layout: &Layout,
    part: Part,
    at: Vec2,
    wholes: &BTreeSet<Part>,
    motion: Motion,
) {
    let old = &layout.draft[part];
    let moves = |key| {
        layout
            .named(old, key)
            .first()
            .is_some_and(|it| wholes.contains(it))
    };
    if wholes.contains(&part) {
        if !old.has("at") && !moves("a") {
            draft[part].set("at", Value::Point(to_centimetres(at)));
        }
        return motion.carry(Group::Joint, &mut draft[part]);
    }
    // With nothing at its far end, `at` is where the thing hangs from.
    if has_length(&old.kind()) && !old.has("to") && !old.has("b") {
        return;
    }
    for (end, key) in [("a", "at"), ("b", "to")] {
        if moves(end) {
            motion.carry_key(&mut draft[part], key);
        }
    }
}

fn move_handle(draft: &mut Draft, layout: &Layout, pick: Pick, motion: Motion) {
    let (Some(item), Some(place)) = (layout.item(pick.part), layout.place_of(pick)) else {
        return;
    };
    let table = &mut draft[pick.part];
    let offset = |old: Vec2| match motion {
        Motion::Shift(by) => moved(old, old + by),
        Motion::Turn { .. } => to_centimetres(motion.point(place) - item.middle),
    };
    let (key, index) = match pick.grip {
        Grip::Whole => return,
        Grip::Corner(index) => (pick.part.corners_key(), index),
        Grip::Stop(index) => ("path", index),
        Grip::Point(key) | Grip::Arrow(key) => (key, 0),
    };
    let point = match table.get_mut(key) {
        Some(Value::Point(point)) => point,
        Some(Value::Points(points)) => &mut points[index],
        _ => return table.set(key, Value::Point(to_centimetres(motion.point(place)))),
    };
    *point = match pick.grip {
        Grip::Stop(_) | Grip::Arrow(_) => offset(*point),
        _ => motion.point(*point),
    };
}

//! Deleting what is selected.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use crate::editor::draft::{Draft, Group, Part};
use crate::editor::picking::{Grip, Pick, Selection, parts, wholes, with_repeats};
use crate::editor::value::Value;

/// A shape that would have too few corners goes whole, and a joint goes with either of its ends. Whatever else
/// named a thing is left, to be marked as a fault. The ground always stays.
pub fn remove(draft: &mut Draft, selection: &Selection) -> Result<()> {
    let selection = &with_repeats(draft, selection);
    let mut doomed = wholes(selection);
    for part in parts(selection)
        .into_iter()
        .filter(|it| !selection.contains(&(*it).into()))
    {
        if !remove_points(draft, part, selection)? {
            doomed.insert(part);
        }
    }
    let before = BTreeSet::from_iter(draft.ids().map(|it| it.0));
    draft.remove(&doomed);
    let after = BTreeSet::from_iter(draft.ids().map(|it| it.0));
    let has_gone = |id: String| before.contains(&id) && !after.contains(&id);
    let loose_ends = (draft.of(Group::Joint)).filter(|(_, joint)| {
        ["a", "b"]
            .iter()
            .filter_map(|key| joint.word(key))
            .any(has_gone)
    });
    draft.remove(&loose_ends.map(|it| it.0).collect());
    Ok(())
}

/// Returns whether enough of the part is left.
fn remove_points(draft: &mut Draft, part: Part, selection: &Selection) -> Result<bool> {
    let from_here = selection.range(Pick::from(part)..);
    let grips = BTreeSet::from_iter(from_here.take_while(|it| it.part == part).map(|it| it.grip));
    let table = &mut draft[part];
    let mut thin = |key, grip: fn(usize) -> Grip| {
        let Some(Value::Points(points)) = table.get_mut(key) else {
            return None;
        };
        let (count, mut indices) = (points.len(), 0..);
        points.retain(|_| {
            !indices
                .next()
                .is_some_and(|index| grips.contains(&grip(index)))
        });
        (points.len() < count).then_some(points.len())
    };
    let (corners, stops) = (
        thin(part.corners_key(), Grip::Corner),
        thin("path", Grip::Stop),
    );
    if stops == Some(0) {
        // A drone still chases at its speed.
        let keys = if part.group == Group::Rock {
            &["path", "pause", "delay", "speed"][..]
        } else {
            &["path"]
        };
        keys.iter().for_each(|key| _ = table.remove(key));
    }
    if part == Part::TOP {
        ensure!(
            corners.is_none_or(|left| left >= 2),
            "the ground needs two points or more"
        );
        return Ok(true);
    }
    if grips.contains(&Grip::Point("from")) {
        table.remove("from");
    }
    let is_vital = |grip: &Grip| matches!(grip, Grip::Point("at" | "to" | "what") | Grip::Arrow(_));
    Ok(corners.is_none_or(|left| left >= 3) && !grips.iter().any(is_vital))
}

//! Setting one key, and whatever must change with it.

use k14_geom::Vec2;

use crate::editor::draft::{Draft, Group, Part, Table};
use crate::editor::item::Body;
use crate::editor::layout::Layout;
use crate::editor::rings;
use crate::editor::value::{Value, to_centimetres};

/// Pairs of keys of which a kind may have only one.
const RIVALS: [[&str; 2]; 2] = [["script", "source"], ["radius", "outline"]];

/// With no value, it removes the key. A palette is made when it is first given a colour.
pub fn set(draft: &mut Draft, part: Part, key: &str, value: Option<Value>) {
    let Some(value) = value else {
        if draft.get(part).is_some_and(|it| it.has(key)) {
            draft[part].remove(key);
            if part.group == Group::Palette && draft[part].fields().next().is_none() {
                draft.remove(&[part].into());
            }
        }
        return;
    };
    if draft.get(part).is_none() {
        draft.add(part.group, Table::default());
    }
    match (part.group, key, &value) {
        (Group::Rock | Group::Entity | Group::Joint, "id", Value::Text(id)) => {
            return rename(draft, part, id);
        }
        (Group::Kind, "name", Value::Text(name)) => {
            if let Some(old) = draft[part].word("name") {
                repoint(draft, Group::Entity, &["kind"], &old, name);
            }
        }
        (Group::Kind, ..) => {
            let rivals = RIVALS.iter().filter(|pair| pair.contains(&key)).flatten();
            for rival in rivals.filter(|it| **it != key) {
                draft[part].remove(rival);
            }
        }
        _ => {}
    }
    draft[part].set(key, value);
}

/// Whatever named it by its old id follows, unless another door still has that.
pub(super) fn rename(draft: &mut Draft, part: Part, id: &str) {
    let old = draft[part].word("id");
    draft[part].set("id", id);
    if let Some(old) = old.filter(|old| draft.ids().all(|(id, _)| id != *old)) {
        for group in Group::ALL {
            repoint(draft, group, group.references(), &old, id);
        }
    }
}

fn repoint(draft: &mut Draft, group: Group, keys: &[&str], old: &str, new: &str) {
    for part in (0..draft.count(group)).map(|index| Part { group, index }) {
        for key in keys {
            if draft[part].word(key).as_deref() == Some(old) {
                draft[part].set(key, new);
            }
        }
    }
}

pub fn set_corner(draft: &mut Draft, part: Part, index: usize, to: Vec2) {
    if let Some(Value::Points(corners)) = draft[part].get_mut(part.corners_key())
        && index < corners.len()
    {
        for index in Vec::from_iter(rings::repeats(corners, index, part != Part::TOP)) {
            corners[index] = to;
        }
    }
}

/// Stands an entity on the nearest ground, or frees it from the ground just where it is.
pub fn set_standing(draft: &mut Draft, layout: &Layout, part: Part, stands: bool) {
    let Some(Body::Thing(thing)) = layout.item(part).map(|it| &it.body) else {
        return;
    };
    let (table, here) = (&mut draft[part], thing.pose.position);
    if stands && let Some(foot) = layout.edges.footing(here) {
        if table.remove("at").is_some() {
            table.remove("angle");
            table.set("on", Value::Point(to_centimetres(foot.point)));
        }
    } else if table.remove("on").is_some() {
        table.set("at", Value::Point(to_centimetres(here)));
        let degrees = thing.pose.rotation.angle().to_degrees().round();
        if degrees != 0.0 && !table.has("angle") {
            table.set("angle", Value::Number(degrees));
        }
    }
}

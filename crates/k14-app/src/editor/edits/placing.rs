//! Adding shapes, entities and kinds.

use anyhow::{Result, ensure};

use k14_geom::{Aabb, Vec2, vec2};

use super::naming::Names;
use crate::editor::draft::{Draft, Group, Part, Table};
use crate::editor::item::Stuff;
use crate::editor::layout::Layout;
use crate::editor::rings;
use crate::editor::value::{Value, to_centimetres};

/// In m².
const LEAST_AREA: f32 = 0.001;
/// In m/s².
const FIRST_PUSH: Vec2 = vec2(2.0, 0.0);

const FIRST_SCRIPT: &str = "fn step() { show_glow(0.5 + 0.5 * sin(now() * 4)); }";

/// `stuff` is any but the ground.
pub fn add_shape(draft: &mut Draft, stuff: Stuff, corners: &[Vec2]) -> Result<Part> {
    ensure!(corners.len() >= 3, "a shape needs three corners or more");
    let size = Aabb::of_points(corners.iter().copied()).size();
    ensure!(
        rings::area(corners).abs().max(size.element_product()) > LEAST_AREA,
        "that shape is flat; give it some width"
    );
    let (table, outline) = (Table::default(), Value::Points(corners.to_vec()));
    let (group, table) = match stuff {
        Stuff::Door => {
            // It slides along its length, into the rock that it closes off.
            let slide = if size.x >= size.y {
                vec2(size.x, 0.0)
            } else {
                vec2(0.0, size.y)
            };
            let door = table
                .with("kind", "door")
                .with("id", Names::of(draft).fresh("door").as_str());
            (
                Group::Entity,
                door.with("outline", outline)
                    .with("slide", Value::Point(to_centimetres(slide))),
            )
        }
        Stuff::Wind => (
            Group::Wind,
            table
                .with("outline", outline)
                .with("push", Value::Point(FIRST_PUSH)),
        ),
        Stuff::Loose => (
            Group::Rock,
            table
                .with("loose", Value::Flag(true))
                .with("outline", outline),
        ),
        Stuff::Brittle => (
            Group::Rock,
            table
                .with("brittle", Value::Flag(true))
                .with("outline", outline),
        ),
        _ => (Group::Rock, table.with("outline", outline)),
    };
    Ok(draft.add(group, table))
}

/// Puts an entity at a point, or on the ground nearest it if that is where its kind belongs. A level has one ship
/// and one orb, so those are moved.
pub fn place(draft: &mut Draft, layout: &Layout, kind: &str, at: Vec2) -> Part {
    let only = draft.first(kind).filter(|_| matches!(kind, "ship" | "orb"));
    let part =
        only.unwrap_or_else(|| draft.add(Group::Entity, Table::default().with("kind", kind)));
    let (key, point) = layout.place_for(kind, at);
    draft[part].remove(if key == "on" { "at" } else { "on" });
    draft[part].set(key, Value::Point(point));
    part
}

pub fn add_prompt(draft: &mut Draft, at: Vec2) -> Part {
    let prompt = Table::default().with("text", "Some advice.");
    draft.add(Group::Prompt, prompt.with("at", Value::Point(at)))
}

pub fn add_corner(draft: &mut Draft, part: Part, index: usize, at: Vec2) {
    if let Some(Value::Points(corners)) = draft[part].get_mut(part.corners_key()) {
        corners.insert(index.min(corners.len()), at);
    }
}

/// A scripted kind that works as it stands.
pub fn add_kind(draft: &mut Draft) -> Part {
    let kind = Table::default().with("name", Names::of(draft).fresh("gadget").as_str());
    draft.add(
        Group::Kind,
        kind.with("radius", Value::Number(0.5))
            .with("source", FIRST_SCRIPT),
    )
}

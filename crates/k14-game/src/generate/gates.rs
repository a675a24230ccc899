//! What bars the way to the orb, and the plan for getting past it.

use k14_geom::{Vec2, vec2};

use super::character::{Character, Gate};
use super::difficulty::{ByHardness, Difficulty};
use super::layout::{Layout, point};
use super::tables::Tables;
use super::tile::Tile;
use crate::random::Random;

/// For each passage that could have one, after the first.
const CHANCE_OF_GATE: ByHardness = ByHardness {
    easiest: 0.15,
    added: 0.65,
};
/// In seconds.
const LASER_OFF_FOR: ByHardness = ByHardness {
    easiest: 4.5,
    added: -1.0,
};
const CRUSHER_PAUSE: ByHardness = ByHardness {
    easiest: 4.0,
    added: -1.5,
};
const FUEL_FOR_CARRYING: f32 = 450.0;

// Lengths are in metres.
const DOOR_THICKNESS: f32 = 0.8;
const JAW_THICKNESS: f32 = 1.8;
const PLUG_THICKNESS: ByHardness = ByHardness {
    easiest: 1.4,
    added: 1.4,
};
/// How far a gate goes into each wall, which covers any bump there.
const OVERLAP: f32 = 1.1;
const SWITCH_FROM_DOOR: f32 = 1.3;
/// How high a crate hangs over its plate, and how far into the roof its rope goes.
const HANGING_HEIGHT: f32 = 3.0;
const ROPE_OVERLAP: f32 = 0.9;
/// Parts of the way along a floor. A wall's bump is between them.
const FLOOR_PLACES: [f32; 2] = [0.3, 0.7];
const HANGING_PLACE: f32 = 0.35;

/// A passage that there is no way round.
struct Passage<'a> {
    id: String,
    center: Vec2,
    /// From its middle to one wall, and a unit vector along it.
    to_wall: Vec2,
    along: Vec2,
    /// The way there from the last gate, without either.
    approach: &'a [Tile],
}

impl Passage<'_> {
    /// Across the passage, from so many half-widths to so many, each end reaching into any wall that it meets.
    fn slab(&self, layout: &Layout, thickness: f32, [from, to]: [f32; 2]) -> String {
        let half = self.along * (0.5 * thickness);
        let [a, b] = [from, to].map(|part| self.center + self.half_span() * part);
        format!(
            "outline = {}",
            layout.places(&[a - half, b - half, b + half, a + half])
        )
    }

    fn half_span(&self) -> Vec2 {
        self.to_wall * (1.0 + OVERLAP / self.to_wall.length())
    }
}

/// Bars one passage on the way or more, but never two in a row. `None` if none will do.
pub(super) fn add(
    tables: &mut Tables,
    random: &mut Random,
    layout: &Layout,
    character: &Character,
    difficulty: Difficulty,
) -> Option<()> {
    let way = &layout.maze.way;
    let mut last_gate = None;
    for index in 2..way.len().saturating_sub(1) {
        let since = last_gate.map_or(1, |last| last + 1);
        let is_spaced = last_gate.is_none_or(|last| index > last + 2);
        let Some(passage) = passage_at(layout, index, &way[since..index]).filter(|_| is_spaced)
        else {
            continue;
        };
        let choices = match last_gate {
            None => character.gates,
            Some(_) if random.chance(CHANCE_OF_GATE.at(difficulty)) => {
                &character.gates[random.below(character.gates.len())..]
            }
            Some(_) => continue,
        };
        if choices
            .iter()
            .any(|&gate| build(tables, layout, &passage, gate, difficulty).is_some())
        {
            last_gate = Some(index);
        }
    }
    last_gate.map(|_| ())
}

fn passage_at<'a>(layout: &Layout, index: usize, approach: &'a [Tile]) -> Option<Passage<'a>> {
    let way = &layout.maze.way;
    let (tile, onward) = (way[index], way[index] - way[index - 1]);
    if !(way[index - 1].is_room() && way[index + 1].is_room() && layout.maze.is_the_only_way(tile))
    {
        return None;
    }
    let across = Tile::new(onward.row.abs(), onward.column.abs());
    let [wall, _] = [
        layout.on_wall(tile, across, 0.5)?,
        layout.on_wall(tile, across * -1, 0.5)?,
    ];
    let center = layout.area(tile).center();
    Some(Passage {
        id: format!("gate {index}"),
        center,
        to_wall: wall - center,
        along: vec2(onward.column as f32, -onward.row as f32),
        approach,
    })
}

/// `None`, with nothing added, if there is no room for it.
fn build(
    tables: &mut Tables,
    layout: &Layout,
    passage: &Passage<'_>,
    gate: Gate,
    difficulty: Difficulty,
) -> Option<()> {
    let id = &passage.id;
    let opens = format!("opens = \"{id}\"");
    match gate {
        Gate::Laser => {
            let pulse = format!(
                "on_for = 1.5\noff_for = {:.1}",
                LASER_OFF_FOR.at(difficulty)
            );
            tables.entity(
                "laser",
                &format!("{}\n{pulse}", layout.on(passage.center + passage.to_wall)),
            );
            return Some(());
        }
        Gate::Plug => {
            let slab = passage.slab(layout, PLUG_THICKNESS.at(difficulty), [-1.0, 1.0]);
            tables.add("rock", &format!("id = \"{id}\"\nbrittle = true\n{slab}"));
            tables.step("shoot", &format!("what = \"{id}\""));
            return Some(());
        }
        Gate::Crusher => {
            for side in [-1.0, 1.0] {
                let (slab, path) = (
                    passage.slab(layout, JAW_THICKNESS, [0.0, side]),
                    layout.way(passage.center, passage.center + passage.to_wall * side),
                );
                let timing = format!("speed = 3\npause = {:.1}", CRUSHER_PAUSE.at(difficulty));
                tables.add("rock", &format!("{slab}\npath = [{path}]\n{timing}"));
            }
            return Some(());
        }
        Gate::Switch => {
            for side in [-1.0, 1.0] {
                let place =
                    passage.center + (passage.along * SWITCH_FROM_DOOR + passage.to_wall) * side;
                tables.entity("switch", &format!("{}\n{opens}", layout.on(place)));
            }
        }
        Gate::Plate => {
            let mut floors = passage
                .approach
                .iter()
                .filter(|&&it| it.is_room() && !layout.maze.is_open(it + Tile::DOWN));
            let (last, first) = (*floors.next_back()?, *floors.next_back()?);
            let [from, to] = [(first, 0), (last, 1)]
                .map(|(room, end)| layout.on_wall(room, Tile::DOWN, FLOOR_PLACES[end]));
            let (from, to) = from.zip(to)?;
            tables.entity(
                "crate",
                &format!("id = \"{id} weight\"\n{}", layout.on(from)),
            );
            tables.entity(
                "plate",
                &format!("id = \"{id} plate\"\n{}\n{opens}", layout.on(to)),
            );
            tables.step(
                "carry",
                &format!("what = \"{id} weight\"\nto = \"{id} plate\""),
            );
            tables.taken.extend([first, last]);
            tables.extra_fuel += FUEL_FOR_CARRYING;
        }
        Gate::Rope => {
            let walls = |&room: &Tile| {
                let [floor, roof] =
                    [Tile::DOWN, Tile::UP].map(|side| layout.on_wall(room, side, HANGING_PLACE));
                Some((room, floor?, roof?))
            };
            let (room, floor, roof) = passage.approach.iter().rev().find_map(walls)?;
            let weight = format!("{id} weight");
            // A rope hangs straight, however the room is bent.
            let top = layout.bend.apply(roof + Vec2::Y * ROPE_OVERLAP);
            let below = layout.bend.apply(floor).with_x(top.x);
            let hanging = point(below + Vec2::Y * HANGING_HEIGHT);
            tables.entity("crate", &format!("id = \"{weight}\"\nat = {hanging}"));
            tables.entity("plate", &format!("on = {}\n{opens}", point(below)));
            let top = point(top);
            tables.add(
                "joint",
                &format!("kind = \"rope\"\nid = \"{id} rope\"\na = \"{weight}\"\nto = {top}"),
            );
            tables.step("shoot", &format!("what = \"{id} rope\""));
            tables.taken.insert(room);
        }
    }
    let (slab, slide) = (
        passage.slab(layout, DOOR_THICKNESS, [-1.0, 1.0]),
        layout.way(
            passage.center - passage.half_span(),
            passage.center + passage.half_span(),
        ),
    );
    tables.entity("door", &format!("id = \"{id}\"\n{slab}\nslide = {slide}"));
    Some(())
}

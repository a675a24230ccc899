//! Things to find and to fear, as a level's `[[entity]]` tables.

use std::ops::Range;

use k14_geom::{Vec2, vec2};

use super::difficulty::Difficulty;
use super::layout::{APRON, Layout, list, point};
use super::tile::Tile;
use crate::random::Random;

// Lengths are in metres.
/// The ship starts this high, and this far to one side of the cave's mouth.
const START_HEIGHT: f32 = 10.0;
const START_OFFSETS: Range<f32> = -9.0..9.0;
const REACTOR_NEAR: Vec2 = vec2(-0.5 * APRON, 2.0);
/// A way of more tiles than this has a checkpoint in the middle.
const LONGEST_WAY_WITHOUT_CHECKPOINT: usize = 7;

const CHANCE_OF_FUEL_ON_THE_WAY: f32 = 0.75;
const CHANCE_OF_FUEL_ELSEWHERE: f32 = 0.5;
const CHANCE_OF_TURRET: ByHardness = ByHardness {
    easiest: 0.25,
    added: 0.6,
};
const CHANCE_OF_GATE: ByHardness = ByHardness {
    easiest: 0.1,
    added: 0.75,
};
/// In seconds.
const LASER_OFF_FOR: ByHardness = ByHardness {
    easiest: 4.5,
    added: -1.0,
};

const TURRET_WALLS: [Tile; 3] = [Tile::RIGHT, Tile::LEFT, Tile::UP];
/// Parts of the way along a wall.
const TURRET_PLACES: Range<f32> = 0.3..0.7;
const MIDDLE: f32 = 0.5;

const DOOR_HALF_THICKNESS: f32 = 0.4;
/// How far a door goes into each wall, which covers any bump there.
const DOOR_OVERLAP: f32 = 1.1;
const SWITCH_FROM_DOOR: f32 = 1.3;

/// A figure on the easiest planets, and what the hardest add to it.
struct ByHardness {
    easiest: f32,
    added: f32,
}

impl ByHardness {
    fn at(&self, difficulty: Difficulty) -> f32 {
        self.easiest + self.added * difficulty.hardness()
    }
}

struct Furnisher<'a> {
    random: &'a mut Random,
    layout: &'a Layout,
    difficulty: Difficulty,
    text: String,
}

pub(super) fn furnish(random: &mut Random, layout: &Layout, difficulty: Difficulty) -> String {
    let way = &layout.maze.way;
    let (mouth, vault) = (way[0], way[way.len() - 1]);
    let start_x = layout.area(mouth).center().x + random.within(START_OFFSETS);
    let mut furnisher = Furnisher {
        random,
        layout,
        difficulty,
        text: String::new(),
    };
    furnisher.add("ship", &at(vec2(start_x, START_HEIGHT)));
    if let Some(floor) = layout.on_wall(vault, Tile::DOWN, MIDDLE) {
        furnisher.add("orb", &on(floor));
    }
    furnisher.add("reactor", &on(REACTOR_NEAR));
    for &room in layout.maze.open.iter().filter(|tile| tile.is_room()) {
        furnisher.fill_room(room, room == vault);
    }
    furnisher.guard_passages();
    if way.len() > LONGEST_WAY_WITHOUT_CHECKPOINT {
        // Rooms are at the way's odd indices.
        let room = way[(way.len() / 2) | 1];
        furnisher.add("checkpoint", &at(layout.area(room).center()));
    }
    furnisher.text
}

fn at(place: Vec2) -> String {
    format!("at = {}", point(place))
}

fn on(place: Vec2) -> String {
    format!("on = {}", point(place))
}

impl Furnisher<'_> {
    fn add(&mut self, kind: &str, keys: &str) {
        self.text += &format!("\n[[entity]]\nkind = \"{kind}\"\n{keys}\n");
    }

    fn fill_room(&mut self, room: Tile, has_orb: bool) {
        let chance_of_fuel = if self.layout.maze.way.contains(&room) {
            CHANCE_OF_FUEL_ON_THE_WAY
        } else {
            CHANCE_OF_FUEL_ELSEWHERE
        };
        if !has_orb
            && self.random.chance(chance_of_fuel)
            && let Some(floor) = self.layout.on_wall(room, Tile::DOWN, MIDDLE)
        {
            self.add("fuel", &on(floor));
        }
        let side = TURRET_WALLS[self.random.below(TURRET_WALLS.len())];
        let part = self.random.within(TURRET_PLACES);
        if let Some(wall) = self.layout.on_wall(room, side, part)
            && self.random.chance(CHANCE_OF_TURRET.at(self.difficulty))
        {
            self.add("turret", &on(wall));
        }
    }

    /// Puts a door or a laser across some passages on the way, but never across two in a row.
    fn guard_passages(&mut self) {
        let layout = self.layout;
        let mut was_guarded = false;
        for (index, tiles) in layout.maze.way.windows(3).enumerate() {
            let [before, passage, after] = [tiles[0], tiles[1], tiles[2]];
            if !(before.is_room() && after.is_room()) {
                continue;
            }
            let onward = passage - before;
            let across = Tile::new(onward.row.abs(), onward.column.abs());
            let walls = [across, across * -1].map(|side| layout.on_wall(passage, side, MIDDLE));
            was_guarded = match walls {
                [Some(wall), Some(_)]
                    if !was_guarded && self.random.chance(CHANCE_OF_GATE.at(self.difficulty)) =>
                {
                    if self.random.chance(0.5) {
                        self.add_door(&format!("gate {index}"), passage, across);
                    } else {
                        self.add_laser(wall);
                    }
                    true
                }
                _ => false,
            };
        }
    }

    fn add_laser(&mut self, wall: Vec2) {
        let off_for = LASER_OFF_FOR.at(self.difficulty);
        let keys = format!("{}\non_for = 1.5\noff_for = {off_for:.1}", on(wall));
        self.add("laser", &keys);
    }

    /// A door across a passage, with a switch on the passage's wall at each side of it.
    fn add_door(&mut self, id: &str, passage: Tile, across: Tile) {
        let area = self.layout.area(passage);
        let across = vec2(across.column as f32, across.row as f32);
        let along = across.perp().abs();
        let half_span = across * area.size() * 0.5 + across * DOOR_OVERLAP;
        let half_thickness = along * DOOR_HALF_THICKNESS;
        let corners = [
            -half_span - half_thickness,
            half_span - half_thickness,
            half_span + half_thickness,
            -half_span + half_thickness,
        ];
        let outline = list(&corners.map(|corner| area.center() + corner));
        let slide = point(half_span * 2.0);
        let keys = format!("id = \"{id}\"\noutline = {outline}\nslide = {slide}");
        self.add("door", &keys);

        let to_wall = half_span - across * DOOR_OVERLAP;
        for side in [-1.0, 1.0] {
            let place = area.center() + along * (side * SWITCH_FROM_DOOR) + to_wall * side;
            self.add("switch", &format!("{}\nopens = \"{id}\"", on(place)));
        }
    }
}

//! Things to find and to fear, as a level's tables.

use std::ops::Range;

use k14_geom::{Aabb, Angle, Vec2, vec2};

use super::character::{Character, Feature};
use super::difficulty::{ByHardness, Difficulty};
use super::gates;
use super::layout::{APRON, Layout, point};
use super::tables::Tables;
use super::tile::Tile;
use crate::random::Random;

// Lengths are in metres.
/// The ship starts this high, and this far to one side of the cave's mouth.
const START_HEIGHT: f32 = 10.0;
const START_OFFSETS: Range<f32> = -9.0..9.0;
const REACTOR_NEAR: Vec2 = vec2(-0.5 * APRON, 2.0);
/// There is a checkpoint after each so many tiles of the way. Rooms are at its odd indices.
const CHECKPOINT_EVERY: usize = 6;

const CHANCE_OF_FUEL_ON_THE_WAY: f32 = 0.75;
const CHANCE_OF_FUEL_ELSEWHERE: f32 = 0.5;
const CHANCE_OF_A_PAD: f32 = 0.5;
const CHANCE_OF_FEATURE: ByHardness = ByHardness {
    easiest: 0.35,
    added: 0.55,
};

const TURRET_WALLS: [Tile; 3] = [Tile::RIGHT, Tile::LEFT, Tile::UP];
/// Parts of the way along a wall.
const WALL_PLACES: Range<f32> = 0.3..0.7;
const MIDDLE: f32 = 0.5;
const BESIDE_THE_MIDDLE: [f32; 2] = [0.3, 0.7];
/// This high over a floor's line clears any bump.
const ABOVE_BUMPS: f32 = 0.7;

const BOULDER_RADII: Range<f32> = 0.5..0.9;
const BOULDER_CORNERS: u8 = 7;
/// A vane's half length is this part of its room's, and it turns this many degrees a second.
const VANE_REACH: f32 = 0.3;
const VANE_HALF_WIDTH: f32 = 0.3;
const VANE_SPINS: Range<f32> = 15.0..35.0;
/// In m/s².
const WIND_PUSH: ByHardness = ByHardness {
    easiest: 0.9,
    added: 0.8,
};
/// In m/s.
const DRONE_SPEED: ByHardness = ByHardness {
    easiest: 1.3,
    added: 0.9,
};

struct Furnisher<'a> {
    random: &'a mut Random,
    layout: &'a Layout,
    character: &'a Character,
    difficulty: Difficulty,
    tables: Tables,
}

pub(super) fn furnish(
    random: &mut Random,
    layout: &Layout,
    character: &Character,
    difficulty: Difficulty,
) -> Option<Tables> {
    let way = &layout.maze.way;
    let (mouth, vault) = (way[0], way[way.len() - 1]);
    let start_x = layout.area(mouth).center().x + random.within(START_OFFSETS);
    let mut tables = Tables::default();
    tables.entity("ship", &layout.at(vec2(start_x, START_HEIGHT)));
    if let Some(floor) = layout.on_wall(vault, Tile::DOWN, MIDDLE) {
        tables.entity("orb", &layout.on(floor));
    }
    tables.taken.insert(vault);
    let beyond = Vec2::X * (layout.width() + APRON) * f32::from(random.chance(0.5));
    tables.entity("reactor", &layout.on(REACTOR_NEAR + beyond));
    gates::add(&mut tables, random, layout, character, difficulty)?;

    let checkpoints = Vec::from_iter(
        way[..way.len() - 1]
            .iter()
            .skip(CHECKPOINT_EVERY - 1)
            .step_by(CHECKPOINT_EVERY),
    );
    let mut furnisher = Furnisher {
        random,
        layout,
        character,
        difficulty,
        tables,
    };
    for room in layout.maze.open.iter().filter(|tile| tile.is_room()) {
        let is_haven = checkpoints.contains(&room);
        if is_haven {
            // To one side of anything that hangs there.
            furnisher.tables.entity(
                "checkpoint",
                &layout.at(layout.area(*room).center() + Vec2::X),
            );
        } else if furnisher.random.chance(CHANCE_OF_FEATURE.at(difficulty)) {
            furnisher.add_feature(*room);
        }
        furnisher.add_fuel(*room);
    }
    Some(furnisher.tables)
}

impl Furnisher<'_> {
    fn floor(&self, room: Tile, part: f32) -> Option<Vec2> {
        self.layout
            .on_wall(room, Tile::DOWN, part)
            .filter(|_| !self.tables.taken.contains(&room))
    }

    fn add_fuel(&mut self, room: Tile) {
        let is_on_the_way = self.layout.maze.way.contains(&room);
        let chance = if is_on_the_way {
            CHANCE_OF_FUEL_ON_THE_WAY
        } else {
            CHANCE_OF_FUEL_ELSEWHERE
        };
        let Some(floor) = self
            .floor(room, MIDDLE)
            .filter(|_| self.random.chance(chance))
        else {
            return;
        };
        if self.character.has_pads && self.random.chance(CHANCE_OF_A_PAD) {
            let (top, half) = (floor + Vec2::Y * ABOVE_BUMPS, vec2(1.6, 0.0));
            let base = 2.5 * ABOVE_BUMPS * Vec2::Y;
            let plinth = [
                top - half,
                top + half,
                top + 1.4 * half - base,
                top - 1.4 * half - base,
            ];
            self.tables.add(
                "rock",
                &format!("outline = {}", self.layout.places(&plinth)),
            );
            self.tables.entity("pad", &self.layout.on(top));
        } else {
            self.tables.entity("fuel", &self.layout.on(floor));
        }
    }

    fn add_feature(&mut self, room: Tile) -> Option<()> {
        let features = self.character.features;
        let area = self.layout.area(room);
        let is_free = !self.tables.taken.contains(&room);
        match features[self.random.below(features.len())] {
            Feature::Turret => {
                let side = TURRET_WALLS[self.random.below(TURRET_WALLS.len())];
                let wall = self
                    .layout
                    .on_wall(room, side, self.random.within(WALL_PLACES))?;
                self.tables.entity("turret", &self.layout.on(wall));
            }
            Feature::Boulders => {
                for part in BESIDE_THE_MIDDLE {
                    self.add_boulder(self.floor(room, part)?);
                }
                self.tables.taken.insert(room);
            }
            Feature::Barrels => {
                for part in BESIDE_THE_MIDDLE {
                    self.tables
                        .entity("barrel", &self.layout.on(self.floor(room, part)?));
                }
                self.tables.taken.insert(room);
            }
            Feature::Vane if is_free => {
                let half = vec2(VANE_REACH * area.size().min_element(), VANE_HALF_WIDTH);
                let spin = self.random.within(VANE_SPINS) * self.sign();
                let blade = self
                    .layout
                    .places(&corners(Aabb::around(area.center(), half)));
                self.tables
                    .add("rock", &format!("outline = {blade}\nspin = {spin:.0}"));
                self.tables.taken.insert(room);
            }
            Feature::Wind if is_free => {
                let push = point(Vec2::X * WIND_PUSH.at(self.difficulty) * self.sign());
                self.tables.add(
                    "wind",
                    &format!(
                        "outline = {}\npush = {push}\non_for = 4",
                        self.layout.places(&corners(area))
                    ),
                );
            }
            Feature::Drone => {
                let beat = Vec2::X * (0.4 * area.size().x);
                let start = self.layout.at(area.center() - 0.5 * beat + Vec2::Y);
                let speed = DRONE_SPEED.at(self.difficulty);
                self.tables.entity(
                    "drone",
                    &format!("{start}\npath = [{}]\nspeed = {speed:.1}", point(beat)),
                );
            }
            Feature::Vane | Feature::Wind => {}
        }
        Some(())
    }

    fn add_boulder(&mut self, floor: Vec2) {
        let radius = self.random.within(BOULDER_RADII);
        let center = floor + Vec2::Y * (radius + ABOVE_BUMPS);
        let ring = Vec::from_iter((0..BOULDER_CORNERS).map(|corner| {
            let angle = Angle::FULL_TURN * (f32::from(corner) / f32::from(BOULDER_CORNERS));
            center + angle.direction() * radius * self.random.within(0.75..1.0)
        }));
        self.tables.add(
            "rock",
            &format!("loose = true\noutline = {}", self.layout.places(&ring)),
        );
    }

    fn sign(&mut self) -> f32 {
        if self.random.chance(0.5) { 1.0 } else { -1.0 }
    }
}

fn corners(area: Aabb) -> [Vec2; 4] {
    [
        area.min,
        vec2(area.max.x, area.min.y),
        area.max,
        vec2(area.min.x, area.max.y),
    ]
}

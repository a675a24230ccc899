//! A maze in metres, and how its places are written in a level.

use std::ops::Range;

use k14_geom::{Aabb, Vec2, vec2};

use super::bend::Bend;
use super::character::Form;
use super::difficulty::Difficulty;
use super::maze::Maze;
use super::tile::Tile;
use crate::random::Random;

/// Open ground on each side of the cave, in metres.
pub(super) const APRON: f32 = 9.0;
/// In metres. The hardest planets' rooms are smaller by this much.
const ROOM_SIZES: Range<f32> = 9.0..13.0;
const HARD_ROOM_SHRINK: f32 = 1.6;
const WALL_SIZES: Range<f32> = 3.5..7.0;
const POINTS_PER_LINE: usize = 6;

/// The maze's top left corner is at the origin.
pub(super) struct Layout {
    pub maze: Maze,
    /// Its places are all straight, and are bent as they are written.
    pub bend: Bend,
    /// Where the lines between columns, and between rows, fall.
    xs: Vec<f32>,
    ys: Vec<f32>,
}

impl Layout {
    pub fn new(random: &mut Random, form: Form, difficulty: Difficulty) -> Self {
        // About 7 rooms at difficulty 1, and 3 more for each step up.
        let level = i32::from(difficulty.level());
        let rooms = 4 + 3 * level;
        let rooms_across = match form {
            Form::Shaft => 2,
            Form::Warren => 3 + random.below(1 + level as usize / 3) as i32,
            Form::Gallery => 4 + level / 2 + random.below(2) as i32,
        };
        let rooms_down = (rooms / rooms_across).max(2);
        let maze = Maze::dig(random, rooms_across, rooms_down);

        let xs = random_lines(random, maze.columns, difficulty);
        let depths = random_lines(random, maze.rows, difficulty);
        let ys = depths.into_iter().map(|depth| -depth).collect();
        Self {
            maze,
            bend: Bend::new(random),
            xs,
            ys,
        }
    }

    /// The key that puts an entity at a place.
    pub fn at(&self, place: Vec2) -> String {
        format!("at = {}", point(self.bend.apply(place)))
    }

    /// The key that stands an entity near a place.
    pub fn on(&self, place: Vec2) -> String {
        format!("on = {}", point(self.bend.apply(place)))
    }

    /// Places, as a list in TOML.
    pub fn places(&self, places: &[Vec2]) -> String {
        list(&Vec::from_iter(
            places.iter().map(|&it| self.bend.apply(it)),
        ))
    }

    /// The way from one place to another, in TOML.
    pub fn way(&self, from: Vec2, to: Vec2) -> String {
        point(self.bend.apply(to) - self.bend.apply(from))
    }

    pub fn width(&self) -> f32 {
        self.xs[self.xs.len() - 1]
    }

    /// A tile's top left corner.
    pub fn corner(&self, tile: Tile) -> Vec2 {
        vec2(self.xs[tile.column as usize], self.ys[tile.row as usize])
    }

    pub fn area(&self, tile: Tile) -> Aabb {
        Aabb::new(
            self.corner(tile + Tile::DOWN),
            self.corner(tile + Tile::RIGHT),
        )
    }

    /// The place a part of the way along a tile's wall on one side, if there is rock there.
    pub fn on_wall(&self, tile: Tile, side: Tile, part: f32) -> Option<Vec2> {
        if self.maze.is_open(tile + side) {
            return None;
        }
        let area = self.area(tile);
        let outward = vec2(side.column as f32, -side.row as f32);
        Some(area.center() + (outward * 0.5 + outward.perp().abs() * (part - 0.5)) * area.size())
    }
}

/// Where each of `count` tiles starts, and the last ends. Walls and rooms take turns.
fn random_lines(random: &mut Random, count: i32, difficulty: Difficulty) -> Vec<f32> {
    let mut lines = vec![0.0];
    let mut total = 0.0;
    for index in 0..count {
        total += if index % 2 == 1 {
            random.within(ROOM_SIZES) - HARD_ROOM_SHRINK * difficulty.hardness()
        } else {
            random.within(WALL_SIZES)
        };
        lines.push(total);
    }
    lines
}

/// A point in TOML, to the decimetre.
pub(super) fn point(point: Vec2) -> String {
    format!("[{:.1}, {:.1}]", point.x, point.y)
}

/// A list of points in TOML.
fn list(points: &[Vec2]) -> String {
    let mut text = String::from("[");
    for line in points.chunks(POINTS_PER_LINE) {
        text += "\n ";
        for &at in line {
            text += &format!(" {},", point(at));
        }
    }
    text + "\n]"
}

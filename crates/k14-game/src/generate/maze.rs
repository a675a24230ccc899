//! A cave's plan: rooms on a coarse grid, joined by passages, and the outlines that they leave.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::tile::Tile;
use crate::random::Random;

// Each maze draws its character from these ranges.
/// The chance of digging on from the newest room, and not branching from any.
const WINDING: Range<f32> = 0.45..1.0;
/// The chance of digging up or down, and not along.
const STEEPNESS: Range<f32> = 0.25..0.7;
/// The part of the rooms that is dug.
const FULLNESS: Range<f32> = 0.6..0.9;
/// The chance that a square of four rooms becomes one chamber.
const OPENNESS: Range<f32> = 0.0..0.6;

/// The chance, on meeting a dead end, of digging on from some other room.
const CHANCE_OF_BACKING_OUT: f32 = 0.1;

pub(super) struct Maze {
    pub columns: i32,
    pub rows: i32,
    pub open: BTreeSet<Tile>,
    /// The tiles from the entrance to the furthest room that has a floor.
    pub way: Vec<Tile>,
}

impl Maze {
    pub fn dig(random: &mut Random, rooms_across: i32, rooms_down: i32) -> Self {
        let entrance = Tile::new(2 * random.below(rooms_across as usize) as i32 + 1, 0);
        let first_room = entrance + Tile::DOWN;
        let mut maze = Self {
            columns: 2 * rooms_across + 1,
            rows: 2 * rooms_down + 1,
            open: BTreeSet::from([entrance, first_room]),
            way: Vec::new(),
        };
        let winding = random.within(WINDING);
        let steepness = random.within(STEEPNESS);
        let wanted = ((rooms_across * rooms_down) as f32 * random.within(FULLNESS)).ceil() as usize;

        let mut rooms = vec![first_room];
        while rooms.len() < wanted {
            let newest = rooms.len() - 1;
            let from = if random.chance(winding) {
                rooms[newest]
            } else {
                rooms[random.below(rooms.len())]
            };
            let step = random_step(random, steepness);
            let to = from + step * 2;
            if maze.contains(to) && maze.open.insert(to) {
                maze.open.insert(from + step);
                rooms.push(to);
            } else if random.chance(CHANCE_OF_BACKING_OUT) {
                let other = random.below(rooms.len());
                rooms.swap(other, newest);
            }
        }
        maze.open_chambers(random);
        maze.way = maze.longest_way(entrance);
        maze
    }

    /// Everything above the crust is open too.
    pub fn is_open(&self, tile: Tile) -> bool {
        tile.row < 0 || self.open.contains(&tile)
    }

    /// The lines between rock and air, through the tiles' corners, with the air on their left. The
    /// first is the surface and the rest are loops.
    pub fn outlines(&self) -> Vec<Vec<Tile>> {
        // Each edge, from its start to its end.
        let mut edges = BTreeMap::new();
        for column in 0..self.columns {
            for row in 0..self.rows {
                let tile = Tile::new(column, row);
                if self.is_open(tile) {
                    continue;
                }
                let clockwise = [
                    (tile, Tile::RIGHT, Tile::UP),
                    (tile + Tile::RIGHT, Tile::DOWN, Tile::RIGHT),
                    (tile + Tile::RIGHT + Tile::DOWN, Tile::LEFT, Tile::DOWN),
                    (tile + Tile::DOWN, Tile::UP, Tile::LEFT),
                ];
                for (corner, along, outward) in clockwise {
                    if self.is_open(tile + outward) {
                        edges.insert(corner, corner + along);
                    }
                }
            }
        }
        let mut outlines = Vec::new();
        while let Some(&start) = edges.keys().next() {
            let mut outline: Vec<Tile> =
                std::iter::successors(Some(start), |corner| edges.remove(corner)).collect();
            let is_loop = !outlines.is_empty();
            if is_loop {
                // It has come back to its start.
                outline.pop();
            }
            outlines.push(outline);
        }
        outlines
    }

    /// Whether the orb cannot be reached but through this tile.
    pub fn is_the_only_way(&self, tile: Tile) -> bool {
        let mut reached = BTreeSet::from([tile, self.way[0]]);
        let mut edge = vec![self.way[0]];
        while let Some(from) = edge.pop() {
            let sides = Tile::SIDES.map(|side| from + side).into_iter();
            edge.extend(sides.filter(|&next| self.open.contains(&next) && reached.insert(next)));
        }
        !reached.contains(&self.way[self.way.len() - 1])
    }

    fn contains(&self, tile: Tile) -> bool {
        (0..self.columns).contains(&tile.column) && (0..self.rows).contains(&tile.row)
    }

    /// Joins some squares of four rooms. The pillar between them goes too, or stays as floating
    /// rock.
    fn open_chambers(&mut self, random: &mut Random) {
        let openness = random.within(OPENNESS);
        for column in (2..self.columns - 1).step_by(2) {
            for row in (2..self.rows - 1).step_by(2) {
                let pillar = Tile::new(column, row);
                let has_four_rooms = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
                    .iter()
                    .all(|&(across, down)| self.is_open(pillar + Tile::new(across, down)));
                if has_four_rooms && random.chance(openness) {
                    self.open.extend(Tile::SIDES.map(|side| pillar + side));
                    if random.chance(0.5) {
                        self.open.insert(pillar);
                    }
                }
            }
        }
    }

    /// A breadth-first search reaches the furthest tiles last.
    fn longest_way(&self, entrance: Tile) -> Vec<Tile> {
        let mut reached = vec![entrance];
        let mut came_from = BTreeMap::from([(entrance, None)]);
        let mut next = 0;
        while let Some(&from) = reached.get(next) {
            for tile in Tile::SIDES.map(|side| from + side) {
                if self.open.contains(&tile)
                    && let Entry::Vacant(entry) = came_from.entry(tile)
                {
                    entry.insert(Some(from));
                    reached.push(tile);
                }
            }
            next += 1;
        }
        let has_floor = |&tile: &Tile| tile.is_room() && !self.is_open(tile + Tile::DOWN);
        let end = reached.into_iter().rev().find(has_floor);
        let mut way: Vec<Tile> = std::iter::successors(end, |tile| came_from[tile]).collect();
        way.reverse();
        way
    }
}

/// A vertical step goes down three times in four.
fn random_step(random: &mut Random, steepness: f32) -> Tile {
    let is_forward = random.chance(0.5);
    if random.chance(steepness) {
        let second_toss = random.chance(0.5);
        if is_forward || second_toss {
            Tile::DOWN
        } else {
            Tile::UP
        }
    } else if is_forward {
        Tile::RIGHT
    } else {
        Tile::LEFT
    }
}

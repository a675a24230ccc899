//! A cave's plan: rooms on a coarse grid, joined by passages, and the outlines that they leave.

use std::collections::{BTreeMap, BTreeSet};

use crate::random::Random;

/// A column and a row. Rooms have both odd; row 0 is the crust, and rows count downward.
pub(super) type Tile = (i32, i32);

const SIDES: [Tile; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

pub(super) struct Maze {
    pub columns: i32,
    pub rows: i32,
    pub open: BTreeSet<Tile>,
    /// The tiles from the entrance to the furthest room.
    pub way: Vec<Tile>,
}

impl Maze {
    /// `rooms` is across and down. The seed also decides whether passages wind or branch, and run down or along.
    pub fn dig(random: &mut Random, rooms: Tile) -> Self {
        let (columns, rows) = (2 * rooms.0 + 1, 2 * rooms.1 + 1);
        let entrance = 2 * random.below(rooms.0 as usize) as i32 + 1;
        let mut maze = Self {
            columns,
            rows,
            open: BTreeSet::from([(entrance, 0), (entrance, 1)]),
            way: Vec::new(),
        };
        let (winding, steepness) = (random.between(0.45, 1.0), random.between(0.25, 0.7));
        let wanted = ((rooms.0 * rooms.1) as f32 * random.between(0.6, 0.9)).ceil() as usize;
        let mut dug = vec![(entrance, 1)];
        while dug.len() < wanted {
            let from = if random.chance(winding) {
                dug[dug.len() - 1]
            } else {
                dug[random.below(dug.len())]
            };
            let sense = if random.chance(0.5) { 1 } else { -1 };
            let step = if random.chance(steepness) {
                (0, sense.max(if random.chance(0.5) { 1 } else { -1 }))
            } else {
                (sense, 0)
            };
            let to = (from.0 + 2 * step.0, from.1 + 2 * step.1);
            if (0..columns).contains(&to.0) && (0..rows).contains(&to.1) && maze.open.insert(to) {
                maze.open.insert((from.0 + step.0, from.1 + step.1));
                dug.push(to);
            } else if random.chance(0.1) {
                let (turns, last) = (random.below(dug.len()), dug.len() - 1);
                dug.swap(turns, last);
            }
        }
        maze.open_chambers(random);
        maze.way = maze.longest_way((entrance, 0));
        maze
    }

    /// Joins some squares of four rooms. The pillar between them goes too, or stays as floating rock.
    fn open_chambers(&mut self, random: &mut Random) {
        let openness = random.between(0.0, 0.6);
        for (x, y) in (2..self.columns - 1)
            .step_by(2)
            .flat_map(|x| (2..self.rows - 1).step_by(2).map(move |y| (x, y)))
        {
            if [(1, 1), (1, -1), (-1, 1), (-1, -1)]
                .iter()
                .all(|(dx, dy)| self.open.contains(&(x + dx, y + dy)))
                && random.chance(openness)
            {
                self.open.extend(SIDES.map(|(dx, dy)| (x + dx, y + dy)));
                self.open.extend(random.chance(0.5).then_some((x, y)));
            }
        }
    }

    fn longest_way(&self, entrance: Tile) -> Vec<Tile> {
        let (mut order, mut came_from, mut next) =
            (vec![entrance], BTreeMap::from([(entrance, None)]), 0);
        while let Some(&(x, y)) = order.get(next) {
            for tile in SIDES
                .map(|(dx, dy)| (x + dx, y + dy))
                .into_iter()
                .filter(|tile| self.open.contains(tile))
            {
                came_from.entry(tile).or_insert_with(|| {
                    order.push(tile);
                    Some((x, y))
                });
            }
            next += 1;
        }
        let end = order
            .into_iter()
            .rev()
            .find(|&tile| is_room(tile) && !self.is_open((tile.0, tile.1 + 1)));
        let mut way: Vec<Tile> = std::iter::successors(end, |tile| came_from[tile]).collect();
        way.reverse();
        way
    }

    pub fn is_open(&self, tile: Tile) -> bool {
        tile.1 < 0 || self.open.contains(&tile)
    }

    /// The lines between rock and air, through the tiles' corners, with the air on their left. The first is the
    /// surface and the rest are loops.
    pub fn outlines(&self) -> Vec<Vec<Tile>> {
        let mut edges = BTreeMap::new();
        for (x, y) in (0..self.columns)
            .flat_map(|x| (0..self.rows).map(move |y| (x, y)))
            .filter(|&tile| !self.is_open(tile))
        {
            let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
            for (side, beyond) in [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]
                .into_iter()
                .enumerate()
            {
                edges.extend(
                    self.is_open(beyond)
                        .then_some((corners[side], corners[(side + 1) % 4])),
                );
            }
        }
        let mut outlines = Vec::new();
        while let Some(&start) = edges.keys().next() {
            let mut outline: Vec<Tile> =
                std::iter::successors(Some(start), |corner| edges.remove(corner)).collect();
            outline.truncate(outline.len() - usize::from(!outlines.is_empty()));
            outlines.push(outline);
        }
        outlines
    }
}

pub(super) fn is_room((x, y): Tile) -> bool {
    x % 2 == 1 && y % 2 == 1
}

//! From a maze to a level's text: sizes, rough edges, and things to find and fear.

use k14_geom::{Aabb, Angle, Vec2, lesser, vec2};

use super::Difficulty;
use super::maze::{Maze, Tile, is_room};
use crate::random::Random;

const NAME_STARTS: [&str; 12] = [
    "Kar", "Vel", "Ost", "Ny", "Thra", "Mor", "Ith", "Zan", "Bre", "Sol", "Ul", "Qua",
];
const NAME_ENDS: [&str; 10] = [
    "dun", "mira", "vex", "loth", "ria", "gan", "this", "sk", "nor", "beth",
];
/// Open ground on each side of the cave, in metres.
const APRON: f32 = 9.0;

struct Draft<'a> {
    random: &'a mut Random,
    maze: Maze,
    /// Where the lines between columns, and between rows, fall.
    xs: Vec<f32>,
    ys: Vec<f32>,
    hardness: f32,
    text: String,
}

fn point(p: Vec2) -> String {
    format!("[{:.1}, {:.1}]", p.x, p.y)
}

fn list(points: &[Vec2]) -> String {
    let lines = points.chunks(6).map(|line| {
        line.iter()
            .map(|&p| point(p) + ",")
            .collect::<Vec<_>>()
            .join(" ")
    });
    format!("[\n  {}\n]", lines.collect::<Vec<_>>().join("\n  "))
}

pub(super) fn write(random: &mut Random, Difficulty(level): Difficulty) -> String {
    let (level, hardness) = (i32::from(level), f32::from(level - 1) / 4.0);
    let across = 2 + random.below(2 + level as usize / 2) as i32;
    let maze = Maze::dig(random, (across, (4 + 3 * level) / across.clamp(3, 4)));
    let mut lines = |count: i32, sense: f32| -> Vec<f32> {
        let size = |index: i32| {
            if index % 2 == 1 {
                random.between(9.0, 13.0) - 1.6 * hardness
            } else {
                random.between(3.5, 7.0)
            }
        };
        [0.0]
            .into_iter()
            .chain((0..count).map(size))
            .scan(0.0, |total, size| {
                Some(std::mem::replace(total, *total + size) + size)
            })
            .map(|at| sense * at)
            .collect()
    };
    let (xs, ys) = (lines(maze.columns, 1.0), lines(maze.rows, -1.0));
    let mut draft = Draft {
        random,
        maze,
        xs,
        ys,
        hardness,
        text: String::new(),
    };
    draft.write_terrain();
    draft.write_entities();
    draft.text
}

impl Draft<'_> {
    fn corner(&self, (x, y): Tile) -> Vec2 {
        vec2(self.xs[x as usize], self.ys[y as usize])
    }

    fn area(&self, (x, y): Tile) -> Aabb {
        Aabb::new(self.corner((x, y + 1)), self.corner((x + 1, y)))
    }

    /// Cuts each corner, and makes the walls between a little uneven.
    fn roughen(&mut self, corners: &[Tile], closed: bool) -> Vec<Vec2> {
        let mut points = Vec::new();
        for index in 0..corners.len() - usize::from(!closed) {
            let (from, to) = (
                self.corner(corners[index]),
                self.corner(corners[(index + 1) % corners.len()]),
            );
            let (length, along) = ((to - from).length(), (to - from) / (to - from).length());
            let is_open_air = from.y == 0.0 && to.y == 0.0;
            let (start, end) = (
                self.random.between(0.6, lesser(2.2, 0.33 * length)),
                self.random.between(0.6, lesser(2.2, 0.33 * length)),
            );
            let bump = if is_open_air {
                self.random.between(0.0, 0.35 * length)
            } else {
                self.random.between(-0.9, 0.5)
            };
            let middle = (length > 6.0).then(|| {
                from + along * length * self.random.between(0.42, 0.58) + along.perp() * bump
            });
            points.extend(
                [Some(from + along * start), middle, Some(to - along * end)]
                    .into_iter()
                    .flatten(),
            );
        }
        points
    }

    fn write_terrain(&mut self) {
        let name = NAME_STARTS[self.random.below(NAME_STARTS.len())].to_owned()
            + NAME_ENDS[self.random.below(NAME_ENDS.len())];
        let (number, gravity) = (
            2 + self.random.below(98),
            1.0 + 1.3 * self.hardness + self.random.between(0.0, 0.3),
        );
        let outlines = self.maze.outlines();
        let ends = [
            vec2(-APRON, self.random.between(0.0, 3.0)),
            vec2(
                self.xs[self.xs.len() - 1] + APRON,
                self.random.between(0.0, 3.0),
            ),
        ];
        let surface = [&ends[..1], &self.roughen(&outlines[0], false), &ends[1..]].concat();
        let hue = self.random.between(0.0, 360.0);
        let [red, green, blue] = [0.0, 120.0, 240.0]
            .map(|phase| (175.0 + 80.0 * Angle::degrees(hue - phase).sin_cos().1) as u8);
        self.text = format!(
            "format = 1\nname = \"{name} {number}\"\ngravity = {gravity:.1}\nsurface = {}\n",
            list(&surface)
        );
        self.text += &format!("\n[palette]\nrim = \"#{red:02x}{green:02x}{blue:02x}\"\n");
        for outline in &outlines[1..] {
            let outline = self.roughen(outline, true);
            self.text += &format!("\n[[rock]]\noutline = {}\n", list(&outline));
        }
    }

    fn entity(&mut self, kind: &str, rest: String) {
        self.text += &format!("\n[[entity]]\nkind = \"{kind}\"\n{rest}\n");
    }

    /// A place a part of the way along a tile's wall on one side, if there is rock there.
    fn wall(&self, tile: Tile, side: Tile, part: f32) -> Option<String> {
        let (area, outward) = (self.area(tile), vec2(side.0 as f32, -side.1 as f32));
        let place =
            area.center() + (outward * 0.5 + outward.perp().abs() * (part - 0.5)) * area.size();
        (!self.maze.is_open((tile.0 + side.0, tile.1 + side.1)))
            .then(|| format!("on = {}", point(place)))
    }

    fn write_entities(&mut self) {
        let (way, floor) = (self.maze.way.clone(), (0, 1));
        let (mouth, vault) = (self.area(way[0]).center(), way[way.len() - 1]);
        let start = vec2(mouth.x + self.random.between(-9.0, 9.0), 10.0);
        self.entity("ship", format!("at = {}", point(start)));
        self.entity("orb", self.wall(vault, floor, 0.5).unwrap_or_default());
        self.entity(
            "reactor",
            format!("on = {}", point(vec2(-0.5 * APRON, 2.0))),
        );

        for room in self
            .maze
            .open
            .clone()
            .into_iter()
            .filter(|&tile| is_room(tile))
        {
            let has_fuel = room != vault
                && self
                    .random
                    .chance(if way.contains(&room) { 0.75 } else { 0.5 });
            let fuel = self.wall(room, floor, 0.5).filter(|_| has_fuel);
            let (side, part) = (
                [(1, 0), (-1, 0), (0, -1)][self.random.below(3)],
                self.random.between(0.3, 0.7),
            );
            let turret = self
                .wall(room, side, part)
                .filter(|_| self.random.chance(0.25 + 0.6 * self.hardness));
            [("fuel", fuel), ("turret", turret)]
                .into_iter()
                .for_each(|(kind, place)| {
                    place.into_iter().for_each(|place| self.entity(kind, place))
                });
        }
        let mut is_resting = false;
        for (index, tiles) in way
            .windows(3)
            .enumerate()
            .filter(|(_, tiles)| is_room(tiles[0]) && is_room(tiles[2]))
        {
            let across = (
                (tiles[2].1 - tiles[0].1).abs() / 2,
                (tiles[2].0 - tiles[0].0).abs() / 2,
            );
            let is_narrow = [1, -1].iter().all(|sense| {
                self.wall(tiles[1], (across.0 * sense, across.1 * sense), 0.5)
                    .is_some()
            });
            is_resting = !is_resting && is_narrow && self.random.chance(0.1 + 0.75 * self.hardness);
            if is_resting && self.random.chance(0.5) {
                self.write_door(index, tiles, across);
            } else if is_resting {
                let (place, off_for) = (
                    self.wall(tiles[1], across, 0.5).unwrap_or_default(),
                    4.5 - self.hardness,
                );
                self.entity(
                    "laser",
                    format!("{place}\non_for = 1.5\noff_for = {off_for:.1}"),
                );
            }
        }
        if way.len() > 7 {
            self.entity(
                "checkpoint",
                format!(
                    "at = {}",
                    point(self.area(way[(way.len() / 2) | 1]).center())
                ),
            );
        }
    }

    /// A door across the passage between two rooms, with a switch on the passage's wall at each side of it.
    fn write_door(&mut self, index: usize, tiles: &[Tile], across: Tile) {
        let (area, across) = (self.area(tiles[1]), vec2(across.0 as f32, across.1 as f32));
        let (middle, along, span) = (
            area.center(),
            across.perp().abs(),
            across * area.size() * 0.5 + across * 1.1,
        );
        let corners = [
            -span - along * 0.4,
            span - along * 0.4,
            span + along * 0.4,
            -span + along * 0.4,
        ]
        .map(|corner| middle + corner);
        self.entity(
            "door",
            format!(
                "id = \"gate {index}\"\noutline = {}\nslide = {}",
                list(&corners),
                point(span * 2.0)
            ),
        );
        for sense in [-1.0, 1.0] {
            let place = middle + along * (sense * 1.3) + (span - across * 1.1) * sense;
            self.entity(
                "switch",
                format!("on = {}\nopens = \"gate {index}\"", point(place)),
            );
        }
    }
}

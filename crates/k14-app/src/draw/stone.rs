//! Rock that is not plain. Each nature has markings of its own, the same in every theme: brittle
//! rock is cracked all over, a boulder is bevelled and pitted, and machinery has a striped edge.
//! Loose rock on a hinge, a slider or a weld is riveted plate, with a boulder's white edge.
//! They are drawn in the rock's own frame, and so turn with it. Lengths are in metres.

use k14_game::{Frame, RockShape};
use k14_geom::{Aabb, Pose, Vec2, vec2};
use k14_world::Movement;

use super::footprint::Footprint;
use super::machine::{Part, jointed_parts};
use super::outlines::{add_grown_outlines, add_outlines, bounds_of, edges, is_plain};
use super::pattern::{Cell, Grid, laps};
use super::theme::{SUN, Setting};
use crate::canvas::{Canvas, Ink};

const STEEL: Ink = Ink::hex(0x465062);
const WARNING: Ink = Ink::hex(0xffc93c);
const CHALK: Ink = Ink::hex(0xb9b2a6);
const PLATE: Ink = Ink::hex(0x6d7a90);
const BEVEL: f32 = 0.34;
/// The width of the flange round a plate, the way between its rivets, and the most along one edge.
const FLANGE: f32 = 0.4;
const RIVET_SPACING: f32 = 0.6;
const MAX_RIVETS: f32 = 100.0;
/// The width of machinery's striped edge, and of one stripe.
const STRIPE: f32 = 0.3;
const MAX_STRIPES: f32 = 400.0;
/// The sizes of the cells of each pattern. They grow where more than so many would be in view.
const CRACKS: Vec2 = vec2(0.58, 0.88);
const PITS: Vec2 = vec2(0.55, 0.55);
const PANELS: Vec2 = vec2(1.5, 1.5);
const MAX_CELLS_ACROSS: f32 = 150.0;
/// A boulder narrower than this has no room for pits or cracks.
const CHIP: f32 = 0.8;
/// The widths of the bright line round any stone, and of the dark one outside that round a boulder.
const EDGE: f32 = 0.045;
const SURROUND: f32 = 0.055;
/// With more corners than this, it is cheaper to clip a marking away than to find that it is outside.
const MAX_CORNERS_TESTED: usize = 200;

/// They go behind plain rock, and so seem to go into it. Only what is `seen` is drawn.
pub fn draw_stones(canvas: &mut Canvas, frame: &Frame, view: Aabb, seen: &Footprint) {
    let tones = Setting::new(&frame.scenery, view, 0.0).tones;
    let jointed = jointed_parts(frame);
    for movement in [Movement::Driven, Movement::Free, Movement::Fixed] {
        let (body, edge) = match movement {
            Movement::Driven => (STEEL, WARNING),
            Movement::Free => (
                tones.rock.towards(CHALK, 0.42),
                tones.rim.towards(Ink::WHITE, 0.75),
            ),
            _ => (
                tones.rock.towards(tones.rim, 0.25).towards(CHALK, 0.2),
                tones.rim.towards(Ink::WHITE, 0.4),
            ),
        };
        let stones = frame.rocks.iter().filter(|rock| !is_plain(rock));
        for rock in stones.filter(|rock| rock.shape.movement() == movement) {
            let is_plate = movement == Movement::Free
                && !rock.shape.is_brittle()
                && jointed.contains_key(&Part::Rock(rock.id));
            let body = if is_plate {
                body.towards(PLATE, 0.6)
            } else {
                body
            };
            for lap in laps(&frame.scenery, bounds_of(rock), view.inflated(0.5)) {
                let stone = Stone {
                    is_plate,
                    ..Stone::new(&rock.shape, rock.pose().translated(lap), view, seen)
                };
                canvas.at(stone.pose, |canvas| stone.draw(canvas, body, edge));
            }
        }
    }
}

struct Stone<'a> {
    shape: &'a RockShape,
    pose: Pose,
    seen: &'a Footprint,
    /// The part of its own frame that it covers and that may be in view.
    area: Aabb,
    /// Twice its area over its perimeter: the width of a plank, or the radius of a ball.
    girth: f32,
    is_plate: bool,
}

impl<'a> Stone<'a> {
    fn new(shape: &'a RockShape, pose: Pose, view: Aabb, seen: &'a Footprint) -> Self {
        let Aabb { min, max } = view;
        let corners = [min, max, vec2(min.x, max.y), vec2(max.x, min.y)];
        let (shown, own) = (
            Aabb::of_points(corners.map(|it| pose.to_local(it))),
            shape.bounds(),
        );
        let sides = || shape.rings().iter().flat_map(|ring| edges(ring));
        let twice_area: f32 = sides()
            .map(|(a, b)| (a - own.min).perp_dot(b - own.min))
            .sum();
        let perimeter: f32 = sides().map(|(a, b)| a.distance(b)).sum();
        Self {
            shape,
            pose,
            seen,
            area: Aabb::new(own.min.max(shown.min), own.max.min(shown.max)),
            girth: twice_area.abs() / perimeter.max(f32::EPSILON),
            is_plate: false,
        }
    }

    fn draw(&self, canvas: &mut Canvas, body: Ink, edge: Ink) {
        let (shape, movement) = (self.shape, self.shape.movement());
        let own = shape.bounds();
        let corners = shape.rings().iter().flatten();
        let bounds = Aabb::of_points(corners.map(|&it| self.pose.to_world(it)));
        if !self.seen.touches(bounds.inflated(2.0 * (EDGE + SURROUND))) {
            return;
        }
        let line = EDGE.max(canvas.pixel());
        let is_chip = movement == Movement::Free && own.size().max_element() < CHIP;
        if movement == Movement::Free && !is_chip {
            // A dark line round it parts it from whatever it lies on.
            add_grown_outlines(canvas, shape.rings(), line + SURROUND).fill(Ink::NIGHT);
        }
        add_grown_outlines(canvas, shape.rings(), line).fill(edge);
        add_outlines(canvas, shape.rings());
        if is_chip {
            canvas.fill(body);
            self.draw_bevel(canvas);
        } else {
            canvas.fill_and_clip(body, |canvas| self.draw_markings(canvas, body));
        }
    }

    fn draw_markings(&self, canvas: &mut Canvas, body: Ink) {
        let movement = self.shape.movement();
        match movement {
            Movement::Driven => self.draw_machinery(canvas),
            Movement::Free if self.is_plate => self.draw_plate(canvas, body),
            Movement::Free => self.draw_bevel(canvas),
            _ => self.draw_flakes(canvas, body),
        }
        if self.shape.is_brittle() {
            self.draw_cracks(canvas);
        } else if movement == Movement::Free && !self.is_plate {
            self.draw_pits(canvas);
        }
    }

    /// Whether any of a line in its own frame may be on it, and seen.
    fn shows(&self, from: Vec2, to: Vec2) -> bool {
        let (rings, bounds) = (self.shape.rings(), Aabb::new(from.min(to), from.max(to)));
        let middle = self.pose.to_world(bounds.center());
        if !bounds.overlaps(self.area) || !self.seen.is_near(middle, 0.5 * from.distance(to) + 0.1)
        {
            return false;
        }
        if rings.iter().map(|ring| ring.len()).sum::<usize>() > MAX_CORNERS_TESTED {
            return true;
        }
        let is_left = |a: Vec2, b: Vec2, point: Vec2| (b - a).perp_dot(point - a) > 0.0;
        let mut is_inside = false;
        for (a, b) in rings.iter().flat_map(|ring| edges(ring)) {
            let side = is_left(a, b, from);
            if side != is_left(a, b, to) && is_left(from, to, a) != is_left(from, to, b) {
                return true;
            }
            is_inside ^= (a.y <= from.y) != (b.y <= from.y) && side == (a.y < b.y);
        }
        is_inside
    }

    /// The cells of a pattern that may be seen. Doubling their size keeps the pattern still as the
    /// view moves.
    fn cells(&self, size: Vec2) -> (Grid, Vec<Cell>) {
        let crowding = (self.area.size() / size).max_element() / MAX_CELLS_ACROSS;
        let grid = Grid::endless(size * crowding.max(1.0).log2().ceil().exp2());
        let is_seen = |&cell: &Cell| {
            let middle = self.pose.to_world(grid.corner(cell) + 0.5 * grid.size);
            self.seen.is_near(middle, grid.size.length())
        };
        (grid, grid.cells(self.area).filter(is_seen).collect())
    }

    /// Some of the pieces between the cracks are paler, and some darker.
    fn draw_flakes(&self, canvas: &mut Canvas, body: Ink) {
        let (grid, cells) = self.cells(CRACKS);
        for (shares, light) in [(0.0..0.25, 0.84), (0.75..1.0, 1.13)] {
            for (x, y) in cells
                .iter()
                .copied()
                .filter(|&it| starts_piece(it) && shares.contains(&grid.noise(it, 1).x))
            {
                let corners = [(0, 0), (1, 0), (2, 0), (2, 1), (1, 1), (0, 1)];
                let corners = corners.map(|(dx, dy)| crack_corner(grid, (x + dx, y + dy)));
                if self.shows(corners[0], corners[3])
                    || edges(&corners).any(|(a, b)| self.shows(a, b))
                {
                    canvas.add_loop(corners);
                }
            }
            canvas.fill(body.times(light));
        }
    }

    fn draw_cracks(&self, canvas: &mut Canvas) {
        let (grid, cells) = self.cells(CRACKS);
        let least = 0.025f32.max(0.7 * canvas.pixel());

        let mut crack = |from: Cell, to: Cell| {
            let widths = [from, to].map(|it| least + 0.075 * grid.noise(it, 2).x.powi(2));
            let [from, to] = [from, to].map(|it| crack_corner(grid, it));
            if self.shows(from, to) {
                canvas.add_bar(from, to, widths);
            }
        };
        for (x, y) in cells {
            crack((x, y), (x + 1, y));
            if starts_piece((x, y)) {
                crack((x, y), (x, y + 1));
            }
        }
        canvas.fill(Ink::NIGHT.faded(0.82));
    }

    fn draw_pits(&self, canvas: &mut Canvas) {
        let (grid, cells) = self.cells(PITS);
        for cell in cells {
            let at = grid.jittered(cell, Vec2::splat(0.8));
            if self.shows(at, at) {
                canvas.add_circle(at, 0.03 + 0.1 * grid.noise(cell, 1).x.powi(2));
            }
        }
        canvas.fill(Ink::NIGHT.faded(0.3));
    }

    /// Each edge, with the same edge moved this far inward and mitred to its neighbours.
    fn border(&self, width: f32) -> impl Iterator<Item = [Vec2; 4]> {
        self.shape.rings().iter().flat_map(move |ring| {
            let point = |index: usize| ring[index % ring.len()];
            let out =
                move |index: usize| (point(index + 1) - point(index)).normalize_or_zero().perp();
            let inner = move |index: usize| {
                let (before, after) = (out(index + ring.len() - 1), out(index));
                point(index) - (before + after) * width / (1.0 + before.dot(after)).max(0.4)
            };
            (0..ring.len()).map(move |it| [point(it), point(it + 1), inner(it + 1), inner(it)])
        })
    }

    /// The light stays where it is as the boulder rolls.
    fn draw_bevel(&self, canvas: &mut Canvas) {
        let sun = self.pose.to_local(self.pose.position + SUN);
        for face @ [a, b, ..] in self.border(BEVEL.min(0.36 * self.girth)) {
            let facing = (b - a).normalize_or_zero().perp().dot(sun);
            let ink = if facing > 0.0 {
                Ink::WHITE.faded(0.8)
            } else {
                Ink::NIGHT
            };
            canvas
                .add_loop(face)
                .fill(ink.faded(0.08 + 0.36 * facing.abs()));
        }
    }

    /// Panels, inside a riveted flange.
    fn draw_plate(&self, canvas: &mut Canvas, body: Ink) {
        self.draw_panels(canvas);
        let width = FLANGE.min(0.4 * self.girth);
        for face in self.border(width) {
            canvas.add_loop(face);
        }
        canvas.fill(body.times(0.62));
        for [a, b, inner_b, inner_a] in self.border(width) {
            let (from, to) = (a.midpoint(inner_a), b.midpoint(inner_b));
            let rivets = (from.distance(to) / RIVET_SPACING).round().min(MAX_RIVETS) as u16;
            for rivet in 0..rivets {
                let at = from.lerp(to, (f32::from(rivet) + 0.5) / f32::from(rivets));
                if self.seen.is_near(self.pose.to_world(at), width) {
                    canvas.add_circle(at, 0.2 * width);
                }
            }
        }
        canvas.fill(body.times(1.5));
    }

    fn draw_panels(&self, canvas: &mut Canvas) {
        let (grid, cells) = self.cells(PANELS);
        for low in cells.into_iter().map(|it| grid.corner(it)) {
            for side in [Vec2::X, Vec2::Y] {
                let end = low + side * grid.size;
                if self.shows(low, end) {
                    canvas.add_bar(low, end, [0.04; 2]);
                }
            }
            for corner in [vec2(0.15, 0.15), vec2(0.85, 0.85)] {
                let at = low + corner * grid.size;
                if self.shows(at, at) {
                    canvas.add_circle(at, 0.055);
                }
            }
        }
        canvas.fill(Ink::NIGHT.faded(0.5));
    }

    fn draw_machinery(&self, canvas: &mut Canvas) {
        self.draw_panels(canvas);

        let width = STRIPE.min(0.33 * self.girth);
        for face in self.border(width) {
            canvas.add_loop(face);
        }
        canvas.fill(Ink::NIGHT);
        // Stripes go round at an even pace, however short the edges are, and are cut at each mitre.
        let mut gone = 0.0f32;
        for [a, b, inner_b, inner_a] in self.border(width) {
            let (way, length) = ((b - a).normalize_or_zero(), a.distance(b));
            let pace = (2.0 * STRIPE).max(length / MAX_STRIPES);
            let inner_length = (inner_b - inner_a).dot(way).max(0.0);
            let outer = |along: f32| a + way * along.max(0.0).min(length);
            let inner = |along: f32| {
                inner_a
                    + way
                        * (along + width - (inner_a - a).dot(way))
                            .max(0.0)
                            .min(inner_length)
            };
            let first = (-gone).rem_euclid(pace) - pace;
            for stripe in 0..((length - first) / pace).ceil() as u16 {
                let from = first + pace * f32::from(stripe);
                let to = from + 0.5 * pace;
                canvas.add_loop([outer(from), outer(to), inner(to), inner(from)]);
            }
            gone += length;
        }
        canvas.fill(WARNING);
    }
}

/// The pieces between cracks lie like bricks, two cells long.
fn starts_piece((column, row): Cell) -> bool {
    (column + row) % 2 != 0
}

/// The bricks' corners are pushed up and down in turn, which makes hexagons, and then at random.
fn crack_corner(grid: Grid, cell: Cell) -> Vec2 {
    let peak = if starts_piece(cell) { 0.15 } else { -0.15 };
    grid.jittered(cell, vec2(0.85, 0.6)) + Vec2::Y * peak * grid.size.y
}

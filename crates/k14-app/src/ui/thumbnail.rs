//! Small pictures of planets for the menus, each worked out once.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use k14_game::{Frame, Game, Kind, Level, Options, Palette, Sprite};
use k14_geom::{Aabb, Vec2, vec2};

use crate::canvas::{Canvas, Ink};
use crate::kinds::ship::HULL;

/// Points nearer together than this part of the planet's size are made one.
const DETAIL: f32 = 0.003;
/// More marks than this would be a blur.
const MAX_MARKS: usize = 200;
/// They are all forgotten once there are this many.
const MAX_KEPT: usize = 256;
/// How much of the planet's size is seen round the ship, while the rest is veiled.
const GLIMPSE: f32 = 0.16;

/// A planet as it starts. Lengths are in metres from the middle of its map, with y down.
pub struct Thumbnail {
    pub palette: Palette,
    is_dark: bool,
    size: Vec2,
    outlines: Vec<Vec<Vec2>>,
    doors: Vec<Vec<Vec2>>,
    marks: Vec<(Kind, Vec2)>,
}

/// A planet's identity, and its colours.
type Key = (u64, [[u8; 3]; 3]);

#[derive(Default)]
pub struct Thumbnails(RefCell<BTreeMap<Key, Rc<Thumbnail>>>);

impl Thumbnails {
    pub fn of(&self, level: &Level) -> Rc<Thumbnail> {
        let mut kept = self.0.borrow_mut();
        if kept.len() >= MAX_KEPT {
            kept.clear();
        }
        let palette = level.palette();
        let key = (
            level.identity(),
            [palette.rock.0, palette.rim.0, palette.sky.0],
        );
        let make = || {
            Rc::new(Thumbnail::new(
                &Game::new(level, Options::default()).frame(),
            ))
        };
        kept.entry(key).or_insert_with(make).clone()
    }
}

impl Thumbnail {
    pub fn new(start: &Frame) -> Self {
        let scenery = &start.scenery;
        let (middle, size) = (scenery.focus.center(), scenery.focus.size());
        let (reach, flip) = (size.max_element(), vec2(1.0, -1.0));
        let mut outlines = Vec::new();
        for rock in start.rocks.iter() {
            let pose = rock.pose();
            let centre = pose.to_world(rock.shape.bounds().center());
            let lap = scenery.wrap.shift(middle, centre);
            for (index, ring) in rock.shape.rings().iter().enumerate() {
                let placed = ring
                    .iter()
                    .map(|&it| (pose.to_world(it) + lap - middle) * flip);
                let mut points = Vec::from_iter(placed);
                points.dedup_by(|next, kept| next.distance(*kept) < DETAIL * reach);
                if let (true, 0, &[first, .., last]) = (rock.shape.is_ground(), index, &points[..])
                {
                    // It is closed well outside any frame.
                    let (out, down) = (4.0 * reach * (last.x - first.x).signum(), 4.0 * reach);
                    points.extend([
                        vec2(out, last.y),
                        vec2(out, down),
                        vec2(-out, down),
                        vec2(-out, first.y),
                    ]);
                }
                if points.len() > 2 {
                    outlines.push(points);
                }
            }
        }
        let place = |at| scenery.wrap.offset(middle, at) * flip;
        let door = |sprite: &Sprite| {
            let corners = start
                .model_of(sprite)
                .map_or(&[][..], |model| &model.outline);
            Vec::from_iter(
                corners
                    .iter()
                    .map(|&corner| place(sprite.position) + corner * flip),
            )
        };
        let doors = start.sprites.iter().filter(|it| it.kind == Kind::Door);
        let doors = doors.take(MAX_MARKS).map(door).collect();
        let mut marks =
            Vec::from_iter(start.sprites.iter().map(|it| (it.kind, place(it.position))));
        marks.sort_by_key(|&(kind, _)| !matches!(kind, Kind::Ship | Kind::Orb));
        marks.truncate(MAX_MARKS);
        Self {
            palette: scenery.palette,
            is_dark: scenery.dark.is_some(),
            size,
            outlines,
            doors,
            marks,
        }
    }

    /// Draws it to fit a place, inside the shape that has been built. Until a dark planet `is_won`,
    /// it shows only where the ship starts.
    pub fn draw(&self, canvas: &mut Canvas, place: Aabb, is_won: bool) {
        let scale = (place.size() / self.size).min_element();
        let put = |point: Vec2| place.center() + point * scale;
        let (sky, rim) = (Ink::from(self.palette.sky), Ink::from(self.palette.rim));
        let dot = 1.2 + 0.005 * place.size().x;
        let contents = |canvas: &mut Canvas| {
            for door in &self.doors {
                canvas.add_loop(door.iter().copied().map(put));
            }
            canvas.fill(Ink::CYAN.faded(0.8));
            for outline in &self.outlines {
                canvas.add_loop(outline.iter().copied().map(put));
            }
            canvas
                .fill_and_keep(Ink::from(self.palette.rock).towards(rim, 0.14))
                .stroke_and_keep(1.6 * dot, rim.faded(0.16))
                .stroke(0.5 * dot, rim);
            for &(kind, at) in self.marks.iter().rev() {
                draw_mark(canvas, kind, put(at), dot);
            }
        };
        if is_won || !self.is_dark {
            return canvas
                .fill_and_keep(sky.towards(Ink::NIGHT, 0.35))
                .clip(contents);
        }
        let ship = self.marks.iter().find(|&&(kind, _)| kind == Kind::Ship);
        let lamp = put(ship.map_or(Vec2::ZERO, |&(_, at)| at));
        let radius = GLIMPSE * self.size.max_element() * scale;
        canvas.fill_and_keep(Ink::hex(0x010205)).clip(|canvas| {
            for ring in [1.5, 1.25, 1.0] {
                canvas.add_circle(lamp, ring * radius).fill(rim.faded(0.07));
            }
            canvas.add_circle(lamp, radius).clip(contents);
        });
    }
}

fn draw_mark(canvas: &mut Canvas, kind: Kind, at: Vec2, dot: f32) {
    let square = |half: f32| Aabb::around(at, Vec2::splat(half * dot));
    match kind {
        Kind::Ship => canvas
            .add_loop(HULL.map(|it| at + it * vec2(3.6, -3.6) * dot))
            .fill(Ink::WHITE),
        Kind::Orb => {
            canvas.add_circle(at, 2.6 * dot).fill(Ink::CYAN.faded(0.25));
            canvas.add_circle(at, 1.3 * dot).fill(Ink::CYAN);
        }
        Kind::Fuel => canvas.add_box(square(0.7)).fill(Ink::GREEN),
        Kind::Turret | Kind::Laser | Kind::Reactor => {
            canvas.add_circle(at, 0.8 * dot).fill(Ink::RED)
        }
        Kind::Checkpoint | Kind::Door => {}
        _ => canvas.add_box(square(0.55)).fill(Ink::AMBER),
    }
}

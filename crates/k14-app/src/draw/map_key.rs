//! What the signs on a map mean. It lists only what the planet now has. Lengths are in page units.

use std::collections::BTreeMap;

use k14_game::{Appearance, Frame, Kind, Level, Model, Sprite};
use k14_geom::{Aabb, Angle, Vec2, vec2};

use super::joints::Rig;
use super::map_signs::{Stone, Strand, numbers_of_own_kinds};
use super::plan_view::DOT_RANGE;
use crate::canvas::{Align, Canvas, Ink, fit_text, text_width};
use crate::kinds::{Figure, MapSpot, is_visible, look_of};

/// Every built-in kind that has a mark.
const BUILT_IN: [(Kind, &str); 12] = [
    (Kind::Ship, "You"),
    (Kind::Orb, "Orb"),
    (Kind::Fuel, "Fuel"),
    (Kind::Pad, "Pad"),
    (Kind::Crate, "Crate"),
    (Kind::Barrel, "Barrel"),
    (Kind::Door, "Door"),
    (Kind::Switch, "Switch"),
    (Kind::Plate, "Plate"),
    (Kind::Turret, "Turret"),
    (Kind::Laser, "Laser"),
    (Kind::Drone, "Drone"),
];
const TEXT_SIZE: f32 = 13.0;
const LONGEST_NAME: f32 = 220.0;
/// What a sign is drawn in, the room that it takes, and the gap after an entry's name.
const SIGN: Vec2 = vec2(26.0, 16.0);
const SIGN_PITCH: f32 = 32.0;
const GAP: f32 = 20.0;
const ROW_HEIGHT: f32 = 26.0;
/// What does not fit in these is counted instead, so that the map keeps its room.
const MAX_ROWS: usize = 6;
const DOT: f32 = DOT_RANGE.1;

pub struct MapKey<'a> {
    frame: &'a Frame,
    rows: Vec<Vec<Entry<'a>>>,
}

struct Entry<'a> {
    name: String,
    /// One of each variety, such as each door's badge.
    signs: Vec<Sign<'a>>,
}

#[derive(Clone, Copy)]
enum Sign<'a> {
    /// With its number, if it is of a level's own kind.
    Mark(&'a Sprite, Option<u16>),
    Stone(Stone),
    Strand(Strand),
}

impl<'a> MapKey<'a> {
    /// In rows that are no wider than `width`.
    pub fn new(frame: &'a Frame, level: &Level, width: f32) -> Self {
        let mut entries = entries(frame, level).into_iter().peekable();
        let mut rows: Vec<Vec<Entry<'_>>> = Vec::new();
        while entries.peek().is_some() && rows.len() < MAX_ROWS {
            let (mut row, mut used) = (Vec::new(), 0.0);
            while let Some(entry) =
                entries.next_if(|it| row.is_empty() || used + it.width() <= width)
            {
                used += entry.width();
                row.push(entry);
            }
            rows.push(row);
        }
        if entries.peek().is_some() {
            let name = format!("and {} more", entries.count());
            rows.push(vec![Entry {
                name,
                signs: Vec::new(),
            }]);
        }
        Self { frame, rows }
    }

    /// Each entry's name, and how many signs it has.
    pub fn lines(&self) -> impl Iterator<Item = (&str, usize)> {
        self.rows
            .iter()
            .flatten()
            .map(|it| (it.name.as_str(), it.signs.len()))
    }

    pub fn height(&self) -> f32 {
        ROW_HEIGHT * self.rows.len() as f32
    }

    /// Centred under `top`. It leaves the canvas on the page.
    pub fn draw(&self, canvas: &mut Canvas, top: Vec2) {
        canvas.use_page();
        let pixels_per_unit = 1.0 / canvas.pixel();
        for (index, row) in (0u8..).zip(&self.rows) {
            let width = row.iter().map(Entry::width).sum::<f32>() - GAP;
            let mut pen = top + vec2(-0.5 * width, ROW_HEIGHT * (f32::from(index) + 0.5));
            for entry in row {
                let mut at = pen;
                for &sign in &entry.signs {
                    // Signs are drawn with y up.
                    let middle = at + vec2(0.5 * SIGN.x, 0.0);
                    canvas.use_world(Vec2::ZERO, middle * pixels_per_unit, pixels_per_unit);
                    self.draw_sign(canvas, sign);
                    at.x += SIGN_PITCH;
                }
                canvas.use_page();
                let (name, size) = fit_text(&entry.name, TEXT_SIZE, LONGEST_NAME);
                canvas.text(
                    &name,
                    at + vec2(0.0, 0.45 * size),
                    size,
                    Align::Left,
                    Ink::GREY,
                );
                pen.x += entry.width();
            }
        }
    }

    fn draw_sign(&self, canvas: &mut Canvas, sign: Sign<'_>) {
        let room = Aabb::around(Vec2::ZERO, 0.5 * SIGN);
        let [left, right] = [room.min.x, room.max.x].map(|x| vec2(x, 0.0));
        match sign {
            Sign::Stone(stone) => stone.paint(
                canvas.add_box(room),
                self.frame.scenery.palette,
                Some(room),
                DOT,
            ),
            Sign::Strand(strand) => strand.draw(canvas, [left, right], DOT),
            Sign::Mark(sprite, number) => {
                let look = look_of(sprite.kind);
                let model = self
                    .frame
                    .model_of(sprite)
                    .map(|it| sample_of(it, sprite.kind));
                let mut appearance = Appearance::default();
                let (mut at, mut angle) = (Vec2::ZERO, Angle::ZERO);
                if look.line_reach.is_some() {
                    (at, angle) = (left + vec2(DOT, 0.0), Angle::degrees(-90.0));
                    (appearance.line, appearance.active) = (right - at, true);
                }
                let figure = &Figure {
                    appearance,
                    model: model.as_ref(),
                    seconds: 0.0,
                };
                (look.mark)(
                    canvas,
                    MapSpot {
                        figure,
                        at,
                        angle,
                        dot: DOT,
                        view: room,
                        number,
                    },
                );
            }
        }
    }
}

impl Entry<'_> {
    fn width(&self) -> f32 {
        SIGN_PITCH * self.signs.len() as f32
            + text_width(&self.name, TEXT_SIZE).min(LONGEST_NAME)
            + GAP
    }
}

/// The model with an outline that fills a sign: a bar for a door, and otherwise its own.
fn sample_of(model: &Model, kind: Kind) -> Model {
    let mut sample = model.clone();
    if kind == Kind::Door {
        let corners = [
            vec2(-0.5, -0.15),
            vec2(0.5, -0.15),
            vec2(0.5, 0.15),
            vec2(-0.5, 0.15),
        ];
        sample.outline = corners.map(|it| it * SIGN).into();
    } else if !model.outline.is_empty() {
        let bounds = Aabb::of_points(model.outline.iter().copied());
        let scale = (vec2(SIGN.x, ROW_HEIGHT - DOT) / bounds.size()).min_element();
        for corner in &mut sample.outline {
            *corner = (*corner - bounds.center()) * scale;
        }
    }
    sample
}

fn entries<'a>(frame: &'a Frame, level: &Level) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    let mut list = |name: &str, signs: Vec<Sign<'a>>| {
        if !signs.is_empty() {
            entries.push(Entry {
                name: name.into(),
                signs,
            });
        }
    };
    for (kind, name) in BUILT_IN {
        let of_the_kind = frame.sprites.iter().filter(|it| it.kind == kind);
        let varieties = BTreeMap::from_iter(of_the_kind.map(|sprite| {
            let figure = Figure {
                appearance: sprite.appearance,
                model: frame.model_of(sprite),
                seconds: 0.0,
            };
            ((look_of(kind).variety)(&figure), Sign::Mark(sprite, None))
        }));
        list(name, varieties.into_values().collect());
    }
    for stone in Stone::ALL {
        if frame.rocks.iter().any(|it| Stone::of(it) == Some(stone)) {
            list(stone.name(), vec![Sign::Stone(stone)]);
        }
    }
    for strand in Strand::ALL {
        let mut rigs = frame.joints.iter().filter_map(|it| Rig::of(it, frame));
        if rigs.any(|it| Strand::of(&it) == Some(strand)) {
            list(strand.name(), vec![Sign::Strand(strand)]);
        }
    }
    let numbers = numbers_of_own_kinds(&frame.scenery);
    let own = frame.sprites.iter().filter_map(|sprite| match sprite.kind {
        Kind::Custom(index) if is_visible(frame.model_of(sprite)?) => {
            Some((*numbers.get(usize::from(index))?, sprite))
        }
        _ => None,
    });
    for (number, sprite) in BTreeMap::from_iter(own) {
        list(
            &in_words(level.name_of(sprite.kind)),
            vec![Sign::Mark(sprite, Some(number))],
        );
    }
    entries
}

/// `upper-leg` becomes `Upper leg`.
fn in_words(name: &str) -> String {
    let mut letters = name
        .chars()
        .map(|it| if matches!(it, '-' | '_') { ' ' } else { it });
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

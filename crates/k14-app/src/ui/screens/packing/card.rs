//! What stands beside the menu: the planet that is to be packed, or its pack's order of play.

use std::path::{Path, PathBuf};

use k14_game::Level;
use k14_geom::{Aabb, Vec2, vec2};

use crate::canvas::{Canvas, Ink, first_lines};
use crate::files::{Library, Pack};
use crate::ui::services::Services;
use crate::ui::widgets::{
    Pen, SHEET, add_rounded, area, draw_broken_globe, draw_panel, draw_preview,
};

const CARD: Aabb = area(70.0, 70.0, 520.0, 500.0);
const PREVIEW: Aabb = area(90.0, 90.0, 480.0, 320.0);
const FIRST_ROW: Aabb = area(90.0, 162.0, 480.0, 43.0);
const ROWS_IN_SIGHT: usize = 9;

/// A pack's planets, one of which is on the move.
pub struct Order {
    /// The path of its `pack.toml`.
    pub manifest: PathBuf,
    /// Of the planet that moves, from 0.
    pub place: usize,
    name: String,
    author: String,
    planets: Vec<String>,
}

impl Order {
    /// `None` if the pack does not list the planet.
    pub fn of(planet: &Path, pack: &Pack, library: &Library) -> Option<Self> {
        let place = pack.place_of(planet)?;
        let shelved = (library.packs.iter())
            .find(|it| same_file::is_same_file(&it.path, &pack.path).unwrap_or(false));
        let name_of = |file: &str| {
            let known = shelved.and_then(|pack| pack.planets.iter().find(|it| it.label == file));
            known.map_or(file, |it| it.name()).to_owned()
        };
        Some(Self {
            manifest: pack.path.clone(),
            place,
            name: pack.name(),
            author: pack.author().into(),
            planets: pack.planets().iter().map(|it| name_of(&it.file)).collect(),
        })
    }

    pub fn shift(&mut self, step: i8) {
        let place = self.place.saturating_add_signed(step.into());
        let place = place.min(self.planets.len() - 1);
        self.planets.swap(self.place, place);
        self.place = place;
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        draw_panel(canvas, CARD, false);
        let room = FIRST_ROW.size().x;
        (Pen::NAME.ink(Ink::VIOLET).centred().within(room)).write(canvas, &self.name, line(44.0));
        let count = format!("Planet {} of {}", self.place + 1, self.planets.len());
        let about = match self.author.as_str() {
            "" => count,
            author => format!("by {author}     {count}"),
        };
        Pen::NOTE
            .centred()
            .within(room)
            .write(canvas, &about, line(72.0));

        let last_top = self.planets.len().saturating_sub(ROWS_IN_SIGHT);
        let top = self.place.saturating_sub(ROWS_IN_SIGHT / 2).min(last_top);
        for (row, index) in (top..self.planets.len()).take(ROWS_IN_SIGHT).enumerate() {
            let place = FIRST_ROW.translated(vec2(0.0, FIRST_ROW.size().y * row as f32));
            let mut pen = Pen::BODY.ink(Ink::GREY);
            if index == self.place {
                add_rounded(canvas, place.inflated(-2.0))
                    .fill_and_keep(Ink::AMBER.faded(0.12))
                    .stroke(1.4, Ink::AMBER);
                pen = Pen::BODY.ink(Ink::AMBER);
            }
            let at = vec2(place.min.x + 52.0, place.center().y + 7.5);
            pen.right().write(canvas, &(index + 1).to_string(), at);
            (pen.within(room - 90.0)).write(canvas, &self.planets[index], at + vec2(20.0, 0.0));
        }
    }
}

/// The middle of a baseline, this far down the card.
fn line(drop: f32) -> Vec2 {
    vec2(CARD.center().x, CARD.min.y + drop)
}

/// `level` is `None` if the planet is broken.
pub fn draw_planet(canvas: &mut Canvas, path: &Path, level: Option<&Level>, services: &Services) {
    draw_panel(canvas, CARD, false);
    let file = path.file_name().unwrap_or_default().to_string_lossy();
    let (name, note) = match level {
        Some(level) => {
            draw_preview(canvas, level, PREVIEW, true, services);
            (level.name(), "Its scripts and its proof go with it.")
        }
        None => {
            draw_broken_globe(canvas, PREVIEW.center(), 100.0);
            (
                "This planet has a fault",
                "Mend it first, so that others can play it.",
            )
        }
    };
    let room = PREVIEW.size().x;
    Pen::NAME
        .centred()
        .within(room)
        .write(canvas, name, line(392.0));
    let pen = Pen::NOTE.centred().within(room);
    pen.write(canvas, &file, line(422.0));
    pen.write(canvas, note, line(470.0));
}

/// Under the card and the menu.
pub fn draw_error(canvas: &mut Canvas, error: &str) {
    const SIZE: f32 = 13.0;
    const MAX_LINES: usize = 3;
    let lines = first_lines(error, SIZE, SHEET.x - 2.0 * CARD.min.x, MAX_LINES);
    for (row, text) in (0u8..).zip(lines) {
        let at = vec2(0.5 * SHEET.x, 624.0 + 22.0 * f32::from(row));
        Pen::new(SIZE, Ink::RED).centred().write(canvas, &text, at);
    }
}

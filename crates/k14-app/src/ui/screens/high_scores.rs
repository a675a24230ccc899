//! Arcade's ten best.

use k14_geom::{Aabb, vec2};

use crate::calendar::date;
use crate::canvas::{Canvas, Ink};
use crate::store::HighScore;
use crate::ui::screen::{Event, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::{Cursor, Layout, Menu, Pen, Response, SHEET, area, draw_panel, on_sheet};

const TABLE: Aabb = area(220.0, 108.0, 840.0, 490.0);
const FIRST_ROW: Aabb = area(232.0, 156.0, 816.0, 43.0);
const ROWS: u8 = 10;
/// The right edges of the place, the score, the planets and the date; and the name's left edge.
const COLUMNS: [f32; 4] = [286.0, 720.0, 850.0, 1028.0];
const NAME_COLUMN: f32 = 316.0;
const NAME_ROOM: f32 = 270.0;

#[derive(Default)]
pub struct HighScores {
    /// The place of a score that has just been set, from 1.
    latest: Option<usize>,
    cursor: Cursor,
}

fn menu() -> Menu<()> {
    let mut menu = Menu::new("");
    menu.layout(Layout {
        middle: 640.0,
        ..Layout::NARROW
    });
    menu.item("Back", ());
    menu
}

impl HighScores {
    /// With a score picked out.
    pub fn at(score: Option<HighScore>, services: &Services) -> Self {
        Self {
            latest: score.and_then(|it| services.store.scores.value.place_of(it)),
            ..Self::default()
        }
    }

    fn draw_table(&self, canvas: &mut Canvas, entries: &[HighScore]) {
        Pen::HEADING
            .centred()
            .write(canvas, "High scores", vec2(0.5 * SHEET.x, 80.0));
        draw_panel(canvas, TABLE, false);
        if entries.is_empty() {
            return Pen::BODY.centred().write(
                canvas,
                "None yet. Play Arcade to set one.",
                TABLE.center(),
            );
        }
        let titles = ["", "SCORE", "PLANETS", "DATE"].map(String::from);
        write_row(canvas, Pen::NOTE, TABLE.min.y + 34.0, "NAME", titles);
        for (place, entry) in (1..=ROWS).zip(entries) {
            let row = FIRST_ROW.translated(vec2(0.0, FIRST_ROW.size().y * f32::from(place - 1)));
            if self.latest == Some(place.into()) {
                draw_panel(canvas, row, true);
            } else if place % 2 == 1 {
                canvas.add_box(row).fill(Ink::WHITE.faded(0.035));
            }
            let (pen, baseline) = (
                Pen::BODY.ink(if place == 1 { Ink::AMBER } else { Ink::WHITE }),
                row.center().y + 7.0,
            );
            let name = Some(String::from(entry.name)).filter(|it| !it.is_empty());
            let cells = [
                place.to_string(),
                entry.score.to_string(),
                entry.planets_won.to_string(),
                date(entry.when),
            ];
            write_row(canvas, pen, baseline, name.as_deref().unwrap_or("—"), cells);
            if entry.assisted {
                pen.ink(Ink::VIOLET)
                    .write(canvas, "*", vec2(COLUMNS[1] + 6.0, baseline));
            }
        }
        if entries.iter().any(|it| it.assisted) {
            Pen::NOTE.ink(Ink::VIOLET).right().write(
                canvas,
                "* Assisted",
                TABLE.max + vec2(0.0, 26.0),
            );
        }
    }
}

fn write_row(canvas: &mut Canvas, pen: Pen, baseline: f32, name: &str, cells: [String; 4]) {
    pen.within(NAME_ROOM)
        .write(canvas, name, vec2(NAME_COLUMN, baseline));
    for (cell, right) in cells.iter().zip(COLUMNS) {
        pen.right()
            .within(124.0)
            .write(canvas, cell, vec2(right, baseline));
    }
}

impl Screen for HighScores {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        match menu().handle(event, &mut self.cursor, services) {
            Response::Chosen(()) | Response::Back => Transition::Close,
            _ => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        menu().draw(canvas, self.cursor, services);
        let entries = &services.store.scores.value.arcade;
        on_sheet(canvas, services, |canvas, _| {
            self.draw_table(canvas, entries)
        });
    }
}

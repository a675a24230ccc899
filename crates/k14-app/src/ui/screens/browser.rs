//! The saved runs, newest first, to watch or delete.

use std::any::Any;
use std::cmp::Reverse;
use std::ops::Range;
use std::time::Duration;

use k14_game::{Outcome, Ticks};
use k14_geom::{Aabb, Vec2, vec2};
use winit::keyboard::KeyCode;

use super::confirm::{Confirm, Confirmed};
use super::replays::summary;
use super::theatre::Theatre;
use crate::calendar::date_and_time;
use crate::canvas::{Canvas, Ink};
use crate::files;
use crate::sound::Cue;
use crate::store::StoredRun;
use crate::ui::buttons::{Button, Mouse, Nav};
use crate::ui::run_notes::{RunNote, RunNotes};
use crate::ui::screen::{Event, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::{
    Pen, SHEET, add_rounded, area, draw_button, draw_hints, draw_panel, on_sheet, shade,
};

const ROWS: usize = 6;
const PITCH: f32 = 94.0;
/// These three are the first row's.
const ROW: Aabb = area(120.0, 100.0, 900.0, 86.0);
const THUMBNAIL: Aabb = area(127.0, 107.0, 124.0, 72.0);
const DELETE: Aabb = area(1028.0, 100.0, 100.0, 86.0);
const SCROLL_BAR: Aabb = area(1136.0, 100.0, 30.0, 556.0);
const HINTS: [&str; 2] = [
    "Enter watches     Delete deletes     Page Up, Page Down, Home, End     Esc goes back",
    "A watches     X deletes     LB, RB turn the page     B goes back",
];

pub struct Browser {
    runs: Vec<StoredRun>,
    notes: RunNotes,
    /// The index of the run that is picked out, and of the first in sight.
    cursor: usize,
    top: usize,
    is_on_delete: bool,
    is_dragging_the_bar: bool,
}

impl Browser {
    pub fn new(services: &mut Services) -> Self {
        services.finish_saving();
        let mut runs = services.store.replays.list();
        runs.sort_by_key(|run| Reverse(run.date()));
        let mut screen = Self {
            runs,
            notes: RunNotes::default(),
            cursor: 0,
            top: 0,
            is_on_delete: false,
            is_dragging_the_bar: false,
        };
        screen.go_to(0);
        screen
    }

    pub fn picked(&self) -> Option<&StoredRun> {
        self.runs.get(self.cursor)
    }

    /// The name of its planet, or why it cannot be read; or `None` while it has not been read.
    pub fn reading_of(&self, index: usize) -> Option<Result<&str, &str>> {
        let reading = self.notes.get(self.runs.get(index)?)?.as_ref();
        Some(
            reading
                .map(|note| note.level.name())
                .map_err(String::as_str),
        )
    }

    fn in_sight(&self) -> Range<usize> {
        self.top..self.runs.len().min(self.top + ROWS)
    }

    fn last_top(&self) -> usize {
        self.runs.len().saturating_sub(ROWS)
    }

    /// Moves the cursor, and the list as far as it must.
    fn go_to(&mut self, index: usize) {
        self.cursor = index.min(self.runs.len().saturating_sub(1));
        self.top = self
            .top
            .clamp((self.cursor + 1).saturating_sub(ROWS), self.cursor)
            .min(self.last_top());
        self.notes.keep_up_with(&self.runs[self.in_sight()]);
    }

    /// Moves the list and the cursor together.
    fn scroll(&mut self, rows: isize) {
        self.top = self.top.saturating_add_signed(rows);
        self.go_to(self.cursor.saturating_add_signed(rows));
    }

    /// Where a part of the first row is for another run.
    fn place(&self, part: Aabb, index: usize) -> Aabb {
        part.translated(vec2(0.0, PITCH * (index - self.top) as f32))
    }

    /// Picks out whatever is at a point. Returns whether there is anything.
    fn point_at(&mut self, at: Vec2) -> bool {
        let is_under = |&index: &usize| self.place(ROW.union(DELETE), index).contains(at);
        let found = self.in_sight().find(is_under);
        if let Some(index) = found {
            (self.cursor, self.is_on_delete) = (index, at.x >= DELETE.min.x);
        }
        found.is_some()
    }

    /// Returns whether it chose what it is now on.
    fn follow(&mut self, mouse: Mouse, at: Vec2) -> bool {
        if mouse != Mouse::Dragged {
            self.is_dragging_the_bar = mouse == Mouse::Clicked && SCROLL_BAR.contains(at);
        }
        match mouse {
            _ if self.is_dragging_the_bar => {
                let part = (at.y - SCROLL_BAR.min.y) / SCROLL_BAR.size().y;
                let middle = (part * self.runs.len() as f32) as usize;
                self.top = middle.saturating_sub(ROWS / 2);
                self.go_to(middle);
            }
            Mouse::Wheel(step) => self.scroll(step.into()),
            Mouse::Moved | Mouse::Clicked => return self.point_at(at) && mouse == Mouse::Clicked,
            _ => {}
        }
        false
    }

    fn choose(&self, wants_to_delete: bool, services: &mut Services) -> Transition {
        let Some(run) = self.picked() else {
            return Transition::Stay;
        };
        services.play(Cue::Choose);
        if wants_to_delete {
            return Transition::open(Confirm::new(run.file_name()));
        }
        match files::read_replay(&run.path) {
            Ok(replay) => Transition::open(Theatre::new(&replay, Ticks(0))),
            Err(error) => {
                services.tell(format!("{error:#}"));
                Transition::Stay
            }
        }
    }

    fn draw_row(&self, canvas: &mut Canvas, index: usize, services: &Services) {
        let (run, row, is_picked) = (
            &self.runs[index],
            self.place(ROW, index),
            index == self.cursor,
        );
        let picture = self.place(THUMBNAIL, index);
        draw_panel(canvas, row, is_picked && !self.is_on_delete);
        if is_picked {
            draw_button(
                canvas,
                self.place(DELETE, index),
                "Delete",
                self.is_on_delete,
            );
        }
        add_rounded(canvas, picture).fill(Ink::NIGHT);
        let mut detail = format!("{} UTC", date_and_time(run.date()));
        let (name, ink, room) = match self.notes.get(run) {
            None => (run.file_name(), Ink::GREY, 720.0),
            Some(Err(why)) => {
                Pen::HEADING.ink(Ink::RED).centred().write(
                    canvas,
                    "!",
                    picture.center() + vec2(0.0, 15.0),
                );
                detail.clone_from(why);
                (run.file_name(), Ink::RED, 720.0)
            }
            Some(Ok(note)) => {
                let is_won =
                    note.outcome == Outcome::Won || services.store.record(&note.level).is_some();
                note.thumbnail
                    .draw(add_rounded(canvas, picture), picture, is_won);
                draw_result(canvas, note, row);
                if run.when.is_none() {
                    detail += &format!("     {}", run.file_name());
                }
                (note.level.name().into(), Ink::WHITE, 460.0)
            }
        };
        let at = vec2(picture.max.x + 20.0, row.center().y);
        Pen::new(18.0, ink)
            .within(room)
            .write(canvas, &name, at - vec2(0.0, 4.0));
        Pen::NOTE
            .within(room)
            .write(canvas, &detail, at + vec2(0.0, 23.0));
    }

    fn draw_scroll_bar(&self, canvas: &mut Canvas) {
        const LEAST_GRIP: f32 = 36.0;
        let track = Aabb::around(SCROLL_BAR.center(), vec2(4.0, 0.5 * SCROLL_BAR.size().y));
        let height = (track.size().y * ROWS as f32 / self.runs.len() as f32).max(LEAST_GRIP);
        let drop = (track.size().y - height) * self.top as f32 / self.last_top() as f32;
        add_rounded(canvas, track).fill(Ink::GREY.faded(0.2));
        add_rounded(
            canvas,
            area(track.min.x, track.min.y + drop, track.size().x, height),
        )
        .fill(Ink::CYAN);
    }
}

fn draw_result(canvas: &mut Canvas, note: &RunNote, row: Aabb) {
    let (outcome, ink) = match note.outcome {
        Outcome::Won => ("Won", Ink::GREEN),
        Outcome::Lost => ("Lost", Ink::RED),
        _ => ("Unfinished", Ink::GREY),
    };
    let at = vec2(row.max.x - 22.0, row.center().y);
    Pen::BODY
        .ink(ink)
        .right()
        .write(canvas, outcome, at + vec2(-140.0, 7.0));
    Pen::new(18.0, Ink::WHITE)
        .right()
        .write(canvas, &note.length.to_string(), at - vec2(0.0, 4.0));
    Pen::NOTE.right().write(
        canvas,
        &format!("Score {}", note.score),
        at + vec2(0.0, 23.0),
    );
}

impl Screen for Browser {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        let before = (self.cursor, self.is_on_delete);
        match (event.nav(), event) {
            (Some(Nav::Back), _) => {
                services.play(Cue::Back);
                return Transition::Close;
            }
            (Some(Nav::Choose), _) => return self.choose(self.is_on_delete, services),
            (Some(Nav::Up), _) => self.go_to(self.cursor.saturating_sub(1)),
            (Some(Nav::Down), _) => self.go_to(self.cursor + 1),
            (Some(nav), _) => self.is_on_delete = nav == Nav::Right,
            (None, Event::Mouse(mouse, at)) => {
                if self.follow(mouse, at) {
                    return self.choose(self.is_on_delete, services);
                }
            }
            (None, Event::Pressed(button, _)) if button.erases() => {
                return self.choose(true, services);
            }
            (None, Event::Pressed(Button::Key(KeyCode::Home), _)) => self.go_to(0),
            (None, Event::Pressed(Button::Key(KeyCode::End), _)) => self.go_to(self.runs.len()),
            (None, _) => {
                if let Some(step) = event.button().and_then(Button::page_turn) {
                    self.scroll(isize::from(step) * ROWS as isize);
                }
            }
        }
        if (self.cursor, self.is_on_delete) != before && !self.is_dragging_the_bar {
            services.play(Cue::Click);
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        on_sheet(canvas, services, |canvas, page| {
            shade(canvas, page, 0.9);
            Pen::HEADING.write(canvas, "Replays", vec2(ROW.min.x, 76.0));
            if self.runs.is_empty() {
                return Pen::BODY.centred().write(
                    canvas,
                    "None yet. Every run that you fly is kept here.",
                    0.5 * SHEET,
                );
            }
            let count = format!("{} of {}", self.cursor + 1, summary(&self.runs));
            Pen::BODY
                .ink(Ink::GREY)
                .right()
                .write(canvas, &count, vec2(ROW.max.x, 76.0));
            for index in self.in_sight() {
                self.draw_row(canvas, index, services);
            }
            if self.runs.len() > ROWS {
                self.draw_scroll_bar(canvas);
            }
            draw_hints(canvas, 0.5 * SHEET.x, HINTS, services);
        });
    }

    fn poll(&mut self, _elapsed: Duration) {
        self.go_to(self.cursor);
    }

    fn is_expecting(&self) -> bool {
        self.notes.is_reading()
    }

    fn receive(&mut self, answer: &dyn Any, services: &mut Services) -> Option<Transition> {
        answer.downcast_ref::<Confirmed>()?;
        let run = self.picked()?;
        match run.delete() {
            Err(error) if run.path.exists() => services.check_saved(Err(error)),
            _ => _ = self.runs.remove(self.cursor),
        }
        self.is_on_delete = false;
        self.go_to(self.cursor);
        Some(Transition::Stay)
    }
}

//! Entering a name, a title or a seed: typed, or picked from a keyboard on the screen by arrows, pad or
//! mouse.

use k14_game::Manifest;
use k14_geom::{Aabb, Vec2, vec2};
use unicode_segmentation::UnicodeSegmentation;

use crate::canvas::{Canvas, Ink, fit_text, text_width};
use crate::sound::Cue;
use crate::store::Name;
use crate::ui::buttons::{Button, Mouse, Nav, Pad};
use crate::ui::screen::{ButtonUse, Event, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::{
    Pen, SHEET, add_rounded, area, draw_button, draw_hints, draw_panel, on_sheet, shade,
};

const FIELD: Aabb = area(340.0, 196.0, 600.0, 68.0);
const FIRST_ROW: Aabb = area(336.0, 316.0, 608.0, 58.0);
const TEXT_SIZE: f32 = 26.0;
const LETTERS: [&str; 4] = ["ABCDEFGHIJ", "KLMNOPQRST", "UVWXYZ-.'!", "1234567890"];
const UNDER_LETTERS: [Key; 4] = [Key::Case, Key::Letter(' '), Key::Erase, Key::Done];
const DIGITS: [&str; 2] = ["12345", "67890"];
const HINTS: [&str; 2] = [
    "Type, or pick with the arrows     Enter chooses     Esc goes back",
    "A picks     X erases     Start is done     B goes back",
];

/// The answers.
pub struct EnteredName(pub Name);
pub struct EnteredSeed(pub u64);
/// It is trimmed, and may be empty.
pub struct EnteredTitle(pub String);

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Name,
    Seed,
    /// With its heading.
    Title(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
enum Key {
    Letter(char),
    Case,
    Erase,
    Done,
}

pub struct Entry {
    subject: Subject,
    prompt: String,
    text: String,
    /// What it opened with is replaced by the first letter.
    is_untouched: bool,
    is_lower_case: bool,
    /// Why the last letter was not taken.
    refusal: Option<String>,
    /// Each key, with its place. The last is Done.
    keys: Vec<(Key, Aabb)>,
    cursor: usize,
}

impl Entry {
    pub fn name(prompt: String, name: Name) -> Self {
        Self::new(
            Subject::Name,
            prompt,
            name.into(),
            lay_out(&LETTERS, &UNDER_LETTERS),
        )
    }

    /// A pack's name, or its author's.
    pub fn title(heading: &'static str, prompt: String, text: String) -> Self {
        Self::new(
            Subject::Title(heading),
            prompt,
            text,
            lay_out(&LETTERS, &UNDER_LETTERS),
        )
    }

    pub fn seed(seed: u64) -> Self {
        let prompt = "The same seed and difficulty give everyone the same planet.".into();
        Self::new(
            Subject::Seed,
            prompt,
            seed.to_string(),
            lay_out(&DIGITS, &[Key::Erase, Key::Done]),
        )
    }

    fn new(subject: Subject, prompt: String, text: String, keys: Vec<(Key, Aabb)>) -> Self {
        Self {
            subject,
            prompt,
            text,
            is_untouched: true,
            is_lower_case: false,
            refusal: None,
            cursor: keys.len() - 1,
            keys,
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn add(&mut self, letter: char) {
        // Space fires the gun, and may still be being tapped as a game ends.
        if letter == ' ' && self.is_untouched {
            return;
        }
        let kept = if self.is_untouched { "" } else { &self.text };
        let text = format!("{kept}{letter}");
        self.refusal = match self.subject {
            Subject::Name if text.chars().count() > Name::MAX_CHARS => {
                Some(format!("A name has at most {} letters.", Name::MAX_CHARS))
            }
            Subject::Title(_) if text.chars().count() > Manifest::MAX_NAME_CHARS => Some(format!(
                "It has at most {} letters.",
                Manifest::MAX_NAME_CHARS
            )),
            Subject::Seed if !letter.is_ascii_digit() => Some("A seed has only digits.".into()),
            Subject::Seed
                if text.parse::<u64>().is_err() || text.len() > u64::MAX.to_string().len() =>
            {
                Some(format!("The greatest seed is {}.", u64::MAX))
            }
            _ => None,
        };
        if self.refusal.is_none() {
            (self.text, self.is_untouched) = (text, false);
        }
    }

    fn cased(&self, letter: char) -> char {
        if self.is_lower_case {
            letter.to_ascii_lowercase()
        } else {
            letter
        }
    }

    fn strike(&mut self, key: Key, services: &Services) -> Transition {
        services.play(if key == Key::Done {
            Cue::Choose
        } else {
            Cue::Click
        });
        match (key, self.subject) {
            (Key::Letter(letter), _) => self.add(self.cased(letter)),
            (Key::Case, _) => self.is_lower_case ^= true,
            (Key::Erase, _) => {
                let last = self.text.grapheme_indices(true).next_back();
                self.text.truncate(last.map_or(0, |(start, _)| start));
                (self.is_untouched, self.refusal) = (false, None);
            }
            (Key::Done, Subject::Name) => {
                return Transition::answer(EnteredName(self.text.trim().to_owned().into()));
            }
            (Key::Done, Subject::Title(_)) => {
                return Transition::answer(EnteredTitle(self.text.trim().into()));
            }
            (Key::Done, Subject::Seed) => match self.text.parse() {
                Ok(seed) => return Transition::answer(EnteredSeed(seed)),
                Err(_) => self.refusal = Some("A seed needs at least one digit.".into()),
            },
        }
        Transition::Stay
    }

    /// Moves to the nearest key of the row above or below, going round at the edges.
    fn change_row(&mut self, step: f32) {
        let centre = |index: usize| self.keys[index].1.center();
        let (top, pitch) = (centre(0).y, FIRST_ROW.size().y);
        let height = centre(self.keys.len() - 1).y - top + pitch;
        let here = centre(self.cursor);
        let y = top + (here.y - top + step * pitch).rem_euclid(height);
        let distance =
            |index: usize| ((centre(index) - vec2(here.x, y)) * vec2(1.0, 100.0)).length();
        let nearest = (0..self.keys.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        self.cursor = nearest.unwrap_or(0);
    }

    fn step(&mut self, step: isize) {
        self.cursor = (self.cursor + self.keys.len()).saturating_add_signed(step) % self.keys.len();
    }

    fn key_at(&self, at: Vec2) -> Option<usize> {
        self.keys.iter().position(|(_, place)| place.contains(at))
    }

    fn draw_field(&self, canvas: &mut Canvas) {
        draw_panel(canvas, FIELD, false);
        let (text, size) = fit_text(&self.text, TEXT_SIZE, FIELD.size().x - 40.0);
        let half = vec2(0.5 * text_width(&text, size), 0.8 * TEXT_SIZE);
        if self.is_untouched && !text.is_empty() {
            add_rounded(canvas, Aabb::around(FIELD.center(), half + vec2(8.0, 0.0)))
                .fill(Ink::CYAN.faded(0.25));
        } else {
            let caret = FIELD.center() + vec2(half.x + 5.0, 0.0);
            canvas
                .add_box(Aabb::around(caret, half.with_x(1.2)))
                .fill(Ink::CYAN);
        }
        Pen::new(size, Ink::WHITE).centred().write(
            canvas,
            &text,
            FIELD.center() + vec2(0.0, 0.5 * size),
        );
        if let Some(refusal) = &self.refusal {
            Pen::NOTE.ink(Ink::RED).centred().write(
                canvas,
                refusal,
                vec2(FIELD.center().x, FIELD.max.y + 30.0),
            );
        }
    }
}

/// The keys of each row share its width.
fn lay_out(letters: &[&str], last_row: &[Key]) -> Vec<(Key, Aabb)> {
    let rows = letters
        .iter()
        .map(|row| Vec::from_iter(row.chars().map(Key::Letter)));
    let mut keys = Vec::new();
    for (down, row) in (0u8..).zip(rows.chain([last_row.to_vec()])) {
        let size = FIRST_ROW.size() / vec2(row.len() as f32, 1.0);
        for (across, key) in (0u8..).zip(row) {
            let corner = FIRST_ROW.min + size * vec2(across.into(), down.into());
            keys.push((key, Aabb::new(corner, corner + size)));
        }
    }
    keys
}

impl Screen for Entry {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        let before = self.cursor;
        match (event, event.nav()) {
            (Event::Typed(letter), _) => {
                services.play(Cue::Click);
                self.add(letter);
                // So that Enter finishes.
                self.cursor = self.keys.len() - 1;
                return Transition::Stay;
            }
            (Event::Pressed(Button::Pad(Pad::Start), _), _) => {
                return self.strike(Key::Done, services);
            }
            _ if event.button().is_some_and(Button::erases) => {
                return self.strike(Key::Erase, services);
            }
            (_, Some(Nav::Back)) => {
                services.play(Cue::Back);
                return Transition::Close;
            }
            (_, Some(Nav::Choose)) => return self.strike(self.keys[self.cursor].0, services),
            (_, Some(Nav::Left)) => self.step(-1),
            (_, Some(Nav::Right)) => self.step(1),
            (_, Some(Nav::Up)) => self.change_row(-1.0),
            (_, Some(Nav::Down)) => self.change_row(1.0),
            (Event::Mouse(Mouse::Wheel(step), _), _) => self.step(step.into()),
            (Event::Mouse(Mouse::Moved, at), _) => self.cursor = self.key_at(at).unwrap_or(before),
            (Event::Mouse(Mouse::Clicked, at), _) => {
                if let Some(index) = self.key_at(at) {
                    self.cursor = index;
                    return self.strike(self.keys[index].0, services);
                }
            }
            _ => {}
        }
        if self.cursor != before {
            services.play(Cue::Click);
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        on_sheet(canvas, services, |canvas, page| {
            shade(canvas, page, 0.9);
            let heading = match self.subject {
                Subject::Name => "Your name",
                Subject::Seed => "Seed",
                Subject::Title(heading) => heading,
            };
            Pen::HEADING
                .centred()
                .write(canvas, heading, vec2(0.5 * SHEET.x, 120.0));
            Pen::BODY
                .centred()
                .write(canvas, &self.prompt, vec2(0.5 * SHEET.x, 162.0));
            self.draw_field(canvas);
            for (index, &(key, place)) in self.keys.iter().enumerate() {
                let label = match key {
                    Key::Letter(' ') => "Space".into(),
                    Key::Letter(letter) => self.cased(letter).to_string(),
                    Key::Case => if self.is_lower_case { "ABC" } else { "abc" }.into(),
                    Key::Erase => "Erase".into(),
                    Key::Done => "Done".into(),
                };
                draw_button(canvas, place.inflated(-4.0), &label, index == self.cursor);
            }
            draw_hints(canvas, 0.5 * SHEET.x, HINTS, services);
        });
    }

    fn button_use(&self) -> ButtonUse {
        ButtonUse::Typing
    }
}

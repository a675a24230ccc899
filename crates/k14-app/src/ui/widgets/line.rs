//! A line of text with a caret, for any letters.

use k14_geom::{Aabb, vec2};
use unicode_segmentation::UnicodeSegmentation;
use winit::keyboard::KeyCode;

use super::parts::add_rounded;
use crate::canvas::{Align, Canvas, Ink, text_width};
use crate::ui::buttons::Button;
use crate::ui::screen::Event;

const PADDING: f32 = 7.0;
/// No box shows more letters than this.
const MOST_SHOWN: usize = 200;

#[derive(Clone, Default)]
pub struct Line {
    text: String,
    /// In bytes.
    caret: usize,
    /// Whether the next letter replaces it all.
    is_selected: bool,
}

impl Line {
    pub fn selected(text: String) -> Self {
        Self {
            caret: text.len(),
            is_selected: true,
            text,
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns whether the event was for it.
    pub fn handle(&mut self, event: Event) -> bool {
        let letter = |it: Option<&str>| it.map_or(0, str::len);
        let before = self.caret - letter(self.text[..self.caret].graphemes(true).next_back());
        let after = self.caret + letter(self.text[self.caret..].graphemes(true).next());
        match (event, event.button()) {
            (Event::Typed(letter), _) => {
                self.replace(self.caret..self.caret, letter.encode_utf8(&mut [0; 4]))
            }
            (Event::Shortcut('a'), _) => *self = Self::selected(std::mem::take(&mut self.text)),
            (_, Some(Button::Key(key))) => match key {
                KeyCode::Backspace => self.replace(before..self.caret, ""),
                KeyCode::Delete => self.replace(self.caret..after, ""),
                KeyCode::ArrowLeft => self.go(if self.is_selected { 0 } else { before }),
                KeyCode::ArrowRight => self.go(after),
                KeyCode::Home => self.go(0),
                KeyCode::End => self.go(self.text.len()),
                _ => return false,
            },
            _ => return false,
        }
        true
    }

    fn go(&mut self, caret: usize) {
        (self.caret, self.is_selected) = (caret, false);
    }

    fn replace(&mut self, span: std::ops::Range<usize>, with: &str) {
        let span = if self.is_selected {
            0..self.text.len()
        } else {
            span
        };
        self.text.replace_range(span.clone(), with);
        self.go(span.start + with.len());
    }

    /// In a box on the sheet. A long line shows the part round its caret.
    pub fn draw(&self, canvas: &mut Canvas, place: Aabb, size: f32) {
        add_rounded(canvas, place)
            .fill_and_keep(Ink::NIGHT)
            .stroke(1.4, Ink::AMBER);
        let room = place.size().x - 2.0 * PADDING;
        let starts = self.text[..self.caret]
            .char_indices()
            .rev()
            .take(MOST_SHOWN)
            .map(|it| it.0);
        let fitting =
            starts.take_while(|&start| text_width(&self.text[start..self.caret], size) <= room);
        let start = fitting.last().unwrap_or(self.caret);
        let shown = String::from_iter(self.text[start..].chars().take(MOST_SHOWN));
        let left = vec2(place.min.x + PADDING, place.center().y);
        let caret = left + vec2(text_width(&self.text[start..self.caret], size), 0.0);
        let half = vec2(0.0, 0.8 * size);
        canvas.add_box(place.inflated(-2.0)).clip(|canvas| {
            if self.is_selected {
                canvas
                    .add_box(Aabb::new(left - half, caret + half))
                    .fill(Ink::CYAN.faded(0.35));
            }
            canvas.text(
                &shown,
                left + vec2(0.0, 0.5 * size),
                size,
                Align::Left,
                Ink::WHITE,
            );
            canvas
                .add([caret - half, caret + half])
                .stroke(1.4, Ink::AMBER);
        });
    }
}

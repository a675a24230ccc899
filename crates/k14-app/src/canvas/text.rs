//! Lines of text: measured, wrapped, made to fit and drawn. A `size` is the height of a capital.

use k14_geom::Vec2;
use unicode_segmentation::UnicodeSegmentation;
use vello_cpu::kurbo::Affine;

use super::font::Word;
use super::ink::Ink;
use super::surface::Canvas;

/// In heights of a capital. It is a little more than the font's, so that a few spaces part columns.
const SPACE_WIDTH: f32 = 0.5;
/// No page shows more of one text than this, so the rest costs nothing, however much a level has.
const MAX_CHARS: usize = 1500;
/// A line is shrunk to no less than this part of its size, and is then cut short.
const LEAST_SCALE: f32 = 0.6;
const ELLIPSIS: char = '…';
const NO_BREAK_SPACES: [char; 3] = ['\u{a0}', '\u{2007}', '\u{202f}'];

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

fn parts_words(c: char) -> bool {
    c.is_control() || (c.is_whitespace() && !NO_BREAK_SPACES.contains(&c))
}

/// A run of spaces has empty words in it.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let end = text.char_indices().nth(MAX_CHARS);
    text[..end.map_or(text.len(), |(end, _)| end)].split(parts_words)
}

pub fn text_width(text: &str, size: f32) -> f32 {
    let spaced = words(text).map(|word| Word::of(word).width + SPACE_WIDTH);
    (spaced.sum::<f32>() - SPACE_WIDTH) * size
}

/// The longest start of `text` that fits, and no less than one letter with all its accents.
fn longest_start(text: &str, fits: impl Fn(&str) -> bool) -> &str {
    let letters = text.grapheme_indices(true).take(MAX_CHARS);
    let starts: Vec<&str> = letters
        .map(|(at, letter)| &text[..at + letter.len()])
        .collect();
    let fitting = starts.partition_point(|start| fits(start));
    starts.get(fitting.saturating_sub(1)).unwrap_or(&text)
}

/// As much of `text` as leaves room for an ellipsis, and the ellipsis.
fn cut_short(text: &str, size: f32, width: f32) -> String {
    let marked = |start: &str| format!("{}{ELLIPSIS}", start.trim_end());
    marked(longest_start(text, |start| {
        text_width(&marked(start), size) <= width
    }))
}

/// Breaks lines between words, or inside one that is too wide for a line of its own.
pub fn wrap_text(text: &str, size: f32, width: f32) -> Vec<String> {
    let fits = |line: &str| text_width(line, size) <= width;
    let mut lines: Vec<String> = Vec::new();
    for mut word in words(text).filter(|word| !word.is_empty()) {
        if let Some(line) = lines.last_mut() {
            let longer = format!("{line} {word}");
            if fits(&longer) {
                *line = longer;
                continue;
            }
        }
        while !word.is_empty() {
            let piece = if fits(word) {
                word
            } else {
                longest_start(word, fits)
            };
            lines.push(piece.into());
            word = &word[piece.len()..];
        }
    }
    lines
}

/// The first lines of [`wrap_text`], ending in an ellipsis if there were more.
pub fn first_lines(text: &str, size: f32, width: f32, max_lines: usize) -> Vec<String> {
    let mut lines = wrap_text(text, size, width);
    if lines.len() > max_lines {
        lines.truncate(max_lines);
        if let Some(last) = lines.last_mut() {
            *last = cut_short(last, size, width);
        }
    }
    lines
}

/// A line made no wider than `width`, and the size to write it at.
pub fn fit_text(text: &str, size: f32, width: f32) -> (String, f32) {
    let scale = (width / text_width(text, size)).min(1.0);
    if scale >= LEAST_SCALE {
        (text.into(), size * scale)
    } else {
        let size = size * LEAST_SCALE;
        (cut_short(text, size, width), size)
    }
}

impl Canvas {
    /// Writes on the page, with `at` on the baseline.
    pub fn text(&mut self, text: &str, at: Vec2, size: f32, align: Align, ink: Ink) {
        let mut left = match align {
            Align::Left => at.x,
            Align::Centre => at.x - 0.5 * text_width(text, size),
            Align::Right => at.x - text_width(text, size),
        };
        for word in words(text).map(Word::of) {
            let start =
                Affine::scale(size.into()).then_translate((left.into(), at.y.into()).into());
            for (outline, offset) in &word.glyphs {
                self.add_outline(outline, start.pre_translate(*offset));
            }
            left += (word.width + SPACE_WIDTH) * size;
        }
        self.fill(ink);
    }
}

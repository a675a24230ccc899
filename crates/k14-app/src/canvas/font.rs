//! A stroke font. Lower case is drawn as small capitals.

use k14_geom::{Vec2, vec2};

use super::ink::Ink;
use super::surface::Canvas;

/// In grid units, of which a capital is 4 wide and 6 high.
const ADVANCE: f32 = 5.7;
const NARROW_ADVANCE: f32 = 3.2;
const CAPITAL_HEIGHT: f32 = 6.0;
const MIDDLE: f32 = 2.0;
/// A dot is a stroke this long, which gives it a direction to be drawn in.
const DOT_LENGTH: f32 = 0.02;
/// The size of a small capital.
const SMALL: f32 = 0.8;

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// Strokes, parted by spaces. Each is a run of points, a digit for x and a digit for y.
#[rustfmt::skip]
fn strokes(c: char) -> &'static str {
    match c.to_ascii_uppercase() {
        'A' => "0004264440 0242", 'B' => "00063645443303 3342413000", 'C' => "4536160501103041", 'D' => "00062644422000",
        'E' => "46060040 0333", 'F' => "460600 0333", 'G' => "45361605011030414323", 'H' => "0006 4046 0343",
        'I' => "1636 2620 1030", 'J' => "4641301001", 'K' => "0006 4602 1340", 'L' => "060040", 'M' => "0006234640",
        'N' => "00064046", 'O' => "100105163645413010", 'P' => "00063645443303", 'Q' => "100105163645413010 2240",
        'R' => "00063645443303 2340", 'S' => "453616050413334241301001", 'T' => "0646 2620", 'U' => "060110304146",
        'V' => "062046", 'W' => "0610233046", 'X' => "0046 0640", 'Y' => "062346 2320", 'Z' => "06460040",
        '0' => "100105163645413010 1234", '1' => "152620 1030", '2' => "05163645440040", '3' => "05163645443323 334241301001",
        '4' => "30360242", '5' => "460604344341301001", '6' => "36160501103041423303", '7' => "064610",
        '8' => "13040516364544331302011030414233", '9' => "10304145361605041343",
        ' ' => "", '.' => "2020", ',' => "2110", ':' => "2121 2424", ';' => "2110 2424", '!' => "2622 2020",
        '?' => "05163645442322 2020", '\'' | '`' | '’' => "2624", '"' => "1614 3634", '-' => "1333", '+' => "0343 2125", '=' => "0242 0444",
        '/' => "0046", '\\' => "0640", '_' => "0040", '(' => "36242230", ')' => "16242210", '[' => "36161030", ']' => "16363010",
        '{' => "36252413222130", '}' => "16252433222110", '<' => "351331", '>' => "153311", '%' => "0046 0506161505 3031414030",
        '#' => "1016 3036 0242 0444", '*' => "0442 0244 2125", '|' => "2026", '&' => "40050616263401102042",
        _ => "0006464000",
    }
}

fn scale_of(c: char) -> f32 {
    if c.is_lowercase() { SMALL } else { 1.0 }
}

/// Narrow marks are drawn from the middle of their cell, which is cut down to suit.
fn advance_of(c: char) -> f32 {
    scale_of(c)
        * if ".,:;!'`’| ".contains(c) {
            NARROW_ADVANCE
        } else {
            ADVANCE
        }
}

/// `size` is the height of a capital.
pub fn text_width(text: &str, size: f32) -> f32 {
    text.chars().map(advance_of).sum::<f32>() * size / CAPITAL_HEIGHT
}

pub fn wrap_text(text: &str, size: f32, width: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines
            .last_mut()
            .filter(|line| text_width(line, size) + text_width(word, size) + size <= width)
        {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.into()),
        }
    }
    lines
}

impl Canvas {
    /// Writes on the page, with `at` on the baseline.
    pub fn text(&mut self, text: &str, at: Vec2, size: f32, align: Align, ink: Ink) {
        let unit = size / CAPITAL_HEIGHT;
        let mut left = match align {
            Align::Left => at.x,
            Align::Centre => at.x - 0.5 * text_width(text, size),
            Align::Right => at.x - text_width(text, size),
        };
        for c in text.chars() {
            let middle = left + 0.5 * advance_of(c) * unit;
            let scale = scale_of(c) * unit;
            let place = |(index, [x, y]): (usize, &[u8; 2])| {
                let nudge = if index == 1 { DOT_LENGTH } else { 0.0 };
                let across = f32::from(x - b'0') - MIDDLE + nudge;
                vec2(middle + across * scale, at.y - f32::from(y - b'0') * scale)
            };
            for stroke in strokes(c).split_whitespace() {
                let (digit_pairs, _) = stroke.as_bytes().as_chunks();
                self.add(digit_pairs.iter().enumerate().map(place));
            }
            left += advance_of(c) * unit;
        }
        self.stroke(0.7 + size * 0.075, ink);
    }
}

//! Numbers painted on things. They are strokes, and so lean and scale with what bears them.

use k14_geom::{Vec2, vec2};

use crate::canvas::{Canvas, Ink};

/// Each digit as one stroke, on a grid that is 2 wide and 4 high.
#[rustfmt::skip]
const DIGITS: [&[(u8, u8)]; 10] = [
    &[(0, 0), (0, 4), (2, 4), (2, 0), (0, 0)],
    &[(0, 3), (1, 4), (1, 0), (0, 0), (2, 0)],
    &[(0, 4), (2, 4), (2, 2), (0, 2), (0, 0), (2, 0)],
    &[(0, 4), (2, 4), (2, 2), (1, 2), (2, 2), (2, 0), (0, 0)],
    &[(0, 4), (0, 2), (2, 2), (2, 4), (2, 0)],
    &[(2, 4), (0, 4), (0, 2), (2, 2), (2, 0), (0, 0)],
    &[(2, 4), (0, 4), (0, 0), (2, 0), (2, 2), (0, 2)],
    &[(0, 4), (2, 4), (1, 0)],
    &[(0, 2), (0, 4), (2, 4), (2, 0), (0, 0), (0, 2), (2, 2)],
    &[(2, 2), (0, 2), (0, 4), (2, 4), (2, 0), (0, 0)],
];
/// In the grid's units.
const DIGIT_PITCH: f32 = 3.3;
const POINT_PITCH: f32 = 1.4;
const GAP: f32 = 1.3;
const HEIGHT: f32 = 4.0;
const WEIGHT: f32 = 0.7;
const LARGEST: f32 = 9_999_999.0;

/// Paints a mass, centred on `at` and as large as fits in `room`. It takes whichever quarter turn is the
/// nearest to upright in the picture.
pub fn stencil(canvas: &mut Canvas, kilograms: f32, at: Vec2, room: Vec2, ink: Ink) {
    let precision = if kilograms < 10.0 { 100.0 } else { 1.0 };
    let text = ((kilograms.clamp(0.0, LARGEST) * precision).round() / precision).to_string();
    let pitch = |letter: char| {
        if letter == '.' {
            POINT_PITCH
        } else {
            DIGIT_PITCH
        }
    };
    let size = vec2(text.chars().map(pitch).sum::<f32>() - GAP, HEIGHT);
    let right = canvas.rightwards();
    let (right, room) = if right.x.abs() >= right.y.abs() {
        (Vec2::X * right.x.signum(), room)
    } else {
        (Vec2::Y * right.y.signum(), vec2(room.y, room.x))
    };
    let unit = (room / size).min_element();
    let turned = |point: Vec2| at + right.rotate(point);
    let mut pen = -0.5 * size * unit;
    for letter in text.chars() {
        match letter.to_digit(10) {
            Some(digit) => {
                let place = |&(x, y): &(u8, u8)| pen + vec2(x.into(), y.into()) * unit;
                canvas.add(DIGITS[digit as usize].iter().map(place).map(turned))
            }
            None => canvas.add([pen, pen + vec2(0.0, 0.1 * unit)].map(turned)),
        };
        pen.x += pitch(letter) * unit;
    }
    canvas.stroke(WEIGHT * unit, ink);
}

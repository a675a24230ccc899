//! Thin lines, straight on to pixels. A large scene has half a million of them, each a pixel or so
//! long, and the canvas would make every one into an outline and then fill that.

use k14_app::canvas::{Canvas, Ink};
use k14_geom::{Aabb, Vec2, vec2};

use crate::sight::Sight;

/// In page units.
const LINE_WIDTH: f32 = 1.2;

/// Draws in metres, behind all else that is on a canvas.
pub struct Pencil<'a> {
    pixels: &'a mut [[u8; 4]],
    size: [usize; 2],
    /// A point of the world, and the pixel that it falls on.
    center: Vec2,
    anchor: Vec2,
    /// Pixels a metre along each axis, where y is down.
    scale: Vec2,
    /// Pixels a page unit.
    unit: f32,
}

/// Each of `count` pixels in a row that a span meets, and how much of it the span covers.
#[inline(always)]
fn covered(from: f32, to: f32, count: usize) -> impl Iterator<Item = (usize, f32)> {
    // The casts stop at zero, and make that of NaN too.
    let pixels = from as u32 as usize..((to + 1.0) as u32 as usize).min(count);
    pixels.map(move |index| {
        let edge = index as u32 as f32;
        (index, (to.min(edge + 1.0) - from.max(edge)).max(0.0))
    })
}

impl<'a> Pencil<'a> {
    pub fn new(canvas: &'a mut Canvas, sight: &Sight) -> Self {
        let unit = canvas.extent().x / sight.page.x;
        Self {
            size: canvas.size().map(usize::from),
            pixels: canvas.backdrop(Ink::NIGHT),
            center: sight.camera.center,
            anchor: sight.anchor * unit,
            scale: vec2(1.0, -1.0) * sight.camera.zoom * unit,
            unit,
        }
    }

    fn to_pixel(&self, point: Vec2) -> Vec2 {
        self.anchor + (point - self.center) * self.scale
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, ink: Ink) {
        let ends = [self.to_pixel(from), self.to_pixel(to)];
        self.band(ends, LINE_WIDTH * self.unit, ink);
    }

    pub fn outline(&mut self, Aabb { min, max }: Aabb, ink: Ink) {
        for corner in [vec2(min.x, max.y), vec2(max.x, min.y)] {
            self.line(min, corner, ink);
            self.line(corner, max, ink);
        }
    }

    /// A square that is this many page units wide.
    pub fn dot(&mut self, at: Vec2, width: f32, ink: Ink) {
        let (at, width) = (self.to_pixel(at), width * self.unit);
        let half = Vec2::X * width / 2.0;
        self.band([at - half, at + half], width, ink);
    }

    /// Walks a line along its longer axis, and inks a span across it at each pixel.
    fn band(&mut self, [a, b]: [Vec2; 2], width: f32, Ink(ink): Ink) {
        let [columns, rows] = self.size;
        let is_steep = (b.y - a.y).abs() > (b.x - a.x).abs();
        let (a, b, counts, strides) = if is_steep {
            (
                vec2(a.y, a.x),
                vec2(b.y, b.x),
                [rows, columns],
                [columns, 1],
            )
        } else {
            (a, b, [columns, rows], [1, columns])
        };
        let (a, b) = if a.x < b.x { (a, b) } else { (b, a) };
        if !(a.x < b.x) {
            return;
        }
        let slope = (b.y - a.y) / (b.x - a.x);
        let half_span = 0.5 * width * (1.0 + slope * slope).sqrt();
        for (along, length) in covered(a.x, b.x, counts[0]) {
            let x = (along as u32 as f32 + 0.5).max(a.x).min(b.x);
            let y = a.y + slope * (x - a.x);
            for (across, height) in covered(y - half_span, y + half_span, counts[1]) {
                let opacity = (length * height * f32::from(ink[3])) as i32;
                let pixel = &mut self.pixels[along * strides[0] + across * strides[1]];
                for channel in 0..3 {
                    let [old, new] = [pixel[channel], ink[channel]].map(i32::from);
                    pixel[channel] = (old + (new - old) * opacity / 255) as u8;
                }
            }
        }
    }
}

//! What every part of the picture needs to know.

use k14_game::Palette;
use k14_geom::{Aabb, Pose, Vec2, vec2};

use crate::canvas::{Canvas, Ink};
use crate::editor::{Item, Layout};

/// However far out the view is, the planet repeats at most this many times to each side of its middle.
const MAX_LAPS: i32 = 2;

/// It draws in metres.
pub struct Painter<'a> {
    pub layout: &'a Layout,
    pub view: Aabb,
    pub palette: Palette,
    /// One unit of the sheet, in metres. Lines and handles are measured in these, to look the same at any zoom.
    pub unit: f32,
}

impl Painter<'_> {
    /// The shifts, in whole periods, that bring something into view.
    pub fn laps(&self, bounds: Aabb) -> impl Iterator<Item = Vec2> + use<> {
        let (wrap, view) = (self.layout.wrap, self.view);
        let nearest = wrap.shift(view.center(), bounds.center());
        let (period, most) = wrap.period().map_or((0.0, 0), |period| (period, MAX_LAPS));
        let all = (-most..=most).map(move |lap| nearest + vec2(lap as f32 * period, 0.0));
        all.filter(move |&lap| bounds.translated(lap).overlaps(view))
    }

    /// Draws something once for each time that it is in view.
    pub fn each_lap(&self, canvas: &mut Canvas, bounds: Aabb, mut draw: impl FnMut(&mut Canvas)) {
        for lap in self.laps(bounds) {
            canvas.at(Pose::from(lap), &mut draw);
        }
    }

    /// With each shift that brings it, or anything within `margin` of it, into view.
    pub fn in_view(&self, margin: f32) -> impl Iterator<Item = (&Item, Vec2)> {
        let items = self.layout.items.iter();
        items.flat_map(move |item| {
            self.laps(item.bounds.inflated(margin))
                .map(move |lap| (item, lap))
        })
    }

    /// Leaves out points that make no difference to the picture: those within a unit of the one before, and those
    /// that with both their neighbours are off one side of the view.
    pub fn thinned(&self, points: impl Iterator<Item = Vec2>) -> Vec<Vec2> {
        let view = self.view.inflated(4.0 * self.unit);
        let sides = |it: Vec2| it.cmplt(view.min).bitmask() | it.cmpgt(view.max).bitmask() << 2;
        let mut kept: Vec<Vec2> = Vec::new();
        for point in points {
            if let [.., a, b] = kept[..]
                && (sides(a) & sides(b) & sides(point) != 0
                    || a.distance_squared(b) < self.unit * self.unit)
            {
                kept.pop();
            }
            kept.push(point);
        }
        kept
    }

    pub fn stroke(&self, canvas: &mut Canvas, units: f32, ink: Ink) {
        canvas.stroke(units * self.unit, ink);
    }

    pub fn add_arrow<'c>(&self, canvas: &'c mut Canvas, from: Vec2, to: Vec2) -> &'c mut Canvas {
        canvas.add([from, to]).add_arrowhead(to, to - from)
    }
}

//! Putting lines and points into a drawing, at each of their images that is in view.

use std::f32::consts::TAU;

use k14_geom::{Aabb, Angle, Rotation, Vec2, Wrap, greater, lesser};

use super::drawing::{Drawing, DrawnKind, DrawnLine, DrawnPoint};
use super::options::DrawOptions;
use crate::body::BodyId;

/// The fewest and the most chords in a whole circle.
const MIN_CHORDS: f32 = 6.0;
const MAX_CHORDS: f32 = 128.0;
/// The most periods that are drawn side by side, which bounds the size of a drawing.
const MAX_LAPS: f32 = 8.0;

/// What is being drawn, and whose it is.
#[derive(Clone, Copy)]
pub(super) struct Ink {
    pub kind: DrawnKind,
    pub body: BodyId,
}

impl Ink {
    pub fn of_kind(self, kind: DrawnKind) -> Self {
        Self { kind, ..self }
    }
}

pub(super) struct Pen<'a> {
    drawing: &'a mut Drawing,
    pub view: Option<Aabb>,
    /// In metres.
    pub marker_size: f32,
    tolerance: f32,
    period: Option<f32>,
}

impl<'a> Pen<'a> {
    /// Clears the drawing.
    pub fn new(drawing: &'a mut Drawing, options: &DrawOptions, wrap: Wrap) -> Self {
        drawing.lines.clear();
        drawing.points.clear();
        let period = wrap.period();
        let narrowed = |view: Aabb| match period {
            Some(period) if view.size().x > MAX_LAPS * period => {
                let (middle, half) = (view.center().x, 0.5 * MAX_LAPS * period);
                Aabb::new(
                    Vec2::new(middle - half, view.min.y),
                    Vec2::new(middle + half, view.max.y),
                )
            }
            _ => view,
        };
        Self {
            drawing,
            view: options.view.map(narrowed),
            marker_size: options.marker_size,
            tolerance: options.tolerance,
            period,
        }
    }

    pub fn point(&mut self, Ink { kind, body }: Ink, point: Vec2) {
        for shift in self.shifts_into_view(Aabb::new(point, point)) {
            let point = point + shift;
            self.drawing.points.push(DrawnPoint { point, kind, body });
        }
    }

    /// One of no length is left out.
    pub fn line(&mut self, Ink { kind, body }: Ink, from: Vec2, to: Vec2) {
        if from == to {
            return;
        }
        for shift in self.shifts_into_view(Aabb::of_points([from, to])) {
            self.drawing.lines.push(DrawnLine {
                from: from + shift,
                to: to + shift,
                kind,
                body,
            });
        }
    }

    /// From the end of one radius to that of another, which is `sweep` radians anticlockwise from
    /// it. Both are given so that the arc meets what comes next exactly.
    pub fn arc(&mut self, ink: Ink, center: Vec2, [first, last]: [Vec2; 2], sweep: f32) {
        let sweep = lesser(sweep, TAU);
        // A chord of angle θ strays by r (1 - cos(θ / 2)), which is at most r θ² / 8.
        let widest = (8.0 * self.tolerance / first.length()).sqrt();
        let widest = greater(TAU / MAX_CHORDS, lesser(widest, TAU / MIN_CHORDS));
        let chords = greater(1.0, (sweep / widest).ceil());
        let turn = Rotation::from(Angle::radians(sweep / chords));
        let mut radius = first;
        for _ in 1..chords as u32 {
            let next = turn.apply(radius);
            self.line(ink, center + radius, center + next);
            radius = next;
        }
        self.line(ink, center + radius, center + last);
    }

    /// The whole periods that bring a box over the view. With no view, it stays where it is.
    fn shifts_into_view(&self, bounds: Aabb) -> impl Iterator<Item = Vec2> + use<> {
        let (view, period) = (self.view, self.period.unwrap_or(0.0));
        // A lap n will do if min + n P <= view.max and max + n P >= view.min.
        let (first, count) = match view.filter(|_| self.period.is_some()) {
            Some(view) => {
                let first = ((view.min.x - bounds.max.x) / period).floor();
                let last = ((view.max.x - bounds.min.x) / period).ceil();
                (first, lesser(last - first, 2.0 * MAX_LAPS) as u8 + 1)
            }
            None => (0.0, 1),
        };
        (0..count)
            .map(move |lap| Vec2::new((first + f32::from(lap)) * period, 0.0))
            .filter(move |&shift| view.is_none_or(|it| it.overlaps(bounds.translated(shift))))
    }
}

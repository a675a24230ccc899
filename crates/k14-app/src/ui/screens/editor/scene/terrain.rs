//! The air, the ground, the rocks, the grid and the seam.

use k14_geom::{Aabb, Vec2, vec2};

use super::painter::Painter;
use crate::canvas::{Canvas, Ink};
use crate::draw::{Stone, WIND_INK};
use crate::editor::{Body, Stuff};
use crate::ui::screens::editor::gesture::Snap;

/// Lines of the grid are at least this many units of the sheet apart.
const GRID_GAP: f32 = 12.0;
/// Rock is hatched only while it is between these many units across.
const HATCHED: std::ops::Range<f32> = 14.0..1500.0;

impl Painter<'_> {
    pub fn draw_air(&self, canvas: &mut Canvas) {
        let (view, sky) = (self.view, self.layout.sky);
        canvas.wash(Ink::from(self.palette.sky).towards(Ink::hex(0x24304f), 0.25));
        if sky < view.max.y {
            canvas
                .add_box(Aabb::new(view.min.with_y(sky.max(view.min.y)), view.max))
                .fill(Ink::NIGHT);
            canvas.add_dashes(&[vec2(view.min.x, sky), vec2(view.max.x, sky)]);
            self.stroke(canvas, 1.2, Ink::CYAN.faded(0.5));
        }
        for (item, lap) in self
            .in_view(0.0)
            .filter(|(it, _)| matches!(it.body, Body::Shape(Stuff::Wind)))
        {
            let corners = self.layout.corners(item.part).iter().map(|&it| it + lap);
            canvas
                .add_loop(self.thinned(corners))
                .fill_and_keep(WIND_INK.faded(0.1));
            self.stroke(canvas, 1.0, WIND_INK.faded(0.5));
        }
    }

    pub fn draw_terrain(&self, canvas: &mut Canvas) {
        let (rock, rim) = (Ink::from(self.palette.rock), Ink::from(self.palette.rim));
        let ground = &self.layout.ground;
        if let [start, .., end] = ground[..] {
            let column = Aabb::new(vec2(start.x, self.view.min.y), vec2(end.x, self.view.max.y));
            let line = self.thinned(
                self.laps(column)
                    .flat_map(|lap| ground.iter().map(move |&it| it + lap)),
            );
            if let [first, .., last] = line[..] {
                let bottom = line.iter().fold(self.view.min.y, |low, it| low.min(it.y)) - 1.0;
                canvas
                    .add_loop(
                        line.iter()
                            .copied()
                            .chain([last.with_y(bottom), first.with_y(bottom)]),
                    )
                    .fill(rock);
                self.add_line(canvas, &line, 1.6).fill(rim);
            }
        }
        for (item, lap) in self.in_view(0.0) {
            let stone = match item.body {
                Body::Shape(Stuff::Rock) => None,
                Body::Shape(Stuff::Brittle) => Some(Stone::Brittle),
                Body::Shape(Stuff::Loose) => Some(Stone::Loose),
                Body::Shape(Stuff::Moving) => Some(Stone::Moving),
                _ => continue,
            };
            let corners = self.layout.corners(item.part);
            let ring = self.thinned(corners.iter().chain(corners.first()).map(|&it| it + lap));
            canvas.add_loop(ring.iter().copied());
            let is_hatched = HATCHED.contains(&(item.bounds.size().max_element() / self.unit));
            match stone {
                Some(stone) => stone.paint(
                    canvas,
                    self.palette,
                    is_hatched.then(|| item.bounds.translated(lap)),
                    5.0 * self.unit,
                ),
                None => canvas.fill(rock),
            }
            self.add_line(canvas, &ring, 1.6).fill(if stone.is_none() {
                rim
            } else {
                rim.faded(0.5)
            });
        }
    }

    /// As bars to be filled, which for ten thousand points costs far less than a stroke.
    pub fn add_line<'c>(
        &self,
        canvas: &'c mut Canvas,
        line: &[Vec2],
        units: f32,
    ) -> &'c mut Canvas {
        let width = (units * self.unit).max(canvas.pixel());
        for side in line.windows(2).filter(|it| {
            Aabb::of_points(it.iter().copied())
                .inflated(width)
                .overlaps(self.view)
        }) {
            canvas.add_bar(side[0], side[1], [width; 2]);
        }
        canvas
    }

    /// The finest spacing from the snap's, 1, 5, 10, 50 and so on that can be seen, and every tenth metre or so.
    pub fn grid_steps(&self, snap: Snap) -> [f32; 2] {
        let round = || (0..6).flat_map(|power| [1.0, 5.0].map(|it| it * 10f32.powi(power)));
        let wider_than = |units: f32, first: Option<f32>| {
            let mut steps = first
                .into_iter()
                .chain(round().filter(|&it| Some(it) > first));
            steps.find(|step| step / self.unit >= units).unwrap_or(1e6)
        };
        [
            wider_than(GRID_GAP, snap.0),
            wider_than(5.0 * GRID_GAP, None),
        ]
    }

    /// The multiples of a step that are in view, along x or y.
    pub fn grid_lines(&self, axis: usize, step: f32) -> impl Iterator<Item = f32> + use<> {
        let [first, last] = [
            (self.view.min[axis] / step).ceil(),
            (self.view.max[axis] / step).floor(),
        ];
        (first as i32..=last as i32).map(move |line| line as f32 * step)
    }

    pub fn draw_grid(&self, canvas: &mut Canvas, snap: Snap) {
        let (Aabb { min, max }, half) = (self.view, 0.5 * canvas.pixel());
        for (step, opacity) in self.grid_steps(snap).into_iter().zip([0.035, 0.07]) {
            for x in self.grid_lines(0, step) {
                canvas.fill_box(
                    Aabb::new(min.with_x(x - half), max.with_x(x + half)),
                    Ink::WHITE.faded(opacity),
                );
            }
            for y in self.grid_lines(1, step) {
                canvas.fill_box(
                    Aabb::new(min.with_y(y - half), max.with_y(y + half)),
                    Ink::WHITE.faded(opacity),
                );
            }
        }
    }

    /// Beyond them, the planet comes round again, and is dimmed.
    pub fn draw_seams(&self, canvas: &mut Canvas) {
        let ([start, .., end], Aabb { min, max }) = (&self.layout.ground[..], self.view) else {
            return;
        };
        for beyond in [
            Aabb::new(min, max.with_x(start.x.min(max.x))),
            Aabb::new(min.with_x(end.x.max(min.x)), max),
        ] {
            if beyond.is_valid() {
                canvas.fill_box(beyond, Ink::NIGHT.faded(0.5));
            }
        }
        for x in [start.x, end.x]
            .into_iter()
            .filter(|x| (min.x..max.x).contains(x))
        {
            canvas.add_dashes(&[min.with_x(x), max.with_x(x)]);
        }
        self.stroke(canvas, 1.2, Ink::VIOLET.faded(0.8));
    }
}

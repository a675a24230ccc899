//! What opens, holds and goes where: links, slides, paths, joints, winds, advice, the plan and routes.

use k14_geom::{Aabb, Vec2, vec2};

use super::painter::Painter;
use crate::canvas::{Canvas, Ink};
use crate::draw::WIND_INK;
use crate::editor::{Body, Item, Route, Stuff, Table, Thing};
use crate::kinds::Badge;

const TRACK: Ink = Ink::hex(0xffe9a8);
const ROPE: Ink = Ink::hex(0xe0b877);
pub const PLAN: Ink = Ink::VIOLET;
/// A switch is linked to this many of the doors that it opens.
const MOST_LINKS: usize = 8;
/// A working that spans fewer units of the sheet than this would only be clutter.
const SMALLEST: f32 = 10.0;

impl Painter<'_> {
    pub fn draw_workings(&self, canvas: &mut Canvas) {
        for item in &self.layout.items {
            let table = &self.layout.draft[item.part];
            match &item.body {
                Body::Shape(Stuff::Door) => self.draw_travel(
                    canvas,
                    item,
                    table.point("slide").as_slice(),
                    Ink::CYAN.faded(0.7),
                ),
                Body::Shape(Stuff::Wind) => {
                    let tip = item.middle + table.point("push").unwrap_or_default();
                    self.draw_line(canvas, &[item.middle, tip], WIND_INK, |canvas| {
                        _ = self.add_arrow(canvas, item.middle, tip)
                    });
                }
                Body::Shape(Stuff::Ground) => {}
                Body::Shape(_) => {
                    self.draw_travel(canvas, item, table.points("path"), TRACK.faded(0.8));
                    self.draw_spin(canvas, item, table.number("spin").unwrap_or(0.0));
                }
                Body::Thing(thing) => {
                    self.draw_links(canvas, item, thing, table);
                    if table.has("path") && self.layout.can_patrol(item.part) {
                        self.draw_travel(canvas, item, table.points("path"), TRACK.faded(0.8));
                    }
                }
                Body::Joint { ends } => {
                    self.each_lap(canvas, item.bounds.inflated(30.0), |canvas| {
                        self.draw_joint(canvas, *ends, table)
                    })
                }
                Body::Prompt { reach } => {
                    self.each_lap(canvas, item.bounds.inflated(*reach), |canvas| {
                        canvas
                            .add_ring(item.middle, *reach, self.unit)
                            .fill(Ink::WHITE.faded(0.14));
                    })
                }
                Body::Step { what, to } => {
                    let stops =
                        Vec::from_iter([Some(item.middle), *what, *to].into_iter().flatten());
                    self.draw_line(canvas, &stops, PLAN.faded(0.8), |canvas| {
                        if let [.., before, last] = stops[..] {
                            canvas.add_dashes(&stops).add_arrowhead(last, last - before);
                        }
                    });
                }
            }
        }
    }

    /// Strokes what `add` builds, which lies about these points.
    fn draw_line(&self, canvas: &mut Canvas, points: &[Vec2], ink: Ink, add: impl Fn(&mut Canvas)) {
        let bounds = Aabb::of_points(points.iter().copied());
        if bounds.size().max_element() > SMALLEST * self.unit {
            self.each_lap(canvas, bounds, |canvas| {
                add(canvas);
                self.stroke(canvas, 1.3, ink);
            });
        }
    }

    /// The way through some offsets, and a shape's outline at the last.
    fn draw_travel(&self, canvas: &mut Canvas, item: &Item, offsets: &[Vec2], ink: Ink) {
        let stops = Vec::from_iter(
            [Vec2::ZERO]
                .iter()
                .chain(offsets)
                .map(|&it| item.middle + it),
        );
        let [.., before, last] = stops[..] else {
            return;
        };
        let corners = self.layout.corners(item.part);
        let there = Vec::from_iter(
            corners
                .iter()
                .chain(corners.first())
                .map(|&it| it + last - item.middle),
        );
        self.draw_line(canvas, &[&stops[..], &there].concat(), ink, |canvas| {
            canvas
                .add(stops.iter().copied())
                .add_arrowhead(last, last - before)
                .add_dashes(&there);
        });
    }

    /// The circle that it sweeps, with arrows the way that it turns.
    fn draw_spin(&self, canvas: &mut Canvas, item: &Item, spin: f32) {
        if spin == 0.0 {
            return;
        }
        let reach = self
            .layout
            .corners(item.part)
            .iter()
            .fold(0.0, |reach, it| it.distance(item.middle).max(reach));
        self.draw_line(
            canvas,
            &[item.middle - reach, item.middle + reach],
            TRACK.faded(0.6),
            |canvas| {
                canvas.add_circle(item.middle, reach);
                for out in [Vec2::Y, Vec2::NEG_Y] {
                    canvas.add_arrowhead(item.middle + out * reach, out.perp() * spin);
                }
            },
        );
    }

    fn draw_links(&self, canvas: &mut Canvas, item: &Item, thing: &Thing, table: &Table) {
        let doors = self
            .layout
            .named(table, "opens")
            .iter()
            .filter_map(|&it| self.layout.item(it));
        for door in doors.take(MOST_LINKS) {
            let line = [
                item.middle,
                item.middle + self.layout.wrap.offset(item.middle, door.bounds.center()),
            ];
            let ink = Badge::of(Some(&thing.model)).ink().faded(0.8);
            self.draw_line(canvas, &line, ink, |canvas| _ = canvas.add_dashes(&line));
        }
    }

    fn draw_joint(&self, canvas: &mut Canvas, [at, to]: [Vec2; 2], table: &Table) {
        let (kind, pin) = (table.kind(), 4.5 * self.unit);
        match (&*kind, table.point("axis")) {
            ("rope", _) => canvas.add_bar(at, to, [1.8 * self.unit; 2]).fill(ROPE),
            ("rod", _) => canvas.add_bar(at, to, [3.0 * self.unit; 2]).fill(Ink::GREY),
            ("spring", _) => {
                let side = (to - at).normalize_or_zero().perp() * pin;
                let coil = (1..14u8).map(|turn| {
                    at.lerp(to, f32::from(turn) / 14.0) + if turn % 2 == 0 { side } else { -side }
                });
                self.stroke(
                    canvas.add([at].into_iter().chain(coil).chain([to])),
                    1.4,
                    Ink::GREY,
                );
            }
            ("slider", Some(axis)) => {
                let travel = table.point("limits").unwrap_or(vec2(-2.0, 2.0));
                let rail = travel
                    .to_array()
                    .map(|along| at + axis.normalize_or_zero() * along);
                canvas
                    .add_bar(rail[0], rail[1], [4.0 * self.unit; 2])
                    .fill(Ink::GREY.faded(0.6));
                self.stroke(self.add_arrow(canvas, at, at + axis), 1.3, Ink::WHITE);
            }
            _ => {}
        }
        for end in [at, to].into_iter().take(if at == to { 1 } else { 2 }) {
            match &*kind {
                "weld" | "slider" => canvas.add_box(Aabb::around(end, Vec2::splat(pin))),
                _ => canvas.add_circle(
                    end,
                    if kind == "hinge" {
                        1.2 * pin
                    } else {
                        0.7 * pin
                    },
                ),
            };
            self.stroke(canvas.fill_and_keep(Ink::NIGHT), 1.6, Ink::WHITE);
        }
    }

    /// An author's own is a faint trail.
    pub fn draw_route(&self, canvas: &mut Canvas, route: &Route, is_authors: bool) {
        // It breaks at the seam, at a death, and where the orb is lifted.
        let stretches = route
            .points
            .chunk_by(|a, b| a.has_orb == b.has_orb && a.at.distance(b.at) < 5.0);
        for stretch in stretches {
            let (ink, units) = match (is_authors, stretch[0].has_orb) {
                (true, _) => (Ink::WHITE.faded(0.3), 1.0),
                (false, false) => (Ink::CYAN.faded(0.75), 1.8),
                (false, true) => (Ink::GREEN.faded(0.75), 1.8),
            };
            for lap in self.laps(Aabb::of_points(stretch.iter().map(|it| it.at))) {
                self.add_line(
                    canvas,
                    &self.thinned(stretch.iter().map(|it| it.at + lap)),
                    units,
                )
                .fill(ink);
            }
        }
    }
}

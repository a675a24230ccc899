//! What the large map adds to explain a planet: what goes where, what opens what, and how the winds blow.

use std::collections::BTreeMap;

use k14_game::{Frame, Kind, Level, Scenery, Ticks, Track};
use k14_geom::{Aabb, Angle, Vec2};

use super::pattern::{cells, laps};
use super::wind::WIND_INK;
use crate::canvas::{Canvas, Ink};
use crate::kinds::Badge;

const ROCK_TRACK: Ink = Ink::hex(0xffe9a8);
const DRONE_TRACK: Ink = Ink::hex(0xff8db8);
/// In pixels.
const LINE: f32 = 1.6;
const WIND_ARROW_SPACING: f32 = 52.0;
/// A switch is linked to this many of the doors that it opens.
const MAX_DOORS_LINKED: usize = 8;

/// Draws in the world, with lines of the same weight at any scale.
pub struct Workings<'a> {
    pub level: &'a Level,
    pub frame: &'a Frame,
    pub view: Aabb,
}

impl Workings<'_> {
    /// They go under the rock. A pulsing wind has a broken edge, and a stronger one longer arrows.
    pub fn draw_winds(&self, canvas: &mut Canvas) {
        for wind in &self.scenery().winds {
            let bounds = wind.outline.bounds();
            let spacing =
                (WIND_ARROW_SPACING * canvas.pixel()).min(0.9 * bounds.size().min_element());
            let length = 0.85 * spacing * (wind.push.length() / 8.0).sqrt().clamp(0.3, 1.0);
            let half = wind.push.normalize_or_zero() * 0.5 * length;
            for lap in laps(self.scenery(), bounds, self.view) {
                let edge = closed(wind.outline.points().iter().map(|&corner| corner + lap));
                if wind.off_for == Ticks(0) {
                    canvas.add(edge);
                } else {
                    canvas.add_dashes(&edge);
                }
                for (column, row) in
                    cells(bounds.translated(-bounds.center()), Vec2::splat(spacing))
                {
                    let at = bounds.center() + Vec2::new(column as f32, row as f32) * spacing;
                    if wind.outline.contains(at) {
                        canvas.add([at + lap - half, at + lap + half]);
                        canvas.add_arrowhead(at + lap + half, half);
                    }
                }
                stroke(canvas, WIND_INK.faded(0.45));
            }
        }
    }

    pub fn draw_tracks(&self, canvas: &mut Canvas) {
        for track in self.level.tracks() {
            let reach = track
                .outline
                .iter()
                .fold(0.0, |reach, corner| corner.length().max(reach));
            let bounds = Aabb::of_points(track.stops.iter().copied()).inflated(reach);
            for lap in laps(self.scenery(), bounds, self.view) {
                draw_track(canvas, &track, reach, lap);
            }
        }
    }

    /// A line from each switch and plate to its doors, and the outline of each door when it is open.
    pub fn draw_links(&self, canvas: &mut Canvas) {
        let placed = || {
            (0..)
                .zip(self.level.entities())
                .filter(|(_, it)| !it.link.is_empty())
        };
        let mut doors: BTreeMap<&str, Vec<Vec2>> = BTreeMap::new();
        for (_, door) in placed().filter(|(_, it)| it.kind == Kind::Door) {
            doors
                .entry(&door.link)
                .or_default()
                .push(door.pose.position);
        }
        for (index, placement) in placed() {
            let here = placement.pose.position;
            let lines = match &placement.outline {
                Some(outline) => vec![closed(
                    outline
                        .points()
                        .iter()
                        .map(|&corner| here + placement.slide + corner),
                )],
                None => {
                    let opened = doors.get(placement.link.as_str()).into_iter().flatten();
                    let line_to =
                        |&door: &Vec2| vec![here, here + self.scenery().wrap.offset(here, door)];
                    opened.take(MAX_DOORS_LINKED).map(line_to).collect()
                }
            };
            for line in lines {
                for lap in laps(
                    self.scenery(),
                    Aabb::of_points(line.iter().copied()),
                    self.view,
                ) {
                    canvas.add_dashes(&Vec::from_iter(line.iter().map(|&point| point + lap)));
                }
            }
            stroke(
                canvas,
                Badge::of(self.scenery().placements.get(&index))
                    .ink()
                    .faded(0.55),
            );
        }
    }

    fn scenery(&self) -> &Scenery {
        &self.frame.scenery
    }
}

/// Its path, a rock's outline at the far end of that, and the circle that a turning one sweeps.
fn draw_track(canvas: &mut Canvas, track: &Track, reach: f32, lap: Vec2) {
    let stops = Vec::from_iter(track.stops.iter().map(|&stop| stop + lap));
    if let [.., before, end] = stops[..] {
        canvas.add(stops.iter().copied());
        canvas.add_arrowhead(end, end - before);
        canvas.add_dashes(&closed(track.outline.iter().map(|&corner| end + corner)));
    }
    if let Some(&start) = stops.first().filter(|_| track.spin != Angle::ZERO) {
        let spoke = |degrees: u16| Angle::degrees(degrees.into()).direction();
        canvas.add_dashes(&closed(
            (0..360).step_by(6).map(|it| start + spoke(it) * reach),
        ));
        for out in [45, 165, 285].map(spoke) {
            canvas.add_arrowhead(start + out * reach, out.perp() * track.spin.to_radians());
        }
    }
    let ink = if track.outline.is_empty() {
        DRONE_TRACK
    } else {
        ROCK_TRACK
    };
    stroke(canvas, ink.faded(0.75));
}

fn closed(corners: impl Iterator<Item = Vec2>) -> Vec<Vec2> {
    let mut ring = Vec::from_iter(corners);
    ring.extend(ring.first().copied());
    ring
}

fn stroke(canvas: &mut Canvas, ink: Ink) {
    canvas.stroke(LINE * canvas.pixel(), ink);
}

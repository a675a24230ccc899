//! How far a beam would go before it met rock or a door, from a frame alone. Lengths are in metres.

use k14_game::{Frame, Kind};
use k14_geom::{Aabb, Pose, Vec2};

use super::outlines::{bounds_of, edges};
use super::pattern::laps;

/// Once this many edges have been tested for one picture, the remaining beams are only stubs.
const MAX_TESTS: usize = 400_000;
const STUB: f32 = 2.0;

pub struct SightLines<'a> {
    frame: &'a Frame,
    view: Aabb,
    /// Gathered when they are first needed.
    walls: Option<Vec<(Vec2, Vec2)>>,
    tests: usize,
}

impl<'a> SightLines<'a> {
    pub fn new(frame: &'a Frame, view: Aabb) -> Self {
        Self {
            frame,
            view,
            walls: None,
            tests: 0,
        }
    }

    /// `way` is a unit vector.
    pub fn distance(&mut self, from: Vec2, way: Vec2, reach: f32) -> f32 {
        if self.tests > MAX_TESTS {
            return STUB;
        }
        let walls = self
            .walls
            .get_or_insert_with(|| walls_of(self.frame, self.view));
        self.tests += walls.len();
        // from + t way = a + u (b - a). Crossing both sides with (b - a) gives t, and with `way` gives u.
        let crossings = walls.iter().filter_map(|&(a, b)| {
            let slant = way.perp_dot(b - a);
            let (t, u) = (
                (a - from).perp_dot(b - a) / slant,
                (a - from).perp_dot(way) / slant,
            );
            (t > 0.0 && (0.0..=1.0).contains(&u)).then_some(t)
        });
        crossings.fold(reach, f32::min)
    }
}

fn walls_of(frame: &Frame, view: Aabb) -> Vec<(Vec2, Vec2)> {
    let mut walls = Vec::new();
    let mut add = |ring: &[Vec2], pose: Pose| {
        walls.extend(edges(ring).map(|(a, b)| (pose.to_world(a), pose.to_world(b))));
    };
    for rock in frame.rocks.iter() {
        for lap in laps(&frame.scenery, bounds_of(rock), view) {
            for ring in rock.shape.rings() {
                add(ring, rock.pose().translated(lap));
            }
        }
    }
    for door in frame.sprites.iter().filter(|it| it.kind == Kind::Door) {
        let at = door.position + frame.scenery.wrap.shift(view.center(), door.position);
        if let Some(model) = frame.model_of(door) {
            add(&model.outline, Pose::new(at, door.angle));
        }
    }
    walls
}

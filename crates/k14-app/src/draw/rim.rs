//! Evenly spaced places along the edge of plain rock, for its crust and for what grows on it.

use k14_game::Frame;
use k14_geom::{Aabb, Vec2, vec2};

use super::footprint::Footprint;
use super::outlines::{bounds_of, edges, is_plain};
use super::pattern::{laps, noise};

/// In metres: the length of a stretch, near enough, and how far its scenery may reach.
const STRETCH: f32 = 1.1;
const REACH: f32 = 2.0;
/// An edge so short, in metres, gets a stretch only now and then.
const SHORT_EDGE: f32 = 0.6;
const MAX_STRETCHES: usize = 4000;
/// Finding which stretches are buried in other rock is given up at this many tests of an edge.
const MAX_BURIAL_TESTS: usize = 2_000_000;

/// About a metre of an edge.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub middle: Vec2,
    /// Towards the air.
    pub out: Vec2,
    /// Half of its length, in metres.
    pub half: f32,
    seed: i64,
}

impl Stretch {
    /// The same in every frame and lap.
    pub fn noise(&self, layer: i64) -> Vec2 {
        noise(self.seed, 0, layer)
    }

    /// `along` runs from -1 to 1 between its ends, and `height` is in metres out from the rock.
    pub fn point(&self, along: f32, height: f32) -> Vec2 {
        self.middle - self.out.perp() * along * self.half + self.out * height
    }

    pub fn is_floor(&self) -> bool {
        self.out.y > 0.6
    }

    pub fn is_roof(&self) -> bool {
        self.out.y < -0.6
    }
}

/// Those that face the air, and may be seen. `outlines` are the plain rock's.
pub fn stretches(
    frame: &Frame,
    view: Aabb,
    outlines: &[Vec<Vec2>],
    seen: &Footprint,
) -> Vec<Stretch> {
    let (view, mut found) = (view.inflated(REACH), Vec::new());
    for rock in frame.rocks.iter().filter(|rock| is_plain(rock)) {
        for lap in laps(&frame.scenery, bounds_of(rock), view) {
            let pose = rock.pose().translated(lap);
            for (index, ring) in rock.shape.rings().iter().enumerate() {
                let is_open = index == 0 && rock.shape.is_ground();
                let ends = edges(ring).take(ring.len().saturating_sub(is_open.into()));
                for (number, (a, b)) in (i64::from(rock.id) << 32..).zip(ends) {
                    divide(pose.to_world(a), pose.to_world(b), number, view, &mut found);
                }
            }
        }
    }
    // Scenery may hang into the view from rock that is outside it.
    let inner = view.inflated(-REACH);
    found.retain(|it| !inner.contains(it.middle) || seen.is_near(it.middle, REACH));
    let points: usize = outlines.iter().map(Vec::len).sum();
    if outlines.len() > 1 && points * found.len() < MAX_BURIAL_TESTS {
        let bounds = Vec::from_iter(
            outlines
                .iter()
                .map(|it| Aabb::of_points(it.iter().copied())),
        );
        found.retain(|stretch| {
            let point = stretch.point(0.0, 0.05);
            let near = outlines
                .iter()
                .zip(&bounds)
                .filter(|(_, it)| it.contains(point));
            !is_inside(near.map(|(outline, _)| outline), point)
        });
    }
    found
}

fn divide(a: Vec2, b: Vec2, edge: i64, view: Aabb, found: &mut Vec<Stretch>) {
    if !Aabb::new(a.min(b), a.max(b)).overlaps(view) {
        return;
    }
    let length = a.distance(b);
    if length <= SHORT_EDGE * noise(edge, 0, 0).x {
        return;
    }
    let (way, count) = ((b - a) / length, (length / STRETCH).round().max(1.0));
    let step = length / count;
    // Only the part of a long edge that can be in view.
    let (nearest, radius) = ((view.center() - a).dot(way), 0.5 * view.size().length());
    let first = ((nearest - radius) / step).clamp(0.0, count) as i64;
    let last = ((nearest + radius) / step + 1.0).clamp(0.0, count) as i64;
    let all = (first..last).map(|index| Stretch {
        middle: a + way * step * (index as f32 + 0.5),
        out: vec2(-way.y, way.x),
        half: 0.5 * step.max(SHORT_EDGE),
        seed: edge.wrapping_mul(65_537).wrapping_add(index),
    });
    let room = MAX_STRETCHES - found.len();
    found.extend(all.filter(|it| view.contains(it.middle)).take(room));
}

/// By the winding number, as a fill decides it.
fn is_inside<'a>(outlines: impl Iterator<Item = &'a Vec<Vec2>>, point: Vec2) -> bool {
    let turn = |(a, b): (Vec2, Vec2)| {
        let side = (b - a).perp_dot(point - a);
        match (a.y <= point.y, b.y <= point.y) {
            (true, false) if side > 0.0 => 1,
            (false, true) if side < 0.0 => -1,
            _ => 0,
        }
    };
    outlines.flat_map(|it| edges(it)).map(turn).sum::<i32>() != 0
}

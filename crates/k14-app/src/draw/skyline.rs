//! Where the far wall of the caves gives way to the sky. Lengths are in metres.

use k14_game::{Frame, Rock};
use k14_geom::{Aabb, Vec2, vec2};
use k14_world::Movement;

use super::outlines::{bounds_of, edges};
use super::pattern::{Grid, laps};

const STEP: f32 = 1.0;
/// The line is what a blunt probe, lowered from above, could not reach. The probe is this many
/// steps to each side, and rises by this much times the square of the steps.
const PROBE_STEPS: usize = 22;
const PROBE_CURVE: f32 = 0.022;
/// Below a cliff or an overhang it falls away as a hillside, not sheer: for this many steps, by this much a step
/// and this much times the square of the steps.
const SKIRT_STEPS: usize = 30;
const SKIRT_SLOPE: f32 = 1.1;
const SKIRT_CURVE: f32 = 0.05;
/// Fixed rock is a roof, and not an island in the sky, if it is this wide and comes within this part of its width
/// of the ground.
const NARROWEST_ROOF: f32 = 8.0;
const HIGHEST_ROOF: f32 = 0.5;
/// It is then sunk by this much and up to this much more, to hide behind open ground.
const SINK: f32 = 0.9;
const ROUGHNESS: f32 = 0.55;
const MAX_STEPS: usize = 2000;

fn ground(frame: &Frame) -> Option<(&Rock, &[Vec2])> {
    let rock = frame.rocks.iter().find(|rock| rock.shape.is_ground())?;
    Some((rock, rock.shape.rings().first()?))
}

/// The height of the plain that joins the surface's ends.
pub fn horizon_of(frame: &Frame) -> f32 {
    let seam =
        ground(frame).and_then(|(rock, surface)| Some(rock.pose().to_world(*surface.first()?)));
    seam.map_or(0.0, |point| point.y)
}

fn is_roof(frame: &Frame, rock: &Rock) -> bool {
    let bounds = bounds_of(rock);
    let width = bounds.size().x;
    let is_close_under = |edge: Aabb| {
        let apart = frame
            .scenery
            .wrap
            .offset(edge.center(), bounds.center())
            .x
            .abs();
        apart < width + 0.5 * edge.size().x && bounds.min.y - edge.max.y < HIGHEST_ROOF * width
    };
    rock.shape.movement() == Movement::Fixed
        && !rock.shape.is_ground()
        && width >= NARROWEST_ROOF
        && ground(frame).is_some_and(|(ground, surface)| {
            let pose = ground.pose();
            (surface.windows(2)).any(|edge| {
                is_close_under(Aabb::of_points(edge.iter().map(|&it| pose.to_world(it))))
            })
        })
}

/// From left to right across the view. It runs just under open ground and the tops of roofs, and sags across the
/// mouths of caves.
pub fn skyline(frame: &Frame, view: Aabb) -> Vec<Vec2> {
    let Some((rock, surface)) = ground(frame) else {
        return Vec::new();
    };
    let bounds = frame.scenery.bounds;
    let grid = Grid::round(bounds.size().x, Vec2::splat(STEP));
    let (step, margin) = (grid.size.x, 2 * PROBE_STEPS + SKIRT_STEPS);
    let first = (view.min.x / step).floor() - margin as f32;
    let count = ((view.size().x / step) as usize).min(MAX_STEPS) + 3 + 2 * margin;

    // The highest ground or roof at each step.
    let mut tops = vec![bounds.min.y; count];
    let ends = [first, first + count as f32].map(|it| it * step);
    let sampled = Aabb::new(vec2(ends[0], bounds.min.y), vec2(ends[1], bounds.max.y));
    let mut raise_to = |a: Vec2, b: Vec2| {
        let [from, to] = [a, b].map(|end| ((end.x / step - first).ceil() as usize).min(count));
        for (index, top) in tops.iter_mut().enumerate().take(to).skip(from) {
            let part = ((first + index as f32) * step - a.x) / (b.x - a.x);
            *top = top.max(a.y + (b.y - a.y) * part.clamp(0.0, 1.0));
        }
    };
    for lap in laps(&frame.scenery, bounds, sampled) {
        let pose = rock.pose().translated(lap);
        for edge in surface.windows(2) {
            raise_to(pose.to_world(edge[0]), pose.to_world(edge[1]));
        }
    }
    for roof in frame.rocks.iter().filter(|it| is_roof(frame, it)) {
        for lap in laps(&frame.scenery, bounds_of(roof), sampled) {
            let pose = roof.pose().translated(lap);
            for (a, b) in roof
                .shape
                .rings()
                .iter()
                .take(1)
                .flat_map(|ring| edges(ring))
            {
                raise_to(pose.to_world(a), pose.to_world(b));
            }
        }
    }

    // A morphological closing: how low the probe's tip can go, and then how low any of it can.
    let probe = |steps: f32| PROBE_CURVE * steps * steps;
    let closed = sweep(
        &sweep(&tops, 1.0, PROBE_STEPS, probe),
        -1.0,
        PROBE_STEPS,
        probe,
    );
    let skirt = |steps: f32| (SKIRT_SLOPE + SKIRT_CURVE * steps) * steps;
    let point = |(index, y): (usize, f32)| {
        let column = first + (margin + index) as f32;
        vec2(
            column * step,
            y - SINK - ROUGHNESS * grid.noise((column as i64, 0), 0).x,
        )
    };
    sweep(&closed, 1.0, SKIRT_STEPS, skirt)
        .into_iter()
        .enumerate()
        .map(point)
        .collect()
}

/// The highest of the heights within `reach` steps of each, every one lowered by `fall` of its distance; or, with
/// a `sign` of -1, the same upside down. It is `reach` steps shorter at each end.
fn sweep(heights: &[f32], sign: f32, reach: usize, fall: impl Fn(f32) -> f32) -> Vec<f32> {
    let extreme = |window: &[f32]| {
        let all = window
            .iter()
            .enumerate()
            .map(|(index, y)| sign * y - fall(index.abs_diff(reach) as f32));
        sign * all.fold(f32::MIN, f32::max)
    };
    heights.windows(2 * reach + 1).map(extreme).collect()
}

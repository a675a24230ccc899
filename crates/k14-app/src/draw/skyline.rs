//! Where the far wall of the caves gives way to the sky. Lengths are in metres.

use k14_game::{Frame, Rock};
use k14_geom::{Aabb, Vec2, vec2};

use super::pattern::{Grid, laps};

const STEP: f32 = 1.0;
/// The line is what a blunt probe, lowered from above, could not reach. The probe is this many
/// steps to each side, and rises by this much times the square of the steps.
const PROBE_STEPS: usize = 22;
const PROBE_CURVE: f32 = 0.022;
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

/// From left to right across the view. It runs just under open ground, and sags across the mouths
/// of caves.
pub fn skyline(frame: &Frame, view: Aabb) -> Vec<Vec2> {
    let Some((rock, surface)) = ground(frame) else {
        return Vec::new();
    };
    let bounds = frame.scenery.bounds;
    let grid = Grid::round(bounds.size().x, Vec2::splat(STEP));
    let (step, margin) = (grid.size.x, 2 * PROBE_STEPS);
    let first = (view.min.x / step).floor() - margin as f32;
    let count = ((view.size().x / step) as usize).min(MAX_STEPS) + 3 + 2 * margin;

    // The highest ground at each step.
    let mut tops = vec![bounds.min.y; count];
    let ends = [first, first + count as f32].map(|it| it * step);
    let sampled = Aabb::new(vec2(ends[0], bounds.min.y), vec2(ends[1], bounds.max.y));
    for lap in laps(&frame.scenery, bounds, sampled) {
        let pose = rock.pose().translated(lap);
        for edge in surface.windows(2) {
            let (a, b) = (pose.to_world(edge[0]), pose.to_world(edge[1]));
            let [from, to] = [a, b].map(|end| ((end.x / step - first).ceil() as usize).min(count));
            for (index, top) in tops.iter_mut().enumerate().take(to).skip(from) {
                let part = ((first + index as f32) * step - a.x) / (b.x - a.x);
                *top = top.max(a.y + (b.y - a.y) * part.clamp(0.0, 1.0));
            }
        }
    }

    // A morphological closing: how low the probe's tip can go, and then how low any of it can.
    let sweep = |heights: &[f32], sign: f32| -> Vec<f32> {
        let extreme = |window: &[f32]| {
            let rise = |index: usize| PROBE_CURVE * index.abs_diff(PROBE_STEPS).pow(2) as f32;
            let all = window
                .iter()
                .enumerate()
                .map(|(index, y)| sign * y - rise(index));
            sign * all.fold(f32::MIN, f32::max)
        };
        heights.windows(2 * PROBE_STEPS + 1).map(extreme).collect()
    };
    let point = |(index, y): (usize, f32)| {
        let column = first + (margin + index) as f32;
        vec2(
            column * step,
            y - SINK - ROUGHNESS * grid.noise((column as i64, 0), 0).x,
        )
    };
    sweep(&sweep(&tops, 1.0), -1.0)
        .into_iter()
        .enumerate()
        .map(point)
        .collect()
}

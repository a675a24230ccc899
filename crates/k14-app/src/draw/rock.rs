//! The ground and all other rock.

use k14_game::{Frame, Rock, Scenery};
use k14_geom::{Aabb, Angle, Pose, Vec2, vec2};
use k14_world::Movement;

use super::pattern::{cells, laps, noise};
use crate::canvas::{Canvas, Ink};

/// The size of the rock's facets in metres, unless that would put more than this many across.
const FACET: f32 = 2.6;
const MAX_FACETS_ACROSS: f32 = 90.0;
/// The layers of noise that move the facets' corners, and that shade them.
const CORNER_NOISE: i64 = 3;
const SHADE_NOISE: i64 = 4;
/// Rock this far outside the view, in metres, may still glow into it.
const MARGIN: f32 = 1.0;

pub fn draw_rock(canvas: &mut Canvas, frame: &Frame, view: Aabb) {
    let outlines = outlines_of(frame, view, is_plain);
    let palette = frame.scenery.palette;
    let rim = Ink::from(palette.rim);
    add_outlines(canvas, &outlines)
        .fill_and_keep(palette.rock.into())
        .clip(|canvas| draw_facets(canvas, &frame.scenery, view));
    add_outlines(canvas, &outlines)
        .stroke_and_keep(0.6, rim.faded(0.08))
        .stroke_and_keep(0.24, rim.faded(0.2))
        .stroke(0.07, rim);
}

pub fn add_outlines<'a>(canvas: &'a mut Canvas, outlines: &[Vec<Vec2>]) -> &'a mut Canvas {
    for outline in outlines {
        canvas.add_loop(outline.iter().copied());
    }
    canvas
}

/// The outlines of all the rock in view. The ground's is closed outside it.
pub fn rock_outlines(frame: &Frame, view: Aabb) -> Vec<Vec<Vec2>> {
    outlines_of(frame, view, |_| true)
}

/// Whether it neither moves nor breaks.
pub fn is_plain(rock: &Rock) -> bool {
    rock.shape.movement() == Movement::Fixed && !rock.shape.is_brittle()
}

/// The ends of each edge of a closed ring.
pub fn edges(ring: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    let next = ring.iter().cycle().skip(1);
    ring.iter().copied().zip(next.copied())
}

pub fn outlines_of(frame: &Frame, view: Aabb, is_wanted: fn(&Rock) -> bool) -> Vec<Vec<Vec2>> {
    let view = view.inflated(MARGIN);
    let scenery = &*frame.scenery;
    let mut outlines = Vec::new();
    for rock in frame.rocks.iter().filter(|rock| is_wanted(rock)) {
        let mut rings = rock.shape.rings();
        if rock.shape.is_ground()
            && let Some(surface) = rings.split_off_first()
        {
            outlines.push(ground_outline(scenery, pose_of(rock), surface, view));
        }
        for lap in laps(scenery, bounds_of(rock), view) {
            let pose = pose_of(rock);
            for ring in rings {
                let points = ring.iter().map(|&point| pose.to_world(point) + lap);
                outlines.push(culled(points, view));
            }
        }
    }
    outlines
}

fn pose_of(rock: &Rock) -> Pose {
    Pose::new(rock.position, rock.angle)
}

pub fn bounds_of(rock: &Rock) -> Aabb {
    let own = rock.shape.bounds();
    if rock.angle == Angle::ZERO {
        return own.translated(rock.position);
    }
    let middle = pose_of(rock).to_world(own.center());
    Aabb::around(middle, Vec2::splat(0.5 * own.size().length()))
}

/// The surface, lap after lap across the view, and then round below it.
fn ground_outline(scenery: &Scenery, pose: Pose, surface: &[Vec2], view: Aabb) -> Vec<Vec2> {
    let whole = scenery.bounds;
    let column = Aabb::new(vec2(whole.min.x, view.min.y), vec2(whole.max.x, view.max.y));
    let points = laps(scenery, column, view)
        .flat_map(|lap| surface.iter().map(move |&point| pose.to_world(point) + lap));
    let mut outline = culled(points, view);
    if let [first, .., last] = outline[..] {
        let bottom = whole.min.y.min(view.min.y);
        outline.extend([vec2(last.x, bottom), vec2(first.x, bottom)]);
    }
    outline
}

/// Leaves out points that, with both their neighbours, are off one side of the view.
fn culled(points: impl Iterator<Item = Vec2>, view: Aabb) -> Vec<Vec2> {
    // A bit for each side that the point is beyond.
    let sides = |p: Vec2| p.cmplt(view.min).bitmask() | p.cmpgt(view.max).bitmask() << 2;
    let mut kept: Vec<Vec2> = Vec::new();
    for point in points {
        if matches!(kept[..], [.., a, b] if sides(a) & sides(b) & sides(point) != 0) {
            kept.pop();
        }
        kept.push(point);
    }
    kept
}

/// A jittered grid of triangles, some a little lighter than the rock and some darker.
fn draw_facets(canvas: &mut Canvas, scenery: &Scenery, view: Aabb) {
    // A whole number of facets goes round the planet, so that the pattern has no seam.
    let period = scenery.bounds.size().x;
    let height = FACET.max(view.size().max_element() / MAX_FACETS_ACROSS);
    let columns = (period / height).round().max(1.0);
    let size = vec2(period / columns, height);
    let noise = |column: i64, row, layer| noise(column.rem_euclid(columns as i64), row, layer);
    let corner = |(column, row): (i64, i64)| {
        let jitter = noise(column, row, CORNER_NOISE) * 0.5;
        (vec2(column as f32, row as f32) + jitter - 0.25) * size
    };

    let rock = Ink::from(scenery.palette.rock);
    let light = rock.towards(scenery.palette.rim.into(), 0.045);
    let dark = rock.towards(Ink::NIGHT, 0.2);
    for (shades, ink) in [(0.0..0.2, light), (0.72..1.0, dark)] {
        for (x, y) in cells(view.inflated(MARGIN), size) {
            let [upper, lower] = noise(x, y, SHADE_NOISE).to_array();
            if shades.contains(&upper) {
                canvas.add_loop([(x, y), (x + 1, y + 1), (x, y + 1)].map(corner));
            }
            if shades.contains(&lower) {
                canvas.add_loop([(x, y), (x + 1, y), (x + 1, y + 1)].map(corner));
            }
        }
        canvas.fill(ink);
    }
}

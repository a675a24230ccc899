//! Where the edges of rock are, in the world.

use k14_game::{Frame, Rock, Scenery};
use k14_geom::{Aabb, Angle, Pose, Vec2, vec2};
use k14_world::Movement;

use super::pattern::laps;
use crate::canvas::Canvas;

/// Rock this far outside the view, in metres, may still glow into it.
const MARGIN: f32 = 1.0;

pub fn add_outlines<'a>(canvas: &'a mut Canvas, outlines: &[Vec<Vec2>]) -> &'a mut Canvas {
    for outline in outlines {
        canvas.add_loop(outline.iter().copied());
    }
    canvas
}

/// Grown by `width` into the air. Filled, with the rock over it, it is a line that costs half as
/// much as a stroke.
pub fn add_grown_outlines<'a>(
    canvas: &'a mut Canvas,
    outlines: &[Vec<Vec2>],
    width: f32,
) -> &'a mut Canvas {
    for outline in outlines {
        canvas.add_loop(edges(outline).flat_map(|(a, b)| {
            let out = (b - a).normalize_or_zero().perp() * width;
            [a + out, b + out]
        }));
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
    let next = ring.iter().skip(1).chain(ring.first());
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
            outlines.push(ground_outline(scenery, rock.pose(), surface, view));
        }
        for lap in laps(scenery, bounds_of(rock), view) {
            let pose = rock.pose();
            for ring in rings {
                let points = ring.iter().map(|&point| pose.to_world(point) + lap);
                outlines.push(culled(points, view));
            }
        }
    }
    outlines
}

pub fn bounds_of(rock: &Rock) -> Aabb {
    let own = rock.shape.bounds();
    if rock.angle == Angle::ZERO {
        return own.translated(rock.position);
    }
    let middle = rock.pose().to_world(own.center());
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

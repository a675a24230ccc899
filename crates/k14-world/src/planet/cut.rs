//! Checking the ground and the rocks that are given, and cutting their long edges.

use k14_geom::{Chain, Outline, Segment, Vec2, Wrap, vec2};

use crate::{Error, Ground};

/// The least distance in x between the surface's ends, in metres.
const LEAST_WIDTH: f32 = 16.0;
/// Edges are cut to this part of the period, well under the quarter that the physics allows.
const LONGEST_EDGE: f32 = 0.125;

/// The ground from seam to seam in at most `room` edges, and how it repeats.
pub(super) fn cut_surface(surface: &[Vec2], room: usize) -> Result<(Chain, Wrap), Error> {
    let mut surface = Chain::new(surface)?.points().to_vec();
    if surface[0].x > surface[surface.len() - 1].x {
        surface.reverse();
    }
    let width = surface[surface.len() - 1].x - surface[0].x;
    if width < LEAST_WIDTH {
        return Err(Error::TooNarrow(width));
    }
    let period = 2.0 * width;
    let whole = from_seam_to_seam(&surface, width)?;
    let ground = Chain::new(&cut_edges(&whole, Ground::Surface, period, room)?)?;
    Ok((ground, Wrap::new(whole.points()[0].x, period)?))
}

/// The surface, which runs left to right, with half of the joining stretch added at each end.
fn from_seam_to_seam(surface: &[Vec2], width: f32) -> Result<Chain, Error> {
    let (left, right) = (surface[0], surface[surface.len() - 1]);
    let start = vec2(left.x - 0.5 * width, left.y.midpoint(right.y));
    let end = start + Vec2::X * (2.0 * width);
    let is_past_seam = |point: &&Vec2| point.x <= start.x || point.x >= end.x;
    if let Some(&stray) = surface.iter().find(is_past_seam) {
        return Err(Error::PastSeam(stray));
    }
    let whole = Chain::new(&[&[start], surface, &[end]].concat())?;
    match whole.self_intersection() {
        Some(crossing) => Err(Error::GroundCrosses(crossing.point)),
        None => Ok(whole),
    }
}

/// A rock's boundary in at most `room` edges, clockwise so that the air is on the left.
pub(super) fn cut_rock(
    rock: &Outline,
    owner: Ground,
    wrap: Wrap,
    room: usize,
) -> Result<Chain, Error> {
    let period = wrap.period().unwrap_or(f32::INFINITY);
    if rock.bounds().size().x >= period {
        return Err(Error::TooLarge(owner));
    }
    let clockwise: Vec<Vec2> = rock.points().iter().rev().copied().collect();
    let points = cut_edges(&Chain::closed(&clockwise)?, owner, period, room)?;
    Ok(Chain::closed(&points)?)
}

/// A chain's points, with more along its long edges.
fn cut_edges(chain: &Chain, owner: Ground, period: f32, room: usize) -> Result<Vec<Vec2>, Error> {
    let mut points = vec![chain.points()[0]];
    for Segment { a, b } in chain.segments() {
        let parts = (((b - a).length() / (LONGEST_EDGE * period)).ceil() as usize).max(1);
        if points.len().saturating_add(parts) > room {
            return Err(Error::TooLarge(owner));
        }
        for cut in 1..parts {
            points.push(a + (b - a) * (cut as f32 / parts as f32));
        }
        points.push(b);
    }
    // Far from the origin, neighbouring cuts may round to the same point.
    points.dedup();
    Ok(points)
}

use core::cell::Cell;

use glam::Vec2;

use super::grazing::Course;
use crate::placed::{Part, PartHit, cast_parts};
use crate::{Hit, Placed, Ray, Shape};

/// What a cast makes of the things that it touches or overlaps at its start.
///
/// Each edge of a chain, an outline or a region counts as a thing, and a mover that is not convex is
/// taken piece by piece, which takes linear time if anything is in its way. With any choice but
/// [`Hit`](Self::Hit), a cast leaves an outline or a region freely from inside. It also passes what it
/// only grazes, or sinks into no deeper than it started, so it never catches on a seam in a floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InitialContact {
    /// They are hit at fraction 0, with `started_inside` set, as in every other cast.
    #[default]
    Hit,
    /// They are not there.
    Ignore,
    /// They are hit at fraction 0, with a true normal, if the cast heads further into them. Otherwise
    /// they are not there.
    HitIfApproaching,
}

/// A hit on one of several obstacles.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ObstacleHit {
    /// The obstacle's index.
    pub obstacle: usize,
    /// The index of the edge that was hit, by the point that it starts from. `None` for a convex
    /// shape, and from inside a solid.
    pub edge: Option<usize>,
    /// Where and when.
    pub hit: Hit,
}

/// Slides `moving` by `translation`, without turning it, and finds the first obstacle that it hits.
/// The lower index wins a tie.
///
/// ```
/// # use k14_geom::*;
/// let room = Chain::new(&[vec2(-9.0, 0.0), vec2(0.0, 0.0), vec2(5.0, 0.0), vec2(5.0, 9.0)])?;
/// let block = Shape::rect(Vec2::ONE)?;
/// let resting = block.at(vec2(-4.0, 1.0));
/// let found = cast_among(resting, vec2(16.0, 0.0), &[(&room).into()], InitialContact::Ignore).unwrap();
/// assert_eq!((found.edge, found.hit.fraction), (Some(2), 0.5));
/// # Ok::<(), Error>(())
/// ```
#[inline]
pub fn cast_among(
    moving: Placed,
    translation: Vec2,
    obstacles: &[Placed],
    initial: InitialContact,
) -> Option<ObstacleHit> {
    // Cutting a solid into pieces takes time for the whole of it, so first see that there is any need.
    let is_in_the_way = |&target: &Placed| moving.first_hit(translation, target, 1.0).is_some();
    if initial != InitialContact::Hit && moving.size() > 0 && !obstacles.iter().any(is_in_the_way) {
        return None;
    }
    if initial != InitialContact::Hit
        && let Some(pieces) = moving.convex_pieces()
    {
        // An edge alone cannot tell how deep its solid has sunk.
        let cast =
            |piece: &Shape| cast_among(piece.at(moving.pose()), translation, obstacles, initial);
        return pieces.iter().filter_map(cast).min_by(|a, b| {
            a.hit
                .fraction
                .total_cmp(&b.hit.fraction)
                .then(a.obstacle.cmp(&b.obstacle))
        });
    }
    let stops_approach = initial == InitialContact::HitIfApproaching;
    // Kept if the mover is convex, and otherwise worked out for each of its edges that gets near.
    let known_leeway = Cell::new(None);
    let mut first: Option<ObstacleHit> = None;
    for (obstacle, &target) in obstacles.iter().enumerate() {
        let limit = first.map_or(1.0, |it| it.hit.fraction);
        let cast = |part: &Part, limit| {
            let course = Course::new(part.convex(), translation, stops_approach);
            let leeway = known_leeway
                .get()
                .unwrap_or_else(|| course.leeway(obstacles));
            known_leeway.set(part.edge.is_none().then_some(leeway));
            course.first_hit(target, leeway, limit)
        };
        let found = match initial {
            InitialContact::Hit => moving.first_hit(translation, target, limit),
            _ => cast_parts(moving, translation, target, limit, &cast),
        };
        if let Some(PartHit { hit, edge }) = found
            && first.is_none_or(|it| hit.fraction < it.hit.fraction)
        {
            first = Some(ObstacleHit {
                obstacle,
                edge,
                hit,
            });
        }
    }
    first
}

/// The first obstacle that a ray hits. With [`InitialContact::Ignore`] it can set out from inside
/// whoever fires it, or from the wall that it has just bounced off.
///
/// ```
/// # use k14_geom::*;
/// let ball = Shape::circle(1.0)?;
/// let (shooter, target) = (ball.at(Vec2::ZERO), ball.at(vec2(6.0, 0.0)));
/// let shot = Ray::new(Vec2::ZERO, vec2(10.0, 0.0));
/// assert_eq!(raycast_among(shot, &[shooter, target], InitialContact::Ignore).unwrap().obstacle, 1);
/// # Ok::<(), Error>(())
/// ```
#[inline]
pub fn raycast_among(
    ray: Ray,
    obstacles: &[Placed],
    initial: InitialContact,
) -> Option<ObstacleHit> {
    let point = Shape::from_core(&[Vec2::ZERO], 0.0);
    cast_among(point.at(ray.from), ray.to - ray.from, obstacles, initial)
}

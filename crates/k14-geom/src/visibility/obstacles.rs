//! Sight among obstacles of any kind, whose surfaces are turned into walls.

use alloc::vec::Vec;

use glam::Vec2;

use super::polygon::visibility_polygon;
use super::span::nearest_spans;
use super::view::View;
use crate::boundary::{Edge, Passage};
use crate::check::{check_points, check_positive};
use crate::placed::Convex;
use crate::{Aabb, Cone, Error, Placed, Pose, Region, Segment, Shape, Sighting};

/// In a sighting, chords stand for an arc to within this part of its radius.
const ARC_TOLERANCE: f32 = 2e-4;

/// As [`visibility_polygon`], past the surfaces of any obstacles. `tolerance` holds for their arcs too.
///
/// A surface hides what is behind it from either side, so from within a region this is the part of it
/// that can be seen. Leave out the viewer's own body.
#[inline]
pub fn visibility_among(
    cone: &Cone,
    obstacles: &[Placed],
    tolerance: f32,
) -> Result<Vec<Vec2>, Error> {
    check_positive("tolerance", tolerance)?;
    let mut walls = Vec::new();
    for &obstacle in obstacles {
        add_walls(&mut walls, obstacle, cone.bounds(), Vec2::ZERO, &|_| {
            tolerance
        });
    }
    visibility_polygon(cone, &walls, tolerance)
}

impl Region {
    /// What can be seen within the cone, past this region's edges. See [`visibility_polygon`].
    ///
    /// ```
    /// # use k14_geom::*;
    /// let square = |half: f32| [(-half, -half), (half, -half), (half, half), (-half, half)].map(Vec2::from);
    /// let room = Region::new(&square(4.0), &[&square(1.0)])?;
    /// let lamp = Cone::new(vec2(-2.0, 0.0), Angle::ZERO, Angle::FULL_TURN, 20.0)?;
    /// let lit = Outline::new(&room.visibility_polygon(&lamp, 0.01)?)?;
    /// assert!(lit.contains(vec2(0.0, 3.0)) && !lit.contains(vec2(3.0, 0.0)));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn visibility_polygon(&self, cone: &Cone, tolerance: f32) -> Result<Vec<Vec2>, Error> {
        visibility_among(cone, &[self.into()], tolerance)
    }
}

impl Cone {
    /// The nearest part of `target` that is in the cone and not hidden, if any part is. The narrowest
    /// gap between two obstacles is enough.
    ///
    /// Obstacles hide things as in [`visibility_among`]. The target may be among them. An arc is good
    /// to 2e-4 of its radius.
    ///
    /// ```
    /// # use k14_geom::*;
    /// let guard = Cone::new(Vec2::ZERO, Angle::ZERO, Angle::degrees(90.0), 20.0)?;
    /// let (pillar, thief) = (Shape::rect(Vec2::ONE)?, Shape::circle(0.5)?);
    /// let cover = [pillar.at(vec2(5.0, 0.0))];
    /// assert!(guard.sees_past(thief.at(vec2(8.0, 0.0)), &cover).is_none());
    /// assert!(guard.sees_past(thief.at(vec2(8.0, 1.6)), &cover).is_some());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn sees_past<'a>(
        &self,
        target: impl Into<Placed<'a>>,
        obstacles: &[Placed],
    ) -> Option<Sighting> {
        sighting(self, target.into(), obstacles)
    }
}

#[inline]
fn sighting(cone: &Cone, target: Placed, obstacles: &[Placed]) -> Option<Sighting> {
    let (apex, bounds) = (cone.apex(), target.bounds());
    if target.contains(apex) {
        return Some(Sighting {
            point: apex,
            distance: 0.0,
        });
    }
    if !(bounds.overlaps(cone.bounds()) && target.pose().is_finite()) {
        return None;
    }
    let in_range = Aabb::new(
        cone.bounds().nearest(bounds.min),
        cone.bounds().nearest(bounds.max),
    );
    let (view, tolerance) = (View::of(cone), &|radius| radius * ARC_TOLERANCE);
    let mut walls = Vec::new();
    add_walls(&mut walls, target, in_range, Vec2::ZERO, tolerance);
    let mut spans = view.spans_of(&walls).ok()?;
    spans.iter_mut().for_each(|span| span.is_target = true);

    // Every line of sight lies in the way of that box, were it slid to the apex.
    walls.clear();
    for &obstacle in obstacles.iter().filter(|it| !it.is_same_as(target)) {
        add_walls(
            &mut walls,
            obstacle,
            in_range,
            apex - in_range.center(),
            tolerance,
        );
    }
    spans.extend(view.spans_of(&walls).ok()?);

    // Two obstacles that abut may leave a crack as wide as their rounding, which shows nothing.
    let crack = 4.0 * f64::from(f32::EPSILON);
    let offset = f64::from(apex.abs().element_sum());
    let nearest = nearest_spans(&spans)
        .iter()
        .filter(|span| span.is_target)
        .map(|span| (span.nearest(), span.to - span.from))
        .filter(|&(point, width)| width * point.length() > crack * (point.length() + offset))
        .map(|(point, _)| point)
        .min_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b)))?;
    Some(Sighting {
        point: apex + view.frame.apply(nearest.round()),
        distance: nearest.length() as f32,
    })
}

/// Adds as much of a surface as a sliding box may meet. `tolerance` is for an arc of a given radius.
#[inline]
fn add_walls(
    walls: &mut Vec<Segment>,
    placed: Placed,
    start: Aabb,
    travel: Vec2,
    tolerance: &dyn Fn(f32) -> f32,
) {
    let pose = placed.pose();
    let lane = Passage::new(start, travel.into());
    let shape = &Shape::from_half_extents(start.size() * 0.5 + 1e-30);
    let probe = Convex {
        shape,
        pose: Pose::from(start.center()),
    };
    let mut add = |a: Vec2, b: Vec2| {
        if check_points(&[a, b]).is_ok() {
            walls.push(Segment::new(a, b));
        }
    };
    placed.parts_along(probe, travel, 1.0, &mut |part, limit| {
        if let Some(Edge { segment, .. }) = part.edge {
            add(pose.to_world(segment.a), pose.to_world(segment.b));
        } else if lane.entry(placed.bounds()) <= 1.0 {
            let ring = part.shape.traced(pose, tolerance(part.shape.radius()));
            for (index, &point) in ring.iter().enumerate() {
                add(point, ring[(index + 1) % ring.len()]);
            }
        }
        limit
    });
}

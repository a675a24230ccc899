//! Growing and shrinking: adding a band along the boundary, or taking one away.
//!
//! The band is a rectangle on each edge and a wedge at each corner that opens. One curve round all of
//! it would cross itself once for every two edges that are within the distance of each other, which is
//! quadratic for a wide band on a detailed coast. So short stretches are untangled first and then
//! joined a few at a time, and a crossing that is buried is never met again.

use alloc::vec::Vec;

use glam::Vec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;

use super::Region;
use super::grid::{Contour, Grid, GridPoint, contours_of, filled, overlay};
use super::join::Join;
use crate::check::check_number;
use crate::precise::Precise;
use crate::{Aabb, Error, MAX_COORDINATE, lesser};

/// The most corners in a stretch.
const STRETCH: usize = 16;
/// How many parts of the band are joined at once.
const FAN_IN: usize = 6;
/// The band is worked on a grid whose cells are halved this many times, so that the rounding of all
/// its steps together is far below the result's.
const HALVINGS: i32 = 16;
/// How far the band reaches back over the boundary, in those cells, so that no crack is left.
const LAP: f64 = 1024.0;
/// A corner that is within this many of those cells of being straight was made by rounding.
const STRAIGHT: f64 = 64.0;

impl Region {
    /// The region grown all round by `distance`, or shrunk if that is negative. It needs the
    /// `booleans` feature, and its points are snapped as they are in booleans.
    ///
    /// Holes shrink as it grows, and may close. Parts that are too thin to shrink go, so the result
    /// may be empty.
    ///
    /// ```
    /// # use k14_geom::*;
    /// let slab = Region::from_shape(&Shape::rect(vec2(5.0, 2.0))?, Pose::IDENTITY, 0.01)?;
    /// assert_eq!(slab.offset(1.0, Join::MITRE)?.area(), 72.0);
    /// assert_eq!(slab.offset(1.0, Join::Bevel)?.area(), 70.0);
    /// assert_eq!(slab.offset(-1.5, Join::Round { tolerance: 0.01 })?.area(), 7.0);
    /// assert!(slab.offset(-2.5, Join::MITRE)?.is_empty());
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("grow", "shrink", "inflate", "buffer"))]
    pub fn offset(&self, distance: f32, join: Join) -> Result<Self, Error> {
        let is_in_range = distance.abs() <= MAX_COORDINATE;
        check_number("distance", distance, is_in_range, "from -1e9 to 1e9")?;
        join.check()?;
        let size = self.bounds().size();
        if distance == 0.0 || self.is_empty() {
            return Ok(self.clone());
        }
        if -2.0 * distance >= lesser(size.x, size.y) {
            return Ok(Self::EMPTY);
        }

        let is_growing = distance > 0.0;
        let join = match join {
            // Inside, a tip that is longer than the region is wide makes no further difference.
            Join::Mitre { limit } if !is_growing => Join::Mitre {
                limit: lesser(limit, 2.0 * size.element_sum() / -distance),
            },
            join => join,
        };
        let stretches = self.stretches(is_growing);
        let side_of = |stretch: &Vec<Vec2>| join.right_side(stretch, distance.abs().into());
        let sides: Vec<Vec<Precise>> = stretches.iter().map(side_of).collect();
        let reach =
            Aabb::of_points(sides.iter().flatten().map(|point| point.round())).union(self.bounds());
        let bounds = if is_growing { reach } else { self.bounds() };
        let is_in_range = Aabb::around(Vec2::ZERO, Vec2::splat(MAX_COORDINATE)).encloses(bounds);
        check_number(
            "distance",
            distance,
            is_in_range,
            "small enough to keep every point within ±1e9",
        )?;

        let grid = Grid::for_bounds(bounds, reach);
        let fine = grid.refined(HALVINGS);
        let rule = if is_growing {
            OverlayRule::Union
        } else {
            OverlayRule::Difference
        };
        let band = band(stretches, sides, fine);
        let mut contours = contours_of(overlay(
            &fine.contours(self),
            &band,
            rule,
            FillRule::Positive,
        ));
        contours.iter_mut().for_each(straighten);
        Ok(grid.region(grid.coarsen(fine, contours)))
    }

    /// The boundary in stretches that share their end edges, each with the band on its right.
    fn stretches(&self, is_growing: bool) -> Vec<Vec<Vec2>> {
        let mut stretches = Vec::new();
        for ring in self.rings() {
            for first in (0..ring.len()).step_by(STRETCH) {
                let corners = STRETCH.min(ring.len() - first);
                let points = (first..first + corners + 2).map(|index| ring[index % ring.len()]);
                stretches.push(if is_growing {
                    points.collect()
                } else {
                    points.rev().collect()
                });
            }
        }
        stretches
    }
}

/// Contours that wind anticlockwise round the band at least once.
fn band(stretches: Vec<Vec<Vec2>>, sides: Vec<Vec<Precise>>, grid: Grid) -> Vec<Contour> {
    let mut parts = Vec::new();
    for (mut stretch, mut curve) in stretches.into_iter().zip(sides) {
        stretch.reverse();
        curve.extend(Join::Bevel.right_side(&stretch, LAP * grid.cell()));
        let contour = curve.into_iter().map(|point| grid.snap(point)).collect();
        parts.push(contours_of(filled(&[contour], FillRule::Positive)));
    }
    while parts.len() > FAN_IN {
        let joined =
            |group: &[Vec<Contour>]| contours_of(filled(&group.concat(), FillRule::Positive));
        parts = parts.chunks(FAN_IN).map(joined).collect();
    }
    parts.concat()
}

/// Drops the corners that are left along a straight edge where two stretches overlapped.
fn straighten(contour: &mut Contour) {
    let is_straight = |before: GridPoint, corner: GridPoint, after: GridPoint| {
        let from_before = |point: GridPoint| Precise {
            x: (point.x - before.x) as f64,
            y: (point.y - before.y) as f64,
        };
        let chord = from_before(after);
        chord.cross(from_before(corner)).abs() <= STRAIGHT * chord.length()
    };
    let mut kept = Contour::with_capacity(contour.len());
    for (index, &corner) in contour.iter().enumerate() {
        let before = *kept.last().unwrap_or(&contour[contour.len() - 1]);
        let after = *contour.get(index + 1).or(kept.first()).unwrap_or(&corner);
        if !is_straight(before, corner, after) {
            kept.push(corner);
        }
    }
    *contour = kept;
}

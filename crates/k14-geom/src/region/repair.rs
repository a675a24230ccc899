//! The ways into a region for untidy data.

use alloc::vec::Vec;

use glam::Vec2;
use i_overlay::core::fill_rule::FillRule as Fill;
use i_overlay::core::overlay_rule::OverlayRule;

use super::Region;
use super::grid::{Contour, Grid, Polygons, contours_of, filled, overlay};
use super::strict::{Given, check_given, with_polygons};
use crate::{Aabb, Error, Pose, Winding};

/// Which places count as inside, where rings overlap or cross. These are SVG's two rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FillRule {
    /// Those that the rings go round an odd number of times, in either direction.
    EvenOdd,
    /// Those that they go round more often in one direction than in the other.
    NonZero,
}

/// Repair needs the `booleans` feature.
///
/// Rings may touch, repeat, cross, or enclose nothing. They are refused only if a point is out of
/// range or not a number, or if no area at all is left. Points are snapped as they are in booleans.
impl Region {
    /// As [`from_polygons`](Self::from_polygons), whose result it gives if there is one. Otherwise a
    /// ring encloses whatever it goes round, a polygon is its rim less all its holes, and polygons
    /// that overlap are joined.
    ///
    /// ```
    /// # use k14_geom::*;
    /// let bow_tie = [vec2(0.0, 0.0), vec2(2.0, 2.0), vec2(2.0, 0.0), vec2(0.0, 2.0)];
    /// let mended = Region::repair_polygons([[bow_tie]])?;
    /// assert_eq!((mended.area(), mended.polygons().len()), (2.0, 2));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn repair_polygons<P>(polygons: impl IntoIterator<Item = P>) -> Result<Self, Error>
    where
        P: IntoIterator<Item: AsRef<[Vec2]>>,
    {
        with_polygons(polygons, |given| {
            Self::from_given(given).or_else(|_| repair(given, &|grid| rims_less_holes(given, grid)))
        })
    }

    /// Whatever some rings enclose by a rule, as in an SVG path.
    pub fn repair_rings(
        rings: impl IntoIterator<Item: AsRef<[Vec2]>>,
        rule: FillRule,
    ) -> Result<Self, Error> {
        with_polygons(rings.into_iter().map(|ring| [ring]), |given| {
            fill_rings(given, rule)
        })
    }

    /// The region turned and moved to a pose, as when one crater is cut in many places. Whatever
    /// rounding tangles is repaired.
    pub fn transformed(&self, pose: Pose) -> Result<Self, Error> {
        if self.is_empty() {
            return Ok(Self::EMPTY);
        }
        let place = |ring: &[Vec2]| ring.iter().map(|&it| pose.to_world(it)).collect::<Vec<_>>();
        match Self::repair_polygons(self.polygons().map(|it| it.rings().map(place))) {
            Err(Error::NoArea) => Ok(Self::EMPTY),
            placed => placed,
        }
    }
}

fn fill_rings(given: &Given, rule: FillRule) -> Result<Region, Error> {
    let fill = match rule {
        FillRule::EvenOdd => Fill::EvenOdd,
        FillRule::NonZero => Fill::NonZero,
    };
    repair(given, &|grid| {
        let contours: Vec<Contour> = given.iter().map(|(ring, _)| grid.contour(ring)).collect();
        filled(&contours, fill)
    })
}

fn repair(given: &Given, untangle: &dyn Fn(Grid) -> Polygons) -> Result<Region, Error> {
    check_given(given)?;
    let bounds = Aabb::of_points(given.iter().flat_map(|(ring, _)| ring.iter().copied()));
    let grid = Grid::for_bounds(bounds, bounds);
    let region = grid.region(untangle(grid));
    if region.is_empty() {
        Err(Error::NoArea)
    } else {
        Ok(region)
    }
}

fn rims_less_holes(given: &Given, grid: Grid) -> Polygons {
    // Each ring is filled alone, so that two which wind opposite ways cannot cancel.
    let enclosed =
        |&(ring, _): &(&[Vec2], Winding)| contours_of(filled(&[grid.contour(ring)], Fill::NonZero));
    let mut all = Vec::new();
    for polygon in given.chunk_by(|_, &(_, winding)| winding == Winding::Clockwise) {
        let holes: Vec<Contour> = polygon[1..].iter().flat_map(enclosed).collect();
        let rest = overlay(
            &enclosed(&polygon[0]),
            &holes,
            OverlayRule::Difference,
            Fill::Positive,
        );
        all.extend(contours_of(rest));
    }
    filled(&all, Fill::Positive)
}

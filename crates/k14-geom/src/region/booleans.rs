use alloc::vec::Vec;

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;

use super::Region;
use super::grid::{Grid, filled, overlay};
use super::weld::weld;
use crate::Aabb;

/// Booleans need the `booleans` feature.
///
/// A result is always a valid region, perhaps empty, and has the same bits on every platform. Its
/// points are snapped to a grid whose cells are about 1e-7 of the largest coordinate that it could
/// have, and points along a straight edge are dropped. A union also takes coordinates that are a few
/// cells apart as equal, so that tiles which were laid out in `f32` join with no crack.
impl Region {
    /// What is in either region.
    ///
    /// ```
    /// # use k14_geom::*;
    /// let block = |x: f32| Region::from_shape(&Shape::rect(Vec2::ONE)?, Pose::at(x, 0.0), 0.01);
    /// let (left, right) = (block(0.0)?, block(1.5)?);
    /// assert_eq!(left.union(&right).area(), 7.0);
    /// assert_eq!(left.intersection(&right).area(), 1.0);
    /// assert_eq!(left.difference(&right).area(), 3.0);
    /// assert_eq!(left.xor(&right).area(), 6.0);
    /// # Ok::<(), Error>(())
    /// ```
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        Self::union_of([self, other])
    }

    /// What is in any of the regions. For many, this is far quicker than one union after another.
    pub fn union_of<'a>(regions: impl IntoIterator<Item = &'a Self>) -> Self {
        let regions: Vec<&Self> = regions.into_iter().collect();
        let bounds = regions
            .iter()
            .fold(Aabb::EMPTY, |all, it| all.union(it.bounds()));
        let grid = Grid::for_bounds(bounds, bounds);
        let mut contours: Vec<_> = regions.iter().flat_map(|it| grid.contours(it)).collect();
        weld(&mut contours);
        grid.region(filled(&contours, FillRule::Positive))
    }

    /// What is in both regions.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        let (own, others) = (self.bounds(), other.bounds());
        if !own.overlaps(others) {
            return Self::EMPTY;
        }
        let shared = Aabb::new(own.nearest(others.min), own.nearest(others.max));
        self.combine(other, OverlayRule::Intersect, shared)
    }

    /// What is in this region and not in the other. Its area is never greater than this one's.
    #[must_use]
    pub fn difference(&self, other: &Self) -> Self {
        if !self.bounds().overlaps(other.bounds()) {
            return self.clone();
        }
        let rest = self.combine(other, OverlayRule::Difference, self.bounds());
        // If snapping added as much as the other took, then that was nothing but rounding.
        if rest.moments().area < self.moments().area {
            rest
        } else {
            self.clone()
        }
    }

    /// What is in one region but not in both: their exclusive or.
    #[must_use]
    #[doc(alias = "symmetric_difference")]
    pub fn xor(&self, other: &Self) -> Self {
        let both = self.bounds().union(other.bounds());
        self.combine(other, OverlayRule::Xor, both)
    }

    /// The result must lie within `bounds`.
    fn combine(&self, other: &Self, rule: OverlayRule, bounds: Aabb) -> Self {
        let grid = Grid::for_bounds(bounds, self.bounds().union(other.bounds()));
        let (subject, clip) = (grid.contours(self), grid.contours(other));
        grid.region(overlay(&subject, &clip, rule, FillRule::Positive))
    }
}

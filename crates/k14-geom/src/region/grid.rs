//! The integer grid on which i_overlay works, and the way back from it.
//!
//! A cell is a power of two, and a result lies within 2²⁴ cells of the origin, so each of its points
//! is exactly an `f32`. Coming back therefore rounds nothing, and what is valid in integers is valid
//! as a region. Nothing but integer arithmetic decides a result, so it is the same on every platform.

use alloc::vec::Vec;

use glam::Vec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::core::solver::Solver;
use i_overlay::i_float::int::point::IntPoint;

use super::Region;
use super::draft::Draft;
use crate::precise::Precise;
use crate::real::Real;
use crate::{Aabb, Winding, greater};

pub(super) type GridPoint = IntPoint<i64>;
pub(super) type Contour = Vec<GridPoint>;
/// Each polygon is a rim, anticlockwise, and then its holes, clockwise.
pub(super) type Polygons = Vec<Vec<Contour>>;

/// An `f32` holds every whole number up to 2²⁴.
const RESULT_BITS: i32 = 24;
/// i_overlay takes coordinates below 2⁶².
const INPUT_BITS: i32 = 60;
/// The least `f32` is 2⁻¹⁴⁹.
const FINEST: i32 = 149;

#[derive(Clone, Copy)]
pub(super) struct Grid {
    /// A unit is two to the power of this many cells.
    bits: i32,
}

impl Grid {
    /// The finest grid for a result that lies within `result`, from inputs that lie within `inputs`.
    pub fn for_bounds(result: Aabb, inputs: Aabb) -> Self {
        let bits_to_hold = |bounds: Aabb| {
            let reach = greater(
                bounds.min.abs().max_element(),
                bounds.max.abs().max_element(),
            );
            // Snapping may carry a point a little farther out. An `f64`'s exponent starts at bit 52,
            // and is 1022 for the numbers just below 1.
            ((f64::from(reach) * 1.001).to_bits() >> 52) as i32 - 1022
        };
        let bits = (RESULT_BITS - bits_to_hold(result)).min(INPUT_BITS - bits_to_hold(inputs));
        Self {
            bits: bits.min(FINEST),
        }
    }

    /// With each cell halved this many times.
    pub fn refined(self, halvings: i32) -> Self {
        Self {
            bits: self.bits + halvings,
        }
    }

    pub fn cell(self) -> f64 {
        power_of_two(-self.bits)
    }

    pub fn snap(self, point: Precise) -> GridPoint {
        let cells = point * power_of_two(self.bits);
        GridPoint::new(Real::round(cells.x) as i64, Real::round(cells.y) as i64)
    }

    pub fn place(self, point: GridPoint) -> Precise {
        let (x, y) = (point.x as f64, point.y as f64);
        Precise { x, y } * self.cell()
    }

    pub fn contour(self, ring: &[Vec2]) -> Contour {
        ring.iter().map(|&point| self.snap(point.into())).collect()
    }

    pub fn contours(self, region: &Region) -> Vec<Contour> {
        region.rings().map(|ring| self.contour(ring)).collect()
    }

    /// Snaps contours from a finer grid to this one, and untangles whatever that tangles.
    pub fn coarsen(self, finer: Self, mut contours: Vec<Contour>) -> Polygons {
        for point in contours.iter_mut().flatten() {
            *point = self.snap(finer.place(*point));
        }
        filled(&contours, FillRule::Positive)
    }

    /// What i_overlay returns is checked as any other region is. Should it fail, it is snapped to ever
    /// coarser grids, on the last of which nothing would be left.
    pub fn region(self, polygons: Polygons) -> Region {
        let mut draft = Draft::default();
        let mut ring = Vec::new();
        for polygon in &polygons {
            for (rank, contour) in polygon.iter().enumerate() {
                ring.clear();
                ring.extend(contour.iter().map(|&point| self.place(point).round()));
                let is_rim = rank == 0;
                let winding = if is_rim {
                    Winding::Anticlockwise
                } else {
                    Winding::Clockwise
                };
                draft.push(&ring, winding);
            }
        }
        draft.finish().unwrap_or_else(|_| {
            let coarser = self.refined(-1);
            coarser.region(coarser.coarsen(self, contours_of(polygons)))
        })
    }
}

fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

pub(super) fn contours_of(polygons: Polygons) -> Vec<Contour> {
    polygons.into_iter().flatten().collect()
}

/// Combines two sets of contours, each filled by the same rule.
pub(super) fn overlay(
    subject: &[Contour],
    clip: &[Contour],
    rule: OverlayRule,
    fill: FillRule,
) -> Polygons {
    let options = IntOverlayOptions {
        // No ring is to touch itself.
        ogc: true,
        ..IntOverlayOptions::default()
    };
    let edges = subject.iter().chain(clip).map(Vec::len).sum();
    let mut overlay = Overlay::new_custom(edges, options, Solver::default());
    for (contours, role) in [(subject, ShapeType::Subject), (clip, ShapeType::Clip)] {
        for contour in contours {
            overlay.add_contour(contour, role);
        }
    }
    overlay.overlay(rule, fill)
}

/// What some contours enclose.
pub(super) fn filled(contours: &[Contour], fill: FillRule) -> Polygons {
    overlay(contours, &[], OverlayRule::Subject, fill)
}

#[cfg(test)]
mod tests {
    use alloc::vec;

    use super::*;

    #[test]
    fn a_faulty_result_is_untangled() {
        let square = |x: i64| {
            let corners = [(x, 0), (x + 4, 0), (x + 4, 4), (x, 4)];
            vec![corners.map(|(x, y)| GridPoint::new(x, y)).to_vec()]
        };
        let region = Grid { bits: 0 }.region(vec![square(0), square(2)]);
        assert_eq!((region.area(), region.points().len()), (24.0, 4));
    }
}

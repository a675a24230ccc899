//! Douglas-Peucker on every ring, after which points are put back wherever a chord has run into
//! something or swept over a ring. A tight place keeps its detail, and costs the rest nothing.

use alloc::vec;
use alloc::vec::Vec;

use glam::Vec2;

use super::Region;
use super::draft::Draft;
use crate::boundary::{Boundary, Passage, STOP};
use crate::check::check_not_negative;
use crate::outline::{farthest_between, keep_within};
use crate::predicates::{SweepKey, orient};
use crate::rings::Rings;
use crate::sweep::{Findings, survey};
use crate::winding::{leftmost, winding_of_simple};
use crate::{Aabb, Error, Segment, Winding};

/// After this many rounds a chord is split in the middle, and no longer at its farthest point, so
/// that the rounds are logarithmic in number.
const FREE_ROUNDS: usize = 12;

/// The indices of a chord's ends among the paths' points.
type Chord = [usize; 2];

struct Simplifier {
    /// Each ring from its leftmost point, which any simplification keeps, round to that point again.
    paths: Rings,
    windings: Vec<Winding>,
    is_kept: Vec<bool>,
    tolerance: f32,
}

impl Region {
    /// A region of fewer points, with a boundary that passes within `tolerance` of all these.
    ///
    /// It has the same polygons and holes, however small, and its rings touch just where these do.
    ///
    /// ```
    /// # use k14_geom::*;
    /// let disc = Region::from_shape(&Shape::circle(10.0)?, Pose::IDENTITY, 0.001)?;
    /// assert_eq!(disc.simplified(0.3)?.points().len(), 16);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn simplified(&self, tolerance: f32) -> Result<Self, Error> {
        check_not_negative("tolerance", tolerance)?;
        let simpler = simplify(self, tolerance);
        debug_assert!(simpler.is_some(), "only a chord can be at fault");
        Ok(simpler.unwrap_or_else(|| self.clone()))
    }
}

#[inline]
fn simplify(region: &Region, tolerance: f32) -> Option<Region> {
    let windings: Vec<Winding> = region.rings().map(winding_of_simple).collect();
    let original = survey(region.boundary.rings(), &windings).ok()?;
    let mut simplifier = Simplifier::new(region, windings, &original.junctions, tolerance);
    for round in 0.. {
        let (rings, chords) = simplifier.kept();
        let at_fault = match simplifier.check(&rings, &original) {
            Ok(findings) => {
                let windings = simplifier.windings;
                return Draft { rings, windings }.finish_with(findings).ok();
            }
            Err(at_fault) => at_fault,
        };
        let mut has_changed = false;
        for (&[first, last], is_at_fault) in chords.iter().zip(at_fault) {
            if is_at_fault && last > first + 1 {
                simplifier.split([first, last], round < FREE_ROUNDS);
                has_changed = true;
            }
        }
        if !has_changed {
            break;
        }
    }
    None
}

impl Simplifier {
    #[inline]
    fn new(region: &Region, windings: Vec<Winding>, junctions: &[Vec2], tolerance: f32) -> Self {
        let mut paths = Rings::default();
        for ring in region.rings() {
            let start = leftmost(ring);
            paths.push(&[&ring[start..], &ring[..=start]].concat());
        }
        let mut simplifier = Self {
            is_kept: vec![false; paths.points().len()],
            paths,
            windings,
            tolerance,
        };
        for ring in 0..simplifier.paths.len() {
            let range = simplifier.paths.range(ring);
            let mut first = range.start;
            for last in range.start + 1..range.end {
                let key = SweepKey::of(simplifier.paths.points()[last]);
                let is_junction = junctions
                    .binary_search_by_key(&key, |&it| SweepKey::of(it))
                    .is_ok();
                if is_junction || last + 1 == range.end {
                    simplifier.keep_within([first, last]);
                    first = last;
                }
            }
        }
        simplifier
    }

    #[inline]
    fn keep_within(&mut self, [first, last]: Chord) {
        self.is_kept[first] = true;
        let path = &self.paths.points()[first..=last];
        keep_within(path, self.tolerance, &mut |index| {
            self.is_kept[first + index] = true
        });
    }

    #[inline]
    fn split(&mut self, [first, last]: Chord, at_farthest: bool) {
        let split = if at_farthest {
            farthest_between(self.paths.points(), first, last).0
        } else {
            first.midpoint(last)
        };
        self.keep_within([first, split]);
        self.keep_within([split, last]);
    }

    /// The rings as they stand, and the chord that each of their edges is.
    #[inline]
    fn kept(&self) -> (Rings, Vec<Chord>) {
        let (mut rings, mut chords, mut points) = (Rings::default(), Vec::new(), Vec::new());
        for ring in 0..self.paths.len() {
            let range = self.paths.range(ring);
            let mut first = range.start;
            points.clear();
            for last in (first + 1..range.end).filter(|&index| self.is_kept[index]) {
                points.push(self.paths.points()[first]);
                chords.push([first, last]);
                first = last;
            }
            rings.push(&points);
        }
        (rings, chords)
    }

    /// If the rings are not laid out as the original ones are, says of each edge whether it may be
    /// the cause.
    #[inline]
    fn check(&self, rings: &Rings, original: &Findings) -> Result<Findings, Vec<bool>> {
        let mut at_fault = vec![false; rings.points().len()];
        let blame_rings = |at_fault: &mut [bool], is_wrong: &dyn Fn(usize) -> bool| {
            for ring in (0..rings.len()).filter(|&ring| is_wrong(ring)) {
                at_fault[rings.range(ring)].fill(true);
            }
            at_fault.contains(&true)
        };
        if blame_rings(&mut at_fault, &|ring| rings.ring(ring).len() < 3) {
            return Err(at_fault);
        }
        let findings = match survey(rings, &self.windings) {
            Ok(findings) if findings.contacts.is_empty() => findings,
            Ok(findings) => return Err(self.blame_meetings(rings, findings.contacts[0].1)),
            Err(meeting) => return Err(self.blame_meetings(rings, meeting.point)),
        };
        let is_flipped = |ring| winding_of_simple(rings.ring(ring)) != self.windings[ring];
        if blame_rings(&mut at_fault, &is_flipped) {
            return Err(at_fault);
        }
        if findings.parents == original.parents {
            return Ok(findings);
        }
        // A ring has changed sides because another's chord swept over it, and so is near it.
        let boundary = Boundary::new(rings.clone(), true);
        for ring in (0..rings.len()).filter(|&it| findings.parents[it] != original.parents[it]) {
            for &point in rings.ring(ring) {
                self.blame_near(&boundary, point, &mut |edge| {
                    at_fault[edge] |= rings.ring_of(edge) != ring;
                });
            }
        }
        Err(at_fault)
    }

    /// Finds all the edges that meet at once, where a survey stops at the `first` place.
    #[inline]
    fn blame_meetings(&self, rings: &Rings, first: Vec2) -> Vec<bool> {
        let boundary = Boundary::new(rings.clone(), true);
        let points = rings.points();
        let mut at_fault = vec![false; points.len()];
        for (edge, is_at_fault) in at_fault.iter_mut().enumerate() {
            let own = Segment::new(points[edge], points[rings.next(edge)]);
            boundary.search_along(Passage::of_point(own.a, own.b), 1.0, &mut |other, limit| {
                *is_at_fault = other.index != edge && clash(own, other.segment);
                if *is_at_fault { STOP } else { limit }
            });
        }
        // Rings can also cross at a point where they should only touch.
        if !at_fault.contains(&true) {
            self.blame_near(&boundary, first, &mut |edge| at_fault[edge] = true);
        }
        at_fault
    }

    #[inline]
    fn blame_near(&self, boundary: &Boundary, point: Vec2, blame: &mut dyn FnMut(usize)) {
        // The tolerance was measured with the rounding of the coordinates.
        let reach = self.tolerance * 1.001 + point.abs().element_sum() * 1e-6;
        boundary.search_near(Aabb::new(point, point), reach, &mut |edge, limit| {
            blame(edge.index);
            limit
        });
    }
}

/// Whether two edges have more in common than an end of each.
#[inline]
fn clash(one: Segment, other: Segment) -> bool {
    for (shared, own) in [(one.a, one.b), (one.b, one.a)] {
        for (end, others) in [(other.a, other.b), (other.b, other.a)] {
            if shared == end {
                let is_in_line = orient(shared, own, others) == 0.0;
                return is_in_line && !Segment::new(own, others).spans(shared);
            }
        }
    }
    one.intersection(other).is_some()
}

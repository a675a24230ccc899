//! Rings on their way to being a region, and the checks that they must pass.

use alloc::vec::Vec;

use glam::Vec2;

use super::Region;
use crate::Winding;
use crate::boundary::Boundary;
use crate::rings::Rings;
use crate::sort::{index_of, key_of, keyed, sort};
use crate::sweep::{Findings, Meeting, is_before, survey};
use crate::winding::winding_of_simple;

/// Each rim is followed by its holes. Rims wind anticlockwise, and holes clockwise.
#[derive(Default)]
pub(super) struct Draft {
    pub rings: Rings,
    pub windings: Vec<Winding>,
}

/// Why a draft is not a region.
pub(super) enum Flaw {
    Meeting(Meeting),
    /// A hole is outside its rim.
    OutsideRim {
        ring: usize,
        rim: usize,
    },
    /// A rim is directly inside another, or a hole is inside some other ring within its rim.
    Inside {
        ring: usize,
        other: usize,
    },
}

impl Draft {
    /// Adds a ring of three points or more, with no two in a row equal, and makes it wind this way.
    #[inline]
    pub fn push(&mut self, ring: &[Vec2], winding: Winding) {
        self.rings.push(ring);
        if winding_of_simple(ring) != winding {
            self.rings.reverse(self.windings.len());
        }
        self.windings.push(winding);
    }

    #[inline]
    pub fn survey(&self) -> Result<Findings, Flaw> {
        survey(&self.rings, &self.windings).map_err(Flaw::Meeting)
    }

    /// Checks everything. After a flaw, its rings are as they were.
    #[inline]
    pub fn finish(&mut self) -> Result<Region, Flaw> {
        let findings = self.survey()?;
        self.finish_with(findings)
    }

    /// The same, given its [`survey`](Self::survey).
    #[inline]
    pub fn finish_with(&mut self, findings: Findings) -> Result<Region, Flaw> {
        let rims = self.check_nesting(&findings.parents)?;
        if !findings.contacts.is_empty() {
            self.add_corners(&findings.contacts);
            return self.finish();
        }
        Ok(Region {
            boundary: Boundary::new(core::mem::take(&mut self.rings), true),
            rims,
            corners: findings.corners,
        })
    }

    /// A hole must be directly inside its rim, and a rim in nothing or directly inside a hole. Returns
    /// the rims.
    #[inline]
    fn check_nesting(&self, parents: &[Option<u32>]) -> Result<Vec<usize>, Flaw> {
        let is_rim = |ring: usize| self.windings[ring] == Winding::Anticlockwise;
        let parent_of = |ring: usize| parents[ring].map(|parent| parent as usize);
        let mut rims = Vec::new();
        let mut rim = 0;
        for ring in 0..parents.len() {
            if is_rim(ring) {
                rim = ring;
                rims.push(ring);
            }
            let Some(other) = parent_of(ring) else {
                if is_rim(ring) {
                    continue;
                }
                return Err(Flaw::OutsideRim { ring, rim });
            };
            let is_in_place = if is_rim(ring) {
                !is_rim(other)
            } else {
                other == rim
            };
            if !is_in_place {
                let mut outward = core::iter::successors(Some(ring), |&ring| parent_of(ring));
                return Err(if outward.any(|it| it == rim) {
                    Flaw::Inside { ring, other }
                } else {
                    Flaw::OutsideRim { ring, rim }
                });
            }
        }
        Ok(rims)
    }

    /// Gives each edge a corner wherever another ring touches it, so that triangles can meet there.
    #[cold]
    #[inline]
    fn add_corners(&mut self, contacts: &[(u32, Vec2)]) {
        let mut order = Vec::new();
        for (rank, &(edge, _)) in contacts.iter().enumerate() {
            order.push(keyed(edge, rank as u32));
        }
        sort(&mut order);
        let mut pending = &order[..];
        let old = core::mem::take(&mut self.rings);
        let mut points = Vec::new();
        for ring in 0..old.len() {
            points.clear();
            for edge in old.range(ring) {
                let start = old.points()[edge];
                points.push(start);
                let first_added = points.len();
                while let [entry, ref rest @ ..] = *pending
                    && key_of(entry) as usize == edge
                {
                    points.push(contacts[index_of(entry) as usize].1);
                    pending = rest;
                }
                // They were found from left to right.
                if points
                    .get(first_added)
                    .is_some_and(|&it| is_before(it, start))
                {
                    points[first_added..].reverse();
                }
            }
            self.rings.push(&points);
        }
    }
}

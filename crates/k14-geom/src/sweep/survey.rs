//! One sweep that checks a region's rings, finds how they nest, and lays out their triangulation.
//!
//! Edges are never tested against each other. Each point is only checked to lie between its
//! neighbours on the line. That is enough: the first two edges to cross are neighbours when they do,
//! nothing can come between them afterwards, and so the first of them to end does so on the wrong
//! side of the other.

use super::findings::{Findings, Meeting};
use super::junction::pass_junction;
use super::line::sweep_order;
use super::surveyor::Surveyor;
use crate::Winding;
use crate::rings::Rings;
use crate::sort::index_of;

/// Each ring must have three points or more, with no two in a row equal.
pub(crate) fn survey(rings: &Rings, windings: &[Winding]) -> Result<Findings, Meeting> {
    let mut surveyor = Surveyor::new(rings, windings);
    let point = |entry: u64| rings.points()[index_of(entry) as usize];
    for visits in sweep_order(rings.points()).chunk_by(|&a, &b| point(a) == point(b)) {
        if visits.len() > 1 || !surveyor.pass_lone(index_of(visits[0])) {
            pass_junction(&mut surveyor, visits)?;
        }
    }
    Ok(surveyor.findings)
}

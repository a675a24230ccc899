//! The state of a survey, and its step past a corner that touches nothing.

use alloc::vec;
use alloc::vec::Vec;

use glam::Vec2;

use super::findings::{Corner, Event, Findings, Side};
use super::line::{CutEdge, Slot, SweepLine, is_before};
use crate::Winding;
use crate::predicates::orient;
use crate::rings::Rings;

/// A point's place in its ring.
#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub previous: u32,
    pub next: u32,
    pub ring: u32,
    /// Where the edge that starts here is, while the line cuts it.
    pub slot: Slot,
}

pub(super) struct RingState {
    winding: Winding,
    is_met: bool,
    /// Used in going round a junction: whether just one of its two edges has been passed.
    pub is_open: bool,
}

pub(super) struct Surveyor<'a> {
    points: &'a [Vec2],
    pub vertices: Vec<Vertex>,
    pub rings: Vec<RingState>,
    pub line: SweepLine,
    pub findings: Findings,
}

impl<'a> Surveyor<'a> {
    pub fn new(rings: &'a Rings, windings: &[Winding]) -> Self {
        let points = rings.points();
        let mut vertices = Vec::with_capacity(points.len());
        for ring in 0..rings.len() {
            let range = rings.range(ring);
            let (first, last) = (range.start as u32, range.end as u32 - 1);
            vertices.extend((first..last + 1).map(|index| Vertex {
                previous: if index == first { last } else { index - 1 },
                next: if index == last { first } else { index + 1 },
                ring: ring as u32,
                slot: Slot::BOTTOM,
            }));
        }
        let unmet = |&winding: &Winding| RingState {
            winding,
            is_met: false,
            is_open: false,
        };
        Self {
            points,
            vertices,
            rings: windings.iter().map(unmet).collect(),
            line: SweepLine::new(),
            findings: Findings {
                corners: Vec::with_capacity(points.len()),
                parents: vec![None; rings.len()],
                contacts: Vec::new(),
                junctions: Vec::new(),
            },
        }
    }

    #[inline]
    pub fn point(&self, index: u32) -> Vec2 {
        self.points[index as usize]
    }

    #[inline]
    pub fn vertex(&self, index: u32) -> Vertex {
        self.vertices[index as usize]
    }

    /// Moves the line past a point that no other shares. Returns false, with nothing changed, if the
    /// point is not strictly between the edges that should be on either side of it.
    #[inline]
    pub fn pass_lone(&mut self, leaving: u32) -> bool {
        let vertex = self.vertex(leaving);
        let arriving = vertex.previous;
        let [before, here, after] = [arriving, leaving, vertex.next].map(|it| self.point(it));
        let ahead = |index, right| CutEdge {
            left: here,
            right,
            index,
        };
        let event = match (is_before(before, here), is_before(after, here)) {
            (true, true) => self.close(arriving, leaving),
            (false, false) => self.open(ahead(arriving, before), ahead(leaving, after)),
            (is_rightward, _) => {
                let (old, new, side) = if is_rightward {
                    (arriving, ahead(leaving, after), Side::Lower)
                } else {
                    (leaving, ahead(arriving, before), Side::Upper)
                };
                self.hand_on(old, new).then_some(Event::Regular(side))
            }
        };
        let Some(event) = event else {
            return false;
        };
        self.findings.corners.push(Corner {
            arriving,
            leaving,
            event,
        });
        true
    }

    #[inline]
    fn hand_on(&mut self, old: u32, new: CutEdge) -> bool {
        let slot = self.vertex(old).slot;
        let is_clear = self.is_clear(slot, slot, new.left);
        if is_clear {
            self.line[slot] = new;
            self.vertices[new.index as usize].slot = slot;
        }
        is_clear
    }

    #[inline]
    fn close(&mut self, arriving: u32, leaving: u32) -> Option<Event> {
        let [one, other] = [arriving, leaving].map(|edge| self.vertex(edge).slot);
        let (lower, upper, event) = if self.line.above(one) == other {
            (one, other, Event::End)
        } else {
            (other, one, Event::Merge)
        };
        if self.line.above(lower) != upper || !self.is_clear(lower, upper, self.point(leaving)) {
            return None;
        }
        self.line.remove(lower);
        self.line.remove(upper);
        Some(event)
    }

    #[inline]
    fn open(&mut self, arriving: CutEdge, leaving: CutEdge) -> Option<Event> {
        let here = leaving.left;
        let turn = orient(arriving.right, here, leaving.right);
        let floor = self.line.find(|edge| edge.side_of(here) > 0.0);
        if turn == 0.0 || self.line[self.line.above(floor)].side_of(here) == 0.0 {
            return None;
        }
        let (lower, upper, event) = if turn > 0.0 {
            (leaving, arriving, Event::Start)
        } else {
            let floor = self.line[floor].index;
            (arriving, leaving, Event::Split { floor })
        };
        let lower = self.insert_above(floor, lower);
        self.insert_above(lower, upper);
        self.note_parent(lower);
        Some(event)
    }

    /// Whether a point is strictly between the edges next outside these.
    #[inline]
    fn is_clear(&self, lower: Slot, upper: Slot, point: Vec2) -> bool {
        (self.line[self.line.below(lower)].side_of(point) > 0.0)
            & (self.line[self.line.above(upper)].side_of(point) < 0.0)
    }

    #[inline]
    pub fn insert_above(&mut self, below: Slot, edge: CutEdge) -> Slot {
        let slot = self.line.insert_above(below, edge);
        self.vertices[edge.index as usize].slot = slot;
        slot
    }

    /// If this edge is the first of its ring, the edge below tells what surrounds the ring: either
    /// that edge's own ring, or whatever surrounds that.
    pub fn note_parent(&mut self, slot: Slot) {
        let ring = self.vertex(self.line[slot].index).ring as usize;
        let below = self.line.below(slot);
        if core::mem::replace(&mut self.rings[ring].is_met, true) || below == Slot::BOTTOM {
            return;
        }
        let floor = self.line[below];
        let other = self.vertex(floor.index).ring;
        let is_rightward = self.point(floor.index) == floor.left;
        let is_anticlockwise = self.rings[other as usize].winding == Winding::Anticlockwise;
        self.findings.parents[ring] = if is_rightward == is_anticlockwise {
            Some(other)
        } else {
            self.findings.parents[other as usize]
        };
    }
}

//! A survey's step past a point where more than two edges meet, or where something is wrong.

use alloc::vec::Vec;

use glam::Vec2;

use super::findings::{Corner, Event, Meeting, MeetingKind};
use super::line::{CutEdge, Slot, is_before};
use super::surveyor::Surveyor;
use crate::Segment;
use crate::sort::index_of;

/// An edge as seen from the junction.
#[derive(Clone, Copy)]
struct Spoke {
    edge: u32,
    far_end: Vec2,
}

struct Junction<'a, 'b> {
    surveyor: &'a mut Surveyor<'b>,
    point: Vec2,
    /// The nearest edges below and above the point.
    floor: Slot,
    ceiling: Slot,
}

/// `visits` are the entries of the sweep's order that are at this point.
#[cold]
pub(super) fn pass_junction(surveyor: &mut Surveyor, visits: &[u64]) -> Result<(), Meeting> {
    let point = surveyor.point(index_of(visits[0]));
    let mut ending = Vec::new();
    let mut starting = Vec::new();
    for (rank, &visit) in visits.iter().enumerate() {
        let (leaving, vertex) = (index_of(visit), surveyor.vertex(index_of(visit)));
        // The visits are in order of index, which brings those of one ring together.
        if rank > 0 && surveyor.vertex(index_of(visits[rank - 1])).ring == vertex.ring {
            return Err(crossing([index_of(visits[rank - 1]), leaving], point));
        }
        for (index, far_end) in [(vertex.previous, vertex.previous), (leaving, vertex.next)] {
            let edge = CutEdge::new(point, surveyor.point(far_end), index);
            if is_before(edge.left, point) {
                ending.push(edge);
            } else {
                starting.push(edge);
            }
        }
    }

    let mut junction = Junction::find(surveyor, point, ending.first());
    let behind = junction.edges()?;
    let mut through = behind.iter().filter(|edge| edge.right != point);
    let passing = through.next();
    if let Some(passing) = passing {
        junction.check_passing(passing, through.next(), visits)?;
        starting.push(*passing);
    }
    if behind.len() != ending.len() + usize::from(passing.is_some()) {
        return Err(junction.find_tangle());
    }
    junction.replace_edges(&starting);
    let ahead = junction.edges()?;
    if ahead.len() != starting.len() {
        return Err(junction.find_tangle());
    }
    for [lower, upper] in ahead.array_windows() {
        if lower.side_of(upper.right) == 0.0 {
            return Err(Meeting {
                kind: MeetingKind::Overlap,
                edges: [lower.index, upper.index],
                point,
            });
        }
    }

    // Anticlockwise from straight down.
    let mut spokes = Vec::new();
    for edge in &ahead {
        spokes.push(Spoke {
            edge: edge.index,
            far_end: edge.right,
        });
    }
    for edge in behind.iter().rev() {
        spokes.push(Spoke {
            edge: edge.index,
            far_end: edge.left,
        });
    }
    junction.check_nesting(&spokes)?;
    junction.note_findings(&spokes, passing);
    Ok(())
}

fn crossing(edges: [u32; 2], point: Vec2) -> Meeting {
    Meeting {
        kind: MeetingKind::Crossing,
        edges,
        point,
    }
}

impl<'a, 'b> Junction<'a, 'b> {
    /// Finds the run of edges that reach the point, from one of them if any is known.
    fn find(surveyor: &'a mut Surveyor<'b>, point: Vec2, known: Option<&CutEdge>) -> Self {
        let line = &surveyor.line;
        let mut floor = match known {
            Some(edge) => surveyor.vertex(edge.index).slot,
            None => line.find(|edge| edge.side_of(point) > 0.0),
        };
        while line[floor].side_of(point) == 0.0 {
            floor = line.below(floor);
        }
        let mut ceiling = line.above(floor);
        while line[ceiling].side_of(point) == 0.0 {
            ceiling = line.above(ceiling);
        }
        Self {
            surveyor,
            point,
            floor,
            ceiling,
        }
    }

    /// The edges between the floor and the ceiling, from the bottom up.
    fn edges(&self) -> Result<Vec<CutEdge>, Meeting> {
        let line = &self.surveyor.line;
        if line[self.floor].side_of(self.point) < 0.0
            || line[self.ceiling].side_of(self.point) > 0.0
        {
            return Err(self.find_tangle());
        }
        let mut edges = Vec::new();
        let mut slot = line.above(self.floor);
        while slot != self.ceiling {
            edges.push(line[slot]);
            slot = line.above(slot);
        }
        Ok(edges)
    }

    /// One edge may pass through a junction, if its ring has no corner there.
    fn check_passing(
        &self,
        passing: &CutEdge,
        second: Option<&CutEdge>,
        visits: &[u64],
    ) -> Result<(), Meeting> {
        let ring_of = |edge: u32| self.surveyor.vertex(edge).ring;
        let mut leaving = visits.iter().map(|&visit| index_of(visit));
        let own = leaving.find(|&edge| ring_of(edge) == ring_of(passing.index));
        match second.map(|edge| edge.index).or(own) {
            Some(other) => Err(crossing([passing.index, other], self.point)),
            None => Ok(()),
        }
    }

    fn replace_edges(&mut self, starting: &[CutEdge]) {
        let line = &mut self.surveyor.line;
        while line.above(self.floor) != self.ceiling {
            line.remove(line.above(self.floor));
        }
        for &new in starting {
            let below = self.surveyor.line.find(|edge| {
                let side = edge.side_of(self.point);
                side > 0.0 || (side == 0.0 && edge.side_of(new.right) > 0.0)
            });
            self.surveyor.insert_above(below, new);
        }
    }

    /// Rings that only touch nest like brackets, going round the point.
    fn check_nesting(&mut self, spokes: &[Spoke]) -> Result<(), Meeting> {
        let mut open = Vec::new();
        for spoke in spokes {
            let ring = self.surveyor.vertex(spoke.edge).ring;
            let is_open = &mut self.surveyor.rings[ring as usize].is_open;
            *is_open = !*is_open;
            if *is_open {
                open.push(spoke.edge);
            } else if let Some(innermost) = open.pop()
                && self.surveyor.vertex(innermost).ring != ring
            {
                return Err(crossing([innermost, spoke.edge], self.point));
            }
        }
        Ok(())
    }

    fn note_findings(&mut self, spokes: &[Spoke], passing: Option<&CutEdge>) {
        let surveyor = &mut *self.surveyor;
        let mut slot = surveyor.line.above(self.floor);
        while slot != self.ceiling {
            surveyor.note_parent(slot);
            slot = surveyor.line.above(slot);
        }
        surveyor.findings.junctions.push(self.point);
        if let Some(passing) = passing {
            surveyor.findings.contacts.push((passing.index, self.point));
        }
        // The inside is on the left of an edge that leaves, as far as the next spoke.
        for (rank, leaving) in spokes.iter().enumerate() {
            if surveyor.point(leaving.edge) == self.point {
                let arriving = spokes[(rank + 1) % spokes.len()];
                let wedge = [arriving.far_end, self.point, leaving.far_end];
                surveyor.findings.corners.push(Corner {
                    arriving: arriving.edge,
                    leaving: leaving.edge,
                    event: Event::at(wedge, surveyor.line[self.floor].index),
                });
            }
        }
    }

    /// The line is out of order. Any two neighbours were in order when they came together, so a pair
    /// that is now the wrong way round about the point has crossed.
    fn find_tangle(&self) -> Meeting {
        let line = &self.surveyor.line;
        let height = |edge: &CutEdge| edge.side_of(self.point).partial_cmp(&0.0);
        let mut slot = line.above(Slot::BOTTOM);
        while line.above(slot) != Slot::TOP
            && height(&line[slot]) >= height(&line[line.above(slot)])
        {
            slot = line.above(slot);
        }
        debug_assert!(line.above(slot) != Slot::TOP, "the line is in order");
        let edges = [line[slot], line[line.above(slot)]];
        let [lower, upper] = edges.map(|edge| Segment::new(edge.left, edge.right));
        let point = lower.intersection(upper).unwrap_or(self.point);
        crossing(edges.map(|edge| edge.index), point)
    }
}

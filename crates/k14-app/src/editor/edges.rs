//! The edges of a draft's terrain, for finding those near a place. They may cross.
//!
//! It is built afresh for each frame of a drag, so it is only runs of neighbouring edges and blocks of runs, each
//! with a box.

use k14_geom::{Aabb, Segment, Vec2, Wrap};

use super::draft::Part;

/// Edges to a run, and runs to a block.
const RUN: usize = 16;
const BLOCK: usize = 32;
/// A search starts within this many metres, and widens by this factor until it finds an edge.
const FIRST_REACH: f32 = 0.25;
const WIDENING: f32 = 4.0;
/// Enough for any two points that a draft may have.
const WIDENINGS: usize = 12;
/// A loose or moving rock's edge wins over terrain that is nearer by less than this, in metres.
const FLUSH: f32 = 0.002;
/// A place to stand on such a rock has at least this much air above it, in metres.
const HEADROOM: f32 = 0.05;

pub struct Edges {
    wrap: Wrap,
    /// The air is on the left of each.
    segments: Vec<Segment>,
    runs: Vec<Run>,
    blocks: Vec<Aabb>,
}

struct Run {
    bounds: Aabb,
    first: usize,
    count: usize,
    owner: Part,
    is_fixed: bool,
}

/// A place on an edge.
#[derive(Clone, Copy, Debug)]
pub struct Footing {
    /// On the same lap of the planet as the point that was asked about.
    pub point: Vec2,
    pub up: Vec2,
    pub owner: Part,
}

impl Edges {
    pub fn new(wrap: Wrap) -> Self {
        Self {
            wrap,
            segments: Vec::new(),
            runs: Vec::new(),
            blocks: Vec::new(),
        }
    }

    pub fn add(&mut self, owner: Part, is_fixed: bool, edges: impl Iterator<Item = Segment>) {
        let start = self.segments.len();
        self.segments.extend(edges.filter(|it| it.a != it.b));
        for (index, run) in self.segments[start..].chunks(RUN).enumerate() {
            let bounds = Aabb::of_points(run.iter().flat_map(|it| [it.a, it.b]));
            match self.blocks.get_mut(self.runs.len() / BLOCK) {
                Some(block) => *block = block.union(bounds),
                None => self.blocks.push(bounds),
            }
            self.runs.push(Run {
                bounds,
                first: start + index * RUN,
                count: run.len(),
                owner,
                is_fixed,
            });
        }
    }

    /// The shifts, in whole periods, that bring a box into touch with an area.
    fn laps(&self, bounds: Aabb, area: Aabb) -> impl Iterator<Item = Vec2> + use<> {
        let nearest = self.wrap.shift(area.center(), bounds.center());
        let period = self.wrap.period().unwrap_or(f32::INFINITY);
        let may_be_on_two = bounds.size().x + area.size().x >= period;
        let shifts = [0.0, -period, period]
            .into_iter()
            .take(if may_be_on_two { 3 } else { 1 });
        (shifts.map(move |lap| nearest + Vec2::new(lap, 0.0)))
            .filter(move |&shift| bounds.translated(shift).overlaps(area))
    }

    /// Visits at least the edges that touch an area, moved to its lap.
    fn visit(&self, area: Aabb, mut visit: impl FnMut(&Run, Segment)) {
        let blocks = self.blocks.iter().zip(self.runs.chunks(BLOCK));
        let near = blocks.filter(|(bounds, _)| self.laps(**bounds, area).next().is_some());
        for run in near.flat_map(|(_, runs)| runs) {
            for shift in self.laps(run.bounds, area) {
                for edge in &self.segments[run.first..][..run.count] {
                    visit(run, Segment::new(edge.a + shift, edge.b + shift));
                }
            }
        }
    }

    pub fn touching(&self, area: Aabb) -> Vec<Segment> {
        let mut found = Vec::new();
        self.visit(area, |_, edge| {
            if Aabb::of_points([edge.a, edge.b]).overlaps(area) {
                found.push(edge);
            }
        });
        found
    }

    /// Where `on` stands a thing.
    pub fn footing(&self, near: Vec2) -> Option<Footing> {
        let reaches = std::iter::successors(Some(FIRST_REACH), |it| Some(it * WIDENING));
        reaches.take(WIDENINGS).find_map(|reach| {
            // The nearest on what is fixed, and on what is not.
            let mut nearest = [(reach, None); 2];
            self.visit(Aabb::around(near, Vec2::splat(reach)), |run, edge| {
                let point = edge.nearest(near);
                let (least, best) = &mut nearest[usize::from(!run.is_fixed)];
                if point.distance(near) < *least {
                    let up = (edge.b - edge.a).perp().normalize_or(Vec2::Y);
                    let owner = run.owner;
                    (*least, *best) = (point.distance(near), Some(Footing { point, up, owner }));
                }
            });
            let [(to_fixed, fixed), (to_moving, moving)] = nearest;
            let is_open = |it: &Footing| !self.is_solid(it.point + it.up * HEADROOM);
            moving
                .filter(|it| to_moving < to_fixed + FLUSH && is_open(it))
                .or(fixed)
        })
    }

    /// Whether a point is in the ground or in fixed rock: a ray straight up leaves more than it enters.
    pub fn is_solid(&self, point: Vec2) -> bool {
        let mut exits = 0;
        self.visit(
            Aabb::new(point, point.with_y(1e6)),
            |run, Segment { a, b }| {
                let is_above = ((b - a).perp_dot(point - a) < 0.0) == (b.x > a.x);
                if run.is_fixed && (a.x > point.x) != (b.x > point.x) && is_above {
                    exits += if b.x > a.x { 1 } else { -1 };
                }
            },
        );
        exits > 0
    }
}

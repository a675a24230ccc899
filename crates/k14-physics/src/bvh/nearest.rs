//! Boxes in order of distance, by Hjaltason and Samet's best-first search.
//!
//! Nodes and boxes wait in one queue. Nothing in a node is nearer than the node itself, so a box that
//! comes to the front is the nearest that is left.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use k14_geom::{Aabb, Vec2, greater, lesser};

use super::node::{Node, NodeRef};
use super::tree::Tree;
use crate::filter::Categories;
use crate::simd::{LANES, Lanes};
use crate::work;

/// A box, or the thing in it, and how far away it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BoxDistance {
    /// The box's tag.
    pub tag: u32,
    /// Add this to the stored box to bring it nearest to the query: zero, or whole periods in a world
    /// that wraps.
    pub shift: Vec2,
    /// Zero if they touch or overlap.
    pub distance: f32,
}

/// In the order that they are to be taken. The bits of floats that are not negative sort as the
/// floats do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    distance_bits: u32,
    what: What,
}

/// At one distance nodes come first, since one may hold a box with a lower tag.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum What {
    Node(NodeRef),
    /// `laps` is the number of periods that bring it nearest, once the query is in range.
    Box {
        tag: u32,
        laps: i8,
    },
}

pub(super) struct ByDistance<'a> {
    tree: &'a Tree,
    /// Brought into range, in a world that wraps, by adding `home`.
    from: Aabb,
    home: Vec2,
    range: f32,
    mask: Categories,
    queue: BinaryHeap<Reverse<Waiting>>,
}

impl Tree {
    pub fn by_distance(&self, from: Aabb, range: f32, mask: Categories) -> ByDistance<'_> {
        let wrap = self.state.wrap;
        let home = wrap.period().map_or(Vec2::ZERO, |period| {
            wrap.shift(Vec2::new(wrap.start() + 0.5 * period, 0.0), from.center())
        });
        let mut queue = BinaryHeap::with_capacity(8 * LANES);
        if from.is_valid() {
            queue.push(Reverse(Waiting {
                distance_bits: 0,
                what: What::Node(self.state.root),
            }));
        }
        ByDistance {
            tree: self,
            from: from.translated(home),
            home,
            range,
            mask,
            queue,
        }
    }

    pub fn nearest(
        &self,
        from: Aabb,
        k: usize,
        range: f32,
        mask: Categories,
        measure: &mut dyn FnMut(BoxDistance) -> Option<f32>,
    ) -> Vec<BoxDistance> {
        if k == 0 {
            return Vec::new();
        }
        let mut found = Vec::with_capacity(k.min(64));
        // The best `k` so far, with the worst of them on top.
        let mut best = BinaryHeap::with_capacity(k.min(64) + 1);
        let mut boxes = self.by_distance(from, range, mask);
        while let Some(near) = boxes.next() {
            let Some(distance) = measure(near).filter(|&it| it <= boxes.range) else {
                continue;
            };
            let distance = greater(near.distance, distance);
            best.push((distance.to_bits(), near.tag, found.len()));
            found.push(BoxDistance { distance, ..near });
            if best.len() > k {
                best.pop();
            }
            if let Some(&(worst, ..)) = best.peek().filter(|_| best.len() == k) {
                boxes.range = f32::from_bits(worst);
            }
        }
        let in_order = best.into_sorted_vec().into_iter();
        in_order.map(|(.., index)| found[index]).collect()
    }
}

impl ByDistance<'_> {
    fn open(&mut self, at: NodeRef) {
        work::count_nodes(1);
        let node = &self.tree.nodes[at.index()];
        let mut across = gaps(&node.min_x, &node.max_x, self.from.min.x, self.from.max.x);
        let mut laps = [0; LANES];
        if let Some(period) = self.tree.state.wrap.period() {
            self.try_other_laps(node, period, &mut across, &mut laps);
        }
        let up = gaps(&node.min_y, &node.max_y, self.from.min.y, self.from.max.y);
        // In `f64`, where no square overflows or vanishes.
        let distances: Lanes = std::array::from_fn(|lane| {
            let (x, y) = (f64::from(across[lane]), f64::from(up[lane]));
            (x * x + y * y).sqrt() as f32
        });
        for (lane, distance) in distances.into_iter().enumerate() {
            // An unused lane has no categories.
            if node.categories[lane] & self.mask.bits() != 0 && distance <= self.range {
                let what = if at.is_leaf() {
                    What::Box {
                        tag: node.tag(lane),
                        laps: laps[lane],
                    }
                } else {
                    What::Node(node.child(lane))
                };
                let distance_bits = distance.to_bits();
                self.queue.push(Reverse(Waiting {
                    distance_bits,
                    what,
                }));
            }
        }
    }

    /// The query and the boxes all have their centres in range, so one period each way is enough.
    fn try_other_laps(&self, node: &Node, period: f32, least: &mut Lanes, laps: &mut [i8; LANES]) {
        for lap in [-1, 1] {
            let from = self.from.translated(Vec2::X * (-f32::from(lap) * period));
            let gaps = gaps(&node.min_x, &node.max_x, from.min.x, from.max.x);
            for lane in 0..LANES {
                if gaps[lane] < least[lane] {
                    laps[lane] = lap;
                }
                least[lane] = lesser(least[lane], gaps[lane]);
            }
        }
    }
}

/// How far each lane's interval is from one other.
#[inline(always)]
fn gaps(min: &Lanes, max: &Lanes, from_min: f32, from_max: f32) -> Lanes {
    std::array::from_fn(|lane| greater(0.0, greater(min[lane] - from_max, from_min - max[lane])))
}

impl Iterator for ByDistance<'_> {
    type Item = BoxDistance;

    fn next(&mut self) -> Option<BoxDistance> {
        loop {
            let Reverse(Waiting {
                distance_bits,
                what,
            }) = self.queue.pop()?;
            let distance = f32::from_bits(distance_bits);
            match what {
                _ if !(distance <= self.range) => return None,
                What::Node(node) => self.open(node),
                What::Box { tag, laps } => {
                    let period = self.tree.state.wrap.period().unwrap_or(0.0);
                    let shift = Vec2::new(f32::from(laps) * period - self.home.x, 0.0);
                    return Some(BoxDistance {
                        tag,
                        shift,
                        distance,
                    });
                }
            }
        }
    }
}

//! The tree against a plain list. Coordinates are multiples of 1/8, so shifts are exact and
//! touching is common.

mod cases;
mod edits;
mod nearest;
mod staleness;
mod sweeps;
mod tangles;

use std::collections::BTreeMap;

use fastrand::Rng;
use k14_geom::{Aabb, Ray, Vec2, Wrap, greater, lesser, vec2};

use super::node::Place;
use super::*;
use crate::simd::{Level, set_bits};
use crate::{Categories, Error, work};

const PERIOD: f32 = 64.0;

#[derive(Clone, Copy)]
struct Listed {
    id: BoxId,
    bounds: Aabb,
    categories: Categories,
    moved: bool,
}

/// A tree and a list that are given the same edits.
struct Twins {
    tree: Bvh,
    list: BTreeMap<u32, Listed>,
    /// The images to try, in a world that wraps.
    shifts: Vec<Vec2>,
    next_tag: u32,
    rng: Rng,
}

fn eighths(rng: &mut Rng, reach: i32) -> Vec2 {
    vec2(
        rng.i32(-8 * reach..=8 * reach) as f32,
        rng.i32(-8 * reach..=8 * reach) as f32,
    ) / 8.0
}

fn any_box(rng: &mut Rng) -> Aabb {
    let size = if rng.u8(..20) == 0 { 12 } else { 1 };
    Aabb::around(eighths(rng, 40), eighths(rng, size).abs())
}

fn any_categories(rng: &mut Rng) -> Categories {
    Categories::from_bits(rng.u32(..16))
}

/// The slab test, plainly.
fn entry_fraction(start: Aabb, travel: Vec2, target: Aabb) -> Option<f32> {
    let mut entry = 0.0;
    let mut exit = 1.0;
    for axis in 0..2 {
        let low = target.min[axis] - start.max[axis];
        let high = target.max[axis] - start.min[axis];
        if travel[axis] != 0.0 {
            let [a, b] = [low, high].map(|distance| distance / travel[axis]);
            entry = greater(entry, lesser(a, b));
            exit = lesser(exit, greater(a, b));
        } else if low > 0.0 || high < 0.0 {
            return None;
        }
    }
    (entry <= exit).then_some(entry)
}

impl Twins {
    fn new(seed: u64) -> Self {
        let wraps = seed.is_multiple_of(2);
        let mut tree = Bvh::wrapping(if wraps {
            Wrap::new(-32.0, PERIOD).unwrap()
        } else {
            Wrap::NONE
        });
        tree.tree.ready_mut().state.level = if seed % 4 < 2 {
            Level::new()
        } else {
            Level::baseline()
        };
        let shifts = (if wraps { -4..=4 } else { 0..=0 })
            .map(|lap| vec2(lap as f32 * PERIOD, 0.0))
            .collect();
        Self {
            tree,
            list: BTreeMap::new(),
            shifts,
            next_tag: 0,
            rng: Rng::with_seed(seed),
        }
    }

    fn add(&mut self, count: u32) {
        let tags = self.next_tag..self.next_tag + count;
        self.next_tag += count;
        let def = |tag| {
            BoxDef::new(any_box(&mut self.rng), tag).categories(any_categories(&mut self.rng))
        };
        let defs: Vec<BoxDef> = tags.map(def).collect();
        let ids = if count == 1 {
            vec![self.tree.insert(defs[0]).unwrap()]
        } else {
            self.tree.extend(defs.clone()).unwrap()
        };
        for (def, id) in defs.into_iter().zip(ids) {
            let entry = Listed {
                id,
                bounds: def.bounds,
                categories: def.categories,
                moved: true,
            };
            self.list.insert(def.tag, entry);
        }
    }

    /// Moves about half of the boxes a little, in one call.
    fn move_all(&mut self) {
        let mut stored_before = Vec::new();
        for entry in self.list.values_mut() {
            stored_before.push(self.tree.get(entry.id));
            let step = eighths(&mut self.rng, 1) * f32::from(self.rng.u8(..2));
            entry.bounds = entry.bounds.translated(step);
            entry.moved |= step != Vec2::ZERO;
        }
        self.tree.move_all(|tag| self.list[&tag].bounds).unwrap();
        // A box on the seam has two equally good stored forms, so an unchanged one may count as
        // moved.
        for (entry, before) in self.list.values_mut().zip(stored_before) {
            entry.moved |= self.tree.get(entry.id) != before;
        }
    }

    /// Makes one random edit. While `shrinking`, what would add a box removes one.
    fn edit(&mut self, shrinking: bool) {
        let rng = &mut self.rng;
        let pick = rng.usize(..self.list.len().max(1));
        let Some((&tag, entry)) = self.list.iter_mut().nth(pick) else {
            self.add(1);
            return;
        };
        match rng.u8(..100) {
            0 if !shrinking => {
                let count = rng.u32(..40);
                self.add(count);
            }
            1 => self.move_all(),
            2..30 if !shrinking => self.add(1),
            0..45 => {
                assert!(self.tree.remove(entry.id) && !self.tree.remove(entry.id));
                assert_eq!(
                    self.tree.move_to(entry.id, entry.bounds),
                    Err(Error::Stale("box"))
                );
                self.list.remove(&tag);
            }
            45..50 => {
                entry.categories = any_categories(rng);
                self.tree
                    .set_categories(entry.id, entry.categories)
                    .unwrap();
            }
            _ => {
                entry.bounds = if rng.u8(..5) == 0 {
                    any_box(rng)
                } else {
                    entry.bounds.translated(eighths(rng, 1))
                };
                entry.moved = true;
                self.tree.move_to(entry.id, entry.bounds).unwrap();
            }
        }
    }

    fn meets(&self, a: Aabb, b: Aabb) -> bool {
        self.shifts
            .iter()
            .any(|&shift| a.overlaps(b.translated(shift)))
    }

    fn matching(&self, mask: Categories) -> impl Iterator<Item = (u32, Aabb)> {
        self.list
            .iter()
            .filter(move |(_, entry)| entry.categories.matches(mask))
            .map(|(&tag, entry)| (tag, entry.bounds))
    }

    /// The image of a box that a query reported.
    fn image(&self, tag: u32, shift: Vec2) -> Aabb {
        self.tree.get(self.list[&tag].id).unwrap().translated(shift)
    }

    fn check_query(&mut self) {
        let region = any_box(&mut self.rng).inflated(self.rng.u8(..6).pow(2).into());
        let mask = any_categories(&mut self.rng);
        let mut found = Vec::new();
        self.tree.query(region, mask, |hit| {
            assert!(self.image(hit.tag, hit.shift).overlaps(region));
            found.push(hit.tag);
        });
        found.sort_unstable();
        let expected: Vec<u32> = self
            .matching(mask)
            .filter(|&(_, bounds)| self.meets(region, bounds))
            .map(|(tag, _)| tag)
            .collect();
        assert_eq!(found, expected);
    }

    fn check_cast(&mut self) {
        let rng = &mut self.rng;
        let mask = any_categories(rng);
        let is_ray = rng.bool();
        let half_size = if is_ray {
            Vec2::ZERO
        } else {
            eighths(rng, 1).abs()
        };
        let start = Aabb::around(eighths(rng, 50), half_size);
        // Half are along an axis.
        let travel =
            eighths(rng, 90) * [Vec2::ONE, Vec2::ONE, Vec2::X, Vec2::NEG_Y][rng.usize(..4)];
        let expected = self
            .matching(mask)
            .flat_map(|(_, bounds)| {
                self.shifts
                    .iter()
                    .map(move |&shift| bounds.translated(shift))
            })
            .filter_map(|image| entry_fraction(start, travel, image))
            .reduce(lesser);

        let found = self
            .tree
            .sweep(start, travel, mask, |hit| Some(hit.fraction));
        assert_eq!(found.is_some(), expected.is_some());
        if let Some((hit, expected)) = found.zip(expected) {
            let own = entry_fraction(start, travel, self.image(hit.tag, hit.shift)).unwrap();
            assert!(
                (hit.fraction - expected).abs() < 1e-6 && (own - expected).abs() < 1e-6,
                "{hit:?} {expected}"
            );
        }
        if is_ray {
            assert_eq!(
                self.tree
                    .raycast(Ray::new(start.min, start.min + travel), mask),
                found
            );
        }
    }

    /// A sweep whose things are missed, or are hit somewhere after their boxes are.
    fn check_sweep_of_things(&mut self) {
        let start = Aabb::around(eighths(&mut self.rng, 40), eighths(&mut self.rng, 1).abs());
        let travel = eighths(&mut self.rng, 20);
        let mut met = Vec::new();
        self.tree.sweep(start, travel, Categories::ALL, |hit| {
            met.push(hit);
            None
        });
        let mut tags: Vec<u32> = met.iter().map(|hit| hit.tag).collect();
        tags.sort_unstable();
        let mut expected = Vec::new();
        for (tag, bounds) in self.matching(Categories::ALL) {
            let images = self.shifts.iter().map(|&shift| bounds.translated(shift));
            let entries = images.filter_map(|image| entry_fraction(start, travel, image));
            expected.extend(entries.map(|_| tag));
        }
        assert_eq!(tags, expected);

        let answer = |hit: BoxHit| {
            let delay = [0.0, 0.0, 0.05, 2.0][hit.tag as usize % 4];
            Some(hit.fraction + delay).filter(|&fraction| fraction <= 1.0)
        };
        let answers = met
            .iter()
            .filter_map(|&hit| Some((answer(hit)?.to_bits(), hit.tag)));
        let found = self.tree.sweep(start, travel, Categories::ALL, answer);
        assert_eq!(
            found.map(|hit| (hit.fraction.to_bits(), hit.tag)),
            answers.min()
        );
    }

    fn check_pairs(&mut self) {
        let mut pairs = Pairs::new();
        let only_moved = self.rng.bool();
        if only_moved {
            self.tree.moved_pairs(&mut pairs);
        } else {
            self.tree.all_pairs(&mut pairs);
        }
        let mut found: Vec<[u32; 2]> = pairs.iter().collect();
        found.sort_unstable();
        let mut expected = Vec::new();
        for (&tag_a, a) in &self.list {
            for (&tag_b, b) in self.list.range(tag_a + 1..) {
                if (a.moved || b.moved || !only_moved) && self.meets(a.bounds, b.bounds) {
                    expected.push([tag_a, tag_b]);
                }
            }
        }
        assert_eq!(found, expected);
        for entry in self.list.values_mut() {
            entry.moved = false;
        }
    }
}

fn is_stale(tree: &Bvh) -> bool {
    tree.tree.peek(|_, is_stale| is_stale)
}

/// Checks all that the links repeat of the nodes, and that every lane is exact.
fn check_structure(tree: &Bvh) {
    let tree = tree.tree.ready();
    let mut pending = vec![tree.state.root];
    let mut nodes = 0;
    let mut boxes = 0;
    while let Some(at) = pending.pop() {
        nodes += 1;
        let (node, links) = (&tree.nodes[at.index()], &tree.links[at.index()]);
        assert_eq!(u32::from(links.height), at.height());
        if at.is_leaf() {
            boxes += node.fill() as usize;
            assert_eq!(u64::from(tree.moved.of(at.index())) & !node.used(), 0);
            continue;
        }
        assert_eq!(links.family_size().0, node.fill() as usize);
        for lane in set_bits(node.used()) {
            let child = node.child(lane);
            let below = &tree.nodes[child.index()];
            assert!(node.lane(lane) == below.summary(child));
            assert_eq!(links.lanes[lane], below.fill());
            assert_eq!(
                tree.links[child.index()].parent,
                Place::new(at.index(), lane)
            );
            pending.push(child);
        }
    }
    assert_eq!((nodes, boxes), (tree.state.nodes_in_use, tree.state.len));
}

#[test]
fn every_operation_matches_a_plain_list() {
    for seed in 0..16 {
        let mut twins = Twins::new(seed);
        twins.add(if seed >= 12 { 700 } else { 0 });
        for round in 0..120 {
            for _ in 0..twins.rng.u8(..50) {
                twins.edit(round > 60);
            }
            assert_eq!(twins.tree.len(), twins.list.len());
            check_structure(&twins.tree);
            for _ in 0..10 {
                twins.check_query();
                twins.check_cast();
                twins.check_sweep_of_things();
            }
            twins.check_pairs();
        }
    }
}

/// A tree of these boxes, each tagged with its index.
fn tree_of(boxes: &[Aabb]) -> (Bvh, Vec<BoxId>) {
    let mut tree = Bvh::new();
    let defs = (0..)
        .zip(boxes)
        .map(|(tag, &bounds)| BoxDef::new(bounds, tag));
    let ids = tree.extend(defs).unwrap();
    (tree, ids)
}

fn unit_box(center: Vec2) -> Aabb {
    Aabb::around(center, Vec2::splat(0.5))
}

/// The half perimeters of the leaves.
fn leaf_sizes(tree: &Bvh) -> impl Iterator<Item = f32> {
    let lanes = tree.hierarchy().into_iter();
    lanes
        .filter(|&(_, height)| height == 1)
        .map(|(bounds, _)| node::half_perimeter(bounds))
}

fn leaf_cost(tree: &Bvh) -> f32 {
    leaf_sizes(tree).sum()
}

fn count_in(tree: &Bvh, region: Aabb) -> usize {
    let mut count = 0;
    tree.query(region, Categories::ALL, |_| count += 1);
    count
}

/// Unit boxes with about two overlaps each, which can be edited in several ways.
struct Crowd {
    tree: Bvh,
    ids: Vec<BoxId>,
    boxes: Vec<Aabb>,
    reach: i32,
    rng: Rng,
}

#[derive(Clone, Copy, Debug)]
enum Edit {
    /// The box goes on in its own direction.
    Drift,
    Jump,
    /// It is removed, and another is added elsewhere.
    Replace,
}

impl Crowd {
    fn new(count: usize) -> Self {
        let mut rng = Rng::with_seed(7);
        let reach = (count / 2).isqrt() as i32;
        let boxes: Vec<Aabb> = (0..count)
            .map(|_| unit_box(eighths(&mut rng, reach)))
            .collect();
        let (mut tree, ids) = tree_of(&boxes);
        tree.all_pairs(&mut Pairs::new());
        Self {
            tree,
            ids,
            boxes,
            reach,
            rng,
        }
    }

    fn edit(&mut self, edit: Edit, tag: usize) {
        let bounds = match edit {
            Edit::Drift => {
                self.boxes[tag].translated(eighths(&mut Rng::with_seed(tag as u64), 1) / 4.0)
            }
            Edit::Jump | Edit::Replace => unit_box(eighths(&mut self.rng, self.reach)),
        };
        self.boxes[tag] = bounds;
        if let Edit::Replace = edit {
            assert!(self.tree.remove(self.ids[tag]));
            self.ids[tag] = self.tree.extend([BoxDef::new(bounds, tag as u32)]).unwrap()[0];
        } else {
            self.tree.move_to(self.ids[tag], bounds).unwrap();
        }
    }
}

//! The tree against a plain list. Coordinates are multiples of 1/8, so shifts are exact and touching is common.

use std::collections::BTreeMap;

use fastrand::Rng;
use k14_geom::{Aabb, Ray, Vec2, Wrap, greater, lesser, vec2};

use super::*;
use crate::simd::Level;
use crate::{Categories, Error};

const PERIOD: f32 = 64.0;

#[derive(Clone, Copy)]
struct Listed {
    id: BoxId,
    bounds: Aabb,
    categories: Categories,
    moved: bool,
}

struct Twins {
    tree: Bvh,
    list: BTreeMap<u32, Listed>,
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

fn entry_fraction(start: Aabb, travel: Vec2, target: Aabb) -> Option<f32> {
    let (mut entry, mut exit) = (0.0, 1.0);
    for axis in 0..2 {
        let (low, high) = (
            target.min[axis] - start.max[axis],
            target.max[axis] - start.min[axis],
        );
        if travel[axis] != 0.0 {
            let (a, b) = (low / travel[axis], high / travel[axis]);
            (entry, exit) = (greater(entry, lesser(a, b)), lesser(exit, greater(a, b)));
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
        tree.state.level = if seed % 4 < 2 {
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
        for (
            BoxDef {
                bounds,
                tag,
                categories,
            },
            id,
        ) in defs.into_iter().zip(ids)
        {
            self.list.insert(
                tag,
                Listed {
                    id,
                    bounds,
                    categories,
                    moved: true,
                },
            );
        }
    }

    fn edit(&mut self, shrinking: bool) {
        let rng = &mut self.rng;
        let pick = rng.usize(..self.list.len().max(1));
        let Some((&tag, entry)) = self.list.iter_mut().nth(pick) else {
            return self.add(1);
        };
        match rng.u8(..100) {
            0 if !shrinking => {
                let count = rng.u32(..40);
                self.add(count);
            }
            1 => {
                for entry in self.list.values_mut() {
                    let step = eighths(rng, 1) * f32::from(rng.u8(..2));
                    (entry.bounds, entry.moved) = (
                        entry.bounds.translated(step),
                        entry.moved || step != Vec2::ZERO,
                    );
                }
                // A box on the seam has two equally good stored forms, so an unchanged one may count as moved.
                let before: Vec<_> = self
                    .list
                    .values()
                    .map(|entry| self.tree.get(entry.id))
                    .collect();
                self.tree.move_all(|tag| self.list[&tag].bounds).unwrap();
                self.list
                    .values_mut()
                    .zip(before)
                    .for_each(|(entry, old)| entry.moved |= self.tree.get(entry.id) != old);
            }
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

    fn check_queries(&mut self) {
        let (region, mask) = (
            any_box(&mut self.rng).inflated(self.rng.u8(..6).pow(2).into()),
            any_categories(&mut self.rng),
        );
        let matching = || {
            self.list
                .iter()
                .filter(|(_, entry)| entry.categories.matches(mask))
        };
        let mut found = Vec::new();
        self.tree.query(region, mask, |hit| {
            assert!(
                self.tree
                    .get(self.list[&hit.tag].id)
                    .unwrap()
                    .translated(hit.shift)
                    .overlaps(region)
            );
            found.push(hit.tag);
        });
        found.sort_unstable();
        assert!(
            found.iter().eq(matching()
                .filter(|(_, entry)| self.meets(region, entry.bounds))
                .map(|(tag, _)| tag))
        );

        let start = Aabb::around(
            eighths(&mut self.rng, 50),
            eighths(&mut self.rng, 1).abs() * f32::from(self.rng.u8(..2)),
        );
        let travel = eighths(&mut self.rng, 90)
            * [Vec2::ONE, Vec2::ONE, Vec2::X, Vec2::NEG_Y][self.rng.usize(..4)];
        let images = matching().flat_map(|(_, entry)| {
            self.shifts
                .iter()
                .map(|&shift| entry.bounds.translated(shift))
        });
        let expected = images
            .filter_map(|image| entry_fraction(start, travel, image))
            .reduce(lesser);
        let found = self
            .tree
            .sweep(start, travel, mask, |hit| Some(hit.fraction));
        assert!(
            (found.map_or(9.0, |hit| hit.fraction) - expected.unwrap_or(9.0)).abs() < 1e-6,
            "{found:?} {expected:?}"
        );
    }

    fn check_pairs(&mut self) {
        let (mut pairs, only_moved) = (Pairs::new(), self.rng.bool());
        if only_moved {
            self.tree.moved_pairs(&mut pairs)
        } else {
            self.tree.all_pairs(&mut pairs)
        }
        let mut found: Vec<[u32; 2]> = pairs.iter().collect();
        found.sort_unstable();
        let every = self
            .list
            .iter()
            .flat_map(|a| self.list.range(a.0 + 1..).map(move |b| (a, b)));
        let expected = every.filter(|((_, a), (_, b))| {
            (a.moved || b.moved || !only_moved) && self.meets(a.bounds, b.bounds)
        });
        assert_eq!(
            found,
            expected.map(|(a, b)| [*a.0, *b.0]).collect::<Vec<_>>()
        );
        self.list.values_mut().for_each(|entry| entry.moved = false);
    }
}

#[test]
fn every_operation_matches_a_plain_list() {
    for seed in 0..16 {
        let mut twins = Twins::new(seed);
        twins.add(if seed >= 12 { 700 } else { 0 });
        for round in 0..120 {
            (0..twins.rng.u8(..50)).for_each(|_| twins.edit(round > 60));
            assert_eq!(twins.tree.len(), twins.list.len());
            (0..10).for_each(|_| twins.check_queries());
            twins.check_pairs();
        }
    }
}

fn count_in(tree: &Bvh, region: Aabb) -> usize {
    let mut count = 0;
    tree.query(region, Categories::ALL, |_| count += 1);
    count
}

#[test]
fn identical_and_ordered_boxes_give_a_shallow_tree() {
    for spacing in [0.0, 1.0] {
        let defs = (0..20_000)
            .map(|i| BoxDef::new(Aabb::around(vec2(spacing * i as f32, 0.0), Vec2::ONE), i));
        let (mut one_by_one, mut at_once) = (Bvh::new(), Bvh::new());
        for def in defs.clone() {
            one_by_one.insert(def).unwrap();
            assert!(one_by_one.state.root.height() <= 6);
        }
        at_once.extend(defs).unwrap();
        assert_eq!(at_once.state.root.height(), 4);
        for tree in [one_by_one, at_once] {
            assert_eq!(
                count_in(&tree, Aabb::new(Vec2::NEG_INFINITY, Vec2::INFINITY)),
                20_000
            );
        }
    }
}

#[test]
fn one_distant_box_does_not_spoil_the_tree() {
    let leaf_girth = |outlier: f32| {
        let (rng, mut tree) = (&mut Rng::with_seed(1), Bvh::new());
        let centers = (0..4000)
            .map(|_| eighths(rng, 40))
            .chain([Vec2::splat(outlier)]);
        tree.extend(centers.map(|center| BoxDef::new(Aabb::around(center, Vec2::splat(0.5)), 0)))
            .unwrap();
        let girths = tree
            .hierarchy()
            .into_iter()
            .filter(|&(_, height)| height == 1)
            .map(|(bounds, _)| node::half_perimeter(bounds));
        girths.filter(|&girth| girth < 1000.0).sum::<f32>()
    };
    assert!(leaf_girth(1e12) < 1.2 * leaf_girth(0.0));
}

#[test]
fn bad_boxes_are_refused_and_change_nothing() {
    let mut tree = Bvh::wrapping(Wrap::new(0.0, PERIOD).unwrap());
    let good = Aabb::around(Vec2::splat(5.0), Vec2::ONE);
    let id = tree.insert(BoxDef::new(good, 0)).unwrap();
    for bad in [
        good.inflated(f32::NAN),
        good.inflated(-2.0),
        good.inflated(f32::INFINITY),
        good.inflated(16.0),
    ] {
        assert!(tree.insert(BoxDef::new(bad, 1)).is_err() && tree.move_to(id, bad).is_err());
        assert!(
            tree.extend([BoxDef::new(good, 1), BoxDef::new(bad, 2)])
                .is_err()
                && tree.move_all(|_| bad).is_err()
        );
        assert_eq!(
            (tree.len(), tree.get(id), count_in(&tree, good)),
            (1, Some(good), 1)
        );
    }
    assert_eq!(count_in(&tree, good.inflated(f32::NAN)), 0);
    assert_eq!(
        tree.raycast(Ray::new(Vec2::NAN, Vec2::ONE), Categories::ALL),
        None
    );
    assert_eq!(
        tree.raycast(Ray::new(Vec2::ZERO, vec2(1e30, 0.0)), Categories::ALL),
        None
    );
}

#[test]
fn pairs_come_in_the_same_order_on_any_thread_count_and_instruction_set() {
    let run = |threads: usize, level: Level| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| {
                let rng = &mut Rng::with_seed(3);
                let mut boxes: Vec<Aabb> = (0..20_000)
                    .map(|_| Aabb::around(eighths(rng, 90), Vec2::splat(0.5)))
                    .collect();
                let (mut tree, mut pairs, mut all) = (Bvh::new(), Pairs::new(), Vec::new());
                tree.state.level = level;
                tree.extend(
                    (0..)
                        .zip(&boxes)
                        .map(|(tag, &bounds)| BoxDef::new(bounds, tag)),
                )
                .unwrap();
                for _ in 0..4 {
                    boxes
                        .iter_mut()
                        .for_each(|bounds| *bounds = bounds.translated(eighths(rng, 1)));
                    tree.move_all(|tag| boxes[tag as usize]).unwrap();
                    tree.all_pairs(&mut pairs);
                    all.extend(pairs.iter());
                }
                let by_query: usize = boxes
                    .iter()
                    .map(|&bounds| count_in(&tree, bounds) - 1)
                    .sum();
                assert_eq!(2 * pairs.len(), by_query);
                all
            })
    };
    let expected = run(1, Level::baseline());
    assert!(
        [1, 2, 8]
            .into_iter()
            .all(|threads| run(threads, Level::new()) == expected)
    );
}

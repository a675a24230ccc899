//! The nearest boxes, and queries that stop early.

use std::ops::ControlFlow;

use super::*;

fn distance_between(a: Aabb, b: Aabb) -> f32 {
    let gap = |axis: usize| {
        greater(
            0.0,
            greater(a.min[axis] - b.max[axis], b.min[axis] - a.max[axis]),
        )
    };
    vec2(gap(0), gap(1)).length()
}

impl Twins {
    /// Each matching box's distance and tag, in order.
    fn by_distance(&self, from: Aabb, mask: Categories) -> Vec<(f32, u32)> {
        let nearest_image = |bounds: Aabb| {
            let images = self.shifts.iter().map(|&shift| bounds.translated(shift));
            images
                .map(|it| distance_between(from, it))
                .fold(f32::INFINITY, lesser)
        };
        sorted(
            self.matching(mask)
                .map(|(tag, it)| (nearest_image(it), tag)),
        )
    }
}

fn sorted(found: impl Iterator<Item = (f32, u32)>) -> Vec<(f32, u32)> {
    let mut found: Vec<_> = found.collect();
    found.sort_by_key(|&(distance, tag)| (distance.to_bits(), tag));
    found
}

fn plain(found: impl IntoIterator<Item = BoxDistance>) -> Vec<(f32, u32)> {
    found.into_iter().map(|it| (it.distance, it.tag)).collect()
}

#[test]
fn the_nearest_are_those_that_sorting_finds() {
    for seed in 0..40 {
        let mut twins = Twins::new(seed);
        twins.add([0, 1, 9, 100, 700][seed as usize % 5]);
        for _ in 0..30 {
            let (mask, k) = (any_categories(&mut twins.rng), twins.rng.usize(..12));
            let (point, from) = (eighths(&mut twins.rng, 100), any_box(&mut twins.rng));
            let mut expected = twins.by_distance(Aabb::new(point, point), mask);
            assert_eq!(plain(twins.tree.nearest(point, usize::MAX, mask)), expected);
            expected.truncate(k);
            assert_eq!(plain(twins.tree.nearest(point, k, mask)), expected);

            let expected = twins.by_distance(from, mask);
            assert_eq!(plain(twins.tree.by_distance(from, mask)), expected);
            for near in twins.tree.by_distance(from, mask) {
                assert_eq!(
                    distance_between(from, twins.image(near.tag, near.shift)),
                    near.distance
                );
            }

            let farther = |distance: f32, tag: u32| {
                Some(distance + [None, Some(0.0), Some(3.0)][tag as usize % 3]?)
            };
            let things = expected
                .iter()
                .filter_map(|&(distance, tag)| Some((farther(distance, tag)?, tag)));
            let mut expected = sorted(things.filter(|it| it.0 <= 9.0));
            expected.truncate(k);
            let found = twins
                .tree
                .nearest_by(from, k, 9.0, mask, |it| farther(it.distance, it.tag));
            assert_eq!(plain(found), expected);
            twins.edit(false);
        }
    }
}

#[test]
fn nothing_is_near_what_is_not_a_number() {
    let mut twins = Twins::new(0);
    twins.add(20);
    let (tree, all) = (&twins.tree, Categories::ALL);
    assert_eq!(tree.nearest(Vec2::NAN, 3, all), []);
    assert_eq!(tree.nearest(Vec2::INFINITY, 3, all), []);
    assert_eq!(
        tree.nearest_by(Aabb::default(), 3, f32::NAN, all, |_| Some(1.0)),
        []
    );
    assert_eq!(
        tree.nearest_by(Aabb::default(), 3, 99.0, all, |_| Some(f32::NAN)),
        []
    );
}

#[test]
fn a_query_stops_where_it_is_told_to() {
    for seed in 0..8 {
        let mut twins = Twins::new(seed);
        twins.add(300);
        let region = any_box(&mut twins.rng).inflated(25.0);
        let mut all = Vec::new();
        twins.tree.query(region, Categories::ALL, |it| all.push(it));
        for count in 1..=all.len() + 1 {
            let mut visits = 0;
            let flow = twins.tree.try_query(region, Categories::ALL, |it| {
                visits += 1;
                if visits == count {
                    ControlFlow::Break(it)
                } else {
                    ControlFlow::Continue(())
                }
            });
            assert_eq!(
                (flow.break_value(), visits),
                (all.get(count - 1).copied(), count.min(all.len()))
            );
        }
    }
}

#[test]
fn a_few_nearest_or_an_early_stop_open_few_nodes() {
    let mut tree = Bvh::new();
    let cell = |tag: u32| {
        Aabb::around(
            vec2((tag % 200) as f32, (tag / 200) as f32),
            Vec2::splat(0.25),
        )
    };
    tree.extend((0..40_000).map(|tag| BoxDef::new(cell(tag), tag)))
        .unwrap();
    let all = Categories::ALL;
    assert!(work::done_by(|| assert_eq!(tree.nearest(vec2(77.3, 90.1), 8, all).len(), 8)) < 30);
    let everywhere = Aabb::around(Vec2::ZERO, Vec2::splat(999.0));
    assert!(
        work::done_by(|| assert!(
            tree.try_query(everywhere, all, ControlFlow::Break)
                .is_break()
        )) < 10
    );
}

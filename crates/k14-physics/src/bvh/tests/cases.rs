//! Particular layouts: ties, gaps, outliers, bad boxes, and a tree large enough for threads.

use super::*;

#[test]
fn a_tie_goes_to_the_lower_tag() {
    let rng = &mut Rng::with_seed(2);
    // Fifty boxes, in several leaves, that all have their left side at x = 5.
    for _ in 0..20 {
        let boxes: Vec<Aabb> = (0..50)
            .map(|_| Aabb::new(vec2(5.0, -1.0), vec2(6.0, 1.0) + eighths(rng, 9).abs()))
            .collect();
        let (tree, _) = tree_of(&boxes);
        let travel = vec2(10.0, 0.0);
        let by_ray = tree.raycast(Ray::new(Vec2::ZERO, travel), Categories::ALL);
        let by_sweep = tree.sweep(unit_box(Vec2::ZERO), travel, Categories::ALL, |hit| {
            Some(hit.fraction)
        });
        assert_eq!([by_ray.unwrap().tag, by_sweep.unwrap().tag], [0, 0]);
    }
}

#[test]
fn a_sweep_is_asked_about_each_box_even_if_they_share_a_tag() {
    let mut tree = Bvh::new();
    tree.extend([BoxDef::new(unit_box(Vec2::X), u32::MAX); 100])
        .unwrap();
    let mut asked = 0;
    tree.sweep(
        unit_box(Vec2::NEG_X),
        Vec2::X * 5.0,
        Categories::ALL,
        |_| {
            asked += 1;
            None
        },
    );
    assert_eq!(asked, 100);
}

#[test]
fn a_tree_whose_boxes_drift_stays_nearly_as_good_as_a_fresh_one() {
    for is_one_by_one in [false, true] {
        let rng = &mut Rng::with_seed(4);
        let mut boxes: Vec<Aabb> = (0..2000).map(|_| unit_box(eighths(rng, 30))).collect();
        let steps: Vec<Vec2> = boxes.iter().map(|_| eighths(rng, 1) / 4.0).collect();
        let (mut tree, ids) = tree_of(&boxes);
        for frame in 0..40 {
            for (bounds, &step) in boxes.iter_mut().zip(&steps) {
                *bounds = bounds.translated(step);
            }
            if is_one_by_one {
                for (&id, &bounds) in ids.iter().zip(&boxes) {
                    tree.move_to(id, bounds).unwrap();
                }
            } else {
                tree.move_all(|tag| boxes[tag as usize]).unwrap();
            }
            let (fresh, _) = tree_of(&boxes);
            assert!(leaf_cost(&tree) < 1.4 * leaf_cost(&fresh), "frame {frame}");
        }
    }
}

#[test]
fn a_box_that_jumps_does_not_stretch_its_old_leaf() {
    let boxes: Vec<Aabb> = (0..1000u16)
        .map(|place| unit_box(vec2(place.into(), 0.0)))
        .collect();
    let (mut tree, ids) = tree_of(&boxes);
    tree.move_to(ids[0], boxes[900]).unwrap();
    assert!(leaf_sizes(&tree).all(|size| size < 20.0));
}

#[test]
fn no_leaf_spans_the_gap_between_two_clusters() {
    let rng = &mut Rng::with_seed(5);
    let mut boxes = Vec::new();
    for cluster in 0..8u8 {
        let center = vec2(1000.0 * f32::from(cluster), 0.0);
        boxes.extend((0..501).map(|_| unit_box(center + eighths(rng, 10))));
    }
    let (tree, _) = tree_of(&boxes);
    assert!(leaf_sizes(&tree).all(|size| size < 500.0));
}

#[test]
fn a_few_large_boxes_do_not_swell_the_leaves_of_the_small_ones() {
    let rng = &mut Rng::with_seed(6);
    let mut boxes: Vec<Aabb> = (0..4000).map(|_| unit_box(eighths(rng, 40))).collect();
    for bounds in &mut boxes[..80] {
        *bounds = bounds.inflated(25.0);
    }
    let (tree, _) = tree_of(&boxes);
    // Kept together, they fill ten leaves.
    assert!(leaf_sizes(&tree).filter(|&size| size > 100.0).count() <= 12);
}

#[test]
fn identical_and_ordered_boxes_give_a_shallow_tree() {
    for spacing in [0.0, 1.0] {
        let defs = (0..20_000)
            .map(|i| BoxDef::new(Aabb::around(vec2(spacing * i as f32, 0.0), Vec2::ONE), i));
        let mut one_by_one = Bvh::new();
        let mut at_once = Bvh::new();
        for def in defs.clone() {
            one_by_one.insert(def).unwrap();
            assert!(one_by_one.tree.ready().state.root.height() <= 6);
        }
        at_once.extend(defs).unwrap();
        assert_eq!(at_once.tree.ready().state.root.height(), 4);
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
    let cost_with = |outlier: f32| {
        let rng = &mut Rng::with_seed(1);
        let mut boxes: Vec<Aabb> = (0..4000).map(|_| unit_box(eighths(rng, 40))).collect();
        boxes.push(unit_box(Vec2::splat(outlier)));
        let (tree, _) = tree_of(&boxes);
        leaf_sizes(&tree).filter(|&size| size < 1000.0).sum::<f32>()
    };
    // A leaf of eight holds about 13 m² of this square, so its half perimeter is near 9 m. This
    // catches a sort that fails in both cases alike.
    assert!(cost_with(0.0) < 500.0 * 12.0);
    assert!(cost_with(1e12) < 1.2 * cost_with(0.0));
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

/// The pairs of a tree that is large enough for threads, over frames in which all of its boxes
/// move, or a few.
fn pairs_of_a_large_tree(level: Level) -> Vec<[u32; 2]> {
    let rng = &mut Rng::with_seed(3);
    let mut boxes: Vec<Aabb> = (0..20_000).map(|_| unit_box(eighths(rng, 90))).collect();
    let mut tree = Bvh::new();
    tree.tree.ready_mut().state.level = level;
    let defs = (0..)
        .zip(&boxes)
        .map(|(tag, &bounds)| BoxDef::new(bounds, tag));
    let ids = tree.extend(defs).unwrap();
    let mut pairs = Pairs::new();
    let mut listed = Vec::new();
    for _ in 0..4 {
        for bounds in &mut boxes {
            *bounds = bounds.translated(eighths(rng, 1));
        }
        tree.move_all(|tag| boxes[tag as usize]).unwrap();
        tree.all_pairs(&mut pairs);
        listed.extend(pairs.iter());
    }
    let by_query: usize = boxes
        .iter()
        .map(|&bounds| count_in(&tree, bounds) - 1)
        .sum();
    assert_eq!(2 * pairs.len(), by_query);

    let is_moved = |tag: u32| tag.is_multiple_of(9);
    let expected = pairs
        .iter()
        .filter(|&[a, b]| is_moved(a) || is_moved(b))
        .count();
    for tag in (0..boxes.len()).filter(|&tag| is_moved(tag as u32)) {
        tree.move_to(ids[tag], boxes[tag]).unwrap();
    }
    tree.moved_pairs(&mut pairs);
    assert_eq!(pairs.len(), expected);
    listed.extend(pairs.iter());
    listed
}

#[test]
fn pairs_come_in_the_same_order_on_any_thread_count_and_instruction_set() {
    let run = |threads: usize, level: Level| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.unwrap().install(|| pairs_of_a_large_tree(level))
    };
    let expected = run(1, Level::baseline());
    for threads in [1, 2, 8] {
        assert!(run(threads, Level::new()) == expected, "{threads} threads");
    }
}

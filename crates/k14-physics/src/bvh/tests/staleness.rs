//! A tree whose branches have been left stale by `move_all`.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rayon::prelude::*;

use super::*;

/// A crowd in which every box has just jumped.
fn scrambled(count: usize) -> Crowd {
    let mut crowd = Crowd::new(count);
    crowd.rng.shuffle(&mut crowd.boxes);
    crowd
        .tree
        .move_all(|tag| crowd.boxes[tag as usize])
        .unwrap();
    assert!(is_stale(&crowd.tree));
    crowd
}

#[test]
fn many_threads_can_be_the_first_to_ask() {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(8)
        .build()
        .unwrap();
    for _ in 0..5 {
        // Large enough that a rebuild would like to use the threads too.
        let Crowd {
            tree, ids, boxes, ..
        } = scrambled(20_000);
        let check = |tag: usize| match tag % 3 {
            0 => assert_eq!(tree.get(ids[tag]), Some(boxes[tag])),
            1 => assert_eq!(tree.clone().get(ids[tag]), Some(boxes[tag])),
            _ => {
                let expected = boxes.iter().filter(|other| other.overlaps(boxes[tag]));
                assert_eq!(count_in(&tree, boxes[tag]), expected.count());
            }
        };
        pool.install(|| (0..90).into_par_iter().with_max_len(1).for_each(check));
    }
}

#[test]
fn only_the_first_query_pays() {
    let Crowd {
        tree, ids, boxes, ..
    } = scrambled(5000);
    assert_eq!((tree.len(), tree.get(ids[7])), (5000, Some(boxes[7])));
    assert!(is_stale(&tree));
    let [first, second] = [0, 1].map(|tag| work::done_by(|| _ = count_in(&tree, boxes[tag])));
    assert!(first > 5000 && second < 20, "{first}, {second}");
}

#[test]
fn a_clone_has_the_same_future() {
    let future = |crowd: &mut Crowd| {
        let mut pairs = Pairs::new();
        let mut listed = Vec::new();
        for frame in 0..12 {
            if frame % 4 == 0 {
                crowd.rng.shuffle(&mut crowd.boxes);
                crowd
                    .tree
                    .move_all(|tag| crowd.boxes[tag as usize])
                    .unwrap();
            } else {
                (0..50).for_each(|tag| crowd.edit(Edit::Replace, frame * tag));
            }
            crowd.tree.moved_pairs(&mut pairs);
            listed.extend(pairs.iter());
        }
        (listed, crowd.ids.clone())
    };
    for (is_source_ready, mut target) in [(false, Crowd::new(50)), (true, scrambled(3000))] {
        let mut source = scrambled(1000);
        if is_source_ready {
            (0..300).for_each(|tag| source.edit(Edit::Jump, tag));
        }
        target.tree.clone_from(&source.tree);
        let mut copy = Crowd {
            tree: target.tree,
            ids: source.ids.clone(),
            boxes: source.boxes.clone(),
            rng: source.rng.clone(),
            ..source
        };
        assert_eq!(is_stale(&copy.tree), !is_source_ready);
        assert!(future(&mut copy) == future(&mut source));
    }
}

#[test]
fn a_panic_in_move_all_leaves_a_tree_that_works() {
    let Crowd { mut tree, ids, .. } = Crowd::new(1000);
    let bounds_of = |tag: u32| {
        assert_ne!(tag, 500);
        unit_box(vec2(tag as f32, 99.0))
    };
    assert!(catch_unwind(AssertUnwindSafe(|| tree.move_all(bounds_of))).is_err());
    assert!(
        ids.iter()
            .all(|&id| count_in(&tree, tree.get(id).unwrap()) > 0)
    );
    check_structure(&tree);
}

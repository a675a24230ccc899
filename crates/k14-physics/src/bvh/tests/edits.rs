//! What small edits cost, counted in nodes.

use super::*;

#[test]
fn the_work_of_a_few_edits_does_not_grow_with_the_tree() {
    const FRAMES: usize = 3000;
    const EDITS: usize = 20;
    for edit in [Edit::Drift, Edit::Jump, Edit::Replace] {
        let [(small_mean, small_worst), (mean, worst)] = [2000, 20_000].map(|count| {
            let mut crowd = Crowd::new(count);
            let mut pairs = Pairs::new();
            let frame = |_| {
                work::done_by(|| {
                    for _ in 0..EDITS {
                        let tag = crowd.rng.usize(..count);
                        crowd.edit(edit, tag);
                    }
                    crowd.tree.moved_pairs(&mut pairs);
                })
            };
            let frames: Vec<usize> = (0..FRAMES).map(frame).collect();
            check_structure(&crowd.tree);
            let total: usize = frames.iter().sum();
            (total / FRAMES, frames.into_iter().max().unwrap())
        });
        // The larger tree may be six nodes deep where the smaller is four.
        let report = format!("{edit:?}: {small_mean}, {small_worst}; {mean}, {worst}");
        assert!(4 * mean < 7 * small_mean, "{report}");
        assert!(4 * worst < 7 * small_worst && worst < 2 * mean, "{report}");
    }
}

#[test]
fn no_edit_is_dear_while_a_tree_is_filled_and_emptied() {
    const BOXES: usize = 20_000;
    let in_rows = (0..BOXES).map(|rank| unit_box(vec2((rank % 200) as f32, (rank / 200) as f32)));
    for boxes in [in_rows.collect(), Crowd::new(BOXES).boxes] {
        let mut tree = Bvh::new();
        let mut ids = Vec::new();
        let mut worst = 0;
        for &bounds in &boxes {
            let insert = || ids.push(tree.insert(BoxDef::new(bounds, 0)).unwrap());
            worst = worst.max(work::done_by(insert));
        }
        check_structure(&tree);
        for id in ids {
            worst = worst.max(work::done_by(|| assert!(tree.remove(id))));
        }
        assert!(worst < 100, "{worst}");
        assert_eq!(tree.tree.ready().state.nodes_in_use, 1);
    }
}

#[test]
fn a_tree_that_is_only_ever_mended_stays_nearly_as_good_as_a_fresh_one() {
    const BOXES: usize = 5000;
    for edit in [Edit::Drift, Edit::Jump, Edit::Replace] {
        let mut crowd = Crowd::new(BOXES);
        for _ in 0..200 * BOXES {
            let tag = crowd.rng.usize(..BOXES);
            crowd.edit(edit, tag);
        }
        let (fresh, _) = tree_of(&crowd.boxes);
        let [worn, fresh] = [&crowd.tree, &fresh].map(|tree| {
            work::done_by(|| {
                for &bounds in &crowd.boxes {
                    count_in(tree, bounds);
                }
            })
        });
        assert!(5 * worn < 6 * fresh, "{edit:?}: {worn} against {fresh}");
    }
}

#[test]
fn no_edit_is_dear_when_boxes_thin_out_in_one_place_and_gather_in_another() {
    let mut crowd = Crowd::new(10_000);
    let mut worst = 0;
    for round in 1..5u8 {
        let leavers: Vec<usize> = (0..10_000).filter(|_| crowd.rng.u8(..5) < 3).collect();
        for &tag in &leavers {
            worst = worst.max(work::done_by(|| assert!(crowd.tree.remove(crowd.ids[tag]))));
        }
        for &tag in &leavers {
            let center = eighths(&mut crowd.rng, 50) + Vec2::X * 200.0 * f32::from(round);
            let def = BoxDef::new(unit_box(center), 0);
            worst = worst.max(work::done_by(|| {
                crowd.ids[tag] = crowd.tree.insert(def).unwrap()
            }));
        }
        check_structure(&crowd.tree);
    }
    assert!(worst < 100, "{worst}");
}

#[test]
fn edits_keep_the_tree_sound_where_its_costs_overflow_or_vanish() {
    for scale in [0.0, 1e-44, 3e37] {
        let mut crowd = Crowd::new(1000);
        for _ in 0..10_000 {
            let center = eighths(&mut crowd.rng, 10) * scale;
            let id = crowd.ids[crowd.rng.usize(..1000)];
            crowd.tree.move_to(id, Aabb::new(center, center)).unwrap();
        }
        check_structure(&crowd.tree);
    }
}

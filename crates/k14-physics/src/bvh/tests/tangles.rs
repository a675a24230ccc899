//! Trees that become poor while far-off boxes keep their cost from showing it.

use super::*;

const COUNT: usize = 20_000;
/// How many times the work of a new tree's frame any frame may be.
const SMALL_MULTIPLE: usize = 4;

fn on_threads<T: Send>(threads: usize, job: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.unwrap().install(job)
}

/// A crowd of which the first `far` boxes are up to 1000 km away.
fn with_outliers(far: usize) -> Crowd {
    let mut crowd = Crowd::new(COUNT);
    for bounds in &mut crowd.boxes[..far] {
        *bounds = unit_box(eighths(&mut crowd.rng, 1_000_000));
    }
    (crowd.tree, crowd.ids) = tree_of(&crowd.boxes);
    crowd.tree.all_pairs(&mut Pairs::new());
    crowd
}

fn sorted(pairs: &Pairs) -> Vec<[u32; 2]> {
    let mut list: Vec<_> = pairs.iter().collect();
    list.sort_unstable();
    list
}

/// Checks the work of a frame against a new tree's, and its pairs that have one of the first
/// `moved` boxes.
fn check_frame(crowd: &mut Crowd, moved: usize, frame: impl FnOnce(&mut Crowd, &mut Pairs) + Send) {
    let [mut pairs, mut expected] = [Pairs::new(), Pairs::new()];
    on_threads(1, || {
        let work = work::done_by(|| frame(crowd, &mut pairs));
        let (mut new, _) = tree_of(&crowd.boxes);
        let least = work::done_by(|| {
            let tree = new.tree.ready_mut();
            tree.rebuild(false);
            tree.state.walks_due = 1;
            new.all_pairs(&mut expected);
        });
        assert!(work < SMALL_MULTIPLE * least, "{work} against {least}");
    });
    let mut expected = sorted(&expected);
    expected.retain(|&[lower, _]| (lower as usize) < moved);
    assert!(sorted(&pairs) == expected);
}

fn move_all(crowd: &mut Crowd) {
    let Crowd { tree, boxes, .. } = crowd;
    tree.move_all(|tag| boxes[tag as usize]).unwrap();
}

fn bring_back(crowd: &mut Crowd, count: usize) {
    for bounds in &mut crowd.boxes[..count] {
        *bounds = unit_box(eighths(&mut crowd.rng, crowd.reach));
    }
}

#[test]
fn a_crowd_that_mingles_among_outliers_stays_quick() {
    let far = COUNT / 30;
    let mut crowd = with_outliers(far);
    for _ in 0..12 {
        for bounds in &mut crowd.boxes[far..] {
            *bounds = bounds.translated(eighths(&mut crowd.rng, 5));
        }
        check_frame(&mut crowd, COUNT, |crowd, pairs| {
            move_all(crowd);
            crowd.tree.all_pairs(pairs);
        });
    }
}

#[test]
fn outliers_return_without_a_hitch() {
    for far in [COUNT / 100, COUNT / 30, COUNT / 10] {
        for moved in [far, COUNT] {
            let mut crowd = with_outliers(far);
            bring_back(&mut crowd, far);
            check_frame(&mut crowd, moved, |crowd, pairs| {
                move_all(crowd);
                if moved == COUNT {
                    crowd.tree.all_pairs(pairs);
                } else {
                    crowd.tree.moved_pairs(pairs);
                }
            });
        }
    }
}

#[test]
fn queries_are_quick_after_outliers_return() {
    let mut crowd = with_outliers(COUNT / 30);
    bring_back(&mut crowd, COUNT / 30);
    move_all(&mut crowd);
    crowd.tree.tree.ready();
    let regions = &crowd.boxes[..100];
    let work = work::done_by(|| {
        for &region in regions {
            count_in(&crowd.tree, region);
        }
    });
    assert!(work < 20 * regions.len(), "{work}");
}

/// The first `moved` boxes have jumped, and the branches fit them, but nothing has noticed how poor
/// the tree is.
fn tangled_unnoticed(moved: usize) -> Crowd {
    let mut crowd = Crowd::new(COUNT);
    bring_back(&mut crowd, moved);
    let tree = crowd.tree.tree.ready_mut();
    tree.move_all(|tag| crowd.boxes[tag as usize]).unwrap();
    tree.refit(tree.state.root);
    tree.state.walks_due = 1;
    crowd
}

#[test]
fn a_search_of_a_poor_tree_gives_up_at_any_thread_count() {
    // Few enough for a query each, and enough for a walk.
    for moved in [COUNT / 9, COUNT / 2, COUNT] {
        check_frame(&mut tangled_unnoticed(moved), moved, |crowd, pairs| {
            crowd.tree.moved_pairs(pairs);
        });
        let [alone, shared] = [1, 4].map(|threads| {
            let mut pairs = Pairs::new();
            on_threads(threads, || {
                tangled_unnoticed(moved).tree.moved_pairs(&mut pairs)
            });
            pairs.iter().collect::<Vec<_>>()
        });
        assert!(alone == shared);
    }
}

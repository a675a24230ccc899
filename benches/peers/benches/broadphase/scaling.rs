//! k14 against itself: more threads, more boxes, and a long life.

use k14_benches::boxes::{Boxes, Spread};
use k14_benches::frames::Change;
use k14_peers::{best_of, on_threads, seconds};
use k14_physics::BoxDef;

use crate::k14::Tree;
use crate::{Broadphase, PairFinder};

const ROUNDS: usize = 5;
const FRAMES: usize = 20;

fn fresh(data: &Boxes) -> Tree {
    let mut tree = Tree::default();
    tree.build(&data.bounds);
    tree
}

fn query_seconds(tree: &mut Tree, data: &Boxes) -> f64 {
    seconds(|| {
        data.queries
            .iter()
            .map(|&region| tree.query(region))
            .sum::<u64>()
    })
}

pub fn report() {
    let mut runs = [(100_000, 1), (100_000, 2), (1_000_000, 1)].map(|(count, threads)| {
        let data = Boxes::new(Spread::Uniform, count);
        (fresh(&data), data, threads, 0)
    });
    let times = best_of(ROUNDS, &mut runs, |(tree, data, threads, frame)| {
        on_threads(*threads, || {
            let mut total = 0.0;
            for _ in 0..FRAMES {
                _ = data.advance(*frame, 1);
                *frame += 1;
                total += seconds(|| tree.frame(&data.bounds, Change::All));
            }
            total / (FRAMES * data.bounds.len()) as f64
        })
    });
    println!(
        "\nmove_all, uniform-100k: two threads are {:.2} times as fast as one",
        times[0] / times[1]
    );
    println!(
        "move_all, uniform: a box takes {:.2} times as long at 1M as at 100k",
        times[2] / times[0]
    );

    // Each frame a tenth of the boxes drift, and ten are removed and put back.
    let mut data = Boxes::new(Spread::Uniform, 10_000);
    let mut worn = fresh(&data);
    let mut ratios = Vec::new();
    for frame in 0..10_200 {
        let moved: Vec<u32> = data.advance(frame, 10).collect();
        for tag in (0..10).map(|offset| (frame * 10 + offset) * 7919 % data.bounds.len()) {
            worn.tree.remove(worn.ids[tag]);
            worn.ids[tag] = worn
                .tree
                .insert(BoxDef::new(data.bounds[tag], tag as u32))
                .unwrap();
        }
        worn.frame(&data.bounds, Change::Moved(&moved));
        if frame >= 10_000 && frame % 9 == 0 {
            let times = best_of(ROUNDS, &mut [&mut worn, &mut fresh(&data)], |tree| {
                query_seconds(tree, &data)
            });
            ratios.push(times[0] / times[1]);
        }
    }
    let worst = ratios.into_iter().fold(0.0, f64::max);
    println!(
        "query, uniform-10k: after 10,000 frames of drift and churn, at worst {worst:.2} times a fresh tree's"
    );
}

//! k14's BVH beside Box2D's tree, parry2d, broccoli and obvhs, on one thread.

mod box2d;
mod broccoli;
mod k14;
mod obvhs;
mod parry;
mod scaling;

use std::process::ExitCode;

use k14_benches::boxes::{Boxes, PROBES, RARE, Row, Spread, categories};
use k14_geom::{Aabb, Ray};
use k14_peers::{Report, best_of, is_wanted, on_threads, seconds, timed};
use k14_physics::Categories;

const NAMES: [&str; 5] = ["k14", "box2d", "parry2d", "broccoli", "obvhs"];
const ROUNDS: usize = 5;
/// Frames a round. A tree's occasional rebuilds fall within a round, so they are counted.
const FRAMES: usize = 20;
const MISS: f32 = 2.0;

type PairList = Vec<[u32; 2]>;

trait Broadphase {
    /// Makes a new tree by the library's quickest means.
    fn build(&mut self, boxes: &[Aabb]);
    /// Makes the tree that the library advises for queries, however long that takes.
    fn build_well(&mut self, boxes: &[Aabb]) {
        self.build(boxes);
    }
    /// Takes in the new boxes, and finds the pairs with one of the `moved`; `None` means that all
    /// moved. Returns false if the library has no such operation.
    fn frame(&mut self, boxes: &[Aabb], moved: Option<&[u32]>) -> bool;
    fn pairs(&self) -> PairList;
    /// The sum of the tags found.
    fn query(&mut self, region: Aabb) -> u64;
    /// The fraction at the closest hit, or `MISS`.
    fn ray(&mut self, ray: Ray, mask: Categories) -> f32;
}

/// The exact test that a peer's callback needs, with the division done once.
#[derive(Clone, Copy)]
struct Slabs {
    from: glam::Vec2,
    inverse_travel: glam::Vec2,
}

impl Slabs {
    fn new(ray: Ray) -> Self {
        Self {
            from: ray.from,
            inverse_travel: (ray.to - ray.from).recip(),
        }
    }

    #[inline]
    fn entry(self, bounds: Aabb) -> Option<f32> {
        let a = (bounds.min - self.from) * self.inverse_travel;
        let b = (bounds.max - self.from) * self.inverse_travel;
        let entry = a.min(b).max_element().max(0.0);
        (entry <= a.max(b).min_element().min(1.0)).then_some(entry)
    }
}

fn is_in(tag: u32, mask: Categories) -> bool {
    categories(tag).matches(mask)
}

fn contenders() -> [Box<dyn Broadphase>; 5] {
    [
        Box::<k14::Tree>::default(),
        Box::<box2d::Tree>::default(),
        Box::<parry::Tree>::default(),
        Box::<broccoli::Tree>::default(),
        Box::<obvhs::Tree>::default(),
    ]
}

fn all_agree<T: PartialEq>(answers: &[T]) -> bool {
    answers.iter().all(|answer| *answer == answers[0])
}

fn moving(data: &Boxes, stride: usize) -> (Vec<f64>, bool) {
    let mut players = contenders().map(|mut tree| {
        tree.build_well(&data.bounds);
        tree.frame(&data.bounds, None);
        (tree, data.clone(), 0)
    });
    let times = best_of(ROUNDS, &mut players, |(tree, data, frame)| {
        let frames = FRAMES * stride.min(4);
        let mut total = 0.0;
        for _ in 0..frames {
            let moved: Vec<u32> = data.advance(*frame, stride).collect();
            *frame += 1;
            let (is_able, seconds) =
                timed(|| tree.frame(&data.bounds, (stride > 1).then_some(&moved)));
            total += if is_able { seconds } else { f64::INFINITY };
        }
        total / (frames * data.bounds.len()) as f64
    });
    let sorted = |tree: &dyn Broadphase| {
        let mut pairs: PairList = tree
            .pairs()
            .into_iter()
            .map(|[a, b]| [a.min(b), a.max(b)])
            .collect();
        pairs.sort_unstable();
        pairs
    };
    let answers: Vec<_> = players
        .iter()
        .zip(&times)
        .filter(|(_, time)| time.is_finite())
        .map(|((tree, ..), _)| sorted(&**tree))
        .collect();
    (times, all_agree(&answers))
}

fn probing<T>(
    data: &Boxes,
    probe: impl Fn(&mut dyn Broadphase, usize) -> T,
    same: impl Fn(&T, &T) -> bool,
    brute_force: impl Fn(usize) -> T,
) -> (Vec<f64>, bool) {
    let mut players = contenders().map(|tree| (tree, Vec::with_capacity(PROBES)));
    for (tree, _) in &mut players {
        tree.build_well(&data.bounds);
    }
    let times = best_of(2 * ROUNDS, &mut players, |(tree, answers)| {
        answers.clear();
        seconds(|| answers.extend((0..PROBES).map(|index| probe(&mut **tree, index))))
            / PROBES as f64
    });
    let [(_, ours), ..] = &players;
    let disputes: Vec<usize> = (0..PROBES)
        .filter(|&index| {
            players
                .iter()
                .any(|(_, theirs)| !same(&ours[index], &theirs[index]))
        })
        .collect();
    // A ray that grazes a corner may round either way. Any more than that would mean that a peer is
    // misused.
    (
        times,
        disputes.len() <= PROBES / 2000
            && disputes
                .into_iter()
                .all(|index| same(&ours[index], &brute_force(index))),
    )
}

fn measure(row: Row, data: &Boxes) -> (Vec<f64>, bool) {
    let tagged = || (0..).zip(data.bounds.iter().copied());
    let rays = |mask| {
        let entries = |index: usize| {
            tagged()
                .filter(move |&(tag, _)| is_in(tag, mask))
                .filter_map(move |(_, one)| Slabs::new(data.rays[index]).entry(one))
        };
        probing(
            data,
            |tree, index| tree.ray(data.rays[index], mask),
            |a, b| (a - b).abs() < 1e-4,
            |index| entries(index).fold(MISS, f32::min),
        )
    };
    let sum_of_tags = |index: usize| {
        tagged()
            .filter(|(_, one)| one.overlaps(data.queries[index]))
            .map(|(tag, _)| u64::from(tag))
            .sum()
    };
    match row {
        Row::Build => {
            let mut trees = contenders();
            let times = best_of(2 * ROUNDS, &mut trees, |tree| {
                seconds(|| tree.build(&data.bounds)) / data.bounds.len() as f64
            });
            let answers = trees.map(|mut tree| {
                data.queries
                    .iter()
                    .map(|&region| tree.query(region))
                    .collect::<Vec<_>>()
            });
            (times, all_agree(&answers))
        }
        Row::MoveAll => moving(data, 1),
        Row::MoveTenth => moving(data, 10),
        Row::Query => probing(
            data,
            |tree, index| tree.query(data.queries[index]),
            u64::eq,
            sum_of_tags,
        ),
        Row::Ray => rays(Categories::ALL),
        Row::MaskedRay => rays(RARE),
    }
}

fn main() -> ExitCode {
    let mut report = Report::new("ns a box or a query");
    for row in Row::ALL {
        for spread in Spread::ALL {
            for count in [10_000, 100_000] {
                let data = spread.name(count);
                if !is_wanted(&format!("{} {data}", row.name())) {
                    continue;
                }
                let (times, correct) = on_threads(1, || measure(row, &Boxes::new(spread, count)));
                let nanoseconds: Vec<f64> = times.iter().map(|seconds| seconds * 1e9).collect();
                report.row(row.name(), &data, &NAMES, &nanoseconds, correct);
            }
        }
    }
    if is_wanted("scaling") {
        scaling::report();
    }
    report.finish()
}

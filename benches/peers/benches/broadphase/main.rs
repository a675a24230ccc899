//! k14's BVH beside Box2D's tree, parry2d, broccoli, obvhs and a uniform grid, on one thread.

mod box2d;
mod broccoli;
mod frames;
#[cfg(target_arch = "x86_64")]
mod grid;
mod k14;
mod obvhs;
mod parry;
mod scaling;
mod settings;

use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use k14_benches::boxes::{Boxes, PROBES, RARE, Row, Spread, categories};
use k14_benches::frames::{Change, FrameRow, Motion};
use k14_geom::{Aabb, Ray};
use k14_peers::{Report, best_of, is_wanted, on_threads, seconds};
use k14_physics::Categories;

use crate::settings::Settings;

const ROUNDS: usize = 7;
const MISS: f32 = 2.0;
/// The rays that start among boxes of a harder spread.
const RAY_ROWS: [(&str, Spread); 2] = [("ray_pile", Spread::Pile), ("ray_sizes", Spread::Sizes)];

/// A ray that grazes a corner may round either way. On the seeded boxes, a peer with more wrong
/// answers than this is being misused.
const GRAZES_ALLOWED: usize = PROBES / 2000;

/// Where the boxes came from. A user's may lie so far out that the peers' rounding shows.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Seeded,
    User,
}

type PairList = Vec<[u32; 2]>;

/// A tree of boxes that stay still.
trait Broadphase {
    /// Makes a new tree by the library's quickest means.
    fn build(&mut self, boxes: &[Aabb]);
    /// Makes the tree that the library advises for queries, however long that takes.
    fn build_well(&mut self, boxes: &[Aabb]) {
        self.build(boxes);
    }
    /// The sum of the tags found.
    fn query(&mut self, region: Aabb) -> u64;
    /// The fraction at the closest hit, or `MISS`. Each box on the way is tested by a callback.
    fn ray(&mut self, ray: Ray, mask: Categories) -> f32;
}

/// A way of keeping up with boxes that change.
trait PairFinder {
    /// Takes in the first boxes, so that none counts as changed.
    fn start(&mut self, boxes: &[Aabb]);
    /// Takes in a change, and finds the pairs that have a changed box.
    fn frame(&mut self, boxes: &[Aabb], change: Change);
    fn pairs(&self) -> PairList;
    /// As [`Broadphase::query`].
    fn ask(&mut self, region: Aabb) -> u64;
}

/// Finds pairs by a query for each changed box, with no pass over the others.
#[derive(Default)]
struct Movers {
    has_moved: Vec<bool>,
}

impl Movers {
    /// `query` must offer each [`Mover`] the tags of the boxes that overlap it.
    fn list_pairs(
        &mut self,
        count: usize,
        tags: impl Iterator<Item = u32> + Clone,
        pairs: &mut PairList,
        mut query: impl FnMut(Mover),
    ) {
        self.has_moved.resize(count, false);
        for tag in tags.clone() {
            self.has_moved[tag as usize] = true;
        }
        // Of two that moved, the later to be queried lists the pair.
        for tag in tags {
            let has_moved = &self.has_moved;
            query(Mover {
                tag,
                has_moved,
                pairs,
            });
            self.has_moved[tag as usize] = false;
        }
    }
}

struct Mover<'a> {
    tag: u32,
    has_moved: &'a [bool],
    pairs: &'a mut PairList,
}

impl Mover<'_> {
    #[inline]
    fn offer(&mut self, other: u32) {
        if !self.has_moved[other as usize] {
            self.pairs.push([self.tag, other]);
        }
    }
}

/// The tags of the boxes that changed, of `count` in all.
fn changed(change: Change<'_>, count: usize) -> impl Iterator<Item = u32> + Clone {
    let (all, some) = match change {
        Change::All => (count as u32, &[][..]),
        Change::Moved(tags) | Change::Replaced(tags) => (0, tags),
    };
    (0..all).chain(some.iter().copied())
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

type Contenders = Vec<Box<dyn Broadphase>>;

fn contenders(row: Row, data: &Boxes) -> (Vec<&'static str>, Contenders) {
    let mut all: Vec<(_, Box<dyn Broadphase>)> = vec![
        ("k14", Box::<k14::Tree>::default()),
        ("box2d", Box::<box2d::Tree>::default()),
        ("parry2d", Box::<parry::Tree>::default()),
        ("obvhs", Box::<obvhs::Tree>::default()),
    ];
    // A build is checked by queries.
    if !matches!(row, Row::Build | Row::Query) || broccoli::can_query(&data.bounds) {
        all.push(("broccoli", Box::<broccoli::Tree>::default()));
    }
    all.into_iter().unzip()
}

fn probing<T>(
    trees: Contenders,
    data: &Boxes,
    probe: impl Fn(&mut dyn Broadphase, usize) -> T,
    same: impl Fn(&T, &T) -> bool,
    brute_force: impl Fn(usize) -> T,
) -> (Vec<f64>, Vec<usize>) {
    let with_answers = |tree| (tree, Vec::with_capacity(PROBES));
    let mut players: Vec<_> = trees.into_iter().map(with_answers).collect();
    for (tree, _) in &mut players {
        tree.build_well(&data.bounds);
    }
    let times = best_of(ROUNDS, &mut players, |(tree, answers)| {
        answers.clear();
        seconds(|| answers.extend((0..PROBES).map(|index| probe(&mut **tree, index))))
            / PROBES as f64
    });
    let answers: Vec<_> = players.into_iter().map(|(_, answers)| answers).collect();
    (times, count_errors(&answers, same, brute_force))
}

/// For each contender, how many of its answers differ from brute force. That is slow, so it is
/// asked only where the contenders differ.
fn count_errors<T>(
    answers: &[Vec<T>],
    same: impl Fn(&T, &T) -> bool,
    brute_force: impl Fn(usize) -> T,
) -> Vec<usize> {
    let mut errors = vec![0; answers.len()];
    for (index, ours) in answers[0].iter().enumerate() {
        if answers.iter().any(|theirs| !same(ours, &theirs[index])) {
            let truth = brute_force(index);
            for (errors, theirs) in errors.iter_mut().zip(answers) {
                *errors += usize::from(!same(&truth, &theirs[index]));
            }
        }
    }
    errors
}

/// Times a row, and reports it under this name.
fn compare(report: &mut Report, name: &str, row: Row, data: &Boxes, origin: Origin) {
    let tagged = || (0..).zip(data.bounds.iter().copied());
    let (names, mut trees) = contenders(row, data);
    let rays = |trees, mask| {
        let entries = |index: usize| {
            tagged()
                .filter(move |&(tag, _)| is_in(tag, mask))
                .filter_map(move |(_, one)| Slabs::new(data.rays[index]).entry(one))
        };
        probing(
            trees,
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
    let (times, errors) = match row {
        Row::Build => {
            let times = best_of(ROUNDS, &mut trees, |tree| {
                seconds(|| tree.build(&data.bounds)) / data.bounds.len() as f64
            });
            let answer = |tree: &mut Box<dyn Broadphase>| -> Vec<u64> {
                data.queries
                    .iter()
                    .map(|&region| tree.query(region))
                    .collect()
            };
            let answers: Vec<_> = trees.iter_mut().map(answer).collect();
            (times, count_errors(&answers, u64::eq, sum_of_tags))
        }
        Row::MoveAll => return frames::compare(report, name, data, Motion::Slow, false),
        Row::MoveTenth => return frames::compare(report, name, data, Motion::TenthMove, false),
        Row::Query => probing(
            trees,
            data,
            |tree, index| tree.query(data.queries[index]),
            u64::eq,
            sum_of_tags,
        ),
        Row::Ray => rays(trees, Categories::ALL),
        Row::MaskedRay => rays(trees, RARE),
    };
    for (contender, errors) in names.iter().zip(&errors).filter(|&(_, &errors)| errors > 0) {
        eprintln!(
            "{name} {}: {contender} differs from brute force in {errors} of {PROBES} answers",
            data.name
        );
    }
    let are_peers_right = errors[1..].iter().all(|&errors| errors <= GRAZES_ALLOWED);
    let correct = errors[0] == 0 && (are_peers_right || origin == Origin::User);
    let nanoseconds: Vec<f64> = times.iter().map(|seconds| seconds * 1e9).collect();
    report.row(name, &data.name, &names, &nanoseconds, correct);
}

/// The command line's choice of rows.
#[derive(Default)]
struct Filter {
    has_matched: AtomicBool,
}

impl Filter {
    fn wants(&self, name: &str) -> bool {
        let wants = is_wanted(name);
        self.has_matched.fetch_or(wants, Ordering::Relaxed);
        wants
    }
}

/// Every row that means something on any boxes.
fn compare_on_own_boxes(report: &mut Report, filter: &Filter, data: &Boxes) {
    let wants = |row: &str| filter.wants(&format!("{row} {}", data.name));
    for row in Row::ALL.into_iter().filter(|row| wants(row.name())) {
        compare(report, row.name(), row, data, Origin::User);
    }
    for row in FrameRow::ALL {
        // `move_all` has done the slow motion.
        if (row.motion != Motion::Slow || row.is_queried) && wants(row.name) {
            frames::compare(report, row.name, data, row.motion, row.is_queried);
        }
    }
}

fn compare_on_seeded_boxes(report: &mut Report, filter: &Filter, settings: &Settings) {
    let sets = |row: &'static str, spread: Spread, usual_sizes: &[usize]| {
        let sizes = settings
            .sizes
            .clone()
            .unwrap_or_else(|| usual_sizes.to_vec());
        sizes
            .into_iter()
            .filter(move |&count| filter.wants(&format!("{row} {}", spread.name(count))))
            .map(move |count| Boxes::seeded(spread, count, settings.seed))
    };
    for row in Row::ALL {
        for spread in Spread::ALL {
            for data in sets(row.name(), spread, &[10_000, 100_000]) {
                compare(report, row.name(), row, &data, Origin::Seeded);
            }
        }
    }
    let sizes = [1000, 10_000, 100_000];
    for row in FrameRow::ALL {
        for data in sets(row.name, row.spread, &sizes) {
            frames::compare(report, row.name, &data, row.motion, row.is_queried);
        }
    }
    for (name, spread) in RAY_ROWS {
        for data in sets(name, spread, &sizes) {
            compare(report, name, Row::Ray, &data, Origin::Seeded);
        }
    }
}

fn main() -> ExitCode {
    let settings = match Settings::from_environment() {
        Ok(settings) => settings,
        Err(message) => {
            eprintln!("error: {message}");
            return ExitCode::FAILURE;
        }
    };
    let filter = Filter::default();
    let mut report = Report::new("ns a box or a query");
    if let Some(data) = &settings.own_boxes {
        on_threads(1, || compare_on_own_boxes(&mut report, &filter, data));
    } else {
        on_threads(1, || {
            compare_on_seeded_boxes(&mut report, &filter, &settings)
        });
        if settings.sizes.is_none() && filter.wants("scaling") {
            scaling::report();
        }
    }
    if !filter.has_matched.into_inner() {
        eprintln!(
            "error: no row matches. Each word must be part of the row's name or its data's, as in `-- ray uniform`"
        );
        return ExitCode::FAILURE;
    }
    report.finish()
}

//! The BVH alone. Names are `row/data/threads`; pick some with a pattern, as in
//! `cargo bench -p k14-benches --bench broadphase -- 'move_all/uniform'`.

use std::cell::LazyCell;
use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Bencher, Criterion, SamplingMode, Throughput};
use k14_benches::boxes::{Boxes, PROBES, RARE, Row, Spread, build};
use k14_physics::{Bvh, Categories, Pairs};
use rayon::{ThreadPool, ThreadPoolBuilder};

const SIZES: [usize; 4] = [1000, 10_000, 100_000, 1_000_000];

/// A tree whose boxes move.
struct Moving {
    data: Boxes,
    tree: Bvh,
    pairs: Pairs,
    frame: usize,
    /// The tags of the boxes that moved in this frame.
    moved: Vec<u32>,
}

/// Times `work` on the pool, leaving out the time that `prepare` takes.
fn time<T: Send>(
    bencher: &mut Bencher,
    pool: &ThreadPool,
    state: &mut T,
    prepare: impl Fn(&mut T) + Sync,
    work: impl Fn(&mut T) + Sync,
) {
    bencher.iter_custom(|iterations| {
        pool.install(|| {
            let mut total = Duration::ZERO;
            for _ in 0..iterations {
                prepare(state);
                let start = Instant::now();
                work(state);
                total += start.elapsed();
            }
            total
        })
    });
}

fn measure(row: Row, bencher: &mut Bencher, pool: &ThreadPool, data: &Boxes) {
    let (tree, ids) = build(&data.bounds);
    let count_hits = |mask| {
        data.rays
            .iter()
            .filter(|&&ray| tree.raycast(ray, mask).is_some())
            .count()
    };
    let mut moving = Moving {
        data: data.clone(),
        tree: tree.clone(),
        pairs: Pairs::new(),
        frame: 0,
        moved: Vec::new(),
    };
    let advance = |stride: usize| {
        move |moving: &mut Moving| {
            moving.moved.clear();
            moving
                .moved
                .extend(moving.data.advance(moving.frame, stride));
            moving.frame += 1;
        }
    };
    match row {
        Row::Build => {
            let work = |_: &mut ()| drop(black_box(build(&data.bounds)));
            time(bencher, pool, &mut (), |_| {}, work);
        }
        Row::MoveAll => time(bencher, pool, &mut moving, advance(1), |moving| {
            let bounds = &moving.data.bounds;
            moving.tree.move_all(|tag| bounds[tag as usize]).unwrap();
            moving.tree.all_pairs(&mut moving.pairs);
        }),
        Row::MoveTenth => time(bencher, pool, &mut moving, advance(10), |moving| {
            for &tag in &moving.moved {
                let bounds = moving.data.bounds[tag as usize];
                moving.tree.move_to(ids[tag as usize], bounds).unwrap();
            }
            moving.tree.moved_pairs(&mut moving.pairs);
        }),
        Row::Query => bencher.iter(|| {
            for &region in &data.queries {
                tree.query(region, Categories::ALL, |found| _ = black_box(found.tag));
            }
        }),
        Row::Ray => bencher.iter(|| count_hits(Categories::ALL)),
        Row::MaskedRay => bencher.iter(|| count_hits(RARE)),
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let one_thread = ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let all_threads = ThreadPoolBuilder::new().build().unwrap();
    for count in SIZES {
        for spread in Spread::ALL {
            // Made only if the command line picks one of its rows.
            let data = LazyCell::new(|| Boxes::new(spread, count));
            for row in Row::ALL {
                let is_probe = matches!(row, Row::Query | Row::Ray | Row::MaskedRay);
                let elements = if is_probe { PROBES } else { count };
                let mut group =
                    criterion.benchmark_group(format!("{}/{}", row.name(), spread.name(count)));
                group
                    .sampling_mode(SamplingMode::Flat)
                    .throughput(Throughput::Elements(elements as u64));
                group.bench_function("one_thread", |bencher| {
                    measure(row, bencher, &one_thread, &data)
                });
                // A query or a ray runs on its caller's thread.
                if !is_probe {
                    group.bench_function("all_threads", |bencher| {
                        measure(row, bencher, &all_threads, &data)
                    });
                }
            }
        }
    }
    criterion.final_summary();
}

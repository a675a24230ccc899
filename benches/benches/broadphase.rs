//! The BVH alone. Names are `row/data/threads`; pick some with a pattern, as in
//! `cargo bench -p k14-benches --bench broadphase -- 'move_all/uniform'`.

use std::cell::LazyCell;
use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Bencher, Criterion, SamplingMode, Throughput};
use k14_benches::boxes::{Boxes, PROBES, RARE, Spread, build};
use k14_physics::{Categories, Pairs};
use rayon::{ThreadPool, ThreadPoolBuilder};

const SIZES: [usize; 4] = [1000, 10_000, 100_000, 1_000_000];

/// Times `work` on the pool, leaving out the time that `prepare` takes.
fn time<T: Send>(
    bencher: &mut Bencher,
    pool: &ThreadPool,
    state: &mut T,
    prepare: fn(&mut T),
    work: impl Fn(&mut T) + Sync,
) {
    bencher.iter_custom(|iterations| {
        let once = |_| {
            prepare(state);
            let start = Instant::now();
            work(state);
            start.elapsed()
        };
        pool.install(|| (0..iterations).map(once).sum())
    });
}

fn measure(row: &str, bencher: &mut Bencher, pool: &ThreadPool, data: &Boxes) {
    let (tree, ids) = build(&data.bounds);
    let cast = |mask| {
        data.rays
            .iter()
            .filter(|&&ray| tree.raycast(ray, mask).is_some())
            .count()
    };
    let mut moving = (data.clone(), tree.clone(), Pairs::new(), 0, Vec::new());
    match row {
        "build" => time(
            bencher,
            pool,
            &mut (),
            |()| {},
            |()| drop(black_box(build(&data.bounds))),
        ),
        "move_all" => time(
            bencher,
            pool,
            &mut moving,
            |(data, _, _, frame, _)| _ = data.advance(*frame, 1),
            |(data, tree, pairs, frame, _)| {
                tree.move_all(|tag| data.bounds[tag as usize]).unwrap();
                tree.all_pairs(pairs);
                *frame += 1;
            },
        ),
        "move_tenth" => time(
            bencher,
            pool,
            &mut moving,
            |(data, _, _, frame, moved)| *moved = data.advance(*frame, 10).collect(),
            |(data, tree, pairs, frame, moved)| {
                moved.iter().for_each(|&tag| {
                    tree.move_to(ids[tag as usize], data.bounds[tag as usize])
                        .unwrap()
                });
                tree.moved_pairs(pairs);
                *frame += 1;
            },
        ),
        "query" => bencher.iter(|| {
            data.queries.iter().for_each(|&region| {
                tree.query(region, Categories::ALL, |found| _ = black_box(found.tag))
            })
        }),
        "ray" => bencher.iter(|| cast(Categories::ALL)),
        _ => bencher.iter(|| cast(RARE)),
    }
}

fn main() {
    let quick = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300));
    let mut criterion = quick
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let pools = [("one_thread", 1), ("all_threads", 0)].map(|(name, count)| {
        (
            name,
            ThreadPoolBuilder::new().num_threads(count).build().unwrap(),
        )
    });
    for (count, spread) in SIZES
        .into_iter()
        .flat_map(|count| Spread::ALL.map(|spread| (count, spread)))
    {
        let data = LazyCell::new(|| Boxes::new(spread, count));
        for row in [
            "build",
            "move_all",
            "move_tenth",
            "query",
            "ray",
            "masked_ray",
        ] {
            // A query or a ray runs on its caller's thread.
            let is_probe = row == "query" || row.ends_with("ray");
            let mut group = criterion.benchmark_group(format!("{row}/{}", spread.name(count)));
            group
                .sampling_mode(SamplingMode::Flat)
                .throughput(Throughput::Elements(
                    if is_probe { PROBES } else { count } as u64
                ));
            for (name, pool) in &pools[..if is_probe { 1 } else { 2 }] {
                group.bench_function(*name, |bencher| measure(row, bencher, pool, &data));
            }
        }
    }
    criterion.final_summary();
}

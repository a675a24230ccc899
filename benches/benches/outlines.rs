//! How k14-geom's outline operations grow with the number of points.

use criterion::{Criterion, SamplingMode};
use k14_geom::{Angle, Outline, Vec2, convex_hull, vec2};

/// Long spikes, so that any vertical line cuts many edges.
fn star(count: usize) -> Vec<Vec2> {
    let mut rng = fastrand::Rng::with_seed(14);
    (0..count)
        .map(|i| {
            Angle::degrees(360.0 * i as f32 / count as f32).direction()
                * (500.0 + 500.0 * rng.f32())
        })
        .collect()
}

/// Teeth that each reach further than the last: the worst case for splitting at the furthest point.
fn comb(count: usize) -> Vec<Vec2> {
    let teeth = (0..count).map(|i| vec2(if i % 2 == 0 { 1.0 } else { 100.0 + i as f32 }, i as f32));
    teeth.chain([vec2(0.0, count as f32), Vec2::ZERO]).collect()
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    for (name, points) in [10_000, 100_000]
        .into_iter()
        .flat_map(|count| [("star", star(count)), ("comb", comb(count))])
    {
        let outline = Outline::new(&points).expect("it does not cross itself");
        let mut group = criterion.benchmark_group(format!("{name}-{}k", points.len() / 1000));
        group.sampling_mode(SamplingMode::Flat);
        group
            .warm_up_time(std::time::Duration::from_millis(100))
            .measurement_time(std::time::Duration::from_millis(700));
        group.bench_function("validate", |bencher| bencher.iter(|| Outline::new(&points)));
        group.bench_function("hull", |bencher| bencher.iter(|| convex_hull(&points)));
        group.bench_function("triangulate", |bencher| {
            bencher.iter(|| outline.triangulate())
        });
        group.bench_function("convex_pieces", |bencher| {
            bencher.iter(|| outline.convex_pieces())
        });
        group.bench_function("simplify", |bencher| {
            bencher.iter(|| outline.simplified(0.5))
        });
    }
    criterion.final_summary();
}

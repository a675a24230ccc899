//! Thirty steps of each scene, from one second in.

use criterion::{BatchSize, Criterion};
use k14_benches::scenes::{DT, Scene};
use k14_physics::Simulation;

fn run(world: &mut Simulation, steps: usize) {
    for _ in 0..steps {
        world.step(DT).unwrap();
    }
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let scenes = [
        ("pyramid_28", Scene::pyramid(7)),
        ("pyramid_5050", Scene::pyramid(100)),
        ("tumbler", Scene::tumbler()),
        ("net", Scene::net(50)),
        ("bullets", Scene::bullets(false)),
        ("bullets_colliding", Scene::bullets(true)),
    ];
    for (name, scene) in scenes {
        criterion.bench_function(name, |bencher| {
            let (mut start, _) = scene.build().unwrap();
            run(&mut start, 60);
            bencher.iter_batched_ref(
                || start.clone(),
                |world| run(world, 30),
                BatchSize::LargeInput,
            );
        });
    }
    criterion.final_summary();
}

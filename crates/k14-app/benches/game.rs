//! Ticks and frames of the autopilot's flights. At 1,000 times real time a tick takes 16.7 µs, and
//! a quarter of a 60 Hz frame is 4.17 ms.

use criterion::{BatchSize, Criterion, Throughput};
use k14_app::canvas::Canvas;
use k14_app::draw::{Stage, Style};
use k14_game::{Autopilot, Game, Level, Options, Replay, SearchState, Ticks};

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    for level in ["Crossfire", "Hive", "The Long Dark"]
        .into_iter()
        .filter_map(Level::built_in)
    {
        let start = Game::new(&level, Options::default());
        let SearchState::Won(inputs) = Autopilot::new(&start).search(Ticks(1_000_000)) else {
            panic!("not won")
        };
        let mut group = criterion.benchmark_group(level.name());
        group
            .throughput(Throughput::Elements(inputs.len() as u64))
            .bench_function("ticks", |bencher| {
                bencher.iter_batched_ref(
                    || start.clone(),
                    |game| inputs.iter().for_each(|&input| game.tick(input)),
                    BatchSize::SmallInput,
                );
            });

        let (mut stage, mut canvas, mut buffer) = (
            Stage::default(),
            Canvas::new([1920, 1080]),
            vec![0; 1920 * 1080 * 4],
        );
        Replay::record(&level, start.options(), &inputs)
            .film()
            .take(inputs.len() * 3 / 5)
            .for_each(|frame| stage.show(frame));
        group
            .throughput(Throughput::Elements(1))
            .bench_function("frame_1080p", |bencher| {
                bencher.iter(|| {
                    canvas.begin([1920, 1080]);
                    stage.draw(&mut canvas, 0.5, Style::default());
                    stage.draw_hud(&mut canvas);
                    stage.draw_minimap(&mut canvas);
                    canvas.finish(&mut buffer);
                });
            });
    }
    criterion.final_summary();
}

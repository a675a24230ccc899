//! Ticks and frames of the autopilot's flights. At 1,000 times real time a tick takes 16.7 µs, and
//! a quarter of a 60 Hz frame is 4.17 ms.
//!
//! The worst cases come last, and search every built-in planet for their subjects. The filter
//! `worst` runs them alone.

mod editor;

use std::time::{Duration, Instant};

use criterion::{BatchSize, Criterion, Throughput};
use k14_app::canvas::Canvas;
use k14_app::draw::{Stage, Style};
use k14_game::{Autopilot, Game, Happening, Input, Level, Options, Replay, SearchState, Ticks};

const SIZE: [u16; 2] = [1920, 1080];
/// A tick is timed this often and the least is kept, since noise only ever adds.
const FLIGHTS: usize = 3;
/// For this many ticks after a blast, one frame in this many is timed; and otherwise one in this many.
const AFTERMATH: u32 = 45;
const BLAST_FRAME_INTERVAL: u32 = 3;
const FRAME_INTERVAL: u32 = 120;
/// A busy machine can slow every try of a frame at once. So this many of the slowest frames are kept,
/// and in each of so many rounds the slowest few of those are timed again.
const SUSPECTS: usize = 500;
const ROUNDS: usize = 60;
const SUSPECTS_A_ROUND: usize = 15;

fn main() {
    usual_cases();
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let mut filters = arguments.iter().filter(|it| !it.starts_with('-'));
    if arguments.iter().any(|it| it == "--bench") && filters.all(|it| it == "worst") {
        worst_cases();
    }
}

fn win(start: &Game) -> Vec<Input> {
    let mut autopilot = Autopilot::new(start);
    loop {
        match autopilot.search(Ticks(1_000_000)) {
            SearchState::Won(inputs) => return inputs,
            SearchState::Searching(_) => {}
            _ => panic!("{} was not won", start.level().name()),
        }
    }
}

fn draw(stage: &Stage, canvas: &mut Canvas, buffer: &mut [u8]) {
    canvas.begin(SIZE);
    stage.draw(canvas, 0.5, Style::default());
    stage.draw_hud(canvas);
    stage.draw_minimap(canvas);
    canvas.finish(buffer);
}

fn usual_cases() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    for level in ["Crossfire", "Hive", "The Long Dark"]
        .into_iter()
        .filter_map(Level::built_in)
    {
        let start = Game::new(&level, Options::default());
        let inputs = win(&start);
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

        let (mut stage, mut canvas) = (Stage::default(), Canvas::new(SIZE));
        let mut buffer = canvas.pixels();
        Replay::record(&level, start.options(), &inputs)
            .film()
            .take(inputs.len() * 3 / 5)
            .for_each(|frame| stage.show(frame));
        group
            .throughput(Throughput::Elements(1))
            .bench_function("frame_1080p", |bencher| {
                bencher.iter(|| draw(&stage, &mut canvas, &mut buffer));
            });
    }
    editor::cases(&mut criterion);
    criterion.final_summary();
}

/// The greatest figure that it has been offered, and what that was of.
#[derive(Default)]
struct Worst(Option<(f64, String)>);

impl Worst {
    fn would_take(&self, figure: f64) -> bool {
        self.0.as_ref().is_none_or(|(worst, _)| figure > *worst)
    }

    fn offer(&mut self, figure: f64, subject: impl FnOnce() -> String) {
        if self.would_take(figure) {
            self.0 = Some((figure, subject()));
        }
    }

    fn report(&self, row: &str, unit: &str) {
        match &self.0 {
            Some((figure, subject)) => println!("worst/{row:<24}{figure:>9.2} {unit:<4}{subject}"),
            None => println!("worst/{row:<24}skipped: no flight has one"),
        }
    }
}

/// The slowest frames so far, slowest first: each one's milliseconds, its stage and its name.
#[derive(Default)]
struct Suspects(Vec<(f64, Stage, String)>);

impl Suspects {
    fn offer(&mut self, time: f64, stage: &Stage, subject: String) {
        let place = self.0.partition_point(|(slower, ..)| *slower > time);
        if place < SUSPECTS {
            self.0.insert(place, (time, stage.clone(), subject));
            self.0.truncate(SUSPECTS);
        }
    }

    /// No frame that was offered needs longer than this says.
    fn worst(mut self, canvas: &mut Canvas, buffer: &mut [u8]) -> Worst {
        let mut worst = Worst::default();
        if let Some(&(time, ..)) = self.0.get(SUSPECTS - 1) {
            worst.offer(time, || "at most: too noisy to say which".into());
        }
        for _ in 0..ROUNDS {
            for (least, stage, _) in self.0.iter_mut().take(SUSPECTS_A_ROUND) {
                *least = least.min(milliseconds(|| draw(stage, canvas, buffer)));
            }
            self.0.sort_by(|a, b| b.0.total_cmp(&a.0));
        }
        for (time, _, subject) in self.0 {
            worst.offer(time, || subject);
        }
        worst
    }
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().div_duration_f64(Duration::from_millis(1))
}

fn worst_cases() {
    let [mut tick, mut bytes, mut proof] = std::array::from_fn(|_| Worst::default());
    let [mut dark_blast, mut other_frame] = std::array::from_fn(|_| Suspects::default());
    let mut canvas = Canvas::new(SIZE);
    let mut buffer = canvas.pixels();
    for level in Level::campaign() {
        let (start, name) = (Game::new(level, Options::default()), level.name());
        let mut inputs = Vec::new();
        proof.offer(milliseconds(|| inputs = win(&start)) / 1000.0, || {
            name.into()
        });
        for (index, time) in tick_times(&start, &inputs).into_iter().enumerate() {
            tick.offer(time, || format!("{name}, tick {}", index + 1));
        }

        let replay = Replay::record(level, start.options(), &inputs);
        let minutes = f64::from(replay.length().seconds()) / 60.0;
        bytes.offer(replay.to_bytes().len() as f64 / 1024.0 / minutes, || {
            name.into()
        });

        let (mut stage, mut calm_from) = (Stage::default(), 0);
        for frame in replay.film() {
            let (Ticks(now), is_dark) = (frame.tick, frame.scenery.dark.is_some());
            if frame
                .events
                .iter()
                .any(|it| it.happening == Happening::Exploded)
            {
                calm_from = now + AFTERMATH;
            }
            stage.show(frame);
            let is_blast = now < calm_from;
            if now.is_multiple_of(if is_blast {
                BLAST_FRAME_INTERVAL
            } else {
                FRAME_INTERVAL
            }) {
                let row = if is_dark && is_blast {
                    &mut dark_blast
                } else {
                    &mut other_frame
                };
                let time = milliseconds(|| draw(&stage, &mut canvas, &mut buffer));
                row.offer(time, &stage, format!("{name}, tick {now}"));
            }
        }
    }
    tick.report("tick", "ms");
    dark_blast
        .worst(&mut canvas, &mut buffer)
        .report("dark_blast_frame_1080p", "ms");
    other_frame
        .worst(&mut canvas, &mut buffer)
        .report("other_frame_1080p", "ms");
    bytes.report("minute_of_replay", "KiB");
    proof.report("proof", "s");
}

/// Each tick's milliseconds, from whole flights, so that the caches are as they are in play.
fn tick_times(start: &Game, inputs: &[Input]) -> Vec<f64> {
    let mut least = vec![f64::MAX; inputs.len()];
    for _ in 0..FLIGHTS {
        let mut game = start.clone();
        for (least, &input) in least.iter_mut().zip(inputs) {
            *least = least.min(milliseconds(|| game.tick(input)));
        }
    }
    least
}

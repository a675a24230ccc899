//! Timing and reporting shared by the comparisons.

use std::fs::File;
use std::io::Write;
use std::process::ExitCode;
use std::time::Instant;

/// Runs `work`, and returns its result with the seconds it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (result, start.elapsed().as_secs_f64())
}

/// Runs `work`, and returns the seconds it took.
pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let (_, seconds) = timed(work);
    seconds
}

/// Gives each contender a turn, round after round, and keeps each one's least time.
pub fn best_of<T>(
    rounds: usize,
    contenders: &mut [T],
    mut turn: impl FnMut(&mut T) -> f64,
) -> Vec<f64> {
    let mut best = vec![f64::INFINITY; contenders.len()];
    for _ in 0..rounds {
        for (best, contender) in best.iter_mut().zip(&mut *contenders) {
            *best = best.min(turn(contender));
        }
    }
    best
}

/// One contender's times for frames that are played several times over.
///
/// Each frame keeps its least time. That removes the machine's noise, and keeps any hitch that is
/// the contender's own, since that comes at the same frame every time.
#[derive(Clone, Debug, Default)]
pub struct FrameTimes {
    least: Vec<f64>,
}

impl FrameTimes {
    pub fn note(&mut self, frame: usize, time: f64) {
        if self.least.len() <= frame {
            self.least.resize(frame + 1, f64::INFINITY);
        }
        self.least[frame] = self.least[frame].min(time);
    }

    /// Infinite if it played no frame.
    pub fn mean(&self) -> f64 {
        if self.least.is_empty() {
            return f64::INFINITY;
        }
        self.least.iter().sum::<f64>() / self.least.len() as f64
    }

    /// Infinite if it played no frame.
    pub fn worst(&self) -> f64 {
        let times = self.least.iter().copied();
        times.reduce(f64::max).unwrap_or(f64::INFINITY)
    }
}

/// Runs `work` with rayon held to this many threads.
pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .expect("a thread pool")
        .install(work)
}

/// Whether the command line asks for this: it must contain every word given, as in
/// `-- ray uniform`.
pub fn is_wanted(name: &str) -> bool {
    std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .all(|word| name.contains(&word))
}

/// A table on standard output, and JSON lines in the file that `K14_BENCH_JSON` names.
pub struct Report {
    json: Option<File>,
    /// The rows whose answers disagreed, or whose quality did not hold.
    wrong: Vec<String>,
}

impl Report {
    pub fn new(unit: &str) -> Self {
        println!(
            "{:<18} {:<15} {:>6}  {:<7} times in {unit}; the ratio is the fastest peer's over k14's",
            "row", "data", "ratio", "correct"
        );
        let create = |path| {
            File::create(&path).unwrap_or_else(|error| panic!("cannot write {path:?}: {error}"))
        };
        Self {
            json: std::env::var_os("K14_BENCH_JSON").map(create),
            wrong: Vec::new(),
        }
    }

    /// Fails the run if any row was wrong.
    #[must_use]
    pub fn finish(self) -> ExitCode {
        if self.wrong.is_empty() {
            return ExitCode::SUCCESS;
        }
        eprintln!("wrong answers in: {}", self.wrong.join(", "));
        ExitCode::FAILURE
    }

    /// `times` has k14's first. A peer that has no such operation has an infinite time.
    pub fn row(&mut self, row: &str, data: &str, names: &[&str], times: &[f64], correct: bool) {
        if !correct {
            self.wrong.push(format!("{row} {data}"));
        }
        let fastest = (1..times.len())
            .min_by(|&a, &b| times[a].total_cmp(&times[b]))
            .expect("a peer");
        let each = names.iter().zip(times).filter(|(_, time)| time.is_finite());
        let each: Vec<String> = each
            .map(|(name, time)| format!("{name} {time:.*}", if *time < 10.0 { 3 } else { 0 }))
            .collect();
        println!(
            "{row:<18} {data:<15} {:>6.2}  {:<7} {}",
            times[fastest] / times[0],
            if correct { "yes" } else { "NO" },
            each.join(", ")
        );
        if let Some(file) = &mut self.json {
            let line = serde_json::json!({
                "row": row, "data": data, "k14": times[0], "peer": names[fastest], "peer_time": times[fastest], "correct": correct,
            });
            writeln!(file, "{line}").expect("the JSON file can be written");
        }
    }
}

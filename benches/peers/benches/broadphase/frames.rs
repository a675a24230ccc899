//! Rows whose frames are each some edits and then the exact pairs.

use k14_benches::boxes::Boxes;
use k14_benches::frames::{Motion, Script};
use k14_peers::{FrameTimes, Report, timed};

use crate::{PairFinder, box2d, broccoli, k14, parry};

/// Frames that are played before any is timed, so that buffers have grown.
const WARM_UP: usize = 2;
/// Every way of driving a library first plays this many frames. One that takes [`HOPELESS`] times
/// as long as the best sits out the rounds, which saves most of a run's time.
const HEAT: usize = 3;
const HOPELESS: f64 = 3.0;
const GRID: &str = "grid";

type Maker = fn() -> Box<dyn PairFinder>;

struct Player {
    name: &'static str,
    make: Maker,
    times: FrameTimes,
    has_played_all: bool,
}

/// k14, and then each way of driving a library that could be its best for this motion.
fn players(motion: Motion, is_queried: bool) -> Vec<Player> {
    use {box2d::Way as Box2d, parry::Way as Parry};
    let mut makers: Vec<(&str, Maker)> = vec![
        ("k14", || Box::<k14::Tree>::default()),
        ("broccoli", || Box::<broccoli::Tree>::default()),
        ("box2d", || Box::new(box2d::Tree::new(Box2d::Enlarge))),
    ];
    // Boxes that jump stretch a refitted tree until finding its pairs takes quadratic time.
    if !matches!(motion, Motion::Teleport | Motion::FewTeleport) {
        makers.push(("parry2d", || Box::new(parry::Tree::new(Parry::Refit))));
    }
    if motion.moves_all() {
        makers.push(("parry2d/rebuild", || {
            Box::new(parry::Tree::new(Parry::Rebuild))
        }));
        #[cfg(target_arch = "x86_64")]
        if !is_queried {
            makers.push((GRID, || Box::<crate::grid::Grid>::default()));
        }
    } else {
        makers.push(("box2d/move", || Box::new(box2d::Tree::new(Box2d::Move))));
        makers.push(("parry2d/reinsert", || {
            Box::new(parry::Tree::new(Parry::Reinsert))
        }));
        makers.push(("parry2d/enlarge", || {
            Box::new(parry::Tree::new(Parry::Enlarge))
        }));
    }
    let player = |(name, make)| Player {
        name,
        make,
        times: FrameTimes::default(),
        has_played_all: false,
    };
    makers.into_iter().map(player).collect()
}

/// A number that depends on which pairs there are, but not on their order.
fn digest(pairs: &[[u32; 2]]) -> u64 {
    let mix = |&[a, b]: &[u32; 2]| {
        fastrand::Rng::with_seed(u64::from(a.min(b)) << 32 | u64::from(a.max(b))).u64(..)
    };
    pairs.iter().map(mix).fold(0, u64::wrapping_add)
}

/// Times a row, and reports its mean and its worst frame against the best library, and its mean
/// against the grid.
pub fn compare(report: &mut Report, row: &str, data: &Boxes, motion: Motion, is_queried: bool) {
    let count = data.bounds.len();
    // Enough for any upkeep that comes round now and then.
    let frames = match motion {
        Motion::FewMove | Motion::FewTeleport => 200,
        _ => 70,
    };
    let rounds = match count {
        ..3000 => 15,
        3000..30_000 => 5,
        _ => 3,
    };
    let mut players = players(motion, is_queried);
    if is_queried && !broccoli::can_query(&data.bounds) {
        players.retain(|player| player.name != "broccoli");
    }
    // What the first to play each frame answered.
    let mut answers = Vec::new();
    let mut correct = true;
    let mut play = |player: &mut Player, frames: usize, is_checked: bool| {
        let mut script = Script::new(data, motion);
        let mut finder = (player.make)();
        finder.start(&data.bounds);
        for frame in 0..WARM_UP + frames {
            script.advance();
            let (sum, seconds) = timed(|| {
                finder.frame(&script.boxes.bounds, script.change());
                is_queried.then(|| finder.ask(data.queries[frame]))
            });
            if frame >= WARM_UP {
                player
                    .times
                    .note(frame - WARM_UP, seconds * 1e9 / count as f64);
            }
            if is_checked {
                let answer = (digest(&finder.pairs()), sum);
                answers.resize(answers.len().max(frame + 1), answer);
                if answers[frame] != answer && std::mem::replace(&mut correct, false) {
                    eprintln!(
                        "{row} {}: {} and k14 differ in frame {frame}",
                        data.name, player.name
                    );
                }
            }
        }
    };

    for player in &mut players {
        play(player, HEAT, true);
        play(player, HEAT, false);
    }
    let is_library = |player: &Player| !["k14", GRID].contains(&player.name);
    for _ in 0..rounds {
        // Decided afresh each round, since a way that starts well may decay. Small rows are quick
        // to play and noisy to time, so all stay in.
        let libraries = players.iter().filter(|player| is_library(player));
        let best = libraries
            .map(|player| player.times.mean())
            .fold(f64::MAX, f64::min);
        for player in &mut players {
            if count < 3000 || !is_library(player) || player.times.mean() <= HOPELESS * best {
                play(player, frames, !player.has_played_all);
                player.has_played_all = true;
            }
        }
    }

    let mut report_against =
        |suffix: &str, rivals: &dyn Fn(&Player) -> bool, time: fn(&FrameTimes) -> f64| {
            let rivals = players.iter().filter(|player| rivals(player));
            let (names, times): (Vec<&str>, Vec<f64>) = std::iter::once(&players[0])
                .chain(rivals)
                .map(|player| (player.name, time(&player.times)))
                .unzip();
            if names.len() > 1 {
                report.row(
                    &format!("{row}{suffix}"),
                    &data.name,
                    &names,
                    &times,
                    correct,
                );
            }
        };
    report_against("", &is_library, FrameTimes::mean);
    report_against(
        ".worst",
        &|player| is_library(player) && player.has_played_all,
        FrameTimes::worst,
    );
    report_against(".grid", &|player| player.name == GRID, FrameTimes::mean);
}

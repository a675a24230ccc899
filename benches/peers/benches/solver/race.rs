//! Plays a row in each engine by turns, and reports the times and the quality.

use k14_geom::Vec2;
use k14_peers::{FrameTimes, Report, on_threads, seconds};

use crate::engines::{BUILDERS, Builder, NAMES};
use crate::figure::Figure;
use crate::moment::Moment;
use crate::options::Options;
use crate::rows::Row;

const SLOWEST_SHOWN: usize = 5;

/// What came of playing a row once.
#[derive(Default)]
struct Played {
    /// Of each timed step, with its edits.
    milliseconds: Vec<f64>,
    quality: Vec<Figure>,
    /// Where each body ended.
    ending: Vec<Vec2>,
}

/// One engine's rounds.
struct Player {
    name: &'static str,
    build: Builder,
    rounds: Vec<Played>,
}

fn play(row: &Row, build: Builder, threads: usize, is_judged: bool) -> Played {
    let script = &row.script;
    on_threads(threads, || {
        let mut engine = build(&script.scene);
        let mut played = Played::default();
        for step in 0..script.timed.end {
            if is_judged && step == script.timed.start {
                let awake = script
                    .sleepers
                    .clone()
                    .filter(|&body| !engine.is_asleep(body));
                assert_eq!(awake.count(), 0, "sleepers are still awake in {}", row.name);
            }
            let time = seconds(|| {
                for &edit in script.edits(step) {
                    engine.edit(edit);
                }
                engine.step();
            });
            if step < script.timed.start {
                continue;
            }
            played.milliseconds.push(1e3 * time);
            let steps_left = script.timed.end - 1 - step;
            if is_judged && steps_left.is_multiple_of(row.judge_every) {
                played.judge(row, &Moment::new(script, &*engine, step + 1));
            }
        }
        played
    })
}

impl Played {
    fn judge(&mut self, row: &Row, moment: &Moment) {
        let figures = (row.judge)(moment);
        if self.quality.is_empty() {
            self.quality = figures;
        } else {
            for (kept, now) in self.quality.iter_mut().zip(figures) {
                kept.merge(now);
            }
        }
        if moment.steps == row.script.timed.end {
            let position = |&body| moment.engine.position(body);
            self.ending = moment.present.iter().map(position).collect();
        }
    }
}

impl Player {
    /// Every round goes the same way, so only the first is judged. That also leaves the others'
    /// caches undisturbed.
    fn judged(&self) -> &Played {
        &self.rounds[0]
    }

    fn times(&self) -> FrameTimes {
        let mut times = FrameTimes::default();
        for round in &self.rounds {
            for (step, &time) in round.milliseconds.iter().enumerate() {
                times.note(step, time);
            }
        }
        times
    }

    fn print_slowest(&self, row: &Row) {
        let least = |index: usize| {
            let times = self.rounds.iter().map(|round| round.milliseconds[index]);
            times.fold(f64::INFINITY, f64::min)
        };
        let mut steps: Vec<(usize, f64)> = (row.script.timed.clone().enumerate())
            .map(|(index, step)| (step, least(index)))
            .collect();
        steps.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        let slowest = steps
            .iter()
            .take(SLOWEST_SHOWN)
            .map(|(step, time)| format!("#{step} {time:.3}"));
        println!(
            "    slowest steps of {}: {}",
            self.name,
            Vec::from_iter(slowest).join(", ")
        );
    }
}

pub fn race(report: &mut Report, row: &Row, options: &Options) {
    let engines = if options.is_alone { 1 } else { row.engines };
    let mut players: Vec<Player> = (NAMES.into_iter().zip(BUILDERS).take(engines))
        .map(|(name, build)| Player {
            name,
            build,
            rounds: Vec::new(),
        })
        .collect();
    for round in 0..options.rounds.unwrap_or(row.rounds) {
        for player in &mut players {
            let is_judged = round == 0 && !options.is_alone;
            player
                .rounds
                .push(play(row, player.build, row.threads, is_judged));
        }
    }
    if let [alone] = &players[..] {
        let (mean, worst) = (alone.times().mean(), alone.times().worst());
        println!(
            "{:<18} {:<15} k14 alone: mean {mean:.4}, worst {worst:.4}",
            row.name, row.data
        );
    } else {
        compare(report, row, &players);
    }
    if options.shows_slowest_steps {
        for player in &players {
            player.print_slowest(row);
        }
    }
}

fn compare(report: &mut Report, row: &Row, players: &[Player]) {
    let (ours, box2d) = (players[0].judged(), players[1].judged());
    let holds = ours
        .quality
        .iter()
        .zip(&box2d.quality)
        .all(|(ours, theirs)| ours.holds(theirs));
    let is_repeatable =
        row.threads == 1 || play(row, players[0].build, 1, true).ending == ours.ending;
    let mut line = |name: &str, statistic: fn(&FrameTimes) -> f64| {
        let times = Vec::from_iter(players.iter().map(|player| statistic(&player.times())));
        report.row(name, &row.data, &NAMES, &times, holds && is_repeatable);
    };
    line(row.name, FrameTimes::mean);
    line(&format!("{}.worst", row.name), FrameTimes::worst);
    for index in 0..ours.quality.len() {
        let each = players.iter().map(|player| &player.judged().quality[index]);
        Figure::print(&Vec::from_iter(each));
    }
}

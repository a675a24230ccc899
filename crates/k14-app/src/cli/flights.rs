//! `fly`, `solve` and `verify`.

use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use k14_game::{
    Autopilot, Game, Input, Outcome, RULES_REVISION, Replay, SearchState, Stuck, Ticks, Verdict,
};

use super::arguments::{Output, Planet};
use super::report::{Finding, log_tick, report};
use super::status::Status;
use crate::campaign::usual_options;
use crate::files::{self, Loaded};
use crate::proofs;
use crate::terminal::warn;

/// How much is searched between updates of the progress bar.
const SEARCH_STEP: Ticks = Ticks(300);
/// How long past the timeout a step that has begun is waited for.
const LAST_STEP: Duration = Duration::from_millis(250);

pub fn fly(planet: &Planet, script: &Path, output: &Output) -> Result<Status> {
    let inputs = Input::parse_script(&files::read_text(script)?)
        .with_context(|| script.display().to_string())?;
    let loaded = files::find_level(&planet.level)?;
    play_and_report(start(&loaded, planet), &inputs, output)
}

pub fn solve(planet: &Planet, timeout_seconds: u32, pace: f32, output: &Output) -> Result<Status> {
    let deadline = Instant::now() + Duration::from_secs(timeout_seconds.into());
    let loaded = files::find_level(&planet.level)?;
    let game = start(&loaded, planet);
    output
        .out
        .as_deref()
        .map_or(Ok(()), files::check_replay_output)?;
    let style = ProgressStyle::with_template("searching {bar:40} {pos}% of the way, {elapsed}")?;
    let bar = ProgressBar::new(100).with_style(style);
    let reports = search_in_background(game.clone(), pace);
    let mut stuck = None;
    let win = loop {
        let left = deadline.saturating_duration_since(Instant::now());
        let Ok(report) = reports.recv_timeout(left + LAST_STEP) else {
            break None;
        };
        stuck = report.stuck;
        match report.state {
            SearchState::Searching(part) if Instant::now() < deadline => {
                bar.set_position((part * 100.0) as u64);
            }
            SearchState::Won(inputs) => break Some(inputs),
            _ => break None,
        }
    };
    bar.finish_and_clear();
    if let Some(inputs) = win {
        return play_and_report(game, &inputs, output);
    }
    let why = match stuck {
        Some(stuck) => stuck.to_string(),
        None => "it ran out of time".into(),
    };
    warn(format_args!("not proven: {why}"));
    if !planet.reverse_gravity {
        mention_proof(&loaded);
    }
    if output.json {
        report(&game, Some(Finding::Stuck(why)), true)?;
    }
    Ok(Status::No)
}

/// For a planet that the autopilot could not win.
fn mention_proof(planet: &Loaded) {
    match (proofs::authors(planet), planet.level.proof()) {
        (Ok(Some(win)), Some(name)) => warn(format_args!(
            "note: it can be won all the same: its proof, {name}, does so in {}",
            win.length()
        )),
        (Err(fault), _) => warn(format_args!("warning: {fault}")),
        _ => {}
    }
}

/// How a search stands after a step.
struct Progress {
    state: SearchState,
    stuck: Option<Stuck>,
}

/// One step can take seconds on a heavy planet, so the search has a thread that can be left behind. It
/// ends once nothing is listening.
fn search_in_background(game: Game, pace: f32) -> Receiver<Progress> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let mut autopilot = Autopilot::with_pace(&game, pace);
        loop {
            let state = autopilot.search(SEARCH_STEP);
            let is_over = !matches!(state, SearchState::Searching(_));
            let stuck = autopilot.stuck();
            if sender.send(Progress { state, stuck }).is_err() || is_over {
                return;
            }
        }
    });
    receiver
}

pub fn verify(path: &Path, as_json: bool) -> Result<Status> {
    files::refuse_pack(path, "a replay")?;
    match files::read_replay(path)?.verify() {
        Verdict::Same(game) => {
            report(&game, Some(Finding::Verified(true)), as_json)?;
            Ok(Status::Done)
        }
        Verdict::Differs { second, game, .. } => {
            warn(format_args!(
                "the replay differs from the simulation in second {second}"
            ));
            report(&game, Some(Finding::DiffersInSecond(second)), as_json)?;
            Ok(Status::No)
        }
        Verdict::OtherRules(revision) => {
            warn(format_args!(
                "the replay was recorded under rules revision {revision} and this is \
                 {RULES_REVISION}; `k14 watch` still plays it"
            ));
            Ok(Status::OtherRules)
        }
        Verdict::LevelRefused(error) => {
            warn(format_args!(
                "this k14 cannot simulate the replay's level; `k14 watch` still plays it\n{error}"
            ));
            Ok(Status::OtherRules)
        }
        _ => Ok(Status::No),
    }
}

fn start(Loaded { level, .. }: &Loaded, planet: &Planet) -> Game {
    Game::new(
        level,
        usual_options(level).reverse_gravity(planet.reverse_gravity),
    )
}

/// Only another proof may take the place of the level's.
fn save(replay: &Replay, path: &Path) -> Result<()> {
    if !files::is_a_proof(path) {
        return files::write_output(path, &replay.to_bytes());
    }
    if let Err(why) = proofs::judge(replay, replay.level()) {
        bail!(
            "--out {} is the level's proof, and this flight {why}; choose another name",
            path.display()
        );
    }
    if let Some(kept) = files::replace_proof(path, replay)? {
        warn(format_args!(
            "note: the earlier proof is kept as {}",
            kept.display()
        ));
    }
    Ok(())
}

/// Plays the inputs in a fresh game, and says how it went.
fn play_and_report(mut game: Game, inputs: &[Input], output: &Output) -> Result<Status> {
    // Scripts start before the first tick.
    log_tick(&game, output.events);
    for &input in inputs {
        if game.outcome() != Outcome::Flying {
            break;
        }
        game.tick(input);
        log_tick(&game, output.events);
    }
    if let Some(path) = &output.out {
        files::check_replay_output(path)?;
        let replay = Replay::record(game.level(), game.options(), inputs);
        save(&replay, path)?;
        if replay.length() < game.ticks() {
            warn(format_args!(
                "note: a replay of so many entities holds only the first {}",
                replay.length()
            ));
        }
    }
    report(&game, None, output.json)?;
    Ok(Status::Done)
}

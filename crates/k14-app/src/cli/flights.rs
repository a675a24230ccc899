//! `fly`, `solve` and `verify`.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use k14_game::{
    Autopilot, Game, Input, Outcome, RULES_REVISION, Replay, SearchState, Ticks, Verdict,
};

use super::arguments::{Output, Planet};
use super::report::{Finding, log_tick, report};
use super::status::Status;
use crate::campaign::usual_options;
use crate::files;
use crate::terminal::warn;

/// How much is searched between updates of the progress bar.
const SEARCH_STEP: Ticks = Ticks(300);

pub fn fly(planet: &Planet, script: &Path, logs_events: bool, output: &Output) -> Result<Status> {
    let inputs = Input::parse_script(&files::read_text(script)?)
        .with_context(|| script.display().to_string())?;
    play_and_report(start(planet)?, &inputs, logs_events, output)
}

pub fn solve(planet: &Planet, timeout_seconds: u32, output: &Output) -> Result<Status> {
    let game = start(planet)?;
    output
        .out
        .as_deref()
        .map_or(Ok(()), files::check_replay_output)?;
    let (began, timeout) = (Instant::now(), Duration::from_secs(timeout_seconds.into()));
    let style = ProgressStyle::with_template("searching {bar:40} {pos}% of the way, {elapsed}")?;
    let bar = ProgressBar::new(100).with_style(style);
    let mut autopilot = Autopilot::new(&game);
    let ending = loop {
        match autopilot.search(SEARCH_STEP) {
            SearchState::Searching(part) if began.elapsed() < timeout => {
                bar.set_position((part * 100.0) as u64);
            }
            ending => break ending,
        }
    };
    bar.finish_and_clear();
    if let SearchState::Won(inputs) = ending {
        return play_and_report(game, &inputs, false, output);
    }
    let why = match autopilot.stuck() {
        Some(stuck) => stuck.to_string(),
        None => "it ran out of time".into(),
    };
    warn(format_args!("not proven: {why}"));
    if output.json {
        report(&game, Some(Finding::Stuck(why)), true)?;
    }
    Ok(Status::No)
}

pub fn verify(path: &Path, as_json: bool) -> Result<Status> {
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

fn start(planet: &Planet) -> Result<Game> {
    let level = files::find_level(&planet.level)?.level;
    let options = usual_options(&level).reverse_gravity(planet.reverse_gravity);
    Ok(Game::new(&level, options))
}

/// Plays the inputs in a fresh game, and says how it went.
fn play_and_report(
    mut game: Game,
    inputs: &[Input],
    logs_events: bool,
    output: &Output,
) -> Result<Status> {
    for &input in inputs {
        if game.outcome() != Outcome::Flying {
            break;
        }
        game.tick(input);
        log_tick(&game, logs_events);
    }
    if let Some(path) = &output.out {
        files::check_replay_output(path)?;
        let replay = Replay::record(game.level(), game.options(), inputs);
        files::write_output(path, &replay.to_bytes())?;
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

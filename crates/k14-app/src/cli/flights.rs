//! `fly`, `solve` and `verify`.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use k14_game::{
    Autopilot, Event, Game, Happening, Input, Kind, Outcome, RULES_REVISION, Replay, SearchState,
    Ticks, Verdict,
};
use serde_json::{Value, json};

use super::arguments::{Output, Planet};
use super::{Status, options_for, say, warn};
use crate::files;

fn start(planet: &Planet) -> Result<Game> {
    let level = files::find_level(&planet.level)?.level;
    Ok(Game::new(
        &level,
        options_for(&level).reverse_gravity(planet.reverse_gravity),
    ))
}

pub fn fly(planet: &Planet, script: &Path, log_events: bool, output: &Output) -> Result<()> {
    let inputs = Input::parse_script(&files::read_text(script)?)
        .with_context(|| script.display().to_string())?;
    finish(start(planet)?, &inputs, log_events, output)
}

pub fn solve(planet: &Planet, timeout: u32, output: &Output) -> Result<Status> {
    let (game, began) = (start(planet)?, Instant::now());
    let bar = ProgressBar::new(100).with_style(ProgressStyle::with_template(
        "searching {bar:40} {pos}% of the way, {elapsed}",
    )?);
    let mut autopilot = Autopilot::new(&game);
    let ending = loop {
        match autopilot.search(Ticks(300)) {
            SearchState::Searching(part) if began.elapsed().as_secs() < timeout.into() => {
                bar.set_position((part * 100.0) as u64)
            }
            ending => break ending,
        }
    };
    bar.finish_and_clear();
    if let SearchState::Won(inputs) = ending {
        return finish(game, &inputs, false, output).map(|()| Status::Done);
    }
    let why = autopilot
        .stuck()
        .map_or("it ran out of time".into(), |stuck| stuck.to_string());
    warn(format_args!("not proven: {why}"));
    if output.json {
        report(&game, true, Some(("stuck", why.into())));
    }
    Ok(Status::No)
}

pub fn verify(path: &Path, json: bool) -> Result<Status> {
    Ok(match files::read_replay(path)?.verify() {
        Verdict::Same(game) => {
            report(&game, json, Some(("verified", true.into())));
            Status::Done
        }
        Verdict::Differs { second, game, .. } => {
            warn(format_args!(
                "the replay differs from the simulation in second {second}"
            ));
            report(&game, json, Some(("differs_in_second", second.into())));
            Status::No
        }
        Verdict::OtherRules(revision) => {
            warn(format_args!(
                "the replay was recorded under rules revision {revision} and this is {RULES_REVISION}; `k14 watch` still plays it"
            ));
            Status::OtherRules
        }
        _ => Status::No,
    })
}

/// Plays the inputs in a fresh game, and says how it went.
fn finish(mut game: Game, inputs: &[Input], log_events: bool, output: &Output) -> Result<()> {
    for &input in inputs {
        if game.outcome() != Outcome::Flying {
            break;
        }
        game.tick(input);
        let now = game.ticks();
        game.events()
            .iter()
            .filter(|_| log_events)
            .for_each(|event| warn(format_args!("{} {}", now.0, describe(&game, event))));
        let messages = game
            .script_messages()
            .iter()
            .filter(|message| message.tick == now && (message.is_failure || log_events));
        messages.for_each(|message| warn(format_args!("{} script: {}", now.0, message.text)));
    }
    if let Some(path) = &output.out {
        files::write_atomically(
            path,
            &Replay::record(game.level(), game.options(), inputs).to_bytes(),
        )?;
    }
    report(&game, output.json, None);
    Ok(())
}

fn describe(game: &Game, event: &Event) -> String {
    let what = match (event.happening, event.kind) {
        (Happening::Fired, _) => "fired".into(),
        (Happening::Hit(other), _) => {
            format!(
                "hit {} at {:.2}",
                other.map_or("surface", |kind| game.level().name_of(kind)),
                event.at
            )
        }
        (Happening::Died, _) => "died".into(),
        (Happening::LeftAtmosphere, _) => "left the atmosphere".into(),
        (Happening::Activated, Kind::Tractor) => "lifted the orb".into(),
        (Happening::Activated, Kind::Fuel) => "collected".into(),
        (Happening::ExtraShip, _) => "earned".into(),
        (other, _) => format!("{other:?}").to_lowercase(),
    };
    format!("{} {what}", game.level().name_of(event.kind))
}

fn report(game: &Game, as_json: bool, extra: Option<(&str, Value)>) {
    let frame = game.frame();
    let outcome = format!("{:?}", frame.outcome).to_lowercase();
    if !as_json {
        return say(format_args!(
            "{outcome} after {}: score {}, fuel {:.0}, ships lost {}",
            frame.tick, frame.score, frame.fuel, frame.ships_lost
        ));
    }
    // Going through text gives an f32's shortest form, not the long tail of its f64 twin.
    let number = |value: f32| (value + 0.0).to_string().parse::<f64>().unwrap_or_default();
    let ship = game.ship().map(|ship| {
        let ([x, y], [vx, vy]) = (ship.pose.position.to_array().map(number), ship.velocity.to_array().map(number));
        json!({"x": x, "y": y, "vx": vx, "vy": vy, "angle": number(ship.pose.rotation.angle().to_degrees())})
    });
    let state = format!("{:?}", frame.orb).to_lowercase();
    let orb = frame.find(Kind::Orb).map(
        |orb| json!({"x": number(orb.position.x), "y": number(orb.position.y), "state": state}),
    );
    let mut object = json!({
        "outcome": outcome, "ticks": frame.tick.0, "score": frame.score, "fuel": number(frame.fuel), "ships_lost": frame.ships_lost,
        "checksum": format!("{:016x}", game.checksum()), "ship": ship, "orb": orb,
    });
    extra
        .into_iter()
        .for_each(|(key, value)| object[key] = value);
    say(object);
}

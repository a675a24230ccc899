//! What `fly`, `solve` and `verify` print. Programs read it, so docs/formats.md fixes its keys.

use std::collections::BTreeMap;

use anyhow::Result;
use k14_game::{Event, Game, Happening, Kind};
use serde::Serialize;

use crate::ending::cause_of_ending;
use crate::kinds::look_of;
use crate::terminal::{say, warn};

/// The key that one command adds to the report.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Finding {
    Verified(bool),
    DiffersInSecond(u32),
    Stuck(String),
}

#[derive(Serialize)]
struct Report<'a> {
    checksum: String,
    fuel: f32,
    orb: Option<Orb>,
    outcome: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    lost_to: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    score: u32,
    ship: Option<Ship>,
    ships_lost: u32,
    things: BTreeMap<&'a str, Thing>,
    ticks: u32,
    #[serde(flatten)]
    finding: Option<Finding>,
}

#[derive(Serialize)]
struct Ship {
    /// In degrees.
    angle: f32,
    vx: f32,
    vy: f32,
    x: f32,
    y: f32,
}

#[derive(Serialize)]
struct Orb {
    state: String,
    x: f32,
    y: f32,
}

/// A rock or an entity that has an id.
#[derive(Serialize)]
struct Thing {
    /// In degrees.
    angle: f32,
    area: f32,
    x: f32,
    y: f32,
}

/// Prints how a game stands, as a sentence or as one JSON object.
pub fn report(game: &Game, finding: Option<Finding>, as_json: bool) -> Result<()> {
    let frame = game.frame();
    let outcome = format!("{:?}", frame.outcome).to_lowercase();
    if !as_json {
        say(format_args!(
            "{outcome} after {}: score {}, fuel {}, ships lost {}",
            frame.tick,
            frame.score,
            frame.whole_fuel(),
            frame.ships_lost
        ));
        if let Some(why) = cause_of_ending(&frame) {
            let stop = if why.ends_with(char::is_alphanumeric) {
                "."
            } else {
                ""
            };
            warn(format_args!("{why}{stop}"));
        }
        return Ok(());
    }
    let ship = game.ship().map(|ship| Ship {
        angle: unsigned_zero(ship.pose.rotation.angle().to_degrees()),
        vx: unsigned_zero(ship.velocity.x),
        vy: unsigned_zero(ship.velocity.y),
        x: unsigned_zero(ship.pose.position.x),
        y: unsigned_zero(ship.pose.position.y),
    });
    let orb = frame.find(Kind::Orb).map(|orb| Orb {
        state: format!("{:?}", frame.orb).to_lowercase(),
        x: unsigned_zero(orb.position.x),
        y: unsigned_zero(orb.position.y),
    });
    let things = game.things().map(|(id, thing)| {
        let thing = Thing {
            angle: unsigned_zero(thing.angle.to_degrees()),
            area: unsigned_zero(thing.area),
            x: unsigned_zero(thing.position.x),
            y: unsigned_zero(thing.position.y),
        };
        (id, thing)
    });
    say(serde_json::to_string(&Report {
        checksum: format!("{:016x}", game.checksum()),
        fuel: unsigned_zero(frame.fuel),
        orb,
        outcome,
        lost_to: frame.loss().map(|why| format!("{why:?}").to_lowercase()),
        reason: frame.reason.as_deref(),
        score: frame.score,
        ship,
        ships_lost: frame.ships_lost,
        things: things.collect(),
        ticks: frame.tick.0,
        finding,
    })?);
    Ok(())
}

/// Turns -0.0 into 0.0, and leaves any other number as it is.
fn unsigned_zero(number: f32) -> f32 {
    number + 0.0
}

/// Logs the scripts that failed in the last tick; and, if asked, its events and what scripts
/// printed.
pub fn log_tick(game: &Game, logs_events: bool) {
    let now = game.ticks();
    if logs_events {
        for event in game.events() {
            warn(format_args!("{} {}", now.0, describe(game, event)));
        }
    }
    for message in game.script_messages() {
        if message.tick == now && (message.is_failure || logs_events) {
            warn(format_args!("{} script: {}", message.tick.0, message.text));
        }
    }
}

fn describe(game: &Game, event: &Event) -> String {
    let name_of = |kind| game.level().name_of(kind);
    let placed = |what: &str| format!("{what} at {:.2}", event.at);
    let what = match event.happening {
        Happening::Hit(other) => {
            let other = other.map_or("surface", name_of);
            placed(&format!("hit {other}"))
        }
        Happening::LeftAtmosphere => "left the atmosphere".into(),
        Happening::Activated => look_of(event.kind).activated.into(),
        Happening::ExtraShip => "earned".into(),
        Happening::Exploded => placed("exploded"),
        Happening::Crumbled => placed("crumbled"),
        Happening::CameLoose => placed("came loose"),
        Happening::Landed => placed("landed"),
        Happening::Grabbed => placed("picked up"),
        Happening::Released => placed("let go"),
        Happening::Played(sound) => placed(&format!("played {}", sound.name())),
        // Its kind says nothing of what the joint held.
        Happening::Snapped => return placed("joint snapped"),
        // "fired", "died" and the like.
        other => format!("{other:?}").to_lowercase(),
    };
    format!("{} {what}", name_of(event.kind))
}

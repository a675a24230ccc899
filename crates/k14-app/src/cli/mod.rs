//! The command line.

mod arguments;
mod flights;
mod pictures;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use arguments::{Arguments, Command};
use clap::Parser;
use k14_game::{Generator, Level, Options};

use crate::files::{self, Faults};
use crate::store::Store;
use crate::terminal::{plain, say, warn};
use crate::ui::App;

/// How a command ended. The numbers are its exit status.
#[derive(Clone, Copy, PartialEq)]
enum Status {
    Done = 0,
    No = 1,
    BadInput = 2,
    OtherRules = 3,
}

fn complain(error: &anyhow::Error) -> Status {
    warn(
        error
            .downcast_ref::<Faults>()
            .map_or_else(|| format!("error: {error:#}"), Faults::to_string),
    );
    Status::BadInput
}

pub fn main() -> ExitCode {
    ExitCode::from(run(Arguments::parse().command).unwrap_or_else(|error| complain(&error)) as u8)
}

/// The usual options for a level: a built-in planet has its own number.
pub(crate) fn options_for(level: &Level) -> Options {
    Options::default().planet_number(level.number().unwrap_or(1))
}

fn run(command: Option<Command>) -> Result<Status> {
    let new_app = || App::new(Store::open(Store::usual_folders()));
    match command {
        None => crate::window::run(new_app())?,
        Some(Command::Play { planet, at, debug }) => {
            let loaded = files::find_level(&planet.level)?;
            let mut options = options_for(&loaded.level).reverse_gravity(planet.reverse_gravity);
            if let Some(at) = at {
                if loaded.level.planet().is_solid(at) || at.y > loaded.level.planet().bounds().max.y
                {
                    bail!(
                        "--at {},{} is inside rock or above the atmosphere; `k14 render` draws a map with a scale",
                        at.x,
                        at.y
                    );
                }
                options = options.start_at(at);
            }
            let mut app = new_app();
            app.play(loaded, options, debug);
            crate::window::run(app)?;
        }
        Some(Command::Watch { replay }) => {
            let (replay, mut app) = (files::read_replay(&replay)?, new_app());
            app.watch(&replay);
            crate::window::run(app)?;
        }
        Some(Command::Levels { json }) => list_levels(json),
        Some(Command::Check { levels }) => return Ok(check(&levels)),
        Some(Command::Fly {
            planet,
            inputs,
            events,
            output,
        }) => flights::fly(&planet, &inputs, events, &output)?,
        Some(Command::Solve {
            planet,
            timeout,
            output,
        }) => return flights::solve(&planet, timeout, &output),
        Some(Command::Verify { replay, json }) => return flights::verify(&replay, json),
        Some(Command::Render(request)) => pictures::render(&request)?,
        Some(Command::Import { map, out }) => import(&map, &out)?,
        Some(Command::Generate {
            seed,
            out,
            difficulty,
        }) => {
            let mut generator = Generator::new(seed, difficulty);
            let proof = (0..100)
                .find_map(|_| generator.attempt())
                .context("that seed gave no winnable planet; try another")?;
            files::write_atomically(&out, proof.level().text().as_bytes())?;
            say(format_args!(
                "{}: {}, which the autopilot won in {}",
                out.display(),
                proof.level().name(),
                proof.length()
            ));
        }
    }
    Ok(Status::Done)
}

fn list_levels(json: bool) {
    let numbered = (1..).zip(Level::campaign());
    if json {
        let describe = |(number, level): (u32, &Level)| serde_json::json!({"number": number, "name": level.name(), "about": level.about()});
        say(serde_json::Value::from_iter(numbered.map(describe)));
    } else {
        numbered.for_each(|(number, level)| {
            say(format_args!(
                "{number:>2}  {:<15} {}",
                level.name(),
                level.about()
            ))
        });
    }
}

fn check(levels: &[PathBuf]) -> Status {
    let mut status = Status::Done;
    for path in levels {
        match files::find_level(path) {
            Ok(loaded) => say(format_args!(
                "{}: ok ({}, {} entities)",
                plain(&path.to_string_lossy()),
                loaded.level.name(),
                loaded.level.entities().len()
            )),
            Err(error) => status = complain(&error),
        }
    }
    status
}

fn import(map: &Path, out: &Path) -> Result<()> {
    if !files::has_extension(map, "tmx") || files::has_extension(out, "tmx") {
        bail!("import reads a .tmx map and writes a .toml level");
    }
    let loaded = files::read_level(map)?;
    files::write_atomically(out, loaded.level.text().as_bytes())?;
    say(format_args!("{}: {}", out.display(), loaded.level.name()));
    if loaded.sources.len() > 1
        && files::folder_of(map).canonicalize()? != files::folder_of(out).canonicalize()?
    {
        warn("note: copy the map's scripts to the level's folder too");
    }
    Ok(())
}

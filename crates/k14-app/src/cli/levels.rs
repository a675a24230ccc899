//! `levels`, `check`, `import` and `generate`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use k14_game::{Chapter, Difficulty, Level};
use serde_json::{Value, json};

use super::status::{Status, complain};
use crate::files::{self, Loaded, Pack, Scrutiny, folder_of, has_extension};
use crate::proofs;
use crate::terminal::{plain, say, warn};

pub fn list(as_json: bool) -> Status {
    if as_json {
        list_by_number()
    } else {
        list_by_chapter()
    }
    Status::Done
}

fn list_by_number() {
    let rows = (1..).zip(Level::campaign()).map(|(number, level)| {
        let place = Level::in_order_of_play().position(|it| it.name() == level.name());
        json!({
            "number": number,
            "name": level.name(),
            "about": level.about(),
            "chapter": level.chapter().map(|chapter| chapter.number),
            "place": place.map(|index| index + 1),
        })
    });
    say(Value::from_iter(rows));
}

fn list_by_chapter() {
    let names = Level::campaign()
        .iter()
        .map(|level| level.name().chars().count());
    let width = names.max().unwrap_or(0);
    let mut place = 0;
    for chapter in Chapter::all() {
        let gap = if place == 0 { "" } else { "\n" };
        say(format_args!(
            "{gap}Chapter {}: {}",
            chapter.number, chapter.name
        ));
        for level in chapter.planets() {
            place += 1;
            let (name, about) = (level.name(), level.about());
            say(format_args!("{place:>2}  {name:<width$}  {about}"));
        }
    }
}

pub fn check(paths: &[PathBuf]) -> Status {
    let statuses = paths.iter().map(|path| match files::find_manifest(path) {
        Some(manifest) => check_pack(path, &manifest).unwrap_or_else(|error| complain(&error)),
        None => check_planet(path),
    });
    statuses.fold(Status::Done, |worst, status| match status {
        Status::Done => worst,
        _ => status,
    })
}

/// Its `pack.toml`, then each planet that can be found, and then a line for the whole.
fn check_pack(path: &Path, manifest: &Path) -> Result<Status> {
    let pack = Pack::read(manifest)?;
    if let Err(faults) = pack.require_no_faults() {
        complain(&faults);
    }
    let count = pack.planets().len();
    let found = (0..count).filter_map(|place| pack.path_of(place).ok());
    let sound = found.filter(|it| check_planet(it) == Status::Done).count();
    let path = path.display();
    if sound < count {
        warn(format_args!(
            "{path}: faults in {} of its {count} planets",
            count - sound
        ));
    }
    if sound < count || !pack.is_sound() {
        return Ok(Status::BadInput);
    }
    let noun = if count == 1 { "planet" } else { "planets" };
    say(format_args!(
        "{path}: ok ({}, {count} {noun})",
        pack.title()
    ));
    Ok(Status::Done)
}

fn check_planet(path: &Path) -> Status {
    match summarise(path) {
        Ok(summary) => {
            say(format_args!(
                "{}: ok ({summary})",
                plain(&path.to_string_lossy())
            ));
            Status::Done
        }
        Err(error) => complain(&error),
    }
}

fn summarise(path: &Path) -> Result<String> {
    let planet = files::find_sound_level(path, Scrutiny::Started)?;
    let proof = proofs::authors(&planet)?;
    let proof = proof.map_or(String::new(), |win| {
        format!(", its proof wins in {}", win.length())
    });
    let level = &planet.level;
    Ok(format!(
        "{}, {} entities{proof}",
        level.name(),
        level.entities().len()
    ))
}

pub fn import(map: &Path, out: &Path) -> Result<Status> {
    files::refuse_pack(map, "a Tiled map")?;
    ensure!(
        !has_extension(map, "toml") && map.extension().is_some() && !files::is_map(out),
        "import reads a .tmx or .tmj map and writes a .toml level"
    );
    check_level_output(out)?;
    let Loaded { level, sources, .. } = files::find_sound_level(map, Scrutiny::Read)?;
    files::write_output(out, level.text().as_bytes())?;
    say(format_args!("{}: {}", out.display(), level.name()));
    let has_scripts = sources[1..].iter().any(|it| !files::is_linked_file(it));
    if folder_of(map).canonicalize()? != folder_of(out).canonicalize()? {
        if has_scripts {
            warn("note: copy the map's scripts to the level's folder too");
        }
        if let Some(proof) = level.proof() {
            warn(format_args!(
                "note: copy the map's proof, {proof}, to the level's folder too"
            ));
        }
    }
    Ok(Status::Done)
}

pub fn generate(seed: u64, difficulty: Difficulty, out: &Path) -> Result<Status> {
    check_level_output(out)?;
    let proof = proofs::generate(seed, difficulty, &proofs::Watch::default())
        .context("that seed gave no winnable planet; try another")?;
    files::write_output(out, proof.level().text().as_bytes())?;
    say(format_args!(
        "{}: {}, which the autopilot won in {}",
        out.display(),
        proof.level().name(),
        proof.length()
    ));
    Ok(Status::Done)
}

/// A level under a map's or a replay's name could not be opened again.
fn check_level_output(out: &Path) -> Result<()> {
    ensure!(
        !files::is_map(out) && !files::is_replay(out),
        "--out {} is the name of a map or a replay, and this writes a level; end it in .toml",
        out.display()
    );
    Ok(())
}

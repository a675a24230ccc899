//! Reading a Tiled map as a level. docs/making-planets.md says what each part of a map means.

mod advice;
mod convert;
mod doors;
mod doubts;
mod draft;
mod formats;
mod keys;
mod map;
mod moving;
mod parameters;
mod parts;
mod plan;
mod remarks;
mod roles;
mod values;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use k14_game::{Level, LevelError};

use super::disk::has_extension;
use advice::RAISE_FORMAT;
use convert::Approach;
pub use map::is_linked_file;
use map::{Element, Links, Reading};
pub use remarks::{Remarks, Weight};

/// A level that was a map.
pub struct Imported {
    pub level: Level,
    /// The tilesets, templates and project that were read for it.
    pub links: Vec<PathBuf>,
    pub remarks: Remarks,
}

/// Whether a file has an extension that only maps have.
pub fn is_map(path: &Path) -> bool {
    has_extension(path, "tmx") || has_extension(path, "tmj")
}

/// Tiled also saves maps as `.xml` and `.json`, and no TOML starts as those do.
pub fn holds_map(path: &Path, text: &str) -> bool {
    is_map(path) || (!has_extension(path, "toml") && text.trim_start().starts_with(['<', '{']))
}

/// `parse` reads a level's text, with its scripts.
pub fn read(
    path: &Path,
    text: &str,
    mut parse: impl FnMut(&str) -> Result<Level, LevelError>,
) -> Result<Imported> {
    let map = map::parse(text, "map")
        .with_context(|| format!("{} is not a valid Tiled map", path.display()))?;
    let mut take_as = |reading, format| {
        let (mut links, mut remarks) = (Links::default(), Remarks::about(path));
        let approach = Approach { reading, format };
        let level = attempt(&map, path, approach, &mut parse, &mut links, &mut remarks);
        (level, links, remarks)
    };
    // Format 1 comes first, since a map's own kinds and properties may have any later name.
    let (mut level, mut links, mut remarks) = take_as(Reading::AsShown, 1);

    // Release 1 overlooked much, so it opened maps that have faults as Tiled shows them. Those
    // still play as they did.
    if level.is_none() && has_extension(path, "tmx") {
        (level, ..) = take_as(Reading::AsRelease1, 1);
        if level.is_some() {
            remarks.forgive();
            let words = "until its faults are mended it plays as in release 1, not as Tiled shows";
            remarks.add(Weight::Note, words);
        }
    }
    if level.is_none() && remarks.any_ends_with(RAISE_FORMAT) {
        (level, links, remarks) = take_as(Reading::AsShown, 2);
    }
    let Some(level) = level else {
        return Err((remarks.require_no_faults()).expect_err("a failed attempt gives its reason"));
    };
    Ok(Imported {
        level,
        links: links.files,
        remarks,
    })
}

/// `None` comes with at least one refusal in `remarks`.
fn attempt(
    map: &Element,
    path: &Path,
    approach: Approach,
    parse: &mut impl FnMut(&str) -> Result<Level, LevelError>,
    links: &mut Links,
    remarks: &mut Remarks,
) -> Option<Level> {
    let converted = convert::convert(map, path, approach, links, remarks)
        .map_err(|error| remarks.add(Weight::Refusal, error))
        .ok()?;
    // The reader would only go on to miss whatever was refused.
    if remarks.of(Weight::Refusal).next().is_some() {
        return None;
    }
    let explain = |error: LevelError| {
        for fault in &error.faults {
            let remark = advice::reword(fault, &converted.draft, converted.pixels_per_metre);
            remarks.add(Weight::Refusal, remark);
        }
    };
    parse(&converted.draft.text).map_err(explain).ok()
}

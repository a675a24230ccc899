//! Finding and reading levels, with their scripts.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use k14_game::Level;

use super::disk::{folder_of, has_extension, read_text};
use super::faults::Faults;
use super::tiled;

/// A level, and the files that it came from.
#[derive(Clone)]
pub struct Loaded {
    pub level: Level,
    /// The level's own file and then its scripts; or none, if it is built in or generated.
    pub sources: Vec<PathBuf>,
}

impl Loaded {
    pub fn without_files(level: &Level) -> Self {
        Self {
            level: level.clone(),
            sources: Vec::new(),
        }
    }
}

/// A built-in planet by name, or a file.
pub fn find_level(name: &Path) -> Result<Loaded> {
    let is_file = name.extension().is_some() || name.is_file();
    match name.to_str() {
        Some(name) if !is_file => {
            let level = Level::built_in(name).with_context(|| {
                format!(
                    "`{name}` is neither a built-in planet nor a file; \
                     `k14 levels` lists the planets"
                )
            })?;
            Ok(Loaded::without_files(&level))
        }
        _ => read_level(name),
    }
}

/// Reads a level or a Tiled map. If it is read but will not do, the error is [`Faults`].
pub fn read_level(path: &Path) -> Result<Loaded> {
    let mut origin = path.display().to_string();
    let text = if has_extension(path, "tmx") {
        origin += " (as converted)";
        tiled::convert(path)?
    } else {
        read_text(path)?
    };
    let mut sources = vec![path.to_owned()];
    let mut read_script = |name: &str| {
        let script = find_script(folder_of(path), name)?;
        sources.push(script.clone());
        read_text(&script)
    };
    let level = Level::parse_with(&text, |name| {
        read_script(name).map_err(|error| format!("{error:#}"))
    })
    .map_err(|error| Faults {
        origin,
        text,
        faults: error.faults,
    })?;
    Ok(Loaded { level, sources })
}

/// The name has no `..` in it, but a link could still lead out of the folder.
fn find_script(folder: &Path, name: &str) -> Result<PathBuf> {
    let real_folder = folder.canonicalize()?;
    let script = folder.join(name).canonicalize()?;
    ensure!(
        script.starts_with(real_folder) && script.is_file(),
        "it is not a file inside the level's folder"
    );
    Ok(script)
}

//! The versioned TOML file that settings, progress and scores are each kept in.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::folders::{set_aside, write};
use crate::files;

/// The format that is written.
const FORMAT: i64 = 1;
/// The last line. A file cut at the end of a line is still valid TOML, and only this shows it.
const END: &str = "# end";

/// A value that is kept in a file.
pub struct Saved<T> {
    pub value: T,
    /// `None` if the file must be left alone.
    path: Option<PathBuf>,
}

/// Why a file gave no value.
enum Trouble {
    Missing,
    Unreadable(anyhow::Error),
    Newer,
    Damaged,
}

impl<T: Default + Serialize + DeserializeOwned> Saved<T> {
    /// Reads the file. Failing that, the value is the default, and a notice says what became of the
    /// file.
    pub fn open(path: PathBuf, notices: &mut Vec<String>) -> Self {
        let (value, may_write) = match read(&path) {
            Ok(value) => (value, true),
            Err(trouble) => (T::default(), trouble.clear_the_way(&path, notices)),
        };
        Self {
            value,
            path: may_write.then_some(path),
        }
    }

    pub fn save(&self) -> Result<()> {
        let Some(path) = &self.path else {
            return Ok(());
        };
        let keys = toml::to_string(&self.value)?;
        write(
            path,
            format!("format = {FORMAT}\n{keys}\n{END}\n").as_bytes(),
        )
    }
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<T, Trouble> {
    let text = match files::read_text(path) {
        Ok(text) => text,
        Err(_) if !path.exists() => return Err(Trouble::Missing),
        Err(error) => return Err(Trouble::Unreadable(error)),
    };
    let mut table: toml::Table = text.parse().map_err(|_| Trouble::Damaged)?;
    let format = table.remove("format").and_then(|value| value.as_integer());
    let is_whole = text.lines().any(|line| line.trim() == END);
    // Every format that a release has written keeps an arm here, which brings its table up to date.
    match format {
        Some(1) if is_whole => table.try_into().map_err(|_| Trouble::Damaged),
        Some(format) if format > FORMAT => Err(Trouble::Newer),
        _ => Err(Trouble::Damaged),
    }
}

impl Trouble {
    /// Moves a damaged file aside. Returns whether writing to its path would now lose nothing.
    fn clear_the_way(self, path: &Path, notices: &mut Vec<String>) -> bool {
        let name = path.display();
        let why_it_stays = match self {
            Self::Missing => return true,
            Self::Unreadable(error) => format!("{error:#}; it is left as it is"),
            Self::Newer => format!(
                "{name} is from a newer k14, so it is left as it is and nothing is saved to it"
            ),
            Self::Damaged => match set_aside(path) {
                Ok(aside) => {
                    let aside = aside.display();
                    notices.push(format!("{name} was damaged, and has been kept as {aside}"));
                    return true;
                }
                Err(error) => format!(
                    "{name} is damaged and cannot be moved ({error}), so it is left as it is"
                ),
            },
        };
        notices.push(why_it_stays);
        false
    }
}

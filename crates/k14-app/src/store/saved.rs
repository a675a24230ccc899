use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::files;

const FORMAT: i64 = 1;
/// The last line. A file cut at the end of a line is still valid TOML, and only this shows it.
const END: &str = "# end";

/// A value that is kept in a versioned TOML file.
pub struct Saved<T> {
    pub value: T,
    /// `None` if the file must be left alone.
    path: Option<PathBuf>,
}

pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    std::fs::create_dir_all(files::folder_of(path))
        .with_context(|| format!("cannot write {}", path.display()))?;
    files::write_atomically(path, bytes)
}

/// Renames a damaged file, to a name that no earlier one has.
pub(super) fn set_aside(path: &Path) -> Result<PathBuf> {
    let aside = (1..)
        .map(|count| path.with_added_extension(format!("damaged-{count}")))
        .find(|aside| !aside.exists())
        .unwrap_or_default();
    std::fs::rename(path, &aside)?;
    Ok(aside)
}

impl<T: Default + Serialize + DeserializeOwned> Saved<T> {
    pub fn open(path: PathBuf, notices: &mut Vec<String>) -> Self {
        let name = path.display().to_string();
        let mut fresh = |path: Option<PathBuf>, notice: Option<String>| {
            notices.extend(notice);
            Self {
                value: T::default(),
                path,
            }
        };
        let text = match files::read_text(&path) {
            Ok(text) => text,
            Err(_) if !path.exists() => return fresh(Some(path), None),
            Err(error) => return fresh(None, Some(format!("{error:#}; it is left as it is"))),
        };
        let mut table: toml::Table = text.parse().unwrap_or_default();
        let format = table
            .remove("format")
            .and_then(|format| format.as_integer());
        if format > Some(FORMAT) {
            return fresh(
                None,
                Some(format!(
                    "{name} is from a newer k14, so it is left as it is and nothing is saved to it"
                )),
            );
        }
        match table
            .try_into()
            .ok()
            .filter(|_| format == Some(FORMAT) && text.lines().any(|line| line.trim() == END))
        {
            Some(value) => Self {
                value,
                path: Some(path),
            },
            None => match set_aside(&path) {
                Ok(aside) => fresh(
                    Some(path),
                    Some(format!(
                        "{name} was damaged, and has been kept as {}",
                        aside.display()
                    )),
                ),
                Err(error) => fresh(
                    None,
                    Some(format!(
                        "{name} is damaged and cannot be moved ({error}), so it is left as it is"
                    )),
                ),
            },
        }
    }

    pub fn save(&self) -> Result<()> {
        let text = format!(
            "format = {FORMAT}\n{}\n{END}\n",
            toml::to_string(&self.value)?
        );
        self.path
            .as_ref()
            .map_or(Ok(()), |path| write(path, text.as_bytes()))
    }
}

//! The versioned TOML file that settings, progress and scores are each kept in.
//!
//! Another copy of the game, or a person, may have changed the file since it was read. So a save reads
//! it again, merges, and changes only the values that differ. Comments and unknown keys stay.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::Table;
use toml_edit::{DocumentMut, TableLike};

use super::folders::{keep_a_copy, take_turn, write};
use super::salvage::{END, salvage, unknown_keys};
use crate::files;

/// The format that is written.
const FORMAT: i64 = 1;
/// A notice names this many of a file's faults.
const FAULTS_NAMED: usize = 3;

/// A value that two copies of the game can both change.
pub trait Merge: Clone + Default + PartialEq + Serialize + DeserializeOwned {
    /// Takes in what has been saved since `base`, which is what this was made from.
    fn merge(&mut self, base: &Self, saved: &Self);
}

/// A value that is kept in a file.
pub struct Saved<T> {
    pub value: T,
    /// As it was last read or saved.
    base: T,
    path: PathBuf,
}

/// A file that may be written over.
struct Contents<T> {
    value: T,
    text: String,
    /// Keys that mean nothing to this release.
    unknown: Vec<String>,
}

impl<T: Merge> Saved<T> {
    /// Reads as much of the file as it can. Notices say what it could not.
    pub fn open(path: PathBuf, notices: &mut Vec<String>) -> Self {
        let _turn = path.exists().then(|| take_turn(files::folder_of(&path)));
        let value = match read::<T>(&path, notices) {
            Ok(None) => T::default(),
            Ok(Some(Contents {
                value, mut unknown, ..
            })) => {
                unknown.truncate(FAULTS_NAMED);
                if !unknown.is_empty() {
                    let (name, keys) = (path.display(), unknown.join("` or `"));
                    notices.push(format!(
                        "{name}: this k14 knows no `{keys}`, so that has no effect"
                    ));
                }
                value
            }
            Err(error) => {
                notices.push(format!("{error:#}"));
                T::default()
            }
        };
        Self {
            base: value.clone(),
            value,
            path,
        }
    }

    /// Notices say what has gone wrong with the file since it was read.
    pub fn save(&mut self, notices: &mut Vec<String>) -> Result<()> {
        let _turn = take_turn(files::folder_of(&self.path));
        let saved = read::<T>(&self.path, notices)?;
        let text = match saved {
            Some(saved) => {
                self.value.merge(&self.base, &saved.value);
                let mut file: DocumentMut = saved.text.parse()?;
                let [old, new] = [&saved.value, &self.value]
                    .map(|it| anyhow::Ok(toml::to_string(it)?.parse::<DocumentMut>()?));
                apply_changes(file.as_table_mut(), old?.as_table(), new?.as_table());
                file.to_string()
            }
            None => format!(
                "format = {FORMAT}\n{}\n{END}\n",
                toml::to_string(&self.value)?
            ),
        };
        write(&self.path, text.as_bytes())?;
        self.base = self.value.clone();
        Ok(())
    }
}

/// `None` if there is no file. A damaged one is copied, and then mended where it stands. After an
/// error the file must be left alone.
fn read<T: Merge>(path: &Path, notices: &mut Vec<String>) -> Result<Option<Contents<T>>> {
    let name = path.display();
    let text = match files::read_text(path) {
        Err(_) if !path.exists() => return Ok(None),
        text => text.context("nothing is saved to a file that cannot be read")?,
    };
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // No name in a save has a no-break space, and TOML takes none elsewhere.
    let text = text.replace('\u{a0}', " ");
    let format_in = |text: &str| text.parse::<Table>().ok()?.get("format")?.as_integer();
    let format = format_in(&text).or_else(|| text.lines().find_map(format_in));
    // Every format that a release has written keeps its reader here.
    anyhow::ensure!(
        format.is_none_or(|format| format <= FORMAT),
        "{name} is from a newer k14, so it is left as it is and nothing is saved to it"
    );

    let mut salvage = salvage::<T>(&text);
    let mut table: Table = salvage.text.parse()?;
    if table.remove("format").is_none() {
        salvage.text.insert_str(0, &format!("format = {FORMAT}\n"));
    }
    let value: T = toml::from_str(&salvage.text)?;
    let unknown = unknown_keys(&table, &value);
    if !salvage.faults.is_empty() {
        let mut faults = salvage.faults[..salvage.faults.len().min(FAULTS_NAMED)].join("; ");
        if salvage.faults.len() > FAULTS_NAMED {
            faults += &format!("; and {} more", salvage.faults.len() - FAULTS_NAMED);
        }
        let copy = keep_a_copy(path)
            .with_context(|| format!("{name} is damaged, and is left as it is: {faults}"))?;
        notices.push(format!(
            "{name} was damaged: {faults}. The rest is in use, and the original is {}",
            copy.display()
        ));
        // If this fails, so will the next save, which says so.
        _ = write(path, salvage.text.as_bytes());
    }
    Ok(Some(Contents {
        value,
        text: salvage.text,
        unknown,
    }))
}

/// Changes `file`, which reads as `old`, so that it reads as `new`.
fn apply_changes(file: &mut dyn TableLike, old: &dyn TableLike, new: &dyn TableLike) {
    for (key, _) in old.iter().filter(|(key, _)| !new.contains_key(key)) {
        file.remove(key);
    }
    for (key, item) in new.iter() {
        let old_table = old.get(key).and_then(|it| it.as_table_like());
        let in_file = file.get_mut(key);
        if let (Some(old), Some(new)) = (old_table, item.as_table_like())
            && let Some(file) = in_file.and_then(|it| it.as_table_like_mut())
        {
            apply_changes(file, old, new);
        } else if old.get(key).is_none_or(|old| !is_same(old, item)) {
            let mut item = item.clone();
            // A value keeps the comment on its line.
            match (file.get_mut(key), item.as_value_mut()) {
                (Some(toml_edit::Item::Value(old)), Some(new)) => {
                    *new.decor_mut() = old.decor().clone();
                    *old = new.clone();
                }
                _ => _ = file.insert(key, item),
            }
        }
    }
}

fn is_same(one: &toml_edit::Item, other: &toml_edit::Item) -> bool {
    let [one, other] = [one, other].map(|it| it.clone().into_value().map(|it| it.to_string()).ok());
    one == other
}

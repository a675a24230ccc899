//! Whole files, read within a limit and written in one step.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs::{UTF_8, WINDOWS_1252};
use k14_game::{Level, Replay};

pub const MIB: usize = 1 << 20;

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The folder that a file is in, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    // A pipe has no size to ask for, so one byte too many is read instead.
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        bytes.len() <= limit,
        "{} is larger than the limit of {} MiB",
        path.display(),
        limit / MIB
    );
    Ok(bytes)
}

/// The one place where bytes become text. A byte-order mark names the encoding, and is dropped.
/// Without one the file is UTF-8 if it can be, and otherwise Windows-1252, which has all of
/// Latin-1's letters.
///
/// The encoding is not guessed from the letters. A level has too few for that ("Château" would be
/// taken for Baltic), and records are kept by a level's name, so it must always read the same.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = read_bytes(path, Level::MAX_BYTES)?;
    let unless_marked = str::from_utf8(&bytes).map_or(WINDOWS_1252, |_| UTF_8);
    let (text, ..) = unless_marked.decode(&bytes);
    Ok(text.into_owned())
}

pub fn read_replay(path: &Path) -> Result<Replay> {
    let bytes = read_bytes(path, Replay::MAX_BYTES)?;
    Replay::from_bytes(&bytes).with_context(|| path.display().to_string())
}

/// Writes a file beside its place and then renames it, so that a failure leaves the old one.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        // A pipe or a device must be written to, not replaced.
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return File::create(path)?.write_all(bytes);
        }
        // Created as any other file is, since a temporary one is readable only by its owner.
        let mut file = tempfile::Builder::new()
            .prefix(".k14-")
            .make_in(folder_of(path), |path| File::create_new(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

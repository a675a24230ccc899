//! Whole files, read within a limit and written in one step.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs::mem::decode_latin1;
use encoding_rs::{Encoding, UTF_8};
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

/// The one place where bytes become text. It is UTF-16 if a byte-order mark says so, UTF-8 if it
/// can be, and otherwise Latin-1. Any mark is dropped.
///
/// Records are kept by a level's name and ghosts by its scripts' text, so a file must always read
/// the same. That rules out a guess from the letters, which would take "Château" for Baltic.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = read_bytes(path, Level::MAX_BYTES)?;
    let text = match Encoding::for_bom(&bytes) {
        // An editor that knows no UTF-16 may have added a line end of one byte.
        Some((wide, _)) if wide != UTF_8 => wide.decode(bytes.as_chunks::<2>().0.as_flattened()).0,
        _ if str::from_utf8(&bytes).is_ok() => UTF_8.decode(&bytes).0,
        _ => decode_latin1(&bytes),
    };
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

//! Writing a file so that nothing is lost: not the old one in a crash, nor a link or a mode, nor a
//! file that the command has just read.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use k14_game::Replay;

use super::disk::{
    files_read, folder_of, has_extension, proofs_named, read_replay, starts_as_replay,
};

/// A temporary file's name is this, and then so many letters and digits.
const PREFIX: &str = ".k14-";
const RANDOM_CHARS: usize = 6;
/// The extensions of levels, scripts, input scripts and Tiled's files.
const AUTHORED: [&str; 10] = [
    "toml",
    "rhai",
    "txt",
    "tmx",
    "tmj",
    "tsx",
    "tsj",
    "tx",
    "tj",
    "tiled-project",
];
/// As many as Linux follows.
const MAX_LINKS: usize = 40;
/// A writer locks its temporary file within this long of making it.
const TIME_TO_LOCK: Duration = Duration::from_secs(10);

/// Refuses a command's output if it is one of its inputs or its level's proof, by whatever name or link.
pub fn check_output(path: &Path) -> Result<()> {
    check_not_read(path)?;
    if is_a_proof(path) {
        bail!(
            "--out {} would write over the level's proof; choose another name",
            path.display()
        );
    }
    Ok(())
}

/// Whether there is a file here that a level has named as its proof.
pub fn is_a_proof(path: &Path) -> bool {
    proofs_named().iter().any(|proof| is_same_file(proof, path))
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    // Opening a pipe to compare it would wait for a writer.
    a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}

fn check_not_read(path: &Path) -> Result<()> {
    if let Some(read) = files_read().iter().find(|read| is_same_file(read, path)) {
        bail!(
            "--out {} would write over {}, which this command reads; choose another name",
            path.display(),
            read.display()
        );
    }
    Ok(())
}

/// Refuses a replay in the place of an input, or of something that a person wrote. It may yet become a proof.
pub fn check_replay_output(path: &Path) -> Result<()> {
    check_not_read(path)?;
    let is_authored = AUTHORED.iter().any(|it| has_extension(path, it));
    let has_contents = path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
    if is_authored && has_contents && !starts_as_replay(path) {
        bail!(
            "--out {} would put a replay in place of that file; end the name in .k14r",
            path.display()
        );
    }
    Ok(())
}

/// Writes what a command was asked for with `--out`.
pub fn write_output(path: &Path, bytes: &[u8]) -> Result<()> {
    check_output(path)?;
    write_atomically(path, bytes)?;
    clear_leftovers(folder_of(path));
    Ok(())
}

/// Puts a new proof in the place of an old one. That may be a flight which nobody could repeat, so it is kept
/// beside it, at the path which this returns, unless the new one is the same flight.
pub fn replace_proof(path: &Path, new: &Replay) -> Result<Option<PathBuf>> {
    check_replay_output(path)?;
    let is_same_flight = read_replay(path).is_ok_and(|old| old.inputs().eq(new.inputs()));
    let kept = (!is_same_flight).then(|| keep_copy(path)).transpose();
    let kept = kept.with_context(|| format!("cannot keep a copy of {}", path.display()))?;
    write_atomically(path, &new.to_bytes())?;
    clear_leftovers(folder_of(path));
    Ok(kept)
}

/// Copies `NAME.k14r` to the first `NAME.old-N.k14r` that is free.
fn keep_copy(path: &Path) -> io::Result<PathBuf> {
    let mut old = File::open(path)?;
    let mut number = 0;
    loop {
        number += 1;
        let copy = path.with_extension(format!("old-{number}.k14r"));
        match File::create_new(&copy) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            created => {
                let mut file = created?;
                io::copy(&mut old, &mut file)?;
                return file.sync_all().map(|()| copy);
            }
        }
    }
}

/// Writes a file beside its place and then renames it, so that a failure leaves the old one.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = path.metadata().ok();
    // A pipe or a device must be written to, not replaced.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return File::create(path)?.write_all(bytes);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(
            ErrorKind::PermissionDenied,
            "it is read-only",
        ));
    }
    let path = end_of_links(path)?;
    // Created as any other file is, since a temporary one is readable only by its owner.
    let mut file = tempfile::Builder::new()
        .prefix(PREFIX)
        .rand_bytes(RANDOM_CHARS)
        .make_in(folder_of(&path), |path| File::create_new(path))?;
    // This tells it from a leftover. Neither locks nor modes exist on every file system.
    _ = file.as_file().try_lock();
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            _ = fchown(file.as_file(), Some(old.uid()), Some(old.gid()));
        }
        _ = file.as_file().set_permissions(old.permissions());
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Where a path leads, even if nothing is there yet.
fn end_of_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = folder_of(&path).join(path.read_link()?);
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// Removes the temporary files of writers that were killed.
pub fn clear_leftovers(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name();
        let random = name.to_str().and_then(|name| name.strip_prefix(PREFIX));
        let is_ours = random.is_some_and(|it| {
            it.len() == RANDOM_CHARS && it.bytes().all(|it| it.is_ascii_alphanumeric())
        });
        if is_ours
            && entry.file_type().is_ok_and(|it| it.is_file())
            && is_abandoned(&entry.path()).unwrap_or(false)
        {
            _ = fs::remove_file(entry.path());
        }
    }
}

fn is_abandoned(path: &Path) -> io::Result<bool> {
    let file = File::open(path)?;
    let found = file.metadata()?;
    let is_old = found
        .modified()?
        .elapsed()
        .is_ok_and(|age| age > TIME_TO_LOCK);
    Ok((found.len() > 0 || is_old) && file.try_lock().is_ok())
}

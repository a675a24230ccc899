//! Reading whole files, within a limit.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use k14_game::{Level, Replay};

pub const MIB: usize = 1 << 20;

/// Noted here, where every read passes, so that no command can forget one of its inputs.
static FILES_READ: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// The proofs that levels have named, which most commands have no need to read.
static PROOFS_NAMED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

pub(super) fn note_proof(path: PathBuf) {
    PROOFS_NAMED
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .insert(path);
}

pub(super) fn proofs_named() -> BTreeSet<PathBuf> {
    PROOFS_NAMED
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .clone()
}

/// Every file that this process has read.
pub(super) fn files_read() -> BTreeSet<PathBuf> {
    FILES_READ
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .clone()
}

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

pub(super) fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    FILES_READ
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .insert(path.into());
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

/// The one place where bytes become text. It is UTF-16 if a byte-order mark says so. Otherwise each
/// line is UTF-8 if it can be, or else Windows-1252, since one program may have added to another's
/// file. Any mark is dropped.
///
/// Records are kept by a level's name and ghosts by its scripts' text, so a file must always read
/// the same. That rules out a guess from the letters, which would take "Château" for Baltic.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = read_bytes(path, Level::MAX_BYTES)?;
    Ok(match Encoding::for_bom(&bytes) {
        // An editor that knows no UTF-16 may have added a line end of one byte.
        Some((wide, _)) if wide != UTF_8 => wide
            .decode(bytes.as_chunks::<2>().0.as_flattened())
            .0
            .into_owned(),
        mark => bytes[mark.map_or(0, |(_, length)| length)..]
            .split_inclusive(|byte| matches!(byte, b'\n' | b'\r'))
            .map(|line| {
                str::from_utf8(line).map_or_else(
                    |_| WINDOWS_1252.decode_without_bom_handling(line).0,
                    Into::into,
                )
            })
            .collect(),
    })
}

/// The bytes for a new text of a file, in the encoding that it has. [`read_text`] gives that text back, and a line
/// that has not changed keeps its bytes, even if they are from a code page that it takes for Windows-1252.
pub fn encoded_like(path: &Path, text: &str) -> Vec<u8> {
    let old = path
        .is_file()
        .then(|| read_bytes(path, Level::MAX_BYTES).ok())
        .flatten()
        .unwrap_or_default();
    let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    let mark = match Encoding::for_bom(&old) {
        Some((wide, _)) if wide == UTF_16LE => return units().flat_map(u16::to_le_bytes).collect(),
        Some((wide, _)) if wide == UTF_16BE => return units().flat_map(u16::to_be_bytes).collect(),
        mark => mark.map_or(0, |(_, length)| length),
    };
    let old_lines = BTreeSet::from_iter(old[mark..].split(|byte| matches!(byte, b'\n' | b'\r')));
    let is_narrow = str::from_utf8(&old).is_err();
    let mut bytes = old[..mark].to_vec();
    for line in text.split_inclusive(['\n', '\r']) {
        let (narrow, _, is_lossy) = WINDOWS_1252.encode(line);
        let was_utf_8 = old_lines.contains(line.trim_end_matches(['\n', '\r']).as_bytes());
        let fits = is_narrow && !was_utf_8 && !is_lossy && str::from_utf8(&narrow).is_err();
        bytes.extend(if fits { &narrow } else { line.as_bytes() });
    }
    bytes
}

/// Whether a file is named as a replay, or starts as one.
pub fn is_replay(path: &Path) -> bool {
    // Reading the start of a pipe would use it up.
    has_extension(path, "k14r") || path.is_file() && starts_as_replay(path)
}

pub(super) fn starts_as_replay(path: &Path) -> bool {
    let mut start = [0; 4];
    File::open(path)
        .and_then(|mut file| file.read_exact(&mut start))
        .is_ok()
        && start == *b"K14R"
}

pub fn read_replay(path: &Path) -> Result<Replay> {
    let bytes = read_bytes(path, Replay::MAX_BYTES)?;
    Replay::from_bytes(&bytes).with_context(|| path.display().to_string())
}

//! Reading files that strangers made, and writing files so that a crash never leaves half of one.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Renderer, Snippet};
use anyhow::{Context, Result, anyhow, bail};
use encoding_rs::{UTF_8, WINDOWS_1252};
use k14_game::{Fault, Level, Replay};

/// A level, and the files that it came from.
#[derive(Clone)]
pub struct Loaded {
    pub level: Level,
    pub sources: Vec<PathBuf>,
}

/// A level's faults, with the text that they point into.
#[derive(Debug)]
pub struct Faults {
    origin: String,
    text: String,
    pub faults: Vec<Fault>,
}

impl std::error::Error for Faults {}

impl std::fmt::Display for Faults {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        for fault in &self.faults {
            // Only the neighbourhood is shown, since a line may be megabytes long.
            let start = self.text.floor_char_boundary(fault.span.start);
            let line_start = self.text[..start]
                .rfind(['\r', '\n'])
                .map_or(0, |at| at + 1)
                .max(self.text.floor_char_boundary(start.saturating_sub(80)));
            let line_end = self.text[start..]
                .find(['\r', '\n'])
                .map_or(self.text.len(), |at| start + at)
                .min(self.text.floor_char_boundary(start + 100));
            let end = self
                .text
                .floor_char_boundary(fault.span.end)
                .clamp(start, line_end);
            let [before, marked, after] = [line_start..start, start..end, end..line_end]
                .map(|range| plain(&self.text[range]));
            let mark = AnnotationKind::Primary
                .span(before.len()..before.len() + marked.len())
                .label(&fault.remedy);
            let snippet = Snippet::source(format!("{before}{marked}{after}"))
                .line_start(fault.line)
                .path(&self.origin)
                .annotation(mark);
            let report = [annotate_snippets::Level::ERROR
                .primary_title(&fault.cause)
                .element(snippet)];
            writeln!(f, "{}\n", Renderer::plain().term_width(240).render(&report))?;
        }
        write!(
            f,
            "{}: {} {}",
            self.origin,
            self.faults.len(),
            if self.faults.len() == 1 {
                "fault"
            } else {
                "faults"
            }
        )
    }
}

/// Text with nothing in it that a terminal would act on.
pub fn plain(text: &str) -> String {
    text.chars()
        .map(|c| {
            if c == '\t' {
                ' '
            } else if c.is_control() && c != '\n' {
                '?'
            } else {
                c
            }
        })
        .collect()
}

/// A name made safe to use in a file's name.
pub fn slug(name: &str) -> String {
    let words: Vec<&str> = name
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    if words.is_empty() {
        "planet".into()
    } else {
        words.join("-").to_lowercase()
    }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    if bytes.len() > limit {
        bail!(
            "{} is larger than the limit of {} MiB",
            path.display(),
            limit >> 20
        );
    }
    Ok(bytes)
}

/// The one place where bytes become text. A byte-order mark names the encoding, and is dropped. Without one the file
/// is UTF-8 if it can be, and otherwise Windows-1252, which has all of Latin-1's letters.
///
/// The encoding is not guessed from the letters. A level has too few for that ("Château" would be taken for Baltic),
/// and records are kept by a level's name, so it must always read the same.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = read_bytes(path, Level::MAX_BYTES)?;
    let unless_marked = str::from_utf8(&bytes).map_or(WINDOWS_1252, |_| UTF_8);
    let (text, ..) = unless_marked.decode(&bytes);
    Ok(text.into_owned())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> std::io::Result<()> {
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return File::create(path)?.write_all(bytes);
        }
        let mut file = tempfile::Builder::new()
            .prefix(".k14-")
            .make_in(folder_of(path), |path| File::create_new(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        Ok(file.persist(path).map(|_| ())?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

pub fn read_replay(path: &Path) -> Result<Replay> {
    Replay::from_bytes(&read_bytes(path, Replay::MAX_BYTES)?)
        .with_context(|| path.display().to_string())
}

/// A built-in planet by name, or a file.
pub fn find_level(name: &Path) -> Result<Loaded> {
    match name.to_str().filter(|_| name.extension().is_none() && !name.is_file()) {
        None => read_level(name),
        Some(text) => Level::built_in(text)
            .map(|level| Loaded { level, sources: Vec::new() })
            .ok_or_else(|| anyhow!("`{text}` is neither a built-in planet nor a file; `k14 levels` lists the planets")),
    }
}

pub fn read_level(path: &Path) -> Result<Loaded> {
    let (text, origin) = match has_extension(path, "tmx") {
        true => (
            crate::tiled_map::convert(path)?,
            format!("{} (as converted)", path.display()),
        ),
        false => (read_text(path)?, path.display().to_string()),
    };
    let mut sources = vec![path.to_owned()];
    let level = Level::parse_with(&text, |name| {
        // The name has no `..` in it, but a link could still lead out of the folder.
        let [folder, script] = [folder_of(path).to_owned(), folder_of(path).join(name)]
            .map(|path| path.canonicalize().map_err(|error| error.to_string()));
        let (folder, script) = (folder?, script?);
        if !script.starts_with(folder) || !script.is_file() {
            return Err("it is not a file inside the level's folder".into());
        }
        sources.push(script.clone());
        read_text(&script).map_err(|error| format!("{error:#}"))
    });
    Ok(Loaded {
        level: level.map_err(|error| Faults {
            origin: plain(&origin),
            text,
            faults: error.faults,
        })?,
        sources,
    })
}

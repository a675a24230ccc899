//! Reading the files that a map links to, within limits. The map may be a stranger's and name any
//! path, so only Tiled's own kinds of file are opened, and errors never quote one.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use k14_game::Level;

use super::element::Element;
use super::{json, xml};
use crate::files::disk::{MIB, has_extension, read_text};

/// For all linked files together; and again for all that objects inherit from them.
const MAX_BYTES: usize = 32 * MIB;
/// The extensions that Tiled gives each kind of file, by the name of its root.
const EXTENSIONS: [(&str, &[&str]); 4] = [
    ("tileset", &["tsx", "tsj", "json", "xml"]),
    ("template", &["tx", "tj", "json"]),
    ("project", &["tiled-project"]),
    ("objecttypes", &["xml"]),
];

/// Whether a file's name is one that a tileset, a template or a project may have.
pub fn is_linked_file(path: &Path) -> bool {
    EXTENSIONS.iter().any(|(_, all)| has_any(path, all))
}

fn has_any(path: &Path, extensions: &[&str]) -> bool {
    extensions.iter().any(|it| has_extension(path, it))
}

/// Reads XML or JSON, whichever it is, whose root must be `wanted`.
pub fn parse(text: &str, wanted: &str) -> Result<Element> {
    ensure!(!text.trim().is_empty(), "it is empty");
    let root = if text.trim_start().starts_with('{') {
        json::parse(text)?
    } else {
        ensure!(text.contains('<'), "it is neither XML nor JSON");
        xml::parse(text)?
    };
    match root.name {
        name if name == wanted => Ok(root),
        name @ ("map" | "tileset" | "template" | "project") => {
            bail!("it is a {name}, not a {wanted}")
        }
        _ => bail!("it holds no {wanted}"),
    }
}

#[derive(Default)]
pub struct Links {
    /// Each file that was read.
    pub files: Vec<PathBuf>,
    bytes_read: usize,
    bytes_inherited: usize,
}

impl Links {
    /// Where a link leads. Tiled writes `/` on every system, but people and tools write `\` too.
    pub fn resolve(folder: &Path, link: &str) -> PathBuf {
        let slashed = link.replace('\\', "/");
        // Windows would sign in to whatever machine `//host/share` names.
        if slashed.starts_with("//") {
            return folder.join(slashed.trim_start_matches('/'));
        }
        folder.join(slashed)
    }

    /// The error completes the sentence "the tileset NAME ...".
    pub fn read(&mut self, path: &Path, root: &str) -> Result<Element, String> {
        let (_, extensions) = (EXTENSIONS.iter().find(|(name, _)| *name == root))
            .expect("only the kinds of file in the table are asked for");
        let metadata = path.metadata().ok();
        let Some(metadata) = metadata.filter(|it| it.is_file() && has_any(path, extensions)) else {
            let usual = extensions[..extensions.len().min(2)].join(" or .");
            return Err(format!("is missing, or is not a .{usual} file"));
        };
        // One that is too large alone is read only as far as that limit.
        self.bytes_read += metadata.len().min(Level::MAX_BYTES as u64) as usize;
        if self.bytes_read > MAX_BYTES {
            let limit = MAX_BYTES / MIB;
            return Err(format!("is past the limit of {limit} MiB for linked files"));
        }

        self.files.push(path.into());
        let text = read_text(path).map_err(|error| format!("cannot be used: {error:#}"))?;
        parse(&text, root).map_err(|error| format!("is not valid: {error}"))
    }

    /// Counts what one object copies from its template, tile and class.
    pub fn inherit(&mut self, bytes: usize) -> Result<()> {
        self.bytes_inherited += bytes;
        ensure!(
            self.bytes_inherited <= MAX_BYTES,
            "its templates, tiles and classes are too large for the number of objects that use \
             them; the limit is {} MiB in all",
            MAX_BYTES / MIB
        );
        Ok(())
    }
}

//! Handing a stranger's map, and the templates and tilesets that it names, to the tiled crate.

use std::collections::BTreeMap;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::prune::{Document, prune};
use crate::files::disk::{MIB, folder_of, has_extension, read_text};

/// Stands in for a tileset that is missing. Tiles are never drawn, so nothing is lost.
const BLANK_TILESET: &str =
    r#"<tileset name="" tilewidth="1" tileheight="1" tilecount="0" columns="0"/>"#;
/// For all tilesets and templates together, with a template counted once for each object that
/// copies it.
const MAX_OTHER_BYTES: usize = 32 * MIB;

pub fn load(path: &Path) -> Result<tiled::Map> {
    let (file, folder) = (path.display(), folder_of(path));
    let invalid = || format!("{file} is not a valid Tiled map");
    let map = prune(&read_text(path)?, Document::Map).with_context(invalid)?;
    let mut reader = Reader {
        map: Some(map.xml),
        template_uses: (map.template_uses.into_iter())
            .map(|(name, uses)| (folder.join(name), uses))
            .collect(),
        bytes_read: 0,
        has_read_another: false,
    };
    // Paths come back joined to the map's folder, so it must have one.
    let parsed = tiled::Loader::with_reader(&mut reader).load_tmx_map(folder.join("map.tmx"));
    parsed.map_err(|error| match error {
        tiled::Error::ResourceLoadingError { path, err } => {
            anyhow!("{file}: the template {} {err}", path.display())
        }
        // The parser's messages may quote whichever file it was in, and the others are not the
        // map's to show.
        _ if reader.has_read_another => {
            anyhow!("{file}, or a template or tileset that it uses, is not valid; open it in Tiled")
        }
        error => anyhow!("{}: {error}", invalid()),
    })
}

/// Gives the parser each file that it asks for, pruned.
struct Reader {
    /// The first file asked for.
    map: Option<Vec<u8>>,
    /// How many of the map's objects use each template. Any other file is taken for a tileset.
    template_uses: BTreeMap<PathBuf, usize>,
    bytes_read: usize,
    has_read_another: bool,
}

impl Reader {
    /// The error completes the sentence "the template NAME ...", and never quotes the file.
    fn read_other(
        &mut self,
        path: &Path,
        document: Document,
        copies: usize,
    ) -> Result<Vec<u8>, &'static str> {
        let metadata = path
            .metadata()
            .ok()
            .filter(|found| found.is_file() && has_extension(path, document.extension()))
            .ok_or("is missing, or is not a .tx file")?;
        let bytes = (metadata.len() as usize).saturating_mul(copies);
        self.bytes_read = self.bytes_read.saturating_add(bytes);
        if self.bytes_read > MAX_OTHER_BYTES {
            return Err("is too large for the number of objects that use it");
        }
        let pruned = read_text(path)
            .and_then(|text| prune(&text, document))
            .map_err(|_| "is not valid")?;
        self.has_read_another = true;
        Ok(pruned.xml)
    }
}

impl tiled::ResourceReader for &mut Reader {
    type Resource = Cursor<Vec<u8>>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Self::Resource> {
        let xml = if let Some(map) = self.map.take() {
            map
        } else if let Some(&uses) = self.template_uses.get(path) {
            self.read_other(path, Document::Template, uses)
                .map_err(io::Error::other)?
        } else {
            self.read_other(path, Document::Tileset, 1)
                .unwrap_or_else(|_| BLANK_TILESET.into())
        };
        Ok(Cursor::new(xml))
    }
}

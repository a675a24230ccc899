//! Handing a stranger's map to the tiled crate. That trusts its input: it allocates whatever a tileset claims, inflates
//! tile data, and recurses without limit. So each file is first cut down to the elements that a level can use.

use std::collections::BTreeMap;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use quick_xml::events::{BytesStart, Event};

use crate::files::{folder_of, has_extension, read_text};

/// Stands in for a tileset that is missing. Tiles are never drawn, so nothing is lost.
const BLANK_TILESET: &str =
    r#"<tileset name="" tilewidth="1" tileheight="1" tilecount="0" columns="0"/>"#;
const UNUSED_ELEMENTS: [&[u8]; 6] = [
    b"layer",
    b"imagelayer",
    b"image",
    b"wangsets",
    b"animation",
    b"editorsettings",
];
const MAX_NESTING: usize = 64;
const MAX_TILESETS: usize = 256;
const MAX_ATTRIBUTES: usize = 32;
/// For attributes other than points and property values.
const MAX_NAME_BYTES: usize = 1024;
/// For all tilesets and templates together, with a template counted once for each object that copies it.
const MAX_OTHER_BYTES: usize = 32 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Document {
    Map,
    Template,
    Tileset,
}

/// A file with only what is safe to parse.
#[derive(Default)]
struct Pruned {
    xml: Vec<u8>,
    tilesets: usize,
    /// How many objects use each template.
    template_uses: BTreeMap<PathBuf, usize>,
}

pub fn load(path: &Path) -> Result<tiled::Map> {
    let invalid = || format!("{} is not a valid Tiled map", path.display());
    let Pruned {
        xml, template_uses, ..
    } = prune(&read_text(path)?, Document::Map).with_context(invalid)?;
    let template_uses: BTreeMap<PathBuf, usize> = template_uses
        .into_iter()
        .map(|(name, uses)| (folder_of(path).join(name), uses))
        .collect();
    let mut reader = Reader {
        map: Some(xml),
        template_uses,
        bytes_read: 0,
        has_read_another: false,
    };
    // Paths come back joined to the map's folder, so it must have one.
    let parsed =
        tiled::Loader::with_reader(&mut reader).load_tmx_map(folder_of(path).join("map.tmx"));
    // The parser's messages may quote whichever file it was in, and the others are not the map's to show.
    parsed.map_err(|error| match error {
        tiled::Error::ResourceLoadingError { path: other, err } => {
            anyhow!("{}: the template {} {err}", path.display(), other.display())
        }
        _ if reader.has_read_another => {
            anyhow!(
                "{}, or a template or tileset that it uses, is not valid; open it in Tiled",
                path.display()
            )
        }
        error => anyhow!("{}: {error}", invalid()),
    })
}

struct Reader {
    /// The first file asked for.
    map: Option<Vec<u8>>,
    template_uses: BTreeMap<PathBuf, usize>,
    bytes_read: usize,
    has_read_another: bool,
}

impl Reader {
    fn read(
        &mut self,
        path: &Path,
        document: Document,
        copies: usize,
    ) -> Result<Vec<u8>, &'static str> {
        let is_allowed = has_extension(
            path,
            if document == Document::Template {
                "tx"
            } else {
                "tsx"
            },
        );
        let size = path
            .metadata()
            .ok()
            .filter(|found| is_allowed && found.is_file())
            .map(|found| found.len());
        let size = size.ok_or("is missing, or is not a .tx file")?;
        self.bytes_read = self
            .bytes_read
            .saturating_add((size as usize).saturating_mul(copies));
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
        let xml = match (self.map.take(), self.template_uses.get(path)) {
            (Some(map), _) => map,
            (None, Some(&uses)) => self
                .read(path, Document::Template, uses)
                .map_err(io::Error::other)?,
            (None, None) => self
                .read(path, Document::Tileset, 1)
                .unwrap_or_else(|_| BLANK_TILESET.into()),
        };
        Ok(Cursor::new(xml))
    }
}

fn prune(text: &str, document: Document) -> Result<Pruned> {
    let mut reader = quick_xml::Reader::from_str(text);
    reader.expand_empty_elements(true);
    let (mut pruned, mut writer) = (Pruned::default(), quick_xml::Writer::new(Vec::new()));
    // The depth, and the depth of the element that is being left out, if any.
    let (mut depth, mut skipping) = (0, None);
    loop {
        let event = reader.read_event().with_context(|| {
            format!(
                "line {}",
                1 + text
                    .bytes()
                    .take(reader.buffer_position())
                    .filter(|&byte| byte == b'\n')
                    .count()
            )
        })?;
        match event {
            Event::Start(element) => {
                depth += 1;
                ensure!(
                    depth <= MAX_NESTING,
                    "it nests its layers more than {MAX_NESTING} deep"
                );
                let name = element.local_name().into_inner();
                let is_unused = UNUSED_ELEMENTS.contains(&name)
                    || (document != Document::Map && name == b"objectgroup");
                skipping = skipping.or(is_unused.then_some(depth));
                if skipping.is_none() {
                    let element = pruned.rewrite(&element, document)?;
                    // The parser takes the end tag of a reference to a tileset for the end of the map.
                    let is_reference =
                        name == b"tileset" && element.try_get_attribute("source")?.is_some();
                    skipping = is_reference.then_some(depth);
                    writer.write_event(if is_reference {
                        Event::Empty(element)
                    } else {
                        Event::Start(element)
                    })?;
                }
            }
            Event::End(_) => {
                if skipping.is_none() {
                    writer.write_event(event)?;
                }
                skipping.take_if(|&mut from| from == depth);
                depth = depth
                    .checked_sub(1)
                    .context("it closes an element that it never opened")?;
            }
            Event::Text(_) | Event::CData(_) if skipping.is_none() => writer.write_event(event)?,
            Event::Eof if depth > 0 => bail!("it has been cut short"),
            Event::Eof => {
                return Ok(Pruned {
                    xml: writer.into_inner(),
                    ..pruned
                });
            }
            _ => {}
        }
    }
}

impl Pruned {
    fn rewrite(
        &mut self,
        element: &BytesStart<'_>,
        document: Document,
    ) -> Result<BytesStart<'static>> {
        let mut attributes = BTreeMap::new();
        for attribute in element.attributes().with_checks(false) {
            let attribute = attribute?;
            let (key, value) = (
                String::from_utf8_lossy(attribute.key.local_name().into_inner()),
                attribute.unescape_value()?,
            );
            let may_be_long = key == "points" || key == "value";
            ensure!(
                may_be_long || value.len() <= MAX_NAME_BYTES,
                "a `{key:.40}` is over {MAX_NAME_BYTES} bytes long"
            );
            attributes.insert(key.into_owned(), value.into_owned());
            ensure!(
                attributes.len() <= MAX_ATTRIBUTES,
                "an element has more than {MAX_ATTRIBUTES} attributes"
            );
        }
        match element.local_name().into_inner() {
            b"tileset" => {
                self.tilesets += 1;
                ensure!(
                    self.tilesets <= MAX_TILESETS,
                    "it has more than {MAX_TILESETS} tilesets"
                );
                attributes.remove("tilecount");
                if !attributes.contains_key("source") {
                    attributes
                        .extend(["tilecount", "columns"].map(|claim| (claim.into(), "0".into())));
                }
            }
            b"object" => {
                // Tiled 1.9 wrote `class`, which the parser would let a template's `type` override.
                if let Some(class) = attributes.remove("class") {
                    attributes.entry("type".into()).or_insert(class);
                }
                match attributes.get("template") {
                    Some(name) if document == Document::Map => {
                        *self.template_uses.entry(name.into()).or_default() += 1
                    }
                    Some(_) => bail!("only a map's objects may use templates"),
                    None => {}
                }
            }
            _ => {}
        }
        let mut rewritten = element.to_owned();
        rewritten
            .clear_attributes()
            .extend_attributes(attributes.iter().map(|(key, value)| (&**key, &**value)));
        Ok(rewritten)
    }
}

//! A guard in front of the tiled crate, which trusts its input: it allocates whatever a tileset
//! claims, inflates tile data, and recurses without limit. So each file is first cut down to the
//! elements that a level can use. Nothing here gives an element its meaning.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use quick_xml::Writer;
use quick_xml::events::{BytesEnd, BytesStart, Event};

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

type Attributes = BTreeMap<String, String>;

#[derive(Clone, Copy, PartialEq)]
pub enum Document {
    Map,
    Template,
    Tileset,
}

impl Document {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Map => "tmx",
            Self::Template => "tx",
            Self::Tileset => "tsx",
        }
    }
}

/// A file with only what is safe to parse.
pub struct Pruned {
    pub xml: Vec<u8>,
    /// How many objects use each template.
    pub template_uses: BTreeMap<PathBuf, usize>,
}

pub fn prune(text: &str, document: Document) -> Result<Pruned> {
    let mut reader = quick_xml::Reader::from_str(text);
    reader.expand_empty_elements(true);
    let mut pruner = Pruner {
        document,
        writer: Writer::new(Vec::new()),
        depth: 0,
        skipped_depth: None,
        tilesets: 0,
        template_uses: BTreeMap::new(),
    };
    loop {
        let event = reader
            .read_event()
            .with_context(|| format!("line {}", line_at(text, reader.buffer_position())))?;
        match event {
            Event::Start(element) => pruner.open(&element)?,
            Event::End(element) => pruner.close(element)?,
            Event::Text(_) | Event::CData(_) => pruner.keep(event)?,
            Event::Eof => break,
            _ => {}
        }
    }
    ensure!(pruner.depth == 0, "it has been cut short");
    Ok(Pruned {
        xml: pruner.writer.into_inner(),
        template_uses: pruner.template_uses,
    })
}

fn line_at(text: &str, offset: usize) -> usize {
    let before = text.bytes().take(offset);
    1 + before.filter(|&byte| byte == b'\n').count()
}

struct Pruner {
    document: Document,
    writer: Writer<Vec<u8>>,
    /// How many elements are open.
    depth: usize,
    /// The depth of the element that is being left out, with all that is inside it.
    skipped_depth: Option<usize>,
    tilesets: usize,
    template_uses: BTreeMap<PathBuf, usize>,
}

impl Pruner {
    fn keep(&mut self, event: Event<'_>) -> Result<()> {
        if self.skipped_depth.is_none() {
            self.writer.write_event(event)?;
        }
        Ok(())
    }

    fn open(&mut self, element: &BytesStart<'_>) -> Result<()> {
        self.depth += 1;
        ensure!(
            self.depth <= MAX_NESTING,
            "it nests its layers more than {MAX_NESTING} deep"
        );
        if self.skipped_depth.is_some() {
            return Ok(());
        }
        let name = element.local_name().into_inner();
        let is_tile_outline = name == b"objectgroup" && self.document != Document::Map;
        if UNUSED_ELEMENTS.contains(&name) || is_tile_outline {
            self.skipped_depth = Some(self.depth);
            return Ok(());
        }

        let mut attributes = attributes_of(element)?;
        match name {
            b"tileset" => self.check_tileset(&mut attributes)?,
            b"object" => self.check_object(&mut attributes)?,
            _ => {}
        }
        let mut element = element.to_owned();
        element.clear_attributes();
        for (key, value) in &attributes {
            element.push_attribute((key.as_str(), value.as_str()));
        }
        if name == b"tileset" && attributes.contains_key("source") {
            // The parser takes the end tag of a reference to a tileset for the end of the map.
            self.keep(Event::Empty(element))?;
            self.skipped_depth = Some(self.depth);
            return Ok(());
        }
        self.keep(Event::Start(element))
    }

    fn close(&mut self, element: BytesEnd<'_>) -> Result<()> {
        ensure!(self.depth > 0, "it closes an element that it never opened");
        self.keep(Event::End(element))?;
        if self.skipped_depth == Some(self.depth) {
            self.skipped_depth = None;
        }
        self.depth -= 1;
        Ok(())
    }

    fn check_tileset(&mut self, attributes: &mut Attributes) -> Result<()> {
        self.tilesets += 1;
        ensure!(
            self.tilesets <= MAX_TILESETS,
            "it has more than {MAX_TILESETS} tilesets"
        );
        // The parser makes as many tiles as are claimed. Those that have a class are listed anyway.
        if attributes.contains_key("source") {
            attributes.remove("tilecount");
        } else {
            attributes.insert("tilecount".into(), "0".into());
            attributes.insert("columns".into(), "0".into());
        }
        Ok(())
    }

    fn check_object(&mut self, attributes: &mut Attributes) -> Result<()> {
        // Tiled 1.9 wrote `class`, which the parser would let a template's `type` override.
        if let Some(class) = attributes.remove("class") {
            attributes.entry("type".into()).or_insert(class);
        }
        if let Some(template) = attributes.get("template") {
            if self.document != Document::Map {
                bail!("only a map's objects may use templates");
            }
            *self.template_uses.entry(template.into()).or_default() += 1;
        }
        Ok(())
    }
}

fn attributes_of(element: &BytesStart<'_>) -> Result<Attributes> {
    let mut attributes = Attributes::new();
    // The check for repeated attributes takes quadratic time.
    for attribute in element.attributes().with_checks(false) {
        let attribute = attribute?;
        let key = str::from_utf8(attribute.key.local_name().into_inner())?;
        let value = attribute.unescape_value()?;
        ensure!(
            matches!(key, "points" | "value") || value.len() <= MAX_NAME_BYTES,
            "a `{key:.40}` is over {MAX_NAME_BYTES} bytes long"
        );
        attributes.insert(key.into(), value.into_owned());
        ensure!(
            attributes.len() <= MAX_ATTRIBUTES,
            "an element has more than {MAX_ATTRIBUTES} attributes"
        );
    }
    Ok(attributes)
}

//! Tiled's XML files: `.tmx`, `.tsx` and `.tx`.

use anyhow::{Context, Result, bail, ensure};
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::element::Element;

/// The elements that can bear on a planet. Any other is skipped, with all that is inside it.
const KEPT: [&str; 23] = [
    "capsule",
    "chunk",
    "data",
    "ellipse",
    "group",
    "image",
    "item",
    "layer",
    "map",
    "object",
    "objectgroup",
    "objecttype",
    "objecttypes",
    "point",
    "polygon",
    "polyline",
    "properties",
    "property",
    "template",
    "text",
    "tile",
    "tileoffset",
    "tileset",
];
/// The tree is walked by recursion.
const MAX_NESTING: usize = 64;

/// No error quotes the text.
pub fn parse(text: &str) -> Result<Element> {
    // XML reads every kind of line end as a line feed.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let damage = |offset: u64| {
        let before = text.bytes().take(offset as usize);
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        format!("its XML is damaged or cut short at line {line}")
    };
    let mut reader = quick_xml::Reader::from_str(&text);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    loop {
        let Ok(event) = reader.read_event() else {
            bail!(damage(reader.error_position()));
        };
        let here = reader.buffer_position();
        match event {
            Event::Start(tag) => {
                ensure!(
                    open.len() < MAX_NESTING,
                    "it nests its layers more than {MAX_NESTING} deep"
                );
                open.push(element_of(&tag).with_context(|| damage(here))?);
            }
            Event::End(_) => {
                let element = open.pop().with_context(|| damage(here))?;
                match open.last_mut() {
                    None => return Ok(element),
                    Some(_) if element.name.is_empty() => {}
                    Some(parent) => parent.children.push(element),
                }
            }
            Event::Eof => bail!("it has been cut short"),
            other => {
                let has_text =
                    |name| matches!(name, "property" | "item" | "text" | "data" | "chunk");
                if let Some(element) = open.last_mut().filter(|it| has_text(it.name)) {
                    element.text += &text_of(&other).with_context(|| damage(here))?;
                }
            }
        }
    }
}

/// One that is not kept has no name.
fn element_of(tag: &BytesStart<'_>) -> Option<Element> {
    let written = tag.local_name().into_inner();
    let Some(name) = KEPT.into_iter().find(|name| name.as_bytes() == written) else {
        return Some(Element::default());
    };
    let mut element = Element::new(name);
    // The check for repeated attributes costs more than it is worth: the last one counts.
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.ok()?;
        let key = str::from_utf8(attribute.key.local_name().into_inner()).ok()?;
        element = element.with(key, unescape(str::from_utf8(&attribute.value).ok()?).ok()?);
    }
    Some(element)
}

fn text_of(event: &Event<'_>) -> Option<String> {
    let written = str::from_utf8(event).ok()?;
    Some(match event {
        Event::Text(_) | Event::CData(_) => written.into(),
        Event::GeneralRef(_) => unescape(&format!("&{written};")).ok()?.into(),
        _ => String::new(),
    })
}

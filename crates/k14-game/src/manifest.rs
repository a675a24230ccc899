//! Reading a pack's `pack.toml`.

use crate::schema::{Document, Fault, Fields, Format, Key, read_toml};
use crate::text::{is_inside_folder, printable};

/// Packs count their formats apart from levels.
const PACK_FORMAT: f32 = 1.0;
const MAX_PLANETS: usize = 500;
const MAX_BYTES: usize = 64 << 10;

const FORMAT: Key<'_> = Key::new("format", Format::ONE);
const NAME: Key<'_> = Key::new("name", Format::ONE);
const AUTHOR: Key<'_> = Key::new("author", Format::ONE);
const PLANETS: Key<'_> = Key::new("planets", Format::ONE);

/// What a pack's `pack.toml` says, as far as it can be read. Its name and author are free of control
/// characters.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Manifest {
    /// It is empty only if there are faults.
    pub name: String,
    /// It may be empty.
    pub author: String,
    /// In the order of play.
    pub planets: Vec<Listing>,
    /// What is wrong with the whole pack, in order of place. One planet's fault is in its listing.
    pub faults: Vec<Fault>,
}

/// One planet of a pack.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Listing {
    /// Its path from the pack's folder, with `/` between the parts.
    pub file: String,
    /// Why that file must not be opened.
    pub fault: Option<Fault>,
}

impl Manifest {
    /// The most that a name or an author may have.
    pub const MAX_NAME_CHARS: usize = 60;

    /// Reads the text, and asks `check_file` about each planet whose path, as written, stays in the
    /// folder. It may refuse one, with a cause and a remedy.
    pub fn read(
        text: &str,
        mut check_file: impl FnMut(&str) -> Result<(), (String, String)>,
    ) -> Self {
        let (manifest, faults) = if text.len() > MAX_BYTES {
            let document = Document::new(text);
            let cause = "this is larger than 64 KiB";
            document.report(Document::START, cause, "make several packs of it");
            (None, document.into_faults())
        } else {
            read_toml(text, |top| read_top(&top, &mut check_file))
        };
        Self {
            faults,
            ..manifest.unwrap_or_default()
        }
    }
}

type CheckFile<'a> = &'a mut dyn FnMut(&str) -> Result<(), (String, String)>;

fn read_top(top: &Fields<'_>, check_file: CheckFile<'_>) -> Option<Manifest> {
    let written = top.require(FORMAT, "1");
    if let Some(number) = written.and_then(|top| top.number(FORMAT, 1.0..=f32::MAX))
        && number > PACK_FORMAT
    {
        // Other faults would only mislead.
        let cause = format!("the pack is in format {number}, newer than this k14 reads");
        let remedy = "update k14; or write 1, which is right whatever its planets' formats are";
        return top.refuse(FORMAT, cause, remedy);
    }
    top.allow_only(&[FORMAT, NAME, AUTHOR, PLANETS], "a pack");
    let name = top.require(NAME, "\"My Pack\"");
    let name = name.and_then(|top| read_name(top, NAME));
    if name.as_ref().is_some_and(String::is_empty) {
        top.report(NAME, "the name is empty", "use 1 to 60 characters");
    }
    Some(Manifest {
        name: name.unwrap_or_default(),
        author: read_name(top, AUTHOR).unwrap_or_default(),
        planets: read_planets(top, check_file).unwrap_or_default(),
        faults: Vec::new(),
    })
}

fn read_name(top: &Fields<'_>, key: Key<'_>) -> Option<String> {
    let name = printable(top.text(key)?.trim());
    if name.chars().count() > Manifest::MAX_NAME_CHARS {
        let cause = format!("{key} is too long");
        return top.refuse(key, cause, "use at most 60 characters");
    }
    Some(name)
}

fn read_planets(top: &Fields<'_>, check_file: CheckFile<'_>) -> Option<Vec<Listing>> {
    const EXAMPLE: &str = "[\"first.toml\", \"second.toml\"]";

    let value = top.require(PLANETS, EXAMPLE)?.get(PLANETS)?.get_ref();
    let remedy = format!("list the planets' files in the order of play, as in {EXAMPLE}");
    let Some(items) = value.as_array() else {
        return top.refuse(PLANETS, "`planets` is not a list", remedy);
    };
    if items.is_empty() {
        return top.refuse(PLANETS, "the pack has no planets", remedy);
    }
    if let Some(extra) = items.get(MAX_PLANETS) {
        let cause = format!("there are {} planets", items.len());
        let remedy = "use at most 500 in one pack";
        return top.document.refuse(extra.span(), cause, remedy);
    }
    let mut planets = Vec::new();
    for item in items.iter() {
        let Some(written) = item.get_ref().as_str() else {
            let cause = "this is not the name of a file, in quotes";
            top.document.report(item.span(), cause, &remedy);
            continue;
        };
        let file = written.trim().replace('\\', "/");
        let own_faults = Document::new(top.document.text);
        if let Err((cause, remedy)) = check_path(&file).and_then(|()| check_file(&file)) {
            own_faults.report(item.span(), cause, remedy);
        }
        let fault = own_faults.into_faults().pop();
        planets.push(Listing { file, fault });
    }
    Some(planets)
}

fn check_path(file: &str) -> Result<(), (String, String)> {
    let (cause, remedy) = if file.is_empty() {
        ("this name is empty".into(), "name a file, or remove it")
    } else if !is_inside_folder(file) {
        (
            format!("`{file:.200}` is outside the pack's folder"),
            "move the planet there, and name it without `..`, a drive or a leading `/`",
        )
    } else if file.contains(char::is_control) {
        // "caves\two.toml" is good TOML, with a tab in it.
        (
            "this name has a control character in it, which a backslash can make".into(),
            "use / between folders",
        )
    } else {
        return Ok(());
    };
    Err((cause, remedy.into()))
}

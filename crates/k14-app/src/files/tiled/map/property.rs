//! Custom properties, as they were written.

use std::fmt;
use std::path::Path;
use std::rc::Rc;

use super::element::Element;

/// Where an object got a property.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Own,
    Template(Rc<Path>),
    /// In the tileset of this file.
    Tile(Rc<Path>),
    /// In the project of this file.
    Class(Rc<Path>),
}

#[derive(Clone, Debug)]
pub struct Property {
    /// Trimmed and in lower case, as a level's keys are.
    pub name: String,
    /// `string`, `int`, `float`, `bool`, `color`, `file`, `object`, `class` or `list`.
    pub type_name: String,
    /// The name of its custom class or enum, if it has one.
    pub custom_type: String,
    pub text: String,
    /// A list's items, or those members of a class that are set.
    pub members: Vec<Property>,
    pub source: Source,
}

impl Property {
    /// Those of a list; none for anything else.
    pub fn items(&self) -> impl Iterator<Item = &Self> {
        self.members.iter().filter(|_| self.type_name == "list")
    }

    /// For a reference, the number of its object, which is 0 if none has been picked.
    pub fn object(&self) -> Option<u32> {
        (self.type_name == "object").then(|| self.text.trim().parse().unwrap_or(0))
    }
}

impl Source {
    /// The file that holds the property, unless that is the map.
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Own => None,
            Self::Template(path) | Self::Tile(path) | Self::Class(path) => Some(path),
        }
    }
}

impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "property `{:.40}`", self.name)?;
        match &self.source {
            Source::Own => Ok(()),
            Source::Template(path) => write!(f, " from its template {}", path.display()),
            Source::Tile(path) => write!(f, " from its tile in {}", path.display()),
            Source::Class(path) => write!(f, " from its class in {}", path.display()),
        }
    }
}

pub fn properties_of(owner: &Element, source: &Source) -> Vec<Property> {
    // A list has its items, and a file of object types its properties, with nothing round them.
    let wrapped = owner.all("properties").flat_map(|it| it.all("property"));
    let all = wrapped
        .chain(owner.all("item"))
        .chain(owner.all("property"));
    let read = |element: &Element| {
        let text = element.get("value").or(element.get("default"));
        Property {
            name: element.get("name").unwrap_or("").trim().to_lowercase(),
            type_name: element.get("type").unwrap_or("string").into(),
            custom_type: element.get("propertytype").unwrap_or("").into(),
            text: text.unwrap_or(&element.text).into(),
            members: properties_of(element, source),
            source: source.clone(),
        }
    };
    all.map(read).collect()
}

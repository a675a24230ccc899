//! A thing to click or to read.

use k14_geom::Aabb;

use crate::canvas::Ink;
use crate::ui::screens::editor::command::Command;

pub struct Control {
    pub area: Aabb,
    pub label: String,
    pub tip: String,
    /// With none, it does nothing; a button is then dimmed.
    pub command: Option<Command>,
    pub face: Face,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Face {
    Button {
        is_on: bool,
    },
    /// A button that stands out.
    Call(Ink),
    Title,
    Heading,
    /// A key's value, which is grey unless the file gives it.
    Row {
        value: String,
        is_set: bool,
    },
    /// One of a list.
    Entry,
    /// A line with a light of this colour.
    Status(Ink),
    /// The same, over the planet.
    Fault,
    /// The cross that clears a row.
    Cross,
}

impl Control {
    /// It has no place until it is given one.
    pub fn new(face: Face, label: impl Into<String>) -> Self {
        Self {
            area: Aabb::EMPTY,
            label: label.into(),
            tip: String::new(),
            command: None,
            face,
        }
    }

    pub fn button(label: impl Into<String>, command: Command, tip: impl Into<String>) -> Self {
        Self::new(Face::Button { is_on: false }, label).doing(command, tip)
    }

    pub fn doing(self, command: Command, tip: impl Into<String>) -> Self {
        Self {
            command: Some(command),
            tip: tip.into(),
            ..self
        }
    }

    pub fn only_if(mut self, is_enabled: bool) -> Self {
        self.command.take_if(|_| !is_enabled);
        self
    }

    pub fn at(self, area: Aabb) -> Self {
        Self { area, ..self }
    }
}

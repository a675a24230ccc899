//! What a button or a key can ask of the editor.

use std::path::PathBuf;

use super::tools::Tool;
use crate::editor::{Part, Pick, Sort};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    New,
    Open,
    OpenFile(PathBuf),
    Save,
    SaveAs,
    Pack,
    Leave,
    Quit,
    Undo,
    Redo,
    Use(Tool),
    /// To the next size of grid.
    Snap,
    Fit,
    Help,
    /// From the mouse, if it is over the planet.
    FlyFromHere,
    FlyFromStart,
    WatchAutopilot,
    KeepProof,
    SelectAll,
    /// With none, the panel shows the planet itself.
    Select(Option<Part>),
    /// The finding with this index.
    GoToFault(usize),
    GoToStuck,
    Copy,
    Cut,
    Paste,
    Duplicate,
    Delete,
    /// Anticlockwise, by so many degrees.
    Turn(f32),
    /// Moves a step of the plan: -1 is earlier, and 1 is later.
    Reorder(Part, isize),
    AddKind,
    Stand(bool),
    /// Flips it, goes to its next choice, or starts typing it.
    Change(Slot),
    Clear(Slot),
    /// By so many rows of the panel.
    Scroll(isize),
}

impl Command {
    /// Whether a shape that is half drawn can go on being drawn afterwards.
    pub fn leaves_a_shape_in_hand(&self) -> bool {
        match self {
            Self::Use(tool) => tool.draws_a_shape(),
            Self::Undo | Self::Redo | Self::Snap | Self::Fit | Self::Help | Self::Scroll(_) => true,
            _ => false,
        }
    }
}

/// What a row of the panel edits.
#[derive(Clone, Debug, PartialEq)]
pub enum Slot {
    Key {
        parts: Vec<Part>,
        key: String,
        sort: Sort,
        /// What it means when it is left out; `None` if it may not be.
        default: Option<String>,
    },
    Corner(Pick),
}

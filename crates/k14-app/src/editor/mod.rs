//! The planet editor, less its window: the document, its edits and undo, its file, and its faults.
//!
//! The level's text is the only truth. A [`Draft`] is that text as tables, and a [`Layout`] says where those are.
//! An edit changes a clone of the draft, and the [`Document`] then splices the difference into the text.

mod companions;
mod document;
mod draft;
mod edges;
pub mod edits;
mod formats;
mod item;
mod key;
mod keys;
mod layout;
mod picking;
mod recovery;
mod review;
pub mod rings;
mod route;
mod specimens;
mod text;
mod value;
mod workpiece;

pub use companions::Companions;
pub use document::Document;
pub use draft::{Draft, Group, Part, Table};
pub use item::{Body, Item, Stuff, Thing};
pub use key::{Key, Since, Sort};
pub use keys::keys_of;
pub use layout::{Layout, has_length};
pub use picking::{Grip, Pick, Selection, Target, parts, wholes};
pub use recovery::{Keeper, Orphan};
pub use review::{Finding, Review, sentence};
pub use route::Route;
pub use specimens::{palette_of, specimen};
pub use text::Source;
pub use value::{Value, to_centimetres};
pub use workpiece::Workpiece;

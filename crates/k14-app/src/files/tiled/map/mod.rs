//! A map as Tiled shows it, in pixels and with no thought of planets.
//!
//! The tiled crate is not used, since it reads no JSON, refuses an unset colour, allocates whatever
//! a tileset claims, and does not say which object is at fault.

mod classes;
mod element;
mod json;
mod layers;
mod links;
mod object;
mod painted;
mod property;
mod shape;
mod tileset;
mod xml;

pub use classes::Classes;
pub use element::Element;
pub use layers::{Contents, Placed, read_layers};
pub use links::{Links, is_linked_file, parse};
pub use object::Reading;
pub use painted::painted_classes;
pub use property::{Property, Source, properties_of};
pub use shape::Shape;

//! What reading any part of a level needs: formats, keys, typed values and faults.

mod document;
mod fault;
mod fields;
mod format;
mod parsing;
mod syntax;

pub(crate) use document::{Document, Value};
pub use fault::{Fault, LevelError};
pub(crate) use fields::Fields;
pub(crate) use format::{Format, Key};
pub(crate) use parsing::read_toml;

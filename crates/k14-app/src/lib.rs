//! The inside of the `k14` binary. It is a library only so that its own tests, benchmarks and
//! testbed can reach it, and any release may change it.
//!
//! Imports run one way: `cli`, then `window`, then `ui`, then `editor`, then `store`, then `files`. Pictures and
//! sound are made from frames, and know none of those.
#![doc(hidden)]
#![allow(missing_docs, missing_debug_implementations)]

mod calendar;
mod campaign;
pub mod canvas;
pub mod cli;
pub mod draw;
pub mod editor;
mod ending;
pub mod files;
mod hearing;
mod kinds;
pub mod proofs;
pub mod sound;
pub mod store;
mod terminal;
pub mod ui;
pub mod window;

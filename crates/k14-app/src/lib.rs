//! The inside of the `k14` binary. It is a library only so that its own tests and benchmarks can reach it, and any
//! release may change it.
#![doc(hidden)]
#![allow(missing_docs, missing_debug_implementations)]

pub mod cli;
pub mod draw;
pub mod files;
pub mod sound;
pub mod store;
mod terminal;
pub mod ui;
mod window;

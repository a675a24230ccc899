//! The edges of a chain, an outline or a region, indexed so that a question about a place visits
//! only the edges near it.

mod edges;
mod passage;
mod point_queries;
mod tree;

pub(crate) use edges::Boundary;
pub(crate) use passage::Passage;
pub(crate) use tree::{Edge, STOP};

//! A dynamic bounding volume hierarchy: an eight-wide tree with all its leaves at one depth.
//!
//! A node holds eight boxes side by side, one in each SIMD lane, so one vector comparison tests
//! them all. In a leaf the boxes are the user's; in a branch each bounds one child.
//!
//! Box2D's binary tree keeps itself good by rotations as it is edited. This one does not try. An
//! edit is local and keeps the tree correct but not tidy, the tree's cost is watched, and the whole
//! tree is repacked in place when that pays. A rebuild costs only a few times as much as listing
//! the pairs.
//!
//! | Files | Job |
//! |---|---|
//! | `node`, `tree`, `scratch` | The data |
//! | `curve`, `sort`, `build` | Rebuilding: sort along a Hilbert curve, then pack |
//! | `wear`, `upkeep` | When to refit, and when to rebuild |
//! | `edit`, `move_all` | Changing boxes |
//! | `query`, `cast`, `pairs` | Questions |

mod build;
mod cast;
mod curve;
mod edit;
mod move_all;
mod node;
mod pairs;
mod query;
mod scratch;
mod sort;
#[cfg(test)]
mod tests;
mod tree;
mod upkeep;
mod wear;

pub use cast::BoxHit;
pub use pairs::Pairs;
pub use query::BoxOverlap;
pub use tree::{BoxDef, BoxId, Bvh};

//! A dynamic bounding volume hierarchy: an eight-wide tree with all its leaves at one depth.
//!
//! A node holds eight boxes side by side, one in each SIMD lane, so one vector comparison tests
//! them all. In a leaf the boxes are the user's; in a branch each bounds one child.
//!
//! An edit of one box mends the tree where it stands, at a cost that hardly depends on the tree's
//! size. When every box moves, their pairs are found without the hierarchy, by a sweep, and the
//! branches are refitted or rebuilt only if something else needs them.
//!
//! | Files | Job |
//! |---|---|
//! | `api`, `lazy` | The public type, and when its branches are brought up to date |
//! | `node`, `tree`, `slots`, `marks`, `scratch` | The data |
//! | `curve`, `sort`, `build` | Rebuilding: sort along a Hilbert curve, then pack |
//! | `edit`, `balance`, `placing` | Changing a few boxes |
//! | `move_all`, `upkeep`, `wear` | Changing them all, and when to rebuild |
//! | `query`, `cast`, `nearest` | Boxes, rays and distances |
//! | `pairs`, `found`, `descent`, `budget` | Pairs: the choice of method, the list, two methods that use the hierarchy, and when they give up |
//! | `layout`, `strips`, `sweep` | Pairs by a sweep |

mod api;
mod balance;
mod budget;
mod build;
mod cast;
mod curve;
mod descent;
mod edit;
mod found;
mod layout;
mod lazy;
mod marks;
mod move_all;
mod nearest;
mod node;
mod pairs;
mod placing;
mod query;
mod scratch;
mod slots;
mod sort;
mod strips;
mod sweep;
#[cfg(test)]
mod tests;
mod tree;
mod upkeep;
mod wear;

pub use api::Bvh;
pub use cast::BoxHit;
pub use nearest::BoxDistance;
pub use pairs::Pairs;
pub use query::BoxOverlap;
pub use slots::BoxId;
pub use tree::BoxDef;

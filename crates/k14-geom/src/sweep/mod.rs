//! A line that sweeps from left to right, and what is found with it.
//!
//! Points of equal x are met from bottom to top, as if the line leant a little, so no edge is ever
//! parallel to it. Every decision is made by an exact predicate.
//!
//! | Files | Job |
//! |---|---|
//! | `line` | The edges that the line cuts, in order |
//! | `self_intersection` | Where one chain meets itself |
//! | `survey`, `surveyor`, `junction`, `findings` | Whether rings bound a region, how they nest, and what happens at each corner |
//! | `triangulate`, `decompose` | Triangles from a survey's corners, and convex pieces from those |

mod decompose;
mod findings;
mod junction;
mod line;
mod self_intersection;
mod survey;
mod surveyor;
mod triangulate;

pub(crate) use decompose::merge_triangles;
pub(crate) use findings::{Corner, Findings, Meeting, MeetingKind};
pub(crate) use line::is_before;
pub(crate) use self_intersection::find_crossing;
pub(crate) use survey::survey;
pub(crate) use triangulate::triangulate;

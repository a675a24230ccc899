//! Questions about two shapes, A and B.
//!
//! Each is answered in one shape's frame, so that accuracy depends on how far apart they are and
//! not on where they are; `b_in_a` is B's pose as A sees it. The work is done on the cores, and the
//! radii are taken off at the end.

mod cast;
mod clip;
mod contact;
mod gap;
mod gjk;
mod impact;
mod manifold;
mod motion;
mod ordered;
mod proximity;
mod separating_axis;

pub use cast::shape_cast;
pub(crate) use cast::shared_cast;
pub(crate) use clip::clip_to_face;
pub use contact::{ContactId, ContactPoint, Manifold};
pub use impact::time_of_impact;
pub use manifold::manifold;
pub use motion::Motion;
pub(crate) use proximity::signed_gap;
pub use proximity::{ClosestPoints, Penetration, closest_points, distance, overlap, penetration};

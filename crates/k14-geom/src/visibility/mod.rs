//! What can be seen from a point, past walls.
//!
//! Each wall covers a span of bearings from the apex, and the visible region ends at the nearest
//! wall on each bearing. The work is done in a frame with the apex at its origin and the cone's
//! clockwise side along its x axis.

mod bearing;
mod obstacles;
mod polygon;
mod span;
mod untangle;
mod view;

pub use obstacles::visibility_among;
pub use polygon::visibility_polygon;

//! Moving one convex shape among others that stand still: shapes in, a position out. Nothing here
//! knows of bodies, ids or time.
//!
//! `figure` is the moving shape, and `space` casts it. The rest are made of casts: `glide` treats
//! all surfaces alike, `recover` gets out of overlap, and `flight` and `walk` know which way is up.

mod figure;
mod flight;
mod gait;
mod glide;
mod recover;
mod space;
mod walk;

pub(super) use figure::Figure;
pub(super) use gait::{Footing, Gait, Journey, Walker};
pub(super) use recover::Overlap;
pub(super) use space::{Contact, Obstacle, Space};

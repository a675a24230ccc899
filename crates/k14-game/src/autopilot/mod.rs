//! A pilot that flies by feedback, inside a search that goes back and flies differently whenever it
//! fails.
//!
//! From the bottom: `grid` knows the room at each place, `navigator` finds routes over it, `course`
//! picks a velocity along one, `helm` turns that into buttons, `pilot` decides what to aim for, and
//! `search` tries again. The figures in them were found by flying, and any change to one changes
//! every flight.

mod course;
mod grid;
mod helm;
mod navigator;
mod pilot;
mod search;
mod stuck;

pub use search::{Autopilot, SearchState};
pub use stuck::Stuck;

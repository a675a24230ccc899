//! A pilot that flies by feedback, inside a search that goes back and flies differently whenever it
//! fails.
//!
//! From the bottom: `grid` knows the room at each place, `navigator` finds routes over it, `course`
//! picks a velocity along one, `helm` turns that into buttons, and `pilot` decides what to aim for,
//! with a `lookout` for enemies. `search` goes back to a saved `moment` and tries another `style`.
//! The figures in them were found by flying, and any change to one changes every flight.
//!
//! Only once the tank has run dry does `planner` make a `plan` for each attempt: an `itinerary` of
//! pods, each with its `berth`, and a `thrift` for each leg. `inquest` names each failure, and
//! `findings` picks the one to report as `stuck`.
//!
//! A planet that has a plan, or things that move and break, is a `mission` instead. That uses the same
//! grid, pilot and helm.

mod berth;
mod course;
mod findings;
mod front;
mod grid;
mod helm;
mod inquest;
mod itinerary;
mod lookout;
mod mission;
mod moment;
mod navigator;
mod pilot;
mod plan;
mod planner;
mod search;
mod stuck;
mod style;
mod thrift;
mod verdict;

pub use front::Autopilot;
pub use stuck::Stuck;
pub use verdict::SearchState;

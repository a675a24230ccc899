//! The rules of k14: a [`Level`] and one [`Input`] a tick go in, and [`Frame`]s come out.
//!
//! Nothing here reads a file or a clock, or draws. The same level, options and inputs give the same bits everywhere.
//!
//! ```
//! use k14_game::{Game, Input, Level, Options};
//!
//! let level = Level::built_in("First Light").unwrap();
//! let mut game = Game::new(&level, Options::default());
//! (0..60).for_each(|_| game.tick(Input::THRUST));
//! assert!(game.frame().fuel < 1000.0);
//! ```

mod autopilot;
mod behaviour;
mod behaviours;
mod context;
mod crowding;
mod frame;
mod game;
mod generate;
mod input;
mod kind;
mod level;
mod options;
mod random;
mod replay;
mod rules;
mod run;
mod script;
mod state;
mod time;

pub use autopilot::{Autopilot, SearchState, Stuck};
pub use behaviour::{Behaviour, CloneBehaviour};
pub use context::Context;
pub use frame::{Appearance, Event, Frame, Happening, OrbState, Outcome, Sprite};
pub use game::Game;
pub use generate::{Difficulty, Generator};
pub use input::{Input, InputScriptError};
pub use k14_geom::{self as geom, Vec2};
pub use k14_world as world;
pub use kind::{Kind, category};
pub use level::{Colour, CustomKind, Fault, Level, LevelError, Palette, Placement, Prompt};
pub use options::Options;
pub use replay::{Film, Replay, ReplayError, Verdict};
pub use run::Run;
pub use script::ScriptMessage;
pub use state::Trace;
pub use time::{TICK, Ticks};

/// Rises with any change that moves a bit of the simulation. Replays from another revision can be watched, but not
/// simulated again.
pub const RULES_REVISION: u32 = 1;

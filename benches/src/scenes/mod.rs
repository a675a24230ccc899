//! Scenes for the solver, described so that any engine can build them.

mod busy;
mod classic;
mod plan;
mod quiet;
mod scene;
mod script;
mod variety;

pub use classic::{BULLET_SPEED, ROOM};
pub use plan::{GHOST, Part, Plan, Regular};
pub use quiet::Gun;
pub use scene::{Rod, Scene};
pub use script::{DT, Edit, Pen, Script};
pub use variety::Variety;

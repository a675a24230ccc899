//! Scenes for the solver, described so that any engine can build them.

mod busy;
mod catalog;
mod classic;
mod joint;
mod jointed;
mod plan;
mod quiet;
mod scene;
mod script;
mod stage;
mod variety;

pub use catalog::{CATALOG, Entry};
pub use classic::{BULLET_SPEED, ROOM};
pub use joint::{Freedom, Joint, Motor, Suspension};
pub use plan::{GHOST, Hills, Part, Plan, Regular};
pub use quiet::Gun;
pub use scene::{Rod, Scene};
pub use script::{DT, Edit, Pen, Script};
pub use stage::Stage;
pub use variety::Variety;

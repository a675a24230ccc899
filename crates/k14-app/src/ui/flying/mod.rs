//! One planet being played, apart from any screen: the flying screen and the menus over it share
//! it.

mod captions;
mod controls;
mod flight;
mod ghost;
mod mode;
mod watcher;

pub use captions::{AdviceBox, HEADLINE_Y, draw_caption};
pub use controls::Controls;
pub use flight::{Flight, Left, SharedFlight, Summary, has_room_for_a_start};
pub use ghost::Ghost;
pub use mode::{Arcade, Mode};
pub use watcher::Watcher;

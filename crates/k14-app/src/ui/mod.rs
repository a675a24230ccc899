//! The game as a player meets it: menus, flights and replays. It knows no window, only buttons,
//! a pointer, time and a canvas.
//!
//! [`App`] keeps a stack of [`Screen`]s. Each is one module of [`screens`], and is handed the
//! [`Services`] that they all share. A screen imports only those that it opens: the way back is a
//! [`Transition`], which names no screen.

mod app;
mod archivist;
mod buttons;
mod clock;
mod demo;
pub mod flying;
mod hands;
mod job;
mod librarian;
pub mod medals;
mod pars;
mod playback;
mod run_notes;
mod screen;
pub mod screens;
mod services;
mod tally;
mod thumbnail;
mod widgets;

pub use app::App;
pub use buttons::{
    Button, ButtonState, Device, Modifiers, Mouse, Pad, PadEvent, StickAxis, key_name, with_keys,
};
pub use clock::Clock;
pub use screen::{Event, Screen, Transition};
pub use services::Services;

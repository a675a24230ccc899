//! The game as a player meets it.

mod controls;
mod interruptions;
mod menus;
mod records;
mod replays;

//! The game as a player meets it.

mod controls;
mod menus;
mod records;

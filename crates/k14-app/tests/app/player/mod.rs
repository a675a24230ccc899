//! The game as a player meets it.

mod campaign;
mod controls;
mod devices;
mod entries;
mod interruptions;
mod menus;
mod records;
mod replays;

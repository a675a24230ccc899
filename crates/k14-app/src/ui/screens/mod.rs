//! One module a screen. Each imports only those that it opens, starting from `title`.

pub mod binding;
pub mod browser;
pub mod busy;
pub mod chapter_end;
mod chart;
pub mod confirm;
pub mod dropped;
pub mod editor;
pub mod ending;
pub mod entry;
pub mod expedition;
pub mod flying;
pub mod game_over;
pub mod high_scores;
pub mod keys;
pub mod packing;
pub mod pause;
pub mod planets;
mod replays;
pub mod results;
pub mod settings;
pub mod theatre;
pub mod title;

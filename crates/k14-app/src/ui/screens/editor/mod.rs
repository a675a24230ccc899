//! The planet editor's screen. What it edits is in [`crate::editor`].
//!
//! `state` holds it all. `pointing` and `keyboard` turn events into commands, which `obeying` carries out;
//! `making` and `sketching` are the tools at work; `filing` opens and saves; and the `examiner` checks and flies each
//! version on other threads. `scene` draws the planet, and `chrome` the controls round it.

mod camera;
mod chooser;
mod chrome;
mod command;
mod examiner;
mod field;
mod filing;
mod gesture;
mod help;
mod keyboard;
mod making;
mod obeying;
mod offer;
mod pointing;
mod question;
mod regions;
mod scene;
mod screen;
mod sketching;
mod state;
mod tools;
mod trial;

pub use chooser::Chooser;
pub use examiner::Verdict;
pub use offer::Offer;
pub use state::Editor;
pub use trial::Trial;

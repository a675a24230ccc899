//! The planet, as the editor shows it. It is drawn from the draft, so it never waits for a check.

mod handles;
mod labels;
mod painter;
mod planet;
mod terrain;
mod things;
mod workings;

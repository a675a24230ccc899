//! The controls round the planet. One list of them serves both drawing and the mouse.

mod bars;
mod control;
mod drawing;
mod panel;
mod rows;

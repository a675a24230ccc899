//! The parts that screens are made of. Lengths are in page units, with y down: see
//! [`Canvas::use_page`](crate::canvas::Canvas::use_page).

mod banner;
mod menu;

pub use banner::{banner, banner_size, footer};
pub use menu::{Cursor, Layout, Menu, Response, page_corner};

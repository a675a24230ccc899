//! The parts that screens are made of. Lengths are in units of the [`Sheet`], with y down; or for
//! banners, in those of the page: see [`Canvas::use_page`](crate::canvas::Canvas::use_page).

mod banner;
mod globe;
mod line;
mod medal;
mod menu;
mod parts;
mod sheet;
mod space;

pub use banner::{banner, banner_size, footer};
pub use globe::{
    draw_broken_globe, draw_broken_stop, draw_globe, draw_preview, draw_route, draw_stop,
};
pub use line::Line;
pub use medal::{draw_ladder, draw_medal, draw_pending, draw_tally, medal_ink};
pub use menu::{Cursor, Layout, Menu, Response};
pub use parts::{
    Pen, add_rounded, area, back_button, draw_arrow, draw_back_button, draw_button, draw_hints,
    draw_panel, eased, record_text, shade,
};
pub use sheet::{SHEET, Sheet, TOP_MARGIN, draw_notice, on_sheet, opacity_on_sheet};
pub use space::{draw_glow, draw_horizon, draw_stars, theme_ink};

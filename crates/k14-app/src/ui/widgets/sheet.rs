//! The sheet that every menu is laid out on. It is always the same size, and is fitted into
//! whatever the window and a notice leave, so that drawing and the mouse agree on where things are.

use k14_geom::{Aabb, Angle, Pose, Vec2, vec2};

use super::banner::{banner, banner_size};
use crate::canvas::{Canvas, Ink};
use crate::draw::Clearance;
use crate::ui::services::Services;

pub const SHEET: Vec2 = vec2(1280.0, 720.0);
/// No menu has anything this near the top of the sheet.
pub const TOP_MARGIN: f32 = 30.0;
/// In page units.
const NOTICE_TOP: f32 = 8.0;
const NOTICE_SIZE: f32 = 13.0;

pub struct Sheet {
    /// The window's edges.
    pub page: Aabb,
    /// Page units to one of the sheet's.
    scale: f32,
}

impl Sheet {
    /// The window's size is in any unit.
    pub fn in_window(window: Vec2, services: &Services) -> Self {
        let page = window / (window / SHEET).min_element();
        let notice_bottom = services.notice().map_or(0.0, |text| {
            NOTICE_TOP + banner_size(text, NOTICE_SIZE, page.x).y
        });
        let scale = ((page.y - notice_bottom) / (SHEET.y - TOP_MARGIN)).min(1.0);
        let centred = 0.5 * (page - SHEET * scale);
        let corner = centred.with_y(centred.y.max(notice_bottom - TOP_MARGIN * scale));
        Self {
            page: Aabb::new(-corner / scale, (page - corner) / scale),
            scale,
        }
    }
}

/// Draws on the sheet. `draw` is given the window's edges.
pub fn on_sheet(canvas: &mut Canvas, services: &Services, draw: impl FnOnce(&mut Canvas, Aabb)) {
    let Sheet { page, scale } = Sheet::in_window(canvas.use_page(), services);
    canvas.scaled(scale, |canvas| {
        canvas.at(Pose::new(-page.min, Angle::ZERO), |canvas| {
            draw(canvas, page)
        });
    });
}

/// [`Clearance::opacity_of`], for a place on the sheet. `page` is the window's edges there.
pub fn opacity_on_sheet(clearance: &Clearance, page: Aabb, place: Aabb) -> f32 {
    let on_page = |point: Vec2| (point - page.min) * clearance.page() / page.size();
    clearance.opacity_of(Aabb::new(on_page(place.min), on_page(place.max)))
}

pub fn draw_notice(canvas: &mut Canvas, services: &Services) {
    if let Some(notice) = services.notice() {
        banner(canvas, notice, NOTICE_TOP, NOTICE_SIZE, Ink::AMBER);
    }
}

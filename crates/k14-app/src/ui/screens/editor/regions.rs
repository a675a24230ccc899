//! How the editor divides the window, in units of the sheet.

use k14_geom::{Aabb, vec2};

use crate::ui::widgets::TOP_MARGIN;

const TOP_BAR: f32 = 40.0;
const TIP_BAR: f32 = 28.0;
const VERDICT_BAR: f32 = 36.0;
const TOOLS: f32 = 196.0;
const PANEL: f32 = 250.0;

#[derive(Clone, Copy)]
pub struct Regions {
    pub page: Aabb,
    pub top_bar: Aabb,
    pub tools: Aabb,
    pub panel: Aabb,
    /// Where the planet is.
    pub view: Aabb,
    pub verdict: Aabb,
    pub tip: Aabb,
}

impl Regions {
    /// A notice, if there is one, takes the top of the window.
    pub fn of(page: Aabb, has_notice: bool) -> Self {
        let (min, max) = (
            page.min
                .with_y(if has_notice { TOP_MARGIN } else { page.min.y }),
            page.max,
        );
        let (top, bottom) = (min.y + TOP_BAR, max.y - TIP_BAR);
        let (left, right) = (min.x + TOOLS, max.x - PANEL);
        Self {
            page,
            top_bar: Aabb::new(min, max.with_y(top)),
            tools: Aabb::new(min.with_y(top), vec2(left, bottom)),
            panel: Aabb::new(vec2(right, top), max.with_y(bottom)),
            view: Aabb::new(vec2(left, top), vec2(right, bottom - VERDICT_BAR)),
            verdict: Aabb::new(vec2(left, bottom - VERDICT_BAR), vec2(right, bottom)),
            tip: Aabb::new(min.with_y(bottom), max),
        }
    }
}

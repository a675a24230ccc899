//! How the editor divides the window, in units of the sheet.

use k14_geom::{Aabb, Vec2, vec2};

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
    pub fn of(page: Aabb) -> Self {
        let Aabb { min, max } = page;
        let (top, bottom) = (min.y + TOP_BAR, max.y - TIP_BAR);
        let (left, right) = (min.x + TOOLS, max.x - PANEL);
        let between = |a: Vec2, b: Vec2| Aabb::new(a, b);
        Self {
            page,
            top_bar: between(min, max.with_y(top)),
            tools: between(min.with_y(top), vec2(left, bottom)),
            panel: between(vec2(right, top), max.with_y(bottom)),
            view: between(vec2(left, top), vec2(right, bottom - VERDICT_BAR)),
            verdict: between(vec2(left, bottom - VERDICT_BAR), vec2(right, bottom)),
            tip: between(min.with_y(bottom), max),
        }
    }
}

//! Which part of the planet the editor shows.

use k14_geom::{Aabb, Vec2, vec2};

/// In units of the sheet to a metre.
const LEAST_ZOOM: f32 = 0.02;
const MOST_ZOOM: f32 = 400.0;
/// In metres: as far as any point of a draft.
const FARTHEST: f32 = 1e5;
/// A fitted area fills this part of the view.
const FILL: f32 = 0.86;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// What is at the middle of the view, in metres.
    pub center: Vec2,
    /// Units of the sheet to a metre.
    pub zoom: f32,
}

/// The sheet has y down, and the planet y up.
const FLIP: Vec2 = vec2(1.0, -1.0);

/// Each `view` is where the planet is drawn on the sheet.
impl Camera {
    pub fn fitting(area: Aabb, view: Aabb) -> Self {
        let zoom = FILL * (view.size() / area.size().max(Vec2::splat(10.0))).min_element();
        Self {
            center: area.center(),
            zoom: zoom.clamp(LEAST_ZOOM, MOST_ZOOM),
        }
    }

    pub fn to_planet(self, on_sheet: Vec2, view: Aabb) -> Vec2 {
        self.center + (on_sheet - view.center()) * FLIP / self.zoom
    }

    pub fn to_sheet(self, on_planet: Vec2, view: Aabb) -> Vec2 {
        view.center() + (on_planet - self.center) * FLIP * self.zoom
    }

    /// What is in the view, in metres.
    pub fn area(self, view: Aabb) -> Aabb {
        Aabb::around(self.center, 0.5 * view.size() / self.zoom)
    }

    /// Moves the picture by so much of the sheet.
    pub fn slide(&mut self, by: Vec2) {
        self.center = (self.center - by * FLIP / self.zoom)
            .clamp(Vec2::splat(-FARTHEST), Vec2::splat(FARTHEST));
    }

    /// What is under `on_sheet` stays there.
    pub fn zoom_about(&mut self, on_sheet: Vec2, factor: f32, view: Aabb) {
        let fixed = self.to_planet(on_sheet, view);
        self.zoom = (self.zoom * factor).clamp(LEAST_ZOOM, MOST_ZOOM);
        self.slide(on_sheet - self.to_sheet(fixed, view));
    }
}

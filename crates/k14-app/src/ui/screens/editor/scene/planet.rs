//! The picture's layers, in order.

use k14_geom::Aabb;

use super::painter::Painter;
use crate::canvas::Canvas;
use crate::editor::{palette_of, parts};
use crate::ui::buttons::Modifiers;
use crate::ui::screens::editor::examiner::Verdict;
use crate::ui::screens::editor::regions::Regions;
use crate::ui::screens::editor::state::Editor;

impl Editor {
    pub(super) fn painter(&self, view: Aabb) -> Painter<'_> {
        Painter {
            layout: self.shown(),
            view: self.camera.area(view),
            palette: palette_of(&self.shown().draft),
            unit: self.camera.zoom.recip(),
        }
    }

    /// It may spill over the controls, which are drawn afterwards.
    pub(in crate::ui::screens::editor) fn draw_planet(
        &self,
        canvas: &mut Canvas,
        regions: &Regions,
        modifiers: Modifiers,
    ) {
        let painter = self.painter(regions.view);
        let pixels = canvas.extent().x / regions.page.size().x;
        let anchor = (regions.view.center() - regions.page.min) * pixels;
        canvas.use_world(self.camera.center, anchor, self.camera.zoom * pixels);

        let selected = parts(&self.selection);
        painter.draw_air(canvas);
        painter.draw_coverage(canvas, &selected);
        painter.draw_terrain(canvas);
        painter.draw_grid(canvas, self.snap);

        painter.draw_route(canvas, &self.trail, true);
        if let Verdict::Won { route, .. } = self.verdict() {
            painter.draw_route(canvas, route, false);
        }
        painter.draw_things(canvas);
        painter.draw_workings(canvas);
        painter.draw_seams(canvas);
        self.draw_handles(canvas, &painter, modifiers);
    }
}

//! Words and numbers over the planet. They are drawn on the sheet.

use k14_geom::{Aabb, Vec2, vec2};

use super::painter::Painter;
use super::workings::PLAN;
use crate::canvas::{Canvas, Ink};
use crate::editor::Body;
use crate::ui::screens::editor::examiner::Verdict;
use crate::ui::screens::editor::regions::Regions;
use crate::ui::screens::editor::state::Editor;
use crate::ui::widgets::Pen;

const NOTE: Pen = Pen::new(9.0, Ink::GREY);
const BADGE_RADIUS: f32 = 9.0;
/// A badge has room for this radius in metres, and is a plain dot while that is less than this on the sheet.
const BADGE_SIZE: f32 = 0.7;
const LEAST_BADGE_RADIUS: f32 = 5.0;
const MARK_RADIUS: f32 = 15.0;
const SEAM_LABEL_WIDTH: f32 = 240.0;
const MOST_BADGES: usize = 150;

impl Editor {
    pub(in crate::ui::screens::editor) fn draw_labels(
        &self,
        canvas: &mut Canvas,
        regions: &Regions,
    ) {
        let (view, painter) = (regions.view, self.painter(regions.view));
        let on_sheet = |point| self.camera.to_sheet(point, view);
        self.draw_scale(canvas, &painter, view);

        let badges = painter
            .in_view(0.0)
            .filter_map(|(item, lap)| match item.body {
                Body::Step { .. } => {
                    Some((item.middle + lap, (item.part.index + 1).to_string(), PLAN))
                }
                Body::Prompt { .. } => Some((item.middle + lap, "i".into(), Ink::GREY)),
                _ => None,
            });
        for (at, text, ink) in badges.take(MOST_BADGES) {
            // From far off it would hide what it is about.
            match BADGE_SIZE * self.camera.zoom {
                radius @ ..LEAST_BADGE_RADIUS => {
                    canvas.add_circle(on_sheet(at), radius.max(2.0)).fill(ink)
                }
                _ => draw_badge(canvas, on_sheet(at), &text, ink),
            }
        }

        let faults = self.review().findings.iter().zip(1..);
        let faults = faults.filter_map(|(finding, number): (_, usize)| {
            Some((finding.at?, number.to_string(), Ink::RED))
        });
        let stuck = match self.verdict() {
            Verdict::Stuck(stuck) | Verdict::Trying { stuck, .. } => {
                stuck.map(|it| (it.at, "?".into(), Ink::AMBER))
            }
            _ => None,
        };
        for (at, text, ink) in faults.chain(stuck) {
            for at in painter
                .laps(Aabb::around(at, Vec2::ZERO))
                .map(|lap| on_sheet(at + lap))
            {
                canvas.add_ring(at, MARK_RADIUS, 2.4).fill(ink);
                draw_badge(canvas, at + vec2(-1.0, -1.0) * MARK_RADIUS, &text, ink);
            }
        }
    }

    /// Metres along the top and the left, and the names of the sky's edge and the seam.
    fn draw_scale(&self, canvas: &mut Canvas, painter: &Painter<'_>, view: Aabb) {
        let on_sheet = |point| self.camera.to_sheet(point, view);
        let [_, step] = painter.grid_steps(self.snap);
        for x in painter.grid_lines(0, step) {
            NOTE.write(
                canvas,
                &x.to_string(),
                on_sheet(Vec2::X * x).with_y(view.min.y) + vec2(3.0, 14.0),
            );
        }
        for y in painter.grid_lines(1, step) {
            let at = on_sheet(Vec2::Y * y).with_x(view.min.x) + vec2(5.0, -3.0);
            if at.y > view.min.y + 28.0 {
                NOTE.write(canvas, &y.to_string(), at);
            }
        }
        let sky = on_sheet(Vec2::Y * painter.layout.sky).with_x(view.max.x);
        NOTE.ink(Ink::CYAN.faded(0.7)).right().write(
            canvas,
            "Top of the sky",
            sky + vec2(-8.0, 14.0),
        );
        let ground = &painter.layout.ground;
        let period = painter.layout.wrap.period().unwrap_or(0.0) * self.camera.zoom;
        let label = if period > SEAM_LABEL_WIDTH {
            "Seam: the planet wraps round here"
        } else {
            "Seam"
        };
        for seam in ground.first().into_iter().chain(ground.last()) {
            let at = on_sheet(*seam).with_y(view.min.y + 34.0);
            NOTE.ink(Ink::VIOLET).centred().write(canvas, label, at);
        }
    }
}

fn draw_badge(canvas: &mut Canvas, at: Vec2, text: &str, ink: Ink) {
    canvas.add_circle(at, BADGE_RADIUS).fill(ink);
    Pen::new(9.5, Ink::NIGHT)
        .centred()
        .within(1.8 * BADGE_RADIUS)
        .write(canvas, text, at + vec2(0.0, 4.7));
}

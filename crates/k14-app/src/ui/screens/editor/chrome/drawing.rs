//! How the controls look.

use k14_geom::{Aabb, vec2};

use super::control::{Control, Face};
use crate::canvas::{Canvas, Ink, first_lines};
use crate::ui::screens::editor::command::Command;
use crate::ui::screens::editor::regions::Regions;
use crate::ui::screens::editor::state::{Editor, Remark};
use crate::ui::widgets::{Pen, area};

const BACKING: Ink = Ink::hex(0x0c1120);
const KEY_CAP: Ink = Ink::hex(0x1b2340);
const TEXT: Ink = Ink::hex(0xd3dbee);
const SIZE: f32 = 10.0;
/// A row's label takes this much of its width.
const LABEL_WIDTH: f32 = 100.0;
const INSET: f32 = 6.0;
const LINE_HEIGHT: f32 = 19.0;

impl Editor {
    pub(in crate::ui::screens::editor) fn draw_chrome(
        &self,
        canvas: &mut Canvas,
        regions: &Regions,
    ) {
        for bar in [
            regions.top_bar,
            regions.tools,
            regions.panel,
            regions.verdict,
            regions.tip,
        ] {
            canvas.add_box(bar.inflated(0.5)).fill(BACKING);
        }
        let Regions { tip, view, .. } = *regions;
        canvas
            .add_box(view)
            .add([tip.min, tip.min.with_x(tip.max.x)])
            .stroke(1.0, Ink::GREY.faded(0.25));

        let controls = self.controls(regions);
        let is_idle = self.gesture.is_none() && self.pan.is_none();
        let hovered = controls
            .iter()
            .rposition(|it| is_idle && self.pointer.is_some_and(|at| it.area.contains(at)));
        for (index, control) in controls.iter().enumerate() {
            control.draw(canvas, hovered == Some(index) && control.command.is_some());
            if let (Some(field), Some(Command::Change(slot))) = (&self.field, &control.command)
                && field.slot == *slot
            {
                // Long text has the whole row.
                let left = if field.line.text().len() > 14 {
                    0.0
                } else {
                    LABEL_WIDTH
                };
                field.line.draw(
                    canvas,
                    Aabb::new(control.area.min + vec2(left, 0.0), control.area.max),
                    SIZE,
                );
            }
        }

        let own_tip = hovered
            .map(|index| controls[index].tip.as_str())
            .filter(|it| !it.is_empty());
        let text = own_tip.unwrap_or_else(|| self.tip_for_now());
        let baseline = tip.center().y + 0.5 * SIZE;
        Pen::new(SIZE, TEXT).within(tip.size().x - 150.0).write(
            canvas,
            text,
            vec2(tip.min.x + 10.0, baseline),
        );
        if let Some(at) = self
            .pointed_at()
            .map(|at| self.snap.point(self.shown().at_home(at)))
        {
            Pen::new(SIZE, Ink::GREY).right().write(
                canvas,
                &format!("{}, {}", at.x, at.y),
                vec2(tip.max.x - 10.0, baseline),
            );
        }
        if let Some(remark) = &self.remark {
            draw_remark(canvas, remark, view);
        }
    }

    fn tip_for_now(&self) -> &'static str {
        if self.field.is_some() {
            "Type, and press Enter. Tab goes on to the next, and Esc leaves it as it was."
        } else if self.corners.is_empty() {
            self.tool.tip()
        } else {
            "Click more corners. The first corner or Enter ends the shape, Backspace takes one back, and Esc drops it."
        }
    }
}

fn draw_remark(canvas: &mut Canvas, remark: &Remark, view: Aabb) {
    const SIZE: f32 = 11.0;
    const SCALE_HEIGHT: f32 = 20.0;
    let ink = if remark.is_error { Ink::RED } else { Ink::CYAN };
    let lines = first_lines(&remark.text, SIZE, view.size().x - 40.0, 4);
    let place = area(
        view.min.x,
        view.min.y + SCALE_HEIGHT,
        view.size().x,
        10.0 + LINE_HEIGHT * lines.len() as f32,
    );
    canvas
        .add_box(place)
        .fill(Ink::NIGHT.towards(ink, 0.25).faded(0.94));
    for (index, line) in lines.iter().enumerate() {
        let at = vec2(
            place.center().x,
            place.min.y + 1.0 + LINE_HEIGHT * (index + 1) as f32,
        );
        Pen::new(SIZE, Ink::WHITE)
            .centred()
            .within(view.size().x)
            .write(canvas, line, at);
    }
}

impl Control {
    fn draw(&self, canvas: &mut Canvas, is_hovered: bool) {
        let (place, label) = (self.area, self.label.as_str());
        let width = place.size().x;
        let left = vec2(place.min.x + INSET, place.center().y + 0.5 * SIZE);
        let lit = |ink: Ink| {
            if is_hovered {
                ink.towards(Ink::WHITE, 0.14)
            } else {
                ink
            }
        };
        let key_cap = |canvas: &mut Canvas, ground: Ink, ink: Ink| {
            canvas.add_box(place).fill(lit(ground));
            Pen::new(SIZE, ink).centred().within(width - INSET).write(
                canvas,
                label,
                left.with_x(place.center().x),
            );
        };
        match &self.face {
            Face::Button { .. } if self.command.is_none() => {
                key_cap(canvas, KEY_CAP.faded(0.5), Ink::GREY.faded(0.45))
            }
            Face::Button { is_on: false } => key_cap(canvas, KEY_CAP, TEXT),
            Face::Button { is_on: true } => key_cap(canvas, Ink::CYAN, Ink::NIGHT),
            Face::Call(ink) => key_cap(canvas, *ink, Ink::NIGHT),
            Face::Title => Pen::new(14.0, Ink::AMBER).within(width - INSET).write(
                canvas,
                label,
                left + vec2(0.0, 2.0),
            ),
            Face::Heading => {
                Pen::new(9.0, Ink::GREY).write(canvas, &label.to_uppercase(), left + vec2(0.0, 1.0))
            }
            Face::Row { value, is_set } => {
                Pen::new(SIZE, TEXT)
                    .within(LABEL_WIDTH - 2.0 * INSET)
                    .write(canvas, label, left);
                canvas
                    .add_box(Aabb::new(place.min + vec2(LABEL_WIDTH, 0.0), place.max))
                    .fill(lit(KEY_CAP));
                let (room, ink) = (
                    width - LABEL_WIDTH - 26.0,
                    if *is_set {
                        Ink::WHITE
                    } else {
                        Ink::GREY.faded(0.8)
                    },
                );
                Pen::new(SIZE, ink).write(
                    canvas,
                    &first_lines(value, SIZE, room, 1).concat(),
                    left + vec2(LABEL_WIDTH, 0.0),
                );
            }
            Face::Entry => {
                canvas.add_box(place).fill(lit(BACKING));
                Pen::new(SIZE, Ink::CYAN)
                    .within(width - 2.0 * INSET)
                    .write(canvas, label, left);
            }
            Face::Status(ink) => {
                canvas
                    .add_circle(place.center().with_x(left.x + 8.0), 5.0)
                    .fill(*ink);
                Pen::new(11.0, Ink::WHITE).within(width - 34.0).write(
                    canvas,
                    label,
                    left + vec2(22.0, 0.5),
                );
            }
            Face::Fault => {
                canvas
                    .add_box(place)
                    .fill(lit(Ink::NIGHT.towards(Ink::RED, 0.25)).faded(0.94));
                Pen::new(SIZE, Ink::WHITE).within(width - 24.0).write(
                    canvas,
                    label,
                    left + vec2(5.0, 0.0),
                );
            }
            Face::Cross => {
                for arm in [vec2(3.5, 3.5), vec2(3.5, -3.5)] {
                    canvas.add([place.center() - arm, place.center() + arm]);
                }
                canvas.stroke(1.3, if is_hovered { Ink::RED } else { Ink::GREY });
            }
        }
    }
}

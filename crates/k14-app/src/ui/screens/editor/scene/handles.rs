//! What is selected, what the mouse would take hold of, and what the tool in hand would make.

use k14_geom::{Aabb, Angle, Vec2};

use super::painter::Painter;
use crate::canvas::{Canvas, Ink};
use crate::editor::{Body, Grip, Item, Part, Pick, Target, parts, rings};
use crate::ui::buttons::Modifiers;
use crate::ui::screens::editor::gesture::{Aim, Gesture};
use crate::ui::screens::editor::sketching::box_between;
use crate::ui::screens::editor::state::Editor;
use crate::ui::screens::editor::tools::Tool;

/// Corners are marked only while they are at least this many units of the sheet apart.
const CORNER_GAP: f32 = 6.0;
const MOST_CORNERS: usize = 1500;

impl Editor {
    pub(super) fn draw_handles(
        &self,
        canvas: &mut Canvas,
        painter: &Painter<'_>,
        modifiers: Modifiers,
    ) {
        let selection = match &self.gesture {
            Some(Gesture {
                aim: Aim::Move { picks, .. },
                is_drag: true,
                ..
            }) => picks,
            _ => &self.selection,
        };
        let selected = parts(selection);
        let mut room = MOST_CORNERS;
        for (item, lap) in painter.in_view(0.0) {
            if selection.contains(&item.part.into()) {
                painter.outline(canvas, item, lap, Ink::WHITE);
            }
            if self.tool == Tool::Select
                && (item.part == Part::TOP || selected.contains(&item.part))
            {
                let corners = painter.layout.corners(item.part);
                let is_apart = |index: usize| {
                    corners[index].distance(corners[(index + 1) % corners.len()])
                        > CORNER_GAP * painter.unit
                };
                for index in (0..corners.len())
                    .filter(|&it| painter.view.contains(corners[it] + lap) && is_apart(it))
                    .take(room)
                {
                    room -= 1;
                    painter.square(canvas, corners[index] + lap, 2.2, Ink::WHITE.faded(0.85));
                }
            }
        }
        for item in selected
            .iter()
            .filter_map(|&it| painter.layout.item(it))
            .take(MOST_CORNERS)
        {
            for (_, place) in painter.layout.handles(item) {
                painter.each_lap(canvas, Aabb::around(place, Vec2::ZERO), |canvas| {
                    painter.knob(canvas, place, Ink::WHITE)
                });
            }
        }
        let gripped = selection.iter().filter(|it| it.grip != Grip::Whole);
        for place in gripped.filter_map(|&it| painter.layout.place_of(it)) {
            for lap in painter.laps(Aabb::around(place, Vec2::ZERO)) {
                painter.square(canvas, place + lap, 3.6, Ink::AMBER);
            }
        }
        if let Some((handle, _)) = self
            .turn_handle()
            .filter(|_| self.gesture.as_ref().is_none_or(|it| !it.is_drag))
        {
            painter.draw_turner(canvas, handle);
        }
        self.draw_gesture(canvas, painter, modifiers);
    }

    fn draw_gesture(&self, canvas: &mut Canvas, painter: &Painter<'_>, modifiers: Modifiers) {
        let (snap, drag) = (
            self.snap_with(modifiers),
            self.gesture.as_ref().filter(|it| it.is_drag),
        );
        let Some(at) = drag.map(|it| it.to).or(self.pointed_at()) else {
            return painter.draw_sketch(canvas, &self.corners);
        };
        match (self.tool, drag) {
            (
                Tool::Select,
                Some(Gesture {
                    aim: Aim::Marquee,
                    from,
                    ..
                }),
            ) => {
                canvas
                    .add_box(Aabb::of_points([*from, at]))
                    .fill_and_keep(Ink::CYAN.faded(0.1));
                painter.stroke(canvas, 1.0, Ink::CYAN);
            }
            (Tool::Select, None) => self.draw_target(canvas, painter, at),
            (Tool::Select | Tool::Pan, _) => {}
            (tool, Some(drag)) if tool.draws_a_shape() && self.corners.is_empty() => {
                painter.draw_sketch(
                    canvas,
                    &box_between(snap.point(drag.from), snap.point(at), snap),
                );
            }
            (tool, _) if tool.draws_a_shape() => {
                painter.draw_sketch(canvas, &[&self.corners[..], &[snap.point(at)]].concat())
            }
            (tool, drag) if tool.connects() => {
                for end in drag.map(|it| it.from).into_iter().chain([at]) {
                    if let Some(&part) = painter.layout.things_at(end, self.reach()).first() {
                        painter.outline_part(canvas, part, Ink::AMBER);
                    }
                    painter.knob(canvas, snap.point(end), Ink::AMBER);
                }
                if let Some(drag) = drag {
                    painter.stroke(
                        painter.add_arrow(canvas, snap.point(drag.from), snap.point(at)),
                        1.6,
                        Ink::AMBER,
                    );
                }
            }
            (Tool::Place(kind), _) => {
                if let Some(thing) = painter.layout.thing_placed(kind, snap.point(at)) {
                    canvas.faded(0.7, |canvas| painter.draw_thing(canvas, &thing, Vec2::ZERO));
                }
            }
            _ => painter.knob(canvas, snap.point(at), Ink::AMBER),
        }
    }

    fn draw_target(&self, canvas: &mut Canvas, painter: &Painter<'_>, at: Vec2) {
        let near = |place: Vec2| place + painter.layout.wrap.shift(at, place);
        match painter.layout.target(at, self.reach(), &self.selection) {
            Some(Target::Pick(Pick {
                part,
                grip: Grip::Whole,
            })) => painter.outline_part(canvas, part, Ink::CYAN),
            Some(Target::Pick(pick)) => painter.square(
                canvas,
                painter.layout.place_of(pick).map_or(at, near),
                4.0,
                Ink::CYAN,
            ),
            Some(Target::Edge { at, .. }) => {
                painter.knob(canvas, near(at), Ink::CYAN);
                for arm in [Vec2::X, Vec2::Y].map(|it| it * 2.5 * painter.unit) {
                    canvas.add([near(at) - arm, near(at) + arm]);
                }
                painter.stroke(canvas, 1.0, Ink::CYAN);
            }
            None => {}
        }
    }
}

impl Painter<'_> {
    fn square(&self, canvas: &mut Canvas, at: Vec2, units: f32, ink: Ink) {
        canvas.fill_box(Aabb::around(at, Vec2::splat(units * self.unit)), ink);
    }

    fn knob(&self, canvas: &mut Canvas, at: Vec2, ink: Ink) {
        canvas.add_circle(at, 5.0 * self.unit).fill(Ink::NIGHT);
        canvas
            .add_ring(at, 5.0 * self.unit, 1.5 * self.unit)
            .fill(ink);
    }

    fn outline_part(&self, canvas: &mut Canvas, part: Part, ink: Ink) {
        if let Some(item) = self.layout.item(part) {
            self.laps(item.bounds)
                .for_each(|lap| self.outline(canvas, item, lap, ink));
        }
    }

    fn outline(&self, canvas: &mut Canvas, item: &Item, lap: Vec2, ink: Ink) {
        if let Body::Joint { ends: [from, to] } = item.body
            && from != to
        {
            return self
                .add_line(canvas, &[from + lap, to + lap], 7.0)
                .fill(ink.faded(0.35));
        }
        let padding = if matches!(item.body, Body::Thing(_)) {
            3.0
        } else {
            10.0
        } * self.unit;
        let Aabb { min, max } = item.bounds.inflated(padding);
        let frame = rings::rectangle(min, max);
        let corners = Some(self.layout.corners(item.part))
            .filter(|it| !it.is_empty())
            .unwrap_or(&frame);
        let closing = corners.first().filter(|_| item.part != Part::TOP);
        self.add_line(
            canvas,
            &self.thinned(corners.iter().chain(closing).map(|&it| it + lap)),
            1.4,
        )
        .fill(ink);
    }

    /// A ring with an arrow round it.
    fn draw_turner(&self, canvas: &mut Canvas, at: Vec2) {
        let radius = 6.0 * self.unit;
        canvas
            .add_circle(at, 1.6 * radius)
            .fill(Ink::NIGHT.faded(0.8));
        canvas.add_arc(at, radius, Angle::degrees(100.0), Angle::degrees(270.0));
        let tip = at + Vec2::new(1.0, 0.9) * radius;
        self.stroke(canvas, 1.4, Ink::WHITE);
        canvas
            .add_loop([
                tip,
                tip + Vec2::new(0.6, -0.9) * radius,
                tip + Vec2::new(-0.6, -0.9) * radius,
            ])
            .fill(Ink::WHITE);
    }

    /// A shape that is being drawn.
    fn draw_sketch(&self, canvas: &mut Canvas, corners: &[Vec2]) {
        canvas
            .add_loop(corners.iter().copied())
            .fill_and_keep(Ink::AMBER.faded(0.18));
        self.stroke(canvas, 1.4, Ink::AMBER);
        for &corner in corners {
            self.square(canvas, corner, 3.0, Ink::AMBER);
        }
        if let [first, _, _, ..] = corners {
            self.knob(canvas, *first, Ink::AMBER);
        }
    }
}

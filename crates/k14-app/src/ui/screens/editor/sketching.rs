//! Drawing a shape, corner by corner or as a box.

use k14_geom::{Aabb, Vec2};

use super::gesture::Snap;
use super::state::Editor;
use super::tools::Tool;
use crate::editor::{Stuff, edits, rings, to_centimetres};

impl Editor {
    /// A drag with no corners yet is a box. A click on the first corner or the last ends the shape.
    pub(super) fn add_to_shape(&mut self, from: Vec2, to: Vec2, snap: Snap) {
        let (corner, reach) = (snap.point(to), self.reach());
        let is_on =
            |it: Option<&Vec2>| it.is_some_and(|&it| it == corner || it.distance(to) < reach);
        if self.corners.is_empty() && snap.point(from) != corner {
            // One drag is quicker to make again than to take apart.
            self.make_shape(&box_between(snap.point(from), corner, snap));
            return;
        } else if !is_on(self.corners.first()) && !is_on(self.corners.last()) {
            return self.corners.push(corner);
        } else if self.corners.len() < 3 {
            return;
        }
        self.finish_shape();
    }

    /// Finishes the shape that is being drawn, if it has corners enough to be one. Returns whether the hand is empty.
    pub(super) fn put_down_shape(&mut self) -> bool {
        if self.has_a_shape_in_hand() {
            self.finish_shape();
        } else {
            self.corners.clear();
        }
        self.corners.is_empty()
    }

    pub(super) fn has_a_shape_in_hand(&self) -> bool {
        self.corners.len() >= 3
    }

    /// If it is refused, its corners stay to be mended.
    pub(super) fn finish_shape(&mut self) {
        if self.make_shape(&self.corners.clone()) {
            self.corners.clear();
        } else if let Some(remark) = &mut self.remark {
            remark.text += " Backspace takes back a corner, and Esc drops the shape.";
        }
    }

    /// Returns whether it was made.
    fn make_shape(&mut self, drawn: &[Vec2]) -> bool {
        let tool = self.tool;
        let middle = Aabb::of_points(drawn.iter().copied()).center();
        let lap = self.layout().at_home(middle) - middle;

        let made = self.edit(|draft, layout| {
            let corners = Vec::from_iter(drawn.iter().map(|&it| to_centimetres(it + lap)));
            match tool {
                Tool::Draw(Stuff::Ground) => edits::heap(draft, layout, &corners).map(|()| None),
                Tool::Draw(stuff) => edits::add_shape(draft, stuff, &corners).map(Some),
                _ => edits::dig(draft, layout, &corners).map(|()| None),
            }
        });
        if let Some(part) = made {
            // Reshaping the ground can change the period, and so move every lap but this one.
            self.camera.center += lap;
            self.select(part);
        }
        made.is_some()
    }
}

/// A drag straight along a line of the grid makes a box that is one step thick, as a plank or a door often is.
pub(super) fn box_between(from: Vec2, to: Vec2, snap: Snap) -> Vec<Vec2> {
    let thick = to - Vec2::splat(snap.nudge());
    rings::rectangle(from, Vec2::select(from.cmpeq(to), thick, to))
}

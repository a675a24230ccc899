//! A coarse map of where something is in a view, so that detail which could not show is not drawn.

use k14_geom::{Aabb, Vec2};

use super::pattern::{Cell, Grid};

/// Squares along the view's longer side.
const SQUARES: usize = 48;

#[derive(Clone)]
pub struct Footprint {
    view: Aabb,
    squares_per_metre: f32,
    marks: [[bool; SQUARES]; SQUARES],
}

impl Footprint {
    pub fn empty(view: Aabb) -> Self {
        Self {
            view,
            squares_per_metre: SQUARES as f32 / view.size().max_element(),
            marks: [[false; SQUARES]; SQUARES],
        }
    }

    /// A point outside the view counts as on its edge.
    pub fn mark(&mut self, point: Vec2) {
        let [column, row] = self.square(point);
        self.marks[row][column] = true;
    }

    pub fn touches(&self, area: Aabb) -> bool {
        let ([left, low], [right, high]) = (self.square(area.min), self.square(area.max));
        area.overlaps(self.view)
            && (low..=high).any(|row| (left..=right).any(|it| self.marks[row][it]))
    }

    pub fn is_near(&self, point: Vec2, reach: f32) -> bool {
        self.touches(Aabb::around(point, Vec2::splat(reach)))
    }

    /// The cells that touch it when grown by this part of a cell on every side.
    pub fn cells(&self, grid: Grid, spill: f32) -> Vec<Cell> {
        let bounds = |cell| {
            Aabb::around(
                grid.corner(cell) + 0.5 * grid.size,
                grid.size * (0.5 + spill),
            )
        };
        grid.cells(self.view)
            .filter(|&cell| self.touches(bounds(cell)))
            .collect()
    }

    fn square(&self, point: Vec2) -> [usize; 2] {
        let place = (point - self.view.min) * self.squares_per_metre;
        [
            (place.x as usize).min(SQUARES - 1),
            (place.y as usize).min(SQUARES - 1),
        ]
    }
}

use std::ops::{Add, Mul, Sub};

/// A square of the maze, its top left corner, or a step between squares. Row 0 is the crust, and
/// rows count downward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tile {
    pub column: i32,
    pub row: i32,
}

impl Tile {
    pub const RIGHT: Self = Self::new(1, 0);
    pub const DOWN: Self = Self::new(0, 1);
    pub const LEFT: Self = Self::new(-1, 0);
    pub const UP: Self = Self::new(0, -1);
    pub const SIDES: [Self; 4] = [Self::RIGHT, Self::DOWN, Self::LEFT, Self::UP];

    pub const fn new(column: i32, row: i32) -> Self {
        Self { column, row }
    }

    /// Rooms have walls or passages between them, so they are on odd columns and rows.
    pub fn is_room(self) -> bool {
        self.column % 2 == 1 && self.row % 2 == 1
    }
}

impl Add for Tile {
    type Output = Self;
    fn add(self, step: Self) -> Self {
        Self::new(self.column + step.column, self.row + step.row)
    }
}

impl Sub for Tile {
    type Output = Self;
    fn sub(self, step: Self) -> Self {
        Self::new(self.column - step.column, self.row - step.row)
    }
}

impl Mul<i32> for Tile {
    type Output = Self;
    fn mul(self, times: i32) -> Self {
        Self::new(self.column * times, self.row * times)
    }
}

use crate::Angle;
use crate::precise::Precise;

/// A direction, counted anticlockwise from 0 to 4 round the diamond |x| + |y| = 1. It sorts like an
/// angle without needing trigonometry, and two walls that share an end get the very same one, so no
/// light leaks between them.
pub(super) type Bearing = f64;

pub(super) const QUARTER_TURN: Bearing = 1.0;
const HALF_TURN: Bearing = 2.0;
pub(super) const FULL_TURN: Bearing = 4.0;

/// On the diamond, x falls from 1 to -1 along the upper half and rises again along the lower.
pub(super) fn bearing_of(offset: Precise) -> Bearing {
    let x = offset.x / (offset.x.abs() + offset.y.abs());
    if offset.y >= 0.0 { 1.0 - x } else { 3.0 + x }
}

/// The point of the diamond on a bearing.
pub(super) fn direction_of(bearing: Bearing) -> Precise {
    let (x, side) = if bearing <= HALF_TURN {
        (1.0 - bearing, 1.0)
    } else {
        (bearing - 3.0, -1.0)
    };
    Precise {
        x,
        y: side * (1.0 - x.abs()),
    }
}

/// The true angle of a bearing, from 0° to 360°.
pub(super) fn angle_of(bearing: Bearing) -> Angle {
    let lap = if bearing > HALF_TURN {
        Angle::FULL_TURN
    } else {
        Angle::ZERO
    };
    Angle::of(direction_of(bearing).round()) + lap
}

use alloc::vec::Vec;

use glam::Vec2;

use super::bearing::{Bearing, FULL_TURN, bearing_of};
use super::span::{Span, add_wall};
use crate::check::check_points;
use crate::precise::Precise;
use crate::predicates::orient;
use crate::{Angle, Cone, Error, Rotation, Segment};

/// A cone, with the frame that the work is done in.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub cone: &'a Cone,
    pub frame: Rotation,
    /// The bearing of its anticlockwise side.
    pub last: Bearing,
}

impl<'a> View<'a> {
    pub fn of(cone: &'a Cone) -> Self {
        Self {
            cone,
            frame: Rotation::from(cone.facing() - cone.fov() * 0.5),
            last: if cone.fov() == Angle::FULL_TURN {
                FULL_TURN
            } else {
                bearing_of(cone.fov().direction().into())
            },
        }
    }

    /// The parts of the walls that are in the cone.
    pub fn spans_of(self, walls: &[Segment]) -> Result<Vec<Span>, Error> {
        let (apex, x_axis) = (self.cone.apex(), Precise::from(self.frame.x_axis()));
        let to_frame = |point: Vec2| {
            let offset = Precise::between(apex, point);
            Precise {
                x: x_axis.dot(offset),
                y: x_axis.cross(offset),
            }
        };
        let mut spans = Vec::new();
        for (index, wall) in walls.iter().enumerate() {
            let ends = [wall.a, wall.b];
            for point in ends {
                check_points(&[point]).map_err(|_| Error::BadPoint { index, point })?;
            }
            // Whether a wall is edge on is decided exactly, before the change of frame rounds it.
            if orient(apex, wall.a, wall.b) != 0.0 {
                add_wall(
                    &mut spans,
                    ends.map(to_frame),
                    self.cone.range().into(),
                    self.last,
                );
            }
        }
        Ok(spans)
    }
}

//! Which parts of a piece's boundary its neighbours bury.

use glam::Vec2;
use smallvec::SmallVec;

use crate::{Pose, Shape, greater, lesser};

/// A neighbour that rises less than this (as a sine) along a normal is level with it.
const LEVEL: f32 = 1e-3;
/// Moving a piece's sides out by the tolerance moves a corner of angle θ by 1 / sin(θ / 2) times that.
/// This allows for 2°.
const SHARPEST_TIP: f32 = 64.0;

/// A piece of the solid, in the frame of the piece that is being collided.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub shape: &'a Shape,
    pub pose: Pose,
}

/// A stretch of a face, as distances from its start.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub from: f32,
    pub to: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Face {
    pub start: Vec2,
    pub normal: Vec2,
    pub length: f32,
}

impl Placed<'_> {
    pub fn corners(&self) -> impl Iterator<Item = Vec2> {
        self.shape.points().iter().map(|&it| self.pose.to_world(it))
    }

    pub fn face(&self, index: usize) -> Face {
        let [start, end] = [index, self.shape.next(index)].map(|it| self.shape.points()[it]);
        Face {
            start: self.pose.to_world(start),
            normal: self.pose.rotation.apply(self.shape.normal(index)),
            length: (end - start).length(),
        }
    }

    /// How far it reaches each way along a direction, from `origin`.
    pub fn extent(&self, origin: Vec2, direction: Vec2) -> Stretch {
        let mut extent = Stretch {
            from: f32::INFINITY,
            to: f32::NEG_INFINITY,
        };
        for corner in self.corners() {
            let along = direction.dot(corner - origin);
            extent.from = lesser(extent.from, along - self.shape.radius());
            extent.to = greater(extent.to, along + self.shape.radius());
        }
        extent
    }
}

impl Face {
    pub fn at(&self, along: f32) -> Vec2 {
        self.start + self.normal.perp() * along
    }

    /// The stretch that is level with a shape.
    pub fn under(&self, other: Placed<'_>) -> Stretch {
        let extent = other.extent(self.start, self.normal.perp());
        Stretch {
            from: lesser(greater(0.0, extent.from), self.length),
            to: greater(0.0, lesser(self.length, extent.to)),
        }
    }
}

/// The pieces near some place.
pub(super) struct Cover<'a> {
    pub pieces: SmallVec<[Placed<'a>; 12]>,
    /// Pieces that are this near each other are flush.
    pub tolerance: f32,
    /// How much error their coordinates have.
    pub rounding: f32,
}

impl Cover<'_> {
    /// Whether the whole solid has this normal at a corner of one piece. It does unless another
    /// piece meets the corner and goes on beyond it.
    pub fn exposes_corner(&self, corner: Vec2, normal: Vec2) -> bool {
        !self.pieces.iter().any(|piece| {
            let is_beyond = |point: Vec2| {
                normal.dot(point - corner) > LEVEL * (point - corner).length() + self.rounding
            };
            piece.corners().any(is_beyond)
                && piece.shape.project(piece.pose, corner).distance <= self.tolerance
        })
    }

    /// Whether another piece has a face in line with this one.
    pub fn carries_on(&self, face: Face) -> bool {
        let is_in_line = |other: Face| {
            let ends = [other.start, other.at(other.length)];
            other.normal.dot(face.normal) > 0.0
                && ends
                    .iter()
                    .all(|&end| face.normal.dot(end - face.start).abs() <= self.tolerance)
        };
        self.pieces
            .iter()
            .any(|piece| (0..piece.shape.points().len()).any(|index| is_in_line(piece.face(index))))
    }

    /// The parts of a stretch of a face that are in the open, in order.
    pub fn exposed(&self, face: Face, stretch: Stretch) -> SmallVec<[Stretch; 2]> {
        let mut buried: SmallVec<[Stretch; 8]> = SmallVec::new();
        // In a pile of hundreds, nearly all are too far away to be worth clipping to.
        let middle = face.at(0.5 * (stretch.from + stretch.to));
        let reach = 0.5 * (stretch.to - stretch.from).abs() + SHARPEST_TIP * self.tolerance;
        let is_near = |piece: &&Placed<'_>| {
            let within = reach + piece.shape.bounding_radius;
            (piece.pose.to_world(piece.shape.center) - middle).length_squared() <= within * within
        };
        for next in
            (self.pieces.iter().filter(is_near)).filter_map(|&piece| self.buried_by(piece, face))
        {
            let place = buried.partition_point(|it| it.from.total_cmp(&next.from).is_le());
            buried.insert(place, next);
        }
        let mut exposed = SmallVec::new();
        let mut from = stretch.from;
        for next in buried.iter().take_while(|next| next.from <= stretch.to) {
            if next.from > from {
                exposed.push(Stretch {
                    from,
                    to: next.from,
                });
            }
            from = greater(from, next.to.next_up());
        }
        if from <= stretch.to {
            exposed.push(Stretch { from, ..stretch });
        }
        exposed
    }

    /// The face's line, clipped to each of the piece's half-planes.
    fn buried_by(&self, piece: Placed<'_>, face: Face) -> Option<Stretch> {
        // A piece that is only level with the face, or has no inside, buries nothing.
        let count = piece.shape.points().len();
        if count < 3 || piece.extent(face.start, face.normal).to <= self.tolerance {
            return None;
        }
        let tangent = face.normal.perp();
        let extent = piece.extent(face.start, tangent);
        let (mut from, mut to) = (extent.from - self.tolerance, extent.to + self.tolerance);
        for side in (0..count).map(|index| piece.face(index)) {
            let height = side.normal.dot(face.start - side.start) - self.tolerance;
            let rise = side.normal.dot(tangent);
            if rise > 0.0 {
                to = lesser(to, -height / rise);
            } else if rise < 0.0 {
                from = greater(from, -height / rise);
            } else if height > 0.0 {
                return None;
            }
        }
        (from <= to).then_some(Stretch { from, to })
    }
}

//! A core's faces as half-planes, laid out to be tested four at a time.

use glam::{Vec2, Vec4};
use smallvec::SmallVec;

use crate::precise::Precise;

/// How many faces are in a [`FaceBlock`].
pub(super) const LANES: usize = 4;

/// Four half-planes `normal · p <= offset`, one in each lane.
///
/// Face `i` runs from point `i` to the next. A polygon fills any spare lanes by repeating its last
/// face. A segment has two faces, one for each side, and fills lanes 2 and 3 with planes across its
/// first and second ends, which separate it from things on its own line. A single point has no
/// faces.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct FaceBlock {
    pub normal_x: Vec4,
    pub normal_y: Vec4,
    offset: Vec4,
}

impl FaceBlock {
    /// The faces of a core. One block, which is enough for a box, needs no allocation.
    pub(super) fn of_core(points: &[Vec2]) -> SmallVec<[Self; 1]> {
        let count = if points.len() == 1 {
            0
        } else {
            points.len().div_ceil(LANES)
        };
        let block = |index: usize| {
            let planes: [Plane; LANES] =
                core::array::from_fn(|lane| Plane::of_face(points, LANES * index + lane));
            Self {
                normal_x: planes.map(|plane| plane.normal.x).into(),
                normal_y: planes.map(|plane| plane.normal.y).into(),
                offset: planes.map(|plane| plane.offset).into(),
            }
        };
        (0..count).map(block).collect()
    }

    /// The faces of a segment, from one square root where [`of_core`](Self::of_core) takes four.
    #[inline]
    pub(super) fn of_edge(a: Vec2, b: Vec2) -> Self {
        let normal = Precise::between(a, b).right_normal();
        let normal_x = Vec4::new(normal.x, -normal.x, normal.y, -normal.y) + 0.0;
        let normal_y = Vec4::new(normal.y, -normal.y, -normal.x, normal.x) + 0.0;
        let offset =
            normal_x * Vec4::new(a.x, b.x, a.x, b.x) + normal_y * Vec4::new(a.y, b.y, a.y, b.y);
        Self {
            normal_x,
            normal_y,
            offset,
        }
    }

    /// Each normal's dot product with `vector`.
    #[inline]
    pub fn dot(&self, vector: Vec2) -> Vec4 {
        self.normal_x * vector.x + self.normal_y * vector.y
    }

    /// How far outside each half-plane the point is; negative inside.
    #[inline]
    pub fn height_of(&self, point: Vec2) -> Vec4 {
        self.dot(point) - self.offset
    }
}

#[derive(Clone, Copy)]
struct Plane {
    normal: Vec2,
    offset: f32,
}

impl Plane {
    /// The plane in a lane, spare lanes included.
    #[inline]
    fn of_face(points: &[Vec2], face: usize) -> Self {
        let is_segment = points.len() == 2;
        let start = if is_segment {
            face % 2
        } else {
            face.min(points.len() - 1)
        };
        let edge = Precise::between(points[start], points[(start + 1) % points.len()]);
        let mut normal = edge.right_normal();
        if is_segment && face >= 2 {
            // A further quarter turn clockwise points back along the edge, out through its start.
            normal = -normal.perp();
        }
        Self {
            normal,
            offset: normal.dot(points[start]),
        }
    }
}

/// The greatest of a run of values, one for each face, that arrive a block at a time.
#[derive(Clone, Copy)]
pub(crate) struct RunningMax {
    /// The greatest so far in each lane.
    values: Vec4,
    /// The faces that those came from. They are floats so that the same mask can select them.
    faces: Vec4,
    next_faces: Vec4,
}

/// The greatest value, and the first face that has it.
#[derive(Clone, Copy)]
pub(crate) struct BestFace {
    pub value: f32,
    pub face: usize,
}

impl RunningMax {
    pub const EMPTY: Self = Self {
        values: Vec4::NEG_INFINITY,
        faces: Vec4::ZERO,
        next_faces: Vec4::new(0.0, 1.0, 2.0, 3.0),
    };

    /// Takes the next block's values.
    #[inline]
    pub fn push(&mut self, values: Vec4) {
        let is_greater = values.cmpgt(self.values);
        self.values = Vec4::select(is_greater, values, self.values);
        self.faces = Vec4::select(is_greater, self.next_faces, self.faces);
        self.next_faces += LANES as f32;
    }

    #[inline]
    pub fn finish(self) -> BestFace {
        // Adding zero turns -0.0 into 0.0, which processors would otherwise choose between
        // differently.
        let value = self.values.max_element() + 0.0;
        let is_greatest = self.values.cmpeq(Vec4::splat(value));
        let face = Vec4::select(is_greatest, self.faces, Vec4::INFINITY).min_element();
        BestFace {
            value,
            face: face as u32 as usize,
        }
    }
}

use glam::Vec2;

/// A ray of finite length.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ray {
    /// Where it starts, at fraction 0.
    pub from: Vec2,
    /// Where it ends, at fraction 1.
    pub to: Vec2,
}

impl Ray {
    /// The ray from one point to another.
    #[inline]
    pub const fn new(from: Vec2, to: Vec2) -> Self {
        Self { from, to }
    }

    /// The point a fraction of the way along.
    #[inline]
    pub fn at(self, fraction: f32) -> Vec2 {
        self.from + (self.to - self.from) * fraction
    }
}

/// Where a ray or a moving shape first touches something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// How far along the ray or the motion, from 0 to 1.
    pub fraction: f32,
    /// Where they touch.
    pub point: Vec2,
    /// The outward unit normal of the thing that was hit; zero if `started_inside`.
    pub normal: Vec2,
    /// Whether they touched or overlapped from the start. The fraction is then 0.
    pub started_inside: bool,
}

impl Hit {
    #[inline]
    pub(crate) fn new(fraction: f32, point: Vec2, normal: Vec2) -> Self {
        Self {
            fraction,
            point,
            normal,
            started_inside: false,
        }
    }

    /// A hit on the first `part` of a path, as one on the whole.
    pub(crate) fn within_part(self, part: f64) -> Self {
        Self {
            fraction: (f64::from(self.fraction) * part) as f32,
            ..self
        }
    }

    #[inline]
    pub(crate) fn inside(point: Vec2) -> Self {
        Self {
            fraction: 0.0,
            point,
            normal: Vec2::ZERO,
            started_inside: true,
        }
    }
}

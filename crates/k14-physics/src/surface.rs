//! How two surfaces act on each other.

use k14_geom::greater;

use crate::collider::Collider;
use crate::piece::Piece;

/// The material of a contact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Material {
    pub friction: f32,
    pub restitution: f32,
    /// The greatest torque against rolling for each newton of normal force, in metres.
    pub rolling_resistance: f32,
    /// What belts add to the speed of sliding, in m/s.
    ///
    /// The tangent `t` is a quarter turn anticlockwise from A's normal. So a clockwise belt runs
    /// along `-t` on A, and along `t` on B, whose normal is opposite. B's surface then slides over
    /// A's faster by the sum of the two speeds.
    pub surface_speed: f32,
}

impl Material {
    /// Whether it has a belt or rolling resistance.
    pub fn is_surfaced(&self) -> bool {
        self.surface_speed != 0.0 || self.rolling_resistance > 0.0
    }

    /// For a piece of each of two colliders.
    #[inline]
    pub fn between<'a>([a, b]: [&Collider; 2], pieces: impl FnOnce() -> [&'a Piece; 2]) -> Self {
        let mut rolling_resistance = greater(a.rolling_resistance(), b.rolling_resistance());
        if rolling_resistance > 0.0 {
            let [radius_a, radius_b] = pieces().map(|piece| piece.shape().radius());
            rolling_resistance *= greater(radius_a, radius_b);
        }
        Self {
            friction: (a.friction() * b.friction()).sqrt(),
            restitution: greater(a.restitution(), b.restitution()),
            rolling_resistance,
            surface_speed: a.surface_speed() + b.surface_speed(),
        }
    }
}

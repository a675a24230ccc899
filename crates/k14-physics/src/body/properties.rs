//! What a body keeps from its definition, all of which can be changed later.

use k14_geom::{MAX_COORDINATE, Vec2};

use super::id::BodyId;
use crate::error::{Error, check, check_finite, check_not_negative, check_positive};

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)] // What each step reads comes first.
pub(crate) struct Properties {
    pub gravity_scale: f32,
    pub linear_damping: f32,
    pub angular_damping: f32,
    pub is_bullet: bool,
    pub fixed_rotation: bool,
    pub fast_rotation: bool,
    pub can_sleep: bool,
    /// These three replace what the colliders would give.
    pub mass: FixedAmount,
    pub inertia: FixedAmount,
    pub center: FixedPoint,
    /// Whether it is the kinematic body of a character, which blocks another where a platform would
    /// shove it.
    pub is_mover: bool,
    pub ignored: Option<BodyId>,
    pub user_data: u64,
}

impl Properties {
    pub const DEFAULT: Self = Self {
        gravity_scale: 1.0,
        linear_damping: 0.0,
        angular_damping: 0.0,
        is_bullet: false,
        fixed_rotation: false,
        fast_rotation: false,
        can_sleep: true,
        mass: FixedAmount::NONE,
        inertia: FixedAmount::NONE,
        center: FixedPoint([FixedAmount::NONE; 2]),
        is_mover: false,
        ignored: None,
        user_data: 0,
    };

    pub fn check(&self) -> Result<(), Error> {
        check_finite("gravity scale", self.gravity_scale)?;
        check_not_negative("linear damping", self.linear_damping)?;
        check_not_negative("angular damping", self.angular_damping)?;
        for (name, amount) in [("mass", self.mass), ("inertia", self.inertia)] {
            if let Some(amount) = amount.get() {
                check_positive(name, amount)?;
            }
        }
        for value in self.center.get().unwrap_or_default().to_array() {
            let is_valid = value.abs() <= MAX_COORDINATE;
            check("centre of mass", value, is_valid, "within ±1e9")?;
        }
        Ok(())
    }
}

/// An `Option<f32>` in half the room, which keeps a body within three cache lines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FixedAmount(u32);

impl FixedAmount {
    /// The bits of a NaN other than [`f32::NAN`].
    const NONE: Self = Self(u32::MAX);

    pub fn new(amount: Option<f32>) -> Self {
        amount.map_or(Self::NONE, |amount| {
            Self(if amount.is_nan() { f32::NAN } else { amount }.to_bits())
        })
    }

    pub fn get(self) -> Option<f32> {
        (self != Self::NONE).then_some(f32::from_bits(self.0))
    }
}

/// The same for an `Option<Vec2>`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FixedPoint([FixedAmount; 2]);

impl FixedPoint {
    pub fn new(point: Option<Vec2>) -> Self {
        Self([0, 1].map(|axis| FixedAmount::new(point.map(|it| it[axis]))))
    }

    pub fn get(self) -> Option<Vec2> {
        let Self([x, y]) = self;
        Some(Vec2::new(x.get()?, y.get()?))
    }
}

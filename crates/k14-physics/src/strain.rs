//! How many substeps a contact or a joint needs, for the load that it bears.
//!
//! A soft constraint is a spring whose stiffness goes with the mass of its lighter body, and with
//! the square of the substep rate. So it gives in proportion to its load over that mass. A tonne on
//! a kilogram needs a spring a thousand times as stiff as usual, which is 32 times the substeps.
//! More passes in each substep would take a thousand times the work to do the same.

use k14_geom::{Vec2, greater, lesser};

use crate::body::Body;
use crate::constraint::CONTACT_PHASE;
use crate::pace::{Pace, Refinement};
use crate::settings::TOUCH_DISTANCE;

/// A contact may give by this part of its thinner body's inner radius, or by the touch distance.
const GIVE_PER_EXTENT: f32 = 0.02;
/// The effective mass at a corner, where two boxes meet, is this part of either's mass.
const CORNER_MASS: f32 = 0.2;
/// A column buckles under its own weight `w` a metre once `w H³` reaches this times its stiffness
/// in bending. It is Greenhill's 7.84, with a margin of two.
const BUCKLING: f32 = 3.9;
/// A joint's geometric stiffness may swing through this many radians in a substep. A chain then
/// stretches by about 0.5%.
const SWAY_PHASE: f32 = 0.11;
/// Masses further apart than this are uneven, and their load is foreseen, not waited for.
pub(crate) const UNEVEN: f32 = 8.0;
/// It is foreseen as the force that would stop the heavier in this many seconds.
const STOPPING_TIME: f32 = 0.1;
/// A contact that accelerates its lighter body less than this, in m/s², needs no looking at.
pub(crate) const LIGHT_LOAD: f32 = 35.0;

/// The square of how many times the usual substeps are needed.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) struct Strain(pub f32);

impl Strain {
    pub const NONE: Self = Self(0.0);

    pub fn borne_by(refinement: Refinement) -> Self {
        Self(refinement.factor() * refinement.factor())
    }

    #[inline]
    pub fn is_too_much(self) -> bool {
        self.0 > 1.0
    }

    #[inline]
    pub fn max(self, other: Self) -> Self {
        Self(greater(self.0, other.0))
    }

    /// For a contact to give little, under a `load` in newtons for each kilogram of its lighter
    /// body.
    #[inline]
    pub fn of_contact(load: f32, [a, b]: [&Body; 2], pace: &Pace) -> Self {
        let allowed = GIVE_PER_EXTENT * lesser(a.min_extent, b.min_extent);
        Self(give(load, pace) / greater(TOUCH_DISTANCE, allowed))
    }

    /// For a column to stand. A load of `n` times gravity means `n` bodies above, each `height`
    /// tall. Two springs `k` that are `half_width` to each side make its stiffness in bending
    /// `2 k half_width² height`, and they give by `δ = F / 2k`. So it stands while
    /// `δ n² height < BUCKLING half_width²`.
    #[inline]
    pub fn of_column(load: f32, half_width: f32, height: f32, gravity: Vec2, pace: &Pace) -> Self {
        let room = BUCKLING * half_width * half_width * gravity.length_squared();
        if room > 0.0 {
            Self(give(load, pace) * load * load * height / room)
        } else {
            Self::NONE
        }
    }

    /// For a joint whose geometric stiffness has this squared angular frequency.
    #[inline]
    pub fn of_joint(frequency_squared: f32, pace: &Pace) -> Self {
        let h = pace.nominal_substep(Refinement::NONE);
        Self(frequency_squared * (h * h / (SWAY_PHASE * SWAY_PHASE)))
    }
}

/// How far a contact of two points gives with the usual substeps, in metres.
#[inline]
fn give(load: f32, pace: &Pace) -> f32 {
    let omega = CONTACT_PHASE / pace.nominal_substep(Refinement::NONE);
    load / (2.0 * CORNER_MASS * omega * omega)
}

/// Of two dynamic bodies with uneven masses, which is the lighter.
#[inline]
pub(crate) fn lighter_of_uneven([a, b]: [&Body; 2]) -> Option<usize> {
    let least = lesser(a.inverse_mass, b.inverse_mass);
    let is_uneven = (greater(a.inverse_mass, b.inverse_mass) > UNEVEN * least) & (least > 0.0);
    is_uneven.then_some(usize::from(b.inverse_mass > a.inverse_mass))
}

/// The force that will stop a heavy body, in newtons, given its speed and its fall towards a light
/// one. By the time that it could be measured, the light one would be crushed.
#[inline]
pub(crate) fn foreseen_force(heavy: &Body, speed: f32, fall: f32) -> f32 {
    (greater(0.0, speed) / STOPPING_TIME + greater(0.0, fall)) / heavy.inverse_mass
}

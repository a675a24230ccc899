//! What may act along one of a joint's freedoms: limits, a spring and a motor.

use crate::error::{Error, check, check_finite, check_not_negative};

/// A motor this near the limit that it runs towards has arrived, in metres or radians.
const ARRIVED: f32 = 1e-4;

/// What acts along one way in which a joint can move. Where it slides, the units are metres and
/// newtons. Where it turns, they are radians and newton metres.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct JointDrive {
    /// Its hard stops.
    pub limits: Option<JointLimits>,
    /// What draws it back.
    pub spring: Option<JointSpring>,
    /// What drives it, or brakes it.
    pub motor: Option<JointMotor>,
}

/// How far a joint may move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointLimits {
    /// The lower limit.
    pub least: f32,
    /// The upper limit.
    pub greatest: f32,
}

/// A spring in a joint. `T` is a number, or a vector for one that acts in every direction.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointSpring<T = f32> {
    /// Where it exerts nothing.
    pub rest: T,
    /// How many times a second it swings.
    pub hertz: f32,
    /// 0 swings for ever, and 1 settles without overshoot.
    pub damping_ratio: f32,
}

/// A motor in a joint. `T` is a number, or a vector for one that acts in every direction.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointMotor<T = f32> {
    /// The speed that it tries for. At zero it is friction, or a brake.
    pub speed: T,
    /// The greatest force or torque that it has.
    pub max_effort: f32,
}

/// What errors call the fields of a drive.
pub(super) struct Names {
    least: &'static str,
    greatest: &'static str,
    rest: &'static str,
    effort: &'static str,
}

impl Names {
    pub const TURNING: Self = Self {
        least: "least angle",
        greatest: "greatest angle",
        rest: "rest angle",
        effort: "max torque",
    };
    pub const SLIDING: Self = Self {
        least: "least translation",
        greatest: "greatest translation",
        rest: "rest translation",
        effort: "max force",
    };
}

impl JointDrive {
    pub(super) fn with_limits(self, least: f32, greatest: f32) -> Self {
        let limits = Some(JointLimits { least, greatest });
        Self { limits, ..self }
    }

    pub(super) fn with_spring(self, rest: f32, hertz: f32, damping_ratio: f32) -> Self {
        let spring = Some(JointSpring::new(rest, hertz, damping_ratio));
        Self { spring, ..self }
    }

    pub(super) fn with_motor(self, speed: f32, max_effort: f32) -> Self {
        let motor = Some(JointMotor { speed, max_effort });
        Self { motor, ..self }
    }

    pub(super) fn check(&self, names: &Names) -> Result<(), Error> {
        if let Some(JointLimits { least, greatest }) = self.limits {
            check_finite(names.least, least)?;
            check_finite(names.greatest, greatest)?;
            check(
                names.least,
                least,
                least <= greatest,
                "no more than the greatest",
            )?;
        }
        if let Some(spring) = self.spring {
            check_finite(names.rest, spring.rest)?;
            spring.check_tuning()?;
        }
        self.check_motor(names)
    }

    pub(super) fn check_motor(&self, names: &Names) -> Result<(), Error> {
        let Some(motor) = self.motor else {
            return Ok(());
        };
        check_finite("motor speed", motor.speed)?;
        check_effort(names.effort, motor.max_effort)
    }

    /// How far from zero its limits and its spring reach.
    pub(super) fn reach(&self) -> f32 {
        let limits = self
            .limits
            .into_iter()
            .flat_map(|it| [it.least, it.greatest]);
        let places = limits.chain(self.spring.map(|it| it.rest));
        places.map(f32::abs).fold(0.0, k14_geom::greater)
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.limits.is_none() && self.spring.is_none() && self.motor.is_none()
    }

    /// Whether it has a motor that can do work.
    pub(super) fn is_powered(&self) -> bool {
        self.motor
            .is_some_and(|it| it.speed != 0.0 && it.max_effort > 0.0)
    }

    /// The position within its limits that is nearest to this.
    pub(super) fn nearest_allowed(&self, position: f32) -> f32 {
        self.limits.map_or(position, |it| {
            k14_geom::lesser(it.greatest, k14_geom::greater(it.least, position))
        })
    }

    pub(super) fn is_clear_of_limits(&self, position: f32) -> bool {
        self.limits
            .is_none_or(|it| it.least + ARRIVED < position && position < it.greatest - ARRIVED)
    }

    /// Whether its motor still has somewhere to go from this position.
    pub(super) fn is_running(&self, position: f32) -> bool {
        let has_arrived = self.motor.zip(self.limits).is_some_and(|(motor, limits)| {
            if motor.speed > 0.0 {
                position >= limits.greatest - ARRIVED
            } else {
                position <= limits.least + ARRIVED
            }
        });
        self.is_powered() && !has_arrived
    }
}

impl<T> JointSpring<T> {
    pub(super) fn new(rest: T, hertz: f32, damping_ratio: f32) -> Self {
        Self {
            rest,
            hertz,
            damping_ratio,
        }
    }

    pub(super) fn check_tuning(&self) -> Result<(), Error> {
        check_not_negative("hertz", self.hertz)?;
        check_not_negative("damping ratio", self.damping_ratio)
    }
}

/// For a bound on a force or a torque, which may be infinite.
pub(super) fn check_effort(name: &'static str, value: f32) -> Result<(), Error> {
    check(name, value, value >= 0.0, "zero or more")
}

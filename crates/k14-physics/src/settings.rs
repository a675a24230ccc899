//! What a user can set for a whole simulation, and the tolerances that are fixed.

use k14_geom::{Vec2, Wrap, lesser};

use crate::error::{Error, check, check_not_negative, check_vector};

/// Surfaces this close count as touching, in metres. Box2D's linear slop is the same size.
pub(crate) const TOUCH_DISTANCE: f32 = 0.005;
/// The speculative distance, in metres: the solver sees surfaces this far ahead of touching. A
/// touch ends once they are farther apart.
pub(crate) const CONTACT_MARGIN: f32 = 0.02;
/// The usual restitution threshold, in m/s.
const BOUNCE_THRESHOLD: f32 = 1.0;
/// The fastest that overlap is undone, in m/s.
pub(crate) const MAX_PUSH_SPEED: f32 = 3.0;
/// A body is still while no point of it moves faster than this, in m/s.
pub(crate) const STILL_SPEED: f32 = 0.05;
/// Keeps positions finite whatever the forces, in m/s.
const MAX_SPEED: f32 = 1e6;
/// The most that a body turns in a step, in radians, unless `path::spin_allowance` lets it turn more.
const MAX_TURN: f32 = std::f32::consts::FRAC_PI_2;
/// In a world that wraps, things must be small enough and slow enough that the nearest image of one
/// is the only image that another can meet. A span is under a quarter of the period, and a step's
/// travel at most an eighth.
const SPANS_PER_PERIOD: f32 = 4.0;
const STEPS_PER_PERIOD: f32 = 8.0;

/// The greatest speeds that a body may have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SpeedLimits {
    /// Along each axis, in m/s.
    pub linear: Vec2,
    /// In rad/s.
    pub angular: f32,
}

/// How a [`Simulation`](crate::Simulation) is set up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub(crate) gravity: Vec2,
    pub(crate) wrap: Wrap,
    pub(crate) substeps: u8,
    pub(crate) sleeping: bool,
    pub(crate) bounce_threshold: f32,
}

impl Settings {
    /// This gravity in m/s², no wraparound, four substeps, and sleeping allowed.
    pub fn new(gravity: Vec2) -> Self {
        Self {
            gravity,
            wrap: Wrap::NONE,
            substeps: 4,
            sleeping: true,
            bounce_threshold: BOUNCE_THRESHOLD,
        }
    }

    /// Makes x repeat. The period is at least 8 m, and colliders and joints must span under a
    /// quarter of it.
    pub fn wrap(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }

    /// Sets the fewest parts that a step is solved in. More make stacks and chains stiffer, and
    /// cost in proportion. A step that is longer than 1/60 s gets more, as does an island under
    /// strain.
    pub fn substeps(self, substeps: u8) -> Self {
        Self { substeps, ..self }
    }

    /// Sets whether groups of bodies that have been still for half a second stop being simulated
    /// until disturbed.
    pub fn sleeping(self, sleeping: bool) -> Self {
        Self { sleeping, ..self }
    }

    /// Sets the speed in m/s that an impact must exceed in order to bounce, which is 1 unless set.
    /// It lets bouncy things come to rest. Billiards wants less.
    pub fn bounce_threshold(self, bounce_threshold: f32) -> Self {
        Self {
            bounce_threshold,
            ..self
        }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let period = self.wrap.period().unwrap_or(f32::INFINITY);
        check_vector("gravity", self.gravity)?;
        check_not_negative("the bounce threshold", self.bounce_threshold)?;
        check("the period", period, period >= 8.0, "at least 8")?;
        check(
            "substeps",
            self.substeps.into(),
            self.substeps > 0,
            "at least 1",
        )
    }

    /// Refuses a piece or a joint that is too wide for the period.
    pub(crate) fn check_span(&self, what: &'static str, width: f32) -> Result<(), Error> {
        let limit = self
            .wrap
            .period()
            .map_or(f32::INFINITY, |period| period / SPANS_PER_PERIOD);
        if width < limit {
            Ok(())
        } else {
            Err(Error::TooWide { what, width, limit })
        }
    }

    pub(crate) fn speed_limits(&self, dt: f32) -> SpeedLimits {
        let along_x = match self.wrap.period() {
            Some(period) => lesser(period / (STEPS_PER_PERIOD * dt), MAX_SPEED),
            None => MAX_SPEED,
        };
        SpeedLimits {
            linear: Vec2::new(along_x, MAX_SPEED),
            angular: MAX_TURN / dt,
        }
    }
}

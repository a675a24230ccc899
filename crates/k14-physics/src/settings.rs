use k14_geom::{Vec2, Wrap};

use crate::Error;
use crate::error::{check, check_vector};

/// Surfaces this close count as touching, in metres.
pub(crate) const TOUCH_DISTANCE: f32 = 0.005;
/// The solver sees surfaces this far ahead of touching, and a touch ends once they are farther apart, in metres.
pub(crate) const CONTACT_MARGIN: f32 = 0.02;
/// Slower impacts do not bounce, so that things come to rest, in m/s.
pub(crate) const LEAST_BOUNCE_SPEED: f32 = 1.0;
/// The fastest that overlap or stretch is undone, in m/s.
pub(crate) const MAX_PUSH_SPEED: f32 = 3.0;
const MAX_SPEED: f32 = 1e6;

/// How a [`Simulation`](crate::Simulation) is set up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub(crate) gravity: Vec2,
    pub(crate) wrap: Wrap,
    pub(crate) substeps: u8,
    pub(crate) sleeping: bool,
}

impl Settings {
    /// This gravity in m/s², no wraparound, four substeps, and sleeping allowed.
    pub fn new(gravity: Vec2) -> Self {
        Self {
            gravity,
            wrap: Wrap::NONE,
            substeps: 4,
            sleeping: true,
        }
    }

    /// Makes x repeat. The period is at least 8 m, and colliders and joints must span under a quarter of it.
    pub fn wrap(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }

    /// Sets how many parts a step is solved in. More make stacks and chains stiffer, and cost in proportion.
    pub fn substeps(self, substeps: u8) -> Self {
        Self { substeps, ..self }
    }

    /// Sets whether groups of bodies that have been still for half a second stop being simulated until disturbed.
    pub fn sleeping(self, sleeping: bool) -> Self {
        Self { sleeping, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let period = self.wrap.period().unwrap_or(f32::INFINITY);
        check_vector("gravity", self.gravity)?;
        check("the period", period, period >= 8.0, "at least 8")?;
        check(
            "substeps",
            self.substeps.into(),
            self.substeps > 0,
            "at least 1",
        )
    }

    pub(crate) fn check_span(&self, what: &'static str, width: f32) -> Result<(), Error> {
        let limit = self
            .wrap
            .period()
            .map_or(f32::INFINITY, |period| period / 4.0);
        if width < limit {
            Ok(())
        } else {
            Err(Error::TooWide { what, width, limit })
        }
    }

    /// The greatest speeds in x, y and angle: an eighth of the period and a quarter turn a step.
    pub(crate) fn speed_limits(&self, dt: f32) -> [f32; 3] {
        let across = self.wrap.period().map_or(MAX_SPEED, |period| {
            k14_geom::lesser(period / (8.0 * dt), MAX_SPEED)
        });
        [across, MAX_SPEED, std::f32::consts::FRAC_PI_2 / dt]
    }
}

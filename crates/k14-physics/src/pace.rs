//! How a step is cut into substeps, so that steps of any length, in any order, behave alike.
//!
//! Softness is set by a nominal substep that does not depend on the step. If it did, a stack that
//! had settled would find itself crushed or stretched whenever the step changed. So a long step has
//! more substeps, and a short one is no stiffer.

use k14_geom::{greater, lesser};

/// [`Settings::substeps`](crate::Settings::substeps) is the count for a step of this rate.
const NOMINAL_STEPS_PER_SECOND: f32 = 60.0;
/// A step may be this much longer than a whole number of nominal substeps and not need another.
const SLACK: f32 = 1.02;
const MAX_SUBSTEPS: f32 = 1024.0;
/// A long substep is remembered for about this many seconds.
const MEMORY: f32 = 0.25;
/// The most that a stored impulse is scaled up for a longer substep.
const MAX_GROWTH: f32 = 4.0;
/// How long a constraint under load takes to recover its set.
const SET_SECONDS: f32 = 0.5;
/// The same for a contact between like masses. It has little to throw, and in a jostling heap a
/// slow recovery would leave everything sunk in.
const BRIEF_SET_SECONDS: f32 = 0.05;

/// An island is solved in 2 to this power times as many substeps as the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Refinement(pub u8);

impl Refinement {
    pub const NONE: Self = Self(0);
    pub const FINEST: Self = Self(5);

    pub fn factor(self) -> f32 {
        f32::from(1_u8 << self.0)
    }
}

/// The timing of the present step, and what it remembers of those before.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    pub dt: f32,
    /// Whether the step before was as long.
    pub is_steady: bool,
    pub least_substeps: f32,
    /// The longest substep of late, fading.
    pub usual_substep: f32,
    /// The part of each stored force that is used for the warm start.
    ///
    /// Stopping a speed `v` within a tiny substep takes the huge force `m v / h`. Applied for a
    /// whole long one, that would be a kick.
    pub warmth: f32,
    /// How far each stored force moves towards the one just found. For the same reason, a step that
    /// is shorter than usual has less say.
    pub trust: f32,
    /// The part of a constraint's set that lasts through the step.
    pub set_kept: f32,
    pub brief_set_kept: f32,
}

impl Pace {
    pub fn new(substeps: u8) -> Self {
        Self {
            dt: 1.0 / NOMINAL_STEPS_PER_SECOND,
            least_substeps: substeps.into(),
            is_steady: true,
            usual_substep: 0.0,
            warmth: 1.0,
            trust: 1.0,
            set_kept: 1.0,
            brief_set_kept: 1.0,
        }
    }

    pub fn begin_step(&mut self, dt: f32) {
        self.is_steady = dt == self.dt;
        self.dt = dt;
        self.set_kept = greater(0.0, 1.0 - dt / SET_SECONDS);
        self.brief_set_kept = greater(0.0, 1.0 - dt / BRIEF_SET_SECONDS);
        let h = self.substep(Refinement::NONE);
        self.warmth = lesser(1.0, MAX_GROWTH * self.usual_substep / h);
        self.usual_substep = greater(h, self.usual_substep * (1.0 - dt / MEMORY));
        self.trust = h / self.usual_substep;
    }

    /// The substep that softness is tuned for, in seconds.
    pub fn nominal_substep(&self, refinement: Refinement) -> f32 {
        1.0 / (NOMINAL_STEPS_PER_SECOND * self.least_substeps * refinement.factor())
    }

    pub fn substeps(&self, refinement: Refinement) -> u32 {
        let wanted = (self.dt / (SLACK * self.nominal_substep(Refinement::NONE))).ceil();
        let count = greater(self.least_substeps, wanted) * refinement.factor();
        lesser(count, MAX_SUBSTEPS) as u32
    }

    /// In seconds.
    pub fn substep(&self, refinement: Refinement) -> f32 {
        self.dt / self.substeps(refinement) as f32
    }
}

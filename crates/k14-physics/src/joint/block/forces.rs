//! What a joint that is solved as a block keeps from step to step.

use k14_geom::{Vec2, greater, lesser};

use crate::joint::traits::{FLUTTER_PHASE_SQUARED, Forces, Misfit};
use crate::pace::Pace;
use crate::strain::Strain;

/// A joint's geometric stiffness may swing through this many radians in a substep before it asks for
/// more substeps.
pub(super) const SWAY_PHASE: f32 = 0.5;
/// A set is at most this, and is dropped once it is under this, in metres or radians.
const MAX_SET: f32 = 0.1;
const LEAST_SET: f32 = 1e-5;

/// Its last impulse as forces, and the strain of it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BlockForces {
    pub linear: Vec2,
    pub moments: [f32; 2],
    pub strain: f32,
    pub strain_per_newton: f32,
    /// Error that is not to be sprung back.
    pub set: Misfit,
}

impl BlockForces {
    #[inline(always)]
    pub fn has_set(&self) -> bool {
        self.set != Misfit::default()
    }

    /// What is left of the set when this part of it is `kept`.
    #[inline(always)]
    pub fn faded_set(&self, kept: f32) -> Misfit {
        let Misfit { linear, angular } = self.set;
        if linear.x.abs() + linear.y.abs() + angular.abs() > LEAST_SET {
            Misfit {
                linear: linear * kept,
                angular: angular * kept,
            }
        } else {
            Misfit::default()
        }
    }
}

impl Forces for BlockForces {
    fn tension(&self) -> f32 {
        self.linear.length()
    }

    #[inline(always)]
    fn strain(&self, foreseen: f32, _pace: &Pace) -> Strain {
        Strain(greater(self.strain, foreseen * self.strain_per_newton))
    }

    #[inline(always)]
    fn may_flutter(&self) -> bool {
        const STRAIN: f32 = FLUTTER_PHASE_SQUARED / (SWAY_PHASE * SWAY_PHASE);
        (self.linear * self.strain_per_newton).length_squared() > STRAIN * STRAIN
    }

    /// A stretched joint that is made stiffer would spring back with energy that was never put in,
    /// and with many times its load. So all but the stretch that gives the same force becomes a
    /// *set*, which it recovers from slowly.
    fn take_up_set(&mut self, misfit: Misfit, stiffening: f32) {
        let take_up = |set: f32, error: f32| {
            lesser(
                MAX_SET,
                greater(-MAX_SET, error - (error - set) / stiffening),
            )
        };
        let Misfit { linear, angular } = self.set;
        self.set = Misfit {
            linear: Vec2::new(
                take_up(linear.x, misfit.linear.x),
                take_up(linear.y, misfit.linear.y),
            ),
            angular: take_up(angular, misfit.angular),
        };
    }
}

//! The drag joint, which Box2D calls a mouse joint. It is a motor joint's linear spring, with a
//! damper on the angle. Its first anchor is its target.

use k14_geom::Vec2;

use super::motor::Motors;
use crate::constraint::{InverseMasses, Substep};
use crate::error::{Error, check_vector};
use crate::joint::block::{Block, BlockBatch, BlockForces, Layout, Push, Solving, Tether};
use crate::joint::drive::{JointSpring, check_effort};
use crate::joint::frame::JointFrame;
use crate::joint::traits::{Freedoms, Kind};
use crate::settings::Settings;
use crate::simd::*;

/// A body that is held off centre loses its swing at this rate, per second.
const CALMING_RATE: f32 = 2.0;

/// Draws a point of a body to a target, as a mouse does. See
/// [`JointDef::drag`](crate::JointDef::drag).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DragJoint {
    pub(crate) spring: JointSpring<Vec2>,
    pub(crate) max_force: f32,
}

impl DragJoint {
    /// Draws the point to `target`, swinging `hertz` times a second whatever the body's mass. A
    /// damping ratio of 1 does not overshoot. Between two bodies, the target is in the first's
    /// frame.
    pub fn new(target: Vec2, hertz: f32, damping_ratio: f32) -> Self {
        Self {
            spring: JointSpring::new(target, hertz, damping_ratio),
            max_force: f32::INFINITY,
        }
    }

    /// Moves the target.
    pub fn target(mut self, target: Vec2) -> Self {
        self.spring.rest = target;
        self
    }

    /// Sets how hard it can pull, in newtons. With no bound it can force a body into a wall.
    pub fn max_force(self, max_force: f32) -> Self {
        Self { max_force, ..self }
    }

    /// Its spring, whose rest is the target.
    pub fn spring(&self) -> JointSpring<Vec2> {
        self.spring
    }

    /// What [`max_force`](Self::max_force) set.
    pub fn strength(&self) -> f32 {
        self.max_force
    }
}

impl Kind for DragJoint {
    type Forces = BlockForces;
    type Batch = BlockBatch<Drags>;

    const COLLIDES: bool = true;

    fn check(&self, _settings: &Settings) -> Result<(), Error> {
        check_vector("target", self.spring.rest)?;
        self.spring.check_tuning()?;
        check_effort("max force", self.max_force)
    }

    fn freedoms(&self) -> Freedoms {
        Freedoms {
            is_pulled: true,
            ..Freedoms::default()
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Drags {
    motors: Motors,
    /// The damper's `D`, and what each unit of the tether's impulse adds to that.
    calming: Lanes,
    steadying: Lanes,
}

impl Block for Drags {
    type Kind = DragJoint;

    const IS_RIGID: bool = false;

    #[inline(always)]
    fn load(&mut self, lane: usize, joint: &DragJoint, frame: &JointFrame<'_>, substep: &Substep) {
        let tether = Tether {
            motor: None,
            spring: Some(JointSpring {
                rest: Vec2::ZERO,
                ..joint.spring
            }),
            max_spring_force: joint.max_force,
        };
        self.motors.tether.load(lane, &tether, frame, substep);
        // The swing is calmed by the part of the inertia that the arm makes, so a body that is held
        // by its centre spins on.
        let (body, arm) = (frame.bodies.b, frame.anchors.b);
        if body.is_dynamic() {
            self.calming[lane] = CALMING_RATE * substep.h * body.mass() * arm.length_squared();
            self.steadying[lane] = substep.h * arm.length();
        }
    }

    #[inline(always)]
    fn aim<S: Simd>(&mut self, layout: &Layout<'_, S>, masses: &InverseMasses) {
        self.motors.aim(layout, masses);
    }

    /// A pull `F` on an arm `r` is a spring on the angle, of stiffness `F r`. A mouse can pull hard
    /// enough for that to explode. Adding `h` times it to the damper steps it implicitly.
    #[inline(always)]
    fn push<S: Simd>(&mut self, solving: &Solving<'_, S>) -> Push<S> {
        let simd = solving.simd;
        let steadying = load(simd, &self.steadying) * solving.old.linear.length();
        self.motors.turning.damping = (load(simd, &self.calming) + steadying).to_array();
        self.motors.push(solving)
    }
}

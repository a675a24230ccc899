//! The weld. Two rows pin the anchors together and a third holds the angle. Any of them may be a
//! soft constraint with a frequency of the user's.
//!
//! Each row is made independent of those before it, which takes them to hold. So the stiffer part
//! goes first.

use std::f32::consts::TAU;

use k14_geom::{Vec2, lesser};

use crate::constraint::{InverseMasses, JOINT_PHASE, Softness, Substep};
use crate::error::Error;
use crate::joint::block::{Block, BlockBatch, BlockForces, Layout, Push, RowLanes, Solving};
use crate::joint::drive::{JointDrive, JointSpring};
use crate::joint::frame::JointFrame;
use crate::joint::traits::{Freedoms, Kind};
use crate::settings::Settings;
use crate::simd::*;

/// A lone weld's spring is rigid once it swings through this many radians in a substep.
const RIGID_PHASE: f32 = 1e3;

/// Holds two bodies together as they stand. Unlike colliders on one body, it can bend and break.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WeldJoint {
    pub(crate) linear: Option<JointSpring<Vec2>>,
    pub(crate) angular: Option<JointSpring>,
}

impl WeldJoint {
    /// A rigid one.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets it stretch, and spring back `hertz` times a second whatever the masses.
    pub fn linear_spring(self, hertz: f32, damping_ratio: f32) -> Self {
        let linear = Some(JointSpring::new(Vec2::ZERO, hertz, damping_ratio));
        Self { linear, ..self }
    }

    /// Lets it bend, and spring back `hertz` times a second whatever the masses.
    pub fn angular_spring(self, hertz: f32, damping_ratio: f32) -> Self {
        let angular = Some(JointSpring::new(0.0, hertz, damping_ratio));
        Self { angular, ..self }
    }

    /// What resists stretching; `None` if that is rigid.
    pub fn stretching(&self) -> Option<JointSpring<Vec2>> {
        self.linear
    }

    /// What resists bending; `None` if that is rigid.
    pub fn bending(&self) -> Option<JointSpring> {
        self.angular
    }
}

impl Kind for WeldJoint {
    type Forces = BlockForces;
    type Batch = BlockBatch<Welds>;

    fn check(&self, _settings: &Settings) -> Result<(), Error> {
        self.linear.map_or(Ok(()), |it| it.check_tuning())?;
        self.angular.map_or(Ok(()), |it| it.check_tuning())
    }

    fn freedoms(&self) -> Freedoms {
        Freedoms {
            turning: JointDrive {
                spring: self.angular,
                ..JointDrive::default()
            },
            is_pulled: self.linear.is_some(),
            is_pinned: self.linear.is_none(),
            is_square: self.angular.is_none(),
            ..Freedoms::default()
        }
    }
}

/// A row that may be a spring.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
struct WeldRow {
    row: RowLanes,
    /// 1 for a spring, and 0 for a rigid row.
    is_spring: Lanes,
    bias_rate: Lanes,
    mass_scale: Lanes,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Welds {
    rows: [WeldRow; 3],
    /// 1 where the rows are the angle, x and y, and 0 where the angle is last.
    is_turn_first: Lanes,
    /// 1 where that part is a spring, whose whole error counts.
    can_stretch: Lanes,
    can_bend: Lanes,
}

/// `None` for a rigid row, which a spring is if it is too stiff to be among other joints.
fn softness<T>(
    spring: Option<JointSpring<T>>,
    frame: &JointFrame<'_>,
    substep: &Substep,
) -> Option<(f32, Softness)> {
    let JointSpring {
        hertz,
        damping_ratio,
        ..
    } = spring?;
    let most = if frame.is_lone() {
        RIGID_PHASE
    } else {
        JOINT_PHASE
    };
    let softness = if hertz > 0.0 {
        Softness::spring(TAU * hertz, lesser(damping_ratio, RIGID_PHASE), substep.h)
    } else {
        Softness {
            bias_rate: 0.0,
            mass_scale: 0.0,
        }
    };
    (TAU * hertz * substep.coarse_h < most).then_some((hertz, softness))
}

impl Block for Welds {
    type Kind = WeldJoint;

    #[inline(always)]
    fn load(&mut self, lane: usize, joint: &WeldJoint, frame: &JointFrame<'_>, substep: &Substep) {
        let linear = softness(joint.linear, frame, substep);
        let angular = softness(joint.angular, frame, substep);
        let hertz = |spring: Option<(f32, Softness)>| spring.map_or(f32::INFINITY, |(it, _)| it);
        let is_turn_first = hertz(angular) > hertz(linear);
        self.is_turn_first[lane] = is_turn_first.into();
        self.can_stretch[lane] = linear.is_some().into();
        self.can_bend[lane] = angular.is_some().into();
        let springs = if is_turn_first {
            [angular, linear, linear]
        } else {
            [linear, linear, angular]
        };
        for (row, spring) in self.rows.iter_mut().zip(springs) {
            if let Some((_, softness)) = spring {
                row.is_spring[lane] = 1.0;
                row.bias_rate[lane] = softness.bias_rate;
                row.mass_scale[lane] = softness.mass_scale;
            }
        }
    }

    #[inline(always)]
    fn aim<S: Simd>(&mut self, layout: &Layout<'_, S>, masses: &InverseMasses) {
        let simd = layout.simd;
        let can_stretch = load(simd, &self.can_stretch).simd_gt(0.0);
        let can_bend = load(simd, &self.can_bend).simd_gt(0.0);
        let [x, y] = layout.pin();
        let x = x.at(can_stretch.select(layout.gap.x, x.error));
        let y = y.at(can_stretch.select(layout.gap.y, y.error));
        let turn = layout.turn().or(can_bend, layout.locked(layout.turn()));

        let is_turn_first = load(simd, &self.is_turn_first).simd_gt(0.0);
        let [first, second, third] = &mut self.rows;
        first.row = turn.or(is_turn_first, x).to_lanes(simd, masses);
        let left = x.or(is_turn_first, y).given(simd, &first.row, masses);
        second.row = left.to_lanes(simd, masses);
        let left = y.or(is_turn_first, turn).given(simd, &first.row, masses);
        third.row = left.given(simd, &second.row, masses).to_lanes(simd, masses);
    }

    #[inline(always)]
    fn push<S: Simd>(&mut self, solving: &Solving<'_, S>) -> Push<S> {
        let [first, second, third] = &self.rows;
        first.push(solving) + second.push(solving) + third.push(solving)
    }
}

impl WeldRow {
    /// A spring keeps its bias when the rigid rows relax.
    #[inline(always)]
    fn push<S: Simd>(&self, solving: &Solving<'_, S>) -> Push<S> {
        let simd = solving.simd;
        let (rigid_rate, rigid_scale) = if solving.is_relaxing {
            (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0))
        } else {
            (solving.bias_rate, solving.mass_scale)
        };
        let is_spring = load(simd, &self.is_spring).simd_gt(0.0);
        let bias_rate = is_spring.select(load(simd, &self.bias_rate), rigid_rate);
        let mass_scale = is_spring.select(load(simd, &self.mass_scale), rigid_scale);
        let impulse = self.row.holding(simd, &solving.free, bias_rate, mass_scale);
        self.row.push(simd, impulse)
    }
}

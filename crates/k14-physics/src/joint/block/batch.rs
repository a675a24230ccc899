//! Eight joints of any kind that is solved as a block: all that such kinds have in common.

use std::f32::consts::TAU;
use std::fmt::Debug;
use std::mem::offset_of;
use std::panic::{RefUnwindSafe, UnwindSafe};

use k14_geom::{Vec2, lesser};

use super::forces::{BlockForces, SWAY_PHASE};
use super::layout::Layout;
use super::row::{Push, RowLanes};
use crate::constraint::{
    Batch, Ends, InverseMasses, Motion, Reach, Substep, Vec2Lanes, WideRotation, WideVec2,
};
use crate::joint::frame::{Fixing, JointFrame};
use crate::joint::reaction::{Budgets, ReactionLanes};
use crate::joint::traits::{JointBatch, Kind, Loading, Solved};

use crate::settings::TOUCH_DISTANCE;
use crate::simd::*;

/// No more error than this is mended at once, in metres or radians. A lone joint mends half of it
/// in a substep, so one that is made far apart closes at 12 m/s. Any other is a spring, and may
/// also have the stretch that its load needs, up to the second.
const MAX_ERROR: f32 = 0.1;
const MAX_STRETCH: f32 = 2.0;

/// A strain counts as no more than this many times the last step's, and this much more. So a blow
/// has passed before it can count, and a load counts from its third step.
const STRAIN_GROWTH: f32 = 2.0;
const FIRST_STRAIN: f32 = 0.25;

/// The rows of eight joints of one kind.
pub(crate) trait Block:
    Copy + Debug + Default + Send + Sync + UnwindSafe + RefUnwindSafe + 'static
{
    type Kind: Kind<Forces = BlockForces>;

    /// Whether any row is rigid, and so can be under strain.
    const IS_RIGID: bool = true;

    /// As [`JointBatch::clear`].
    #[inline(always)]
    fn clear(&mut self) {
        *self = Self::default();
    }

    /// How many of its first bytes a pass uses.
    #[inline(always)]
    fn bytes_in_use(&self) -> usize {
        size_of::<Self>()
    }

    /// Copies one joint's parameters into its lane, at the start of a step.
    fn load(&mut self, lane: usize, joint: &Self::Kind, frame: &JointFrame<'_>, substep: &Substep);

    /// Makes its rows, at the start of a substep.
    fn aim<S: Simd>(&mut self, layout: &Layout<'_, S>, masses: &InverseMasses);

    /// The impulse that the joints should have.
    fn push<S: Simd>(&mut self, solving: &Solving<'_, S>) -> Push<S>;

    /// The last pass's impulse from a lane's motor.
    fn motor_impulse(&self, _lane: usize) -> f32 {
        0.0
    }
}

/// What a pass tells a [`Block`].
pub(crate) struct Solving<'a, S: Simd> {
    pub simd: S,
    pub masses: &'a InverseMasses,
    /// The velocities without the joints' impulse, and that impulse.
    pub free: Ends<Motion<S>>,
    pub old: Push<S>,
    /// Whether the bodies have moved, so that rigid rows are to have no bias and no softness.
    pub is_relaxing: bool,
    pub bias_rate: f32x8<S>,
    pub mass_scale: f32x8<S>,
    max_error: f32x8<S>,
    rate: f32,
}

impl<S: Simd> Solving<'_, S> {
    /// Holds a row at zero.
    #[inline(always)]
    pub fn lock(&self, row: &RowLanes) -> Push<S> {
        let impulse = if self.is_relaxing {
            row.stopping(self.simd, &self.free)
        } else {
            row.holding(self.simd, &self.free, self.bias_rate, self.mass_scale)
        };
        row.push(self.simd, impulse)
    }

    /// The greatest impulse that keeps a row under a limit which it is `over` by so much. One that
    /// is not yet reached is speculative: the row may move by the whole gap in this substep.
    #[inline(always)]
    pub fn most_at_limit(&self, stopping: f32x8<S>, mass: f32x8<S>, over: f32x8<S>) -> f32x8<S> {
        let reached = if self.is_relaxing {
            stopping
        } else {
            let rigid = stopping - mass * self.bias_rate * wide_min(self.max_error, over);
            // It is soft only while it bears the load. A motor may be holding the row against it.
            wide_max(rigid, rigid * self.mass_scale)
        };
        over.simd_lt(0.0)
            .select(stopping - mass * over * self.rate, reached)
    }
}

/// What a pass reads is kept together, so that it touches few cache lines.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(crate) struct BlockBatch<B> {
    // Read once a step.
    /// The cosine and the sine of the angle.
    turn: Vec2Lanes,
    joint_counts: Ends<Lanes>,
    extents: Ends<Lanes>,
    strain: Lanes,
    strain_per_newton: Lanes,
    budgets: Budgets,
    // Read once a substep. The first three are as they were at the start of the step.
    anchors: Ends<Vec2Lanes>,
    center_offset: Vec2Lanes,
    first_angle: Lanes,
    last_angle: Lanes,
    reaction: ReactionLanes,
    /// `rB`.
    arm: Vec2Lanes,
    // Read in every pass.
    masses: InverseMasses,
    linear_impulse: Vec2Lanes,
    moments: Ends<Lanes>,
    bias_rate: Lanes,
    mass_scale: Lanes,
    max_error: Lanes,
    can_break: Flag,
    block: B,
}

impl<B: Block> JointBatch for BlockBatch<B> {
    type Kind = B::Kind;

    /// The rest is written for each lane that is in use.
    #[inline(always)]
    fn clear(&mut self) {
        if std::mem::take(&mut self.can_break.0) {
            self.budgets = Budgets::default();
        }
        self.reaction = ReactionLanes::default();
        self.block.clear();
    }

    #[inline(always)]
    fn load(&mut self, lane: usize, loading: &Loading<'_, B::Kind>, substep: &Substep) {
        let Loading {
            joint,
            forces,
            angle,
            frame,
        } = loading;
        let (mut turn, mut center_offset) = (frame.turn(), frame.center_offset);
        if forces.has_set() {
            turn -= turn.perp() * forces.set.angular;
            center_offset -= frame.bodies.a.rotation.apply(forces.set.linear);
        }
        self.turn.set(lane, turn);
        self.last_angle[lane] = *angle;
        self.anchors.a.set(lane, frame.anchors.a);
        self.anchors.b.set(lane, frame.anchors.b);
        self.center_offset.set(lane, center_offset);
        self.linear_impulse.set(lane, forces.linear);
        [self.moments.a[lane], self.moments.b[lane]] = forces.moments;
        let Ends { a, b } = frame.bodies;
        self.joint_counts.a[lane] = (a.joint_count * u32::from(a.is_dynamic())) as f32;
        self.joint_counts.b[lane] = (b.joint_count * u32::from(b.is_dynamic())) as f32;
        self.extents.a[lane] = a.max_extent;
        self.extents.b[lane] = b.max_extent;
        if frame.fixing.can_break() {
            self.can_break.0 = true;
            self.budgets.load(lane, frame.fixing, substep);
        }
        self.block.load(lane, joint, frame, substep);
    }

    #[inline(always)]
    fn prepare<S: Simd>(&mut self, simd: S, masses: InverseMasses, substep: &Substep) {
        self.masses = masses;
        let counts = self.joint_counts.load(simd);
        let is_lone = wide_max(counts.a, counts.b).simd_le(1.0);
        let (lone, crowded) = (substep.lone_joint_softness, substep.block_softness);
        self.bias_rate = choose(simd, is_lone, lone.bias_rate, crowded.bias_rate);
        self.mass_scale = choose(simd, is_lone, lone.mass_scale, crowded.mass_scale);

        let angle = self.turn.load(simd).angle(simd);
        let turns = wide_round((load(simd, &self.last_angle) - angle) * (1.0 / TAU));
        self.first_angle = (angle + turns * TAU).to_array();

        let force = self.impulse(simd);
        self.weigh(simd, force, is_lone, substep);
        self.set_impulse(force.scaled(f32x8::splat(simd, substep.warm_h)));
    }

    #[inline(always)]
    fn store(
        &self,
        lane: usize,
        stored: &BlockForces,
        fixing: &Fixing,
        substep: &Substep,
    ) -> Solved<BlockForces> {
        let keep = |stored: f32, impulse: f32| substep.force_to_keep(stored, impulse);
        let linear = self.linear_impulse.get(lane);
        let forces = BlockForces {
            linear: Vec2::new(
                keep(stored.linear.x, linear.x),
                keep(stored.linear.y, linear.y),
            ),
            moments: [
                keep(stored.moments[0], self.moments.a[lane]),
                keep(stored.moments[1], self.moments.b[lane]),
            ],
            strain: lesser(
                STRAIN_GROWTH * stored.strain + FIRST_STRAIN,
                self.strain[lane],
            ),
            strain_per_newton: self.strain_per_newton[lane],
            set: stored.faded_set(substep.set_kept),
        };
        let sum = forces.linear.length_squared() + forces.moments[0] + forces.moments[1];
        let angle = self.last_angle[lane];
        let is_sound = (sum + forces.strain + forces.strain_per_newton + angle).is_finite();
        Solved {
            forces: if is_sound {
                forces
            } else {
                BlockForces::default()
            },
            reaction: self
                .reaction
                .mean(lane, self.block.motor_impulse(lane), substep),
            angle: is_sound.then_some(angle),
            is_broken: self.can_break.0 && self.budgets.is_broken(lane, fixing, substep),
        }
    }
}

impl<B: Block> Batch for BlockBatch<B> {
    const REPEATS: bool = B::IS_RIGID;

    #[inline(always)]
    fn prefetch_like(&self, coming: &Self, reach: Reach) {
        let start = match reach {
            Reach::Whole => 0,
            Reach::Solve => offset_of!(Self, anchors),
            Reach::Relax => offset_of!(Self, reaction),
            Reach::Pass => offset_of!(Self, masses),
        };
        prefetch_bytes(
            coming,
            start..offset_of!(Self, block) + self.block.bytes_in_use(),
        );
    }

    #[inline(always)]
    fn warm_start<S: Simd>(&self, simd: S, velocities: &mut Ends<Motion<S>>) {
        *velocities = self.impulse(simd).added_to(simd, &self.masses, velocities);
    }

    #[inline(always)]
    fn solve<S: Simd>(
        &mut self,
        simd: S,
        substep: &Substep,
        moved: &Ends<Motion<S>>,
        velocities: &mut Ends<Motion<S>>,
    ) {
        let turn_of_a = WideRotation::of(simd, moved.a.angular);
        let anchors = Ends {
            a: turn_of_a.apply(self.anchors.a.load(simd)),
            b: WideRotation::of(simd, moved.b.angular).apply(self.anchors.b.load(simd)),
        };
        let offset = self.center_offset.load(simd) + (moved.b.linear - moved.a.linear);
        let layout = Layout {
            simd,
            anchors,
            gap: offset + (anchors.b - anchors.a),
            angle: load(simd, &self.first_angle) + (moved.b.angular - moved.a.angular),
            turn_of_a,
            max_error: load(simd, &self.max_error),
            velocities,
            h: substep.h,
        };
        self.block.aim(&layout, &self.masses);
        self.arm = anchors.b.to_lanes();
        let spin = velocities.b.angular - velocities.a.angular;
        self.last_angle = (layout.angle + spin * substep.h).to_array();
        self.pass(simd, substep, false, velocities);
    }

    #[inline(always)]
    fn repeat<S: Simd>(&mut self, simd: S, substep: &Substep, velocities: &mut Ends<Motion<S>>) {
        self.pass(simd, substep, false, velocities);
    }

    /// It keeps the rows of the substep's start. Those of its end would drain a swing.
    #[inline(always)]
    fn relax<S: Simd>(
        &mut self,
        simd: S,
        substep: &Substep,
        _moved: &Ends<Motion<S>>,
        velocities: &mut Ends<Motion<S>>,
    ) {
        let push = self.pass(simd, substep, true, velocities);
        let twist = self.twist(simd, push);
        self.reaction.add(simd, push.linear, twist);
        if self.can_break.0 {
            self.budgets.spend(simd, push.linear.length(), twist.abs());
        }
    }
}

impl<B: Block> BlockBatch<B> {
    #[inline(always)]
    fn pass<S: Simd>(
        &mut self,
        simd: S,
        substep: &Substep,
        is_relaxing: bool,
        velocities: &mut Ends<Motion<S>>,
    ) -> Push<S> {
        let old = self.impulse(simd);
        let mut new = self.block.push(&Solving {
            simd,
            masses: &self.masses,
            free: (-old).added_to(simd, &self.masses, velocities),
            old,
            is_relaxing,
            bias_rate: load(simd, &self.bias_rate),
            mass_scale: load(simd, &self.mass_scale),
            max_error: load(simd, &self.max_error),
            rate: substep.rate,
        });
        if self.can_break.0 {
            let twist = self.twist(simd, new).abs();
            new = new.scaled(self.budgets.affordable(simd, new.linear.length(), twist));
        }
        self.set_impulse(new);
        // Only the change is applied, so that a heavy load does not round the velocities.
        *velocities = (new + -old).added_to(simd, &self.masses, velocities);
        new
    }

    /// The angular impulse on B, about its anchor.
    #[inline(always)]
    fn twist<S: Simd>(&self, simd: S, push: Push<S>) -> f32x8<S> {
        push.moments.b - self.arm.load(simd).perp_dot(push.linear)
    }

    /// Finds the stretch that the last step's `force` needs, and its strain, which has two causes.
    ///
    /// A soft joint gives by `a / ω²`, where `a` is the acceleration that its force would give the
    /// bodies' farthest points. It may give by the touch distance.
    ///
    /// A force `F` on an arm `r` also turns a body back like a spring, whose squared frequency is
    /// `F r / I`. That is the geometric stiffness. It is stepped explicitly, and so must be slow.
    ///
    /// A lone joint is rigid, and leaves its bodies no such swing.
    #[inline(always)]
    fn weigh<S: Simd>(&mut self, simd: S, force: Push<S>, is_lone: mask32x8<S>, substep: &Substep) {
        let h_squared = substep.coarse_h * substep.coarse_h;
        let phase_squared = substep.block_phase * substep.block_phase;
        let per_acceleration = h_squared / (phase_squared * TOUCH_DISTANCE);
        let (linear, angular) = (
            self.masses.linear.load(simd),
            self.masses.angular.load(simd),
        );
        let (counts, extents) = (self.joint_counts.load(simd), self.extents.load(simd));
        let sway = counts.a * angular.a * self.anchors.a.load(simd).length()
            + counts.b * angular.b * self.anchors.b.load(simd).length();
        let per_newton = wide_max(
            (linear.a + linear.b) * per_acceleration,
            sway * (h_squared / (SWAY_PHASE * SWAY_PHASE)),
        );
        let bending = force.moments.a.abs() * angular.a * extents.a
            + force.moments.b.abs() * angular.b * extents.b;
        let pull = force.linear.length();
        let strain = wide_max(pull * per_newton, bending * per_acceleration);
        let weight = load(simd, &choose(simd, is_lone, 0.0, f32::from(B::IS_RIGID)));
        let stretch =
            (pull * (linear.a + linear.b) + bending) * (substep.h * substep.h / phase_squared);
        let stretch = wide_min(f32x8::splat(simd, MAX_STRETCH), stretch);
        self.max_error = (stretch * weight + MAX_ERROR).to_array();
        self.strain = (strain * weight).to_array();
        self.strain_per_newton = (per_newton * weight).to_array();
    }

    #[inline(always)]
    fn impulse<S: Simd>(&self, simd: S) -> Push<S> {
        Push {
            linear: self.linear_impulse.load(simd),
            moments: self.moments.load(simd),
        }
    }

    #[inline(always)]
    fn set_impulse<S: Simd>(&mut self, push: Push<S>) {
        self.linear_impulse = WideVec2::to_lanes(push.linear);
        self.moments = push.moments.to_lanes();
    }
}

#[inline(always)]
fn choose<S: Simd>(simd: S, mask: mask32x8<S>, if_set: f32, otherwise: f32) -> Lanes {
    mask.select(f32x8::splat(simd, if_set), f32x8::splat(simd, otherwise))
        .to_array()
}

//! Solving distance joints.
//!
//! With `d` from A's anchor to B's, the length is `L = |d|` and the axis is `u = d / L`. A limit's
//! error is `C = L - limit`, and `C' = u · d'`, which is the rate of a [`Jacobian`] with the
//! direction `u` and the anchors' arms. The limits and the spring all act along that one axis, so
//! they share one impulse.
//!
//! **Keeping energy.** Most engines make `C'` zero. The bodies then move along the tangent, the
//! length grows, and taking the radial velocity out again drains a swing. Here each substep pushes
//! along the axis as it is at the substep's start, by just enough that the length is right at its
//! end, curve included. That is the SHAKE integrator, which loses no energy. It comes to solving
//! `C' + drift = 0`, where the drift is how fast the length would grow through sideways motion and
//! turning alone.
//!
//! **Never gaining any.** A tension `T` also pulls the anchors back when they move sideways, like a
//! spring of stiffness `T / L`, and turns each body back with a stiffness of `T r`. That is the
//! geometric stiffness. It acts only through the axis turning from one substep to the next, so it
//! is stepped explicitly, and explodes once it swings through 2 radians in a substep. A joint that
//! nears this asks for more substeps. If it cannot have enough it yields, and so loses energy.

use k14_geom::{Vec2, greater, lesser};

use super::parameters::{DistanceForces, DistanceJoint};
use crate::body::Body;
use crate::constraint::{
    Batch, Ends, InverseMasses, Jacobian, Motion, Substep, Vec2Lanes, WideRotation, WideVec2,
};
use crate::error::{Error, check, check_positive};
use crate::joint::drive::{JointLimits, JointSpring, Names};
use crate::joint::frame::{Fixing, JointFrame};
use crate::joint::reaction::{Budgets, ReactionLanes};
use crate::joint::spring::SprungMass;
use crate::joint::traits::{FLUTTER_PHASE_SQUARED, Freedoms, JointBatch, Kind, Loading, Solved};
use crate::settings::Settings;
use crate::simd::*;

/// Stands for the lack of a limit, in metres. It is finite so that no sum or product with it is
/// NaN.
const NO_LIMIT: f32 = 1e15;
/// The fastest that a wrong length is mended, in m/s.
const MAX_CORRECTION_SPEED: f32 = 12.0;
/// Anchors nearer than this have no direction between them, in metres.
const LEAST_LENGTH: f32 = 1e-9;
/// Keeps a denominator that may be zero from being so.
const TINY: f32 = 1e-20;

/// Energy is kept only while the axis and the bodies turn less than this in a substep, in radians.
const MAX_DRIFT_TURN: f32 = 0.3;
/// A lone joint does not stretch, so it can do with a fifth of the substeps.
const LONE_SWAY: f32 = 0.04;
/// A joint sways as if it were at least this long, in metres.
const LEAST_SWAY_LENGTH: f32 = 1e-3;

impl Kind for DistanceJoint {
    type Forces = DistanceForces;
    type Batch = DistanceBatch;

    const COLLIDES: bool = true;

    fn check(&self, settings: &Settings) -> Result<(), Error> {
        if let Some(JointLimits { least, greatest }) = self.drive.limits {
            check_positive("length", greatest)?;
            check(
                "least length",
                least,
                (0.0..=greatest).contains(&least),
                "from 0 to the greatest length",
            )?;
            settings.check_span("the joint", greatest)?;
        }
        if let Some(spring) = self.drive.spring {
            check_positive("length", spring.rest)?;
            spring.check_tuning()?;
            settings.check_span("the joint", spring.rest)?;
        }
        self.drive.check_motor(&Names::SLIDING)
    }

    fn freedoms(&self) -> Freedoms {
        Freedoms {
            sliding: self.drive,
            ..Freedoms::default()
        }
    }

    fn stored_energy(
        &self,
        forces: &DistanceForces,
        frame: &JointFrame<'_>,
        substep: &Substep,
    ) -> Option<f32> {
        let Some(spring) = self.drive.spring else {
            return Some(0.0);
        };
        let stretch = frame.length() - spring.rest - forces.spring_set;
        let speed = spring.phase(1.0, frame, substep) / substep.coarse_h * stretch;
        Some(0.5 * frame.reduced_mass() * speed * speed)
    }
}

/// Eight distance joints.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(crate) struct DistanceBatch {
    masses: InverseMasses,
    // As they are at the start of the present substep.
    axis: Vec2Lanes,
    arms: Ends<Lanes>,
    mass: Lanes,
    /// Positive pushes the anchors apart.
    impulse: Lanes,
    length: Lanes,
    /// In m/s.
    drift: Lanes,
    reaction: ReactionLanes,
    // Fixed for the step.
    least: Lanes,
    greatest: Lanes,
    bias_rate: Lanes,
    mass_scale: Lanes,
    max_impulse: Lanes,
    center_offset: Vec2Lanes,
    anchors: Ends<Vec2Lanes>,
    /// The spring. All zero where there is none.
    rest_length: Lanes,
    spring_stiffness: Lanes,
    spring_damping: Lanes,
    spring_set: Lanes,
    /// How many joints each body has, and [`DistanceForces::sway`].
    joint_counts: Ends<Lanes>,
    sway: Lanes,
    set: Lanes,
    old_bias_rate: Lanes,
    motor_speed: Lanes,
    max_motor_impulse: Lanes,
    motor_impulse: Lanes,
    budgets: Budgets,
    // These only skip work that would change nothing.
    /// Whether any anchor is away from its centre of mass.
    is_off_centre: bool,
    /// Whether any lane is a rope or a spring.
    has_slack: bool,
    has_motor: bool,
    can_break: bool,
}

impl JointBatch for DistanceBatch {
    type Kind = DistanceJoint;

    #[inline(always)]
    fn load(&mut self, lane: usize, loading: &Loading<'_, DistanceJoint>, substep: &Substep) {
        let Loading {
            joint,
            forces,
            frame,
            ..
        } = loading;
        self.center_offset.set(lane, frame.center_offset);
        self.anchors.a.set(lane, frame.anchors.a);
        self.anchors.b.set(lane, frame.anchors.b);
        self.impulse[lane] = -forces.tension * substep.warm_h;
        self.joint_counts.a[lane] = frame.bodies.a.joint_count as f32;
        self.joint_counts.b[lane] = frame.bodies.b.joint_count as f32;
        self.max_impulse[lane] = FLUTTER_PHASE_SQUARED * substep.rate;
        let softness = frame.softness(substep.joint_softness, substep);
        self.bias_rate[lane] = softness.bias_rate;
        self.mass_scale[lane] = softness.mass_scale;
        self.set[lane] = forces.set * substep.set_kept;
        self.old_bias_rate[lane] = forces.bias_rate;

        let JointLimits { least, greatest } = joint.drive.limits.unwrap_or(JointLimits {
            least: 0.0,
            greatest: NO_LIMIT,
        });
        // A least length of zero is no limit: the anchors may pass through each other.
        self.least[lane] = if least > 0.0 { least } else { -NO_LIMIT };
        self.greatest[lane] = greatest;
        if let Some(spring) = joint.drive.spring {
            self.load_spring(lane, spring, forces, frame, substep);
        }
        if let Some(motor) = joint.drive.motor {
            self.has_motor = true;
            self.motor_speed[lane] = motor.speed;
            self.max_motor_impulse[lane] = motor.max_effort * substep.h;
        }
        if frame.fixing.can_break() {
            self.can_break = true;
            self.budgets.load(lane, frame.fixing, substep);
        }
    }

    #[inline(always)]
    fn prepare<S: Simd>(&mut self, simd: S, masses: InverseMasses, _substep: &Substep) {
        self.masses = masses;
        let Ends { a, b } = &self.anchors;
        let [a, b] = [a.load(simd), b.load(simd)];
        let is_centred = a.x.simd_eq(0.0) & a.y.simd_eq(0.0) & b.x.simd_eq(0.0) & b.y.simd_eq(0.0);
        self.is_off_centre = !is_centred.all_true();
        self.has_slack = !load(simd, &self.least)
            .simd_eq(load(simd, &self.greatest))
            .all_true();
        let unmoved = Motion::zero(simd);
        self.update_axis(
            simd,
            &Ends {
                a: unmoved,
                b: unmoved,
            },
        );
        self.limit_sway(simd);
        self.take_up_set(simd);
    }

    #[inline]
    fn store(
        &self,
        lane: usize,
        stored: &DistanceForces,
        fixing: &Fixing,
        substep: &Substep,
    ) -> Solved<DistanceForces> {
        let tension = substep.force_to_keep(stored.tension, -self.impulse[lane]);
        let is_rigid = self.mass_scale[lane] == 1.0;
        let forces = DistanceForces {
            tension: if tension.is_finite() { tension } else { 0.0 },
            sway: self.sway[lane] * if is_rigid { LONE_SWAY } else { 1.0 },
            set: self.set[lane],
            bias_rate: self.bias_rate[lane],
            spring_set: self.spring_set[lane],
            stretch: self.length[lane] - self.rest_length[lane],
        };
        Solved {
            forces,
            reaction: self.reaction.mean(lane, self.motor_impulse[lane], substep),
            angle: None,
            is_broken: self.can_break && self.budgets.is_broken(lane, fixing, substep),
        }
    }
}

impl Batch for DistanceBatch {
    #[inline(always)]
    fn warm_start<S: Simd>(&self, simd: S, velocities: &mut Ends<Motion<S>>) {
        self.jacobian(simd).apply_impulse(
            simd,
            &self.masses,
            load(simd, &self.impulse),
            velocities,
        );
    }

    #[inline(always)]
    fn solve<S: Simd>(
        &mut self,
        simd: S,
        substep: &Substep,
        moved: &Ends<Motion<S>>,
        velocities: &mut Ends<Motion<S>>,
    ) {
        // The bodies were warm-started along the old axis. Move that impulse to the new one.
        let old = self.jacobian(simd);
        let sideways = self.update_axis(simd, moved);
        let new = self.jacobian(simd);
        let swing = Jacobian {
            direction: new.direction - old.direction,
            arms: Ends {
                a: new.arms.a - old.arms.a,
                b: new.arms.b - old.arms.b,
            },
        };
        swing.apply_impulse(simd, &self.masses, load(simd, &self.impulse), velocities);

        // If the anchors slip sideways by s, then by Pythagoras they keep the length by closing L -
        // √(L² - s²) along the axis. It is written as a quotient, in which nothing cancels.
        let length = load(simd, &self.length);
        let slip = wide_min(length, sideways.times(velocities).abs() * substep.h);
        let closing = slip * slip / (length + (length * length - slip * slip).sqrt() + TINY);
        // An anchor on a turning body also falls towards that body's centre, by ½ (ω h)² r. The
        // arms of the sideways Jacobian are r · u, the part of r that lies along the axis.
        let Ends { a, b } = &*velocities;
        let centripetal =
            a.angular * a.angular * sideways.arms.a - b.angular * b.angular * sideways.arms.b;
        let drift = closing * substep.rate + centripetal * (0.5 * substep.h);
        // Those are the first terms of a series. Beyond their range it is safer to lose energy.
        let turn = wide_max(a.angular.abs(), b.angular.abs()) * substep.h;
        let is_wild = slip.simd_gt(length * MAX_DRIFT_TURN)
            | (turn.simd_gt(MAX_DRIFT_TURN) & !centripetal.simd_eq(0.0));
        self.drift = is_wild.select(f32x8::splat(simd, 0.0), drift).to_array();
        self.solve_axis::<S, true>(simd, substep, velocities);
    }

    /// It keeps the axis and the drift of the substep's start. Those of its end would take out the
    /// radial velocity.
    #[inline(always)]
    fn relax<S: Simd>(
        &mut self,
        simd: S,
        substep: &Substep,
        _moved: &Ends<Motion<S>>,
        velocities: &mut Ends<Motion<S>>,
    ) {
        self.solve_axis::<S, false>(simd, substep, velocities);
        let (impulse, zero) = (load(simd, &self.impulse), f32x8::splat(simd, 0.0));
        self.reaction
            .add(simd, self.axis.load(simd) * impulse, zero);
        if self.can_break {
            self.budgets.spend(simd, impulse.abs(), zero);
        }
    }
}

impl DistanceBatch {
    #[inline(always)]
    fn load_spring(
        &mut self,
        lane: usize,
        spring: JointSpring,
        forces: &DistanceForces,
        frame: &JointFrame<'_>,
        substep: &Substep,
    ) {
        let Ends { a, b } = frame.bodies;
        let reduced_mass = frame.reduced_mass();
        let mobility = |body: &Body, anchor: Vec2| {
            body.joint_count as f32
                * (body.inverse_mass + body.inverse_inertia * anchor.length_squared())
        };
        let sprung = SprungMass {
            mass: reduced_mass,
            leverage: 1.0,
            whirl: 0.0,
            crowding: reduced_mass * (mobility(a, frame.anchors.a) + mobility(b, frame.anchors.b)),
        };
        let rates = spring.rates(sprung, frame, substep);
        // An impact's stretching was not paid for with any energy, so it becomes a set.
        let mut set = forces.spring_set * substep.set_kept;
        let stretch = frame.length() - spring.rest - set;
        if frame.was_deflected() {
            let paid_for = forces.stretch.abs();
            set += stretch - lesser(paid_for, greater(-paid_for, stretch));
        }
        self.spring_set[lane] = set;
        self.rest_length[lane] = spring.rest + set;
        self.spring_stiffness[lane] = rates.stiffness;
        self.spring_damping[lane] = rates.damping;
    }

    /// For each newton, the geometric stiffness gives a body of mass `m` and inertia `I`, held at
    /// `r`, a squared frequency of at most `(1 / m + r² / I) / L + r / I`. Its other joints may add
    /// as much again each. With `G` the sum for both bodies, `T G h² ≤ φ²` needs `λ ≤ φ² / (G h)`.
    #[inline(always)]
    fn limit_sway<S: Simd>(&mut self, simd: S) {
        let natural = wide_max(load(simd, &self.least), load(simd, &self.rest_length));
        let length = wide_max(natural, load(simd, &self.length));
        let per_length = 1.0 / wide_max(f32x8::splat(simd, LEAST_SWAY_LENGTH), length);
        let counts = self.joint_counts.load(simd);
        let linear = self.masses.linear.load(simd);
        let mut sway = (counts.a * linear.a + counts.b * linear.b) * per_length;
        if self.is_off_centre {
            let angular = self.masses.angular.load(simd);
            let (a, b) = (self.anchors.a.load(simd), self.anchors.b.load(simd));
            let (a, b) = (a.dot(a), b.dot(b));
            sway += counts.a * angular.a * (a * per_length + a.sqrt())
                + counts.b * angular.b * (b * per_length + b.sqrt());
        }
        self.sway = sway.to_array();
        let max_impulse = load(simd, &self.max_impulse) / (sway + TINY);
        self.max_impulse = max_impulse.to_array();
        self.impulse = wide_clamp(load(simd, &self.impulse), max_impulse).to_array();
    }

    /// A stretched joint that is given more substeps becomes stiffer, and would spring back with
    /// energy that was never put in. So most of its stretch becomes a *set*, which moves the limit
    /// and leaves the force as it was. The set goes as the load comes off, or else slowly.
    #[inline(always)]
    fn take_up_set<S: Simd>(&mut self, simd: S) {
        let (zero, one) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));
        let (old_rate, rate) = (load(simd, &self.old_bias_rate), load(simd, &self.bias_rate));
        let is_stiffer = old_rate.simd_gt(0.0) & old_rate.simd_lt(rate);
        let set = load(simd, &self.set);
        if (set.simd_eq(0.0) & !is_stiffer).all_true() {
            return;
        }
        let (least, greatest) = (load(simd, &self.least), load(simd, &self.greatest));
        let length = load(simd, &self.length);
        let error = length - wide_min(greatest, wide_max(least, length));
        let set = wide_min(wide_max(zero, error), wide_max(wide_min(zero, error), set));
        // Stiffness goes with the square of the bias rate.
        let ratio = is_stiffer.select(old_rate / rate, one);
        let set = error - (error - set) * ratio * ratio;
        let set = (is_stiffer | !load(simd, &self.set).simd_eq(0.0)).select(set, zero);
        let is_rod = least.simd_eq(greatest);
        self.least = (least + is_rod.select(set, wide_min(zero, set))).to_array();
        self.greatest = (greatest + is_rod.select(set, wide_max(zero, set))).to_array();
        self.set = set.to_array();
    }

    /// Finds the axis, the length and the effective mass as they now are. Returns the Jacobian
    /// across the axis.
    #[inline(always)]
    fn update_axis<S: Simd>(&mut self, simd: S, moved: &Ends<Motion<S>>) -> Jacobian<S> {
        let mut offset = self.center_offset.load(simd) + (moved.b.linear - moved.a.linear);
        let mut anchor_a = WideVec2::zero(simd);
        let mut anchor_b = WideVec2::zero(simd);
        if self.is_off_centre {
            anchor_a = WideRotation::of(simd, moved.a.angular).apply(self.anchors.a.load(simd));
            anchor_b = WideRotation::of(simd, moved.b.angular).apply(self.anchors.b.load(simd));
            offset = offset + (anchor_b - anchor_a);
        }
        let length = offset.dot(offset).sqrt();
        // Anchors at one point have no direction, so x is taken.
        let one = f32x8::splat(simd, 1.0);
        let has_direction = length.simd_gt(LEAST_LENGTH);
        let mut axis = offset * has_direction.select(one / length, f32x8::splat(simd, 0.0));
        axis.x = has_direction.select(axis.x, one);

        let along = Jacobian {
            direction: axis,
            arms: Ends {
                a: anchor_a.perp_dot(axis),
                b: anchor_b.perp_dot(axis),
            },
        };
        self.axis = axis.to_lanes();
        self.arms = along.arms.to_lanes();
        self.length = length.to_array();
        self.mass = along.effective_mass(simd, &self.masses).to_array();
        Jacobian {
            direction: axis.perp(),
            arms: Ends {
                a: anchor_a.dot(axis),
                b: anchor_b.dot(axis),
            },
        }
    }

    /// The impulse is the spring's, which for a rope is zero, held between the two that would just
    /// keep the least and the greatest length. For a rod those two are the same.
    #[inline(always)]
    fn solve_axis<S: Simd, const USE_BIAS: bool>(
        &mut self,
        simd: S,
        substep: &Substep,
        velocities: &mut Ends<Motion<S>>,
    ) {
        let jacobian = self.jacobian(simd);
        let old = load(simd, &self.impulse);
        let mass = load(simd, &self.mass);
        let length = load(simd, &self.length);
        let least = load(simd, &self.least);
        let greatest = load(simd, &self.greatest);
        // The impulse that would leave the length as it is.
        let stopping = old - mass * (jacobian.times(velocities) + load(simd, &self.drift));
        let over = length - greatest;
        let mut new = self.impulse_at_limit::<S, USE_BIAS>(simd, stopping, over);
        if self.has_slack {
            // A limit that is not yet reached is speculative: the length may change by the whole
            // gap in this substep.
            let under = length - least;
            let has_slack = !least.simd_eq(greatest);
            let at_most =
                (over.simd_lt(0.0) & has_slack).select(stopping - mass * over * substep.rate, new);
            let at_least = (under.simd_gt(0.0) & has_slack).select(
                stopping - mass * under * substep.rate,
                self.impulse_at_limit::<S, USE_BIAS>(simd, stopping, under),
            );
            let stretch = length - load(simd, &self.rest_length);
            let damping = load(simd, &self.spring_damping);
            let stiffness = load(simd, &self.spring_stiffness);
            let mut spring =
                (damping * stopping - mass * stiffness * stretch) / (mass + damping + TINY);
            if self.has_motor {
                // As in `block/drive.rs`.
                let wanted = stopping
                    + (mass + damping) * load(simd, &self.motor_speed)
                    + stiffness * stretch;
                let motor = wide_clamp(wanted, load(simd, &self.max_motor_impulse));
                self.motor_impulse = motor.to_array();
                spring += motor * mass / (mass + damping + TINY);
            }
            new = wide_min(at_most, wide_max(at_least, spring));
        }
        new = wide_clamp(new, load(simd, &self.max_impulse));
        if self.can_break {
            new *= self
                .budgets
                .affordable(simd, new.abs(), f32x8::splat(simd, 0.0));
        }
        self.impulse = new.to_array();
        jacobian.apply_impulse(simd, &self.masses, new - old, velocities);
    }

    /// The impulse of a limit that the length is at or past, by `error`: the soft constraint, or
    /// without bias the rigid one.
    #[inline(always)]
    fn impulse_at_limit<S: Simd, const USE_BIAS: bool>(
        &self,
        simd: S,
        stopping: f32x8<S>,
        error: f32x8<S>,
    ) -> f32x8<S> {
        if !USE_BIAS {
            return stopping;
        }
        let bias = wide_clamp(
            error * load(simd, &self.bias_rate),
            f32x8::splat(simd, MAX_CORRECTION_SPEED),
        );
        (stopping - load(simd, &self.mass) * bias) * load(simd, &self.mass_scale)
    }

    #[inline(always)]
    fn jacobian<S: Simd>(&self, simd: S) -> Jacobian<S> {
        Jacobian {
            direction: self.axis.load(simd),
            arms: self.arms.load(simd),
        }
    }
}

//! The distance joint: rods, ropes and springs.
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

use k14_geom::lesser;

use crate::constraint::{
    Batch, Ends, InverseMasses, Jacobian, Motion, Substep, Vec2Lanes, WideVec2,
};
use crate::error::{Error, check, check_not_negative, check_positive};
use crate::joint::traits::{JointBatch, JointFrame, Kind};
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
/// A spring that swings through more radians than this in a substep is stepped implicitly.
const MAX_EXPLICIT_PHASE: f32 = 1.0;
/// By this many it is rigid, and any more could overflow.
const MAX_PHASE: f32 = 1e4;

/// A joint that acts on the distance between its anchors: a rod, a rope or a spring.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DistanceJoint {
    limits: Option<Limits>,
    spring: Option<Spring>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Limits {
    least: f32,
    greatest: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Spring {
    length: f32,
    hertz: f32,
    damping_ratio: f32,
}

impl DistanceJoint {
    /// Holds the anchors exactly `length` apart.
    pub fn rod(length: f32) -> Self {
        Self::rope(length, length)
    }

    /// Keeps the anchors from `least` to `greatest` apart, and is slack in between.
    pub fn rope(least: f32, greatest: f32) -> Self {
        Self {
            limits: Some(Limits { least, greatest }),
            spring: None,
        }
    }

    /// Draws the anchors towards `length` apart, swinging `hertz` times a second whatever the
    /// masses. A damping ratio of 0 swings for ever, and 1 settles without overshoot.
    pub fn spring(length: f32, hertz: f32, damping_ratio: f32) -> Self {
        Self {
            limits: None,
            spring: Some(Spring {
                length,
                hertz,
                damping_ratio,
            }),
        }
    }

    /// Sets the least and greatest length, which lets a spring have hard stops.
    pub fn limits(self, least: f32, greatest: f32) -> Self {
        Self {
            limits: Some(Limits { least, greatest }),
            ..self
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DistanceForces {
    /// In newtons; positive when it pulls.
    tension: f32,
}

impl Kind for DistanceJoint {
    type Forces = DistanceForces;
    type Batch = DistanceBatch;

    fn check(&self, settings: &Settings) -> Result<(), Error> {
        if let Some(Limits { least, greatest }) = self.limits {
            check_positive("length", greatest)?;
            check(
                "least length",
                least,
                (0.0..=greatest).contains(&least),
                "from 0 to the greatest length",
            )?;
            settings.check_span("the joint", greatest)?;
        }
        if let Some(spring) = self.spring {
            check_positive("length", spring.length)?;
            check_not_negative("hertz", spring.hertz)?;
            check_not_negative("damping ratio", spring.damping_ratio)?;
            settings.check_span("the joint", spring.length)?;
        }
        Ok(())
    }

    fn tension(forces: &DistanceForces) -> f32 {
        forces.tension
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
    // Fixed for the step.
    least: Lanes,
    greatest: Lanes,
    bias_rate: Lanes,
    mass_scale: Lanes,
    center_offset: Vec2Lanes,
    anchors: Ends<Vec2Lanes>,
    /// The spring; see [`Self::load_spring`]. All zero where there is none.
    rest_length: Lanes,
    spring_stiffness: Lanes,
    spring_damping: Lanes,
    // These only skip work that would change nothing.
    /// Whether any anchor is away from its centre of mass.
    is_off_centre: bool,
    /// Whether any lane is a rope or a spring.
    has_slack: bool,
}

impl JointBatch for DistanceBatch {
    type Kind = DistanceJoint;

    #[inline(always)]
    fn load(
        &mut self,
        lane: usize,
        joint: &DistanceJoint,
        forces: &DistanceForces,
        frame: &JointFrame<'_>,
        substep: &Substep,
    ) {
        self.center_offset.set(lane, frame.center_offset);
        self.anchors.a.set(lane, frame.anchors.a);
        self.anchors.b.set(lane, frame.anchors.b);
        self.impulse[lane] = -forces.tension * substep.h;
        let softness = frame.softness(substep);
        self.bias_rate[lane] = softness.bias_rate;
        self.mass_scale[lane] = softness.mass_scale;

        let Limits { least, greatest } = joint.limits.unwrap_or(Limits {
            least: 0.0,
            greatest: NO_LIMIT,
        });
        // A least length of zero is no limit: the anchors may pass through each other.
        self.least[lane] = if least > 0.0 { least } else { -NO_LIMIT };
        self.greatest[lane] = greatest;
        if let Some(spring) = joint.spring {
            self.load_spring(lane, spring, substep.h);
        }
    }

    #[inline(always)]
    fn prepare<S: Simd>(&mut self, simd: S, masses: InverseMasses) {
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
    }

    #[inline]
    fn store(&self, lane: usize, substep: &Substep) -> DistanceForces {
        let tension = -self.impulse[lane] * substep.rate;
        DistanceForces {
            tension: if tension.is_finite() { tension } else { 0.0 },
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
        self.drift = (closing * substep.rate + centripetal * (0.5 * substep.h)).to_array();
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
    }
}

impl DistanceBatch {
    /// With the phase `φ = ω h` and the stretch `x`, a spring's impulse is
    /// `λ = -m (φ² x / h + c v)`, where `c = 2 ζ φ` and `v` is the speed of stretching afterwards.
    /// If `λs` is the impulse that would stop the stretching, then `v = (λ - λs) / m`, and so
    ///
    /// ```text
    /// λ = c / (1 + c) · λs - m · φ² / (h (1 + c)) · x
    /// ```
    ///
    /// Those two factors are the damping and the stiffness. Taking `x` from the substep's start
    /// keeps the spring's energy, where a soft constraint would lose it. That is unstable for a
    /// very stiff spring, which takes `x + h v` instead; this adds `φ²` to `c`, and makes it the
    /// soft constraint.
    #[inline(always)]
    fn load_spring(&mut self, lane: usize, spring: Spring, h: f32) {
        let phase = lesser(std::f32::consts::TAU * spring.hertz * h, MAX_PHASE);
        let implicit = if phase > MAX_EXPLICIT_PHASE {
            phase * phase
        } else {
            0.0
        };
        let c = 2.0 * spring.damping_ratio * phase + implicit;
        self.rest_length[lane] = spring.length;
        self.spring_stiffness[lane] = phase * phase / (h * (1.0 + c));
        self.spring_damping[lane] = c / (1.0 + c);
    }

    /// Finds the axis, the length and the effective mass as they now are. Returns the Jacobian
    /// across the axis.
    #[inline(always)]
    fn update_axis<S: Simd>(&mut self, simd: S, moved: &Ends<Motion<S>>) -> Jacobian<S> {
        let mut offset = self.center_offset.load(simd) + (moved.b.linear - moved.a.linear);
        let mut anchor_a = WideVec2::zero(simd);
        let mut anchor_b = WideVec2::zero(simd);
        if self.is_off_centre {
            anchor_a = self.anchors.a.load(simd).rotated(moved.a.angular);
            anchor_b = self.anchors.b.load(simd).rotated(moved.b.angular);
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
            let spring = load(simd, &self.spring_damping) * stopping
                - mass * load(simd, &self.spring_stiffness) * stretch;
            new = wide_min(at_most, wide_max(at_least, spring));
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

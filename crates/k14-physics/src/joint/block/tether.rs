//! A spring and a motor that act on the gap between the anchors, in every direction, each with a
//! bound on its force.
//!
//! This is `drive` in two dimensions. The effective mass is the inverse of the matrix `W` of the
//! two rows' couplings, so with the free speed `v₀`
//!
//! ```text
//! λm = clamp(W⁻¹ (w - v₀) + K x + D w)
//! (1 + D W) λk = -(K x + D (v₀ + W λm))
//! ```
//!
//! A bound is on the length, so it is the same in every direction.

use k14_geom::{Vec2, lesser};

use super::drive::UNBOUNDED;
use super::layout::Layout;
use super::row::{Push, RowLanes};
use crate::constraint::{Ends, InverseMasses, Motion, Substep, Vec2Lanes, WideVec2};
use crate::joint::drive::{JointMotor, JointSpring};
use crate::joint::frame::JointFrame;
use crate::joint::spring::SprungMass;
use crate::simd::*;

/// Rounding could make the determinant of `W` any less than this part of its trace squared.
const LEAST_DETERMINANT: f32 = 1e-6;

/// One joint's parameters, in A's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tether {
    pub motor: Option<JointMotor<Vec2>>,
    pub spring: Option<JointSpring<Vec2>>,
    pub max_spring_force: f32,
}

/// The default does nothing. Vectors are in A's frame.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct TetherLanes {
    /// Along A's x and y.
    rows: [RowLanes; 2],
    /// `W`.
    diagonal: Vec2Lanes,
    off_diagonal: Lanes,
    /// A's x axis at the start of the step.
    axis: Vec2Lanes,
    speed: Vec2Lanes,
    max_motor_impulse: Lanes,
    /// The length of `λm`, in the last pass.
    pub motor_impulse: Lanes,
    rest: Vec2Lanes,
    stiffness: Lanes,
    damping: Lanes,
    max_spring_impulse: Lanes,
}

impl TetherLanes {
    #[inline(always)]
    pub fn load(
        &mut self,
        lane: usize,
        tether: &Tether,
        frame: &JointFrame<'_>,
        substep: &Substep,
    ) {
        let Ends { a, b } = frame.bodies;
        self.axis.set(lane, a.rotation.x_axis());
        if let Some(motor) = tether.motor {
            self.speed.set(lane, motor.speed);
            self.max_motor_impulse[lane] = lesser(motor.max_effort * substep.h, UNBOUNDED);
        }
        if let Some(spring) = tether.spring {
            let linear = a.inverse_mass + b.inverse_mass;
            let mobility = linear
                + a.inverse_inertia * (frame.anchors.a + frame.gap()).length_squared()
                + b.inverse_inertia * frame.anchors.b.length_squared();
            let rates = spring.rates(SprungMass::new(linear, mobility, frame), frame, substep);
            self.rest.set(lane, spring.rest);
            self.stiffness[lane] = rates.stiffness;
            self.damping[lane] = rates.damping;
            self.max_spring_impulse[lane] = lesser(tether.max_spring_force * substep.h, UNBOUNDED);
        }
    }

    #[inline(always)]
    pub fn aim<S: Simd>(&mut self, layout: &Layout<'_, S>, masses: &InverseMasses) {
        let simd = layout.simd;
        let axis = layout.turn_of_a.apply(self.axis.load(simd));
        let (x, y) = (layout.slide(axis), layout.slide(axis.perp()));
        self.diagonal = WideVec2 {
            x: x.jacobian.coupling(simd, &x.jacobian, masses),
            y: y.jacobian.coupling(simd, &y.jacobian, masses),
        }
        .to_lanes();
        self.off_diagonal = x.jacobian.coupling(simd, &y.jacobian, masses).to_array();
        self.rows = [x.to_lanes(simd, masses), y.to_lanes(simd, masses)];
    }

    /// What an impulse in the world's axes does, when it acts on the present rows.
    #[inline(always)]
    pub fn push_of<S: Simd>(&self, simd: S, impulse: WideVec2<S>) -> Push<S> {
        let [x, y] = &self.rows;
        x.push(simd, x.jacobian(simd).direction.dot(impulse))
            + y.push(simd, y.jacobian(simd).direction.dot(impulse))
    }

    #[inline(always)]
    pub fn push<S: Simd>(&mut self, simd: S, free: &Ends<Motion<S>>) -> Push<S> {
        let (zero, one) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));
        let [x, y] = &self.rows;
        let free = WideVec2 {
            x: x.speed(simd, free),
            y: y.speed(simd, free),
        };
        let gap = WideVec2 {
            x: load(simd, &x.error),
            y: load(simd, &y.error),
        };
        let (speed, damping) = (self.speed.load(simd), load(simd, &self.damping));
        let max_spring = load(simd, &self.max_spring_impulse);
        let pull = (gap - self.rest.load(simd)) * load(simd, &self.stiffness);

        let wanted = self.solve(simd, zero, one, speed - free)
            + (pull + speed * damping).bounded(simd, max_spring);
        let motor = wanted.bounded(simd, load(simd, &self.max_motor_impulse));
        let driven = free + self.response(simd, motor);
        let spring = self.solve(simd, one, damping, pull + driven * damping);
        let total = motor - spring.bounded(simd, max_spring);
        let push = x.push(simd, total.x) + y.push(simd, total.y);
        self.motor_impulse = motor.dot(motor).sqrt().to_array();
        push
    }

    /// `W λ`.
    #[inline(always)]
    fn response<S: Simd>(&self, simd: S, impulse: WideVec2<S>) -> WideVec2<S> {
        let (diagonal, off) = (self.diagonal.load(simd), load(simd, &self.off_diagonal));
        WideVec2 {
            x: diagonal.x * impulse.x + off * impulse.y,
            y: off * impulse.x + diagonal.y * impulse.y,
        }
    }

    /// Solves `(shift + scale W) λ = right` by Cramer's rule. The matrix is divided by its trace
    /// first, so that no mass can overflow the determinant.
    #[inline(always)]
    fn solve<S: Simd>(
        &self,
        simd: S,
        shift: f32x8<S>,
        scale: f32x8<S>,
        right: WideVec2<S>,
    ) -> WideVec2<S> {
        let diagonal = self.diagonal.load(simd) * scale;
        let per_trace = 1.0 / (shift + shift + diagonal.x + diagonal.y);
        let (xx, yy) = (
            (shift + diagonal.x) * per_trace,
            (shift + diagonal.y) * per_trace,
        );
        let xy = load(simd, &self.off_diagonal) * scale * per_trace;
        let determinant = wide_max(f32x8::splat(simd, LEAST_DETERMINANT), xx * yy - xy * xy);
        let adjugate = WideVec2 {
            x: yy * right.x - xy * right.y,
            y: xx * right.y - xy * right.x,
        };
        adjugate * (per_trace / determinant)
    }
}

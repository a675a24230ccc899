//! Eight distance joints at a time.
//!
//! Each substep pushes along the axis as it is at that substep's start, by just enough that the length is right at
//! its end, curve included. That is the SHAKE integrator, which loses no energy to a swing. Taking the radial velocity
//! out afterwards, as most engines do, is what drains one.

use k14_geom::lesser;

use super::graph::{NO_MEMBER, Seating};
use super::rows::{Jacobian, Masses, Movement, Row, Softness, columns};
use crate::Joint;
use crate::settings::MAX_PUSH_SPEED;
use crate::simd::*;
use crate::simulation::Scene;

/// One pass solves a lone joint exactly, so it is rigid and mends this part of its error each substep.
const LONE_CORRECTION: f32 = 0.5;
/// Joints in a chain or net need some give to stay stable: springs at this part of the substep rate.
const HERTZ_PER_SUBSTEP: f32 = 0.3;
const DAMPING_RATIO: f32 = 2.0;
const NO_LIMIT: f32 = 1e15;

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(super) struct JointBatch {
    masses: Masses,
    axis: [Lanes; 2],
    arms: [Lanes; 2],
    mass: Lanes,
    /// Positive pushes the ends apart.
    impulse: Lanes,
    length: Lanes,
    /// How fast the length grows by sideways motion alone.
    curve: Lanes,
    least: Lanes,
    greatest: Lanes,
    bias_rate: Lanes,
    firmness: Lanes,
    /// From A's centre of mass to B's, and from each to its anchor, at the step's start.
    apart: [Lanes; 2],
    anchors: [[Lanes; 2]; 2],
    rest_length: Lanes,
    spring_pull: Lanes,
    spring_drag: Lanes,
    is_off_centre: bool,
    /// Whether any lane is a rope or a spring.
    has_play: bool,
}

/// One joint's numbers, in the order that `prepare` unpacks them.
fn rows_of(joint: &Joint, scene: &Scene, linked: Softness, h: f32) -> [Row; 4] {
    let [a, b] = joint.body_indices().map(|body| &scene.bodies[body]);
    let from_a = a.rotation.apply(joint.def.anchors[0] - a.local_center);
    let from_b = b.rotation.apply(joint.def.anchors[1] - b.local_center);
    let apart = b.center + scene.wrap().shift(a.center + from_a, b.center + from_b) - a.center;
    let (least, greatest) = joint.def.limits.unwrap_or((0.0, NO_LIMIT));
    let is_lone = [a, b]
        .iter()
        .all(|body| body.joint_count == 1 || !body.is_dynamic());
    let softness = if is_lone {
        Softness {
            bias_rate: LONE_CORRECTION / h,
            firmness: 1.0,
        }
    } else {
        linked
    };
    // The spring is stepped explicitly, which keeps its energy, unless it is too stiff for that to be stable.
    let spring = joint.def.spring.map_or([0.0; 4], |spring| {
        let phase = lesser(std::f32::consts::TAU * spring.hertz * h, 1e4);
        let drag =
            2.0 * spring.damping_ratio * phase + if phase > 1.0 { phase * phase } else { 0.0 };
        [
            spring.length,
            phase * phase / (h * (1.0 + drag)),
            drag / (1.0 + drag),
            0.0,
        ]
    });
    [
        Row([apart.x, apart.y, -joint.tension * h, 0.0]),
        Row([from_a.x, from_a.y, from_b.x, from_b.y]),
        Row([
            if least > 0.0 { least } else { -NO_LIMIT },
            greatest,
            softness.bias_rate,
            softness.firmness,
        ]),
        Row(spring),
    ]
}

impl JointBatch {
    #[inline(always)]
    pub fn prepare<S: Simd>(
        &mut self,
        simd: S,
        seating: &Seating,
        scene: &Scene,
        masses: Masses,
        h: f32,
    ) {
        let linked = Softness::new(HERTZ_PER_SUBSTEP / h, DAMPING_RATIO, h);
        let mut rows = [[Row::default(); 4]; LANES];
        for (rows, &member) in rows
            .iter_mut()
            .zip(&seating.members)
            .filter(|(_, member)| **member != NO_MEMBER)
        {
            *rows = rows_of(&scene.joints[member], scene, linked, h);
        }
        #[inline(always)]
        fn unpack<S: Simd>(
            simd: S,
            [a, b, c, d, e, f, g, h]: &[[Row; 4]; LANES],
            row: usize,
        ) -> [Lanes; 4] {
            let [w, x, y, z] = columns(
                simd,
                [
                    &a[row], &b[row], &c[row], &d[row], &e[row], &f[row], &g[row], &h[row],
                ],
            );
            [w.to_array(), x.to_array(), y.to_array(), z.to_array()]
        }
        [self.apart[0], self.apart[1], self.impulse, _] = unpack(simd, &rows, 0);
        [
            self.anchors[0][0],
            self.anchors[0][1],
            self.anchors[1][0],
            self.anchors[1][1],
        ] = unpack(simd, &rows, 1);
        [self.least, self.greatest, self.bias_rate, self.firmness] = unpack(simd, &rows, 2);
        [self.rest_length, self.spring_pull, self.spring_drag, _] = unpack(simd, &rows, 3);
        self.is_off_centre = rows.iter().any(|rows| rows[1] != Row::default());
        self.has_play = self.least != self.greatest;
        self.masses = masses;
        let zero = f32x8::splat(simd, 0.0);
        self.aim(
            simd,
            &[Movement {
                x: zero,
                y: zero,
                turn: zero,
            }; 2],
        );
    }

    #[inline(always)]
    pub fn warm_start<S: Simd>(&self, simd: S, ends: &mut [Movement<S>; 2]) {
        self.jacobian(simd)
            .push(simd, &self.masses, load(simd, &self.impulse), ends);
    }

    #[inline(always)]
    pub fn solve<S: Simd>(
        &mut self,
        simd: S,
        h: f32,
        moved: &[Movement<S>; 2],
        ends: &mut [Movement<S>; 2],
    ) {
        // The bodies were warm-started along the old axis; move that impulse to the new one.
        let old = self.jacobian(simd);
        let sideways = self.aim(simd, moved);
        let new = self.jacobian(simd);
        let swing = Jacobian {
            x: new.x - old.x,
            y: new.y - old.y,
            arms: [new.arms[0] - old.arms[0], new.arms[1] - old.arms[1]],
        };
        swing.push(simd, &self.masses, load(simd, &self.impulse), ends);

        // Slipping sideways by `s`, the length is kept by closing in `length - sqrt(length² - s²)`.
        let (length, [a, b]) = (load(simd, &self.length), &*ends);
        let slip = wide_min(length, sideways.opening(ends).abs() * h);
        let closing = slip * slip / (length + (length * length - slip * slip).sqrt() + 1e-20);
        let whirl = a.turn * a.turn * sideways.arms[0] - b.turn * b.turn * sideways.arms[1];
        self.curve = (closing * (1.0 / h) + whirl * (0.5 * h)).to_array();
        self.hold::<S, true>(simd, h, ends);
    }

    /// Takes back the speed that mending the length gave the bodies.
    #[inline(always)]
    pub fn relax<S: Simd>(&mut self, simd: S, h: f32, ends: &mut [Movement<S>; 2]) {
        self.hold::<S, false>(simd, h, ends);
    }

    pub fn tension(&self, lane: usize, substep_rate: f32) -> f32 {
        Some(-self.impulse[lane] * substep_rate)
            .filter(|tension| tension.is_finite())
            .unwrap_or(0.0)
    }

    /// Finds the axis and the length as they now are. Returns the direction across the axis.
    #[inline(always)]
    fn aim<S: Simd>(&mut self, simd: S, moved: &[Movement<S>; 2]) -> Jacobian<S> {
        let (zero, one) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));
        let mut x = load(simd, &self.apart[0]) + (moved[1].x - moved[0].x);
        let mut y = load(simd, &self.apart[1]) + (moved[1].y - moved[0].y);
        let mut anchors = [[zero; 2]; 2];
        if self.is_off_centre {
            anchors = [
                turned(simd, &self.anchors[0], moved[0].turn),
                turned(simd, &self.anchors[1], moved[1].turn),
            ];
            (x, y) = (
                x + (anchors[1][0] - anchors[0][0]),
                y + (anchors[1][1] - anchors[0][1]),
            );
        }
        let length = (x * x + y * y).sqrt();
        // Anchors at one point have no direction, so x is taken.
        let has_direction = length.simd_gt(1e-9);
        let per_length = has_direction.select(one / length, zero);
        let (x, y) = (has_direction.select(x * per_length, one), y * per_length);
        let [[ax, ay], [bx, by]] = anchors;
        let jacobian = Jacobian {
            x,
            y,
            arms: [ax * y - ay * x, bx * y - by * x],
        };
        (self.axis, self.arms) = (
            [x.to_array(), y.to_array()],
            [jacobian.arms[0].to_array(), jacobian.arms[1].to_array()],
        );
        (self.length, self.mass) = (
            length.to_array(),
            jacobian.mass(simd, &self.masses).to_array(),
        );
        Jacobian {
            x: -y,
            y: x,
            arms: [ax * x + ay * y, bx * x + by * y],
        }
    }

    /// The impulse is the spring's, held between those that would just keep the least and the greatest length.
    #[inline(always)]
    fn hold<S: Simd, const MEND: bool>(&mut self, simd: S, h: f32, ends: &mut [Movement<S>; 2]) {
        let (jacobian, old, mass) = (
            self.jacobian(simd),
            load(simd, &self.impulse),
            load(simd, &self.mass),
        );
        let (length, least, greatest) = (
            load(simd, &self.length),
            load(simd, &self.least),
            load(simd, &self.greatest),
        );
        let frozen = old - mass * (jacobian.opening(ends) + load(simd, &self.curve));
        let mut new = self.keeping::<S, MEND>(simd, frozen, length - greatest);
        if self.has_play {
            let (over, under) = (length - greatest, length - least);
            let is_rod = least.simd_eq(greatest);
            let at_most =
                (over.simd_lt(0.0) & !is_rod).select(frozen - mass * over * (1.0 / h), new);
            let at_least = self.keeping::<S, MEND>(simd, frozen, under);
            let at_least =
                (under.simd_gt(0.0) & !is_rod).select(frozen - mass * under * (1.0 / h), at_least);
            let pull =
                mass * load(simd, &self.spring_pull) * (length - load(simd, &self.rest_length));
            new = wide_min(
                at_most,
                wide_max(at_least, load(simd, &self.spring_drag) * frozen - pull),
            );
        }
        self.impulse = new.to_array();
        jacobian.push(simd, &self.masses, new - old, ends);
    }

    /// The impulse at a limit that is out by `error`, given the one that would freeze the length.
    #[inline(always)]
    fn keeping<S: Simd, const MEND: bool>(
        &self,
        simd: S,
        frozen: f32x8<S>,
        error: f32x8<S>,
    ) -> f32x8<S> {
        if !MEND {
            return frozen;
        }
        let limit = f32x8::splat(simd, 4.0 * MAX_PUSH_SPEED);
        let bias = wide_min(limit, wide_max(-limit, error * load(simd, &self.bias_rate)));
        (frozen - load(simd, &self.mass) * bias) * load(simd, &self.firmness)
    }

    #[inline(always)]
    fn jacobian<S: Simd>(&self, simd: S) -> Jacobian<S> {
        let ([x, y], [a, b]) = (&self.axis, &self.arms);
        Jacobian {
            x: load(simd, x),
            y: load(simd, y),
            arms: [load(simd, a), load(simd, b)],
        }
    }
}

/// Turns vectors by angles of up to a quarter turn, by Taylor series.
#[inline(always)]
fn turned<S: Simd>(simd: S, [x, y]: &[Lanes; 2], angle: f32x8<S>) -> [f32x8<S>; 2] {
    let square = angle * angle;
    let sin =
        angle * (square * (square * (square * (-1.0 / 5040.0) + 1.0 / 120.0) - 1.0 / 6.0) + 1.0);
    let cos = square
        * (square * (square * (square * (1.0 / 40_320.0) - 1.0 / 720.0) + 1.0 / 24.0) - 0.5)
        + 1.0;
    let (x, y) = (load(simd, x), load(simd, y));
    [cos * x - sin * y, sin * x + cos * y]
}

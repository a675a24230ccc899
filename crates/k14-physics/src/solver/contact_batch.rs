//! Eight contacts at a time. Their normals and lever arms stay fixed for the whole step.

use super::graph::Seating;
use super::rows::{Jacobian, Masses, Movement, Row, Softness, columns};
use crate::contacts::{Contact, FRICTION_FORCE, NORMAL_FORCE, SEPARATION};
use crate::settings::{LEAST_BOUNCE_SPEED, MAX_PUSH_SPEED};
use crate::simd::*;

/// Contacts are springs of this frequency, as a part of the substep rate, and twice as stiff against the ground.
const HERTZ_PER_SUBSTEP: f32 = 0.125;
const DAMPING_RATIO: f32 = 10.0;

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(super) struct ContactBatch {
    masses: Masses,
    normal: [Lanes; 2],
    points: [NormalPoint; 2],
    friction: Lanes,
    tangents: [TangentPoint; 2],
    /// A bit for each lane that has been pushed on, and one for each that has restitution.
    pushed: u8,
    bouncy: u8,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
struct NormalPoint {
    arms: [Lanes; 2],
    /// Zero for a point that the manifold does not have, which makes it do nothing.
    mass: Lanes,
    impulse: Lanes,
    separation: Lanes,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
struct TangentPoint {
    arms: [Lanes; 2],
    mass: Lanes,
    impulse: Lanes,
    separation_at_start: Lanes,
    /// The opening speed that restitution is to leave.
    rebound: Lanes,
}

#[derive(Clone, Copy)]
pub(super) struct ContactTuning {
    free: Softness,
    grounded: Softness,
    h: f32,
}

impl ContactTuning {
    pub fn new(h: f32) -> Self {
        let softness = |scale: f32| Softness::new(scale * HERTZ_PER_SUBSTEP / h, DAMPING_RATIO, h);
        Self {
            free: softness(1.0),
            grounded: softness(2.0),
            h,
        }
    }
}

impl ContactBatch {
    #[inline(always)]
    pub fn prepare<S: Simd>(
        &mut self,
        simd: S,
        seating: &Seating,
        contacts: &[Contact],
        masses: Masses,
        h: f32,
    ) {
        // Empty lanes repeat the first contact, between two ends that have no mass.
        let mut members = [&contacts[seating.members[0] as usize]; LANES];
        let mut counts = [0; LANES];
        for lane in 0..LANES {
            if let Some(contact) = contacts.get(seating.members[lane] as usize) {
                (members[lane], counts[lane]) = (contact, contact.count.into());
            }
        }
        #[inline(always)]
        fn pick(
            [a, b, c, d, e, f, g, h]: [&Contact; LANES],
            row: impl Fn(&Contact) -> &Row,
        ) -> [&Row; LANES] {
            [
                row(a),
                row(b),
                row(c),
                row(d),
                row(e),
                row(f),
                row(g),
                row(h),
            ]
        }
        let [x, y, friction, restitution] =
            columns(simd, pick(members, |contact| &contact.surface));
        (self.masses, self.normal, self.friction) =
            (masses, [x.to_array(), y.to_array()], friction.to_array());
        (self.pushed, self.bouncy) = (0, restitution.simd_gt(0.0).to_bitmask() as u8);
        let zero = f32x8::splat(simd, 0.0);
        for index in 0..2 {
            let exists = u32x8::load_array(simd, counts).simd_gt(index as u32);
            let [normal_a, normal_b, tangent_a, tangent_b] =
                columns(simd, pick(members, |contact| &contact.points[index].arms));
            let state = columns(simd, pick(members, |contact| &contact.points[index].state));
            let normal_mass = Jacobian {
                x,
                y,
                arms: [normal_a, normal_b],
            }
            .mass(simd, &masses);
            let tangent_mass = Jacobian {
                x,
                y,
                arms: [tangent_a, tangent_b],
            }
            .mass(simd, &masses);
            self.points[index] = NormalPoint {
                arms: [normal_a.to_array(), normal_b.to_array()],
                mass: exists.select(normal_mass, zero).to_array(),
                impulse: exists.select(state[NORMAL_FORCE] * h, zero).to_array(),
                separation: state[SEPARATION].to_array(),
            };
            self.tangents[index] = TangentPoint {
                arms: [tangent_a.to_array(), tangent_b.to_array()],
                mass: exists.select(tangent_mass, zero).to_array(),
                impulse: exists.select(state[FRICTION_FORCE] * h, zero).to_array(),
                separation_at_start: state[SEPARATION].to_array(),
                rebound: restitution.to_array(),
            };
        }
    }

    #[inline(always)]
    pub fn is_bouncy(&self) -> bool {
        self.bouncy != 0
    }

    /// Turns restitution into a speed to leave with, from the velocities before the step.
    #[inline(always)]
    pub fn note_approach<S: Simd>(&mut self, simd: S, ends: &[Movement<S>; 2]) {
        for index in 0..2 {
            let approach = -self.along_normal(simd, index).opening(ends);
            let rebound = load(simd, &self.tangents[index].rebound) * approach;
            self.tangents[index].rebound = approach
                .simd_gt(LEAST_BOUNCE_SPEED)
                .select(rebound, f32x8::splat(simd, 0.0))
                .to_array();
        }
    }

    #[inline(always)]
    pub fn warm_start<S: Simd>(&self, simd: S, ends: &mut [Movement<S>; 2]) {
        for index in 0..2 {
            self.along_normal(simd, index).push(
                simd,
                &self.masses,
                load(simd, &self.points[index].impulse),
                ends,
            );
            self.along_tangent(simd, index).push(
                simd,
                &self.masses,
                load(simd, &self.tangents[index].impulse),
                ends,
            );
        }
    }

    /// Stops the surfaces closing by more than their gap, and eases overlapping ones apart.
    #[inline(always)]
    pub fn solve<S: Simd>(&mut self, simd: S, tuning: &ContactTuning, ends: &mut [Movement<S>; 2]) {
        let splat = |value: f32| f32x8::splat(simd, value);
        let is_free =
            (load(simd, &self.masses.linear[0]) * load(simd, &self.masses.linear[1])).simd_gt(0.0);
        let bias_rate = is_free.select(
            splat(tuning.free.bias_rate),
            splat(tuning.grounded.bias_rate),
        );
        let soft = is_free.select(splat(tuning.free.firmness), splat(tuning.grounded.firmness));
        for index in 0..2 {
            let separation = load(simd, &self.points[index].separation);
            let is_apart = separation.simd_gt(0.0);
            let bias = is_apart.select(
                separation * (1.0 / tuning.h),
                wide_max(splat(-MAX_PUSH_SPEED), separation * bias_rate),
            );
            self.press(
                simd,
                index,
                bias,
                Some(is_apart.select(splat(1.0), soft)),
                ends,
            );
        }
    }

    /// After the bodies have moved: takes back the speed that easing apart gave them, and applies friction.
    #[inline(always)]
    pub fn relax<S: Simd>(
        &mut self,
        simd: S,
        tuning: &ContactTuning,
        moved: &[Movement<S>; 2],
        ends: &mut [Movement<S>; 2],
    ) {
        for index in 0..2 {
            let separation = load(simd, &self.tangents[index].separation_at_start)
                + self.along_normal(simd, index).opening(moved);
            self.points[index].separation = separation.to_array();
            self.press(
                simd,
                index,
                wide_max(f32x8::splat(simd, 0.0), separation) * (1.0 / tuning.h),
                None,
                ends,
            );
        }
        for index in 0..2 {
            let (tangent, point) = (self.along_tangent(simd, index), &mut self.tangents[index]);
            let (old, grip) = (
                load(simd, &point.impulse),
                load(simd, &self.friction) * load(simd, &self.points[index].impulse),
            );
            let new = wide_min(
                grip,
                wide_max(-grip, old - load(simd, &point.mass) * tangent.opening(ends)),
            );
            point.impulse = new.to_array();
            tangent.push(simd, &self.masses, new - old, ends);
        }
    }

    /// Gives the points that were pushed on their rebound. Two passes let a flat landing leave flat.
    #[inline(always)]
    pub fn bounce<S: Simd>(&mut self, simd: S, ends: &mut [Movement<S>; 2]) {
        let (zero, pushed) = (
            f32x8::splat(simd, 0.0),
            mask32x8::from_bitmask(simd, self.pushed.into()),
        );
        let mut given = [zero; 2];
        for index in [0, 1, 0, 1, 0, 1] {
            let (normal, rebound) = (
                self.along_normal(simd, index),
                load(simd, &self.tangents[index].rebound),
            );
            let wanted = given[index]
                + load(simd, &self.points[index].mass) * (rebound - normal.opening(ends));
            let new = (pushed & rebound.simd_gt(0.0)).select(wide_max(zero, wanted), zero);
            normal.push(
                simd,
                &self.masses,
                new - std::mem::replace(&mut given[index], new),
                ends,
            );
        }
    }

    /// Copies a lane's forces to its contact, and returns whether it was pushed on at all.
    #[inline]
    pub fn return_forces(&self, lane: usize, substep_rate: f32, contact: &mut Contact) -> bool {
        for (index, point) in contact.points.iter_mut().enumerate() {
            point.state.0[NORMAL_FORCE] = self.points[index].impulse[lane] * substep_rate;
            point.state.0[FRICTION_FORCE] = self.tangents[index].impulse[lane] * substep_rate;
        }
        self.pushed >> lane & 1 != 0
    }

    #[inline(always)]
    fn press<S: Simd>(
        &mut self,
        simd: S,
        index: usize,
        bias: f32x8<S>,
        firmness: Option<f32x8<S>>,
        ends: &mut [Movement<S>; 2],
    ) {
        let (normal, point) = (self.along_normal(simd, index), &mut self.points[index]);
        let old = load(simd, &point.impulse);
        let rigid = old - load(simd, &point.mass) * (normal.opening(ends) + bias);
        let new = wide_max(
            f32x8::splat(simd, 0.0),
            if let Some(firmness) = firmness {
                rigid * firmness
            } else {
                rigid
            },
        );
        point.impulse = new.to_array();
        self.pushed |= new.simd_gt(0.0).to_bitmask() as u8;
        normal.push(simd, &self.masses, new - old, ends);
    }

    #[inline(always)]
    fn along_normal<S: Simd>(&self, simd: S, index: usize) -> Jacobian<S> {
        let [a, b] = &self.points[index].arms;
        Jacobian {
            x: load(simd, &self.normal[0]),
            y: load(simd, &self.normal[1]),
            arms: [load(simd, a), load(simd, b)],
        }
    }

    #[inline(always)]
    fn along_tangent<S: Simd>(&self, simd: S, index: usize) -> Jacobian<S> {
        let [a, b] = &self.tangents[index].arms;
        Jacobian {
            x: -load(simd, &self.normal[1]),
            y: load(simd, &self.normal[0]),
            arms: [load(simd, a), load(simd, b)],
        }
    }
}

//! The contact constraint, eight at a time: non-penetration and friction. Bounces are `bounce`'s.
//!
//! A contact has one or two points. At each, `C` is the separation, and the [`Jacobian`] has the
//! normal for its direction. Friction uses the same point with the tangent. Normals and lever arms
//! stay fixed for the whole step, so effective masses are found once, and the separation after any
//! substep is its value at the start plus `J` times the bodies' movement.
//!
//! A belt changes the speed at which friction stops the sliding. Rolling resistance is friction on
//! the bodies' relative spin. A batch in which no contact has either skips both.
//!
//! Every impulse is accumulated, and it is the total that is clamped, never the change. A pass can
//! then take back what an earlier one overdid.

use super::prepare::{Prepare, Step};
use crate::constraint::{
    Batch, Ends, InverseMasses, Jacobian, Members, Motion, Substep, Vec2Lanes, WideVec2, to_columns,
};
use crate::contacts::Contact;
use crate::settings::MAX_PUSH_SPEED;
use crate::simd::*;

const MAX_POINTS: usize = 2;

/// What `solve` reads comes first, so that it touches few cache lines.
#[derive(Debug, Default)]
#[repr(C, align(64))]
pub(super) struct ContactBatch {
    masses: InverseMasses,
    normal: Vec2Lanes,
    points: [NormalPoint; MAX_POINTS],
    friction: Lanes,
    extras: [PointExtra; MAX_POINTS],
    /// A bit for each lane that has had a normal impulse at any time in the step.
    pushed: u8,
    /// Only if a lane has a belt or rolling resistance. It is apart, so that other batches are small.
    surfaces: Option<Box<Surfaces>>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Surfaces {
    /// What belts add to the speed of sliding.
    speed: Lanes,
    /// In metres, and the angular impulse on B.
    rolling_resistance: Lanes,
    rolling_impulse: Lanes,
}

/// A point's constraint along the normal.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
struct NormalPoint {
    arms: Ends<Lanes>,
    /// Zero for a point that the manifold does not have, which makes it do nothing.
    mass: Lanes,
    impulse: Lanes,
    /// After the last substep's movement.
    separation: Lanes,
}

/// The rest of a point: its friction, and what only the later passes read.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
struct PointExtra {
    tangent_arms: Ends<Lanes>,
    tangent_mass: Lanes,
    tangent_impulse: Lanes,
    separation_at_start: Lanes,
}

impl Surfaces {
    #[inline(never)]
    fn of(step: &Step<'_>, contacts: &[&Contact; LANES]) -> Self {
        Self {
            speed: contacts.map(|it| it.surface_speed(step.scene)),
            rolling_resistance: contacts.map(|it| it.rolling_resistance),
            rolling_impulse: contacts.map(|it| it.rolling_torque * step.substep.warm_h),
        }
    }
}

impl Prepare for ContactBatch {
    #[inline(always)]
    fn prepare_from<S: Simd>(
        &mut self,
        simd: S,
        step: &Step<'_>,
        members: &Members,
        masses: InverseMasses,
    ) {
        // Empty lanes repeat the first contact, with no points.
        let first = members
            .get(0, step.contacts)
            .expect("a batch is never empty");
        let mut contacts = [first; LANES];
        let mut point_counts = [0; LANES];
        let mut is_surfaced = false;
        for lane in 0..LANES {
            if let Some(contact) = members.get(lane, step.contacts) {
                contacts[lane] = contact;
                point_counts[lane] = u32::from(contact.point_count);
                is_surfaced |= contact.is_surfaced();
            }
        }
        if is_surfaced {
            **self.surfaces.get_or_insert_default() = Surfaces::of(step, &contacts);
        } else {
            self.surfaces = None;
        }
        let [x, y, friction, set] = to_columns(simd, |lane| {
            let contact = contacts[lane];
            [
                contact.normal.x,
                contact.normal.y,
                contact.friction,
                contact.set,
            ]
        });
        let normal = WideVec2 { x, y };
        self.masses = masses;
        self.normal = normal.to_lanes();
        self.friction = friction.to_array();
        self.pushed = 0;

        let zero = f32x8::splat(simd, 0.0);
        let h = step.substep.warm_h;
        for index in 0..MAX_POINTS {
            let exists = u32x8::load_array(simd, point_counts).simd_gt(index as u32);
            let [normal_a, normal_b, tangent_a, tangent_b] = to_columns(simd, |lane| {
                let point = &contacts[lane].points[index];
                [
                    point.normal_arm_a,
                    point.normal_arm_b,
                    point.tangent_arm_a,
                    point.tangent_arm_b,
                ]
            });
            let [separation, normal_force, friction_force, _] = to_columns(simd, |lane| {
                let point = &contacts[lane].points[index];
                [
                    point.separation,
                    point.normal_force,
                    point.friction_force,
                    point.found_separation,
                ]
            });
            let separation = separation + set;
            let along = Jacobian {
                direction: normal,
                arms: Ends {
                    a: normal_a,
                    b: normal_b,
                },
            };
            let across = Jacobian {
                direction: normal.perp(),
                arms: Ends {
                    a: tangent_a,
                    b: tangent_b,
                },
            };
            self.points[index] = NormalPoint {
                arms: along.arms.to_lanes(),
                mass: exists
                    .select(along.effective_mass(simd, &masses), zero)
                    .to_array(),
                impulse: exists.select(normal_force * h, zero).to_array(),
                separation: separation.to_array(),
            };
            self.extras[index] = PointExtra {
                tangent_arms: across.arms.to_lanes(),
                tangent_mass: exists
                    .select(across.effective_mass(simd, &masses), zero)
                    .to_array(),
                tangent_impulse: exists.select(friction_force * h, zero).to_array(),
                separation_at_start: separation.to_array(),
            };
        }
    }
}

impl Batch for ContactBatch {
    #[inline(always)]
    fn warm_start<S: Simd>(&self, simd: S, velocities: &mut Ends<Motion<S>>) {
        if let Some(surfaces) = &self.surfaces {
            self.twist(simd, load(simd, &surfaces.rolling_impulse), velocities);
        }
        for index in 0..MAX_POINTS {
            let impulse = load(simd, &self.points[index].impulse);
            self.normal_jacobian(simd, index).apply_impulse(
                simd,
                &self.masses,
                impulse,
                velocities,
            );
            let impulse = load(simd, &self.extras[index].tangent_impulse);
            self.tangent_jacobian(simd, index).apply_impulse(
                simd,
                &self.masses,
                impulse,
                velocities,
            );
        }
    }

    /// The soft contact: `λ = max(0, mass_scale · (λ₀ - m (C' + bias)))`, which can push but never
    /// pull.
    ///
    /// - Surfaces that are apart may close by their gap and no more. That is the speculative
    ///   contact, and it is rigid, with the bias `C / h`.
    /// - Surfaces that overlap are eased apart by a stiff, damped spring, with the bias
    ///   `bias_rate · C`. That is held to [`MAX_PUSH_SPEED`], so that a deep overlap does not
    ///   explode.
    #[inline(always)]
    fn solve<S: Simd>(
        &mut self,
        simd: S,
        substep: &Substep,
        _moved: &Ends<Motion<S>>,
        velocities: &mut Ends<Motion<S>>,
    ) {
        let inverse_masses = self.masses.linear.load(simd);
        let both_dynamic = (inverse_masses.a * inverse_masses.b).simd_gt(0.0);
        let bias_rate = both_dynamic.select(
            f32x8::splat(simd, substep.contact_softness.bias_rate),
            f32x8::splat(simd, substep.ground_softness.bias_rate),
        );
        let mass_scale = both_dynamic.select(
            f32x8::splat(simd, substep.contact_softness.mass_scale),
            f32x8::splat(simd, substep.ground_softness.mass_scale),
        );
        for index in 0..MAX_POINTS {
            let separation = load(simd, &self.points[index].separation);
            let is_apart = separation.simd_gt(0.0);
            let push_out = wide_max(f32x8::splat(simd, -MAX_PUSH_SPEED), separation * bias_rate);
            let bias = is_apart.select(separation * substep.rate, push_out);
            let scale = is_apart.select(f32x8::splat(simd, 1.0), mass_scale);
            let wanted = self.rigid_impulse(simd, index, bias, velocities) * scale;
            self.set_normal_impulse(simd, index, wanted, velocities);
        }
    }

    /// Measures the separations again and solves rigidly. Overlap now gives no bias, so the bodies
    /// lose the speed that eased them apart; a gap still does, or they would stop short.
    ///
    /// Friction is solved only here. It then sees normal impulses and velocities that have no
    /// push-out in them.
    #[inline(always)]
    fn relax<S: Simd>(
        &mut self,
        simd: S,
        substep: &Substep,
        moved: &Ends<Motion<S>>,
        velocities: &mut Ends<Motion<S>>,
    ) {
        for index in 0..MAX_POINTS {
            let separation = load(simd, &self.extras[index].separation_at_start)
                + self.normal_jacobian(simd, index).times(moved);
            self.points[index].separation = separation.to_array();
            let bias = wide_max(f32x8::splat(simd, 0.0), separation) * substep.rate;
            let wanted = self.rigid_impulse(simd, index, bias, velocities);
            self.set_normal_impulse(simd, index, wanted, velocities);
        }
        self.resist_rolling(simd, velocities);
        for index in 0..MAX_POINTS {
            self.solve_friction(simd, index, velocities);
        }
    }
}

impl ContactBatch {
    #[inline]
    pub fn prefetch_forces(&self) {
        for index in 0..MAX_POINTS {
            prefetch(&self.points[index].impulse, 1);
            prefetch(&self.extras[index].tangent_impulse, 1);
        }
        prefetch(&self.pushed, 1);
    }

    /// Copies a lane's forces to its contact, and returns whether it was pushed on at all.
    #[inline]
    pub fn store_forces(&self, lane: usize, substep: &Substep, contact: &mut Contact) -> bool {
        for (index, point) in contact.points.iter_mut().enumerate() {
            point.normal_force =
                substep.force_to_keep(point.normal_force, self.points[index].impulse[lane]);
            point.friction_force = substep.force_to_keep(
                point.friction_force,
                self.extras[index].tangent_impulse[lane],
            );
        }
        if let Some(surfaces) = &self.surfaces {
            let impulse = surfaces.rolling_impulse[lane];
            contact.rolling_torque = substep.force_to_keep(contact.rolling_torque, impulse);
        }
        self.pushed >> lane & 1 != 0
    }

    /// The accumulated impulse that would make `C' + bias` zero: `λ₀ - m (C' + bias)`.
    #[inline(always)]
    fn rigid_impulse<S: Simd>(
        &self,
        simd: S,
        index: usize,
        bias: f32x8<S>,
        velocities: &Ends<Motion<S>>,
    ) -> f32x8<S> {
        let point = &self.points[index];
        let speed = self.normal_jacobian(simd, index).times(velocities);
        load(simd, &point.impulse) - load(simd, &point.mass) * (speed + bias)
    }

    /// Makes a point's accumulated impulse `wanted`, or zero if that would pull, and applies the
    /// change.
    #[inline(always)]
    fn set_normal_impulse<S: Simd>(
        &mut self,
        simd: S,
        index: usize,
        wanted: f32x8<S>,
        velocities: &mut Ends<Motion<S>>,
    ) {
        let jacobian = self.normal_jacobian(simd, index);
        let old = load(simd, &self.points[index].impulse);
        let new = wide_max(f32x8::splat(simd, 0.0), wanted);
        self.points[index].impulse = new.to_array();
        self.pushed |= new.simd_gt(0.0).to_bitmask() as u8;
        jacobian.apply_impulse(simd, &self.masses, new - old, velocities);
    }

    /// Coulomb's law: the impulse that would stop the sliding, `λ₀ - m C'`, held within `±μ` times
    /// the point's normal impulse. There is no position error to mend, so it has no bias and no
    /// softness.
    #[inline(always)]
    fn solve_friction<S: Simd>(&mut self, simd: S, index: usize, velocities: &mut Ends<Motion<S>>) {
        let jacobian = self.tangent_jacobian(simd, index);
        let limit = load(simd, &self.friction) * load(simd, &self.points[index].impulse);
        let mut sliding = jacobian.times(velocities);
        if let Some(surfaces) = &self.surfaces {
            sliding += load(simd, &surfaces.speed);
        }
        let point = &mut self.extras[index];
        let old = load(simd, &point.tangent_impulse);
        let new = wide_clamp(old - load(simd, &point.tangent_mass) * sliding, limit);
        point.tangent_impulse = new.to_array();
        jacobian.apply_impulse(simd, &self.masses, new - old, velocities);
    }

    /// The angular impulse that would stop the relative spin, `λ₀ - (ωB - ωA) / (1/IA + 1/IB)`, held
    /// within the resistance times the whole normal impulse.
    #[inline(always)]
    fn resist_rolling<S: Simd>(&mut self, simd: S, velocities: &mut Ends<Motion<S>>) {
        let Some(surfaces) = &mut self.surfaces else {
            return;
        };
        let inverse = self.masses.angular.load(simd);
        let response = inverse.a + inverse.b;
        let spin = velocities.b.angular - velocities.a.angular;
        let excess = response
            .simd_gt(0.0)
            .select(spin / response, f32x8::splat(simd, 0.0));
        let [first, second] = &self.points;
        let pressure = load(simd, &first.impulse) + load(simd, &second.impulse);
        let limit = load(simd, &surfaces.rolling_resistance) * pressure;
        let old = load(simd, &surfaces.rolling_impulse);
        let new = wide_clamp(old - excess, limit);
        surfaces.rolling_impulse = new.to_array();
        self.twist(simd, new - old, velocities);
    }

    #[inline(always)]
    fn twist<S: Simd>(&self, simd: S, impulse: f32x8<S>, velocities: &mut Ends<Motion<S>>) {
        let inverse = self.masses.angular.load(simd);
        velocities.a.angular -= inverse.a * impulse;
        velocities.b.angular += inverse.b * impulse;
    }

    #[inline(always)]
    fn normal_jacobian<S: Simd>(&self, simd: S, index: usize) -> Jacobian<S> {
        Jacobian {
            direction: self.normal.load(simd),
            arms: self.points[index].arms.load(simd),
        }
    }

    #[inline(always)]
    fn tangent_jacobian<S: Simd>(&self, simd: S, index: usize) -> Jacobian<S> {
        Jacobian {
            direction: self.normal.load(simd).perp(),
            arms: self.extras[index].tangent_arms.load(simd),
        }
    }
}

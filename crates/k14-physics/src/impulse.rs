//! The exchange of momentum at an impact.
//!
//! This is the solver's contact at one instant, in plain scalars. No time passes, so it is rigid
//! and has no bias. Along the normal, each point gets the impulse `λ ≥ 0` that makes it part at `e`
//! times the speed of its approach. Along the tangent it gets the impulse that stops it sliding,
//! held within `±μ λ`. The Jacobian and the effective mass are those derived in
//! `constraint/jacobian.rs`. Contacts that are struck together are solved together, so that a box
//! which lands flat on two tiles leaves flat.
//!
//! **It never adds energy.** Impulses `λ` that take the speeds from `u` to `v` add the energy
//! `Σ λ (u + v) / 2`. Newton's law can make that positive, with friction off centre or where
//! restitutions differ. If all the impulses are scaled by `s`, it is
//! `s Σ λ u + s² Σ λ (v - u) / 2`, so they are scaled down to where that is zero. Speeds
//! along a belt are taken relative to it, so its own work is let through.

use k14_geom::{Manifold, Vec2, greater, lesser};

use smallvec::SmallVec;

use crate::body::Body;
use crate::event::Blow;
use crate::settings::TOUCH_DISTANCE;
use crate::strain::UNEVEN;
use crate::surface::Material;

/// The passes are this many visits to a contact in all, unless the impulses stop changing by more
/// than this part.
const MAX_VISITS: usize = 192;
const CONVERGED: f32 = 1e-5;
/// The same for an impact that is only reported.
const ROUGHLY_CONVERGED: f32 = 2e-3;
/// One that is slower than this, in m/s, is reported without its friction.
const LEAST_RUBBING_SPEED: f32 = 0.25;
/// Two points are solved as one system unless they are so close that its determinant is under this
/// part of its diagonal's product.
const LEAST_DETERMINANT: f32 = 1e-4;

/// A body at the time of an impact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ImpactBody {
    pub velocity: Vec2,
    pub angular_velocity: f32,
    pub inverse_mass: f32,
    pub inverse_inertia: f32,
}

impl ImpactBody {
    pub fn of(body: &Body) -> Self {
        Self {
            velocity: body.velocity,
            angular_velocity: body.angular_velocity,
            inverse_mass: body.inverse_mass,
            inverse_inertia: body.inverse_inertia,
        }
    }
}

/// One point of a contact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ImpactPoint {
    /// For A and B, `r × n` and `r · n`.
    pub normal_arms: [f32; 2],
    pub tangent_arms: [f32; 2],
    pub separation: f32,
}

impl ImpactPoint {
    /// The blow, if this is an impact's only point. `restitution` is given the speed of approach.
    ///
    /// With the couplings `K`, impulses `λ` change the speeds by `K λ`. If the pair that would stop
    /// the sliding is more than friction allows, `λt = ±μ λn`, and the normal's equation gives `λn`.
    #[inline]
    pub fn foresee(
        &self,
        normal: Vec2,
        pair: [&ImpactBody; 2],
        friction: f32,
        restitution: impl Fn(f32) -> f32,
    ) -> Blow {
        let row = |direction, arms| Row {
            direction,
            arms,
            ..Row::default()
        };
        let (along, across) = (
            row(normal, self.normal_arms),
            row(normal.perp(), self.tangent_arms),
        );
        let speed = greater(0.0, -along.speed(pair));
        let (rise, drag) = (speed * (1.0 + restitution(speed)), -across.speed(pair));
        let own = [along, across].map(|row| row.coupling(&row, pair));
        let mutual = pair[0].inverse_inertia * along.arms[0] * across.arms[0]
            + pair[1].inverse_inertia * along.arms[1] * across.arms[1];
        // Cramer's rule, short of dividing by the determinant.
        let (push, rub) = (own[1] * rise - mutual * drag, own[0] * drag - mutual * rise);
        let impulse = if rub.abs() <= friction * push {
            push / (own[0] * own[1] - mutual * mutual)
        } else {
            rise / (own[0] + friction.copysign(rub) * mutual)
        };
        Blow::new(speed, impulse * f32::from(speed > 0.0))
    }
}

/// One direction at one point.
#[derive(Clone, Copy, Debug, Default)]
struct Row {
    direction: Vec2,
    arms: [f32; 2],
    /// The speed of parting before the impact, and the one that is wanted.
    before: f32,
    target: f32,
    impulse: f32,
}

impl Row {
    /// `J v`.
    fn speed(&self, [a, b]: [&ImpactBody; 2]) -> f32 {
        (b.velocity - a.velocity).dot(self.direction) + b.angular_velocity * self.arms[1]
            - a.angular_velocity * self.arms[0]
    }

    /// How much a unit of impulse on a parallel row changes this one's speed.
    fn coupling(&self, other: &Self, [a, b]: [&ImpactBody; 2]) -> f32 {
        a.inverse_mass
            + b.inverse_mass
            + a.inverse_inertia * self.arms[0] * other.arms[0]
            + b.inverse_inertia * self.arms[1] * other.arms[1]
    }

    /// Returns the size of the change.
    fn set_impulse(&mut self, impulse: f32, ends: [usize; 2], bodies: &mut [ImpactBody]) -> f32 {
        let change = impulse - self.impulse;
        self.impulse = impulse;
        for (side, push) in [-change, change].into_iter().enumerate() {
            let body = &mut bodies[ends[side]];
            body.velocity += self.direction * (body.inverse_mass * push);
            body.angular_velocity += body.inverse_inertia * self.arms[side] * push;
        }
        change.abs()
    }

    /// The impulse that would meet its target, if no other row changed.
    fn wanted(&self, pair: [&ImpactBody; 2]) -> f32 {
        self.impulse + (self.target - self.speed(pair)) / self.coupling(self, pair)
    }
}

/// A contact, with the points that have arrived.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ImpactContact {
    /// A's and B's places in the list of bodies.
    ends: [usize; 2],
    material: Material,
    count: usize,
    normals: [Row; 2],
    tangents: [Row; 2],
    /// Whether it only passes on a blow that was struck elsewhere.
    is_support: bool,
    /// How fast it may go on closing if it does not bounce, in m/s.
    allowance: f32,
}

impl ImpactContact {
    /// A manifold also has points that are still a speculative distance away. Those are left out.
    pub fn new(
        ends: [usize; 2],
        normal: Vec2,
        points: impl Iterator<Item = ImpactPoint> + Clone,
        material: Material,
    ) -> Self {
        let separations = points.clone().map(|point| point.separation);
        let limit = separations.fold(f32::INFINITY, lesser) + TOUCH_DISTANCE;
        let mut contact = Self {
            ends,
            material,
            count: 0,
            normals: Default::default(),
            tangents: Default::default(),
            is_support: false,
            allowance: 0.0,
        };
        for point in points.filter(|point| point.separation <= limit) {
            let row = |direction, arms| Row {
                direction,
                arms,
                ..Row::default()
            };
            contact.normals[contact.count] = row(normal, point.normal_arms);
            contact.tangents[contact.count] = row(normal.perp(), point.tangent_arms);
            contact.count += 1;
        }
        contact
    }

    /// `centers` are the bodies' centres of mass, in the manifold's frame.
    pub fn of_manifold(
        ends: [usize; 2],
        manifold: &Manifold,
        centers: [Vec2; 2],
        material: Material,
    ) -> Self {
        let normal = manifold.normal();
        let points = manifold.points().iter().map(|at| ImpactPoint {
            normal_arms: centers.map(|center| (at.point - center).perp_dot(normal)),
            tangent_arms: centers.map(|center| (at.point - center).dot(normal)),
            separation: at.separation,
        });
        Self::new(ends, normal, points, material)
    }

    /// It will not bounce, and will resist only what the impact adds to its approach.
    pub fn as_support(self) -> Self {
        Self {
            is_support: true,
            ..self
        }
    }

    /// If it does not bounce, it may go on closing at this speed, to use up a gap.
    pub fn allowing(self, allowance: f32) -> Self {
        Self { allowance, ..self }
    }

    /// How fast it is closing, in m/s, where that is fastest.
    pub fn approach(&self, bodies: &[ImpactBody]) -> f32 {
        let speeds = self.normals[..self.count]
            .iter()
            .map(|row| -row.speed(self.pair(bodies)));
        speeds.fold(f32::NEG_INFINITY, greater)
    }

    /// Whether it will be slowed to its allowance, and not stopped or bounced.
    pub fn leaves_some(&self, bodies: &[ImpactBody], bounce_threshold: f32) -> bool {
        let bounces = self.material.restitution > 0.0 && self.approach(bodies) > bounce_threshold;
        self.allowance > 0.0 && !self.is_support && !bounces
    }

    /// After [`collide`]: whether it was pushed on.
    pub fn was_pushed(&self) -> bool {
        self.normals.iter().any(|row| row.impulse > 0.0)
    }

    /// After [`collide`] or [`foresee`]: how hard it was struck.
    #[inline]
    pub fn blow(&self) -> Blow {
        let rows = self.normals[..self.count].iter();
        let speed = rows.clone().map(|row| -row.before).fold(0.0, greater);
        Blow::new(speed, self.normal_impulse())
    }

    fn normal_impulse(&self) -> f32 {
        self.normals.iter().map(|row| row.impulse).sum()
    }

    /// Slows the rolling by as much as the normal impulse allows, which can only take energy.
    fn resist_rolling(&self, bodies: &mut [ImpactBody]) {
        let limit = self.material.rolling_resistance * self.normal_impulse();
        let [a, b] = self.pair(bodies);
        let response = a.inverse_inertia + b.inverse_inertia;
        if limit > 0.0 && response > 0.0 {
            let wanted = (a.angular_velocity - b.angular_velocity) / response;
            let impulse = lesser(limit, greater(-limit, wanted));
            for (end, twist) in self.ends.into_iter().zip([-impulse, impulse]) {
                bodies[end].angular_velocity += bodies[end].inverse_inertia * twist;
            }
        }
    }

    fn pair<'a>(&self, bodies: &'a [ImpactBody]) -> [&'a ImpactBody; 2] {
        self.ends.map(|end| &bodies[end])
    }

    fn rows(&mut self) -> impl Iterator<Item = &mut Row> {
        self.normals[..self.count]
            .iter_mut()
            .chain(&mut self.tangents[..self.count])
    }

    fn set_targets(&mut self, bodies: &[ImpactBody], bounce_threshold: f32) {
        let pair = self.pair(bodies);
        let bounces = self.approach(bodies) > bounce_threshold;
        let restitution = self.material.restitution * f32::from(bounces);
        for row in self.rows() {
            row.before = row.speed(pair);
        }
        for row in &mut self.tangents {
            row.target -= self.material.surface_speed;
        }
        for row in &mut self.normals {
            let closing = greater(0.0, -row.before);
            row.target = match (self.is_support, restitution > 0.0) {
                (true, _) => -closing,
                (false, true) => restitution * closing,
                (false, false) => -self.allowance,
            };
        }
    }

    /// One pass. Returns how much the impulses changed.
    fn solve(&mut self, bodies: &mut [ImpactBody]) -> f32 {
        let mut change = 0.0;
        let together = self.impulses_together(bodies);
        for point in 0..self.count {
            let alone = || greater(0.0, self.normals[point].wanted(self.pair(bodies)));
            let impulse = together.map_or_else(alone, |both| both[point]);
            change += self.normals[point].set_impulse(impulse, self.ends, bodies);
        }
        if self.material.friction > 0.0 {
            for point in 0..self.count {
                let limit = self.material.friction * self.normals[point].impulse;
                let wanted = self.tangents[point].wanted(self.pair(bodies));
                let impulse = lesser(limit, greater(-limit, wanted));
                change += self.tangents[point].set_impulse(impulse, self.ends, bodies);
            }
        }
        change
    }

    /// The impulses that meet both points' targets, by Cramer's rule, if both push. Taking turns
    /// would be slow to get there when the points are close.
    fn impulses_together(&self, bodies: &[ImpactBody]) -> Option<[f32; 2]> {
        let [first, second] = &self.normals[..self.count] else {
            return None;
        };
        let pair = self.pair(bodies);
        let own = [first, second].map(|row| row.coupling(row, pair));
        let mutual = first.coupling(second, pair);
        let determinant = own[0] * own[1] - mutual * mutual;
        let errors = [first, second].map(|row| row.target - row.speed(pair));
        let impulses = [
            first.impulse + (own[1] * errors[0] - mutual * errors[1]) / determinant,
            second.impulse + (own[0] * errors[1] - mutual * errors[0]) / determinant,
        ];
        let is_sound = determinant > LEAST_DETERMINANT * own[0] * own[1];
        (is_sound && impulses.iter().all(|&it| it >= 0.0 && it.is_finite())).then_some(impulses)
    }
}

/// Changes the bodies' velocities to those after the impact. Each contact has a dynamic body.
pub(crate) fn collide(
    bodies: &mut [ImpactBody],
    contacts: &mut [ImpactContact],
    bounce_threshold: f32,
) {
    for contact in &mut *contacts {
        contact.set_targets(bodies, bounce_threshold);
    }
    push_apart(bodies, contacts, CONVERGED);
    for contact in contacts {
        contact.resist_rolling(bodies);
    }
}

/// As [`collide`], but quick and rough, for an impact that is only to be reported.
pub(crate) fn foresee(
    bodies: &mut [ImpactBody],
    contacts: &mut [ImpactContact],
    bounce_threshold: f32,
) {
    let mut is_closing = false;
    for contact in &mut *contacts {
        let approach = contact.approach(bodies);
        is_closing |= approach > 0.0;
        if approach < LEAST_RUBBING_SPEED {
            contact.material.friction = 0.0;
        }
        contact.set_targets(bodies, bounce_threshold);
    }
    if is_closing {
        push_apart(bodies, contacts, ROUGHLY_CONVERGED);
    }
}

fn push_apart(bodies: &mut [ImpactBody], contacts: &mut [ImpactContact], tolerance: f32) {
    if let [only] = contacts
        && only.count == 1
        && only.material.friction == 0.0
    {
        // A single row is solved exactly at once, and cannot add energy.
        only.solve(bodies);
        return;
    }
    if contacts.len() > 1 {
        guess_with_even_masses(bodies, contacts, tolerance);
    }
    iterate(bodies, contacts, tolerance);
    remove_gain(bodies, contacts);
}

/// A blow through a light body would take as many passes as the ratio of the masses. But if that
/// body is held, its mass makes no difference to the answer, and if it is free the passes soon put
/// a wrong guess right. So the first guess is the answer for bodies that are all as heavy as the
/// heaviest.
fn guess_with_even_masses(
    bodies: &mut [ImpactBody],
    contacts: &mut [ImpactContact],
    tolerance: f32,
) {
    let inverse_masses = bodies
        .iter()
        .map(|it| it.inverse_mass)
        .filter(|&it| it > 0.0);
    let least = inverse_masses.clone().fold(f32::INFINITY, lesser);
    if inverse_masses.fold(0.0, greater) <= UNEVEN * least {
        return;
    }
    let weighted = |body: &ImpactBody| {
        let scale = least / greater(least, body.inverse_mass);
        ImpactBody {
            inverse_mass: body.inverse_mass * scale,
            inverse_inertia: body.inverse_inertia * scale,
            ..*body
        }
    };
    let mut even: SmallVec<[ImpactBody; 16]> = bodies.iter().map(weighted).collect();
    iterate(&mut even, contacts, tolerance);
    // The guess is scaled to where it best suits the real bodies, which is next to nothing if the
    // light ones are free.
    let mut trial: SmallVec<[ImpactBody; 16]> = SmallVec::from_slice(bodies);
    for contact in &mut *contacts {
        let ends = contact.ends;
        for row in contact.rows() {
            let impulse = std::mem::take(&mut row.impulse);
            row.set_impulse(impulse, ends, &mut trial);
        }
    }
    let (mut wanted, mut got) = (0.0, 0.0);
    for contact in &mut *contacts {
        let pair = contact.pair(&trial);
        for row in contact.rows() {
            wanted += row.impulse * (row.target - row.before);
            got += row.impulse * (row.speed(pair) - row.before);
        }
    }
    let scale = lesser(greater(0.0, wanted / got), 1.0);
    for contact in contacts {
        let ends = contact.ends;
        for row in contact.rows() {
            let impulse = std::mem::take(&mut row.impulse);
            row.set_impulse(impulse * scale, ends, bodies);
        }
    }
}

fn iterate(bodies: &mut [ImpactBody], contacts: &mut [ImpactContact], tolerance: f32) {
    let mut total = 0.0;
    for _ in 0..MAX_VISITS / contacts.len().max(3) {
        let change: f32 = contacts.iter_mut().map(|it| it.solve(bodies)).sum();
        total += change;
        if change <= tolerance * total {
            break;
        }
    }
}

fn remove_gain(bodies: &mut [ImpactBody], contacts: &mut [ImpactContact]) {
    let (mut linear, mut quadratic) = (0.0, 0.0);
    for contact in &mut *contacts {
        let pair = contact.pair(bodies);
        let (count, belt) = (contact.count, contact.material.surface_speed);
        for (rank, row) in contact.rows().enumerate() {
            let is_tangent = rank >= count;
            linear += row.impulse * (row.before + belt * f32::from(is_tangent));
            quadratic += 0.5 * row.impulse * (row.speed(pair) - row.before);
        }
    }
    if linear + quadratic <= 0.0 {
        return;
    }
    let scale = lesser(greater(0.0, -linear / quadratic), 1.0);
    for contact in contacts {
        let ends = contact.ends;
        for row in contact.rows() {
            row.set_impulse(row.impulse * scale, ends, bodies);
        }
    }
}

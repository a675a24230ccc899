//! A last guard against energy from nowhere, for islands under strain or whose joints may fight.
//!
//! Contacts and joints can only take energy, or give back what they took. So the work that they do
//! on an island is added up: its gain in kinetic energy and in its springs, less the work of
//! gravity and of applied forces. What they take is the island's credit. If they ever overdraw
//! that, its motion is slowed until they have not.

use k14_geom::{Angle, Rotation, Vec2, greater};

use super::bodies::Movement;
use super::island::Selection;
use crate::body::Body;
use crate::constraint::Substep;

use crate::pace::Refinement;
use crate::scene::Scene;

/// Credit fades in about this many seconds. Rigid things store nothing for long, and an old crash
/// must not pay for a new explosion.
const MEMORY: f32 = 0.25;
/// A spring whose energy is not known may give this many times the estimate of its work.
const WORK_MARGIN: f32 = 1.5;

/// One island's energy, in joules, and what is needed to slow it.
#[derive(Clone, Copy, Debug, Default)]
struct Account {
    credit: f64,
    kinetic: f64,
    mass: f64,
    momentum: [f64; 2],
    is_anchored: bool,
    has_motor: bool,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    body: u32,
    account: usize,
    force: Vec2,
    torque: f32,
    travel: Vec2,
    turn: Angle,
}

/// Scratch space.
#[derive(Debug, Default)]
pub(super) struct Governor {
    /// In order of body, once all are known.
    members: Vec<Member>,
    joints: Vec<u32>,
    /// One for each island.
    accounts: Vec<Account>,
}

impl Governor {
    pub fn clear(&mut self) {
        self.members.clear();
        self.joints.clear();
        self.accounts.clear();
    }

    /// Notes an island's state before the solve.
    pub fn watch(&mut self, scene: &Scene, island: &Selection, is_anchored: bool) {
        let mut account = Account {
            is_anchored,
            ..Account::default()
        };
        for &index in &island.dynamic {
            let body = &scene.bodies[index];
            let kept = body.energy_credit * greater(0.0, 1.0 - scene.pace.dt / MEMORY);
            account.credit += kinetic_energy(body) + f64::from(kept);
            self.members.push(Member {
                body: index,
                account: self.accounts.len(),
                force: body.force + scene.fall_of(body) / body.inverse_mass,
                torque: body.torque,
                travel: Vec2::ZERO,
                turn: Angle::ZERO,
            });
        }
        self.joints.extend(&island.joints);
        self.accounts.push(account);
    }

    /// After the solve.
    pub fn settle(&mut self, scene: &mut Scene, movement_of: impl Fn(Refinement, u32) -> Movement) {
        if self.members.is_empty() {
            return;
        }
        self.members.sort_unstable_by_key(|member| member.body);
        for member in &mut self.members {
            let body = &scene.bodies[member.body];
            let movement = movement_of(body.refinement, member.body);
            member.travel = movement.travel;
            member.turn = movement.turn;
            let work =
                member.force.dot(movement.travel) + member.torque * movement.turn.to_radians();
            let (mass, kinetic) = (f64::from(body.mass()), kinetic_energy(body));
            let account = &mut self.accounts[member.account];
            account.credit += f64::from(work) - kinetic;
            account.kinetic += kinetic;
            account.mass += mass;
            account.momentum[0] += mass * f64::from(body.velocity.x);
            account.momentum[1] += mass * f64::from(body.velocity.y);
        }
        self.count_springs(scene);
        for member in &self.members {
            let account = &self.accounts[member.account];
            let body = &mut scene.bodies[member.body];
            let share = f64::from(body.mass()) / account.mass;
            body.energy_credit = (account.credit_left() * share) as f32;
            if account.credit < 0.0 && !account.has_motor {
                let (drift, scale) = account.slowing();
                body.velocity = drift + (body.velocity - drift) * scale;
                body.angular_velocity *= scale;
            }
        }
    }

    fn count_springs(&mut self, scene: &Scene) {
        let substep = Substep::new(&scene.pace, Refinement::NONE);
        for &index in &self.joints {
            let joint = &scene.joints[index];
            let indices = joint.body_indices();
            let members = indices.map(|body| self.find(body).map(|found| self.members[found]));
            let Some(account) = members.iter().flatten().map(|it| it.account).next() else {
                continue;
            };
            let account = &mut self.accounts[account];
            if joint.is_powered() {
                account.has_motor = true;
                continue;
            }
            let before = indices.map(|body| scene.bodies[body]);
            let mut after = before;
            for (body, member) in after.iter_mut().zip(members) {
                if let Some(member) = member {
                    body.center += member.travel;
                    body.rotation = Rotation::from(member.turn) * body.rotation;
                }
            }
            let bodies = [before.each_ref(), after.each_ref()];
            let stored = bodies.map(|bodies| {
                let frame = joint.frame(bodies, scene.wrap());
                joint.kind().stored_energy(&joint.forces, &frame, &substep)
            });
            account.credit += f64::from(match stored {
                [Some(before), Some(after)] => before - after,
                _ => WORK_MARGIN * greater(0.0, joint.spring_work(bodies, scene.wrap())),
            });
        }
    }

    fn find(&self, body: u32) -> Option<usize> {
        self.members.binary_search_by_key(&body, |it| it.body).ok()
    }
}

impl Account {
    /// After the slowing. It is a debt if even stopping was not enough.
    fn credit_left(&self) -> f64 {
        if self.credit >= 0.0 {
            return self.credit;
        }
        let (_, inner) = self.inner_motion();
        (self.credit + inner).min(0.0)
    }

    /// The velocity that the bodies must keep, and the kinetic energy of the rest of their motion.
    /// An island that nothing holds must keep its momentum.
    fn inner_motion(&self) -> (Vec2, f64) {
        let [x, y] = self.momentum.map(|it| {
            if self.is_anchored {
                0.0
            } else {
                it / self.mass
            }
        });
        let inner = self.kinetic - 0.5 * self.mass * (x * x + y * y);
        (Vec2::new(x as f32, y as f32), inner)
    }

    /// That velocity, and the part of the rest that is left.
    fn slowing(&self) -> (Vec2, f32) {
        let (drift, inner) = self.inner_motion();
        let left = inner + self.credit;
        (
            drift,
            if left > 0.0 {
                (left / inner).sqrt() as f32
            } else {
                0.0
            },
        )
    }
}

fn kinetic_energy(body: &Body) -> f64 {
    let turning = if body.inverse_inertia > 0.0 {
        body.angular_velocity * body.angular_velocity / body.inverse_inertia
    } else {
        0.0
    };
    0.5 * (f64::from(body.velocity.length_squared()) / f64::from(body.inverse_mass)
        + f64::from(turning))
}

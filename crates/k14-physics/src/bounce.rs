//! Restitution, for contacts that are about to be struck. It comes before the solver, which then
//! finds them parting.
//!
//! A bounce changes only velocities, at one instant, so it keeps exactly the energy that it should.
//! The price is that it may come up to the contact margin early, or a part of a step late.
//!
//! Bounces are taken one after another, and each may bring on the next. That is how a blow runs
//! through a row of balls and sends off only the last. Each is solved together with whatever else
//! is being struck then, and with what its bodies rest on, so that a ball bounces off a crate on
//! the ground as it would off the ground.
//!
//! A heavy body that lands on a light one is stopped here too, though neither is bouncy. In the
//! solver the light one would act as a spring, and throw it off. So is any hard blow on a stack.
//! A loose pile of like things is left to the solver: it gives way, and throws nothing back.

use std::collections::VecDeque;

use k14_geom::{Vec2, greater};
use smallvec::SmallVec;

use crate::contacts::{Contact, Contacts};
use crate::impulse::{ImpactBody, ImpactContact, ImpactPoint, collide};
use crate::scene::Scene;
use crate::settings::{LEAST_BOUNCE_SPEED, TOUCH_DISTANCE};
use crate::strain::lighter_of_uneven;
use crate::table::grow_table;

/// The most contacts that are solved together. The solver sees to the rest of a pile.
const MAX_TOGETHER: usize = 12;
/// Only so many clusters in a step may be as large as that. Any more are in a crowd, where exact
/// answers would cost many times what the solver does, and be lost in the jostle.
const MAX_FULL_CLUSTERS: u32 = 24;
/// Dead blows between like things are solved for so many contacts in a step, and one more for every
/// so many in the scene. The solver takes the rest, with a small rebound.
const STACK_BUDGET: usize = 48;
const CONTACTS_PER_STACK_BUDGET: usize = 64;
/// A contact that is struck more often than this in a step is wedged, and stops bouncing.
const MAX_BOUNCES: u8 = 16;
/// A bouncy contact that bears more than this, in m/s², is resting and not merely near.
const RESTING_LOAD: f32 = 0.5;
/// A heavy body is stopped here if it comes faster than this, in m/s.
const LEAST_CRUSHING_SPEED: f32 = 0.25;
/// It may go on by this part of its gap. The solver looks a substep ahead, and must find none to
/// stop.
const GAP_CLOSED: f32 = 0.7;
/// In a stack, any two normals are parallel or square to within 10°. This is `sin θ cos θ` of that.
const MAX_SLANT: f32 = 0.17;
/// A bounce with less restitution than this keeps under a quarter of the energy. It is worth an
/// exact answer in a loose pile only if that has no more than a few bodies.
const DULL: f32 = 0.5;
const MAX_FEW: usize = 3;
const END: u32 = u32::MAX;

/// Scratch space.
#[derive(Debug, Default)]
pub(crate) struct Bouncer {
    /// Contacts that may be about to be struck.
    waiting: VecDeque<u32>,
    /// For each dynamic body, the first of its contacts; and for each contact, the next of A's and
    /// of B's.
    first_contact: Vec<u32>,
    next_contact: Vec<[u32; 2]>,
    bounces: Vec<u8>,
    /// For each body, whether it is known to be in a crowd.
    is_crowded: Vec<bool>,
}

/// The contacts and bodies of one impact.
#[derive(Default)]
struct Cluster {
    contacts: SmallVec<[u32; MAX_TOGETHER]>,
    bodies: SmallVec<[u32; MAX_TOGETHER + 1]>,
    /// Whether each contact is struck, or only a support.
    are_struck: SmallVec<[bool; MAX_TOGETHER]>,
    /// Whether it is full, or has reached a crowd.
    is_cut_short: bool,
}

impl Cluster {
    fn add(&mut self, index: u32, contact: &Contact, is_struck: bool) {
        for body in contact.bodies {
            if !self.bodies.contains(&body) {
                self.bodies.push(body);
            }
        }
        self.contacts.push(index);
        self.are_struck.push(is_struck);
    }

    fn impact_at(&self, scene: &Scene, contacts: &[Contact], rank: usize) -> ImpactContact {
        let contact = &contacts[self.contacts[rank] as usize];
        let place_of = |body: u32| self.bodies.iter().take_while(|&&it| it != body).count();
        let impact =
            impact_of(contact, contact.bodies.map(place_of)).allowing(allowance(scene, contact));
        if self.are_struck[rank] {
            impact
        } else {
            impact.as_support()
        }
    }
}

impl Bouncer {
    pub fn bounce(&mut self, scene: &mut Scene, contacts: &mut Contacts) {
        if contacts.bouncy_count == 0 && !contacts.has_blows {
            return;
        }
        self.survey(scene, &contacts.list);
        let mut full_clusters = 0;
        let mut stack_budget = STACK_BUDGET + contacts.list.len() / CONTACTS_PER_STACK_BUDGET;
        while let Some(index) = self.waiting.pop_front() {
            if !self.is_due(scene, &contacts.list, index) {
                continue;
            }
            let contact = &contacts.list[index as usize];
            if contact
                .bodies
                .iter()
                .any(|&it| self.is_crowded[it as usize])
            {
                self.bounce_in_crowd(scene, contacts, index);
                continue;
            }
            let Some(cluster) = self.gather(scene, &contacts.list, index) else {
                if contact.restitution > 0.0 {
                    self.bounce_in_crowd(scene, contacts, index);
                }
                continue;
            };
            full_clusters += u32::from(cluster.is_cut_short);
            if cluster.is_cut_short && full_clusters > MAX_FULL_CLUSTERS {
                for &body in &cluster.bodies {
                    self.is_crowded[body as usize] = scene.bodies[body].is_dynamic();
                }
                self.bounce_in_crowd(scene, contacts, index);
                continue;
            }
            // One body, or two that are free, are no trouble to the solver.
            let is_dynamic = |&&body: &&u32| scene.bodies[body].is_dynamic();
            let is_pile =
                cluster.contacts.len() > 1 && cluster.bodies.iter().filter(is_dynamic).count() > 1;
            if contact.restitution == 0.0 && !is_uneven(scene, contact) {
                if is_pile && stack_budget > 0 {
                    stack_budget = stack_budget.saturating_sub(cluster.contacts.len());
                    self.resolve(scene, contacts, cluster);
                }
            } else if is_pile || contact.restitution > 0.0 {
                self.resolve(scene, contacts, cluster);
            }
        }
        for &body in scene.awake.bodies.members() {
            self.first_contact[body as usize] = END;
            self.is_crowded[body as usize] = false;
        }
    }

    /// One frictionless impulse at the point that closes fastest, which cannot add energy. It
    /// brings on no other bounce, and the solver sees to the rest.
    fn bounce_in_crowd(&mut self, scene: &mut Scene, contacts: &mut Contacts, index: u32) {
        let contact = &contacts.list[index as usize];
        self.bounces[index as usize] = MAX_BOUNCES;
        for body in contact.bodies {
            self.is_crowded[body as usize] = scene.bodies[body].is_dynamic();
        }
        let bodies @ [a, b] = contact.bodies.map(|body| &scene.bodies[body]);
        let (approach, point) = contact.fastest_approach(bodies);
        if contact.restitution == 0.0 || approach <= LEAST_BOUNCE_SPEED {
            return;
        }
        let arms = [point.normal_arm_a, point.normal_arm_b];
        let response = a.inverse_mass
            + b.inverse_mass
            + a.inverse_inertia * arms[0] * arms[0]
            + b.inverse_inertia * arms[1] * arms[1];
        let impulse = (1.0 + contact.restitution) * approach / response;
        if !impulse.is_finite() {
            return;
        }
        for (side, push) in [-impulse, impulse].into_iter().enumerate() {
            let body = &mut scene.bodies[contact.bodies[side]];
            body.velocity += contact.normal * (body.inverse_mass * push);
            body.angular_velocity += body.inverse_inertia * arms[side] * push;
        }
        report_push(scene, contacts, index);
    }

    /// Finds the contacts that are struck, and lists each body's. The dynamic bodies of solid
    /// contacts are all awake.
    fn survey(&mut self, scene: &Scene, contacts: &[Contact]) {
        grow_table(&mut self.first_contact, scene.bodies.slot_count(), END);
        grow_table(&mut self.is_crowded, scene.bodies.slot_count(), false);
        self.next_contact.resize(contacts.len(), [END; 2]);
        self.bounces.clear();
        self.bounces.resize(contacts.len(), 0);
        for (index, contact) in (0..).zip(contacts).filter(|(_, it)| it.is_solid()) {
            if is_struck(scene, contact) {
                self.waiting.push_back(index);
            }
            for (side, body) in contact.bodies.into_iter().enumerate() {
                if scene.bodies[body].is_dynamic() {
                    let first = &mut self.first_contact[body as usize];
                    self.next_contact[index as usize][side] = std::mem::replace(first, index);
                }
            }
        }
    }

    fn is_due(&self, scene: &Scene, contacts: &[Contact], index: u32) -> bool {
        self.bounces[index as usize] < MAX_BOUNCES && is_struck(scene, &contacts[index as usize])
    }

    /// Spreads out from a contact, nearest first. `None` if it is a dull blow between like things
    /// in a loose pile.
    fn gather(&self, scene: &Scene, contacts: &[Contact], first: u32) -> Option<Cluster> {
        let mut cluster = Cluster::default();
        let blow = &contacts[first as usize];
        let needs_stack = blow.restitution < DULL && !is_uneven(scene, blow);
        let mut is_loose = false;
        cluster.add(first, blow, true);
        let mut searched = 0;
        while let Some(&body) = cluster.bodies.get(searched) {
            searched += 1;
            for index in contacts_of(&self.first_contact, &self.next_contact, contacts, body) {
                if cluster.contacts.len() == MAX_TOGETHER || self.is_crowded[body as usize] {
                    cluster.is_cut_short = true;
                    return Some(cluster);
                }
                if cluster.contacts.contains(&index) {
                    continue;
                }
                let contact = &contacts[index as usize];
                let is_struck = self.is_due(scene, contacts, index);
                if is_struck || is_support(scene, contact) {
                    let slant =
                        blow.normal.dot(contact.normal) * blow.normal.perp_dot(contact.normal);
                    is_loose |= needs_stack && slant.abs() > MAX_SLANT;
                    if is_loose && (blow.restitution == 0.0 || cluster.bodies.len() > MAX_FEW) {
                        return None;
                    }
                    cluster.add(index, contact, is_struck);
                }
            }
        }
        Some(cluster)
    }

    fn resolve(&mut self, scene: &mut Scene, contacts: &mut Contacts, cluster: Cluster) {
        // A stored velocity is the last substep's mean, which is half a substep's fall behind the
        // position. Bouncing that would lose a little height every time.
        let lag = |scene: &Scene, body: u32| {
            let body = &scene.bodies[body];
            scene.fall_of(body) * (0.5 * scene.pace.substep(body.refinement))
        };
        let at_present = |&body: &u32| ImpactBody {
            velocity: scene.bodies[body].velocity + lag(scene, body),
            ..ImpactBody::of(&scene.bodies[body])
        };
        let mut bodies: SmallVec<[_; MAX_TOGETHER + 1]> =
            cluster.bodies.iter().map(at_present).collect();
        let mut impacts: SmallVec<[_; MAX_TOGETHER]> = (0..cluster.contacts.len())
            .map(|rank| cluster.impact_at(scene, &contacts.list, rank))
            .collect();
        collide(&mut bodies, &mut impacts);

        for (&index, after) in cluster.bodies.iter().zip(&bodies) {
            let velocity: Vec2 = after.velocity - lag(scene, index);
            let body = &mut scene.bodies[index];
            if body.is_dynamic() && velocity.is_finite() && after.angular_velocity.is_finite() {
                body.velocity = velocity;
                body.angular_velocity = after.angular_velocity;
            }
        }
        self.bounces[cluster.contacts[0] as usize] += 1;
        for (&index, impact) in cluster.contacts.iter().zip(&impacts) {
            let contact = &mut contacts.list[index as usize];
            // How far it had sunk in by now is not to be sprung back.
            if contact.restitution == 0.0 {
                contact.take_up_set(1.0, scene.pace.set_kept);
            }
            if impact.was_pushed() {
                report_push(scene, contacts, index);
            }
        }
        let list = &contacts.list;
        for &body in &cluster.bodies {
            let near = contacts_of(&self.first_contact, &self.next_contact, list, body);
            self.waiting
                .extend(near.filter(|&index| is_struck(scene, &list[index as usize])));
        }
    }
}

fn is_uneven(scene: &Scene, contact: &Contact) -> bool {
    lighter_of_uneven(contact.bodies.map(|body| &scene.bodies[body])).is_some()
}

/// A push begins a touch, even if the pair bounces clear.
fn report_push(scene: &Scene, contacts: &mut Contacts, index: u32) {
    let contact = &mut contacts.list[index as usize];
    if !contact.is_touching {
        contact.is_touching = true;
        let point = contact.world_point(scene);
        contacts
            .touches
            .begin(scene, contact.proxies, point, contact.normal);
    }
}

fn contacts_of<'a>(
    first: &[u32],
    next: &'a [[u32; 2]],
    contacts: &'a [Contact],
    body: u32,
) -> impl Iterator<Item = u32> + use<'a> {
    let listed = |index: u32| (index != END).then_some(index);
    std::iter::successors(listed(first[body as usize]), move |&index| {
        let side = usize::from(contacts[index as usize].bodies[1] == body);
        listed(next[index as usize][side])
    })
}

fn impact_of(contact: &Contact, ends: [usize; 2]) -> ImpactContact {
    let points = contact.points().iter().map(|point| ImpactPoint {
        normal_arms: [point.normal_arm_a, point.normal_arm_b],
        tangent_arms: [point.tangent_arm_a, point.tangent_arm_b],
        separation: point.separation,
    });
    ImpactContact::new(ends, contact.normal, points, contact.material())
}

/// A speed that will not quite close its gap in this step, whatever gravity adds, in m/s.
fn allowance(scene: &Scene, contact: &Contact) -> f32 {
    let dt = scene.pace.dt;
    greater(
        0.0,
        GAP_CLOSED * contact.separation() / dt - scene.settings.gravity.length() * dt,
    )
}

/// Whether it will close fast within this step, and is bouncy or crushing. A fast bullet is left to
/// the sweep.
#[inline(always)]
fn is_struck(scene: &Scene, contact: &Contact) -> bool {
    if !contact.is_solid() {
        return false;
    }
    let bodies = contact.bodies.map(|body| &scene.bodies[body]);
    let (approach, _) = contact.fastest_approach(bodies);
    if approach <= LEAST_CRUSHING_SPEED || bodies.iter().any(|body| body.is_fast_bullet) {
        return false;
    }
    if contact.restitution > 0.0 && approach > LEAST_BOUNCE_SPEED {
        return approach * scene.pace.dt + TOUCH_DISTANCE > contact.separation();
    }
    let is_crushing = contact.is_hard_blow(scene)
        || lighter_of_uneven(bodies).is_some_and(|lighter| {
            let towards = if lighter == 1 {
                contact.normal
            } else {
                -contact.normal
            };
            towards.dot(bodies[1 - lighter].velocity) > LEAST_CRUSHING_SPEED
                && !scene.are_both_excused(contact.bodies)
        });
    is_crushing && approach - allowance(scene, contact) > LEAST_CRUSHING_SPEED
}

/// A bouncy contact that merely touches will take its own turn.
fn is_support(scene: &Scene, contact: &Contact) -> bool {
    let bodies = contact.bodies.map(|body| &scene.bodies[body]);
    contact.separation() <= TOUCH_DISTANCE
        && (contact.restitution == 0.0 || contact.load(bodies) > RESTING_LOAD)
}

//! How hard things hit, for the touches that the narrowphase begins.
//!
//! Contacts are speculative. So when a touch begins, the solver may have taken all of its blow, a
//! part, or none, and what it has done says little. The blow is worked out apart instead, as an
//! impact at the velocities that the bodies met with. Bounces and sweeps are such impacts already,
//! and report their own.
//!
//! All the contacts that a body arrives at together are one impact. A body that is *backed* along
//! the line of the blow, as a crate is by the ground, has the mass of what backs it too.

use k14_geom::{greater, lesser};
use smallvec::SmallVec;

use super::arrival::Arrival;
use super::contact::Contact;
use super::list::Contacts;
use super::touches::FreshTouch;
use crate::event::Blow;
use crate::impulse::{ImpactBody, ImpactContact, ImpactPoint, foresee};
use crate::scene::Scene;
use crate::settings::CONTACT_MARGIN;

/// The most contacts that share one impact's impulse.
const MAX_TOGETHER: usize = 12;
/// A blow slower than this, in m/s, is not followed into what backs the bodies. A heap has
/// hundreds in a step.
const GENTLE: f32 = 0.25;
/// The most bodies in a row that back another.
const MAX_BACKERS: usize = 8;
/// What backs a body is looked for among no more than this many pieces and contacts.
const MAX_PIECES: usize = 32;
/// A contact backs a body if its normal is within about 25° of the blow's, and it is not parting at
/// more than this part of the blow's speed.
const IN_LINE: f32 = 0.9;
const MAX_PARTING: f32 = 0.25;

impl Contacts {
    /// Lists a contact for [`weigh_arrivals`](Self::weigh_arrivals).
    pub(super) fn note_arrival(
        &mut self,
        scene: &Scene,
        index: u32,
        touch: FreshTouch,
        was_pushed: bool,
    ) {
        let contact = &self.list[index as usize];
        let before = &self.scratch.velocities_before;
        let [a, b] = contact
            .bodies
            .map(|body| before.body_at(scene, body, was_pushed, 0.0));
        if contact.is_sensor() {
            let speed = contact.impact(scene, [0, 1]).approach(&[a, b]);
            return self.touches.add_blow(touch, Blow::new(speed, 0.0));
        }
        let is_b_faster = contact.normal.dot(a.velocity + b.velocity) < 0.0;
        let is_b = a.inverse_mass == 0.0 || (b.inverse_mass > 0.0 && is_b_faster);
        self.scratch.arrivals.push(Arrival {
            striker: contact.bodies[usize::from(is_b)],
            index,
            touch,
            was_pushed,
        });
    }

    /// Puts the blows of the listed contacts into their touches' events.
    pub(super) fn weigh_arrivals(&mut self, scene: &Scene) {
        let mut arrivals = std::mem::take(&mut self.scratch.arrivals);
        arrivals.sort_unstable_by_key(|it| (it.striker, it.index));
        for together in arrivals.chunk_by_mut(|a, b| a.striker == b.striker) {
            let sharing = self.choose_sharing(scene, together);
            self.weigh(scene, &together[..sharing]);
        }
        arrivals.clear();
        self.scratch.arrivals = arrivals;
    }

    /// Brings to the front those that are to share the impulse, and returns how many they are. Of
    /// too many, they are spread evenly from end to end, and the rest report only their speed.
    fn choose_sharing(&mut self, scene: &Scene, together: &mut [Arrival]) -> usize {
        if together.len() <= MAX_TOGETHER {
            return together.len();
        }
        let arm = |it: &Arrival| self.list[it.index as usize].arms_on(it.striker).0;
        together.sort_by(|a, b| arm(a).total_cmp(&arm(b)));
        for rank in 0..MAX_TOGETHER {
            together.swap(rank, rank * (together.len() - 1) / (MAX_TOGETHER - 1));
        }
        let was_pushed = together.iter().any(|it| it.was_pushed);
        for arrival in together.iter_mut() {
            arrival.was_pushed = was_pushed;
            let contact = &self.list[arrival.index as usize];
            let bodies = self.bodies_meeting(scene, contact, was_pushed);
            let speed = contact.impact(scene, [0, 1]).approach(&bodies);
            self.touches.add_blow(arrival.touch, Blow::new(speed, 0.0));
        }
        MAX_TOGETHER
    }

    fn bodies_meeting(
        &self,
        scene: &Scene,
        contact: &Contact,
        was_pushed: bool,
    ) -> [ImpactBody; 2] {
        let (speed, _) = contact.fastest_approach(contact.bodies.map(|it| &scene.bodies[it]));
        let ago = lesser(
            1.0,
            greater(0.0, -contact.separation() / (speed * scene.pace.dt)),
        );
        let before = &self.scratch.velocities_before;
        contact
            .bodies
            .map(|body| before.body_at(scene, body, was_pushed, ago))
    }

    fn weigh(&mut self, scene: &Scene, together: &[Arrival]) {
        if let [only] = together
            && let Some(blow) = self.weigh_simply(scene, only)
        {
            return self.touches.add_blow(only.touch, blow);
        }
        let was_pushed = together.iter().any(|it| it.was_pushed);
        let mut indices = SmallVec::<[u32; 4]>::new();
        let mut bodies = SmallVec::<[ImpactBody; 4]>::new();
        let mut impacts = SmallVec::<[ImpactContact; 2]>::new();
        for arrival in together {
            let contact = &self.list[arrival.index as usize];
            let pair = self.bodies_meeting(scene, contact, was_pushed);
            let pair = self.with_backing(scene, contact, pair, together);
            let ends = [0, 1].map(|side| {
                let known = indices.iter().position(|&it| it == contact.bodies[side]);
                known.unwrap_or_else(|| {
                    indices.push(contact.bodies[side]);
                    bodies.push(pair[side]);
                    bodies.len() - 1
                })
            });
            impacts.push(contact.impact(scene, ends));
        }
        foresee(&mut bodies, &mut impacts, scene.settings.bounce_threshold);
        for (arrival, impact) in together.iter().zip(&impacts) {
            self.touches.add_blow(arrival.touch, impact.blow());
        }
    }

    /// Most blows are alone and at one point, and need no passes.
    fn weigh_simply(&self, scene: &Scene, arrival: &Arrival) -> Option<Blow> {
        let contact = &self.list[arrival.index as usize];
        let ([point], false) = (contact.points(), contact.has_belt) else {
            return None;
        };
        let mut pair = self.bodies_meeting(scene, contact, arrival.was_pushed);
        // What meets the ground at one point will tip, whatever is behind it.
        if pair.iter().all(|it| it.inverse_mass > 0.0) {
            pair = self.with_backing(scene, contact, pair, std::slice::from_ref(arrival));
        }
        let point = ImpactPoint {
            normal_arms: [point.normal_arm_a, point.normal_arm_b],
            tangent_arms: [point.tangent_arm_a, point.tangent_arm_b],
            separation: point.separation,
        };
        let restitution =
            |speed: f32| contact.restitution * f32::from(speed > scene.settings.bounce_threshold);
        Some(point.foresee(
            contact.normal,
            pair.each_ref(),
            contact.friction,
            restitution,
        ))
    }

    /// A contact's bodies, each made heavier by what backs it.
    fn with_backing(
        &self,
        scene: &Scene,
        contact: &Contact,
        pair: [ImpactBody; 2],
        together: &[Arrival],
    ) -> [ImpactBody; 2] {
        let speed = contact.normal.dot(pair[0].velocity - pair[1].velocity);
        if speed < GENTLE || scene.is_either_in_heap(contact.bodies) {
            return pair;
        }
        let backed = [0, 1].map(|side| {
            let share = self.share_of_row(scene, contact, contact.bodies[side], speed, together);
            ImpactBody {
                inverse_mass: pair[side].inverse_mass * share,
                inverse_inertia: pair[side].inverse_inertia * share,
                ..pair[side]
            }
        });
        // A row that is crushed between two walls would take any impulse.
        if backed.iter().any(|it| it.inverse_mass > 0.0) {
            backed
        } else {
            pair
        }
    }

    /// A struck body's part of the mass of the row that it heads; zero if that ends on the ground.
    fn share_of_row(
        &self,
        scene: &Scene,
        blow: &Contact,
        first: u32,
        speed: f32,
        together: &[Arrival],
    ) -> f32 {
        let (mut body, mut through) = (first, blow);
        let own = scene.bodies[first].mass();
        let mut total = own;
        for _ in 0..MAX_BACKERS {
            if total == f32::INFINITY {
                return 0.0;
            }
            let Some(next) = self.backing(scene, through, body, speed, together) else {
                break;
            };
            (body, through) = (next.bodies[usize::from(next.bodies[0] == body)], next);
            total += scene.bodies[body].mass();
        }
        own / total
    }

    /// The contact by which a body passes on a blow, if it is held on both sides of the blow's line.
    fn backing<'a>(
        &'a self,
        scene: &'a Scene,
        blow: &Contact,
        body: u32,
        speed: f32,
        together: &[Arrival],
    ) -> Option<&'a Contact> {
        // Each blow on a body of thousands of pieces must not look at them all.
        if scene.bodies[body].is_compound && scene.proxies_of(body).nth(MAX_PIECES).is_some() {
            return None;
        }
        let direction = blow.normal_towards(body);
        let (mut low, mut high, mut found) = (f32::INFINITY, f32::NEG_INFINITY, None);
        for contact in self.all_on(scene, body).take(MAX_PIECES) {
            if !contact.is_solid()
                || contact.normal_towards(body).dot(direction) > -IN_LINE
                || !contact.is_support(scene)
                || together
                    .iter()
                    .any(|it| self.list[it.index as usize].pair == contact.pair)
            {
                continue;
            }
            let (closing, _) = contact.fastest_approach(contact.bodies.map(|it| &scene.bodies[it]));
            if closing > -MAX_PARTING * speed {
                // It pushes the other way, so its lever arms have the other sign.
                let (least, most) = contact.arms_on(body);
                (low, high) = (lesser(low, -most), greater(high, -least));
                found = found.or(Some(contact));
            }
        }
        let (least, most) = blow.arms_on(body);
        found.filter(|_| low - CONTACT_MARGIN <= most && least <= high + CONTACT_MARGIN)
    }
}

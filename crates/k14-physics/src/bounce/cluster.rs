//! The contacts that are solved together for one blow.

use k14_geom::Vec2;
use smallvec::SmallVec;

use super::blow::{allowance, report_push};
use crate::contacts::{Contact, Contacts};
use crate::impulse::{ImpactBody, ImpactContact, collide, foresee};
use crate::scene::Scene;

/// The most contacts that are solved together. The solver sees to the rest of a pile.
pub(super) const MAX_TOGETHER: usize = 12;

/// The contacts and bodies of one impact.
#[derive(Default)]
pub(super) struct Cluster {
    pub contacts: SmallVec<[u32; MAX_TOGETHER]>,
    pub bodies: SmallVec<[u32; MAX_TOGETHER + 1]>,
    /// Whether each contact is struck, or only a support.
    are_struck: SmallVec<[bool; MAX_TOGETHER]>,
    /// Whether it is full, or has reached a crowd.
    pub is_cut_short: bool,
}

impl Cluster {
    pub fn add(&mut self, index: u32, contact: &Contact, is_struck: bool) {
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
        let impact = contact
            .impact(scene, contact.bodies.map(place_of))
            .allowing(allowance(scene, contact));
        if self.are_struck[rank] {
            impact
        } else {
            impact.as_support()
        }
    }

    /// A dead blow across a gap is partly left for the solver, but is reported whole. These are the
    /// impacts with nothing left, if a touch is to begin with such a blow.
    fn whole_blows(
        &self,
        scene: &Scene,
        contacts: &[Contact],
        bodies: &[ImpactBody],
        impacts: &[ImpactContact],
    ) -> Option<SmallVec<[ImpactContact; MAX_TOGETHER]>> {
        let is_partial = |(&index, impact): (&u32, &ImpactContact)| {
            !contacts[index as usize].is_touching
                && impact.leaves_some(bodies, scene.settings.bounce_threshold)
        };
        self.contacts.iter().zip(impacts).any(is_partial).then(|| {
            let mut bodies = SmallVec::<[_; MAX_TOGETHER + 1]>::from_slice(bodies);
            let mut whole: SmallVec<_> = impacts.iter().map(|it| it.allowing(0.0)).collect();
            foresee(&mut bodies, &mut whole, scene.settings.bounce_threshold);
            whole
        })
    }

    /// Exchanges momentum at all its contacts at once.
    pub fn collide(&self, scene: &mut Scene, contacts: &mut Contacts) {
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
            self.bodies.iter().map(at_present).collect();
        let mut impacts: SmallVec<[_; MAX_TOGETHER]> = (0..self.contacts.len())
            .map(|rank| self.impact_at(scene, &contacts.list, rank))
            .collect();
        let whole = self.whole_blows(scene, &contacts.list, &bodies, &impacts);
        collide(&mut bodies, &mut impacts, scene.settings.bounce_threshold);

        for (&index, after) in self.bodies.iter().zip(&bodies) {
            let velocity: Vec2 = after.velocity - lag(scene, index);
            let body = &mut scene.bodies[index];
            if body.is_dynamic() && velocity.is_finite() && after.angular_velocity.is_finite() {
                body.velocity = velocity;
                body.angular_velocity = after.angular_velocity;
            }
        }
        let reported = whole.as_deref().unwrap_or(&impacts);
        for ((&index, impact), whole) in self.contacts.iter().zip(&impacts).zip(reported) {
            let contact = &mut contacts.list[index as usize];
            // How far it had sunk in by now is not to be sprung back.
            if contact.restitution == 0.0 {
                contact.take_up_set(1.0, scene.pace.set_kept);
            }
            if impact.was_pushed() {
                report_push(scene, contacts, index, whole.blow());
            }
        }
    }
}

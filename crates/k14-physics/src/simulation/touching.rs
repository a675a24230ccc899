//! What a body touches at present, and how hard.

use super::state::Simulation;
use crate::body::BodyId;
use crate::contacts::Contact;
use crate::event::{BodyContact, BodyContactPoint};
use crate::scene::Scene;

impl BodyContact {
    fn seen_by(scene: &Scene, contact: &Contact, body: u32) -> Self {
        let own = usize::from(contact.bodies[1] == body);
        let normal = -contact.normal_towards(body);
        Self {
            parties: [own, 1 - own].map(|side| scene.party(contact.proxies[side])),
            normal,
            is_sensor: contact.is_sensor(),
            points: contact.points.map(|point| BodyContactPoint {
                point: contact.in_world(scene, &point),
                separation: point.separation,
                normal_force: point.normal_force,
                friction_force: -normal.perp() * point.friction_force,
            }),
            point_count: contact.point_count,
        }
    }
}

impl Simulation {
    /// What a body touches, asleep or awake: one entry for each pair of convex pieces. It costs in
    /// proportion to the body's own pieces and their neighbours. A stale id touches nothing.
    ///
    /// A contact that an edit has ended is left out at once. One that an edit makes is found by the
    /// next step.
    pub fn contacts_of(&self, id: BodyId) -> impl Iterator<Item = BodyContact> + '_ {
        let scene = &self.scene;
        let body = self.body(id).map(|_| id.index());
        body.into_iter().flat_map(move |body| {
            let contacts = self.contacts.present_on(scene, body);
            contacts.map(move |contact| BodyContact::seen_by(scene, &contact, body))
        })
    }
}

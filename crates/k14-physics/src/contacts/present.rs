//! Reading the contacts between steps.

use super::contact::Contact;
use super::list::Contacts;
use super::touches::touch_at;
use crate::event::{Blow, Touch};
use crate::scene::Scene;

impl Contacts {
    /// One for each contact that touched at the end of the last step, with its present speed and
    /// a step's worth of its force.
    pub fn touching<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = Touch> + 'a {
        let all = self.list.iter().chain(&self.parked);
        all.filter(|contact| contact.is_touching && !scene.either_is_removed(contact.proxies))
            .map(|contact| {
                let point = contact.world_point(scene);
                let mut touch = touch_at(scene, contact.proxies, point, contact.normal);
                let bodies = contact.bodies.map(|body| &scene.bodies[body]);
                let force: f32 = contact.points().iter().map(|it| it.normal_force).sum();
                let (speed, _) = contact.fastest_approach(bodies);
                touch.add_blow(Blow::new(speed, force * scene.pace.dt));
                touch
            })
    }

    /// Copies of a body's touching contacts, brought up to date with any edits.
    pub fn present_on<'a>(&'a self, scene: &'a Scene, body: u32) -> impl Iterator<Item = Contact> {
        self.all_on(scene, body).copied().filter_map(|mut contact| {
            let proxies = contact.proxies;
            if !contact.is_touching || scene.either_is_removed(proxies) || !scene.may_touch(proxies)
            {
                return None;
            }
            if contact.bodies.iter().any(|&it| scene.bodies[it].is_edited) {
                contact.forget_manifold();
            }
            contact.set_material(scene);
            (contact.update(scene).is_none() && contact.point_count > 0).then_some(contact)
        })
    }
}

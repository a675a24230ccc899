//! One contact's part in an impact.

use k14_geom::{greater, lesser};

use crate::contacts::{Contact, Contacts};
use crate::event::Blow;
use crate::scene::Scene;
use crate::settings::TOUCH_DISTANCE;
use crate::strain::lighter_of_uneven;

/// A heavy body is stopped here if it comes faster than this, in m/s.
const LEAST_CRUSHING_SPEED: f32 = 0.25;
/// It may go on by this part of its gap. The solver looks a substep ahead, and must find none to
/// stop.
const GAP_CLOSED: f32 = 0.7;

/// Whether it will close fast within this step, and is bouncy or crushing. A fast bullet is left to
/// the sweep.
#[inline(always)]
pub(super) fn is_struck(scene: &Scene, contact: &Contact) -> bool {
    if !contact.is_solid() {
        return false;
    }
    let bodies = contact.bodies.map(|body| &scene.bodies[body]);
    let (approach, _) = contact.fastest_approach(bodies);
    let threshold = scene.settings.bounce_threshold;
    if approach <= lesser(threshold, LEAST_CRUSHING_SPEED)
        || bodies.iter().any(|body| body.is_fast_bullet)
    {
        return false;
    }
    if contact.restitution > 0.0 && approach > threshold {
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

pub(super) fn is_uneven(scene: &Scene, contact: &Contact) -> bool {
    lighter_of_uneven(contact.bodies.map(|body| &scene.bodies[body])).is_some()
}

/// A speed that will not quite close its gap in this step, whatever gravity adds, in m/s.
pub(super) fn allowance(scene: &Scene, contact: &Contact) -> f32 {
    let dt = scene.pace.dt;
    greater(
        0.0,
        GAP_CLOSED * contact.separation() / dt - scene.settings.gravity.length() * dt,
    )
}

/// A push begins a touch, even if the pair bounces clear.
pub(super) fn report_push(scene: &Scene, contacts: &mut Contacts, index: u32, blow: Blow) {
    let contact = &mut contacts.list[index as usize];
    if !contact.is_touching {
        contact.is_touching = true;
        let point = contact.world_point(scene);
        let touches = &mut contacts.touches;
        if let Some(touch) = touches.begin(scene, contact.proxies, point, contact.normal) {
            touches.add_blow(touch, blow);
        }
    }
}

/// One frictionless impulse at the point that closes fastest, which cannot add energy.
pub(super) fn bounce_alone(scene: &mut Scene, contacts: &mut Contacts, index: u32) {
    let contact = &contacts.list[index as usize];
    let bodies @ [a, b] = contact.bodies.map(|body| &scene.bodies[body]);
    let (approach, point) = contact.fastest_approach(bodies);
    if contact.restitution == 0.0 || approach <= scene.settings.bounce_threshold {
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
    report_push(scene, contacts, index, Blow::new(approach, impulse));
}

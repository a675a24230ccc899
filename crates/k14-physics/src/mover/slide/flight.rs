//! Moving through the air, as far as a landing.

use k14_geom::Vec2;

use super::gait::{Journey, Walker};
use super::glide::{MAX_SURFACES, clipped, goes_into};
use super::space::Contact;

/// A wall that overhangs by less than this (as a sine) turns no push into a fall. A round figure
/// meets the corners of a tiled wall at such angles.
const UPRIGHT: f32 = 0.2;

/// Whether a fall may end on the edge of a step.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Edges {
    Catch,
    Shed,
}

impl Walker<'_> {
    /// Moves until it lands. Returns how far across it had still to go then.
    pub(super) fn fly(self, journey: &mut Journey, mut motion: Vec2, edges: Edges) -> f32 {
        let (up, across) = (self.gait.up, self.gait.across());
        let is_falling = motion.dot(up) < 0.0;
        let heading = across * motion.dot(across);
        // Sliding down a slope moves it across too, but that does not carry on over the ground.
        let mut distance = motion.dot(across);
        let mut last: Option<Contact> = None;
        for _ in 0..MAX_SURFACES {
            let Some(stop) = self.space.cast(journey.position, motion) else {
                journey.position += motion;
                break;
            };
            let contact = stop.contact;
            journey.position = contact.position;
            journey.contacts.push(contact);
            distance *= 1.0 - stop.fraction;
            let is_caught = || {
                edges == Edges::Catch
                    && is_falling
                    && heading.dot(contact.normal) <= 0.0
                    && self.is_step(contact, self.feet(contact.position))
            };
            if self.gait.is_walkable(contact.normal) || is_caught() {
                journey.ground = Some(contact);
                return distance;
            }

            motion = clipped(
                self.checked(motion * (1.0 - stop.fraction), contact.normal),
                contact.normal,
            );
            journey.velocity = self.checked(journey.velocity, contact.normal);
            if let Some(last) = last.filter(|last| goes_into(motion, last.normal)) {
                journey.velocity = Vec2::ZERO;
                // Two steep sides that stop a fall are as good as level ground.
                let upper = if last.normal.dot(up) > contact.normal.dot(up) {
                    last
                } else {
                    contact
                };
                journey.ground = (is_falling && upper.normal.dot(up) > 0.0).then_some(Contact {
                    normal: up,
                    ..contact
                });
                break;
            }
            last = Some(contact);
        }
        0.0
    }

    /// What a wall, a steep slope or a ceiling leaves of a velocity.
    ///
    /// Plain sliding would turn a push at a steep slope into a climb. Here the slope takes from the
    /// part across, and leaves the part up or down alone. So a jump goes no higher for it, and a
    /// fall goes on gathering speed whatever the caller does with the other part. Sliding that
    /// fall along a slope of angle θ then gives the true acceleration, g sin θ.
    fn checked(self, velocity: Vec2, normal: Vec2) -> Vec2 {
        let (up, across) = (self.gait.up, self.gait.across());
        if normal.dot(up) < -UPRIGHT {
            return clipped(velocity, normal);
        }
        let (rise, run) = (velocity.dot(up), velocity.dot(across));
        if run * normal.dot(across) >= 0.0 || velocity.dot(normal) >= 0.0 {
            velocity
        } else if rise > 0.0 {
            up * rise - across * (rise * normal.dot(up) / normal.dot(across))
        } else {
            up * rise
        }
    }
}

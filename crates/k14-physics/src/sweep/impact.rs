//! Carrying out one predicted impact: reporting it, and giving the bodies in it new paths.

use k14_geom::{Aabb, Angle, Vec2, greater, lesser};
use smallvec::{SmallVec, smallvec};

use super::meeting::{Meeting, room_beside};
use super::paths::Paths;
use super::search::{CORE_FIT, Impact, ImpactQueue, Probe, first_probe};
use crate::body::Upset;
use crate::contacts::{Contacts, FreshTouch};
use crate::event::Blow;
use crate::impulse::{ImpactBody, ImpactContact, collide};
use crate::path::{Path, spin_allowance};
use crate::scene::Scene;
use crate::settings::{CONTACT_MARGIN, STILL_SPEED, TOUCH_DISTANCE};

/// A body wedged so that it has this many [`Path::jolts`] in one step waits out the rest of the
/// step. A heavy one that ploughs through light ones is hardly jolted at all.
const MAX_JOLTS: f32 = 128.0;
/// Closing slower than this is only rounding, in m/s.
const LEAST_APPROACH: f32 = 1e-3;
/// A bullet that comes faster than this at something that it touches has hit it again, in m/s.
const LEAST_REBOUND_SPEED: f32 = 1.0;

/// All that an impact reads and changes.
pub(super) struct Resolver<'a> {
    pub scene: &'a mut Scene,
    pub contacts: &'a mut Contacts,
    pub paths: &'a mut Paths,
    pub queue: &'a mut ImpactQueue,
    pub dt: f32,
}

impl Resolver<'_> {
    pub fn resolve(&mut self, impact: Impact) {
        let scene = &*self.scene;
        let paths = impact
            .proxies
            .map(|proxy| self.paths.of(scene, scene.broadphase.proxies[proxy].body));
        if paths.map(|path| path.impacts) != impact.path_impacts {
            return;
        }
        let time = impact.time();
        let meeting = Meeting::at(scene, impact.proxies, paths, time, CONTACT_MARGIN);
        let is_sensor = scene.either_is_sensor(impact.proxies);
        let is_one_way = scene.is_one_way(impact.proxies);
        if is_one_way && self.lets_through(&impact, meeting.as_ref()) {
            return self.contacts.record_passage(scene, impact.proxies);
        }
        if !is_sensor
            && impact.probe == Probe::Surface
            && let Some(meeting) = &meeting
            && meeting.approach(scene) > LEAST_APPROACH
            && self.hold_up(meeting, time, None)
        {
            return;
        }
        let scene = &*self.scene;
        let mut is_closing = false;
        let mut touch = None;
        if let Some(meeting) = &meeting {
            let approach = meeting.approach(scene);
            // Each hit of a bullet is an event, even on a collider that it has hit already in this
            // step.
            let is_rebound = paths
                .iter()
                .any(|path| scene.bodies[path.body].is_fast_bullet)
                && !is_sensor
                && approach > LEAST_REBOUND_SPEED
                && impact.probe == Probe::Surface;
            // What is on its way out through the top of a platform begins no touch.
            let is_leaving = is_one_way && approach <= -STILL_SPEED;
            // A contact begins the touch of what is held up, or has been solved. It knows the blow.
            let is_held_up = |path: &Path| scene.bodies[path.body].upset == Upset::HeldUp;
            let is_waiting = !is_sensor
                && match impact.probe {
                    Probe::Surface => approach <= LEAST_APPROACH && paths.iter().any(is_held_up),
                    Probe::Core => first_probe(self.contacts, impact.proxies) == Probe::Core,
                };
            if !(is_leaving || is_waiting) {
                touch = self.report(meeting, time, is_rebound);
            }
            is_closing = approach > LEAST_APPROACH;
        }
        if is_sensor || paths.iter().any(|path| path.jolts >= MAX_JOLTS) {
            return;
        }
        match (impact.probe, &meeting) {
            (Probe::Surface, Some(meeting)) if is_closing => {
                self.exchange_momentum(meeting, touch, time, None);
            }
            // They graze, slide or part. They may yet turn into each other, so the core is watched
            // from here on.
            (Probe::Surface, _) => {
                self.queue.predict(
                    self.scene,
                    impact.proxies,
                    paths.each_ref(),
                    time,
                    Probe::Core,
                );
            }
            (Probe::Core, _) => self.stop_core(&impact, paths, meeting, touch),
        }
    }

    /// For an impact on a one-way platform. A core is watched only once the platform holds.
    fn lets_through(&self, impact: &Impact, meeting: Option<&Meeting>) -> bool {
        let (scene, time) = (&*self.scene, impact.time());
        match impact.probe {
            Probe::Surface => !match meeting {
                Some(it) => it.is_held(scene, self.contacts, self.paths, time),
                // It has come to a seam.
                None => self.contacts.is_held_by_next_link(scene, impact.proxies),
            },
            Probe::Core => meeting.is_some_and(|it| !it.is_on_upper_side(scene, time)),
        }
    }

    /// The piece is left sunk in, for its contact to ease out. Lifting it out here could put it
    /// through something else.
    fn stop_core(
        &mut self,
        impact: &Impact,
        paths: [Path; 2],
        surface: Option<Meeting>,
        touch: Option<FreshTouch>,
    ) {
        let [own, other] = impact.proxies;
        let time = impact.time();
        let Some((core, radius)) = Meeting::of_core(self.scene, impact.proxies, paths, time) else {
            return;
        };
        if !core.is_on_upper_side(self.scene, time) {
            return;
        }
        // A core that is buried in a neighbour has met a seam, unless the contact pushes that way
        // too.
        let room = room_beside(self.scene, self.paths, impact.proxies, time, radius);
        let normal = core.manifold.normal();
        let is_open = surface.is_some_and(|it| it.normal_towards(own).dot(normal) > 0.0);
        if is_open || room > 0.0 || self.scene.piece(other).shape().points().len() < 3 {
            // It gets back the room that its core gave up, so that it cannot creep through. In a
            // sharp corner, or against a wall, that must not put it through the other side.
            let given_up = 2.0 * (1.0 - CORE_FIT) * radius;
            let back = normal
                * if room > 0.0 {
                    lesser(given_up, 0.5 * room)
                } else {
                    given_up
                };
            if !self.hold_up(&core, time, Some(back)) {
                self.exchange_momentum(&core, touch, time, Some(back));
            }
        }
    }

    /// Returns the touch, if it is fresh. That then has its speed, and awaits its impulse.
    fn report(&mut self, meeting: &Meeting, time: f32, is_rebound: bool) -> Option<FreshTouch> {
        let (point, normal) = (meeting.point(), meeting.manifold.normal());
        let touch =
            self.contacts
                .record_impact(self.scene, meeting.proxies, point, normal, is_rebound)?;
        let bodies = meeting
            .paths
            .each_ref()
            .map(|path| self.body_at(path, time));
        let speed = meeting.contact(self.scene, [0, 1]).approach(&bodies);
        self.contacts.touches.add_blow(touch, Blow::new(speed, 0.0));
        Some(touch)
    }

    /// Applies the impulse, and starts and searches a new path for each side that it can move. If B
    /// is a core, it is moved `back`, and struck alone.
    fn exchange_momentum(
        &mut self,
        meeting: &Meeting,
        touch: Option<FreshTouch>,
        time: f32,
        back: Option<Vec2>,
    ) {
        // A bullet that rides a belt, or rolls, presses on it with the whole step's weight.
        let is_riding = self.scene.material_of(meeting.proxies).is_surfaced()
            && meeting.approach(self.scene) < LEAST_REBOUND_SPEED;
        let body_of = |path: &Path| {
            if is_riding {
                ImpactBody::of(&self.scene.bodies[path.body])
            } else {
                self.body_at(path, time)
            }
        };
        let mut bodies: SmallVec<[ImpactBody; 4]> = meeting.paths.iter().map(body_of).collect();
        let mut contacts: SmallVec<[ImpactContact; 2]> =
            smallvec![meeting.contact(self.scene, [0, 1])];
        let mut touches: SmallVec<[Option<FreshTouch>; 2]> = smallvec![touch];
        let inverse_masses = [bodies[0].inverse_mass, bodies[1].inverse_mass];
        if let Some(fixed) = inverse_masses.iter().position(|&it| it == 0.0)
            && back.is_none()
        {
            let moving = 1 - fixed;
            let path = &meeting.paths[moving];
            for other in meeting.others_of(self.scene, self.paths, path, time) {
                if !other.is_held(self.scene, self.contacts, self.paths, time) {
                    continue;
                }
                let ground = usize::from(other.paths[0].body == path.body);
                let mut ends = [moving; 2];
                ends[ground] = bodies.len();
                bodies.push(self.body_at(&other.paths[ground], time));
                contacts.push(other.contact(self.scene, ends));
                touches.push(self.report(&other, time, false));
            }
        }
        collide(
            &mut bodies,
            &mut contacts,
            self.scene.settings.bounce_threshold,
        );
        for (touch, contact) in touches.into_iter().zip(&contacts) {
            if let Some(touch) = touch {
                self.contacts.touches.add_blow(touch, contact.blow());
            }
        }
        let is_parting =
            -contacts[0].approach(&bodies) > self.scene.settings.gravity.length() * self.dt;

        let movable_sides = (0..2).filter(|&side| inverse_masses[side] > 0.0);
        for side in movable_sides.clone() {
            let old = &meeting.paths[side];
            let shift = back.filter(|_| side == 1).unwrap_or_default();
            let start = old.center_pose_at(time).translated(shift);
            let from_impact = Path {
                start_time: time,
                start,
                impacts: old.impacts + 1,
                jolts: old.jolts + inverse_masses[side] / (inverse_masses[0] + inverse_masses[1]),
                is_falling: is_parting && self.is_falling(old),
                is_swept: true,
                ..*old
            };
            self.redirect(from_impact, &bodies[side]);
        }
        // Both must be on their new paths before either is searched.
        self.scene.broadphase.commit();
        let paths = meeting.paths.map(|old| self.paths.of(self.scene, old.body));
        // Two convex pieces that part along straight lines cannot meet again.
        let keeps_its_shape = |side: usize| {
            let center = self.scene.bodies[paths[side].body].local_center;
            paths[side].turn == Angle::ZERO
                || self.scene.piece(meeting.proxies[side]).shape().points() == [center]
        };
        let opening = (paths[1].travel - paths[0].travel).dot(meeting.manifold.normal());
        let has_parted = back.is_none() && opening > TOUCH_DISTANCE && (0..2).all(keeps_its_shape);
        let parted = has_parted.then_some(meeting.proxies);
        for side in movable_sides {
            self.queue
                .search(self.scene, self.contacts, self.paths, &paths[side], parted);
        }
    }

    fn body_at(&self, path: &Path, time: f32) -> ImpactBody {
        let body = &self.scene.bodies[path.body];
        ImpactBody {
            velocity: body.velocity - self.fall_after(path, time).in_stored,
            ..ImpactBody::of(body)
        }
    }

    /// Whether gravity is speeding a body up, or something holds it. In free fall its final
    /// velocity is ahead of its mean one by nearly half a step's worth.
    fn is_falling(&self, path: &Path) -> bool {
        if path.impacts > 0 {
            return path.is_falling;
        }
        let body = &self.scene.bodies[path.body];
        let fall = self.scene.fall_of(body);
        let ahead = body.velocity - path.travel / self.dt;
        ahead.dot(fall) > 0.125 * self.dt * fall.length_squared()
    }

    /// What gravity adds between `time` and the end of the step. Bouncing that too would change how
    /// high a ball comes back.
    fn fall_after(&self, path: &Path, time: f32) -> Fall {
        let body = &self.scene.bodies[path.body];
        let fall = self.scene.fall_of(body) * f32::from(self.is_falling(path));
        let seconds = self.dt * (1.0 - time);
        // A stored velocity is the last substep's mean, so it lacks half a substep.
        let lag = 0.5 * self.scene.pace.substep(body.refinement);
        Fall {
            in_path: fall * (0.5 * seconds),
            in_stored: fall * (seconds - lag),
        }
    }

    /// Sends a body on from the start of `from`, with the velocities that the impact has left it.
    fn redirect(&mut self, from: Path, after: &ImpactBody) {
        let limits = self.scene.settings.speed_limits(self.dt);
        let within = |value: f32, limit: f32| greater(-limit, lesser(limit, value));
        let limited = |velocity: Vec2| {
            Vec2::new(
                within(velocity.x, limits.linear.x),
                within(velocity.y, limits.linear.y),
            )
        };
        let fall = self.fall_after(&from, from.start_time);
        let max_spin = limits.angular * spin_allowance(&self.scene.bodies[from.body]);
        let angular_velocity = within(after.angular_velocity, max_spin);
        let moving_time = if from.jolts < MAX_JOLTS { self.dt } else { 0.0 };
        let path = Path {
            travel: limited(after.velocity + fall.in_path) * moving_time,
            turn: Angle::radians(angular_velocity * moving_time),
            ..from
        };
        self.scene.wake(path.body);
        let body = &mut self.scene.bodies[path.body];
        body.velocity = limited(after.velocity + fall.in_stored);
        body.angular_velocity = angular_velocity;
        body.upset = Upset::Deflected;
        // Its room was measured at the end of the old path.
        body.room = Aabb::EMPTY;
        if body.joint_count > 0 {
            // This may dislocate its joints.
            self.scene.review_strain(path.body);
        }
        self.paths.set(path);
        self.scene.move_along(&path, |_| false);
    }
}

/// What is added to a velocity, in m/s.
struct Fall {
    /// To its mean over the rest of the step.
    in_path: Vec2,
    /// To the one that the body is left with.
    in_stored: Vec2,
}

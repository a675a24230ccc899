//! Carrying out one predicted impact: reporting it, and giving the bodies in it new paths.

use k14_geom::{Angle, Manifold, Vec2, greater, lesser};

use super::impulse::{ImpactBody, approach, collide};
use super::paths::Paths;
use super::search::{Impact, ImpactQueue, Probe};
use crate::contacts::Contacts;
use crate::path::Path;
use crate::scene::Scene;
use crate::settings::{CONTACT_MARGIN, LEAST_BOUNCE_SPEED};

/// A body wedged so that it has this many impacts in one step waits out the rest of the step.
const MAX_IMPACTS: u32 = 128;
/// Closing slower than this is only rounding, in m/s.
const LEAST_APPROACH: f32 = 1e-3;

/// All that an impact reads and changes.
pub(super) struct Resolver<'a> {
    pub scene: &'a mut Scene,
    pub contacts: &'a mut Contacts,
    pub paths: &'a mut Paths,
    pub queue: &'a mut ImpactQueue,
    pub dt: f32,
}

/// The two sides of an impact at its time, as a contact's A and B.
struct Sides {
    proxies: [u32; 2],
    paths: [Path; 2],
    /// B is in its image nearest to A.
    bodies: [ImpactBody; 2],
    manifold: Option<Manifold>,
}

impl Resolver<'_> {
    pub fn resolve(&mut self, impact: Impact) {
        let scene = &*self.scene;
        let [swept, other] = impact
            .proxies
            .map(|proxy| self.paths.of(scene, scene.broadphase.proxies[proxy].body));
        if [swept.impacts, other.impacts] != impact.path_impacts {
            return;
        }
        let sides = self.sides_at(&impact, [swept, other]);
        let is_sensor = scene.either_is_sensor(sides.proxies);
        let mut is_closing = false;
        if let Some(manifold) = &sides.manifold {
            let approach = approach(&sides.bodies, manifold);
            // Each hit of a bullet is an event, even on a collider that it has hit already in this
            // step.
            let is_rebound = sides
                .paths
                .iter()
                .any(|path| scene.bodies[path.body].is_fast_bullet)
                && !is_sensor
                && approach.speed > LEAST_BOUNCE_SPEED
                && impact.probe == Probe::Surface;
            self.contacts.record_impact(
                scene,
                sides.proxies,
                approach.point,
                manifold.normal(),
                is_rebound,
            );
            is_closing = approach.speed > LEAST_APPROACH;
        }
        if is_sensor || swept.impacts >= MAX_IMPACTS {
            return;
        }
        if let Some(manifold) = &sides.manifold
            && (is_closing || impact.probe == Probe::Core)
        {
            self.exchange_momentum(&impact, &sides, manifold);
        } else if impact.probe == Probe::Surface {
            // They graze, slide or part. They may yet turn into each other, so the core is watched
            // from here on.
            self.queue.predict(
                scene,
                impact.proxies,
                [&swept, &other],
                impact.time(),
                Probe::Core,
            );
        }
    }

    /// `paths` are in the order of the impact's proxies.
    fn sides_at(&self, impact: &Impact, mut paths: [Path; 2]) -> Sides {
        let scene = &*self.scene;
        let time = impact.time();
        let proxies = scene.in_contact_order(impact.proxies);
        if proxies != impact.proxies {
            paths.reverse();
        }
        let place = |path: &Path, shift: Vec2| {
            let body = &scene.bodies[path.body];
            let moving = ImpactBody {
                center: path.center_at(time) + shift,
                velocity: path.travel / self.dt,
                angular_velocity: path.turn.to_radians() / self.dt,
                inverse_mass: body.inverse_mass,
                inverse_inertia: body.inverse_inertia,
            };
            (path.pose_at(body, time).translated(shift), moving)
        };
        let [path_a, path_b] = &paths;
        let (pose_a, body_a) = place(path_a, Vec2::ZERO);
        let (pose_b, body_b) = place(path_b, scene.shift_between(proxies));
        let [piece_a, piece_b] = proxies.map(|proxy| scene.piece(proxy));
        Sides {
            proxies,
            paths,
            bodies: [body_a, body_b],
            manifold: piece_a.manifold(pose_a, piece_b, pose_b, CONTACT_MARGIN),
        }
    }

    /// Applies the impulse, and starts and searches a new path for each side that it can move.
    fn exchange_momentum(&mut self, impact: &Impact, sides: &Sides, manifold: &Manifold) {
        let late_gravity = sides.paths.each_ref().map(|path| self.late_gravity(path));
        let mut bodies = sides.bodies;
        for (side, moving) in bodies.iter_mut().enumerate() {
            if moving.inverse_mass > 0.0 {
                let body = &self.scene.bodies[sides.paths[side].body];
                moving.velocity = body.velocity - late_gravity[side];
                moving.angular_velocity = body.angular_velocity;
            }
        }
        let [collider_a, collider_b] = sides.proxies.map(|proxy| self.scene.collider_of(proxy));
        collide(&mut bodies, manifold, collider_a.mix(collider_b));

        // By the time that its core arrives, the swept piece has sunk in. It is put back on the
        // surface.
        let separation = match impact.probe {
            Probe::Core => lesser(0.0, manifold.separation()),
            Probe::Surface => 0.0,
        };
        let ways_out = if sides.proxies == impact.proxies {
            [manifold.normal() * separation, Vec2::ZERO]
        } else {
            [Vec2::ZERO, manifold.normal() * -separation]
        };

        let time = impact.time();
        let movable_sides = (0..bodies.len()).filter(|&side| bodies[side].inverse_mass > 0.0);
        for side in movable_sides.clone() {
            let old = &sides.paths[side];
            let from_impact = Path {
                start_time: time,
                start: old.center_pose_at(time).translated(ways_out[side]),
                ..*old
            };
            self.redirect(from_impact, &bodies[side], late_gravity[side]);
        }
        // Both must be on their new paths before either is searched.
        self.scene.broadphase.commit();
        for side in movable_sides {
            let path = self.paths.of(self.scene, sides.paths[side].body);
            self.queue
                .search(self.scene, self.contacts, self.paths, &path);
        }
    }

    /// The part of a swept body's velocity that its path does not show.
    ///
    /// A path has the step's mean velocity. Over `n` substeps gravity adds `g dt` to the final
    /// velocity but only `g dt (n + 1) / 2n` to the mean. The rest, `g dt (n - 1) / 2n`, is set
    /// aside during an impact and given back after it. Bouncing that too would give a falling ball
    /// more speed than its fall had earned.
    fn late_gravity(&self, path: &Path) -> Vec2 {
        let settings = &self.scene.settings;
        let substeps = f32::from(settings.substeps);
        let gravity_scale = self.scene.bodies[path.body].properties.gravity_scale;
        settings.gravity
            * (self.dt * (substeps - 1.0) / (2.0 * substeps))
            * gravity_scale
            * f32::from(path.is_swept)
    }

    /// Sends a body on from the start of `from`, with the velocities that the impact has left it.
    fn redirect(&mut self, from: Path, after: &ImpactBody, late_gravity: Vec2) {
        let limits = self.scene.settings.speed_limits(self.dt);
        let within = |value: f32, limit: f32| greater(-limit, lesser(limit, value));
        let limited = |velocity: Vec2| {
            Vec2::new(
                within(velocity.x, limits.linear.x),
                within(velocity.y, limits.linear.y),
            )
        };
        let velocity = limited(after.velocity);
        let angular_velocity = within(after.angular_velocity, limits.angular);
        let impacts = from.impacts + 1;
        let moving_time = if impacts < MAX_IMPACTS { self.dt } else { 0.0 };
        let path = Path {
            travel: velocity * moving_time,
            turn: Angle::radians(angular_velocity * moving_time),
            impacts,
            is_swept: true,
            ..from
        };
        self.scene.wake(path.body);
        let body = &mut self.scene.bodies[path.body];
        body.velocity = limited(velocity + late_gravity);
        body.angular_velocity = angular_velocity;
        self.paths.set(path);
        // Its clearance was measured at the end of the old path, so it is taken to be used up.
        self.scene.move_along(&path, f32::INFINITY);
    }
}

//! Carrying out one predicted impact.

use k14_geom::{Angle, Vec2, greater, lesser};

use super::impulse::{Striker, approach, collide};
use super::{Forecast, Path, Sweeps};
use crate::contacts::Contacts;
use crate::settings::{CONTACT_MARGIN, LEAST_BOUNCE_SPEED};
use crate::simulation::Scene;

/// A body wedged so that it bounces this often in one step waits out the rest of the step.
const MAX_BENDS: u32 = 128;
/// Closing slower than this is only rounding, in m/s.
const LEAST_APPROACH: f32 = 1e-3;

impl Sweeps {
    pub(super) fn resolve(
        &mut self,
        scene: &mut Scene,
        contacts: &mut Contacts,
        forecast: Forecast,
    ) {
        let swept = forecast
            .parts
            .map(|part| self.path(scene, scene.broadphase.parts[part].body));
        if swept.map(|path| path.bends) != forecast.bends {
            return;
        }
        // From here on the parts are in a contact's order, in which a chain's link comes first.
        let time = f32::from_bits(forecast.time);
        let own = usize::from(scene.goes_second(forecast.parts[0], forecast.parts[1]));
        let (parts, paths) = (
            [forecast.parts[own], forecast.parts[1 - own]],
            [swept[own], swept[1 - own]],
        );
        let shifts = [Vec2::ZERO, scene.shift_between(parts)];
        let [pose_a, pose_b] = [0, 1].map(|side| {
            paths[side]
                .pose_at(&scene.bodies[paths[side].body], time)
                .translated(shifts[side])
        });
        let [piece_a, piece_b] = parts.map(|part| scene.piece(&scene.broadphase.parts[part]));
        let is_sensor = parts
            .iter()
            .any(|&part| scene.collider_of(part).is_sensor());
        let mut sides = [0, 1].map(|side| {
            let (path, body) = (&paths[side], &scene.bodies[paths[side].body]);
            Striker {
                center: path.center_at(time) + shifts[side],
                velocity: path.travel / self.dt,
                spin: path.turn.to_radians() / self.dt,
                inverse_mass: body.inverse_mass,
                inverse_inertia: body.inverse_inertia,
            }
        });

        let manifold = piece_a.manifold(pose_a, piece_b, pose_b, CONTACT_MARGIN);
        let mut is_closing = false;
        if let Some(manifold) = &manifold {
            let (speed, point) = approach(&sides, manifold);
            let is_bullet = paths.iter().any(|path| scene.bodies[path.body].is_flying);
            let is_rebound =
                is_bullet && !is_sensor && speed > LEAST_BOUNCE_SPEED && !forecast.is_core;
            contacts.strike(scene, parts, point, manifold.normal(), is_rebound);
            is_closing = speed > LEAST_APPROACH;
        }
        if is_sensor
            || paths
                .iter()
                .any(|path| path.bends >= MAX_BENDS && path.body == swept[0].body)
        {
            return;
        }
        let Some(manifold) = manifold.filter(|_| is_closing || forecast.is_core) else {
            if !forecast.is_core {
                self.forecast(scene, forecast.parts, [&swept[0], &swept[1]], time, true);
            }
            return;
        };

        // A path has the step's mean velocity. Gravity's last part is set aside and given back after the impact.
        let substeps = f32::from(scene.settings.substeps);
        let late_gravity = scene.settings.gravity * (self.dt * (substeps - 1.0) / (2.0 * substeps));
        let set_aside = paths.map(|path| {
            late_gravity * scene.bodies[path.body].traits.gravity_scale * f32::from(path.is_swept)
        });
        for (side, striker) in sides
            .iter_mut()
            .enumerate()
            .filter(|(_, striker)| striker.inverse_mass > 0.0)
        {
            let body = &scene.bodies[paths[side].body];
            (striker.velocity, striker.spin) = (body.velocity - set_aside[side], body.spin);
        }
        let (friction, restitution) = scene.collider_of(parts[0]).mix(scene.collider_of(parts[1]));
        collide(&mut sides, &manifold, friction, restitution);

        let sunk = if forecast.is_core {
            lesser(0.0, manifold.separation())
        } else {
            0.0
        };
        let way_out = manifold.normal() * if own == 0 { sunk } else { -sunk };
        let moved = [0, 1]
            .into_iter()
            .filter(|&side| sides[side].inverse_mass > 0.0);
        for side in moved.clone() {
            let start =
                paths[side]
                    .at(time)
                    .translated(if side == own { way_out } else { Vec2::ZERO });
            self.bend(
                scene,
                Path {
                    since: time,
                    start,
                    ..paths[side]
                },
                &sides[side],
                set_aside[side],
            );
        }
        scene.broadphase.commit();
        moved.for_each(|side| self.search(scene, contacts, self.path(scene, paths[side].body)));
    }

    fn bend(&mut self, scene: &mut Scene, from: Path, after: &Striker, set_aside: Vec2) {
        let [across, up, about] = scene.settings.speed_limits(self.dt);
        let within = |value: f32, limit: f32| greater(-limit, lesser(limit, value));
        let limited =
            |velocity: Vec2| Vec2::new(within(velocity.x, across), within(velocity.y, up));
        let (velocity, spin) = (limited(after.velocity), within(after.spin, about));
        let dt = if from.bends + 1 < MAX_BENDS {
            self.dt
        } else {
            0.0
        };
        let path = Path {
            travel: velocity * dt,
            turn: Angle::radians(spin * dt),
            bends: from.bends + 1,
            is_swept: true,
            ..from
        };
        scene.wake(path.body);
        let body = &mut scene.bodies[path.body];
        (body.velocity, body.spin) = (limited(velocity + set_aside), spin);
        self.set_path(path);
        scene.follow(&path, f32::INFINITY);
    }
}

//! Predicting the impacts on one body's path.

use std::cmp::Reverse;

use k14_geom::{Segment, Shape, Vec2, lesser, time_of_impact};

use super::{Forecast, Path, Sweeps};
use crate::broadphase::Layer;
use crate::contacts::Contacts;
use crate::simulation::Scene;
use crate::solver::Seat;

/// The core that must never pass through anything, as a part of a piece's inner radius.
const CORE_SIZE: f32 = 0.3;

impl Sweeps {
    pub(super) fn search(&mut self, scene: &Scene, contacts: &Contacts, path: Path) {
        let body = &scene.bodies[path.body];
        let layers: &[Layer] = match (body.traits.is_bullet, path.bends) {
            (true, _) => &Layer::ALL,
            (false, 0) => &[Layer::Static, Layer::Kinematic],
            // The bullets searched its old path, not this one.
            (false, _) => &[Layer::Static, Layer::Kinematic, Layer::Bullet],
        };
        for own in scene.parts_of(path.body) {
            let part = &scene.broadphase.parts[own];
            for &layer in layers
                .iter()
                .filter(|&&layer| !scene.broadphase.tree(layer).is_empty())
            {
                scene
                    .broadphase
                    .tree(layer)
                    .query(part.fat, part.mask, |found| {
                        let other = self.path(scene, scene.broadphase.parts[found.tag].body);
                        // At the start two bullets would each find the other.
                        let is_found_twice = layer == Layer::Bullet
                            && path.bends == 0
                            && other.is_swept
                            && found.tag < own;
                        let parts = [own, found.tag];
                        if !is_found_twice
                            && may_meet(scene, parts, [&path, &other])
                            && scene.may_touch(parts)
                        {
                            let is_solved = path.bends + other.bends == 0
                                && !body.is_flying
                                && contacts
                                    .find(parts)
                                    .is_some_and(|contact| contact.seat != Seat::NONE);
                            self.forecast(scene, parts, [&path, &other], path.since, is_solved);
                        }
                    });
            }
        }
    }

    /// Queues the first touch of two parts after `from`, if there is one. Where the surfaces touch already, or the
    /// solver has them in hand, only the first part's core is watched.
    pub(super) fn forecast(
        &mut self,
        scene: &Scene,
        parts: [u32; 2],
        paths: [&Path; 2],
        from: f32,
        is_core: bool,
    ) {
        let [own, other] = parts.map(|part| scene.piece(&scene.broadphase.parts[part]));
        let [own_body, other_body] = paths.map(|path| &scene.bodies[path.body]);
        let core;
        let shape = if is_core {
            let (center, radius) = own.core();
            let Ok(circle) =
                Shape::capsule(center, center, CORE_SIZE * k14_geom::greater(radius, 1e-3))
            else {
                return;
            };
            core = circle;
            &core
        } else {
            own.shape()
        };
        let own_motion = paths[0].motion_from(own_body, from, Vec2::ZERO);
        let other_motion = paths[1].motion_from(other_body, from, scene.shift_between(parts));
        if let Some(hit) = time_of_impact(shape, own_motion, other.shape(), other_motion)
            .filter(|hit| !(is_core && hit.started_inside))
        {
            let time = lesser(1.0, from + hit.fraction * (1.0 - from))
                .abs()
                .to_bits();
            self.forecasts.push(Reverse(Forecast {
                time,
                parts,
                is_core,
                bends: paths.map(|path| path.bends),
            }));
        }
    }
}

/// A quick, generous test with a circle round the swept body.
#[inline]
fn may_meet(scene: &Scene, parts: [u32; 2], [own, other]: [&Path; 2]) -> bool {
    let (own_body, other_body) = (&scene.bodies[own.body], &scene.bodies[other.body]);
    let (shift, reach) = (scene.shift_between(parts), 1.001 * own_body.reach + 1e-3);
    if other_body.is_dynamic() {
        let apart = |time: f32| other.center_at(time) + shift - own.center_at(time);
        let limit = reach + other_body.reach;
        return Segment::new(apart(own.since), apart(1.0))
            .nearest(Vec2::ZERO)
            .length_squared()
            <= limit * limit;
    }
    // Terrain and machinery can be huge, so a circle round them would rule nothing out.
    let turn = other.turn.to_radians().abs();
    let start = other
        .pose_at(other_body, own.since)
        .translated(shift)
        .to_local(own.start.position);
    let drift = own.travel.length()
        + other.travel.length()
        + turn * (start - other_body.local_center).length();
    let piece = scene.piece(&scene.broadphase.parts[parts[1]]);
    piece
        .shape()
        .project(k14_geom::Pose::IDENTITY, start)
        .distance
        <= reach + drift * (1.0 + turn)
}

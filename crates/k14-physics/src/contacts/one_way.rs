//! One-way platforms: whether a platform holds the *rider* that has met it.
//!
//! It takes hold if the contact is on its upper side, and the rider is no deeper than it could have
//! got by coming from above. It then holds at any depth, until the contact has gone round to its
//! side. A rider that overlaps it and is not held is *passing*, and must be back on top before it
//! can be held.
//!
//! The narrowphase lets go. Taking hold needs a look at the rider's other contacts, so it is done
//! afterwards, on one thread.

use k14_geom::{Manifold, Pose, Shape, Vec2, greater, lesser, penetration};

use super::contact::{Contact, Response};
use super::list::Contacts;
use super::manifold::{UPPER_SIDE, is_on_upper_side};
use crate::body::FAST_TRAVEL;
use crate::path::Drift;
use crate::piece::Piece;
use crate::scene::Scene;
use crate::settings::{CONTACT_MARGIN, STILL_SPEED, TOUCH_DISTANCE};

/// A corner or a curve takes hold only within 60° of `up`. Lower down, it is met from the side.
const UPPER_CORNER: f32 = 0.5;
/// A normal this near (as a sine) to square with an edge is that edge's.
const SQUARE: f32 = 0.01;
/// An overlap that is only rounding, in metres.
const ROUNDING: f32 = 1e-3;

/// How two pieces came to be where they are.
#[derive(Clone, Copy)]
pub(super) enum Approach<'a> {
    /// By a step, in which each body moved by its entry.
    Stepped(&'a [Drift]),
    /// By an edit, which has no path.
    Placed,
    /// By an edit, when they were touching at this depth in metres.
    Moved(f32),
}

/// Two pieces that are near, of which one or both are one-way.
struct Encounter {
    proxies: [u32; 2],
    /// From the first to the second.
    normal: Vec2,
    /// The deepest point, and the overlap there in metres.
    point: Vec2,
    depth: f32,
    /// How fast they are closing, in m/s.
    closing: f32,
    /// See [`Contacts::note_depths`].
    depth_before: Option<f32>,
}

impl Contacts {
    /// To be called before the manifolds are updated. A rider that has landed hard may slide right
    /// off one piece and on to the next in a step, while it is still sunk in.
    pub(super) fn note_depths(&mut self, scene: &Scene) {
        if self.one_way_count == 0 {
            return;
        }
        let mut depths = std::mem::take(&mut self.scratch.depths_before);
        for contact in self.list.iter().filter(|it| it.is_let_through()) {
            let held = [0, 1].into_iter().filter_map(|side| {
                let up = scene.collider_of(contact.proxies[side]).one_way()?;
                let up = scene.bodies[contact.bodies[side]].rotation.apply(up);
                self.depth_held(scene, contact.proxies[side], contact.bodies[1 - side], up)
            });
            depths.extend(held.reduce(greater).map(|depth| (contact.pair, depth)));
        }
        depths.sort_unstable_by_key(|&(pair, _)| pair);
        self.scratch.depths_before = depths;
    }

    /// Makes a contact solid if its platform is to take hold, and returns whether it has.
    pub(super) fn try_to_hold(&mut self, scene: &Scene, index: usize, by: Approach<'_>) -> bool {
        let contact = &self.list[index];
        let bodies = contact.bodies.map(|body| &scene.bodies[body]);
        let (closing, _) = contact.fastest_approach(bodies);
        let depths = &self.scratch.depths_before;
        let before = depths.binary_search_by_key(&contact.pair, |&(pair, _)| pair);
        let encounter = Encounter {
            proxies: contact.proxies,
            depth_before: before.ok().map(|rank| depths[rank].1),
            normal: contact.normal,
            point: contact.world_point(scene),
            depth: -contact.separation(),
            closing,
        };
        let allowed = depth_allowed(scene, contact, by);
        // A lift that sinks away under a sleeper has no need to wake it.
        let is_leaving = bodies.iter().any(|body| body.is_asleep()) && closing < -STILL_SPEED;
        let holds = !is_leaving
            && self.takes_hold(scene, &encounter, allowed, |it| scene.bodies[it].pose());
        let contact = &mut self.list[index];
        if holds {
            contact.make_solid();
        } else {
            contact.let_through();
        }
        holds
    }

    /// Whether two pieces that a sweep has brought together collide, given that one is one-way.
    /// They are closing at `closing` m/s, and `pose_of` gives any body's pose at that time.
    pub fn is_held_in_sweep(
        &self,
        scene: &Scene,
        proxies: [u32; 2],
        manifold: &Manifold,
        closing: f32,
        pose_of: impl Fn(u32) -> Pose,
    ) -> bool {
        let normal = manifold.normal();
        let poses = scene.bodies_of(proxies).map(&pose_of);
        if !is_on_upper_side(scene, proxies, poses, normal) {
            return false;
        }
        let allowed = match self.find(proxies).map(|contact| contact.response) {
            Some(Response::Plain | Response::Surfaced) => return true,
            Some(Response::Passing) if closing > STILL_SPEED => ROUNDING,
            _ => TOUCH_DISTANCE,
        };
        let points = manifold.points();
        let (first, last) = (&points[0], &points[points.len() - 1]);
        let deepest = if last.separation < first.separation {
            last
        } else {
            first
        };
        let encounter = Encounter {
            proxies,
            normal,
            point: deepest.point,
            depth: -deepest.separation,
            closing,
            depth_before: None,
        };
        self.takes_hold(scene, &encounter, allowed, pose_of)
    }

    fn takes_hold(
        &self,
        scene: &Scene,
        encounter: &Encounter,
        allowed: f32,
        pose_of: impl Fn(u32) -> Pose,
    ) -> bool {
        let Encounter {
            proxies,
            normal,
            point,
            depth,
            closing,
            depth_before,
        } = *encounter;
        let bodies = scene.bodies_of(proxies);
        [normal, -normal]
            .into_iter()
            .enumerate()
            .all(|(side, out)| {
                let Some(up) = scene.collider_of(proxies[side]).one_way() else {
                    return true;
                };
                let (pose, rider) = (pose_of(bodies[side]), bodies[1 - side]);
                let up = pose.rotation.apply(up);
                let is_face = has_face(scene.piece(proxies[side]).shape(), pose, out);
                if up.dot(out) <= if is_face { UPPER_SIDE } else { UPPER_CORNER } {
                    return false;
                }
                let held = self
                    .depth_held(scene, proxies[side], rider, up)
                    .into_iter()
                    .chain(depth_before);
                let allowed = match held.reduce(greater) {
                    // It may have sunk further since, as it does into a platform that turns.
                    Some(held) => {
                        greater(
                            allowed,
                            TOUCH_DISTANCE + greater(0.0, closing * scene.pace.dt),
                        ) + held
                    }
                    None => allowed,
                };
                let top = Level {
                    point,
                    up: if is_face { out } else { up },
                };
                depth <= allowed
                    && !is_part_way_through(scene, proxies[side], rider, top, allowed, &pose_of)
            })
    }

    /// How far a rider has sunk into whatever holds it up already, in metres. It may slide on to a
    /// `platform` at that depth, or at any if that is the next link of a chain that holds it.
    fn depth_held(&self, scene: &Scene, platform: u32, rider: u32, up: Vec2) -> Option<f32> {
        let contacts = self
            .solid_on(scene, rider)
            .map(|it| &self.list[it as usize]);
        contacts
            .filter(|it| it.is_touching && it.normal_towards(rider).dot(up) > UPPER_SIDE)
            .map(|it| {
                if it
                    .proxies
                    .iter()
                    .any(|&link| are_linked(scene, [link, platform]))
                {
                    f32::INFINITY
                } else {
                    greater(0.0, -it.separation())
                }
            })
            .reduce(greater)
    }

    /// Whether one of two pieces is a link of a one-way chain, next to one that holds the other.
    pub fn is_held_by_next_link(&self, scene: &Scene, proxies: [u32; 2]) -> bool {
        let bodies = scene.bodies_of(proxies);
        [0, 1].into_iter().any(|side| {
            let Some(up) = scene.collider_of(proxies[side]).one_way() else {
                return false;
            };
            let up = scene.bodies[bodies[side]].rotation.apply(up);
            self.depth_held(scene, proxies[side], bodies[1 - side], up) == Some(f32::INFINITY)
        })
    }
}

/// Whether two pieces are links of one chain that share an end.
fn are_linked(scene: &Scene, proxies: [u32; 2]) -> bool {
    let [a, b] = proxies.map(|proxy| scene.broadphase.proxies[proxy].collider);
    let [own, other] = proxies.map(|proxy| scene.piece(proxy));
    let mut ends = own.shape().points().iter();
    a == b
        && proxies[0] != proxies[1]
        && matches!(own, Piece::Link(_))
        && ends.any(|end| other.shape().points().contains(end))
}

/// The deepest that a rider could be if it is on top, in metres.
fn depth_allowed(scene: &Scene, contact: &Contact, by: Approach<'_>) -> f32 {
    let bodies @ [a, b] = contact.bodies.map(|body| &scene.bodies[body]);
    let (closing, _) = contact.fastest_approach(bodies);
    let is_sinking = closing > STILL_SPEED;
    match (by, contact.response == Response::Passing) {
        // A platform that is moved by hand keeps its load, unless it jumps.
        (Approach::Moved(depth), _) => {
            let jump = FAST_TRAVEL * lesser(a.max_extent, b.max_extent);
            greater(0.0, depth) + greater(CONTACT_MARGIN, jump)
        }
        (Approach::Placed, _) | (_, true) if is_sinking => ROUNDING,
        (_, true) => TOUCH_DISTANCE,
        (Approach::Placed, false) => CONTACT_MARGIN,
        (Approach::Stepped(drifts), false) => {
            let [a, b] = contact.bodies.map(|body| drifts[body as usize].travel);
            let closed = greater(contact.normal.dot(a - b), closing * scene.pace.dt);
            TOUCH_DISTANCE + greater(0.0, closed)
        }
    }
}

/// Whether a direction is square to one of a shape's edges.
fn has_face(shape: &Shape, pose: Pose, direction: Vec2) -> bool {
    let direction = pose.rotation.inverse().apply(direction);
    let points = shape.points();
    let mut edges = points.iter().zip(points.iter().cycle().skip(1));
    edges.any(|(&from, &to)| (to - from).dot(direction).abs() < SQUARE * from.distance(to))
}

/// The line of a platform's top.
#[derive(Clone, Copy)]
struct Level {
    point: Vec2,
    up: Vec2,
}

impl Level {
    /// The least and the greatest height of a piece above the line, in its image nearest the point.
    fn heights_of(self, scene: &Scene, shape: &Shape, pose: Pose) -> (f32, f32) {
        let pose = self.nearest_image(scene, shape, pose);
        let heights = shape
            .points()
            .iter()
            .map(|&it| self.up.dot(pose.to_world(it) - self.point));
        (
            heights.clone().fold(f32::INFINITY, lesser) - shape.radius(),
            heights.fold(f32::NEG_INFINITY, greater) + shape.radius(),
        )
    }

    fn nearest_image(self, scene: &Scene, shape: &Shape, pose: Pose) -> Pose {
        pose.translated(
            scene
                .wrap()
                .shift(self.point, pose.to_world(shape.centroid())),
        )
    }
}

/// Whether some of a rider hangs more than `allowed` metres below a platform's top, inside that
/// platform or another at its level. Holding the rest would leave it hooked there.
fn is_part_way_through(
    scene: &Scene,
    platform: u32,
    rider: u32,
    top: Level,
    allowed: f32,
    pose_of: &impl Fn(u32) -> Pose,
) -> bool {
    let proxies = &scene.broadphase.proxies;
    let (tree, rider_pose) = (
        scene.broadphase.tree(proxies[platform].kind),
        pose_of(rider),
    );
    let allowed = greater(allowed, TOUCH_DISTANCE);
    scene.proxies_of(rider).any(|own| {
        let shape = scene.piece(own).shape();
        if top.heights_of(scene, shape, rider_pose).0 >= -allowed {
            return false;
        }
        let mut is_inside = false;
        tree.query(proxies[own].fat_bounds, proxies[own].mask, |found| {
            let pair = [own, found.tag];
            if is_inside
                || scene.collider_of(found.tag).one_way().is_none()
                || scene.either_is_sensor(pair)
                || !scene.may_touch(pair)
            {
                return;
            }
            let (other, pose) = (
                scene.piece(found.tag).shape(),
                pose_of(proxies[found.tag].body),
            );
            let (low, high) = top.heights_of(scene, other, pose);
            let pose = pose.translated(scene.shift_between(pair));
            // A thin platform may lie just between two pieces, where it overlaps neither.
            let lifted = rider_pose.translated(top.up * (CONTACT_MARGIN + 2.0 * allowed));
            let is_deep =
                |at| penetration(shape, at, other, pose).is_some_and(|it| it.depth > allowed);
            is_inside = low <= CONTACT_MARGIN + allowed
                && high >= -CONTACT_MARGIN
                && (is_deep(rider_pose) || is_deep(lifted));
        });
        is_inside
    })
}

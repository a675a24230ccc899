//! Predicting the impacts on one body's path, and keeping them in order of time.
//!
//! The time of impact itself is k14-geom's. It follows both bodies' translation and turning, so
//! only their relative motion matters: a bullet at rest is hit by a spinning blade.
//!
//! Surfaces that touch already, as when a fast box slides along the ground, would give an impact at
//! once and for ever. For such a pair only the swept piece's *core* is watched: a small circle at
//! its centroid. The piece may then sink a little, which its contact will mend, but it cannot get
//! its middle through.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use k14_geom::{Pose, Segment, Shape, Vec2, greater, lesser, time_of_impact};

use super::paths::Paths;
use crate::body::FAST_TRAVEL;
use crate::broadphase::ProxyKind;
use crate::constraint::GraphSlot;
use crate::contacts::Contacts;
use crate::path::Path;
use crate::piece::Piece;
use crate::scene::Scene;

/// The core's radius, as a part of its piece's inner radius.
const CORE_SIZE: f32 = 0.3;
/// With less room than that, it shrinks to this part of the room.
pub(super) const CORE_FIT: f32 = 0.99;
/// A segment has no inner radius, and its core is sized as if it had this one, in metres.
const MIN_INNER_RADIUS: f32 = 1e-3;
/// The quick test's circle is larger by this factor and this many metres, so that rounding rules
/// out no real hit.
const REACH_FACTOR: f32 = 1.001;
const REACH_MARGIN: f32 = 1e-3;
/// It allows for a normal that rounding has turned by this many radians.
const SLANT: f32 = 0.01;

/// What part of a swept piece is tested.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Probe {
    Surface,
    Core,
}

/// A predicted impact. The order of the fields is the order of the queue, so ties in time go to the
/// lower proxies and never to whichever a tree found first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Impact {
    /// A time is not negative, so its bits sort as it does.
    time_bits: u32,
    /// The swept proxy, and the one that it meets.
    pub proxies: [u32; 2],
    pub probe: Probe,
    /// Each path's [`Path::impacts`] when this was predicted. A void impact is not searched for and
    /// removed; it is known by these when its turn comes.
    pub path_impacts: [u32; 2],
}

impl Impact {
    /// From 0 to 1.
    pub fn time(&self) -> f32 {
        f32::from_bits(self.time_bits)
    }
}

#[derive(Debug, Default)]
pub(super) struct ImpactQueue {
    earliest_first: BinaryHeap<Reverse<Impact>>,
    /// The proxies whose searches met nothing static.
    pub found_clear: Vec<u32>,
}

impl ImpactQueue {
    pub fn pop(&mut self) -> Option<Impact> {
        self.earliest_first.pop().map(|Reverse(impact)| impact)
    }

    /// Queues the first impact of each of a body's pieces with each piece near its path, but for
    /// a pair that has `parted`.
    pub fn search(
        &mut self,
        scene: &Scene,
        contacts: &Contacts,
        paths: &Paths,
        path: &Path,
        parted: Option<[u32; 2]>,
    ) {
        let body = &scene.bodies[path.body];
        let is_first_path = path.impacts == 0;
        let kinds: &[ProxyKind] = if body.properties.is_bullet {
            &ProxyKind::ALL
        } else if is_first_path {
            &[ProxyKind::Static, ProxyKind::Kinematic, ProxyKind::Sensor]
        } else {
            // The bullets searched its old path, not this one.
            &[
                ProxyKind::Static,
                ProxyKind::Kinematic,
                ProxyKind::Sensor,
                ProxyKind::Bullet,
            ]
        };
        for own in scene.proxies_of(path.body) {
            let proxy = &scene.broadphase.proxies[own];
            // A bullet may have no pairs, and so be unaware of new ground.
            let has_pairs = !body.properties.is_bullet;
            for &kind in kinds {
                let tree = scene.broadphase.tree(kind);
                if tree.is_empty() || (kind == ProxyKind::Static && proxy.is_clear) {
                    continue;
                }
                let mut consider = |found: u32| {
                    let other = paths.of(scene, scene.broadphase.proxies[found].body);
                    // At the start two bullets would each find the other.
                    let is_found_twice =
                        kind == ProxyKind::Bullet && is_first_path && other.is_swept && found < own;
                    let proxies = [own, found];
                    if is_found_twice
                        || parted.is_some_and(|it| it == proxies || it == [found, own])
                        || !may_meet(scene, proxies, [path, &other])
                        || !scene.may_touch(proxies)
                    {
                        return;
                    }
                    let probe = if is_first_path && other.impacts == 0 && !body.is_fast_bullet {
                        first_probe(contacts, proxies)
                    } else {
                        Probe::Surface
                    };
                    self.predict(scene, proxies, [path, &other], path.start_time, probe);
                };
                // A piece that has stayed within its reach is paired with all the ground there.
                if kind == ProxyKind::Static && !proxy.is_buffered && has_pairs {
                    let is_static = |&it: &u32| scene.broadphase.proxies[it].kind == kind;
                    contacts.near(own).filter(is_static).for_each(consider);
                } else {
                    let mut is_clear = true;
                    tree.query(proxy.fat_bounds, proxy.mask, |found| {
                        is_clear = false;
                        consider(found.tag);
                    });
                    if is_clear && kind == ProxyKind::Static && has_pairs {
                        self.found_clear.push(own);
                    }
                }
            }
        }
    }

    /// Queues the impacts of a kinematic body on the slow or sleeping bodies that it could jump
    /// over. Those that are swept find it for themselves.
    pub fn search_ahead_of(
        &mut self,
        scene: &Scene,
        contacts: &Contacts,
        paths: &Paths,
        path: &Path,
    ) {
        let body = &scene.bodies[path.body];
        let excess = path.max_distance(body) - FAST_TRAVEL * body.min_extent;
        if excess <= 0.0 {
            return;
        }
        for own in scene.proxies_of(path.body) {
            let proxy = &scene.broadphase.proxies[own];
            for kind in [ProxyKind::Dynamic, ProxyKind::Bullet] {
                scene
                    .broadphase
                    .tree(kind)
                    .query(proxy.fat_bounds, proxy.mask, |found| {
                        let other = paths.of(scene, scene.broadphase.proxies[found.tag].body);
                        let proxies = [found.tag, own];
                        if !other.is_swept
                            && excess > FAST_TRAVEL * scene.bodies[other.body].min_extent
                            && may_meet(scene, proxies, [&other, path])
                            && scene.may_touch(proxies)
                        {
                            self.predict(
                                scene,
                                proxies,
                                [&other, path],
                                0.0,
                                first_probe(contacts, proxies),
                            );
                        }
                    });
            }
        }
    }

    /// Queues the first time after `from` at which the first proxy's probe touches the second
    /// proxy, if there is one.
    pub fn predict(
        &mut self,
        scene: &Scene,
        proxies: [u32; 2],
        paths: [&Path; 2],
        from: f32,
        probe: Probe,
    ) {
        let [own, other] = proxies.map(|proxy| scene.piece(proxy));
        let [own_path, other_path] = paths;
        let own_motion = own_path.motion_from(&scene.bodies[own_path.body], from, Vec2::ZERO);
        let shift = scene.shift_between(proxies);
        let other_motion = other_path.motion_from(&scene.bodies[other_path.body], from, shift);
        let core;
        let shape = match probe {
            Probe::Surface => own.shape(),
            Probe::Core => {
                let center = own.shape().centroid();
                let start = own_motion.at(0.0).to_world(center);
                let room = other.shape().project(other_motion.at(0.0), start).distance;
                // A core that is inside already can only be let out, and makes no circle.
                let radius = lesser(core_radius(own), CORE_FIT * room);
                let Ok(circle) = Shape::capsule(center, center, radius) else {
                    return;
                };
                core = circle;
                &core
            }
        };
        let Some(hit) = time_of_impact(shape, own_motion, other.shape(), other_motion) else {
            return;
        };
        let time = lesser(1.0, from + hit.fraction * (1.0 - from));
        self.earliest_first.push(Reverse(Impact {
            // The bits of -0.0 would sort last.
            time_bits: time.abs().to_bits(),
            proxies,
            probe,
            path_impacts: [own_path.impacts, other_path.impacts],
        }));
    }
}

fn core_radius(piece: &Piece) -> f32 {
    CORE_SIZE * greater(piece.inner_radius(), MIN_INNER_RADIUS)
}

/// Paths that the solver made already respect the contacts that it solved.
pub(super) fn first_probe(contacts: &Contacts, proxies: [u32; 2]) -> Probe {
    match contacts.find(proxies) {
        Some(contact) if contact.slot != GraphSlot::NONE => Probe::Core,
        _ => Probe::Surface,
    }
}

/// A quick, generous test with a circle round the swept body. Most pairs whose fat boxes overlap
/// fail it.
#[inline]
fn may_meet(scene: &Scene, proxies: [u32; 2], [own, other]: [&Path; 2]) -> bool {
    let other_body = &scene.bodies[other.body];
    let shift = scene.shift_between(proxies);
    let reach = REACH_FACTOR * scene.bodies[own.body].max_extent + REACH_MARGIN;
    if other_body.is_dynamic() {
        // Seen from one centre, the other moves along a segment.
        let offset_at = |time: f32| other.center_at(time) + shift - own.center_at(time);
        let nearest = Segment::new(offset_at(own.start_time), offset_at(1.0)).nearest(Vec2::ZERO);
        let limit = reach + other_body.max_extent;
        return nearest.length_squared() <= limit * limit;
    }
    // Terrain and machinery can be huge, so a circle round them would rule nothing out. Instead,
    // take the swept centre in the other's frame, and compare its distance from the piece with a
    // bound on how far it moves in that frame.
    let turn = other.turn.to_radians().abs();
    let other_pose = other.pose_at(other_body, own.start_time).translated(shift);
    let start = other_pose.to_local(own.start.position);
    let [_, other_proxy] = proxies;
    let nearest = scene
        .piece(other_proxy)
        .shape()
        .project(Pose::IDENTITY, start);
    let drift = if turn == 0.0 {
        // The piece is all behind its nearest point, so only travel towards that counts.
        let normal = other_pose.rotation.apply(nearest.normal);
        let travel = other.travel - own.travel;
        greater(0.0, normal.dot(travel)) + SLANT * travel.length()
    } else {
        own.travel.length()
            + other.travel.length()
            + turn * (start - other_body.local_center).length()
    };
    nearest.distance <= reach + drift * (1.0 + turn)
}

//! Two pieces at one moment of their paths.

use k14_geom::{Aabb, Manifold, Shape, Vec2, lesser, manifold};
use smallvec::SmallVec;

use super::paths::Paths;
use crate::broadphase::ProxyKind;
use crate::contacts::{Contacts, is_on_upper_side, manifold_of};
use crate::impulse::{ImpactBody, ImpactContact};
use crate::path::Path;
use crate::scene::Scene;
use crate::settings::{CONTACT_MARGIN, TOUCH_DISTANCE};

/// The most contacts that are struck together.
const MAX_TOGETHER: usize = 12;

/// The sides are a contact's A and B, with B in its image nearest to A.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub proxies: [u32; 2],
    pub paths: [Path; 2],
    pub manifold: Manifold,
    /// The centres of mass.
    centers: [Vec2; 2],
}

impl Meeting {
    /// `None` unless they are within `margin`. `paths` are in the order of `proxies`.
    pub fn at(
        scene: &Scene,
        proxies: [u32; 2],
        mut paths: [Path; 2],
        time: f32,
        margin: f32,
    ) -> Option<Self> {
        let given = proxies;
        let proxies = scene.in_contact_order(given);
        if proxies != given {
            paths.reverse();
        }
        let shifts = [Vec2::ZERO, scene.shift_between(proxies)];
        let poses = [0, 1].map(|side| {
            let path = &paths[side];
            path.pose_at(&scene.bodies[path.body], time)
                .translated(shifts[side])
        });
        Some(Self {
            proxies,
            paths,
            manifold: manifold_of(scene, proxies, poses, margin)?,
            centers: [0, 1].map(|side| paths[side].center_at(time) + shifts[side]),
        })
    }

    /// With the sides at these places in a list of bodies.
    pub fn contact(&self, scene: &Scene, ends: [usize; 2]) -> ImpactContact {
        let material = scene.material_of(self.proxies);
        ImpactContact::of_manifold(ends, &self.manifold, self.centers, material)
    }

    /// How fast the paths are closing, in m/s.
    pub fn approach(&self, scene: &Scene) -> f32 {
        let along_path = |path: &Path| ImpactBody {
            velocity: path.travel / scene.pace.dt,
            angular_velocity: path.turn.to_radians() / scene.pace.dt,
            ..ImpactBody::of(&scene.bodies[path.body])
        };
        self.contact(scene, [0, 1])
            .approach(&self.paths.each_ref().map(along_path))
    }

    /// Whether they collide, as far as any one-way platform among them is concerned.
    pub fn is_held(&self, scene: &Scene, contacts: &Contacts, paths: &Paths, time: f32) -> bool {
        let pose_of = |body: u32| paths.of(scene, body).pose_at(&scene.bodies[body], time);
        !scene.is_one_way(self.proxies)
            || contacts.is_held_in_sweep(
                scene,
                self.proxies,
                &self.manifold,
                self.approach(scene),
                pose_of,
            )
    }

    /// The same, for a platform that has taken hold already.
    pub fn is_on_upper_side(&self, scene: &Scene, time: f32) -> bool {
        !scene.is_one_way(self.proxies) || {
            let poses = self.paths.map(|path| path.center_pose_at(time));
            is_on_upper_side(scene, self.proxies, poses, self.manifold.normal())
        }
    }

    /// The deepest point.
    pub fn point(&self) -> Vec2 {
        let points = self.manifold.points();
        let last = &points[points.len() - 1];
        let is_last = last.separation < points[0].separation;
        if is_last { last.point } else { points[0].point }
    }

    /// The first proxy's core, at a time when it has reached the second, and how far that is from
    /// its centroid. The core is B.
    pub fn of_core(
        scene: &Scene,
        [own, other]: [u32; 2],
        paths: [Path; 2],
        time: f32,
    ) -> Option<(Self, f32)> {
        let shift = scene.shift_between([other, own]);
        let [own_pose, other_pose] = paths.map(|path| path.pose_at(&scene.bodies[path.body], time));
        let center = own_pose.to_world(scene.piece(own).shape().centroid()) + shift;
        let target = scene.piece(other).shape();
        let radius = target.project(other_pose, center).distance;
        let core = Shape::circle(radius).ok()?;
        let meeting = Self {
            proxies: [other, own],
            paths: [paths[1], paths[0]],
            manifold: manifold(target, other_pose, &core, center.into(), CONTACT_MARGIN)?,
            centers: [paths[1].center_at(time), paths[0].center_at(time) + shift],
        };
        Some((meeting, radius))
    }

    /// The normal that points at one of its two proxies.
    pub fn normal_towards(&self, proxy: u32) -> Vec2 {
        let normal = self.manifold.normal();
        if self.proxies[1] == proxy {
            normal
        } else {
            -normal
        }
    }

    /// The other static and kinematic pieces that a body reaches at the same time, in order of
    /// proxy.
    pub fn others_of(
        &self,
        scene: &Scene,
        paths: &Paths,
        path: &Path,
        time: f32,
    ) -> SmallVec<[Self; 2]> {
        let mut others = SmallVec::new();
        let body = &scene.bodies[path.body];
        for own in scene.proxies_of(path.body) {
            // A lone circle has one normal on any flat ground, so the first piece speaks for all.
            if !body.is_compound && scene.piece(own).shape().points().len() == 1 {
                break;
            }
            let region = scene.piece(own).tight_bounds(path.pose_at(body, time));
            for kind in [ProxyKind::Static, ProxyKind::Kinematic] {
                let mask = scene.broadphase.proxies[own].mask;
                scene.broadphase.tree(kind).query(region, mask, |found| {
                    let proxies = [own, found.tag];
                    if proxies.iter().all(|proxy| self.proxies.contains(proxy))
                        || scene.either_is_sensor(proxies)
                        || !scene.may_touch(proxies)
                    {
                        return;
                    }
                    let other = paths.of(scene, scene.broadphase.proxies[found.tag].body);
                    others.extend(Self::at(
                        scene,
                        proxies,
                        [*path, other],
                        time,
                        TOUCH_DISTANCE,
                    ));
                });
            }
        }
        others.sort_unstable_by_key(|other: &Self| other.proxies);
        others.truncate(MAX_TOGETHER - 1);
        others
    }
}

/// How far the first proxy's centroid is at `time` from the second's neighbours and from all that
/// is static, up to `reach`. It is negative inside any of them.
pub(super) fn room_beside(
    scene: &Scene,
    paths: &Paths,
    [own, other]: [u32; 2],
    time: f32,
    reach: f32,
) -> f32 {
    let proxies = &scene.broadphase.proxies;
    let pose_of = |proxy: u32| {
        let body = proxies[proxy].body;
        paths.of(scene, body).pose_at(&scene.bodies[body], time)
    };
    let center = pose_of(own).to_world(scene.piece(own).shape().centroid());
    let region = Aabb::around(center, Vec2::splat(reach));
    let mut room = reach;
    let mut search = |kind: ProxyKind| {
        let tree = scene.broadphase.tree(kind);
        tree.query(region, proxies[own].mask, |found| {
            let pair = [own, found.tag];
            let is_passable =
                scene.is_one_way(pair) && proxies[found.tag].collider != proxies[other].collider;
            let counts = found.tag != other
                && !is_passable
                && (kind == ProxyKind::Static || proxies[found.tag].body == proxies[other].body);
            if counts && !scene.either_is_sensor(pair) && scene.may_touch(pair) {
                let pose = pose_of(found.tag).translated(scene.shift_between(pair));
                let nearest = scene.piece(found.tag).shape().project(pose, center);
                room = lesser(room, nearest.distance);
            }
        });
    };
    search(ProxyKind::Static);
    if proxies[other].kind != ProxyKind::Static {
        search(proxies[other].kind);
    }
    room
}

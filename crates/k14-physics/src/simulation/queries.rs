//! Questions about the world as it is. Results never depend on the shape of a tree: ties go to the
//! lower index.

use k14_geom::{Aabb, Cone, Hit, Pose, Ray, Shape, Vec2, overlap, shape_cast};

use super::reach::{in_reach, laps_over, laps_seen};
use super::state::Simulation;
use crate::body::BodyId;
use crate::broadphase::{Proxy, ProxyKind};
use crate::event::Party;
use crate::filter::{Categories, QueryFilter};
use crate::scene::Scene;

/// What a ray or a cast shape hit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// What it was.
    pub party: Party,
    /// Where. The point is on the ray, so it may be beyond the seam of a world that wraps.
    pub hit: Hit,
}

impl CastHit {
    /// A hit on the first `part` of a path, as one on the whole.
    fn within_part(mut self, part: f64) -> Self {
        self.hit.fraction = (f64::from(self.hit.fraction) * part) as f32;
        self
    }
}

/// A collider that is at least partly in a view cone.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sighting {
    /// What it is.
    pub party: Party,
    /// From the apex to its nearest point in the cone.
    pub offset: Vec2,
    /// The length of that.
    pub distance: f32,
}

/// What a query found on one proxy.
struct Found<T> {
    proxy: u32,
    /// Results are sorted by this: a fraction or a distance.
    rank: f32,
    value: T,
}

impl Simulation {
    /// The first collider that the ray meets.
    pub fn raycast(&self, ray: Ray, filter: impl Into<QueryFilter>) -> Option<CastHit> {
        let (ray, part) = in_reach(ray);
        self.first_along(
            Aabb::new(ray.from, ray.from),
            ray.to - ray.from,
            filter.into(),
            |shape, pose| shape.raycast(pose, ray),
        )
        .map(|found| found.within_part(part))
    }

    /// Whether the ray meets anything. This stops at the first hit found, so it is the quickest.
    pub fn raycast_any(&self, ray: Ray, filter: impl Into<QueryFilter>) -> bool {
        let (ray, _) = in_reach(ray);
        let mut is_hit = false;
        self.cast_along(
            Aabb::new(ray.from, ray.from),
            ray.to - ray.from,
            filter.into(),
            |_, shape, pose| {
                is_hit = is_hit || shape.raycast(pose, ray).is_some();
                // A hit at the very start ends the search.
                is_hit.then_some(0.0)
            },
        );
        is_hit
    }

    /// Where the ray first meets each collider, nearest first.
    pub fn raycast_all(&self, ray: Ray, filter: impl Into<QueryFilter>) -> Vec<CastHit> {
        let (ray, part) = in_reach(ray);
        let mut hits = Vec::new();
        self.cast_along(
            Aabb::new(ray.from, ray.from),
            ray.to - ray.from,
            filter.into(),
            |proxy, shape, pose| {
                if let Some(hit) = shape.raycast(pose, ray) {
                    hits.push(Found {
                        proxy,
                        rank: hit.fraction,
                        value: hit,
                    });
                }
                None
            },
        );
        self.nearest_of_each(hits)
            .map(|(party, hit)| CastHit { party, hit }.within_part(part))
            .collect()
    }

    /// The first collider that `shape` meets when slid from `start` by `translation`.
    pub fn shape_cast(
        &self,
        shape: &Shape,
        start: Pose,
        translation: Vec2,
        filter: impl Into<QueryFilter>,
    ) -> Option<CastHit> {
        let (
            Ray {
                to: translation, ..
            },
            part,
        ) = in_reach(Ray::new(Vec2::ZERO, translation));
        self.first_along(
            shape.bounds(start),
            translation,
            filter.into(),
            |target, pose| shape_cast(shape, start, translation, target, pose),
        )
        .map(|found| found.within_part(part))
    }

    /// The colliders that overlap `shape`.
    pub fn overlapping(
        &self,
        shape: &Shape,
        pose: Pose,
        filter: impl Into<QueryFilter>,
    ) -> Vec<Party> {
        let found = self.find_within(shape.bounds(pose), None, filter.into(), |other, at| {
            overlap(shape, pose, other, at).then_some((0.0, ()))
        });
        found.map(|(party, ())| party).collect()
    }

    /// The colliders that contain `point`.
    pub fn containing(&self, point: Vec2, filter: impl Into<QueryFilter>) -> Vec<Party> {
        let found = self.find_within(Aabb::new(point, point), None, filter.into(), |shape, at| {
            shape.contains(at, point).then_some((0.0, ()))
        });
        found.map(|(party, ())| party).collect()
    }

    /// The colliders that are even partly inside the cone, nearest first. Nothing hides anything.
    pub fn seen_in(&self, cone: &Cone, filter: impl Into<QueryFilter>) -> Vec<Sighting> {
        let found = self.find_within(cone.bounds(), Some(cone), filter.into(), |shape, at| {
            cone.sees(shape, at).map(|seen| (seen.distance, seen))
        });
        found
            .map(|(party, seen)| Sighting {
                party,
                offset: seen.point - cone.apex(),
                distance: seen.distance,
            })
            .collect()
    }

    /// How many convex pieces and chain edges that match `mask` are in or near `region`. It tests no
    /// shapes, and tells roughly what a query there will cost.
    pub fn pieces_near(&self, region: Aabb, mask: Categories) -> usize {
        let mut count = 0;
        for tree in self
            .scene
            .broadphase
            .trees()
            .filter(|tree| !tree.is_empty())
        {
            tree.query(region, mask, |_| count += 1);
        }
        count
    }

    /// For what is built on a simulation, and only reads it.
    pub(crate) fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Each image of a proxy whose fat box overlaps `region`, with the shift that brings it there,
    /// in order of proxy.
    pub(crate) fn proxies_near(
        &self,
        region: Aabb,
        kinds: &[ProxyKind],
        mask: Categories,
    ) -> Vec<(u32, Vec2)> {
        let broadphase = &self.scene.broadphase;
        let mut proxies = Vec::new();
        for &kind in kinds {
            let tree = broadphase.tree(kind);
            tree.query(region, mask, |met| proxies.push(met.tag));
        }
        proxies.sort_unstable();
        proxies.dedup();
        let images = |proxy: u32| {
            let bounds = broadphase.proxies[proxy].fat_bounds;
            laps_over(self.wrap(), region, bounds)
                .into_iter()
                .filter(move |&shift| bounds.translated(shift).overlaps(region))
                .map(move |shift| (proxy, shift))
        };
        proxies.into_iter().flat_map(images).collect()
    }

    /// Marks a body as a mover's.
    pub(crate) fn mark_as_mover(&mut self, id: BodyId) {
        self.scene.bodies[id.index()].properties.is_mover = true;
    }

    /// Puts a lasting load on a body for the next step. It may still fall asleep under that, as it
    /// would under a crate.
    pub(crate) fn rest_load_on(&mut self, id: BodyId, force: Vec2, point: Vec2) {
        let wrap = self.wrap();
        let body = &mut self.scene.bodies[id.index()];
        if body.is_dynamic() && !body.is_asleep() {
            body.force += force;
            body.torque += wrap.offset(body.center, point).perp_dot(force);
        }
    }

    fn admits(&self, proxy: &Proxy, filter: QueryFilter) -> bool {
        let collider = &self.scene.colliders[proxy.collider];
        filter.skipped != Some(collider.body) && (filter.sensors || !collider.is_sensor())
    }

    /// Calls `test` with each proxy on the way, its shape and its pose. `test` answers as for
    /// [`crate::Bvh::sweep`].
    fn cast_along(
        &self,
        start: Aabb,
        translation: Vec2,
        filter: QueryFilter,
        mut test: impl FnMut(u32, &Shape, Pose) -> Option<f32>,
    ) {
        let broadphase = &self.scene.broadphase;
        for tree in broadphase.trees().filter(|tree| !tree.is_empty()) {
            tree.sweep(start, translation, filter.mask, |met| {
                let proxy = &broadphase.proxies[met.tag];
                if !self.admits(proxy, filter) {
                    return None;
                }
                let shift = broadphase.image_shift(proxy, met.shift);
                let pose = self.scene.bodies[proxy.body].pose().translated(shift);
                test(met.tag, self.scene.piece(met.tag).shape(), pose)
            });
        }
    }

    fn first_along(
        &self,
        start: Aabb,
        translation: Vec2,
        filter: QueryFilter,
        test: impl Fn(&Shape, Pose) -> Option<Hit>,
    ) -> Option<CastHit> {
        let mut best: Option<(u32, Hit)> = None;
        self.cast_along(start, translation, filter, |proxy, shape, pose| {
            if let Some(hit) = test(shape, pose)
                && best.is_none_or(|(old_proxy, old)| {
                    (hit.fraction, proxy) < (old.fraction, old_proxy)
                })
            {
                best = Some((proxy, hit));
            }
            best.map(|(_, hit)| hit.fraction)
        });
        best.map(|(proxy, hit)| CastHit {
            party: self.scene.party(proxy),
            hit,
        })
    }

    /// Tests the proxies near `region`. `test` answers with a rank and a value for those that it
    /// accepts. If the region is a cone's, only the images that could be nearest in it are tested.
    fn find_within<T>(
        &self,
        region: Aabb,
        cone: Option<&Cone>,
        filter: QueryFilter,
        test: impl Fn(&Shape, Pose) -> Option<(f32, T)>,
    ) -> impl Iterator<Item = (Party, T)> {
        let broadphase = &self.scene.broadphase;
        let mut found = Vec::new();
        for tree in broadphase.trees().filter(|tree| !tree.is_empty()) {
            tree.query(region, filter.mask, |met| {
                let proxy = &broadphase.proxies[met.tag];
                if !self.admits(proxy, filter) {
                    return;
                }
                let home = self.scene.bodies[proxy.body].pose();
                let shifts = match cone {
                    Some(cone) => laps_seen(self.wrap(), cone, region, || {
                        self.scene.piece(met.tag).shape().bounds(home)
                    }),
                    None => laps_over(self.wrap(), region, proxy.fat_bounds),
                };
                for shift in shifts {
                    if !proxy.fat_bounds.translated(shift).overlaps(region) {
                        continue;
                    }
                    let pose = home.translated(shift);
                    if let Some((rank, value)) = test(self.scene.piece(met.tag).shape(), pose) {
                        found.push(Found {
                            proxy: met.tag,
                            rank,
                            value,
                        });
                    }
                }
            });
        }
        self.nearest_of_each(found)
    }

    /// The best result for each collider, best first.
    fn nearest_of_each<T>(&self, mut found: Vec<Found<T>>) -> impl Iterator<Item = (Party, T)> {
        let collider = |found: &Found<T>| self.scene.broadphase.proxies[found.proxy].collider;
        found.sort_by(|a, b| {
            collider(a)
                .cmp(&collider(b))
                .then(a.rank.total_cmp(&b.rank))
                .then(a.proxy.cmp(&b.proxy))
        });
        found.dedup_by_key(|found| collider(found));
        // The sort is stable, so ties stay in order of collider.
        found.sort_by(|a, b| a.rank.total_cmp(&b.rank));
        found
            .into_iter()
            .map(|found| (self.scene.party(found.proxy), found.value))
    }
}

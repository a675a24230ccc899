//! Questions about the world as it is. Results never depend on the shape of a tree: ties go to the lower index.

use k14_geom::{Aabb, Cone, Hit, Pose, Ray, Shape, Vec2, overlap, shape_cast};

use super::Simulation;
use crate::broadphase::{Layer, Part};
use crate::{Party, QueryFilter};

/// What a ray or a cast shape hit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// What it was.
    pub party: Party,
    /// Where. The point is on the ray, so it may be beyond the seam of a world that wraps.
    pub hit: Hit,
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

impl Simulation {
    /// The first collider that the ray meets.
    pub fn raycast(&self, ray: Ray, filter: impl Into<QueryFilter>) -> Option<CastHit> {
        self.first_along(
            Aabb::new(ray.from, ray.from),
            ray.to - ray.from,
            filter.into(),
            |shape, pose| shape.raycast(pose, ray),
        )
    }

    /// Whether the ray meets anything. This stops at the first hit found, so it is the quickest.
    pub fn raycast_any(&self, ray: Ray, filter: impl Into<QueryFilter>) -> bool {
        let mut is_hit = false;
        self.along(
            Aabb::new(ray.from, ray.from),
            ray.to - ray.from,
            filter.into(),
            |_, shape, pose| {
                is_hit = is_hit || shape.raycast(pose, ray).is_some();
                is_hit.then_some(0.0)
            },
        );
        is_hit
    }

    /// Where the ray first meets each collider, nearest first.
    pub fn raycast_all(&self, ray: Ray, filter: impl Into<QueryFilter>) -> Vec<CastHit> {
        let mut hits = Vec::new();
        self.along(
            Aabb::new(ray.from, ray.from),
            ray.to - ray.from,
            filter.into(),
            |part, shape, pose| {
                hits.extend(
                    shape
                        .raycast(pose, ray)
                        .map(|hit| (hit.fraction, part, hit)),
                );
                None
            },
        );
        self.nearest_of_each(hits)
            .map(|(party, hit)| CastHit { party, hit })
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
        self.first_along(
            shape.bounds(start),
            translation,
            filter.into(),
            |target, pose| shape_cast(shape, start, translation, target, pose),
        )
    }

    /// The colliders that overlap `shape`.
    pub fn overlapping(
        &self,
        shape: &Shape,
        pose: Pose,
        filter: impl Into<QueryFilter>,
    ) -> Vec<Party> {
        let found = self.within(shape.bounds(pose), filter.into(), |other, at| {
            overlap(shape, pose, other, at).then_some((0.0, ()))
        });
        found.map(|(party, ())| party).collect()
    }

    /// The colliders that contain `point`.
    pub fn containing(&self, point: Vec2, filter: impl Into<QueryFilter>) -> Vec<Party> {
        let found = self.within(Aabb::new(point, point), filter.into(), |shape, at| {
            shape.contains(at, point).then_some((0.0, ()))
        });
        found.map(|(party, ())| party).collect()
    }

    /// The colliders that are even partly inside the cone, nearest first. Nothing hides anything.
    pub fn seen_in(&self, cone: &Cone, filter: impl Into<QueryFilter>) -> Vec<Sighting> {
        let found = self.within(cone.bounds(), filter.into(), |shape, at| {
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

    fn admits(&self, part: &Part, filter: QueryFilter) -> bool {
        let collider = &self.scene.colliders[part.collider];
        filter.skipped != Some(collider.body) && (filter.sensors || !collider.is_sensor())
    }

    fn along(
        &self,
        start: Aabb,
        translation: Vec2,
        filter: QueryFilter,
        mut test: impl FnMut(u32, &Shape, Pose) -> Option<f32>,
    ) {
        let broadphase = &self.scene.broadphase;
        for tree in Layer::ALL
            .map(|layer| broadphase.tree(layer))
            .into_iter()
            .filter(|tree| !tree.is_empty())
        {
            tree.sweep(start, translation, filter.mask, |met| {
                let part =
                    Some(&broadphase.parts[met.tag]).filter(|part| self.admits(part, filter))?;
                let pose = self.scene.bodies[part.body]
                    .pose()
                    .translated(broadphase.image_shift(part, met.shift));
                test(met.tag, self.scene.piece(part).shape(), pose)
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
        self.along(start, translation, filter, |part, shape, pose| {
            let is_better = |hit: &Hit| {
                best.is_none_or(|(old_part, old)| (hit.fraction, part) < (old.fraction, old_part))
            };
            best = test(shape, pose)
                .filter(is_better)
                .map(|hit| (part, hit))
                .or(best);
            best.map(|(_, hit)| hit.fraction)
        });
        best.map(|(part, hit)| CastHit {
            party: self.scene.party(part),
            hit,
        })
    }

    /// Tests the parts near `region`. One as wide as a wrapping world may hold a part twice, so both images are tried.
    fn within<T>(
        &self,
        region: Aabb,
        filter: QueryFilter,
        test: impl Fn(&Shape, Pose) -> Option<(f32, T)>,
    ) -> impl Iterator<Item = (Party, T)> {
        let (broadphase, mut found) = (&self.scene.broadphase, Vec::new());
        let laps = self
            .wrap()
            .period()
            .map_or([Some(0.0), None, None], |period| {
                [0.0, period, -period].map(Some)
            });
        for tree in Layer::ALL
            .map(|layer| broadphase.tree(layer))
            .into_iter()
            .filter(|tree| !tree.is_empty())
        {
            tree.query(region, filter.mask, |met| {
                let part = &broadphase.parts[met.tag];
                let nearest = self.wrap().shift(region.center(), part.fat.center());
                for shift in laps
                    .into_iter()
                    .flatten()
                    .map(|lap| nearest + Vec2::X * lap)
                {
                    if part.fat.translated(shift).overlaps(region) && self.admits(part, filter) {
                        let result = test(
                            self.scene.piece(part).shape(),
                            self.scene.bodies[part.body].pose().translated(shift),
                        );
                        found.extend(result.map(|(rank, value)| (rank, met.tag, value)));
                    }
                }
            });
        }
        self.nearest_of_each(found)
    }

    /// From results ranked by part, the best for each collider, best first.
    fn nearest_of_each<T>(
        &self,
        mut found: Vec<(f32, u32, T)>,
    ) -> impl Iterator<Item = (Party, T)> {
        let collider = |part: u32| self.scene.broadphase.parts[part].collider;
        found.sort_by(|a, b| {
            collider(a.1)
                .cmp(&collider(b.1))
                .then(a.0.total_cmp(&b.0))
                .then(a.1.cmp(&b.1))
        });
        found.dedup_by_key(|&mut (_, part, _)| collider(part));
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        found
            .into_iter()
            .map(|(_, part, value)| (self.scene.party(part), value))
    }
}

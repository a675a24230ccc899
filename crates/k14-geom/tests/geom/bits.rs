//! Every query's answers, pinned bit for bit. Replays depend on them, on every platform.

use std::hash::{Hash, Hasher};

use fastrand::Rng;
use k14_geom::*;

use crate::random::{between, cone, point, pose, region, shape, tangled_outline};

/// 64-bit FNV-1a. The standard library's hasher may change between releases.
struct Digest(u64);

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

impl Digest {
    fn numbers(&mut self, numbers: &[f32]) {
        for number in numbers {
            self.write(&number.to_le_bytes());
        }
    }

    fn points(&mut self, points: &[Vec2]) {
        for point in points {
            self.numbers(&point.to_array());
        }
    }

    fn hit(&mut self, hit: Option<Hit>) {
        hit.map(|hit| hit.started_inside).hash(self);
        if let Some(hit) = hit {
            self.numbers(&[hit.fraction]);
            self.points(&[hit.point, hit.normal]);
        }
    }

    fn manifold(&mut self, manifold: Option<Manifold>) {
        let Some(manifold) = manifold else {
            return self.write(&[0]);
        };
        self.points(&[manifold.normal()]);
        for contact in manifold.points() {
            self.points(&[contact.point]);
            self.numbers(&[contact.separation]);
            contact.id.hash(self);
        }
    }
}

fn digest_of(cases: u64, mut case: impl FnMut(&mut Rng, &mut Digest)) -> u64 {
    let mut digest = Digest(0xcbf2_9ce4_8422_2325);
    for seed in 0..cases {
        case(&mut Rng::with_seed(seed), &mut digest);
    }
    digest.finish()
}

#[test]
fn queries_on_one_shape_keep_their_bits() {
    let digest = digest_of(10_000, |rng, digest| {
        let (shape, at) = (shape(rng), pose(rng, 1.5));
        let bounds = shape.bounds(at);
        digest.points(&[bounds.min, bounds.max, shape.centroid()]);
        digest.numbers(&[shape.area(), shape.inertia()]);

        let nearest = shape.project(at, pose(rng, 3.0).position);
        digest.points(&[nearest.point, nearest.normal]);
        digest.numbers(&[nearest.distance]);

        let ray = Ray::new(pose(rng, 4.0).position, pose(rng, 4.0).position);
        digest.hit(shape.raycast(at, ray));
        if let Some(seen) = cone(rng).sees(&shape, at) {
            digest.points(&[seen.point]);
            digest.numbers(&[seen.distance]);
        }
    });
    assert_eq!(digest, 12_096_306_500_369_967_539);
}

#[test]
fn queries_on_two_shapes_keep_their_bits() {
    let digest = digest_of(20_000, |rng, digest| {
        let (a, pose_a) = (shape(rng), pose(rng, 1.5));
        let (b, pose_b) = (shape(rng), pose(rng, 1.5));
        digest.numbers(&[distance(&a, pose_a, &b, pose_b)]);
        if let Some(nearest) = closest_points(&a, pose_a, &b, pose_b) {
            digest.points(&[nearest.a, nearest.b]);
        }
        if let Some(sunk) = penetration(&a, pose_a, &b, pose_b) {
            digest.points(&[sunk.normal]);
            digest.numbers(&[sunk.depth]);
        }
        digest.manifold(manifold(&a, pose_a, &b, pose_b, 0.3));

        let start = pose_a.translated(vec2(-3.0, 0.0));
        let travel = pose(rng, 3.0).position + vec2(4.0, 0.0);
        digest.hit(shape_cast(&a, start, travel, &b, pose_b));
        let swing = Motion::new(start)
            .translation(travel)
            .turn(Angle::radians(between(rng, -4.0, 4.0)))
            .pivot(point(rng, 0.5));
        let drift = Motion::new(pose_b)
            .translation(point(rng, 1.0))
            .turn(Angle::radians(between(rng, -1.0, 1.0)));
        digest.hit(time_of_impact(&a, swing, &b, drift));
    });
    assert_eq!(digest, 13_750_592_747_538_570_964);
}

#[test]
fn outline_operations_keep_their_bits() {
    let digest = digest_of(200, |rng, digest| {
        let outline = tangled_outline(rng);
        digest.numbers(&[outline.area(), outline.inertia()]);
        digest.points(&[outline.centroid()]);
        digest.points(&convex_hull(outline.points()).unwrap());
        for piece in outline.convex_pieces() {
            digest.points(piece.points());
        }
        for corner in outline.triangulate().into_iter().flatten() {
            digest.points(&[outline.points()[corner]]);
        }
        digest.points(outline.simplified(between(rng, 0.0, 2.0)).unwrap().points());

        for link in outline.boundary().links() {
            let near = pose(rng, 1.0).translated(link.shape().centroid());
            digest.manifold(link.manifold(Pose::IDENTITY, &shape(rng), near, 0.1));
        }
        for _ in 0..20 {
            let ray = Ray::new(pose(rng, 9.0).position, pose(rng, 9.0).position);
            digest.hit(outline.raycast(ray));
            let knot: Vec<Vec2> = (0..6).map(|_| pose(rng, 2.0).position).collect();
            if let Some(crossing) = Chain::new(&knot).unwrap().self_intersection() {
                digest.points(&[crossing.point]);
                digest.write(&crossing.edges.map(|edge| edge as u8));
            }
        }
    });
    assert_eq!(digest, 6_619_161_804_693_790_144);
}

#[test]
fn visibility_polygons_keep_their_bits() {
    let digest = digest_of(2000, |rng, digest| {
        let walls: Vec<Segment> = (0..12)
            .map(|_| Segment::new(pose(rng, 6.0).position, pose(rng, 6.0).position))
            .collect();
        digest.points(&visibility_polygon(&cone(rng), &walls, 0.01).unwrap());
    });
    assert_eq!(digest, 16_442_665_542_159_223_159);
}

impl Digest {
    fn region(&mut self, region: &Region) {
        for ring in region.rings() {
            self.write(&[1]);
            self.points(ring);
        }
    }
}

#[test]
fn regions_and_moves_keep_their_bits() {
    let digest = digest_of(200, |rng, digest| {
        let (level, hero) = (region(rng), shape(rng));
        digest.region(&level.simplified(between(rng, 0.0, 1.0)).unwrap());
        for piece in level.convex_pieces() {
            digest.points(piece.points());
        }
        for _ in 0..10 {
            let (start, travel) = (pose(rng, 12.0), point(rng, 12.0));
            digest.numbers(&[hero.at(start).distance(&level)]);
            digest.hit(hero.at(start).cast(travel, &level));
            for contact in hero.at(start).contacts(&level, 0.5) {
                digest.manifold(Some(contact.manifold));
            }
            let slide = move_and_slide(&hero, start, travel, &[(&level).into()], 0.01).unwrap();
            digest.points(&[slide.pose.position]);
        }
    });
    assert_eq!(digest, 7_834_426_412_661_311_329);
}

#[test]
fn booleans_and_offsets_keep_their_bits() {
    let digest = digest_of(100, |rng, digest| {
        let (a, b) = (region(rng), region(rng));
        for result in [a.union(&b), a.intersection(&b), a.difference(&b), a.xor(&b)] {
            digest.region(&result);
        }
        for join in [Join::Round { tolerance: 0.01 }, Join::MITRE, Join::Bevel] {
            digest.region(&a.offset(between(rng, -0.5, 1.0), join).unwrap());
        }
        let scribble: Vec<Vec2> = (0..30).map(|_| point(rng, 5.0)).collect();
        digest.region(&Region::repair_rings([scribble], FillRule::EvenOdd).unwrap());
    });
    assert_eq!(digest, 15_373_080_955_415_642_925);
}

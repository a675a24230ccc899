//! Seeded properties of view cones and visibility polygons.

use fastrand::Rng;
use k14_geom::*;

use crate::assert_near;
use crate::reference::{between, point, pose, shape, to_point};

fn cone(rng: &mut Rng) -> Cone {
    let fov = [
        between(rng, 1.0, 359.0),
        between(rng, 1.0, 359.0),
        180.0,
        360.0,
    ][rng.usize(..4)];
    let facing = Angle::degrees(between(rng, -400.0, 400.0));
    Cone::new(
        point(rng, 2.0),
        facing,
        Angle::degrees(fov),
        between(rng, 1.0, 6.0),
    )
    .unwrap()
}

fn fan(cone: Cone, rays: u16) -> impl Iterator<Item = Ray> {
    (0..rays).map(move |i| {
        let bearing = cone.facing() + cone.fov() * ((f32::from(i) + 0.5) / f32::from(rays) - 0.5);
        Ray::new(
            cone.apex(),
            cone.apex() + bearing.direction() * cone.range(),
        )
    })
}

#[test]
fn a_cone_sees_what_a_fan_of_rays_hits() {
    for seed in 0..3000 {
        let rng = &mut Rng::with_seed(seed);
        let (cone, target, at) = (cone(rng), shape(rng), pose(rng, 4.0));
        let seen = cone.sees(&target, at);
        for hit in fan(cone, 200).filter_map(|ray| target.raycast(at, ray)) {
            assert!(seen.unwrap().distance <= hit.fraction * cone.range() + 1e-4);
            assert!(cone.bounds().inflated(1e-4).contains(hit.point));
        }
        if let Some(seen) = seen {
            assert!(to_point(&target, at, seen.point) < 1e-4);
            assert!(
                cone.sees(&Shape::circle(1e-3).unwrap(), Pose::from(seen.point))
                    .is_some()
            );
        }
    }
}

#[test]
fn the_visibility_polygon_ends_where_rays_do() {
    for seed in 0..1000 {
        let rng = &mut Rng::with_seed(seed);
        let cone = cone(rng);
        let walls: Vec<Segment> = (0..rng.usize(0..12))
            .map(|_| Segment::new(point(rng, 6.0), point(rng, 6.0)))
            .collect();
        let lit = visibility_polygon(&cone, &walls, 1e-4).unwrap();
        let rim = Chain::closed(&lit).unwrap();
        assert_eq!(winding(&lit), Some(Winding::Anticlockwise));
        for ray in fan(cone, 37) {
            let stop = walls
                .iter()
                .filter_map(|wall| wall.raycast(ray))
                .fold(1.0, |stop, hit| lesser(stop, hit.fraction));
            let inward = Ray::new(ray.at(1.01), ray.from);
            assert_near(
                rim.raycast(inward).unwrap().point.distance(ray.at(stop)),
                0.0,
                5e-3,
            );
        }
    }
}

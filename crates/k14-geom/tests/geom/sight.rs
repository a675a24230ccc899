//! Seeded properties of view cones and visibility polygons.

use fastrand::Rng;
use k14_geom::*;

use crate::random::{cone, point, pose, shape};
use crate::reference::to_point;
use crate::{assert_near, assert_near_point};

/// Rays spread evenly over the cone.
fn fan(cone: Cone, rays: u16) -> impl Iterator<Item = Ray> {
    (0..rays).map(move |i| {
        let bearing = cone.facing() + cone.fov() * ((f32::from(i) + 0.5) / f32::from(rays) - 0.5);
        Ray::new(
            cone.apex(),
            cone.apex() + bearing.direction() * cone.range(),
        )
    })
}

/// Roughly how far inside the cone a point is, found by angles and not by half-planes; negative
/// outside.
fn margin_inside(cone: &Cone, p: Vec2) -> f32 {
    let offset = p - cone.apex();
    let off_middle = (Angle::of(offset) - cone.facing())
        .normalized()
        .to_radians();
    let within_sides = (0.5 * cone.fov().to_radians() - off_middle.abs()) * offset.length();
    lesser(within_sides, cone.range() - offset.length())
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
            assert_near(seen.point.distance(cone.apex()), seen.distance, 1e-4);
            assert!(margin_inside(&cone, seen.point) > -1e-4);
        }
    }
}

#[test]
fn a_cone_contains_what_is_within_its_angle_and_range() {
    for seed in 0..10_000 {
        let rng = &mut Rng::with_seed(seed);
        let (cone, p) = (cone(rng), point(rng, 6.0));
        let margin = margin_inside(&cone, p);
        assert!(margin.abs() < 1e-4 || cone.contains(p) == (margin > 0.0));
    }
}

#[test]
fn a_cone_of_no_width_does_not_look_backwards() {
    let beam = Cone::new(Vec2::ZERO, Angle::ZERO, Angle::ZERO, 5.0).unwrap();
    assert!(beam.contains(Vec2::X) && !beam.contains(Vec2::NEG_X));
}

#[test]
fn a_cones_bounds_are_tight() {
    for seed in 0..300 {
        let cone = cone(&mut Rng::with_seed(seed));
        let traced = Aabb::of_points(fan(cone, 2000).flat_map(|ray| [ray.from, ray.to]));
        assert_near_point(cone.bounds().min, traced.min, 0.02);
        assert_near_point(cone.bounds().max, traced.max, 0.02);
    }
}

#[test]
fn an_arc_keeps_its_tolerance_with_few_chords() {
    let lamp = Cone::new(Vec2::ZERO, Angle::ZERO, Angle::FULL_TURN, 10.0).unwrap();
    let rim = Chain::closed(&visibility_polygon(&lamp, &[], 0.01).unwrap()).unwrap();
    for chord in rim.segments() {
        let stray = 10.0 - chord.nearest(Vec2::ZERO).length();
        assert!((0.005..=0.01).contains(&stray), "{stray}");
    }
}

#[test]
fn a_wall_through_the_apex_hides_nothing_and_a_bad_one_is_named() {
    let lamp = Cone::new(Vec2::ONE, Angle::degrees(10.0), Angle::degrees(100.0), 9.0).unwrap();
    let through = Segment::new(vec2(0.0, -2.0), vec2(2.0, 4.0));
    assert_eq!(
        visibility_polygon(&lamp, &[through], 0.1),
        visibility_polygon(&lamp, &[], 0.1)
    );
    let bad = Segment::new(Vec2::ZERO, Vec2::NAN);
    let refusal = visibility_polygon(&lamp, &[through, bad], 0.1);
    assert!(matches!(refusal, Err(Error::BadPoint { index: 1, .. })));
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
            assert_near_point(rim.raycast(inward).unwrap().point, ray.at(stop), 5e-3);
        }
    }
}

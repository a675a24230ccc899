//! Seeded properties of the queries on convex shapes.

use fastrand::Rng;
use k14_geom::*;

use crate::random::{between, point, pose, shape};
use crate::reference::{signed_distance, to_point};
use crate::{assert_near, assert_near_point};

/// The rounding error allowed in a length.
const SLACK: f32 = 3e-5;

fn for_pairs(count: u64, mut check: impl FnMut(&mut Rng, &Shape, Pose, &Shape, Pose)) {
    for seed in 0..count {
        let rng = &mut Rng::with_seed(seed);
        let (a, pose_a, b, pose_b) = (shape(rng), pose(rng, 1.5), shape(rng), pose(rng, 1.5));
        check(rng, &a, pose_a, &b, pose_b);
    }
}

fn for_shapes(count: u64, mut check: impl FnMut(&mut Rng, &Shape, Pose)) {
    for seed in 0..count {
        let rng = &mut Rng::with_seed(seed);
        let (shape, at) = (shape(rng), pose(rng, 1.5));
        check(rng, &shape, at);
    }
}

/// The library's distance, or minus its depth.
fn signed(a: &Shape, pose_a: Pose, b: &Shape, pose_b: Pose) -> f32 {
    penetration(a, pose_a, b, pose_b)
        .map_or_else(|| distance(a, pose_a, b, pose_b), |sunk| -sunk.depth)
}

#[test]
fn distance_and_penetration_match_the_reference() {
    for_pairs(20_000, |_, a, pose_a, b, pose_b| {
        let expected = signed_distance(a, pose_a, b, pose_b);
        assert_near(signed(a, pose_a, b, pose_b), expected, SLACK);
        assert!(expected.abs() < SLACK || overlap(a, pose_a, b, pose_b) == (expected < 0.0));
        let nearest = closest_points(a, pose_a, b, pose_b);
        assert!(expected.abs() < SLACK || nearest.is_some() == (expected > 0.0));
        if let Some(nearest) = nearest {
            assert_near(to_point(a, pose_a, nearest.a), 0.0, SLACK);
            assert_near(to_point(b, pose_b, nearest.b), 0.0, 10.0 * SLACK);
            assert_near(nearest.a.distance(nearest.b), expected, SLACK);
        }
        if let Some(sunk) = penetration(a, pose_a, b, pose_b) {
            assert_near(
                signed_distance(a, pose_a, b, pose_b.translated(sunk.normal * sunk.depth)),
                0.0,
                10.0 * SLACK,
            );
        }
    });
}

#[test]
fn answers_are_symmetric_and_survive_rigid_motion() {
    for_pairs(10_000, |rng, a, pose_a, b, pose_b| {
        let (found, frame) = (signed(a, pose_a, b, pose_b), pose(rng, 20.0));
        assert_near(signed(b, pose_b, a, pose_a), found, SLACK);
        assert_near(signed(a, frame * pose_a, b, frame * pose_b), found, SLACK);
    });
}

#[test]
fn manifolds_lie_between_the_surfaces() {
    for_pairs(20_000, |_, a, pose_a, b, pose_b| {
        let (expected, margin) = (signed_distance(a, pose_a, b, pose_b), 0.1);
        let Some(contact) = manifold(a, pose_a, b, pose_b, margin) else {
            assert!(expected > margin - SLACK);
            return;
        };
        assert_near(contact.normal().length(), 1.0, 1e-5);
        assert!(contact.separation() >= expected - 1e-3);
        if expected > 0.0 {
            assert_near(contact.separation(), expected, 1e-3);
        } else {
            let parted = pose_b.translated(contact.normal() * -expected);
            assert_near(signed_distance(a, pose_a, b, parted), 0.0, 1e-3);
        }
        for at in contact.points() {
            let half = contact.normal() * (0.5 * at.separation);
            assert!(at.separation <= margin && to_point(a, pose_a, at.point - half) < 1e-3);
            assert!(expected < 0.0 || to_point(b, pose_b, at.point + half) < 1e-3);
        }
    });
}

#[test]
fn projection_and_containment_match_the_reference() {
    for_shapes(10_000, |rng, a, pose_a| {
        let p = point(rng, 3.0);
        let (expected, nearest) = (to_point(a, pose_a, p), a.project(pose_a, p));
        assert_near(nearest.distance, expected, SLACK);
        assert_near(to_point(a, pose_a, nearest.point), 0.0, SLACK);
        assert_near_point(nearest.point + nearest.normal * nearest.distance, p, SLACK);
        assert!(expected.abs() < SLACK || a.contains(pose_a, p) == (expected < 0.0));
    });
}

/// A hit must be at a touch, with clear air before it; a miss must have clear air all the way.
#[track_caller]
fn check_first_touch(hit: Option<Hit>, slack: f32, gap_at: impl Fn(f32) -> f32) {
    match hit {
        Some(hit) if hit.started_inside => {
            assert!(hit.fraction == 0.0 && gap_at(0.0) <= slack);
            return;
        }
        Some(hit) => {
            assert!((0.0..=1.0).contains(&hit.fraction), "{hit:?}");
            assert_near(gap_at(hit.fraction), 0.0, slack);
        }
        None => {}
    }
    let end = hit.map_or(1.0, |hit| hit.fraction);
    assert!(
        (0..=24).all(|step| gap_at(end * step as f32 / 24.0) > -slack),
        "passed through before {hit:?}"
    );
}

#[test]
fn rays_stop_at_the_first_touch() {
    for_shapes(10_000, |rng, a, pose_a| {
        let ray = Ray::new(pose(rng, 4.0).position, pose(rng, 4.0).position);
        let hit = a.raycast(pose_a, ray);
        check_first_touch(hit, SLACK, |fraction| to_point(a, pose_a, ray.at(fraction)));
        if let Some(hit) = hit.filter(|hit| !hit.started_inside) {
            assert_near(to_point(a, pose_a, hit.point + hit.normal), 1.0, 1e-3);
        }
    });
}

#[test]
fn casts_stop_at_the_first_touch() {
    for_pairs(4000, |rng, a, pose_a, b, pose_b| {
        let (start, travel) = (
            pose_a.translated(vec2(-3.0, 0.0)),
            pose(rng, 3.0).position + vec2(4.0, 0.0),
        );
        let hit = shape_cast(a, start, travel, b, pose_b);
        check_first_touch(hit, SLACK, |fraction| {
            signed_distance(a, start.translated(travel * fraction), b, pose_b)
        });
        if let Some(hit) = hit.filter(|hit| !hit.started_inside) {
            assert_near(to_point(b, pose_b, hit.point), 0.0, 1e-3);
            assert_near(to_point(b, pose_b, hit.point + hit.normal), 1.0, 1e-3);
            assert_near(
                to_point(a, start.translated(travel * hit.fraction), hit.point),
                0.0,
                1e-3,
            );
        }
    });
}

#[test]
fn turning_shapes_stop_at_the_first_touch() {
    for_pairs(3000, |rng, a, pose_a, b, pose_b| {
        let mut motion = |start: Pose| {
            // One pair in nine does not turn at all, which takes another path.
            let spread = if rng.u8(0..3) == 0 { 0.0 } else { rng.f32() };
            let turn = Angle::degrees(between(rng, -400.0, 400.0) * spread);
            Motion::new(start)
                .translation(point(rng, 4.0))
                .turn(turn)
                .pivot(point(rng, 0.5))
        };
        let (motion_a, motion_b) = (motion(pose_a.translated(vec2(-3.0, 0.0))), motion(pose_b));
        let hit = time_of_impact(a, motion_a, b, motion_b);
        check_first_touch(hit, 2e-4, |fraction| {
            signed_distance(a, motion_a.at(fraction), b, motion_b.at(fraction))
        });
        if let Some(hit) = hit.filter(|hit| !hit.started_inside) {
            let (pose_a, pose_b) = (motion_a.at(hit.fraction), motion_b.at(hit.fraction));
            assert_near(to_point(a, pose_a, hit.point), 0.0, 1e-3);
            assert_near(to_point(b, pose_b, hit.point), 0.0, 1e-3);
            assert_near(to_point(b, pose_b, hit.point + hit.normal), 1.0, 1e-2);
        }
    });
}

#[test]
fn a_motion_turns_about_its_pivot() {
    let swing = Motion::new(Pose::at(1.0, 0.0))
        .translation(vec2(0.0, 10.0))
        .turn(Angle::degrees(180.0))
        .pivot(vec2(2.0, 0.0));
    // Halfway, the pivot has gone from (3, 0) to (3, 5), and the origin has swung from its left to
    // beneath it.
    assert_near_point(swing.at(0.5).position, vec2(3.0, 3.0), 1e-5);
    assert_near(swing.at(0.5).rotation.angle().to_degrees(), 90.0, 1e-4);
}

#[test]
fn bounds_touch_the_shape_on_every_side() {
    for_shapes(1000, |_, a, pose_a| {
        let Aabb { min, max } = a.bounds(pose_a);
        let corners = [min, vec2(max.x, min.y), max, vec2(min.x, max.y)];
        for side in 0..4 {
            let Ok(edge) = Shape::segment(corners[side], corners[(side + 1) % 4]) else {
                continue;
            };
            assert_near(
                signed_distance(a, pose_a, &edge, Pose::IDENTITY),
                0.0,
                SLACK,
            );
        }
    });
}

#[test]
fn a_transformed_shape_is_where_the_pose_would_put_it() {
    for_shapes(1000, |rng, a, pose_a| {
        let (moved, p) = (a.transformed(pose_a).unwrap(), point(rng, 3.0));
        assert_near(
            to_point(&moved, Pose::IDENTITY, p),
            to_point(a, pose_a, p),
            SLACK,
        );
    });
}

#[test]
fn mass_matches_a_fine_grid() {
    for_shapes(40, |_, a, _| {
        let cell = 0.0125;
        let grid = (-200..200)
            .flat_map(|x| (-200..200).map(move |y| vec2(x as f32 + 0.37, y as f32 + 0.61) * cell));
        let inside: Vec<Vec2> = grid.filter(|&p| a.contains(Pose::IDENTITY, p)).collect();
        assert_near(a.area(), inside.len() as f32 * cell * cell, 0.02);
        if a.area() > 0.3 {
            let mean = inside.iter().sum::<Vec2>() / inside.len() as f32;
            assert_near_point(a.centroid(), mean, 0.01);
            let inertia = inside
                .iter()
                .map(|p| p.distance_squared(a.centroid()))
                .sum::<f32>()
                * cell
                * cell;
            assert_near(a.inertia() / inertia, 1.0, 0.02);
        }
    });
}

#[test]
fn a_capsules_mass_matches_the_formula() {
    let (length, r) = (4.0, 0.5);
    let capsule = Shape::capsule(vec2(1.0, 2.0), vec2(1.0 + length, 2.0), r).unwrap();
    let (middle, caps) = (2.0 * r * length, std::f32::consts::PI * r * r);
    // Each cap's centroid is 4 r / 3π beyond the end of the middle.
    let beyond = 4.0 * r / (3.0 * std::f32::consts::PI);
    let inertia = middle * (length * length + 4.0 * r * r) / 12.0
        + caps * (0.5 * r * r + 0.25 * length * length + length * beyond);
    assert_near(capsule.area(), middle + caps, 1e-5);
    assert_near_point(capsule.centroid(), vec2(3.0, 2.0), 1e-6);
    assert_near(capsule.inertia(), inertia, 1e-5);
}

#[test]
fn poses_and_rays_that_are_not_finite_touch_nothing() {
    for_pairs(300, |_, a, pose_a, b, _| {
        for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
            for lost in [
                Pose::at(bad, 0.0),
                Pose::at(0.0, bad),
                Pose::new(Vec2::ZERO, Angle::radians(bad)),
            ] {
                assert!(
                    !overlap(a, pose_a, b, lost)
                        && !overlap(a, lost, b, pose_a)
                        && !b.contains(lost, Vec2::ZERO)
                );
                assert_eq!(distance(a, pose_a, b, lost), f32::INFINITY);
                assert_eq!(
                    (
                        penetration(a, pose_a, b, lost),
                        manifold(a, lost, b, pose_a, 1.0)
                    ),
                    (None, None)
                );
                assert_eq!(b.raycast(lost, Ray::new(Vec2::ZERO, Vec2::X)), None);
                assert_eq!(shape_cast(a, lost, Vec2::X, b, pose_a), None);
                assert_eq!(
                    time_of_impact(
                        a,
                        Motion::new(lost).turn(Angle::FULL_TURN),
                        b,
                        Motion::new(pose_a)
                    ),
                    None
                );
            }
            assert_eq!(
                a.raycast(pose_a, Ray::new(Vec2::ZERO, vec2(bad, 0.0))),
                None
            );
            assert_eq!(shape_cast(a, pose_a, vec2(bad, 0.0), b, pose_a), None);
            let wild = Motion::new(Pose::at(9.0, 0.0)).turn(Angle::radians(bad));
            assert_eq!(time_of_impact(a, wild, b, Motion::new(pose_a)), None);
        }
    });
}

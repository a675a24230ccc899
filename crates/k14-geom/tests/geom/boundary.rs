//! Queries agree with each other, and with double precision, on shapes that touch, lie in one line
//! or have next to no width.

use fastrand::Rng;
use k14_geom::*;

use crate::random::{self, between, point};
use crate::reference::{signed_distance, to_point};
use crate::{assert_near, points};

const CASES: u64 = 20_000;
/// For shapes a few metres across, within some metres of the origin.
const TOLERANCE: f32 = 1e-4;

fn direction(rng: &mut Rng) -> Vec2 {
    Angle::degrees(between(rng, 0.0, 360.0)).direction()
}

/// Corners that are in one line but for rounding, or a little more.
fn sliver(rng: &mut Rng, along: Vec2) -> Shape {
    loop {
        let width = [0.0, 0.0, 1e-6, 1e-4][rng.usize(..4)];
        let mut corner = || along * between(rng, -3.0, 3.0) + along.perp() * (width * rng.f32());
        let corners = [corner(), corner(), corner(), corner()];
        if let Ok(shape) = Shape::hull(&corners[..rng.usize(3..=4)]) {
            return shape;
        }
    }
}

/// A sliver, a segment or a capsule on the line through the origin.
fn in_line(rng: &mut Rng, along: Vec2) -> Shape {
    let (a, b) = (along * between(rng, -2.0, -0.1), along * rng.f32());
    match rng.u8(..4) {
        0 => Shape::segment(a, b).unwrap(),
        1 => Shape::capsule(a, b, between(rng, 0.01, 0.5)).unwrap(),
        _ => sliver(rng, along),
    }
}

fn any_shape(rng: &mut Rng) -> Shape {
    if rng.u8(..4) == 0 {
        let along = direction(rng);
        in_line(rng, along)
    } else {
        random::shape(rng)
    }
}

/// Every pair query gives one answer to whether they touch, either way round.
#[track_caller]
fn assert_agree(a: &Shape, pose_a: Pose, b: &Shape, pose_b: Pose, travel: Vec2, seed: u64) {
    let touches = overlap(a, pose_a, b, pose_b);
    let truth = signed_distance(a, pose_a, b, pose_b);
    for (a, pose_a, b, pose_b) in [(a, pose_a, b, pose_b), (b, pose_b, a, pose_a)] {
        let found = distance(a, pose_a, b, pose_b);
        let cast = shape_cast(a, pose_a, travel, b, pose_b);
        let answers = [
            overlap(a, pose_a, b, pose_b),
            found == 0.0,
            penetration(a, pose_a, b, pose_b).is_some(),
            closest_points(a, pose_a, b, pose_b).is_none(),
            cast.is_some_and(|hit| hit.started_inside),
        ];
        assert_eq!(answers, [touches; 5], "seed {seed}");
        let error = found - greater(0.0, truth);
        assert!(error.abs() < TOLERANCE, "seed {seed}: {found} for {truth}");

        let contact = manifold(a, pose_a, b, pose_b, 0.01);
        if (truth - 0.01).abs() > TOLERANCE {
            assert_eq!(contact.is_some(), truth < 0.01, "seed {seed}: {truth}");
        }
        // A cast stops where they touch, and not before.
        if let Some(hit) = cast.filter(|hit| !hit.started_inside) {
            let stopped = pose_a.translated(travel * hit.fraction);
            let gap = signed_distance(a, stopped, b, pose_b);
            assert!(gap.abs() < TOLERANCE, "seed {seed}: stopped at {gap}");
        }
    }
}

#[test]
fn a_box_at_rest_on_a_slope_is_stopped_at_once() {
    let slope = Shape::polygon(&points([(0.0, 0.0), (6.0, 0.0), (6.0, 4.0)])).unwrap();
    let block = Shape::rect(Vec2::ONE).unwrap();
    for y in [3.0, 3.0_f32.next_up(), 3.0_f32.next_down()] {
        let hit = shape_cast(
            &block,
            Pose::at(2.0, y),
            Vec2::NEG_Y,
            &slope,
            Pose::IDENTITY,
        );
        assert_eq!(hit.unwrap().fraction, 0.0);
    }
}

#[test]
fn what_a_cast_has_landed_cannot_be_cast_on_through() {
    let mut landings = 0;
    for seed in 0..CASES {
        let rng = &mut Rng::with_seed(seed);
        let (moving, target) = (any_shape(rng), any_shape(rng));
        let (target_pose, travel) = (random::pose(rng, 5.0), direction(rng) * 12.0);
        let start = Pose {
            position: target_pose.position - travel * 0.6 + point(rng, 1.0),
            ..random::pose(rng, 1.0)
        };
        let Some(hit) = shape_cast(&moving, start, travel, &target, target_pose) else {
            continue;
        };
        let landed = start.translated(travel * hit.fraction);
        let slide = if rng.bool() {
            hit.normal.perp()
        } else {
            direction(rng)
        };
        assert_agree(&moving, landed, &target, target_pose, slide, seed);

        // A blow that only clips a corner may be rounded to either side of it.
        let nudged = |side: f32| start.translated(travel.perp() * side * TOLERANCE);
        let is_square = |side| shape_cast(&moving, nudged(side), travel, &target, target_pose);
        let is_thin = signed_distance(
            &moving,
            landed.translated(travel * 1e-4),
            &target,
            target_pose,
        ) > -TOLERANCE;
        if is_square(-1.0).is_some() && is_square(1.0).is_some() && !is_thin {
            let again = travel * [1e-3, 0.1, 1.0][rng.usize(..3)];
            let second = shape_cast(&moving, landed, again, &target, target_pose);
            assert_eq!(second.map(|it| it.fraction), Some(0.0), "seed {seed}");
            landings += 1;
        }
    }
    assert!(landings > CASES / 2, "{landings}");
}

#[test]
fn a_ray_from_a_shapes_own_surface_hits_it_at_once() {
    for seed in 0..CASES {
        let rng = &mut Rng::with_seed(seed);
        let (shape, pose) = (any_shape(rng), random::pose(rng, 5.0));
        let on = shape.project(pose, pose.position + point(rng, 3.0));
        for travel in [-on.normal, on.normal, on.normal.perp(), direction(rng)] {
            let hit = shape.raycast(pose, Ray::new(on.point, on.point + travel));
            let is_inside = hit.is_some_and(|hit| hit.started_inside);
            assert_eq!(is_inside, shape.contains(pose, on.point), "seed {seed}");
        }
        // At a sharp corner, or on something with no width, the way in may be rounded away.
        if to_point(&shape, pose, on.point - on.normal * 1e-3) < -5e-4 {
            let hit = shape.raycast(pose, Ray::new(on.point, on.point - on.normal));
            assert!(hit.is_some_and(|it| it.fraction < TOLERANCE), "seed {seed}");
        }
    }
}

#[test]
fn a_point_on_a_capsules_axis_is_as_far_away_as_it_looks() {
    let capsule = Shape::capsule(Vec2::ZERO, vec2(0.8, 1.1), 0.25).unwrap();
    assert!(!capsule.contains(Pose::IDENTITY, vec2(-2.4, -3.3)));
    assert_near(
        capsule.project(Pose::IDENTITY, vec2(-2.4, -3.3)).distance,
        3.83,
        0.005,
    );
}

#[test]
fn things_in_one_line_are_measured_along_it() {
    for seed in 0..CASES {
        let rng = &mut Rng::with_seed(seed);
        let along = direction(rng);
        let (a, b) = (in_line(rng, along), in_line(rng, along));
        let place = along * between(rng, -7.0, 7.0);
        let truth = to_point(&a, Pose::IDENTITY, place);
        let found = a.project(Pose::IDENTITY, place).distance;
        assert!(
            (found - truth).abs() < TOLERANCE,
            "seed {seed}: {found} for {truth}"
        );
        assert_eq!(a.contains(Pose::IDENTITY, place), found <= 0.0);

        let travel = if rng.bool() { -place } else { direction(rng) };
        assert_agree(&b, place.into(), &a, Pose::IDENTITY, travel, seed);
    }
}

#[test]
fn a_ray_that_passes_a_slivers_tip_misses_it() {
    let sliver = Shape::hull(&points([(0.0, 0.0), (1.0, 6.0), (0.1, 0.6)])).unwrap();
    for (from, to) in [(-30.0, 30.0), (30.0, -30.0), (-18.0, 6.0)] {
        let ray = Ray::new(vec2(-3.0, from), vec2(-3.0, to));
        assert_eq!(sliver.raycast(Pose::IDENTITY, ray), None);
    }
}

#[test]
fn a_ray_hits_a_sliver_just_where_it_crosses_it() {
    let mut hits = 0;
    for seed in 0..CASES {
        let rng = &mut Rng::with_seed(seed);
        let along = direction(rng);
        let shape = sliver(rng, along);
        let through = along * between(rng, -6.0, 6.0);
        let slant = [1.0, 1.0, 0.01, 1e-5, 0.0][rng.usize(..5)];
        let half = (along * between(rng, -1.0, 1.0) + along.perp() * slant) * 8.0;
        let hit = shape.raycast(Pose::IDENTITY, Ray::new(through - half, through + half));
        if let Some(hit) = hit {
            let off = to_point(&shape, Pose::IDENTITY, hit.point);
            assert!(off < TOLERANCE, "seed {seed}: {off}");
            hits += 1;
        }
        let reaches = shape.points().iter().map(|&it| (it - through).dot(along));
        let is_across = reaches.clone().any(|it| it > 0.02) && reaches.clone().any(|it| it < -0.02);
        assert!(hit.is_some() || !is_across || slant < 0.01, "seed {seed}");
    }
    assert!(hits > CASES / 5, "{hits}");
}

#[test]
fn a_ray_or_a_cast_may_go_to_the_end_of_the_numbers() {
    for seed in 0..2000 {
        let rng = &mut Rng::with_seed(seed);
        let (shape, pose) = (random::shape(rng), random::pose(rng, 1.0));
        let along = [Vec2::X, Vec2::NEG_Y, vec2(1.0, 0.5)][rng.usize(..3)];
        let from = along * -8.0 + point(rng, 0.3);
        let far = [f32::MAX, 1e30, 1e15][rng.usize(..3)];
        let ball = Shape::circle(0.2).unwrap();
        let [near, far] = [20.0, far].map(|length| {
            let ray = shape.raycast(pose, Ray::new(from, from + along * length));
            let cast = shape_cast(&ball, from.into(), along * length, &shape, pose);
            [ray, cast].map(|hit| hit.map(|hit| (hit.point, hit.fraction * length)))
        });
        for (near, far) in near.into_iter().zip(far) {
            assert_eq!(near.is_some(), far.is_some(), "seed {seed}");
            if let (Some((near, near_way)), Some((far, far_way))) = (near, far) {
                assert!(near.distance(far) < 1e-3 && (near_way - far_way).abs() < 1e-3);
            }
        }
    }
}

#[test]
fn the_pieces_of_a_slope_with_points_along_it_are_sound_shapes() {
    for seed in 0..2000 {
        let rng = &mut Rng::with_seed(seed);
        let top = vec2(between(rng, 0.5, 6.0), between(rng, 0.5, 6.0));
        let mut corners: Vec<Vec2> = (0..=10u8).map(|i| top * (f32::from(i) / 10.0)).collect();
        corners.push(vec2(top.x + 1.0, -1.0));
        let outline = Outline::new(&corners).unwrap();
        let ray = Ray::new(point(rng, 9.0), point(rng, 9.0));
        let mut first = f32::INFINITY;
        for piece in outline.convex_pieces() {
            assert_eq!(Shape::polygon(piece.points()).unwrap().area(), piece.area());
            piece.transformed(random::pose(rng, 5.0)).unwrap();
            if let Some(hit) = piece.raycast(Pose::IDENTITY, ray) {
                assert!(
                    piece
                        .bounds(Pose::IDENTITY)
                        .inflated(TOLERANCE)
                        .contains(hit.point)
                );
                first = lesser(first, hit.fraction);
            }
        }
        let whole = outline
            .raycast(ray)
            .map_or(f32::INFINITY, |hit| hit.fraction);
        assert!(
            first == whole || (first - whole).abs() < TOLERANCE,
            "seed {seed}"
        );
    }
}

#[test]
fn what_can_be_seen_is_always_an_outline() {
    for seed in 0..5000 {
        let rng = &mut Rng::with_seed(seed);
        let origin = [Vec2::ZERO, point(rng, 1000.0)][usize::from(rng.u8(..4) == 0)];
        let is_on_grid = rng.bool();
        let place = |rng: &mut Rng| match point(rng, 5.0) {
            point if is_on_grid => origin + point.round(),
            point => origin + point,
        };
        let mut walls: Vec<Segment> = (0..rng.usize(..40))
            .map(|_| Segment::new(place(rng), place(rng)))
            .collect();
        let room = random::tangled_outline(rng);
        let moved = |edge: Segment| Segment::new(edge.a + origin - 4.0, edge.b + origin - 4.0);
        walls.extend(
            room.boundary()
                .segments()
                .map(moved)
                .filter(|_| seed % 3 == 0),
        );
        let like = random::cone(rng);
        let facing = [like.facing(), Angle::degrees(45.0)][rng.usize(..2)];
        let cone = Cone::new(place(rng), facing, like.fov(), like.range()).unwrap();

        let seen = visibility_polygon(&cone, &walls, 0.01).unwrap();
        // A wall all but through the apex may leave nothing to see.
        let is_blind = walls
            .iter()
            .any(|wall| (1e-9..0.01).contains(&wall.nearest(cone.apex()).distance(cone.apex())));
        let outline = Outline::new(&seen);
        assert!(outline.is_ok() || is_blind, "seed {seed}: {outline:?}");
    }
}

//! Faults that other libraries have had, each with its right answer.

use k14_geom::*;

use crate::{assert_near, points};

const HERE: Pose = Pose::IDENTITY;

fn ray(x0: f32, y0: f32, x1: f32, y1: f32) -> Ray {
    Ray::new(vec2(x0, y0), vec2(x1, y1))
}

fn cone(facing: f32, fov: f32, range: f32) -> Cone {
    Cone::new(
        Vec2::ZERO,
        Angle::degrees(facing),
        Angle::degrees(fov),
        range,
    )
    .unwrap()
}

fn square(half: f32) -> Shape {
    Shape::rect(Vec2::splat(half)).unwrap()
}

fn solids_round_the_origin() -> [Shape; 4] {
    let capsule = Shape::capsule(vec2(0.0, -1.0), vec2(0.0, 1.0), 1.0).unwrap();
    [
        Shape::circle(1.0).unwrap(),
        square(1.0),
        capsule,
        square(0.75).rounded(0.25).unwrap(),
    ]
}

#[test]
fn the_separating_axis_may_belong_to_the_second_shape() {
    let triangle = Shape::polygon(&points([(1.5, 3.0), (3.0, 1.5), (3.0, 3.0)])).unwrap();
    let (block, at) = (square(1.0), Pose::at(1.0, 1.0));
    assert!(!overlap(&block, at, &triangle, HERE) && !overlap(&triangle, HERE, &block, at));
    assert_near(distance(&block, at, &triangle, HERE), 0.354, 1e-3);
    assert_near(distance(&triangle, HERE, &block, at), 0.354, 1e-3);
}

#[test]
fn a_narrow_cone_sees_a_wide_thing() {
    let wall = Shape::rect(vec2(20.0, 0.25)).unwrap();
    let seen = cone(90.0, 5.0, 50.0).sees(&wall, Pose::at(0.0, 2.0));
    assert_eq!(seen.unwrap().distance, 1.75);
}

#[test]
fn a_cone_wider_than_a_half_turn_has_a_blind_spot() {
    let view = cone(0.0, 270.0, 10.0);
    assert!(view.sees(&square(0.5), Pose::at(-4.0, 0.0)).is_none());
    assert!(view.sees(&square(0.5), Pose::at(-2.0, 4.0)).is_some());
}

#[test]
fn the_arc_is_an_arc() {
    for heading in (0..360_u16).step_by(15) {
        let view = cone(heading.into(), 360.0, 10.0);
        for bearing in 0..360_u16 {
            let towards = Angle::degrees(bearing.into()).direction();
            let sees_at = |distance: f32| view.sees(&square(0.1), Pose::from(towards * distance));
            assert!(sees_at(9.6).is_some() && sees_at(10.15).is_none());
        }
    }
}

#[test]
fn segments_overlap_things() {
    assert!(overlap(
        &Shape::segment(vec2(-5.0, 0.0), vec2(5.0, 0.0)).unwrap(),
        HERE,
        &square(1.0),
        HERE
    ));
}

#[test]
fn a_ray_from_inside_hits_at_zero() {
    for shape in solids_round_the_origin() {
        let hit = shape.raycast(HERE, ray(0.5, 0.0, 6.0, 0.0)).unwrap();
        assert_eq!(
            (hit.fraction, hit.started_inside, hit.point),
            (0.0, true, vec2(0.5, 0.0))
        );
    }
}

#[test]
fn a_ray_of_no_length_is_a_point() {
    for shape in solids_round_the_origin() {
        assert_eq!(shape.raycast(HERE, ray(1.01, 0.0, 1.01, 0.0)), None);
        let hit = shape.raycast(HERE, ray(0.5, 0.0, 0.5, 0.0)).unwrap();
        assert_eq!(
            (hit.fraction, hit.started_inside, hit.normal),
            (0.0, true, Vec2::ZERO)
        );
    }
}

#[test]
fn parallel_segments_miss_and_collinear_ones_hit() {
    let along = ray(0.0, 0.0, 10.0, 0.0);
    assert_eq!(
        Shape::segment(vec2(2.0, 1.0), vec2(6.0, 1.0))
            .unwrap()
            .raycast(HERE, along),
        None
    );
    assert!(Shape::segment(vec2(4.0, 7.0), vec2(4.0, 7.0)).is_err());
    assert_eq!(
        Segment::new(vec2(4.0, 7.0), vec2(4.0, 7.0)).raycast(along),
        None
    );
    assert_eq!(
        Shape::segment(vec2(2.0, 0.0), vec2(6.0, 0.0))
            .unwrap()
            .raycast(HERE, along)
            .unwrap()
            .fraction,
        0.2
    );
}

#[test]
fn rays_do_not_leak_through_a_shared_vertex() {
    let joint = vec2(-1.9, -0.2);
    let chain = Chain::new(&[vec2(-7.0, 0.0), joint, vec2(7.0, 0.0)]).unwrap();
    assert_near(
        chain.raycast(ray(-2.1, 5.1, -1.7, -5.5)).unwrap().fraction,
        0.5,
        1e-6,
    );
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let reach = vec2(rng.f32() * 6.0 - 3.0, 1.0 + rng.f32() * 9.0);
        let through = Ray::new(joint + reach, joint - reach);
        assert!(chain.raycast(through).is_some());
        assert!(
            chain
                .links()
                .any(|link| link.shape().raycast(HERE, through).is_some())
        );
    }
}

#[test]
fn a_ray_along_an_edge_hits() {
    let block = Shape::polygon(&points([(0.0, 0.0), (2.0, 0.0), (2.0, 2.0), (0.0, 2.0)])).unwrap();
    for (side, from, to) in [
        (0.0, -2.0, 4.0),
        (0.0, 4.0, -2.0),
        (2.0, -2.0, 4.0),
        (2.0, 4.0, -2.0),
    ] {
        for along in [ray(from, side, to, side), ray(side, from, side, to)] {
            assert_near(
                block.raycast(HERE, along).unwrap().fraction,
                1.0 / 3.0,
                1e-6,
            );
        }
    }
}

#[test]
fn a_long_ray_keeps_its_aim() {
    let ball = Shape::circle(0.5).unwrap();
    assert_eq!(ball.raycast(HERE, ray(-10_000.0, 1.5, 10.0, 1.5)), None);
    assert_eq!(ball.raycast(HERE, ray(-10_000.0, 0.501, 10.0, 0.501)), None);
    assert!(
        ball.raycast(HERE, ray(-10_000.0, 0.499, 10.0, 0.499))
            .is_some()
    );
}

#[test]
fn a_hull_drops_repeats_and_points_along_edges() {
    let mut cloud = points([
        (0.0, 0.0),
        (2.0, 0.0),
        (4.0, 0.0),
        (4.0, 0.0),
        (4.0, 3.0),
        (0.0, 3.0),
        (2.0, 1.0),
    ]);
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..200 {
        rng.shuffle(&mut cloud);
        assert_eq!(
            convex_hull(&cloud).unwrap(),
            points([(0.0, 0.0), (4.0, 0.0), (4.0, 3.0), (0.0, 3.0)])
        );
    }
    assert_eq!(
        convex_hull(&points([(0.0, 0.0), (1.0, 1.0), (3.0, 3.0)])),
        Err(Error::Collinear)
    );
}

#[test]
fn a_star_is_not_convex() {
    let star = [0.0, 144.0, 288.0, 72.0, 216.0].map(|degrees| Angle::degrees(degrees).direction());
    assert!(matches!(
        Shape::polygon(&star),
        Err(Error::NotConvex { .. })
    ));
    let twice_round = points([
        (0.0, 0.0),
        (1.0, 0.0),
        (0.0, 1.0),
        (0.0, 0.0),
        (1.0, 0.0),
        (0.0, 1.0),
    ]);
    assert!(matches!(
        Shape::polygon(&twice_round),
        Err(Error::NotConvex { .. })
    ));
}

#[test]
fn clockwise_polygons_are_accepted() {
    assert_eq!(
        Shape::polygon(&points([(0.0, 0.0), (0.0, 3.0), (4.0, 0.0)]))
            .unwrap()
            .area(),
        6.0
    );
}

#[test]
fn an_untidy_outline_decomposes_in_either_winding() {
    let mut ell = points([
        (0., 0.),
        (4., 0.),
        (4., 1.),
        (4., 1.),
        (1., 1.),
        (1., 3.),
        (0., 3.),
        (0., 0.),
    ]);
    for _ in 0..2 {
        let pieces = Outline::new(&ell).unwrap().convex_pieces();
        assert_eq!(pieces.len(), 2);
        assert_eq!(pieces.iter().map(Shape::area).sum::<f32>(), 6.0);
        assert_near(
            penetration(&pieces[0], HERE, &pieces[1], HERE).map_or(0.0, |p| p.depth),
            0.0,
            1e-6,
        );
        ell.reverse();
    }
}

#[test]
fn area_survives_far_from_the_origin() {
    let far = points([(5000.0, 5000.0), (5000.5, 5000.0), (5000.0, 5000.5)]);
    assert_eq!(Shape::polygon(&far).unwrap().area(), 0.125);
    assert_eq!(Outline::new(&far).unwrap().area(), 0.125);
}

#[test]
fn a_cast_is_accurate_on_huge_ground() {
    for half_width in [5.0, 50.0, 500.0, 5000.0, 50_000.0] {
        let (ball, ground) = (
            Shape::circle(0.5).unwrap(),
            Shape::rect(vec2(half_width, 1.0)).unwrap(),
        );
        let hit = shape_cast(
            &ball,
            Pose::at(0.3, 2.0),
            vec2(0.0, -3.0),
            &ground,
            Pose::at(0.0, -1.0),
        )
        .unwrap();
        assert_near(hit.fraction, 0.5, 0.002);
        assert_near(hit.point.x, 0.3, 0.002);
    }
}

#[test]
fn errors_name_the_point_and_the_reason() {
    let message = |error: Error| error.to_string();
    assert!(
        message(Shape::hull(&points([(0., 0.), (1., f32::NAN), (2., 0.)])).unwrap_err())
            .contains("point 1")
    );
    assert!(message(Shape::circle(-1.0).unwrap_err()).contains("radius is -1"));
    let dented = points([(0.0, 0.0), (4.0, 0.0), (1.0, 1.0), (0.0, 4.0)]);
    assert!(message(Shape::polygon(&dented).unwrap_err()).contains("point 2"));
    let bow = points([(0.0, 0.0), (0.0, 0.0), (2.0, 2.0), (2.0, 0.0), (0.0, 2.0)]);
    assert_eq!(
        message(Outline::new(&bow).unwrap_err()),
        "the edges from points 1 and 3 meet at [1, 1]"
    );
}

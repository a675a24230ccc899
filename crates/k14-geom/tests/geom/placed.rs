//! Every kind of geometry against every other, held against all the pairs of their convex pieces.

use fastrand::Rng;
use k14_geom::*;

use crate::random::{between, for_seeds, point, pose, region, shape, spot, star};
use crate::{assert_near, assert_near_point, points, rectangle};

pub enum Geometry {
    Shape(Shape),
    Chain(Chain),
    Outline(Outline),
    Region(Region),
}

impl Geometry {
    pub fn random(rng: &mut Rng) -> Self {
        let (count, radius) = (rng.usize(5..40), between(rng, 0.2, 4.0));
        match rng.u8(0..5) {
            0 => Self::Chain(Chain::new(&star(rng, Vec2::ZERO, radius, count)).unwrap()),
            1 => Self::Outline(Outline::new(&star(rng, Vec2::ZERO, radius, count)).unwrap()),
            2 => Self::Region(region(rng)),
            _ => Self::Shape(shape(rng)),
        }
    }

    pub fn at(&self, pose: Pose) -> Placed<'_> {
        match self {
            Self::Shape(it) => it.at(pose),
            Self::Chain(it) => it.at(pose),
            Self::Outline(it) => it.at(pose),
            Self::Region(it) => it.at(pose),
        }
    }

    pub fn pieces(&self) -> Vec<Shape> {
        match self {
            Self::Shape(it) => vec![it.clone()],
            Self::Chain(it) => it.links().map(|link| link.shape().clone()).collect(),
            Self::Outline(it) => it.convex_pieces(),
            Self::Region(it) => it.convex_pieces(),
        }
    }
}

fn least(a: &[Shape], b: &[Shape], measure: impl Fn(&Shape, &Shape) -> f32) -> f32 {
    let pairs = a.iter().flat_map(|a| b.iter().map(move |b| (a, b)));
    pairs
        .map(|(a, b)| measure(a, b))
        .fold(f32::INFINITY, lesser)
}

#[test]
fn distances_and_casts_agree_with_brute_force() {
    for_seeds(400, |rng| {
        let (a, b) = (Geometry::random(rng), Geometry::random(rng));
        let (pieces_a, pieces_b) = (a.pieces(), b.pieces());
        for _ in 0..10 {
            let (pose_a, pose_b) = (pose(rng, 6.0), pose(rng, 6.0));
            let (a, b) = (a.at(pose_a), b.at(pose_b));
            let gap_at = |pose| least(&pieces_a, &pieces_b, |a, b| distance(a, pose, b, pose_b));
            let gap = a.distance(b);
            assert_near(gap, gap_at(pose_a), 2e-5);
            assert_eq!(a.overlaps(b), gap == 0.0);
            assert_eq!(a.closest_points(b).is_none(), gap == 0.0);
            if let Some(nearest) = a.closest_points(b) {
                assert_near((nearest.a - nearest.b).length(), gap, 2e-5);
                assert_near(a.project(nearest.a).unwrap().distance, 0.0, 2e-5);
                assert_near(b.project(nearest.b).unwrap().distance, 0.0, 2e-5);
            }

            let travel = point(rng, 12.0);
            let cast = |a: &Shape, b: &Shape| {
                shape_cast(a, pose_a, travel, b, pose_b).map_or(2.0, |it| it.fraction)
            };
            let hit = a.cast(travel, b);
            if gap > 1e-4 {
                assert_near(
                    hit.map_or(2.0, |it| it.fraction),
                    least(&pieces_a, &pieces_b, cast),
                    2e-3,
                );
            }
            if let Some(hit) = hit {
                assert!(gap_at(pose_a.translated(travel * hit.fraction)) < 5e-5);
                assert!(b.project(hit.point).unwrap().distance < 5e-5 || hit.started_inside);
                assert!(hit.normal.dot(travel) <= 1e-4 && (gap < 1e-5 || !hit.started_inside));
            }
        }
    });
}

#[test]
fn a_turning_shape_strikes_the_first_piece() {
    for_seeds(300, |rng| {
        let (target, at, shape) = (Geometry::random(rng), pose(rng, 3.0), shape(rng));
        let motion = Motion::new(pose(rng, 6.0))
            .translation(point(rng, 8.0))
            .turn(Angle::radians(between(rng, -4.0, 4.0)))
            .pivot(point(rng, 1.0));
        let hit = target
            .at(at)
            .time_of_impact(&shape, motion)
            .map_or(2.0, |it| it.fraction);
        let strike = |piece: &Shape| time_of_impact(&shape, motion, piece, Motion::new(at));
        let first = target
            .pieces()
            .iter()
            .filter_map(strike)
            .fold(2.0, |first, it| lesser(first, it.fraction));
        // Each is early by its own tolerance, which a graze can stretch to any time.
        let earlier = lesser(hit, first);
        assert!(
            (hit - first).abs() < 2e-3
                || shape.at(motion.at(earlier)).distance(target.at(at)) < 5e-4
        );
    });
}

#[test]
fn contacts_are_where_things_touch() {
    for_seeds(500, |rng| {
        let (a, b) = (Geometry::random(rng), Geometry::random(rng));
        for _ in 0..10 {
            let (a, b) = (a.at(pose(rng, 4.0)), b.at(pose(rng, 4.0)));
            let (gap, contacts) = (a.distance(b), a.contacts(b, 0.1));
            assert!(contacts.is_sorted_by_key(|it| it.parts));
            let nearest = contacts
                .iter()
                .fold(0.1, |least, it| lesser(least, it.manifold.separation()));
            if gap > 1e-3 {
                assert_near(nearest, lesser(gap, 0.1), 1e-3);
            } else {
                assert!(nearest < 2e-3, "{nearest} ");
            }
        }
    });
}

#[test]
fn a_box_that_has_sunk_into_a_floor_is_pushed_only_up() {
    let mut rim = vec![vec2(20.0, -0.3), vec2(-20.0, -0.3)];
    rim.extend((-80..=80).map(|step| vec2(step as f32 / 4.0, 0.0)));
    let (floor, block) = (
        Region::new(&rim, &[]).unwrap(),
        Shape::rect(vec2(0.5, 0.5)).unwrap(),
    );
    for_seeds(300, |rng| {
        // From just touching, to through the floor's underside, to having its centre in the floor.
        let depth = between(rng, 0.0, 0.6);
        let contacts = floor
            .at(Pose::IDENTITY)
            .contacts(block.at(vec2(between(rng, -9.0, 9.0), 0.5 - depth)), 0.01);
        assert!(!contacts.is_empty());
        for contact in contacts {
            assert_near_point(contact.manifold.normal(), Vec2::Y, 1e-4);
            assert_near(contact.manifold.separation(), -depth, 1e-4);
        }
    });
}

#[test]
fn a_plank_that_just_touches_a_chain_has_no_deep_contact() {
    let ridge = Chain::new(&points([(1.1, 0.8), (0.0, 0.7), (-1.2, -0.5)])).unwrap();
    let plank = Shape::rect(vec2(4.0, 0.4)).unwrap();
    for contact in plank.at(vec2(2.0, 1.19)).contacts(&ridge, 0.1) {
        assert!(contact.manifold.separation() > -0.011);
    }
    for_seeds(5000, |rng| {
        let hills: Vec<Vec2> = (-4..=4)
            .map(|x| vec2(x as f32, 0.0) + point(rng, 1.0) * vec2(0.4, 1.0))
            .collect();
        let hills = Chain::new(&hills).unwrap();
        let plank = Shape::rect(vec2(between(rng, 0.2, 5.0), between(rng, 0.05, 1.0))).unwrap();
        let tilt = Angle::radians(between(rng, -0.3, 0.3));
        let above = Pose::new(vec2(between(rng, -4.0, 4.0), 9.0), tilt);
        let Some(hit) = plank.at(above).cast(vec2(0.0, -20.0), &hills) else {
            return;
        };
        let gap = between(rng, -0.005, 0.05);
        let landed = plank.at(above.translated(vec2(0.0, gap - 20.0 * hit.fraction)));
        for contact in landed.contacts(&hills, 0.2) {
            let least = if gap > 0.0 { -1e-4 } else { -0.05 };
            assert!(contact.manifold.separation() > least, "{gap} {contact:?}");
        }
    });
}

#[test]
fn one_of_many_islands_is_found_inside_a_solid() {
    let corners = (0..400).map(|island| ((island % 20 * 3) as f32, (island / 20 * 3) as f32));
    let islands =
        Region::from_rings(corners.map(|(x, y)| rectangle((x, y), (x + 1.0, y + 1.0)))).unwrap();
    let pieces = islands.convex_pieces();
    for_seeds(200, |rng| {
        let half = between(rng, 0.1, 1.4);
        let square = Outline::new(&rectangle((-half, -half), (half, half))).unwrap();
        let square = square.at(point(rng, 35.0) + 30.0);
        let expected = pieces.iter().any(|piece| square.overlaps(piece));
        assert_eq!(square.overlaps(&islands), expected);
    });
    let sea = Outline::new(&rectangle((29.5, 29.5), (31.5, 31.5))).unwrap();
    assert!(sea.at(Pose::IDENTITY).overlaps(&islands));
}

#[test]
fn a_corner_makes_one_contact() {
    let peak = Chain::new(&points([(-2.0, -2.0), (0.0, 0.0), (2.0, -2.0)])).unwrap();
    let contacts = Shape::circle(1.0)
        .unwrap()
        .at(vec2(0.1, 0.9))
        .contacts(&peak, 0.0);
    assert_eq!(
        contacts.iter().map(|it| it.parts).collect::<Vec<_>>(),
        [[0, 1]]
    );
}

#[test]
fn a_region_is_rock_and_its_boundary_is_walls() {
    let room = Region::new(
        &rectangle((0.0, 0.0), (10.0, 10.0)),
        &[&rectangle((4.0, 4.0), (6.0, 6.0))],
    )
    .unwrap();
    let ball = Shape::circle(0.5).unwrap();
    let here = ball.at(vec2(2.5, 5.0));
    assert!(here.overlaps(&room) && here.cast(Vec2::X, &room).unwrap().started_inside);
    assert_eq!(here.distance(room.boundary()), 1.0);
    assert_eq!(ball.at(vec2(5.0, 5.0)).distance(&room), 0.5);
}

#[test]
fn answers_keep_their_digits_far_from_the_origin() {
    let far = vec2(65_536.0, -65_536.0);
    let slope = Chain::new(&[far + vec2(-3.0, -4.0), far + vec2(3.0, 4.0)]).unwrap();
    let ball = Shape::circle(0.1).unwrap();
    assert_near(ball.at(far + vec2(-1.0, 0.75)).distance(&slope), 1.15, 1e-6);
}

#[test]
fn a_ray_meets_a_box_where_it_meets_its_sides() {
    for_seeds(20_000, |rng| {
        let bounds = Aabb::of_points([spot(rng), spot(rng)]);
        let ray = Ray::new(spot(rng), spot(rng));
        let Ok(outline) = Outline::new(&rectangle(bounds.min.into(), bounds.max.into())) else {
            return;
        };
        let (hit, expected) = (bounds.raycast(ray), outline.raycast(ray));
        assert_eq!(
            hit.map(|it| it.started_inside),
            expected.map(|it| it.started_inside)
        );
        if let (Some(hit), Some(expected)) = (hit, expected) {
            assert_near(hit.fraction, expected.fraction, 1e-6);
            assert!(bounds.contains(hit.point));
            assert!(hit.normal == expected.normal || outline.points().contains(&hit.point));
        }
    });
    let (flat, down) = (
        Aabb::new(Vec2::ZERO, Vec2::X),
        Ray::new(Vec2::ONE, vec2(1.0, -1.0)),
    );
    assert_eq!(flat.raycast(down).unwrap().fraction, 0.5);
    assert_eq!(Aabb::EMPTY.raycast(down), None);
}

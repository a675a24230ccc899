//! Seeded properties of hulls, chains and outlines. Small grids make collinear and touching points
//! common.

use fastrand::Rng;
use k14_geom::*;

use crate::random::{between, grid_points, point, tangled_outline};
use crate::reference::{turn, widen};
use crate::{assert_near, assert_near_point, points};

/// Tests every pair of edges. Neighbours share an end anyway, so they count only if one folds back
/// over the other.
fn meets_itself(chain: &Chain) -> bool {
    let edges: Vec<Segment> = chain.segments().collect();
    let folds = |p: Segment, q: Segment| {
        (p.b - p.a).perp_dot(q.b - q.a) == 0.0 && (p.b - p.a).dot(q.b - q.a) < 0.0
    };
    let meet = |i: usize, j: usize| {
        let are_neighbours = i == j + 1 || (chain.is_closed() && i - j == edges.len() - 1);
        if are_neighbours {
            folds(edges[i], edges[j])
        } else {
            edges[i].intersection(edges[j]).is_some()
        }
    };
    (0..edges.len()).any(|i| (0..i).any(|j| meet(i, j)))
}

/// An L of two bars, 4 by 1 and 1 by 2, given clockwise.
fn ell() -> Outline {
    let corners = [(0, 0), (0, 3), (1, 3), (1, 1), (4, 1), (4, 0)];
    Outline::new(&corners.map(|(x, y): (u8, u8)| vec2(x.into(), y.into()))).unwrap()
}

#[test]
fn segments_meet_where_they_cross_or_touch() {
    let floor = Segment::new(Vec2::ZERO, vec2(4.0, 0.0));
    for (ends, expected) in [
        ([(1.0, -1.0), (3.0, 3.0)], Some(vec2(1.5, 0.0))),
        ([(1.0, 0.0), (3.0, 3.0)], Some(vec2(1.0, 0.0))),
        ([(3.0, 3.0), (1.0, 0.0)], Some(vec2(1.0, 0.0))),
        ([(4.0, 0.0), (6.0, 0.0)], Some(vec2(4.0, 0.0))),
        ([(5.0, 0.0), (6.0, 0.0)], None),
        ([(1.0, 1e-30), (3.0, 3.0)], None),
        ([(5.0, -1.0), (5.0, 1.0)], None),
        ([(1.0, -1.0), (f32::NAN, 1.0)], None),
    ] {
        let [a, b] = points(ends);
        assert_eq!(floor.intersection(Segment::new(a, b)), expected, "{a} {b}");
        assert_eq!(Segment::new(a, b).intersection(floor), expected, "{a} {b}");
    }
}

#[test]
fn an_outline_has_the_mass_of_its_parts() {
    assert_eq!(ell().points()[..2], [Vec2::ZERO, vec2(4.0, 0.0)]);
    assert_eq!(ell().area(), 6.0);
    assert_near_point(ell().centroid(), vec2(1.5, 1.0), 1e-6);
    // Each bar has area × (width² + height²) / 12, and area × the square of its distance from the
    // centroid.
    let (long, short) = (4.0 * (17.0 / 12.0 + 0.5), 2.0 * (5.0 / 12.0 + 2.0));
    assert_near(ell().inertia(), long + short, 1e-5);
}

#[test]
fn an_outline_includes_its_boundary() {
    for edge in ell().boundary().segments() {
        assert!(ell().contains(edge.a) && ell().contains((edge.a + edge.b) / 2.0));
    }
    // Each of these is level with some corners.
    assert!(ell().contains(vec2(0.5, 1.0)));
    for outside in points([
        (-1.0, 0.0),
        (-1.0, 1.0),
        (-1.0, 3.0),
        (2.0, 3.0),
        (5.0, 1.0),
    ]) {
        assert!(!ell().contains(outside), "{outside}");
    }
}

#[test]
fn a_ray_stops_at_an_outlines_nearest_edge_or_starts_inside() {
    let hit = ell()
        .raycast(Ray::new(vec2(0.5, 5.0), vec2(0.5, -3.0)))
        .unwrap();
    assert_eq!((hit.fraction, hit.normal), (0.25, Vec2::Y));
    let from_inside = ell().raycast(Ray::new(vec2(0.5, 2.0), vec2(9.0, 2.0)));
    assert!(from_inside.unwrap().started_inside);
}

#[test]
fn a_hull_is_strictly_convex_and_holds_every_point() {
    for seed in 0..2000 {
        let rng = &mut Rng::with_seed(seed);
        let count = rng.usize(8..90);
        let cloud = if rng.bool() {
            grid_points(rng, count, 6)
        } else {
            (0..count).map(|_| point(rng, 9.0)).collect()
        };
        let hull = convex_hull(&cloud).unwrap();
        for (i, &corner) in hull.iter().enumerate() {
            let [a, b, c] = [0, 1, 2].map(|step| widen(hull[(i + step) % hull.len()]));
            assert!(cloud.contains(&corner) && turn(a, b, c) > 0.0);
            assert!(cloud.iter().all(|&p| turn(a, b, widen(p)) >= 0.0));
        }
    }
}

#[test]
fn self_intersection_matches_testing_every_pair() {
    let mut simple = 0;
    for seed in 0..30_000 {
        let rng = &mut Rng::with_seed(seed);
        let count = rng.usize(3..9);
        let corners = grid_points(rng, count, 5);
        let chain = if rng.bool() {
            Chain::new(&corners)
        } else {
            Chain::closed(&corners)
        };
        let Ok(chain) = chain else { continue };
        let found = chain.self_intersection();
        assert_eq!(found.is_some(), meets_itself(&chain), "{chain:?}");
        let Some(Crossing { point, edges, .. }) = found else {
            simple += 1;
            continue;
        };
        assert!(edges.is_sorted());
        for edge in edges {
            let edge = chain.segments().nth(edge).unwrap();
            assert_near_point(edge.nearest(point), point, 1e-5);
        }
    }
    assert!(simple > 3000);
}

#[test]
fn triangles_and_pieces_cover_an_outline_exactly_once() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let outline = tangled_outline(rng);
        let triangles = outline.triangulate();
        assert_eq!(triangles.len(), outline.points().len() - 2);
        let triangles: Vec<[Vec2; 3]> = triangles
            .iter()
            .map(|corners| corners.map(|i| outline.points()[i]))
            .collect();
        assert!(
            triangles
                .iter()
                .all(|corners| winding(corners) == Some(Winding::Anticlockwise))
        );
        let triangles: Vec<Shape> = triangles
            .iter()
            .map(|corners| Shape::polygon(corners).unwrap())
            .collect();
        let pieces = outline.convex_pieces();
        // Each concave corner can keep at most two diagonals.
        let corners = outline.points();
        let is_concave = |&i: &usize| {
            let [a, b, c] = [0, 1, 2].map(|step| widen(corners[(i + step) % corners.len()]));
            turn(a, b, c) < 0.0
        };
        assert!(pieces.len() <= 2 * (0..corners.len()).filter(is_concave).count() + 1);
        for piece in &pieces {
            assert_eq!(
                convex_hull(piece.points()).unwrap().len(),
                piece.points().len()
            );
        }
        for parts in [triangles, pieces] {
            assert_eq!(parts.iter().map(Shape::area).sum::<f32>(), outline.area());
            for _ in 0..100 {
                let p = point(rng, 4.5) + 4.0;
                let covering = parts
                    .iter()
                    .filter(|part| part.contains(Pose::IDENTITY, p))
                    .count();
                assert_eq!(covering, usize::from(outline.contains(p)));
            }
        }
    }
}

#[test]
fn simplifying_keeps_the_tolerance() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let (outline, tolerance) = (tangled_outline(rng), between(rng, 0.0, 2.0));
        let simpler = outline.simplified(tolerance).unwrap();
        for &p in outline.points() {
            assert!(
                simpler
                    .boundary()
                    .segments()
                    .any(|edge| edge.nearest(p).distance(p) <= tolerance + 1e-5)
            );
        }
    }
}

#[test]
fn simplifying_drops_what_is_within_the_tolerance() {
    let ripple = |i: u8| vec2(i.into(), 0.05 * f32::from(i % 2));
    let mut corners: Vec<Vec2> = (0..=20).map(ripple).collect();
    corners.push(vec2(10.0, 9.0));
    let hill = Outline::new(&corners).unwrap();
    let simpler = hill.simplified(0.1).unwrap();
    assert_eq!(
        simpler.points(),
        points([(0.0, 0.0), (20.0, 0.0), (10.0, 9.0)])
    );
    assert_eq!(hill.simplified(0.01).unwrap(), hill);
    assert!(hill.simplified(-1.0).is_err());
}

/// A comb has half its edges under the sweep line at once, and defeats plain Douglas-Peucker.
#[test]
fn a_hundred_thousand_points_are_handled() {
    let teeth =
        (0..100_000).map(|i| vec2(if i % 2 == 0 { 1.0 } else { 100.0 + i as f32 }, i as f32));
    let comb: Vec<Vec2> = teeth.chain([vec2(0.0, 100_000.0), Vec2::ZERO]).collect();
    let outline = Outline::new(&comb).unwrap();
    assert_eq!(outline.triangulate().len(), comb.len() - 2);
    let area: f64 = outline
        .convex_pieces()
        .iter()
        .map(|piece| f64::from(piece.area()))
        .sum();
    assert_near(area as f32 / outline.area(), 1.0, 1e-5);
    assert!(outline.simplified(0.1).unwrap().points().len() > 99_000);
    let view = Cone::new(vec2(0.5, 500.0), Angle::ZERO, Angle::FULL_TURN, 1e6).unwrap();
    let lit = visibility_polygon(
        &view,
        &outline.boundary().segments().collect::<Vec<_>>(),
        1.0,
    )
    .unwrap();
    assert!(lit.len() > 100 && lit.iter().all(|p| p.x > -0.1));
}

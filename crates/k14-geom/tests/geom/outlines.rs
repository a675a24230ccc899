//! Seeded properties of hulls, chains and outlines. Small grids make collinear and touching points common.

use fastrand::Rng;
use k14_geom::*;

use crate::assert_near;
use crate::reference::{between, point, turn, widen};

fn grid_points(rng: &mut Rng, count: usize, size: u8) -> Vec<Vec2> {
    (0..count)
        .map(|_| vec2(rng.u8(0..size).into(), rng.u8(0..size).into()))
        .collect()
}

fn meets_itself(chain: &Chain) -> bool {
    let edges: Vec<Segment> = chain.segments().collect();
    let folds = |p: Segment, q: Segment| {
        (p.b - p.a).perp_dot(q.b - q.a) == 0.0 && (p.b - p.a).dot(q.b - q.a) < 0.0
    };
    (0..edges.len())
        .flat_map(|i| (0..i).map(move |j| (i, j)))
        .any(|(i, j)| {
            let neighbours = i == j + 1 || (chain.is_closed() && i - j == edges.len() - 1);
            if neighbours {
                folds(edges[i], edges[j])
            } else {
                edges[i].intersection(edges[j]).is_some()
            }
        })
}

/// Grows an outline by splicing in grid points wherever that leaves it simple.
fn tangled_outline(rng: &mut Rng) -> Outline {
    let mut corners = vec![vec2(3.0, 3.0), vec2(5.0, 3.0), vec2(4.0, 5.0)];
    for candidate in grid_points(rng, 300, 9) {
        let mut grown = corners.clone();
        grown.insert(rng.usize(..corners.len()), candidate);
        if Outline::new(&grown).is_ok() {
            corners = grown;
        }
    }
    Outline::new(&corners).unwrap()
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
        let Ok(chain) = (if rng.bool() {
            Chain::new(&corners)
        } else {
            Chain::closed(&corners)
        }) else {
            continue;
        };
        let found = chain.self_intersection();
        assert_eq!(found.is_some(), meets_itself(&chain), "{chain:?}");
        for (crossing, edge) in found
            .iter()
            .flat_map(|crossing| crossing.edges.map(|edge| (crossing, edge)))
        {
            assert_near(
                chain
                    .segments()
                    .nth(edge)
                    .unwrap()
                    .nearest(crossing.point)
                    .distance(crossing.point),
                0.0,
                1e-5,
            );
        }
        simple += usize::from(found.is_none());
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
        for parts in [
            triangles
                .iter()
                .map(|t| Shape::polygon(t).unwrap())
                .collect(),
            outline.convex_pieces(),
        ] {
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

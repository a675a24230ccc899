//! What a region answers, against brute force.

use std::collections::BTreeMap;

use k14_geom::*;

use crate::random::{between, for_seeds, region, spot, star, touching_rings};
use crate::reference::{edges_of, to_rings, turn, widen, winding_number};
use crate::{assert_near, assert_near_point, points, rectangle};

/// Triangles that all wind anticlockwise cover a region exactly if their sides cancel in pairs, but for
/// its own edges.
pub fn assert_covered(region: &Region) {
    let mut sides: BTreeMap<[[u32; 2]; 2], i32> = BTreeMap::new();
    let mut count = |a: Vec2, b: Vec2, change: i32| {
        let [a, b] = [a, b].map(|it| (it + 0.0).to_array().map(f32::to_bits));
        *sides.entry([a.min(b), a.max(b)]).or_default() += if a < b { change } else { -change };
    };
    for triangle in region.triangulate() {
        let corners @ [a, b, c] = triangle.map(|index| region.points()[index]);
        assert!(
            convex_hull(&corners).is_ok() && turn(widen(a), widen(b), widen(c)) >= 0.0,
            "{region:?}"
        );
        edges_of(&corners).for_each(|(a, b)| count(a, b, 1));
    }
    region.segments().for_each(|edge| count(edge.a, edge.b, -1));
    assert!(sides.values().all(|&count| count == 0), "{region:?}");
}

#[test]
fn triangles_and_pieces_cover_a_region_exactly() {
    for_seeds(600, |rng| {
        let region = region(rng);
        assert_covered(&region);
        let pieces = region.convex_pieces();
        assert_near(pieces.iter().map(Shape::area).sum(), region.area(), 1e-3);
        for piece in &pieces {
            assert_eq!(Shape::from_parts(piece.points(), 0.0).as_ref(), Ok(piece));
        }
    });
}

#[test]
fn a_comb_of_many_teeth_is_covered() {
    let mut comb = vec![vec2(0.0, 6000.0), vec2(0.0, 0.0)];
    for tooth in 0..3000 {
        let y = 2.0 * tooth as f32;
        comb.extend([vec2(9.0 + (tooth * 7 % 13) as f32, y), vec2(1.0, y + 1.0)]);
    }
    for side in [1.0, -1.0] {
        let comb: Vec<Vec2> = comb.iter().map(|&it| it * side).collect();
        assert_covered(&Region::new(&comb, &[]).unwrap());
    }
}

#[test]
fn an_outline_is_a_region_of_one_ring() {
    for_seeds(50, |rng| {
        let outline = Outline::new(&star(rng, Vec2::ZERO, 3.0, 40)).unwrap();
        let region = Region::from(&outline);
        assert_eq!(Region::new(outline.points(), &[]).as_ref(), Ok(&region));
        assert_eq!(region.triangulate(), outline.triangulate());
        assert!(region.links().eq(outline.boundary().links()));
    });
}

#[test]
fn holes_are_taken_from_the_mass() {
    let region = Region::new(
        &rectangle((0.0, 0.0), (6.0, 4.0)),
        &[&rectangle((1.0, 1.0), (3.0, 3.0))],
    )
    .unwrap();
    assert_eq!(
        (region.area(), region.polygons().next().unwrap().area()),
        (20.0, 20.0)
    );
    assert_near_point(region.centroid().unwrap(), vec2(3.2, 2.0), 1e-6);
    let (whole, hole) = (24.0 * (52.0 / 12.0 + 0.04), 4.0 * (8.0 / 12.0 + 1.44));
    assert_near(region.inertia(), whole - hole, 1e-4);
}

#[test]
fn an_empty_region_has_nothing() {
    let (empty, ball) = (Region::default(), Shape::circle(1.0).unwrap());
    assert_eq!(
        (empty.area(), empty.inertia(), empty.centroid()),
        (0.0, 0.0, None)
    );
    assert!(empty.triangulate().is_empty() && empty.convex_pieces().is_empty());
    assert!(!empty.contains(Vec2::ZERO) && empty.project(Vec2::ZERO).is_none());
    assert_eq!(empty.at(Pose::IDENTITY).distance(&ball), f32::INFINITY);
    assert_eq!(empty.at(Pose::IDENTITY).bounds(), Aabb::EMPTY);
    assert_eq!(empty.simplified(1.0), Ok(Region::EMPTY));
}

#[test]
fn points_and_rays_agree_with_brute_force() {
    for_seeds(300, |rng| {
        let given = if rng.bool() {
            touching_rings(rng)
        } else {
            region(rng).rings().map(<[Vec2]>::to_vec).collect()
        };
        let region = Region::from_rings(&given).unwrap();
        for _ in 0..100 {
            let point = spot(rng);
            let distance = to_rings(region.rings(), point);
            let depth = given
                .iter()
                .filter(|ring| winding_number([&ring[..]], point) != 0)
                .count();
            let is_inside = distance == 0.0 || depth % 2 == 1;
            assert_eq!(region.contains(point), is_inside, "{point} in {region:?}");

            let nearest = region.project(point).unwrap();
            assert_near(
                nearest.distance,
                if is_inside { -distance } else { distance },
                1e-5,
            );
            assert_near_point(
                nearest.point + nearest.normal * nearest.distance,
                point,
                1e-5,
            );

            let ray = Ray::new(point, spot(rng));
            let hits = region.segments().filter_map(|edge| edge.raycast(ray));
            let first = hits.min_by(|a, b| a.fraction.total_cmp(&b.fraction));
            assert_eq!(
                region.boundary().raycast(ray).map(|it| it.fraction),
                first.map(|it| it.fraction)
            );
            match region.raycast(ray) {
                hit if is_inside => assert!(hit.unwrap().started_inside),
                hit => assert_eq!(hit, first),
            }
        }
    });
}

#[test]
fn simplifying_keeps_every_ring_and_the_tolerance() {
    let (mut before, mut after) = (0, 0);
    for_seeds(600, |rng| {
        let region = region(rng);
        let tolerance = [0.0, 0.1, 1.0, 100.0][rng.usize(..4)] * between(rng, 0.5, 2.0);
        let simpler = region.simplified(tolerance).unwrap();
        assert_covered(&simpler);
        let layout = |region: &Region| {
            region
                .polygons()
                .map(|it| it.holes().len())
                .collect::<Vec<_>>()
        };
        assert_eq!(layout(&simpler), layout(&region));
        for (ring, kept) in region.rings().zip(simpler.rings()) {
            assert!(kept.iter().all(|point| ring.contains(point)));
            assert!(
                ring.iter()
                    .all(|&point| to_rings([kept], point) <= tolerance + 1e-5)
            );
        }
        before += region.points().len();
        after += simpler.points().len();
    });
    assert!(after < before * 2 / 3, "{after} of {before}");
}

#[test]
fn simplifying_keeps_detail_only_where_a_hole_is_in_the_way() {
    let rim = points([
        (0.0, 0.0),
        (5.0, -1.0),
        (10.0, 0.0),
        (10.0, 10.0),
        (5.0, 11.0),
        (0.0, 10.0),
    ]);
    let in_the_bulge = points([(4.8, -0.6), (5.2, -0.6), (5.0, -0.3)]);
    let simpler = Region::new(&rim, &[&in_the_bulge])
        .unwrap()
        .simplified(2.0)
        .unwrap();
    assert!(simpler.points().contains(&rim[1]) && !simpler.points().contains(&rim[4]));
}

#[test]
fn a_shape_becomes_a_region_within_the_tolerance() {
    for_seeds(300, |rng| {
        let (shape, pose) = (crate::random::shape(rng), crate::random::pose(rng, 3.0));
        let Ok(region) = Region::from_shape(&shape, pose, 0.01) else {
            return assert_eq!(shape.area(), 0.0);
        };
        for edge in region.segments() {
            assert_near(shape.project(pose, edge.a).distance, 0.0, 1e-5);
            assert!(shape.project(pose, (edge.a + edge.b) / 2.0).distance >= -0.01001);
        }
    });
}

#[test]
fn a_sliver_too_thin_to_measure_still_has_a_centroid() {
    let sliver = Region::new(&points([(-3.0, 3.0), (1.0, -1.0), (0.0, 1e-20)]), &[]).unwrap();
    assert!(sliver.bounds().contains(sliver.centroid().unwrap()));
    assert_eq!(sliver.inertia(), 0.0);
}

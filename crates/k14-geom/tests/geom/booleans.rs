//! Booleans and repair, held against the definitions at many points.

use fastrand::Rng;
use k14_geom::*;

use crate::random::{between, for_seeds, grid_points, point, region, spot};
use crate::reference::{to_rings, winding_number};
use crate::regions::assert_covered;
use crate::{assert_near, points, rectangle};

pub fn block(min: (f32, f32), max: (f32, f32)) -> Region {
    Region::new(&rectangle(min, max), &[]).unwrap()
}

/// Checks that the strict way in takes it as it is.
pub fn assert_valid(region: &Region) {
    if !region.is_empty() {
        let again = Region::from_polygons(region.polygons().map(Polygon::rings));
        assert_eq!(again.as_ref(), Ok(region));
        assert_covered(region);
    }
}

fn disc(center: Vec2, radius: f32) -> Region {
    Region::from_shape(
        &Shape::circle(radius).unwrap(),
        center.into(),
        radius / 200.0,
    )
    .unwrap()
}

/// The same region but for a few roundings, so that nearly every edge nearly meets its twin.
fn nudged(rng: &mut Rng, region: &Region) -> Region {
    let rings = region.rings().map(|ring| {
        ring.iter()
            .map(|&it| it + point(rng, 2e-6))
            .collect::<Vec<_>>()
    });
    Region::repair_rings(rings, FillRule::NonZero).unwrap()
}

#[test]
fn collinear_edges_leave_two_rectangles() {
    let rest = block((0.0, 0.0), (9.0, 4.0)).difference(&block((2.0, 0.0), (5.0, 4.0)));
    let mut found: Vec<_> = rest
        .polygons()
        .map(|it| (it.area(), it.rim().len()))
        .collect();
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert_eq!(found, [(8.0, 4), (16.0, 4)]);
}

#[test]
fn tiles_of_any_size_join_with_no_crack() {
    for_seeds(60, |rng| {
        let side = [0.1, 0.16, between(rng, 0.01, 9.0)][rng.usize(..3)];
        let (tile, origin) = (
            Shape::rect(Vec2::splat(side / 2.0)).unwrap(),
            point(rng, 20.0),
        );
        // Every other row is set over by half a tile, as bricks are.
        let center = |index: u8| {
            vec2(
                f32::from(index % 12) + 0.5 * f32::from(index / 12 % 2),
                f32::from(index / 12),
            )
        };
        let tiles: Vec<Region> = (0..144)
            .map(|index| {
                Region::from_shape(&tile, (origin + center(index) * side).into(), 0.01).unwrap()
            })
            .collect();
        assert_eq!(Region::union_of(&tiles).rings().len(), 1);
        assert_eq!(tiles[0].union(&tiles[1]).points().len(), 4);
    });
}

#[test]
fn a_region_is_still_one_at_any_pose() {
    for_seeds(200, |rng| {
        let (region, pose) = (region(rng), crate::random::pose(rng, 50.0));
        let moved = region.transformed(pose).unwrap();
        assert_valid(&moved);
        assert_near(moved.area(), region.area(), 2e-3);
        let place = spot(rng);
        if region
            .project(place)
            .is_some_and(|it| it.distance.abs() > 1e-3)
        {
            assert_eq!(moved.contains(pose.to_world(place)), region.contains(place));
        }
    });
    assert_eq!(Region::EMPTY.transformed(Pose::IDENTITY), Ok(Region::EMPTY));
    assert!(
        block((0.0, 0.0), (1.0, 1.0))
            .transformed(Vec2::NAN.into())
            .is_err()
    );
}

#[test]
fn a_hole_that_touches_the_rim_survives_a_union() {
    let hole = points([(6.0, 3.0), (3.0, 2.0), (3.0, 4.0)]);
    let holed = Region::new(&rectangle((0.0, 0.0), (6.0, 6.0)), &[&hole]).unwrap();
    let joined = holed.union(&block((6.0, 0.0), (8.0, 6.0)));
    assert_eq!(
        (joined.area(), joined.polygons().len(), joined.rings().len()),
        (45.0, 1, 2)
    );
}

#[test]
fn booleans_agree_with_their_definitions() {
    for_seeds(400, |rng| {
        let a = region(rng);
        let b = if rng.u8(0..4) == 0 {
            nudged(rng, &a)
        } else {
            region(rng)
        };
        let results = [a.union(&b), a.intersection(&b), a.difference(&b), a.xor(&b)];
        results.iter().for_each(assert_valid);
        let [either, both, only_a, one] = results.each_ref().map(Region::area);
        assert_near(either + both, a.area() + b.area(), 1e-3);
        assert_near(only_a + both, a.area(), 1e-3);
        assert_near(one + both, either, 1e-3);
        assert_near(Region::union_of([&a, &b]).area(), either, 1e-3);
        for _ in 0..60 {
            let point = spot(rng);
            if to_rings(a.rings().chain(b.rings()), point) > 1e-4 {
                let (a, b) = (a.contains(point), b.contains(point));
                assert_eq!(
                    results.each_ref().map(|it| it.contains(point)),
                    [a | b, a & b, a & !b, a ^ b]
                );
            }
        }
    });
}

#[test]
fn booleans_take_empty_and_equal_regions() {
    let (some, none) = (block((0.0, 0.0), (2.0, 3.0)), Region::EMPTY);
    let areas = |a: &Region, b: &Region| {
        [a.union(b), a.intersection(b), a.difference(b), a.xor(b)].map(|it| it.area())
    };
    assert_eq!(areas(&some, &none), [6.0, 0.0, 6.0, 6.0]);
    assert_eq!(areas(&none, &some), [6.0, 0.0, 0.0, 6.0]);
    assert_eq!(areas(&some, &some), [6.0, 6.0, 0.0, 0.0]);
    assert_eq!(areas(&none, &none), [0.0; 4]);
    assert!(Region::union_of([]).is_empty());
}

#[test]
fn a_vast_cutter_costs_a_small_region_no_precision() {
    let (small, half_plane) = (
        block((0.0, 0.0), (0.02, 0.01)),
        block((0.005, -1e9), (1e9, 1e9)),
    );
    assert_near(small.difference(&half_plane).area(), 5e-5, 2e-9);
    assert_near(half_plane.intersection(&small).area(), 15e-5, 2e-9);
}

#[test]
fn a_slab_that_is_bitten_again_and_again_stays_sound() {
    for_seeds(1, |rng| {
        let mut slab = block((0.0, 0.0), (60.0, 20.0));
        for bite in 0..5000 {
            let center = point(rng, 1.0) * vec2(31.0, 11.0) + vec2(30.0, 10.0);
            let rest = slab.difference(&disc(center, between(rng, 0.3, 1.5)));
            assert!(rest.area() <= slab.area() && !rest.contains(center));
            let boundary: f32 = rest.segments().map(|edge| (edge.b - edge.a).length()).sum();
            // The least disc has about 19 points for each unit of its length, and even the last crumb
            // has a corner between each two of the bites round it.
            let (points, rings) = (rest.points().len(), rest.rings().len());
            assert!(
                points as f32 <= 19.0 * boundary + 6.0 * rings as f32,
                "{points} points in {rings} rings, {boundary} long"
            );
            if bite % 50 == 0 {
                assert_valid(&rest);
            }
            slab = rest;
        }
        assert!(slab.area() < 1.0);
    });
}

#[test]
fn repair_follows_the_rule() {
    for_seeds(1000, |rng| {
        let is_on_grid = rng.bool();
        let ring = |_| {
            let count = rng.usize(0..12);
            let points = grid_points(rng, count, 9).into_iter();
            points
                .map(|it| {
                    if is_on_grid {
                        it
                    } else {
                        it + point(rng, 1e-6)
                    }
                })
                .collect()
        };
        let rings: Vec<Vec<Vec2>> = (0..4).map(ring).collect();
        let results = [
            Region::repair_rings(&rings, FillRule::EvenOdd),
            Region::repair_rings(&rings, FillRule::NonZero),
            Region::repair_polygons([&rings[..3], &rings[3..]]),
        ]
        .map(|result| {
            result
                .inspect_err(|&error| assert_eq!(error, Error::NoArea))
                .unwrap_or_default()
        });
        results.iter().for_each(assert_valid);
        for _ in 0..60 {
            let point = spot(rng);
            if to_rings(rings.iter().map(|it| &it[..]), point) > 1e-4 {
                let turns = [0, 1, 2, 3].map(|ring| winding_number([&rings[ring][..]], point));
                let total: i32 = turns.iter().sum();
                let [rim, hole, other_hole, other_rim] = turns.map(|it| it != 0);
                let expected = [
                    total % 2 != 0,
                    total != 0,
                    (rim && !hole && !other_hole) || other_rim,
                ];
                assert_eq!(results.each_ref().map(|it| it.contains(point)), expected);
            }
        }
    });
}

#[test]
fn repair_refuses_only_what_has_no_meaning() {
    let line = points([(0.0, 0.0), (1.0, 1.0), (2.0, 2.0)]);
    assert_eq!(Region::repair_polygons([[line]]), Err(Error::NoArea));
    let spoilt = [Vec2::ZERO, Vec2::X, Vec2::NAN];
    let refusal = Region::repair_rings([line, spoilt], FillRule::EvenOdd).unwrap_err();
    assert!(
        refusal
            .to_string()
            .starts_with("ring 1 has [NaN, NaN] as point 2")
    );

    let tidy = points([(0.1, 0.1), (900.0, 0.3), (0.7, 0.9)]);
    assert_eq!(Region::repair_polygons([[tidy]]).unwrap().points(), tidy);
}

//! Growing and shrinking.

use k14_geom::*;

use crate::booleans::{assert_valid, block};
use crate::random::{between, for_seeds, point, region, star};
use crate::{assert_near, points, rectangle};

const JOINS: [Join; 3] = [Join::Round { tolerance: 0.01 }, Join::MITRE, Join::Bevel];

#[test]
fn a_box_that_is_shrunk_too_far_is_gone() {
    let upright = block((0.0, 0.0), (10.0, 4.0));
    let pose = Pose::new(vec2(3.0, 1.0), Angle::degrees(40.0));
    let turned = Region::from_shape(&Shape::rect(vec2(5.0, 2.0)).unwrap(), pose, 1.0).unwrap();
    for join in JOINS {
        assert_eq!(upright.offset(-1.5, join).unwrap().area(), 7.0);
        let thinner = turned.offset(-1.5, join).unwrap();
        assert_near(thinner.area(), 7.0, 1e-4);
        assert_eq!(thinner.points().len(), 4);
        for distance in [2.001, 2.5, 4.0, 6.0, 30.0] {
            assert!(upright.offset(-distance, join).unwrap().is_empty());
            assert!(turned.offset(-distance, join).unwrap().is_empty());
        }
    }
}

#[test]
fn holes_shrink_as_it_grows() {
    let frame = Region::new(
        &rectangle((0.0, 0.0), (10.0, 10.0)),
        &[&rectangle((3.0, 3.0), (7.0, 7.0))],
    )
    .unwrap();
    let grown = |distance| {
        let grown = frame.offset(distance, Join::MITRE).unwrap();
        (grown.area(), grown.rings().len(), grown.points().len())
    };
    assert_eq!(grown(1.0), (140.0, 2, 8));
    assert_eq!(grown(2.0), (196.0, 1, 4));
    assert_eq!(grown(2.5), (225.0, 1, 4));
}

#[test]
fn a_mitre_is_cut_off_at_its_limit() {
    let spike = Region::new(&points([(0.0, -1.0), (24.0, 0.0), (0.0, 1.0)]), &[]).unwrap();
    let tip = |limit| {
        spike
            .offset(0.5, Join::Mitre { limit })
            .unwrap()
            .bounds()
            .max
            .x
    };
    assert_near(tip(1.0), 24.5, 1e-5);
    assert_near(tip(4.0), 26.0, 1e-5);
    assert_near(tip(1e9), 24.0 + 0.5 * vec2(24.0, 1.0).length(), 1e-4);
}

/// Every join covers the rectangles on the edges, and none reaches beyond the mitre's limit.
#[test]
fn offsets_agree_with_the_distance_to_the_boundary() {
    for_seeds(200, |rng| {
        let region = region(rng);
        let size = [0.001, 0.25, 0.5, 1.0, between(rng, 0.0, 1.0), 20.0][rng.usize(..6)];
        let side = if rng.bool() { 1.0 } else { -1.0 };
        let results = JOINS.map(|join| region.offset(size * side, join).unwrap());
        results.iter().for_each(assert_valid);
        for _ in 0..100 {
            let point = point(rng, 4.0 + 2.0 * size) + 4.0;
            let nearest = region.project(point).unwrap();
            let height = nearest.distance * side;
            let [round, mitre, bevel] = results
                .each_ref()
                .map(|it| it.contains(point) == (side > 0.0));
            if (height - size).abs() > 0.0101 {
                assert_eq!(round, height < size, "{point}");
            }
            let is_over_edge = !region.points().contains(&nearest.point);
            assert!(mitre || height > size - 1e-4, "{point}");
            assert!(
                bevel || height > size - 1e-4 || (height > -1e-4 && !is_over_edge),
                "{point}"
            );
            assert!(!bevel || height < size + 1e-4, "{point}");
            assert!(!mitre || height < 4.2 * size + 1e-4, "{point}");
        }
    });
}

#[test]
fn growing_leaves_no_cracks_or_specks() {
    for_seeds(40, |rng| {
        let cloud: Vec<Vec2> = star(rng, Vec2::ZERO, 50.0, 400);
        let convex = Region::new(&convex_hull(&cloud).unwrap(), &[]).unwrap();
        for join in JOINS {
            for distance in [-10.0, -1e-3, 1e-3, 10.0] {
                let result = convex.offset(distance, join).unwrap();
                assert_eq!(result.rings().len(), 1);
                let hull = Shape::hull(result.points()).unwrap();
                let is_on_hull = |&it: &Vec2| hull.project(Pose::IDENTITY, it).distance > -0.011;
                assert!(result.points().iter().all(is_on_hull));
            }
        }
    });
}

#[test]
fn growing_again_and_again_does_not_multiply_the_points() {
    let mut region = block((0.0, 0.0), (1.0, 1.0));
    for _ in 0..20 {
        region = region
            .offset(0.1, Join::Round { tolerance: 0.001 })
            .unwrap();
    }
    assert!(region.points().len() < 100);
    assert_near(region.area(), 9.0 + 4.0 * std::f32::consts::PI, 0.2);
}

#[test]
fn a_senseless_offset_is_refused() {
    let refusal = |distance, join| {
        block((0.0, 0.0), (9e8, 9e8))
            .offset(distance, join)
            .unwrap_err()
            .to_string()
    };
    assert!(refusal(f32::NAN, Join::Bevel).starts_with("distance is NaN"));
    assert!(refusal(2e8, Join::Bevel).ends_with("keep every point within ±1e9"));
    assert!(refusal(1.0, Join::Round { tolerance: 0.0 }).starts_with("tolerance is 0"));
    assert!(refusal(1.0, Join::Mitre { limit: 0.5 }).starts_with("limit is 0.5"));
}

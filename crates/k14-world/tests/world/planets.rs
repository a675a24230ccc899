//! Building a planet, and asking it about its terrain.

use k14_geom::{Aabb, Outline, Segment, Vec2, vec2};
use k14_world::*;

use crate::{PERIOD, assert_near_point};

const SLOPE: [Vec2; 2] = [vec2(0.0, -2.0), vec2(40.0, 2.0)];

/// A square rock, 4 m a side, from its lower left corner.
fn rock(x: f32, y: f32) -> Outline {
    let corners = [(x, y), (x + 4.0, y), (x + 4.0, y + 4.0), (x, y + 4.0)];
    Outline::new(&corners.map(Vec2::from)).unwrap()
}

fn planet_with(rocks: &[Outline]) -> Planet {
    Planet::new(&SLOPE, rocks, 14.0).unwrap()
}

#[test]
fn the_bounds_run_from_bedrock_to_the_sky_above_the_highest_rock() {
    let bounds = planet_with(&[rock(10.0, 9.0)]).bounds();
    assert_eq!(bounds, Aabb::new(vec2(-20.0, -16.0), vec2(60.0, 27.0)));
}

#[test]
fn the_ground_meets_itself_at_the_seam_whichever_way_it_was_given() {
    let planet = planet_with(&[]);
    let points = planet.ground().points();
    assert_eq!(
        [points[0], points[points.len() - 1]],
        [vec2(-20.0, 0.0), vec2(60.0, 0.0)]
    );
    for edge in planet.ground().segments() {
        assert!(edge.a.distance(edge.b) <= PERIOD / 8.0);
    }
    let reversed = Planet::new(&[SLOPE[1], SLOPE[0]], &[], 14.0).unwrap();
    assert_eq!(reversed.ground(), planet.ground());
}

#[test]
fn rock_is_told_from_air_across_the_seam() {
    let planet = planet_with(&[rock(58.0, 9.0)]);
    for solid in [(8.0, -5.0), (59.0, 10.0), (-19.0, 10.0), (61.0, 10.0)] {
        assert!(planet.is_solid(solid.into()), "{solid:?}");
    }
    for air in [(8.0, 5.0), (-19.0, 8.0), (-19.0, 14.0), (-17.0, 10.0)] {
        assert!(!planet.is_solid(air.into()), "{air:?}");
    }
}

#[test]
fn where_rocks_overlap_each_other_or_the_ground_is_solid() {
    let planet = planet_with(&[rock(10.0, 5.0), rock(12.0, 7.0), rock(18.0, -2.0)]);
    assert!(planet.is_solid(vec2(13.0, 8.0)) && planet.is_solid(vec2(19.5, -1.0)));
}

#[test]
fn a_footing_is_the_nearest_place_and_faces_the_air() {
    let planet = planet_with(&[rock(58.0, 9.0)]);
    let under_rock = planet.footing(vec2(-19.0, 8.5)).unwrap();
    assert_eq!(
        (under_rock.point, under_rock.up),
        (vec2(-19.0, 9.0), Vec2::NEG_Y)
    );
    let from_afar = planet.footing(vec2(-19.0, 900.0)).unwrap();
    assert_eq!(
        (from_afar.point, from_afar.up),
        (vec2(-19.0, 13.0), Vec2::Y)
    );
    let on_slope = planet.footing(vec2(19.9, 1.0)).unwrap();
    assert_near_point(on_slope.point, vec2(20.0, 0.0), 1e-5);
    assert_near_point(on_slope.up, vec2(-0.0995, 0.995), 1e-4);
    assert_eq!(planet.footing(Vec2::NAN), None);
}

#[test]
fn edges_come_to_the_side_of_the_seam_that_asks() {
    // Given two laps away, the rock stands from x = 58 to 62.
    let planet = planet_with(&[rock(58.0 + 2.0 * PERIOD, 9.0)]);
    for left in [58.0, 58.0 - PERIOD] {
        let mut edges = Vec::new();
        let over_top = Aabb::around(vec2(left + 2.0, 13.0), Vec2::ONE);
        planet.edges_near(over_top, |edge| edges.push(edge));
        assert_eq!(
            edges,
            [Segment::new(vec2(left, 13.0), vec2(left + 4.0, 13.0))]
        );
    }
}

#[test]
fn a_planet_too_narrow_is_refused() {
    let narrow = Planet::new(&[Vec2::ZERO, vec2(15.5, 0.0)], &[], 14.0);
    assert_eq!(narrow.unwrap_err(), Error::TooNarrow(15.5));
    assert!(Planet::new(&[Vec2::ZERO, vec2(16.0, 0.0)], &[], 14.0).is_ok());
}

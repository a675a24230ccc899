//! Rays, casts and overlaps.

use k14_physics::geom::{Angle, Cone, Pose, Ray};

use crate::*;

fn along_x() -> Ray {
    Ray::new(Vec2::ZERO, vec2(10.0, 0.0))
}

#[test]
fn queries_see_edits_without_a_step() {
    for def in [fixed(5.0, 0.0), free(5.0, 0.0)] {
        let mut world = world(0.0);
        let cast = |world: &Simulation| {
            world
                .raycast(along_x(), Categories::ALL)
                .map(|found| found.hit.fraction)
        };
        let block = world.add(def, rect(1.0, 1.0));
        assert_eq!(cast(&world), Some(0.4));
        world.set_pose(block, vec2(9.0, 0.0)).unwrap();
        assert_eq!(cast(&world), Some(0.8));
        assert_eq!(
            world.containing(vec2(9.5, 0.5), Categories::ALL)[0].body,
            block
        );
        world.remove_body(block);
        assert_eq!(cast(&world), None);
    }
}

#[test]
fn masks_choose_what_a_ray_hits() {
    let mut world = world(0.0);
    let [_, middle, _] = [(2.0, 4), (5.0, 10), (8.0, 1)].map(|(x, bits)| {
        world.add(
            fixed(x, 0.0),
            circle(0.5).categories(Categories::from_bits(bits)),
        )
    });
    for (mask, expected) in [
        (11, Some(0.45)),
        (1, Some(0.75)),
        (u32::MAX, Some(0.15)),
        (0, None),
    ] {
        assert_eq!(
            world
                .raycast(along_x(), Categories::from_bits(mask))
                .map(|found| found.hit.fraction),
            expected
        );
        assert_eq!(
            world.raycast_any(along_x(), Categories::from_bits(mask)),
            expected.is_some()
        );
    }
    let others = world.raycast_all(along_x(), QueryFilter::new(Categories::ALL).skip(middle));
    assert_eq!(
        others
            .iter()
            .map(|found| found.hit.fraction)
            .collect::<Vec<_>>(),
        [0.15, 0.75]
    );
}

#[test]
fn a_thick_ray_catches_a_corner() {
    let mut world = world(0.0);
    world.add(fixed(5.0, 1.3), rect(1.0, 0.7));
    let ball = Shape::circle(1.0).unwrap();
    assert_near(
        world
            .shape_cast(&ball, Pose::IDENTITY, vec2(10.0, 0.0), Categories::ALL)
            .unwrap()
            .hit
            .fraction,
        0.32,
        1e-5,
    );
    assert_eq!(
        [3.1, 3.3].map(|x| world
            .overlapping(&ball, Pose::at(x, 0.0), Categories::ALL)
            .len()),
        [0, 1]
    );
}

#[test]
fn a_filter_can_leave_out_sensors() {
    let mut world = world(0.0);
    let sensor = world.add(fixed(2.0, 0.0), circle(0.5).sensor());
    let wall = world.add(fixed(5.0, 0.0), circle(0.5));
    let everything = QueryFilter::new(Categories::ALL);
    for (filter, first, found_inside) in
        [(everything, sensor, 1), (everything.solid_only(), wall, 0)]
    {
        assert_eq!(world.raycast(along_x(), filter).unwrap().party.body, first);
        assert_eq!(world.containing(vec2(2.0, 0.0), filter).len(), found_inside);
    }
}

#[test]
fn each_collider_is_reported_once_and_the_nearest_first() {
    let mut world = world(0.0);
    let far = world.add(fixed(8.0, 0.0), circle(0.5));
    let zigzag = world.add(
        fixed(0.0, 0.0),
        chain([(6.0, -1.0), (6.0, 1.0), (4.0, 1.0), (4.0, -1.0)]),
    );
    let near = world.add(free(2.0, 0.0), circle(0.5));
    let expected = [(near, 1.5), (zigzag, 4.0), (far, 7.5)];

    let hits = world.raycast_all(along_x(), Categories::ALL);
    let cone = Cone::new(Vec2::ZERO, Angle::ZERO, Angle::degrees(60.0), 10.0).unwrap();
    let seen = world.seen_in(&cone, Categories::ALL);
    assert_eq!([hits.len(), seen.len()], [expected.len(); 2]);
    for (rank, (body, distance)) in expected.into_iter().enumerate() {
        assert_eq!([hits[rank].party.body, seen[rank].party.body], [body; 2]);
        assert_near(10.0 * hits[rank].hit.fraction, distance, 1e-4);
        assert_near(seen[rank].distance, distance, 1e-4);
    }
}

#[test]
fn a_tie_goes_to_the_older_collider_whichever_tree_it_is_in() {
    for defs in [
        [fixed(5.0, 0.0), free(5.0, 0.0)],
        [free(5.0, 0.0), fixed(5.0, 0.0)],
    ] {
        let mut world = world(0.0);
        let [older, _] = defs.map(|def| world.add(def, rect(1.0, 1.0)));
        assert_eq!(
            world
                .raycast(along_x(), Categories::ALL)
                .unwrap()
                .party
                .body,
            older
        );
    }
}

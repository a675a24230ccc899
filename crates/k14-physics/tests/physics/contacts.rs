//! Each part of the contact constraint, seen from outside.

use k14_physics::geom::{Angle, Pose};

use crate::*;

/// The soft contacts give 3 cm in all. Without warm starting they would give more, and the stack
/// would never rest.
#[test]
fn a_stack_stands_and_comes_to_rest() {
    let mut world = on_ground();
    let stack: Vec<BodyId> = (0..10u8)
        .map(|level| world.add(free(0.0, 0.5 + f32::from(level)), rect(0.5, 0.5)))
        .collect();
    world.run(180);
    let top = stack[stack.len() - 1];
    assert_near(world.at(top).x, 0.0, 0.02);
    assert_near(world.at(top).y, 9.5, 0.04);
    assert!(world.is_asleep(top));
}

#[test]
fn an_overlap_is_eased_apart_and_leaves_no_speed() {
    let mut world = world(0.0);
    world.add(fixed(0.0, -5.0), rect(50.0, 5.0));
    let ball = world.add(free(0.0, 0.5), circle(2.0));
    for _ in 0..90 {
        let before = world.at(ball).y;
        world.run(1);
        assert!(world.at(ball).y - before <= 3.1 * DT, "at most 3 m/s");
    }
    assert_near(world.at(ball).y, 2.0, 0.01);
    assert_near(world.velocity(ball).length(), 0.0, 0.01);
}

#[test]
fn only_impacts_faster_than_a_metre_a_second_bounce() {
    for (speed, speed_after) in [(0.9, 0.0), (1.1, 1.1)] {
        let mut world = world(0.0);
        world.add(fixed(0.0, -1.0), rect(5.0, 1.0));
        let ball = world.add(
            free(0.0, 0.7).velocity(vec2(0.0, -speed)),
            circle(0.5).restitution(1.0),
        );
        world.run(30);
        assert_near(world.velocity(ball).y, speed_after, 0.01);
    }
}

#[test]
fn a_box_that_lands_flat_leaves_flat() {
    let mut world = world(0.0);
    world.add(fixed(0.0, -1.0), rect(5.0, 1.0));
    let block = world.add(
        free(0.0, 1.0).velocity(vec2(0.0, -5.0)),
        rect(0.5, 0.5).restitution(0.8),
    );
    world.run(20);
    assert_near(world.velocity(block).y, 4.0, 0.05);
    assert_near(world.body(block).unwrap().angular_velocity(), 0.0, 0.02);
}

#[test]
fn friction_is_the_geometric_mean() {
    let mut world = world(10.0);
    world.add(fixed(0.0, -1.0), rect(50.0, 1.0).friction(0.9));
    let block = world.add(
        free(0.0, 0.25).velocity(vec2(5.0, 0.0)),
        rect(0.5, 0.25).friction(0.1),
    );
    world.run(60);
    assert_near(world.velocity(block).x, 5.0 - 0.3 * 10.0, 0.02);
}

#[test]
fn a_touch_begins_within_5_mm_and_ends_beyond_20() {
    let mut world = world(0.0);
    let ground = world.add(fixed(0.0, -1.0), rect(5.0, 1.0));
    let ball = world.add(free(3.0, 1.0), circle(0.5));
    for (gap, is_touching) in [
        (0.015, false),
        (0.006, false),
        (0.004, true),
        (0.019, true),
        (0.021, false),
    ] {
        world.set_pose(ball, vec2(3.0, 0.5 + gap)).unwrap();
        world.run(1);
        assert_eq!(world.touches().count(), usize::from(is_touching), "{gap}");
        for touch in world.touches() {
            assert_eq!(touch.parties.map(|party| party.body), [ground, ball]);
            assert_near(touch.normal.distance(Vec2::Y), 0.0, 1e-5);
            assert_near(touch.point.distance(vec2(3.0, 0.0)), 0.0, gap + 1e-4);
        }
    }
}

#[test]
fn a_tilted_box_touches_at_its_lower_corner() {
    for degrees in [-0.7, 0.7] {
        let mut world = world(0.0);
        world.add(fixed(0.0, -1.0), rect(5.0, 1.0));
        let pose = Pose::new(vec2(0.0, 0.508), Angle::degrees(degrees));
        world.add(BodyDef::new(BodyKind::Dynamic, pose), rect(0.5, 0.5));
        let touches = begun(&world.run(1));
        assert_near(touches[0].point.x, -0.5 * degrees.signum(), 0.02);
    }
}

#[test]
fn a_sensor_blocks_nothing_and_senses_no_other_sensor() {
    let mut world = world(0.0);
    world.add(fixed(0.0, 0.0), rect(1.0, 1.0).sensor());
    let velocity = vec2(0.0, -3.0);
    let ball = world.add(free(0.0, 2.0).velocity(velocity), circle(0.2));
    world.add(free(0.7, 2.0).velocity(velocity), circle(0.2).sensor());
    let events = world.run(90);
    let [Event::Began(touch), Event::Ended(_)] = events[..] else {
        panic!("{events:?}")
    };
    assert!(touch.is_sensor && touch.parties.iter().any(|party| party.body == ball));
    assert_eq!(world.velocity(ball), velocity);
}

#[test]
fn lifting_a_filter_lets_overlapping_bodies_touch() {
    let mut world = world(0.0);
    world.add(free(0.0, 0.0), circle(0.5));
    let ghost = world.add(free(0.9, 0.0), circle(0.5).mask(Categories::NONE));
    assert_eq!(world.run(5), []);
    let collider = world.colliders_of(ghost).next().unwrap();
    world
        .set_filter(collider, Categories::DEFAULT, Categories::ALL)
        .unwrap();
    assert_eq!(begun(&world.run(1)).len(), 1);
}

/// More contacts on one body than there are colours.
#[test]
fn a_plank_carries_forty_boxes() {
    let mut world = on_ground();
    world.add(free(0.0, 0.5), rect(30.0, 0.5));
    let boxes: Vec<BodyId> = (0..40u8)
        .map(|place| world.add(free(1.2 * f32::from(place) - 24.0, 1.5), rect(0.5, 0.5)))
        .collect();
    world.run(60);
    for block in boxes {
        assert_near(world.at(block).y, 1.5, 0.01);
    }
}

#[test]
fn a_sensor_senses_every_kind_of_body_unless_both_are_static() {
    let kinds = [BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic];
    for (sensor_kind, solid_kind) in kinds.into_iter().flat_map(|a| kinds.map(|b| (a, b))) {
        for is_sensor_first in [false, true] {
            let mut world = world(0.0);
            let mut parts = [
                (solid_kind, circle(1.0)),
                (sensor_kind, circle(1.0).sensor()),
            ];
            parts.rotate_left(usize::from(is_sensor_first));
            let mut events = Vec::new();
            for (kind, collider) in parts {
                world.add(BodyDef::new(kind, Vec2::ZERO), collider);
                events.extend(world.run(2));
            }
            let is_still = sensor_kind == BodyKind::Static && solid_kind == BodyKind::Static;
            assert_eq!(
                events.len(),
                usize::from(!is_still),
                "{sensor_kind:?} {solid_kind:?}"
            );
        }
    }
}

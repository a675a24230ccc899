//! At 300 m/s, in any phase and direction, no hit is missed and no miss is reported.

use fastrand::Rng;
use k14_physics::geom::{Angle, Pose};

use crate::*;

/// Fires a bullet that would reach the origin, `aside` of centre, at the moment that the target
/// does. Returns whether that step reported a hit.
fn shoot(seed: u64, kind: BodyKind, target: ColliderDef, velocity: Vec2, aside: f32) -> bool {
    let rng = &mut Rng::with_seed(seed);
    let frame = Pose::new(Vec2::ZERO, Angle::degrees(rng.f32() * 360.0));
    // Somewhere in the third step.
    let time = (2.05 + 0.9 * rng.f32()) * DT;
    let aimed = |kind, at: Vec2, velocity: Vec2| {
        BodyDef::new(kind, frame * Pose::from(at - velocity * time))
            .velocity(frame.to_world(velocity))
    };
    let mut world = world(0.0);
    let def = aimed(kind, Vec2::ZERO, velocity);
    let is_bullet = velocity.x < -100.0;
    world.add(if is_bullet { def.bullet() } else { def }, target);
    world.add(
        aimed(BodyKind::Dynamic, vec2(0.0, aside), vec2(300.0, 0.0)).bullet(),
        circle(0.05),
    );
    assert_eq!(world.run(2), []);
    let is_hit = !begun(&world.run(1)).is_empty();
    assert_eq!(begun(&world.run(2)), []);
    is_hit
}

#[test]
fn no_bullet_misses_a_moving_plate_or_another_bullet() {
    for seed in 0..1000 {
        for kind in [BodyKind::Dynamic, BodyKind::Kinematic] {
            assert!(shoot(seed, kind, rect(0.05, 1.0), vec2(-60.0, 0.0), 0.0));
            assert!(shoot(seed, kind, rect(0.05, 1.0), vec2(0.0, 60.0), 0.0));
        }
        assert!(shoot(
            seed,
            BodyKind::Dynamic,
            circle(0.05),
            vec2(-300.0, 0.0),
            0.0
        ));
    }
}

#[test]
fn no_near_miss_is_reported() {
    for seed in 0..1000 {
        assert!(!shoot(
            seed,
            BodyKind::Dynamic,
            rect(0.05, 1.0),
            vec2(-60.0, 0.0),
            1.08
        ));
        assert!(!shoot(
            seed,
            BodyKind::Dynamic,
            circle(0.05),
            vec2(-300.0, 0.0),
            0.13
        ));
    }
}

#[test]
fn a_spinning_blade_strikes_a_bullet_at_rest() {
    for phase in 0..100 {
        let mut world = world(0.0);
        let start = Pose::new(Vec2::ZERO, Angle::degrees(phase as f32 * 0.8));
        world.add(
            BodyDef::new(BodyKind::Kinematic, start).angular_velocity(60.0),
            rect(3.0, 0.02),
        );
        let bullet = world.add(free(0.0, 2.0).bullet(), circle(0.05));
        assert!(!begun(&world.run(3)).is_empty());
        assert!(world.velocity(bullet).length() > 110.0);
    }
}

#[test]
fn nothing_fast_escapes_a_room() {
    let wall = (0..12)
        .map(|i| Angle::degrees(30.0 * i as f32).direction() * if i % 2 == 0 { 12.0 } else { 7.0 });
    let wall = Outline::new(&wall.collect::<Vec<_>>()).unwrap();
    let mut world = world(10.0);
    let mut rng = Rng::with_seed(1);
    world.add(fixed(0.0, 0.0), ColliderDef::chain(wall.boundary()));
    for i in 0..64 {
        let velocity = Angle::degrees(rng.f32() * 360.0).direction() * 300.0;
        let def = free((i % 8) as f32 - 3.5, (i / 8) as f32 - 3.5)
            .velocity(velocity)
            .angular_velocity(rng.f32() * 40.0);
        let shape = [circle(0.05), rect(0.2, 0.05), rect(0.1, 0.1)][i % 3]
            .clone()
            .restitution([0.0, 0.5, 1.0, 1.0, 0.9][i % 5]);
        world.add(if i % 2 == 0 { def.bullet() } else { def }, shape);
    }
    for step in 0..600 {
        world.run(1);
        assert!(
            world
                .bodies()
                .all(|(_, body)| wall.contains(body.position())),
            "step {step}"
        );
    }
}

#[test]
fn hits_come_in_order_of_time() {
    let mut world = world(0.0);
    let wire_at = |x: f32| fixed(x, 0.0).user_data(x as u64);
    for x in [3.0, 1.0, 4.0, 2.0] {
        world.add(wire_at(x), rect(0.01, 1.0).sensor());
    }
    world.add(
        free(0.0, 0.0).velocity(vec2(300.0, 0.0)).bullet(),
        circle(0.05),
    );
    let wires = begun(&world.run(1))
        .into_iter()
        .map(|touch| touch.parties[0].body_data);
    assert_eq!(wires.collect::<Vec<_>>(), [1, 2, 3, 4]);
}

#[test]
fn a_bullet_never_hits_what_lay_beyond_its_first_bounce() {
    let mut world = world(0.0);
    world.add(fixed(2.0, 0.0), rect(0.1, 1.0));
    world.add(fixed(3.0, 0.0), rect(0.1, 1.0).sensor());
    world.add(fixed(-1.0, 0.0), rect(0.1, 1.0).sensor().user_data(7));
    world.add(
        free(0.0, 0.0).velocity(vec2(300.0, 0.0)).bullet(),
        circle(0.05).restitution(1.0),
    );
    let hits = begun(&world.run(1));
    assert_eq!(hits.len(), 2);
    assert_eq!(hits[1].parties[0].collider_data, 7);
}

#[test]
fn every_bounce_on_one_collider_is_reported() {
    let mut world = world(0.0);
    world.add(
        fixed(0.0, 0.0),
        chain([(-0.55, -1.0), (-0.55, 1.0), (0.55, 1.0), (0.55, -1.0)]),
    );
    world.add(
        free(0.0, 0.0).velocity(vec2(300.0, 0.0)).bullet(),
        circle(0.05).restitution(1.0),
    );
    // It goes 5 m, with 1 m between the walls.
    assert_eq!(begun(&world.run(1)).len(), 5);
}

#[test]
fn a_bouncing_bullet_gains_no_height_and_loses_little() {
    let mut world = world(10.0);
    world.add(fixed(0.0, -1.0), rect(5.0, 1.0));
    let ball = world.add(free(0.0, 5.05).bullet(), circle(0.05).restitution(1.0));
    // Ten bounces, of two seconds each.
    world.run(1140);
    let mut highest = 0.0;
    for _ in 0..120 {
        world.run(1);
        highest = geom::greater(highest, world.at(ball).y);
    }
    assert!((4.5..=5.05).contains(&highest), "{highest}");
}

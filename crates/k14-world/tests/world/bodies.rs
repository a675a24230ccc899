//! What the engine can do for an entity, each against the answer from mechanics.

use k14_geom::{Shape, Vec2, vec2};
use k14_world::*;

use crate::{
    DT, PERIOD, assert_near, assert_near_point, ball, flat_planet, flat_world, position, post, run,
};

/// A ball's moment of inertia, m r² / 2.
const BALL_INERTIA: f32 = 0.125;

/// An entity's state after some steps alone in a world.
fn after(steps: usize, gravity: f32, def: EntityDef) -> Entity {
    let mut world = flat_world(gravity);
    let id = world.spawn(def).unwrap();
    run(&mut world, steps);
    world.entity(id).unwrap()
}

#[test]
fn a_skidding_ball_rolls_only_if_it_is_rotating() {
    let skidding = || ball(5.0, 0.5).velocity(vec2(3.0, 0.0));
    // Angular momentum about the ground is kept, which leaves a disc with two thirds of its speed.
    let rolling = after(120, 10.0, skidding().rotating());
    assert_near(rolling.velocity.x, 2.0, 0.02);
    assert_near(rolling.spin, -4.0, 0.04);

    let stopped = after(120, 10.0, skidding());
    assert_near(stopped.velocity.x, 0.0, 1e-3);
    assert_eq!(stopped.spin, 0.0);
}

#[test]
fn a_given_spin_turns_an_entity_that_is_not_rotating() {
    for movement in [Movement::Driven, Movement::Free] {
        let turned = after(60, 0.0, post(5.0, 5.0).movement(movement).spin(1.5));
        assert_eq!(turned.spin, 1.5);
        assert_near(turned.pose.rotation.angle().to_radians(), 1.5, 1e-3);
    }
}

#[test]
fn friction_sets_how_far_an_entity_slides() {
    for friction in [0.15_f32, 0.6] {
        let rest = after(
            120,
            10.0,
            ball(5.0, 0.5).velocity(vec2(3.0, 0.0)).friction(friction),
        );
        // v² / 2μg, where μ is the geometric mean with the ground's 0.6.
        let slide = 9.0 / (20.0 * (friction * 0.6).sqrt());
        assert_near(rest.pose.position.x, 5.0 + slide, 0.05);
    }
}

#[test]
fn restitution_sets_how_fast_an_entity_bounces() {
    let falling = || ball(5.0, 1.5).velocity(vec2(0.0, -4.0));
    assert_near(
        after(30, 0.0, falling().restitution(0.5)).velocity.y,
        2.0,
        0.01,
    );
    assert_near(after(30, 0.0, falling()).velocity.y, 0.0, 0.01);
}

#[test]
fn damping_takes_speed_and_spin_away_at_their_own_rates() {
    let def = ball(5.0, 5.0).velocity(Vec2::X).spin(1.0).rotating();
    let slowed = after(60, 0.0, def.damping(1.0, 2.0));
    let e = std::f32::consts::E;
    assert_near(slowed.velocity.x, 1.0 / e, 0.005);
    assert_near(slowed.spin, 1.0 / (e * e), 0.005);
}

#[test]
fn gravity_can_be_scaled_and_changed() {
    assert_near(
        after(60, 2.0, ball(5.0, 9.0).gravity_scale(0.5)).velocity.y,
        -1.0,
        1e-4,
    );
    let mut world = flat_world(2.0);
    world.set_gravity(-3.0).unwrap();
    let id = world.spawn(ball(5.0, 5.0)).unwrap();
    run(&mut world, 60);
    assert_near(world.entity(id).unwrap().velocity.y, 3.0, 1e-4);
}

#[test]
fn the_later_of_mass_and_density_counts() {
    let mut world = flat_world(0.0);
    let slab = || {
        EntityDef::new(Shape::rect(vec2(2.0, 0.5)).unwrap(), vec2(5.0, 5.0))
            .movement(Movement::Free)
    };
    for (def, mass) in [
        (slab(), 1.0),
        (slab().mass(7.0).density(0.5), 2.0),
        (slab().density(0.5).mass(7.0), 7.0),
    ] {
        let id = world.spawn(def).unwrap();
        assert_near(world.body(id).unwrap().mass(), mass, 1e-5);
    }
}

#[test]
fn an_impulse_changes_velocity_and_spin_at_once_across_the_seam() {
    let mut world = flat_world(0.0);
    let id = world.spawn(ball(59.9, 5.0).mass(2.0).rotating()).unwrap();
    world.apply_impulse(id, vec2(4.0, 0.0)).unwrap();
    assert_eq!(world.entity(id).unwrap().spin, 0.0);
    world
        .apply_impulse_at(id, Vec2::Y, vec2(60.4 - PERIOD, 5.0))
        .unwrap();
    let struck = world.entity(id).unwrap();
    assert_near_point(struck.velocity, vec2(2.0, 0.5), 1e-6);
    assert_near(struck.spin, 0.5 / (2.0 * BALL_INERTIA), 1e-3);
}

#[test]
fn forces_and_torques_last_one_step_and_turn_only_what_is_rotating() {
    for (def, spin_per_torque) in [
        (ball(5.0, 5.0).rotating(), DT / BALL_INERTIA),
        (ball(5.0, 5.0), 0.0),
    ] {
        let mut world = flat_world(0.0);
        let id = world.spawn(def).unwrap();
        world.apply_force(id, vec2(6.0, 0.0)).unwrap();
        world
            .apply_force_at(id, vec2(0.0, 12.0), vec2(5.5, 5.0))
            .unwrap();
        world.apply_torque(id, 3.0).unwrap();
        run(&mut world, 3);
        let pushed = world.entity(id).unwrap();
        assert_near_point(pushed.velocity, vec2(6.0, 12.0) * DT, 1e-5);
        assert_near(pushed.spin, (6.0 + 3.0) * spin_per_torque, 1e-4);
    }
}

#[test]
fn an_entity_falls_once_it_is_freed_and_stops_once_it_is_fixed() {
    let mut world = flat_world(2.0);
    let id = world.spawn(post(5.0, 9.0)).unwrap();
    assert!(world.set_velocity(id, Vec2::X).is_err());
    for movement in [Movement::Free, Movement::Fixed] {
        world.set_movement(id, movement).unwrap();
        run(&mut world, 60);
        assert_eq!(world.entity(id).unwrap().movement, movement);
        assert_near(position(&world, id).y, 8.0, 0.01);
    }
}

#[test]
fn only_a_bullet_is_sure_to_hit_a_free_entity() {
    let passes = |def: EntityDef| {
        let mut world = flat_world(0.0);
        world.spawn(ball(6.0, 5.0)).unwrap();
        // 4 m a step, which takes it from 2 m short to 2 m beyond.
        let id = world.spawn(def.velocity(vec2(240.0, 0.0))).unwrap();
        let events = run(&mut world, 3);
        assert!(world.entity(id).is_some());
        events.is_empty()
    };
    assert!(passes(ball(0.0, 5.0)));
    assert!(!passes(ball(0.0, 5.0).bullet()));
}

#[test]
fn entities_sleep_only_if_asked_and_wake_when_disturbed() {
    let is_asleep = |world: &World, id| world.body(id).unwrap().is_asleep();
    let mut watchful = flat_world(10.0);
    let id = watchful.spawn(ball(5.0, 0.5)).unwrap();
    run(&mut watchful, 90);
    assert!(!is_asleep(&watchful, id));

    let mut world =
        World::with_settings(flat_planet(), Settings::new(10.0).sleeping(true)).unwrap();
    let id = world.spawn(ball(5.0, 0.5)).unwrap();
    run(&mut world, 90);
    assert!(is_asleep(&world, id));
    world.wake(id).unwrap();
    assert!(!is_asleep(&world, id));

    run(&mut world, 90);
    assert!(is_asleep(&world, id));
    world.apply_impulse(id, vec2(0.0, 5.0)).unwrap();
    run(&mut world, 10);
    assert!(position(&world, id).y > 1.0);
}

//! What is reported after a step, and what is refused.

use k14_geom::{Angle, Shape, Vec2, vec2};
use k14_world::*;

use crate::{ball, flat_planet, flat_world, position, post, run};

#[test]
fn leaving_is_reported_once_each_time_by_the_top_or_the_bottom() {
    let mut world = flat_world(0.0);
    world.spawn(post(20.0, 30.0)).unwrap();
    let probe = world
        .spawn(post(5.0, 5.0).movement(Movement::Driven))
        .unwrap();
    for height in [14.5, -14.5] {
        world.set_pose(probe, vec2(5.0, height)).unwrap();
        assert_eq!(run(&mut world, 5), [Event::LeftAtmosphere(probe)]);
        world.set_pose(probe, vec2(5.0, 5.0)).unwrap();
        assert_eq!(run(&mut world, 5), []);
    }
}

#[test]
fn a_mask_lets_an_entity_through_what_it_leaves_out() {
    let glass = Categories::from_bits(8);
    let mut world = flat_world(10.0);
    world.spawn(post(5.0, 3.0).categories(glass)).unwrap();
    let light = world.spawn(ball(5.0, 5.0).mask(!glass)).unwrap();
    let [Event::Hit(hit)] = run(&mut world, 90)[..] else {
        panic!("expected it to hit the ground alone")
    };
    assert_eq!(
        (hit.entity, hit.other, hit.other_categories),
        (light, Target::Surface, TERRAIN)
    );
}

#[test]
fn an_id_is_never_used_again() {
    let mut world = flat_world(0.0);
    let first = world.spawn(ball(0.0, 5.0)).unwrap();
    assert!(world.remove(first) && !world.remove(first));
    let second = world.spawn(ball(0.0, 5.0)).unwrap();
    assert!(second > first && world.entity(first).is_none() && world.body(first).is_none());
}

#[test]
fn every_call_on_a_removed_entity_is_refused() {
    let mut world = flat_world(0.0);
    let gone = world.spawn(ball(0.0, 5.0)).unwrap();
    world.remove(gone);
    let here = world.spawn(ball(0.0, 5.0)).unwrap();
    let refusals = [
        world.set_pose(gone, Vec2::X).err(),
        world.set_velocity(gone, Vec2::X).err(),
        world.set_spin(gone, 1.0).err(),
        world.set_movement(gone, Movement::Fixed).err(),
        world.apply_force(gone, Vec2::X).err(),
        world.apply_force_at(gone, Vec2::X, Vec2::Y).err(),
        world.apply_torque(gone, 1.0).err(),
        world.apply_impulse(gone, Vec2::X).err(),
        world.apply_impulse_at(gone, Vec2::X, Vec2::Y).err(),
        world.wake(gone).err(),
        world.body_id(gone).err(),
        world.join(here, gone, 1.0).err(),
        world.fire(gone, Projectile::new(Angle::ZERO, 1.0)).err(),
    ];
    assert_eq!(refusals, refusals.map(|_| Some(Error::NoSuchEntity)));
}

#[test]
fn a_bad_definition_is_refused_by_name_and_leaves_nothing_behind() {
    let mut world = flat_world(0.0);
    let huge = EntityDef::new(Shape::circle(30.0).unwrap(), Vec2::ZERO);
    let good = || ball(0.0, 5.0);
    for (def, reason) in [
        (EntityDef::marker(Vec2::NAN), "position"),
        (huge, "spans"),
        (good().mass(0.0), "mass"),
        (good().density(-1.0), "density"),
        (good().friction(f32::NAN), "friction"),
        (good().restitution(1.5), "restitution"),
        (good().damping(-1.0, 0.0), "linear damping"),
        (good().damping(0.0, f32::INFINITY), "angular damping"),
        (good().velocity(Vec2::NAN), "velocity"),
        (good().spin(f32::NAN), "angular velocity"),
        (post(0.0, 5.0).spin(1.0), "static"),
    ] {
        let message = world.spawn(def).unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
    assert_eq!(world.entities().count(), 0);

    // No id has been used up, and no box is left in the broadphase.
    let mut fresh = flat_world(0.0);
    assert_eq!(world.spawn(good()), fresh.spawn(good()));
    assert_eq!(world.sketch().boxes, fresh.sketch().boxes);
}

#[test]
fn a_bad_number_is_refused_and_changes_nothing() {
    let mut world = flat_world(0.0);
    let id = world.spawn(ball(0.0, 5.0).rotating()).unwrap();
    let before = world.entity(id);
    for result in [
        world.apply_force_at(id, Vec2::X, Vec2::NAN),
        world.apply_torque(id, f32::NAN),
        world.apply_impulse(id, Vec2::INFINITY),
        world.apply_impulse_at(id, Vec2::X, Vec2::NAN),
        world.set_gravity(f32::NAN),
        world.step(0.0),
    ] {
        assert!(matches!(result, Err(Error::Physics(_))), "{result:?}");
    }
    run(&mut world, 5);
    assert_eq!(world.entity(id), before);
    assert!(World::with_settings(flat_planet(), Settings::new(1.0).substeps(0)).is_err());
}

#[test]
fn a_clone_has_the_same_future() {
    let mut world = flat_world(10.0);
    let balls: Vec<EntityId> = (0..10_u8)
        .map(|i| {
            let def = ball(58.0 + 0.3 * f32::from(i), 1.0 + 1.1 * f32::from(i));
            world.spawn(def.rotating().restitution(0.3)).unwrap()
        })
        .collect();
    world.join(balls[0], balls[1], 1.5).unwrap();
    run(&mut world, 30);
    let (mut twin, midway) = (world.clone(), position(&world, balls[9]));
    assert_eq!(run(&mut world, 120), run(&mut twin, 120));
    assert!(world.entities().eq(twin.entities()) && twin.are_joined(balls[0], balls[1]));
    assert_ne!(position(&twin, balls[9]), midway);
}

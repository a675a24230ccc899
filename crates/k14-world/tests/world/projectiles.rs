//! The life of a projectile.

use k14_geom::{Angle, Pose, Shape, Vec2, vec2};
use k14_world::*;

use crate::{assert_near_point, ball, flat_world, position, post, run};

const RIGHT: Angle = Angle::degrees(-90.0);

#[test]
fn a_projectile_flies_straight_across_the_seam_and_both_parties_hear() {
    let mut world = flat_world(2.0);
    let gun = world.spawn(post(55.0, 5.0)).unwrap();
    let target = world.spawn(post(-15.0, 5.0)).unwrap();
    let shot = world.fire(gun, Projectile::new(RIGHT, 10.0)).unwrap();
    assert_eq!(world.entity(shot).unwrap().source, Some(gun));
    let [Event::Hit(first), Event::Hit(second)] = run(&mut world, 90)[..] else {
        panic!("expected one hit, told twice")
    };
    let (struck, striker) = if first.entity == target {
        (first, second)
    } else {
        (second, first)
    };
    assert_eq!(
        (struck.other, struck.other_source),
        (shot.into(), Some(gun))
    );
    assert_eq!((striker.entity, striker.other), (shot, target.into()));
    assert_eq!(struck.other_categories, Categories::from_bits(64));
    assert_eq!(striker.other_categories, Categories::from_bits(2));
    assert_near_point(striker.point, vec2(-15.5, 5.0), 0.01);
    assert_near_point(striker.normal, Vec2::NEG_X, 0.01);
    assert_near_point(struck.normal, Vec2::X, 0.01);
    assert_eq!(world.entity(shot), None);
}

#[test]
fn a_projectile_goes_at_the_surface_or_the_top_of_the_sky() {
    let mut world = flat_world(2.0);
    // So low that the muzzle is under the ground.
    let gun = world.spawn(post(5.0, 0.52)).unwrap();
    let down = world
        .fire(gun, Projectile::new(Angle::degrees(180.0), 30.0))
        .unwrap();
    let up = world.fire(gun, Projectile::new(Angle::ZERO, 30.0)).unwrap();
    let [Event::Hit(hit), left] = run(&mut world, 60)[..] else {
        panic!("expected a hit and an exit")
    };
    assert_eq!((hit.entity, hit.other), (down, Target::Surface));
    assert_eq!(left, Event::LeftAtmosphere(up));
    assert_eq!(world.entities().count(), 1);
}

#[test]
fn a_projectile_starts_clear_of_its_source_and_with_its_velocity() {
    let mut world = flat_world(0.0);
    let lying_down = Pose::new(vec2(5.0, 5.0), RIGHT);
    let barrel = EntityDef::new(Shape::rect(vec2(0.2, 2.0)).unwrap(), lying_down);
    let gun = world
        .spawn(barrel.movement(Movement::Driven).velocity(Vec2::Y))
        .unwrap();
    let shot = world
        .fire(gun, Projectile::new(RIGHT, 10.0).radius(0.2))
        .unwrap();
    assert_near_point(position(&world, shot), vec2(7.3, 5.0), 1e-5);
    assert_near_point(world.entity(shot).unwrap().velocity, vec2(10.0, 1.0), 1e-5);
}

#[test]
fn a_projectile_passes_through_what_is_intangible_and_barely_moves_what_it_hits() {
    let mut world = flat_world(0.0);
    let gun = world.spawn(post(0.0, 5.0)).unwrap();
    let mist = world.spawn(post(3.0, 5.0).intangible()).unwrap();
    let target = world.spawn(ball(6.0, 5.0)).unwrap();
    let shot = world.fire(gun, Projectile::new(RIGHT, 10.0)).unwrap();
    let mut told = Vec::new();
    for event in run(&mut world, 60) {
        if let Event::Hit(hit) = event
            && hit.entity == shot
        {
            told.push((hit.other, hit.is_solid));
        }
    }
    assert_eq!(told, [(mist.into(), false), (target.into(), true)]);
    assert!(world.entity(target).unwrap().velocity.length() < 0.01);
}

#[test]
fn only_a_projectiles_first_hit_counts() {
    let mut world = flat_world(0.0);
    let gun = world.spawn(post(0.0, 5.0)).unwrap();
    // The shot is too wide for the gap, and meets both posts at once.
    world.spawn(post(5.0, 5.55)).unwrap();
    world.spawn(post(5.0, 4.45)).unwrap();
    world
        .fire(gun, Projectile::new(RIGHT, 3.0).radius(0.3))
        .unwrap();
    assert_eq!(run(&mut world, 120).len(), 2);
}

#[test]
fn projectiles_pass_through_each_other() {
    let mut world = flat_world(0.0);
    let left = world.spawn(EntityDef::marker(vec2(0.0, 5.0))).unwrap();
    let right = world.spawn(EntityDef::marker(vec2(4.0, 5.0))).unwrap();
    world.fire(left, Projectile::new(RIGHT, 10.0)).unwrap();
    world.fire(right, Projectile::new(-RIGHT, 10.0)).unwrap();
    assert_eq!(run(&mut world, 30), []);
}

//! Looks and rays that reach very far, or start where they should not.

use fastrand::Rng;
use k14_geom::{Angle, Cone, Outline, Shape, Vec2, vec2};
use k14_world::*;

const PERIOD: f32 = 80.0;

fn planet() -> World {
    let rock = Outline::new(&[vec2(10.0, 10.0), vec2(16.0, 10.0), vec2(13.0, 15.0)]).unwrap();
    let surface = [vec2(0.0, 0.0), vec2(20.0, -5.0), vec2(40.0, 0.0)];
    World::new(Planet::new(&surface, &[rock], 60.0).unwrap(), 0.0).unwrap()
}

fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

#[test]
fn a_peek_that_goes_round_the_world_sees_each_thing_once_by_its_nearest_image() {
    let mut laps_away = 0;
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let mut world = planet();
        let mut things = Vec::new();
        for _ in 0..12 {
            let at = vec2(between(rng, -20.0, 60.0), between(rng, 1.0, 50.0));
            let shape = Shape::rect(vec2(between(rng, 0.1, 3.0), between(rng, 0.1, 3.0))).unwrap();
            things.push((
                world.spawn(EntityDef::new(shape.clone(), at)).unwrap(),
                shape,
                at,
            ));
        }
        let eye = vec2(between(rng, -20.0, 60.0), between(rng, 1.0, 50.0));
        let range = [130.0, 130.0, 70.0, 400.0, 3000.0][seed as usize % 5];
        let level = [90.0, -90.0][rng.usize(..2)];
        let heading = Angle::degrees(level + between(rng, -20.0, 20.0) * rng.f32());
        let fov = Angle::degrees([1.0, 10.0, 60.0, 300.0][rng.usize(..4)]);

        let cone = Cone::new(eye, heading + Angle::degrees(90.0), fov, range).unwrap();
        let seen = world.peek(eye, heading, fov, range).unwrap();
        for (id, shape, at) in &things {
            let images = (-40..=40i8).map(|lap| *at + Vec2::X * (PERIOD * f32::from(lap)));
            let sightings =
                images.filter_map(|at| Some((cone.sees(shape, at.into())?.distance, at - eye)));
            let nearest = sightings.min_by(|a, b| a.0.total_cmp(&b.0));
            let found: Vec<_> = seen.iter().filter(|it| it.entity == *id).collect();
            assert_eq!(found.len(), usize::from(nearest.is_some()), "seed {seed}");
            if let Some((distance, offset)) = nearest {
                assert!((found[0].distance - distance).abs() < 0.01, "seed {seed}");
                assert!(found[0].offset.distance(offset) < 0.01, "seed {seed}");
                laps_away += u32::from(distance > PERIOD);
            }
        }
    }
    assert!(laps_away > 100, "{laps_away}");
}

#[test]
fn a_ray_that_starts_inside_rock_hits_at_once() {
    let world = planet();
    let rng = &mut Rng::with_seed(1);
    for inside in [
        vec2(20.0, -6.0),
        vec2(13.0, 12.0),
        vec2(93.0, 11.0),
        vec2(-19.9, -500.0),
    ] {
        for _ in 0..50 {
            let length = [0.0, 0.1, 30.0][rng.usize(..3)];
            let to = inside + Angle::degrees(between(rng, 0.0, 360.0)).direction() * length;
            let hit = world.raycast(inside, to, TERRAIN).unwrap();
            assert_eq!(
                (hit.target, hit.fraction, hit.point),
                (Target::Surface, 0.0, inside)
            );
            assert!(world.raycast_any(inside, to, TERRAIN));
            assert_eq!(world.raycast_all(inside, to, TERRAIN)[0], hit);
            assert_eq!(world.raycast(inside, to, !TERRAIN), None);
        }
    }
    // From within the ground, up through the rock: each is met once.
    let hits = world.raycast_all(vec2(13.0, -9.0), vec2(13.0, 30.0), TERRAIN);
    assert_eq!(
        Vec::from_iter(hits.iter().map(|hit| hit.point.y.round())),
        [-9.0, 10.0]
    );
}

#[test]
fn a_ray_to_the_end_of_the_numbers_finds_the_first_hit() {
    let mut world = planet();
    world
        .spawn(EntityDef::new(
            Shape::circle(1.0).unwrap(),
            vec2(30.0, 20.0),
        ))
        .unwrap();
    let mut hits = 0;
    for seed in 0..500 {
        let rng = &mut Rng::with_seed(seed);
        let from = vec2(between(rng, -20.0, 60.0), between(rng, 16.0, 22.0));
        let along = [
            Vec2::X,
            Vec2::NEG_X,
            Vec2::NEG_Y,
            vec2(1.0, -1.0),
            vec2(-1.0, -0.125),
        ][rng.usize(..5)];
        let near = world.raycast(from, from + along * 500.0, Categories::ALL);
        for length in [f32::MAX, 1e20, 1e10] {
            let to = from + along * length;
            let far = world.raycast(from, to, Categories::ALL);
            assert_eq!(
                far.map(|hit| hit.target),
                near.map(|hit| hit.target),
                "seed {seed}"
            );
            assert_eq!(world.raycast_any(from, to, Categories::ALL), near.is_some());
            if let Some((near, far)) = near.zip(far) {
                assert!(near.point.distance(far.point) < 1e-3, "seed {seed}");
                hits += 1;
            }
        }
    }
    assert!(hits > 900, "{hits}");
}

//! Queries against brute force on seeded worlds, and the life of a projectile.

use fastrand::Rng;
use k14_geom::{Angle, Cone, Outline, Pose, Ray, Segment, Shape, Vec2, vec2};
use k14_world::*;

const DT: f32 = 1.0 / 60.0;
const PERIOD: f32 = 80.0;

fn flat_world() -> World {
    World::new(
        Planet::new(&[vec2(0.0, 0.0), vec2(40.0, 0.0)], &[], 14.0).unwrap(),
        2.0,
    )
    .unwrap()
}

fn anywhere(rng: &mut Rng) -> Vec2 {
    vec2(rng.f32() * PERIOD - 20.0, rng.f32() * 25.0 - 5.0)
}

fn heading(rng: &mut Rng) -> Angle {
    Angle::degrees(rng.f32() * 360.0)
}

fn laps() -> impl Iterator<Item = Vec2> {
    (-2..=2).map(|lap| vec2(lap as f32 * PERIOD, 0.0))
}

fn random_world(rng: &mut Rng) -> (World, Vec<(EntityId, Shape)>) {
    let surface: Vec<Vec2> = (0..=10)
        .map(|i| vec2(4.0 * i as f32, rng.f32() * 8.0 - 4.0))
        .collect();
    let rock = Outline::new(&[
        vec2(55.0, 9.0),
        vec2(64.0, 10.0),
        vec2(60.0, 11.0),
        vec2(58.0, 15.0),
    ])
    .unwrap();
    let mut world = World::new(Planet::new(&surface, &[rock], 14.0).unwrap(), 1.0).unwrap();
    let mut entities = Vec::new();
    for i in 0..60 {
        let shape = if rng.bool() {
            Shape::circle(0.2 + rng.f32())
        } else {
            Shape::rect(vec2(0.1 + 3.0 * rng.f32(), 0.3))
        }
        .unwrap();
        let def = EntityDef::new(shape.clone(), Pose::new(anywhere(rng), heading(rng)))
            .categories(Categories::from_bits(1 << rng.u8(..5)));
        let id = world
            .spawn(def.movement([Movement::Fixed, Movement::Driven, Movement::Free][i % 3]))
            .unwrap();
        assert_eq!(
            world.set_velocity(id, anywhere(rng) - 10.0).is_ok(),
            i % 3 > 0
        );
        entities.push((id, shape));
    }
    (0..20).for_each(|_| world.step(DT).unwrap());
    entities.retain(|&(id, _)| rng.u8(..6) > 0 || !world.remove(id));
    (world, entities)
}

#[test]
fn peek_agrees_with_brute_force() {
    let mut sightings = 0;
    for rng in &mut (0..30).map(Rng::with_seed).collect::<Vec<_>>() {
        let (world, entities) = random_world(rng);
        for _ in 0..100 {
            let (from, facing, fov, range) = (
                anywhere(rng),
                heading(rng),
                heading(rng),
                1.0 + 60.0 * rng.f32(),
            );
            let cone = Cone::new(from, facing + Angle::degrees(90.0), fov, range).unwrap();
            let seen = world.peek(from, facing, fov, range).unwrap();
            assert!(seen.is_sorted_by_key(|sighting| sighting.distance));
            for (id, shape) in &entities {
                let pose = world.entity(*id).unwrap().pose;
                let expected = laps()
                    .filter_map(|lap| cone.sees(shape, pose.translated(lap)))
                    .map(|s| s.distance)
                    .reduce(k14_geom::lesser);
                assert_eq!(
                    seen.iter()
                        .find(|sighting| sighting.entity == *id)
                        .map(|sighting| sighting.distance),
                    expected
                );
            }
            sightings += seen.len();
        }
    }
    assert!(sightings > 10_000);
}

#[test]
fn raycasts_agree_with_brute_force() {
    for rng in &mut (0..30).map(Rng::with_seed).collect::<Vec<_>>() {
        let (world, entities) = random_world(rng);
        let edges: Vec<Segment> = world
            .planet()
            .rocks()
            .iter()
            .chain([world.planet().ground()])
            .flat_map(|chain| chain.segments())
            .collect();
        for _ in 0..200 {
            let (from, mask, caster) = (
                anywhere(rng),
                Categories::from_bits(rng.u32(..32)),
                entities[rng.usize(..entities.len())].0,
            );
            let ray = Ray::new(from, from + heading(rng).direction() * 100.0 * rng.f32());
            let mut expected = Vec::new();
            for lap in laps() {
                let terrain = edges
                    .iter()
                    .filter(|_| TERRAIN.matches(mask))
                    .filter_map(|edge| Segment::new(edge.a + lap, edge.b + lap).raycast(ray));
                expected.extend(terrain.map(|hit| (hit.fraction, Target::Surface)));
                for (id, shape) in entities.iter().filter(|(id, _)| {
                    *id != caster && world.entity(*id).unwrap().categories.matches(mask)
                }) {
                    expected.extend(
                        shape
                            .raycast(world.entity(*id).unwrap().pose.translated(lap), ray)
                            .map(|hit| (hit.fraction, Target::Entity(*id))),
                    );
                }
            }
            let filter = RayFilter::skipping(caster, mask);
            let (closest, all) = (
                world.raycast(ray.from, ray.to, filter),
                world.raycast_all(ray.from, ray.to, filter),
            );
            let first = expected.iter().map(|hit| hit.0).reduce(k14_geom::lesser);
            assert!((closest.map_or(9.0, |hit| hit.fraction) - first.unwrap_or(9.0)).abs() < 1e-4);
            assert_eq!(world.raycast_any(ray.from, ray.to, filter), first.is_some());
            assert!(
                all.is_sorted_by_key(|hit| hit.fraction)
                    && expected
                        .iter()
                        .all(|hit| all.iter().any(|found| found.target == hit.1))
            );
            assert!(all.iter().all(|found| {
                expected
                    .iter()
                    .any(|hit| hit.1 == found.target && (hit.0 - found.fraction).abs() < 1e-4)
            }));
        }
    }
}

#[test]
fn the_planet_knows_rock_from_air() {
    let (world, _) = random_world(&mut Rng::with_seed(1));
    let planet = world.planet();
    assert_eq!(
        (planet.bounds().min.x, planet.bounds().max),
        (-20.0, vec2(60.0, 29.0))
    );
    assert!(
        planet.is_solid(vec2(8.0, -5.0))
            && planet.is_solid(vec2(-19.0, 10.0))
            && planet.is_solid(vec2(58.0, 12.0))
    );
    assert!(!planet.is_solid(vec2(8.0, 5.0)) && !planet.is_solid(vec2(-19.0, 13.0)));
    let under_rock = planet.footing(vec2(-19.0, 8.5)).unwrap();
    assert!(under_rock.up.y < -0.9 && under_rock.point.distance(vec2(-19.1, 9.65)) < 0.1);
}

fn run(world: &mut World, steps: usize) -> Vec<Event> {
    let step = |_| {
        world.step(DT).unwrap();
        world.events().to_vec()
    };
    (0..steps).flat_map(step).collect()
}

#[test]
fn a_projectile_flies_straight_across_the_seam_and_both_parties_hear() {
    let mut world = flat_world();
    let [gun, target] = [55.0, -15.0].map(|x| {
        world
            .spawn(EntityDef::new(Shape::circle(0.5).unwrap(), vec2(x, 5.0)))
            .unwrap()
    });
    let shot = world
        .fire(gun, Projectile::new(Angle::degrees(-90.0), 10.0))
        .unwrap();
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
        (Target::Entity(shot), Some(gun))
    );
    assert_eq!(
        (striker.entity, striker.other),
        (shot, Target::Entity(target))
    );
    assert!(striker.point.distance(vec2(-15.5, 5.0)) < 0.01 && striker.normal.x < -0.99);
    assert_eq!(world.entity(shot), None);
}

#[test]
fn a_projectile_goes_at_the_surface_or_the_top_of_the_sky() {
    let mut world = flat_world();
    let gun = world
        .spawn(EntityDef::new(Shape::circle(0.5).unwrap(), vec2(5.0, 0.52)))
        .unwrap();
    let [down, up] = [180.0, 0.0].map(|degrees| {
        world
            .fire(gun, Projectile::new(Angle::degrees(degrees), 30.0))
            .unwrap()
    });
    let [Event::Hit(hit), left] = run(&mut world, 60)[..] else {
        panic!("expected a hit and an exit")
    };
    assert_eq!(
        (hit.entity, hit.other, left),
        (down, Target::Surface, Event::LeftAtmosphere(up))
    );
    assert_eq!(world.entities().count(), 1);
}

#[test]
fn bad_calls_are_refused_and_change_nothing() {
    let mut world = flat_world();
    let gone = world.spawn(EntityDef::marker(Vec2::ZERO)).unwrap();
    assert!(world.remove(gone) && !world.remove(gone));
    assert_eq!(world.set_velocity(gone, Vec2::X), Err(Error::NoSuchEntity));
    assert!(world.spawn(EntityDef::marker(Vec2::NAN)).is_err());
    assert!(
        world
            .spawn(EntityDef::new(Shape::circle(30.0).unwrap(), Vec2::ZERO))
            .is_err()
    );
    assert!(
        world
            .peek(Vec2::ZERO, Angle::ZERO, Angle::degrees(400.0), 1.0)
            .is_err()
    );
    assert_eq!(
        (
            world.entities().count(),
            world.raycast(Vec2::NAN, Vec2::ZERO, Categories::ALL)
        ),
        (0, None)
    );
    assert_eq!(
        Planet::new(&[Vec2::ZERO, vec2(9.0, 0.0)], &[], 14.0).unwrap_err(),
        Error::TooNarrow(9.0)
    );
}

//! Peeks and raycasts against brute force, on seeded worlds.

use fastrand::Rng;
use k14_geom::{Angle, Cone, Outline, Pose, Ray, Segment, Shape, Vec2, vec2};
use k14_world::*;

use crate::{PERIOD, assert_near, assert_near_point, ball, flat_world, post, run};

/// Where an entity now is, and what it is.
struct Placed {
    id: EntityId,
    shape: Shape,
    pose: Pose,
    categories: Categories,
}

fn anywhere(rng: &mut Rng) -> Vec2 {
    vec2(rng.f32() * PERIOD - 20.0, rng.f32() * 25.0 - 5.0)
}

fn any_angle(rng: &mut Rng) -> Angle {
    Angle::degrees(rng.f32() * 360.0)
}

/// Any mix of the five categories that entities are given, one of which is the terrain's. Half are
/// negations, which have the reserved top bit set.
fn any_mask(rng: &mut Rng) -> Categories {
    let mask = Categories::from_bits(rng.u32(..32));
    if rng.bool() { mask } else { !mask }
}

/// The offsets of every copy of the world that a query could reach.
fn laps() -> impl Iterator<Item = Vec2> {
    (-2..=2_i8).map(|lap| vec2(f32::from(lap) * PERIOD, 0.0))
}

/// Hills, a rock astride the seam, and entities that have moved, tumbled and in part been removed.
fn random_world(rng: &mut Rng) -> (World, Vec<Placed>) {
    let surface: Vec<Vec2> = (0..=10_u8)
        .map(|i| vec2(4.0 * f32::from(i), rng.f32() * 8.0 - 4.0))
        .collect();
    let rock = [(55.0, 9.0), (64.0, 10.0), (60.0, 11.0), (58.0, 15.0)].map(Vec2::from);
    let planet = Planet::new(&surface, &[Outline::new(&rock).unwrap()], 14.0).unwrap();
    let mut world = World::new(planet, 1.0).unwrap();

    let mut spawned = Vec::new();
    for movement in [Movement::Fixed, Movement::Driven, Movement::Free].repeat(20) {
        let shape = if rng.bool() {
            Shape::circle(0.2 + rng.f32()).unwrap()
        } else {
            Shape::rect(vec2(0.1 + 3.0 * rng.f32(), 0.3)).unwrap()
        };
        let categories = Categories::from_bits(1 << rng.u8(..5));
        let mut def = EntityDef::new(shape.clone(), Pose::new(anywhere(rng), any_angle(rng)))
            .categories(categories)
            .movement(movement);
        if movement != Movement::Fixed {
            def = def.velocity(anywhere(rng) - 10.0).rotating();
        }
        spawned.push((world.spawn(def).unwrap(), shape, categories));
    }
    run(&mut world, 20);

    let mut placed = Vec::new();
    for (id, shape, categories) in spawned {
        if rng.u8(..6) == 0 {
            assert!(world.remove(id));
        } else {
            let pose = world.entity(id).unwrap().pose;
            placed.push(Placed {
                id,
                shape,
                pose,
                categories,
            });
        }
    }
    (world, placed)
}

/// The nearest sight of an entity on any lap, as its distance and the offset to that copy's centre.
fn nearest_sight(cone: &Cone, entity: &Placed) -> Option<(f32, Vec2)> {
    laps()
        .filter_map(|lap| {
            let pose = entity.pose.translated(lap);
            let distance = cone.sees(&entity.shape, pose)?.distance;
            Some((distance, pose.position - cone.apex()))
        })
        .min_by(|(one, _), (other, _)| one.total_cmp(other))
}

#[test]
fn peek_agrees_with_brute_force() {
    let mut sightings = 0;
    for seed in 0..30 {
        let rng = &mut Rng::with_seed(seed);
        let (world, entities) = random_world(rng);
        for _ in 0..100 {
            let (from, heading, fov) = (anywhere(rng), any_angle(rng), any_angle(rng));
            let (range, mask) = (1.0 + 60.0 * rng.f32(), any_mask(rng));
            let cone = Cone::new(from, heading + Angle::degrees(90.0), fov, range).unwrap();
            let seen = world.peek(from, heading, fov, range).unwrap();
            assert!(seen.is_sorted_by_key(|sighting| sighting.distance));

            let mut expected_count = 0;
            for entity in &entities {
                let Some((distance, offset)) = nearest_sight(&cone, entity) else {
                    continue;
                };
                let found = seen.iter().find(|seen| seen.entity == entity.id).unwrap();
                assert_eq!(
                    (found.distance, found.categories),
                    (distance, entity.categories)
                );
                assert_near_point(found.offset, offset, 1e-4);
                expected_count += 1;
            }
            assert_eq!(seen.len(), expected_count);
            sightings += seen.len();

            let mut matching = seen;
            matching.retain(|sighting| sighting.categories.matches(mask));
            assert_eq!(
                world.peek_for(mask, from, heading, fov, range),
                Ok(matching)
            );
        }
    }
    assert!(sightings > 10_000);
}

#[test]
fn an_entity_of_no_category_is_seen_only_by_a_plain_peek() {
    let mut world = flat_world(0.0);
    world
        .spawn(post(0.0, 5.0).categories(Categories::NONE))
        .unwrap();
    let count = |mask| {
        let seen = world.peek_for(mask, Vec2::Y, Angle::ZERO, Angle::FULL_TURN, 9.0);
        seen.unwrap().len()
    };
    assert_eq!(
        [count(Categories::ALL), count(TERRAIN), count(!TERRAIN)],
        [1, 0, 0]
    );
}

/// One place where a ray meets something.
#[derive(Clone, Copy)]
struct Crossing {
    target: Target,
    categories: Categories,
    hit: k14_geom::Hit,
}

/// Every crossing of every edge and entity, on every lap.
fn all_crossings(planet: &Planet, entities: &[Placed], ray: Ray) -> Vec<Crossing> {
    let mut crossings = Vec::new();
    if planet.is_solid(ray.from) {
        let anything = Shape::circle(1.0).unwrap();
        crossings.push(Crossing {
            target: Target::Surface,
            categories: TERRAIN,
            hit: anything.raycast(Pose::from(ray.from), ray).unwrap(),
        });
    }
    for lap in laps() {
        for chain in planet.rocks().iter().chain([planet.ground()]) {
            for Segment { a, b } in chain.segments() {
                if let Some(hit) = Segment::new(a + lap, b + lap).raycast(ray) {
                    crossings.push(Crossing {
                        target: Target::Surface,
                        categories: TERRAIN,
                        hit,
                    });
                }
            }
        }
        for entity in entities {
            if let Some(hit) = entity.shape.raycast(entity.pose.translated(lap), ray) {
                crossings.push(Crossing {
                    target: entity.id.into(),
                    categories: entity.categories,
                    hit,
                });
            }
        }
    }
    crossings.sort_by(|a, b| a.hit.fraction.total_cmp(&b.hit.fraction));
    crossings
}

#[test]
fn raycasts_agree_with_brute_force() {
    let mut hits = 0;
    for seed in 0..30 {
        let rng = &mut Rng::with_seed(seed);
        let (world, entities) = random_world(rng);
        for _ in 0..200 {
            let (from, mask) = (anywhere(rng), any_mask(rng));
            let to = from + any_angle(rng).direction() * 100.0 * rng.f32();
            let caster = entities[rng.usize(..entities.len())].id;
            let filter = RayFilter::skipping(caster, mask);
            let mut expected = all_crossings(world.planet(), &entities, Ray::new(from, to));
            expected.retain(|at| at.categories.matches(mask) && at.target != caster.into());

            let is_expected = |found: &RayHit| {
                expected.iter().any(|at| {
                    (at.target, at.categories) == (found.target, found.categories)
                        && (at.hit.fraction - found.fraction).abs() < 1e-4
                        && at.hit.point.distance(found.point) < 1e-2
                        && at.hit.normal.distance(found.normal) < 1e-2
                })
            };
            let all = world.raycast_all(from, to, filter);
            assert!(all.is_sorted_by_key(|hit| hit.fraction) && all.iter().all(is_expected));
            for crossing in &expected {
                assert!(all.iter().any(|found| found.target == crossing.target));
            }

            let closest = world.raycast(from, to, filter);
            assert_eq!(closest.is_some(), !expected.is_empty());
            assert_eq!(world.raycast_any(from, to, filter), !expected.is_empty());
            if let Some(closest) = closest {
                assert!(is_expected(&closest));
                assert_near(closest.fraction, expected[0].hit.fraction, 1e-4);
                hits += 1;
            }
        }
    }
    assert!(hits > 2000);
}

#[test]
fn a_query_that_makes_no_sense_is_refused_or_finds_nothing() {
    let world = flat_world(0.0);
    let too_wide = world.peek(Vec2::ZERO, Angle::ZERO, Angle::degrees(400.0), 1.0);
    assert!(matches!(too_wide, Err(Error::Geometry(_))));
    assert_eq!(world.raycast(Vec2::NAN, Vec2::ZERO, Categories::ALL), None);
}

#[test]
fn a_sketch_shows_shapes_and_contacts() {
    let mut world = flat_world(10.0);
    let resting = world.spawn(ball(5.0, 0.5)).unwrap();
    run(&mut world, 10);
    let sketch = world.sketch();
    let [(id, ref shape, pose)] = sketch.shapes[..] else {
        panic!("expected one shape: {:?}", sketch.shapes)
    };
    assert_eq!(
        (id, shape.radius(), pose),
        (resting, 0.5, world.entity(resting).unwrap().pose)
    );
    let [(point, normal)] = sketch.contacts[..] else {
        panic!("expected one contact: {:?}", sketch.contacts)
    };
    assert_near_point(point, vec2(5.0, 0.0), 0.01);
    assert_near(normal.y.abs(), 1.0, 1e-5);
}

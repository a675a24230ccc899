use k14_geom::{Aabb, Angle, Outline, Pose, Segment, Shape, Vec2, vec2};
use k14_world::*;

use crate::{Tested, hold, near};

const FLAT: [Vec2; 2] = [vec2(0.0, 0.0), vec2(40.0, 0.0)];
const RED: Categories = Categories::from_bits(2);

fn wedge(x: f32) -> Outline {
    Outline::new(&[vec2(x, 5.0), vec2(x + 2.0, 5.0), vec2(x, 7.0)]).unwrap()
}

#[test]
fn traits() {
    hold!(copied: Entity, EntityId, Movement, Projectile, Error, Ground, Footing, RayFilter, RayHit, Sighting, Target, Collision, Event);
    hold!(cloned: EntityDef, Planet, Sketch, World);
    hold!(compared: Entity, Projectile, Footing, RayFilter, RayHit, Sighting, Collision, Event);
    hold!(equated: Movement, Ground, Target);
    hold!(hashed: EntityId);
    hold!(ordered: EntityId);
    hold!(defaulted: Movement, Sketch);
    hold!(error: Error);
}

#[test]
fn planets() -> Tested {
    let planet = Planet::new(&FLAT, &[wedge(30.0)], 10.0)?;
    assert_eq!(
        (
            planet.wrap().period(),
            planet.bounds().max.y,
            planet.rocks().len()
        ),
        (Some(80.0), 17.0, 1)
    );
    assert!(planet.ground().points().contains(&FLAT[1]) && planet.is_solid(vec2(1.0, -1.0)));
    let mut edges: Vec<Segment> = Vec::new();
    planet.edges_near(Aabb::around(vec2(31.0, 6.0), Vec2::splat(2.0)), |edge| {
        edges.push(edge)
    });
    let Footing { point, up, .. } = planet.footing(Vec2::ONE).unwrap();
    assert_eq!((edges.len(), point, up), (3, Vec2::X, Vec2::Y));

    let refusal =
        |surface: &[Vec2], rocks: &[Outline], sky| Planet::new(surface, rocks, sky).unwrap_err();
    assert_eq!(
        [
            refusal(&[FLAT[0], Vec2::X], &[], 9.0),
            refusal(&FLAT, &[], -1.0)
        ],
        [Error::TooNarrow(1.0), Error::BadSky(-1.0)]
    );
    assert!(matches!(
        refusal(&[], &[], 9.0),
        Error::Geometry(k14_geom::Error::TooFewPoints { .. })
    ));
    assert!(matches!(
        refusal(
            &[
                FLAT[0],
                vec2(9.0, 9.0),
                vec2(9.0, 0.0),
                vec2(0.0, 9.0),
                FLAT[1]
            ],
            &[],
            9.0
        ),
        Error::GroundCrosses(Vec2 { .. })
    ));
    assert!(matches!(
        refusal(&[FLAT[0], vec2(70.0, 9.0), FLAT[1]], &[], 9.0),
        Error::PastSeam(Vec2 { .. })
    ));
    assert_eq!(
        refusal(&[FLAT[0], vec2(9.0, 5e8), FLAT[1]], &[], 9.0),
        Error::TooLarge(Ground::Surface)
    );
    assert_eq!(
        refusal(
            &FLAT,
            &[Outline::new(&[
                vec2(0.0, 5.0),
                vec2(90.0, 5.0),
                vec2(0.0, 7.0)
            ])?],
            9.0
        ),
        Error::TooLarge(Ground::Rock(0))
    );
    assert!(matches!(
        World::new(planet, f32::NAN),
        Err(Error::Physics(k14_physics::Error::BadNumber { .. }))
    ));
    assert!(!Error::TooManyEntities.to_string().is_empty());
    Ok(())
}

#[test]
fn entities() -> Tested {
    let mut world = World::new(Planet::new(&FLAT, &[], 10.0)?, 1.0)?;
    let ball = EntityDef::new(Shape::circle(0.5)?, Vec2::ZERO)
        .pose(vec2(5.0, 3.0))
        .categories(RED)
        .mask(Categories::ALL);
    let a: EntityId = world.spawn(ball.movement(Movement::Free).mass(2.0).gravity_scale(0.0))?;
    let b = world.spawn(
        EntityDef::outline(&wedge(20.0), Pose::IDENTITY)
            .movement(Movement::Driven)
            .intangible(),
    )?;
    let hook = world.spawn(EntityDef::marker(vec2(5.0, 5.0)))?;
    let Entity {
        pose,
        velocity,
        categories,
        movement,
        source,
        ..
    } = world.entity(a).unwrap();
    assert_eq!(
        (pose.position.y, velocity, categories, movement, source),
        (3.0, Vec2::ZERO, RED, Movement::Free, None)
    );
    assert!(
        a.number() < b.number()
            && world.entities().count() == 3
            && world.gravity() == -Vec2::Y
            && !world.planet().is_solid(pose.position)
    );

    let Sighting {
        entity,
        categories,
        offset,
        distance,
        ..
    } = world.peek(vec2(5.0, 1.0), Angle::ZERO, Angle::degrees(10.0), 2.0)?[0];
    assert!(entity == a && categories == RED && offset.y > 0.0 && distance > 0.0);
    let seen = |mask| {
        world
            .peek_for(mask, Vec2::ZERO, Angle::ZERO, Angle::FULL_TURN, 9.0)
            .map(|seen| seen.len())
    };
    assert_eq!([seen(RED)?, seen(!RED)?], [1, 0]);
    let (from, to) = (vec2(5.0, 4.0), vec2(5.0, -4.0));
    let RayHit {
        target,
        categories,
        point,
        normal,
        fraction,
        ..
    } = world
        .raycast(from, to, RayFilter::skipping(a, Categories::ALL))
        .unwrap();
    assert_eq!(
        (target, categories, point.y, normal, fraction),
        (Target::Surface, TERRAIN, 0.0, Vec2::Y, 0.5)
    );
    assert!(
        world.raycast_any(from, to, RayFilter::from(RED))
            && world.raycast_all(from, to, RED)[0].target == Target::Entity(a)
    );
    let Sketch {
        shapes,
        boxes,
        contacts,
        ..
    } = world.sketch();
    assert!(
        shapes[0].0 == a
            && shapes[0].1.radius() == 0.5
            && shapes[0].2 == pose
            && boxes[0].0.is_valid()
            && contacts.is_empty()
    );

    world.join(a, hook, 2.0)?;
    assert!(world.are_joined(a, hook) && world.unjoin(a, hook) && world.remove(hook));
    assert_eq!(
        world.set_movement(hook, Movement::Fixed),
        Err(Error::NoSuchEntity)
    );
    let shot = world.fire(
        a,
        Projectile::new(Angle::degrees(180.0), 60.0)
            .radius(0.1)
            .filter(RED, TERRAIN),
    )?;
    world
        .set_pose(a, vec2(5.0, 9.9))
        .and(world.set_velocity(a, Vec2::Y * 20.0))
        .and(world.apply_force(a, Vec2::Y))
        .and(world.set_spin(b, 1.0))?;
    world.step(0.1)?;
    let &[Event::Hit(hit), Event::LeftAtmosphere(gone)] = world.events() else {
        panic!("{:?}", world.events())
    };
    let Collision {
        entity,
        other,
        other_categories,
        other_source,
        point,
        normal,
        is_solid,
        ..
    } = hit;
    assert_eq!(
        (gone, entity, other.entity(), other_categories, other_source),
        (a, shot, None, TERRAIN, None)
    );
    assert!(near(point.x, 5.0) && near(normal.y, 1.0) && is_solid);
    Ok(())
}

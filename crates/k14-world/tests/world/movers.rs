//! Entities that are characters.

use k14_geom::Angle;
use k14_world::*;

use super::*;

fn figure() -> MoverDef {
    MoverDef::new(Shape::circle(0.5).unwrap()).skin(0.0)
}

fn walk(world: &mut World, id: EntityId, speed: f32, steps: usize) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..steps {
        let velocity = world.mover(id).unwrap().velocity() + world.gravity() * DT;
        world.walk(id, velocity.with_x(speed), DT).unwrap();
        events.extend(run(world, 1));
    }
    events
}

fn ground_under(world: &World, id: EntityId) -> Option<Ground> {
    world.part_of(world.mover(id)?.ground()?.party)
}

#[test]
fn it_walks_over_the_seam_up_a_step_and_through_a_pickup() {
    let mut world = flat_world(10.0);
    let step = world.add_rock(&slab(-19.0, -1.0, -10.0, 0.25)).unwrap();
    let coin = world.spawn(post(60.0, 0.7).intangible()).unwrap();
    let hero = world.spawn_mover(figure(), vec2(57.0, 0.5)).unwrap();
    let met = hits(&walk(&mut world, hero, 3.0, 120));
    assert!(
        met.iter()
            .any(|it| (it.entity, it.other) == (hero, coin.into()))
    );
    assert_near_point(position(&world, hero), vec2(-17.0, 0.75), 0.05);
    assert_eq!(ground_under(&world, hero), Some(step));

    // It is an entity like any other, and is not taken for terrain.
    let from = vec2(-17.0, 5.0);
    let below = |mask| {
        world
            .raycast(from, from - Vec2::Y * 9.0, mask)
            .unwrap()
            .target
    };
    assert_eq!(
        (below(Categories::ALL), below(TERRAIN)),
        (hero.into(), Target::Surface)
    );
    let seen = world.peek(from, Angle::degrees(180.0), Angle::degrees(10.0), 9.0);
    assert_eq!(seen.unwrap()[0].entity, hero);
}

#[test]
fn it_rides_a_driven_entity_drops_through_it_and_is_not_buried() {
    let mut world = flat_world(10.0);
    let lift = EntityDef::new(Shape::rect(vec2(2.0, 0.1)).unwrap(), vec2(58.0, 7.9));
    let lift = lift
        .movement(Movement::Driven)
        .velocity(vec2(2.0, -1.0))
        .one_way(Vec2::Y);
    let lift = world.spawn(lift).unwrap();
    let hero = world.spawn_mover(figure(), vec2(58.0, 8.5)).unwrap();
    walk(&mut world, hero, 0.0, 180);
    assert_near_point(position(&world, hero), vec2(-16.0, 5.5), 0.01);
    let ground = world.mover(hero).unwrap().ground().unwrap();
    assert_eq!(world.target_of(ground.party.body), Some(lift.into()));

    world.drop_through(hero).unwrap();
    walk(&mut world, hero, 0.0, 70);
    assert_eq!(ground_under(&world, hero), Some(Ground::Surface));
    let rock = world.add_rock(&slab(-25.0, -1.0, -5.0, 2.0)).unwrap();
    walk(&mut world, hero, 0.0, 2);
    assert_eq!(ground_under(&world, hero), Some(rock));
}

#[test]
fn it_is_changed_by_its_own_definition_and_goes_when_removed() {
    let mut world = flat_world(10.0);
    let kind = Categories::from_bits(8);
    let hero = world
        .spawn_mover(figure().categories(kind), vec2(0.0, 0.5))
        .unwrap();
    let other = world.spawn(ball(9.0, 0.5)).unwrap();
    let crouched = world
        .mover(hero)
        .unwrap()
        .to_def()
        .shape(Shape::circle(0.25).unwrap());
    world.set_mover(hero, crouched).unwrap();
    world.set_pose(hero, vec2(3.0, 1.0)).unwrap();
    world.turn_mover(hero, Angle::radians(1.0)).unwrap();
    walk(&mut world, hero, 0.0, 60);
    assert_near_point(position(&world, hero), vec2(3.0, 0.25), 0.01);
    assert_near(world.body(hero).unwrap().angle().to_radians(), 1.0, 1e-4);
    assert_eq!(world.entity(hero).unwrap().categories, kind);

    assert_eq!(
        world.set_movement(hero, Movement::Free),
        Err(Error::IsAMover)
    );
    assert_eq!(world.walk(other, Vec2::X, DT), Err(Error::NotAMover));
    assert!(world.spawn_mover(figure().skin(-1.0), Vec2::ZERO).is_err());
    assert!(world.remove(hero) && world.mover(hero).is_none());
    assert_eq!(world.walk(hero, Vec2::X, DT), Err(Error::NoSuchEntity));
}

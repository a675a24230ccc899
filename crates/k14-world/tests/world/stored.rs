//! A save in each released format, which must open for good. None is ever written again.

use k14_geom::Angle;
use k14_world::*;

use super::*;

const RED: Categories = Categories::from_bits(2);
const SHELF: Ground = Ground::Rock(1);

/// A mover, a gun, a sleeping crate, a ball on a rod from a hook, one that snaps its rope, one that leaves the
/// atmosphere, one that was removed, a shot that has just ended on the shelf, one in flight, and a ball that was
/// placed after the step.
fn ids() -> [EntityId; 11] {
    std::array::from_fn(|number| EntityId::from_number(number as u32))
}

fn belt() -> Material {
    Material::new().friction(0.25).surface_speed(1.5)
}

fn path_of(version: u8) -> String {
    format!(
        "{}/tests/world/format-{version}.json",
        env!("CARGO_MANIFEST_DIR")
    )
}

fn open(version: u8) -> World {
    serde_json::from_str(&std::fs::read_to_string(path_of(version)).unwrap()).unwrap()
}

#[test]
#[ignore = "it is run once for each new version of the format"]
fn write_the_sample_of_a_new_format() -> Result<(), Box<dyn std::error::Error>> {
    let [hero, gun, chest, bob, hook, faller, rocket, gone, ..] = ids();
    let mut world = drowsy_world();
    let removed = world.add_rock(&slab(10.0, 8.0, 12.0, 9.0))?;
    world.add_rock(&slab(57.0, 3.0, 63.0, 3.5))?;
    world.set_terrain_material(SHELF, belt())?;
    world.remove_rock(removed);
    world.set_surface(&[
        vec2(0.0, 0.0),
        vec2(30.0, 0.0),
        vec2(35.0, 2.0),
        vec2(40.0, 0.0),
    ])?;
    world.spawn_mover(MoverDef::new(Shape::circle(0.5)?), vec2(5.0, 0.6))?;
    world.spawn(post(58.0, 5.0).categories(RED))?;
    world.spawn(block(10.0, 0.5).mass(3.0))?;
    world.spawn(ball(15.0, 4.0))?;
    world.spawn(EntityDef::marker(vec2(15.0, 6.0)))?;
    world.spawn(ball(20.0, 8.0).gravity_scale(0.0))?;
    world.spawn(ball(25.0, 12.0).gravity_scale(0.0))?;
    world.spawn(post(0.0, 5.0))?;
    world.join(bob, hook, 2.0)?;
    world.set_pair_ignored(bob, chest, true)?;
    for _ in 0..90 {
        world.walk(hero, -Vec2::Y, DT)?;
        world.step(DT)?;
    }
    let (surface, body) = (world.body_id(Target::Surface)?, world.body_id(faller)?);
    world.add_joint(
        JointDef::weld(surface, body)
            .breaking_force(0.001)
            .user_data(13),
    )?;
    world.set_gravity_scale(faller, 1.0)?;
    world.set_pose(rocket, vec2(25.0, world.planet().bounds().max.y - 0.1))?;
    world.set_velocity(rocket, 60.0 * Vec2::Y)?;
    world.remove(gone);
    world.fire(gun, Projectile::new(Angle::degrees(180.0), 120.0))?;
    world.fire(gun, Projectile::new(Angle::ZERO, 5.0))?;
    world.step(DT)?;
    world.spawn(ball(-10.0, 6.0))?;
    let file = std::fs::File::create_new(path_of(world.to_bytes()[4]))?;
    Ok(serde_json::to_writer(file, &world)?)
}

#[test]
fn format_1_opens_with_all_that_it_held() {
    let world = open(1);
    let [
        hero,
        gun,
        chest,
        bob,
        hook,
        faller,
        rocket,
        gone,
        shot,
        stray,
        late,
    ] = ids();
    let planet = world.planet();
    assert_eq!(
        (world.gravity(), world.sleeping()),
        (vec2(0.0, -10.0), true)
    );
    assert_eq!(planet.wrap().period(), Some(PERIOD));
    assert!(
        planet
            .parts()
            .map(|(part, _)| part)
            .eq([Ground::Surface, SHELF])
    );
    assert!(planet.is_solid(vec2(35.0, 1.5)) && planet.is_solid(vec2(-18.0, 3.25)));
    assert_eq!(world.terrain_material(SHELF), Some(belt()));

    assert_eq!((world.entities().count(), world.entity(gone)), (9, None));
    assert_eq!(world.entity(gun).unwrap().categories, RED);
    assert_eq!(world.entity(stray).unwrap().source, Some(gun));
    assert_eq!(position(&world, late), vec2(-10.0, 6.0));
    assert!(is_asleep(&world, chest) && world.body(chest).unwrap().mass() == 3.0);
    assert!(world.are_joined(bob, hook) && world.is_pair_ignored(bob, chest));
    let ground = world.mover(hero).unwrap().ground().unwrap();
    assert_eq!(world.part_of(ground.party), Some(Ground::Surface));

    let events = world.events();
    let [hit] = hits(events)[..] else {
        panic!("{events:?}");
    };
    assert_eq!(
        (hit.entity, hit.other, hit.part),
        (shot, Target::Surface, Some(SHELF))
    );
    assert_near_point(hit.point, vec2(58.0, 3.5), 0.01);
    assert_near(hit.approach_speed, 120.0, 1.0);
    assert!(events.contains(&Event::LeftAtmosphere(rocket)));
    let body = world.body_id(faller).unwrap();
    let is_breakage =
        |it: &Event| matches!(it, Event::Broke(it) if it.user_data == 13 && it.bodies[1] == body);
    assert!(events.iter().any(is_breakage));
}

#[test]
fn format_1_goes_on_from_where_it_was() {
    let mut world = open(1);
    let [hero, _, chest, bob, _, faller, rocket, ..] = ids();
    for _ in 0..30 {
        world.walk(hero, vec2(2.0, -1.0), DT).unwrap();
        world.step(DT).unwrap();
        assert!(!world.events().contains(&Event::LeftAtmosphere(rocket)));
    }
    assert_near_point(position(&world, hero), vec2(6.0, 0.5), 0.02);
    assert_near_point(position(&world, bob), vec2(15.0, 4.0), 0.02);
    assert_near_point(position(&world, faller), vec2(20.0, 6.7), 0.1);
    assert!(is_asleep(&world, chest));
    // No number is used twice.
    assert_eq!(world.spawn(post(0.0, 5.0)).unwrap().number(), 11);
    assert_eq!(
        world.add_rock(&slab(0.0, 8.0, 1.0, 9.0)),
        Ok(Ground::Rock(2))
    );
}

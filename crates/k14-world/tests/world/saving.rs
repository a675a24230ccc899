//! Saving and loading a whole world.

use k14_geom::Angle;
use k14_world::*;

use super::*;

const HERO: EntityId = EntityId::from_number(0);
const GUN: EntityId = EntityId::from_number(1);

/// Something of everything, astride the seam.
fn busy_world() -> World {
    let mut world = drowsy_world();
    let figure = MoverDef::new(Shape::circle(0.5).unwrap());
    world.spawn_mover(figure, vec2(56.0, 0.6)).unwrap();
    world.spawn(post(54.0, 7.0)).unwrap();
    let shelf = world.add_rock(&slab(57.0, 3.0, 63.0, 3.5)).unwrap();
    let belt = Material::new().one_way(Vec2::Y).surface_speed(1.0);
    world.set_terrain_material(shelf, belt).unwrap();
    world.add_rock(&slab(10.0, 30.0, 12.0, 31.0)).unwrap();
    let [a, b, c] = [58.0, 59.5, 61.0].map(|x| world.spawn(block(x, 5.0).rotating()).unwrap());
    world.join(a, b, 1.5).unwrap();
    world.set_pair_ignored(b, c, true).unwrap();
    let lamp = world.spawn(ball(50.0, 7.0)).unwrap();
    let rope = JointDef::rope(
        world.body_id(GUN).unwrap(),
        world.body_id(lamp).unwrap(),
        0.0,
        4.0,
    );
    world.add_joint(rope.breaking_force(15.0)).unwrap();
    world
        .spawn(ball(30.0, 40.0).velocity(Vec2::Y * 15.0))
        .unwrap();
    world
}

/// One tick of play, whose edits come after its step.
fn play(world: &mut World, tick: usize) {
    let velocity = world.mover(HERO).unwrap().velocity() + world.gravity() * DT;
    world.walk(HERO, velocity.with_x(3.0), DT).unwrap();
    world.step(DT).unwrap();
    match tick % 40 {
        5 => {
            _ = world
                .fire(GUN, Projectile::new(Angle::degrees(-120.0), 30.0))
                .unwrap()
        }
        10 => _ = world.add_rock(&slab(58.0, -1.0, 59.0, 0.2)).unwrap(),
        20 => assert!(world.remove_rock(Ground::Rock(1 + tick / 40))),
        30 => {
            let hill = [Vec2::ZERO, vec2(20.0, tick as f32 * 0.1), vec2(40.0, 0.0)];
            world.set_surface(&hill).unwrap();
        }
        _ => {}
    }
}

fn observe(world: &World) -> String {
    let planet = world.planet();
    let parts = Vec::from_iter(planet.parts().map(|(part, it)| (part, it.points())));
    let entities = Vec::from_iter(world.entities());
    let is_joined = world.are_joined(EntityId::from_number(2), EntityId::from_number(3));
    let state = (entities, world.events(), world.mover(HERO), is_joined);
    format!("{:?}", (state, parts, planet.bounds()))
}

#[test]
fn a_world_that_is_saved_and_loaded_at_every_tick_has_the_same_future() {
    let mut world = busy_world();
    let mut loaded = world.clone();
    let mut kinds = Vec::new();
    for tick in 0..150 {
        loaded = World::from_bytes(&loaded.to_bytes()).unwrap();
        assert_eq!(observe(&loaded), observe(&world), "tick {tick}");
        play(&mut world, tick);
        play(&mut loaded, tick);
        for kind in world.events().iter().map(std::mem::discriminant) {
            if !kinds.contains(&kind) {
                kinds.push(kind);
            }
        }
    }
    assert_eq!(kinds.len(), 3, "every kind of event was saved");
    assert_eq!(loaded.spawn(post(0.0, 5.0)), world.spawn(post(0.0, 5.0)));
}

#[test]
fn it_can_be_part_of_a_larger_save_in_text_or_binary() {
    let world = busy_world();
    let text = serde_json::to_string(&(&world, GUN)).unwrap();
    let binary = postcard::to_allocvec(&(&world, GUN)).unwrap();
    let loaded: [(World, EntityId); 2] = [
        serde_json::from_str(&text).unwrap(),
        postcard::from_bytes(&binary).unwrap(),
    ];
    for (loaded, gun) in loaded {
        assert_eq!((observe(&loaded), gun), (observe(&world), GUN));
    }
    let error = serde_json::from_str::<World>("\"AAAA\"").unwrap_err();
    assert!(error.to_string().contains("not a saved world"));
}

#[test]
fn damage_is_refused_and_a_forged_save_cannot_cause_a_panic() {
    let mut world = busy_world();
    (0..12).for_each(|tick| play(&mut world, tick));
    let bytes = world.to_bytes();
    let refusal = |bytes: &[u8]| World::from_bytes(bytes).unwrap_err();
    assert_eq!(refusal(b"K14P"), LoadError::NotASave);
    assert_eq!(refusal(b"K14W\x02\0\0\0"), LoadError::UnknownVersion(2));
    assert_eq!(refusal(&[&bytes[..], &[0]].concat()), LoadError::Damaged);

    let end = bytes.len() - 4;
    let mut inconsistent = std::collections::BTreeSet::new();
    for (at, flip) in (8..end).flat_map(|at| [(at, 0x01), (at, 0x7e)]) {
        assert_eq!(refusal(&bytes[..at]), LoadError::Damaged);
        let mut forged = bytes.clone();
        forged[at] ^= flip;
        assert_eq!(refusal(&forged), LoadError::Damaged);
        let checksum = crc32fast::hash(&forged[..end]);
        forged[end..].copy_from_slice(&checksum.to_le_bytes());
        match World::from_bytes(&forged) {
            Ok(mut world) => {
                world.add_rock(&slab(57.0, 1.0, 62.0, 6.0)).unwrap();
                world.remove_rock(Ground::Rock(0));
                world.raycast_all(vec2(58.5, 0.1), vec2(70.0, 9.0), Categories::ALL);
                world.step(DT).unwrap();
            }
            Err(LoadError::Inconsistent(part)) => _ = inconsistent.insert(part),
            Err(_) => {}
        }
    }
    for part in ["its entities", "its layout", "its planet", "its rods"] {
        assert!(inconsistent.contains(part), "{part} in {inconsistent:?}");
    }
}

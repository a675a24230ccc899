//! How hard things hit, what they touch, and which pairs do not.

use k14_world::*;

use super::*;

#[test]
fn a_hit_says_how_hard_and_a_slow_one_bounces_only_if_it_may() {
    for (threshold, rebound) in [(1.0, 5.0), (6.0, 0.0)] {
        let settings = Settings::new(0.0).bounce_threshold(threshold);
        let mut world = World::with_settings(flat_planet(), settings).unwrap();
        let def = ball(60.0, 1.5)
            .mass(2.0)
            .restitution(1.0)
            .velocity(vec2(0.0, -5.0));
        let id = world.spawn(def).unwrap();
        let hit = hits(&run(&mut world, 30))[0];
        assert_near(hit.approach_speed, 5.0, 0.01);
        assert_near(hit.impulse, 2.0 * (5.0 + rebound), 0.05);
        assert_near(world.entity(id).unwrap().velocity.y, rebound, 0.05);
    }
}

#[test]
fn an_entity_lists_what_it_rests_on_and_what_it_bears() {
    let mut world = drowsy_world();
    let lower = world.spawn(block(5.0, 0.5).mass(2.0)).unwrap();
    let upper = world.spawn(block(5.0, 1.5)).unwrap();
    run(&mut world, 120);
    let mut contacts = Vec::from_iter(world.contacts_of(lower));
    contacts.sort_by(|a, b| a.point.y.total_cmp(&b.point.y));
    let [under, over] = contacts[..] else {
        panic!("{contacts:?}");
    };
    assert_eq!(
        (under.other, under.part),
        (Target::Surface, Some(Ground::Surface))
    );
    assert_eq!((over.other, over.part), (upper.into(), None));
    assert_near_point(under.point, vec2(5.0, 0.0), 0.01);
    assert_near_point(under.normal, Vec2::Y, 1e-3);
    assert_near_point(under.force, vec2(0.0, 30.0), 0.3);
    assert_near_point(over.force, vec2(0.0, -10.0), 0.1);
    world.remove(lower);
    assert_eq!(
        world
            .contacts_of(lower)
            .chain(world.contacts_of(upper))
            .count(),
        0
    );
}

#[test]
fn an_ignored_pair_passes_through_and_no_other_does() {
    let mut world = flat_world(10.0);
    let [lower, upper] = [0.5, 1.5].map(|y| world.spawn(block(5.0, y)).unwrap());
    world.set_pair_ignored(upper, lower, true).unwrap();
    assert!(world.is_pair_ignored(lower, upper) && !world.is_pair_ignored(lower, Target::Surface));
    run(&mut world, 60);
    assert_near(position(&world, upper).y, 0.5, 0.01);
    world
        .set_pair_ignored(upper, Target::Surface, true)
        .unwrap();
    run(&mut world, 60);
    assert!(position(&world, upper).y < -4.0 && position(&world, lower).y > 0.49);
}

#[test]
fn an_entity_can_be_a_one_way_conveyor() {
    let mut world = flat_world(10.0);
    let belt = EntityDef::new(Shape::rect(vec2(6.0, 0.1)).unwrap(), vec2(60.0, 1.9));
    let belt = world
        .spawn(belt.one_way(Vec2::Y).surface_speed(-1.0))
        .unwrap();
    let id = world
        .spawn(block(60.0, 0.5).velocity(vec2(0.0, 7.0)))
        .unwrap();
    run(&mut world, 120);
    assert_near(position(&world, id).y, 2.5, 0.01);
    assert_near(world.entity(id).unwrap().velocity.x, -1.0, 0.01);
    assert!(world.contacts_of(id).all(|it| it.other == belt.into()));
}

#[test]
fn a_blast_crosses_the_seam_and_spares_what_it_is_told_to() {
    let mut world = flat_world(0.0);
    let bomb = world.spawn(ball(59.0, 5.0)).unwrap();
    let near = world.spawn(ball(-19.0, 5.0).mass(5.0)).unwrap();
    world.spawn(ball(55.0, 5.0)).unwrap();
    world.add_rock(&slab(56.0, 2.0, 57.0, 8.0)).unwrap();
    world
        .fire(bomb, Projectile::new(k14_geom::Angle::degrees(0.0), 1.0))
        .unwrap();
    let blast = Explosion::new(vec2(59.0, 5.0), 6.0, 20.0).sparing(bomb);
    assert_eq!(world.clone().explode(blast).unwrap().len(), 2);
    let struck = world.explode(blast.shielded_by(TERRAIN)).unwrap();
    assert_eq!(Vec::from_iter(struck.iter().map(|it| it.entity)), [near]);
    assert_near_point(world.entity(near).unwrap().velocity, vec2(4.0, 0.0), 0.01);
    assert!(world.explode(blast.falloff(f32::NAN)).is_err());
}

#[test]
fn a_drawing_names_the_terrain_and_the_entities_in_view() {
    let mut world = flat_world(10.0);
    let id = world.spawn(block(-19.0, 0.5)).unwrap();
    world.spawn(block(20.0, 0.5)).unwrap();
    let view = k14_geom::Aabb::around(vec2(60.0, 0.0), Vec2::splat(3.0));
    let drawing = world.draw(DrawOptions::new().view(view)).unwrap();
    let mut seen = Vec::from_iter(
        drawing
            .lines
            .iter()
            .map(|it| (world.target_of(it.body), it.kind)),
    );
    seen.dedup();
    let ground = (Some(Target::Surface), DrawnKind::Static);
    assert_eq!(seen, [ground, (Some(id.into()), DrawnKind::Awake)]);
}

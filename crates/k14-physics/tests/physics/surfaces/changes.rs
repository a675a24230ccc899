//! Changing a collider that is in use.

use k14_physics::geom::Ray;

use super::*;

fn collider_of(world: &Simulation, body: BodyId) -> ColliderId {
    world.colliders_of(body).next().unwrap()
}

/// The line y = `height` in the frame of [`on`]'s ground, in so many links.
fn level(links: u8, height: f32) -> Chain {
    let point = |rank| {
        vec2(
            20.0 * f32::from(rank) / f32::from(links) - 10.0,
            1.0 + height,
        )
    };
    Chain::new(&(0..=links).map(point).collect::<Vec<_>>()).unwrap()
}

#[test]
fn all_that_is_set_reads_back_and_setting_it_again_wakes_nothing() {
    let (mut world, _) = on(floor());
    let body = world.add(free(0.0, 0.5), circle(0.5));
    let id = collider_of(&world, body);
    let square = Shape::rect(Vec2::splat(0.5)).unwrap();
    for is_again in [false, true] {
        world.set_shape(id, square.clone()).unwrap();
        world.set_density(id, 3.0).unwrap();
        world.set_friction(id, 0.2).unwrap();
        world.set_restitution(id, 0.3).unwrap();
        world.set_rolling_resistance(id, 0.4).unwrap();
        world.set_surface_speed(id, 0.0).unwrap();
        world.set_one_way(id, Some(-Vec2::Y)).unwrap();
        world.set_sensor(id, false).unwrap();
        world
            .set_filter(id, Categories::ALL, Categories::DEFAULT)
            .unwrap();
        world
            .set_collider_user_data(id, 7 + u64::from(is_again))
            .unwrap();
        world
            .set_collider(id, world.collider(id).unwrap().to_def())
            .unwrap();
        world.run(1);
        assert_eq!(world.is_asleep(body), is_again);
        world.run(60);
    }
    let it = world.collider(ColliderId::from_bits(id.to_bits())).unwrap();
    assert_eq!(
        [
            it.density(),
            it.friction(),
            it.restitution(),
            it.rolling_resistance()
        ],
        [3.0, 0.2, 0.3, 0.4]
    );
    assert!(it.shapes().eq([&square]) && it.user_data() == 8 && it.mask() == Categories::DEFAULT);
    assert_near(world.body(body).unwrap().mass(), 3.0, 1e-5);
}

#[test]
fn nonsense_and_stale_ids_are_refused() {
    let (mut world, id) = on(floor());
    let refusals = [
        ("density", world.set_density(id, -1.0)),
        ("friction", world.set_friction(id, f32::NAN)),
        ("restitution", world.set_restitution(id, 1.5)),
        ("rolling resistance", world.set_rolling_resistance(id, -0.1)),
        ("surface speed", world.set_surface_speed(id, f32::INFINITY)),
        (
            "collider",
            world.set_friction(ColliderId::from_bits(u64::MAX), 0.5),
        ),
    ];
    for (name, result) in refusals {
        assert!(result.unwrap_err().to_string().contains(name), "{name}");
    }
    assert_eq!(world.collider(id).unwrap().friction(), 0.6);
}

#[test]
fn a_new_material_reaches_contacts_that_are_asleep_with_no_event() {
    let mut world = world(10.0);
    let slope = Pose::new(Vec2::ZERO, Angle::radians(0.3));
    let ground = world.add(BodyDef::new(BodyKind::Static, slope), floor());
    let body = world.add(
        BodyDef::new(BodyKind::Dynamic, slope * Pose::at(0.0, 1.5)),
        rect(0.5, 0.5),
    );
    world.run(60);
    assert!(world.is_asleep(body));
    world
        .set_friction(collider_of(&world, ground), 0.0)
        .unwrap();
    assert_eq!(world.run(60), []);
    assert_near(
        world.velocity(body).length(),
        10.0 * slope.rotation.x_axis().y,
        0.02,
    );

    let (mut world, ground) = on(floor());
    let ball = world.add(free(0.0, 0.5), circle(0.5));
    world.run(60);
    world.set_restitution(ground, 1.0).unwrap();
    world.set_velocity(ball, vec2(0.0, -1.5)).unwrap();
    world.run(1);
    assert!(world.velocity(ball).y > 1.2);
}

#[test]
fn mass_follows_as_if_the_colliders_had_been_made_so() {
    family(20, |dice| {
        let any = |dice: &mut Dice| {
            let centre = vec2(dice.any(-2.0..2.0), dice.any(-2.0..2.0));
            let def = ColliderDef::new(Shape::capsule(centre, centre, dice.any(0.1..0.5)).unwrap());
            let def = def.density(dice.any(0.5..5.0));
            dice.pick(&[def.clone(), def.clone(), def.sensor()])
        };
        let mut world = world(0.0);
        let [changed, twin] = [0.0, 50.0].map(|x| world.add_body(free(x, 0.0)).unwrap());
        for _ in 0..dice.pick(&[3, 100]) {
            world.add_collider(changed, any(dice)).unwrap();
        }
        for id in world.colliders_of(changed).collect::<Vec<_>>() {
            let def = any(dice);
            world.set_collider(id, def.clone()).unwrap();
            world.add_collider(twin, def).unwrap();
        }
        let [changed, twin] = [changed, twin].map(|it| world.body(it).unwrap());
        assert_near(changed.mass() / twin.mass(), 1.0, 1e-4);
        assert_near(changed.inertia() / twin.inertia(), 1.0, 1e-3);
        assert!(changed.position().length() < 1e-4);
    });
}

#[test]
fn a_small_reshaping_ends_no_touch_whatever_the_number_of_pieces() {
    family(40, |dice| {
        let ground = ColliderDef::chain(&level(5, 0.0));
        let (mut world, ground) = on(dice.pick(&[ground.clone(), ground.one_way(Vec2::Y)]));
        let body = world.add(
            free(dice.any(-1.0..1.0), 0.5).fixed_rotation(),
            rect(0.5, 0.5),
        );
        world.run(60);
        let (mut height, mut size) = (0.0, 0.5);
        for _ in 0..20 {
            height = dice.any(-0.003..0.003);
            size = dice.any(0.497..0.503);
            world
                .set_chain(ground, &level(dice.pick(&[5, 5, 8, 13]), height))
                .unwrap();
            let shape = dice.pick(&[Shape::rect(Vec2::splat(size)), Shape::circle(size)]);
            world
                .set_shape(collider_of(&world, body), shape.unwrap())
                .unwrap();
            assert_eq!(world.run(dice.pick(&[1, 3, 50])), []);
        }
        world.run(60);
        assert_near(world.at(body).y, height + size, 0.002);
    });
}

#[test]
fn a_large_reshaping_is_seen_by_queries_at_once_and_by_sleepers_in_the_next_step() {
    let pit = [
        (-10.0, -3.0),
        (10.0, -3.0),
        (10.0, 1.0),
        (0.0, -1.0),
        (-10.0, 1.0),
    ];
    let pit = ColliderDef::outline(&Outline::new(&pit.map(Vec2::from)).unwrap());
    for def in [pit, ColliderDef::chain(&level(5, -2.0))] {
        let (mut world, ground) = on(ColliderDef::chain(&level(5, 0.0)));
        let ball = world.add(free(0.0, 0.5), circle(0.5));
        world.run(60);
        world.set_collider(ground, def).unwrap();
        let hit = world.raycast(
            Ray::new(vec2(0.01, -0.5), vec2(0.01, -5.0)),
            Categories::ALL,
        );
        assert_near(hit.unwrap().hit.point.y, -2.0, 0.01);
        assert!(matches!(world.run(1)[..], [Event::Ended(_)]));
        world.run(120);
        assert_near(world.at(ball).y, -1.5, 0.05);
    }
}

#[test]
fn reshaping_one_end_of_a_chain_leaves_the_other_asleep() {
    let (mut world, ground) = on(ColliderDef::chain(&level(10, 0.0)));
    let [near, far] = [-9.0, 9.0].map(|x| world.add(free(x, 0.5), rect(0.5, 0.5)));
    world.run(60);
    let mut points = level(10, 0.0).points().to_vec();
    points[0].y -= 0.1;
    world
        .set_chain(ground, &Chain::new(&points).unwrap())
        .unwrap();
    world.run(1);
    assert!(!world.is_asleep(near) && world.is_asleep(far));
}

#[test]
fn becoming_a_sensor_ends_a_touch_and_begins_one_of_the_other_kind() {
    let (mut world, ground) = on(floor());
    let ball = world.add(free(0.0, 0.5), circle(0.5));
    world.run(60);
    for is_sensor in [true, false] {
        world.set_sensor(ground, is_sensor).unwrap();
        let events = world.run(10);
        assert!(matches!(events[..], [Event::Ended(old), Event::Began(new)]
            if old.is_sensor != is_sensor && new.is_sensor == is_sensor));
        assert_eq!(world.velocity(ball).y < -1.0, is_sensor);
    }
}

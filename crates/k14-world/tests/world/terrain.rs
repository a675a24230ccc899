//! Terrain that changes while the world runs.

use fastrand::Rng;
use k14_geom::Aabb;
use k14_world::*;

use super::*;

/// The middle of the planet, and its seam.
const PLACES: [f32; 2] = [10.0, 60.0];

fn height_at(world: &World, x: f32) -> (f32, Option<Ground>) {
    let hit = world
        .raycast(vec2(x, 100.0), vec2(x, -100.0), TERRAIN)
        .unwrap();
    ((hit.point.y * 100.0).round() / 100.0, hit.part)
}

#[test]
fn a_rock_is_there_at_once_bears_a_sleeper_and_drops_it_when_it_goes() {
    for x in PLACES {
        let mut world = drowsy_world();
        let before = world.clone();
        // Far longer than the engine allows a piece to be.
        let rock = world.add_rock(&slab(x - 25.0, 3.0, x + 25.0, 4.0)).unwrap();
        assert_eq!(height_at(&world, x + 1.0), (4.0, Some(rock)));
        assert!(world.planet().is_solid(vec2(x + 1.0 - PERIOD, 3.5)));
        assert!(
            !before.planet().is_solid(vec2(x, 3.5)),
            "a clone keeps its own"
        );

        let load = world.spawn(block(x, 5.0)).unwrap();
        assert_eq!(hits(&run(&mut world, 120))[0].part, Some(rock));
        assert!(is_asleep(&world, load));
        assert_near(position(&world, load).y, 4.5, 0.01);

        assert!(world.remove_rock(rock) && !world.remove_rock(rock));
        assert_eq!(height_at(&world, x + 1.0), (0.0, Some(Ground::Surface)));
        assert_eq!(hits(&run(&mut world, 120))[0].part, Some(Ground::Surface));
        assert_near(position(&world, load).y, 0.5, 0.01);
        assert_eq!(
            world.add_rock(&slab(0.0, 8.0, 1.0, 9.0)),
            Ok(Ground::Rock(1))
        );
    }
}

#[test]
fn a_sleeper_follows_a_reshaped_rock_or_surface_and_a_distant_one_sleeps_on() {
    let mut world = drowsy_world();
    let rock = world.add_rock(&slab(58.0, 3.0, 62.0, 5.0)).unwrap();
    let ice = Material::new().friction(0.1);
    world.set_terrain_material(rock, ice).unwrap();
    let [perched, grounded] =
        [block(60.0, 5.5), block(20.0, 0.5)].map(|it| world.spawn(it).unwrap());
    run(&mut world, 60);
    world.set_rock(rock, &slab(58.0, 3.0, 62.0, 4.0)).unwrap();
    run(&mut world, 1);
    assert!(!is_asleep(&world, perched) && is_asleep(&world, grounded));
    run(&mut world, 90);
    assert_near(position(&world, perched).y, 4.5, 0.01);
    assert_eq!(world.terrain_material(rock), Some(ice));

    // A pit that goes below the old bounds, which follow it down.
    let pit = [
        (0.0, 0.0),
        (15.0, 0.0),
        (16.0, -20.0),
        (24.0, -20.0),
        (25.0, 0.0),
        (40.0, 0.0),
    ];
    world.set_surface(&pit.map(Vec2::from)).unwrap();
    assert_eq!(world.planet().bounds().min.y, -34.0);
    assert!(!run(&mut world, 180).contains(&Event::LeftAtmosphere(grounded)));
    assert_near(position(&world, grounded).y, -19.5, 0.01);
}

#[test]
fn what_new_terrain_covers_is_brought_out_to_the_air() {
    for x in PLACES {
        let mut world = drowsy_world();
        let buried = world.spawn(block(x + 1.0, 0.5)).unwrap();
        let unmoved = [
            post(x - 2.0, 1.0),
            ball(x, 1.0).intangible().gravity_scale(0.0),
        ];
        let unmoved = unmoved.map(|it| world.spawn(it).unwrap());
        run(&mut world, 60);
        let places = unmoved.map(|id| position(&world, id));
        // The nearest edges are the ground's and the rock's underside, and each is inside the other.
        world.add_rock(&slab(x - 6.0, -0.5, x + 6.0, 3.0)).unwrap();
        run(&mut world, 60);
        let offset = world
            .planet()
            .wrap()
            .offset(vec2(x, 0.0), position(&world, buried));
        assert_near_point(offset, vec2(1.0, 3.5), 0.02);

        world
            .set_surface(&[vec2(0.0, 9.0), vec2(40.0, 9.0)])
            .unwrap();
        run(&mut world, 60);
        assert_near(position(&world, buried).y, 9.5, 0.02);
        assert_eq!(unmoved.map(|id| position(&world, id)), places);
    }
}

#[test]
fn one_that_is_spawned_in_rock_is_brought_out_on_request() {
    let mut world = flat_world(10.0);
    let id = world.spawn(ball(5.0, -7.0)).unwrap();
    assert_eq!(world.unbury(id), Ok(true));
    assert_near_point(position(&world, id), vec2(5.0, 0.5), 1e-4);
    assert_eq!(world.unbury(id), Ok(false));
}

#[test]
fn a_one_way_rock_holds_only_what_clears_it_and_can_be_dropped_through() {
    for x in PLACES {
        for (speed, rest) in [(6.0, 0.5), (7.0, 2.5)] {
            let mut world = flat_world(10.0);
            let shelf = world.add_rock(&slab(x - 2.0, 1.5, x + 2.0, 2.0)).unwrap();
            let material = Material::new().one_way(Vec2::Y);
            world.set_terrain_material(shelf, material).unwrap();
            let id = world
                .spawn(block(x, 0.5).velocity(Vec2::Y * speed))
                .unwrap();
            run(&mut world, 120);
            assert_near(position(&world, id).y, rest, 0.01);

            world.set_part_ignored(id, shelf, true).unwrap();
            assert!(world.is_part_ignored(id, shelf));
            run(&mut world, 60);
            assert_near(position(&world, id).y, 0.5, 0.01);
        }
    }
}

#[test]
fn the_ground_can_be_a_conveyor_and_can_stop_a_ball() {
    let mut world = flat_world(10.0);
    let id = world.spawn(block(58.0, 0.5)).unwrap();
    let belt = Material::new().surface_speed(2.0);
    world.set_terrain_material(Ground::Surface, belt).unwrap();
    run(&mut world, 120);
    assert_near_point(world.entity(id).unwrap().velocity, vec2(2.0, 0.0), 0.01);

    for (resistance, speed) in [(0.0, 2.0), (0.3, 0.0)] {
        let mut world = flat_world(10.0);
        let sand = Material::new().rolling_resistance(resistance);
        world.set_terrain_material(Ground::Surface, sand).unwrap();
        let rolling = ball(5.0, 0.5)
            .rotating()
            .velocity(vec2(2.0, 0.0))
            .spin(-4.0);
        let id = world.spawn(rolling).unwrap();
        run(&mut world, 180);
        assert_near(world.entity(id).unwrap().velocity.x, speed, 0.05);
    }
}

#[test]
fn a_refused_change_changes_nothing() {
    let mut world = flat_world(10.0);
    let rock = world.add_rock(&slab(0.0, 3.0, 50.0, 4.0)).unwrap();
    let seen = |world: &World| {
        let parts = Vec::from_iter(
            world
                .planet()
                .parts()
                .map(|(part, it)| (part, it.points().to_vec())),
        );
        (
            parts,
            world.draw(DrawOptions::new()),
            world.terrain_material(rock),
        )
    };
    let before = seen(&world);
    let (huge, small) = (slab(0.0, 5.0, 90.0, 6.0), slab(0.0, 5.0, 1.0, 6.0));
    assert_eq!(world.add_rock(&huge), Err(Error::TooLarge(Ground::Rock(1))));
    assert_eq!(world.set_rock(rock, &huge), Err(Error::TooLarge(rock)));
    assert_eq!(
        world.set_rock(Ground::Rock(7), &small),
        Err(Error::NoSuchRock)
    );
    assert_eq!(
        world.set_rock(Ground::Surface, &small),
        Err(Error::NoSuchRock)
    );
    assert!(!world.remove_rock(Ground::Surface));
    assert_eq!(
        world.set_surface(&[Vec2::ZERO, vec2(41.0, 0.0)]),
        Err(Error::SurfaceEndsMoved)
    );
    assert!(world.set_surface(&[Vec2::ZERO, Vec2::NAN]).is_err());
    for (material, name) in [
        (Material::new().friction(f32::NAN), "friction"),
        (Material::new().one_way(Vec2::Y), "spans"),
    ] {
        let error = world.set_terrain_material(rock, material).unwrap_err();
        assert!(error.to_string().contains(name), "{error}");
    }
    assert!(seen(&world) == before);
}

#[test]
fn after_any_edits_the_terrain_answers_as_one_built_afresh_does() {
    for seed in 0..6 {
        let mut rng = Rng::with_seed(seed);
        let mut any = |from: f32, to: f32| from + (to - from) * rng.f32();
        let mut world = flat_world(10.0);
        let mut surface = vec![Vec2::ZERO, vec2(40.0, 0.0)];
        let mut rocks: Vec<(Ground, Outline)> = Vec::new();
        for _ in 0..40 {
            let (x, y) = (any(30.0, 90.0), any(-3.0, 10.0));
            let outline = slab(x, y, x + any(0.1, 30.0), y + any(0.1, 5.0));
            let which = any(0.0, rocks.len() as f32) as usize;
            match any(0.0, 5.0) as u8 {
                0 if which < rocks.len() => assert!(world.remove_rock(rocks.remove(which).0)),
                1 if which < rocks.len() => {
                    world.set_rock(rocks[which].0, &outline).unwrap();
                    rocks[which].1 = outline;
                }
                2 => {
                    surface = [0.0, any(1.0, 39.0), 40.0]
                        .map(|x| vec2(x, any(-5.0, 5.0)))
                        .to_vec();
                    world.set_surface(&surface).unwrap();
                }
                _ => rocks.push((world.add_rock(&outline).unwrap(), outline)),
            }
            if any(0.0, 1.0) < 0.5 {
                run(&mut world, 1);
            }
            let outlines = Vec::from_iter(rocks.iter().map(|(_, it)| it.clone()));
            let fresh = World::new(Planet::new(&surface, &outlines, 14.0).unwrap(), 10.0).unwrap();
            for _ in 0..10 {
                let [from, to] = [(); 2].map(|()| vec2(any(30.0, 110.0), any(-8.0, 16.0)));
                let answers = |world: &World| {
                    let planet = world.planet();
                    let mut edges = 0;
                    planet.edges_near(Aabb::of_points([from, to]), |_| edges += 1);
                    let met = world.raycast_all(from, to, TERRAIN);
                    let met = Vec::from_iter(met.iter().map(|it| it.fraction));
                    (planet.is_solid(from), planet.footing(from), edges, met)
                };
                assert_eq!(answers(&world), answers(&fresh), "seed {seed}");
            }
        }
    }
}

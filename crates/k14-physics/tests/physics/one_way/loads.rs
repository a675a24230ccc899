//! Stacks, sleepers and bouncing things on one-way platforms, and dropping through.

use super::*;

fn any_platform(dice: &mut Dice) -> (Simulation, BodyId) {
    let mut world = world(10.0);
    let platform = dice.pick(&Platform::ALL).add_to(&mut world, Vec2::ZERO);
    (world, platform)
}

#[test]
fn a_weight_dropped_on_a_light_crate_does_not_press_it_through() {
    family(60, |dice| {
        let (mut world, _) = any_platform(dice);
        let x = dice.any(-1.0..1.0);
        let light = world.add(free(x, 0.25).mass(1.0), rect(0.6, 0.25));
        let def = free(x, dice.any(1.0..6.0)).mass(dice.pick(&[50.0, 5.0, 500.0]));
        let heavy = world.add(def, rect(0.5, 0.25));
        world.run(180);
        assert_near(world.at(light).y, 0.25, 0.03);
        assert_near(world.at(heavy).y, 0.75, 0.05);
    });
}

#[test]
fn a_heap_poured_into_a_one_way_tray_stays_in_it() {
    family(10, |dice| {
        let (mut world, _) = any_platform(dice);
        for x in [-2.5, 2.5] {
            world.add(fixed(x, 10.0), rect(0.5, 12.0));
        }
        let bodies: Vec<BodyId> = (0..40_u8)
            .map(|rank| {
                let def = free(dice.any(-1.4..1.4), 1.0 + 0.45 * f32::from(rank));
                world.add(def, rider(dice))
            })
            .collect();
        world.run(240);
        assert!(bodies.iter().all(|&it| world.at(it).y > 0.15));
    });
}

#[test]
fn a_bouncy_ball_from_below_bounces_on_top_until_it_sleeps() {
    family(60, |dice| {
        let (mut world, _) = any_platform(dice);
        let def = free(dice.any(-2.0..2.0), -1.0).velocity(vec2(0.0, dice.any(7.0..14.0)));
        let radius = dice.pick(&[0.4, 0.05]);
        let ball = circle(radius).restitution(dice.any(0.3..0.7));
        let ball = world.add(dice.pick(&[def, def.bullet()]), ball);
        assert!(begun(&world.run(600)).len() >= 2);
        assert_near(world.at(ball).y, radius, 0.01);
        assert!(world.is_asleep(ball));
    });
}

#[test]
fn a_sleeping_stack_drops_through_by_either_filter_and_the_next_storey_holds() {
    family(40, |dice| {
        let mut world = world(10.0);
        let kind = dice.pick(&[Platform::Slab, Platform::Chain, Platform::Tiles]);
        let upper = kind.add_to(&mut world, Vec2::ZERO);
        dice.pick(&Platform::ALL)
            .add_to(&mut world, vec2(0.0, -3.0));
        let x = dice.any(-1.0..1.0);
        let [low, high] = [0.4, 1.2].map(|y| world.add(free(x, y), rect(0.4, 0.4)));
        world.run(90);
        assert!(world.is_asleep(high));
        let by_mask = dice.pick(&[false, true]);
        for is_ignored in [true, false] {
            if by_mask {
                let own = world.colliders_of(low).next().unwrap();
                let mask = [Categories::ALL, Categories::NONE][usize::from(is_ignored)];
                world.set_filter(own, Categories::DEFAULT, mask).unwrap();
            } else {
                world.set_body_pair_ignored(low, upper, is_ignored).unwrap();
            }
            world.run(6);
        }
        world.run(120);
        assert_near(world.at(low).y, -2.6, 0.01);
        assert_near(world.at(high).y, 0.4, 0.01);
    });
}

#[test]
fn making_ground_one_way_and_solid_again_disturbs_nothing_on_it() {
    family(20, |dice| {
        let mut world = world(10.0);
        let ground = world.add(fixed(0.0, 0.0), slab(-4.0, 4.0));
        let ground = world.colliders_of(ground).next().unwrap();
        let body = world.add(free(0.0, 0.4).fixed_rotation(), rider(dice));
        world.run(dice.pick(&[90, 5]));
        for up in [Some(Vec2::Y), None, Some(vec2(1.0, 1.0))] {
            world.set_one_way(ground, up).unwrap();
            assert_eq!(world.run(60), []);
            assert_near(world.at(body).y, 0.4, 0.002);
        }
    });
}

#[test]
fn a_turning_platform_keeps_its_load_until_that_slides_off() {
    family(120, |dice| {
        let mut world = world(10.0);
        let def = BodyDef::new(BodyKind::Kinematic, Vec2::ZERO);
        let tiles = (-4..4_i8).map(|x| slab(x.into(), f32::from(x) + 1.0));
        let links = chain((-4..=4_i8).map(|x| (x.into(), 0.0)));
        let pieces = dice.pick(&[vec![slab(-4.0, 4.0)], vec![links], tiles.collect()]);
        let spin = dice.pick(&[0.3, -0.3, 2.0, 8.0]);
        let platform = world.add_body(def.angular_velocity(spin)).unwrap();
        for piece in pieces {
            world
                .add_collider(platform, piece.one_way(Vec2::Y))
                .unwrap();
        }
        let body = world.add(free(dice.any(0.5..3.0), 0.4), circle(0.4));
        for _ in 0..(1.5 / (spin.abs() * DT)) as usize {
            world.run(1);
            let at = world
                .body(platform)
                .unwrap()
                .pose()
                .to_local(world.at(body));
            if at.x.abs() > 4.0 {
                break;
            }
            assert!(at.y > 0.1, "{at} at {spin} rad/s");
        }
    });
}

#[test]
fn a_one_way_belt_carries_what_jumps_on_to_it_across_the_seam() {
    family(40, |dice| {
        let settings = Settings::new(vec2(0.0, -10.0)).wrap(Wrap::new(0.0, 40.0).unwrap());
        let mut world = Simulation::new(settings).unwrap();
        let speed = dice.pick(&[4.0, -4.0, 25.0]);
        let line: Vec<Vec2> = (0..=20_u8).map(|x| vec2(2.0 * f32::from(x), 0.0)).collect();
        let round = ColliderDef::chain_round_world(&Chain::new(&line).unwrap());
        let tiles = line.array_windows().map(|[a, b]| slab(a.x, b.x)).collect();
        for piece in dice.pick(&[vec![round], tiles]) {
            world.add(fixed(0.0, 0.0), piece.one_way(Vec2::Y).surface_speed(speed));
        }
        let def = free(dice.any(-1.0..1.0), -1.0).velocity(vec2(0.0, 7.0));
        let body = world.add(def.fixed_rotation(), rider(dice));
        world.run(360);
        for _ in 0..600 {
            world.run(1);
            assert_near(world.at(body).y, 0.4, 0.01);
            assert_near(world.velocity(body).x, speed, 0.01);
        }
    });
}

//! One-way platforms: landing on them, and passing through.

mod loads;
mod moving;
mod seams;

use k14_physics::geom::Wrap;

use crate::*;

/// The ways to build a platform from x = -4 to 4.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Platform {
    Slab,
    Tiles,
    LooseTiles,
    Outline,
    Chain,
}

impl Platform {
    const ALL: [Self; 5] = [
        Self::Slab,
        Self::Tiles,
        Self::LooseTiles,
        Self::Outline,
        Self::Chain,
    ];

    /// Its top is the x axis of `pose`, and but for a chain it is at least 0.5 m thick.
    fn add_to(self, world: &mut Simulation, pose: impl Into<Pose>) -> BodyId {
        let tiles = (-4..4_i8).map(|x| slab(x.into(), f32::from(x) + 1.0));
        let colliders = match self {
            Self::Slab => vec![slab(-4.0, 4.0)],
            Self::Tiles | Self::LooseTiles => tiles.collect(),
            Self::Chain => vec![chain((-4..=4_i8).map(|x| (x.into(), 0.0)))],
            Self::Outline => {
                let corners = [
                    (-4.0, 0.0),
                    (-4.0, -0.7),
                    (0.0, -0.5),
                    (4.0, -0.7),
                    (4.0, 0.0),
                ];
                vec![ColliderDef::outline(
                    &Outline::new(&corners.map(Vec2::from)).unwrap(),
                )]
            }
        };
        let def = BodyDef::new(BodyKind::Static, pose);
        let mut body = world.add_body(def).unwrap();
        for collider in colliders {
            if self == Self::LooseTiles {
                body = world.add_body(def).unwrap();
            }
            world.add_collider(body, collider.one_way(Vec2::Y)).unwrap();
        }
        body
    }
}

fn block(min: Vec2, max: Vec2) -> ColliderDef {
    let corners = [min, vec2(max.x, min.y), max, vec2(min.x, max.y)];
    ColliderDef::new(Shape::polygon(&corners).unwrap())
}

/// From y = -0.5 to 0, and solid.
fn slab(left: f32, right: f32) -> ColliderDef {
    block(vec2(left, -0.5), vec2(right, 0.0))
}

/// Something whose feet are 0.4 m below its centre.
fn rider(dice: &mut Dice) -> ColliderDef {
    let capsule = Shape::capsule(vec2(0.0, -0.2), vec2(0.0, 0.2), 0.2).unwrap();
    dice.pick(&[rect(0.4, 0.4), circle(0.4), ColliderDef::new(capsule)])
}

#[test]
fn from_the_side_it_is_not_there() {
    family(200, |dice| {
        let mut world = world(0.0);
        dice.pick(&Platform::ALL).add_to(&mut world, vec2(4.0, 0.0));
        let velocity = vec2(dice.vary(5.0, 5.0..60.0), dice.vary(-0.1, -0.3..0.05));
        let def = free(-2.0, dice.vary(-0.25, -0.6..0.05)).velocity(velocity);
        let body = world.add(
            dice.pick(&[def, def.bullet()]),
            dice.pick(&[rect(0.25, 0.25), circle(0.25)]),
        );
        let start = world.at(body);
        assert_eq!(world.run(120), []);
        assert!(world.at(body).distance(start + 2.0 * velocity) < 0.01);
    });
}

#[test]
fn a_box_dropped_on_a_seam_rests_level() {
    family(150, |dice| {
        let mut world = world(10.0);
        dice.pick(&[
            Platform::Tiles,
            Platform::LooseTiles,
            Platform::Chain,
            Platform::Outline,
        ])
        .add_to(&mut world, Vec2::ZERO);
        let x = dice.vary(0.0, -0.3..0.3);
        let body = world.add(free(x, dice.vary(3.0, 0.5..20.0)), rect(0.4, 0.4));
        world.run(240);
        assert_near(world.at(body).y, 0.4, 0.01);
        assert!(world.is_asleep(body));
        assert_near(world.body(body).unwrap().angle().to_radians(), 0.0, 0.01);
    });
}

#[test]
fn a_jump_that_gets_half_through_falls_back_and_one_that_clears_lands() {
    family(400, |dice| {
        for (speed, lands_at) in [
            (dice.vary(6.0, 4.5..6.3), 0.0),
            (dice.vary(7.0, 6.4..9.0), 2.0),
        ] {
            let mut world = on_ground();
            dice.pick(&Platform::ALL).add_to(&mut world, vec2(0.0, 2.0));
            let def = free(dice.vary(0.0, -1.0..1.0), 0.4)
                .fixed_rotation()
                .velocity(vec2(dice.vary(0.0, -1.0..1.0), speed));
            let body = world.add(dice.pick(&[def, def, def.bullet()]), rider(dice));
            let dt = dice.pick(&[DT, DT, 0.5 * DT, 2.0 * DT]);
            for _ in 0..(2.0 / dt) as usize {
                world.step(dt).unwrap();
                for touch in begun(world.events()) {
                    let is_landing = lands_at == 2.0 && world.velocity(body).y < 0.05;
                    assert!(touch.point.y < 1.0 || is_landing);
                }
            }
            assert_near(world.at(body).y - 0.4, lands_at, 0.01);
        }
    });
}

#[test]
fn at_any_tilt_and_speed_it_stops_only_what_comes_from_above() {
    family(600, |dice| {
        let settings = Settings::new(Vec2::ZERO).wrap(Wrap::new(0.0, 1000.0).unwrap());
        let mut world = Simulation::new(dice.pick(&[Settings::new(Vec2::ZERO), settings])).unwrap();
        let pose = Pose::new(Vec2::ZERO, Angle::degrees(dice.vary(180.0, -180.0..180.0)));
        dice.pick(&Platform::ALL).add_to(&mut world, pose);
        let (side, speed) = (
            dice.pick(&[1.0, -1.0]),
            dice.pick(&[3.0, 10.0, 30.0, 200.0]),
        );
        let start = pose * Pose::at(dice.any(-2.0..2.0), side * dice.any(1.5..2.0));
        let velocity = pose.rotation.y_axis() * -side * speed;
        let def = BodyDef::new(BodyKind::Dynamic, start).velocity(velocity);
        let restitution = dice.pick(&[0.0, 1.0]);
        let body = world.add(
            dice.pick(&[def, def.bullet()]),
            rider(dice).restitution(restitution),
        );
        let events = world.run(70);
        assert_eq!(events.is_empty(), side < 0.0);
        let expected = if side < 0.0 {
            velocity
        } else {
            -velocity * restitution
        };
        // As on solid ground, a dead box may come back a little off the solver's springs.
        assert!(world.velocity(body).distance(expected) < 0.05 * speed + 0.05);
    });
}

#[test]
fn a_body_made_inside_falls_out_and_one_made_on_top_stays() {
    family(100, |dice| {
        let mut world = world(10.0);
        dice.pick(&Platform::ALL).add_to(&mut world, Vec2::ZERO);
        let inside = world.add(
            free(dice.any(-3.0..-1.0), dice.any(-0.5..0.37)),
            rider(dice),
        );
        let on_top = world.add(
            free(dice.any(1.0..3.0), dice.any(0.385..0.41)).fixed_rotation(),
            rider(dice),
        );
        let touches = begun(&world.run(60));
        assert!(
            touches
                .iter()
                .flat_map(|it| it.parties)
                .all(|it| it.body != inside)
        );
        assert_near(world.velocity(inside).y, -10.0, 1e-3);
        assert_near(world.at(on_top).y, 0.4, 0.01);
    });
}

#[test]
fn a_compound_body_is_not_hooked_by_the_part_that_got_through() {
    family(100, |dice| {
        for (speed, lands_at) in [(dice.any(5.0..6.2), 0.0), (7.0, 2.0)] {
            let mut world = on_ground();
            dice.pick(&Platform::ALL).add_to(&mut world, vec2(0.0, 2.0));
            let def = free(dice.any(-1.0..1.0), 0.0)
                .fixed_rotation()
                .velocity(vec2(0.0, speed));
            let body = world.add(def, block(vec2(-0.1, 0.0), vec2(0.1, 1.0)));
            let head = block(vec2(-1.5, 1.0), vec2(1.5, 1.2));
            world.add_collider(body, head).unwrap();
            world.run(120);
            assert_near(world.at(body).y, lands_at, 0.01);
        }
    });
}

#[test]
fn among_close_storeys_a_body_lands_on_the_highest_that_its_feet_cleared() {
    family(150, |dice| {
        let mut world = world(10.0);
        let (platform, spacing) = (dice.pick(&Platform::ALL), dice.pick(&[0.5, 0.2, 0.7]));
        for storey in 0..8_u8 {
            platform.add_to(&mut world, vec2(0.0, spacing * f32::from(storey)));
        }
        let storey = f32::from(dice.pick(&[2_u8, 0, 1, 5]));
        let speed = (20.0 * spacing * (storey + dice.any(0.2..0.8))).sqrt();
        let def = free(dice.any(-1.0..1.0), 0.4)
            .fixed_rotation()
            .velocity(vec2(0.0, speed));
        let body = world.add(def, rider(dice));
        world.run(120);
        assert_near(world.at(body).y - 0.4, spacing * storey, 0.01);
    });
}

#[test]
fn a_stack_sleeps_on_top_while_things_pass_through_beside_it() {
    for platform in Platform::ALL {
        let mut world = world(10.0);
        platform.add_to(&mut world, Vec2::ZERO);
        let stack = [0.4, 1.2, 2.0, 2.8]
            .map(|y| world.add(free(0.0, y).mass(y * y * y * y), rect(0.4, 0.4)));
        world.run(150);
        world.add(free(1.0, -2.0).velocity(vec2(0.0, 6.0)), circle(0.4));
        assert_eq!(world.run(60), []);
        assert!(world.is_asleep(stack[0]), "{platform:?}");
        assert_near(world.at(stack[3]).y, 2.8, 0.03);
    }
}

#[test]
fn a_body_that_is_dropped_through_does_not_pop_back_up() {
    family(100, |dice| {
        let mut world = world(10.0);
        let kinds = [
            Platform::Slab,
            Platform::Tiles,
            Platform::Chain,
            Platform::Outline,
        ];
        let platform = dice.pick(&kinds).add_to(&mut world, Vec2::ZERO);
        dice.pick(&kinds).add_to(&mut world, vec2(0.0, -2.0));
        let body = world.add(free(dice.any(-1.0..1.0), 0.4).fixed_rotation(), rider(dice));
        world.run(60);
        world.set_body_pair_ignored(body, platform, true).unwrap();
        world.run(dice.pick(&[1, 2, 3, 5, 10, 20]));
        world.set_body_pair_ignored(body, platform, false).unwrap();
        let touches = begun(&world.run(90));
        assert!(touches.iter().all(|it| it.point.y < -1.0));
        assert_near(world.at(body).y, -1.6, 0.01);
    });
}

#[test]
fn sensors_take_no_notice() {
    for is_platform_the_sensor in [false, true] {
        let mut world = world(0.0);
        let (platform, ball) = (slab(-4.0, 4.0).one_way(Vec2::Y), circle(0.4));
        let [platform, ball] = if is_platform_the_sensor {
            [platform.sensor(), ball]
        } else {
            [platform, ball.sensor()]
        };
        world.add(fixed(0.0, 0.0), platform);
        world.add(free(0.0, -2.0).velocity(vec2(0.0, 5.0)), ball);
        assert!(matches!(
            world.run(60)[..],
            [Event::Began(_), Event::Ended(_)]
        ));
    }
}

#[test]
fn turning_a_platform_over_drops_a_sleeper_and_a_direction_of_nothing_is_refused() {
    let mut world = world(10.0);
    let ground = world.add(fixed(0.0, 0.0), slab(-4.0, 4.0));
    let id = world.colliders_of(ground).next().unwrap();
    let body = world.add(free(0.0, 0.4), rect(0.4, 0.4));
    world.run(60);
    for up in [Vec2::ZERO, Vec2::NAN, Vec2::INFINITY] {
        let error = world.set_one_way(id, Some(up)).unwrap_err();
        assert!(error.to_string().contains("one-way"));
    }
    world.set_one_way(id, Some(vec2(0.0, 3.0))).unwrap();
    assert_eq!(world.collider(id).unwrap().one_way(), Some(Vec2::Y));
    assert_eq!(world.run(60), []);
    world.set_one_way(id, Some(-Vec2::Y)).unwrap();
    assert!(matches!(world.run(10)[..], [Event::Ended(_)]) && world.at(body).y < 0.3);
    world.set_one_way(id, None).unwrap();
    world.run(60);
    assert_near(world.at(body).y, 0.4, 0.01);
}

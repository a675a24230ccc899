//! Sleepers and slow bodies, and what is put on them or driven at them.

use crate::*;

#[test]
fn whatever_is_put_on_a_sleeper_wakes_it_and_pushes_it_out() {
    #[derive(Clone, Copy)]
    enum Way {
        Added,
        Moved(BodyKind),
        GivenACollider,
        Unfiltered,
    }
    family(60, |dice| {
        let radius = dice.vary(0.5, 0.2..0.8);
        let side = dice.pick(&[1.0, -1.0]);
        let face = side * radius * dice.vary(0.5, 0.2..0.9);
        let place = vec2(face + side * 0.5, 2.0);
        for way in [
            Way::Added,
            Way::Moved(BodyKind::Kinematic),
            Way::Moved(BodyKind::Static),
            Way::GivenACollider,
            Way::Unfiltered,
        ] {
            let mut world = on_ground();
            let shape = dice.pick(&[circle(radius), rect(radius, radius)]);
            let sleeper = world.add(free(0.0, radius), shape);
            let (here, wall) = (fixed(place.x, place.y), rect(0.5, 2.0));
            let early = match way {
                Way::Added => None,
                Way::Moved(kind) => {
                    Some(world.add(BodyDef::new(kind, vec2(20.0, 9.0)), wall.clone()))
                }
                Way::GivenACollider => world.add_body(here).ok(),
                Way::Unfiltered => Some(world.add(here, wall.clone().mask(Categories::NONE))),
            };
            world.run(90);
            assert!(world.is_asleep(sleeper));

            let body = early.unwrap_or_else(|| world.add(here, wall.clone()));
            match way {
                Way::Added => {}
                Way::Moved(_) => world.set_pose(body, place).unwrap(),
                Way::GivenACollider => _ = world.add_collider(body, wall).unwrap(),
                Way::Unfiltered => {
                    let collider = world.colliders_of(body).next().unwrap();
                    world
                        .set_filter(collider, Categories::DEFAULT, Categories::ALL)
                        .unwrap();
                }
            }
            let touches = begun(&world.run(1));
            assert!(
                touches
                    .iter()
                    .any(|touch| touch.parties.iter().any(|it| it.body == body))
            );
            assert!(!world.is_asleep(sleeper));
            world.run(90);
            assert!(side * (face - world.at(sleeper).x) > radius - 0.01);
        }
    });
}

#[test]
fn an_edit_that_changes_nothing_keeps_nothing_awake() {
    type Edit = fn(&mut Simulation, BodyId, BodyId) -> Result<(), Error>;
    let edits: [Edit; 8] = [
        |world, ball, _| world.apply_force(ball, Vec2::ZERO),
        |world, ball, _| world.apply_force_at(ball, Vec2::ZERO, Vec2::ONE),
        |world, ball, _| world.apply_torque(ball, 0.0),
        |world, ball, _| world.apply_impulse(ball, -Vec2::ZERO),
        |world, ball, _| world.set_angular_velocity(ball, world.spin(ball)),
        |world, _, lift| world.set_velocity(lift, Vec2::ZERO),
        |world, _, lift| world.set_pose(lift, vec2(0.0, -1.0)),
        |world, _, _| world.set_gravity(vec2(0.0, -10.0)),
    ];
    family(10, |dice| {
        let size = dice.vary(0.5, 0.1..1.0);
        let shape = dice.pick(&[circle(size), rect(size, size)]);
        for (index, edit) in edits.iter().enumerate() {
            let mut world = world(10.0);
            let lift = world.add(
                BodyDef::new(BodyKind::Kinematic, vec2(0.0, -1.0)),
                rect(5.0, 1.0),
            );
            let ball = world.add(free(0.0, size), shape.clone());
            for _ in 0..90 {
                edit(&mut world, ball, lift).unwrap();
                world.run(1);
            }
            assert!(world.is_asleep(ball), "edit {index}");
            world.remove_body(ball);
            assert_eq!(
                world.apply_force(ball, Vec2::ZERO),
                Err(Error::Stale("body"))
            );
        }
    });
}

#[test]
fn a_fast_kinematic_blade_hits_a_ball_at_rest() {
    family(200, |dice| {
        let (radius, out) = (dice.vary(0.25, 0.05..0.4), dice.vary(2.0, 1.0..2.4));
        let spin = dice.vary(20.0, 8.0..90.0) * dice.pick(&[1.0, -1.0]);
        let mut world = world(0.0);
        let def = free(0.0, out);
        let ball = world.add(dice.pick(&[def, def.bullet()]), circle(radius));
        world.run(dice.pick(&[0, 60]));
        let start = Pose::new(Vec2::ZERO, Angle::degrees(dice.any(-50.0..50.0)));
        let def = BodyDef::new(BodyKind::Kinematic, start).angular_velocity(spin);
        world.add(def, rect(2.5, dice.vary(0.05, 0.01..0.1)));
        // Half a turn, and no second chance.
        let events = world.run((std::f32::consts::PI / (spin.abs() * DT)).ceil() as usize);
        let velocity = world.velocity(ball);
        assert!(!begun(&events).is_empty());
        assert!(
            -velocity.x / (spin * out) > 0.6,
            "{velocity} for {}",
            spin * out
        );
    });
}

#[test]
fn a_fast_kinematic_wall_drives_all_before_it() {
    family(40, |dice| {
        let speed = dice.vary(60.0, 10.0..300.0);
        let mut world = world(0.0);
        let bodies: Vec<BodyId> = (0..5u8)
            .map(|i| {
                let size = dice.any(0.05..0.3);
                let shape = dice.pick(&[circle(size), rect(size, size)]);
                world.add(free(dice.any(2.0..9.0), f32::from(i) - 2.0), shape)
            })
            .collect();
        world.run(dice.pick(&[60, 0]));
        let def = BodyDef::new(BodyKind::Kinematic, Vec2::ZERO).velocity(vec2(speed, 0.0));
        let wall = world.add(def, rect(0.05, 9.0));
        for _ in 0..(700.0 / speed) as usize + 2 {
            world.run(1);
            assert!(
                bodies
                    .iter()
                    .all(|&body| world.at(body).x > world.at(wall).x)
            );
        }
    });
}

#[test]
fn a_slow_fall_is_not_taken_for_rest() {
    family(10, |dice| {
        let gravity = dice.vary(0.09, 0.001..0.1);
        let mut world = world(gravity);
        let def = BodyDef::new(BodyKind::Dynamic, Vec2::ZERO);
        let falling = world.add(def, rect(0.5, 0.5));
        world.run(600);
        let fallen = -world.at(falling).y;
        assert!((fallen / (50.0 * gravity) - 1.0).abs() < 0.01, "{fallen}");
    });
}

#[test]
fn a_body_of_many_colliders_has_the_mass_of_one_made_afresh() {
    family(6, |dice| {
        let mut world = world(0.0);
        let body = world.add_body(free(0.0, 0.0)).unwrap();
        let mut held: Vec<(ColliderId, ColliderDef)> = Vec::new();
        for edit in 0..400 {
            if edit < 150 || dice.rng.u8(..3) == 0 {
                let at = vec2(dice.any(90.0..110.0), dice.any(-3.0..3.0));
                let shape = Shape::capsule(at, at + Vec2::X, dice.any(0.1..1.0)).unwrap();
                // Now and then one outweighs all the rest beyond any precision.
                let density = if dice.rng.u8(..60) == 0 { 1e11 } else { 1e-6 };
                let def = ColliderDef::new(shape).density(density);
                held.push((world.add_collider(body, def.clone()).unwrap(), def));
            } else {
                let (id, _) = held.swap_remove(dice.rng.usize(..held.len()));
                world.remove_collider(id);
            }
            let fresh = world.add_body(free(0.0, 0.0)).unwrap();
            for (_, def) in &held {
                world.add_collider(fresh, def.clone()).unwrap();
            }
            let [found, expected] = [body, fresh].map(|id| *world.body(id).unwrap());
            assert_near(found.mass() / expected.mass(), 1.0, 1e-5);
            assert_near(found.inertia() / expected.inertia(), 1.0, 1e-5);
            assert_near(
                found.center_of_mass().distance(expected.center_of_mass()),
                0.0,
                2e-3,
            );
            assert_near(found.position().length(), 0.0, 2e-3);
            world.remove_body(fresh);
        }
    });
}

/// A body in the open goes some steps without searching for ground.
#[test]
fn a_wall_put_in_front_of_a_fast_body_stops_it() {
    family(60, |dice| {
        let mut world = world(0.0);
        let speed = dice.vary(15.0, 8.0..40.0);
        let ball = world.add(free(0.0, 0.0).velocity(Vec2::X * speed), circle(0.05));
        let wall = world.add(fixed(dice.pick(&[-50.0, -0.12]), 0.0), rect(0.01, 1.0));
        world.run(dice.rng.usize(1..9));
        let x = world.at(ball).x + dice.any(0.09..0.6);
        if dice.rng.bool() {
            world.set_pose(wall, vec2(x, 0.0)).unwrap();
        } else {
            world.add(fixed(x, 0.0), rect(0.01, 1.0));
        }
        world.run(20);
        assert!(world.at(ball).x < x);
    });
}

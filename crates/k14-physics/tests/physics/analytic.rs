//! Motion that has a formula.

use k14_physics::geom::{Angle, Pose};

use crate::*;

#[test]
fn free_fall_follows_gravity_and_its_scale() {
    let mut world = world(10.0);
    let [normal, light] =
        [1.0, -0.5].map(|scale| world.add_body(free(0.0, 0.0).gravity_scale(scale)).unwrap());
    world.run(120);
    assert_near(world.velocity(normal).y, -20.0, 1e-3);
    assert_near(world.at(normal).y, -20.0, 0.05);
    assert_near(world.at(light).y, 10.0, 0.05);
}

#[test]
fn damping_decays_exponentially() {
    let mut world = world(0.0);
    let body = world.add(
        free(0.0, 0.0)
            .velocity(vec2(10.0, 0.0))
            .angular_velocity(10.0)
            .damping(1.0, 2.0),
        circle(1.0),
    );
    world.run(60);
    assert_near(world.velocity(body).x, 3.679, 0.02);
    assert_near(world.body(body).unwrap().angular_velocity(), 1.353, 0.02);
}

#[test]
fn forces_and_impulses_obey_newton() {
    let mut world = world(0.0);
    let body = world.add(free(0.0, 0.0), rect(1.5, 0.5).density(2.0));
    world
        .apply_force_at(body, vec2(0.0, 360.0), Vec2::X)
        .unwrap();
    world.run(2);
    assert_near(world.velocity(body).y, 1.0, 1e-5);
    assert_near(world.body(body).unwrap().angular_velocity(), 1.2, 1e-5);
    world.apply_impulse(body, vec2(12.0, 0.0)).unwrap();
    assert_near(world.velocity(body).x, 2.0, 1e-5);
}

#[test]
fn a_block_slides_or_holds_on_a_slope_as_friction_says() {
    let slope = Pose::new(Vec2::ZERO, Angle::degrees(30.0));
    for (friction, acceleration) in [(0.0, 5.0), (0.3, 5.0 - 3.0 * 0.866), (0.6, 0.0)] {
        let mut world = world(10.0);
        world.add(
            BodyDef::new(BodyKind::Static, slope),
            rect(50.0, 1.0).friction(friction),
        );
        let block = world.add(
            BodyDef::new(BodyKind::Dynamic, slope * Pose::at(0.0, 1.25)),
            rect(0.5, 0.25).friction(friction),
        );
        world.run(120);
        assert_near(world.velocity(block).length(), 2.0 * acceleration, 0.02);
        assert_near(-slope.to_local(world.at(block)).x, 2.0 * acceleration, 0.04);
    }
}

#[test]
fn a_disc_rolls_down_a_slope_at_two_thirds_the_rate() {
    let slope = Pose::new(Vec2::ZERO, Angle::degrees(10.0));
    let mut world = world(10.0);
    world.add(BodyDef::new(BodyKind::Static, slope), rect(50.0, 1.0));
    let disc = world.add(
        BodyDef::new(BodyKind::Dynamic, slope * Pose::at(0.0, 1.5)),
        circle(0.5),
    );
    world.run(120);
    let along_slope = 1.7365; // 10 sin 10°
    assert_near(
        world.velocity(disc).length(),
        2.0 * along_slope * 2.0 / 3.0,
        0.03,
    );
}

#[test]
fn collisions_keep_momentum() {
    for (speed, restitution) in [
        (3.0, 0.0),
        (3.0, 1.0),
        (200.0, 0.0),
        (200.0, 0.5),
        (200.0, 1.0),
    ] {
        let mut world = world(0.0);
        let light = world.add(
            free(-2.0, 0.0)
                .velocity(vec2(speed, 0.0))
                .mass(1.0)
                .bullet(),
            circle(0.5).restitution(restitution),
        );
        let heavy = world.add(free(0.0, 0.0).mass(3.0), circle(0.5));
        world.run(40);
        let after_light = world.velocity(light).x;
        let after_heavy = world.velocity(heavy).x;
        assert_near(after_light + 3.0 * after_heavy, speed, 1e-4 * speed);
        assert_near(after_heavy - after_light, restitution * speed, 0.01 * speed);
    }
}

#[test]
fn a_kinematic_platform_carries_its_load() {
    let mut world = world(10.0);
    let lift = world.add(
        BodyDef::new(BodyKind::Kinematic, Vec2::ZERO).velocity(vec2(1.0, 0.5)),
        rect(3.0, 0.5),
    );
    let load = world.add(free(0.0, 1.0), rect(0.5, 0.5));
    world.run(240);
    assert_near(world.at(lift).distance(vec2(4.0, 2.0)), 0.0, 1e-3);
    assert_near(world.velocity(load).distance(vec2(1.0, 0.5)), 0.0, 0.01);
}

#[test]
fn mass_and_inertia_add_up_over_colliders() {
    let square_at = |x: f32| {
        let square = Shape::rect(Vec2::splat(0.5)).unwrap();
        ColliderDef::new(square.transformed(Pose::at(x, 0.0)).unwrap())
    };
    let mut world = world(0.0);
    let dumbbell = world.add(free(10.0, 0.0), square_at(0.0).density(3.0));
    let light_end = world.add_collider(dumbbell, square_at(4.0)).unwrap();
    world
        .add_collider(dumbbell, square_at(9.0).sensor())
        .unwrap();
    let body = world.body(dumbbell).unwrap();
    assert_near(body.mass(), 4.0, 1e-5);
    assert_near(body.center_of_mass().x, 11.0, 1e-5);
    assert_near(body.position().x, 10.0, 1e-5);
    // A unit square has m / 6 about its own centre, and these are 1 m and 3 m from the body's.
    assert_near(body.inertia(), 4.0 / 6.0 + 3.0 * 1.0 + 1.0 * 9.0, 1e-4);

    world.remove_collider(light_end);
    assert_near(world.body(dumbbell).unwrap().mass(), 3.0, 1e-5);
}

#[test]
fn a_torque_lasts_one_step_and_never_turns_a_fixed_rotation() {
    for (def, angular_velocity) in [
        (free(0.0, 0.0), 6.0),
        (free(0.0, 0.0).fixed_rotation(), 0.0),
    ] {
        let mut world = world(0.0);
        let block = world.add(def, rect(0.5, 0.5));
        world.apply_torque(block, 60.0).unwrap();
        world.run(3);
        assert_near(
            world.body(block).unwrap().angular_velocity(),
            angular_velocity,
            1e-4,
        );
    }
}

#[test]
fn a_body_turns_at_most_a_quarter_turn_a_step() {
    let mut world = world(0.0);
    let plank = world.add(free(0.0, 0.0).angular_velocity(1000.0), rect(1.0, 0.2));
    world.run(1);
    assert_near(
        world.body(plank).unwrap().angle().to_radians(),
        std::f32::consts::FRAC_PI_2,
        1e-4,
    );
}

#[test]
fn a_body_moves_as_its_new_kind_does() {
    let mut world = world(10.0);
    world.add(fixed(0.0, -1.0), rect(5.0, 1.0));
    let ball = world.add(fixed(0.0, 3.0), circle(0.5));
    world.set_kind(ball, BodyKind::Dynamic).unwrap();
    world.run(90);
    assert_near(world.at(ball).y, 0.5, 0.01);

    world.set_kind(ball, BodyKind::Kinematic).unwrap();
    world.set_velocity(ball, vec2(0.0, -1.0)).unwrap();
    world.run(60);
    world.set_kind(ball, BodyKind::Static).unwrap();
    world.run(60);
    assert_near(world.at(ball).y, -0.5, 0.01);
    assert_eq!(world.velocity(ball), Vec2::ZERO);
}

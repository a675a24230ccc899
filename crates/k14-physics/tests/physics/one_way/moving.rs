//! One-way platforms that move.

use super::*;

fn lift(world: &mut Simulation, height: f32, speed: f32) -> BodyId {
    let def = BodyDef::new(BodyKind::Kinematic, vec2(0.0, height)).velocity(vec2(0.0, speed));
    world.add(def, slab(-2.0, 2.0).one_way(Vec2::Y))
}

#[test]
fn a_lift_comes_down_through_a_sleeper_and_takes_it_up_again() {
    family(80, |dice| {
        let mut world = on_ground();
        let body = world.add(free(0.0, 0.4).fixed_rotation(), rider(dice));
        world.run(60);
        let speed = dice.pick(&[1.0, 4.0, 20.0, 90.0]);
        let lift = lift(&mut world, dice.any(1.5..2.0), -speed);
        while world.at(lift).y > -0.2 {
            assert!(world.run(1).is_empty() && world.is_asleep(body));
        }
        world.set_velocity(lift, vec2(0.0, speed)).unwrap();
        world.run(120);
        assert_near(world.at(body).y - world.at(lift).y, 0.4, 0.02);
    });
}

#[test]
fn a_body_catches_up_with_a_lift_that_falls_away() {
    family(40, |dice| {
        let mut world = world(10.0);
        let lift = lift(&mut world, 0.0, 0.0);
        let body = world.add(free(0.0, 0.4).fixed_rotation(), rider(dice));
        world.run(60);
        world
            .set_velocity(lift, vec2(0.0, -dice.any(0.1..16.0)))
            .unwrap();
        world.run(240);
        assert_near(world.at(body).y - world.at(lift).y, 0.4, 0.01);
    });
}

#[test]
fn a_platform_that_is_moved_by_hand_keeps_its_load_unless_it_jumps() {
    let mut world = world(10.0);
    let lift = lift(&mut world, 0.0, 0.0);
    let body = world.add(free(0.0, 0.4), rect(0.4, 0.4));
    world.run(10);
    for _ in 0..100 {
        world
            .set_pose(lift, world.at(lift) + vec2(0.0, 0.01))
            .unwrap();
        assert_eq!(world.run(1), []);
    }
    world.run(60);
    assert_near(world.at(body).y, 1.4, 0.01);
    world.set_pose(lift, vec2(0.0, 1.4)).unwrap();
    world.run(60);
    assert!(world.at(body).y < 0.0);
}

#[test]
fn a_dynamic_platform_is_pushed_only_from_above() {
    family(100, |dice| {
        let mut world = world(0.0);
        let platform = world.add(free(0.0, 0.0).mass(1.0), slab(-2.0, 2.0).one_way(Vec2::Y));
        let (side, speed) = (dice.pick(&[1.0, -1.0]), dice.any(2.0..10.0));
        let def = free(0.0, side * dice.any(1.0..1.5))
            .mass(1.0)
            .velocity(vec2(0.0, -side * speed));
        world.add(dice.pick(&[def, def.bullet()]), rider(dice));
        world.run(90);
        let expected = if side > 0.0 { -0.5 * speed } else { 0.0 };
        assert_near(world.velocity(platform).y, expected, 0.05 * speed);
    });
}

#[test]
fn a_clone_taken_half_way_through_has_the_same_future() {
    let mut world = on_ground();
    Platform::Tiles.add_to(&mut world, vec2(0.0, 2.0));
    for rank in 0..14_u8 {
        let def =
            free(0.5 * f32::from(rank) - 3.3, 0.3).velocity(vec2(0.0, 5.0 + 0.2 * f32::from(rank)));
        world.add(def, circle(0.3).rolling_resistance(0.1).surface_speed(0.3));
    }
    for _ in 0..20 {
        let mut twin = world.clone();
        assert_eq!(twin.run(5), world.run(5));
        assert!(
            world
                .bodies()
                .all(|(id, body)| twin.at(id) == body.position())
        );
    }
}

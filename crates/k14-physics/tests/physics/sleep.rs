//! What falls asleep, and what wakes it.

use crate::*;

/// Three boxes on a static platform.
fn stack(settings: Settings) -> (Simulation, BodyId, [BodyId; 3]) {
    let mut world = Simulation::new(settings).unwrap();
    let platform = world.add(fixed(0.0, -1.0), rect(5.0, 1.0));
    let boxes = [0.5, 1.5, 2.5].map(|y| world.add(free(0.0, y), rect(0.5, 0.5)));
    (world, platform, boxes)
}

fn sleeping_stack() -> (Simulation, BodyId, [BodyId; 3]) {
    let (mut world, platform, boxes) = stack(Settings::new(vec2(0.0, -10.0)));
    assert_eq!(world.run(120).len(), 3, "falling asleep ends no touch");
    assert!(boxes.iter().all(|&body| world.is_asleep(body)));
    (world, platform, boxes)
}

#[test]
fn sleep_takes_half_a_second_and_can_be_turned_off() {
    for is_allowed in [true, false] {
        let (mut world, _, [bottom, ..]) =
            stack(Settings::new(vec2(0.0, -10.0)).sleeping(is_allowed));
        world.run(28);
        assert!(!world.is_asleep(bottom));
        world.run(30);
        assert_eq!(world.is_asleep(bottom), is_allowed);
    }
}

#[test]
fn only_what_is_slower_than_5_cm_a_second_sleeps() {
    let mut world = world(0.0);
    let slow = world.add(free(0.0, 0.0).velocity(vec2(0.04, 0.0)), circle(1.0));
    let quicker = world.add(free(0.0, 5.0).velocity(vec2(0.06, 0.0)), circle(1.0));
    let turning = world.add(free(0.0, 10.0).angular_velocity(0.06), circle(1.0));
    world.run(60);
    assert_eq!(
        [slow, quicker, turning].map(|body| world.is_asleep(body)),
        [true, false, false]
    );
    assert_eq!(world.velocity(slow), Vec2::ZERO);
}

#[test]
fn one_restless_body_keeps_its_island_awake_and_no_other() {
    let mut world = world(10.0);
    world.add(fixed(0.0, -1.0), rect(50.0, 1.0));
    let apart = world.add(free(20.0, 0.5), rect(0.5, 0.5));
    let table = world.add(free(0.0, 0.5), rect(5.0, 0.5));
    world.add(
        free(-3.0, 1.5).velocity(Vec2::X),
        rect(0.5, 0.5).friction(0.0),
    );
    for _ in 0..120 {
        world.run(1);
        assert!(!world.is_asleep(table));
    }
    assert!(world.is_asleep(apart));
}

#[test]
fn a_creeping_platform_keeps_its_load_awake() {
    let mut world = world(10.0);
    let velocity = vec2(0.02, 0.0);
    world.add(
        BodyDef::new(BodyKind::Kinematic, Vec2::ZERO).velocity(velocity),
        rect(3.0, 0.5),
    );
    let load = world.add(free(0.0, 1.0), rect(0.5, 0.5));
    for _ in 0..120 {
        world.run(1);
        assert!(!world.is_asleep(load));
    }
    assert_near(world.at(load).x, 0.04, 1e-3);
}

#[test]
fn waking_one_body_wakes_its_island_at_once() {
    let (asleep, _, boxes) = sleeping_stack();
    for body in boxes {
        let mut world = asleep.clone();
        world.wake(body).unwrap();
        assert!(boxes.iter().all(|&body| !world.is_asleep(body)));
    }
}

#[test]
fn sleepers_fall_when_their_ground_goes_or_gravity_turns() {
    let (asleep, platform, [.., top]) = sleeping_stack();
    let edits: [fn(&mut Simulation, BodyId); 3] = [
        |world, platform| assert!(world.remove_body(platform)),
        |world, platform| world.set_pose(platform, vec2(0.0, -9.0)).unwrap(),
        |world, _| world.set_gravity(vec2(0.0, 10.0)).unwrap(),
    ];
    for edit in edits {
        let mut world = asleep.clone();
        edit(&mut world, platform);
        world.run(30);
        assert_near((world.at(top).y - 2.5).abs(), 1.25, 0.05);
    }
}

#[test]
fn a_joint_to_something_that_moves_wakes_a_sleeper() {
    for kind in [BodyKind::Kinematic, BodyKind::Static] {
        let mut world = world(10.0);
        let hook = world.add_body(BodyDef::new(kind, vec2(0.0, 2.0))).unwrap();
        let weight = world.add(free(0.0, 0.0), circle(0.5));
        world.add_joint(JointDef::rod(hook, weight, 2.0)).unwrap();
        world.run(60);
        assert!(world.is_asleep(weight));
        if kind == BodyKind::Kinematic {
            world.set_velocity(hook, Vec2::Y).unwrap();
        } else {
            world.set_pose(hook, vec2(0.0, 3.0)).unwrap();
        }
        world.run(60);
        assert_near(world.at(weight).y, 1.0, 0.02);
    }
}

#[test]
fn adding_or_removing_a_joint_wakes_its_bodies() {
    let (mut world, _, [.., top]) = sleeping_stack();
    let hook = world.add_body(fixed(0.0, 6.0)).unwrap();
    let rod = world.add_joint(JointDef::rod(hook, top, 2.0)).unwrap();
    world.run(120);
    assert_near(world.at(top).y, 4.0, 0.01);
    assert!(world.is_asleep(top) && world.remove_joint(rod));
    world.run(120);
    assert_near(world.at(top).y, 2.5, 0.02);
}

#[test]
fn a_ball_or_a_bullet_knocks_a_sleeper_off() {
    let (asleep, _, [.., top]) = sleeping_stack();
    for def in [
        free(-5.0, 2.5).velocity(vec2(9.0, 2.0)),
        free(-5.0, 2.5).velocity(vec2(300.0, 0.0)).bullet(),
    ] {
        let mut world = asleep.clone();
        world.add(def.mass(1.0), circle(0.2));
        world.run(60);
        assert!(world.at(top).x > 0.2);
    }
}

#[test]
fn the_stepped_bodies_include_all_that_moved_and_no_old_sleeper() {
    let (mut world, _, boxes) = sleeping_stack();
    assert_eq!(world.stepped_bodies().count(), 0);
    let shot = free(-9.0, 2.5).velocity(vec2(300.0, 0.0)).bullet();
    let shot = world.add(shot.mass(0.002), circle(0.1));
    for _ in 0..300 {
        let before = world.clone();
        world.run(1);
        let stepped: Vec<BodyId> = world.stepped_bodies().map(|(id, _)| id).collect();
        for body in boxes {
            assert!(stepped.contains(&body) || world.at(body) == before.at(body));
            assert_eq!(
                stepped.contains(&body),
                !(before.is_asleep(body) && world.is_asleep(body))
            );
        }
    }
    assert!(world.at(boxes[2]).x > 0.001 && world.remove_body(shot));
    assert_eq!(world.stepped_bodies().count(), 0);
}

#[test]
fn a_sensor_that_is_moved_by_hand_senses_sleepers_and_wakes_none() {
    let (mut world, _, boxes) = sleeping_stack();
    let def = BodyDef::new(BodyKind::Kinematic, vec2(-4.0, 1.5));
    let sensor = world.add(def, circle(0.8).sensor());
    let mut sensed = 0;
    for step in 0..80u8 {
        let at = vec2(0.1 * f32::from(step) - 4.0, 1.5);
        world.set_pose(sensor, at).unwrap();
        sensed += begun(&world.run(1)).len();
        assert!(boxes.iter().all(|&body| world.is_asleep(body)));
    }
    assert_eq!(sensed, 3);
}

//! Bodies that are made asleep, are put to sleep, or may not sleep.

use k14_physics::geom::Wrap;

use crate::*;

fn sleeping(world: &Simulation, bodies: &[BodyId]) -> usize {
    bodies.iter().filter(|&&id| world.is_asleep(id)).count()
}

fn stack(world: &mut Simulation, x: f32, define: fn(BodyDef) -> BodyDef) -> [BodyId; 3] {
    [0.5, 1.5, 2.5].map(|y| world.add(define(free(x, y)), rect(0.5, 0.5)))
}

#[test]
fn a_level_made_asleep_costs_nothing_and_each_group_wakes_as_one() {
    family(40, |dice| {
        let wrap = dice.pick(&[Wrap::NONE, Wrap::new(0.0, 100.0).unwrap()]);
        let mut world = Simulation::new(Settings::new(vec2(0.0, -10.0)).wrap(wrap)).unwrap();
        // Two stacks that touch, a third that is tied to them, and one alone.
        let mut group = [-0.5, 0.5, 3.0]
            .map(|x| stack(&mut world, x, BodyDef::asleep))
            .concat();
        let alone = stack(&mut world, 9.0, BodyDef::asleep);
        let [floor, far_floor] = [3.0, 9.0].map(|x| world.add(fixed(x, -0.5), rect(0.6, 0.5)));
        world.add(fixed(0.0, -0.5), rect(2.0, 0.5));
        world
            .add_joint(JointDef::rod(group[5], group[8], 2.5))
            .unwrap();
        world
            .add_joint(JointDef::rod(far_floor, alone[0], 1.0))
            .unwrap();
        world.set_damping(group[0], 0.1, 0.1).unwrap();
        for _ in 0..dice.pick(&[1, 20]) {
            world.run(1);
            assert_eq!(world.stepped_bodies().count(), 0);
        }
        // One more, on the old sleepers.
        group.push(world.add(free(0.0, 3.5).asleep(), rect(0.5, 0.5)));
        assert_eq!(begun(&world.run(1)).len(), 2);
        assert_eq!(sleeping(&world, &group), group.len());

        match dice.pick(&[0, 1, 2]) {
            0 => world.wake(dice.pick(&group)).unwrap(),
            1 => {
                world.remove_body(floor);
                world.run(1);
            }
            _ => {
                let shot = free(6.0, 1.5).velocity(vec2(-300.0, 0.0)).bullet();
                world.add(shot, circle(0.05));
                world.run(1);
            }
        }
        assert_eq!((sleeping(&world, &group), sleeping(&world, &alone)), (0, 3));
    });
}

#[test]
fn what_moves_wakes_a_new_sleeper_in_the_first_step() {
    let lift = BodyDef::new(BodyKind::Kinematic, vec2(0.0, -0.5)).velocity(Vec2::Y);
    for (def, is_joined) in [
        (free(0.0, 3.5), false),
        (lift, false),
        (free(5.0, 2.5), true),
    ] {
        let mut world = world(10.0);
        let bodies = stack(&mut world, 0.0, BodyDef::asleep);
        let other = world.add(def, rect(0.5, 0.5));
        if is_joined {
            world
                .add_joint(JointDef::rod(bodies[2], other, 5.0))
                .unwrap();
        }
        world.run(1);
        assert_eq!(world.stepped_bodies().count(), 4);
    }
}

#[test]
fn a_sleeper_hangs_in_the_air_until_an_edit_after_its_first_step() {
    let mut world = world(10.0);
    let id = world.add(free(0.0, 5.0).asleep(), circle(0.5));
    world.run(30);
    assert_eq!(world.at(id).y, 5.0);
    world.add_collider(id, circle(0.2)).unwrap();
    world.run(30);
    assert!(world.at(id).y < 4.0);
}

#[test]
fn a_body_that_may_not_sleep_is_made_awake_and_keeps_its_island_so() {
    let mut world = on_ground();
    let bodies = stack(&mut world, 0.0, |it| it);
    let restless = world.add(free(0.0, 3.5).asleep().never_sleeping(), rect(0.5, 0.5));
    assert!(!world.is_asleep(restless));
    world.run(120);
    assert_eq!(world.put_to_sleep(bodies[0]), Ok(false));
    assert_eq!(sleeping(&world, &bodies), 0);
    world.set_can_sleep(restless, true).unwrap();
    world.run(60);
    assert_eq!(sleeping(&world, &bodies), 3);

    let mut world = Simulation::new(Settings::new(Vec2::ZERO).sleeping(false)).unwrap();
    let id = world.add(free(0.0, 0.0).asleep(), circle(0.5));
    assert_eq!(world.put_to_sleep(id), Ok(false));
}

#[test]
fn putting_a_body_to_sleep_stops_its_whole_island_whatever_was_just_done_to_it() {
    family(20, |dice| {
        let mut world = on_ground();
        let [bodies, others] = [0.0, 5.0].map(|x| stack(&mut world, x, |it| it));
        world.run(dice.pick(&[3, 60]));
        world.wake(others[0]).unwrap();
        world.set_velocity(dice.pick(&bodies), Vec2::X).unwrap();
        world.apply_force(bodies[2], Vec2::X * 1e3).unwrap();
        world
            .set_mass(dice.pick(&bodies), dice.pick(&[None, Some(2.0)]))
            .unwrap();
        assert_eq!(world.put_to_sleep(dice.pick(&bodies)), Ok(true));
        world.run(5);
        assert_eq!(
            (sleeping(&world, &bodies), sleeping(&world, &others)),
            (3, 0)
        );
        world.wake(dice.pick(&bodies)).unwrap();
        assert_eq!(sleeping(&world, &bodies), 0);
        world.run(1);
        assert!(top_speed(&world) < 0.2);
    });
}

#[test]
fn a_body_moved_away_and_put_to_sleep_lets_fall_what_was_on_it() {
    let mut world = on_ground();
    let [bottom, middle, _] = stack(&mut world, 0.0, |it| it);
    world.run(60);
    world.set_pose(bottom, vec2(9.0, 9.0)).unwrap();
    assert_eq!(world.put_to_sleep(bottom), Ok(true));
    world.run(60);
    assert_eq!(world.at(bottom), vec2(9.0, 9.0));
    assert_near(world.at(middle).y, 0.5, 0.02);
}

#[test]
fn a_load_on_a_moving_platform_cannot_be_put_to_sleep() {
    let mut world = world(10.0);
    let lift = BodyDef::new(BodyKind::Kinematic, vec2(0.0, -0.5)).velocity(Vec2::Y);
    let lift = world.add(lift, rect(2.0, 0.5));
    let [_, _, top] = stack(&mut world, 0.0, |it| it);
    world.run(30);
    assert_eq!([top, lift].map(|id| world.put_to_sleep(id)), [Ok(false); 2]);
    assert_near(world.velocity(top).y, 1.0, 0.05);
}

//! Faults that other engines have had, each with its right answer.

use k14_physics::geom::{Angle, Outline, Pose};

use crate::*;

#[test]
fn joints_in_flat_ground_do_not_slow_anything() {
    let pill = ColliderDef::new(Shape::capsule(vec2(-0.5, 0.0), vec2(0.5, 0.0), 0.5).unwrap());
    for (shape, height) in [
        (rect(0.5, 0.5), 0.5),
        (circle(0.5), 0.5),
        (pill, 0.5),
        (rect(0.1, 0.1), 0.1),
    ] {
        let mut world = world(10.0);
        world.add(
            fixed(0.0, 0.0),
            chain((-4..80).map(|i| (i as f32 * 0.5, 0.0))),
        );
        let slider = world.add(
            free(0.0, height).velocity(vec2(6.0, 0.0)),
            shape.friction(0.0),
        );
        assert_eq!(world.run(300).len(), 1, "one unbroken touch");
        assert_near(world.velocity(slider).x, 6.0, 0.01);
        assert_near(world.at(slider).y, height, 0.01);
    }
}

#[test]
fn a_near_miss_is_a_miss() {
    for def in [free(0.13, 3.4), free(0.13, 3.4).bullet(), free(0.13, 3.0)] {
        let mut world = world(0.0);
        world.add(fixed(-1.0, -1.0), rect(1.0, 1.0));
        let ball = world.add(def.velocity(vec2(0.0, -60.0)), circle(0.1));
        assert_eq!(world.run(10), []);
        assert_eq!(world.velocity(ball), vec2(0.0, -60.0));
    }
}

#[test]
fn a_bullet_stops_once_at_a_chains_joint() {
    let mut world = world(0.0);
    world.add(
        fixed(0.0, 0.0),
        chain([(12.0, -5.0), (12.0, 0.0), (12.0, 5.0)]),
    );
    let bullet = world.add(
        free(0.0, 0.0).velocity(vec2(300.0, 0.0)).bullet(),
        circle(0.05),
    );
    assert_eq!(world.run(10).len(), 1);
    assert_near(world.at(bullet).x, 11.95, 1e-3);
}

#[test]
fn filtered_targets_cost_a_bullet_no_time() {
    let mut world = world(0.0);
    let shooter = world.add(free(0.5, 0.0), rect(1.0, 1.0));
    world.add(
        fixed(3.3, 0.0),
        rect(0.2, 1.0).categories(Categories::from_bits(2)),
    );
    let sensor = world.add(fixed(5.5, 0.0), rect(0.2, 1.0).sensor());
    let def = free(0.0, 0.0)
        .velocity(vec2(60.0, 0.0))
        .bullet()
        .ignoring(shooter);
    let bullet = world.add(def, circle(0.05).mask(Categories::DEFAULT));
    for step in 1..=8 {
        let events = world.run(1);
        assert_near(world.at(bullet).x, step as f32, 1e-3);
        assert_eq!(events.len(), if step == 6 { 2 } else { 0 });
        assert!(
            begun(&events)
                .iter()
                .all(|touch| touch.is_sensor && touch.parties[0].body == sensor)
        );
    }
}

#[test]
fn the_time_after_an_impact_is_used() {
    let mut world = world(0.0);
    world.add(
        fixed(0.0, 0.0),
        chain((-1..30).map(|i| (i as f32 * 0.7, 0.0))),
    );
    let bullet = world.add(
        free(0.0, 0.15).velocity(vec2(60.0, -6.0)).bullet(),
        circle(0.1).friction(0.0),
    );
    for step in 1..=15 {
        world.run(1);
        assert_near(world.at(bullet).x, step as f32, 1e-3);
        assert_near(world.at(bullet).y, 0.1, 1e-3);
    }
}

#[test]
fn a_bounce_inside_one_step_begins_and_ends_once() {
    for (phase, is_bullet) in (0..300).flat_map(|phase| [(phase, true), (phase, false)]) {
        let mut world = world(0.0);
        world.add(fixed(6.0, 0.0), rect(1.0, 5.0));
        let def = free(phase as f32 * 0.005, 0.0).velocity(vec2(90.0, 0.0));
        let ball = world.add(
            if is_bullet { def.bullet() } else { def },
            circle(0.1).restitution(1.0),
        );
        let events = world.run(8);
        let [Event::Began(touch), Event::Ended(_)] = events[..] else {
            panic!("phase {phase}: {events:?}")
        };
        assert_near(touch.point.distance(vec2(5.0, 0.0)), 0.0, 0.011);
        assert_near(world.velocity(ball).x, -90.0, 0.01);
    }
}

#[test]
fn bouncing_keeps_speed() {
    for shape in [
        circle(0.1),
        circle(0.5),
        circle(1.0),
        rect(0.5, 0.5),
        rect(1.0, 1.0),
    ] {
        let mut world = world(0.0);
        world.add(fixed(-4.0, 0.0), rect(1.0, 50.0));
        world.add(fixed(4.0, 0.0), rect(1.0, 50.0));
        let ball = world.add(
            free(0.0, 0.0).velocity(vec2(20.0, 0.0)).fixed_rotation(),
            shape.restitution(1.0),
        );
        assert!(begun(&world.run(1800)).len() >= 100);
        assert_near(world.velocity(ball).length(), 20.0, 0.2);
    }
}

#[test]
fn removing_moving_or_refiltering_ends_a_touch_once() {
    let edits: [fn(&mut Simulation, BodyId, ColliderId); 4] = [
        |world, body, _| assert!(world.remove_body(body) && !world.remove_body(body)),
        |world, _, collider| {
            assert!(world.remove_collider(collider) && !world.remove_collider(collider))
        },
        |world, body, _| world.set_pose(body, vec2(9.0, 9.0)).unwrap(),
        |world, _, collider| {
            world
                .set_filter(collider, Categories::DEFAULT, Categories::NONE)
                .unwrap()
        },
    ];
    for edit in edits {
        let mut world = world(10.0);
        world.add(fixed(0.0, -1.0).user_data(7), rect(5.0, 1.0));
        let ball = world.add(free(0.0, 0.5).user_data(8), circle(0.5).user_data(9));
        let [Event::Began(touch)] = world.run(1)[..] else {
            panic!("no touch")
        };
        assert_eq!(
            touch
                .parties
                .map(|party| (party.body_data, party.collider_data)),
            [(7, 0), (8, 9)]
        );
        edit(&mut world, ball, touch.parties[1].collider);
        world.add(free(50.0, 0.0), circle(0.5));
        assert_eq!(world.run(3), [Event::Ended(touch)]);
    }
}

#[test]
fn a_stale_id_never_reaches_the_next_body() {
    let mut world = world(0.0);
    let old = world.add(free(0.0, 0.0), circle(1.0));
    world.remove_body(old);
    let new = world.add(free(5.0, 0.0), circle(1.0));
    assert!(world.body(old).is_none() && !world.remove_body(old));
    assert_eq!(
        world.set_velocity(old, Vec2::ONE),
        Err(Error::Stale("body"))
    );
    assert_eq!(
        world.add_joint(JointDef::rod(new, old, 1.0)),
        Err(Error::Stale("body"))
    );
    assert_eq!(
        (world.at(new), world.velocity(new)),
        (vec2(5.0, 0.0), Vec2::ZERO)
    );
}

#[test]
fn a_teleport_has_no_path() {
    let mut world = world(0.0);
    world.add(fixed(0.0, 0.0), rect(1.0, 9.0));
    let bullet = world.add(
        free(48.0, 0.0).velocity(vec2(60.0, 0.0)).bullet(),
        circle(0.1),
    );
    world.run(1);
    world.set_pose(bullet, vec2(-49.0, 0.0)).unwrap();
    assert_eq!(world.run(1), []);
    assert_near(world.at(bullet).x, -48.0, 1e-4);
}

#[test]
fn nan_and_infinity_are_refused_by_name() {
    let mut world = world(10.0);
    let ball = world.add(free(0.0, 0.0), circle(1.0));
    let mut untouched = world.clone();
    for bad in [f32::NAN, f32::INFINITY] {
        let refusals = [
            ("position", world.set_pose(ball, vec2(bad, 0.0))),
            ("position", world.add_body(free(0.0, bad)).map(|_| ())),
            (
                "angle",
                world.set_pose(ball, Pose::new(Vec2::ZERO, Angle::radians(bad))),
            ),
            ("velocity", world.set_velocity(ball, vec2(0.0, bad))),
            ("force", world.apply_force(ball, vec2(bad, 0.0))),
            (
                "friction",
                world
                    .add_collider(ball, circle(1.0).friction(bad))
                    .map(|_| ()),
            ),
            ("the time step", world.step(bad)),
        ];
        for (name, result) in refusals {
            assert!(result.unwrap_err().to_string().starts_with(name));
        }
    }
    assert_eq!(world.run(9), untouched.run(9));
    assert_eq!(world.at(ball), untouched.at(ball));
    assert_eq!(world.bodies().count(), 1);
    assert_eq!(world.colliders_of(ball).count(), 1);
}

#[test]
fn a_ball_rests_inside_a_concave_body() {
    let corners = [
        (-2., 0.),
        (2., 0.),
        (2., 3.),
        (1.5, 3.),
        (1.5, 0.5),
        (-1.5, 0.5),
        (-1.5, 3.),
        (-2., 3.),
    ];
    let mut world = world(10.0);
    world.add(fixed(0.0, -1.0), rect(9.0, 1.0));
    let cup = world.add(
        free(0.0, 0.0),
        ColliderDef::outline(&Outline::new(&corners.map(Vec2::from)).unwrap()),
    );
    let ball = world.add(free(0.0, 4.0), circle(0.5));
    world.run(200);
    assert_near(world.body(cup).unwrap().mass(), 4.5, 1e-4);
    assert_near(world.at(ball).y, 1.0, 0.01);
}

#[test]
fn a_snapshot_taken_mid_impact_has_the_same_future() {
    let mut world = world(10.0);
    world.add(
        fixed(0.0, 0.0),
        chain([(-6.0, 30.0), (-6.0, 0.0), (6.0, 0.0), (6.0, 30.0)]),
    );
    let drop = |i: u8| {
        world.add(
            free(
                f32::from(i % 10) - 4.5 + 0.02 * f32::from(i / 10),
                1.0 + 1.1 * f32::from(i / 10),
            ),
            rect(0.45, 0.45),
        )
    };
    let heap: Vec<BodyId> = (0..100).map(drop).collect();
    world.run(50);
    for &body in heap.iter().step_by(7) {
        assert!(world.remove_body(body));
    }
    let mut restored = world.clone();
    restored.run(33);
    restored.clone_from(&world);
    let [cloned, restored, original] = [world.clone(), restored, world].map(|mut world| {
        let late = world.add(
            free(0.0, 20.0).velocity(vec2(9.0, -200.0)).bullet(),
            circle(0.2),
        );
        let events = world.run(600);
        assert!(events.len() > 50);
        let poses: Vec<_> = world.bodies().map(|(id, body)| (id, body.pose())).collect();
        (late, events, poses)
    });
    assert!(cloned == original && restored == original);
}

//! Distance joints keep their length and their energy.

use k14_physics::geom::{Angle, greater};

use crate::*;

/// Swings `bob` on a 2 m rod for a minute. Returns the part of its energy lost, and the worst error
/// in length.
fn swing(
    mut world: Simulation,
    [pivot, bob]: [BodyId; 2],
    energy: impl Fn(&Simulation) -> f32,
) -> (f32, f32) {
    world.add_joint(JointDef::rod(pivot, bob, 2.0)).unwrap();
    let mut worst = 0.0;
    let mut mean_energy = |seconds: usize| {
        let steps = 60 * seconds;
        let mut total = 0.0;
        for _ in 0..steps {
            world.run(1);
            worst = greater(worst, (world.at(pivot).distance(world.at(bob)) - 2.0).abs());
            total += energy(&world);
        }
        total / steps as f32
    };
    let first = mean_energy(6);
    mean_energy(54);
    let last = mean_energy(6);
    (1.0 - last / first, worst)
}

#[test]
fn a_pendulum_keeps_its_energy() {
    let mut world = world(10.0);
    let ends = [fixed(0.0, 0.0), free(3f32.sqrt(), -1.0)].map(|def| world.add_body(def).unwrap());
    let (lost, error) = swing(world, ends, |world| {
        0.5 * world.velocity(ends[1]).length_squared() + 10.0 * (world.at(ends[1]).y + 2.0)
    });
    assert!(lost.abs() < 0.001 && error < 0.0005, "{lost} {error}");
}

#[test]
fn a_free_spin_keeps_its_energy() {
    let mut world = world(0.0);
    let ends = [-1.0, 1.0].map(|x| {
        world
            .add_body(free(x, 0.0).velocity(vec2(0.0, 3.0 * x)))
            .unwrap()
    });
    let (lost, error) = swing(world, ends, |world| {
        ends.iter()
            .map(|&end| world.velocity(end).length_squared())
            .sum()
    });
    assert!(lost.abs() < 0.001 && error < 0.0005, "{lost} {error}");
}

#[test]
fn a_heavy_tow_keeps_swinging() {
    let mut world = world(10.0);
    let ends = [
        free(0.0, 0.0).gravity_scale(-100.0),
        free(3f32.sqrt(), -1.0).mass(100.0),
    ]
    .map(|def| world.add_body(def).unwrap());
    let (lost, error) = swing(world, ends, |world| {
        let relative = world.velocity(ends[0]) - world.velocity(ends[1]);
        0.5 * (100.0 / 101.0) * relative.length_squared()
            + 1000.0 * (2.0 + world.at(ends[1]).y - world.at(ends[0]).y)
    });
    assert!(lost.abs() < 0.05 && error < 0.002, "{lost} {error}");
}

/// The mean time between upward zero crossings of `value`.
fn period(world: &mut Simulation, value: impl Fn(&Simulation) -> f32) -> f32 {
    let mut crossings = Vec::new();
    for step in 0..3000 {
        let before = value(world);
        world.run(1);
        if before < 0.0 && value(world) >= 0.0 {
            crossings.push(step);
        }
    }
    (crossings[crossings.len() - 1] - crossings[0]) as f32 * DT / (crossings.len() - 1) as f32
}

#[test]
fn a_pendulum_has_its_period() {
    let mut world = world(10.0);
    let [pivot, bob] = [
        fixed(0.0, 0.0),
        BodyDef::new(BodyKind::Dynamic, Angle::degrees(-85.0).direction() * 2.0),
    ]
    .map(|def| world.add_body(def).unwrap());
    world.add_joint(JointDef::rod(pivot, bob, 2.0)).unwrap();
    assert_near(period(&mut world, |world| world.at(bob).x), 2.8113, 0.003);
}

#[test]
fn a_spring_has_its_frequency_and_damping() {
    for damping_ratio in [0.0, 1.0] {
        let mut world = world(0.0);
        let [a, b] =
            [free(0.0, 0.0), free(3.0, 0.0).mass(7.0)].map(|def| world.add_body(def).unwrap());
        world
            .add_joint(JointDef::spring(a, b, 2.0, 0.5, damping_ratio))
            .unwrap();
        let stretch = |world: &Simulation| world.at(a).distance(world.at(b)) - 2.0;
        if damping_ratio == 0.0 {
            assert_near(period(&mut world, stretch), 2.0, 0.003);
            assert_near(stretch(&world), 1.0, 0.01);
        } else {
            // Critical damping gives (1 + ω t) exp(-ω t), which after a second is this.
            world.run(60);
            assert_near(stretch(&world), 0.179, 0.005);
            for _ in 0..140 {
                world.run(1);
                assert!(stretch(&world) > -1e-3);
            }
        }
    }
}

#[test]
fn a_rope_is_slack_between_its_limits() {
    for (start, end, tension) in [(-2.0, -3.0, 20.0), (2.0, 1.0, -20.0)] {
        let mut world = world(10.0);
        let [hook, weight] =
            [fixed(0.0, 0.0), free(0.0, start).mass(2.0)].map(|def| world.add_body(def).unwrap());
        let rope = world
            .add_joint(JointDef::rope(hook, weight, 1.0, 3.0))
            .unwrap();
        world.run(12);
        assert_near(world.velocity(weight).y, -2.0, 1e-3);
        assert_eq!(world.joint(rope).unwrap().tension(), 0.0);
        world.run(30);
        assert_near(world.at(weight).y, end, 1e-3);
        assert_near(world.joint(rope).unwrap().tension(), tension, 0.05);
    }
}

#[test]
fn an_off_centre_anchor_holds_while_its_body_tumbles() {
    let mut world = world(10.0);
    let corner = vec2(-0.5, 0.5);
    let hook = world.add_body(fixed(0.0, 0.0)).unwrap();
    let block = world.add(free(2.5, -0.5), rect(0.5, 0.5));
    world
        .add_joint(JointDef::rod(hook, block, 2.0).anchors(Vec2::ZERO, corner))
        .unwrap();
    for _ in 0..1200 {
        world.run(1);
        let body = world.body(block).unwrap();
        assert_near(body.pose().to_world(corner).length(), 2.0, 0.002);
        let kinetic = 0.5
            * (body.velocity().length_squared()
                + body.inertia() * body.angular_velocity() * body.angular_velocity());
        assert_near(kinetic + 10.0 * body.position().y, -5.0, 1.0);
    }
}

#[test]
fn a_long_chain_hangs_without_exploding() {
    let mut world = world(10.0);
    let mut last = world.add_body(fixed(0.0, 0.0)).unwrap();
    for i in 1..=40 {
        let link = world
            .add_body(free(0.5 * i as f32, 0.0).mass(if i == 40 { 10.0 } else { 1.0 }))
            .unwrap();
        world.add_joint(JointDef::rod(last, link, 0.5)).unwrap();
        last = link;
    }
    for step in 0..1200 {
        world.run(1);
        // It starts with none, and has 5900 J to fall through.
        let energy = |body: &Body| {
            body.mass() * (0.5 * body.velocity().length_squared() + 10.0 * body.position().y)
        };
        let total: f32 = world.bodies().skip(1).map(|(_, body)| energy(body)).sum();
        assert!(
            world.at(last).length() < 20.6 && total < 60.0,
            "{} with {total} J at step {step}",
            world.at(last)
        );
    }
}

#[test]
fn a_joint_with_no_direction_picks_one() {
    let mut world = world(0.0);
    let [a, b] = [(); 2].map(|()| world.add_body(free(1.0, 1.0)).unwrap());
    assert!(
        world
            .add_joint(JointDef::rod(a, b, 0.0))
            .unwrap_err()
            .to_string()
            .starts_with("length")
    );
    world.add_joint(JointDef::rod(a, b, 2.0)).unwrap();
    world.run(60);
    assert_near(
        world.at(a).distance(vec2(0.0, 1.0)) + world.at(b).distance(vec2(2.0, 1.0)),
        0.0,
        1e-3,
    );
}

#[test]
fn an_overstretched_joint_settles_without_crossing() {
    let mut world = world(0.0);
    let [a, b] = [-4.0, 4.0].map(|x| world.add_body(free(x, 0.0)).unwrap());
    world.add_joint(JointDef::rod(a, b, 3.0)).unwrap();
    for _ in 0..120 {
        world.run(1);
        assert!(world.at(b).x > 1.499);
    }
    assert_near(world.at(a).x, -1.5, 1e-3);
    assert_near(world.at(b).x, 1.5, 1e-3);
}

#[test]
fn a_spring_stops_at_its_limits() {
    for (gravity, length) in [(100.0, 2.5), (-100.0, 1.5)] {
        let mut world = world(gravity);
        let [hook, weight] =
            [fixed(0.0, 0.0), free(0.0, -2.0)].map(|def| world.add_body(def).unwrap());
        world
            .add_joint(JointDef::spring(hook, weight, 2.0, 0.5, 1.0).limits(1.5, 2.5))
            .unwrap();
        world.run(60);
        assert_near(world.at(weight).y, -length, 1e-3);
    }
}

#[test]
fn a_spring_far_too_stiff_for_the_step_holds_like_a_rod() {
    let mut world = world(10.0);
    let [hook, weight] =
        [fixed(0.0, 0.0), free(0.0, -2.01)].map(|def| world.add_body(def).unwrap());
    world
        .add_joint(JointDef::spring(hook, weight, 2.0, 1000.0, 0.0))
        .unwrap();
    for _ in 0..60 {
        world.run(1);
        assert_near(world.at(weight).y, -2.0, 0.02);
    }
}

#[test]
fn each_link_of_a_hanging_chain_bears_what_is_below_it() {
    let mut world = world(10.0);
    let mut above = world.add_body(fixed(0.0, 0.0)).unwrap();
    let mut rods = Vec::new();
    for depth in 1..=10u8 {
        let link = world.add_body(free(0.0, -f32::from(depth))).unwrap();
        rods.push(world.add_joint(JointDef::rod(above, link, 1.0)).unwrap());
        above = link;
    }
    world.run(120);
    assert_near(world.at(above).y, -10.0, 0.02);
    for (links_below, &rod) in (1..=10u8).zip(rods.iter().rev()) {
        assert_near(
            world.joint(rod).unwrap().tension(),
            10.0 * f32::from(links_below),
            1.0,
        );
    }
}

#[test]
fn a_joint_can_be_made_from_its_kind_and_gives_it_back() {
    let mut world = world(0.0);
    let [a, b] = [0.0, 2.0].map(|x| world.add_body(free(x, 0.0)).unwrap());
    let spring = DistanceJoint::spring(2.0, 1.0, 0.5);
    for (kind, shorthand) in [
        (DistanceJoint::rod(2.0), JointDef::rod(a, b, 2.0)),
        (
            DistanceJoint::rope(1.0, 2.0),
            JointDef::rope(a, b, 1.0, 2.0),
        ),
        (spring, JointDef::spring(a, b, 2.0, 1.0, 0.5)),
        (
            spring.limits(1.0, 3.0),
            JointDef::new(a, b, spring).limits(1.0, 3.0),
        ),
    ] {
        assert_eq!(JointDef::new(a, b, kind), shorthand);
        let id = world.add_joint(shorthand).unwrap();
        assert_eq!(*world.joint(id).unwrap().kind(), JointKind::Distance(kind));
    }
}

#[test]
fn a_joint_that_makes_no_sense_is_refused_by_name() {
    let mut world = world(0.0);
    let [a, b] = [0.0, 2.0].map(|x| world.add_body(free(x, 0.0)).unwrap());
    for (name, def) in [
        ("length", JointDef::rod(a, b, f32::NAN)),
        ("least length", JointDef::rope(a, b, 3.0, 2.0)),
        ("length", JointDef::spring(a, b, 0.0, 1.0, 1.0)),
        ("hertz", JointDef::spring(a, b, 2.0, -1.0, 1.0)),
        ("damping ratio", JointDef::spring(a, b, 2.0, 1.0, f32::NAN)),
        (
            "anchor",
            JointDef::rod(a, b, 2.0).anchors(Vec2::ZERO, Vec2::NAN),
        ),
        ("a joint or a pair needs two", JointDef::rod(a, a, 2.0)),
    ] {
        let message = world.add_joint(def).unwrap_err().to_string();
        assert!(message.starts_with(name), "{message}");
    }
    assert_eq!(world.joints().count(), 0);
}

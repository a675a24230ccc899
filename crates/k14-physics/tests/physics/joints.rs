//! Distance joints keep their length and their energy.

use k14_physics::geom::{Angle, greater};

use crate::*;

/// Swings `bob` on a 2 m rod for a minute. Returns the part of its energy lost, and the worst error in length.
fn swing(
    mut world: Simulation,
    [pivot, bob]: [BodyId; 2],
    energy: impl Fn(&Simulation) -> f32,
) -> (f32, f32) {
    world.add_joint(JointDef::rod(pivot, bob, 2.0)).unwrap();
    let mut worst = 0.0;
    let mut mean_energy = |seconds: usize| {
        let sample = |_| {
            world.run(1);
            worst = greater(worst, (world.at(pivot).distance(world.at(bob)) - 2.0).abs());
            energy(&world)
        };
        (0..60 * seconds).map(sample).sum::<f32>() / (60 * seconds) as f32
    };
    let (first, _, last) = (mean_energy(6), mean_energy(54), mean_energy(6));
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
    let crossed = |_: &usize| {
        let before = value(world);
        world.run(1);
        before < 0.0 && value(world) >= 0.0
    };
    let crossings: Vec<usize> = (0..3000).filter(crossed).collect();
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
            assert!(
                (0..200).all(|_| world.run(1).is_empty() && stretch(&world) > -1e-3)
                    && stretch(&world) < 0.02
            );
        }
    }
}

#[test]
fn a_rope_is_slack_between_its_limits() {
    for (gravity, start, end, tension) in [(10.0, -2.0, -3.0, 20.0), (10.0, 2.0, 1.0, -20.0)] {
        let mut world = world(gravity);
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
    let (mut world, corner) = (world(10.0), vec2(-0.5, 0.5));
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
        world
            .add_joint(JointDef::rod(std::mem::replace(&mut last, link), link, 0.5))
            .unwrap();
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
    assert!((0..120).all(|_| world.run(1).is_empty() && world.at(b).x > 1.499));
    assert_near(world.at(a).x, -1.5, 1e-3);
    assert_near(world.at(b).x, 1.5, 1e-3);
}

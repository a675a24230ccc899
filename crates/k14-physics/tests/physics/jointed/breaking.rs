//! Reactions, and joints that give way.

use super::*;

fn breakages(events: &[Event]) -> Vec<Breakage> {
    let broken = events.iter().filter_map(|event| match event {
        Event::Broke(breakage) => Some(*breakage),
        _ => None,
    });
    broken.collect()
}

#[test]
fn three_kilograms_break_a_joint_of_25_newtons_and_hang_from_one_of_35() {
    let kinds: [JointKind; 5] = [
        HingeJoint::new().into(),
        WeldJoint::new().into(),
        SliderJoint::new(Vec2::X).into(),
        WheelJoint::new(Vec2::X).into(),
        DistanceJoint::rod(1.0).into(),
    ];
    for kind in kinds {
        for (strength, breaks) in [(25.0, true), (29.9, true), (30.1, false), (35.0, false)] {
            let mut world = world(10.0);
            let beam = world.add_body(fixed(0.0, 0.0)).unwrap();
            let load = world.add(free(0.0, -1.0).mass(3.0), rect(0.2, 0.2));
            let def = JointDef::new(beam, load, kind).breaking_force(strength);
            let joint = world.join(def.user_data(7));
            let broken = breakages(&world.run(60));
            if breaks {
                let [breakage] = broken[..] else {
                    panic!("{broken:?}")
                };
                assert_eq!((breakage.joint, breakage.bodies), (joint, [beam, load]));
                assert_eq!(breakage.user_data, 7);
                assert_near(breakage.force.y, strength, 0.1);
                assert!(world.joint(joint).is_none() && world.at(load).y < -5.0);
            } else {
                assert!(broken.is_empty() && world.is_asleep(load));
                assert!(
                    world
                        .joint(joint)
                        .unwrap()
                        .force()
                        .distance(vec2(0.0, 30.0))
                        < 0.01
                );
            }
        }
    }
}

#[test]
fn a_cantilever_reports_its_torque_and_breaks_by_it() {
    let mut world = world(10.0);
    let beam = world.add(free(2.0, 0.0).mass(3.0), rect(2.0, 0.1));
    let joint = world.join(JointDef::to_world(beam, WeldJoint::new()).at(Vec2::ZERO));
    world.run(60);
    assert_near(world.joint(joint).unwrap().torque(), 60.0, 0.01);
    // It is asleep, and must wake to break.
    let weaker = world.joint(joint).unwrap().def().breaking_torque(59.0);
    world.set_joint(joint, weaker).unwrap();
    assert_eq!(breakages(&world.run(1)).len(), 1);
}

#[test]
fn a_blow_breaks_a_weak_joint_and_is_hardly_slowed() {
    family(20, |dice| {
        let mut world = world(0.0);
        let plate = world.add(free(0.0, 0.0).mass(1.0), rect(0.2, 1.0));
        let def = JointDef::to_world(plate, WeldJoint::new()).breaking_force(600.0);
        world.join(def);
        let speed = dice.vary(10.0, 5.0..100.0);
        let def = free(dice.vary(-2.0, -3.0..-1.0), 0.0)
            .velocity(vec2(speed, 0.0))
            .mass(50.0);
        let ball = world.add(def.bullet(), circle(0.3));
        assert_eq!(breakages(&world.run(60)).len(), 1);
        // The joint takes at most 10 N·s in each of the two steps that the blow may span.
        assert_near(world.velocity(ball).x, speed * 50.0 / 51.0, 0.4);
    });
}

#[test]
fn each_link_of_a_chain_reports_the_weight_below_it_at_any_time_step() {
    for dt in [1.0 / 240.0, DT, 1.0 / 20.0] {
        let mut world = world(10.0);
        let mut above = world.add_body(fixed(0.0, 0.0)).unwrap();
        let joints = [0.0, 1.0, 2.0, 3.0, 4.0].map(|depth| {
            let link = world.add(free(0.0, -0.5 - depth).mass(2.0), rect(0.1, 0.5));
            let above = std::mem::replace(&mut above, link);
            (
                depth,
                world.join(JointDef::hinge(above, link, vec2(0.0, -depth))),
            )
        });
        (0..500).for_each(|_| world.step(dt).unwrap());
        for (depth, joint) in joints {
            assert_near(
                world.joint(joint).unwrap().force().y,
                20.0 * (5.0 - depth),
                0.1,
            );
        }
    }
}

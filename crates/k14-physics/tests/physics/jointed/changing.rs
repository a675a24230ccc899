//! What every kind shares: refusing nonsense, changing, colliding, sleeping and the seam.

use super::*;

#[test]
fn nonsense_is_refused_by_name_and_changes_nothing() {
    let mut world = world(10.0);
    let [a, b] = [0.0, 2.0].map(|x| world.add(free(x, 0.0), circle(0.5)));
    let good = JointDef::hinge(a, b, Vec2::X);
    let joint = world.join(good);
    let before = world.joint(joint).unwrap().def();
    let (nan, hinge, slider) = (f32::NAN, HingeJoint::new(), SliderJoint::new(Vec2::X));
    let (wheel, motor) = (WheelJoint::new(Vec2::Y), MotorJoint::new());
    for (def, cause) in [
        (good.limits(1.0, 0.0), "least angle"),
        (good.limits(0.0, nan), "greatest angle"),
        (good.kind(hinge.motor(nan, 1.0)), "motor speed"),
        (good.kind(hinge.motor(1.0, -1.0)), "max torque"),
        (
            good.kind(hinge.spring(radians(nan), 1.0, 1.0)),
            "rest angle",
        ),
        (good.kind(slider.limits(1.0, 0.0)), "least translation"),
        (good.kind(slider.spring(0.0, -1.0, 1.0)), "hertz"),
        (good.kind(slider.motor(1.0, nan)), "max force"),
        (good.kind(SliderJoint::new(Vec2::ZERO)), "axis"),
        (good.kind(WheelJoint::new(vec2(nan, 1.0))), "axis"),
        (good.kind(WheelJoint::new(vec2(f32::INFINITY, 1.0))), "axis"),
        (good.kind(wheel.spring(1.0, nan)), "damping ratio"),
        (good.kind(wheel.motor(1.0, -1.0)), "max torque"),
        (good.kind(WeldJoint::new().linear_spring(nan, 1.0)), "hertz"),
        (
            good.kind(motor.linear_motor(Vec2::NAN, 1.0)),
            "motor velocity",
        ),
        (
            good.kind(motor.linear_spring(Vec2::NAN, 1.0, 1.0, 1.0)),
            "offset",
        ),
        (
            good.kind(motor.angular_spring(Angle::ZERO, 1.0, 1.0, nan)),
            "max torque",
        ),
        (good.kind(DragJoint::new(Vec2::NAN, 1.0, 1.0)), "target"),
        (
            good.kind(DistanceJoint::rope(0.0, 1.0).motor(1.0, nan)),
            "max force",
        ),
        (good.at(Vec2::NAN), "anchor"),
        (good.reference_angle(radians(nan)), "reference angle"),
        (good.breaking_force(0.0), "breaking force"),
        (good.breaking_torque(nan), "breaking torque"),
        (JointDef::weld(a, a), "two different bodies"),
        (JointDef::weld(a, b).limits(0.0, 1.0), "limits"),
        (JointDef::slider(a, b, Vec2::X).max_force(1.0), "max force"),
    ] {
        for error in [
            world.add_joint(def).unwrap_err(),
            world.set_joint(joint, def).unwrap_err(),
        ] {
            assert!(
                error.to_string().contains(cause),
                "{error} does not name {cause}"
            );
        }
    }
    assert_eq!(
        world.set_joint(joint, JointDef::weld(b, a)),
        Err(Error::OtherBodies)
    );
    let wrong = world.change_joint(joint, |it: WheelJoint| it);
    assert_eq!(wrong, Err(Error::WrongKind("WheelJoint")));
    assert_eq!(world.joints().count(), 1);
    assert_eq!(world.joint(joint).unwrap().def(), before);
    assert_eq!(JointId::from_bits(joint.to_bits()), joint);
}

#[test]
fn whether_the_bodies_collide_can_change_at_any_time() {
    let mut world = on_ground();
    let [a, b] = [0.0, 0.6].map(|x| world.add(free(x, 0.5), rect(0.5, 0.5).friction(0.0)));
    let joint = world.join(JointDef::slider(a, b, Vec2::X));
    let apart = |world: &Simulation| world.at(b).x - world.at(a).x;
    world.run(60);
    assert_near(apart(&world), 0.6, 1e-4);
    assert!(world.is_asleep(a));

    let mut unjoined = world.clone();
    unjoined.remove_joint(joint);
    unjoined.run(30);
    assert!(apart(&unjoined) > 0.99);

    let def = world.joint(joint).unwrap().def();
    world.set_joint(joint, def.collide(true)).unwrap();
    assert_eq!(begun(&world.run(1)).len(), 1);
    world.set_joint(joint, def.collide(false)).unwrap();
    assert!(matches!(world.run(1)[..], [Event::Ended(_)]));
}

#[test]
fn a_bullet_passes_through_what_it_is_joined_to() {
    let mut world = world(0.0);
    let barrel = world.add(fixed(5.0, 0.0), rect(0.1, 1.0));
    let bolt = world.add(
        free(0.0, 0.0).velocity(vec2(120.0, 0.0)).bullet(),
        circle(0.05),
    );
    world.join(JointDef::slider(barrel, bolt, Vec2::X));
    assert!(world.run(5).is_empty());
    assert_near(world.at(bolt).x, 10.0, 1e-3);
}

#[test]
fn every_kind_sleeps_and_wakes_with_its_island_and_only_for_a_real_change() {
    for kind in every_kind() {
        let mut world = world(10.0);
        let [a, b] = [0.0, 1.0].map(|x| world.add(free(x, 0.0).damping(2.0, 2.0), circle(0.3)));
        world.join(JointDef::to_world(a, WeldJoint::new()));
        let joint = world.join(JointDef::new(a, b, kind));
        world.run(600);
        assert!(world.is_asleep(a) && world.is_asleep(b), "{kind:?}");
        let def = world.joint(joint).unwrap().def();
        world.set_joint(joint, def.user_data(1)).unwrap();
        assert!(world.is_asleep(a));
        world.apply_impulse(b, Vec2::X).unwrap();
        assert!(!world.is_asleep(a));
    }
}

#[test]
fn every_kind_moves_astride_the_seam_as_it_does_anywhere() {
    for kind in every_kind() {
        let paths = [0.0, 49.6].map(|start| {
            let wrap = geom::Wrap::new(-50.0, 100.0).unwrap();
            let mut world = Simulation::new(Settings::new(Vec2::ZERO).wrap(wrap)).unwrap();
            let a = world.add(free(start, 0.0).velocity(vec2(0.5, 0.0)), rect(0.3, 0.2));
            let b = world.add(free(start + 1.0, 0.0).velocity(vec2(0.0, 1.0)), circle(0.3));
            world.join(JointDef::new(a, b, kind).at(vec2(start + 0.5, 0.0)));
            world.run(180);
            [a, b].map(|body| wrap.offset(vec2(start, 0.0), world.at(body)))
        });
        for (inland, astride) in paths[0].into_iter().zip(paths[1]) {
            assert!(inland.distance(astride) < 0.01, "{kind:?}: {paths:?}");
        }
    }
}

#[test]
fn no_kind_changes_the_momentum_of_a_free_pair() {
    for kind in every_kind() {
        let mut world = world(0.0);
        let a = world.add(
            free(0.0, 0.0).angular_velocity(2.0).mass(3.0),
            rect(0.4, 0.2),
        );
        let b = world.add(
            free(1.0, 0.5).velocity(vec2(1.0, 2.0)).mass(1.0),
            circle(0.3),
        );
        world.join(JointDef::new(a, b, kind).at(vec2(0.6, 0.0)).collide(false));
        let momenta = |world: &Simulation| {
            let each = world.bodies().map(|(_, it)| {
                let linear = it.velocity() * it.mass();
                let own = it.inertia() * it.angular_velocity();
                (linear, own + it.center_of_mass().perp_dot(linear))
            });
            each.reduce(|a, b| (a.0 + b.0, a.1 + b.1)).unwrap()
        };
        let before = momenta(&world);
        world.run(120);
        let after = momenta(&world);
        assert!(before.0.distance(after.0) < 1e-3, "{kind:?}");
        assert!((after.1 - before.1).abs() < 0.05, "{kind:?}");
    }
}

#[test]
fn a_joint_that_is_made_far_apart_closes_without_a_fling() {
    family(30, |dice| {
        let mut world = world(0.0);
        let a = world.add(free(0.0, 0.0), rect(0.5, 0.2));
        let b = world.add(
            free(dice.any(-9.0..9.0), dice.any(-9.0..9.0)),
            rect(0.5, 0.2),
        );
        let kind = dice.pick(&every_kind()[1..5]);
        let joint = world.join(JointDef::new(a, b, kind).anchors(Vec2::X * 0.5, Vec2::X * -0.5));
        world.run(120);
        assert!(world.drift(joint) < 1e-3);
        assert!(top_speed(&world) < 6.0, "{}", top_speed(&world));
    });
}

//! A save in each released format, which must open for good. None is ever written again.

use serde::{Deserialize, Serialize};

use crate::*;

#[derive(Serialize, Deserialize)]
struct Sample {
    world: Simulation,
    hero: Mover,
    /// A ramp of links, a ledge, a belt, a sensor, a sleeping crate, a ball on the belt, a bullet.
    bodies: Vec<BodyId>,
    gone: BodyId,
    /// One of each kind, in the order of `JointKind`.
    joints: Vec<JointId>,
}

fn kinds() -> [JointKind; 7] {
    let angle = Angle::radians;
    let hinge = HingeJoint::new().limits(angle(-1.0), angle(2.0));
    let wheel = WheelJoint::new(Vec2::Y).spring(4.0, 0.7).limits(-0.5, 0.25);
    let motor = MotorJoint::new().linear_motor(vec2(0.0, 0.125), 90.0);
    let motor = motor.linear_spring(vec2(0.5, 0.0), 2.0, 0.25, 30.0);
    [
        DistanceJoint::rope(0.5, 1.0).into(),
        hinge.motor(0.25, 40.0).into(),
        SliderJoint::new(Vec2::X).spring(0.5, 3.0, 0.75).into(),
        WeldJoint::new()
            .linear_spring(6.0, 0.5)
            .angular_spring(5.0, 1.0)
            .into(),
        wheel.motor(-2.0, f32::INFINITY).into(),
        motor.angular_spring(angle(0.5), 1.5, 1.25, 20.0).into(),
        DragJoint::new(vec2(12.0, 11.0), 5.0, 1.0)
            .max_force(500.0)
            .into(),
    ]
}

fn path_of(version: u64) -> String {
    format!(
        "{}/tests/saving/format-{version}.json",
        env!("CARGO_MANIFEST_DIR")
    )
}

fn open(version: u64) -> Sample {
    serde_json::from_str(&std::fs::read_to_string(path_of(version)).unwrap()).unwrap()
}

#[test]
#[ignore = "it is run once for each new version of the format"]
fn write_the_sample_of_a_new_format() {
    let settings = Settings::new(vec2(0.0, -10.0)).wrap(Wrap::new(-50.0, 100.0).unwrap());
    let mut world = Simulation::new(settings.substeps(5).bounce_threshold(0.5)).unwrap();
    let w = &mut world;
    let chain = Chain::new(&[
        vec2(-10.0, 0.0),
        vec2(0.0, 0.0),
        vec2(10.0, 0.0),
        vec2(14.0, 2.0),
    ])
    .unwrap();
    let mut bodies = vec![
        add(
            w,
            fixed(0.0, 0.0),
            ColliderDef::chain(&chain).friction(0.75),
        ),
        add(w, fixed(-5.0, 2.0), rect(2.0, 0.25).one_way(Vec2::Y)),
        add(w, fixed(30.0, -1.0), rect(10.0, 1.0).surface_speed(1.5)),
        add(w, fixed(3.0, 1.0), circle(1.0).sensor().user_data(u64::MAX)),
        add(
            w,
            free(3.0, 0.5).user_data(77).damping(0.25, 0.5),
            rect(0.5, 0.5).density(3.0),
        ),
        add(
            w,
            free(30.0, 0.5).mass(4.0).never_sleeping(),
            circle(0.5).rolling_resistance(0.125).restitution(0.25),
        ),
    ];
    let joints: Vec<JointId> = (0..7_u8)
        .zip(kinds())
        .map(|(i, kind)| {
            let x = 2.0 * f32::from(i);
            let a = w.add_body(fixed(x, 11.0)).unwrap();
            let b = add(w, free(x, 10.0), circle(0.25));
            let def = if i == 6 {
                JointDef::to_world(b, kind)
            } else {
                JointDef::new(a, b, kind)
            };
            w.add_joint(def.user_data(i.into()).breaking_force(1000.0))
                .unwrap()
        })
        .collect();
    let gone = add(w, free(-8.0, 0.5), circle(0.5));
    let def =
        MoverDef::new(Shape::capsule(-0.5 * Vec2::Y, 0.5 * Vec2::Y, 0.25).unwrap()).user_data(9);
    let mut hero = Mover::new(w, def, vec2(-5.0, 3.5)).unwrap();
    for step in 0..90 {
        if step == 89 {
            bodies.push(add(
                w,
                free(-30.0, 20.0)
                    .bullet()
                    .gravity_scale(0.0)
                    .velocity(vec2(-120.0, 0.0)),
                circle(0.125),
            ));
            let def = JointDef::to_world(bodies[5], WeldJoint::new())
                .breaking_force(0.001)
                .user_data(13);
            w.add_joint(def).unwrap();
        }
        hero.update(w, hero.velocity() + w.gravity() * DT, DT)
            .unwrap();
        w.step(DT).unwrap();
    }
    w.set_body_pair_ignored(bodies[5], bodies[6], true).unwrap();
    w.remove_body(gone);
    let json = serde_json::to_value(Sample {
        world,
        hero,
        bodies,
        gone,
        joints,
    })
    .unwrap();
    let file = std::fs::File::create_new(path_of(json["world"]["version"].as_u64().unwrap()));
    serde_json::to_writer_pretty(file.unwrap(), &json).unwrap();
}

#[test]
fn format_1_opens_with_all_that_it_held() {
    let sample = open(1);
    let Sample { world, hero, .. } = &sample;
    assert_eq!(world.wrap(), Wrap::new(-50.0, 100.0).unwrap());
    assert_eq!((world.gravity(), world.substeps()), (vec2(0.0, -10.0), 5));
    assert_eq!(
        (world.bounce_threshold(), world.bodies().count()),
        (0.5, 22)
    );
    assert!(world.body(sample.gone).is_none());

    let [ramp, ledge, belt, sensor, chest, ball, bullet] = sample.bodies[..].try_into().unwrap();
    let collider = |body| {
        world
            .collider(world.colliders_of(body).next().unwrap())
            .unwrap()
    };
    let body = |id| world.body(id).unwrap();
    assert_eq!(
        (collider(ramp).shapes().count(), collider(ramp).friction()),
        (3, 0.75)
    );
    assert_eq!(collider(ledge).one_way(), Some(Vec2::Y));
    assert_eq!(collider(belt).surface_speed(), 1.5);
    assert!(collider(sensor).is_sensor() && collider(sensor).user_data() == u64::MAX);
    assert_eq!(collider(ball).rolling_resistance(), 0.125);
    assert_eq!(collider(ball).restitution(), 0.25);
    assert_eq!(
        (body(ball).fixed_mass(), body(ball).can_sleep()),
        (Some(4.0), false)
    );
    assert!(body(chest).is_asleep() && body(chest).user_data() == 77);
    assert_eq!(
        (body(chest).linear_damping(), body(chest).angular_damping()),
        (0.25, 0.5)
    );
    assert!((body(chest).mass() - 3.0).abs() < 1e-5);
    assert!(body(chest).position().distance(vec2(3.0, 0.5)) < 0.01);
    assert!(body(bullet).is_bullet() && body(bullet).velocity() == vec2(-120.0, 0.0));
    assert!(world.is_body_pair_ignored(ball, bullet));

    let support: f32 = world.contacts_of(chest).map(|it| it.normal_force()).sum();
    assert!((support - 30.0).abs() < 0.1, "{support}");
    assert!(matches!(world.events(), [.., Event::Broke(it)] if it.user_data == 13));
    assert_eq!(sample.joints.len(), kinds().len());
    for ((&id, kind), number) in sample.joints.iter().zip(kinds()).zip(0..) {
        let joint = world.joint(id).unwrap();
        assert_eq!((*joint.kind(), joint.user_data()), (kind, number));
        assert_eq!(joint.breaking_force(), 1000.0);
        assert!(joint.force().length() > 0.5);
    }
    assert_eq!(hero.ground().unwrap().party.body, ledge);
    assert_eq!(body(hero.body()).user_data(), 9);
}

#[test]
fn format_1_goes_on_from_where_it_was() {
    let mut sample = open(1);
    let (world, hero) = (&mut sample.world, &mut sample.hero);
    let stood_at = hero.position();
    let mut events = Vec::new();
    for _ in 0..30 {
        hero.update(world, hero.velocity() + world.gravity() * DT, DT)
            .unwrap();
        world.step(DT).unwrap();
        events.extend_from_slice(world.events());
    }
    // Only the touch of the body that was removed just before the save.
    let [Event::Ended(touch)] = events[..] else {
        panic!("{events:?}");
    };
    assert!(touch.parties.iter().any(|it| it.body == sample.gone));
    assert!(hero.is_grounded() && hero.position().distance(stood_at) < 0.001);
    assert!(world.body(sample.bodies[4]).unwrap().is_asleep());
    // It has crossed the seam.
    let bullet = world.body(sample.bodies[6]).unwrap();
    assert!(bullet.position().distance(vec2(8.0, 20.0)) < 0.01);
    // The slot of the removed body is the next to be used.
    let next = world.add_body(free(0.0, 30.0)).unwrap();
    assert_eq!(next.to_bits(), sample.gone.to_bits() + (2 << 32));
}

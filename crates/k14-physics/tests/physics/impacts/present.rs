//! The present contacts of a body.

use std::collections::BTreeSet;

use crate::*;

#[test]
fn a_resting_box_reads_its_weight_from_either_side_awake_or_asleep() {
    family(16, |dice| {
        let mut world = world(10.0);
        dice.pick(&Built::ALL).add_to(&mut world, &flat(4.0), 0.6);
        let body = world.add(free(dice.pick(&[2.0, 0.1]), 0.5).mass(3.0), rect(0.5, 0.5));
        for is_asleep in [false, true] {
            world.run(25);
            assert_eq!(world.is_asleep(body), is_asleep);
            let force: Vec2 = world.contacts_of(body).map(|it| it.force()).sum();
            assert!(force.distance(vec2(0.0, 30.0)) < 0.1, "{force}");
            assert_near(world.touches().map(|it| it.impulse).sum(), 30.0 * DT, 0.01);
            for contact in world.contacts_of(body) {
                let [own, ground] = contact.parties;
                assert!(own.body == body && contact.normal.distance(-Vec2::Y) < 1e-3);
                for point in contact.points() {
                    assert!(point.point.y.abs() < 0.005 && point.separation.abs() < 0.005);
                    assert!((point.point.x - world.at(body).x).abs() < 0.51);
                }
                assert!(world.contacts_of(ground.body).any(|it| {
                    it.parties == [ground, own]
                        && it.normal == -contact.normal
                        && it.force() == -contact.force()
                }));
            }
        }
    });
}

#[test]
fn friction_on_a_slope_points_uphill() {
    let mut world = world(10.0);
    let slope = Pose::new(Vec2::ZERO, Angle::radians(0.3));
    world.add(BodyDef::new(BodyKind::Static, slope), rect(5.0, 0.5));
    let def = BodyDef::new(BodyKind::Dynamic, slope * Pose::at(0.0, 1.0));
    let body = world.add(def.mass(3.0), rect(0.5, 0.5));
    world.run(25);
    let contact = world.contacts_of(body).next().unwrap();
    let uphill = slope.rotation.x_axis();
    let friction: Vec2 = contact.points().iter().map(|it| it.friction_force).sum();
    assert!(
        friction.distance(uphill * 30.0 * uphill.y) < 0.1,
        "{friction}"
    );
    assert_near(contact.normal_force(), 30.0 * uphill.x, 0.1);
}

#[test]
fn an_edit_that_ends_a_contact_shows_at_once() {
    type Edit = fn(&mut Simulation, [BodyId; 2], ColliderId);
    let edits: [(Edit, usize); 8] = [
        (
            |world, [ground, _], _| assert!(world.remove_body(ground)),
            0,
        ),
        (|world, [_, body], _| assert!(world.remove_body(body)), 0),
        (
            |world, [_, body], _| world.set_pose(body, vec2(0.0, 0.6)).unwrap(),
            0,
        ),
        (
            |world, [a, b], _| world.set_body_pair_ignored(a, b, true).unwrap(),
            0,
        ),
        (
            |world, _, id| {
                world
                    .set_filter(id, Categories::NONE, Categories::ALL)
                    .unwrap()
            },
            0,
        ),
        (
            |world, _, id| world.set_shape(id, Shape::circle(0.2).unwrap()).unwrap(),
            0,
        ),
        (
            |world, [_, body], _| world.set_pose(body, vec2(1.0, 0.5)).unwrap(),
            1,
        ),
        (|world, _, id| world.set_friction(id, 0.1).unwrap(), 1),
    ];
    for (rank, (edit, left)) in edits.into_iter().enumerate() {
        let mut world = world(10.0);
        let ground = world.add(fixed(0.0, -1.0), rect(5.0, 1.0));
        let body = world.add(free(0.0, 0.5), circle(0.5));
        world.run(60);
        let collider = world.colliders_of(ground).next().unwrap();
        edit(&mut world, [ground, body], collider);
        assert_eq!(world.contacts_of(ground).count(), left, "edit {rank}");
        assert_eq!(world.contacts_of(body).count(), left, "edit {rank}");
        for contact in world.contacts_of(body) {
            assert_near(contact.points()[0].point.x, world.at(body).x, 1e-4);
        }
    }
}

#[test]
fn each_body_lists_just_the_touches_that_name_it() {
    family(4, |dice| {
        let mut world = on_ground();
        for _ in 0..40 {
            let shape = dice.pick(&[rect(0.4, 0.3), circle(0.4), circle(0.6).sensor()]);
            world.add(free(dice.any(-3.0..3.0), dice.any(0.5..8.0)), shape);
        }
        for _ in 0..20 {
            world.run(10);
            let pairs = world
                .touches()
                .map(|it| it.parties.map(|party| party.collider));
            let expected: BTreeSet<_> = pairs.flat_map(|[a, b]| [[a, b], [b, a]]).collect();
            let contacts = world.bodies().flat_map(|(id, _)| world.contacts_of(id));
            let found = contacts.map(|it| it.parties.map(|party| party.collider));
            assert_eq!(found.collect::<BTreeSet<_>>(), expected);
        }
    });
}

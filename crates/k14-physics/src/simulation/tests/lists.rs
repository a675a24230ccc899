//! The lists of what is awake and what is near, against a search of everything.

use fastrand::Rng;
use k14_geom::{Angle, Pose, Shape, Wrap, distance};

use super::{DT, add, square};
use crate::settings::CONTACT_MARGIN;
use crate::*;

fn spread(rng: &mut Rng, reach: f32) -> f32 {
    (2.0 * rng.f32() - 1.0) * reach
}

fn any_collider(rng: &mut Rng) -> ColliderDef {
    let offset = vec2(spread(rng, 0.4), 0.0);
    let size = 0.15 + 0.4 * rng.f32();
    let def = match rng.u8(..3) {
        0 => square(size, offset),
        1 => ColliderDef::new(Shape::capsule(offset, offset, size).unwrap()),
        _ => ColliderDef::new(Shape::capsule(offset, Vec2::Y * size, 0.15).unwrap()),
    };
    let density = [1.0, 1.0, 1.0, 200.0][rng.usize(..4)];
    def.density(density)
        .restitution(0.5 * f32::from(rng.u8(..5) == 0))
}

fn edit(world: &mut Simulation, rng: &mut Rng) {
    let ids: Vec<BodyId> = world.bodies().map(|(id, _)| id).skip(1).collect();
    let at = vec2(spread(rng, 10.0), 2.0 + spread(rng, 1.5));
    let pose = Pose::new(at, Angle::radians(spread(rng, 3.0)));
    if ids.len() < 25 {
        let def = BodyDef::new(BodyKind::Dynamic, pose).damping(0.5, 3.0);
        add(world, def, any_collider(rng));
        return;
    }
    let [a, b] = [(); 2].map(|()| ids[rng.usize(..ids.len())]);
    let kinds = [BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic];
    let collider = world.colliders_of(a).next();
    // Some of these are refused, which is as good a test.
    match rng.u8(..10) {
        0 => _ = world.remove_body(a),
        1 => _ = world.set_pose(a, pose),
        2 => _ = world.set_kind(a, kinds[rng.usize(..3)]),
        3 => _ = world.set_velocity(a, vec2(spread(rng, 8.0), 0.0)),
        4 => {
            _ = world.set_velocity(a, Vec2::ZERO);
            _ = world.set_angular_velocity(a, 0.0);
        }
        5 => _ = world.set_angular_velocity(a, spread(rng, 20.0)),
        6 => _ = world.add_collider(a, any_collider(rng)),
        7 => _ = collider.map(|it| world.remove_collider(it)),
        8 => _ = world.add_joint(JointDef::rope(a, b, 0.0, 4.5)),
        _ => _ = world.wake(a),
    }
}

/// As they must be when the solver starts. Returns how many contacts it missed none of.
fn check(world: &Simulation) -> usize {
    let mut world = world.clone();
    world.prepare_to_solve(DT);
    let (scene, contacts) = (&world.scene, &world.contacts);
    let moves = |bodies: [u32; 2]| bodies.iter().any(|&it| scene.bodies[it].is_moving());
    let sleeps = |bodies: [u32; 2]| bodies.iter().any(|&it| scene.bodies[it].is_asleep());

    let moving = scene.bodies.iter().filter(|(_, it)| it.is_moving());
    assert!(
        moving
            .map(|it| it.0)
            .eq(scene.awake_bodies().map(|it| it.0))
    );
    let joints = scene.joints.iter();
    let moving = joints.filter(|(_, it)| moves(it.body_indices()));
    assert!(
        moving
            .map(|it| it.0)
            .eq(scene.awake_joints().map(|it| it.0))
    );
    assert!(
        !scene
            .awake_joints()
            .any(|(_, it)| sleeps(it.body_indices()))
    );
    for contact in &contacts.list {
        assert!(moves(contact.bodies));
        assert!(!(contact.is_solid() && sleeps(contact.bodies)));
    }
    world.solver.solve(&mut world.scene, &mut world.contacts);
    let (scene, contacts) = (&world.scene, &world.contacts);
    let solid = contacts.list.iter().filter(|it| it.is_solid());
    let joined = scene.awake_joints().map(|(_, it)| it.body_indices());
    for bodies in solid.map(|it| it.bodies).chain(joined) {
        let [a, b] = bodies.map(|it| &scene.bodies[it]);
        assert!(a.refinement == b.refinement || !a.is_dynamic() || !b.is_dynamic());
    }
    let bouncy = contacts.list.iter().filter(|it| it.restitution > 0.0);
    assert_eq!(bouncy.count(), contacts.bouncy_count);

    let proxies: Vec<u32> = scene.broadphase.proxies.iter().map(|it| it.0).collect();
    let mut near = 0;
    for (rank, &a) in proxies.iter().enumerate() {
        for &b in &proxies[..rank] {
            let bodies = scene.bodies_of([a, b]);
            let [pose_a, pose_b] = bodies.map(|it| scene.bodies[it].pose());
            let pose_b = pose_b.translated(scene.shift_between([a, b]));
            let [shape_a, shape_b] = [a, b].map(|it| scene.piece(it).shape());
            if bodies.iter().any(|&it| scene.awake.bodies.contains(it))
                && scene.may_touch([a, b])
                && distance(shape_a, pose_a, shape_b, pose_b) < 0.99 * CONTACT_MARGIN
            {
                assert!(contacts.find([a, b]).is_some(), "{a} {b}");
                near += 1;
            }
        }
    }
    near
}

#[test]
fn the_lists_hold_all_that_moves_and_nothing_else() {
    let (mut near, mut sleepers) = (0, 0);
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let wrap = [Wrap::NONE, Wrap::new(-10.0, 20.0).unwrap()][seed as usize % 2];
        let mut world = Simulation::new(Settings::new(vec2(0.0, -10.0)).wrap(wrap)).unwrap();
        let ground = BodyDef::new(BodyKind::Static, Vec2::ZERO);
        let ground = world.add_body(ground).unwrap();
        for x in -10..10i8 {
            let tile = square(0.5, vec2(x.into(), -0.5));
            world.add_collider(ground, tile).unwrap();
        }
        for step in 0..1000 {
            // Most come just after a look for islands, before any that fell asleep is parked.
            let is_due = step < 25 || rng.u8(..if step % 8 == 0 { 3 } else { 60 }) == 0;
            for _ in 0..rng.u8(1..4) * u8::from(is_due) {
                edit(&mut world, rng);
            }
            near += check(&world);
            world.step(DT).unwrap();
            sleepers += world.bodies().filter(|(_, it)| it.is_asleep()).count();
        }
    }
    assert!(near > 20_000 && sleepers > 20_000, "{near} {sleepers}");
}

/// A query brings a tree's upkeep forward, and so changes its shape.
#[test]
fn asking_questions_changes_no_result() {
    for wrap in [Wrap::NONE, Wrap::new(-10.0, 20.0).unwrap()] {
        let rng = &mut Rng::with_seed(1);
        let mut world = Simulation::new(Settings::new(Vec2::ZERO).wrap(wrap)).unwrap();
        for _ in 0..400 {
            let at = vec2(spread(rng, 10.0), spread(rng, 15.0));
            let velocity = vec2(spread(rng, 20.0), -at.y);
            let def = BodyDef::new(BodyKind::Dynamic, at).velocity(velocity);
            add(&mut world, def, any_collider(rng));
        }
        let mut asked = world.clone();
        for _ in 0..60 {
            assert!(!asked.broadphase_hierarchy().is_empty());
            asked.step(DT).unwrap();
            world.step(DT).unwrap();
            assert_eq!(asked.events(), world.events());
        }
        let poses = |world: &Simulation| world.bodies().map(|it| it.1.pose()).collect::<Vec<_>>();
        assert_eq!(poses(&asked), poses(&world));
    }
}

#[test]
fn a_platform_that_starts_just_as_its_load_falls_asleep_wakes_it() {
    let mut world = Simulation::new(Settings::new(vec2(0.0, -10.0))).unwrap();
    let [platform, load] =
        [(BodyKind::Kinematic, 0.0), (BodyKind::Dynamic, 1.0)].map(|(kind, y)| {
            add(
                &mut world,
                BodyDef::new(kind, Vec2::Y * y),
                square(0.5, Vec2::ZERO),
            )
        });
    while !world.body(load).unwrap().is_asleep() {
        world.step(DT).unwrap();
    }
    world.set_velocity(platform, Vec2::Y).unwrap();
    world.step(DT).unwrap();
    assert!(world.body(load).unwrap().velocity().y > 0.9);
}

//! Determinism, with the instruction set chosen.

use k14_geom::{Angle, Chain, Shape, vec2};

use crate::simd::Level;
use crate::*;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// A heap large enough for every parallel path, with joints, bounces, bullets and a body that
/// overflows the colours.
fn heap() -> Outcome<Simulation> {
    let mut simulation = Simulation::new(Settings::new(vec2(0.0, -10.0)))?;

    let mut add = |def: BodyDef, collider: ColliderDef| {
        let body = simulation.add_body(def)?;
        simulation.add_collider(body, collider).map(|_| body)
    };
    let bowl = Chain::new(&[
        vec2(-31.0, 40.0),
        vec2(-31.0, 0.0),
        vec2(31.0, 0.0),
        vec2(31.0, 40.0),
    ])?;
    add(
        BodyDef::new(BodyKind::Static, Vec2::ZERO),
        ColliderDef::chain(&bowl),
    )?;
    add(
        BodyDef::new(BodyKind::Dynamic, vec2(0.0, 0.5)),
        ColliderDef::new(Shape::rect(vec2(30.0, 0.5))?),
    )?;
    let mut heap = Vec::new();
    for i in 0..1800u16 {
        let at = vec2(
            f32::from(i % 60) - 29.6 + 0.01 * f32::from(i / 60),
            1.5 + f32::from(i / 60),
        );
        let shape = if i % 7 == 0 {
            Shape::circle(0.5)?
        } else {
            Shape::rect(Vec2::splat(0.5))?
        };
        heap.push(add(
            BodyDef::new(BodyKind::Dynamic, at),
            ColliderDef::new(shape).restitution(f32::from(i % 3) * 0.2),
        )?);
    }
    for i in 0..20u8 {
        let def = BodyDef::new(BodyKind::Dynamic, vec2(f32::from(i), 35.0))
            .velocity(vec2(20.0, -200.0))
            .bullet();
        add(def, ColliderDef::new(Shape::circle(0.1)?).density(30.0))?;
    }
    for pair in heap[1500..1560].windows(2) {
        simulation.add_joint(
            JointDef::rope(pair[0], pair[1], 0.9, 1.0).anchors(vec2(0.0, 0.1), vec2(0.0, 0.1)),
        )?;
    }
    Ok(simulation)
}

/// Chains of every kind of joint, with enough links for the parallel paths, and a hub that overflows
/// the colours. Some break.
fn linkages() -> Outcome<Simulation> {
    let mut simulation = Simulation::new(Settings::new(vec2(0.0, -10.0)))?;
    let turn = Angle::radians(0.3);
    let kinds: [JointKind; 9] = [
        HingeJoint::new().into(),
        HingeJoint::new().limits(-turn, turn).motor(1.0, 3.0).into(),
        HingeJoint::new().spring(turn, 2.0, 0.3).into(),
        SliderJoint::new(vec2(1.0, 2.0))
            .limits(-0.1, 0.1)
            .motor(0.5, 9.0)
            .into(),
        WeldJoint::new().into(),
        WeldJoint::new().angular_spring(5.0, 0.5).into(),
        WheelJoint::new(Vec2::Y)
            .spring(4.0, 0.7)
            .motor(3.0, 1.0)
            .into(),
        MotorJoint::new()
            .linear_spring(Vec2::X, 3.0, 1.0, 50.0)
            .angular_motor(1.0, 2.0)
            .into(),
        DragJoint::new(Vec2::Y, 4.0, 1.0).max_force(80.0).into(),
    ];
    let hub = simulation.add_body(BodyDef::new(BodyKind::Dynamic, vec2(0.0, 5.0)))?;
    simulation.add_collider(hub, ColliderDef::new(Shape::circle(2.0)?))?;
    let mut last = hub;
    for i in 0..4000u16 {
        let (chain, link) = (i / 5, i % 5);
        let at = vec2(f32::from(link), -0.01 * f32::from(chain));
        let def = BodyDef::new(BodyKind::Dynamic, at).angular_velocity(f32::from(i % 7));
        let body = simulation.add_body(def)?;
        let collider = ColliderDef::new(Shape::rect(vec2(0.4, 0.2))?).mask(Categories::NONE);
        simulation.add_collider(body, collider)?;
        let kind = kinds[usize::from(i) % kinds.len()];
        let def = match (chain, link) {
            (..40, 0) => JointDef::hinge(hub, body, at),
            (_, 0) => JointDef::to_world(body, kind),
            _ => JointDef::new(last, body, kind).at(at - 0.5 * Vec2::X),
        };
        simulation.add_joint(def.breaking_force(if i % 11 == 0 { 8.0 } else { f32::INFINITY }))?;
        last = body;
    }
    Ok(simulation)
}

fn digest(mut simulation: Simulation, threads: usize, level: Level) -> Outcome<u64> {
    simulation.scene.level = level;
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()?;
    for _ in 0..25 {
        pool.install(|| simulation.step(1.0 / 60.0))?;
    }
    let state = simulation.bodies().flat_map(|(_, body)| {
        [
            body.position().x,
            body.position().y,
            body.angular_velocity(),
        ]
    });
    Ok(state.fold(0, |digest: u64, value| {
        digest.wrapping_mul(31).wrapping_add(value.to_bits().into())
    }))
}

/// The value is pinned, so debug, release and other processors are all held to the same bits.
fn assert_pinned(scene: fn() -> Outcome<Simulation>, pinned: u64) {
    for (threads, level) in [
        (1, Level::baseline()),
        (1, Level::new()),
        (2, Level::new()),
        (8, Level::new()),
    ] {
        assert_eq!(
            digest(scene().unwrap(), threads, level).unwrap(),
            pinned,
            "{threads} threads, {level:?}"
        );
    }
}

#[test]
fn the_bits_are_the_same_on_any_thread_count_and_instruction_set() {
    assert_pinned(heap, 123_571_226_252_872_451);
}

#[test]
fn so_are_those_of_every_kind_of_joint() {
    assert_pinned(linkages, 12_658_669_879_920_536_724);
}

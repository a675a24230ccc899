//! Determinism, with the instruction set chosen.

use k14_geom::{Chain, Shape, vec2};

use crate::simd::Level;
use crate::*;

/// A heap large enough for every parallel path, with joints, bounces, bullets and a body that
/// overflows the colours.
fn digest(threads: usize, level: Level) -> Result<u64, Box<dyn std::error::Error>> {
    let mut simulation = Simulation::new(Settings::new(vec2(0.0, -10.0)))?;
    simulation.scene.level = level;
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
#[test]
fn the_bits_are_the_same_on_any_thread_count_and_instruction_set() {
    for (threads, level) in [
        (1, Level::baseline()),
        (1, Level::new()),
        (2, Level::new()),
        (8, Level::new()),
    ] {
        assert_eq!(
            digest(threads, level).unwrap(),
            7_895_751_002_687_893_576,
            "{threads} threads, {level:?}"
        );
    }
}

//! Saving and loading, which need the `serde` feature.

mod damaged;
mod forged;
// It uses none of the engine's types, so the tests can take a save apart with it.
#[path = "../../src/save/format_1/mod.rs"]
#[allow(dead_code, unused_imports, reason = "they take no mover apart")]
mod format_1;
mod futures;
mod play;
mod stored;

use fastrand::Rng;
use k14_physics::geom::{Angle, Chain, Outline, Pose, Shape, Wrap};
use k14_physics::*;
use play::Play;

const DT: f32 = 1.0 / 60.0;
/// The magic, the version, the checksum and the length.
const HEADER_LENGTH: usize = 20;

fn fixed(x: f32, y: f32) -> BodyDef {
    BodyDef::new(BodyKind::Static, vec2(x, y))
}

fn free(x: f32, y: f32) -> BodyDef {
    BodyDef::new(BodyKind::Dynamic, vec2(x, y))
}

fn circle(radius: f32) -> ColliderDef {
    ColliderDef::new(Shape::circle(radius).unwrap())
}

fn rect(half_x: f32, half_y: f32) -> ColliderDef {
    ColliderDef::new(Shape::rect(vec2(half_x, half_y)).unwrap())
}

fn add(world: &mut Simulation, body: BodyDef, collider: ColliderDef) -> BodyId {
    let body = world.add_body(body).unwrap();
    world.add_collider(body, collider).unwrap();
    body
}

fn checksum(version: u32, data: &[u8]) -> u32 {
    crc32fast::hash(&[&version.to_le_bytes(), data].concat())
}

/// Any data, under a header that is right for it, as docs/formats.md lays that out.
fn sealed(version: u32, data: &[u8]) -> Vec<u8> {
    let [version, checksum] = [version, checksum(version, data)].map(u32::to_le_bytes);
    let length = (data.len() as u64).to_le_bytes();
    [b"K14P".as_slice(), &version, &checksum, &length, data].concat()
}

/// Runs a test for each seed, and names those that fail. The environment can make it a long one.
fn for_seeds(count: u64, test: impl Fn(u64)) {
    let setting = |name, usual| std::env::var(name).map_or(usual, |it| it.parse().unwrap());
    let count = count * setting("K14_FAMILY_FACTOR", 1);
    let first = setting("K14_FAMILY_SEED", 0);
    let fails = |&seed: &u64| {
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| test(seed))).is_err()
    };
    let failed: Vec<u64> = (first..first + count).filter(fails).take(5).collect();
    assert!(failed.is_empty(), "seeds {failed:?} of {count} fail");
}

//! The tests that need to see inside a simulation; the rest are in `tests/`.

mod bits;
mod lists;
mod work;

use k14_geom::Shape;

use crate::*;

const DT: f32 = 1.0 / 60.0;

fn add(world: &mut Simulation, body: BodyDef, collider: ColliderDef) -> BodyId {
    let body = world.add_body(body).unwrap();
    world.add_collider(body, collider).unwrap();
    body
}

fn square(half: f32, center: Vec2) -> ColliderDef {
    let shape = Shape::rect(Vec2::splat(half)).unwrap();
    ColliderDef::new(shape.transformed(center.into()).unwrap())
}

//! What release 2 added.

mod behaviours;
mod bodies;
mod frames;
mod geom;
mod joints;
mod levels;
mod movers;
mod simulation;
mod world;

use k14_geom::{Outline, Shape, Vec2, vec2};
use k14_physics::{BodyDef, BodyId, BodyKind, ColliderDef, ColliderId, Settings, Simulation};

const DT: f32 = 1.0 / 60.0;

fn near_point(found: Vec2, x: f32, y: f32) -> bool {
    crate::near(found.x, x) && crate::near(found.y, y)
}

/// A rectangle, anticlockwise from its bottom left corner.
fn corners(left: f32, bottom: f32, right: f32, top: f32) -> [Vec2; 4] {
    [(left, bottom), (right, bottom), (right, top), (left, top)].map(Vec2::from)
}

fn slab(left: f32, bottom: f32, right: f32, top: f32) -> Outline {
    Outline::new(&corners(left, bottom, right, top)).unwrap()
}

fn disc() -> Shape {
    Shape::circle(0.5).unwrap()
}

fn block() -> Shape {
    Shape::rect(Vec2::splat(0.5)).unwrap()
}

fn free(x: f32, y: f32) -> BodyDef {
    BodyDef::new(BodyKind::Dynamic, vec2(x, y))
}

fn fixed(x: f32, y: f32) -> BodyDef {
    BodyDef::new(BodyKind::Static, vec2(x, y))
}

fn add(world: &mut Simulation, def: BodyDef, shape: Shape) -> (BodyId, ColliderId) {
    let body = world.add_body(def).unwrap();
    let collider = world.add_collider(body, ColliderDef::new(shape));
    (body, collider.unwrap())
}

/// Gravity of 10, and a floor at y = 0.
fn room() -> (Simulation, BodyId) {
    let mut world = Simulation::new(Settings::new(vec2(0.0, -10.0))).unwrap();
    let floor = Shape::rect(vec2(20.0, 1.0)).unwrap();
    let (floor, _) = add(&mut world, fixed(0.0, -1.0), floor);
    (world, floor)
}

/// Some of everything that level format 2 has, and nothing that harms a ship which waits.
const WORKS: &str = "format = 2\nname = 'Works'\nauthor = 'Me'\nace = 2\nproof = 'win.k14r'\ndark = 9\ntheme = 'quarry'
gravity = 1\nfuel = 99.5\nsurface = [[0, 0], [60, 0]]
kind = [{name = 'x', script = 'x.rhai', radius = 1, colour = '#010203'}]
rock = [
  {id = 'plug', outline = [[50, 0], [52, 0], [52, 2], [50, 2]], brittle = true},
  {outline = [[40, 9], [42, 9], [42, 10], [40, 10]], path = [[0, 3]], spin = 30},
  {id = 'flap', outline = [[30, 9], [32, 9], [32, 10], [30, 10]], loose = true},
]
entity = [
  {kind = 'ship', at = [15, 4]}, {kind = 'orb', on = [15, 0]}, {kind = 'x', at = [2, 9]},
  {kind = 'crate', id = 'box', at = [22, 4], mass = 2}, {kind = 'turret', on = [58, 0], range = 3},
  {kind = 'door', id = 'gate', outline = [[45, 0], [46, 0], [46, 2]], slide = [0, 2]},
  {kind = 'plate', on = [35, 0], opens = 'gate', needs = 3},
]
joint = [{kind = 'rope', a = 'box', to = [22, 7]}, {id = 'pin', kind = 'hinge', a = 'flap'}]
wind = [{outline = [[5, 5], [8, 5], [8, 8], [5, 8]], push = [0, 2], on_for = 1, off_for = 2, delay = 0.5}]
plan = [{do = 'fly', to = [20, 9]}]";

fn works() -> k14_game::Level {
    k14_game::Level::parse_with(WORKS, |_| Ok::<_, String>("fn step() {}".into())).unwrap()
}

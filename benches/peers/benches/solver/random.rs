//! Random scenes in a closed room: how many of them each engine gets wrong.

use std::ops::Range;

use fastrand::Rng;
use k14_benches::scenes::{Part, Plan, Rod, Scene};
use k14_geom::{Angle, Shape, Vec2, penetration, vec2};
use k14_physics::BodyKind;

use crate::engines::{BUILDERS, Builder, Engine};
use crate::figure::print_figures;

const SCENES: u64 = 500;
const STEPS: usize = 300;
/// The room is a square, twice this wide in metres, with its floor at zero and walls 1 m thick.
const HALF_WIDTH: f32 = 6.0;
/// Energy gained is a fault beyond this part of what there was.
const GAIN: f32 = 0.02;
/// An overlap is a fault if it is this deep, in metres, in each of the last so many steps.
const DEEP: f32 = 0.05;
const LASTING_STEPS: usize = 30;

fn any(rng: &mut Rng, range: Range<f32>) -> f32 {
    range.start + (range.end - range.start) * rng.f32()
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn shape_of(plan: &Plan) -> Shape {
    plan.parts[0].shapes().unwrap().remove(0)
}

/// The room is the first body. Nothing spins at the start.
fn scene(rng: &mut Rng) -> Scene {
    let wall = |side: Vec2| {
        let half = side.abs() * 0.5 + side.perp().abs() * (HALF_WIDTH + 1.0);
        Part::Rect(side * (HALF_WIDTH + 0.5), half)
    };
    let room = Plan {
        parts: Vec::from([Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(wall)),
        ..Plan::new(BodyKind::Static, Vec2::Y * HALF_WIDTH, Part::Circle(1.0))
    };
    let densest = pick(rng, &[1.0, 10.0, 1000.0]);
    let fastest = pick(rng, &[1.0, 10.0, 60.0]);
    let bounciest = pick(rng, &[0.0, 0.5, 1.0]);
    let mut bodies = vec![room];
    for i in 0..rng.u8(2..=30) {
        let place = vec2(f32::from(i % 5) - 2.0, f32::from(i / 5) + 0.6) * 1.85;
        let half = vec2(any(rng, 0.15..0.75), any(rng, 0.1..0.4));
        let part = pick(rng, &[Part::Circle(half.y), Part::Rect(Vec2::ZERO, half)]);
        bodies.push(Plan {
            angle: Angle::degrees(any(rng, 0.0..360.0)),
            velocity: vec2(any(rng, -1.0..1.0), any(rng, -1.0..1.0)) * fastest,
            density: pick(rng, &[1.0, 1.0, densest]),
            friction: rng.f32(),
            restitution: pick(rng, &[0.0, bounciest]),
            ..Plan::new(BodyKind::Dynamic, place, part)
        });
    }
    let rods = (2..bodies.len().min(pick(rng, &[0, 0, 5, 12]))).map(|b| Rod {
        a: b - 1,
        b,
        length: bodies[b - 1].position.distance(bodies[b].position),
    });
    Scene {
        gravity: 10.0,
        rods: rods.collect(),
        bodies,
        ..Scene::default()
    }
}

/// Spin is left out, so this is never more than the whole, and at the start it is the whole.
fn energy(scene: &Scene, engine: &dyn Engine) -> f32 {
    let of_body = |(body, plan): (usize, &Plan)| {
        let height = engine.position(body).y;
        let per_kilogram = 0.5 * engine.velocity(body).length_squared() + scene.gravity * height;
        plan.density * shape_of(plan).area() * per_kilogram
    };
    scene.bodies.iter().enumerate().skip(1).map(of_body).sum()
}

/// Pairs that a rod joins are left out, since Box2D lets them pass through each other.
fn deep_pairs(scene: &Scene, engine: &dyn Engine) -> Vec<[usize; 2]> {
    let is_joined = |[a, b]: [usize; 2]| scene.rods.iter().any(|rod| [rod.a, rod.b] == [a, b]);
    let is_deep = |[a, b]: [usize; 2]| {
        let shape = shape_of(&scene.bodies[b]);
        scene.bodies[a].parts.iter().any(|part| {
            let part = part.shapes().unwrap().remove(0);
            penetration(&part, engine.pose(a), &shape, engine.pose(b))
                .is_some_and(|sunk| sunk.depth > DEEP)
        })
    };
    (0..scene.bodies.len())
        .flat_map(|b| (0..b).map(move |a| [a, b]))
        .filter(|&pair| !is_joined(pair) && is_deep(pair))
        .collect()
}

/// Whether it gained energy, lost a body, and left an overlap.
fn faults(scene: &Scene, build: Builder) -> [bool; 3] {
    let mut engine = build(scene);
    let start = energy(scene, &*engine);
    let mut has_gained = false;
    let mut lasting: Option<Vec<[usize; 2]>> = None;
    for steps_left in (0..STEPS).rev() {
        engine.step();
        has_gained |= energy(scene, &*engine) > (1.0 + GAIN) * start;
        if steps_left < LASTING_STEPS {
            let now = deep_pairs(scene, &*engine);
            let lasting = lasting.get_or_insert_with(|| now.clone());
            lasting.retain(|pair| now.contains(pair));
        }
    }
    let is_inside = |body| {
        let from_middle = engine.position(body) - engine.position(0);
        from_middle.abs().cmplt(Vec2::splat(HALF_WIDTH + 1.0)).all()
    };
    [
        has_gained,
        !(1..scene.bodies.len()).all(is_inside),
        lasting.is_some_and(|pairs| !pairs.is_empty()),
    ]
}

pub fn report() {
    println!("\nOf {SCENES} random scenes, those in which");
    let mut counts = [[0.0; 3]; 3];
    for seed in 0..SCENES {
        let scene = scene(&mut Rng::with_seed(seed));
        for (engine, &build) in BUILDERS.iter().enumerate() {
            for (count, is_found) in counts.iter_mut().zip(faults(&scene, build)) {
                count[engine] += f32::from(is_found);
            }
        }
    }
    let names = ["energy is gained", "a body escapes", "an overlap lasts"];
    for (name, counts) in names.into_iter().zip(counts) {
        print_figures(name, counts);
    }
}

//! The simulation as its users see it.

mod analytic;
mod bounces;
mod bullets;
mod cases;
mod contacts;
mod crowds;
mod draw;
mod edits;
mod explosions;
mod ground;
mod heavy;
mod impacts;
mod jointed;
mod joints;
mod loaded_joints;
mod mover;
mod one_way;
mod pair_filter;
mod properties;
mod queries;
mod random_calls;
mod seam;
mod sleep;
mod soak;
mod surfaces;

use fastrand::Rng;
use k14_physics::geom::{Angle, Chain, Outline, Pose, Shape};
use k14_physics::*;

const DT: f32 = 1.0 / 60.0;

#[track_caller]
fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!(
        (found - expected).abs() <= tolerance,
        "found {found}, expected {expected} ± {tolerance}"
    );
}

fn world(gravity: f32) -> Simulation {
    Simulation::new(Settings::new(vec2(0.0, -gravity))).unwrap()
}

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

fn chain(points: impl IntoIterator<Item = (f32, f32)>) -> ColliderDef {
    let points: Vec<Vec2> = points.into_iter().map(Vec2::from).collect();
    ColliderDef::chain(&Chain::new(&points).unwrap())
}

trait Shorthand {
    fn add(&mut self, body: BodyDef, collider: ColliderDef) -> BodyId;
    fn at(&self, body: BodyId) -> Vec2;
    fn velocity(&self, body: BodyId) -> Vec2;
    fn spin(&self, body: BodyId) -> f32;
    fn is_asleep(&self, body: BodyId) -> bool;
    /// Steps, and returns all the events.
    fn run(&mut self, steps: usize) -> Vec<Event>;
}

impl Shorthand for Simulation {
    fn add(&mut self, body: BodyDef, collider: ColliderDef) -> BodyId {
        let body = self.add_body(body).unwrap();
        self.add_collider(body, collider).unwrap();
        body
    }

    fn at(&self, body: BodyId) -> Vec2 {
        self.body(body).unwrap().position()
    }

    fn velocity(&self, body: BodyId) -> Vec2 {
        self.body(body).unwrap().velocity()
    }

    fn spin(&self, body: BodyId) -> f32 {
        self.body(body).unwrap().angular_velocity()
    }

    fn is_asleep(&self, body: BodyId) -> bool {
        self.body(body).unwrap().is_asleep()
    }

    fn run(&mut self, steps: usize) -> Vec<Event> {
        let mut events = Vec::new();
        for _ in 0..steps {
            self.step(DT).unwrap();
            events.extend_from_slice(self.events());
        }
        events
    }
}

/// Runs a test's first case, which has seed 0, and then seeded ones like it.
fn family(size: u64, test: impl Fn(&mut Dice)) {
    let size = setting("K14_FAMILY_FACTOR", 1) * size;
    let fails = |&seed: &u64| {
        let mut dice = Dice {
            rng: Rng::with_seed(seed),
            is_first: seed == 0,
        };
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| test(&mut dice))).is_err()
    };
    let failed: Vec<u64> = (setting("K14_FAMILY_SEED", 0)..)
        .take(size as usize)
        .filter(fails)
        .take(3)
        .collect();
    assert!(failed.is_empty(), "seeds {failed:?} of {size} fail");
}

/// A number from the environment, by which a quick test is made a long one.
fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |text| text.parse().expect("a whole number"))
}

struct Dice {
    rng: Rng,
    is_first: bool,
}

impl Dice {
    /// `first` in the first case, and in the others anything in the range.
    fn vary(&mut self, first: f32, range: std::ops::Range<f32>) -> f32 {
        let any = self.any(range);
        if self.is_first { first } else { any }
    }

    fn any(&mut self, range: std::ops::Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.rng.f32()
    }

    /// The first of these in the first case.
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        let any = self.rng.usize(..choices.len());
        choices[if self.is_first { 0 } else { any }].clone()
    }
}

/// Kinetic and gravitational, in joules, with none of the second at y = 0.
fn energy(world: &Simulation) -> f32 {
    let of = |body: &Body| {
        let spin = body.angular_velocity();
        let turning = if spin == 0.0 {
            0.0
        } else {
            body.inertia() * spin * spin
        };
        0.5 * (body.mass() * body.velocity().length_squared() + turning)
            - body.mass() * world.gravity().dot(body.center_of_mass())
    };
    let bodies = world.bodies().map(|(_, body)| body);
    bodies
        .filter(|body| body.kind() == BodyKind::Dynamic)
        .map(of)
        .sum()
}

fn top_speed(world: &Simulation) -> f32 {
    let speeds = world.bodies().map(|(_, body)| body.velocity().length());
    speeds.fold(0.0, geom::greater)
}

/// The ways to build the same ground.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Built {
    Chain,
    Outline,
    /// A column under each edge, all on one body.
    Tiles,
    /// The same, with a body each.
    LooseTiles,
}

impl Built {
    const ALL: [Self; 4] = [Self::Chain, Self::Outline, Self::Tiles, Self::LooseTiles];

    /// `top` runs from left to right, and may go straight up or down. The ground is 30 m deep.
    fn add_to(self, world: &mut Simulation, top: &[Vec2], friction: f32) {
        let under = |point: Vec2| vec2(point.x, -30.0);
        let column = |&[a, b]: &[Vec2; 2]| Shape::polygon(&[a, b, under(b), under(a)]).ok();
        let colliders = match self {
            Self::Chain => vec![ColliderDef::chain(&Chain::new(top).unwrap())],
            Self::Outline => {
                let corners = [top, &[under(top[top.len() - 1]), under(top[0])]].concat();
                vec![ColliderDef::outline(&Outline::new(&corners).unwrap())]
            }
            _ => top
                .array_windows()
                .filter_map(column)
                .map(ColliderDef::new)
                .collect(),
        };
        let mut body = world.add_body(fixed(0.0, 0.0)).unwrap();
        for collider in colliders {
            world
                .add_collider(body, collider.friction(friction))
                .unwrap();
            if self == Self::LooseTiles {
                body = world.add_body(fixed(0.0, 0.0)).unwrap();
            }
        }
    }
}

/// The line y = 0, in edges of this length, for 40 m each way.
fn flat(edge: f32) -> Vec<Vec2> {
    let count = (40.0 / edge) as i16;
    (-count..=count)
        .map(|i| vec2(f32::from(i) * edge, 0.0))
        .collect()
}

/// A world with gravity, whose ground is the line y = 0.
fn on_ground() -> Simulation {
    let mut world = world(10.0);
    world.add(fixed(0.0, -1.0), rect(50.0, 1.0));
    world
}

/// The touches that began.
fn begun(events: &[Event]) -> Vec<Touch> {
    let touches = events.iter().filter_map(|event| match event {
        Event::Began(touch) => Some(*touch),
        _ => None,
    });
    touches.collect()
}

#[test]
fn a_simulation_can_cross_threads_and_unwinding() {
    fn holds<T: Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    holds::<Simulation>();
    holds::<Bvh>();
}

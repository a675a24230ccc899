//! The simulation as its users see it.

mod analytic;
mod bullets;
mod cases;
mod contacts;
mod joints;
mod queries;
mod random_calls;
mod seam;
mod sleep;

use k14_physics::geom::{Chain, Shape};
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

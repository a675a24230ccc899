//! The simulation as its users see it.

mod analytic;
mod bullets;
mod cases;
mod joints;
mod random_calls;
mod seam;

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
    ColliderDef::chain(
        &Chain::new(&points.into_iter().map(Vec2::from).collect::<Vec<_>>()).unwrap(),
    )
}

trait Shorthand {
    fn add(&mut self, body: BodyDef, collider: ColliderDef) -> BodyId;
    fn at(&self, body: BodyId) -> Vec2;
    fn velocity(&self, body: BodyId) -> Vec2;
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

    fn run(&mut self, steps: usize) -> Vec<Event> {
        let step = |_| {
            self.step(DT).unwrap();
            self.events().to_vec()
        };
        (0..steps).flat_map(step).collect()
    }
}

fn begun(events: &[Event]) -> Vec<Touch> {
    events
        .iter()
        .filter_map(|event| {
            if let Event::Began(touch) = event {
                Some(*touch)
            } else {
                None
            }
        })
        .collect()
}

//! Two bullets meet head on, closing ten metres a step, and one rebounds through a sensor.

use k14_physics::geom::Shape;
use k14_physics::{BodyDef, BodyKind, ColliderDef, Event, Settings, Simulation, vec2};

const NAMES: [&str; 3] = ["left bullet", "right bullet", "tripwire"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut simulation = Simulation::new(Settings::new(vec2(0.0, 0.0)))?;
    for (name, x, speed) in [(0, -12.0, 300.0), (1, 12.0, -300.0)] {
        let def = BodyDef::new(BodyKind::Dynamic, vec2(x, 0.0))
            .velocity(vec2(speed, 0.0))
            .bullet()
            .user_data(name);
        let bullet = simulation.add_body(def)?;
        simulation.add_collider(
            bullet,
            ColliderDef::new(Shape::circle(0.05)?).restitution(1.0),
        )?;
    }
    let wire = simulation.add_body(BodyDef::new(BodyKind::Static, vec2(20.0, 0.0)).user_data(2))?;
    simulation.add_collider(
        wire,
        ColliderDef::new(Shape::segment(vec2(0.0, -1.0), vec2(0.0, 1.0))?).sensor(),
    )?;

    for step in 1..=8 {
        simulation.step(1.0 / 60.0)?;
        for event in simulation.events() {
            if let Event::Began(touch) = event {
                let [a, b] = touch.parties.map(|party| NAMES[party.body_data as usize]);
                println!("step {step}: {a} met {b} at {:.2}", touch.point);
            }
        }
    }
    Ok(())
}

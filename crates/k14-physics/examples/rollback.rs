//! Saves a falling stack, plays on, goes back, and gets the same ending bit for bit.

use k14_physics::geom::Shape;
use k14_physics::{BodyDef, BodyKind, ColliderDef, Error, Settings, Simulation, Vec2, vec2};

fn ending(simulation: &mut Simulation) -> Result<Vec<Vec2>, Error> {
    for _ in 0..300 {
        simulation.step(1.0 / 60.0)?;
    }
    Ok(simulation
        .bodies()
        .map(|(_, body)| body.position())
        .collect())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut simulation = Simulation::new(Settings::new(vec2(0.0, -10.0)))?;
    let ground = simulation.add_body(BodyDef::new(BodyKind::Static, vec2(0.0, -1.0)))?;
    simulation.add_collider(ground, ColliderDef::new(Shape::rect(vec2(50.0, 1.0))?))?;
    let block = ColliderDef::new(Shape::rect(vec2(0.5, 0.5))?);
    for level in 0..12u8 {
        let body = simulation.add_body(BodyDef::new(
            BodyKind::Dynamic,
            vec2(0.2, 1.1) * f32::from(level) + 0.5,
        ))?;
        simulation.add_collider(body, block.clone())?;
    }

    let saved = simulation.clone();
    let first = ending(&mut simulation)?;
    simulation.clone_from(&saved);
    assert_eq!(ending(&mut simulation)?, first);
    println!("the top block landed at {:.3} both times", first[12]);
    Ok(())
}

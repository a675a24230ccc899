//! A tug tows a load on a rod, round and round a world 40 m wide.

use k14_physics::geom::Wrap;
use k14_physics::{BodyDef, BodyKind, JointDef, Settings, Simulation, vec2};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut simulation =
        Simulation::new(Settings::new(vec2(0.0, -10.0)).wrap(Wrap::new(0.0, 40.0)?))?;
    let tug = simulation
        .add_body(BodyDef::new(BodyKind::Kinematic, vec2(30.0, 5.0)).velocity(vec2(4.0, 0.0)))?;
    let load = simulation.add_body(BodyDef::new(BodyKind::Dynamic, vec2(30.0, 2.0)).mass(20.0))?;
    let rod = simulation.add_joint(JointDef::rod(tug, load, 3.0))?;

    for _ in 0..10 {
        for _ in 0..30 {
            simulation.step(1.0 / 60.0)?;
        }
        let [front, back] = [tug, load].map(|body| {
            simulation
                .body(body)
                .map_or(vec2(0.0, 0.0), |body| body.position())
        });
        let length = simulation.wrap().offset(front, back).length();
        let tension = simulation.joint(rod).map_or(0.0, |rod| rod.tension());
        println!("tug {front:5.2}  load {back:5.2}  rod {length:.4} m  {tension:.0} N");
    }
    Ok(())
}

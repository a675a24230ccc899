//! A car on two wheel joints, and hills that go right round a world that wraps.

use anyhow::Result;
use k14_geom::{Aabb, Angle, Chain, Vec2, Wrap, vec2};
use k14_physics::{
    BodyDef, BodyId, BodyKind, ColliderDef, JointDef, JointId, Settings, Simulation, WheelJoint,
};

use super::kit::{Build, GRAVITY, ball, polygon};
use crate::exhibit::{Controls, Director, Exhibit, Reading};

/// Once round the world, in metres.
const LAP: u16 = 360;
/// The road is level for this far each side of the seam, and the hills grow over as much again.
const PLAIN: f32 = 30.0;
const WHEEL_RADIUS: f32 = 0.45;
/// In m/s.
const TOP_SPEED: f32 = 20.0;
/// At each wheel, in N·m.
const ENGINE_TORQUE: f32 = 900.0;
const BRAKE_TORQUE: f32 = 1000.0;
/// Per second. A spin of ω then dies away over a turn of ω divided by this.
const SPIN_DAMPING: f32 = 2.0;
/// In m/s.
const HOP_SPEED: f32 = 6.0;

struct Car {
    chassis: BodyId,
    axles: Vec<JointId>,
}

fn height(x: f32) -> f32 {
    let wave = |length: f32| (Angle::FULL_TURN * (x / length)).direction().y;
    let from_seam = x.min(f32::from(LAP) - x);
    let growth = (from_seam / PLAIN - 1.0).clamp(0.0, 1.0);
    growth * (3.0 * wave(83.0) + 0.9 * wave(37.0) + 0.1 * wave(11.0))
}

pub fn build() -> Result<Exhibit> {
    let wrap = Wrap::new(0.0, LAP.into())?;
    let mut simulation = Simulation::new(Settings::new(GRAVITY).wrap(wrap))?;
    let road = Vec::from_iter((0..=LAP).map(f32::from).map(|x| vec2(x, height(x))));
    let road = ColliderDef::chain_round_world(&Chain::new(&road)?);
    simulation.add_ground(road.friction(1.0))?;

    simulation.add_ground(polygon(&[[10.0, 0.0], [20.0, 0.0], [15.0, 0.8]])?)?;
    simulation.add_pyramid(vec2(-10.0, 0.0), 6, 0.3, 10.0)?;

    let start = vec2(3.0, 1.0);
    let car = Car::new(&mut simulation, start)?;
    Ok(Exhibit {
        simulation,
        director: Box::new(car),
        frame: Aabb::around(start, vec2(15.0, 8.0)),
        hint: "Left and right drive, down brakes, and up hops it back on to its wheels. The road \
               goes round the world."
            .into(),
    })
}

impl Car {
    fn new(simulation: &mut Simulation, at: Vec2) -> Result<Self> {
        let body = [
            [-1.6, -0.3],
            [1.6, -0.3],
            [1.6, 0.05],
            [0.9, 0.25],
            [-1.6, 0.25],
        ];
        let cabin = [[-1.2, 0.25], [0.6, 0.25], [0.1, 0.75], [-0.9, 0.75]];
        // Its weight is low and its spin is damped, so that it mostly lands on its wheels.
        let chassis = BodyDef::new(BodyKind::Dynamic, at)
            .local_center_of_mass(vec2(0.0, -0.3))
            .damping(0.0, SPIN_DAMPING);
        let chassis = simulation.add(chassis, polygon(&body)?.density(250.0))?;
        simulation.add_collider(chassis, polygon(&cabin)?.density(30.0))?;

        let mut axles = Vec::new();
        for x in [-1.1, 1.1] {
            let wheel = BodyDef::new(BodyKind::Dynamic, at + vec2(x, -0.55)).fast_rotation();
            let tyre = ball(WHEEL_RADIUS)?.density(80.0).friction(1.2);
            let wheel = simulation.add(wheel, tyre.rolling_resistance(0.03))?;
            let suspension = WheelJoint::new(Vec2::Y)
                .spring(4.0, 0.8)
                .limits(-0.15, 0.25);
            axles.push(simulation.add_joint(JointDef::new(chassis, wheel, suspension))?);
        }
        Ok(Self { chassis, axles })
    }

    /// Throws it up, with the spin that will turn it level.
    fn hop(&self, simulation: &mut Simulation) -> Result<()> {
        /// The inertia of the whole car over that of the chassis, which alone is set spinning.
        const WITH_WHEELS: f32 = 1.4;
        let Some(chassis) = simulation.body(self.chassis) else {
            return Ok(());
        };
        let velocity = chassis.velocity().with_y(HOP_SPEED);
        let spin = -chassis.angle().to_radians() * SPIN_DAMPING * WITH_WHEELS;
        let wheels = self.axles.iter().filter_map(|&id| simulation.joint(id));
        let wheels = Vec::from_iter(wheels.map(|axle| axle.bodies()[1]));
        for body in wheels.into_iter().chain([self.chassis]) {
            simulation.set_velocity(body, velocity)?;
        }
        Ok(simulation.set_angular_velocity(self.chassis, spin)?)
    }
}

impl Director for Car {
    fn direct(&mut self, simulation: &mut Simulation, controls: Controls) -> Result<()> {
        let drive = |wheel: WheelJoint| {
            if controls.down.is_held {
                wheel.motor(0.0, BRAKE_TORQUE)
            } else if controls.steer == 0.0 {
                wheel.without_motor()
            } else {
                // Clockwise is negative, and drives to the right.
                wheel.motor(-controls.steer * TOP_SPEED / WHEEL_RADIUS, ENGINE_TORQUE)
            }
        };
        for &axle in &self.axles {
            simulation.change_joint(axle, drive)?;
        }
        if controls.up.was_pressed {
            self.hop(simulation)?;
        }
        Ok(())
    }

    fn subject(&self, simulation: &Simulation) -> Option<Vec2> {
        /// The camera looks this many seconds ahead.
        const LEAD: f32 = 0.35;
        let chassis = simulation.body(self.chassis)?;
        Some(chassis.position() + Vec2::X * chassis.velocity().x * LEAD)
    }

    fn readings(&self, simulation: &Simulation) -> Vec<Reading> {
        let speed = simulation
            .body(self.chassis)
            .map(|it| it.velocity().length());
        Vec::from_iter(speed.map(|speed| ("speed", format!("{speed:.1} m/s"))))
    }
}

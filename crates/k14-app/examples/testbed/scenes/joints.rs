//! Every kind of joint, one above another, and each astride the seam of a world that wraps.

use anyhow::Result;
use k14_app::canvas::{Align, Canvas};
use k14_benches::scenes::DT;
use k14_geom::{Aabb, Angle, Vec2, Wrap, vec2};
use k14_physics::{
    BodyId, HingeJoint, JointDef, JointId, JointKind, MotorJoint, Settings, Simulation,
    SliderJoint, WeldJoint,
};

use super::kit::{Build, GRAVITY, ball, block};
use crate::exhibit::{Controls, Director, Exhibit};
use crate::sight::Sight;

const WORLD_WIDTH: f32 = 48.0;
const ROW_HEIGHT: f32 = 2.4;
/// From the seam to the text on each side.
const TEXT_OFFSET: f32 = 6.0;
/// How long a driven joint takes to go and come back, in seconds.
const ROUND_TRIP: f32 = 4.0;

/// Builds a row about a point on the seam, and returns the joint to drive and to report on.
type Row = fn(&mut Simulation, Vec2) -> Result<JointId>;

const ROWS: [(&str, Row); 9] = [
    ("Rod", rod),
    ("Rope", rope),
    ("Spring", spring),
    ("Hinge, with limits and a motor", hinge),
    ("Slider, with limits and a motor", slider),
    ("Weld, with springs", weld),
    ("Wheel", wheel),
    ("Motor", motor),
    ("Drag", drag),
];

struct Gallery {
    /// One for each row.
    joints: Vec<JointId>,
    /// In seconds, within a round trip.
    time: f32,
}

fn middle_of(row: usize) -> Vec2 {
    vec2(0.0, -ROW_HEIGHT * row as f32)
}

pub fn build() -> Result<Exhibit> {
    let wrap = Wrap::new(0.0, WORLD_WIDTH)?;
    let mut simulation = Simulation::new(Settings::new(GRAVITY).wrap(wrap))?;
    let joints = (ROWS.iter().enumerate())
        .map(|(row, (_, build))| build(&mut simulation, middle_of(row)))
        .collect::<Result<_>>()?;
    Ok(Exhibit {
        simulation,
        director: Box::new(Gallery { joints, time: 0.0 }),
        frame: Aabb::of_points([0, ROWS.len() - 1].map(middle_of)).inflated(ROW_HEIGHT / 2.0),
        hint: "Each kind of joint, with the force that it bears. The upright line is the seam, \
               where the world's two ends meet."
            .into(),
    })
}

fn post(simulation: &mut Simulation, at: Vec2) -> Result<BodyId> {
    simulation.add_static(at, block(0.15, 0.15)?)
}

fn rod(simulation: &mut Simulation, middle: Vec2) -> Result<JointId> {
    let post = post(simulation, middle + vec2(-0.4, 0.8))?;
    let bob = simulation.add_dynamic(middle + vec2(1.1, 0.8), ball(0.3)?.density(4.0))?;
    Ok(simulation.add_joint(JointDef::rod(post, bob, 1.5))?)
}

fn rope(simulation: &mut Simulation, middle: Vec2) -> Result<JointId> {
    let post = post(simulation, middle + vec2(0.4, 0.8))?;
    let bob = simulation.add_dynamic(middle + vec2(-0.9, 0.8), ball(0.3)?.density(4.0))?;
    Ok(simulation.add_joint(JointDef::rope(post, bob, 0.0, 1.5))?)
}

fn spring(simulation: &mut Simulation, middle: Vec2) -> Result<JointId> {
    let weight = simulation.add_dynamic(middle + vec2(2.0, 0.0), block(0.4, 0.4)?)?;
    let mut hang_from = |x: f32| {
        let post = post(simulation, middle + vec2(x, 0.4))?;
        Ok(simulation.add_joint(JointDef::spring(post, weight, 1.0, 0.7, 0.0))?)
    };
    hang_from(-4.5).and(hang_from(4.5))
}

fn hinge(simulation: &mut Simulation, middle: Vec2) -> Result<JointId> {
    let pivot = middle + vec2(-1.5, 0.0);
    let post = post(simulation, pivot)?;
    let arm = simulation.add_dynamic(middle, block(1.5, 0.12)?)?;
    let hinge = HingeJoint::new().limits(Angle::degrees(-18.0), Angle::degrees(18.0));
    Ok(simulation.add_joint(JointDef::new(post, arm, hinge).at(pivot))?)
}

fn slider(simulation: &mut Simulation, middle: Vec2) -> Result<JointId> {
    let post = post(simulation, middle + vec2(-4.5, 0.0))?;
    let ram = simulation.add_dynamic(middle + vec2(-3.0, 0.0), block(0.7, 0.3)?)?;
    let slider = SliderJoint::new(Vec2::X).limits(0.0, 6.0);
    Ok(simulation.add_joint(JointDef::new(post, ram, slider))?)
}

fn weld(simulation: &mut Simulation, middle: Vec2) -> Result<JointId> {
    let root = middle + vec2(-2.25, 0.5);
    let mut last = post(simulation, root)?;
    let mut welds = Vec::new();
    for x in [0.0, 1.5, 3.0] {
        let end = root + Vec2::X * x;
        let beam = simulation.add_dynamic(end + Vec2::X * 0.75, block(0.75, 0.12)?)?;
        let weld = WeldJoint::new().angular_spring(8.0, 0.02);
        welds.push(simulation.add_joint(JointDef::new(last, beam, weld).at(end))?);
        last = beam;
    }
    Ok(welds[0])
}

fn wheel(simulation: &mut Simulation, middle: Vec2) -> Result<JointId> {
    simulation.add_static(middle + vec2(0.0, -0.9), block(5.0, 0.1)?)?;
    for x in [-4.9, 4.9] {
        simulation.add_static(middle + vec2(x, -0.4), block(0.1, 0.4)?)?;
    }
    let at = middle + vec2(-2.5, 0.0);
    let chassis = simulation.add_dynamic(at, block(1.1, 0.15)?)?;
    let mut axle = |x: f32| {
        let wheel = simulation.add_dynamic(at + vec2(x, -0.5), ball(0.3)?.friction(1.5))?;
        Ok(simulation.add_joint(JointDef::wheel(chassis, wheel, 4.0, 0.5))?)
    };
    axle(0.8).and(axle(-0.8))
}

fn motor(simulation: &mut Simulation, middle: Vec2) -> Result<JointId> {
    let post = post(simulation, middle + vec2(-4.5, 0.0))?;
    let paddle = simulation.add_dynamic(middle, block(0.7, 0.2)?)?;
    let motor = MotorJoint::new().angular_motor(2.0, 10.0);
    Ok(simulation.add_joint(JointDef::new(post, paddle, motor))?)
}

fn drag(simulation: &mut Simulation, middle: Vec2) -> Result<JointId> {
    let body = simulation.add_dynamic(middle, block(0.4, 0.4)?)?;
    let corner = middle + vec2(0.3, 0.3);
    Ok(simulation.add_joint(JointDef::drag(body, corner, 1.2, 0.7))?)
}

impl Director for Gallery {
    fn direct(&mut self, simulation: &mut Simulation, _: Controls) -> Result<()> {
        self.time = (self.time + DT) % ROUND_TRIP;
        let swing = (Angle::FULL_TURN * (self.time / ROUND_TRIP)).direction().y;
        let (way, offset) = (swing.signum(), Vec2::X * 3.0 * swing);
        for (row, &id) in self.joints.iter().enumerate() {
            let Some(joint) = simulation.joint(id) else {
                continue;
            };
            let kind: JointKind = match *joint.kind() {
                JointKind::Hinge(it) => it.motor(0.5 * way, 50.0).into(),
                JointKind::Slider(it) => it.motor(4.0 * way, 50.0).into(),
                JointKind::Wheel(it) => it.motor(-10.0 * way, 2.0).into(),
                JointKind::Motor(it) => it.linear_spring(offset, 3.0, 1.0, 100.0).into(),
                JointKind::Drag(it) => it.target(middle_of(row) - offset).into(),
                _ => continue,
            };
            simulation.set_joint(id, joint.def().kind(kind))?;
        }
        Ok(())
    }

    fn draw(&self, simulation: &Simulation, canvas: &mut Canvas, sight: &Sight) {
        let aside = Vec2::X * TEXT_OFFSET;
        for (row, ((name, _), &id)) in ROWS.iter().zip(&self.joints).enumerate() {
            sight.label(canvas, name, middle_of(row) - aside, Align::Right);
            if let Some(joint) = simulation.joint(id) {
                let force = format!("{:.0} N", joint.force().length());
                sight.label(canvas, &force, middle_of(row) + aside, Align::Left);
            }
        }
    }
}

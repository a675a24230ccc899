//! Scenes for the solver, described so that any engine can build them.

use fastrand::Rng;
use k14_geom::{Angle, Pose, Shape, Vec2, vec2};
use k14_physics::{
    BodyDef, BodyId, BodyKind, Categories, ColliderDef, JointDef, Settings, Simulation,
};

use crate::direction;

/// Seconds a step.
pub const DT: f32 = 1.0 / 60.0;
/// Half the width of the bullets' room.
pub const ROOM: f32 = 50.0;
/// How fast bullets go.
pub const BULLET_SPEED: f32 = 300.0;

/// The category of a [`Plan::is_ghost`] body, which leaves it out of its own mask.
pub const GHOST: Categories = Categories::from_bits(2);

/// A collider.
#[derive(Clone, Copy, Debug)]
pub enum Part {
    /// A circle of this radius.
    Circle(f32),
    /// A box with this centre and these half-extents.
    Rect(Vec2, Vec2),
    /// A segment between these ends.
    Segment(Vec2, Vec2),
}

/// A body.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "as in BodyDef and ColliderDef")]
pub struct Plan {
    pub kind: BodyKind,
    pub position: Vec2,
    pub angle: Angle,
    pub velocity: Vec2,
    pub angular_velocity: f32,
    pub gravity_scale: f32,
    pub is_bullet: bool,
    /// Passes through other ghosts.
    pub is_ghost: bool,
    pub density: f32,
    pub friction: f32,
    pub restitution: f32,
    pub parts: Vec<Part>,
}

/// Bodies and rods.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// Downward, in m/s².
    pub gravity: f32,
    /// The bodies.
    pub bodies: Vec<Plan>,
    /// The joints.
    pub rods: Vec<Rod>,
}

/// A rigid distance joint between two bodies' origins.
#[derive(Clone, Copy, Debug)]
pub struct Rod {
    /// The index of one body.
    pub a: usize,
    /// The index of the other.
    pub b: usize,
    /// In metres.
    pub length: f32,
}

impl Plan {
    /// A body at rest with one collider.
    pub fn new(kind: BodyKind, position: Vec2, part: Part) -> Self {
        Self {
            kind,
            position,
            angle: Angle::ZERO,
            velocity: Vec2::ZERO,
            angular_velocity: 0.0,
            gravity_scale: 1.0,
            is_bullet: false,
            is_ghost: false,
            density: 1.0,
            friction: 0.6,
            restitution: 0.0,
            parts: vec![part],
        }
    }

    /// A bullet of radius 0.05.
    pub fn bullet(position: Vec2, velocity: Vec2) -> Self {
        let ball = Self::new(BodyKind::Dynamic, position, Part::Circle(0.05));
        Self {
            velocity,
            is_bullet: true,
            friction: 0.0,
            restitution: 1.0,
            ..ball
        }
    }
}

fn square(position: Vec2, half: f32) -> Plan {
    Plan::new(
        BodyKind::Dynamic,
        position,
        Part::Rect(Vec2::ZERO, Vec2::splat(half)),
    )
}

/// A place in a square grid of 45 a side, which holds 2000, with a spacing of 1 and its middle at
/// the origin.
fn in_grid(index: u16) -> Vec2 {
    const SIDE: u16 = 45;
    vec2(f32::from(index % SIDE), f32::from(index / SIDE)) - f32::from(SIDE / 2)
}

impl Scene {
    /// Unit boxes on the ground; the top one is last.
    pub fn pyramid(base: u16) -> Self {
        let ground = Plan::new(
            BodyKind::Static,
            vec2(0.0, -1.0),
            Part::Rect(Vec2::ZERO, vec2(base.into(), 1.0)),
        );
        let row = |row: u16| {
            (0..base - row).map(move |i| {
                vec2(
                    f32::from(i) - f32::from(base - row - 1) / 2.0,
                    f32::from(row) + 0.5,
                )
            })
        };
        let boxes = (0..base).flat_map(row).map(|at| square(at, 0.5));
        Self {
            gravity: 10.0,
            bodies: [ground].into_iter().chain(boxes).collect(),
            rods: Vec::new(),
        }
    }

    /// 2000 boxes of 0.25 m in a 20 m drum, which is first, turning at 25° a second.
    pub fn tumbler() -> Self {
        let wall = |at: Vec2| Part::Rect(at * 10.0, at.abs() * 0.5 + at.perp().abs() * 10.0);
        let parts = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
            .map(wall)
            .to_vec();
        let drum = Plan {
            angular_velocity: 25f32.to_radians(),
            parts,
            ..Plan::new(BodyKind::Kinematic, Vec2::ZERO, wall(Vec2::X))
        };
        let boxes = (0..2000u16).map(|i| square(in_grid(i) * 0.4, 0.125));
        Self {
            gravity: 10.0,
            bodies: [drum].into_iter().chain(boxes).collect(),
            rods: Vec::new(),
        }
    }

    /// Circles a metre apart on rods, hanging from the top row and kicked sideways.
    pub fn net(side: usize) -> Self {
        let knot = |i: usize| {
            let (kind, speed) = if i < side {
                (BodyKind::Static, 0.0)
            } else {
                (BodyKind::Dynamic, 2.0)
            };
            Plan {
                velocity: vec2(speed, 0.0),
                ..Plan::new(
                    kind,
                    vec2((i % side) as f32, -((i / side) as f32)),
                    Part::Circle(0.2),
                )
            }
        };
        let mut rods = Vec::new();
        for b in side..side * side {
            let above = b - side;
            rods.push(Rod {
                a: above,
                b,
                length: 1.0,
            });
            if b % side > 0 {
                rods.push(Rod {
                    a: b - 1,
                    b,
                    length: 1.0,
                });
            }
        }
        Self {
            gravity: 10.0,
            bodies: (0..side * side).map(knot).collect(),
            rods,
        }
    }

    /// 2000 perfectly bouncy bullets in a square room of 100 segments, which is first.
    pub fn bullets(colliding: bool) -> Self {
        let wall = |(side, i): (Vec2, u8)| {
            let at = |i: u8| side * ROOM + side.perp() * (f32::from(i) * ROOM / 12.5 - ROOM);
            Part::Segment(at(i), at(i + 1))
        };
        let parts = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
            .into_iter()
            .flat_map(|side| (0..25).map(move |i| (side, i)));
        let room = Plan {
            parts: parts.map(wall).collect(),
            ..Plan::new(BodyKind::Static, Vec2::ZERO, Part::Circle(1.0))
        };
        let rng = &mut Rng::with_seed(14);
        let bullets = (0..2000u16).map(|i| {
            let at = in_grid(i) * 2.0;
            Plan {
                is_ghost: !colliding,
                ..Plan::bullet(at, direction(rng) * BULLET_SPEED)
            }
        });
        Self {
            gravity: 0.0,
            bodies: [room].into_iter().chain(bullets).collect(),
            rods: Vec::new(),
        }
    }

    /// The bodies this many times over, in rows of ten that are 100 m apart each way. Rods are left
    /// out.
    pub fn repeated(&self, copies: u16) -> Self {
        let offsets =
            (0..copies).map(|copy| vec2(f32::from(copy % 10), f32::from(copy / 10)) * 100.0);
        let bodies = offsets.flat_map(|offset| {
            self.bodies.iter().map(move |plan| Plan {
                position: plan.position + offset,
                ..plan.clone()
            })
        });
        Self {
            gravity: self.gravity,
            bodies: bodies.collect(),
            rods: Vec::new(),
        }
    }

    /// The scene in k14, with sleeping off, and the bodies' ids.
    pub fn build(&self) -> Result<(Simulation, Vec<BodyId>), Box<dyn std::error::Error>> {
        let mut simulation =
            Simulation::new(Settings::new(vec2(0.0, -self.gravity)).sleeping(false))?;
        let mut ids = Vec::new();
        for plan in &self.bodies {
            let def = BodyDef::new(plan.kind, Pose::new(plan.position, plan.angle))
                .velocity(plan.velocity)
                .angular_velocity(plan.angular_velocity)
                .gravity_scale(plan.gravity_scale);
            let body = simulation.add_body(if plan.is_bullet { def.bullet() } else { def })?;
            for &part in &plan.parts {
                let def = ColliderDef::new(part.shape()?)
                    .density(plan.density)
                    .friction(plan.friction)
                    .restitution(plan.restitution);
                let def = if plan.is_ghost {
                    def.categories(GHOST).mask(!GHOST)
                } else {
                    def
                };
                simulation.add_collider(body, def)?;
            }
            ids.push(body);
        }
        for &Rod { a, b, length } in &self.rods {
            simulation.add_joint(JointDef::rod(ids[a], ids[b], length))?;
        }
        Ok((simulation, ids))
    }
}

impl Part {
    /// As a k14 shape.
    pub fn shape(self) -> Result<Shape, k14_geom::Error> {
        match self {
            Self::Circle(radius) => Shape::circle(radius),
            Self::Rect(center, half) => Shape::rect(half)?.transformed(center.into()),
            Self::Segment(a, b) => Shape::segment(a, b),
        }
    }
}

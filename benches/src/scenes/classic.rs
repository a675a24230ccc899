//! Scenes that are always awake and never edited.

use fastrand::Rng;
use k14_geom::{Vec2, vec2};
use k14_physics::BodyKind;

use super::plan::{Part, Plan};
use super::scene::{Rod, Scene};
use crate::direction;

/// Half the width of the bullets' room.
pub const ROOM: f32 = 50.0;
/// How fast bullets go.
pub const BULLET_SPEED: f32 = 300.0;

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
        let boxes = (0..base).flat_map(row).map(|at| Plan::square(at, 0.5));
        Self {
            gravity: 10.0,
            bodies: [ground].into_iter().chain(boxes).collect(),
            ..Self::default()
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
        let boxes = (0..2000u16).map(|i| Plan::square(in_grid(i) * 0.4, 0.125));
        Self {
            gravity: 10.0,
            bodies: [drum].into_iter().chain(boxes).collect(),
            ..Self::default()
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
            ..Self::default()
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
        let room = Plan::fixed(parts.map(wall).collect());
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
            ..Self::default()
        }
    }
}

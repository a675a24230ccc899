//! Scenes in which thousands of bodies move.

use k14_geom::{Aabb, Vec2, vec2};
use k14_physics::BodyKind;

use super::plan::{Part, Plan, Regular};
use super::scene::Scene;
use super::script::{Pen, Script};
use super::variety::{ASSORTED_WIDTH, Variety, assorted, cell, room};
use crate::between;

impl Script {
    /// A paddle at 5 rad/s churns 6,000 capsules, circles and boxes in a ring of 360 edges.
    pub fn spinner(variety: Variety) -> Self {
        const SPACING: f32 = 0.8;
        /// Between the paddle's tip and the ring. Any body fits, so none is crushed by force.
        const CLEARANCE: f32 = 1.0;
        const PARTS: [Part; 3] = [
            Part::Capsule {
                half_length: 0.12,
                radius: 0.25,
            },
            Part::Circle(0.35),
            Part::Rect(Vec2::ZERO, Vec2::splat(0.3)),
        ];
        let rng = &mut variety.rng();
        let radius = (40.0 * variety.scale.sqrt()).max(5.0);
        let ring = Plan {
            friction: 0.1,
            ..Plan::fixed(vec![Part::Ring(Regular {
                corners: 360,
                radius,
            })])
        };
        let hub = vec2(0.0, -radius / 2.0);
        let blade = vec2(0.4, radius / 2.0 - CLEARANCE);
        let paddle = Plan {
            angular_velocity: 5.0,
            friction: 0.0,
            ..Plan::new(BodyKind::Kinematic, hub, Part::Rect(Vec2::ZERO, blade))
        };
        let taken = Aabb::around(hub, blade + SPACING / 2.0);
        let columns = (2.0 * radius / SPACING) as usize;
        let places = (0..columns * columns)
            .map(|index| cell(index, columns) * SPACING - radius)
            .filter(|&at| at.length() < radius - SPACING && !taken.contains(at));
        let mut bodies = vec![ring, paddle];
        bodies.extend(places.take(variety.count(6000)).map(|at| Plan {
            density: 0.25,
            friction: 0.1,
            restitution: 0.1,
            ..Plan::new(BodyKind::Dynamic, at, PARTS[rng.usize(..PARTS.len())])
        }));
        let mut script = Self::of_bodies(bodies, 0..240);
        script.pen = Pen::Disc(radius);
        script
    }

    /// With no gravity, a dense 8 m block at 40 m/s hits a sleeping wall of 120 x 80 boxes.
    pub fn smash(variety: Variety) -> Self {
        const BRICK: f32 = 0.4;
        /// Enough steps for a wall that never moved to fall asleep.
        const SETTLING: usize = 45;
        let (columns, rows) = (variety.side(120), variety.side(80));
        let corner = vec2(0.0, -BRICK * rows as f32 / 2.0);
        let brick = |index| Plan::square(corner + cell(index, columns) * BRICK, BRICK / 2.0);
        let wall = (0..columns * rows).map(brick).collect();
        let mut script = Self::of_bodies(wall, SETTLING..SETTLING + 180);
        script.scene.gravity = 0.0;
        script.sleepers = 0..columns * rows;
        let start = vec2(-8.0, between(&mut variety.rng(), -1.0, 1.0));
        let block = Plan {
            velocity: vec2(40.0, 0.0),
            density: 8.0,
            ..Plan::square(start, 4.0)
        };
        script.spawn(block, script.timed.clone());
        script
    }

    /// Assorted bodies fall through pegs to a floor. Twelve are made and twelve destroyed each
    /// step, and the timing starts when their number is steady.
    pub fn rain(variety: Variety) -> Self {
        const LIFE: usize = 360;
        const PEG_ROWS: usize = 8;
        const PEG_SPACING: f32 = 2.5;
        /// Steps between drops from one spout, in which the last drop has fallen clear.
        const PAUSE: usize = 10;
        const VELOCITY: Vec2 = vec2(0.0, -6.0);
        const HEIGHT: f32 = 30.0;
        let rng = &mut variety.rng();
        let drops = variety.count(12);
        // The spouts are a metre apart.
        let width = (drops * PAUSE) as f32;
        let inside = Aabb::new(Vec2::ZERO, vec2(width, HEIGHT));
        let columns = (width / PEG_SPACING) as usize - 1;
        let peg = |index: usize| {
            let stagger = (index / columns % 2) as f32 / 2.0;
            let at = (cell(index, columns) + vec2(0.75 + stagger, 3.0)) * PEG_SPACING;
            Plan::new(BodyKind::Static, at, Part::Circle(0.3))
        };
        let fixed = (0..columns * PEG_ROWS).map(peg).chain([room(inside)]);
        let mut script = Self::of_bodies(fixed.collect(), LIFE..LIFE + 300);
        script.pen = Pen::Box(inside);
        for step in 0..script.timed.end {
            for drop in 0..drops {
                let x = (drop * PAUSE + step % PAUSE) as f32 + between(rng, 0.4, 0.6);
                let plan = Plan {
                    velocity: VELOCITY,
                    ..assorted(rng, vec2(x, HEIGHT - 1.0))
                };
                script.spawn(plan, step..step + LIFE);
            }
        }
        script
    }

    /// 25,000 assorted bodies, made in random order, settle in a trough.
    pub fn heap(variety: Variety) -> Self {
        let rng = &mut variety.rng();
        let (count, columns) = (variety.count(25_000), variety.side(400));
        let size = vec2(columns as f32, 2.0 * count.div_ceil(columns) as f32);
        let inside = Aabb::new(Vec2::ZERO, size * ASSORTED_WIDTH);
        let mut bodies: Vec<Plan> = (0..count)
            .map(|index| assorted(rng, (cell(index, columns) + 0.5) * ASSORTED_WIDTH))
            .collect();
        rng.shuffle(&mut bodies);
        bodies.push(room(inside));
        let mut script = Self::of_bodies(bodies, 0..360);
        script.pen = Pen::Box(inside);
        script
    }

    /// 400 pyramids of 55 unit boxes, each on its own ground, with sleep off.
    pub fn many_pyramids(variety: Variety) -> Self {
        const SPACING: Vec2 = vec2(22.0, 14.0);
        let pyramid = Scene::pyramid(10);
        let columns = variety.side(20);
        let bodies = (0..variety.count(400)).flat_map(|index| {
            let offset = (cell(index, columns) - columns as f32 / 2.0) * SPACING;
            pyramid.bodies.iter().map(move |plan| Plan {
                position: plan.position + offset,
                ..plan.clone()
            })
        });
        let mut script = Self::of_bodies(bodies.collect(), 0..120);
        script.scene.can_sleep = false;
        script
    }
}

//! Scenes whose cost is in their joints.

use k14_geom::{Aabb, Angle, Pose, Vec2, vec2};
use k14_physics::BodyKind;

use super::joint::{Freedom, Joint, Motor, Suspension};
use super::plan::{Hills, Part, Plan};
use super::scene::Scene;
use super::script::{Pen, Script};
use super::variety::{Variety, cell, room};
use crate::{between, direction};

/// A capsule of a ragdoll, which faces the viewer with its arms out and its hips at the origin.
#[derive(Clone, Copy)]
struct Bone {
    ends: [Vec2; 2],
    radius: f32,
}

/// A bone that hangs from another.
#[derive(Clone, Copy)]
struct Limb {
    bone: Bone,
    pivot: Vec2,
    /// The hinge's limits.
    degrees: [f32; 2],
    /// In N·m, which is well short of holding the limb up.
    friction: f32,
}

const fn bone(from: Vec2, to: Vec2, radius: f32) -> Bone {
    Bone {
        ends: [from, to],
        radius,
    }
}

const HIPS: Bone = bone(vec2(-0.07, 0.0), vec2(0.07, 0.0), 0.1);
/// The chest and the head.
const SPINE: [Limb; 2] = [
    Limb {
        bone: bone(vec2(0.0, 0.22), vec2(0.0, 0.4), 0.12),
        pivot: vec2(0.0, 0.1),
        degrees: [-25.0, 25.0],
        friction: 6.0,
    },
    Limb {
        bone: bone(vec2(0.0, 0.64), vec2(0.0, 0.7), 0.09),
        pivot: vec2(0.0, 0.53),
        degrees: [-35.0, 35.0],
        friction: 1.5,
    },
];
const LEG: [Limb; 2] = [
    Limb {
        bone: bone(vec2(0.11, -0.14), vec2(0.13, -0.43), 0.065),
        pivot: vec2(0.11, -0.08),
        degrees: [-15.0, 70.0],
        friction: 5.0,
    },
    Limb {
        bone: bone(vec2(0.135, -0.53), vec2(0.15, -0.9), 0.05),
        pivot: vec2(0.13, -0.48),
        degrees: [-100.0, 5.0],
        friction: 2.5,
    },
];
const ARM: [Limb; 2] = [
    Limb {
        bone: bone(vec2(0.2, 0.44), vec2(0.42, 0.38), 0.045),
        pivot: vec2(0.15, 0.45),
        degrees: [-60.0, 80.0],
        friction: 2.0,
    },
    Limb {
        bone: bone(vec2(0.48, 0.365), vec2(0.72, 0.31), 0.04),
        pivot: vec2(0.45, 0.372),
        degrees: [-5.0, 130.0],
        friction: 1.0,
    },
];

impl Bone {
    fn plan(self, doll: Pose, velocity: Vec2) -> Plan {
        let [from, to] = self.ends.map(|end| doll.to_world(end));
        let capsule = Part::Capsule {
            half_length: from.distance(to) / 2.0,
            radius: self.radius,
        };
        Plan {
            angle: Angle::of(to - from),
            velocity,
            // The whole doll then weighs about 70 kg.
            density: 150.0,
            ..Plan::new(BodyKind::Dynamic, from.midpoint(to), capsule)
        }
    }
}

impl Limb {
    fn mirrored(self) -> Self {
        let mirror = |point: Vec2| vec2(-point.x, point.y);
        let [lower, upper] = self.degrees;
        Self {
            bone: Bone {
                ends: self.bone.ends.map(mirror),
                ..self.bone
            },
            pivot: mirror(self.pivot),
            degrees: [-upper, -lower],
            ..self
        }
    }
}

impl Scene {
    /// Adds a ragdoll of eleven capsules, which reaches a metre from its hips. Any two of them
    /// collide unless they share a hinge.
    pub fn add_ragdoll(&mut self, pose: Pose, velocity: Vec2) {
        let hips = self.bodies.len();
        let chest = hips + 1;
        self.bodies.push(HIPS.plan(pose, velocity));
        let [other_leg, other_arm] = [LEG, ARM].map(|limbs| limbs.map(Limb::mirrored));
        for (mut parent, limbs) in [
            (hips, SPINE),
            (hips, LEG),
            (hips, other_leg),
            (chest, ARM),
            (chest, other_arm),
        ] {
            for limb in limbs {
                let body = self.bodies.len();
                self.bodies.push(limb.bone.plan(pose, velocity));
                self.joints.push(Joint {
                    a: parent,
                    b: body,
                    at: pose.to_world(limb.pivot),
                    freedom: Freedom::Hinge(Some(limb.degrees.map(Angle::degrees))),
                    motor: Some(Motor {
                        speed: 0.0,
                        max_torque: limb.friction,
                    }),
                });
                parent = body;
            }
        }
    }

    /// Adds a chassis and then two driven wheels, just above the ground at this x.
    fn add_car(&mut self, ground: Vec2, hills: Hills, x: f32) {
        const HALF_BODY: Vec2 = vec2(1.4, 0.3);
        const AXLE: Vec2 = vec2(1.0, -0.5);
        const WHEEL_RADIUS: f32 = 0.45;
        const DROP: f32 = 0.15;
        /// 9 m/s to the right. The two climb a slope of 1 in 3, and cannot lift the nose.
        const ENGINE: Motor = Motor {
            speed: -20.0,
            max_torque: 2.5,
        };
        let [rear, front] = [x - AXLE.x, x + AXLE.x].map(|x| ground + vec2(x, hills.height(x)));
        let angle = Angle::of(front - rear);
        let up = angle.direction().perp();
        let position = rear.midpoint(front) + up * (DROP + WHEEL_RADIUS - AXLE.y);
        let part = |at: Vec2, part| Plan {
            angle,
            friction: TYRE_FRICTION,
            ..Plan::new(BodyKind::Dynamic, at, part)
        };
        let chassis = self.bodies.len();
        self.bodies
            .push(part(position, Part::Rect(Vec2::ZERO, HALF_BODY)));
        for side in [-1.0, 1.0] {
            let at = Pose::new(position, angle).to_world(AXLE * vec2(side, 1.0));
            self.joints.push(Joint {
                a: chassis,
                b: self.bodies.len(),
                at,
                freedom: Freedom::Wheel(Suspension {
                    axis: up,
                    hertz: 4.0,
                    damping_ratio: 0.7,
                    travel: 0.06,
                }),
                motor: Some(ENGINE),
            });
            self.bodies.push(part(at, Part::Circle(WHEEL_RADIUS)));
        }
    }
}

/// The ground has the same, so it does not matter how an engine mixes the two.
const TYRE_FRICTION: f32 = 0.9;

impl Script {
    /// 100 x 100 circles, hinged to their neighbours, hang from the middle seven of the top row
    /// and swing down. They pass through each other, and sleep is off. The figures are those of
    /// Box2D's own benchmark.
    pub fn joint_grid(variety: Variety) -> Self {
        let side = variety.side(100);
        let knot = |index: usize| {
            let (column, row) = (index / side, index % side);
            let is_fixed = row == 0 && column.abs_diff(side / 2) <= 3;
            let kind = if is_fixed {
                BodyKind::Static
            } else {
                BodyKind::Dynamic
            };
            Plan {
                is_ghost: true,
                ..Plan::new(kind, vec2(column as f32, -(row as f32)), Part::Circle(0.4))
            }
        };
        let mut script = Self::of_bodies((0..side * side).map(knot).collect(), 0..500);
        let scene = &mut script.scene;
        scene.can_sleep = false;
        for b in 0..side * side {
            let above = (b % side > 0).then(|| b - 1);
            for a in above.into_iter().chain(b.checked_sub(side)) {
                let [one, other] = [a, b].map(|body| &scene.bodies[body]);
                if one.kind == BodyKind::Dynamic || other.kind == BodyKind::Dynamic {
                    scene.joints.push(Joint {
                        a,
                        b,
                        at: one.position.midpoint(other.position),
                        freedom: Freedom::Hinge(None),
                        motor: None,
                    });
                }
            }
        }
        script
    }

    /// 500 ragdolls, five deep and any way up, fall on a floor and on each other.
    pub fn ragdolls(variety: Variety) -> Self {
        const DEPTH: usize = 5;
        const SPACING: f32 = 2.2;
        let rng = &mut variety.rng();
        let count = variety.count(500);
        let columns = count.div_ceil(DEPTH);
        let half_width = columns as f32 * SPACING / 2.0;
        let top = (DEPTH + 1) as f32 * SPACING;
        let inside = Aabb::new(vec2(-half_width, 0.0), vec2(half_width, top));
        let mut script = Self::of_bodies(vec![room(inside)], 0..240);
        script.pen = Pen::Box(inside);
        for index in 0..count {
            let at = inside.min + (cell(index, columns) + 0.5) * SPACING;
            let pose = Pose::new(at, Angle::degrees(between(rng, 0.0, 360.0)));
            script.scene.add_ragdoll(pose, direction(rng));
        }
        script
    }

    /// 200 cars drive over hills for ten seconds, in lanes of twenty, one above another. Each
    /// lane's ground comes before its cars.
    pub fn cars(variety: Variety) -> Self {
        const CARS_A_LANE: usize = 20;
        const SPACING: Vec2 = vec2(10.0, 12.0);
        /// More than a car can cover.
        const ROAD_AHEAD: f32 = 110.0;
        let rng = &mut variety.rng();
        let count = variety.count(200);
        let half_width = (CARS_A_LANE as f32 * SPACING.x + ROAD_AHEAD) / 2.0;
        let mut script = Self::of_bodies(Vec::new(), 0..600);
        for lane in 0..count.div_ceil(CARS_A_LANE) {
            let hills = Hills {
                half_width,
                phases: [rng.f32(), rng.f32()],
            };
            let ground = vec2(0.0, lane as f32 * SPACING.y);
            script.scene.bodies.push(Plan {
                friction: TYRE_FRICTION,
                ..Plan::new(BodyKind::Static, ground, Part::Hills(hills))
            });
            for car in 0..CARS_A_LANE.min(count - lane * CARS_A_LANE) {
                let x = (car + 1) as f32 * SPACING.x - half_width;
                script.scene.add_car(ground, hills, x);
            }
        }
        script
    }
}

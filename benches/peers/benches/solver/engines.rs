//! Each engine behind one trait: 60 Hz, four substeps, sleeping off.

use boxdd_sys::ffi::*;
use k14_benches::scenes::{DT, GHOST, Part, Rod, Scene};
use k14_geom::{Angle, Pose, Rotation, Vec2, vec2};
use k14_physics::{BodyId, BodyKind, Simulation};
use rapier2d::prelude as rapier;

pub const NAMES: [&str; 3] = ["k14", "box2d", "rapier2d"];
pub type Builder = fn(&Scene) -> Box<dyn Engine>;
pub const BUILDERS: [Builder; 3] = [K14::boxed, Box2d::boxed, Rapier::boxed];

pub trait Engine {
    fn step(&mut self);
    fn pose(&self, body: usize) -> Pose;
    fn velocity(&self, body: usize) -> Vec2;
    fn save(&mut self);
    fn restore(&mut self);

    fn run(&mut self, steps: usize) {
        for _ in 0..steps {
            self.step();
        }
    }

    fn position(&self, body: usize) -> Vec2 {
        self.pose(body).position
    }
}

struct K14 {
    world: Simulation,
    saved: Simulation,
    bodies: Vec<BodyId>,
}

impl K14 {
    fn boxed(scene: &Scene) -> Box<dyn Engine> {
        let (world, bodies) = scene.build().unwrap();
        Box::new(Self {
            saved: world.clone(),
            world,
            bodies,
        })
    }
}

impl Engine for K14 {
    fn step(&mut self) {
        self.world.step(DT).unwrap();
    }

    fn pose(&self, body: usize) -> Pose {
        self.world.body(self.bodies[body]).unwrap().pose()
    }

    fn velocity(&self, body: usize) -> Vec2 {
        self.world.body(self.bodies[body]).unwrap().velocity()
    }

    fn save(&mut self) {
        self.saved.clone_from(&self.world);
    }

    fn restore(&mut self) {
        self.world.clone_from(&self.saved);
    }
}

struct Box2d {
    world: b2WorldId,
    saved: Vec<u8>,
    bodies: Vec<b2BodyId>,
}

impl Box2d {
    fn boxed(scene: &Scene) -> Box<dyn Engine> {
        let vector = |v: Vec2| b2Vec2 { x: v.x, y: v.y };
        let rotation = |angle: Angle| b2Rot {
            c: angle.direction().x,
            s: angle.direction().y,
        };
        unsafe {
            let mut def = b2DefaultWorldDef();
            def.gravity = vector(vec2(0.0, -scene.gravity));
            def.enableSleep = false;
            def.workerCount = rayon::current_num_threads() as i32;
            let world = b2CreateWorld(&def);
            let mut bodies = Vec::new();
            for plan in &scene.bodies {
                let mut def = b2DefaultBodyDef();
                def.type_ = match plan.kind {
                    BodyKind::Static => b2BodyType_b2_staticBody,
                    BodyKind::Kinematic => b2BodyType_b2_kinematicBody,
                    _ => b2BodyType_b2_dynamicBody,
                };
                def.position = vector(plan.position);
                def.rotation = rotation(plan.angle);
                def.linearVelocity = vector(plan.velocity);
                def.angularVelocity = plan.angular_velocity;
                def.gravityScale = plan.gravity_scale;
                def.isBullet = plan.is_bullet;
                let body = b2CreateBody(world, &def);

                let mut def = b2DefaultShapeDef();
                def.density = plan.density;
                def.material.friction = plan.friction;
                def.material.restitution = plan.restitution;
                if plan.is_ghost {
                    def.filter.categoryBits = GHOST.bits().into();
                    def.filter.maskBits = !def.filter.categoryBits;
                }
                for &part in &plan.parts {
                    match part {
                        Part::Circle(radius) => b2CreateCircleShape(
                            body,
                            &def,
                            &b2Circle {
                                center: vector(Vec2::ZERO),
                                radius,
                            },
                        ),
                        Part::Rect(at, half) => b2CreatePolygonShape(
                            body,
                            &def,
                            &b2MakeOffsetBox(half.x, half.y, vector(at), rotation(Angle::ZERO)),
                        ),
                        Part::Segment(a, b) => b2CreateSegmentShape(
                            body,
                            &def,
                            &b2Segment {
                                point1: vector(a),
                                point2: vector(b),
                            },
                        ),
                    };
                }
                bodies.push(body);
            }
            for &Rod { a, b, length } in &scene.rods {
                let mut def = b2DefaultDistanceJointDef();
                def.base.bodyIdA = bodies[a];
                def.base.bodyIdB = bodies[b];
                def.length = length;
                b2CreateDistanceJoint(world, &def);
            }
            Box::new(Self {
                world,
                saved: Vec::new(),
                bodies,
            })
        }
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        unsafe { b2DestroyWorld(self.world) }
    }
}

impl Engine for Box2d {
    fn step(&mut self) {
        unsafe { b2World_Step(self.world, DT, 4) }
    }

    fn pose(&self, body: usize) -> Pose {
        let at = unsafe { b2Body_GetTransform(self.bodies[body]) };
        Pose::new(
            vec2(at.p.x, at.p.y),
            Rotation::towards(vec2(at.q.c, at.q.s)),
        )
    }

    fn velocity(&self, body: usize) -> Vec2 {
        let velocity = unsafe { b2Body_GetLinearVelocity(self.bodies[body]) };
        vec2(velocity.x, velocity.y)
    }

    /// The first call finds the size; later ones write once into the same buffer.
    fn save(&mut self) {
        let write = |buffer: &mut Vec<u8>| unsafe {
            b2World_Snapshot(self.world, buffer.as_mut_ptr(), buffer.len() as i32)
        } as usize;
        let size = write(&mut self.saved);
        let was_too_small = size > self.saved.len();
        self.saved.resize(size, 0);
        if was_too_small {
            write(&mut self.saved);
        }
    }

    fn restore(&mut self) {
        assert!(unsafe {
            b2World_Restore(self.world, self.saved.as_ptr(), self.saved.len() as i32)
        });
    }
}

struct Rapier {
    world: rapier::PhysicsWorld,
    saved: rapier::PhysicsWorld,
    bodies: Vec<rapier::RigidBodyHandle>,
}

impl Rapier {
    fn boxed(scene: &Scene) -> Box<dyn Engine> {
        let vector = |v: Vec2| rapier::Vector::new(v.x, v.y);
        let mut world = rapier::PhysicsWorld::new();
        let mut bodies = Vec::new();
        world.gravity = vector(vec2(0.0, -scene.gravity));
        for plan in &scene.bodies {
            let body = match plan.kind {
                BodyKind::Static => rapier::RigidBodyBuilder::fixed(),
                BodyKind::Kinematic => rapier::RigidBodyBuilder::kinematic_velocity_based(),
                _ => rapier::RigidBodyBuilder::dynamic(),
            };
            let body = body
                .translation(vector(plan.position))
                .rotation(plan.angle.to_radians())
                .linvel(vector(plan.velocity));
            let body = world.insert_body(
                body.angvel(plan.angular_velocity)
                    .gravity_scale(plan.gravity_scale)
                    .ccd_enabled(plan.is_bullet)
                    .can_sleep(false),
            );
            for &part in &plan.parts {
                let mut collider = match part {
                    Part::Circle(radius) => rapier::ColliderBuilder::ball(radius),
                    Part::Rect(at, half) => {
                        rapier::ColliderBuilder::cuboid(half.x, half.y).translation(vector(at))
                    }
                    Part::Segment(a, b) => rapier::ColliderBuilder::segment(vector(a), vector(b)),
                };
                if plan.is_ghost {
                    let group = rapier::Group::GROUP_2;
                    collider = collider.collision_groups(
                        rapier::InteractionGroups::all()
                            .with_memberships(group)
                            .with_filter(!group),
                    );
                }
                let collider = collider
                    .friction(plan.friction)
                    .friction_combine_rule(rapier::CoefficientCombineRule::Min);
                let collider = collider
                    .restitution(plan.restitution)
                    .restitution_combine_rule(rapier::CoefficientCombineRule::Max);
                world.insert_collider(collider.density(plan.density), Some(body));
            }
            bodies.push(body);
        }
        // rapier has no rigid distance joint; a very stiff spring keeps energy better than its
        // rope.
        for &Rod { a, b, length } in &scene.rods {
            let spring = rapier::SpringJointBuilder::new(length, 1e7, 0.0)
                .spring_model(rapier::MotorModel::AccelerationBased);
            world.insert_impulse_joint(bodies[a], bodies[b], spring);
        }
        Box::new(Self {
            world,
            saved: rapier::PhysicsWorld::new(),
            bodies,
        })
    }

    fn copy(from: &rapier::PhysicsWorld, to: &mut rapier::PhysicsWorld) {
        to.islands.clone_from(&from.islands);
        to.broad_phase.clone_from(&from.broad_phase);
        to.narrow_phase.clone_from(&from.narrow_phase);
        to.bodies.clone_from(&from.bodies);
        to.colliders.clone_from(&from.colliders);
        to.impulse_joints.clone_from(&from.impulse_joints);
    }
}

impl Engine for Rapier {
    fn step(&mut self) {
        self.world.step();
    }

    fn pose(&self, body: usize) -> Pose {
        let body = &self.world.bodies[self.bodies[body]];
        Pose::new(
            vec2(body.translation().x, body.translation().y),
            Angle::radians(body.rotation().angle()),
        )
    }

    fn velocity(&self, body: usize) -> Vec2 {
        let velocity = self.world.bodies[self.bodies[body]].linvel();
        vec2(velocity.x, velocity.y)
    }

    fn save(&mut self) {
        Self::copy(&self.world, &mut self.saved);
    }

    fn restore(&mut self) {
        Self::copy(&self.saved, &mut self.world);
    }
}

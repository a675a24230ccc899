//! rapier2d, which plays only the scenes that are always awake and never edited.

use k14_benches::scenes::{Edit, Part, Rod, Scene};
use k14_geom::{Angle, Pose, Vec2, vec2};
use k14_physics::BodyKind;
use rapier2d::prelude as rapier;

use super::Engine;

struct Rapier {
    world: rapier::PhysicsWorld,
    saved: rapier::PhysicsWorld,
    bodies: Vec<rapier::RigidBodyHandle>,
}

pub fn build(scene: &Scene) -> Box<dyn Engine> {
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
                _ => unreachable!("rapier plays no scene with a {part:?}"),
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
    Box::new(Rapier {
        world,
        saved: rapier::PhysicsWorld::new(),
        bodies,
    })
}

impl Rapier {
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

    fn angular_velocity(&self, body: usize) -> f32 {
        self.world.bodies[self.bodies[body]].angvel()
    }

    fn is_asleep(&self, body: usize) -> bool {
        self.world.bodies[self.bodies[body]].is_sleeping()
    }

    fn body_count(&self) -> usize {
        self.world.bodies.len()
    }

    fn edit(&mut self, edit: Edit) {
        unreachable!("rapier plays no scene with {edit:?}")
    }

    fn save(&mut self) {
        Self::copy(&self.world, &mut self.saved);
    }

    fn restore(&mut self) {
        Self::copy(&self.saved, &mut self.world);
    }
}

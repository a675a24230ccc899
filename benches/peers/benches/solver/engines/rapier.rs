//! rapier2d, which plays only the scenes that are never edited and have no sleepers to start with.

use k14_benches::scenes::{Edit, Freedom, Joint, Part, Plan, Rod, Scene};
use k14_geom::{Angle, Pose, Vec2, vec2};
use k14_physics::BodyKind;
use rapier2d::prelude as rapier;

use super::Engine;

struct Rapier {
    world: rapier::PhysicsWorld,
    saved: rapier::PhysicsWorld,
    bodies: Vec<rapier::RigidBodyHandle>,
}

fn vector(v: Vec2) -> rapier::Vector {
    rapier::Vector::new(v.x, v.y)
}

fn generic_joint(joint: &Joint, plans: &[Plan]) -> rapier::GenericJointBuilder {
    use rapier::JointAxis::{AngX, LinX};
    /// A motor closes on its speed at this rate, in 1/s. Only its torque then holds it back, as in
    /// the other engines.
    const AT_ONCE: f32 = 1e9;
    let built = match joint.freedom {
        Freedom::Hinge(limits) => {
            let hinge =
                rapier::GenericJointBuilder::new(rapier::JointAxesMask::LOCKED_REVOLUTE_AXES);
            limits.map_or(hinge, |it| hinge.limits(AngX, it.map(Angle::to_radians)))
        }
        Freedom::Wheel(suspension) => {
            // Its springs are accelerations by default, so x'' = -ω² x - 2 ζ ω x'.
            let omega = std::f32::consts::TAU * suspension.hertz;
            let damping = 2.0 * suspension.damping_ratio * omega;
            rapier::GenericJointBuilder::new(rapier::JointAxesMask::LOCKED_PIN_SLOT_AXES)
                .motor_position(LinX, 0.0, omega * omega, damping)
                .limits(LinX, [-suspension.travel, suspension.travel])
        }
    };
    let built = joint.motor.map_or(built, |motor| {
        built
            .motor_velocity(AngX, motor.speed, AT_ONCE)
            .motor_max_force(AngX, motor.max_torque)
    });
    let [on_a, on_b] = joint.frames(plans).map(|frame| {
        rapier::Pose::new(vector(frame.position), frame.rotation.angle().to_radians())
    });
    built
        .local_frame1(on_a)
        .local_frame2(on_b)
        .contacts_enabled(false)
}

pub fn build(scene: &Scene) -> Box<dyn Engine> {
    let mut world = rapier::PhysicsWorld::new();
    let mut bodies = Vec::new();
    world.gravity = vector(vec2(0.0, -scene.gravity));
    // It is off by default, and holds hinges together far better.
    world.integration_parameters.warmstart_joints = !scene.joints.is_empty();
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
                .can_sleep(scene.can_sleep),
        );
        for &part in &plan.parts {
            let mut collider = match part {
                Part::Circle(radius) => rapier::ColliderBuilder::ball(radius),
                Part::Rect(at, half) => {
                    rapier::ColliderBuilder::cuboid(half.x, half.y).translation(vector(at))
                }
                Part::Segment(a, b) => rapier::ColliderBuilder::segment(vector(a), vector(b)),
                Part::Capsule {
                    half_length,
                    radius,
                } => rapier::ColliderBuilder::capsule_x(half_length, radius),
                Part::Hills(hills) => {
                    let points = hills.points().into_iter().map(vector).collect();
                    rapier::ColliderBuilder::oriented_polyline(points, None)
                }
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
    for joint in &scene.joints {
        let built = generic_joint(joint, &scene.bodies);
        world.insert_impulse_joint(bodies[joint.a], bodies[joint.b], built);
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

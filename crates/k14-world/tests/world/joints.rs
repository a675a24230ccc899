//! Rods, ropes and springs, between entities and to the planet.

use k14_geom::{Vec2, vec2};
use k14_world::*;

use crate::{assert_near, assert_near_point, ball, flat_world, position, post, run};

/// A world with a fixed hook at (5, 10), and a free ball 2 m beneath it.
struct Crane {
    world: World,
    hook: EntityId,
    weight: EntityId,
}

impl Crane {
    fn new(gravity: f32) -> Self {
        let mut world = flat_world(gravity);
        let hook = world.spawn(post(5.0, 10.0)).unwrap();
        let weight = world.spawn(ball(5.0, 8.0).mass(2.0)).unwrap();
        Self {
            world,
            hook,
            weight,
        }
    }

    fn hang(&mut self, def: impl FnOnce(BodyId, BodyId) -> JointDef) -> Result<JointId, Error> {
        let def = def(
            self.world.body_id(self.hook)?,
            self.world.body_id(self.weight)?,
        );
        self.world.add_joint(def)
    }

    /// How far below the hook the ball is after some steps.
    fn drop_after(&mut self, steps: usize) -> f32 {
        run(&mut self.world, steps);
        10.0 - position(&self.world, self.weight).y
    }
}

#[test]
fn a_rope_is_slack_until_it_takes_the_weight() {
    let mut scene = Crane::new(10.0);
    let rope = scene.hang(|a, b| JointDef::rope(a, b, 0.0, 3.0)).unwrap();
    assert!(scene.drop_after(10) < 2.2);
    assert_eq!(scene.world.joint(rope).unwrap().tension(), 0.0);
    assert_near(scene.drop_after(120), 3.0, 0.01);
    assert_near(scene.world.joint(rope).unwrap().tension(), 20.0, 0.1);

    assert!(scene.world.remove_joint(rope) && !scene.world.remove_joint(rope));
    assert!(scene.drop_after(60) > 7.0);
}

#[test]
fn a_spring_settles_where_its_frequency_says() {
    let mut scene = Crane::new(10.0);
    scene
        .hang(|a, b| JointDef::spring(a, b, 2.0, 1.0, 1.0))
        .unwrap();
    // It stretches by g / ω², whatever the mass.
    let omega = std::f32::consts::TAU;
    assert_near(scene.drop_after(240), 2.0 + 10.0 / (omega * omega), 0.005);
}

#[test]
fn a_rotating_entity_hangs_from_its_anchor_anywhere_on_the_planet() {
    for x in [5.0, 45.0, 59.9, -19.9] {
        let mut world = flat_world(10.0);
        // Held by its rim, from a point of the planet 2 m above that.
        let id = world
            .spawn(ball(x - 0.5, 8.0).rotating().damping(3.0, 3.0))
            .unwrap();
        let (body, planet) = (
            world.body_id(id).unwrap(),
            world.body_id(Target::Surface).unwrap(),
        );
        let rod = JointDef::rod(body, planet, 2.0).anchors(vec2(0.5, 0.0), vec2(x, 10.0));
        world.add_joint(rod).unwrap();
        run(&mut world, 600);
        let pose = world.entity(id).unwrap().pose;
        let from_hook = world.planet().wrap().offset(vec2(x, 10.0), pose.position);
        assert_near_point(from_hook, vec2(0.0, -2.5), 0.01);
        assert_near(pose.rotation.angle().to_degrees(), 90.0, 0.5);
    }
}

#[test]
fn joints_are_listed_with_their_ends_and_go_with_either() {
    let mut scene = Crane::new(0.0);
    let rope = scene.hang(|a, b| JointDef::rope(a, b, 0.0, 3.0)).unwrap();
    let Crane {
        mut world,
        hook,
        weight,
    } = scene;
    let (body, planet) = (
        world.body_id(weight).unwrap(),
        world.body_id(Target::Surface).unwrap(),
    );
    let tether = JointDef::rope(body, planet, 0.0, 9.0).anchors(Vec2::ZERO, vec2(5.0, 0.0));
    let tether = world.add_joint(tether).unwrap();

    let ends = |world: &World, joint| {
        world
            .joint(joint)
            .unwrap()
            .bodies()
            .map(|body| world.target_of(body))
    };
    assert_eq!(ends(&world, rope), [Some(hook.into()), Some(weight.into())]);
    assert_eq!(
        ends(&world, tether),
        [Some(weight.into()), Some(Target::Surface)]
    );
    assert_eq!(world.joints_of(weight), [rope, tether]);
    assert_eq!(world.joints_of(Target::Surface), [tether]);

    let hook_body = world.body_id(hook).unwrap();
    world.remove(hook);
    assert!(world.joint(rope).is_none() && world.joints_of(hook).is_empty());
    assert_eq!(world.target_of(hook_body), None);
    assert!(world.joints().map(|(id, _)| id).eq([tether]));
    assert!(
        world
            .add_joint(JointDef::rod(hook_body, body, 1.0))
            .is_err()
    );
}

#[test]
fn a_joint_that_makes_no_sense_is_refused() {
    let mut scene = Crane::new(0.0);
    for refused in [
        scene.hang(|a, _| JointDef::rod(a, a, 1.0)),
        scene.hang(|a, b| JointDef::rod(a, b, f32::NAN)),
        scene.hang(|a, b| JointDef::rod(a, b, 20.0)),
        scene.hang(|a, b| JointDef::rope(a, b, 3.0, 2.0)),
        scene.hang(|a, b| JointDef::spring(a, b, 2.0, -1.0, 0.0)),
        scene.hang(|a, b| JointDef::rod(a, b, 2.0).anchors(Vec2::NAN, Vec2::ZERO)),
    ] {
        assert!(matches!(refused, Err(Error::Physics(_))), "{refused:?}");
    }
    assert_eq!(scene.world.joints().count(), 0);
}

#[test]
fn joining_again_replaces_the_rod_unless_it_is_refused() {
    let mut scene = Crane::new(10.0);
    let (hook, weight) = (scene.hook, scene.weight);
    scene.world.join(hook, weight, 2.0).unwrap();
    scene.world.join(weight, hook, 3.0).unwrap();
    assert!(scene.world.join(hook, weight, -1.0).is_err());
    assert_eq!(scene.world.joints().count(), 1);
    assert_near(scene.drop_after(120), 3.0, 0.01);

    let world = &mut scene.world;
    let bystander = world.spawn(ball(9.0, 5.0)).unwrap();
    assert!(world.are_joined(hook, weight) && world.are_joined(weight, hook));
    assert!(!world.are_joined(hook, hook) && !world.are_joined(hook, bystander));
    assert!(world.unjoin(hook, weight) && !world.unjoin(hook, weight));
    assert_eq!(world.joints().count(), 0);
}

#[test]
fn joining_leaves_other_joints_alone() {
    let mut scene = Crane::new(0.0);
    let rope = scene.hang(|a, b| JointDef::rope(a, b, 0.0, 3.0)).unwrap();
    let Crane {
        mut world,
        hook,
        weight,
    } = scene;
    assert!(!world.are_joined(hook, weight) && !world.unjoin(hook, weight));
    world.join(hook, weight, 2.0).unwrap();
    assert!(world.unjoin(hook, weight));
    assert_eq!(world.joints_of(weight), [rope]);
}

#[test]
fn every_kind_of_joint_can_be_named_from_this_crate() {
    let rod = DistanceJoint::rod(2.0);
    assert_eq!(JointKind::from(rod), JointKind::Distance(rod));
}

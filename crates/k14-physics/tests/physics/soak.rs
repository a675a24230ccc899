//! Random scenes in a closed room, watched for energy gained and bodies lost.
//! `.ci/endure` runs 10,000.

use crate::*;

const SECONDS: f32 = 4.0;
/// The room is twice this wide, in metres, and its ceiling is this high.
const HALF_WIDTH: f32 = 6.0;
const CEILING: f32 = 9.0;

struct Scene {
    world: Simulation,
    /// The air in the room.
    inside: Outline,
    bodies: Vec<BodyId>,
    /// How it was made, for a failure's message.
    recipe: String,
}

fn room(dice: &mut Dice, world: &mut Simulation, built: Built) -> Outline {
    let mut floor = vec![vec2(-HALF_WIDTH, 0.0)];
    let roughness = dice.pick(&[0.0, 0.3, 1.5]);
    while floor[floor.len() - 1].x < HALF_WIDTH {
        floor.push(vec2(
            floor[floor.len() - 1].x + dice.any(0.3..2.0),
            -roughness * dice.rng.f32(),
        ));
    }
    let right = floor[floor.len() - 1].x;
    let [top_left, top_right] = [vec2(-HALF_WIDTH, CEILING), vec2(right, CEILING)];
    let inside = Outline::new(&[&[top_left], &floor[..], &[top_right]].concat()).unwrap();
    let friction = dice.pick(&[0.0, 0.6, 0.6]);
    if built == Built::Chain {
        world.add(
            fixed(0.0, 0.0),
            ColliderDef::chain(inside.boundary()).friction(friction),
        );
    } else {
        let thick = Vec2::X * 3.0;
        let top = [
            &[top_left - thick, top_left],
            &floor[..],
            &[top_right, top_right + thick],
        ];
        built.add_to(world, &top.concat(), friction);
        world.add(fixed(0.0, CEILING + 1.5), rect(2.0 * HALF_WIDTH, 1.5));
    }
    inside
}

/// It fits in a circle of radius 0.9.
fn collider(dice: &mut Dice) -> ColliderDef {
    let (long, short) = (dice.any(0.15..0.75), dice.any(0.05..0.4));
    let shape = match dice.rng.u8(..7) {
        0 | 1 => Shape::circle(short + 0.03),
        2 => Shape::capsule(vec2(-0.6 * long, 0.0), vec2(0.6 * long, 0.0), short),
        3 => Shape::polygon(&[
            vec2(-long, -short),
            vec2(long, -short),
            vec2(0.1, short + 0.1),
        ]),
        4 => {
            let ell = [
                (0.0, 0.0),
                (3.0, 0.0),
                (3.0, 1.0),
                (1.0, 1.0),
                (1.0, 3.0),
                (0.0, 3.0),
            ];
            let ell = ell.map(|corner| (Vec2::from(corner) - 1.5) * (0.1 + 0.4 * long));
            return ColliderDef::outline(&Outline::new(&ell).unwrap());
        }
        _ => Shape::rect(vec2(long, short)),
    };
    ColliderDef::new(shape.unwrap())
}

fn scene(dice: &mut Dice) -> Scene {
    let mut world = world(dice.pick(&[10.0, 10.0, 1.0, 0.0, 30.0]));
    let built = dice.pick(&Built::ALL);
    let inside = room(dice, &mut world, built);
    let (heaviest, fastest) = (
        dice.pick(&[1.0, 10.0, 1000.0]),
        dice.pick(&[1.0, 10.0, 60.0]),
    );
    let bounciest = dice.pick(&[0.0, 0.5, 1.0]);
    let mut places: Vec<Vec2> = (0..24u8)
        .map(|i| vec2(f32::from(i % 6) - 2.5, f32::from(i / 6) + 0.6) * 1.85)
        .collect();
    dice.rng.shuffle(&mut places);
    let mut bodies = Vec::new();
    for &place in &places[..dice.rng.usize(2..=24)] {
        let pose = Pose::new(place, Angle::degrees(dice.any(0.0..360.0)));
        let def = BodyDef::new(BodyKind::Dynamic, pose)
            .velocity(vec2(dice.any(-1.0..1.0), dice.any(-1.0..1.0)) * fastest)
            .angular_velocity(dice.any(-5.0..5.0))
            .mass(dice.pick(&[1.0, 1.0, 1.0, 0.3 * heaviest + 0.7, heaviest]));
        let collider = collider(dice)
            .restitution(dice.pick(&[0.0, bounciest]))
            .friction(dice.any(0.0..1.0));
        bodies.push(world.add(dice.pick(&[def, def, def, def.bullet()]), collider));
    }
    let joints = dice.pick(&[0, 0, 3, 12]);
    for _ in 0..joints {
        let [a, b] = [(); 2].map(|()| dice.pick(&bodies));
        let anchors = [(); 2].map(|()| vec2(dice.pick(&[0.0, 0.1]), 0.0));
        let ends = [a, b].map(|body| world.body(body).unwrap().pose());
        let length = ends[0]
            .to_world(anchors[0])
            .distance(ends[1].to_world(anchors[1]));
        let def = match dice.rng.u8(..3) {
            0 => JointDef::rod(a, b, length),
            1 => JointDef::rope(a, b, 0.0, length),
            _ => JointDef::spring(a, b, length, dice.any(0.5..40.0), dice.pick(&[0.0, 0.5])),
        };
        if a != b {
            world
                .add_joint(def.anchors(anchors[0], anchors[1]))
                .unwrap();
        }
    }
    let recipe = format!(
        "{built:?}, {} bodies up to {heaviest} kg and {fastest} m/s, bounce {bounciest}, {joints} joints, g {}",
        bodies.len(),
        -world.gravity().y
    );
    Scene {
        world,
        inside,
        bodies,
        recipe,
    }
}

/// Joins some neighbours with joints that can only take energy, or give back what they took.
fn add_linkages(dice: &mut Dice, scene: &mut Scene) {
    let world = &mut scene.world;
    // Any faster, and a wall can knock a loop of joints so far out that it springs back.
    for &body in &scene.bodies {
        let velocity = world.velocity(body);
        if velocity.length() > 20.0 {
            world
                .set_velocity(body, 20.0 * (velocity / velocity.length()))
                .unwrap();
        }
    }
    for _ in 0..dice.pick(&[1, 4, 12, 24]) {
        let a = dice.pick(&scene.bodies);
        let joined: Vec<BodyId> = world
            .joints_of(a)
            .flat_map(|it| world.joint(it).unwrap().bodies())
            .collect();
        let is_near =
            |&b: &BodyId| b != a && !joined.contains(&b) && world.at(a).distance(world.at(b)) < 3.0;
        let near: Vec<BodyId> = scene.bodies.iter().copied().filter(is_near).collect();
        if !near.is_empty() {
            let b = dice.pick(&near);
            let def = JointDef::new(a, b, jointed::any_passive_kind(dice))
                .at(world.at(a).midpoint(world.at(b)))
                .collide(dice.rng.bool())
                .breaking_force(dice.pick(&[f32::INFINITY, f32::INFINITY, 500.0]));
            world.add_joint(def).unwrap();
        }
    }
}

/// What is added to a scene, and the part of its energy that it may then gain.
#[derive(Clone, Copy)]
struct Trial {
    add: fn(&mut Dice, &mut Scene),
    max_gain: f32,
}

const PLAIN: Trial = Trial {
    add: |_, _| {},
    max_gain: 0.02,
};
/// A body that is held up at a wall keeps its speed for a step.
const LINKED: Trial = Trial {
    add: add_linkages,
    max_gain: 0.05,
};

fn play(seed: u64, trial: Trial) -> Result<(), String> {
    let dice = &mut Dice {
        rng: Rng::with_seed(seed),
        is_first: false,
    };
    let mut scene = scene(dice);
    (trial.add)(dice, &mut scene);
    let Scene {
        mut world,
        inside,
        bodies,
        recipe,
    } = scene;
    let steps = dice.pick(&[DT..DT, DT..DT, 1.0 / 240.0..1.0 / 30.0]);
    let start = energy(&world);
    // All that it could ever turn into motion.
    let mass: f32 = bodies
        .iter()
        .map(|&body| world.body(body).unwrap().mass())
        .sum();
    let scale = start - 1.5 * mass * world.gravity().y;
    let mut time = 0.0;
    while time < SECONDS {
        let dt = dice.any(steps.clone());
        world.step(dt).unwrap();
        time += dt;
        let fault = |what: String| {
            Err(format!(
                "seed {seed} at {time:.2} s: {what} ({recipe}, {steps:.3?})"
            ))
        };
        let gained = (energy(&world) - start) / scale;
        if !(gained < trial.max_gain) {
            return fault(format!("it has gained {:.1}%", 100.0 * gained));
        }
        for (index, &body) in bodies.iter().enumerate() {
            let center = world.body(body).unwrap().center_of_mass();
            let edges = inside.boundary().segments();
            let is_near = edges
                .clone()
                .any(|edge| edge.nearest(center).distance(center) < 0.5);
            if !inside.contains(center) && !is_near {
                return fault(format!("body {index} has escaped to {center:.2}"));
            }
        }
    }
    Ok(())
}

fn soak(trial: Trial, count: u64) {
    let first = setting("K14_SOAK_SEED", 0);
    let seeds = first..first + count;
    let faults: Vec<String> = seeds.filter_map(|seed| play(seed, trial).err()).collect();
    assert!(
        faults.is_empty(),
        "{} scenes:\n{}",
        faults.len(),
        faults.join("\n")
    );
}

#[test]
fn no_random_scene_explodes_or_loses_a_body() {
    soak(PLAIN, setting("K14_SOAK_SCENES", 150));
}

#[test]
fn nor_does_one_with_linkages() {
    soak(LINKED, setting("K14_SOAK_LINKAGES", 150));
}

/// Each has something that few scenes do: a plank that slides down a wall onto a seam, a body
/// pressed into a sharp corner or against a chain, rods that fight, or a very stiff spring.
#[test]
fn nor_does_any_of_the_hardest() {
    for seed in [990, 2002, 6742, 6949, 7234, 7409, 7545, 7641, 9529] {
        assert_eq!(play(seed, PLAIN), Ok(()));
    }
}

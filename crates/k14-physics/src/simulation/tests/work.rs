//! What a step or an edit costs does not depend on how much else there is.

use k14_geom::Shape;

use super::{DT, add, square};
use crate::work::Work;
use crate::*;

/// A hundred times the boxes make a tree of three levels into one of five or six.
const TALLER_TREE: usize = 2;

fn world() -> Simulation {
    Simulation::new(Settings::new(vec2(0.0, -10.0))).unwrap()
}

/// The work in each of some steps, with their edits, in a busy corner far from this many sleepers.
/// It has all that a step can do: bounces, bullets, strain, joints, a platform, sleeping and
/// waking.
fn busy_steps(sleepers: u16) -> Vec<Work> {
    let mut world = world();
    let fixed = |at| BodyDef::new(BodyKind::Static, at);
    let free = |at| BodyDef::new(BodyKind::Dynamic, at);
    let unit = square(0.5, Vec2::ZERO);
    let mut stacked = Vec::new();
    for stack in 0..sleepers / 2 {
        let at = vec2(100.0, 0.0) + 4.0 * vec2((stack % 100).into(), (stack / 100).into());
        add(&mut world, fixed(at), unit.clone());
        let [low, high] = [1.0, 2.0].map(|y| add(&mut world, free(at + Vec2::Y * y), unit.clone()));
        world
            .add_joint(JointDef::rope(low, high, 0.0, 2.0))
            .unwrap();
        stacked.extend([low, high]);
    }
    for _ in 0..48 {
        world.step(DT).unwrap();
    }

    add(
        &mut world,
        fixed(vec2(0.0, -30.0)),
        square(30.0, Vec2::ZERO),
    );
    let ball = ColliderDef::new(Shape::circle(0.2).unwrap()).restitution(1.0);
    for x in 0..20u8 {
        let at = vec2(x.into(), 1.0 + 0.1 * f32::from(x));
        add(&mut world, free(at), ball.clone());
    }
    add(&mut world, free(vec2(-5.0, 0.5)), unit.clone());
    let heavy = add(
        &mut world,
        free(vec2(-5.0, 1.6)),
        unit.clone().density(200.0),
    );
    let platform = BodyDef::new(BodyKind::Kinematic, vec2(-15.0, 8.0)).velocity(Vec2::X);
    let mut above = add(&mut world, platform, unit.clone());
    for x in [-14.0, -13.0, -12.0] {
        let link = add(&mut world, free(vec2(x, 8.0)), ball.clone());
        world.add_joint(JointDef::rod(above, link, 1.0)).unwrap();
        above = link;
    }
    let mut bullet = None;
    let mut has_slept = false;
    let mut play = |step: usize| {
        let shot = free(vec2(-25.0, 2.0)).velocity(vec2(0.0, -300.0)).bullet();
        if let Some(old) = bullet.replace(add(&mut world, shot, ball.clone())) {
            world.remove_body(old);
        }
        if step == 100 {
            has_slept = world.body(heavy).unwrap().is_asleep();
            world.wake(heavy).unwrap();
        }
        world.step(DT).unwrap();
    };
    // Scratch tables grow once, to hold the newest bodies.
    let work = (0..160)
        .map(|step| work::done_in(|| play(step)))
        .skip(20)
        .collect();
    assert!(has_slept);
    assert!(
        stacked
            .iter()
            .all(|&it| world.body(it).unwrap().is_asleep())
    );
    work
}

#[test]
fn a_step_does_no_more_among_20_000_sleepers_than_among_200() {
    // Work is counted for each thread.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
    let [few, many] = pool.unwrap().install(|| [200, 20_000].map(busy_steps));
    for (few, many) in few.iter().zip(&many) {
        assert!(few.things > 100 && few.nodes > 10, "nothing was counted");
        assert!(many.things <= few.things, "{few:?} {many:?}");
    }
    let nodes = |steps: &[Work]| steps.iter().map(|it| it.nodes).collect::<Vec<_>>();
    let [few, many] = [nodes(&few), nodes(&many)];
    let [worst_of_few, worst_of_many] = [&few, &many].map(|it| *it.iter().max().unwrap());
    assert!(
        worst_of_many <= TALLER_TREE * worst_of_few,
        "{few:?} {many:?}"
    );
}

/// The mean work of adding a tile to a body of this many, and of removing one, oldest first.
fn tile_edits(kind: BodyKind, tiles: u16) -> [usize; 2] {
    let mut world = world();
    let body = world.add_body(BodyDef::new(kind, Vec2::ZERO)).unwrap();
    let mut ids = Vec::new();
    let adding = work::done_by(|| {
        for tile in 0..tiles {
            let at = vec2((tile % 25).into(), (tile / 25).into());
            ids.push(world.add_collider(body, square(0.5, at)).unwrap());
        }
    });
    world.step(DT).unwrap();
    let dug = &ids[..ids.len() / 2];
    let removing = work::done_by(|| {
        for &id in dug {
            assert!(world.remove_collider(id));
            // A dynamic body is awake, and a step moves all of it.
            if kind != BodyKind::Dynamic {
                world.step(DT).unwrap();
            }
        }
    });
    [adding / ids.len(), removing / dug.len()]
}

#[test]
fn one_collider_of_10_000_costs_what_one_of_500_does() {
    for kind in [BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic] {
        let [few, many] = [500, 10_000].map(|tiles| tile_edits(kind, tiles));
        for (few, many) in few.into_iter().zip(many) {
            assert!(few > 0 && 2 * many < 3 * few, "{kind:?}: {few} {many}");
        }
    }
}

#[test]
fn digging_a_tile_wakes_only_what_rests_on_it() {
    let mut world = world();
    let ground = world
        .add_body(BodyDef::new(BodyKind::Static, Vec2::ZERO))
        .unwrap();
    let [(tile, above), (_, elsewhere)] = [0.0, 5.0].map(|x| {
        let tile = world
            .add_collider(ground, square(0.5, vec2(x, 0.0)))
            .unwrap();
        let def = BodyDef::new(BodyKind::Dynamic, vec2(x, 1.0));
        (tile, add(&mut world, def, square(0.5, Vec2::ZERO)))
    });
    for _ in 0..60 {
        world.step(DT).unwrap();
    }
    world.remove_collider(tile);
    world.step(DT).unwrap();
    let is_asleep = |body| world.body(body).unwrap().is_asleep();
    assert_eq!([above, elsewhere].map(is_asleep), [false, true]);
}

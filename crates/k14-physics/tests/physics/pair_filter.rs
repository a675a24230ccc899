//! Single pairs of bodies or of colliders that pass through each other.

use crate::*;

/// By their bodies, or by their newest colliders.
fn ignore(world: &mut Simulation, [a, b]: [BodyId; 2], by_body: bool, is_ignored: bool) {
    if by_body {
        world.set_body_pair_ignored(a, b, is_ignored).unwrap();
        assert_eq!(world.is_body_pair_ignored(b, a), is_ignored);
    } else {
        let [a, b] = [a, b].map(|it| world.colliders_of(it).next().unwrap());
        world.set_collider_pair_ignored(a, b, is_ignored).unwrap();
        assert_eq!(world.is_collider_pair_ignored(b, a), is_ignored);
    }
}

#[test]
fn ignoring_ends_the_touch_and_wakes_only_that_body() {
    family(16, |dice| {
        let mut world = world(10.0);
        let ground = world.add(fixed(0.0, -1.0), rect(9.0, 1.0));
        let [body, other] = [0.0, 3.0].map(|x| world.add(free(x, 0.5), rect(0.5, 0.5)));
        world.run(60);
        let (pair, by_body) = (
            dice.pick(&[[body, ground], [ground, body]]),
            dice.pick(&[true, false]),
        );
        ignore(&mut world, pair, by_body, false);
        assert!(world.is_asleep(body));
        ignore(&mut world, pair, by_body, true);
        assert!(matches!(world.run(20)[..], [Event::Ended(_)]));
        assert!(world.at(body).y < 0.0 && world.is_asleep(other));
    });
}

#[test]
fn clearing_finds_an_overlap_even_between_sleepers() {
    family(24, |dice| {
        let mut world = world(0.0);
        let kind = dice.pick(&[BodyKind::Dynamic, BodyKind::Static, BodyKind::Kinematic]);
        let a = world.add(BodyDef::new(kind, Vec2::ZERO), circle(0.5));
        let b = world.add(
            dice.pick(&[free(0.6, 0.0), free(0.6, 0.0).bullet()]),
            circle(0.5),
        );
        let by_body = dice.pick(&[true, false]);
        ignore(&mut world, [a, b], by_body, true);
        assert!(world.run(60).is_empty() && world.is_asleep(b));
        ignore(&mut world, [a, b], by_body, false);
        assert!(matches!(world.run(1)[..], [Event::Began(_)]));
        world.run(60);
        assert!(world.at(a).distance(world.at(b)) > 0.99);
    });
}

#[test]
fn fast_bodies_pass_the_one_collider_and_hit_the_next() {
    family(24, |dice| {
        let mut world = world(0.0);
        let walls = world.add(fixed(0.0, 0.0), chain([(8.0, -5.0), (8.0, 5.0)]));
        world
            .add_collider(walls, chain([(4.0, -5.0), (4.0, 5.0)]))
            .unwrap();
        let def = free(0.0, 0.0).velocity(vec2(dice.any(10.0..600.0), 0.0));
        let ball = world.add(dice.pick(&[def, def.bullet()]), circle(0.1));
        ignore(&mut world, [ball, walls], false, true);
        assert_eq!(begun(&world.run(90)).len(), 1);
        assert_near(world.at(ball).x, 7.9, 0.01);
    });
}

#[test]
fn a_pair_is_forgotten_when_either_goes() {
    for by_body in [true, false] {
        let mut world = world(10.0);
        let ground = world.add(fixed(0.0, -1.0), rect(9.0, 1.0));
        let old = world.add(free(0.0, 0.5), circle(0.5));
        ignore(&mut world, [ground, old], by_body, true);
        world.remove_body(old);
        let new = world.add(free(0.0, 0.5), circle(0.5));
        assert!(
            !world.is_body_pair_ignored(ground, old) && !world.is_body_pair_ignored(ground, new)
        );
        assert_eq!(
            world.set_body_pair_ignored(ground, old, true),
            Err(Error::Stale("body"))
        );
        assert_eq!(
            world.set_body_pair_ignored(new, new, true),
            Err(Error::SameBody)
        );
        world.run(30);
        assert_near(world.at(new).y, 0.5, 0.01);
    }
}

#[test]
fn the_touches_are_those_of_every_pair_that_is_not_ignored() {
    let mut rng = Rng::with_seed(1);
    let mut world = world(0.0);
    // Only the sensors are dynamic, so nothing is pushed.
    let mut add = |def, collider: ColliderDef| [(); 12].map(|()| world.add(def, collider.clone()));
    let solids = add(BodyDef::new(BodyKind::Kinematic, Vec2::ZERO), circle(0.5));
    let sensors = add(free(0.0, 0.0), circle(0.5).sensor());
    let mut ignored = std::collections::BTreeSet::new();
    for _ in 0..400 {
        let pair = [solids[rng.usize(..12)], sensors[rng.usize(..12)]];
        let is_ignored = ignored.insert(pair) || !ignored.remove(&pair);
        ignore(&mut world, pair, true, is_ignored);
        world.run(1);
        assert_eq!(world.touches().count(), 144 - ignored.len());
        for touch in world.touches() {
            let [a, b] = touch.parties.map(|it| it.body);
            assert!(!ignored.contains(&[a.min(b), a.max(b)]));
        }
    }
}

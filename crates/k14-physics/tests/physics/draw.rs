//! Debug drawing.

use k14_physics::geom::{Aabb, Wrap};

use super::*;

const PERIOD: f32 = 40.0;

fn everything() -> DrawOptions {
    let options = DrawOptions::new().contacts(true).bounds(true);
    options.centers_of_mass(true)
}

fn lines(drawing: &Drawing, kind: DrawnKind) -> Vec<[Vec2; 2]> {
    let lines = drawing.lines.iter().filter(|it| it.kind == kind);
    lines.map(|it| [it.from, it.to]).collect()
}

fn points(drawing: &Drawing, kind: DrawnKind) -> Vec<Vec2> {
    let points = drawing.points.iter().filter(|it| it.kind == kind);
    points.map(|it| it.point).collect()
}

#[track_caller]
fn assert_has(lines: &[[Vec2; 2]], a: Vec2, b: Vec2) {
    let is_it = |&[from, to]: &[Vec2; 2]| {
        from.distance(a) + to.distance(b) < 2e-3 || from.distance(b) + to.distance(a) < 2e-3
    };
    assert!(lines.iter().any(is_it), "no line {a} to {b} in {lines:?}");
}

/// Ground right round a world that wraps, with jointed things lying on it.
fn ring(dice: &mut Dice) -> Simulation {
    let wrap = Wrap::new(-20.0, PERIOD).unwrap();
    let mut world = Simulation::new(Settings::new(vec2(0.0, -10.0)).wrap(wrap)).unwrap();
    let ground = chain((-4..=4).map(|i| (5.0 * i as f32, 0.0)));
    world.add(fixed(0.0, 0.0), ground);
    world.add(fixed(19.5, 1.0), circle(2.0).sensor());
    world.add(fixed(-19.5, 4.0), rect(2.0, 0.1).one_way(Vec2::Y));
    for _ in 0..8 {
        let x = 20.0 + dice.any(-8.0..8.0);
        let a = world.add(free(x, dice.any(0.5..3.0)), rect(0.5, 0.4));
        let b = world.add(free(x + 1.5, dice.any(0.5..3.0)), circle(0.4));
        let joint = dice.pick(&[
            JointDef::rope(a, b, 0.5, 4.0),
            JointDef::hinge(a, b, vec2(x + 0.7, 2.0)).limits(-0.5, 1.0),
            JointDef::slider(a, b, Vec2::X).limits(-0.5, 1.0),
        ]);
        world.add_joint(joint).unwrap();
    }
    world.run(60);
    world
}

#[test]
fn an_outline_lies_on_its_shape_and_goes_right_round() {
    use std::f32::consts::TAU;
    let block = Shape::rect(vec2(1.0, 0.5)).unwrap();
    let (a, b) = (vec2(-1.0, 0.5), vec2(2.0, 0.5));
    // The last of each is a circle's spoke.
    for (shape, perimeter, spokes) in [
        (Shape::circle(2.0).unwrap(), 2.0 * TAU, 1),
        (Shape::capsule(a, b, 0.5).unwrap(), 6.0 + 0.5 * TAU, 0),
        (Shape::segment(a, b).unwrap(), 3.0, 0),
        (block.rounded(0.25).unwrap(), 6.0 + 0.25 * TAU, 0),
        (block, 6.0, 0),
    ] {
        let mut world = world(0.0);
        let pose = Pose::new(vec2(3.0, -2.0), Angle::radians(0.7));
        let body = BodyDef::new(BodyKind::Dynamic, pose);
        world.add(body, ColliderDef::new(shape.clone()));
        let drawing = world.draw(DrawOptions::new().tolerance(1e-3)).unwrap();
        let mut outline = lines(&drawing, DrawnKind::Awake);
        for [from, to] in outline.split_off(outline.len() - spokes) {
            assert_near(Angle::of(to - from).to_radians(), 0.7, 1e-4);
        }
        for &end in outline.as_flattened() {
            assert_near(shape.project(pose, end).distance, 0.0, 1e-4);
        }
        for &[from, to] in &outline {
            assert_near(
                shape.project(pose, from.midpoint(to)).distance,
                0.0,
                1.01e-3,
            );
        }
        let length: f32 = outline.iter().map(|[from, to]| from.distance(*to)).sum();
        assert_near(length, perimeter, 0.003 * perimeter);
    }
}

#[test]
fn each_shape_is_tagged_with_its_body_and_its_state() {
    let mut world = world(0.0);
    let block = || rect(0.5, 0.5);
    let driven = BodyDef::new(BodyKind::Kinematic, vec2(2.0, 0.0));
    let expected = [
        (world.add(fixed(0.0, 0.0), block()), DrawnKind::Static),
        (world.add(driven, block()), DrawnKind::Kinematic),
        (world.add(free(4.0, 0.0), block()), DrawnKind::Awake),
        (
            world.add(free(6.0, 0.0).asleep(), block()),
            DrawnKind::Asleep,
        ),
        (
            world.add(free(8.0, 0.0), block().sensor()),
            DrawnKind::Sensor,
        ),
    ];
    world.add(free(10.0, 0.0), block().categories(Categories::NONE));
    let removed = world.add(free(12.0, 0.0), block());
    world.remove_body(removed);
    let view = Aabb::around(Vec2::ZERO, Vec2::splat(50.0));
    for options in [DrawOptions::new(), DrawOptions::new().view(view)] {
        let drawing = world.draw(options).unwrap();
        let found = Vec::from_iter(drawing.lines.iter().map(|it| (it.body, it.kind)));
        assert_eq!(found, expected.map(|it| [it; 4]).as_flattened());
    }
}

#[test]
fn each_option_brings_its_own_kinds_and_no_others() {
    use DrawnKind::*;
    let mut world = on_ground();
    world.add(fixed(5.0, 3.0), rect(1.0, 0.1).one_way(Vec2::Y));
    let body = world.add(free(0.0, 0.5), rect(0.5, 0.5));
    let slider = JointDef::to_world(body, SliderJoint::new(Vec2::Y));
    world.add_joint(slider.limits(-1.0, 1.0)).unwrap();
    world.run(2);
    let nothing = DrawOptions::new().shapes(false).joints(false);
    for (options, expected) in [
        (nothing, &[][..]),
        (nothing.shapes(true), &[Static, OneWay, Awake]),
        (nothing.joints(true), &[Limit, Anchor]),
        (nothing.contacts(true), &[Normal, Contact]),
        (nothing.bounds(true), &[Bounds]),
        (nothing.centers_of_mass(true), &[CenterOfMass]),
    ] {
        let drawing = world.draw(options).unwrap();
        let lines = drawing.lines.iter().map(|it| it.kind);
        let mut kinds = Vec::from_iter(lines.chain(drawing.points.iter().map(|it| it.kind)));
        // The anchors are all but at one place, so there may be no line between them.
        kinds.retain(|&it| it != Joint || !expected.contains(&Anchor));
        kinds.dedup();
        assert_eq!(kinds, expected);
    }
    let drawing = world.draw(everything()).unwrap();
    assert_has(&lines(&drawing, OneWay), vec2(5.0, 3.1), vec2(5.0, 3.35));
}

#[test]
fn each_contact_point_is_drawn_once_awake_or_asleep() {
    let mut world = on_ground();
    let lower = world.add(free(0.0, 0.5), rect(0.5, 0.5));
    world.add(free(0.0, 1.25), circle(0.25));
    world.add(fixed(0.0, 1.0), circle(2.0).sensor());
    for is_asleep in [false, true] {
        world.run(if is_asleep { 120 } else { 5 });
        assert_eq!(world.is_asleep(lower), is_asleep);
        let drawing = world.draw(everything().marker_size(0.1)).unwrap();
        let normals = lines(&drawing, DrawnKind::Normal);
        assert_eq!(normals.len(), 3);
        assert_eq!(points(&drawing, DrawnKind::Contact).len(), 3);
        assert_has(&normals, vec2(-0.5, 0.0), vec2(-0.5, 0.1));
        assert_has(&normals, vec2(0.5, 0.0), vec2(0.5, 0.1));
        assert_has(&normals, vec2(0.0, 1.0), vec2(0.0, 0.9));
    }
}

#[test]
fn limits_are_drawn_where_the_joint_stops() {
    let drawn = |joint: &dyn Fn(BodyId, BodyId) -> JointDef, turn: f32| {
        let mut world = world(0.0);
        let a = world.add(fixed(1.0, 1.0), circle(0.1));
        let b = world.add(free(3.0, 1.0), circle(0.1));
        world.add_joint(joint(a, b)).unwrap();
        let pose = Pose::new(vec2(3.0, 1.0), Angle::radians(turn));
        world.set_pose(b, pose).unwrap();
        let drawing = world.draw(DrawOptions::new().marker_size(1.0)).unwrap();
        lines(&drawing, DrawnKind::Limit)
    };
    let center = vec2(3.0, 1.0);
    let dial = drawn(&|a, b| JointDef::hinge(a, b, center).limits(-0.5, 4.5), 2.0);
    for stop in [-0.5, 4.5] {
        assert_has(&dial, center, center + Angle::radians(stop).direction());
    }
    let length: f32 = dial.iter().map(|[from, to]| from.distance(*to)).sum();
    assert_near(length, 2.0 + 5.0, 0.02);

    let slider = |a, b| JointDef::slider(a, b, vec2(3.0, 4.0)).limits(0.0, 5.0);
    assert_has(&drawn(&slider, 0.0), center, vec2(6.0, 5.0));
    let rope = drawn(&|a, b| JointDef::rope(a, b, 1.0, 4.0), 0.0);
    assert_has(&rope, vec2(2.0, 0.5), vec2(2.0, 1.5));
    assert_has(&rope, vec2(5.0, 0.5), vec2(5.0, 1.5));
    assert!(drawn(&|a, b| JointDef::rod(a, b, 2.0), 0.0).is_empty());
}

#[test]
fn every_kind_of_joint_shows_its_anchors_and_takes_the_short_way_over_the_seam() {
    let wrap = Wrap::new(-20.0, PERIOD).unwrap();
    let mut world = Simulation::new(Settings::new(Vec2::ZERO).wrap(wrap)).unwrap();
    let a = world.add(free(19.0, 0.0), circle(0.1));
    let b = world.add(free(-19.0, 0.0), circle(0.1));
    for joint in [
        JointDef::rod(a, b, 2.0),
        JointDef::spring(a, b, 2.0, 1.0, 1.0),
        JointDef::hinge(a, b, vec2(20.0, 0.0)).limits(-9.0, 9.0),
        JointDef::slider(a, b, Vec2::Y),
        JointDef::weld(a, b),
        JointDef::wheel(a, b, 2.0, 1.0),
        JointDef::new(a, b, MotorJoint::new()),
        JointDef::drag(b, vec2(19.5, 0.0), 2.0, 1.0),
    ] {
        let id = world.add_joint(joint).unwrap();
        let drawing = world.draw(DrawOptions::new().shapes(false)).unwrap();
        let anchors = world.joint_state(id).unwrap().anchors;
        assert_eq!(points(&drawing, DrawnKind::Anchor), anchors);
        assert!(!lines(&drawing, DrawnKind::Joint).is_empty());
        let is_short = |it: &DrawnLine| it.from.distance(it.to) < 2.01;
        assert!(drawing.lines.iter().all(is_short), "{joint:?}");
        world.remove_joint(id);
    }
}

#[test]
fn a_view_keeps_just_the_images_that_meet_it() {
    family(8, |dice| {
        let world = ring(dice);
        let whole = world.draw(everything()).unwrap();
        let mut seen = whole.clone();
        for _ in 0..20 {
            let lap = dice.pick(&[0.0, -1.0, 3.0]) * PERIOD;
            let center = vec2(lap + dice.vary(20.0, 10.0..30.0), dice.any(-1.0..5.0));
            let half = vec2(dice.pick(&[5.0, 0.3, 19.9, 90.0]), dice.any(0.0..3.0));
            let view = Aabb::around(center, half);
            let shifts = || (-9..=9).map(|lap| Vec2::X * (lap as f32 * PERIOD));
            let mut expected = whole.clone();
            expected.lines.clear();
            expected.points.clear();
            for (mut line, shift) in whole
                .lines
                .iter()
                .flat_map(|it| shifts().map(|by| (*it, by)))
            {
                (line.from, line.to) = (line.from + shift, line.to + shift);
                let is_seen = view.overlaps(Aabb::of_points([line.from, line.to]));
                expected.lines.extend(is_seen.then_some(line));
            }
            for (mut dot, shift) in whole
                .points
                .iter()
                .flat_map(|it| shifts().map(|by| (*it, by)))
            {
                dot.point += shift;
                expected
                    .points
                    .extend(view.contains(dot.point).then_some(dot));
            }
            world.draw_into(&mut seen, everything().view(view)).unwrap();
            assert!(seen == expected);
        }
    });
}

#[test]
fn drawing_does_not_change_the_future() {
    family(2, |dice| {
        let mut watched = ring(dice);
        let mut unwatched = watched.clone();
        let view = Aabb::around(vec2(20.0, 1.0), Vec2::splat(4.0));
        for _ in 0..60 {
            watched.draw(everything().view(view)).unwrap();
            assert_eq!(watched.run(1), unwatched.run(1));
        }
        assert!(watched.draw(everything()) == unwatched.draw(everything()));
    });
}

#[test]
fn a_vast_view_is_bounded_and_nonsense_is_refused_by_name() {
    family(1, |dice| {
        let world = ring(dice);
        let count = |options| world.draw(options).unwrap().lines.len();
        let vast = Aabb::around(Vec2::ZERO, Vec2::splat(1e12));
        let (one, many) = (count(everything()), count(everything().view(vast)));
        assert!((8 * one..=9 * one).contains(&many), "{many} of {one}");

        let refusal = |options| world.draw(options).unwrap_err().to_string();
        let options = DrawOptions::new();
        assert!(refusal(options.marker_size(f32::NAN)).contains("marker size"));
        assert!(refusal(options.view(Aabb::new(Vec2::NAN, Vec2::ONE))).contains("view"));
        assert!(refusal(options.view(Aabb::new(Vec2::ONE, Vec2::ZERO))).contains("box"));
    });
}

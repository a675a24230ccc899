//! Ground is ground, however it is built.

use crate::*;

fn points<const N: usize>(pairs: [(f32, f32); N]) -> Vec<Vec2> {
    pairs.map(Vec2::from).into()
}

#[test]
fn a_box_slides_off_a_ledge_as_it_does_off_a_solid() {
    family(40, |dice| {
        let half = vec2(dice.vary(0.5, 0.2..1.2), dice.vary(0.5, 0.2..0.6));
        let (speed, drop) = (dice.vary(1.0, 0.5..8.0), dice.vary(3.0, 2.5..4.0));
        let start = free(-half.x - dice.vary(1.0, 0.3..1.0), half.y).velocity(vec2(speed, 0.0));
        let top = points([(-5.0, 0.0), (0.0, 0.0), (0.0, -drop), (15.0, -drop)]);
        // Until it has fallen a metre. Its tumbling on the ground below is chaotic.
        let fall = |built: Option<Built>, steps: usize| {
            let mut world = world(10.0);
            match built {
                Some(built) => built.add_to(&mut world, &top, 0.0),
                None => _ = world.add(fixed(-2.5, -5.0), rect(2.5, 5.0).friction(0.0)),
            }
            let block = world.add(start, rect(half.x, half.y).friction(0.0));
            let mut taken = 0;
            while taken < steps && (built.is_some() || world.at(block).y > -0.8) {
                world.run(1);
                taken += 1;
            }
            (taken, world.at(block), world.velocity(block))
        };
        let (steps, place, velocity) = fall(None, 600);
        for built in Built::ALL {
            let (_, found, found_velocity) = fall(Some(built), steps);
            assert!(
                found.distance(place) < 0.05,
                "{built:?}: {found} for {place}"
            );
            assert!(found_velocity.distance(velocity) < 0.1, "{built:?}");
        }
    });
}

#[test]
fn a_plank_rests_on_the_tips_of_teeth() {
    family(30, |dice| {
        let half = vec2(dice.vary(1.8, 1.3..3.0), dice.vary(0.2, 0.03..0.3));
        let (pitch, depth) = (dice.vary(1.0, 0.2..1.0), dice.vary(1.0, 0.1..3.0));
        let start = free(dice.vary(0.0, -1.0..1.0), half.y + dice.vary(0.0, 0.0..1.0));
        let tooth = |i: i8| vec2(0.5 * pitch * f32::from(i), -depth * f32::from(i.abs() % 2));
        let top: Vec<Vec2> = (-50..=50).map(tooth).collect();
        for built in Built::ALL {
            let mut world = world(10.0);
            built.add_to(&mut world, &top, 0.6);
            let plank = world.add(start, rect(half.x, half.y));
            world.run(150);
            let error = world.at(plank).y - half.y;
            assert!(
                error.abs() < 0.005 && world.is_asleep(plank),
                "{built:?}: {error}"
            );
        }
    });
}

#[test]
fn a_plank_on_one_sharp_peak_is_never_pierced() {
    family(30, |dice| {
        let half = vec2(dice.vary(1.8, 0.5..2.5), dice.vary(0.2, 0.04..0.3));
        let foot = dice.vary(0.5, 0.05..3.0);
        let top = points([
            (-9.0, -3.0),
            (-foot, -3.0),
            (0.0, 0.0),
            (foot, -3.0),
            (9.0, -3.0),
        ]);
        let start = free(
            half.x * dice.vary(0.0, -0.9..0.9),
            half.y + dice.vary(0.0, 0.0..0.1),
        );
        let shape = Shape::rect(half).unwrap();
        for built in Built::ALL {
            let mut world = world(10.0);
            built.add_to(&mut world, &top, 0.6);
            let plank = world.add(start, ColliderDef::new(shape.clone()));
            for step in 0..180 {
                world.run(1);
                let tip = shape.project(world.body(plank).unwrap().pose(), Vec2::ZERO);
                assert!(
                    tip.distance > -0.025,
                    "{built:?}: {} at {step}",
                    tip.distance
                );
            }
        }
    });
}

#[test]
fn a_tall_box_is_dragged_over_a_kerb() {
    family(30, |dice| {
        let half = vec2(dice.vary(0.3, 0.2..0.4), dice.vary(1.0, 0.9..1.6));
        let kerb = dice.vary(0.4, 0.1..0.45);
        let pull = vec2(dice.vary(8.0, 7.0..9.0), 0.0);
        let top = points([(-9.0, 0.0), (0.0, 0.0), (0.0, kerb), (30.0, kerb)]);
        let solid = Shape::rect(vec2(15.0, 5.0)).unwrap();
        let shape = Shape::rect(half).unwrap();
        for built in Built::ALL {
            let mut world = world(10.0);
            built.add_to(&mut world, &top, 0.05);
            let block = world.add(
                free(-1.0, half.y).mass(1.0),
                ColliderDef::new(shape.clone()),
            );
            for _ in 0..120 {
                world.apply_force(block, pull).unwrap();
                world.run(1);
                let pose = world.body(block).unwrap().pose();
                let sunk = geom::penetration(&solid, Pose::at(15.0, kerb - 5.0), &shape, pose);
                assert!(sunk.is_none_or(|it| it.depth < 0.12), "{built:?}: {sunk:?}");
            }
            let end = world.at(block);
            assert!(
                end.x > 0.5 && end.y > kerb + half.x - 0.02,
                "{built:?}: {end}"
            );
        }
    });
}

#[test]
fn what_slides_or_rolls_over_seams_keeps_its_speed() {
    family(60, |dice| {
        let edge = dice.vary(1.0, 0.2..2.0);
        let speed = dice.pick(&[0.5, 2.0, 10.0, -0.5, -5.0, 25.0]) * dice.vary(1.0, 0.8..1.0);
        let size = dice.vary(0.4, 0.1..0.9);
        let start = free(dice.vary(-0.5, -1.0..1.0), size).velocity(vec2(speed, 0.0));
        let pill = Shape::capsule(vec2(-0.5, 0.0), vec2(0.5, 0.0), size).unwrap();
        // The notches keep the pieces of an outline from merging.
        let mut top = flat(edge);
        let ends = [top[0].x - 1.0, top[top.len() - 1].x + 1.0];
        top.insert(0, vec2(ends[0], 3.0));
        top.push(vec2(ends[1], 2.0));
        for built in Built::ALL {
            for (def, collider, friction) in [
                (start, rect(size, size), 0.0),
                (start.bullet(), rect(2.0 * size, size), 0.0),
                (start, ColliderDef::new(pill.clone()), 0.0),
                (
                    start.angular_velocity(-speed / size).bullet(),
                    circle(size),
                    0.0,
                ),
                (
                    start.angular_velocity((-speed / size).clamp(-90.0, 90.0)),
                    circle(size),
                    0.6,
                ),
            ] {
                if friction > 0.0 && speed.abs() > 90.0 * size {
                    continue;
                }
                let mut world = world(10.0);
                built.add_to(&mut world, &top, friction);
                let body = world.add(def, collider);
                for _ in 0..(1800.0 / speed.abs()).clamp(0.0, 240.0) as usize {
                    world.run(1);
                    let velocity = world.velocity(body);
                    assert!(
                        velocity.x / speed > 0.99 && velocity.y < 0.1,
                        "{built:?}: {velocity}"
                    );
                }
            }
        }
    });
}

#[test]
fn a_compound_body_slides_over_a_corner_without_catching() {
    family(20, |dice| {
        let mut world = world(10.0);
        for x in [-1.0, 0.0, 1.0] {
            world.add(fixed(x, -0.5), rect(0.2, 0.5).friction(0.0));
        }
        let speed = dice.vary(1.0, 0.5..3.0);
        let sledge = world
            .add_body(free(-2.0, 0.2).velocity(vec2(speed, 0.0)))
            .unwrap();
        world.add(fixed(-4.0, -0.5), rect(2.0, 0.5).friction(0.0));
        let part = dice.vary(0.25, 0.15..0.3);
        for i in -8..=8i8 {
            let at = Pose::at(2.0 * part * f32::from(i), 0.0);
            let shape = Shape::rect(vec2(part, 0.2))
                .unwrap()
                .transformed(at)
                .unwrap();
            world.add_collider(sledge, ColliderDef::new(shape)).unwrap();
        }
        world.run((120.0 / speed) as usize);
        assert_near(world.velocity(sledge).x, speed, 0.01 * speed);
    });
}

#[test]
fn a_ball_that_starts_under_the_surface_is_eased_out() {
    family(40, |dice| {
        let radius = dice.vary(0.25, 0.1..0.5);
        let start = vec2(dice.vary(0.0, -0.3..0.3), -dice.vary(0.4, 0.1..1.5));
        let shape = dice.pick(&[circle(radius), rect(radius, radius)]);
        let valley = points([
            (-6.0, -4.0),
            (6.0, -4.0),
            (6.0, 2.0),
            (0.0, 0.0),
            (-6.0, 2.0),
        ]);
        let valley = Outline::new(&valley).unwrap();
        for is_tiled in [false, true] {
            let mut world = world(10.0);
            let ground = world.add_body(fixed(0.0, 0.0)).unwrap();
            if is_tiled {
                for (x, y) in (-4..4i8).flat_map(|x| (-5..0i8).map(move |y| (x, y))) {
                    world.add(
                        fixed(f32::from(x) + 0.5, f32::from(y) + 0.5),
                        rect(0.5, 0.5),
                    );
                }
            } else {
                world
                    .add_collider(ground, ColliderDef::outline(&valley))
                    .unwrap();
            }
            let ball = world.add(free(start.x, start.y), shape.clone());
            for _ in 0..180 {
                world.run(1);
                assert!(
                    world.velocity(ball).length() < 3.0,
                    "{is_tiled} {start} {radius} {} {}",
                    world.at(ball),
                    world.velocity(ball)
                );
            }
            assert!(
                world.at(ball).y > radius - 0.01,
                "{is_tiled}: {}",
                world.at(ball)
            );
        }
    });
}

/// Bodies land and tumble for a moment. Where a corner just meets a corner, a millimetre decides
/// which way one goes, so a few part company.
#[test]
fn random_ground_gives_the_same_motion_however_it_is_built() {
    let mut errors = Vec::new();
    for seed in 0..300 {
        let dice = &mut Dice {
            rng: Rng::with_seed(seed),
            is_first: false,
        };
        let mut top = vec![vec2(-8.0, 0.0)];
        while top[top.len() - 1].x < 8.0 {
            let step = match dice.rng.u8(..4) {
                0 => vec2(dice.any(0.3..1.5), 0.0),
                1 if top.len() > 1 && top[top.len() - 1].x != top[top.len() - 2].x => {
                    vec2(0.0, dice.any(-0.8..0.8))
                }
                _ => vec2(dice.any(0.3..1.5), dice.any(-0.8..0.8)),
            };
            top.push(top[top.len() - 1] + step);
        }
        let size = vec2(dice.any(0.2..1.2), dice.any(0.15..0.4));
        let shape = dice.pick(&[Shape::circle(size.y), Shape::rect(size), Shape::rect(size)]);
        let shape = shape.unwrap();
        let above = Pose::new(
            vec2(dice.any(-3.0..3.0), 20.0),
            Angle::degrees(dice.any(-30.0..30.0)),
        );
        let (velocity, friction) = (vec2(dice.any(-3.0..3.0), -1.0), dice.pick(&[0.0, 0.3]));
        let mut start = None;
        let ends = Built::ALL.map(|built| {
            let mut world = world(10.0);
            built.add_to(&mut world, &top, friction);
            let found = world.shape_cast(&shape, above, vec2(0.0, -40.0), Categories::ALL);
            let drop = 40.0 * found.unwrap().hit.fraction - 0.03;
            let start = *start.get_or_insert(above.translated(vec2(0.0, -drop)));
            let def = BodyDef::new(BodyKind::Dynamic, start).velocity(velocity);
            let body = world.add(def, ColliderDef::new(shape.clone()));
            world.run(40);
            world.at(body)
        });
        let error = ends
            .iter()
            .map(|end| end.distance(ends[0]))
            .fold(0.0, geom::greater);
        errors.push((error, seed));
    }
    errors.sort_by(|a, b| a.0.total_cmp(&b.0));
    let [median, most, worst] = [150, 279, 299].map(|rank| errors[rank]);
    assert!(
        median.0 < 0.002 && most.0 < 0.03 && worst.0 < 0.5,
        "{median:?} {most:?} {worst:?}"
    );
}

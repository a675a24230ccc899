//! Heavy on light, tall on narrow, and steps of any length.

use crate::*;

/// Without sleep, which would hide a slow collapse.
fn sleepless() -> Simulation {
    let mut world = Simulation::new(Settings::new(vec2(0.0, -10.0)).sleeping(false)).unwrap();
    world.add(fixed(0.0, -1.0), rect(50.0, 1.0));
    world
}

fn column(
    world: &mut Simulation,
    count: u8,
    half: Vec2,
    mut aside: impl FnMut() -> f32,
) -> Vec<BodyId> {
    let level = |i: u8| {
        let def = free(aside(), half.y * f32::from(2 * i + 1));
        world.add(def, rect(half.x, half.y))
    };
    (0..count).map(level).collect()
}

#[test]
fn a_light_box_bears_a_heavy_one() {
    family(40, |dice| {
        let half = dice.vary(0.5, 0.15..1.0);
        let (mass, count) = (dice.vary(1000.0, 10.0..1000.0), dice.pick(&[1, 1, 2, 3]));
        let mut world = sleepless();
        let light = (0..count).map(|i: u8| free(0.0, half * f32::from(2 * i + 1)).mass(1.0));
        let heavy = free(
            half * dice.vary(0.0, -0.4..0.4),
            half * f32::from(2 * count + 1),
        );
        let bodies: Vec<_> = light
            .chain([heavy.mass(mass)])
            .map(|it| world.add(it, rect(half, half)))
            .collect();
        let places: Vec<Vec2> = bodies.iter().map(|&body| world.at(body)).collect();
        for step in 0..300 {
            world.run(1);
            for (&body, &place) in bodies.iter().zip(&places) {
                let moved = world.at(body) - place;
                assert!(
                    moved.length() < 0.04 && moved.y < 0.003,
                    "{moved} at step {step}"
                );
            }
        }
        assert!(top_speed(&world) < 0.01, "{}", top_speed(&world));
    });
}

#[test]
fn a_light_box_stays_under_a_heavy_one_that_is_dropped_on_it() {
    family(60, |dice| {
        let half = dice.vary(0.25, 0.1..0.6);
        let (mass, height) = (dice.vary(50.0, 5.0..1000.0), dice.vary(2.0, 0.1..8.0));
        let mut world = on_ground();
        let light = world.add(free(0.0, half).mass(1.0), rect(half, half));
        let aside = half * dice.vary(0.0, -0.3..0.3);
        let heavy = world.add(
            free(aside, 3.0 * half + height).mass(mass),
            rect(half, half),
        );
        for _ in 0..240 {
            world.run(1);
            assert!(
                world.velocity(light).length() < 4.0,
                "{}",
                world.velocity(light)
            );
        }
        let errors = [
            world.at(light) - vec2(0.0, half),
            world.at(heavy) - vec2(aside, 3.0 * half),
        ];
        assert!(
            errors.iter().all(|it| it.length() < 0.02 + 0.1 * half),
            "{errors:?}"
        );
        assert!(world.is_asleep(heavy));
    });
}

#[test]
fn a_tall_column_stands() {
    family(12, |dice| {
        let half = Vec2::splat(dice.vary(0.5, 0.25..1.0)) * vec2(dice.vary(1.0, 0.7..1.5), 1.0);
        let count = dice.pick(&[50, 50, 20, 35, 60]);
        let mut world = sleepless();
        let boxes = column(&mut world, count, half, || {
            half.x * dice.vary(0.0, -0.02..0.02)
        });
        let top = boxes[boxes.len() - 1];
        let start = world.at(top);
        for step in 0..900 {
            world.run(1);
            let moved = world.at(top) - start;
            assert!(
                moved.x.abs() < 0.3 * half.x && (-0.25..0.02).contains(&moved.y),
                "{moved} at {step}"
            );
        }
        assert!(top_speed(&world) < 0.05, "{}", top_speed(&world));
    });
}

#[test]
fn a_settled_stack_stays_still_through_a_tiny_step() {
    family(30, |dice| {
        let mut world = sleepless();
        let half = Vec2::splat(dice.vary(0.5, 0.2..1.0));
        column(&mut world, dice.pick(&[4, 1, 8, 16]), half, || 0.0);
        world.run(180);
        let tiny = dice.pick(&[1e-4, 1e-6, 1e-3]);
        let steps = [tiny].repeat(dice.pick(&[1, 3, 400]));
        for dt in steps.into_iter().chain([DT; 60]) {
            world.step(dt).unwrap();
            assert!(top_speed(&world) < 0.03, "{} after {dt}", top_speed(&world));
        }
    });
}

#[test]
fn a_settled_tower_stays_still_through_steps_of_any_length() {
    family(20, |dice| {
        let mut world = sleepless();
        let half = Vec2::splat(dice.vary(0.5, 0.25..1.0));
        column(&mut world, dice.pick(&[8, 3, 12]), half, || 0.0);
        world.run(180);
        let longest = dice.pick(&[1.0 / 30.0, 1.0 / 30.0, 0.2]);
        for _ in 0..400 {
            world.step(dice.any(1.0 / 240.0..longest)).unwrap();
            assert!(
                top_speed(&world) < 0.03,
                "{} {half} {longest} {}",
                top_speed(&world),
                world.bodies().count()
            );
        }
    });
}

#[test]
fn a_blow_in_a_tiny_step_is_no_kick_in_the_next() {
    family(30, |dice| {
        let mut world = sleepless();
        let boxes = column(&mut world, 4, Vec2::splat(0.5), || 0.0);
        world.run(60);
        let tiny = dice.pick(&[1e-4, 1e-6]);
        for _ in 0..dice.pick(&[0, 5000]) {
            world.step(tiny).unwrap();
        }
        world
            .set_velocity(boxes[3], vec2(0.0, -dice.vary(5.0, 1.0..10.0)))
            .unwrap();
        let before = energy(&world);
        for dt in [tiny].into_iter().chain([DT; 30]) {
            world.step(dt).unwrap();
            assert!(
                energy(&world) < before + 0.01,
                "{before} to {}",
                energy(&world)
            );
        }
    });
}

#[test]
fn a_heavy_bullet_ploughs_on_through_light_balls() {
    family(12, |dice| {
        let (radius, speed) = (dice.vary(1.0, 0.6..1.5), dice.vary(120.0, 60.0..250.0));
        let restitution = dice.pick(&[0.0, 0.5, 1.0]);
        let mut world = world(0.0);
        let def = free(-radius - 1.0, 0.0)
            .velocity(vec2(speed, 0.0))
            .mass(500.0);
        let bullet = world.add(def.bullet(), circle(radius));
        for i in 0..dice.pick(&[160, 400_u16]) {
            let at = vec2(f32::from(i / 16), f32::from(i % 16) - 7.5) * 0.11;
            world.add(
                free(at.x, at.y).mass(0.02),
                circle(0.05).restitution(restitution),
            );
        }
        for _ in 0..8 {
            let before = world.at(bullet).x;
            world.run(1);
            let covered = (world.at(bullet).x - before) / (speed * DT);
            assert!(covered > 0.95, "{covered}");
        }
    });
}

#[test]
fn a_dropped_stack_lands_dead() {
    family(20, |dice| {
        let mut world = sleepless();
        let half = dice.vary(0.5, 0.3..0.8);
        let drop = dice.vary(3.0, 0.5..3.0);
        world.add(fixed(0.0, -1.0), rect(20.0, 1.0));
        let resting = |level: u8| vec2(0.0, half * f32::from(2 * level + 1));
        let count = dice.pick(&[2, 3, 5]);
        let boxes = Vec::from_iter((0..count).map(|level| {
            let def = BodyDef::new(BodyKind::Dynamic, resting(level) + Vec2::Y * drop);
            world.add(def, rect(half, half))
        }));
        let top = boxes[boxes.len() - 1];
        for step in 0..240 {
            world.run(1);
            let rising = world.body(top).unwrap().velocity().y;
            assert!(rising < 0.5, "{rising} m/s at {step}");
        }
        let moved = world.at(top) - resting(count - 1);
        assert!(moved.length() < 0.1, "{moved}");
    });
}

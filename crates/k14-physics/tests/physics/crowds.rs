//! Large scenes, in which some of the solver's care is rationed.

use crate::*;

fn in_trough(half_width: f32) -> Simulation {
    let mut world = on_ground();
    for side in [-1.0, 1.0] {
        world.add(fixed(side * (half_width + 1.0), 50.0), rect(1.0, 50.0));
    }
    world
}

/// Balls and boxes of about half a metre, in rows of twenty above the middle of the ground.
fn pour(world: &mut Simulation, dice: &mut Dice, count: u16, restitution: f32) {
    for index in 0..count {
        let at = 0.7 * vec2(f32::from(index % 20) - 9.5, f32::from(index / 20) + 1.0);
        let size = dice.any(0.17..0.24);
        let collider = dice.pick(&[circle(size), rect(size, size)]);
        let def = free(at.x + dice.any(-0.01..0.01), at.y);
        world.add(def, collider.restitution(restitution));
    }
}

#[test]
fn a_bouncy_heap_gains_no_energy() {
    family(6, |dice| {
        let mut world = in_trough(7.5);
        let restitution = dice.pick(&[1.0, 0.1, 0.4, 0.7]);
        pour(&mut world, dice, 500, restitution);
        let at_first = energy(&world);
        for step in 0..200 {
            world.run(1);
            assert!(energy(&world) < 1.01 * at_first, "step {step}");
        }
    });
}

/// So many are struck at once that most are taken a pair at a time.
#[test]
fn a_packed_crowd_keeps_its_momentum_and_more_energy_the_bouncier_it_is() {
    family(4, |dice| {
        let velocities: Vec<Vec2> = (0..900)
            .map(|_| vec2(dice.any(-8.0..8.0), dice.any(-8.0..8.0)))
            .collect();
        let [dead, dull, lively] = [0.0, 0.45, 1.0].map(|restitution| {
            let mut world = world(0.0);
            for (index, &velocity) in (0..900u16).zip(&velocities) {
                let (row, column) = (f32::from(index / 30), f32::from(index % 30));
                let def = free(column + 0.5 * row, 0.866 * row).velocity(velocity);
                let ball = circle(0.499).friction(0.0).restitution(restitution);
                world.add(def.mass(1.0), ball);
            }
            let at_first = energy(&world);
            world.run(1);
            let momentum: Vec2 = world.bodies().map(|(_, body)| body.velocity()).sum();
            assert_near(momentum.distance(velocities.iter().sum()), 0.0, 0.01);
            energy(&world) / at_first
        });
        assert!(
            dead < dull && (0.99..=1.001).contains(&lively),
            "{dead} {dull} {lively}"
        );
    });
}

#[test]
fn a_column_and_a_heavy_box_hold_beside_a_falling_heap() {
    family(3, |dice| {
        let mut world = in_trough(7.5);
        pour(&mut world, dice, 800, 0.0);
        let column: Vec<BodyId> = (0..40u8)
            .map(|row| world.add(free(20.0, f32::from(row) + 0.5), rect(0.5, 0.5)))
            .collect();
        world.add(free(-20.0, 0.5), rect(0.5, 0.5));
        let heavy = world.add(free(-20.0, 1.5), rect(0.5, 0.5).density(1000.0));
        world.run(400);
        assert_near(world.at(column[39]).x, 20.0, 0.1);
        assert_near(world.at(heavy).y, 1.5, 0.02);
    });
}

#[test]
fn a_heap_holds_up_a_heavy_block() {
    family(3, |dice| {
        let mut world = in_trough(7.5);
        pour(&mut world, dice, 300, 0.0);
        world.run(240);
        let tops = world
            .bodies()
            .filter(|(_, it)| it.kind() == BodyKind::Dynamic);
        let top = tops.map(|(_, it)| it.position().y).fold(0.0, geom::greater);
        let block = world.add(free(0.0, top + 1.5).mass(200.0), rect(7.4, 1.0));
        world.run(240);
        // Packed with no gaps at all, it would be 0.8 times as high.
        assert!(world.at(block).y - 1.0 > 0.7 * top, "{}", world.at(block));
        assert!(top_speed(&world) < 0.5);
    });
}

//! The impulses that are reported add up to the momentum that changed hands.

use crate::*;

/// The impulse on a body, of all the touches that began.
fn impulse_on(body: BodyId, events: &[Event]) -> Vec2 {
    let push = |it: Touch| match it.parties.map(|party| party.body == body) {
        [true, _] => -it.normal * it.impulse,
        [_, true] => it.normal * it.impulse,
        _ => Vec2::ZERO,
    };
    begun(events).into_iter().map(push).sum()
}

#[test]
fn over_many_bounces_in_a_box_even_several_in_a_step() {
    family(60, |dice| {
        let mut world = world(0.0);
        for side in [-1.0, 1.0] {
            world.add(fixed(2.0 * side, 0.0), rect(0.5, 3.0));
            world.add(fixed(0.0, 2.0 * side), rect(3.0, 0.5));
        }
        let speed = dice.pick(&[8.0, 40.0, 500.0]);
        let velocity = vec2(dice.any(0.3..1.0), dice.any(-1.0..-0.3)) * speed;
        let def = free(0.0, 0.0).mass(2.0).velocity(velocity);
        let ball = circle(0.2)
            .friction(0.0)
            .restitution(dice.pick(&[1.0, 0.9]));
        // Only a bullet reports a second hit on something that it has not been seen to leave.
        let is_bullet = dice.pick(&[true, false]) || speed > 100.0;
        let ball = world.add(if is_bullet { def.bullet() } else { def }, ball);
        let (mut reported, mut was_behind) = (Vec2::ZERO, [false; 2]);
        for _ in 0..90 {
            reported += impulse_on(ball, &world.run(1));
            let owed = reported - 2.0 * (world.velocity(ball) - velocity);
            // A blow may be reported a step before it is delivered, from right by a wall.
            for axis in 0..2 {
                let is_behind = owed[axis].abs() > 0.01 * speed;
                let is_by_wall = world.at(ball)[axis].abs() > 1.29;
                assert!(
                    !is_behind || (is_by_wall && !was_behind[axis]),
                    "{owed} at {speed} m/s"
                );
                was_behind[axis] = is_behind;
            }
        }
    });
}

#[test]
fn when_a_bullet_strikes_a_row_of_bouncy_balls() {
    family(60, |dice| {
        let mut world = world(0.0);
        // Slower blows would be left to the solver, whose springs give a little back.
        world.set_bounce_threshold(0.0).unwrap();
        let ball = circle(0.5).friction(0.0).restitution(1.0);
        let row = [0.0, 1.3, 2.6].map(|x| world.add(free(x, 0.0).mass(1.0), ball.clone()));
        let speed = dice.pick(&[10.0, 3.0, 100.0]);
        let def = free(dice.any(-3.0..-2.0), dice.any(-0.2..0.2)).velocity(vec2(speed, 0.0));
        world.add(def.mass(dice.any(0.1..1.0)).bullet(), circle(0.1));
        let events = world.run(120);
        for ball in row {
            let (reported, gained) = (impulse_on(ball, &events), world.velocity(ball));
            // The bullet has friction, but the balls have none.
            assert!(
                reported.distance(gained) < 0.02 * speed,
                "{reported} {gained} {speed}"
            );
        }
    });
}

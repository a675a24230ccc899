//! Where one-way platforms meet each other, and solid ground.

use super::*;

#[test]
fn a_hard_landing_at_speed_slides_on_over_the_tiles() {
    family(400, |dice| {
        let mut world = world(10.0);
        dice.pick(&Platform::ALL).add_to(&mut world, Vec2::ZERO);
        let velocity = vec2(dice.any(2.0..10.0), -dice.any(3.0..15.0));
        let def = free(dice.any(-3.5..-2.5), dice.any(0.5..0.8)).fixed_rotation();
        let body = world.add(def.velocity(velocity), rider(dice).friction(0.0));
        world.run(30);
        assert_near(world.at(body).y, 0.4, 0.01);
        assert_near(world.velocity(body).x, velocity.x, 0.03 * velocity.x);
    });
}

#[test]
fn a_one_way_bowl_holds_what_falls_in_however_steep() {
    family(100, |dice| {
        let mut world = world(10.0);
        let bowl = (-8..=8_i8)
            .map(|x| 0.5 * f32::from(x))
            .map(|x| (x, 0.4 * x * x));
        world.add(fixed(0.0, 0.0), chain(bowl).one_way(Vec2::Y));
        let body = world.add(free(dice.any(-3.3..3.3), 7.0), rider(dice));
        for _ in 0..300 {
            world.run(1);
            let at = world.at(body);
            assert!(at.y > 0.4 * at.x * at.x);
        }
    });
}

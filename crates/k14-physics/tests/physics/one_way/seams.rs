//! Where one-way platforms meet each other, and solid ground.

use super::*;

#[test]
fn nothing_catches_between_platforms_and_solid_ground() {
    family(200, |dice| {
        let mut world = world(10.0);
        dice.pick(&Platform::ALL).add_to(&mut world, Vec2::ZERO);
        world.add(fixed(0.0, 0.0), slab(-10.0, -4.0));
        world.add(fixed(0.0, 0.0), slab(4.0, 100.0));
        let speed = dice.vary(6.0, 1.0..40.0);
        let def = free(dice.any(-7.0..-6.0), 0.4)
            .fixed_rotation()
            .velocity(vec2(speed, 0.0));
        let body = world.add(
            dice.pick(&[def, def, def.bullet()]),
            rider(dice).friction(0.0),
        );
        for _ in 0..(13.0 / (speed * DT)) as usize {
            world.run(1);
            assert_near(world.at(body).y, 0.4, 0.01);
        }
        assert_near(world.velocity(body).x, speed, 0.01);
    });
}

#[test]
fn a_box_slides_from_a_solid_chain_on_to_a_level_ledge_but_not_a_higher_one() {
    family(60, |dice| {
        let mut world = world(10.0);
        let (step, way) = (dice.pick(&[0.0, 0.0, 0.015]), dice.pick(&[1.0, -1.0]));
        world.add(fixed(0.0, 0.0), chain([(-8.0 * way, 0.0), (0.0, 0.0)]));
        world.add(fixed(50.0 * way, step), slab(-50.0, 50.0));
        let speed = way * dice.any(2.0..40.0);
        let def = free(-way * dice.any(1.0..1.5), 0.4).velocity(vec2(speed, 0.0));
        let body = world.add(def.fixed_rotation(), rect(0.4, 0.4).friction(0.0));
        let touches = begun(&world.run(60));
        if step == 0.0 {
            assert_near(world.velocity(body).x, speed, 0.01);
        } else if speed.abs() < 3.0 || speed.abs() > 15.0 {
            assert!(touches.iter().any(|it| it.normal.x.abs() > 0.99));
        }
    });
}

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
fn a_platform_does_not_hide_the_wall_that_it_is_fixed_to() {
    family(60, |dice| {
        let mut world = world(0.0);
        dice.pick(&Platform::ALL).add_to(&mut world, Vec2::ZERO);
        world.add(fixed(0.0, 0.0), slab(4.0, 10.0));
        let def = free(dice.any(2.0..3.0), -0.25).velocity(vec2(dice.any(3.0..50.0), 0.0));
        let body = world.add(def, dice.pick(&[rect(0.2, 0.2), circle(0.2)]));
        let touches = begun(&world.run(30));
        assert!(touches[0].normal.x.abs() > 0.99);
        assert!((3.6..3.81).contains(&world.at(body).x));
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

#[test]
fn a_ball_rolls_up_a_one_way_ramp_through_the_floor_above() {
    family(30, |dice| {
        let mut world = world(10.0);
        let ramp = (-8..=16_i8).map(|x| (0.5 * f32::from(x), 0.25 * f32::from(x)));
        world.add(fixed(0.0, 0.0), chain(ramp).one_way(Vec2::Y));
        dice.pick(&Platform::ALL).add_to(&mut world, Vec2::ZERO);
        let along = vec2(2.0, 1.0) / 5.0_f32.sqrt();
        let start = along * -3.0 + along.perp() * 0.4;
        let def = free(start.x, start.y).velocity(along * dice.any(7.0..9.0));
        let ball = world.add(def, circle(0.4).friction(0.0));
        for _ in 0..70 {
            world.run(1);
            assert_near(world.at(ball).dot(along.perp()), 0.4, 0.01);
        }
    });
}

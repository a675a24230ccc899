//! Loose rock and crates.

use super::*;

#[test]
fn they_fall_stack_and_sleep() {
    let scene = "rock id = 'slab', loose = true, @box(-1.5, 1, 1.5, 2)
        crate id = 'low', @at(0, 3, 0)
        crate id = 'high', @at(0.1, 4.5, 0)";
    stage(2.0, scene, |it| {
        // ½gt², in half a second.
        assert_at(it.play("30").place("slab"), 0.0, 1.25, 0.02);
        it.play("400");
        assert_at(it.place("slab"), 0.0, 0.5, 0.02);
        assert_at(it.place("high"), 0.1, 2.5, 0.05);
        assert!(["slab", "low", "high"].iter().all(|id| it.is_asleep(id)));
        assert_near(it.thing("slab").area, 3.0, 1e-3);
        assert_near(it.thing("low").area, 1.0, 1e-3);
    });
}

#[test]
fn one_that_overhangs_a_ledge_tumbles_off() {
    let scene = "rock @box(-4, 0, 0, 3)
        rock id = 'slab', loose = true, @box(-0.5, 3, 1.5, 3.5)";
    stage(2.0, scene, |it| {
        assert!(it.play("90").turned("slab") < -20.0);
        assert!(it.play("400").place("slab").y < 1.1);
    });
}

#[test]
fn they_fall_in_the_faintest_gravity_and_hang_in_none() {
    let scene = "crate id = 'box', @at(0, 5, 0)";
    stage(0.05, scene, |it| {
        assert_near(it.play("480").place("box").y, 3.48, 0.1)
    });
    stage(0.0, scene, |it| {
        assert_at(it.play("120").place("box"), 0.0, 5.0, 1e-4)
    });
}

#[test]
fn a_shot_shoves_with_one_newton_second() {
    for (target, mass) in [
        ("crate id = 'it', @at(1, 5, 0)", 1.0),
        ("crate id = 'it', mass = 4, @at(1, 5, 0)", 4.0),
        ("rock id = 'it', loose = true, @box(1, 4, 3, 6)", 2.0),
        (
            "rock id = 'it', loose = true, mass = 5, @box(1, 4, 3, 6)",
            5.0,
        ),
    ] {
        stage(0.0, &format!("perch -4, 5, -90\n{target}"), |it| {
            assert_at(it.shoot(1).velocity("it") * mass, 1.0, 0.0, 0.05);
            assert!(it.frame().find(Kind::Bullet).is_none());
        });
    }
}

#[test]
fn they_stop_lasers_and_sight() {
    for screen in [
        "crate @at(0, 5, 0)",
        "rock loose = true, @box(-0.5, 4, 0.5, 6)",
        "",
    ] {
        for enemy in ["laser", "turret"] {
            stage(
                0.0,
                &format!("ship @at(-3, 5, 0)\n{enemy} @at(3, 5, 90)\n{screen}"),
                |it| {
                    let was_seen =
                        it.play("105").deaths() + it.count(Kind::Turret, Fired) as u32 > 0;
                    assert_eq!(was_seen, screen.is_empty());
                },
            );
        }
    }
}

#[test]
fn a_touch_kills_the_ship_only_over_four_metres_a_second() {
    // Falling h metres at 2 m/s² gives 2√h m/s, less a little for drag: 3.6 and 4.5 here.
    for (drop, deaths) in [(3.5, 0), (5.6, 1)] {
        for below in ["crate on = @(0, 0)", "rock loose = true, @box(-1, 0, 1, 1)"] {
            stage(
                2.0,
                &format!("ship @at(0, {}, 0)\n{below}", 1.33 + drop),
                |it| {
                    assert_eq!(it.play("200").deaths(), deaths);
                },
            );
        }
    }
}

#[test]
fn a_hard_fall_destroys_a_turret_and_a_soft_one_does_not() {
    for (drop, survives) in [(3.5, true), (4.8, false)] {
        let (bottom, top) = (0.7 + drop, 1.7 + drop);
        let scene = format!(
            "turret id = 'gun', range = 1, on = @(0, 0)\nrock loose = true, @box(-0.5, {bottom}, 0.5, {top})"
        );
        stage(2.0, &scene, |it| {
            assert_eq!(it.play("200").has("gun"), survives);
            assert_eq!(it.frame().score, if survives { 0 } else { 750 });
        });
    }
}

#[test]
fn a_sleeper_wakes_when_the_door_under_it_opens() {
    let scene = "perch -8, 8, -90
        switch opens = 'hatch', @at(-4, 8, 90)
        door id = 'hatch', slide = @v(0, -2), @box(-2, 3, 2, 3.5)
        crate id = 'box', @at(0, 4, 0)";
    stage(2.0, scene, |it| {
        assert_at(it.play("200").place("box"), 0.0, 4.0, 0.02);
        assert_at(it.shoot(1).play("150").place("box"), 0.0, 2.0, 0.03);
    });
}

#[test]
fn one_that_falls_out_of_the_sky_is_lost() {
    stage(-5.0, "crate id = 'box', @at(0, 5, 0)", |it| {
        if !it.game.options().is_gravity_reversed() {
            // The sky ends at 40 m.
            it.until(Input::NONE, |it| it.place("box").y > 79.0);
            assert!(!it.play("10").has("box"));
        }
    });
}

#[test]
fn on_means_the_top_of_a_rock_that_rests_on_the_ground_and_never_its_underside() {
    let scene = "rock loose = true, @box(-2, 0, 2, 1)
        crate id = 'above', on = @(0, 1.2)
        fuel id = 'beside', on = @(1, 0)";
    stage(2.0, scene, |it| {
        assert_at(it.place("above"), 0.0, 1.5, 1e-3);
        assert_at(it.place("beside"), 1.0, 0.5, 1e-3);
    });
}

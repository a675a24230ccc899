//! Drones, and a turret's range and rate.

use super::*;

#[test]
fn a_drone_patrols_its_path_whatever_the_gravity() {
    stage(
        2.6,
        "drone id = 'it', path = [@v(8, 0)], speed = 2, @at(-2, 12, 0)",
        |it| {
            assert_at(it.play("90").velocity("it"), 2.0, 0.0, 0.2);
            assert_near(
                it.until(Input::NONE, |it| it.place("it").x > 5.8).now() as f32,
                240.0,
                20.0,
            );
            assert_at(it.play("120").velocity("it"), -2.0, 0.0, 0.2);
            assert_at(
                it.until(Input::NONE, |it| it.place("it").x < -1.8)
                    .place("it"),
                -1.8,
                12.0,
                0.05,
            );
        },
    );
}

#[test]
fn it_chases_only_a_ship_that_it_sees_within_ten_metres() {
    for (rest, chases) in [
        ("ship @at(-5.5, 8, 0)", true),
        ("ship @at(-6.5, 8, 0)", false),
        ("ship @at(-3, 8, 0)\nrock @box(0, 5, 1, 11)", false),
    ] {
        stage(
            0.0,
            &format!("drone id = 'it', @at(4, 8, 0)\n{rest}"),
            |it| {
                assert_at(
                    it.play("60").velocity("it"),
                    if chases { -2.0 } else { 0.0 },
                    0.0,
                    0.05,
                );
                assert_eq!(
                    it.frame().find(Kind::Drone).unwrap().appearance.active,
                    chases
                );
                assert_eq!(
                    (it.play("300").deaths(), it.has("it")),
                    (u32::from(chases), !chases)
                );
            },
        );
    }
}

#[test]
fn it_goes_home_once_it_has_lost_the_ship() {
    stage(
        0.0,
        "drone id = 'it', speed = 1.5, @at(4, 8, 0)\nship @at(-3, 8, 0)",
        |it| {
            assert!(it.play("90; 45 thrust").place("it").x < 2.0);
            assert_at(
                it.play("50; 38 left; 42 thrust; 600").place("it"),
                4.0,
                8.0,
                0.1,
            );
        },
    );
}

#[test]
fn a_shot_a_laser_or_a_falling_crate_destroys_it() {
    let drone = "drone id = 'it', speed = 0.01, @at(0, 2, 0)";
    stage(2.0, &format!("{drone}\nperch -5, 2, -90"), |it| {
        assert_eq!((it.shoot(1).has("it"), it.frame().score), (false, 500))
    });
    for danger in ["laser @at(4, 2, 90)", "crate @at(0, 9, 0)"] {
        stage(2.0, &format!("{drone}\n{danger}"), |it| {
            assert!(!it.play("170").has("it"))
        });
    }
}

#[test]
fn a_turret_sees_as_far_and_fires_as_often_as_it_says() {
    for (keys, shots) in [("", 0), ("range = 20,", 3), ("range = 20, every = 0.5,", 9)] {
        stage(
            0.0,
            &format!("turret {keys} @at(9, 8, 90)\nperch -9, 8, -90"),
            |it| {
                assert_eq!(it.play("310 beam").count(Kind::Turret, Fired), shots);
            },
        );
    }
}

//! Plates and the doors that they hold open.

use super::*;

const DOOR: &str = "door id = 'gate', slide = @v(0, 4), @box(6, 0, 7, 4)";

fn is_open(it: &Stage) -> bool {
    let y = it.place("gate").y;
    assert!(
        (y - 6.0).abs() < 0.01 || (y - 2.0).abs() < 0.01,
        "the door is part open, at {y}"
    );
    y > 4.0
}

#[test]
fn it_holds_its_door_open_under_exactly_enough_whichever_is_listed_first() {
    for (needs, mass, opens) in [
        ("", 0.5, true),
        ("", 0.45, false),
        ("needs = 3,", 3.0, true),
        ("needs = 3,", 2.8, false),
    ] {
        let plate = format!(
            "plate opens = 'gate', {needs} on = @(0, 0)\ncrate mass = {mass}, @at(0, 0.7, 0)"
        );
        for scene in [format!("{DOOR}\n{plate}"), format!("{plate}\n{DOOR}")] {
            stage(2.0, &scene, |it| {
                assert_eq!(is_open(it.play("120")), opens);
                assert_eq!(is_open(it.play("600")), opens);
                assert_eq!(it.count(Kind::Plate, Activated), usize::from(opens));
            });
        }
    }
}

#[test]
fn a_sleeping_stack_weighs_all_that_is_in_it() {
    for (needs, opens) in [(3.0, true), (3.2, false)] {
        let scene = format!(
            "{DOOR}\nplate opens = 'gate', needs = {needs}, on = @(0, 0)
            crate @at(0, 0.7, 0)\nrock loose = true, mass = 1, @box(-1, 1.2, 1, 1.7)\ncrate id = 'top', @at(0, 2.2, 0)"
        );
        stage(2.0, &scene, |it| {
            assert!(it.play("300").is_asleep("top"));
            assert_eq!(is_open(it), opens);
        });
    }
}

#[test]
fn a_blow_is_not_a_weight() {
    let scene =
        format!("{DOOR}\nplate opens = 'gate', needs = 2, on = @(0, 0)\ncrate @at(0, 9, 0)");
    stage(2.0, &scene, |it| {
        assert_eq!(it.play("300").count(Kind::Plate, Activated), 0)
    });
}

#[test]
fn the_door_shuts_when_the_weight_is_taken_off() {
    let scene = format!(
        "{DOOR}\nplate opens = 'gate', on = @(0, 0)\ncrate @at(0, 0.7, 0)\nship @at(0, 3, 0)"
    );
    stage(2.0, &scene, |it| {
        assert!(is_open(it.climb(0.0, Input::NONE, 120)));
        assert!(!is_open(it.climb(1.0, Input::BEAM, 150)));
    });
}

#[test]
fn it_works_on_a_lift_and_with_no_gravity() {
    let lift = "rock path = [@v(0, 9)], speed = 0.5, @box(-2, 2, 2, 3)\nplate opens = 'gate', needs = 1, on = @(0, 3)\ncrate @at(0, 3.7, 0)";
    stage(2.0, &format!("{DOOR}\n{lift}"), |it| {
        assert!(is_open(it.play("200")))
    });
    let blown = "plate opens = 'gate', on = @(0, 0)\ncrate @at(0, 1, 0)\nwind push = @v(0, -1), @box(-1, 0, 1, 3)";
    stage(0.0, &format!("{DOOR}\n{blown}"), |it| {
        assert!(is_open(it.play("200")))
    });
}

#[test]
fn an_empty_plate_does_not_cut_short_a_switch_whose_door_stays_open_as_long_as_it_says() {
    let scene = format!(
        "{DOOR}, open_for = 3\nplate opens = 'gate', on = @(0, 0)\nperch -5, 5, -90\nswitch opens = 'gate', @at(-3, 5, 90)"
    );
    stage(2.0, &scene, |it| {
        assert!(is_open(it.shoot(1).play("110")));
        assert!(!is_open(it.play("80")));
    });
}

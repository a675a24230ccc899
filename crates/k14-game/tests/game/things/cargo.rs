//! What the beam carries on a rope.

use super::*;

const OVER_A_CRATE: &str = "ship @at(0, 3, 0)\ncrate id = 'box', on = @(0, 0)";

#[test]
fn the_beam_holds_a_crate_only_while_it_is_on() {
    stage(2.0, OVER_A_CRATE, |it| {
        it.climb(1.5, Input::BEAM, 180).climb(0.0, Input::BEAM, 120);
        assert!(it.place("box").y > 3.0);
        assert_near(it.ship().distance(it.place("box")), 2.5, 0.05);
        assert_eq!(it.frame().joints[0].kind, JointKind::Tether);
        assert_at(it.climb(0.0, Input::NONE, 300).place("box"), 0.0, 0.5, 0.1);
        assert_eq!(
            (
                it.count(Kind::Crate, Grabbed),
                it.count(Kind::Crate, Released),
                it.joints()
            ),
            (1, 1, 0)
        );
    });
}

#[test]
fn it_reaches_two_and_a_half_metres_and_not_through_rock() {
    for (rest, is_taken) in [
        ("crate @at(1.9, 5, 0)", true),
        ("crate @at(2.1, 5, 0)", false),
        ("barrel @at(1, 5, 0)", true),
        ("rock loose = true, @box(1.4, 4, 9, 6)", true),
        ("rock spin = 1, @box(1, 4, 2, 6)", false),
        ("crate @at(1.5, 5, 0)\nrock @box(0.2, 3, 0.4, 7)", false),
    ] {
        stage(0.0, &format!("ship @at(-1, 5, 0)\n{rest}"), |it| {
            assert_eq!(it.play("5 beam").joints() == 1, is_taken, "{rest}");
        });
    }
}

#[test]
fn it_takes_what_is_nearest_however_large() {
    let scene = "ship @at(0, 5, 0)\ncrate @at(-2.2, 5, 0)\nrock loose = true, @box(1, 4, 9, 6)";
    stage(0.0, scene, |it| {
        it.play("5 beam");
        assert_eq!(
            (
                it.count(Kind::Rock, Grabbed),
                it.count(Kind::Crate, Grabbed)
            ),
            (1, 0)
        );
    });
}

#[test]
fn an_orb_in_reach_or_in_tow_comes_first() {
    let scene = "ship @at(0, 3, 0)\norb on = @(0, 0)\ncrate @at(1.5, 3, 0)\ncrate @at(1.5, 8, 0)";
    stage(0.0, scene, |it| {
        assert_eq!(
            it.climb(2.0, Input::BEAM, 240).frame().orb,
            OrbState::Lifted
        );
        assert_eq!(it.count(Kind::Crate, Grabbed), 0);
    });
}

#[test]
fn let_go_it_keeps_its_speed() {
    stage(
        0.0,
        "ship @at(0, 10, -90)\ncrate id = 'box', @at(-2.5, 10, 0)",
        |it| {
            // 8.1 N on 2 kg for a second, less drag.
            assert_at(
                it.play("60 thrust beam; 1").velocity("box"),
                3.83,
                0.0,
                0.12,
            );
        },
    );
}

#[test]
fn what_weighs_more_than_the_engine_lifts_stays_down() {
    // At 2 m/s², 8.1 N lifts the ship and 3.05 kg.
    for (mass, rises) in [(2.7, true), (3.4, false)] {
        stage(2.0, &format!("{OVER_A_CRATE}, mass = {mass}"), |it| {
            assert_eq!(it.play("240 thrust beam").place("box").y > 0.8, rises);
            assert_near(it.ship().distance(it.place("box")), 2.5, 0.05);
        });
    }
}

#[test]
fn a_lever_is_held_by_its_nearest_point() {
    let scene = "ship @at(3.5, 6.5, 0)
        rock id = 'lever', loose = true, @box(-4, 4.8, 4, 5.2)
        joint kind = 'hinge', a = 'lever', limits = [0, 30]";
    stage(0.0, scene, |it| {
        assert_near(it.play("180 thrust beam").turned("lever"), 30.0, 1.0);
        assert_at(it.place("lever"), 0.0, 5.0, 0.02);
    });
}

#[test]
fn rock_that_comes_between_parts_the_rope() {
    let scene =
        "ship @at(0, 7.4, 0)\ncrate @at(0, 5, 0)\nrock path = [@v(4, 0)], @box(-5, 6, -2, 6.3)";
    stage(0.0, scene, |it| {
        assert_eq!(it.play("55 beam").joints(), 1);
        assert_eq!(it.play("15 beam").joints(), 0);
    });
}

#[test]
fn the_rope_goes_with_either_end_and_with_the_fuel() {
    let laser = "on_for = 1, off_for = 9, delay = 1";
    for (rest, deaths) in [
        (format!("laser {laser}, @at(5, 5, 90)"), 0),
        (format!("laser {laser}, @at(5, 7.4, 90)"), 1),
        ("top fuel = 17\npad on = @(9, 0)".into(), 0),
    ] {
        stage(
            0.0,
            &format!("ship @at(0, 7.4, 0)\nbarrel @at(0, 5, 0)\n{rest}"),
            |it| {
                assert_eq!(it.play("50 beam").joints(), 1);
                assert_eq!(
                    (it.play("40 beam").joints(), it.deaths()),
                    (0, deaths),
                    "{rest}"
                );
            },
        );
    }
}

#[test]
fn the_carried_orb_may_nudge_a_crate_but_not_strike_it() {
    // The crate passes beside the ship, and the wind brings it against the orb.
    for (push, start, deaths) in [(1.0, -3.0, 0), (8.0, -12.0, 1)] {
        let scene = format!(
            "ship @at(0, 12.4, 0)\norb @at(0, 10, 0)\ncrate @at({start}, 10.3, 0)
            wind push = @v({push}, 0), @box(-13, 9, -1, 11)"
        );
        stage(0.0, &scene, |it| {
            it.play("2 thrust beam; 30 beam");
            assert_eq!(it.frame().orb, OrbState::Lifted);
            it.until(Input::NONE, |it| {
                it.count(Kind::Orb, Hit(Some(Kind::Crate))) > 0
            });
            assert_eq!(it.play("2").deaths(), deaths);
        });
    }
}

#[test]
fn it_takes_a_new_hold_when_the_rock_that_it_held_is_bitten_away() {
    let scene = "ship @at(0, 7, 0)\nrock loose = true, brittle = true, @box(-3, 2, 3, 6)\nsaw @at(0, 6.1, 0)
        kind name = 'saw', source = 'fn step() { if now() == 9 { carve(position(), 0.6); } }'";
    stage(0.0, scene, |it| {
        it.play("20 beam");
        assert_eq!(
            (it.when(Kind::Rock, Grabbed), it.when(Kind::Rock, Released)),
            (vec![1, 10], vec![9])
        );
    });
}

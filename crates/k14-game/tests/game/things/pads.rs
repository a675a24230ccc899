//! Landing, refuelling and taking off.

use super::*;

const PAD: &str = "pad id = 'pad', on = @(0, 0)";

fn has_landed(it: &Stage) -> bool {
    it.count(Kind::Ship, Landed) > 0
}

#[test]
fn a_ship_lands_within_twenty_degrees_and_under_two_metres_a_second() {
    // Falling h metres at 2 m/s² gives 2√h m/s.
    for (angle, drop, lands) in [
        (19, 0.3, true),
        (-19, 0.3, true),
        (21, 0.3, false),
        (-21, 0.3, false),
        (180, 0.6, false),
        (0, 0.92, true),
        (0, 1.15, false),
    ] {
        stage(
            2.0,
            &format!("{PAD}\nship @at(0.7, {}, {angle})", 0.633 + drop),
            |it| {
                assert_eq!(
                    (has_landed(it.play("100")), it.deaths()),
                    (lands, u32::from(!lands)),
                    "{angle}° {drop} m"
                );
                if lands {
                    assert_at(it.play("100 left").ship(), 0.7, 0.66, 0.05);
                    assert_eq!((it.ship_velocity(), it.deaths()), (Vec2::ZERO, 0));
                }
            },
        );
    }
}

#[test]
fn its_side_and_its_underside_kill() {
    for (ship, push) in [("-2.2, 5, 0", "1, 0"), ("0, 4, 0", "0, 1")] {
        let scene = format!(
            "pad @at(0, 5, 0)\nship @at({ship})\nwind push = @v({push}), @box(-5, 1, 5, 9)"
        );
        stage(0.0, &scene, |it| {
            assert_eq!((it.play("100").deaths(), has_landed(it)), (1, false))
        });
    }
}

#[test]
fn it_refuels_to_what_the_ship_began_with_and_no_more() {
    stage(
        2.0,
        &format!("top fuel = 300\n{PAD}\nship @at(0, 1.2, 0)"),
        |it| {
            assert!(it.play("30 beam").frame().fuel < 295.0);
            assert_eq!(it.play("120").frame().fuel, 300.0);
        },
    );
}

#[test]
fn a_dry_tank_is_no_loss_to_a_ship_that_then_lands() {
    stage(
        0.2,
        &format!("top fuel = 5\n{PAD}\nship @at(0, 2, 0)"),
        |it| {
            assert_eq!(it.play("60 beam").frame().fuel, 0.0);
            assert_eq!(
                (it.play("900").frame().fuel, it.game.outcome()),
                (5.0, Outcome::Flying)
            );
        },
    );
}

#[test]
fn it_takes_off_safely_even_while_turning_or_at_a_tap() {
    for flight in [
        "25 thrust left",
        "25 thrust right",
        "1 thrust; 90",
        "3 thrust; 90",
        "1 thrust; 1; 1 thrust; 90",
    ] {
        for gravity in [1.0, 2.6] {
            stage(gravity, &format!("{PAD}\nship @at(0, 0.8, 0)"), |it| {
                assert_eq!(
                    it.play("60").play(flight).deaths(),
                    0,
                    "{flight} at {gravity}"
                );
            });
        }
    }
    stage(2.0, "perch 0, 3, 0", |it| {
        assert!(it.play("5; 60 thrust").ship().y > 6.0)
    });
}

#[test]
fn the_ship_comes_back_to_it_wherever_it_has_got_to() {
    let scene =
        "rock path = [@v(12, 0)], speed = 1, @box(-4, 1, 0, 2)\npad id = 'pad', on = @(-2, 2)
        ship @at(-1.5, 3, 0)\nrock @box(-9, 7, 9, 8)";
    stage(2.0, scene, |it| {
        let seat = it.until(Input::NONE, has_landed).play("1").ship() - it.place("pad");
        assert_at(
            it.play("90").ship() - it.place("pad"),
            seat.x,
            seat.y,
            0.005,
        );
        it.until(Input::THRUST, |it| it.deaths() == 1).play("130");
        assert_at(it.ship() - it.place("pad"), 0.0, seat.y, 0.005);
        assert_at(it.ship_velocity(), 1.0, 0.0, 0.01);
        assert_eq!((it.play("60").frame().fuel, it.deaths()), (1000.0, 1));
    });
}

#[test]
fn speed_is_judged_against_the_pads_own() {
    let scene = "rock path = [@v(0, 12)], speed = 2.5, @box(-2, 1, 2, 2)\npad on = @(0, 2)\nship @at(0, 4, 0)";
    stage(0.0, scene, |it| {
        assert_eq!((it.play("60").deaths(), has_landed(it)), (1, false))
    });
}

#[test]
fn a_ship_with_the_orb_cannot_land() {
    let scene = "pad @at(0, 5, 0)\nship @at(0, 6, 0)\norb @at(2.45, 6, 0)\nwind push = @v(-0.3, -0.3), @box(-1, 5, 1, 7)";
    stage(0.0, scene, |it| {
        it.until(Input::BEAM, |it| it.frame().orb == OrbState::Lifted);
        it.until(Input::NONE, |it| {
            it.count(Kind::Ship, Hit(Some(Kind::Pad))) > 0
        });
        assert_eq!((it.deaths(), has_landed(it)), (1, false));
    });
}

#[test]
fn a_landed_ship_dies_of_all_that_kills_a_flying_one() {
    for danger in [
        "rock path = [@v(0, -3)], @box(-1, 5, 1, 6)",
        "rock spin = 60, @box(-3, 5.8, 3, 6.2)",
        "crate @at(0, 9, 0)",
        "laser on_for = 1, off_for = 9, delay = 1, @at(5, 3, 90)",
        "turret @at(5, 3, 90)",
        "drone @at(4, 4, 0)",
        "ram @at(0, 6, 180)\nkind name = 'ram', radius = 0.5, movement = 'driven', source = 'fn step() { set_velocity(direction(angle()) * 2); }'",
    ] {
        stage(2.0, &format!("perch 0, 3, 0\n{danger}"), |it| {
            assert!(has_landed(it.play("20")) && it.deaths() == 0);
            assert!(it.play("150").deaths() > 0, "{danger}");
        });
    }
}

#[test]
fn a_pad_that_carries_the_ship_into_rock_kills_it() {
    let scene = "rock path = [@v(0, 6)], speed = 1, @box(-2, 1, 2, 2)\npad on = @(0, 2)\nship @at(0, 2.8, 0)\nrock @box(-3, 5, 3, 9)";
    stage(2.0, scene, |it| {
        assert_eq!((it.play("90").deaths(), has_landed(it)), (0, true));
        assert_eq!(it.play("20").deaths(), 1);
    });
}

#[test]
fn a_ship_whose_pad_is_buried_comes_back_in_the_clear() {
    stage(
        1.0,
        "perch 0, 1, 0\nrock loose = true, mass = 60, @box(-1.4, 12, 1.4, 14)",
        |it| {
            it.until(Input::NONE, |it| it.game.ship().is_none())
                .until(Input::NONE, |it| it.game.ship().is_some());
            it.play("60 thrust");
            assert!(it.ship_velocity().y > 5.0 && it.game.frame().ships_lost == 1);
        },
    );
}

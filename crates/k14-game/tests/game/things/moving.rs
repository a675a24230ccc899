//! Rock that follows a path or spins, and what rides on rock.

use super::*;

#[test]
fn it_goes_through_its_offsets_and_back_whatever_is_in_the_way() {
    let scene =
        "rock id = 'it', path = [@v(4, 0), @v(4, 2)], @box(-3, 4, -1, 6)\nrock @box(0, 0, 1, 9)";
    stage(2.0, scene, |it| {
        for (x, y) in [
            (0.0, 5.0),
            (2.0, 5.0),
            (2.0, 7.0),
            (2.0, 5.0),
            (0.0, 5.0),
            (-2.0, 5.0),
            (0.0, 5.0),
        ] {
            assert_at(it.play("60").place("it"), x, y, 0.005);
        }
    });
}

#[test]
fn it_waits_at_first_and_rests_at_each_end() {
    let scene =
        "rock id = 'it', path = [@v(3, 0)], speed = 3, pause = 1, delay = 2, @box(-1, 4, 1, 6)";
    stage(2.0, scene, |it| {
        for x in [0.0, 0.0, 3.0, 3.0, 0.0, 0.0, 3.0] {
            assert_at(it.play("60").place("it"), x, 5.0, 0.005);
        }
    });
}

#[test]
fn it_spins_about_its_centroid_at_any_rate() {
    for (spin, degrees) in [(40, 40.0), (-500, -140.0), (1750, -50.0)] {
        let scene =
            format!("rock id = 'it', spin = {spin}, outline = [@(-1, 4), @(2, 4), @(-1, 7)]");
        stage(2.0, &scene, |it| {
            assert_near(it.play("60").turned("it"), degrees, 0.5);
            assert_at(it.place("it"), 0.0, 5.0, 0.005);
        });
    }
}

#[test]
fn its_gentlest_touch_kills() {
    let scene = "ship @at(0, 5, 0)\nrock path = [@v(3, 0)], speed = 0.3, @box(-3, 4, -0.7, 6)";
    stage(0.0, scene, |it| {
        assert_eq!(it.play("55").deaths(), 0);
        assert_eq!(it.play("20").deaths(), 1);
    });
}

#[test]
fn it_carries_loose_things_even_after_a_long_wait_or_very_slowly() {
    for (keys, ticks, x, y) in [
        ("path = [@v(0, 9)], speed = 1, delay = 3", 360, 0.0, 3.0),
        (
            "path = [@v(0, -2)], speed = 0.02, delay = 3",
            780,
            0.0,
            -0.2,
        ),
        ("path = [@v(9, 0)], speed = 0.5, delay = 3", 540, 3.0, 0.0),
    ] {
        stage(
            2.0,
            &format!("rock {keys}, @box(-2, 3, 2, 4)\ncrate id = 'box', on = @(0, 4)"),
            |it| {
                assert_at(it.play(&ticks.to_string()).place("box"), x, 4.5 + y, 0.04);
            },
        );
    }
}

#[test]
fn what_stands_on_it_rides_with_it() {
    for (kind, height) in [
        ("turret", 0.35),
        ("fuel", 0.5),
        ("orb", 1.0),
        ("pad", 0.15),
        ("reactor", 0.8),
    ] {
        let rider = format!("{kind} id = 'it', on = @(0, 9.1)");
        stage(
            2.0,
            &format!("rock path = [@v(6, 0)], @box(-2, 7, 2, 9)\n{rider}"),
            |it| {
                assert_at(it.play("120").place("it"), 4.0, 9.0 + height, 0.005);
            },
        );
        stage(
            2.0,
            &format!("rock spin = 45, @box(-2, 7, 2, 9)\n{rider}"),
            |it| {
                assert_at(it.play("120").place("it"), -1.0 - height, 8.0, 0.005);
                assert_near(it.angle("it"), 90.0, 0.2);
            },
        );
        stage(
            2.0,
            &format!("rock loose = true, @box(-2, 7, 2, 9)\n{rider}"),
            |it| {
                assert_at(it.play("300").place("it"), 0.0, 2.0 + height, 0.03);
            },
        );
    }
}

#[test]
fn a_kind_that_is_not_centred_rides_as_truly() {
    let scene = "rock spin = 180, @box(-2, 7, 2, 9)\nmast id = 'it', on = @(0, 9.1)
        kind name = 'mast', outline = [[-0.2, 0], [0.2, 0], [0.2, 4], [-0.2, 4]], source = 'fn step() {}'";
    stage(2.0, scene, |it| {
        assert_at(it.play("30").place("it"), -3.0, 8.0, 0.01)
    });
}

#[test]
fn a_rider_is_still_shot_and_still_shoots() {
    let scene = "perch -6, 5.35, -90\nrock path = [@v(3, 0)], speed = 0.5, @box(-2, 4, 2, 5)\nturret id = 'gun', on = @(0, 5)";
    stage(2.0, scene, |it| assert!(!it.shoot(1).has("gun")));
    let scene = "perch 0, 12, 180\nrock path = [@v(3, 0)], speed = 0.5, @box(-2, 4, 2, 5)\nturret on = @(0, 5)";
    stage(2.0, scene, |it| assert_eq!(it.play("130").deaths(), 1));
}

#[test]
fn an_orb_is_lifted_off_its_ride_and_goes_back_to_it_after_a_death() {
    let scene = "ship @at(0, 7.5, 0)\nrock path = [@v(0, -3)], speed = 0.5, @box(-2, 4, 2, 5)
        orb id = 'orb', on = @(0, 5)\nrock @box(-1, 12, 1, 13)";
    stage(0.0, scene, |it| {
        it.until(Input::BEAM, |it| it.frame().orb == OrbState::Lifted);
        assert_near(it.now() as f32, 120.0, 3.0);
        it.until(Input::THRUST, |it| it.count(Kind::Ship, Died) > 0);
        it.until(Input::NONE, |it| it.now() == 360);
        assert_at(it.place("orb"), 0.0, 3.0, 0.01);
    });
}

#[test]
fn an_orb_that_has_been_lifted_off_loose_rock_meets_that_rock_again() {
    let scene =
        "ship @at(0, 4.2, 0)\nrock loose = true, @box(-2, 0, 2, 1)\norb id = 'orb', on = @(0, 1)";
    stage(1.0, scene, |it| {
        it.until(Input::BEAM | Input::THRUST, |it| {
            it.frame().orb == OrbState::Lifted
        });
        it.until(Input::NONE, |it| {
            it.count(Kind::Orb, Hit(Some(Kind::Rock))) > 0
        });
        assert_near(it.place("orb").y, 1.35, 0.05);
    });
}

#[test]
fn a_ferry_and_a_lift_carry_a_stack_through_their_starts_and_turns() {
    for (path, end) in [("8, 0", (7.0, 3.0)), ("0, 8", (-1.0, 11.0))] {
        let scene = format!(
            "rock path = [@v({path})], @box(-3, 2, 1, 3)
             crate id = 'low', on = @(-1, 3.1)
             barrel id = 'high', @at(-1, 4.5, 0)"
        );
        stage(1.0, &scene, |it| {
            for (x, y) in [end, (-1.0, 3.0), end, (-1.0, 3.0)] {
                assert_at(it.play("240").place("low"), x, y + 0.5, 0.1);
                assert_at(it.place("high"), x, y + 1.5, 0.1);
            }
        });
    }
}

#[test]
fn what_it_closes_on_is_crushed_and_what_it_only_pushes_is_not() {
    let scene = "rock path = [@v(0, -4)], speed = 1, @box(-4, 3, 4, 5)
        crate id = 'crate', on = @(-2, 0)
        rock id = 'stone', loose = true, @box(1, 0, 2.5, 1)
        rock path = [@v(4, 0)], speed = 1, @box(5, 0.1, 6, 2)
        crate id = 'pushed', on = @(7, 0)";
    stage(1.0, scene, |it| {
        assert_eq!(
            Vec::from_iter(it.play("300").game.things().map(|(id, _)| id)),
            ["pushed"]
        );
    });
}

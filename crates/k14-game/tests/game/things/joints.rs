//! Hinges, sliders, welds, rods, ropes and springs.

use super::*;

const PLANK: &str = "rock id = 'plank', loose = true, @box(-3, 4.8, 3, 5.2)";
const BOX: &str = "crate id = 'box', @at(0, 5, 0)";

#[test]
fn a_seesaw_tips_to_its_limit_under_a_weight() {
    for (x, degrees) in [(-2, 12.0), (2, -8.0)] {
        let scene = format!(
            "{PLANK}\njoint kind = 'hinge', a = 'plank', limits = [-8, 12]\ncrate on = @({x}, 5.3)"
        );
        stage(2.0, &scene, |it| {
            assert_near(it.play("200").turned("plank"), degrees, 0.5);
            assert_at(it.place("plank"), 0.0, 5.0, 0.01);
        });
    }
}

#[test]
fn motors_turn_and_slide_at_their_speed() {
    stage(
        2.0,
        &format!("{PLANK}\njoint kind = 'hinge', a = 'plank', motor = 30"),
        |it| {
            assert_near(it.play("120").turned("plank"), 60.0, 1.0);
        },
    );
    stage(
        2.0,
        &format!("{PLANK}\njoint kind = 'hinge', a = 'plank', motor = 1"),
        |it| {
            assert_near(it.play("600").turned("plank"), 10.0, 0.3);
        },
    );
    let slider = "joint kind = 'slider', a = 'plank', axis = @v(3, 4), motor = 1, limits = [0, 5]";
    stage(2.0, &format!("{PLANK}\n{slider}"), |it| {
        assert_at(it.play("120").place("plank"), 1.2, 6.6, 0.03);
        assert_at(it.play("300").place("plank"), 3.0, 9.0, 0.03);
    });
}

#[test]
fn strength_bounds_a_motor_and_alone_is_friction() {
    // The crate weighs 2 N.
    for (keys, rise) in [
        ("motor = 1, strength = 1.5", -1.0),
        ("strength = 2.5", 0.0),
        ("strength = 1", -2.0),
    ] {
        stage(
            2.0,
            &format!("{BOX}\njoint kind = 'slider', a = 'box', axis = @v(0, 1), {keys}"),
            |it| {
                assert_at(it.play("120").place("box"), 0.0, 5.0 + rise, 0.06);
            },
        );
    }
}

#[test]
fn a_thing_that_starts_turned_is_joined_as_it_stands() {
    for keys in [
        "kind = 'weld'",
        "kind = 'hinge', limits = [0, 0]",
        "kind = 'hinge', frequency = 2",
        "kind = 'slider', axis = @v(1, 0)",
    ] {
        for other in ["", ", b = 'post'"] {
            let scene = format!(
                "crate id = 'box', @at(0, 5, 30)\nfuel id = 'post', @at(3, 5, -50)\njoint a = 'box', {keys}{other}"
            );
            stage(2.0, &scene, |it| {
                assert_near(it.play("60").angle("box"), 30.0, 0.5);
                assert_at(it.place("box"), 0.0, 5.0, 0.02);
            });
        }
    }
}

#[test]
fn a_pendulum_keeps_its_length_and_its_time() {
    for kind in ["rod", "rope"] {
        let scene = format!(
            "crate id = 'box', @at(-1, 5, 0)\njoint kind = '{kind}', a = 'box', to = @(0, 9)"
        );
        stage(2.0, &scene, |it| {
            // Half of 2π√(l/g), where l is √17.
            assert_at(it.play("271").place("box"), 0.96, 5.0, 0.05);
            assert_at(it.play("271").place("box"), -0.92, 4.98, 0.05);
        });
    }
}

#[test]
fn a_rod_pushes_and_a_rope_goes_slack() {
    for (keys, y) in [("kind = 'rod'", 5.0), ("kind = 'rope'", 4.0)] {
        stage(
            2.0,
            &format!("{BOX}\njoint {keys}, a = 'box', to = @(0, 1)"),
            |it| {
                assert_near(it.play("60").place("box").y, y, 0.03);
            },
        );
    }
    stage(
        2.0,
        &format!("{BOX}\njoint kind = 'rope', a = 'box', to = @(0, 7), limits = [0, 4]"),
        |it| {
            assert_at(it.play("300").place("box"), 0.0, 3.0, 0.03);
        },
    );
}

#[test]
fn a_spring_sags_by_gravity_over_its_frequency_squared() {
    for (keys, hertz) in [
        ("kind = 'spring', to = @(0, 9)", 0.5),
        ("kind = 'spring', to = @(0, 9), frequency = 0.3", 0.3),
        ("kind = 'slider', axis = @v(0, 1), frequency = 0.4", 0.4),
    ] {
        stage(2.0, &format!("{BOX}\njoint a = 'box', {keys}"), |it| {
            let rate = std::f32::consts::TAU * hertz;
            assert_near(
                it.play("600").place("box").y,
                5.0 - 2.0 / (rate * rate),
                0.03,
            );
        });
    }
}

#[test]
fn a_joint_snaps_under_more_than_it_bears() {
    for kind in ["'rope', to = @(0, 9)", "'weld'", "'hinge'"] {
        for (newtons, snaps) in [(1.5, 1), (4.0, 0)] {
            stage(
                2.0,
                &format!("{BOX}\njoint kind = {kind}, a = 'box', breaks = {newtons}"),
                |it| {
                    assert_eq!(
                        (it.play("60").count(Kind::Rock, Snapped), it.joints()),
                        (snaps, 1 - snaps)
                    );
                },
            );
        }
    }
}

#[test]
fn a_shot_cuts_a_rope_and_wakes_what_hung_there_but_passes_a_rod() {
    for (kind, y) in [("rope", 0.5), ("rod", 5.0)] {
        let scene = format!(
            "perch -5, 7, -90\n{BOX}\njoint kind = '{kind}', a = 'box', to = @(0, 9)\nfuel id = 'pod', @at(4, 7, 0)"
        );
        stage(2.0, &scene, |it| {
            assert!(it.play("120").is_asleep("box"));
            assert_at(it.shoot(1).play("200").place("box"), 0.0, y, 0.05);
            assert_eq!(it.has("pod"), kind == "rope");
        });
    }
}

#[test]
fn rock_shields_a_rope() {
    let scene = format!(
        "perch -5, 7, -90\n{BOX}\njoint kind = 'rope', a = 'box', to = @(0, 9)\nrock @box(-0.08, 6, -0.03, 8)"
    );
    stage(2.0, &scene, |it| assert_eq!(it.shoot(1).joints(), 1));
}

#[test]
fn a_drawbridge_falls_on_the_far_bank_when_its_rope_is_cut() {
    let scene = "perch -2, 12, 180
        rock @box(2, 0, 5, 3)
        rock id = 'bridge', loose = true, outline = [@(-3, 3), @(1.2, 7.2), @(1, 7.4), @(-3.2, 3.2)]
        joint kind = 'hinge', a = 'bridge', at = @(-3, 3)
        joint kind = 'rope', a = 'bridge', at = @(1, 7.3), to = @(-6, 9)";
    stage(2.0, scene, |it| {
        assert_near(it.play("120").turned("bridge"), 0.0, 0.5);
        assert_near(it.shoot(1).play("400").turned("bridge"), -45.0, 1.0);
    });
}

#[test]
fn a_gate_passes_through_the_ground_only_if_it_starts_sunk_there() {
    for (bottom, drop) in [(-0.5, 1.0), (0.0, 0.0), (0.4, 0.4)] {
        let scene = format!(
            "rock id = 'gate', loose = true, @box(-0.5, {bottom}, 0.5, 4)
            joint kind = 'slider', a = 'gate', axis = @v(0, 1), limits = [-1, 0]"
        );
        stage(2.0, &scene, |it| {
            let before = it.place("gate").y;
            assert_near(before - it.play("150").place("gate").y, drop, 0.03);
        });
    }
}

#[test]
fn welded_things_overlap_in_peace_and_fall_as_one() {
    let scene = format!(
        "{PLANK}\nrock id = 'post', loose = true, @box(-0.2, 4.8, 0.2, 7)\njoint kind = 'weld', a = 'post', b = 'plank'"
    );
    stage(2.0, &scene, |it| {
        assert_at(it.play("300").place("plank"), 0.0, 0.2, 0.03);
        assert_at(it.place("post"), 0.0, 1.1, 0.03);
    });
}

#[test]
fn moving_rock_draws_what_hangs_from_it() {
    let scene = format!(
        "{BOX}\nrock id = 'crane', path = [@v(0, 9)], speed = 1, delay = 2, @box(-1, 8, 1, 9)
        joint kind = 'rope', a = 'box', b = 'crane'"
    );
    stage(2.0, &scene, |it| {
        assert_at(it.play("300").place("box"), 0.0, 8.0, 0.05)
    });
}

#[test]
fn a_joint_goes_with_what_it_held() {
    let scene = "perch -8, 5, -90\nbarrel id = 'keg', @at(0, 5, 0)\njoint kind = 'rod', a = 'keg', to = @(0, 9)";
    stage(2.0, scene, |it| assert_eq!(it.shoot(1).joints(), 0));
}

#[test]
fn each_part_of_a_split_rock_keeps_the_joints_that_are_in_it() {
    let scene = "perch 0, 2, 0
        rock loose = true, brittle = true, id = 'beam', @box(-2, 6, 5, 6.4)
        joint kind = 'weld', a = 'beam', at = @(-1.8, 6.2)
        joint kind = 'weld', a = 'beam', at = @(4.8, 6.2)";
    stage(1.0, scene, |it| {
        let before = it.game.frame().rocks.len();
        let frame = it.shoot(1).play("120").game.frame();
        assert_eq!((frame.joints.len(), frame.rocks.len()), (2, before + 1));
        let heights = Vec::from_iter(frame.rocks.iter().rev().take(2).map(|it| it.position.y));
        assert_near(heights[0], heights[1], 0.1);
    });
}

#[test]
fn a_rope_whose_only_anchor_is_in_the_air_hangs_its_thing_from_there() {
    let scene = "crate id = 'it', @at(0, 4, 0)\njoint kind = 'rope', a = 'it', at = @(0, 8)";
    stage(1.0, scene, |it| {
        assert_at(it.play("120").place("it"), 0.0, 4.0, 0.02)
    });
}

//! Rock that shots and blasts carve.

use k14_game::world::Movement::{Driven, Fixed, Free};

use super::*;

const HALF_A_BITE: f32 = 0.5 * std::f32::consts::PI * 0.6 * 0.6;

#[test]
fn a_shot_bites_out_a_disc_and_enough_dig_through() {
    let scene = "perch -5, 3, -90\nrock id = 'wall', brittle = true, @box(-1, 2, 1, 8)\nfuel id = 'pod', @at(4, 3, 0)";
    stage(2.0, scene, |it| {
        assert_near(it.shoot(1).thing("wall").area, 12.0 - HALF_A_BITE, 0.03);
        assert_eq!(it.count(Kind::Rock, Crumbled), 1);
        assert!(it.shoot(3).has("pod"));
        assert!(!it.shoot(1).has("pod"));
    });
}

#[test]
fn plain_rock_takes_no_harm() {
    stage(
        2.0,
        "perch -5, 3, -90\nrock id = 'wall', @box(-1, 0, 1, 8)",
        |it| {
            assert_eq!(it.shoot(2).thing("wall").area, 16.0);
            assert_at(it.place("wall"), 0.0, 4.0, 1e-4);
        },
    );
}

#[test]
fn what_touches_the_ground_stays_however_small_and_the_rest_falls() {
    stage(
        2.0,
        "perch -5, 2, -90\nrock id = 'post', brittle = true, @box(-0.2, 0, 0.2, 8)",
        |it| {
            it.shoot(1);
            assert_near(it.thing("post").area, 0.4 * 1.45, 0.04);
            assert_eq!(it.count(Kind::Rock, CameLoose), 1);
            let [(at, area)] = it.brittle(Free)[..] else {
                panic!("one piece falls")
            };
            assert_near(area, 0.4 * 5.45, 0.06);
            assert!(at.y < 5.1);
        },
    );
}

#[test]
fn both_ends_of_a_span_stay_and_its_middle_falls_once_it_is_cut_twice() {
    let scene = "rock @box(-7, 0, -5, 6)\nrock @box(5, 0, 7, 6)
        rock id = 'span', brittle = true, @box(-5, 5, 5, 5.4)
        kind name = 'saw', parameters = { when = 0 }, source = 'fn step() { if now() == this.when { carve(position(), 0.5); } }'
        saw when = 10, @at(-3, 5.5, 0)
        saw when = 20, @at(3, 5.5, 0)";
    stage(2.0, scene, |it| {
        assert_eq!(
            (it.play("15").brittle(Fixed).len(), it.brittle(Free).len()),
            (2, 0)
        );
        assert_eq!(
            (it.play("300").brittle(Fixed).len(), it.brittle(Free).len()),
            (2, 1)
        );
        assert_at(it.brittle(Free)[0].0, 0.0, 0.2, 0.1);
        assert_at(it.place("span"), 0.0, 5.2, 0.05);
    });
}

#[test]
fn of_a_floating_rock_the_largest_part_stays() {
    stage(
        2.0,
        "perch -5, 5, -90\nrock id = 'post', brittle = true, @box(-0.2, 3, 0.2, 10)",
        |it| {
            assert_at(it.shoot(1).play("200").place("post"), 0.0, 7.77, 0.05);
            assert!(it.brittle(Free)[0].0.y < 0.8);
        },
    );
}

#[test]
fn crumbs_turn_to_dust() {
    stage(
        2.0,
        "perch -5, 5, -90\nrock brittle = true, @box(-0.2, 4.25, 0.2, 10)",
        |it| {
            assert_eq!(
                (
                    it.shoot(1).brittle(Free).len(),
                    it.count(Kind::Rock, Crumbled)
                ),
                (0, 2)
            );
        },
    );
    stage(
        2.0,
        "perch -5, 5, -90\nrock id = 'chip', brittle = true, @box(-0.2, 4.8, 0.2, 5.2)",
        |it| {
            assert!(!it.shoot(1).has("chip"));
        },
    );
}

#[test]
fn a_sleeper_wakes_when_the_rock_under_it_is_shot_away() {
    let scene = "perch -5, 4, -90\nrock brittle = true, @box(-0.2, 0, 0.2, 4.3)\ncrate id = 'box', on = @(0, 4.4)";
    stage(2.0, scene, |it| {
        assert!(it.play("120").is_asleep("box"));
        assert!(it.shoot(1).play("60").place("box").y < 4.2);
    });
}

#[test]
fn what_stood_on_rock_that_has_gone_is_destroyed_unless_the_planet_needs_it() {
    for (kind, survives) in [
        ("turret range = 1,", false),
        ("fuel", false),
        ("laser", false),
        ("pad", true),
        ("orb", true),
    ] {
        let scene = format!(
            "perch -5, 2, -90\nrock brittle = true, @box(-0.2, 0, 0.2, 6)\n{kind} id = 'it', on = @(0, 6.1)"
        );
        stage(2.0, &scene, |it| {
            assert_eq!(it.shoot(1).has("it"), survives, "{kind}")
        });
    }
}

#[test]
fn a_rope_snaps_when_the_rock_that_held_it_has_gone() {
    for holder in ["", "b = 'beam',"] {
        let scene = format!(
            "perch -5, 8.2, -90\nrock id = 'beam', brittle = true, @box(-0.3, 8, 4, 8.4)
            crate id = 'box', @at(0, 4, 0)\njoint kind = 'rope', a = 'box', {holder} to = @(0, 8)"
        );
        stage(2.0, &scene, |it| {
            assert_at(it.play("100").place("box"), 0.0, 4.0, 0.02);
            assert_at(it.shoot(1).play("200").place("box"), 0.0, 0.5, 0.05);
            assert_eq!(it.count(Kind::Rock, Snapped), 1);
        });
    }
}

#[test]
fn loose_and_moving_rock_can_be_brittle_too() {
    stage(
        0.0,
        "perch -5, 5, -90\nrock id = 'it', brittle = true, loose = true, mass = 400, @box(-0.2, 3, 0.2, 10)",
        |it| {
            assert_at(it.shoot(1).place("it"), 0.0, 7.77, 0.05);
            assert_eq!(it.brittle(Free).len(), 2);
        },
    );
    stage(
        0.0,
        "perch -5, 5, -90\nrock id = 'it', brittle = true, path = [@v(9, 0)], speed = 1, @box(-0.2, 3, 0.2, 10)",
        |it| {
            assert_at(it.shoot(1).play("58").place("it"), 2.0, 7.77, 0.05);
            assert_eq!(it.brittle(Driven).len(), 1);
            // What came away goes on as it was going.
            assert_at(it.brittle(Free)[0].0, 2.0, 3.72, 0.08);
        },
    );
}

#[test]
fn a_spinning_rock_keeps_its_axis_when_it_is_bitten() {
    let scene = "perch -7, 8, -90\nrock id = 'it', brittle = true, spin = 30, @box(-2, 6, 2, 10)";
    stage(0.0, scene, |it| {
        it.shoot(3);
        assert!(it.thing("it").area < 15.0);
        let rock = it.frame().rocks.last().unwrap().clone();
        assert_at(it.local(rock.position), 0.0, 8.0, 0.01);
    });
}

#[test]
fn a_bite_in_the_middle_takes_nothing() {
    let scene = "rock id = 'it', brittle = true, @box(-3, 2, 3, 8)\nsaw @at(0, 9, 0)
        kind name = 'saw', source = 'fn step() { carve(position() - direction(angle()) * 4, 1); }'";
    stage(2.0, scene, |it| {
        assert_near(it.play("5").thing("it").area, 36.0, 1e-3);
        assert_eq!(it.count(Kind::Rock, Crumbled), 0);
    });
}

#[test]
fn thousands_of_bites_leave_sound_rock_that_never_grows() {
    let scene = "rock brittle = true, @box(-12, -1, 0, 12)
        rock brittle = true, loose = true, @box(1, 0, 7, 6)
        rock brittle = true, spin = 20, @box(4, 9, 10, 15)
        saw @at(0, 20, 0)
        kind name = 'saw', source = 'fn step() { for i in 0..4 { carve(position() + direction(angle() - 90) * (random() * 26 - 13) - direction(angle()) * (3 + random() * 18), 0.05 + random() * 0.55); } }'";
    for setting in [Setting::Open, Setting::Seam, Setting::Reversed] {
        let mut it = Stage::new(setting, 2.0, scene);
        let area = |it: &Stage| {
            [Fixed, Free, Driven]
                .iter()
                .flat_map(|&way| it.brittle(way))
                .map(|it| it.1)
                .sum::<f32>()
        };
        let mut before = area(&it);
        for _ in 0..1000 {
            let now = area(it.play("1"));
            assert!(
                now <= before + 1e-3,
                "{before} m² became {now} at {}",
                it.now()
            );
            before = now;
        }
        assert!(
            before < 120.0 && it.count(Kind::Rock, CameLoose) > 5,
            "{before}"
        );
        assert_eq!(it.said(), [""; 0]);
    }
}

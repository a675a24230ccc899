//! Barrels and their blasts.

use super::*;

/// A shot from well out of reach sets off a barrel at [0, 5].
fn blast(rest: &str, test: impl Fn(&mut Stage)) {
    stage(
        0.0,
        &format!("perch -8, 5, -90\nbarrel id = 'keg', @at(0, 5, 0)\n{rest}"),
        |it| {
            it.play("2; 1 fire")
                .until(Input::NONE, |it| it.count(Kind::Barrel, Exploded) > 0);
            assert!(!it.play("2").has("keg"));
            test(it);
        },
    );
}

#[test]
fn a_blast_destroys_turrets_and_drones_within_three_metres() {
    let rest = "turret id = 'near', range = 1, @at(3.5, 5, 0)
        turret id = 'far', range = 1, @at(0, 8.5, 0)
        drone id = 'drone', speed = 0.01, @at(0, 2, 0)";
    blast(rest, |it| {
        assert_eq!(
            ["near", "far", "drone"].map(|id| it.has(id)),
            [false, true, false]
        );
        assert_eq!(it.frame().score, 750 + 500);
    });
}

#[test]
fn rock_and_doors_shield_but_brittle_rock_and_crates_do_not() {
    for (screen, shields) in [
        ("rock @box(1, 3, 1.4, 7)", true),
        ("rock loose = true, @box(1, 3, 1.4, 7)", true),
        ("rock spin = 0.1, @box(1, 3, 1.4, 7)", true),
        ("door id = 'door', slide = [0, 1], @box(1, 3, 1.4, 7)", true),
        ("rock brittle = true, @box(1, 3, 1.4, 7)", false),
        ("crate @at(1.2, 5, 0)", false),
    ] {
        blast(
            &format!("{screen}\nturret id = 'gun', range = 1, @at(2.8, 5, 0)"),
            |it| {
                assert_eq!(it.has("gun"), shields, "{screen}");
            },
        );
    }
}

#[test]
fn it_carves_what_it_reaches_and_nothing_behind_a_shield() {
    let wall = "rock id = 'wall', brittle = true, @box(1.5, 0, 6, 10)";
    // The segment of a circle of radius 3 beyond a chord 1.5 from its centre.
    blast(wall, |it| {
        assert_near(it.thing("wall").area, 45.0 - 5.53, 0.15)
    });
    blast(&format!("{wall}\nrock @box(0.8, 0, 1.2, 10)"), |it| {
        assert_near(it.thing("wall").area, 45.0, 1e-3)
    });
}

#[test]
fn it_throws_loose_things_away_and_the_nearer_the_harder() {
    let rest = "crate id = 'near', mass = 2, @at(1.5, 5, 0)
        crate id = 'far', mass = 2, @at(0, 8, 0)
        crate id = 'beyond', @at(0, 1.4, 0)";
    blast(rest, |it| {
        let (near, far) = (it.velocity("near"), it.velocity("far"));
        assert!(
            near.x > far.y && far.y > 1.0 && near.y.abs() + far.x.abs() < 0.05,
            "{near} {far}"
        );
        assert_at(it.place("beyond"), 0.0, 1.4, 1e-4);
    });
    blast(
        "rock id = 'long', loose = true, @box(1, 4.5, 16, 5.5)",
        |it| assert!(it.velocity("long").x > 0.5),
    );
}

#[test]
fn a_chain_runs_from_each_to_the_next_and_stops_at_a_gap() {
    let row = [2.5, 5.0, 7.5, 12.0]
        .map(|x| format!("barrel on = @({x}, 0)"))
        .join("\n");
    stage(
        2.0,
        &format!("perch -8, 0.6, -90\nbarrel on = @(0, 0)\n{row}"),
        |it| {
            let blasts = it.shoot(1).play("60").when(Kind::Barrel, Exploded);
            assert_eq!(blasts.len(), 4);
            assert!(
                blasts
                    .windows(2)
                    .all(|pair| (2..20).contains(&(pair[1] - pair[0]))),
                "{blasts:?}"
            );
        },
    );
}

#[test]
fn a_laser_sets_one_off_whichever_is_listed_first() {
    let (laser, barrel) = ("laser @at(-5, 5, -90)", "barrel @at(0, 5, 0)");
    for scene in [format!("{laser}\n{barrel}"), format!("{barrel}\n{laser}")] {
        stage(0.0, &scene, |it| {
            assert_eq!(it.play("30").count(Kind::Barrel, Exploded), 1)
        });
    }
}

#[test]
fn a_knock_sets_one_off_only_over_four_metres_a_second() {
    for (drop, blasts) in [(3.5, 0), (4.8, 1)] {
        for scene in [
            format!("barrel @at(0, {}, 0)", 0.5 + drop),
            format!("barrel on = @(0, 0)\ncrate @at(0, {}, 0)", 1.5 + drop),
        ] {
            stage(2.0, &scene, |it| {
                assert_eq!(it.play("200").count(Kind::Barrel, Exploded), blasts)
            });
        }
    }
}

#[test]
fn the_shield_saves_the_ship() {
    for (x, buttons, deaths) in [(-3.2, "", 1), (-3.2, "beam", 0), (-3.6, "", 0)] {
        stage(
            0.0,
            &format!("ship @at({x}, 5, 0)\nbarrel @at(0, 5, 0)\nlaser @at(0, 9, 180)"),
            |it| {
                assert_eq!(it.play(&format!("30 {buttons}")).deaths(), deaths);
            },
        );
    }
}

#[test]
fn it_spares_what_a_planet_may_need() {
    let rest =
        "orb id = 'orb', @at(2, 5, 0)\nfuel id = 'pod', @at(0, 7, 0)\npad id = 'pad', @at(0, 3, 0)";
    blast(rest, |it| {
        assert!(it.has("pod") && it.has("pad"));
        assert_at(it.play("30").place("orb"), 2.0, 5.0, 1e-4);
    });
}

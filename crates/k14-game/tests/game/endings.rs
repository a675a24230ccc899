//! What outlasts a death, and what ends a run.

use k14_game::*;

use crate::{OVER_THE_ORB, game, play, text, ticks_of, with_ship};

fn with_fuel(fuel: f32, gravity: f32, entities: &str, rest: &str) -> Game {
    let level = Level::parse(&format!("fuel = {fuel}\n{}", text(gravity, entities, rest)));
    Game::new(&level.unwrap(), Options::default())
}

#[test]
fn a_shot_counts_after_its_ship_has_died() {
    let laser = "{kind = 'laser', at = [0, 6], angle = -90, on_for = 5, off_for = 0.25, delay = 5}";
    for (target, points) in [("fuel", 150), ("turret", 750)] {
        let mut game = game(
            0.0,
            &with_ship(
                5.0,
                6.0,
                &format!("{{kind = '{target}', at = [5, 13]}}, {laser}"),
            ),
            "",
        );
        let events = play(&mut game, "1 fire; 60");
        let died = |kind| ticks_of(&events, kind, Happening::Died)[0];
        assert!(died(Kind::Ship) < died(game.level().entities()[2].kind));
        assert_eq!(game.frame().score, points);
    }
}

#[test]
fn checkpoints_that_overlap_do_not_take_turns() {
    let scripted = "[[kind]]\nname = 'flag'\nsource = 'fn step() { set_checkpoint(); }'";
    for others in [
        "{kind = 'checkpoint', at = [8, 6]}",
        "{kind = 'flag', at = [30, 6]}",
    ] {
        let entities = with_ship(
            5.0,
            6.0,
            &format!("{{kind = 'checkpoint', at = [2, 6]}}, {others}"),
        );
        let events = play(&mut game(0.0, &entities, scripted), "120");
        assert_eq!(
            ticks_of(&events, Kind::Checkpoint, Happening::Activated),
            [1]
        );
    }
}

#[test]
fn each_of_a_row_of_checkpoints_takes_over_once() {
    let row = [2, 5, 8]
        .map(|y| format!("{{kind = 'checkpoint', at = [5, {y}]}}"))
        .join(",");
    let events = play(
        &mut game(0.0, &with_ship(5.0, 1.0, &row), ""),
        "30 thrust; 140",
    );
    assert_eq!(
        ticks_of(&events, Kind::Checkpoint, Happening::Activated).len(),
        3
    );
}

#[test]
fn leaving_without_the_orb_gives_no_ship_back() {
    let mut game = game(1.0, &with_ship(5.0, 1.0, ""), "");
    let events = play(&mut game, "190; 130 thrust");
    assert_eq!(ticks_of(&events, Kind::Ship, Happening::Restarted).len(), 1);
    assert_eq!((game.frame().ships, game.frame().ships_lost), (3, 1));
}

#[test]
fn a_dry_tank_loses_the_planet_at_once() {
    for gravity in [0.0, 1.0, -1.0] {
        let mut game = with_fuel(5.0, gravity, &with_ship(5.0, 6.0, ""), "");
        play(&mut game, "600 beam");
        let end = game.frame();
        assert_eq!(
            (end.loss(), end.tick, end.ships),
            (Some(Loss::Fuel), Ticks(18), 4)
        );
    }
}

#[test]
fn a_ship_with_the_orb_may_still_coast_out() {
    let ending = |fuel| {
        let mut game = with_fuel(fuel, 1.0, &OVER_THE_ORB.replace("3]", "2.6]"), "");
        play(&mut game, "2000 thrust beam");
        (
            game.frame().fuel,
            game.outcome(),
            game.frame().loss(),
            game.frame().ships_lost,
        )
    };

    assert_eq!(ending(45.0), (0.0, Outcome::Won, None, 0));
    assert_eq!(ending(20.0), (0.0, Outcome::Lost, Some(Loss::Fuel), 0));
}

#[test]
fn a_script_that_can_refuel_has_until_the_ship_dies() {
    let tanker = |tick| {
        format!(
            "[[kind]]\nname = 'tanker'\nsource = 'fn step() {{ if now() == {tick} {{ add_fuel(500); }} }}'"
        )
    };
    let entities = with_ship(5.0, 6.0, "{kind = 'tanker', at = [9, 9]}");
    let [mut in_time, mut late] =
        [60, 900].map(|tick| with_fuel(5.0, 1.0, &entities, &tanker(tick)));
    play(&mut in_time, "30 beam; 300");
    play(&mut late, "30 beam; 300");
    assert_eq!(in_time.outcome(), Outcome::Flying);
    assert_eq!(
        (late.frame().loss(), late.frame().ships_lost),
        (Some(Loss::Fuel), 1)
    );
}

#[test]
fn a_script_has_ten_seconds_to_refuel_and_a_comment_is_no_script() {
    for (code, end) in [
        ("if now() < 0 { add_fuel(1); }", 618),
        ("/* add_fuel(1) */", 18),
    ] {
        let kind = format!("[[kind]]\nname = 'tanker'\nsource = 'fn step() {{ {code} }}'");
        let mut game = with_fuel(5.0, 0.0, &with_ship(5.0, 6.0, ""), &kind);
        play(&mut game, "900 beam");
        assert_eq!(
            (game.frame().loss(), game.ticks()),
            (Some(Loss::Fuel), Ticks(end))
        );
    }
}

#[test]
fn the_fuel_shown_is_zero_only_when_there_is_none() {
    let shown = |fuel| with_fuel(fuel, 0.0, OVER_THE_ORB, "").frame().whole_fuel();
    assert_eq!([995.6, 1.0, 0.2, 0.0].map(shown), [995, 1, 1, 0]);
}

#[test]
fn a_scripts_rod_is_in_the_frame_and_the_film_while_it_lasts() {
    let kinds = "[[kind]]\nname = 'bob'\nradius = 0.3\nsource = 'fn step() {}'\n\
        [[kind]]\nname = 'hook'\nradius = 0.3\nsource = '''fn step() {\n\
        if now() == 1 { this.bob = create(\"bob\", vec(22, 9)); join(me(), this.bob, 2); }\n\
        if now() == 9 { unjoin(this.bob, me()); } }'''";
    let game = game(
        1.0,
        &with_ship(5.0, 6.0, "{kind = 'hook', at = [20, 9]}"),
        kinds,
    );
    let replay = Replay::record(game.level(), game.options(), &[Input::NONE; 10]);
    let rods: Vec<usize> = replay.film().map(|frame| frame.joints.len()).collect();
    assert_eq!(rods, [0, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0]);
}

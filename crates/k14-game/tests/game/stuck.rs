//! What the autopilot says has stopped it, and where.

use k14_geom::{Aabb, vec2};

use crate::*;

const PIT: &str = "[30, 0], [30, -30], [40, -30], [40, 0]";
const HATCH: &str = "{kind = 'door', id = 'a', slide = [-11, 0], \
                     outline = [[29.5, -11], [40.5, -11], [40.5, -10], [29.5, -10]]},";

/// The ship is at (10, 6), and the cave is dug between x = 0 and 90.
fn cave(cave: &str, orb: &str, others: &str, rest: &str) -> Game {
    let text = format!(
        "format = 1\nname = 'Test'\nsurface = [[0, 0], {cave}, [90, 0]]\n\
         entity = [{{kind = 'ship', at = [10, 6]}}, {{kind = 'orb', {orb}}}, {others}]\n{rest}"
    );
    Game::new(&Level::parse(&text).unwrap(), Options::default())
}

fn pit(others: &str, rest: &str) -> Game {
    cave(PIT, "on = [35, -30]", others, rest)
}

fn switch(x: f32, y: f32) -> String {
    format!("{{kind = 'switch', on = [{x}, {y}], opens = 'a'}},")
}

/// `place` is left, bottom, right and top.
#[track_caller]
fn assert_stuck(game: &Game, words: &str, place: [f32; 4], carrying: bool) {
    let mut autopilot = Autopilot::new(game);
    assert!(!matches!(
        autopilot.search(Ticks(50_000)),
        SearchState::Won(_)
    ));
    let stuck = autopilot.stuck().unwrap();
    let place = Aabb::new(vec2(place[0], place[1]), vec2(place[2], place[3]));
    assert!(stuck.to_string().contains(words), "{stuck}");
    assert!(
        place.contains(stuck.at) && stuck.carrying == carrying,
        "{stuck}"
    );
}

#[test]
fn a_seal_is_named_where_it_is_whichever_side_the_ship_is_on() {
    let lid = "[[rock]]\noutline = [[25, -14], [45, -14], [45, -10], [25, -10]]";
    let words = "no way through the rock";
    assert_stuck(&pit("", lid), words, [29.0, -11.0, 41.0, -9.0], false);
    let inside = Options::default().start_at(vec2(35.0, -22.0));
    let inside = Game::new(pit("", lid).level(), inside);
    assert_stuck(&inside, words, [29.0, -15.0, 41.0, -13.0], true);
}

#[test]
fn a_neck_is_named_with_what_it_is_too_narrow_for() {
    let tunnel = |height: f32, rest| {
        let roof = height - 20.0;
        let surface = format!(
            "[20, 0], [20, -20], [60, -20], [60, -10], [46, -10], [46, {roof}], [32, {roof}], [32, 0]"
        );
        cave(&surface, "on = [54, -20]", "", rest)
    };
    let place = [31.0, -20.5, 47.0, -17.0];
    for height in [0.6, 1.2] {
        assert_stuck(
            &tunnel(height, ""),
            "too narrow for the ship at",
            place,
            false,
        );
    }
    // On a small tank it runs dry first, but that is not what stops it.
    for rest in ["", "fuel = 140"] {
        assert_stuck(
            &tunnel(2.0, rest),
            "too narrow for the ship and the orb",
            place,
            true,
        );
    }
}

#[test]
fn a_door_is_named_with_why_it_stays_shut() {
    let place = [29.0, -12.0, 41.0, -9.0];
    for (switch, words, carrying) in [
        (String::new(), "door, which has no switch", false),
        (switch(30.0, -20.0), "could reach no switch", false),
        (switch(30.0, -5.0), "door", true),
    ] {
        assert_stuck(
            &pit(&format!("{HATCH} {switch}"), ""),
            words,
            place,
            carrying,
        );
    }
}

#[test]
fn a_tank_that_a_door_empties_is_not_blamed() {
    let others = format!("{HATCH} {}", switch(1.0, 0.0));
    for rest in ["", "fuel = 150"] {
        let words = "could not open and get through the door";
        assert_stuck(&pit(&others, rest), words, [29.0, -12.0, 41.0, -9.0], false);
    }
}

#[test]
fn it_goes_round_a_door_that_it_cannot_get_through() {
    let island = "[[rock]]\noutline = [[40, -18], [70, -18], [70, 0], [40, 0]]";
    let others = format!("{HATCH} {}", switch(30.0, -20.0));
    let hall = "[30, 0], [30, -30], [80, -30], [80, 0]";
    let mut game = cave(hall, "on = [35, -30]", &others, island);
    let mut furthest_right = 0;
    for input in win(&game) {
        game.tick(input);
        furthest_right = furthest_right.max(sprite(&game, Kind::Ship).position.x as i32);
    }
    assert!(furthest_right > 70);
}

#[test]
fn a_laser_is_named_and_not_a_turret_that_it_got_past() {
    let place = [29.0, -14.0, 41.0, -10.0];
    for (timing, words) in [
        ("", "no way past the laser"),
        (", on_for = 5, off_for = 0.05", "destroyed by a laser"),
    ] {
        let others = format!(
            "{{kind = 'turret', on = [20, 0]}}, {{kind = 'laser', on = [30, -12]{timing}}}"
        );
        assert_stuck(&pit(&others, ""), words, place, false);
    }
}

#[test]
fn gravity_that_the_engine_cannot_lift_the_orb_against_is_named() {
    assert_stuck(
        &pit("", "gravity = 5"),
        "gravity",
        [30.0, -30.0, 40.0, -20.0],
        true,
    );
}

#[test]
fn an_orb_in_a_valley_is_won_unless_it_touches_the_rock() {
    let valley = |half_width: f32, orb: &str| {
        let surface = format!(
            "[{}, 0], [45, -15], [{}, 0]",
            45.0 - half_width,
            45.0 + half_width
        );
        cave(&surface, orb, "", "")
    };
    for (half_width, orb) in [
        (25.0, "on = [45, -15]"),
        (15.0, "at = [45, -14.35]"),
        (4.0, "at = [45, -13.3]"),
    ] {
        win(&valley(half_width, orb));
    }
    // Stood on one side of a steep valley, it is in the other.
    for half_width in [20.0, 8.0] {
        let game = valley(half_width, "on = [45, -15]");
        assert_stuck(
            &game,
            "stuck in the rock",
            [43.5, -15.0, 46.5, -13.5],
            false,
        );
    }
}

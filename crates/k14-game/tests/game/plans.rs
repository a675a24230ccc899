//! The autopilot follows a level's plan, and fails without it.

use crate::*;

/// A hall from x = 4 to 44 and y = -16 to -4, open to the sky at its left end. On its right is a wall from
/// x = 44 to 48, with a gap from y = -13 to -7, and beyond that the orb's room.
const HALL: &str =
    "[[0, 0], [4, 0], [4, -16], [44, -16], [44, -13], [48, -13], [48, -16], [60, -16], [60, -4],
    [48, -4], [48, -7], [44, -7], [44, -4], [12, -4], [12, 0], [64, 0]]";
const SHIP_AND_ORB: &str = "{kind = 'ship', at = [8, -8]}, {kind = 'orb', on = [55, -16]}";
const DOOR: &str = "{kind = 'door', id = 'gate', outline = [[45, -13.5], [46, -13.5], [46, -6.5], [45, -6.5]], slide = [0, -7]}";
const GAP: &str = "[[44.5, -13.5], [47.5, -13.5], [47.5, -6.5], [44.5, -6.5]]";

fn hall(entities: &str, rest: &str, plan: &str) -> Level {
    let text = format!(
        "format = 2\nname = 'Hall'\ngravity = 1.5\nfuel = 3000\nsurface = {HALL}\n\
         entity = [{SHIP_AND_ORB}, {entities}]\nplan = [{plan}]\n{rest}"
    );
    Level::parse(&text).unwrap_or_else(|error| panic!("{error}"))
}

fn start(level: &Level, is_reversed: bool) -> Game {
    Game::new(level, Options::default().reverse_gravity(is_reversed))
}

/// The game once it has been won, with no ship lost.
#[track_caller]
fn won(mut game: Game) -> Game {
    let mut autopilot = Autopilot::new(&game);
    let SearchState::Won(inputs) = autopilot.search(Ticks(150_000)) else {
        panic!("{:?}: {}", game.options(), autopilot.stuck().unwrap());
    };
    inputs.into_iter().for_each(|input| game.tick(input));
    assert_eq!((game.outcome(), game.frame().ships_lost), (Outcome::Won, 0));

    game
}

#[track_caller]
fn why_not(level: &Level) -> String {
    let mut autopilot = Autopilot::new(&start(level, false));
    assert!(!matches!(
        autopilot.search(Ticks(40_000)),
        SearchState::Won(_)
    ));
    autopilot.stuck().unwrap().to_string()
}

/// It is won under both gravities, and not with no plan.
#[track_caller]
fn needs_its_plan(entities: &str, rest: &str, plan: &str) -> Game {
    assert!(why_not(&hall(entities, rest, "")).contains("no way"));
    let level = hall(entities, rest, plan);
    won(start(&level, true));
    won(start(&level, false))
}

fn thing(game: &Game, id: &str) -> Option<Thing> {
    game.things()
        .find(|(it, _)| *it == id)
        .map(|(_, thing)| thing)
}

const PLATES: &str = "{kind = 'plate', on = [36, -16], opens = 'gate', needs = 1}, {kind = 'plate', on = [36, -4], opens = 'gate', needs = 1}";
const TO_THE_PLATE: &str = "{do = 'carry', what = 'box', to = [36, -16], gravity = 'normal'},
    {do = 'carry', what = 'box', to = [36, -4], gravity = 'reversed'}";

#[test]
fn it_carries_light_and_heavy_crates_to_a_plate() {
    for mass in [1.0, 2.5] {
        let entities = format!(
            "{DOOR}, {PLATES}, {{kind = 'crate', id = 'box', on = [18, -16], mass = {mass}}}"
        );
        let game = needs_its_plan(&entities, "", TO_THE_PLATE);
        assert_near(thing(&game, "box").unwrap().position.x, 36.0, 0.6);
    }
}

#[test]
fn it_takes_up_a_plan_that_is_partly_done() {
    let level = hall(
        &format!("{DOOR}, {PLATES}, {{kind = 'crate', id = 'box', on = [18, -16]}}"),
        "",
        TO_THE_PLATE,
    );
    let mut game = start(&level, false);
    let inputs = win(&game);
    for (tick, &input) in inputs.iter().enumerate() {
        if tick % 500 == 499 {
            won(game.clone());
        }
        game.tick(input);
    }
}

#[test]
fn it_digs_through_a_plug_that_it_is_told_of_by_id_or_by_a_point() {
    let plug = format!("rock = [{{id = 'plug', brittle = true, outline = {GAP}}}]");
    for what in ["'plug'", "[45, -10]"] {
        needs_its_plan("", &plug, &format!("{{do = 'shoot', what = {what}}}"));
    }
}

#[test]
fn it_digs_out_a_buried_orb() {
    let mound = "rock = [{id = 'mound', brittle = true, outline = [[51, -17], [59, -17], [58, -12], [52, -12]]}]";
    let level = hall("", mound, "{do = 'shoot', what = 'mound'}");
    won(start(&level, false));
    won(start(&level, true));
}

#[test]
fn it_cuts_a_rope_to_drop_a_weight_on_a_plate() {
    let rest = "joint = [{kind = 'rope', id = 'hoist', a = 'box', to = [36, -4]}, {kind = 'rope', id = 'stay', a = 'box', to = [36, -16]}]";
    let entities = format!("{DOOR}, {PLATES}, {{kind = 'crate', id = 'box', at = [36, -10]}}");
    needs_its_plan(
        &entities,
        rest,
        "{do = 'shoot', what = 'hoist', gravity = 'normal'}, {do = 'shoot', what = 'stay', gravity = 'reversed'}, {do = 'wait'}",
    );
}

#[test]
fn it_blasts_a_plug_with_a_barrel_that_it_carries_or_throws() {
    let plug = "rock = [{brittle = true, outline = [[44.2, -13.5], [45, -13.5], [45, -6.5], [44.2, -6.5]]}]";
    // Whichever falls the height of the hall goes off as it lands.
    let barrel = "{kind = 'barrel', id = 'keg', on = [18, -16]}, {kind = 'barrel', on = [26, -4]}";
    needs_its_plan(
        barrel,
        plug,
        "{do = 'wait'}, {do = 'throw', what = 'barrel', to = [44, -10], from = [26, -12.5], gravity = 'normal'},
        {do = 'throw', what = 'barrel', to = [44, -10], from = [26, -7.5], gravity = 'reversed'}",
    );
    let dropped = "{do = 'wait'}, {do = 'carry', what = 'barrel', to = [42.5, -16]}, {do = 'shoot', what = 'keg'}";
    let game = won(start(&hall(barrel, "", dropped), false));
    assert_eq!(thing(&game, "keg"), None);
}

#[test]
fn it_digs_down_to_cargo_and_waits_where_and_as_long_as_it_is_told() {
    let cap = "rock = [{id = 'cap', brittle = true, outline = [[15, -14.6], [21, -14.6], [21, -13.6], [15, -13.6]]},
        {outline = [[14, -17], [15.5, -17], [15.5, -13.6], [14, -13.6]]}, {outline = [[20.5, -17], [22, -17], [22, -13.6], [20.5, -13.6]]}]";
    let entities = format!("{DOOR}, {PLATES}, {{kind = 'crate', id = 'box', at = [18, -15.5]}}");
    let fetch = format!("{{do = 'shoot', what = 'cap'}}, {TO_THE_PLATE}");
    let time = |more: &str| {
        won(start(
            &hall(&entities, cap, &format!("{fetch}, {more}")),
            false,
        ))
        .ticks()
        .seconds()
    };
    let direct = time("");
    assert_near(time("{do = 'wait', what = 20}") - direct, 20.0, 4.0);
    assert!(time("{do = 'wait', to = [10, -10]}") > direct + 5.0);
}

#[test]
fn it_drops_a_boulder_on_a_turret() {
    let boulder = "rock = [{id = 'boulder', loose = true, outline = [[17, -16], [18.6, -16], [18.8, -15], [17.8, -14.4], [16.8, -15]]}]";
    let turret = "{kind = 'turret', id = 'gun', on = [36, -16], range = 2}";
    let plan = "{do = 'carry', what = 'boulder', to = [36, -8.5]}, {do = 'wait', what = 'boulder'}";
    assert_eq!(
        thing(&won(start(&hall(turret, boulder, plan), false)), "gun"),
        None
    );
}

#[test]
fn it_pulls_a_sliding_gate_out_of_the_way() {
    let rest = "rock = [{id = 'gate', loose = true, mass = 0.4, outline = [[43.2, -17], [43.9, -17], [43.9, -6.5], [43.2, -6.5]]}]
        joint = [{kind = 'slider', a = 'gate', axis = [0, 1], limits = [-7, 0], strength = 1.5}]";
    let game = needs_its_plan(
        "",
        rest,
        "{do = 'carry', what = 'gate', from = [41.5, -7], to = [43.2, -12.7]}",
    );
    assert!(thing(&game, "gate").unwrap().position.y < -16.5);
}

#[test]
fn it_lands_in_a_gale_to_refuel_and_shoots_a_drone() {
    let entities = "{kind = 'pad', id = 'port', on = [30, -16]}, {kind = 'drone', id = 'wasp', at = [40, -8], path = [[-6, 0]]}";
    let gale = "wind = [{outline = [[14, -17], [44, -17], [44, -3], [14, -3]], push = [-1.5, 0], on_for = 4}]";
    let mut game = start(&hall(entities, gale, "{do = 'fly', to = 'port'}"), false);
    let mut landings = 0;
    for input in win(&game) {
        game.tick(input);
        landings += game
            .events()
            .iter()
            .filter(|it| it.happening == Happening::Landed)
            .count();
    }
    assert!(landings > 0 && thing(&game, "wasp").is_none());
}

#[test]
fn it_times_a_windmill_and_a_crusher_with_no_plan() {
    let rocks = "rock = [{spin = 25, outline = [[22.4, -10.3], [33.6, -10.3], [33.6, -9.7], [22.4, -9.7]]},
        {path = [[0, -7]], pause = 2, outline = [[44.5, -7], [47.5, -7], [47.5, -0.5], [44.5, -0.5]]}]";
    let level = hall("", rocks, "");
    won(start(&level, false));
    won(start(&level, true));
}

#[test]
fn it_lifts_an_orb_that_rides_on_moving_rock() {
    let text = format!(
        "format = 2\nname = 'Ferry'\nsurface = {HALL}\nentity = [{{kind = 'ship', at = [8, -8]}}, {{kind = 'orb', on = [20, -13]}}]
         rock = [{{path = [[16, 0]], speed = 1, outline = [[18, -15], [22, -15], [22, -14], [18, -14]]}}]"
    );
    won(start(&Level::parse(&text).unwrap(), false));
}

#[test]
fn it_names_the_step_that_it_could_not_do() {
    let shut_in = "{do = 'wait', for = 1}, {do = 'fly', to = [54, -8]}";
    let why = why_not(&hall(DOOR, "", shut_in));
    assert_eq!(
        why,
        "it found no way through the door, which has no switch, at [44.8, -8.2], in step 2 of the plan"
    );
    assert_eq!(
        why_not(&hall("", "", "{do = 'fly', to = [30, -25]}")),
        "it found no way to the place at [30.0, -25.0], in step 1 of the plan"
    );
    let turret = format!("{DOOR}, {{kind = 'turret', id = 'gun', on = [58, -16]}}");
    assert!(
        why_not(&hall(&turret, "", "{do = 'shoot', what = 'gun'}")).contains("nowhere to shoot")
    );
}

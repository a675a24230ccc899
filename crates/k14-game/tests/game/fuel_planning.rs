//! The autopilot on a small tank.

use crate::*;

/// A shaft 90 m deep, whose plain flight burns about 270.
const SHAFT: &str = "[36, 0], [38, -90], [50, -90], [52, 0], [70, 0]";
const ORB_IN_SHAFT: &str = "{kind = 'orb', on = [44, -90]}";

fn planet(gravity: f32, fuel: f32, surface: &str, entities: &str, rest: &str) -> Level {
    let text = format!(
        "format = 1\nname = 'Test'\ngravity = {gravity}\nfuel = {fuel}\n\
         surface = [[0, 0], {surface}]\nentity = [{entities}]\n{rest}"
    );
    Level::parse(&text).unwrap()
}

fn pods(places: impl IntoIterator<Item = (f32, f32)>) -> String {
    let pod = |(x, y)| format!("{{kind = 'fuel', on = [{x}, {y}]}},");
    places.into_iter().map(pod).collect()
}

fn shaft(gravity: f32, fuel: f32, others: &str) -> Level {
    let entities = format!("{{kind = 'ship', at = [28, 6]}}, {ORB_IN_SHAFT}, {others}");
    planet(gravity, fuel, SHAFT, &entities, "")
}

/// Wins, and gives the x of each pod that it drained and whether it had the orb by then.
fn refuellings(mut game: Game) -> Vec<(f32, bool)> {
    let mut drained = Vec::new();
    for input in win(&game) {
        game.tick(input);
        for event in game.events() {
            if (event.kind, event.happening) == (Kind::Fuel, Happening::Activated) {
                drained.push((event.at.x.round(), game.frame().orb == OrbState::Lifted));
            }
        }
    }
    assert_eq!((game.outcome(), game.frame().ships_lost), (Outcome::Won, 0));
    drained
}

fn start(level: &Level) -> Game {
    Game::new(level, Options::default())
}

#[test]
fn it_goes_out_of_its_way_for_pods_on_any_small_tank_either_way_up() {
    for fuel in [30.0, 60.0, 100.0, 150.0] {
        for reversed in [false, true] {
            let level = shaft(2.0, fuel, &pods([(6.0, 0.0), (2.0, 0.0)]));
            let game = Game::new(&level, Options::default().reverse_gravity(reversed));
            let drained = refuellings(game);
            assert!(!drained.is_empty() || (reversed && fuel >= 100.0), "{fuel}");
        }
    }
}

#[test]
fn it_goes_from_pod_to_pod() {
    let entities = format!(
        "{{kind = 'ship', at = [10, 6]}}, {{kind = 'orb', on = [700, 0]}}, {}",
        pods([450.0, 50.0, 1100.0, 250.0].map(|x| (x, 0.0)))
    );
    let level = planet(2.0, 90.0, "[1500, 0]", &entities, "");
    let drained = refuellings(start(&level));
    // Only the first is within the tank's reach, and that alone is not enough.
    assert!(
        drained.len() > 1 && drained[0] == (50.0, false),
        "{drained:?}"
    );
    assert!(drained.is_sorted(), "{drained:?}");
}

#[test]
fn it_refuels_with_the_orb_hanging_from_pods_on_walls_and_on_ledges() {
    let heights = [-480.0, -350.0, -220.0, -100.0];
    let ledge = |y: f32| {
        format!(
            "[[rock]]\noutline = [[29, {0}], [35, {0}], [35, {y}], [29, {y}]]\n",
            y - 1.0
        )
    };
    for (x, rocks) in [(30.0, String::new()), (32.0, heights.map(ledge).concat())] {
        let entities = format!(
            "{{kind = 'ship', at = [37, -594]}}, {{kind = 'orb', on = [37, -600]}}, {}",
            pods(heights.map(|y| (x, y + 0.1)))
        );
        let surface = "[30, 0], [30, -600], [44, -600], [44, 0], [70, 0]";
        let level = planet(2.5, 260.0, surface, &entities, &rocks);
        let drained = refuellings(start(&level));
        assert!(drained.iter().any(|&(_, has_orb)| has_orb), "{drained:?}");
    }
}

#[test]
fn it_opens_a_door_for_a_pod_and_gives_up_one_that_it_cannot_get_at() {
    let door = "{kind = 'door', id = 'a', slide = [-11, 0], \
                outline = [[7.5, -9], [18.5, -9], [18.5, -8], [7.5, -8]]},
                {kind = 'switch', on = [8, -14], opens = 'a'},";
    let outer_switch = "{kind = 'switch', on = [18, -4], opens = 'a'},";
    let far_pod = pods([(68.0, 0.0)]);
    let pit = "[8, 0], [8, -24], [18, -24], [18, 0]";
    let flask =
        "[12.4, 0], [12.4, -3], [8, -3], [8, -24], [18, -24], [18, -3], [13.3, -3], [13.3, 0]";
    for (cave, others, pod) in [
        (pit, format!("{door} {outer_switch}"), 13.0),
        (pit, format!("{door} {far_pod}"), 68.0),
        (flask, far_pod.clone(), 68.0),
    ] {
        let entities = format!(
            "{{kind = 'ship', at = [20, 6]}}, {ORB_IN_SHAFT}, {} {others}",
            pods([(13.0, -24.0)])
        );
        let level = planet(2.0, 110.0, &format!("{cave}, {SHAFT}"), &entities, "");
        assert_eq!(refuellings(start(&level)), [(pod, false)]);
    }
}

#[test]
fn with_no_pods_it_wins_on_two_thirds_of_what_it_usually_burns() {
    for gravity in [2.0, -2.0, 0.4, 0.0] {
        let mut game = start(&shaft(gravity, 1000.0, ""));
        for input in win(&game) {
            game.tick(input);
        }
        let usual = 1000.0 - game.frame().fuel;
        assert_eq!(refuellings(start(&shaft(gravity, usual / 1.5, ""))), []);
    }
}

#[test]
fn the_first_twelve_planets_are_won_from_a_tank_of_sixty() {
    for level in &Level::campaign()[..12] {
        refuellings(Game::new(
            level,
            Options::default().carrying_over(4, 0, 60.0),
        ));
    }
}

#[test]
fn a_hopeless_tank_is_blamed_where_the_best_flight_ran_dry() {
    // Falling and braking takes about 50, and the climb over 100. The pod is out of reach.
    let far_pod = pods([(-15.0, 0.0)]);
    for (fuel, others, carrying, heights) in [
        (10.0, &far_pod[..], false, -40.0..8.0),
        (100.0, "", true, -85.0..-45.0),
    ] {
        let mut autopilot = Autopilot::new(&start(&shaft(2.0, fuel, others)));
        assert!(matches!(
            autopilot.search(Ticks(60_000)),
            SearchState::Searching(_)
        ));
        let stuck = autopilot.stuck().unwrap();
        assert!(
            stuck.to_string().starts_with("it ran out of fuel"),
            "{stuck}"
        );
        assert!(
            stuck.carrying == carrying && heights.contains(&stuck.at.y),
            "{stuck}"
        );
    }
}

//! The game as a program sees it.

mod autopilot;
mod behaviours;
mod campaign;
mod endings;
mod fuel_planning;
mod generated;
mod identity;
mod levels;
mod messages;
mod plans;
mod replays;
mod rules;
mod scripts;
mod stuck;
mod things;

use k14_game::*;

const OVER_THE_ORB: &str = "{kind = 'ship', at = [20, 3]}, {kind = 'orb', on = [20, 0]}";

/// Flat ground from x = 0 to 40, so the seam is at -20 and 60. `rest` may add tables.
fn text(gravity: f32, entities: &str, rest: &str) -> String {
    format!(
        "format = 1\nname = 'Test'\ngravity = {gravity}\nsurface = [[0, 0], [40, 0]]\nentity = [{entities}]\n{rest}"
    )
}

fn game(gravity: f32, entities: &str, rest: &str) -> Game {
    Game::new(
        &Level::parse(&text(gravity, entities, rest)).unwrap(),
        Options::default(),
    )
}

/// The ship here, the orb out of the way, and these others.
fn with_ship(x: f32, y: f32, others: &str) -> String {
    format!("{{kind = 'ship', at = [{x}, {y}]}}, {{kind = 'orb', on = [35, 0]}}, {others}")
}

/// Plays an input script whose lines are parted by semicolons, and returns what happened.
fn play(game: &mut Game, script: &str) -> Vec<(u32, Kind, Happening)> {
    let mut events = Vec::new();
    for input in Input::parse_script(&script.replace(';', "\n")).unwrap() {
        game.tick(input);
        events.extend(
            game.events()
                .iter()
                .map(|event| (game.ticks().0, event.kind, event.happening)),
        );
    }
    events
}

fn ticks_of(events: &[(u32, Kind, Happening)], kind: Kind, happening: Happening) -> Vec<u32> {
    events
        .iter()
        .filter(|event| (event.1, event.2) == (kind, happening))
        .map(|event| event.0)
        .collect()
}

fn sprite(game: &Game, kind: Kind) -> Sprite {
    *game.frame().find(kind).unwrap()
}

#[track_caller]
fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!(
        (found - expected).abs() <= tolerance,
        "found {found}, expected {expected} ± {tolerance}"
    );
}

fn win(game: &Game) -> Vec<Input> {
    let mut autopilot = Autopilot::new(game);
    match autopilot.search(Ticks(400_000)) {
        SearchState::Won(inputs) => inputs,
        _ => panic!("{}: {:?}", game.level().name(), autopilot.stuck()),
    }
}

//! What is promised of the built-in planets.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::*;

/// The planets before these are release 1's.
const FIRST_TWELVE: usize = 12;
/// A level marks with this each line that is its idea.
const IDEA: &str = "# idea";
/// No planet takes half of this to win.
const SEARCH_WITHOUT_IDEA: Ticks = Ticks(60_000);

fn in_crate(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A winning flight, as the tests need it.
struct Flight {
    end: Game,
    /// Each value that the health bar showed, in turn.
    health: Vec<f32>,
}

/// Flies inputs that must win, with no ship lost and no script stopped.
fn fly(level: &Level, is_reversed: bool, inputs: impl FnOnce(&Game) -> Vec<Input>) -> Flight {
    let mut game = Game::new(level, Options::default().reverse_gravity(is_reversed));
    let mut health = Vec::new();
    for input in inputs(&game) {
        game.tick(input);
        health.extend(game.frame().health);
    }
    health.dedup();
    let how_it_ended = (
        game.outcome(),
        game.frame().ships_lost,
        game.script_messages(),
    );
    assert_eq!(how_it_ended, (Outcome::Won, 0, &[][..]), "{}", level.name());
    Flight { end: game, health }
}

/// The autopilot's flight of each planet, in order of number.
fn proofs(is_reversed: bool) -> &'static [Flight] {
    static PROOFS: [OnceLock<Vec<Flight>>; 2] = [const { OnceLock::new() }; 2];
    let prove = |level| fly(level, is_reversed, win);
    PROOFS[usize::from(is_reversed)].get_or_init(|| Level::campaign().iter().map(prove).collect())
}

fn proof_of(level: &Level) -> &'static Flight {
    &proofs(false)[usize::from(level.number().unwrap()) - 1]
}

fn digest(flights: &[Flight]) -> u64 {
    flights.iter().fold(0, |sum: u64, flight| {
        sum.rotate_left(7) ^ flight.end.checksum()
    })
}

// If the simulation has changed, raise RULES_REVISION as well as these digests. A change to a planet or
// to the pilot needs only the digests.
#[test]
fn every_planet_is_won() {
    assert_eq!(
        (RULES_REVISION, digest(proofs(false))),
        (2, 4_610_652_971_422_229_708)
    );
}

#[test]
fn every_planet_is_won_with_gravity_reversed() {
    assert_eq!(
        (RULES_REVISION, digest(proofs(true))),
        (2, 11_043_964_722_258_545_985)
    );
}

#[test]
fn there_are_five_chapters_of_six_and_the_first_twelve_keep_their_numbers() {
    let sizes = Vec::from_iter(Chapter::all().iter().map(|chapter| chapter.planets().len()));
    assert_eq!(sizes, [6; 5]);
    let mut numbers = Vec::from_iter(Level::in_order_of_play().filter_map(Level::number));
    numbers.sort_unstable();
    assert_eq!(numbers, Vec::from_iter(1..=30));
    let names = Vec::from_iter(Level::campaign()[..FIRST_TWELVE].iter().map(Level::name));
    assert_eq!(
        names.join(", "),
        "First Light, Pendulum, Crossfire, Archipelago, Metronome, The Vault, Far Side, Hive, Updraught, \
         Short Fuse, Lighthouse, The Long Dark"
    );
}

#[test]
fn every_planet_passes_check() {
    for level in Level::campaign() {
        assert_eq!(level.start_faults(), [], "{}", level.name());
    }
}

#[test]
fn the_autopilots_flights_come_to_half_an_hour() {
    let seconds: f32 = proofs(false)
        .iter()
        .map(|it| it.end.ticks().seconds())
        .sum();
    assert!(seconds > 1800.0, "{seconds} s");
}

#[test]
fn each_chapter_ends_in_a_jointed_guardian_whose_health_falls_by_stages() {
    for level in Chapter::all()
        .iter()
        .filter_map(|chapter| chapter.planets().last())
    {
        let health = &proof_of(level).health;
        let falls = health.windows(2).filter(|pair| pair[1] < pair[0]).count();
        let joints = Game::new(level, Options::default()).frame().joints.len();
        assert!(
            falls >= 2 && joints >= 3,
            "{}: {health:?}, {joints} joints",
            level.name()
        );
    }
}

#[test]
fn no_new_planet_is_won_without_its_idea() {
    for level in &Level::campaign()[FIRST_TWELVE..] {
        let kept = level.text().lines().filter(|line| !line.ends_with(IDEA));
        let text = Vec::from_iter(kept).join("\n");
        assert!(
            level.text().contains(IDEA) && !text.contains(IDEA),
            "{}",
            level.name()
        );
        let script =
            |name: &str| Ok(std::fs::read_to_string(in_crate("levels").join(name)).unwrap());
        let bare = Game::new(
            &Level::parse_with(&text, script).unwrap(),
            Options::default(),
        );
        let state = Autopilot::new(&bare).search(SEARCH_WITHOUT_IDEA);
        assert!(!matches!(state, SearchState::Won(_)), "{}", level.name());
    }
}

#[test]
fn a_stored_flight_beats_each_ace() {
    for level in Level::campaign() {
        let file = in_crate(&format!("tests/aces/{:02}.txt", level.number().unwrap()));
        let inputs = Input::parse_script(&std::fs::read_to_string(file).unwrap()).unwrap();
        let (quick, ace) = (
            fly(level, false, |_| inputs).end.ticks(),
            level.ace().unwrap(),
        );
        assert!(
            quick < ace && ace <= quick + Ticks(60),
            "{}: {quick}, {ace}",
            level.name()
        );
    }
}

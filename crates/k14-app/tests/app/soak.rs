//! Random play in every mode. `.ci/endure` runs a million ticks.

use std::collections::BTreeMap;

use fastrand::Rng;
use k14_app::files::Loaded;
use k14_app::ui::Transition;
use k14_app::ui::flying::{Arcade, Flight, Mode};
use k14_app::ui::screens::flying::Flying;
use k14_game::{Difficulty, Game, Generator, Input, Kind, Level, Options, Replay, Verdict};
use winit::keyboard::KeyCode::{self, *};

use crate::driver::{Player, route};
use crate::setting;

const EPISODE_TICKS: u32 = 900;

/// How a random player treats a key: it is changed about once in so many ticks, and is then down
/// about once in so many times.
struct Habit {
    key: KeyCode,
    changed_one_in: u8,
    down_one_in: u8,
}

const fn habit(key: KeyCode, changed_one_in: u8, down_one_in: u8) -> Habit {
    Habit {
        key,
        changed_one_in,
        down_one_in,
    }
}

/// Left, right, thrust, fire, beam, upright and rewind.
const HABITS: [Habit; 7] = [
    habit(KeyA, 9, 2),
    habit(KeyD, 9, 2),
    habit(KeyW, 12, 2),
    habit(KeyJ, 6, 2),
    habit(KeyS, 30, 2),
    habit(KeyE, 40, 2),
    habit(KeyQ, 10, 12),
];

#[derive(Debug, Default)]
struct Totals {
    ticks_forward: u64,
    rewinds: u64,
    deaths: u32,
}

/// The campaign, and a generated planet of each difficulty.
fn levels() -> Vec<Level> {
    let mut levels = Level::campaign().to_vec();
    for difficulty in (1..=5).filter_map(Difficulty::new) {
        let mut generator = Generator::new(14, difficulty);
        let proof = (0..100).find_map(|_| generator.attempt()).unwrap();
        levels.push(proof.level().clone());
    }
    levels
}

fn assert_sound(game: &Game) {
    let (frame, level) = (game.frame(), game.level());
    assert!(frame.fuel >= 0.0 && frame.fuel.is_finite());
    for (_, entity) in game.world().entities() {
        assert!(entity.pose.is_finite() && entity.velocity.is_finite());
    }
    for sprite in &frame.sprites {
        let must_be_free = matches!(sprite.kind, Kind::Ship | Kind::Orb);
        assert!(
            !(must_be_free && game.world().planet().is_solid(sprite.position)),
            "{sprite:?} is in the rock of {}",
            level.name()
        );
    }
}

/// A player in a random mode with random assists, who has flown `start`.
fn take_over(level: &Level, options: Options, start: &[Input], rng: &mut Rng) -> Player {
    let mut player = Player::new();
    let services = &mut player.app.services;
    services.is_debugging = rng.bool();
    let assists = &mut services.store.settings.value.assists;
    assists.unlimited_ships = rng.bool();
    assists.upright_button = rng.bool();
    assists.predicted_path = rng.u8(..8) == 0;
    let arcade = Mode::Arcade(Arcade {
        planets_won: rng.u32(..4) * Level::campaign().len() as u32,
        assisted: false,
    });
    let mode = rng
        .choice([Mode::Campaign, Mode::Practice, arcade])
        .unwrap();
    let mut flight = Flight::launch(mode, Loaded::without_files(level), options, services);
    for &input in start {
        flight.run.tick(input);
    }
    player.app.go(Transition::open(Flying::new(flight)));
    player
}

fn play_at_random(player: &mut Player, rng: &mut Rng, totals: &mut Totals) {
    let mut checksums = BTreeMap::new();
    for _ in 0..EPISODE_TICKS {
        for habit in &HABITS {
            if rng.u8(..habit.changed_one_in) == 0 {
                if rng.u8(..habit.down_one_in) == 0 {
                    player.press(habit.key);
                } else {
                    player.release(habit.key);
                }
            }
        }
        let before = player.flight().run.game().ticks();
        player.wait(1);
        let flight = player.flight();
        let game = flight.run.game();
        assert_sound(game);
        let earlier = checksums.insert(game.ticks(), game.checksum());
        if game.ticks() > before {
            totals.ticks_forward += 1;
        } else if game.ticks() < before {
            totals.rewinds += 1;
            assert!(flight.has_second_chances());
            assert!(earlier.is_none_or(|earlier| earlier == game.checksum()));
        }
        if player.screen() != "Flying" {
            break;
        }
    }
}

/// Plays on at random from `start`, and holds the replay against the game.
fn play_episode(
    level: &Level,
    options: Options,
    start: &[Input],
    rng: &mut Rng,
    totals: &mut Totals,
) {
    let mut player = take_over(level, options, start, rng);
    let ticks_before = totals.ticks_forward;
    play_at_random(&mut player, rng, totals);
    assert!(
        totals.ticks_forward > ticks_before,
        "the flight never moved"
    );
    player.picture([160, 90]);

    let run = &player.flight().run;
    let replay = Replay::from_bytes(&run.replay().to_bytes()).unwrap();
    let Verdict::Same(replayed) = replay.verify() else {
        panic!("a replay of {} differs, after {totals:?}", level.name())
    };
    assert_eq!(replayed.checksum(), run.game().checksum());
    totals.deaths += run.game().frame().ships_lost;
}

#[test]
fn random_play_with_rewinds_stays_sound_and_replays_exactly() {
    let levels = levels();
    let mut routes = BTreeMap::new();
    let mut totals = Totals::default();
    let rng = &mut Rng::with_seed(14);
    for (planet, level) in levels.iter().enumerate().cycle() {
        if totals.ticks_forward >= setting("K14_SOAK_TICKS", 15_000) {
            break;
        }
        // Each episode starts part of the way to a win, since random keys never get far.
        let is_reversed = rng.bool();
        let options = Options::default().reverse_gravity(is_reversed);
        let route = routes
            .entry((planet, is_reversed))
            .or_insert_with(|| route(&Game::new(level, options)));
        let start = &route[..rng.usize(..route.len())];
        play_episode(level, options, start, rng, &mut totals);
    }
    println!("{totals:?}");
    assert!(totals.rewinds > 0 && totals.deaths > 0);
}

#[test]
fn random_play_among_things_that_move_and_break_replays_exactly() {
    let level = Level::parse(include_str!("machinery.toml")).unwrap();
    let mut totals = Totals::default();
    let rng = &mut Rng::with_seed(14);
    while totals.ticks_forward < setting("K14_SOAK_TICKS", 15_000) / 4 {
        let options = Options::default()
            .seed(rng.u64(..))
            .reverse_gravity(rng.bool());
        play_episode(&level, options, &[], rng, &mut totals);
    }
    assert!(totals.rewinds > 0 && totals.deaths > 0);
}

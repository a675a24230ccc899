//! What each mode makes of a win or a loss.

use k14_app::store::{Best, HighScore, Record};
use k14_app::ui::flying::{Arcade, Ghost, Mode};
use k14_app::ui::medals::Medal;
use k14_game::{Frame, Input, Level, Options, Replay, Ticks};
use winit::keyboard::KeyCode::*;

use crate::LIFT;
use crate::driver::Player;

fn record_of_lift(player: &Player) -> Option<Record> {
    let level = Level::parse(LIFT).unwrap();
    player.store().record(&level)
}

fn win_lift(player: &mut Player) {
    player.hold(&[ArrowUp, ArrowDown], 400);
    assert_eq!(player.screen(), "Results");
}

#[test]
fn a_win_is_saved_and_raced_until_the_level_is_edited() {
    let mut player = Player::flying(LIFT);
    win_lift(&mut player);
    let win = player.flight().run.replay();
    player.tap(&[KeyR]);
    player.hold(&[ArrowLeft], 70);
    player.hold(&[Backspace], 10);
    let ghost_frame = player.flight().ghost.as_ref().unwrap().frame().clone();
    assert_eq!(Some(ghost_frame), win.film().nth(50));

    let mut player = player.restart();
    let record = record_of_lift(&player).unwrap();
    assert_eq!((record.best.ticks, record.best.score), (win.length(), 2000));
    assert!(!record.was_helped);
    assert_eq!(player.replays_kept(), 2);

    player.save_level(&LIFT.replace("2.6", "2.7"));
    player.tap(&[Enter, ArrowUp, Enter]);
    assert_eq!(player.flight().level().name(), "Lift");
    assert!(player.flight().ghost.is_none());
    assert!(player.store().ghost(win.level()).is_some());
}

#[test]
fn a_slower_win_displaces_neither_the_best_time_nor_the_ghost() {
    let mut player = Player::flying(LIFT);
    win_lift(&mut player);
    let quickest = player.flight().run.game().ticks();
    player.tap(&[KeyR]);
    player.hold(&[ArrowDown], 10);
    win_lift(&mut player);
    assert!(player.flight().run.game().ticks() > quickest);
    assert_eq!(record_of_lift(&player).unwrap().best.ticks, quickest);
    let ghost = player.store().ghost(player.flight().level()).unwrap();
    assert_eq!(ghost.length(), quickest);
}

#[test]
fn a_ghost_shows_its_films_frame_after_any_jumps() {
    let level = Level::parse(&format!("gravity = 0\n{LIFT}")).unwrap();
    let replay = Replay::record(&level, Options::default(), &[Input::LEFT; 240]);
    let film: Vec<Frame> = replay.film().collect();
    let mut ghost = Ghost::new(&replay);
    let mut rng = fastrand::Rng::with_seed(14);
    for _ in 0..1000 {
        let tick = rng.u32(..300);
        ghost.seek(Ticks(tick));
        assert_eq!(*ghost.frame(), film[tick.min(240) as usize]);
    }
}

#[test]
fn a_win_after_rewinding_out_of_a_death_is_marked() {
    let mut player = Player::flying(LIFT);
    player.hold(&[Space], 120);
    assert!(player.flight().run.game().ship().is_none());
    player.hold(&[Backspace], 55);
    win_lift(&mut player);
    assert!(record_of_lift(&player).unwrap().was_helped);
}

#[test]
fn quitting_as_a_win_fades_out_keeps_it() {
    let mut player = Player::flying(LIFT);
    while player.flight().frame().score == 0 {
        player.hold(&[ArrowUp, ArrowDown], 1);
    }
    assert_eq!(player.screen(), "Flying");
    assert!(record_of_lift(&player.restart()).is_some());
}

#[test]
fn arcade_carries_over_has_no_second_chances_and_ends_in_one_high_score() {
    let mut player = Player::new();
    player.tap(&[ArrowDown, Enter]);
    player.win();
    let fuel = player.flight().frame().fuel;
    player.tap(&[Enter]);
    let one_won = Arcade {
        planets_won: 1,
        assisted: false,
    };
    assert_eq!(player.flight().mode, Mode::Arcade(one_won));
    assert_eq!(player.flight().frame().score, 2000);
    assert_eq!(player.flight().frame().fuel, fuel);

    player.hold(&[ArrowLeft], 20);
    player.hold(&[Backspace], 5);
    player.tap(&[KeyR]);
    assert_eq!(player.inputs().len(), 25);
    player.wait(2000);
    assert_eq!(player.screen(), "Entry");

    let player = player.restart();
    let scores = &player.store().scores.value.arcade[..];
    let [
        HighScore {
            score, planets_won, ..
        },
    ] = *scores
    else {
        panic!("{scores:?}")
    };
    assert_eq!((score, planets_won), (2000, 1));
}

#[test]
fn medals_are_measured_against_the_autopilot() {
    let mut player = Player::new();
    player.tap(&[Enter, Enter]);
    player.win();
    player.wait_for_pars();
    let level = &Level::campaign()[0];
    let best = player.store().record(level).unwrap().best;
    let medals = |time_factor: f32, fuel: u32| {
        let ticks = Ticks::from_seconds(best.ticks.seconds() * time_factor);
        let win = Best {
            ticks,
            fuel,
            ..best
        };
        let medals = player.app.services.pars.targets(level).medals(win);
        (medals.for_time, medals.for_fuel)
    };
    assert_eq!(medals(1.0, 1000), (Medal::Gold, true));
    assert_eq!(medals(1.5, 0), (Medal::Silver, false));
    assert_eq!(medals(2.5, 0), (Medal::Bronze, false));
}

#[test]
fn a_dry_tank_ends_the_run_and_can_be_rewound_out_of() {
    let mut player = Player::flying(&format!("fuel = 3\n{LIFT}"));
    player.hold(&[ArrowUp], 120);
    assert_eq!(player.screen(), "Results");
    assert_eq!(player.flight().frame().loss(), Some(k14_game::Loss::Fuel));
    player.tap(&[ArrowDown, Enter]);
    assert_eq!(player.flight().frame().fuel, 3.0);
}

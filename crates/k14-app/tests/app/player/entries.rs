//! Names on the high-score table, and Expedition's seeds and results.

use k14_app::store::{Best, Destination, HighScore, Name, Record};
use k14_app::ui::flying::Mode;
use k14_app::ui::screens::entry::Entry;
use k14_app::ui::{ButtonState, Pad};
use k14_game::Ticks;
use tempfile::tempdir;
use winit::keyboard::KeyCode::*;

use crate::driver::Player;
use crate::merging::open;
use crate::{copy_folder, in_repository};

fn entered(player: &Player) -> &str {
    player.app.find::<Entry>().expect("no entry").text()
}

/// Wins Arcade's first planet, and leaves.
fn earn_a_place(player: &mut Player) {
    player.tap(&[ArrowDown, Enter]);
    player.win();
    player.tap(&[Escape]);
    player.wait(1);
}

fn names(player: &Player) -> Vec<String> {
    let scores = player.store().scores.value.arcade.iter();
    scores.map(|it| it.name.into()).collect()
}

#[test]
fn a_name_is_typed_in_any_layout_and_is_offered_again_beside_release_1s_scores() {
    let home = tempdir().unwrap();
    copy_folder(
        &in_repository("crates/k14-app/tests/stored/1/home"),
        home.path(),
    );
    let mut player = Player::in_home(home);
    player
        .app
        .services
        .change_settings(|it| *it = Default::default());
    earn_a_place(&mut player);
    // A key that is still down from the flight.
    player.app.key(KeyW, ButtonState::Repeated, "w");
    player.write("Жоё \"é'#x");
    player.tap(&[Backspace, Enter]);
    assert_eq!(player.screen(), "HighScores");
    assert!(!player.app.services.settings().mute);

    let mut player = player.restart();
    assert_eq!(player.app.services.notice(), None);
    assert_eq!(names(&player), ["Жоё \"é'#", ""]);
    // Two games that end in the same second must differ in something.
    player
        .app
        .services
        .change_settings(|it| it.assists.upright_button = true);
    earn_a_place(&mut player);
    assert_eq!(entered(&player), "Жоё \"é'#");
    player.tap_pad(&[
        Pad::Right,
        Pad::South,
        Pad::Down,
        Pad::South,
        Pad::South,
        Pad::West,
        Pad::Start,
    ]);
    assert_eq!(names(&player.restart()), ["Жоё \"é'#", "AK", ""]);
}

#[test]
fn a_score_that_is_signed_after_another_copy_has_saved_is_still_one_score() {
    let home = tempdir().unwrap();
    let [mut one, mut other] = [open(&home), open(&home)];
    let entry = |score| HighScore {
        score,
        ..HighScore::default()
    };
    for (store, score) in [(&mut one, 100), (&mut other, 300)] {
        store.scores.value.add(entry(score));
        store.scores.save(&mut store.notices).unwrap();
    }
    let name = Name::from("Ann".to_owned());
    one.scores.value.sign(entry(100), name);
    for store in [&mut one, &mut other] {
        store.scores.save(&mut store.notices).unwrap();
    }
    let scores = open(&home).scores.value;
    assert_eq!(
        scores.arcade,
        [entry(300), HighScore { name, ..entry(100) }]
    );
    assert_eq!(scores.last_name, name);
}

#[test]
fn a_typed_seed_is_flown_and_its_result_is_kept() {
    let mut player = Player::new();
    player.tap(&[
        ArrowDown, ArrowDown, Enter, ArrowDown, ArrowLeft, ArrowDown, Enter,
    ]);
    player.write("1844674407370955161x65");
    assert_eq!(entered(&player), u64::MAX.to_string());
    player.tap(&[Backspace; 21]);
    player.tap(&[Enter]);
    assert_eq!(entered(&player), "");
    player.write("14");
    player.tap(&[Enter, Enter]);
    player.wait_for_the_autopilot();
    let place = Destination {
        seed: 14,
        difficulty: 1,
        is_daily: false,
    };
    assert_eq!(player.flight().mode, Mode::Expedition(place));
    player.win();
    let best = Best::of(player.flight().frame());
    let log = player.restart().store().expeditions.value.log();
    assert_eq!(
        log,
        [(
            place,
            Record {
                best,
                was_helped: false
            }
        )]
    );
}

#[test]
fn two_copies_expeditions_are_merged() {
    let home = tempdir().unwrap();
    let [mut one, mut other] = [open(&home), open(&home)];
    let place = |seed, is_daily| Destination {
        seed,
        difficulty: 3,
        is_daily,
    };
    let win = |ticks, fuel, was_helped| Record {
        best: Best {
            ticks: Ticks(ticks),
            fuel,
            score: 1,
        },
        was_helped,
    };
    one.expeditions
        .value
        .add(place(7, true), win(50, 1, false), 1);
    other
        .expeditions
        .value
        .add(place(7, false), win(60, 9, false), 2);
    other
        .expeditions
        .value
        .add(place(7, false), win(5, 99, true), 3);
    one.expeditions
        .value
        .add(place(u64::MAX, false), win(70, 1, true), 4);
    for store in [&mut one, &mut other] {
        store.expeditions.save(&mut store.notices).unwrap();
    }
    let store = open(&home);
    assert_eq!(store.notices, [""; 0]);
    let expected = [
        (place(u64::MAX, false), win(70, 1, true)),
        (place(7, true), win(50, 9, false)),
    ];
    assert_eq!(store.expeditions.value.log(), expected);
}

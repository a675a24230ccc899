//! Which planet a record or a ghost belongs to.

use k14_app::files::{read_level, read_text};
use k14_app::store::{Best, Record, Store};
use k14_game::{Input, Level, Options, Replay, Ticks};
use tempfile::tempdir;

use crate::merging::open;
use crate::{LIFT, copy_folder, in_repository, write};

/// Wins a planet like [`LIFT`] after a wait, and returns how long that took.
fn win(store: &mut Store, level: &Level, wait: usize, was_helped: bool) -> Ticks {
    let inputs = [
        vec![Input::BEAM; wait],
        vec![Input::BEAM | Input::THRUST; 400],
    ]
    .concat();
    let replay = Replay::record(level, Options::default(), &inputs);
    let best = Best {
        ticks: replay.length(),
        fuel: 1,
        score: 1,
    };
    store
        .add_win(replay.level(), Record { best, was_helped })
        .unwrap();
    store.ghosts.offer(&replay, was_helped).unwrap();
    best.ticks
}

#[test]
fn a_quicker_win_with_help_leaves_the_clean_ghost() {
    let (home, level) = (tempdir().unwrap(), Level::parse(LIFT).unwrap());
    let store = &mut open(&home);
    let helped = win(store, &level, 5, true);
    assert_eq!(store.ghost(&level).unwrap().length(), helped);
    let clean = win(store, &level, 20, false);
    assert!(win(store, &level, 0, true) < clean);
    assert_eq!(store.ghost(&level).unwrap().length(), clean);
}

#[test]
fn planets_of_one_name_have_their_own_records_and_a_renamed_one_keeps_its() {
    let home = tempdir().unwrap();
    let store = &mut open(&home);
    let [level, namesake, renamed] = [
        LIFT.into(),
        LIFT.replace("2.6", "2.7"),
        LIFT.replace("Lift", "Hoist"),
    ]
    .map(|it| Level::parse(&it).unwrap());
    let time = win(store, &level, 0, false);
    assert!(store.record(&namesake).is_none() && store.ghost(&namesake).is_none());
    assert_eq!(store.record(&renamed).unwrap().best.ticks, time);
    assert_eq!(store.ghost(&renamed).unwrap().length(), time);
}

#[test]
fn what_release_1_kept_stays_with_its_planet_however_that_is_respelt() {
    let home = tempdir().unwrap();
    copy_folder(
        &in_repository("crates/k14-app/tests/stored/1/own-names"),
        home.path(),
    );
    let script = home.path().join("levels/namesakes.rhai");
    std::fs::write(
        &script,
        format!("// A note.\n{}", read_text(&script).unwrap()),
    )
    .unwrap();
    let level = read_level(&home.path().join("levels/namesakes.toml"))
        .unwrap()
        .level;
    let namesake = read_level(&write(
        &home,
        "levels/a.toml",
        LIFT.replace("Lift", "Namesakes").replace("2.6", "2.8"),
    ))
    .unwrap()
    .level;

    let mut store = open(&home);
    store.choose_heirs_beside(&namesake);
    assert!(store.record(&namesake).is_none());
    store.choose_heirs([&namesake, &level].into_iter());
    assert_eq!(store.ghost(&level).unwrap().length(), Ticks(107));
    assert_eq!(store.record(&level).unwrap().best.score, 2394);
    assert!(store.record(&namesake).is_none() && store.ghost(&namesake).is_none());
}

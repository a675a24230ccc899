//! Browsing and clearing out old runs, and being told of every damaged file.

use std::time::Duration;

use k14_app::ui::screens::browser::Browser;
use k14_game::{Input, Level, Options, Replay};
use tempfile::tempdir;
use winit::keyboard::KeyCode::{ArrowDown, ArrowUp, Delete, End, Enter, Escape, PageUp};

use crate::driver::Player;
use crate::{LIFT, write};

#[test]
fn old_runs_go_only_when_asked_and_renamed_ones_never() {
    let home = tempdir().unwrap();
    let run = Replay::record(
        &Level::parse(LIFT).unwrap(),
        Options::default(),
        &[Input::LEFT],
    );
    let old = ["lift-1700000000", "lift-1700000000-2"];
    let spared = [
        "lift-9000000000",
        "best",
        "My best-1000000000",
        "keep-lift-1700000003",
    ];
    let [old, spared] = [&old[..], &spared].map(|names| {
        let keep = |name| write(&home, &format!("replays/{name}.k14r"), run.to_bytes());
        names.iter().map(keep).collect::<Vec<_>>()
    });
    let mut player = Player::in_home(home);
    // To Settings, Replays and "Clear a month old". The answer that comes first is no.

    player.tap(&[ArrowUp, ArrowUp, Enter, ArrowUp, ArrowUp, ArrowUp, Enter]);
    player.tap(&[ArrowDown, Enter, Enter]);
    assert!(old.iter().all(|it| it.exists()));
    player.tap(&[ArrowDown, Enter, ArrowDown, Enter]);
    assert!(!old.iter().any(|it| it.exists()) && spared.iter().all(|it| it.exists()));
    player.tap(&[Escape]);
    assert_eq!(player.screen(), "Settings");
}

#[test]
fn each_damaged_file_has_its_turn_on_the_screen() {
    let home = tempdir().unwrap();
    let names = ["settings.toml", "progress.toml", "scores.toml"];
    for name in names {
        write(&home, name, "format = 1\n[oops\nmute = true\n# end\n");
    }
    let mut player = Player::in_home(home);
    for name in names {
        let shown = player.app.services.notice().unwrap().to_owned();
        assert!(
            shown.contains(name) && shown.contains("this heading"),
            "{shown}"
        );
        while player.app.services.notice() == Some(&shown) {
            player.app.advance(Duration::from_millis(100));
        }
    }
    assert_eq!(player.app.services.notice(), None);
}

#[test]
fn the_browser_reads_only_what_is_in_sight_names_damage_and_asks_before_deleting() {
    const RUNS: usize = 2000;
    let mut player = Player::new();
    let run = Replay::record(
        &Level::parse(LIFT).unwrap(),
        Options::default(),
        &[Input::LEFT],
    )
    .to_bytes();
    for second in 1..RUNS {
        write(
            &player.home,
            &format!("replays/lift-{}.k14r", 1_700_000_000 + second),
            &run,
        );
    }
    let damaged = write(
        &player.home,
        "replays/lift-1700000000.k14r",
        &run[..run.len() - 1],
    );
    player.tap(&[ArrowUp, ArrowUp, ArrowUp, Enter, End]);
    player.wait_while(|player| player.app.is_expecting());
    let browser = player.app.find::<Browser>().unwrap();
    assert!(
        (0..RUNS)
            .filter_map(|index| browser.reading_of(index))
            .count()
            <= 12
    );
    assert_eq!(browser.reading_of(RUNS - 2), Some(Ok("Lift")));
    let why = browser.reading_of(RUNS - 1).unwrap().unwrap_err();
    assert!(why.contains("damaged"), "{why}");

    player.tap(&[Enter]);
    assert!(
        player
            .app
            .services
            .notice()
            .unwrap()
            .contains("lift-1700000000.k14r")
    );
    player.tap(&[Delete, Enter]);
    assert!(damaged.exists());
    player.tap(&[Delete, ArrowDown, Enter]);
    assert!(!damaged.exists());
    assert_eq!(player.replays_kept(), RUNS - 1);
    player.tap(&[PageUp, Enter]);
    assert_eq!(player.screen(), "Theatre");
    let picked = player.app.find::<Browser>().unwrap().picked().unwrap();
    assert_eq!(picked.file_name(), "lift-1700000007.k14r");
}

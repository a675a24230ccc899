//! Clearing out old runs, and being told of every damaged file.

use std::time::Duration;

use k14_game::{Input, Level, Options, Replay};
use tempfile::tempdir;
use winit::keyboard::KeyCode::{ArrowDown, ArrowUp, Enter, Escape};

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

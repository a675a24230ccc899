use std::fmt::Debug;
use std::path::Path;

use k14_app::files::read_text;
use k14_app::store::{Folders, Merge, Saved, Store};

use serde::de::DeserializeOwned;
use tempfile::{TempDir, tempdir};
use toml::{Table, Value};
use winit::keyboard::KeyCode::{ArrowDown, ArrowRight, ArrowUp, Enter, Escape};

use super::harness::{Reading, fuzz, stored};
use crate::driver::Player;
use crate::write;

fn open(home: &TempDir) -> Store {
    Store::open(Folders::all_in(home.path().into()))
}

/// What a file means, if it is whole and in format 1.
fn read_plainly<T: DeserializeOwned>(path: &Path) -> Option<T> {
    let text = read_text(path).unwrap();
    let table: Table = text.parse().ok()?;
    let is_whole = text.lines().any(|line| line.trim() == "# end");
    let is_format_1 = table.get("format") == Some(&Value::Integer(1));
    table.try_into().ok().filter(|_| is_whole && is_format_1)
}

/// Looks at the high scores and the keys, and turns the volume up.
fn visit_the_menus(home: TempDir) {
    let mut player = Player::in_home(home);
    for (keys, screen) in [
        (&[ArrowDown, ArrowDown, ArrowDown, Enter][..], "HighScores"),
        (&[Escape, Escape, ArrowUp, Enter, ArrowRight], "Settings"),
        (&[ArrowUp, ArrowUp, Enter], "Keys"),
    ] {
        player.tap(keys);
        assert_eq!(player.screen(), screen);
        player.picture([32, 18]);
    }
    assert!((0.0..=1.0).contains(&player.app.services.lock_mixer().volume));
}

fn fuzz_file<T>(name: &str, saved_in: fn(&mut Store) -> &mut Saved<T>)
where
    T: Debug + Merge,
{
    fuzz(&[stored(&format!("home/{name}"))], 5..=40, |bytes| {
        let home = tempdir().unwrap();
        let meaning: Option<T> = read_plainly(&write(&home, name, bytes));
        let mut store = open(&home);
        let is_newer = store.notices.iter().any(|it| it.contains("newer"));
        let is_damaged = store.notices.iter().any(|it| it.contains("damaged"));
        assert!(store.notices.iter().all(|it| it.contains(name)));
        let saved = saved_in(&mut store);
        let value = saved.value.clone();
        assert_eq!(saved.save(&mut Vec::new()).is_err(), is_newer);
        assert_eq!(saved_in(&mut open(&home)).value, value, "after saving");

        if is_newer || is_damaged {
            assert_eq!(meaning, None);
            let mut files = home.path().read_dir().unwrap();
            let is_kept = files.any(|file| std::fs::read(file.unwrap().path()).unwrap() == bytes);
            assert!(is_kept, "saving destroyed a file that was not understood");
            Reading::Refused
        } else {
            assert!(meaning.is_none_or(|meaning| meaning == value));
            visit_the_menus(home);
            Reading::Accepted
        }
    });
}

#[test]
fn settings_are_read_whole_or_kept_as_they_are() {
    fuzz_file("settings.toml", |store| &mut store.settings);
}

#[test]
fn progress_is_read_whole_or_kept_as_it_is() {
    fuzz_file("progress.toml", |store| &mut store.progress);
}

#[test]
fn scores_are_read_whole_or_kept_as_they_are() {
    fuzz_file("scores.toml", |store| &mut store.scores);
}

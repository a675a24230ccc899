//! Saves that a person has edited.

use std::fs::read_to_string;

use k14_app::store::{Action, Settings};
use k14_game::Level;
use tempfile::tempdir;
use winit::keyboard::KeyCode;

use crate::merging::open;
use crate::write;

const SETTINGS: &str = "\
format = 1
volume = 20   # for the night
mute = true

[assists]
speed = 60

[keys]
fire = [
  \"KeyK\",
  \"KeyL\",
]
# end
";

fn as_written() -> Settings {
    let mut settings = Settings {
        volume: 20,
        mute: true,
        ..Settings::default()
    };
    settings.assists.speed = 60;
    settings
        .keys
        .insert(Action::Fire, [KeyCode::KeyK, KeyCode::KeyL]);
    settings
}

#[test]
fn a_bad_line_costs_only_itself_and_is_named() {
    for (before, line, named) in [
        (
            "mute",
            "ghost = \"yes\"",
            "line 3, `ghost = \"yes\"`: it should be true or false",
        ),
        ("mute", "ghost = \"yes", "line 3, `ghost = \"yes`"),
        (
            "mute",
            "volume = 30",
            "line 3, `volume = 30`: it is given twice",
        ),
        ("mute", "<<<<<<< HEAD", "line 3"),
        ("[assists]", "[assists\nspeed = 70", "line 5"),
        ("[keys]", "upright_button = 1,5", "line 8"),
        ("fire", "left = [\"KeyA\", \"KeyB\"", "line 9"),
        (
            "fire",
            "left = [\"KeyA\", \"Nope\"]",
            "no key or action of that name",
        ),
        ("fire", "left = [\"KeyA\"]", "it should be two keys"),
    ] {
        let (home, text) = (
            tempdir().unwrap(),
            SETTINGS.replace(before, &format!("{line}\n{before}")),
        );
        write(&home, "settings.toml", &text);
        let store = open(&home);
        assert_eq!(store.settings.value, as_written(), "{line}");
        assert!(
            matches!(&store.notices[..], [it] if it.contains(named)),
            "{:?}",
            store.notices
        );
        assert_eq!(
            read_to_string(home.path().join("settings.toml.damaged-1")).unwrap(),
            text
        );

        let store = open(&home);
        assert_eq!(
            (store.settings.value, store.notices),
            (as_written(), vec![])
        );
    }
}

#[test]
fn a_bad_value_in_a_record_leaves_its_others() {
    let home = tempdir().unwrap();
    let record = |name, fuel| format!("[planets.{name}]\nticks = 7\nfuel = {fuel}\nscore = 9\n");
    write(
        &home,
        "progress.toml",
        format!(
            "format = 1\n{}{}# end",
            record("Hive", "lots"),
            record("Pendulum", "8")
        ),
    );
    let store = open(&home);
    assert!(store.notices[0].contains("line 4, `fuel = lots`"));
    let best = |name| store.record(&Level::built_in(name).unwrap()).unwrap().best;
    assert_eq!(
        (
            best("Hive").ticks.0,
            best("Hive").fuel,
            best("Hive").score,
            best("Pendulum").fuel
        ),
        (7, 0, 9, 8)
    );
}

#[test]
fn a_file_that_is_typed_by_hand_or_with_other_line_ends_is_read() {
    let by_hand = SETTINGS.replace("format = 1\n", "").replace("# end\n", "");
    for text in [
        by_hand,
        SETTINGS.replace('\n', "\r"),
        SETTINGS.replace('\n', "\r\n"),
    ] {
        let home = tempdir().unwrap();
        write(&home, "settings.toml", text);
        assert_eq!(open(&home).settings.value, as_written());
    }
}

#[test]
fn saving_keeps_comments_and_keys_that_are_not_known() {
    let (home, text) = (
        tempdir().unwrap(),
        SETTINGS.replace("speed = 60", "speed = 60\nsped = 70"),
    );
    let path = write(&home, "settings.toml", &text);
    let mut store = open(&home);
    assert!(store.notices[0].contains("knows no `assists.sped`"));
    store.settings.value.volume = 30;
    store.settings.save(&mut store.notices).unwrap();
    assert_eq!(read_to_string(path).unwrap(), text.replace("20", "30"));
}

#[test]
fn no_break_spaces_are_spaces() {
    let home = tempdir().unwrap();
    write(&home, "settings.toml", SETTINGS.replace("= ", "=\u{a0}"));
    let store = open(&home);
    assert_eq!(
        (store.settings.value, store.notices),
        (as_written(), vec![])
    );
}

//! Whatever happens to a write, what was saved before is still there.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use k14_app::store::{Best, Folders, Record, Settings, Store};
use k14_game::{Level, Options, Replay, Ticks};
use tempfile::{TempDir, tempdir};

use crate::{LIFT, setting, write};

/// Set, to a folder, for the copy of this program that is to be killed.
const VICTIMS_HOME: &str = "K14_SAVE_UNTIL_KILLED";

fn open(home: &TempDir) -> Store {
    Store::open(Folders::all_in(home.path().into()))
}

fn read(home: &TempDir, name: &str) -> String {
    std::fs::read_to_string(home.path().join(name)).unwrap()
}

#[test]
fn a_save_cut_anywhere_is_set_aside_and_never_overwritten() {
    let home = tempdir().unwrap();
    open(&home).settings.save(&mut Vec::new()).unwrap();
    let whole = read(&home, "settings.toml");
    // Without only its last line end, it is still whole.
    let cuts = 0..whole.trim_end().len();
    for cut in cuts.clone() {
        write(&home, "settings.toml", &whole[..cut]);
        let store = open(&home);
        assert!(store.notices.last().unwrap().contains("damaged"));
        assert_eq!(store.settings.value, Settings::default());
    }
    for cut in cuts {
        let aside = format!("settings.toml.damaged-{}", cut + 1);
        assert_eq!(read(&home, &aside), whole[..cut]);
    }
}

#[test]
fn a_file_from_a_newer_release_is_left_alone() {
    let home = tempdir().unwrap();
    let newer = "format = 999\nplanets = 'elsewhere'\n";
    write(&home, "progress.toml", newer);
    let mut store = open(&home);
    store.progress.save(&mut Vec::new()).unwrap_err();
    assert!(store.notices[0].contains("newer"));
    assert_eq!(read(&home, "progress.toml"), newer);
}

/// The limit on file size makes the write fail part of the way through, as a full disk would.
#[test]
#[cfg(unix)]
fn a_write_that_is_cut_short_leaves_the_old_file() {
    let home = tempdir().unwrap();
    let map = write(&home, "map.png", "old");
    let render = |limit: &str| {
        let line = format!("{limit} exec \"$0\" render first-light --out map.png");
        let mut shell = Command::new("sh");
        shell.args(["-c", &line, env!("CARGO_BIN_EXE_k14")]);
        shell.current_dir(&home).status().unwrap()
    };
    assert!(!render("ulimit -f 1;").success());
    assert_eq!(read(&home, "map.png"), "old");
    // It was the limit that stopped it, and nothing else.
    assert_eq!(home.path().read_dir().unwrap().count(), 2);
    assert!(render("").success());
    assert_eq!(
        home.path().read_dir().unwrap().count(),
        1,
        "a leftover stayed"
    );
    assert!(std::fs::read(map).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_levels_name_cannot_steer_where_its_replay_goes() {
    let home = tempdir().unwrap();
    let level = Level::parse(&LIFT.replace("Lift", "../../up: there")).unwrap();
    let replay = Replay::record(&level, Options::default(), &[]);
    open(&home).replays.keep(&replay).unwrap();
    let mut kept = home.path().join("replays").read_dir().unwrap();
    let name = kept.next().unwrap().unwrap().file_name();
    assert!(name.to_string_lossy().starts_with("up-there-"));
}

fn saved_score(store: &Store) -> u32 {
    let record = store.record(&Level::campaign()[0]);
    record.map_or(0, |record| record.best.score)
}

/// Saves ever higher scores, and reports each once it is saved.
fn save_until_killed(home: PathBuf) {
    let mut store = Store::open(Folders::all_in(home));
    for score in saved_score(&store) + 1.. {
        let win = Record {
            best: Best {
                ticks: Ticks(60),
                fuel: 1,
                score,
            },
            was_helped: false,
        };
        store.progress.value.add(&Level::campaign()[0], win);
        store.progress.save(&mut Vec::new()).unwrap();
        store.settings.save(&mut Vec::new()).unwrap();
        store.scores.save(&mut Vec::new()).unwrap();
        eprintln!("{score}");
    }
}

/// The test starts itself again as the victim.
#[test]
fn a_kill_while_saving_loses_nothing() {
    if let Some(home) = std::env::var_os(VICTIMS_HOME) {
        return save_until_killed(home.into());
    }
    let home = tempdir().unwrap();
    let mut rng = fastrand::Rng::with_seed(14);
    for _ in 0..setting("K14_KILLS", 30) {
        let mut victim = Command::new(std::env::current_exe().unwrap())
            .args(["a_kill_while_saving", "--nocapture"])
            .env(VICTIMS_HOME, home.path())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(victim.stderr.take().unwrap()).lines();
        let mut reports = lines.map(|line| line.unwrap().parse::<u32>().unwrap());
        let first = reports.next().unwrap();
        std::thread::sleep(Duration::from_micros(rng.u64(..5000)));
        victim.kill().unwrap();
        victim.wait().unwrap();

        let store = open(&home);
        let mut names = home.path().read_dir().unwrap().map(|it| it.unwrap());
        assert!(
            !names.any(|it| it.file_name().to_string_lossy().starts_with(".k14-")
                && it.metadata().unwrap().len() > 0)
        );
        assert_eq!(store.notices, [""; 0]);
        assert!(saved_score(&store) >= reports.last().unwrap_or(first));
    }
}

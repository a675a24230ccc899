use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use k14_app::store::{Best, Folders, Store};
use k14_game::Ticks;
use tempfile::{TempDir, tempdir};

use crate::*;

fn open(home: &TempDir) -> Store {
    Store::open(Folders::all_in(home.path().into()))
}

fn read(home: &TempDir, name: &str) -> String {
    std::fs::read_to_string(home.path().join(name)).unwrap()
}

#[test]
fn a_save_cut_anywhere_is_set_aside_and_never_overwritten() {
    let home = tempdir().unwrap();
    open(&home).settings.save().unwrap();
    let whole = read(&home, "settings.toml");
    for (count, cut) in (1..).zip(0..whole.len() - 1) {
        write(&home, "settings.toml", &whole[..cut]);
        assert!(open(&home).notices[0].contains("damaged"));
        assert_eq!(
            read(&home, &format!("settings.toml.damaged-{count}")),
            whole[..cut]
        );
    }
}

#[test]
fn a_file_from_a_newer_release_is_left_alone() {
    let (home, newer) = (tempdir().unwrap(), "format = 2\nplanets = 'elsewhere'\n");
    write(&home, "progress.toml", newer);
    let store = open(&home);
    store.progress.save().unwrap();
    assert!(store.notices[0].contains("newer") && read(&home, "progress.toml") == newer);
}

/// The limit on file size makes the write fail part of the way through, as a full disk or a kill would.
#[test]
#[cfg(unix)]
fn a_write_that_is_cut_short_leaves_the_old_file() {
    let home = tempdir().unwrap();
    let (old, line) = (
        write(&home, "map.png", "old"),
        "ulimit -f 1; exec \"$0\" render first-light --out \"$1\"",
    );
    assert!(
        !Command::new("sh")
            .args(["-c", line, env!("CARGO_BIN_EXE_k14")])
            .arg(old)
            .current_dir(&home)
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(read(&home, "map.png"), "old");
}

#[test]
fn a_levels_name_cannot_steer_where_its_replay_goes() {
    let (home, level) = (
        tempdir().unwrap(),
        k14_game::Level::parse(&LIFT.replace("Lift", "../../up: there")).unwrap(),
    );
    open(&home)
        .keep_replay(&k14_game::Replay::record(&level, Default::default(), &[]))
        .unwrap();
    let saved = std::fs::read_dir(home.path().join("replays"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    assert!(saved.file_name().to_string_lossy().starts_with("up-there-"));
}

/// The test starts itself again as the victim, which saves ever higher scores and reports each once it is saved.
#[test]
fn a_kill_while_saving_loses_nothing() {
    let saved_score = |store: &Store| {
        store
            .progress
            .value
            .best("Lift")
            .map_or(0, |(best, _)| best.score)
    };
    if let Some(home) = std::env::var_os("K14_SAVE_UNTIL_KILLED") {
        let mut store = Store::open(Folders::all_in(home.into()));
        for score in saved_score(&store) + 1.. {
            store.progress.value.record(
                "Lift",
                Best {
                    ticks: Ticks(60),
                    fuel: 1,
                    score,
                },
                false,
            );
            store
                .progress
                .save()
                .and(store.settings.save())
                .and(store.scores.save())
                .unwrap();
            eprintln!("{score}");
        }
    }
    let (home, rng) = (tempdir().unwrap(), &mut fastrand::Rng::with_seed(14));
    for _ in 0..setting("K14_KILLS", 30) {
        let mut victim = Command::new(std::env::current_exe().unwrap())
            .args(["a_kill_while_saving", "--nocapture"])
            .env("K14_SAVE_UNTIL_KILLED", home.path())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut reports = BufReader::new(victim.stderr.take().unwrap())
            .lines()
            .map(|line| line.unwrap().parse::<u32>().unwrap());
        let first = reports.next().unwrap();
        std::thread::sleep(Duration::from_micros(rng.u64(..5000)));
        victim.kill().and(victim.wait()).unwrap();
        let store = open(&home);
        assert!(store.notices.is_empty() && saved_score(&store) >= reports.last().unwrap_or(first));
    }
}

use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::*;

fn command(folder: &TempDir, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_k14"));
    command
        .args(line.split_whitespace())
        .current_dir(folder)
        .env("K14_HOME", folder.path());
    command
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET");
    command
}

/// Checks the exit status, and returns stdout and stderr.
#[track_caller]
fn k14(folder: &TempDir, line: &str, status: i32) -> (String, String) {
    let output = command(folder, line).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(status), "{line}: {err}");
    (out, err)
}

fn json((out, _): (String, String)) -> Value {
    serde_json::from_str(&out).unwrap()
}

fn with_guide() -> TempDir {
    let folder = tempdir().unwrap();
    copy_folder(&in_repository("docs/guide"), folder.path());
    folder
}

#[test]
fn the_committed_script_wins_first_light_and_its_replay_verifies() {
    let folder = with_guide();
    let (out, log) = k14(
        &folder,
        "fly first-light --inputs first-light.txt --json --events --out run.k14r",
        0,
    );
    let flown = json((out, String::new()));
    assert!(
        flown["outcome"] == "won"
            && flown["orb"]["state"] == "lifted"
            && flown["score"] == 2000
            && flown["ship"]["vy"].is_f64()
    );
    assert!(log.contains(&format!("{} ship left the atmosphere", flown["ticks"])));
    assert_eq!(
        json(k14(&folder, "verify run.k14r --json", 0))["checksum"],
        flown["checksum"]
    );

    k14(
        &folder,
        "render run.k14r --out run.gif --tick 100 --until 130 --size 160x90",
        0,
    );
    k14(&folder, "render run.k14r --out run.png --size 1x1", 0);
    assert!(
        std::fs::read(folder.path().join("run.gif"))
            .unwrap()
            .starts_with(b"GIF89a\xa0\0\x5a\0")
    );
    assert!(
        k14(&folder, "render run.k14r --out run.png --tick 99999", 2)
            .1
            .contains("past the end")
    );
}

#[test]
fn the_guides_files_are_as_quoted_and_can_be_won() {
    let (folder, guide) = (
        with_guide(),
        std::fs::read_to_string(in_repository("docs/making-planets.md")).unwrap(),
    );
    let files = ["hollow.toml", "sentry.rhai"]
        .map(|name| std::fs::read_to_string(folder.path().join(name)).unwrap());
    assert!(
        files
            .iter()
            .flat_map(|file| file.split("\n\n"))
            .all(|paragraph| guide.contains(paragraph.trim()))
    );
    k14(&folder, "import starter.tmx --out starter.toml", 0);
    k14(
        &folder,
        "generate --seed 7 --difficulty 2 --out seven.toml",
        0,
    );
    k14(&folder, "check hollow.toml starter.toml seven.toml", 0);
    k14(
        &folder,
        "render hollow.toml --out hollow.png --size 300x200",
        0,
    );
    let results = [
        "hollow.toml",
        "starter.tmx",
        "starter.toml",
        "seven.toml --reverse-gravity",
    ]
    .map(|level| k14(&folder, &format!("solve {level} --json"), 0));
    assert!(
        results
            .iter()
            .all(|(out, err)| out.contains(r#""outcome":"won""#) && err.is_empty())
            && results[1] == results[2]
    );
}

#[test]
fn faults_are_underlined_and_refusals_say_why() {
    let folder = tempdir().unwrap();
    write(&folder, "bad.toml", LIFT.replace("'orb'", "'obr'"));
    let (_, report) = k14(&folder, "check bad.toml first-light", 2);
    assert!(
        report.contains("bad.toml:4")
            && report.contains("^^^^^ did you mean `orb`?")
            && report.contains("2 faults"),
        "{report}"
    );
    write(&folder, "escape.toml", "name = \u{1b}[2J");
    assert!(!k14(&folder, "check escape.toml", 2).1.contains('\u{1b}'));
    write(&folder, "dry.toml", format!("fuel = 0\n{LIFT}"));
    for (line, status, words) in [
        ("check nowhere", 2, "k14 levels"),
        ("verify bad.toml", 2, "not a k14 replay"),
        ("fly first-light --inputs bad.toml", 2, "bad.toml: line 1"),
        ("render first-light --out map.jpg", 2, ".png or .gif"),
        ("play first-light --at 5,-9", 2, "inside rock"),
        ("generate --seed 1 --out x.toml --difficulty 6", 2, "1 to 5"),
        (
            "solve dry.toml --timeout 1",
            1,
            "not proven: it ran out of fuel",
        ),
    ] {
        assert!(k14(&folder, line, status).1.contains(words), "{line}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_what_to_do() {
    assert!(k14(&tempdir().unwrap(), "", 2).1.contains("DISPLAY"));
}

#[test]
#[cfg(unix)]
fn a_link_cannot_lead_a_script_out_of_its_folder() {
    let folder = tempdir().unwrap();
    let level = write(
        &folder,
        "inner/level.toml",
        format!("{LIFT}[[kind]]\nname = 'x'\nscript = 'x.rhai'"),
    );
    std::os::unix::fs::symlink(
        write(&folder, "private", "secret words"),
        level.with_file_name("x.rhai"),
    )
    .unwrap();
    let (_, report) = k14(&folder, "check inner/level.toml", 2);
    assert!(report.contains("inside the level's folder") && !report.contains("secret"));
}

#[test]
fn levels_are_listed_even_to_a_closed_pipe() {
    let folder = tempdir().unwrap();
    assert_eq!(
        json(k14(&folder, "levels --json", 0))[0]["name"],
        "First Light"
    );
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert!(
        command(&folder, "levels")
            .stdout(writer)
            .stderr(Stdio::null())
            .status()
            .unwrap()
            .success()
    );
}

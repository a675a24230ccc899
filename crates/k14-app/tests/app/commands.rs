//! The binary, run as a user would run it.

use std::fs::{self, File};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::{LIFT, copy_folder, format_1, in_repository, write};

pub struct Printed {
    pub out: String,
    pub err: String,
}

impl Printed {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

fn command(folder: &TempDir, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_k14"));
    command
        .args(line.split_whitespace())
        .current_dir(folder)
        .env("K14_HOME", folder.path())
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET");
    command
}

/// Runs it, and checks its exit status.
#[track_caller]
pub fn k14(folder: &TempDir, line: &str, status: i32) -> Printed {
    let output = command(folder, line).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(status), "{line}: {err}");
    Printed { out, err }
}

pub fn with_guide() -> TempDir {
    let folder = tempdir().unwrap();
    copy_folder(&in_repository("docs/guide"), folder.path());
    folder
}

#[test]
fn check_and_import_refuse_a_map_with_a_fault_that_other_commands_only_warn_of() {
    let folder = with_guide();
    let map = fs::read_to_string(folder.path().join("starter.tmx")).unwrap();
    let map = map
        .replace("</objectgroup>", r#"<object gid="1"/></objectgroup>"#)
        .replacen(
            "<objectgroup",
            r#"<tileset firstgid="1" source="gone.tsx"/><objectgroup"#,
            1,
        );
    write(&folder, "map.tmx", map);
    write(&folder, "wait.txt", "1");
    for (line, status, label) in [
        ("check map.tmx", 2, "error: "),
        ("import map.tmx --out map.toml", 2, "error: "),
        ("fly map.tmx --inputs wait.txt", 0, "warning: "),
    ] {
        let said = k14(&folder, line, status).err;
        assert!(
            said.starts_with(label) && said.contains("gone.tsx"),
            "{said}"
        );
    }
}

#[test]
fn the_committed_script_wins_first_light_and_its_replay_verifies() {
    let folder = with_guide();
    let line = "fly first-light --inputs first-light.txt --json --events --out run.k14r";
    let printed = k14(&folder, line, 0);
    let mut flown = printed.json();
    assert_eq!(flown["outcome"], "won");
    assert_eq!(flown["orb"]["state"], "lifted");
    assert_eq!(flown["score"], 2000);
    assert!(flown["ship"]["vy"].as_f64().unwrap() > 0.0);
    let last_event = format!("{} ship left the atmosphere", flown["ticks"]);
    assert!(printed.err.contains(&last_event));

    flown["verified"] = true.into();
    assert_eq!(k14(&folder, "verify run.k14r --json", 0).json(), flown);
}

#[test]
fn verify_tells_a_false_replay_from_one_under_other_rules() {
    let folder = tempdir().unwrap();
    let ghost = "crates/k14-app/tests/stored/1/home/ghosts/lift-15224909c162488f.k14r";
    let mut inside = format_1::unpack(&fs::read(in_repository(ghost)).unwrap());
    // The rules revision comes first, and then the level's text, which has the ship 2.6 m up.
    let height = inside.windows(3).position(|text| text == b"2.6").unwrap();
    inside[height..height + 3].copy_from_slice(b"2.5");

    inside[0] = 99;
    write(&folder, "run.k14r", format_1::pack(&inside));
    assert!(
        k14(&folder, "verify run.k14r", 3)
            .err
            .contains("revision 99")
    );

    inside[0] = k14_game::RULES_REVISION.try_into().unwrap();
    write(&folder, "run.k14r", format_1::pack(&inside));
    let report = k14(&folder, "verify run.k14r --json", 1).json();
    assert_eq!(report["differs_in_second"], 1);
}

#[test]
fn render_draws_the_ticks_that_are_asked_for() {
    let folder = with_guide();
    k14(
        &folder,
        "fly first-light --inputs first-light.txt --out run.k14r",
        0,
    );
    k14(
        &folder,
        "render run.k14r --out run.gif --tick 100 --until 130 --size 160x90",
        0,
    );
    let film = gif::Decoder::new(File::open(folder.path().join("run.gif")).unwrap()).unwrap();
    assert_eq!([film.width(), film.height()], [160, 90]);
    assert_eq!(film.into_iter().map(Result::unwrap).count(), 11);

    let picture = |flags: &str| {
        k14(
            &folder,
            &format!("render run.k14r --out run.png {flags}"),
            0,
        );
        fs::read(folder.path().join("run.png")).unwrap()
    };
    let early = picture("--size 160x90 --tick 100");
    assert!(early == picture("--size 160x90 --tick 100"));
    assert!(early != picture("--size 160x90 --tick 101"));
    assert!(picture("--size 1x1").starts_with(b"\x89PNG"));
    let refusal = k14(&folder, "render run.k14r --out run.png --tick 99999", 2);
    assert!(refusal.err.contains("past the end"));
}

#[test]
fn the_guides_files_are_as_quoted_and_can_be_won() {
    let folder = with_guide();
    let guide = fs::read_to_string(in_repository("docs/making-planets.md")).unwrap();
    for name in ["hollow.toml", "sentry.rhai", "workings.toml"] {
        let file = fs::read_to_string(folder.path().join(name)).unwrap();
        for paragraph in file.split("\n\n") {
            assert!(guide.contains(paragraph.trim()), "{name}: {paragraph}");
        }
    }
    for line in [
        "import starter.tmx --out starter.toml",
        "generate --seed 7 --difficulty 2 --out seven.toml",
        "check hollow.toml starter.toml seven.toml workings.toml workings.tmx",
        "render hollow.toml --out hollow.png --size 300x200",
    ] {
        k14(&folder, line, 0);
    }
    let solve = |level: &str| {
        let printed = k14(&folder, &format!("solve {level} --json"), 0);
        assert_eq!(printed.json()["outcome"], "won", "{level}");
        assert_eq!(printed.err, "");
        printed.out
    };
    solve("hollow.toml");
    solve("seven.toml --reverse-gravity");
    assert_eq!(solve("starter.tmx"), solve("starter.toml"));
}

#[test]
fn the_guides_machinery_works_as_told() {
    let folder = with_guide();
    let read = |name| {
        k14_app::files::read_level(&folder.path().join(name))
            .unwrap()
            .level
    };
    let level = read("workings.toml");
    assert_eq!(read("workings.tmx").identity(), level.identity());
    write(&folder, "shoot.txt", "1 fire\n300");
    let after = |from: &str, to: &str, thing: &str, key: &str| {
        write(&folder, "changed.toml", level.text().replace(from, to));
        let flown = k14(&folder, "fly changed.toml --inputs shoot.txt --json", 0).json();
        flown["things"][thing][key].as_f64().unwrap().round()
    };
    let ship = "at = [6, -5]";
    assert_eq!(after(ship, ship, "lid", "x"), 26.0);
    assert_eq!(after("on = [10, -10]", "at = [17, -9]", "lid", "x"), 34.0);
    assert_eq!(after(ship, ship, "bridge", "angle"), 0.0);
    assert!(after(ship, "at = [26, -16], angle = -90", "bridge", "angle") < -45.0);
    assert!(after(ship, "at = [33, -30], angle = -90", "plug", "area") < 10.0);
}

#[test]
fn faults_are_underlined_and_cannot_steer_the_terminal() {
    let folder = tempdir().unwrap();
    write(&folder, "bad.toml", LIFT.replace("'orb'", "'obr'"));
    let printed = k14(&folder, "check bad.toml first-light", 2);
    for words in ["bad.toml:4", "^^^^^ did you mean `orb`?", "2 faults"] {
        assert!(printed.err.contains(words), "{}", printed.err);
    }
    assert!(printed.out.starts_with("first-light: ok"));

    write(&folder, "escape.toml", "name = \u{1b}[2J");
    let report = k14(&folder, "check escape.toml", 2).err;
    assert!(report.contains("name = ?[2J") && !report.contains('\u{1b}'));
}

#[test]
fn refusals_say_why() {
    let folder = tempdir().unwrap();
    write(&folder, "dry.toml", format!("fuel = 0\n{LIFT}"));
    for (line, words) in [
        ("check nowhere", "k14 levels"),
        ("verify dry.toml", "not a k14 replay"),
        ("fly first-light --inputs dry.toml", "dry.toml: line 1"),
        ("render first-light --out map.jpg", ".png or .gif"),
        ("render first-light --out map.png --tick 1", "for replays"),
        ("play first-light --at 5,-9", "inside rock"),
        ("generate --seed 1 --out x.toml --difficulty 6", "1 to 5"),
    ] {
        assert!(k14(&folder, line, 2).err.contains(words), "{line}");
    }
    let printed = k14(&folder, "solve dry.toml --timeout 1 --json", 1);
    let stuck = printed.json()["stuck"].as_str().unwrap().to_owned();
    assert!(stuck.starts_with("it ran out of fuel"), "{stuck}");
    assert_eq!(printed.err, format!("not proven: {stuck}\n"));
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_what_to_do() {
    assert!(k14(&tempdir().unwrap(), "", 2).err.contains("DISPLAY"));
}

#[test]
#[cfg(unix)]
fn a_link_cannot_lead_a_script_out_of_its_folder() {
    let folder = tempdir().unwrap();
    let text = format!("{LIFT}[[kind]]\nname = 'x'\nscript = 'x.rhai'");
    let level = write(&folder, "inner/level.toml", text);
    let private = write(&folder, "private", "secret words");
    std::os::unix::fs::symlink(private, level.with_file_name("x.rhai")).unwrap();
    let report = k14(&folder, "check inner/level.toml", 2).err;
    assert!(report.contains("inside the level's folder") && !report.contains("secret"));
}

#[test]
fn levels_are_listed_even_to_a_closed_pipe() {
    let folder = tempdir().unwrap();
    let listed = k14(&folder, "levels --json", 0).json();
    assert_eq!(listed[0]["name"], "First Light");

    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = command(&folder, "levels");
    command.stdout(writer).stderr(Stdio::null());
    assert!(command.status().unwrap().success());
}

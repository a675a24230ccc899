//! Seeded mutations of good files. Each must be refused or must work; `.ci/endure` runs these for much longer.

use std::time::{Duration, Instant};

use fastrand::Rng;
use k14_app::draw::{Canvas, Stage};
use k14_app::files::{read_level, read_replay};
use k14_app::store::{Folders, Store};
use k14_app::ui::{App, Button, ButtonState};
use k14_game::{Game, Input, Level, Options, Replay};
use tempfile::{TempDir, tempdir};
use winit::keyboard::KeyCode::{ArrowDown, ArrowRight, Enter, Escape};

use crate::*;

const QUICK_CASES: u64 = 400;
const ODD_NUMBERS: [&str; 20] = [
    "0",
    "-0.0",
    "1",
    "-1",
    "0.001",
    "1e-7",
    "1e-38",
    "16",
    "90",
    "360",
    "255",
    "9999",
    "-9999",
    "65536",
    "4294967295",
    "9223372036854775807",
    "3e38",
    "1e999",
    "nan",
    "-inf",
];

fn is_numeric(byte: &u8) -> bool {
    byte.is_ascii_digit() || *byte == b'.'
}

/// One change, mostly of a kind that leaves the syntax whole, so that it gets past the parser.
fn mutate(bytes: &mut Vec<u8>, donor: &[u8], rng: &mut Rng) {
    let at = rng.usize(..=bytes.len());
    let run_at = |bytes: &[u8], from: usize, is_in: &dyn Fn(&u8) -> bool| {
        let first = from + bytes[from..].iter().take_while(|byte| !is_in(byte)).count();
        let start = first
            - bytes[..first]
                .iter()
                .rev()
                .take_while(|byte| is_in(byte))
                .count();
        start..first + bytes[first..].iter().take_while(|byte| is_in(byte)).count()
    };
    let (from, span) = (
        rng.usize(..=donor.len()),
        at..bytes.len().min(at + rng.usize(1..40)),
    );
    let swap = |is_in: &dyn Fn(&u8) -> bool| {
        (
            run_at(bytes, at, is_in),
            donor[run_at(donor, from, is_in)].to_vec(),
        )
    };
    let (place, new) = match rng.u8(..16) {
        0..=2 => swap(&is_numeric),
        3..=6 => (
            swap(&is_numeric).0,
            ODD_NUMBERS[rng.usize(..ODD_NUMBERS.len())].into(),
        ),
        7 | 8 => swap(&|byte| byte.is_ascii_alphabetic() || *byte == b'_'),
        9 => swap(&|byte| *byte != b'\n'),
        10 => (swap(&|byte| *byte != b'\n').0, Vec::new()),
        11 => (span.clone(), bytes[span].repeat(1 << rng.u8(..12))),
        12 => (
            at..if rng.bool() { span.end } else { bytes.len() },
            Vec::new(),
        ),
        13 => (
            at..at,
            [&[0xff; 4][..], &[0x0f], "é\u{202e}\u{1b}".as_bytes()][rng.usize(..3)].to_vec(),
        ),
        _ => (at..bytes.len().min(at + 1), vec![rng.u8(..)]),
    };
    bytes.splice(place, new);
}

/// `read` returns whether it accepted the bytes.
fn fuzz(samples: &[Vec<u8>], read: impl Fn(&TempDir, &[u8]) -> bool) {
    let (folder, start, limit) = (
        tempdir().unwrap(),
        Instant::now(),
        Duration::from_secs(setting("K14_FUZZ_SECONDS", 0)),
    );
    let (first, mut cases, mut accepted, mut slowest) =
        (setting("K14_FUZZ_SEED", 0), 0, 0, (Duration::ZERO, 0));
    while cases < QUICK_CASES || start.elapsed() < limit {
        let (seed, began) = (first + cases, Instant::now());
        let rng = &mut Rng::with_seed(seed);
        let mut bytes = rng.choice(samples).unwrap().clone();
        (0..1 << rng.u8(..3)).for_each(|_| mutate(&mut bytes, rng.choice(samples).unwrap(), rng));
        let outcome =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| read(&folder, &bytes)));
        accepted += u64::from(
            outcome.unwrap_or_else(|_| panic!("K14_FUZZ_SEED={seed} starts with this case")),
        );
        (cases, slowest) = (cases + 1, slowest.max((began.elapsed(), seed)));
    }
    println!(
        "{cases} cases, {accepted} accepted; the slowest was seed {}, at {:.2?}",
        slowest.1, slowest.0
    );
    assert!(
        0 < accepted && accepted < cases,
        "the mutations should reach both outcomes"
    );
}

fn samples(paths: &[&str]) -> Vec<Vec<u8>> {
    paths
        .iter()
        .map(|path| std::fs::read(in_repository(path)).unwrap())
        .collect()
}

fn is_printable(error: &anyhow::Error) -> bool {
    !format!("{error:#}").trim().is_empty()
}

fn draw(stage: &Stage) {
    let mut canvas = Canvas::new([64, 36]);
    stage.draw(&mut canvas, 1.0, Default::default());
    canvas.pixels();
}

fn loads_and_plays(path: &Path) -> bool {
    let Ok(loaded) = read_level(path).inspect_err(|error| assert!(is_printable(error))) else {
        return false;
    };
    let (mut game, mut stage) = (
        Game::new(&loaded.level, Options::default()),
        Stage::new(&loaded.level, Options::default()),
    );
    for tick in 0..40 {
        game.tick(
            Input::THRUST
                | Input::LEFT
                | if tick % 8 < 4 {
                    Input::FIRE
                } else {
                    Input::BEAM
                },
        );
        assert!(
            game.frame()
                .sprites
                .iter()
                .all(|sprite| sprite.position.is_finite())
        );
        stage.show(game.frame());
    }
    draw(&stage);
    true
}

#[test]
fn levels() {
    let scripts = [
        "crates/k14-game/levels/drone.rhai",
        "crates/k14-game/levels/mine.rhai",
        "docs/guide/turret.rhai",
    ];
    let inline = |script: Vec<u8>| {
        let kind = "[[kind]]\nname = 'x'\nradius = 0.5\nmovement = 'free'\nsource = '''\n";
        let level = LIFT.replace("}]", "}, {kind = 'x', at = [12, 3]}]");
        [
            level.as_bytes(),
            kind.as_bytes(),
            &script,
            b"'''\nparameters = {speed = 2, sight = 9}\n",
        ]
        .concat()
    };
    let planets = Level::campaign().iter().map(|level| level.text().into());
    let stored = samples(&["crates/k14-app/tests/stored/1/home/levels/everything.toml"]);
    let all: Vec<Vec<u8>> = planets
        .chain(samples(&scripts).into_iter().map(inline))
        .chain(stored)
        .collect();
    fuzz(&all, |folder, bytes| {
        if !folder.path().join("mine.rhai").exists() {
            copy_folder(&in_repository("crates/k14-game/levels"), folder.path());
            copy_folder(
                &in_repository("crates/k14-app/tests/stored/1/home/levels"),
                folder.path(),
            );
        }
        loads_and_plays(&write(folder, "level.toml", bytes))
    });
}

#[test]
fn tiled_maps() {
    let mut maps = samples(&["docs/guide/starter.tmx"]);
    maps.push(tiled::MAP.into());
    fuzz(&maps, |folder, bytes| {
        write(folder, "common/orb.tx", tiled::ORB_TEMPLATE);
        loads_and_plays(&write(folder, "maps/map.tmx", bytes))
    });
}

#[test]
fn input_scripts() {
    fuzz(
        &samples(&[
            "docs/guide/first-light.txt",
            "crates/k14-app/tests/stored/1/inputs.txt",
        ]),
        |_, bytes| {
            let inputs = Input::parse_script(&String::from_utf8_lossy(bytes));
            inputs
                .inspect(|inputs| {
                    assert!(Input::parse_script(&Input::write_script(inputs)).unwrap() == *inputs)
                })
                .is_ok()
        },
    );
}

/// The mutation goes inside the compression and the checksum, or those would refuse every case.
#[test]
fn replays() {
    let inputs = Input::parse_script("20 thrust left\n5 fire\n60 beam").unwrap();
    let unpacked = |level: &Level| {
        let bytes = Replay::record(
            level,
            Options::default().start_at(level.entities()[0].pose.position),
            &inputs,
        )
        .to_bytes();
        miniz_oxide::inflate::decompress_to_vec(&bytes[6..bytes.len() - 4]).unwrap()
    };
    let levels = [
        Level::parse(LIFT).unwrap(),
        Level::built_in("hive").unwrap(),
        Level::built_in("the-vault").unwrap(),
    ];
    fuzz(&levels.each_ref().map(unpacked), |folder, bytes| {
        let body = [
            b"K14R\x01\x00",
            &miniz_oxide::deflate::compress_to_vec(bytes, 1)[..],
        ]
        .concat();
        let path = write(
            folder,
            "run.k14r",
            [&body[..], &crc32fast::hash(&body).to_le_bytes()].concat(),
        );
        let Ok(replay) = read_replay(&path).inspect_err(|error| assert!(is_printable(error)))
        else {
            return false;
        };
        let mut stage = Stage::new(replay.level(), replay.options());
        assert_eq!(
            replay.film().map(|frame| stage.show(frame)).count(),
            replay.length().0 as usize + 1
        );
        draw(&stage);
        _ = replay.verify();
        true
    });
}

#[test]
fn saves() {
    const NAMES: [&str; 3] = ["settings.toml", "progress.toml", "scores.toml"];
    let paths = NAMES.map(|name| format!("crates/k14-app/tests/stored/1/home/{name}"));
    fuzz(
        &samples(&paths.each_ref().map(String::as_str)),
        |_, bytes| {
            let home = tempdir().unwrap();
            _ = NAMES.map(|name| write(&home, name, bytes));
            let mut store = Store::open(Folders::all_in(home.path().into()));
            let is_accepted = std::mem::take(&mut store.notices).is_empty();
            let kept = std::fs::read_dir(&home)
                .unwrap()
                .filter(|file| std::fs::read(file.as_ref().unwrap().path()).unwrap() == bytes);
            assert_eq!(kept.count(), NAMES.len(), "opening loses nothing");

            // The high scores, and then the settings.
            let (mut app, mut canvas) = (App::new(store), Canvas::new([32, 18]));
            for key in [
                ArrowDown, ArrowDown, ArrowDown, Enter, Escape, ArrowDown, Enter, ArrowRight,
            ] {
                app.button(Button::Key(key), ButtonState::Pressed);
                canvas.begin([32, 18]);
                app.draw(&mut canvas);
            }
            is_accepted
        },
    );
}

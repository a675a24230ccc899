//! What each release stored still opens whole. Only ever append to this file.

mod release_2;

use k14_app::files::{read_level, read_replay, read_text};
use k14_app::store::{Action, Best, Folders, Store};
use k14_game::{Frame, Game, Input, Kind, Options, Outcome, Ticks, Verdict};
use tempfile::tempdir;
use winit::keyboard::KeyCode;

use crate::*;

fn release_1(path: &str) -> PathBuf {
    in_repository("crates/k14-app/tests/stored/1").join(path)
}

#[test]
fn release_1s_saves_and_ghost() {
    let home = tempdir().unwrap();
    copy_folder(&release_1("home"), home.path());
    let store = Store::open(Folders::all_in(home.path().into()));
    assert_eq!(store.notices, [""; 0]);

    let (settings, assists) = (&store.settings.value, store.settings.value.assists);
    assert_eq!(
        (
            settings.volume,
            assists.speed,
            settings.keys_for(Action::Fire)
        ),
        (60, 90, [KeyCode::KeyK, KeyCode::KeyJ])
    );
    assert!(settings.ghost && assists.upright_button && assists.predicted_path);
    assert!(
        !settings.mute
            && !settings.full_screen
            && !settings.shake_and_flashes
            && !assists.unlimited_ships
    );
    for table in [&store.progress.value.planets, &store.progress.value.helped] {
        assert_eq!(
            table["own/Lift"],
            Best {
                ticks: Ticks(110),
                fuel: 946,
                score: 2000
            }
        );
    }
    let entry = store.scores.value.arcade[0];
    assert_eq!(
        (entry.score, entry.planets_won, entry.assisted, entry.when),
        (150, 0, true, 1_798_193_061)
    );

    let levels: Vec<_> = store
        .own_levels()
        .into_iter()
        .map(|(_, loaded)| loaded.unwrap().level)
        .collect();
    let summaries: Vec<_> = levels
        .iter()
        .map(|level| (level.name(), level.entities().len()))
        .collect();
    assert_eq!(summaries, [("Everything", 10), ("Lift", 2), ("Starter", 8)]);
    assert_eq!(store.ghost(&levels[1]).unwrap().length(), Ticks(110));
    // Ghosts are found by these.
    assert_eq!(
        levels
            .iter()
            .map(|level| level.fingerprint())
            .collect::<Vec<_>>(),
        [
            0x445e_a07b_b0aa_c31b,
            0x1522_4909_c162_488f,
            0xa2da_6a65_6ebb_1d04
        ]
    );
}

#[test]
fn release_1s_scripts() {
    let mut game = Game::new(
        &read_level(&release_1("home/levels/everything.toml"))
            .unwrap()
            .level,
        Options::default(),
    );
    (0..100).for_each(|_| game.tick(Input::NONE));
    let printed: Vec<&str> = game
        .script_messages()
        .iter()
        .map(|message| &*message.text)
        .collect();
    assert_eq!(printed, ["buoy met probe", "probe met surface", "done"]);
    assert_eq!(
        (game.frame().score, game.frame().fuel, game.frame().meltdown),
        (123, 810.0, Some(Ticks(3590)))
    );

    let inputs = Input::parse_script(&read_text(&release_1("inputs.txt")).unwrap()).unwrap();
    assert_eq!(
        Input::write_script(&inputs),
        "5\n3 left\n3 right fire\n20 thrust beam\n"
    );
}

/// All that release 1's frames held.
fn add_to_digest(digest: &mut crc32fast::Hasher, frame: &Frame, name_of: impl Fn(Kind) -> String) {
    let Frame {
        tick,
        outcome,
        orb,
        score,
        fuel,
        ships,
        ships_lost,
        meltdown,
        ..
    } = frame;
    let mut text = format!(
        "{tick} {outcome:?} {orb:?} {score} {fuel} {ships} {ships_lost} {:?}",
        meltdown.map(|left| left.0)
    );
    for sprite in &frame.sprites {
        let look = sprite.appearance;
        let numbers = [
            sprite.position.x,
            sprite.position.y,
            sprite.angle.to_degrees(),
            look.aim.to_degrees(),
            look.glow,
            look.line.x,
            look.line.y,
        ];
        text += &format!(
            "{} {} {:?} {numbers:.2?} {} {}",
            sprite.id,
            name_of(sprite.kind),
            sprite.placement,
            look.thrusting,
            look.active
        );
    }
    for event in &frame.events {
        text += &format!(
            "{:?} {} {:.2} {:.2}",
            event.happening,
            name_of(event.kind),
            event.at.x,
            event.at.y
        );
    }
    digest.update(text.as_bytes());
}

#[test]
fn release_1s_replays() {
    let opened = ["everything", "first-light-1798193061", "hive", "the-vault"].map(|name| {
        let (replay, mut digest) = (
            read_replay(&release_1(&format!("home/replays/{name}.k14r"))).unwrap(),
            crc32fast::Hasher::new(),
        );
        assert!(
            matches!(replay.verify(), Verdict::Same(_) | Verdict::OtherRules(1)),
            "{name}: raise RULES_REVISION"
        );
        let frames = replay.film().inspect(|frame| {
            add_to_digest(&mut digest, frame, |kind| {
                replay.level().name_of(kind).into()
            })
        });
        let end = frames.last().unwrap();
        (end.tick.0, end.outcome, digest.finalize())
    });
    assert_eq!(
        opened,
        [
            (200, Outcome::Flying, 3_031_657_181),
            (1240, Outcome::Lost, 2_804_738_766),
            (2074, Outcome::Won, 226_342_757),
            (3165, Outcome::Won, 205_768_594)
        ]
    );
}

/// The exit status, and not only the verdict, since that is what people's scripts read.
#[test]
fn release_1s_replays_and_ghosts_verify() {
    let folders = [
        "home/replays",
        "home/ghosts",
        "own-names/replays",
        "own-names/ghosts",
    ];
    let expected = if k14_game::RULES_REVISION == 1 { 0 } else { 3 };
    let mut count = 0;
    for folder in folders {
        for file in std::fs::read_dir(release_1(folder)).unwrap() {
            let path = file.unwrap().path();
            let mut verify = std::process::Command::new(env!("CARGO_BIN_EXE_k14"));
            let output = verify.arg("verify").arg(&path).output().unwrap();
            assert_eq!(output.status.code(), Some(expected), "{path:?}");
            count += 1;
        }
    }
    assert_eq!(count, 14);
}

/// Their own kinds and functions have names that a later format will want.
#[test]
fn release_1s_levels_with_names_of_their_own() {
    let home = tempdir().unwrap();
    copy_folder(&release_1("own-names"), home.path());
    let store = Store::open(Folders::all_in(home.path().into()));
    assert_eq!(store.notices, [""; 0]);

    let mut found = Vec::new();
    for (_, loaded) in store.own_levels() {
        let level = loaded.unwrap().level;
        let best = store.progress.value.planets[&format!("own/{}", level.name())];
        let ghost = store.ghost(&level).unwrap();
        assert_eq!(ghost.length(), best.ticks);

        let mut game = Game::new(&level, ghost.options());
        for input in ghost.inputs() {
            game.tick(input);
        }
        let messages = game.script_messages().iter();
        let printed: Vec<&str> = messages.map(|message| &*message.text).collect();
        found.push(format!(
            "{} {:016x} {}/{}/{} {printed:?}",
            level.name(),
            level.fingerprint(),
            best.ticks.0,
            best.fuel,
            best.score
        ));
    }
    assert_eq!(
        found,
        [
            r#"Ærø Café 15224909c162488f 106/947/2000 []"#,
            r#"Namesakes 95efefef5cffe7ab 107/947/2394 ["said hello", "16383", "[2, 2]", "11 absent"]"#,
            r#"Grüße ffd98e0e458034af 107/947/2005 ["süß"]"#,
            r#"Warehouse 3dc63716ff4e5cb3 118/942/2037 ["crate on plate", "crate first: landed with 7.0 kg", "pad made"]"#,
        ]
    );
}

#[test]
fn release_1s_replays_with_names_of_their_own() {
    for (name, ticks, outcome, expected_digest) in [
        ("gr-e-1798261260", 107, Outcome::Won, 955_993_059),
        ("namesakes-1798261253", 107, Outcome::Won, 1_643_849_400),
        ("r-caf-1798261266", 106, Outcome::Won, 1_650_522_760),
        ("warehouse-1798261246", 118, Outcome::Won, 1_060_569_653),
        ("warehouse-reversed", 451, Outcome::Flying, 540_364_086),
    ] {
        let replay = read_replay(&release_1(&format!("own-names/replays/{name}.k14r"))).unwrap();
        let mut digest = crc32fast::Hasher::new();
        for frame in replay.film() {
            add_to_digest(&mut digest, &frame, |kind| {
                replay.level().name_of(kind).into()
            });
        }
        let end = replay.film().last().unwrap();
        assert_eq!(
            (end.tick.0, end.outcome, digest.finalize()),
            (ticks, outcome, expected_digest),
            "{name}"
        );
    }
}

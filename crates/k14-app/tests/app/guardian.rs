//! docs/guardian.md, and the files of its steps.

use std::fs;
use std::path::PathBuf;

use k14_app::files::read_level;
use k14_game::{Frame, Game, Happening, Input, Kind, Loss, Options, Replay, Sound, Ticks};
use tempfile::{TempDir, tempdir};

use crate::commands::k14;
use crate::{copy_folder, in_repository};

fn folder_of(step: u8) -> PathBuf {
    in_repository(&format!("docs/guide/guardian/{step}"))
}

fn game_of(step: u8) -> Game {
    let level = read_level(&folder_of(step).join("warden.toml"))
        .unwrap()
        .level;
    Game::new(&level, Options::default())
}

/// The autopilot's win of a step, which passes `check` and is the same when it is verified.
fn win(step: u8) -> (TempDir, serde_json::Value, Vec<Frame>) {
    let folder = tempdir().unwrap();
    copy_folder(&folder_of(step), folder.path());
    k14(&folder, "check warden.toml", 0);
    let solved = k14(&folder, "solve warden.toml --out win.k14r --json", 0);
    assert_eq!(solved.err, "");
    k14(&folder, "verify win.k14r", 0);
    let replay = Replay::from_bytes(&fs::read(folder.path().join("win.k14r")).unwrap());
    (folder, solved.json(), replay.unwrap().film().collect())
}

fn first(film: &[Frame], happening: Happening) -> Ticks {
    let has = |frame: &&Frame| frame.events.iter().any(|it| it.happening == happening);
    film.iter().find(has).expect("it never happened").tick
}

#[test]
fn the_listings_are_of_the_files_and_have_all_that_each_step_adds() {
    let page = fs::read_to_string(in_repository("docs/guardian.md")).unwrap();
    let blocks = page
        .split("```")
        .skip(1)
        .step_by(2)
        .filter(|it| !it.starts_with("sh"));
    let listings = Vec::from_iter(blocks.map(|block| {
        let (heading, text) = block.split_once('\n').unwrap().1.split_once('\n').unwrap();
        (heading.trim_start_matches(['#', '/', ' ']), text)
    }));
    let read = |name: &str| fs::read_to_string(in_repository("docs/guide/guardian").join(name));
    for (name, text) in &listings {
        let file = read(name).unwrap();
        for paragraph in text.split("\n\n") {
            assert!(file.contains(paragraph.trim()), "{name}: {paragraph}");
        }
    }
    for step in 1..=4 {
        for entry in fs::read_dir(folder_of(step)).unwrap() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            let path = format!("{step}/{name}");
            let before = read(&format!("{}/{name}", step - 1)).unwrap_or_default();
            let listed = listings
                .iter()
                .find(|it| it.0 == path)
                .map_or("", |it| it.1);
            for line in read(&path).unwrap().lines() {
                let mut known = before.lines().chain(listed.lines());
                assert!(known.any(|it| it == line), "{path}: {line}");
            }
        }
    }
}

#[test]
fn step_1_is_drawn_from_the_start_and_patrols_and_is_won_by_the_orb() {
    let (_, report, film) = win(1);
    assert_eq!(report["orb"]["state"], "lifted");
    let warden = |frame: &Frame| *frame.find(Kind::Custom(0)).unwrap();
    assert_eq!(film[0].drawings.of(warden(&film[0]).id).len(), 5);
    assert!(film.iter().any(|it| warden(it).position.x > 25.5));
}

#[test]
fn step_2_is_won_by_six_hits() {
    let (_, report, film) = win(2);
    assert_eq!(report["reason"], "The Warden has fallen");
    let mut health = Vec::from_iter(
        film.iter()
            .map(|it| (it.health.unwrap_or(0.0) * 6.0).round()),
    );
    health.dedup();
    assert_eq!(health, [6.0, 5.0, 4.0, 3.0, 2.0, 1.0, 0.0]);
}

#[test]
fn step_3_is_shielded_until_both_wards_are_shot() {
    let (_, report, film) = win(3);
    assert_eq!(report["reason"], "The Warden has fallen");
    let exposed = film
        .iter()
        .find(|it| it.caption.as_deref() == Some("The shield is down"));
    assert!(first(&film, Happening::Played(Sound::Roar)) < exposed.unwrap().tick);

    let mut game = Game::new(
        game_of(3).level(),
        Options::default().start_at([22.0, 5.0].into()),
    );
    Input::parse_script("1 fire\n40")
        .unwrap()
        .into_iter()
        .for_each(|it| game.tick(it));
    assert_eq!(game.frame().health, Some(1.0));
    assert!(game.frame().caption.unwrap().contains("wards shield it"));
}

#[test]
fn step_4_loses_its_mace_and_falls() {
    let (folder, report, film) = win(4);
    assert_eq!(
        (&report["outcome"], &report["ships_lost"]),
        (&"won".into(), &0.into())
    );
    assert_eq!(report["reason"], "The Warden has fallen");
    assert!(report["things"]["warden"].is_null());
    assert!(first(&film, Happening::Snapped) < first(&film, Happening::Exploded));
    k14(
        &folder,
        "render win.k14r --out end.gif --until 30 --size 160x90",
        0,
    );
}

#[test]
fn step_4_is_lost_by_waiting() {
    let mut game = game_of(4);
    (0..8000).for_each(|_| game.tick(Input::NONE));
    let end = game.frame();
    assert_eq!((end.loss(), end.tick), (Some(Loss::Script), Ticks(7200)));
    assert_eq!(game.script_messages(), []);
}

#[test]
fn step_4_gives_the_whole_time_again_after_a_restart() {
    let mut game = game_of(4);
    while !game
        .events()
        .iter()
        .any(|it| it.happening == Happening::Restarted)
    {
        assert!(game.ticks() < Ticks(600), "it never left the sky");
        game.tick(Input::THRUST.when(game.ticks() > Ticks(30)));
    }
    let restarted = game.ticks();
    (0..8000).for_each(|_| game.tick(Input::NONE));
    let end = game.frame();
    assert_eq!(
        (end.loss(), end.tick),
        (Some(Loss::Script), restarted + Ticks(7200))
    );
}

//! Files that are dropped on the window.

use std::path::{Path, PathBuf};

use k14_app::canvas::Canvas;
use k14_app::ui::{Event, Screen, Services, Transition};
use k14_game::{Input, Level, Options, Replay};
use winit::keyboard::KeyCode::{self, *};

use super::{menu, picked, planet, win, write_pack};
use crate::driver::Player;
use crate::{LIFT, in_repository, write};

const LEAVE: [KeyCode; 3] = [Escape, ArrowUp, Enter];

fn write_replay(player: &Player, name: &str) -> PathBuf {
    let run = Replay::record(
        &Level::parse(LIFT).unwrap(),
        Options::default(),
        &[Input::LEFT; 9],
    );
    write(&player.home, name, run.to_bytes())
}

#[test]
fn each_sort_of_file_opens_over_a_flight_which_is_then_found_paused() {
    let mut player = Player::flying(LIFT);
    player.hold(&[ArrowLeft], 10);
    let manifest = write_pack(&player.home, "downloads/deep", "Deep", &["One"]);
    for (path, screen, way_back) in [
        (
            write(&player.home, "a.TOML", planet("A")),
            "Flying",
            &LEAVE[..],
        ),
        (in_repository("docs/guide/starter.tmx"), "Flying", &LEAVE),
        (write_replay(&player, "run.k14r"), "Theatre", &[Escape]),
        (write_replay(&player, "run.download"), "Theatre", &[Escape]),
        (manifest.parent().unwrap().into(), "Planets", &[Escape]),
        (
            manifest,
            "Planets",
            &[Enter, Escape, ArrowUp, Enter, Escape],
        ),
    ] {
        player.app.open_dropped(&path);
        assert_eq!(
            player.screen(),
            screen,
            "{:?}",
            player.app.services.notice()
        );
        player.tap(way_back);
        assert_eq!(player.screen(), "Pause", "{}", path.display());
        assert_eq!(player.inputs(), [Input::LEFT; 10]);
    }
    // It is left as ever, once nothing covers it.
    player.tap(&[ArrowUp, Enter]);
    assert_eq!(picked(&player), "Lift");
}

#[test]
fn a_dropped_pack_is_on_the_menu_once_and_opens_at_its_next_planet() {
    let mut player = Player::new();
    let manifest = write_pack(&player.home, "downloads/deep", "Deep", &["One", "Three"]);
    player.app.open_dropped(&manifest);
    assert!(menu(&player).picked_pack().unwrap().is_guest);
    player.tap(&[Enter]);
    win(&mut player);
    player.app.open_dropped(&manifest.with_file_name("../deep"));
    assert_eq!(picked(&player), "Deep: Three");
    assert_eq!(player.app.services.librarian.library().packs.len(), 1);
}

#[test]
fn anything_else_gets_a_notice_with_the_cause_and_the_flight_goes_on() {
    let mut player = Player::flying(LIFT);
    player.hold(&[ArrowLeft], 10);
    let home = player.home.path().to_owned();
    for (path, words) in [
        (write(&player.home, "a.png", "PNG"), "a.png is not a planet"),
        (write(&player.home, "a.zip", "PK"), "unpack it"),
        (
            write(&player.home, "a.toml", LIFT.replace("name", "naem")),
            "a.toml, line 1: `name` is missing",
        ),
        (
            write(&player.home, "a.tmj", "{"),
            "a.tmj is not a valid Tiled map",
        ),
        (write(&player.home, "a.k14r", "K14R"), "a.k14r: "),
        (
            write(&player.home, "a/pack.toml", "format = 9"),
            "pack.toml, line 1: the pack is in format 9",
        ),
        (home.join("gone.toml"), "cannot read"),
        (home, "no pack.toml"),
    ] {
        player.app.open_dropped(&path);
        let notice = player.app.services.notice().unwrap();
        assert!(notice.contains(words), "{notice}");
        assert_eq!(player.screen(), "Flying");
    }
}

#[test]
fn of_several_files_the_one_that_was_meant_opens_or_else_there_is_a_choice() {
    let mut player = Player::new();
    let manifest = write_pack(&player.home, "deep", "Deep", &["One", "Three"]);
    let [one, three] = ["One.toml", "Three.toml"].map(|it| manifest.with_file_name(it));
    let script = write(&player.home, "deep/m.rhai", "");
    player
        .app
        .open_all_dropped(&[one.clone(), manifest, three.clone(), script.clone()]);
    assert_eq!(picked(&player), "Deep: One");
    player
        .app
        .open_all_dropped(&[script.clone(), three.clone()]);
    assert_eq!(player.flight().level().name(), "Three");
    assert_eq!(player.app.services.notice(), None);

    let replay = write_replay(&player, "run.k14r");
    player.app.open_all_dropped(&[replay, three, script, one]);
    player.tap(&[Enter]);
    assert_eq!(player.flight().level().name(), "One");
    player.tap(&LEAVE);
    player.tap(&[ArrowUp, Enter]);
    assert_eq!(player.screen(), "Theatre");
    player.tap(&[Escape, Escape]);
    assert_eq!(player.flight().level().name(), "Three");
}

#[test]
fn the_top_screen_is_asked_first() {
    struct Taker(Vec<PathBuf>);
    impl Screen for Taker {
        fn handle(&mut self, _event: Event, _services: &mut Services) -> Transition {
            Transition::Stay
        }
        fn draw(&self, _canvas: &mut Canvas, _services: &Services) {}
        fn take_dropped(&mut self, path: &Path, _services: &mut Services) -> Option<Transition> {
            path.ends_with("a.toml").then(|| {
                self.0.push(path.into());
                Transition::Stay
            })
        }
    }
    let mut player = Player::new();
    player.app.go(Transition::open(Taker(Vec::new())));
    let [taken, left] = ["a.toml", "b.toml"].map(|name| write(&player.home, name, LIFT));
    player.app.open_dropped(&taken);
    player.app.open_dropped(&left);
    player.tap(&LEAVE);
    assert_eq!(player.screen(), "Taker");
    assert_eq!(player.app.find::<Taker>().unwrap().0, [taken]);
}

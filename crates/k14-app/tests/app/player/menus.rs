//! Where each screen leads.

use std::collections::BTreeSet;

use k14_app::ui::flying::Mode;
use k14_app::ui::screens::theatre::Theatre;
use k14_game::{Input, Level, Options, Replay, Ticks};
use winit::keyboard::KeyCode::*;

use crate::LIFT;
use crate::driver::Player;

const SMALL: [u16; 2] = [160, 90];

fn shown(player: &Player) -> Ticks {
    player.app.find::<Theatre>().expect("no theatre").now()
}

#[test]
fn each_menu_opens_from_the_title_and_going_back_finds_it_as_it_was() {
    for (downs, screen) in [
        (0, "Planets"),
        (2, "Expedition"),
        (3, "HighScores"),
        (4, "Editor"),
        (5, "Browser"),
        (6, "Settings"),
    ] {
        let mut player = Player::new();
        player.tap(&vec![ArrowDown; downs]);
        let title = player.picture(SMALL);
        player.tap(&[Enter]);
        assert_eq!(player.screen(), screen);
        assert!(player.picture(SMALL) != title, "{screen}");
        player.tap(&[Escape]);
        assert!(player.picture(SMALL) == title, "{screen}");
    }
}

#[test]
fn going_back_from_the_title_stops_at_quit() {
    let mut player = Player::new();
    player.tap(&[Escape, Escape]);
    assert!(!player.app.wants_to_quit);
    player.tap(&[Enter]);
    assert!(player.app.wants_to_quit);
}

#[test]
fn a_menu_is_drawn_over_the_flight_however_deep_it_is() {
    let picture_of_settings = |level: &str| {
        let mut player = Player::flying(level);
        player.tap(&[Escape, ArrowUp, ArrowUp, Enter]);
        assert_eq!(player.screen(), "Settings");
        player.picture(SMALL)
    };
    let white_rock = format!("{LIFT}palette = {{rock = '#ffffff'}}");
    assert!(picture_of_settings(LIFT) != picture_of_settings(&white_rock));
}

#[test]
fn leaving_a_planet_comes_to_its_place_in_the_list_and_then_the_title() {
    let mut player = Player::flying(LIFT);
    player.hold(&[ArrowLeft], 5);
    player.tap(&[Escape, ArrowUp, Enter]);
    assert_eq!(player.screen(), "Planets");
    assert_eq!(player.replays_kept(), 1);
    player.tap(&[Enter]);
    assert_eq!(player.flight().level().name(), "Lift");
    player.tap(&[Escape, ArrowUp, Enter, Escape]);
    assert_eq!(player.screen(), "Title");
}

#[test]
fn a_replay_can_be_scrubbed_and_leaving_it_quits() {
    let mut player = Player::new();
    let inputs = [Input::LEFT; 130];
    let level = Level::parse(&format!("gravity = 0\n{LIFT}")).unwrap();
    (player.app).watch(&Replay::record(&level, Options::default(), &inputs));
    player.wait(10);
    player.tap(&[Space, ArrowLeft]);
    player.wait(10);
    assert_eq!(shown(&player), Ticks(4));
    player.tap(&[Space]);
    player.wait(200);
    assert_eq!(shown(&player), Ticks(130));
    assert!(!player.app.is_animating());
    player.tap(&[Space]);
    assert_eq!(shown(&player), Ticks(0));
    player.tap(&[Escape]);
    assert!(player.app.wants_to_quit);
}

#[test]
fn an_expedition_launches_and_show_me_flies_on_from_the_pause() {
    let mut player = Player::new();
    player.tap(&[ArrowDown, ArrowDown, Enter, Enter]);
    player.wait_for_the_autopilot();
    player.hold(&[ArrowUp], 10);
    player.tap(&[Escape, ArrowDown, ArrowDown, Enter]);
    player.wait_for_the_autopilot();
    assert_eq!(shown(&player), Ticks(10));
    // Two seconds on, and then five frames at double speed.
    player.tap(&[ArrowRight, ArrowUp]);
    player.wait(5);
    assert_eq!(shown(&player), Ticks(140));
    player.tap(&[Escape]);
    assert_eq!(player.screen(), "Pause");
    player.tap(&[ArrowDown, ArrowDown, ArrowDown, Enter]);
    assert_eq!(player.screen(), "Expedition");
}

#[test]
fn an_expeditions_seed_lasts_from_one_visit_to_the_next() {
    let mut player = Player::new();
    player.tap(&[ArrowDown, ArrowDown, Enter]);
    let first_visit = player.picture(SMALL);
    player.tap(&[ArrowDown, ArrowDown, ArrowRight, ArrowUp, ArrowUp]);
    let changed = player.picture(SMALL);
    player.tap(&[Escape, Enter]);
    assert!(changed != first_visit);
    assert!(player.picture(SMALL) == changed);
}

#[test]
fn a_save_reloads_the_level_even_under_a_menu_and_a_broken_one_keeps_the_last() {
    let mut player = Player::flying(&format!("gravity = 0\n{LIFT}"));
    let position = |player: &Player| player.flight().run.game().ship().unwrap().pose.position;
    player.hold(&[ArrowUp], 30);
    player.tap(&[Escape]);
    let before = position(&player);

    player.save_level(&LIFT.replace("Lift", "Renamed"));
    player.wait(20);
    assert_eq!(player.flight().level().name(), "Renamed");
    assert_eq!(player.flight().mode, Mode::Practice);
    assert_eq!(player.flight().reload_error, None);
    assert_eq!(position(&player), before);

    player.tap(&[Escape]);
    player.save_level("format = ");
    player.wait(20);
    assert_eq!(player.flight().level().name(), "Renamed");
    let error = player.flight().reload_error.clone().unwrap();
    assert!(error.starts_with("line 1: "), "{error}");
    assert_eq!(position(&player), before);
}

#[test]
fn random_buttons_reach_the_screens_and_every_window_size_is_filled() {
    let keys = [
        ArrowUp, ArrowDown, ArrowDown, ArrowLeft, ArrowRight, Enter, Enter, Escape, Backspace,
        KeyR, KeyE, F3,
    ];
    let sizes = [[0, 0], [1, 1], [3, 200], [200, 3], [64, 36]];
    let mut rng = fastrand::Rng::with_seed(1);
    let mut player = Player::flying(LIFT);
    let mut seen = BTreeSet::new();
    for _ in 0..1500 {
        player.hold(&[rng.choice(keys).unwrap()], rng.u32(..12));
        let picture = player.picture(rng.choice(sizes).unwrap());
        let is_opaque = |&[.., alpha]: &[u8; 4]| alpha == 255;
        assert!(picture.as_chunks().0.iter().all(is_opaque));
        seen.insert(player.screen());
    }
    assert!(seen.len() >= 7, "{seen:?}");
}

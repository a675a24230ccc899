//! The game as a player meets it, driven by synthetic buttons and time.

use std::time::Duration;

use k14_app::draw::Canvas;
use k14_app::files::read_level;
use k14_app::store::{Folders, Store};
use k14_app::ui::{App, Button, Mode, Pad, Page, StickAxis};
use k14_game::{Autopilot, Input, Options, SearchState, Ticks};
use tempfile::{TempDir, tempdir};
use winit::keyboard::KeyCode::{self, *};

use crate::*;

const TICK: Duration = Duration::from_nanos(16_666_667);

struct Player {
    app: App,
    home: TempDir,
}

impl Player {
    fn in_home(home: TempDir) -> Self {
        Self {
            app: App::new(Store::open(Folders::all_in(home.path().into()))),
            home,
        }
    }

    fn flying(level: &str) -> Self {
        let mut player = Self::in_home(tempdir().unwrap());
        player.app.play(
            read_level(&write(&player.home, "levels/level.toml", level)).unwrap(),
            Options::default(),
            false,
        );
        player
    }

    fn floating() -> Self {
        Self::flying(&format!("gravity = 0\n{LIFT}"))
    }

    fn set(&mut self, key: KeyCode, is_down: bool) {
        self.app.button(Button::Key(key), is_down, false);
    }

    fn tap(&mut self, keys: &[KeyCode]) {
        keys.iter().for_each(|&key| {
            [true, false]
                .into_iter()
                .for_each(|is_down| self.set(key, is_down))
        });
    }

    fn hold(&mut self, keys: &[KeyCode], ticks: u32) {
        keys.iter().for_each(|&key| self.set(key, true));
        (0..ticks).for_each(|_| self.app.advance(TICK));
        keys.iter().for_each(|&key| self.set(key, false));
    }

    fn inputs(&self) -> &[Input] {
        self.app.flight.as_ref().unwrap().run.inputs()
    }

    fn wait_for_the_autopilot(&mut self) {
        while self.app.page() == Some(Page::Busy) {
            self.app.advance(Duration::ZERO);
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// Presses the keys that the autopilot would, and waits for the results.
    fn win(&mut self) {
        self.hold(&[ArrowLeft], 1);
        let SearchState::Won(inputs) =
            Autopilot::new(self.app.flight.as_ref().unwrap().run.game()).search(Ticks(400_000))
        else {
            panic!("not won")
        };
        let keys = [
            (Input::LEFT, KeyA),
            (Input::RIGHT, KeyD),
            (Input::THRUST, KeyW),
            (Input::FIRE, KeyJ),
            (Input::BEAM, KeyS),
        ];
        for input in inputs {
            self.hold(
                &keys
                    .iter()
                    .filter(|(button, _)| input.has(*button))
                    .map(|&(_, key)| key)
                    .collect::<Vec<_>>(),
                1,
            );
        }
        self.hold(&[], 90);
        assert_eq!(self.app.page(), Some(Page::Results));
    }
}

#[test]
fn the_game_runs_at_one_speed_on_any_display_and_a_stall_is_let_go() {
    for hertz in [30, 59, 60, 144, 240] {
        let mut player = Player::floating();
        player.set(ArrowLeft, true);
        (0..5 * hertz).for_each(|_| player.app.advance(Duration::from_secs(1) / hertz));
        assert!((299..=300).contains(&player.inputs().len()));
        player.app.advance(Duration::from_secs(5));
        assert!(player.inputs().len() <= 306);
    }
}

#[test]
fn a_planet_waits_and_a_tap_between_ticks_counts_once() {
    let mut player = Player::floating();
    player.hold(&[], 30);
    player.set(Space, true);
    player.app.advance(Duration::from_millis(3));
    player.set(Space, false);
    player.hold(&[], 3);
    assert_eq!(player.inputs(), [Input::FIRE, Input::NONE, Input::NONE]);
}

#[test]
fn holding_left_and_tapping_right_goes_back_to_left() {
    let mut player = Player::floating();
    player.set(ArrowLeft, true);
    player.hold(&[], 1);
    player.hold(&[ArrowRight], 2);
    player.hold(&[], 1);
    assert_eq!(
        player.inputs(),
        [Input::LEFT, Input::RIGHT, Input::RIGHT, Input::LEFT]
    );
}

#[test]
fn losing_focus_pauses_and_lets_go_of_everything() {
    let mut player = Player::floating();
    player.set(ArrowUp, true);
    player.hold(&[], 2);
    player.app.set_focus(false);
    assert!(player.app.page() == Some(Page::Pause) && !player.app.is_animating());
    player.app.set_focus(true);
    player.tap(&[Escape]);
    player.app.button(Button::Key(ArrowUp), true, true);
    player.hold(&[ArrowLeft], 1);
    assert_eq!(player.inputs(), [Input::THRUST, Input::THRUST, Input::LEFT]);
}

#[test]
fn both_key_sets_go_by_position_and_can_be_rebound() {
    let mut player = Player::floating();
    player.hold(&[ArrowLeft, ArrowUp, ArrowDown, Space], 1);
    player.hold(&[KeyA, KeyW, KeyS, KeyJ], 1);
    player.tap(&[
        Escape, ArrowUp, ArrowUp, Enter, ArrowUp, ArrowUp, Enter, Enter, KeyW, Escape, Escape,
        Escape, Escape,
    ]);
    player.hold(&[KeyW], 1);
    player.hold(&[ArrowLeft], 1);
    let all = Input::LEFT | Input::THRUST | Input::BEAM | Input::FIRE;
    assert_eq!(player.inputs(), [all, all, Input::LEFT, Input::THRUST]);
    assert_eq!(
        Player::in_home(player.home).app.store.settings.value,
        player.app.store.settings.value
    );
}

#[test]
fn a_pad_works_the_menus_and_flies() {
    let (mut player, mut stick) = (
        Player::in_home(tempdir().unwrap()),
        StickAxis::new(Pad::Left, Pad::Right),
    );
    [true, false, true, false]
        .into_iter()
        .for_each(|is_down| player.app.button(Button::Pad(Pad::South), is_down, false));
    player
        .app
        .button(Button::Pad(Pad::RightTrigger), true, false);
    for position in [0.2, -0.9, -0.4, 0.8, 0.1] {
        stick
            .move_to(position)
            .for_each(|(pad, is_down)| player.app.button(Button::Pad(pad), is_down, false));
        player.hold(&[], 1);
    }
    assert_eq!(
        player.inputs(),
        [
            Input::NONE,
            Input::LEFT,
            Input::LEFT,
            Input::RIGHT,
            Input::NONE
        ]
        .map(|turn| turn | Input::THRUST)
    );
    player.app.button(Button::Pad(Pad::Start), true, false);
    assert_eq!(player.app.page(), Some(Page::Pause));
}

#[test]
fn a_win_is_saved_and_raced_until_the_level_is_edited() {
    let mut player = Player::flying(LIFT);
    player.hold(&[ArrowUp, ArrowDown], 400);
    player.tap(&[KeyR]);
    player.hold(&[ArrowLeft], 70);
    player.hold(&[Backspace], 10);
    assert_eq!(
        player
            .app
            .flight
            .as_ref()
            .unwrap()
            .ghost
            .as_ref()
            .unwrap()
            .frames[1]
            .tick,
        Ticks(50)
    );

    let mut player = Player::in_home(player.home);
    assert!(
        matches!(player.app.store.progress.value.best("own/Lift"), Some((best, false)) if best.score == 2000)
    );
    write(
        &player.home,
        "levels/level.toml",
        LIFT.replace("2.6", "2.7"),
    );
    player.tap(&[Enter, ArrowUp, Enter]);
    assert!(
        player
            .app
            .flight
            .as_ref()
            .is_some_and(|flight| flight.loaded.level.name() == "Lift" && flight.ghost.is_none())
    );
    let ghost = std::fs::read_dir(player.home.path().join("ghosts"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    assert!(
        k14_app::files::read_replay(&ghost.path())
            .unwrap()
            .film()
            .count()
            > 100
    );
}

#[test]
fn a_win_after_rewinding_out_of_a_death_is_marked() {
    let mut player = Player::flying(LIFT);
    player.hold(&[Space], 120);
    assert!(
        player
            .app
            .flight
            .as_ref()
            .unwrap()
            .run
            .game()
            .ship()
            .is_none()
    );
    player.hold(&[Backspace], 55);
    player.hold(&[ArrowUp, ArrowDown], 400);
    assert!(matches!(
        player.app.store.progress.value.best("own/Lift"),
        Some((_, true))
    ));
}

#[test]
fn saving_the_level_reloads_it_and_a_broken_save_keeps_the_last_good_one() {
    let mut player = Player::floating();
    player.hold(&[ArrowUp], 30);
    player.tap(&[Escape, Escape]);
    let before = player
        .app
        .flight
        .as_ref()
        .unwrap()
        .run
        .game()
        .ship()
        .unwrap()
        .pose
        .position;
    for (text, is_broken) in [
        (LIFT.replace("Lift", "Renamed"), false),
        ("format = ".into(), true),
    ] {
        write(&player.home, "levels/level.toml", text);
        player.hold(&[], 20);
        let flight = player.app.flight.as_ref().unwrap();
        assert_eq!(
            (flight.loaded.level.name(), flight.reload_error.is_some()),
            ("Renamed", is_broken)
        );
        assert_eq!(flight.run.game().ship().unwrap().pose.position, before);
    }
}

#[test]
fn arcade_carries_over_has_no_rewind_and_ends_in_a_high_score() {
    let mut player = Player::in_home(tempdir().unwrap());
    player.tap(&[ArrowDown, Enter]);
    player.win();
    let fuel = player.app.flight.as_ref().unwrap().stage.frame().fuel;
    player.tap(&[Enter]);
    let flight = player.app.flight.as_ref().unwrap();
    assert_eq!(
        (
            flight.mode,
            flight.stage.frame().score,
            flight.stage.frame().fuel
        ),
        (
            Mode::Arcade {
                won: 1,
                assisted: false
            },
            2000,
            fuel
        )
    );
    player.hold(&[ArrowLeft, Backspace], 2000);
    assert_eq!(player.app.page(), Some(Page::Results));
    player.app.close();
    let scores = Player::in_home(player.home).app.store.scores.value.arcade;
    assert_eq!(
        scores
            .iter()
            .map(|entry| (entry.score, entry.planets_won))
            .collect::<Vec<_>>(),
        [(2000, 1)]
    );
}

#[test]
fn an_expedition_launches_and_show_me_flies_on_from_the_pause() {
    let mut player = Player::in_home(tempdir().unwrap());
    player.tap(&[ArrowDown, ArrowDown, Enter, Enter]);
    player.wait_for_the_autopilot();
    player.hold(&[ArrowUp], 10);
    player.tap(&[Escape, ArrowDown, ArrowDown, Enter]);
    player.wait_for_the_autopilot();
    let shown = |player: &Player| player.app.theatre.as_ref().unwrap().stage.frame().tick.0;
    assert_eq!(shown(&player), 10);
    player.tap(&[ArrowRight, ArrowUp]);
    player.hold(&[], 5);
    assert_eq!(shown(&player), 140);
}

#[test]
fn random_buttons_and_window_sizes_never_panic() {
    let (mut player, rng, mut canvas) = (
        Player::floating(),
        &mut fastrand::Rng::with_seed(1),
        Canvas::new([0, 0]),
    );
    let keys = [
        ArrowUp, ArrowDown, ArrowDown, ArrowLeft, ArrowRight, Enter, Enter, Escape, Backspace,
        KeyR, KeyE, F3,
    ];
    let mut pages = std::collections::BTreeSet::new();
    for _ in 0..1500 {
        player.hold(&[keys[rng.usize(..keys.len())]], rng.u32(..12));
        canvas.begin([[0, 0], [1, 1], [3, 200], [200, 3], [64, 36]][rng.usize(..5)]);
        player.app.draw(&mut canvas);
        assert!(canvas.pixels().chunks(4).all(|pixel| pixel[3] == 255));
        pages.insert(format!("{:?}", player.app.page()));
    }
    assert!(pages.len() >= 7, "{pages:?}");
}

#[test]
fn a_key_still_held_from_the_flight_does_not_move_the_menus_cursor() {
    let mut player = Player::flying(LIFT);
    player.hold(&[ArrowUp, ArrowDown], 400);
    assert_eq!(player.app.page(), Some(Page::Results));
    player.app.button(Button::Key(ArrowDown), true, true);
    player.tap(&[Enter]);
    assert!(
        player.app.theatre.is_none() && player.inputs().is_empty(),
        "Enter chose Retry, the first item"
    );
}

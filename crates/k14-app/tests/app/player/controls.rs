//! From buttons and real time to ticks.

use std::time::Duration;

use k14_app::ui::{Button, ButtonState, Pad, StickAxis};
use k14_game::Input;
use winit::keyboard::KeyCode::*;

use crate::LIFT;
use crate::driver::Player;

fn floating() -> Player {
    Player::flying(&format!("gravity = 0\n{LIFT}"))
}

#[test]
fn the_game_runs_at_one_speed_on_any_display_and_a_stall_is_let_go() {
    for hertz in [30, 59, 60, 144, 240] {
        let mut player = floating();
        player.press(ArrowLeft);
        for _ in 0..5 * hertz {
            player.app.advance(Duration::from_secs(1) / hertz);
        }
        let ticks = player.inputs().len();
        assert!((299..=300).contains(&ticks), "{ticks} at {hertz} Hz");
        player.app.advance(Duration::from_secs(5));
        assert_eq!(player.inputs().len(), ticks + 6);
    }
}

#[test]
fn the_speed_assist_slows_the_game_by_half_at_most() {
    let mut player = floating();
    (player.app.services).change_settings(|settings| settings.assists.speed = 10);
    player.hold(&[ArrowLeft], 60);
    assert_eq!(player.inputs().len(), 30);
}

#[test]
fn a_planet_waits_and_a_tap_between_ticks_counts_once() {
    let mut player = floating();
    player.wait(30);
    player.press(Space);
    player.app.advance(Duration::from_millis(3));
    player.release(Space);
    player.wait(3);
    assert_eq!(player.inputs(), [Input::FIRE, Input::NONE, Input::NONE]);
}

#[test]
fn holding_left_and_tapping_right_goes_back_to_left() {
    let mut player = floating();
    player.press(ArrowLeft);
    player.wait(1);
    player.hold(&[ArrowRight], 2);
    player.wait(1);
    assert_eq!(
        player.inputs(),
        [Input::LEFT, Input::RIGHT, Input::RIGHT, Input::LEFT]
    );
}

#[test]
fn losing_focus_pauses_and_lets_go_of_everything() {
    let mut player = floating();
    player.press(ArrowUp);
    player.wait(2);
    assert!(player.app.services.lock_mixer().hums.engine);
    player.app.set_focus(false);
    assert_eq!(player.screen(), "Pause");
    assert!(!player.app.is_animating());
    assert!(!player.app.services.lock_mixer().hums.engine);

    player.app.set_focus(true);
    player.tap(&[Escape]);
    player.repeat(ArrowUp);
    player.hold(&[ArrowLeft], 1);
    assert_eq!(player.inputs(), [Input::THRUST, Input::THRUST, Input::LEFT]);
}

#[test]
fn both_key_sets_go_by_position_and_can_be_rebound() {
    let mut player = floating();
    player.hold(&[ArrowLeft, ArrowUp, ArrowDown, Space], 1);
    player.hold(&[KeyA, KeyW, KeyS, KeyJ], 1);
    player.tap(&[Escape, ArrowUp, ArrowUp, Enter, ArrowUp, ArrowUp, Enter]);
    assert_eq!(player.screen(), "Keys");
    // Left takes Thrust's W, and keeps its second key.
    player.tap(&[Enter, KeyW, Escape]);
    player.tap(&[Escape, Escape, Escape]);
    player.hold(&[KeyW], 1);
    player.hold(&[ArrowLeft], 1);
    let all = Input::LEFT | Input::THRUST | Input::BEAM | Input::FIRE;
    assert_eq!(player.inputs(), [all, all, Input::LEFT, Input::THRUST]);

    let settings = player.app.services.settings().clone();
    assert_eq!(*player.restart().app.services.settings(), settings);
}

#[test]
fn a_hot_key_works_on_any_screen_until_it_is_bound() {
    let is_mute = |player: &Player| player.app.services.lock_mixer().volume == 0.0;
    let mut player = floating();
    player.tap(&[KeyM]);
    assert!(is_mute(&player));
    player.tap(&[Escape, KeyM]);
    assert!(!is_mute(&player));

    player.tap(&[ArrowUp, ArrowUp, Enter, ArrowUp, ArrowUp, Enter]);
    player.tap(&[Enter, KeyM, Escape]);
    player.tap(&[Escape, Escape, Escape]);
    player.hold(&[KeyM], 1);
    assert_eq!(player.inputs(), [Input::LEFT]);
    assert!(!is_mute(&player));
}

#[test]
fn a_pad_works_the_menus_and_flies() {
    let mut player = Player::new();
    let press = |player: &mut Player, pad| {
        player.app.button(Button::Pad(pad), ButtonState::Pressed);
    };
    press(&mut player, Pad::South);
    press(&mut player, Pad::South);
    press(&mut player, Pad::RightTrigger);
    let mut stick = StickAxis::new(Pad::Left, Pad::Right);
    for (position, turn) in [
        (0.4, Input::NONE),
        (-0.9, Input::LEFT),
        (-0.4, Input::LEFT),
        (0.8, Input::RIGHT),
        (0.1, Input::NONE),
    ] {
        for (pad, state) in stick.move_to(position) {
            player.app.button(Button::Pad(pad), state);
        }
        player.wait(1);
        assert_eq!(player.inputs().pop(), Some(turn | Input::THRUST));
    }
    press(&mut player, Pad::Start);
    assert_eq!(player.screen(), "Pause");
}

#[test]
fn a_key_repeats_in_a_menu_unless_it_is_still_held_from_the_flight() {
    let mut player = Player::flying(LIFT);
    player.hold(&[ArrowUp, ArrowDown], 400);
    assert_eq!(player.screen(), "Results");
    player.repeat(ArrowDown);
    player.tap(&[Enter]);
    assert_eq!(player.screen(), "Flying", "Retry is the first item");

    player.tap(&[Escape]);
    player.press(ArrowUp);
    player.repeat(ArrowUp);
    player.press(Enter);
    player.repeat(Enter);
    assert_eq!(player.screen(), "Settings");
    assert_eq!(player.app.services.settings().volume, 70);
}

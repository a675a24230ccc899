//! A window that goes out of sight or loses the focus, and a pad that goes away.

use k14_app::ui::screens::theatre::Theatre;
use k14_app::ui::{App, Button, ButtonState, Pad};
use k14_game::{Input, Level, Options, Replay};
use winit::keyboard::KeyCode::*;

use crate::LIFT;
use crate::driver::Player;

fn press(player: &mut Player, pad: Pad) {
    player.app.button(Button::Pad(pad), ButtonState::Pressed);
}

fn is_roaring(player: &Player) -> bool {
    player.app.services.lock_mixer().hums.engine
}

#[test]
fn a_hidden_window_or_an_unplugged_pad_pauses_a_flight_in_silence() {
    for interrupt in [App::interrupt, App::unplug_pad] {
        let mut player = Player::flying(LIFT);
        press(&mut player, Pad::RightTrigger);
        player.wait(2);
        assert!(is_roaring(&player));
        // A window that stays hidden says so again.
        for _ in 0..2 {
            interrupt(&mut player.app);
            assert_eq!(player.screen(), "Pause");
            assert!(!is_roaring(&player));
        }
        player.tap(&[Escape]);
        player.hold(&[ArrowLeft], 1);
        assert_eq!(player.inputs(), [Input::THRUST, Input::THRUST, Input::LEFT]);
    }
}

#[test]
fn a_hidden_window_pauses_a_replay_in_silence() {
    let level = Level::parse(LIFT).unwrap();
    let replay = Replay::record(&level, Options::default(), &[Input::THRUST; 60]);
    let now = |player: &Player| player.app.find::<Theatre>().unwrap().now();
    let mut player = Player::new();
    player.app.watch(&replay);
    player.wait(10);
    assert!(is_roaring(&player));
    player.app.interrupt();
    assert!(!is_roaring(&player));
    let stopped_at = now(&player);
    player.wait(10);
    assert_eq!(now(&player), stopped_at);
}

#[test]
fn a_pad_is_ignored_while_another_window_has_the_focus() {
    let mut player = Player::flying(LIFT);
    player.app.set_focus(false);
    press(&mut player, Pad::RightTrigger);
    player.wait(2);
    assert_eq!(player.inputs(), []);

    player.app.set_focus(true);
    press(&mut player, Pad::RightTrigger);
    player.wait(1);
    assert_eq!(player.inputs(), [Input::THRUST]);

    player.app.set_focus(false);
    press(&mut player, Pad::South);
    assert_eq!(player.screen(), "Pause");
}

#[test]
fn closing_twice_saves_the_run_once() {
    let mut player = Player::flying(LIFT);
    player.hold(&[ArrowUp], 30);
    player.app.close();
    player.app.close();
    assert_eq!(player.replays_kept(), 1);
}

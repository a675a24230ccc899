//! Every menu takes the mouse, the keys and a pad alike, in a window of any shape.

use std::time::Duration;

use k14_app::ui::screens::packing::Packing;
use k14_app::ui::screens::planets::Planets;
use k14_app::ui::screens::theatre::Theatre;
use k14_app::ui::{Button, ButtonState, Mouse, Pad, Transition};
use k14_game::{Chapter, Input, Level, Options, Replay, Ticks};
use k14_geom::{Vec2, vec2};
use winit::keyboard::KeyCode::{self, *};

use super::campaign::with_a_win_of;
use crate::driver::Player;
use crate::packs::write_pack;
use crate::{LIFT, write};

const WINDOWS: [[u16; 2]; 3] = [[320, 180], [240, 330], [560, 150]];
const PAGE: [u16; 2] = [1280, 720];

fn after(mut player: Player, keys: &[KeyCode]) -> Player {
    player.tap(keys);
    player
}

fn on_the_results() -> Player {
    let mut player = Player::flying(LIFT);
    player.hold(&[ArrowUp, ArrowDown], 400);
    player
}

fn with_runs() -> Player {
    let mut player = Player::new();
    let run = Replay::record(
        &Level::parse(LIFT).unwrap(),
        Options::default(),
        &[Input::LEFT; 100],
    );
    for second in 0..4 {
        write(
            &player.home,
            &format!("replays/lift-170000000{second}.k14r"),
            run.to_bytes(),
        );
    }
    player.tap(&[ArrowUp, ArrowUp, ArrowUp, Enter]);
    player.wait_while(|player| player.app.is_expecting());
    player
}

fn game_over() -> Player {
    let mut player = after(Player::new(), &[ArrowDown, Enter]);
    player.hold(&[ArrowLeft], 2000);
    player
}

fn ending() -> Player {
    let player = with_a_win_of(Level::in_order_of_play().last().unwrap());
    after(player, &[ArrowUp, ArrowUp, ArrowUp, Enter, Enter])
}

fn packing(planet: &str) -> Player {
    let mut player = Player::new();
    player.save_level(LIFT);
    write_pack(&player.home, "levels/deep", "Deep", &["One", "Three"]);
    let screen = Packing::new(player.home.path().join(planet), &mut player.app.services);
    player.app.go(Transition::open(screen));
    player
}

fn dropped() -> Player {
    let mut player = Player::new();
    let planet = write(&player.home, "lift.toml", LIFT);
    let pack = write_pack(&player.home, "deep", "Deep", &["One"]);
    player.app.open_all_dropped(&[planet, pack]);
    player
}

/// A screen's name, the way to it, and how many of its items to try.
type Visit = (&'static str, fn() -> Player, usize);

const VISITS: [Visit; 19] = [
    ("Title", Player::new, 8),
    ("Planets", || after(Player::new(), &[Enter]), 0),
    (
        "Expedition",
        || after(Player::new(), &[ArrowDown, ArrowDown, Enter]),
        6,
    ),
    (
        "Entry",
        || {
            after(
                Player::new(),
                &[ArrowDown, ArrowDown, Enter, ArrowDown, ArrowDown, Enter],
            )
        },
        3,
    ),
    (
        "HighScores",
        || after(Player::new(), &[ArrowDown, ArrowDown, ArrowDown, Enter]),
        0,
    ),
    ("Browser", with_runs, 3),
    ("Confirm", || after(with_runs(), &[Delete]), 2),
    ("Theatre", || after(with_runs(), &[Enter]), 0),
    (
        "Settings",
        || after(Player::new(), &[ArrowUp, ArrowUp, Enter]),
        13,
    ),
    (
        "Replays",
        || {
            after(
                Player::new(),
                &[ArrowUp, ArrowUp, Enter, ArrowUp, ArrowUp, ArrowUp, Enter],
            )
        },
        4,
    ),
    (
        "Keys",
        || {
            after(
                Player::new(),
                &[ArrowUp, ArrowUp, Enter, ArrowUp, ArrowUp, Enter],
            )
        },
        10,
    ),
    ("Pause", || after(Player::flying(LIFT), &[Escape]), 6),
    (
        "Busy",
        || after(Player::flying(LIFT), &[Escape, ArrowDown, ArrowDown, Enter]),
        0,
    ),
    ("Results", on_the_results, 3),
    ("GameOver", game_over, 3),
    ("Ending", ending, 2),
    ("Packing", || packing("levels/level.toml"), 3),
    ("Packing", || packing("levels/deep/One.toml"), 5),
    ("Dropped", dropped, 2),
];

/// The middle of what is lit in one picture and not in another.
fn highlight(lit: &[u8], unlit: &[u8], [width, _]: [u16; 2]) -> Vec2 {
    let blues = lit.as_chunks::<4>().0.iter().zip(unlit.as_chunks::<4>().0);
    let brighter = (0..)
        .zip(blues)
        .filter(|(_, (lit, unlit))| lit[2] > unlit[2].saturating_add(12));
    let width = u32::from(width);
    let places: Vec<Vec2> = brighter
        .map(|(at, _): (u32, _)| vec2((at % width) as f32, (at / width) as f32))
        .collect();
    assert!(!places.is_empty(), "nothing is lit");
    places.iter().sum::<Vec2>() / places.len() as f32 + 0.5
}

fn state(player: &Player) -> String {
    format!(
        "{} {} {:?}",
        player.screen(),
        player.app.wants_to_quit,
        player.app.services.settings()
    )
}

#[test]
fn each_item_is_picked_and_chosen_alike_by_all_three() {
    for (name, visit, items) in VISITS {
        for item in 0..items {
            let (window, downs) = (WINDOWS[item % WINDOWS.len()], vec![ArrowDown; item]);
            let mut mouse = after(visit(), &downs);
            assert_eq!(mouse.screen(), name);
            if item % 2 == 1 {
                // It takes some of the window, and so moves the menu.
                mouse.app.services.tell("A long notice. ".repeat(30));
            }
            let picked = mouse.picture(window);
            mouse.tap(&[ArrowDown]);
            let place = highlight(&picked, &mouse.picture(window), window);
            mouse.point(place, window);
            assert!(mouse.picture(window) == picked, "{name} {item}");
            mouse.click(place, window);

            let keys = after(after(visit(), &downs), &[Enter]);
            let mut pad = visit();
            pad.tap_pad(&vec![Pad::Down; item]);
            pad.tap_pad(&[Pad::South]);
            assert_eq!(
                [state(&mouse), state(&pad)],
                [state(&keys), state(&keys)],
                "{name} {item}"
            );
        }
    }
}

#[test]
fn each_screen_goes_back_alike_for_all_three() {
    for ((name, visit, _), &window) in VISITS[1..].iter().zip(WINDOWS.iter().cycle()) {
        let back = after(visit(), &[Escape]).screen();
        assert_ne!(back, *name);
        let [mut pad, mut right_click, mut corner] = [(); 3].map(|()| visit());
        pad.tap_pad(&[Pad::East]);
        right_click.point(Vec2::ONE, window);
        right_click.app.mouse(Mouse::Back);
        let size = Vec2::from(window.map(f32::from));
        let unit = (size / vec2(1280.0, 720.0)).min_element();
        corner.click(vec2(60.0 * unit, size.y - 22.0 * unit), window);
        assert_eq!(
            [pad, right_click, corner].map(|it| it.screen()),
            [back; 3],
            "{name}"
        );
    }
}

#[test]
fn the_wheel_moves_a_cursor_by_whole_notches_and_an_arrow_adjusts() {
    let mut player = after(Player::new(), &[ArrowUp, ArrowUp, Enter]);
    let first = player.picture(PAGE);
    player.tap(&[ArrowDown]);
    let second = player.picture(PAGE);
    player.point(Vec2::ONE, PAGE);
    player.app.turn_wheel(-0.6);
    assert!(player.picture(PAGE) == second);
    player.app.turn_wheel(-9.6);
    assert!(player.picture(PAGE) == first);

    let row = highlight(&first, &second, PAGE);
    player.click(row.with_x(840.0), PAGE);
    assert_eq!(player.app.services.settings().volume, 60);
    player.click(row.with_x(948.0), PAGE);
    assert_eq!(player.app.services.settings().volume, 70);
}

#[test]
fn a_mouse_at_rest_picks_nothing_as_the_window_opens_or_is_resized() {
    let mut player = Player::new();
    let before = player.picture(WINDOWS[0]);
    player.app.point(vec2(230.0, 500.0), vec2(1280.0, 720.0));
    player.app.point(vec2(230.0, 500.0), vec2(1270.0, 710.0));
    assert!(player.picture(WINDOWS[0]) == before);
    player.app.point(vec2(231.0, 500.0), vec2(1270.0, 710.0));
    assert!(player.picture(WINDOWS[0]) != before);
}

#[test]
fn the_mouse_flies_a_planet_of_any_chapter_and_can_leave_it() {
    for (tab, chapter) in (0u8..).zip(Chapter::all()) {
        let mut player = after(Player::new(), &[Enter]);
        let pitch = 568.0 / Chapter::all().len() as f32;
        player.click(vec2(150.0, 130.0 + pitch * f32::from(tab)), PAGE);
        let mut seen = Vec::new();
        for x in (340..1230).step_by(20) {
            player.point(vec2(x as f32, 200.0), PAGE);
            seen.push(
                player
                    .app
                    .find::<Planets>()
                    .unwrap()
                    .picked()
                    .unwrap()
                    .name()
                    .to_owned(),
            );
        }
        seen.dedup();
        assert_eq!(seen, Vec::from_iter(chapter.planets().map(Level::name)));
        player.click(vec2(540.0, 500.0), PAGE);
        assert_eq!(
            Some(player.flight().level().name()),
            seen.last().map(String::as_str)
        );
        player.click(vec2(60.0, 698.0), PAGE);
        assert_eq!(player.screen(), "Pause");
    }
}

#[test]
fn a_replay_is_paused_by_a_click_and_scrubbed_by_a_drag() {
    let mut player = after(with_runs(), &[Enter]);
    player.click(vec2(600.0, 300.0), PAGE);
    assert!(!player.app.is_animating());
    player.point(vec2(320.0, 670.0), PAGE);
    player.app.mouse(Mouse::Clicked);
    player.point(vec2(960.0, 400.0), PAGE);
    player.app.mouse(Mouse::LetGo);
    player.point(vec2(10.0, 670.0), PAGE);
    player.wait(1);
    assert_eq!(player.app.find::<Theatre>().unwrap().now(), Ticks(75));
}

#[test]
fn a_pads_direction_repeats_while_it_is_held() {
    let mut player = after(Player::new(), &[Enter]);
    let place = |player: &Player| {
        let name = player
            .app
            .find::<Planets>()
            .unwrap()
            .picked()
            .unwrap()
            .name();
        Level::in_order_of_play()
            .position(|it| it.name() == name)
            .unwrap()
    };
    player
        .app
        .button(Button::Pad(Pad::Right), ButtonState::Pressed);
    player.wait(20);
    assert_eq!(place(&player), 1);
    player.wait(19);
    assert_eq!(place(&player), 4);
    player
        .app
        .button(Button::Pad(Pad::Right), ButtonState::Released);
    player.app.advance(Duration::from_secs(9));
    assert_eq!(place(&player), 4);
}

#[test]
fn a_notice_never_covers_a_tall_menus_heading() {
    let mut player = after(Player::new(), &[ArrowUp, ArrowUp, Enter]);
    // The heading is the only thing whose letters are thick enough to be solid amber.
    let solid_amber = |player: &Player| {
        let picture = player.picture(PAGE);
        let is_solid = |run: &&[[u8; 4]]| run.iter().all(|it| *it == [0xff, 0xc2, 0x5e, 0xff]);
        picture.as_chunks().0.windows(3).filter(is_solid).count()
    };
    let whole = solid_amber(&player);
    player.app.services.tell(". ".repeat(400));
    assert!(whole > 100 && solid_amber(&player) > whole / 2);
}

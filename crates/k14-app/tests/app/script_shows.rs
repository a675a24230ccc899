//! What scripts draw, say and sound, as a player meets it.

use k14_app::canvas::Canvas;
use k14_app::draw::{Stage, Style};
use k14_app::sound::Mixer;
use k14_app::store::{Action, Slot};
use k14_app::ui::screens::results::Results;
use k14_game::{Frame, Game, Input, Level, Options, Replay, Sound};
use tempfile::tempdir;
use winit::keyboard::KeyCode;

use crate::commands::k14;
use crate::driver::Player;
use crate::write;

const MAGENTA: [u8; 4] = [255, 0, 255, 255];

/// The ship is at the seam, and the scripted thing this far to its right.
fn text(top: &str, across: f32, source: &str) -> String {
    format!(
        "format = 2\nname = 'T'\ngravity = 0\nsky = 90\nsurface = [[0, 0], [100, 0]]\n{top}\n\
         entity = [{{kind = 'ship', at = [149, 40]}}, {{kind = 'orb', on = [9, 0]}}, \
         {{kind = 'thing', at = [{}, 40]}}]\n\
         kind = [{{name = 'thing', radius = 0.5, source = '{source}'}}]",
        149.0 + across
    )
}

/// Its first tick, from a film.
fn filmed(text: &str) -> Frame {
    let replay = Replay::record(
        &Level::parse(text).unwrap(),
        Options::default(),
        &[Input::NONE],
    );
    Replay::from_bytes(&replay.to_bytes())
        .unwrap()
        .film()
        .last()
        .unwrap()
}

fn paint(frame: Frame) -> Vec<[u8; 4]> {
    let (mut stage, mut canvas) = (Stage::default(), Canvas::new([640, 360]));
    stage.cut_to(frame);
    stage.draw(&mut canvas, 1.0, Style::default());
    stage.draw_hud(&mut canvas);
    canvas.pixels().as_chunks().0.to_vec()
}

fn magenta(top: &str, across: f32, calls: &str) -> f32 {
    let picture = paint(filmed(&text(
        top,
        across,
        &format!("fn start() {{ {calls} }}"),
    )));
    picture.iter().filter(|&&it| it == MAGENTA).count() as f32
}

#[test]
fn shapes_cover_their_areas_across_the_seam_and_from_out_of_view() {
    let square = magenta(
        "",
        8.0,
        r##"draw_polygon([[-2, -2], [2, -2], [2, 2], [-2, 2]], "#ff00ff")"##,
    );
    assert!(square > 2000.0, "{square}");
    for (across, call, area) in [
        (8.0, r##"draw_circle([0, 0], 2, "#ff00ff")"##, 12.57),
        (60.0, r##"draw_circle([-52, 0], 2, "#ff00ff")"##, 12.57),
        (
            8.0,
            r##"draw_circle([0, 0], 2, #{ colour: "#ff00ff", width: 1 })"##,
            12.57,
        ),
        (
            8.0,
            r##"draw_line([0, -3], [0, 3], #{ colour: "#ff00ff", width: 2 })"##,
            15.14,
        ),
        (
            8.0,
            r##"draw_circle([0, 0], 2, #{ colour: "#ff00ff", opacity: 0.5 })"##,
            0.0,
        ),
    ] {
        let found = 16.0 * magenta("", across, call) / square;
        assert!((found - area).abs() < 1.2, "{call}: {found}");
    }
}

#[test]
fn in_the_dark_only_what_shines_is_seen_beyond_the_lamp() {
    let disc =
        |shines| format!(r##"draw_circle([0, 0], 1, #{{ colour: "#ff00ff", shines: {shines} }})"##);
    assert_eq!(magenta("dark = 4", 10.0, &disc(false)), 0.0);
    assert_eq!(
        magenta("dark = 4", 10.0, &disc(true)),
        magenta("", 10.0, &disc(false))
    );
}

#[test]
fn a_message_is_written_under_the_gauges() {
    let [plain, captioned] = ["", "Mind the gap"].map(|words| {
        paint(filmed(&text(
            "",
            8.0,
            &format!(r#"fn step() {{ show_message("{words}"); }}"#),
        )))
    });
    let rows = Vec::from_iter(
        (0..plain.len())
            .filter(|&it| plain[it] != captioned[it])
            .map(|it| it / 640),
    );
    assert!(
        rows.len() > 500 && rows.iter().all(|row| (44..72).contains(row)),
        "{rows:?}"
    );
}

#[test]
fn each_sound_and_each_ending_is_heard_once() {
    let calls = Sound::all().map(|it| format!(r#"play("{}")"#, it.name()));
    for call in calls.chain(["win()".into(), "lose()".into()]) {
        let level = Level::parse(&text("", 8.0, &format!("fn step() {{ {call} }}"))).unwrap();
        let (mut game, mut mixer) = (Game::new(&level, Options::default()), Mixer::default());
        mixer.hear(&game.frame());
        game.tick(Input::NONE);
        mixer.hear(&game.frame());
        assert_eq!(mixer.cues_sounding(), 1, "{call}");
    }
}

#[test]
fn fly_reports_a_scripts_ending_as_text() {
    let folder = tempdir().unwrap();
    let source = r#"fn start() { print("ready"); } fn step() { play("gong"); lose("Say \"no\"\u001b[2J"); }"#;
    write(&folder, "a.toml", text("", 8.0, source));
    write(&folder, "wait.txt", "5");
    let report = k14(&folder, "fly a.toml --inputs wait.txt --json", 0).json();
    assert_eq!(
        (&report["lost_to"], &report["reason"]),
        (&"script".into(), &"Say \"no\"?[2J".into())
    );
    let said = k14(&folder, "fly a.toml --inputs wait.txt --events", 0).err;
    for words in [
        "0 script: ready",
        "1 thing played gong at",
        "Say \"no\"?[2J",
    ] {
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn fly_logs_what_start_did_before_the_first_tick() {
    let folder = tempdir().unwrap();
    let source = r#"fn start() { snap(fasten("weld", ship(), #{})); print("ready"); } fn step() { play("gong"); }"#;
    write(&folder, "a.toml", text("", 8.0, source));
    write(&folder, "wait.txt", "1");
    let said = k14(&folder, "fly a.toml --inputs wait.txt --events", 0).err;
    let lines = said.lines().map(|it| it.split(" at ").next().unwrap());
    assert_eq!(
        Vec::from_iter(lines),
        ["0 joint snapped", "0 script: ready", "1 thing played gong"]
    );
}

/// In flight, with the first tick played.
fn flying(calls: &str) -> Player {
    let mut player = Player::flying(&text("", 8.0, &format!("fn step() {{ {calls} }}")));
    player.fly(&[Input::LEFT]);
    player
}

#[test]
fn a_message_names_the_players_keys_in_flight_and_in_a_replay() {
    let [named, written, other] = ["{fire}", "[K]", "[L]"].map(|key| {
        let mut player = flying(&format!(
            r#"show_message("Press {key}"); if now() == 30 {{ lose(); }}"#
        ));
        player
            .app
            .services
            .change_settings(|it| it.bind(Action::Fire, Slot::First, KeyCode::KeyK));
        let in_flight = player.picture([640, 360]);
        player.wait(30);
        player.fly_to_the_results(&[]);
        player.tap(&[KeyCode::ArrowUp, KeyCode::ArrowUp, KeyCode::Enter]);
        assert_eq!(player.screen(), "Theatre");
        player.wait(5);
        [in_flight, player.picture([640, 360])]
    });
    assert!(named == written && named[0] != other[0] && named[1] != other[1]);
}

#[test]
fn a_message_names_the_usual_keys_in_a_render() {
    let [named, written, other] = ["{fire}", "[SPACE]", "[L]"].map(|key| {
        let folder = tempdir().unwrap();
        write(
            &folder,
            "a.toml",
            text(
                "",
                8.0,
                &format!(r#"fn start() {{ show_message("Press {key}"); }}"#),
            ),
        );
        write(&folder, "wait.txt", "2");
        k14(&folder, "fly a.toml --inputs wait.txt --out a.k14r", 0);
        k14(
            &folder,
            "render a.k14r --tick 1 --out a.png --size 640x360",
            0,
        );
        std::fs::read(folder.path().join("a.png")).unwrap()
    });
    assert!(named == written && named != other);
}

#[test]
fn a_scripts_loss_leads_to_the_results_with_its_reason_and_a_retry() {
    let mut player = flying(r#"lose("Too slow");"#);
    player.fly_to_the_results(&[]);
    let remarks = player
        .app
        .find::<Results>()
        .unwrap()
        .remarks(&player.app.services);
    assert_eq!(
        Vec::from_iter(remarks.into_iter().map(|(text, _)| text)),
        ["Too slow"]
    );
    player.tap(&[KeyCode::Enter]);
    assert_eq!((player.screen(), player.inputs().len()), ("Flying", 0));
}

#[test]
fn the_last_letter_of_the_longest_reason_is_on_the_results() {
    let [one, other] = ['A', 'B'].map(|last| {
        let mut player = flying(&format!(r#"lose("{}W{last}");"#, "WWWWW ".repeat(33)));
        player.fly_to_the_results(&[]);
        player.picture([640, 360])
    });
    assert!(one != other);
}

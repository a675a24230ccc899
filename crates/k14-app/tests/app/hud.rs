//! The map's key, the gauges, the pointer and the words round a flight.

use k14_app::canvas::{Canvas, Ink};
use k14_app::draw::{MapKey, Stage, Style};
use k14_app::store::{Best, Record};
use k14_app::ui::key_name;
use k14_app::ui::screens::ending::words::Orbs;
use k14_app::ui::screens::results::Results;
use k14_app::ui::screens::theatre::Theatre;
use k14_game::{Frame, Game, Input, Kind, Level, Options, Run, Ticks};
use k14_geom::{Aabb, Vec2};
use winit::keyboard::KeyCode::*;

use crate::LIFT;
use crate::driver::Player;

const SIZE: [u16; 2] = [1280, 720];
type Picture = Vec<[u8; 4]>;

const DOORS: &str = "{kind = 'door', id = 'a', outline = [[1, 1], [2, 1], [2, 5], [1, 5]], slide = [0, 4]}, \
                     {kind = 'door', id = 'b', outline = [[4, 1], [5, 1], [5, 5], [4, 5]], slide = [0, 4]}";
const OWN_KINDS: &str = "kind = [{name = 'mind', source = 'fn step() {}'}, \
                         {name = 'sea-mine', radius = 0.4, source = 'fn step() {}'}, \
                         {name = 'egg', radius = 0.4, source = 'fn step() {}'}]";

/// A weightless planet, with the ship at [50, 40].
fn planet(orb: [f32; 2], entities: &str, rest: &str) -> String {
    format!(
        "format = 2\nname = 'T'\ngravity = 0\nsky = 90\nsurface = [[0, 0], [100, 0]]\n\
         entity = [{{kind = 'ship', at = [50, 40]}}, {{kind = 'orb', at = {orb:?}}}, {entities}]\n{rest}"
    )
}

fn level(entities: &str, rest: &str) -> Level {
    Level::parse(&planet([90.0, 5.0], entities, rest)).unwrap_or_else(|error| panic!("{error}"))
}

fn start_of(level: &Level) -> Frame {
    let mut game = Game::new(level, Options::default());
    game.tick(Input::NONE);
    game.frame()
}

fn paint(frame: &Frame, draw: impl FnOnce(&Stage, &mut Canvas)) -> Picture {
    let (mut stage, mut canvas) = (Stage::default(), Canvas::new(SIZE));
    stage.cut_to(frame.clone());
    draw(&stage, &mut canvas);
    canvas.pixels().as_chunks().0.to_vec()
}

fn chart(frame: &Frame) -> Picture {
    paint(frame, |stage, canvas| {
        let page = canvas.use_page();
        stage.draw_chart(canvas, Aabb::new(Vec2::ZERO, page));
    })
}

/// The row of each pixel that differs in brightness, so that colour alone does not count.
fn changed_rows(a: &Picture, b: &Picture) -> Vec<usize> {
    let brightness = |pixel: [u8; 4]| pixel[..3].iter().copied().max().unwrap();
    let changed = (0..a.len()).filter(|&it| brightness(a[it]).abs_diff(brightness(b[it])) > 70);
    changed.map(|index| index / usize::from(SIZE[0])).collect()
}

fn count(pixels: &[u8], ink: Ink) -> usize {
    pixels
        .as_chunks()
        .0
        .iter()
        .filter(|&&it| it == ink.0)
        .count()
}

#[test]
fn whatever_the_map_draws_has_a_shape_of_its_own_and_a_line_in_the_key() {
    let bare = chart(&start_of(&level(DOORS, OWN_KINDS)));
    let mut drawn: Vec<(&str, Picture)> = Vec::new();
    for kind in [
        "fuel",
        "pad",
        "crate",
        "barrel",
        "switch",
        "plate",
        "turret",
        "laser",
        "drone",
        "reactor",
        "checkpoint",
        "mind",
        "sea-mine",
        "egg",
    ] {
        let opens = if matches!(kind, "switch" | "plate") {
            ", opens = 'a'"
        } else {
            ""
        };
        let level = level(
            &format!("{DOORS}, {{kind = '{kind}', at = [30, 20]{opens}}}"),
            OWN_KINDS,
        );
        let mut frame = start_of(&level);
        let key = MapKey::new(&frame, &level, 1200.0);
        let is_listed = key
            .lines()
            .any(|(name, _)| name.to_lowercase() == kind.replace('-', " "));
        // A laser must be told without its beam.
        frame
            .sprites
            .iter_mut()
            .for_each(|it| it.appearance.line = Vec2::splat(0.001));
        let picture = chart(&frame);
        assert_eq!(is_listed, picture != bare, "{kind}");
        if is_listed {
            for (name, other) in &drawn {
                assert!(
                    changed_rows(&picture, other).len() >= 8,
                    "{kind} and {name}"
                );
            }
            drawn.push((kind, picture));
        }
    }
    assert_eq!(drawn.len(), 11);
}

#[test]
fn the_key_lists_each_doors_badge_and_rock_and_ropes() {
    let level = level(
        &format!(
            "{DOORS}, {{kind = 'plate', opens = 'a', on = [20, 0]}}, {{kind = 'plate', opens = 'b', on = [25, 0]}}, \
             {{kind = 'crate', id = 'it', at = [30, 9]}}"
        ),
        "rock = [{outline = [[8, 20], [11, 20], [11, 23]], brittle = true}]\n\
         joint = [{kind = 'rope', a = 'it', to = [30, 14]}]",
    );
    let frame = start_of(&level);
    assert_eq!(
        Vec::from_iter(MapKey::new(&frame, &level, 400.0).lines()),
        [
            ("You", 1),
            ("Orb", 1),
            ("Crate", 1),
            ("Door", 2),
            ("Plate", 2),
            ("Brittle rock", 1),
            ("Rope", 1)
        ]
    );
}

#[test]
fn an_unlit_laser_is_dashed_on_the_map_as_far_as_its_beam_will_go() {
    let rock = "rock = [{outline = [[25, 20], [35, 20], [35, 22], [25, 22]]}]";
    let bare = chart(&start_of(&level("", rock)));
    let [lit, unlit] = [0, 5].map(|delay| {
        let laser =
            format!("{{kind = 'laser', on = [30, 0], on_for = 2, off_for = 9, delay = {delay}}}");
        changed_rows(&chart(&start_of(&level(&laser, rock))), &bare)
    });
    assert!(unlit.len() < lit.len());
    assert!(lit[0].abs_diff(unlit[0]) < 8, "{} {}", lit[0], unlit[0]);
}

#[test]
fn nothing_hides_the_pointer_whichever_way_the_orb_lies() {
    let text = "Hold the beam over the orb, and pull away gently until it comes up. ".repeat(2);
    let prompt = format!("prompt = [{{at = [50, 40], within = 99, text = '{text}'}}]");
    for step in 0..12u8 {
        let (sin, cos) = (f32::from(step) * 30.0 - 4.0).to_radians().sin_cos();
        let orb = [50.0 + 35.0 * cos, 40.0 + 35.0 * sin];
        let player = Player::flying(&planet(orb, "", &prompt));
        // The small map's orb and the ship's cabin are far smaller than the pointer.
        let picture = player.picture(SIZE);
        assert!(
            count(&picture, Ink::CYAN) > 95,
            "{orb:?}: {}",
            count(&picture, Ink::CYAN)
        );
    }
}

#[test]
fn the_countdown_stays_in_the_bar() {
    let calm = start_of(&level("", ""));
    let mut melting = calm.clone();
    melting.meltdown = Some(Ticks(600));
    let [calm, melting] = [calm, melting].map(|it| paint(&it, Stage::draw_hud));
    let rows = changed_rows(&calm, &melting);
    assert!(rows.len() > 300 && rows.iter().all(|&row| row < 52));
}

#[test]
fn neither_the_bar_nor_a_replays_controls_cover_the_orb() {
    for orb in [
        [37.0, 46.8],
        [50.0, 46.8],
        [64.0, 46.8],
        [35.5, 30.1],
        [50.0, 30.1],
        [61.0, 30.1],
    ] {
        let level = Level::parse(&planet(orb, "", "")).unwrap();
        let mut run = Run::new(&level, Options::default());
        run.tick(Input::NONE);
        let mut player = Player::new();
        player.app.watch(&run.replay());
        let frame = run.replay().film().next().unwrap();
        let scene = paint(&frame, |stage, canvas| {
            stage.draw(canvas, 1.0, Style::default())
        });
        let whole = player.picture(SIZE);
        let pixels = std::iter::zip(&scene, whole.as_chunks::<4>().0).enumerate();
        let at_the_edges = pixels.filter(|(index, _)| !(52..668).contains(&(index / 1280)));
        let rim = Vec::from_iter(
            at_the_edges
                .map(|it| it.1)
                .filter(|it| *it.0 == Ink::WHITE.0),
        );
        assert!(
            !rim.is_empty() && rim.iter().all(|(bare, covered)| bare == covered),
            "{orb:?}: {}",
            rim.len()
        );
    }
}

#[test]
fn a_plates_numerals_are_upright_on_a_ceiling() {
    // Turned over, a 6 is a 9.
    let numeral = |needs: u8, degrees: f32| {
        let plate =
            format!("{DOORS}, {{kind = 'plate', opens = 'a', needs = {needs}, at = [54, 40]}}");
        let mut frame = start_of(&level(&plate, ""));
        let plate = frame.sprites.iter_mut().find(|it| it.kind == Kind::Plate);
        plate.unwrap().angle = k14_geom::Angle::degrees(degrees);
        paint(&frame, |stage, canvas| {
            stage.draw(canvas, 1.0, Style::default())
        })
    };
    for degrees in [0.0, 180.0] {
        let eight = numeral(8, degrees);
        let [six, nine] = [6, 9].map(|it| changed_rows(&numeral(it, degrees), &eight)[0]);
        assert!(six < nine, "a 6 is open at the top, at {degrees} degrees");
    }
}

#[test]
fn the_endings_words_are_true_of_the_orbs_that_are_home() {
    let mut player = Player::new();
    let all = Level::in_order_of_play().count();
    for (home, level) in (1..).zip(Level::in_order_of_play()) {
        let win = Record {
            best: Best::default(),
            was_helped: false,
        };
        player.app.services.store.progress.value.add(level, win);
        let words = Orbs::of(&player.app.services).captions().join(" ");
        assert_eq!(words.contains("answer"), home > 1, "{words}");
        assert_eq!(words.contains("embers"), home > 1, "{words}");
        assert_eq!(words.contains("last orb"), home == all, "{words}");
        assert_eq!(words.contains("Go back"), home < all, "{words}");
        assert!(home + 1 >= all || words.contains(&format!("{} planets", all - home)));
    }
}

#[test]
fn a_win_has_no_medal_until_its_par_is_known() {
    let level = Level::parse(LIFT).unwrap();
    assert_eq!(
        Player::new().app.services.medals(&level, Best::default()),
        None
    );

    let mut player = Player::flying(LIFT);
    // With the search called off, the results must ask for it themselves.
    player.app.services.pars.want([]);
    player.hold(&[ArrowUp, ArrowDown], 400);
    player.wait_for_pars();
    let results = player.app.find::<Results>().unwrap();
    assert!(results.medals(&player.app.services).is_some());
}

#[test]
fn show_me_is_not_called_a_replay() {
    let mut player = Player::flying(LIFT);
    player.tap(&[Escape, ArrowDown, ArrowDown, Enter]);
    player.wait_for_the_autopilot();
    let state = |player: &Player| player.app.find::<Theatre>().unwrap().state();
    assert_eq!(state(&player), "Show me x1");
    player.wait(2000);
    player.tap(&[Enter]);
    assert_eq!(state(&player), "Show me x1");
}

#[test]
fn keys_are_named_as_a_player_would() {
    let keys = [
        KeyA,
        Digit1,
        ArrowLeft,
        ShiftRight,
        ControlLeft,
        BracketLeft,
        PageUp,
        Numpad4,
        NumpadEnter,
        F5,
    ];
    assert_eq!(
        keys.map(key_name),
        [
            "A",
            "1",
            "Left",
            "Right Shift",
            "Left Ctrl",
            "[",
            "Page Up",
            "Keypad 4",
            "Keypad Enter",
            "F5"
        ]
    );
}

//! Text as it is drawn.

use std::collections::HashMap;

use k14_app::canvas::{Align, Canvas, Ink, first_lines, fit_text, text_width, wrap_text};
use k14_app::draw::draw_map;
use k14_game::Level;
use k14_geom::vec2;
use winit::keyboard::KeyCode::{ArrowUp, Enter};

use crate::LIFT;
use crate::driver::Player;

const SIZE: f32 = 20.0;
const PAGE: [u16; 2] = [1280, 720];

fn drawn(text: &str) -> Vec<u8> {
    let mut canvas = Canvas::new([200, 60]);
    canvas.text(text, vec2(10.0, 40.0), SIZE, Align::Left, Ink::WHITE);
    canvas.pixels()
}

/// The least and the greatest `[x, y]` at which two pictures differ.
fn bounds_of_change(a: &[u8], b: &[u8], width: u16) -> [[usize; 2]; 2] {
    let width = usize::from(width);
    let changed = (0..a.len()).filter(|&byte| a[byte] != b[byte]);
    let places: Vec<_> = (changed.map(|byte| [byte / 4 % width, byte / 4 / width])).collect();
    assert!(!places.is_empty(), "they are the same");
    let along = |axis: usize| places.iter().map(move |place| place[axis]);
    [
        [0, 1].map(|axis| along(axis).min().unwrap()),
        [0, 1].map(|axis| along(axis).max().unwrap()),
    ]
}

#[test]
fn each_letter_of_an_alphabet_has_its_own_shape_in_each_case() {
    for alphabet in [
        "abcdefghjkmnopqrstuvwxyzàáâãäåæçèéêëñòóôõöøùúûüýþðąćčęěğłńőœřśšșťůűźżžơưếệ",
        "αβγδεζηθικλμνξοπρστυφχψωάέήίόύώϊϋἀὧ",
        "абвгдеёжзийклмнопрстуфхцчшщъыьэюяґєіїђјљњћџўәғқң",
    ] {
        let letters = format!("{alphabet}{}ßẞς–—…«»“”€", alphabet.to_uppercase());
        // The font has no Chinese, and draws its box for that.
        let mut seen = HashMap::from([(drawn(""), ' '), (drawn("中"), '中')]);
        for letter in letters.chars() {
            let twin = seen.insert(drawn(&letter.to_string()), letter);
            assert_eq!(twin, None, "{letter}");
        }
    }
}

#[test]
fn a_separate_accent_looks_as_a_built_in_one_does() {
    for (whole, parts) in [
        ("École", "E\u{301}cole"),
        ("Việt", "Vie\u{323}\u{302}t"),
        ("Việt", "Vie\u{302}\u{323}t"),
        ("Ώρα", "Ω\u{301}ρα"),
        ("Йод ёж", "И\u{306}од е\u{308}ж"),
    ] {
        assert!(drawn(whole) == drawn(parts), "{whole}");
    }
}

#[test]
fn an_accent_with_no_built_in_form_sits_over_its_letter() {
    for (plain, stressed) in [("о", "о\u{301}"), ("О", "О\u{301}")] {
        let [[left, top], [right, _]] = bounds_of_change(&drawn(""), &drawn(plain), 200);
        let [least, greatest] = bounds_of_change(&drawn(plain), &drawn(stressed), 200);
        assert!(left <= least[0] && greatest[0] <= right && greatest[1] <= top);
        assert_eq!(text_width(plain, SIZE), text_width(stressed, SIZE));
    }
}

#[test]
fn what_has_no_shape_draws_no_box() {
    for text in ["a\tb", "a\nb", "a\u{1b}b", "a\u{200b} \u{ad}\u{feff}b"] {
        assert!(drawn(text) == drawn("a b"), "{text:?}");
    }
}

#[test]
fn wrapping_keeps_every_letter_with_its_accent_and_within_the_width() {
    let text = format!("Ещё 10\u{a0}км до {} λέξη", "Щи\u{301}".repeat(40));
    for width in (130..400).step_by(7).map(|width| width as f32) {
        let lines = wrap_text(&text, SIZE, width);
        assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
        assert!(lines.iter().any(|line| line.contains("10\u{a0}км")));
        for line in &lines {
            assert!(text_width(line, SIZE) <= width && !line.starts_with('\u{301}'));
        }
        let first = first_lines(&text, SIZE, width, 2);
        assert!(first.len() == 2 && first[1].ends_with('…'));
        assert!(text_width(&first[1], SIZE) <= width);
    }
}

#[test]
fn a_long_line_is_shrunk_and_then_cut_between_letters() {
    let name = "и\u{301}".repeat(30);
    let full = text_width(&name, SIZE);
    assert_eq!(fit_text(&name, SIZE, full), (name.clone(), SIZE));
    assert_eq!(fit_text(&name, SIZE, 0.75 * full).0, name);
    for part in [0.75, 0.5, 0.31, 0.1] {
        let (line, size) = fit_text(&name, SIZE, part * full);
        assert!(size > 0.5 * SIZE && text_width(&line, size) <= part * full + 0.01);
        assert!(line == name || line.ends_with("и\u{301}…"), "{line}");
    }
}

#[test]
fn a_text_of_any_length_makes_no_more_than_a_page_of_lines() {
    for piece in ["word ", "W", "\u{301}"] {
        assert!(wrap_text(&piece.repeat(1_000_000), SIZE, 1000.0).len() < 100);
    }
}

#[test]
fn the_widest_name_stays_in_its_place_on_every_screen() {
    type View = fn(&str) -> Vec<u8>;
    let start: View = |level| Player::flying(level).picture(PAGE);
    let list: View = |level| {
        let mut player = Player::new();
        player.save_level(level);
        player.tap(&[Enter, ArrowUp]);
        player.wait_for_pars();
        player.picture(PAGE)
    };
    let map: View = |level| {
        let mut canvas = Canvas::new(PAGE);
        draw_map(&mut canvas, &Level::parse(level).unwrap());
        canvas.pixels()
    };
    for (view, room) in [(start, 210..1070), (list, 700..1240), (map, 70..1270)] {
        let [wide, narrow] = ["Щ".repeat(60), "i".into()].map(|n| view(&LIFT.replace("Lift", &n)));
        let [[left, _], [right, _]] = bounds_of_change(&wide, &narrow, PAGE[0]);
        assert!(
            room.contains(&left) && room.contains(&right),
            "{left} {right}"
        );
        assert!(right - left > room.len() * 3 / 4, "{left} {right}");
    }
}

#[test]
fn a_long_prompt_stays_on_the_page() {
    let picture = |text: &str| {
        let prompt = format!("prompt = [{{at = [15, 3], within = 9, text = '{text}'}}]");
        Player::flying(&format!("{LIFT}{prompt}")).picture(PAGE)
    };
    let long = picture(&"Поднимите шар. ".repeat(30));
    let [[_, top], [_, bottom]] = bounds_of_change(&long, &picture("i"), PAGE[0]);
    assert!(bottom - top > 100 && bottom < 678, "{top} {bottom}");
}

//! Random clicks and keys, on sound planets and on wrecks. `K14_MONKEY_SEEDS` asks for more.

use std::time::Duration;

use fastrand::Rng;
use k14_app::ui::{Modifiers, Mouse};
use k14_geom::vec2;
use winit::keyboard::KeyCode::*;

use super::EVERYTHING;
use super::author::{Author, WINDOW};
use crate::setting;

const WRECK: &str = "format = 2\nsky = 1e30\nsurface = [[0, 0], [99999, -99999], [3, 3], [3, 3], [20, 0]]\nodd = 1979-05-27
entity = [{}, { kind = 5 }, { kind = 'door', outline = [[1, 1]], slide = [nan, 1] }, { kind = 'laser', at = [2, 9], sweep = 1e9, angle = 1e30 },
  { kind = 'own', on = [5, 5], path = [[1, 1]] }, { kind = 'turret', on = [9, 1], at = [9, 4], range = -1 }]
rock = [{ outline = [] }, { outline = [[4, 4], [4, 4], [4, 4]], spin = 1e30, path = [[1e5, 0]] }, { id = 1, outline = 'round' }]
joint = [{ a = 1 }, { kind = 'slider', at = [6, 6], axis = [0, 0], limits = [-1e5, 1e5] }]
plan = [{ do = 'carry' }, { what = 'own', to = [1, 1] }]
prompt = [{ at = [0, 0], within = 1e30 }]
kind = [{ name = 'own', radius = -3, parameters = 4, look = 'door' }]
";

#[test]
fn nothing_panics_and_everything_can_be_undone() {
    let mut edited = 0;
    let seeds = setting("K14_MONKEY_SEEDS", 9);
    for seed in 0..seeds {
        let first = [EVERYTHING, WRECK, "name = 1"][seed as usize % 3];
        let (mut rng, mut author) = (Rng::with_seed(seed), Author::editing(first));
        for step in 0..500 {
            author.app.services.modifiers = Modifiers {
                shift: rng.u8(..8) == 0,
                command: false,
                alt: rng.u8(..8) == 0,
            };
            // Clear of the top bar, whose buttons lead to other files.
            let pixel = vec2(1280.0 * rng.f32(), 45.0 + 675.0 * rng.f32());
            match rng.u8(..16) {
                0..4 => author.click(pixel, WINDOW),
                4..8 => author.point(pixel, WINDOW),
                8..11 => author.app.mouse(
                    rng.choice([
                        Mouse::Clicked,
                        Mouse::LetGo,
                        Mouse::LetGo,
                        Mouse::Grabbed,
                        Mouse::Freed,
                    ])
                    .unwrap(),
                ),
                11 => author.app.turn_wheel(rng.i8(-9..9).into()),
                12 => author.tap(&[rng
                    .choice([Delete, Enter, Tab, ArrowUp, ArrowLeft, Backspace, Home, F5])
                    .unwrap()]),
                13 => author.ctrl(rng.choice("zZacxvd".chars().collect::<Vec<_>>()).unwrap()),
                14 => author.write(rng.choice(["v", "q", "f", "1", "2, 3", "é", "c"]).unwrap()),
                _ => author.app.advance(Duration::from_millis(50)),
            }
            if author.screen() != "Editor" {
                author.tap(&[Escape]);
            }
            if step % 25 == 0 {
                author.picture([320, 180]);
            }
        }
        edited += u64::from(author.text() != first);
        for _ in 0..600 {
            author.ctrl('z');
        }
        assert_eq!(author.text(), first, "seed {seed}");
    }
    assert!(edited > seeds / 2);
}

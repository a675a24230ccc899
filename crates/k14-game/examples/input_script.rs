//! Prints an input script that wins a built-in planet:
//! `cargo run --example input_script -- "First Light"`.
//!
//! With `--quickest` after the name, it tries a range of paces and prints the quickest win. `tests/aces/` has such a
//! flight for each planet.

use k14_game::{Autopilot, Game, Input, Level, Options, SearchState, Ticks};

const QUICK_PACES: [f32; 7] = [1.0, 1.2, 1.4, 1.6, 1.9, 2.2, 2.6];
const SEARCH_ALLOWED: Ticks = Ticks(400_000);

fn main() -> Result<(), &'static str> {
    let mut arguments = std::env::args().skip(1);
    let level = arguments
        .next()
        .and_then(|name| Level::built_in(&name))
        .ok_or("name a built-in planet")?;
    let paces = match arguments.next().as_deref() {
        None => &[1.0][..],
        Some("--quickest") => &QUICK_PACES,
        Some(_) => return Err("the only option is --quickest"),
    };
    let game = Game::new(&level, Options::default());
    let win_at = |&pace: &f32| match Autopilot::with_pace(&game, pace).search(SEARCH_ALLOWED) {
        SearchState::Won(inputs) => Some(inputs),
        _ => None,
    };
    let inputs = paces
        .iter()
        .filter_map(win_at)
        .min_by_key(Vec::len)
        .ok_or("the autopilot did not win")?;
    print!(
        "# Wins {}, as the autopilot flew it.\n{}",
        level.name(),
        Input::write_script(&inputs)
    );
    Ok(())
}

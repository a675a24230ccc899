//! Prints an input script that wins a built-in planet:
//! `cargo run --example input_script -- "First Light"`.

use k14_game::{Autopilot, Game, Input, Level, Options, SearchState, Ticks};

fn main() -> Result<(), &'static str> {
    let level = std::env::args()
        .nth(1)
        .and_then(|name| Level::built_in(&name))
        .ok_or("name a built-in planet")?;
    let SearchState::Won(inputs) =
        Autopilot::new(&Game::new(&level, Options::default())).search(Ticks(1_000_000))
    else {
        return Err("the autopilot did not win");
    };
    print!(
        "# Wins {}, as the autopilot flew it.\n{}",
        level.name(),
        Input::write_script(&inputs)
    );
    Ok(())
}

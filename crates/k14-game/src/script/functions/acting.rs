//! What a script can do to the game.

use k14_world::{EntityId, Projectile};
use rhai::Dynamic;

use super::table::{Function, function};
use super::values::{to_angle, to_number};
use crate::frame::Happening;
use crate::script::call::{Answer, spend_spawn, try_with_game, with_game};
use crate::time::Ticks;

const MAX_SIGNAL_NAME_BYTES: usize = 80;

pub(super) const FUNCTIONS: &[Function] = &[
    function!(ONE, "fire", fire),
    function!(ONE, "join", join),
    function!(ONE, "unjoin", unjoin),
    function!(ONE, "kill", |id: EntityId| with_game(|cx| cx.kill(id))),
    function!(ONE, "remove", |id: EntityId| with_game(|cx| cx.remove(id))),
    function!(ONE, "score", score),
    function!(ONE, "add_fuel", add_fuel),
    function!(ONE, "set_signal", set_signal),
    function!(ONE, "set_checkpoint", set_checkpoint),
    function!(ONE, "start_meltdown", start_meltdown),
    function!(ONE, "announce", announce),
];

fn fire(heading: Dynamic, speed: Dynamic, seconds: Dynamic) -> Answer<EntityId> {
    let shot = Projectile::new(to_angle(&heading)?, to_number(&speed)?);
    let life = Ticks::from_seconds(to_number(&seconds)?);
    spend_spawn()?;
    try_with_game(|cx| cx.fire(shot, life))
}

fn join(a: EntityId, b: EntityId, length: Dynamic) -> Answer<()> {
    spend_spawn()?;
    let length = to_number(&length)?;
    try_with_game(|cx| cx.join(a, b, length))
}

fn unjoin(a: EntityId, b: EntityId) -> bool {
    with_game(|cx| cx.unjoin(a, b))
}

fn score(points: Dynamic) -> Answer<()> {
    let points = to_number(&points)? as u32;
    with_game(|cx| cx.score(points));
    Ok(())
}

fn add_fuel(amount: Dynamic) -> Answer<()> {
    let amount = to_number(&amount)?;
    with_game(|cx| cx.add_fuel(amount));
    Ok(())
}

fn set_signal(name: &str, value: Dynamic) -> Answer<()> {
    let value = match value.as_bool() {
        Ok(flag) => f32::from(flag),
        Err(_) => to_number(&value)?,
    };
    if name.len() > MAX_SIGNAL_NAME_BYTES {
        let why = format!("a signal's name may be {MAX_SIGNAL_NAME_BYTES} bytes long at most");
        return Err(why.into());
    }
    with_game(|cx| cx.set_signal(name, value));
    Ok(())
}

fn set_checkpoint() -> bool {
    with_game(|cx| cx.set_checkpoint())
}

fn start_meltdown(seconds: Dynamic) -> Answer<()> {
    let delay = Ticks::from_seconds(to_number(&seconds)?);
    with_game(|cx| cx.start_meltdown(delay));
    Ok(())
}

fn announce() -> Answer<()> {
    spend_spawn()?;
    with_game(|cx| cx.announce(Happening::Activated));
    Ok(())
}

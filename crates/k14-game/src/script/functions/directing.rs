//! Words, sounds, the health bar, and the planet's end.

use k14_geom::Vec2;
use rhai::Dynamic;

use super::settings::spelt;
use super::table::{Function, function};
use super::values::{to_amount, to_point, to_time};
use crate::behaviour::Context;
use crate::refusal::Refusal;
use crate::script::call::{Answer, ask_game, spend, spend_spawn, with_game};
use crate::sound::Sound;
use crate::text::{MAX_CAPTION_CHARS, nearest_word};

const USUAL_MESSAGE_SECONDS: f32 = 4.0;
// Costs are in operations.
const SOUND_COST: u32 = 200;
const WORDS_COST: u32 = 30;
const BYTES_PER_OPERATION: usize = 4;

pub(super) const FUNCTIONS: &[Function] = &[
    function!(TWO, "show_health", show_health),
    function!(TWO, "show_message", show_message),
    function!(TWO, "show_message", |text: &str| show_message(
        text,
        USUAL_MESSAGE_SECONDS.into()
    )),
    function!(TWO, "play", |name: &str, at: Dynamic| play(
        name,
        to_point(&at)?
    )),
    function!(TWO, "play", |name: &str| play(
        name,
        with_game(|cx| cx.pose().position)
    )),
    function!(TWO, "win", |reason: &str| with_words(reason, |cx| cx
        .win(reason))),
    function!(TWO, "win", || with_game(|cx| cx.win(""))),
    function!(TWO, "lose", |reason: &str| with_words(reason, |cx| cx
        .lose(reason))),
    function!(TWO, "lose", || with_game(|cx| cx.lose(""))),
];

pub(in crate::script) fn sound_named(name: &str) -> Result<Sound, Refusal> {
    let found = Sound::NAMES.iter().find(|(known, _)| *known == name);
    found.map(|&(_, sound)| sound).ok_or_else(|| {
        let remedy = nearest_word(name, Sound::all().map(Sound::name));
        Refusal::new(format!("there is no sound `{name:.40}`"), remedy)
    })
}

fn show_health(part: Dynamic) -> Answer<()> {
    let part = to_amount(&part, "the health")?;
    with_game(|cx| cx.show_health(part));
    Ok(())
}

fn show_message(text: &str, seconds: Dynamic) -> Answer<()> {
    let time = to_time(&seconds)?;
    with_words(text, |cx| cx.show_message(text, time))
}

fn with_words(text: &str, work: impl FnOnce(&mut Context<'_>)) -> Answer<()> {
    spend(WORDS_COST + (text.len().min(MAX_CAPTION_CHARS) / BYTES_PER_OPERATION) as u32)?;
    with_game(work);
    Ok(())
}

fn play(name: &str, at: Vec2) -> Answer<()> {
    spend_spawn()?;
    spend(SOUND_COST)?;
    let sound = spelt(sound_named(name))?;
    ask_game(|cx| cx.play(sound, at))
}

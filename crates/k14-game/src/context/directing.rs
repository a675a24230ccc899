//! What the player is shown and hears, and how the planet ends.

use k14_geom::Vec2;

use crate::behaviour::Context;
use crate::drawing::Primitive;
use crate::frame::{Happening, Outcome};
use crate::refusal::Refusal;
use crate::sound::Sound;
use crate::state::{Decree, State};
use crate::text::caption_of;
use crate::time::Ticks;

/// Showing, sounding and ending.
impl Context<'_> {
    /// Adds a shape to its drawing, which may have 128. The first in a tick starts a new drawing; until then the
    /// old one stays.
    pub fn draw(&mut self, primitive: Primitive) -> Result<(), Refusal> {
        let id = self.id();
        self.state_mut().easel.add(id, primitive)
    }

    /// Takes its drawing away.
    pub fn clear_drawing(&mut self) {
        let id = self.id();
        self.state_mut().easel.clear(id);
    }

    /// Makes a sound at a point of the world.
    pub fn play(&mut self, sound: Sound, at: Vec2) -> Result<(), Refusal> {
        State::check_place(at)?;
        let kind = self.actor().kind;
        self.state_mut()
            .announce(Happening::Played(sound), kind, at);
        Ok(())
    }

    /// Shows a bar from 0 to 1 on the screen. 0 takes it away.
    pub fn show_health(&mut self, part: f32) {
        self.state_mut().health = (part > 0.0).then(|| part.clamp(0.0, 1.0));
    }

    /// Shows up to 200 letters on the screen for a time, in place of any that are there. None takes those away.
    pub fn show_message(&mut self, text: &str, time: Ticks) {
        let (text, until) = (caption_of(text), self.now() + time);
        let is_seen = !text.is_empty() && time > Ticks(0);
        self.state_mut().caption = is_seen.then(|| (text.into(), until));
    }

    /// Wins the planet at the end of the tick; or, while the ship is dead, once it is back. The reason may be empty.
    pub fn win(&mut self, reason: &str) {
        self.decree(Outcome::Won, reason);
    }

    /// Loses the planet at the end of the tick, even if a win is due too. The reason may be empty.
    pub fn lose(&mut self, reason: &str) {
        self.decree(Outcome::Lost, reason);
    }

    /// Of two that agree, the first stands.
    fn decree(&mut self, outcome: Outcome, reason: &str) {
        let decree = &mut self.state_mut().decree;
        if decree
            .as_ref()
            .is_none_or(|it| it.outcome == Outcome::Won && outcome == Outcome::Lost)
        {
            let reason = caption_of(reason).into();
            *decree = Some(Decree { outcome, reason });
        }
    }
}

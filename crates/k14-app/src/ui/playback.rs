//! A replay's film running on a stage.

use k14_game::{Film, Frame, Replay, Ticks};

use super::screen::Scene;
use super::services::Services;
use crate::canvas::Canvas;
use crate::draw::Stage;

pub struct Playback {
    pub replay: Replay,
    pub stage: Stage,
    film: Film,
}

impl Playback {
    pub fn new(replay: &Replay, from: Ticks) -> Self {
        let mut playback = Self {
            replay: replay.clone(),
            stage: Stage::default(),
            film: replay.film(),
        };
        playback.seek(from);
        playback
    }

    pub fn now(&self) -> Ticks {
        self.stage.frame().tick
    }

    pub fn is_at_end(&self) -> bool {
        self.now() >= self.replay.length()
    }

    /// Shows the next frame and returns it, if there is one.
    pub fn step(&mut self) -> Option<&Frame> {
        self.stage.show(self.film.next()?);
        Some(self.stage.frame())
    }

    /// A film holds only what changes, so it is read again from its start.
    pub fn seek(&mut self, tick: Ticks) {
        self.film = self.replay.film();
        for frame in self
            .film
            .by_ref()
            .take(tick.min(self.replay.length()).0 as usize)
        {
            self.stage.skip(&frame);
        }
        if let Some(frame) = self.film.next() {
            self.stage.cut_to(frame);
        }
    }
}

impl Scene for Playback {
    fn draw_scene(&self, canvas: &mut Canvas, between_ticks: f32, services: &Services) {
        self.stage.draw(canvas, between_ticks, services.style());
    }
}

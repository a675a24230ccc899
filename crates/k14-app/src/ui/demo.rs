//! The autopilot flying one planet after another, behind the title. The next flight is found while
//! one plays, and until there is one the first planet stands in.

use std::task::Poll;

use k14_game::{Game, Level, Options, Replay, Ticks};

use super::job::Job;

use super::playback::Playback;
use super::screen::Scene;
use super::services::Services;
use crate::campaign::{chapter_ended_by, usual_options};
use crate::canvas::Canvas;
use crate::draw::Stage;
use crate::proofs::demonstration;

pub struct Demo {
    stand_in: Stage,
    playing: Option<Playback>,
    search: Job<Replay>,
    next: Option<Replay>,
    searches_begun: usize,
}

impl Default for Demo {
    fn default() -> Self {
        let mut stand_in = Stage::default();
        if let Some(level) = Level::in_order_of_play().next() {
            stand_in.cut_to(Game::new(level, Options::default()).frame());
        }
        Self {
            stand_in,
            playing: None,
            search: Job::default(),
            next: None,
            searches_begun: 0,
        }
    }
}

impl Demo {
    pub fn advance(&mut self, ticks: u32, services: &Services) {
        if let Poll::Ready(win) = self.search.poll() {
            self.next = win;
        }
        if self.playing.as_ref().is_none_or(Playback::is_at_end) {
            let again = self.playing.take().map(|it| it.replay);
            self.playing = self
                .next
                .take()
                .or(again)
                .map(|it| Playback::new(&it, Ticks(0)));
        }
        if let Some(playing) = &mut self.playing {
            (0..ticks).for_each(|_| _ = playing.step());
        }
        if self.next.is_none() && !self.search.is_pending() {
            self.search_for_the_next(services);
        }
    }

    /// It gives nothing away: beyond the first chapter's plain planets, it flies only those won.
    fn search_for_the_next(&mut self, services: &Services) {
        let may_show = |level: &&Level| {
            let is_early = level.chapter().is_some_and(|it| it.number == 1);
            (is_early && chapter_ended_by(level).is_none())
                || services.store.record(level).is_some()
        };
        let mut planets = Level::in_order_of_play().filter(may_show).cycle();
        if let Some(level) = planets.nth(self.searches_begun) {
            let cache = services.store.cache.clone();
            self.search =
                Job::start(move |watch| demonstration(level, usual_options(level), &cache, watch));
            self.searches_begun += 1;
        }
    }
}

impl Scene for Demo {
    fn draw_scene(&self, canvas: &mut Canvas, between_ticks: f32, services: &Services) {
        match &self.playing {
            Some(playing) => playing.draw_scene(canvas, between_ticks, services),
            None => self.stand_in.draw(canvas, 1.0, services.style()),
        }
    }
}

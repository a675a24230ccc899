//! Watching a replay, with pause, speed and scrubbing.

use std::time::Duration;

use k14_game::{Replay, Ticks};
use k14_geom::{Aabb, vec2};

use crate::canvas::{Align, Canvas, Ink};
use crate::sound::Music;
use crate::ui::buttons::Nav;
use crate::ui::playback::Playback;
use crate::ui::screen::{Event, Scene, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::footer;

/// Up and Down double and halve the speed, between these.
const SLOWEST: f32 = 0.25;
const FASTEST: f32 = 8.0;
/// How far Left and Right go.
const SKIP: Ticks = Ticks::from_seconds(2.0);
const SKIP_WHILE_PAUSED: Ticks = Ticks::from_seconds(0.1);

/// In page units.
const FOOTER_HEIGHT: f32 = 46.0;
const BAR_HEIGHT: f32 = 5.0;
const TEXT_MARGIN: f32 = 24.0;
const TEXT_RISE: f32 = 14.0;
const STATE_SIZE: f32 = 15.0;
const HINT_SIZE: f32 = 13.0;
const TRACK_OPACITY: f32 = 0.3;
const HINT: &str = "Space pauses    Left, Right seek    Up, Down change speed    Esc leaves";

pub struct Theatre {
    playback: Playback,
    is_paused: bool,
    speed: f32,
}

impl Theatre {
    pub fn new(replay: &Replay, from: Ticks) -> Self {
        Self {
            playback: Playback::new(replay, from),
            is_paused: false,
            speed: 1.0,
        }
    }

    /// The tick that is on show.
    pub fn now(&self) -> Ticks {
        self.playback.now()
    }

    fn draw_controls(&self, canvas: &mut Canvas) {
        footer(canvas, FOOTER_HEIGHT);
        let page = canvas.use_page();
        let top = page.y - FOOTER_HEIGHT;
        let bar = |part: f32| Aabb::new(vec2(0.0, top), vec2(page.x * part, top + BAR_HEIGHT));
        let length = self.playback.replay.length().max(Ticks(1));
        let played = self.now().seconds() / length.seconds();
        canvas
            .add_box(bar(1.0))
            .fill(Ink::GREY.faded(TRACK_OPACITY));
        canvas.add_box(bar(played)).fill(Ink::CYAN);

        let state = if self.is_paused {
            "Paused".into()
        } else {
            format!("Replay x{}", self.speed)
        };
        let left = vec2(TEXT_MARGIN, page.y - TEXT_RISE);
        let right = vec2(page.x - TEXT_MARGIN, left.y);
        canvas.text(&state, left, STATE_SIZE, Align::Left, Ink::CYAN);
        canvas.text(HINT, right, HINT_SIZE, Align::Right, Ink::GREY);
    }
}

impl Screen for Theatre {
    fn handle(&mut self, event: Event, _services: &mut Services) -> Transition {
        self.is_paused |= event == Event::Interrupted;
        let skip = if self.is_paused {
            SKIP_WHILE_PAUSED
        } else {
            SKIP
        };
        match event.nav() {
            Some(Nav::Left) => self.playback.seek(self.now() - skip),
            Some(Nav::Right) => self.playback.seek(self.now() + skip),
            Some(Nav::Up) => self.speed = (self.speed * 2.0).min(FASTEST),
            Some(Nav::Down) => self.speed = (self.speed / 2.0).max(SLOWEST),
            Some(Nav::Choose) if self.playback.is_at_end() => {
                *self = Self::new(&self.playback.replay, Ticks(0));
            }
            Some(Nav::Choose) => self.is_paused = !self.is_paused,
            Some(Nav::Back) => return Transition::Close,
            None => {}
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, _services: &Services) {
        self.playback.stage.draw_hud(canvas);
        self.playback.stage.draw_minimap(canvas);
        self.draw_controls(canvas);
    }

    fn scene(&self) -> Option<&dyn Scene> {
        Some(&self.playback)
    }

    fn music(&self) -> Option<Music> {
        Some(Music {
            is_hushed: self.is_paused,
            ..Music::of(self.playback.stage.frame())
        })
    }

    fn advance(&mut self, elapsed: Duration, services: &mut Services) -> Transition {
        if !self.is_paused {
            for _ in 0..services.clock.advance(elapsed, self.speed) {
                match self.playback.step() {
                    Some(frame) => services.lock_mixer().hear(frame),
                    None => self.is_paused = true,
                }
            }
        }
        // Also when the film has just run out, since the window may now sleep.
        if self.is_paused {
            services.stop_hums();
        }
        Transition::Stay
    }

    fn is_animating(&self, _services: &Services) -> bool {
        !self.is_paused
    }
}

//! Watching a replay, with pause, speed and scrubbing.

use std::time::Duration;

use k14_game::{Replay, Ticks};
use k14_geom::{Aabb, Vec2, vec2};

use crate::canvas::{Canvas, Ink};
use crate::draw::Clearance;
use crate::sound::Music;
use crate::ui::buttons::{Device, Mouse, Nav};
use crate::ui::playback::Playback;
use crate::ui::screen::{Event, Scene, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::{Pen, on_sheet, opacity_on_sheet, shade};

/// Up and Down double and halve the speed, between these.
const SLOWEST: f32 = 0.25;
const FASTEST: f32 = 8.0;
/// How far Left and Right go.
const SKIP: Ticks = Ticks::from_seconds(2.0);
const SKIP_WHILE_PAUSED: Ticks = Ticks::from_seconds(0.1);

/// In sheet units.
const FOOTER_HEIGHT: f32 = 52.0;
const BAR_HEIGHT: f32 = 5.0;
/// The bar takes clicks this far above and below it.
const BAR_REACH: f32 = 16.0;
/// The words on the left keep clear of the way back.
const STATE_LEFT: f32 = 132.0;
const TEXT_MARGIN: f32 = 24.0;
const TEXT_RISE: f32 = 16.0;
const TRACK_OPACITY: f32 = 0.3;
const KEYS_HINT: &str = "Space pauses    Left, Right seek    Up, Down change speed    Esc leaves";
const PAD_HINT: &str = "A pauses    Left, Right seek    Up, Down change speed    B leaves";
const MOUSE_HINT: &str = "A click pauses    Drag the bar to seek    The wheel changes speed";

pub struct Theatre {
    /// What it is that is being watched.
    title: &'static str,
    playback: Playback,
    is_paused: bool,
    speed: f32,
    is_dragging_the_bar: bool,
    /// Where a drag has asked for. Seeking is slow, so it is done once a frame.
    dragged_to: Option<Ticks>,
}

impl Theatre {
    pub fn new(replay: &Replay, from: Ticks) -> Self {
        Self {
            title: "Replay",
            playback: Playback::new(replay, from),
            is_paused: false,
            speed: 1.0,
            is_dragging_the_bar: false,
            dragged_to: None,
        }
    }

    /// A win that the player has asked to be shown.
    pub fn show_me(win: &Replay, from: Ticks) -> Self {
        Self {
            title: "Show me",
            ..Self::new(win, from)
        }
    }

    /// The words beside the way back.
    pub fn state(&self) -> String {
        if self.is_paused {
            "Paused".into()
        } else {
            format!("{} x{}", self.title, self.speed)
        }
    }

    /// The tick that is on show.
    pub fn now(&self) -> Ticks {
        self.playback.now()
    }

    /// Drags the bar, or returns what a key would be for whatever else the mouse has done.
    fn follow(&mut self, mouse: Mouse, at: Vec2, page: Aabb) -> Option<Nav> {
        if mouse != Mouse::Dragged {
            let is_on_the_bar = (at.y - (page.max.y - FOOTER_HEIGHT)).abs() < BAR_REACH;
            self.is_dragging_the_bar = mouse == Mouse::Clicked && is_on_the_bar;
        }
        match mouse {
            _ if self.is_dragging_the_bar => {
                let part = (at.x - page.min.x) / page.size().x;
                self.dragged_to = Some(Ticks::from_seconds(
                    part * self.playback.replay.length().seconds(),
                ));
                None
            }
            Mouse::Clicked => Some(Nav::Choose),
            Mouse::Wheel(step) => Some(if step < 0 { Nav::Up } else { Nav::Down }),
            Mouse::Back => Some(Nav::Back),
            _ => None,
        }
    }

    fn draw_controls(&self, canvas: &mut Canvas, page: Aabb, services: &Services) {
        let corner = page.min.with_y(page.max.y - FOOTER_HEIGHT);
        shade(canvas, Aabb::new(corner, page.max), 0.78);
        let bar = |part: f32| Aabb::new(corner, corner + vec2(page.size().x * part, BAR_HEIGHT));
        let length = self.playback.replay.length().max(Ticks(1));
        let played = bar(self.now().seconds() / length.seconds());
        canvas
            .add_box(bar(1.0))
            .fill(Ink::GREY.faded(TRACK_OPACITY));
        canvas.add_box(played).fill(Ink::CYAN);
        let grip = vec2(played.max.x, played.center().y);
        canvas.add_circle(grip, 1.4 * BAR_HEIGHT).fill(Ink::WHITE);

        let hint = match services.device {
            Device::Keys => KEYS_HINT,
            Device::Pad => PAD_HINT,
            Device::Mouse => MOUSE_HINT,
        };
        let left = vec2(page.min.x + STATE_LEFT, page.max.y - TEXT_RISE);
        Pen::BODY.ink(Ink::CYAN).write(canvas, &self.state(), left);
        Pen::NOTE
            .right()
            .write(canvas, hint, left.with_x(page.max.x - TEXT_MARGIN));
    }
}

impl Screen for Theatre {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        self.is_paused |= event == Event::Interrupted;
        let skip = if self.is_paused {
            SKIP_WHILE_PAUSED
        } else {
            SKIP
        };
        let nav = match event {
            Event::Mouse(mouse, at) => self.follow(mouse, at, services.page),
            _ => event.nav(),
        };
        match nav {
            Some(Nav::Left) => self.playback.seek(self.now() - skip),
            Some(Nav::Right) => self.playback.seek(self.now() + skip),
            Some(Nav::Up) => self.speed = (self.speed * 2.0).min(FASTEST),
            Some(Nav::Down) => self.speed = (self.speed / 2.0).max(SLOWEST),
            Some(Nav::Choose) if self.playback.is_at_end() => {
                *self = Self {
                    title: self.title,
                    ..Self::new(&self.playback.replay, Ticks(0))
                };
            }
            Some(Nav::Choose) => self.is_paused = !self.is_paused,
            Some(Nav::Back) => return Transition::Close,
            None => {}
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        self.playback
            .stage
            .draw_hud_naming_buttons(canvas, |text| services.with_buttons(text));
        self.playback.stage.draw_minimap(canvas);
        let clearance = self.playback.stage.clearance(canvas);
        on_sheet(canvas, services, |canvas, page| {
            let place = Aabb::new(page.min.with_y(page.max.y - FOOTER_HEIGHT), page.max);
            // The mouse brings them back, or a film that is paused with the orb under them would have none.
            let is_in_use =
                self.is_dragging_the_bar || services.is_pointing_at(place.inflated(BAR_REACH));
            let opacity = if is_in_use {
                1.0
            } else {
                opacity_on_sheet(&clearance, page, place)
            };
            canvas.faded(opacity, |canvas| self.draw_controls(canvas, page, services));
        });
    }

    fn clearance(&self, canvas: &mut Canvas) -> Option<Clearance> {
        Some(self.playback.stage.clearance(canvas))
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
        if let Some(tick) = self.dragged_to.take() {
            self.playback.seek(tick);
        }
        if !self.is_paused && !self.is_dragging_the_bar {
            for _ in 0..services.clock.advance(elapsed, self.speed) {
                match self.playback.step() {
                    Some(frame) => services.lock_mixer().hear(frame),
                    None => self.is_paused = true,
                }
            }
        }
        // Also when the film has just run out, since the window may now sleep.
        if self.is_paused || self.is_dragging_the_bar {
            services.stop_hums();
        }
        Transition::Stay
    }

    fn is_animating(&self, _services: &Services) -> bool {
        !self.is_paused
    }
}

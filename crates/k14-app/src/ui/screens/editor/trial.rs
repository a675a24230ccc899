//! A flight from the editor. It sets no records, and leads straight back.

use std::cell::Ref;
use std::time::Duration;

use k14_game::{Level, Options, Outcome, Replay};
use winit::keyboard::KeyCode;

use crate::canvas::Canvas;
use crate::draw::Clearance;
use crate::files::Loaded;
use crate::sound::Music;
use crate::ui::buttons::{Button, Mouse};
use crate::ui::flying::{Flight, Mode};
use crate::ui::screen::{ButtonUse, Event, Scene, Screen, Transition};
use crate::ui::screens::flying::Flying;
use crate::ui::services::Services;

/// The answer.
pub struct Flown {
    pub replay: Replay,
    pub outcome: Outcome,
}

pub struct Trial(Flying);

impl Trial {
    pub fn new(level: &Level, options: Options, services: &mut Services) -> Self {
        Self(Flying::new(Flight::launch(
            Mode::Practice,
            Loaded::without_files(level),
            options,
            services,
        )))
    }

    pub fn flight(&self) -> Ref<'_, Flight> {
        self.0.flight()
    }

    fn leave(&self) -> Transition {
        let run = &self.flight().run;
        Transition::answer(Flown {
            replay: run.replay(),
            outcome: run.game().outcome(),
        })
    }
}

impl Screen for Trial {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        match event {
            Event::Pressed(Button::Key(KeyCode::F5), None) | Event::Mouse(Mouse::Back, _) => {
                self.leave()
            }
            Event::Pressed(button, _) if button.pauses() => self.leave(),
            _ => self.0.handle(event, services),
        }
    }

    /// The flight's own way on is to its results.
    fn advance(&mut self, elapsed: Duration, services: &mut Services) -> Transition {
        match self.0.advance(elapsed, services) {
            Transition::Stay => Transition::Stay,
            _ => self.leave(),
        }
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        self.0.draw(canvas, services);
    }

    fn scene(&self) -> Option<&dyn Scene> {
        self.0.scene()
    }

    fn music(&self) -> Option<Music> {
        self.0.music()
    }

    fn button_use(&self) -> ButtonUse {
        self.0.button_use()
    }

    fn clearance(&self, canvas: &mut Canvas) -> Option<Clearance> {
        self.0.clearance(canvas)
    }

    fn way_back(&self, _services: &Services) -> Option<&'static str> {
        Some("Edit (F5)")
    }

    fn is_animating(&self, _services: &Services) -> bool {
        true
    }

    fn on_close(&mut self, services: &mut Services) {
        self.0.on_close(services);
    }
}

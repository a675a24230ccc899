//! A flight from the editor. It sets no records, and leads straight back.

use std::cell::Ref;
use std::time::Duration;

use k14_game::{Input, Level, Options, Outcome, Replay, Ticks};
use winit::keyboard::KeyCode;

use crate::canvas::{Canvas, Ink};
use crate::draw::Clearance;
use crate::editor::Route;
use crate::files::Loaded;
use crate::sound::Music;
use crate::ui::buttons::{Button, Mouse};
use crate::ui::flying::{Flight, Mode};
use crate::ui::screen::{ButtonUse, Event, Scene, Screen, Transition};
use crate::ui::screens::flying::Flying;
use crate::ui::services::Services;
use crate::ui::widgets::banner;

/// In page units.
const REMARK_TOP: f32 = 620.0;
const REMARK_SIZE: f32 = 14.0;

/// The answer.
pub struct Flown {
    pub route: Route,
    pub win: Option<Win>,
}

/// Making a replay means flying it all again, so that waits until it is wanted.
#[derive(Clone)]
pub struct Win {
    pub level: Level,
    pub options: Options,
    pub inputs: Vec<Input>,
}

impl Win {
    pub fn time(&self) -> Ticks {
        Ticks(self.inputs.len() as u32)
    }

    pub fn replay(&self) -> Replay {
        Replay::record(&self.level, self.options, &self.inputs)
    }
}

pub struct Trial {
    flying: Flying,
    route: Route,
    /// Shown until the flight begins.
    pub remark: Option<&'static str>,
}

impl Trial {
    pub fn new(level: &Level, options: Options, services: &mut Services) -> Self {
        let flight = Flight::launch(
            Mode::Practice,
            Loaded::without_files(level),
            options,
            services,
        );
        Self {
            flying: Flying::new(flight),
            route: Route::default(),
            remark: None,
        }
    }

    pub fn flight(&self) -> Ref<'_, Flight> {
        self.flying.flight()
    }

    fn leave(&self) -> Transition {
        let run = &self.flight().run;
        let win = (run.game().outcome() == Outcome::Won).then(|| Win {
            level: run.game().level().clone(),
            options: run.game().options(),
            inputs: run.inputs().to_vec(),
        });
        Transition::answer(Flown {
            route: self.route.clone(),
            win,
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
            _ => self.flying.handle(event, services),
        }
    }

    /// The flight's own way on is to its results.
    fn advance(&mut self, elapsed: Duration, services: &mut Services) -> Transition {
        let next = self.flying.advance(elapsed, services);
        self.route.follow(self.flying.flight().run.game());
        match next {
            Transition::Stay => Transition::Stay,
            _ => self.leave(),
        }
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        self.flying.draw(canvas, services);
        if let Some(remark) = self
            .remark
            .filter(|_| self.flight().run.inputs().is_empty())
        {
            banner(canvas, remark, REMARK_TOP, REMARK_SIZE, Ink::AMBER);
        }
    }

    fn scene(&self) -> Option<&dyn Scene> {
        self.flying.scene()
    }

    fn music(&self) -> Option<Music> {
        self.flying.music()
    }

    fn button_use(&self) -> ButtonUse {
        self.flying.button_use()
    }

    fn clearance(&self, canvas: &mut Canvas) -> Option<Clearance> {
        self.flying.clearance(canvas)
    }

    fn way_back(&self, _services: &Services) -> Option<&'static str> {
        Some("Edit (F5)")
    }

    fn is_animating(&self, _services: &Services) -> bool {
        true
    }

    fn on_close(&mut self, services: &mut Services) {
        self.flying.on_close(services);
    }
}

//! The stack of screens, and the little that is the same on all of them.

use std::any::Any;
use std::time::Duration;

use k14_game::{Options, Replay, Ticks};
use winit::keyboard::KeyCode;

use super::buttons::{Button, ButtonState};
use super::flying::{Flight, Mode};
use super::screen::{ButtonUse, Event, Screen, Transition};
use super::screens::flying::Flying;
use super::screens::theatre::Theatre;
use super::screens::title::Title;
use super::services::Services;
use super::widgets::banner;
use crate::campaign::usual_options;
use crate::canvas::{Canvas, Ink};
use crate::files::Loaded;
use crate::sound::{Music, Piece};
use crate::store::Store;

/// In page units.
const NOTICE_TOP: f32 = 8.0;
const NOTICE_SIZE: f32 = 13.0;

pub struct App {
    pub services: Services,
    pub wants_to_quit: bool,
    /// The screen that the player is on.
    top: Box<dyn Screen>,
    /// Those that it covers, nearest last.
    beneath: Vec<Box<dyn Screen>>,
    /// The one button that may repeat: the last pressed, unless that was in flight.
    repeatable: Option<Button>,
    /// Whether the player has left the window, and has done nothing in it since.
    is_away: bool,
}

impl App {
    /// Starts at the title.
    pub fn new(store: Store) -> Self {
        let app = Self {
            services: Services::new(store),
            wants_to_quit: false,
            top: Box::new(Title::default()),
            beneath: Vec::new(),
            repeatable: None,
            is_away: false,
        };
        app.choose_music();
        app
    }

    /// Goes straight to a planet.
    pub fn play(&mut self, loaded: Loaded, options: Options) {
        let mode = if options == usual_options(&loaded.level) {
            Mode::Campaign
        } else {
            Mode::Practice
        };
        self.services.store.choose_heirs_beside(&loaded.level);
        self.services
            .tell_each(loaded.first_fault().into_iter().collect());
        let flight = Flight::launch(mode, loaded, options, &mut self.services);
        self.go(Transition::open(Flying::new(flight)));
    }

    /// Shows a replay in place of the title, so that leaving it quits.
    pub fn watch(&mut self, replay: &Replay) {
        self.go(Transition::replace(Theatre::new(replay, Ticks(0))));
    }

    pub fn top(&self) -> &dyn Screen {
        &*self.top
    }

    /// The uppermost screen of a type.
    pub fn find<S: Screen>(&self) -> Option<&S> {
        self.downwards()
            .find_map(|screen| (screen as &dyn Any).downcast_ref())
    }

    /// Whether the picture changes by itself. When it does not, the window can sleep.
    pub fn is_animating(&self) -> bool {
        self.top.is_animating(&self.services)
    }

    /// Whether a still picture may soon be out of date.
    pub fn is_expecting(&self) -> bool {
        self.services.is_expecting() || self.downwards().any(Screen::is_expecting)
    }

    pub fn button(&mut self, button: Button, state: ButtonState) {
        let is_pad = matches!(button, Button::Pad(_));
        // The system sends keys only to the window with the focus, but a pad's buttons to all.
        if is_pad && !self.services.is_focused {
            return;
        }
        self.services.uses_pad = is_pad;
        match state {
            ButtonState::Pressed => self.press(button),
            ButtonState::Repeated => {
                if self.repeatable == Some(button)
                    && let Some(nav) = button.nav()
                    && nav.is_direction()
                {
                    self.send(Event::Repeated(nav));
                }
            }
            ButtonState::Released => self.send(Event::Released(button)),
        }
    }

    pub fn set_focus(&mut self, is_focused: bool) {
        self.services.is_focused = is_focused;
        self.send(if is_focused {
            Event::FocusGained
        } else {
            Event::FocusLost
        });
    }

    /// Pauses a flight or a replay, and falls silent, since the player cannot carry on.
    pub fn interrupt(&mut self) {
        self.send(Event::Interrupted);
        self.services.stop_hums();
    }

    pub fn unplug_pad(&mut self) {
        self.services.uses_pad = false;
        self.interrupt();
    }

    /// Lets real time pass.
    pub fn advance(&mut self, elapsed: Duration) {
        self.services.age_notice(elapsed);
        let failures = self.services.archivist.collect();
        self.services.tell_each(failures);
        for screen in self.beneath.iter_mut().chain([&mut self.top]) {
            screen.poll(elapsed);
        }
        let transition = self.top.advance(elapsed, &mut self.services);
        self.go(transition);
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let between_ticks = if self.is_animating() {
            self.services.clock.between_ticks()
        } else {
            1.0
        };
        match self.downwards().find_map(Screen::scene) {
            Some(scene) => scene.draw_scene(canvas, between_ticks, &self.services),
            None => canvas.wash(Ink::NIGHT),
        }
        self.top.draw(canvas, &self.services);
        if let Some(notice) = self.services.notice() {
            banner(canvas, notice, NOTICE_TOP, NOTICE_SIZE, Ink::AMBER);
        }
    }

    /// Closes every screen, so that each saves whatever a sudden exit would lose.
    pub fn close(&mut self) {
        while self.pop() {}
        self.top.on_close(&mut self.services);
        self.services.finish_saving();
    }

    pub fn go(&mut self, transition: Transition) {
        self.change_screens(transition);
        self.choose_music();
    }

    /// The uppermost screen that asks for music has it. A planet's is hushed while its screen is covered.
    fn choose_music(&self) {
        let asked = self.downwards().find_map(Screen::music);
        let mut music = asked.unwrap_or(Music::from(Piece::Title));
        music.is_hushed |= self.top.music().is_none() && matches!(music.piece, Piece::Planet(_));
        self.services
            .lock_mixer()
            .set_music((!self.is_away).then_some(music));
    }

    fn change_screens(&mut self, transition: Transition) {
        match transition {
            Transition::Stay => return,
            Transition::Open(screen) => {
                let covered = std::mem::replace(&mut self.top, screen);
                self.beneath.push(covered);
            }
            Transition::Replace(screen) => {
                self.top.on_close(&mut self.services);
                self.top = screen;
            }
            Transition::Close => {
                if !self.pop() {
                    self.wants_to_quit = true;
                }
            }
            Transition::Answer(answer) => {
                while self.pop() {
                    if let Some(next) = self.top.receive(&*answer, &mut self.services) {
                        self.go(next);
                        break;
                    }
                }
            }
            Transition::Quit => self.wants_to_quit = true,
        }
        // No engine goes on roaring for a screen that is no longer on top.
        self.services.stop_hums();
    }

    /// Closes the top screen, unless it is the last. Returns whether it did.
    fn pop(&mut self) -> bool {
        let Some(uncovered) = self.beneath.pop() else {
            return false;
        };
        self.top.on_close(&mut self.services);
        self.top = uncovered;
        true
    }

    fn downwards(&self) -> impl Iterator<Item = &dyn Screen> {
        let beneath = self.beneath.iter().rev().map(Box::as_ref);
        std::iter::once(self.top()).chain(beneath)
    }

    fn send(&mut self, event: Event) {
        self.is_away = match event {
            Event::FocusLost | Event::Interrupted => true,
            Event::Released(_) => self.is_away,
            _ => false,
        };
        let transition = self.top.handle(event, &mut self.services);
        self.go(transition);
    }

    fn press(&mut self, button: Button) {
        let button_use = self.top.button_use();
        self.repeatable = (button_use != ButtonUse::Holding).then_some(button);
        let action = button.action(self.services.settings());
        // A key that the player has bound to an action is a hot key no more.
        let may_be_hot = action.is_none() && button_use != ButtonUse::Capturing;
        let services = &mut self.services;
        match button {
            Button::Key(KeyCode::F3) if may_be_hot => services.is_debugging ^= true,
            Button::Key(KeyCode::F11) if may_be_hot => {
                services.change_settings(|settings| settings.full_screen ^= true);
            }
            Button::Key(KeyCode::KeyM) if may_be_hot => {
                services.change_settings(|settings| settings.mute ^= true);
            }
            _ => self.send(Event::Pressed(button, action)),
        }
    }
}

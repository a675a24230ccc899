//! Taking an action's first key, and then its second. Esc or any pad button skips one.

use crate::canvas::Canvas;
use crate::store::{Action, Slot};
use crate::ui::buttons::{Button, Nav};
use crate::ui::screen::{ButtonUse, Event, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::{Cursor, Menu};

pub struct Binding {
    action: Action,
    slot: Slot,
}

impl Binding {
    pub fn new(action: Action) -> Self {
        Self {
            action,
            slot: Slot::First,
        }
    }

    fn menu(&self) -> Menu<()> {
        let which = match self.slot {
            Slot::First => "first",
            Slot::Second => "second",
        };
        let mut menu = Menu::new("Press a key");
        menu.line(format!(
            "The {which} key for {:?}. Esc keeps the one it has.",
            self.action
        ));
        menu
    }
}

impl Screen for Binding {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        let Event::Pressed(button, _) = event else {
            return match event.nav() {
                Some(Nav::Back) => Transition::Close,
                _ => Transition::Stay,
            };
        };
        if let Button::Key(key) = button
            && !button.pauses()
        {
            services.change_settings(|settings| settings.bind(self.action, self.slot, key));
        }
        match self.slot {
            Slot::First => {
                self.slot = Slot::Second;
                Transition::Stay
            }
            Slot::Second => Transition::Close,
        }
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        self.menu().draw(canvas, Cursor::default(), services);
    }

    fn button_use(&self) -> ButtonUse {
        ButtonUse::Capturing
    }
}

//! The list of actions and their keys.

use super::binding::Binding;
use crate::canvas::Canvas;
use crate::store::Action;
use crate::ui::buttons::key_name;
use crate::ui::screen::{Event, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::{Cursor, Menu, Response};

#[derive(Default)]
pub struct Keys {
    cursor: Cursor,
}

#[derive(Clone, Copy)]
enum Command {
    Rebind(Action),
    RestoreDefaults,
    Back,
}

fn menu(services: &Services) -> Menu<Command> {
    let mut menu = Menu::new("Keys");
    menu.line("Keys go by position, and are named as on a US keyboard.");
    for action in Action::ALL {
        let [first, second] = services.settings().keys_for(action).map(key_name);
        let keys = format!("{first}  /  {second}");
        menu.valued(format!("{action:?}"), keys, Command::Rebind(action));
    }
    menu.item("Restore the defaults", Command::RestoreDefaults);
    menu.item("Back", Command::Back);
    menu
}

impl Screen for Keys {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        match menu(services).handle(event, &mut self.cursor, services) {
            Response::Chosen(Command::Rebind(action)) => Transition::open(Binding::new(action)),
            Response::Chosen(Command::RestoreDefaults) => {
                services.change_settings(|settings| settings.keys.clear());
                Transition::Stay
            }
            Response::Chosen(Command::Back) | Response::Back => Transition::Close,
            _ => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        menu(services).draw(canvas, self.cursor, services);
    }
}

//! Making sure before a file is deleted.

use crate::canvas::Canvas;
use crate::ui::screen::{Event, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::{Cursor, Menu, Response};

/// The answer, if it is yes.
pub struct Confirmed;

pub struct Confirm {
    what: String,
    cursor: Cursor,
}

impl Confirm {
    pub fn new(what: String) -> Self {
        Self {
            what,
            cursor: Cursor::default(),
        }
    }

    /// The first item is the one that does no harm.
    fn menu(&self) -> Menu<bool> {
        let mut menu = Menu::new("Delete it?");
        menu.line(&self.what);
        menu.line("It cannot be undone.");
        menu.item("Keep it", false);
        menu.item("Delete it", true);
        menu
    }
}

impl Screen for Confirm {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        match self.menu().handle(event, &mut self.cursor, services) {
            Response::Chosen(true) => Transition::answer(Confirmed),
            Response::Chosen(false) | Response::Back => Transition::Close,
            _ => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        self.menu().draw(canvas, self.cursor, services);
    }
}

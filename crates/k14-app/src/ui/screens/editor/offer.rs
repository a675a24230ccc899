//! Offering back the work of an editor that was killed.

use super::state::Editor;
use crate::canvas::Canvas;
use crate::editor::Orphan;
use crate::ui::screen::{Event, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::{Cursor, Menu, Response};

pub struct Offer {
    /// `None` once it has been answered for.
    orphan: Option<Orphan>,
    /// What was going to be opened. With none, declining goes back.
    otherwise: Option<Editor>,
    cursor: Cursor,
}

#[derive(Clone, Copy)]
enum Command {
    Recover,
    Later,
    Discard,
}

impl Offer {
    /// This screen if there is any such work, and if not then the editor that was asked for, if one was.
    pub fn before(otherwise: Option<Editor>, services: &mut Services) -> Option<Box<dyn Screen>> {
        let mut failures = Vec::new();
        let orphan = Orphan::find(&services.store.recovery_folder(), &mut failures);
        services.tell_each(failures);
        if orphan.is_none() {
            return Some(Box::new(otherwise?));
        }
        Some(Box::new(Self {
            orphan,
            otherwise,
            cursor: Cursor::default(),
        }))
    }

    fn menu(&self) -> Menu<Command> {
        let mut menu = Menu::new("Unsaved work");
        if let Some(Orphan { work, .. }) = &self.orphan {
            menu.line(format!(
                "The editor closed with changes to {} not saved.",
                work.document.draft().name()
            ));
            menu.line(
                work.path()
                    .map_or("It has no file yet.".into(), |it| it.display().to_string()),
            );
        }
        menu.item("Get it back", Command::Recover);
        menu.item("Ask me next time", Command::Later);
        menu.item("Discard it", Command::Discard);
        menu
    }
}

impl Screen for Offer {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        let command = match self.menu().handle(event, &mut self.cursor, services) {
            Response::Chosen(command) => command,
            Response::Back => Command::Later,
            _ => return Transition::Stay,
        };
        let next = match (command, self.orphan.take()) {
            (Command::Recover, Some(Orphan { work, keeper })) => {
                Some(Editor::with_keeper(work, keeper))
            }
            (Command::Discard, Some(mut orphan)) => {
                orphan.keeper.discard();
                return Self::before(self.otherwise.take(), services)
                    .map_or(Transition::Close, Transition::Replace);
            }
            _ => self.otherwise.take(),
        };
        next.map_or(Transition::Close, Transition::replace)
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        self.menu().draw(canvas, self.cursor, services);
    }
}

//! Arcade's ten best.

use crate::calendar::date;
use crate::canvas::Canvas;
use crate::ui::screen::{Event, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::{Cursor, Menu, Response};

#[derive(Default)]
pub struct HighScores {
    cursor: Cursor,
}

/// Every item leads back.
fn menu(services: &Services) -> Menu<()> {
    let entries = &services.store.scores.value.arcade;
    let mut menu = Menu::new("High scores");
    if entries.is_empty() {
        menu.line("None yet. Play Arcade to set one.");
    }
    for (place, entry) in (1..).zip(entries) {
        let mark = if entry.assisted { "Assisted   " } else { "" };
        let detail = format!("{mark}{} won   {}", entry.planets_won, date(entry.when));
        menu.valued(format!("{place:02}   {}", entry.score), detail, ());
    }
    menu.item("Back", ());
    menu
}

impl Screen for HighScores {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        match menu(services).handle(event, &mut self.cursor, services) {
            Response::Chosen(()) | Response::Back => Transition::Close,
            _ => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        menu(services).draw(canvas, self.cursor, services);
    }
}

//! A question with a few answers, of which the first does no harm.

use std::any::Any;

use crate::canvas::Canvas;
use crate::ui::screen::{ButtonUse, Event, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::{Cursor, Menu, Response};

/// As a first answer, Ctrl+S chooses it.
pub const SAVE: &str = "Save";

/// It answers with an `A`, or closes if it is cancelled.
pub struct Question<A> {
    heading: &'static str,
    line: String,
    answers: Vec<(&'static str, Option<A>)>,
    cursor: Cursor,
}

impl<A> Question<A> {
    pub fn new(heading: &'static str, line: String) -> Self {
        Self {
            heading,
            line,
            answers: Vec::new(),
            cursor: Cursor::default(),
        }
    }

    pub fn offer(mut self, label: &'static str, answer: A) -> Self {
        self.answers.push((label, Some(answer)));
        self
    }

    pub fn or_cancel(mut self) -> Self {
        self.answers.push(("Cancel", None));
        self
    }

    fn menu(&self) -> Menu<usize> {
        let mut menu = Menu::new(self.heading);
        menu.line(&self.line);
        for (index, (label, _)) in self.answers.iter().enumerate() {
            menu.item(*label, index);
        }
        menu
    }
}

impl<A: Any> Screen for Question<A> {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        let response = match event {
            Event::Shortcut('s') if self.answers[0].0 == SAVE => Response::Chosen(0),
            _ => self.menu().handle(event, &mut self.cursor, services),
        };
        match response {
            Response::Chosen(index) => self.answers[index]
                .1
                .take()
                .map_or(Transition::Close, Transition::answer),
            Response::Back => Transition::Close,
            _ => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        self.menu().draw(canvas, self.cursor, services);
    }

    /// So that the S of Ctrl+S is not taken for Down.
    fn button_use(&self) -> ButtonUse {
        ButtonUse::Editing
    }

    fn name(&self) -> &'static str {
        self.heading
    }
}

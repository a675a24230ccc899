//! How much room the saved runs take, and clearing out old ones.

use indicatif::DecimalBytes;

use crate::calendar::{SECONDS_A_DAY, seconds_since_1970};
use crate::canvas::Canvas;
use crate::store::StoredRun;
use crate::ui::screen::{Event, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::{Cursor, Menu, Response};

const NEWEST_KEPT: usize = 20;

pub struct Replays {
    runs: Vec<StoredRun>,
    /// What the player is being asked to confirm.
    proposed: Option<Clearing>,
    cursor: Cursor,
}

#[derive(Clone, Copy)]
enum Clearing {
    OlderThanDays(u64),
    AllButNewest,
}

#[derive(Clone, Copy)]
enum Command {
    Propose(Clearing),
    Delete(Clearing),
    Back,
}

/// As in `12 runs, 3.40 MB`.
pub fn summary<'a>(runs: impl IntoIterator<Item = &'a StoredRun>) -> String {
    let (count, bytes) = runs
        .into_iter()
        .fold((0, 0), |(count, bytes), run| (count + 1, bytes + run.bytes));
    let noun = if count == 1 { "run" } else { "runs" };
    format!("{count} {noun}, {}", DecimalBytes(bytes))
}

impl Replays {
    pub fn new(services: &Services) -> Self {
        Self {
            runs: services.store.replays.list(),
            proposed: None,
            cursor: Cursor::default(),
        }
    }

    fn doomed(&self, clearing: Clearing) -> impl Iterator<Item = &StoredRun> {
        let (spared, before) = match clearing {
            Clearing::OlderThanDays(days) => {
                (0, seconds_since_1970().saturating_sub(days * SECONDS_A_DAY))
            }
            Clearing::AllButNewest => (NEWEST_KEPT, u64::MAX),
        };
        let older = self.runs.iter().skip(spared);
        older.filter(move |run| run.when.is_some_and(|when| when < before))
    }

    /// The first item is always the one that does no harm.
    fn menu(&self) -> Menu<Command> {
        let mut menu = Menu::new("Replays");
        if let Some(clearing) = self.proposed {
            menu.line(format!(
                "Delete up to {}? It cannot be undone.",
                summary(self.doomed(clearing))
            ));
            menu.item("Keep them", Command::Back);
            menu.item("Delete them", Command::Delete(clearing));
            return menu;
        }
        menu.line(summary(&self.runs));
        menu.line("Ghosts, and runs that you have renamed, always stay.");
        menu.item("Back", Command::Back);
        for (label, clearing) in [
            ("Clear a month old".into(), Clearing::OlderThanDays(30)),
            ("Clear a week old".into(), Clearing::OlderThanDays(7)),
            (
                format!("Keep the last {NEWEST_KEPT}"),
                Clearing::AllButNewest,
            ),
        ] {
            menu.valued(
                label,
                summary(self.doomed(clearing)),
                Command::Propose(clearing),
            );
        }
        menu
    }
}

impl Screen for Replays {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        match self.menu().handle(event, &mut self.cursor, services) {
            Response::Chosen(Command::Propose(clearing))
                if self.doomed(clearing).next().is_some() =>
            {
                (self.proposed, self.cursor) = (Some(clearing), Cursor::default());
            }
            Response::Chosen(Command::Delete(clearing)) => {
                services.check_saved(self.doomed(clearing).try_for_each(StoredRun::clear_out));
                *self = Self::new(services);
            }
            Response::Chosen(Command::Back) | Response::Back => {
                if self.proposed.is_none() {
                    return Transition::answer(Cleared);
                }
                (self.proposed, self.cursor) = (None, Cursor::default());
            }
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        self.menu().draw(canvas, self.cursor, services);
    }
}

/// The answer to the screen beneath, which may be showing the folder's size.
pub struct Cleared;

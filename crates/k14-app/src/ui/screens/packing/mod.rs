//! Putting a planet that has been saved into a pack, or giving it another place in the one that it is in.

mod card;

use std::any::Any;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use k14_game::Level;

use self::card::Order;
use super::entry::{EnteredTitle, Entry};
use crate::canvas::Canvas;
use crate::files::{self, Complaint, Destination, Pack, ShelvedPack};
use crate::terminal::warn;
use crate::ui::screen::{Event, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::{Cursor, Layout, Menu, Response, on_sheet};

/// Beside the card.
const LAYOUT: Layout = Layout {
    left: 640.0,
    width: 570.0,
    middle: 320.0,
    ..Layout::NARROW
};

/// The answer: where the planet now is.
pub struct Packed(pub PathBuf);

pub struct Packing {
    planet: PathBuf,
    /// `None` if it is broken.
    level: Option<Level>,
    /// While it is being moved about in the pack that it is in.
    order: Option<Order>,
    new_pack: NewPack,
    /// Why the last thing that was asked for could not be done.
    error: Option<String>,
    page: isize,
    cursor: Cursor,
}

/// What has been entered so far.
#[derive(Default)]
struct NewPack {
    name: String,
    author: String,
    is_asking_for_author: bool,
}

#[derive(Clone, Copy)]
enum Command {
    /// An index in the library.
    PutIn(usize),
    TurnPage,
    NewPack,
    /// Earlier is -1, and later is 1.
    Move(i8),
    KeepOrder,
    CopyElsewhere,
    Cancel,
}

impl Packing {
    pub fn new(planet: PathBuf, services: &mut Services) -> Self {
        services.librarian.refresh();
        let level = files::read_level(&planet).ok().map(|it| it.level);
        let library = services.librarian.library();
        let order = (Pack::around(&planet).flatten().filter(Pack::is_sound))
            .find_map(|pack| Order::of(&planet, &pack, library));
        Self {
            new_pack: NewPack {
                author: level.as_ref().map_or("", Level::author).into(),
                ..NewPack::default()
            },
            planet,
            level,
            order,
            error: None,
            page: 0,
            cursor: Cursor::default(),
        }
    }

    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    fn menu(&self, services: &Services) -> Menu<Command> {
        let mut menu;
        if self.order.is_some() {
            menu = Menu::new("Order of play");
            menu.item("Move it earlier", Command::Move(-1));
            menu.item("Move it later", Command::Move(1));
            menu.item("Keep this order", Command::KeepOrder);
            menu.item("Copy it to another pack…", Command::CopyElsewhere);
        } else {
            menu = Menu::new("Put it in a pack");
            if services.librarian.has_gaps() {
                menu.line("Looking for packs…");
            }
            let packs = services.librarian.library().packs.iter().enumerate();
            let rows = packs
                .filter(|(_, pack)| !pack.is_guest)
                .map(|(index, pack)| (pack.name.clone(), summary(pack), Command::PutIn(index)));
            menu.pages(rows.collect(), self.page, Command::TurnPage);
            menu.item("New pack…", Command::NewPack);
        }
        menu.item("Cancel", Command::Cancel);
        menu.layout(LAYOUT);
        menu
    }

    fn obey(&mut self, command: Command, services: &mut Services) -> Result<Transition> {
        match (command, &mut self.order) {
            (Command::PutIn(index), _) => {
                let library = services.librarian.library().clone();
                let pack = &library.packs[index];
                return self.put_in(Destination::Existing(&pack.path), &pack.name, services);
            }
            (Command::TurnPage, _) => self.page += 1,
            (Command::NewPack, _) => return Ok(self.ask_for_name()),
            (Command::Move(step), Some(order)) => order.shift(step),
            (Command::KeepOrder, Some(order)) => {
                files::move_in_pack(&self.planet, &order.manifest, order.place)?;
                return Ok(Transition::answer(Packed(self.planet.clone())));
            }
            (Command::CopyElsewhere, _) => (self.order, self.cursor) = (None, Cursor::default()),
            (Command::Cancel, _) => return Ok(Transition::Close),
            (Command::Move(_) | Command::KeepOrder, None) => {}
        }
        Ok(Transition::Stay)
    }

    fn ask_for_name(&mut self) -> Transition {
        self.new_pack.is_asking_for_author = false;
        let prompt = "It is shown in the menu, to everyone who has the pack.".into();
        Transition::open(Entry::title(
            "The pack's name",
            prompt,
            self.new_pack.name.clone(),
        ))
    }

    /// Takes the name, and then the author.
    fn take_title(&mut self, title: String, services: &mut Services) -> Result<Transition> {
        if !self.new_pack.is_asking_for_author {
            ensure!(!title.is_empty(), "a pack needs a name");
            let prompt = format!("Who made {title}? This may be left empty.");
            (self.new_pack.name, self.new_pack.is_asking_for_author) = (title, true);
            let author = self.new_pack.author.clone();
            return Ok(Transition::open(Entry::title("Its author", prompt, author)));
        }
        self.new_pack.author = title;
        let NewPack { name, author, .. } = &self.new_pack;
        // The two would share their progress.
        let is_namesake = |it: &ShelvedPack| it.name == *name && it.author == *author;
        ensure!(
            !services.librarian.library().packs.iter().any(is_namesake),
            "there is a pack of that name and author already; choose it, or another name"
        );
        let parent = &services.store.levels_folder();
        self.put_in(
            Destination::New {
                parent,
                name,
                author,
            },
            name,
            services,
        )
    }

    fn put_in(
        &self,
        pack: Destination<'_>,
        name: &str,
        services: &mut Services,
    ) -> Result<Transition> {
        let path = files::put_in_pack(&self.planet, pack)?;

        if let Err(error) =
            files::remove_if_loose(&self.planet, &path, &services.store.levels_folder())
        {
            services.tell(format!(
                "It is now in {name}. The original stays too: {error:#}"
            ));
        }
        services.librarian.refresh();
        Ok(Transition::answer(Packed(path)))
    }

    /// Stays, to show a failure.
    fn report(&mut self, outcome: Result<Transition>) -> Transition {
        self.error = None;
        outcome.unwrap_or_else(|error| {
            let words = format!("Nothing was changed: {}", Complaint::from(error));
            warn(&words);
            self.error = Some(words);
            Transition::Stay
        })
    }
}

fn summary(pack: &ShelvedPack) -> String {
    match pack.planets.len() {
        _ if !pack.is_sound => "has a fault".into(),
        1 => "1 planet".into(),
        count => format!("{count} planets"),
    }
}

impl Screen for Packing {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        match self
            .menu(services)
            .handle(event, &mut self.cursor, services)
        {
            Response::Chosen(command) => {
                let outcome = self.obey(command, services);
                return self.report(outcome);
            }
            Response::Adjusted(Command::TurnPage, step) => self.page += isize::from(step),
            Response::Back => return Transition::Close,
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        self.menu(services).draw(canvas, self.cursor, services);
        on_sheet(canvas, services, |canvas, _| {
            match &self.order {
                Some(order) => order.draw(canvas),
                None => card::draw_planet(canvas, &self.planet, self.level.as_ref(), services),
            }
            if let Some(error) = &self.error {
                card::draw_error(canvas, error);
            }
        });
    }

    fn receive(&mut self, answer: &dyn Any, services: &mut Services) -> Option<Transition> {
        let EnteredTitle(title) = answer.downcast_ref()?;
        let outcome = self.take_title(title.clone(), services);
        Some(self.report(outcome))
    }
}

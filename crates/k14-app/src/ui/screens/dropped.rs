//! Opening what is dropped on the window, and choosing among several files that come together.

use std::any::Any;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use k14_game::Ticks;

use super::flying::Flying;
use super::planets::Planets;
use super::theatre::Theatre;
use crate::campaign::usual_options;
use crate::canvas::Canvas;
use crate::files::{self, Complaint, Pack, has_extension};
use crate::ui::flying::Flight;
use crate::ui::screen::{Event, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::{Cursor, Menu, Response};

#[derive(Clone, PartialEq)]
enum Sort {
    /// With the path of its `pack.toml`.
    Pack(PathBuf),
    Planet,
    Replay,
}

impl Sort {
    fn of(path: &Path) -> Result<Self> {
        let name = path.display();
        let found = (path.metadata()).with_context(|| format!("cannot read {name}"))?;
        if let Some(manifest) = files::find_manifest(path) {
            return Ok(Self::Pack(manifest));
        }
        ensure!(
            !found.is_dir(),
            "{name} is a folder with no pack.toml, so it is no pack"
        );
        // Reading a pipe would wait for a writer.
        ensure!(found.is_file(), "{name} is not an ordinary file");
        if files::is_replay(path) {
            Ok(Self::Replay)
        } else if has_extension(path, "toml") || files::is_map(path) {
            Ok(Self::Planet)
        } else if ["zip", "7z", "rar", "tar", "gz"]
            .iter()
            .any(|it| has_extension(path, it))
        {
            bail!("{name} is an archive; unpack it, and drop the folder that has the pack.toml")
        } else {
            bail!(
                "{name} is not a planet (.toml, .tmx or .tmj), a pack (a folder with a pack.toml) \
                 or a replay (.k14r)"
            )
        }
    }

    fn name(&self) -> &'static str {
        match self {
            Self::Pack(_) => "Pack",
            Self::Planet => "Planet",
            Self::Replay => "Replay",
        }
    }
}

/// The screen that plays or shows a file. If there is none, a notice says why.
pub(in crate::ui) fn open(path: &Path, services: &mut Services) -> Option<Box<dyn Screen>> {
    screen_for(path, services)
        .map_err(|error| services.tell(Complaint::from(error).to_string()))
        .ok()
}

fn screen_for(path: &Path, services: &mut Services) -> Result<Box<dyn Screen>> {
    Ok(match Sort::of(path)? {
        Sort::Pack(manifest) => {
            Pack::read(&manifest)?.require_sound()?;
            Box::new(Planets::at_pack(&manifest, services))
        }
        Sort::Planet => {
            let planet = files::read_level(path)?;
            let options = usual_options(&planet.level);
            Box::new(Flying::new(Flight::launch_guest(planet, options, services)))
        }
        Sort::Replay => Box::new(Theatre::new(&files::read_replay(path)?, Ticks(0))),
    })
}

/// Of one drop's files, those that were meant. A planet may come with its scripts, and a `pack.toml`
/// with all else in its folder. If none can be opened, the first stands for them all.
pub(in crate::ui) fn worth_opening(paths: &[PathBuf]) -> Vec<&Path> {
    let sorted = Vec::from_iter(
        paths
            .iter()
            .filter_map(|it| Some((&**it, Sort::of(it).ok()?))),
    );
    let is_manifest = |(path, sort): &&(&Path, Sort)| *sort == Sort::Pack(path.into());
    let packs = Vec::from_iter(sorted.iter().filter(is_manifest).map(|&(path, _)| path));
    let comes_with_a_pack = |path: &Path| {
        (packs.iter()).any(|&pack| pack != path && path.starts_with(files::folder_of(pack)))
    };
    let mut worth = Vec::from_iter(sorted.iter().map(|&(path, _)| path));
    worth.retain(|path| !comes_with_a_pack(path));
    if worth.is_empty() {
        worth.extend(paths.first().map(PathBuf::as_path));
    }
    worth
}

/// A list of files, which each of them is left for.
pub struct Dropped {
    /// Each with what it is.
    files: Vec<(PathBuf, &'static str)>,
    page: isize,
    cursor: Cursor,
}

#[derive(Clone, Copy)]
enum Command {
    Open(usize),
    TurnPage,
}

impl Dropped {
    pub fn new(paths: &[&Path]) -> Self {
        let named = |&path: &&Path| (path.into(), Sort::of(path).map_or("", |it| it.name()));
        let mut files: Vec<(PathBuf, _)> = paths.iter().map(named).collect();
        files.sort();
        Self {
            files,
            page: 0,
            cursor: Cursor::default(),
        }
    }

    fn menu(&self) -> Menu<Command> {
        let mut menu = Menu::new("Open which?");
        menu.line(format!("{} files were dropped", self.files.len()));
        let rows = self.files.iter().enumerate().map(|(index, (path, sort))| {
            let name = path.file_name().unwrap_or(path.as_os_str());
            (
                name.display().to_string(),
                (*sort).into(),
                Command::Open(index),
            )
        });
        menu.pages(rows.collect(), self.page, Command::TurnPage);
        menu
    }
}

impl Screen for Dropped {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        match self.menu().handle(event, &mut self.cursor, services) {
            Response::Chosen(Command::Open(index)) => {
                let screen = open(&self.files[index].0, services);
                return screen.map_or(Transition::Stay, Transition::Open);
            }
            Response::Chosen(Command::TurnPage) => self.page += 1,
            Response::Adjusted(Command::TurnPage, step) => self.page += isize::from(step),
            Response::Back => return Transition::Close,
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        self.menu().draw(canvas, self.cursor, services);
    }

    fn receive(&mut self, _answer: &dyn Any, _services: &mut Services) -> Option<Transition> {
        Some(Transition::Stay)
    }
}

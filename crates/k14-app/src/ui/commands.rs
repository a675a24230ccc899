//! What choosing a menu's item does.

use k14_game::{Difficulty, Level, Options, Outcome, Ticks};
use winit::keyboard::KeyCode;

use super::jobs::Job;
use super::modes::progress_key;
use super::{App, Button, Mode, Nav, Page, Theatre, lock};
use crate::files::Loaded;
use crate::sound::Cue;
use crate::store::Action;

const DAILY_DIFFICULTY: u8 = 3;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Command {
    Open(Page),
    Back,
    Quit,
    /// A planet, by its place among those on offer.
    Play(usize),
    Arcade,
    FlyOn,
    Expedition,
    RandomSeed,
    Daily,
    Retry,
    Rewind,
    ShowMe,
    Watch,
    Leave,
    Change(Setting),
    Rebind(Action),
    DefaultKeys,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Setting {
    Volume,
    Mute,
    FullScreen,
    Shake,
    Ghost,
    Speed,
    UnlimitedShips,
    Upright,
    PredictedPath,
    Difficulty,
    Seed,
}

impl App {
    pub(super) fn navigate(&mut self, nav: Nav) {
        let Some(&(page, cursor)) = self.pages.last() else {
            return;
        };
        let items = self.menu(page).items;
        let count = items.len().max(1);
        lock(&self.mixer).play(Cue::Click, 0.6, 0.0);
        match (nav, items.get(cursor).map(|item| item.command)) {
            (Nav::Up, _) => self.set_cursor((cursor + count - 1) % count),
            (Nav::Down, _) => self.set_cursor((cursor + 1) % count),
            (Nav::Left, Some(Command::Change(setting))) => self.change(setting, -1),
            (Nav::Right, Some(Command::Change(setting))) => self.change(setting, 1),
            (Nav::Choose, Some(command)) => self.obey(command),
            (Nav::Back, _) if page == Page::Title => self.set_cursor(count - 1),
            (Nav::Back, _) => self.obey(if page == Page::Results {
                Command::Leave
            } else {
                Command::Back
            }),
            _ => {}
        }
    }

    fn set_cursor(&mut self, cursor: usize) {
        self.pages
            .last_mut()
            .into_iter()
            .for_each(|page| page.1 = cursor);
        if let Some(level) = self
            .planets
            .get(cursor)
            .filter(|_| self.page() == Some(Page::Planets))
            .map(|planet| planet.level.clone())
        {
            self.request_par(&level);
        }
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Open(Page::Planets) => self.open_planets(),
            Command::Open(page) => self.pages.push((page, 0)),
            Command::Back => {
                self.job = None;
                self.pages.pop();
            }
            Command::Quit => self.wants_to_quit = true,
            Command::Play(index) => {
                let built_in = Level::campaign().get(index).map(|level| Loaded {
                    level: level.clone(),
                    sources: Vec::new(),
                });
                if let Some(planet) = built_in.or_else(|| self.planets.get(index).cloned()) {
                    let options = crate::cli::options_for(&planet.level);
                    self.launch(Mode::Campaign, planet, options);
                }
            }
            Command::Arcade => self.launch_arcade(0, false, Options::default()),
            Command::Expedition => self.explore(self.expedition),
            Command::Daily => self.explore((super::menus::today(), DAILY_DIFFICULTY)),
            Command::RandomSeed => {
                self.expedition.0 =
                    fastrand::Rng::with_seed(self.expedition.0 ^ crate::store::seconds_since_1970())
                        .u64(..1_000_000)
            }
            Command::Retry => self.retry(),
            Command::Leave => {
                let left = self
                    .flight
                    .as_ref()
                    .filter(|flight| flight.mode == Mode::Campaign);
                let left = left.map(|flight| progress_key(&flight.loaded.level));
                self.leave_flight();
                self.pages = vec![(Page::Title, 0)];
                if let Some(key) = left {
                    self.open_planets();
                    let place = self
                        .planets
                        .iter()
                        .position(|planet| progress_key(&planet.level) == key);
                    place.into_iter().for_each(|place| self.set_cursor(place));
                }
            }
            Command::Change(setting) => self.change(setting, 1),
            Command::Rebind(action) => self.pages.push((Page::Binding(action, 0), 0)),
            Command::DefaultKeys => {
                self.store.settings.value.keys.clear();
                self.check_saved(self.store.settings.save());
            }
            Command::FlyOn | Command::Rewind | Command::ShowMe | Command::Watch => {
                self.obey_in_flight(command)
            }
        }
    }

    fn obey_in_flight(&mut self, command: Command) {
        let Some(flight) = &mut self.flight else {
            return;
        };
        match (command, flight.mode) {
            (Command::FlyOn, Mode::Arcade { won, assisted }) => {
                let (frame, assisted) = (
                    flight.stage.frame().clone(),
                    assisted || flight.was_assisted,
                );
                self.launch_arcade(
                    won + u32::from(frame.outcome == Outcome::Won),
                    assisted,
                    Options::default().carrying_over(frame.ships, frame.score, frame.fuel),
                );
            }
            (Command::Rewind, _) => {
                flight.rewind(Ticks::from_seconds(5.0));
                self.pages.clear();
            }
            (Command::ShowMe, _) => {
                self.job = Some(Job::show_me(&flight.run));
                self.pages.push((Page::Busy, 0));
            }
            _ => self.theatre = Some(Theatre::new(&flight.run.replay(), Ticks(0))),
        }
    }

    /// Opens the list with the cursor on the first planet not yet won.
    fn open_planets(&mut self) {
        self.planets = Level::campaign()
            .iter()
            .map(|level| Loaded {
                level: level.clone(),
                sources: Vec::new(),
            })
            .collect();
        for (path, loaded) in self.store.own_levels() {
            match loaded {
                Ok(loaded) => self.planets.push(loaded),
                Err(_) => self.tell(format!(
                    "{} has faults; `k14 check` lists them",
                    path.display()
                )),
            }
        }
        let levels: Vec<Level> = self
            .planets
            .iter()
            .map(|planet| planet.level.clone())
            .collect();
        let (won, waiting): (Vec<_>, Vec<_>) = levels.iter().enumerate().partition(|(_, level)| {
            self.store
                .progress
                .value
                .best(&progress_key(level))
                .is_some()
        });
        won.into_iter()
            .for_each(|(_, level)| self.request_par(level));
        self.pages.push((Page::Planets, 0));
        self.set_cursor(waiting.first().map_or(0, |&(index, _)| index));
    }

    fn explore(&mut self, (seed, difficulty): (u64, u8)) {
        self.job = Difficulty::new(difficulty).map(|difficulty| Job::expedition(seed, difficulty));
        self.pages.push((Page::Busy, 0));
    }

    fn change(&mut self, setting: Setting, sense: i8) {
        let settings = &mut self.store.settings.value;
        match setting {
            Setting::Difficulty => {
                return self.expedition.1 =
                    self.expedition.1.saturating_add_signed(sense).clamp(1, 5);
            }
            Setting::Seed => {
                return self.expedition.0 = self.expedition.0.saturating_add_signed(sense.into());
            }
            Setting::Volume => {
                settings.volume = settings.volume.saturating_add_signed(10 * sense).min(100)
            }
            Setting::Speed => {
                settings.assists.speed = settings
                    .assists
                    .speed
                    .saturating_add_signed(10 * sense)
                    .clamp(50, 100)
            }
            Setting::Mute => settings.mute ^= true,
            Setting::FullScreen => settings.full_screen ^= true,
            Setting::Shake => settings.shake_and_flashes ^= true,
            Setting::Ghost => settings.ghost ^= true,
            Setting::UnlimitedShips => settings.assists.unlimited_ships ^= true,
            Setting::Upright => settings.assists.upright_button ^= true,
            Setting::PredictedPath => settings.assists.predicted_path ^= true,
        }
        self.apply_volume();
        self.check_saved(self.store.settings.save());
    }

    pub(super) fn apply_volume(&self) {
        let settings = &self.store.settings.value;
        lock(&self.mixer).volume = if settings.mute {
            0.0
        } else {
            f32::from(settings.volume.min(100)) / 100.0
        };
    }

    pub(super) fn hot_key(&mut self, key: KeyCode) {
        match key {
            KeyCode::F3 => self.is_debugging ^= true,
            KeyCode::F11 => self.change(Setting::FullScreen, 1),
            _ => self.change(Setting::Mute, 1),
        }
    }

    /// Takes the key for an action's first slot and then for its second. Esc or any pad button skips one.
    pub(super) fn bind(&mut self, action: Action, slot: usize, button: Button) {
        if let Button::Key(key) = button
            && !button.pauses()
        {
            self.store.settings.value.bind(action, slot, key);
            self.check_saved(self.store.settings.save());
        }
        self.pages.pop();
        self.pages
            .extend((slot == 0).then_some((Page::Binding(action, 1), 0)));
    }
}

//! The game as a player meets it: menus, flights and replays. It knows no window, only buttons, time and a canvas.

mod clock;
mod commands;
mod controls;
mod flight;
mod jobs;
mod menus;
mod modes;
mod paint;
mod theatre;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use clock::Clock;
pub use controls::{Button, Pad, StickAxis};
use controls::{Controls, Nav};
pub use flight::{Flight, Mode};
use jobs::{Job, Par, Purpose};
use k14_game::{Level, Options, Replay, Ticks};
pub use menus::Page;
pub use theatre::Theatre;
use winit::keyboard::KeyCode;

use crate::files::Loaded;
use crate::sound::{Hums, Mixer};
use crate::store::{Action, Store};

/// How often a level's files are looked at for changes, and how long a notice stays.
const RELOAD_POLL: Duration = Duration::from_millis(250);
const NOTICE_TIME: Duration = Duration::from_secs(6);

pub struct App {
    pub store: Store,
    pub mixer: Arc<Mutex<Mixer>>,
    pub flight: Option<Flight>,
    /// A replay that is being watched. It covers everything else.
    pub theatre: Option<Theatre>,
    pub wants_to_quit: bool,
    /// The open menus with their cursors, innermost last. There are none while flying.
    pages: Vec<(Page, usize)>,
    demo: Option<Theatre>,
    demos_shown: usize,
    job: Option<Job>,
    /// The planets on offer: the campaign, and then the player's own.
    planets: Vec<Loaded>,
    /// By fingerprint. Each is filled in by a thread of its own.
    pars: BTreeMap<u64, Arc<OnceLock<Option<Par>>>>,
    expedition: (u64, u8),
    results: Vec<String>,
    notice: Option<(String, Duration)>,
    controls: Controls,
    /// Only this may repeat, so that a key still held from the flight does not run through a menu.
    last_menu_button: Option<Button>,
    clock: Clock,
    since_poll: Duration,
    is_debugging: bool,
    is_focused: bool,
    uses_pad: bool,
}

impl App {
    pub fn new(store: Store) -> Self {
        let mut app = Self {
            store,
            mixer: Arc::default(),
            flight: None,
            theatre: None,
            wants_to_quit: false,
            pages: vec![(Page::Title, 0)],
            demo: None,
            demos_shown: 0,
            job: None,
            planets: Vec::new(),
            pars: BTreeMap::new(),
            expedition: (1, 2),
            results: Vec::new(),
            notice: None,
            controls: Controls::default(),
            last_menu_button: None,
            clock: Clock::default(),
            since_poll: Duration::ZERO,
            is_debugging: false,
            is_focused: true,
            uses_pad: false,
        };
        std::mem::take(&mut app.store.notices)
            .into_iter()
            .for_each(|notice| app.tell(notice));
        app.apply_volume();
        app
    }

    /// Goes straight to a planet.
    pub fn play(&mut self, loaded: Loaded, options: Options, debug: bool) {
        let mode = if options == crate::cli::options_for(&loaded.level) {
            Mode::Campaign
        } else {
            Mode::Practice
        };
        self.is_debugging = debug;
        self.launch(mode, loaded, options);
    }

    /// Goes straight to a replay. Leaving it quits.
    pub fn watch(&mut self, replay: &Replay) {
        self.pages.clear();
        self.theatre = Some(Theatre::new(replay, Ticks(0)));
    }

    pub fn page(&self) -> Option<Page> {
        self.pages.last().map(|&(page, _)| page)
    }

    /// Whether the picture changes by itself. When it does not, the window can sleep.
    pub fn is_animating(&self) -> bool {
        match (&self.theatre, self.page()) {
            (Some(theatre), _) => !theatre.is_paused,
            (None, Some(Page::Title)) => self.is_focused,
            (None, page) => page.is_none(),
        }
    }

    /// Whether a still picture may soon be out of date.
    pub fn is_expecting(&self) -> bool {
        let is_watching_files = self
            .flight
            .as_ref()
            .is_some_and(|flight| !flight.loaded.sources.is_empty());
        self.job.is_some()
            || self.notice.is_some()
            || is_watching_files
            || self.pars.values().any(|par| par.get().is_none())
    }

    /// A button going down, going up, or repeating while held, which only menus heed.
    pub fn button(&mut self, button: Button, is_down: bool, is_repeat: bool) {
        self.uses_pad = matches!(button, Button::Pad(_));
        let action = button.action(&self.store.settings.value);
        if is_down && !is_repeat {
            self.last_menu_button =
                (self.page().is_some() || self.theatre.is_some()).then_some(button);
        }
        let may_repeat = |nav: &Nav| {
            self.last_menu_button == Some(button) && !matches!(nav, Nav::Choose | Nav::Back)
        };
        let nav = button.nav().filter(|nav| !is_repeat || may_repeat(nav));
        match (button, self.page()) {
            _ if !is_down => self.controls.release(button),
            (_, Some(Page::Binding(action, slot))) if !is_repeat => self.bind(action, slot, button),
            (Button::Key(key @ (KeyCode::F3 | KeyCode::F11 | KeyCode::KeyM)), _)
                if action.is_none() && !is_repeat =>
            {
                self.hot_key(key)
            }
            _ if self.theatre.is_some() => {
                nav.into_iter().for_each(|nav| self.navigate_theatre(nav))
            }
            (_, Some(Page::Pause | Page::Results))
                if action == Some(Action::Retry) && nav.is_none() && !is_repeat =>
            {
                self.retry()
            }
            (_, Some(_)) => nav.into_iter().for_each(|nav| self.navigate(nav)),
            _ if is_repeat => {}
            _ if button.pauses() => self.pause(),
            _ if action == Some(Action::Retry) => self.retry(),
            _ => action
                .into_iter()
                .for_each(|action| self.controls.press(button, action)),
        }
    }

    pub fn set_focus(&mut self, is_focused: bool) {
        self.is_focused = is_focused;
        self.controls = Controls::default();
        // A planet that has not begun needs no pausing, and some systems start a window by saying it has no focus.
        if !is_focused
            && self
                .flight
                .as_ref()
                .is_some_and(|flight| !flight.run.inputs().is_empty())
        {
            self.pause();
        }
    }

    /// Lets real time pass.
    pub fn advance(&mut self, elapsed: Duration) {
        self.notice = self
            .notice
            .take()
            .and_then(|(text, left)| Some((text, left.checked_sub(elapsed)?)));
        self.collect_job();
        self.since_poll += elapsed;
        if self.since_poll >= RELOAD_POLL {
            self.since_poll = Duration::ZERO;
            self.flight.iter_mut().for_each(Flight::reload_if_saved);
        }
        let (mixer, assists) = (self.mixer.clone(), self.store.settings.value.assists);
        if !self.is_animating() {
            lock(&mixer).hums = Hums::default();
        } else if let Some(theatre) = &mut self.theatre {
            (0..self.clock.advance(elapsed, theatre.speed()))
                .for_each(|_| theatre.tick(Some(&mut lock(&mixer))));
        } else if let Some(flight) = &mut self.flight {
            flight.run.set_tracing(self.is_debugging);
            for _ in 0..self
                .clock
                .advance(elapsed, f32::from(assists.speed.clamp(50, 100)) / 100.0)
            {
                flight.tick(&mut self.controls, assists, &mut lock(&mixer));
            }
            if flight.is_over() {
                self.conclude();
            }
        } else {
            lock(&mixer).hums = Hums::default();
            self.run_demo(elapsed);
        }
    }

    /// Saves whatever a sudden exit would lose.
    pub fn close(&mut self) {
        self.leave_flight();
    }

    fn run_demo(&mut self, elapsed: Duration) {
        if let Some(demo) = &mut self.demo {
            (0..self.clock.advance(elapsed, 1.0)).for_each(|_| demo.tick(None));
        }
        if self.job.is_none() && self.demo.as_ref().is_none_or(Theatre::is_at_end) {
            self.demos_shown += 1;
            self.job = Some(Job::demo(
                Level::campaign()[self.demos_shown % Level::campaign().len()].clone(),
            ));
        }
    }

    fn collect_job(&mut self) {
        let Some((purpose, replay)) = self.job.take_if(|job| job.is_finished()).map(Job::result)
        else {
            return;
        };
        self.pages.retain(|&(page, _)| page != Page::Busy);
        match (purpose, replay) {
            (Purpose::Demo, replay) => {
                self.demo = replay.map(|replay| Theatre::new(&replay, Ticks(0)))
            }
            (Purpose::ShowMe(now), Some(replay)) => {
                let carries_on = self.flight.as_ref().is_some_and(|flight| {
                    replay
                        .inputs()
                        .take(now.0 as usize)
                        .eq(flight.run.inputs().iter().copied())
                });
                self.theatre = Some(Theatre::new(
                    &replay,
                    if carries_on { now } else { Ticks(0) },
                ));
            }
            (Purpose::Expedition, Some(replay)) => self.launch(
                Mode::Practice,
                Loaded {
                    level: replay.level().clone(),
                    sources: Vec::new(),
                },
                Options::default(),
            ),
            (_, None) => self.tell("The autopilot could not win this planet.".into()),
        }
    }

    fn navigate_theatre(&mut self, nav: Nav) {
        self.theatre
            .iter_mut()
            .for_each(|theatre| theatre.navigate(nav));
        if nav == Nav::Back {
            self.theatre = None;
            self.wants_to_quit = self.pages.is_empty();
        }
    }

    fn pause(&mut self) {
        self.controls = Controls::default();
        if let Some(flight) = self.flight.as_mut().filter(|_| self.pages.is_empty()) {
            flight.is_waiting = true;
            self.pages.push((Page::Pause, 0));
        }
    }

    fn tell(&mut self, notice: String) {
        crate::terminal::warn(&notice);
        self.notice = Some((notice, NOTICE_TIME));
    }

    /// Shows a failure to save, which must never stop the game.
    fn check_saved(&mut self, result: anyhow::Result<()>) {
        result.unwrap_or_else(|error| self.tell(format!("{error:#}")));
    }
}

fn lock(mixer: &Mutex<Mixer>) -> MutexGuard<'_, Mixer> {
    mixer
        .lock()
        .unwrap_or_else(std::sync::PoisonError::into_inner)
}

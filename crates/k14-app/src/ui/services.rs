//! What all screens share.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use k14_game::Level;
use k14_geom::{Aabb, Vec2};

use super::archivist::Archivist;
use super::buttons::{Device, Modifiers, with_keys, with_pad_buttons};
use super::clock::Clock;
use super::librarian::Librarian;
use super::medals::Medals;
use super::pars::Pars;
use super::thumbnail::Thumbnails;
use crate::draw::Style;
use crate::sound::{Cue, Hums, Mixer};
use crate::store::{Best, Settings, Store};
use crate::terminal::warn;

const NOTICE_TIME: Duration = Duration::from_secs(6);

const TIME_TO_READ_A_BYTE: Duration = Duration::from_millis(50);

/// Any more are only printed.
const MAX_NOTICES: usize = 5;

const MENU_LOUDNESS: f32 = 0.6;

pub struct Services {
    pub store: Store,
    /// Shared with the sound device's thread.
    pub mixer: Arc<Mutex<Mixer>>,
    pub pars: Pars,
    pub librarian: Librarian,
    pub(super) thumbnails: Thumbnails,
    pub(super) archivist: Archivist,
    pub clock: Clock,
    pub is_debugging: bool,
    pub is_focused: bool,
    /// The one that was last used, so that hints name its buttons.
    pub device: Device,
    pub modifiers: Modifiers,
    /// Where the mouse is on the sheet, while it is the device in use.
    pub pointer: Option<Vec2>,
    /// The window's edges on the sheet, as they were when the mouse was last used.
    pub page: Aabb,
    notice: Option<Notice>,
    /// Those that wait for their turn.
    later_notices: VecDeque<String>,
}

struct Notice {
    text: String,
    time_left: Duration,
}

impl Services {
    pub fn new(store: Store) -> Self {
        let mut services = Self {
            pars: Pars::new(store.cache.clone()),
            librarian: Librarian::new(store.levels_folder()),
            store,
            mixer: Arc::default(),
            thumbnails: Thumbnails::default(),
            archivist: Archivist::default(),
            clock: Clock::default(),
            is_debugging: false,
            is_focused: true,
            device: Device::Keys,
            modifiers: Modifiers::default(),
            pointer: None,
            page: Aabb::new(Vec2::ZERO, Vec2::ZERO),
            notice: None,
            later_notices: VecDeque::new(),
        };
        services.check_saved(Ok(()));
        services.apply_volume();
        services
    }

    /// What a win has earned; `None` until its planet's par is known.
    pub fn medals(&self, level: &Level, win: Best) -> Option<Medals> {
        self.pars
            .is_settled(level)
            .then(|| self.pars.targets(level).medals(win))
    }

    pub fn uses_pad(&self) -> bool {
        self.device == Device::Pad
    }

    /// Puts the player's own buttons in place of `{thrust}` and the like.
    pub fn with_buttons(&self, text: &str) -> String {
        if self.uses_pad() {
            with_pad_buttons(text)
        } else {
            with_keys(text, self.settings())
        }
    }

    /// Whether the mouse is over a part of the sheet.
    pub fn is_pointing_at(&self, place: Aabb) -> bool {
        self.pointer.is_some_and(|at| place.contains(at))
    }

    /// Makes one of the menus' sounds.
    pub fn play(&self, cue: Cue) {
        self.lock_mixer().play(cue, MENU_LOUDNESS, 0.0);
    }

    pub fn settings(&self) -> &Settings {
        &self.store.settings.value
    }

    /// Makes a change take effect, and saves it.
    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.store.settings.value);
        let saved = self.store.settings.save(&mut self.store.notices);
        self.check_saved(saved);
        self.apply_volume();
    }

    /// How the player wants any planet drawn.
    pub fn style(&self) -> Style<'static> {
        Style {
            is_calm: !self.settings().shake_and_flashes,
            ..Style::default()
        }
    }

    pub fn lock_mixer(&self) -> MutexGuard<'_, Mixer> {
        // A panic on the sound device's thread must not stop the game.
        self.mixer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn stop_hums(&self) {
        self.lock_mixer().hums = Hums::default();
    }

    /// Shows a notice for a while, over whatever screens come, and prints it.
    pub fn tell(&mut self, text: String) {
        warn(&text);
        self.show(text);
    }

    /// The same for several, one after another.
    pub fn tell_each(&mut self, texts: Vec<String>) {
        if !texts.is_empty() {
            texts.iter().for_each(warn);
            self.later_notices = texts.into_iter().take(MAX_NOTICES).collect();
            self.show_next();
        }
    }

    fn show_next(&mut self) {
        self.notice = None;
        if let Some(text) = self.later_notices.pop_front() {
            self.show(text);
        }
    }

    fn show(&mut self, text: String) {
        let time_left = NOTICE_TIME.max(TIME_TO_READ_A_BYTE * text.len().min(600) as u32);
        self.notice = Some(Notice { text, time_left });
    }

    /// Shows a failure to save, which must never stop the game, with whatever the store has to say.
    pub fn check_saved(&mut self, result: anyhow::Result<()>) {
        let mut notices = std::mem::take(&mut self.store.notices);
        notices.extend(result.err().map(|error| format!("{error:#}")));
        self.tell_each(notices);
    }

    /// Waits until every run that has ended is in its file.
    pub fn finish_saving(&mut self) {
        let failures = self.archivist.finish();
        self.tell_each(failures);
    }

    pub fn notice(&self) -> Option<&str> {
        Some(&self.notice.as_ref()?.text)
    }

    pub(super) fn age_notice(&mut self, elapsed: Duration) {
        if let Some(notice) = &mut self.notice {
            match notice.time_left.checked_sub(elapsed) {
                Some(time_left) => notice.time_left = time_left,
                None => self.show_next(),
            }
        }
    }

    /// Whether something here will soon change the picture.
    pub(super) fn is_expecting(&self) -> bool {
        self.notice.is_some()
            || self.pars.are_pending()
            || self.archivist.is_busy()
            || self.librarian.is_reading()
    }

    fn apply_volume(&self) {
        let mut mixer = self.lock_mixer();
        mixer.volume = self.settings().loudness();
        mixer.music_volume = self.settings().music_loudness();
    }
}

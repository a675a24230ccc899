//! Starting and ending flights, and what each mode makes of a result.

use std::sync::{Arc, OnceLock};

use k14_game::{Level, Options, Outcome, Ticks};

use super::flight::Ghost;
use super::jobs::Par;
use super::{App, Controls, Flight, Mode, Page};
use crate::files::Loaded;
use crate::store::{Best, HighScore, seconds_since_1970};

/// How many times Arcade has been right through the planets.
pub(super) fn round_of(planets_won: u32) -> u32 {
    planets_won / Level::campaign().len() as u32
}

/// A planet's key in the progress file. The player's own may share a name with a built-in one.
pub(super) fn progress_key(level: &Level) -> String {
    if level.number().is_some() {
        level.name().into()
    } else {
        format!("own/{}", level.name())
    }
}

pub(super) fn medal(ticks: Ticks, par: Option<Par>) -> &'static str {
    match par {
        Some(par) if ticks <= par.gold => "Gold",
        Some(par) if ticks <= par.silver => "Silver",
        _ => "Bronze",
    }
}

impl App {
    pub(super) fn launch(&mut self, mode: Mode, loaded: Loaded, options: Options) {
        if let Some(flight) = self
            .flight
            .as_mut()
            .filter(|_| matches!(mode, Mode::Arcade { .. }))
        {
            // Going on to the next planet is not the end of an Arcade game.
            flight.is_scored = true;
        }
        self.leave_flight();
        let settings = &self.store.settings.value;
        let mut flight = Flight::new(
            mode,
            loaded,
            options.unlimited_ships(settings.assists.unlimited_ships),
        );
        flight.was_assisted = settings.assists.unlimited_ships;
        if mode == Mode::Campaign {
            flight.ghost = self
                .store
                .ghost(&flight.loaded.level)
                .filter(|_| settings.ghost)
                .map(|replay| Ghost::new(&replay));
            self.request_par(&flight.loaded.level);
        }
        (self.flight, self.controls, self.job) = (Some(flight), Controls::default(), None);
        self.pages.clear();
    }

    pub(super) fn launch_arcade(&mut self, won: u32, assisted: bool, carried: Options) {
        let level = Level::campaign()[won as usize % Level::campaign().len()].clone();
        let options = carried
            .planet_number(won.saturating_add(1).try_into().unwrap_or(u16::MAX))
            .reverse_gravity(round_of(won) % 2 == 1);
        self.launch(
            Mode::Arcade { won, assisted },
            Loaded {
                level,
                sources: Vec::new(),
            },
            options,
        );
    }

    /// Arcade gives no second chances.
    pub(super) fn retry(&mut self) {
        if let Some(flight) = self.flight.as_ref().filter(|flight| flight.may_rewind()) {
            self.launch(flight.mode, flight.loaded.clone(), flight.options);
        }
    }

    pub(super) fn leave_flight(&mut self) {
        if self
            .flight
            .as_ref()
            .is_some_and(|flight| flight.run.game().outcome() == Outcome::Won)
        {
            self.record_win();
        }
        self.keep_run();
        self.record_arcade_score();
        self.flight = None;
    }

    /// Shows the results.
    pub(super) fn conclude(&mut self) {
        let Some(flight) = &self.flight else { return };
        let frame = flight.stage.frame().clone();
        let marks = [
            (flight.was_assisted, "Assisted"),
            (flight.was_rewound, "Rewound"),
        ]
        .into_iter()
        .filter(|&(is_so, _)| is_so);
        let marks: Vec<&str> = marks.map(|(_, mark)| mark).collect();
        self.results = vec![format!(
            "Time {}     Fuel {:.0}     Score {}",
            frame.tick,
            frame.fuel.floor(),
            frame.score
        )];
        if frame.outcome == Outcome::Won {
            self.record_win();
        } else if frame.ships == 0 {
            self.record_arcade_score();
        }
        self.results
            .extend((!marks.is_empty()).then(|| marks.join(", ")));
        self.keep_run();
        (self.pages, self.controls) = (vec![(Page::Results, 0)], Controls::default());
    }

    fn record_win(&mut self) {
        let Some(flight) = self
            .flight
            .as_ref()
            .filter(|flight| flight.mode == Mode::Campaign && !flight.is_kept)
        else {
            return;
        };
        let (level, frame, replay) = (
            &flight.loaded.level,
            flight.stage.frame(),
            flight.run.replay(),
        );
        let (result, par) = (
            Best {
                ticks: frame.tick,
                fuel: frame.fuel as u32,
                score: frame.score,
            },
            self.par(level),
        );
        let is_best = self.store.progress.value.record(
            &progress_key(level),
            result,
            flight.was_assisted || flight.was_rewound,
        );
        let thrift = if par.is_some_and(|par| result.fuel >= par.fuel) {
            ", and the fuel medal"
        } else {
            ""
        };
        self.results.push(format!(
            "{} medal{thrift}.{}",
            medal(result.ticks, par),
            if is_best { " Your best time!" } else { "" }
        ));
        self.check_saved(
            self.store
                .progress
                .save()
                .and(self.store.offer_ghost(&replay)),
        );
    }

    fn record_arcade_score(&mut self) {
        let Some(flight) = &mut self.flight else {
            return;
        };
        let (Mode::Arcade { won, assisted }, frame) = (flight.mode, flight.stage.frame()) else {
            return;
        };
        let planets_won = won + u32::from(frame.outcome == Outcome::Won);
        let entry = HighScore {
            score: frame.score,
            planets_won,
            assisted: assisted || flight.was_assisted,
            when: seconds_since_1970(),
        };
        if !std::mem::replace(&mut flight.is_scored, true)
            && let Some(place) = self.store.scores.value.record(entry)
        {
            self.results
                .push(format!("Number {place} in the high scores"));
            self.check_saved(self.store.scores.save());
        }
    }

    fn keep_run(&mut self) {
        if let Some(flight) = self
            .flight
            .as_mut()
            .filter(|flight| !flight.is_kept && !flight.run.inputs().is_empty())
        {
            flight.is_kept = true;
            let saved = self.store.keep_replay(&flight.run.replay());
            self.check_saved(saved);
        }
    }

    pub(super) fn request_par(&mut self, level: &Level) {
        self.pars.entry(level.fingerprint()).or_insert_with(|| {
            let (par, level) = (Arc::new(OnceLock::new()), level.clone());
            let filled = par.clone();
            std::thread::spawn(move || filled.set(Par::of(&level)).is_ok());
            par
        });
    }

    pub(super) fn par(&self, level: &Level) -> Option<Par> {
        *self.pars.get(&level.fingerprint())?.get()?
    }
}

//! A flight from its launch to its records.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use k14_game::{Frame, Input, Level, Loss, Options, Outcome, Run, Ticks, Vec2};
use k14_geom::Angle;

use super::controls::Controls;
use super::ghost::Ghost;
use super::mode::{Arcade, Mode};
use super::watcher::Watcher;
use crate::calendar::seconds_since_1970;
use crate::campaign::usual_options;
use crate::draw::Stage;
use crate::files::{self, Faults, Loaded};

use crate::store::{Action, Best, HighScore, Record};
use crate::terminal::warn;
use crate::ui::services::Services;

/// Rewinding goes back this far each tick.
const REWIND_STEP: Ticks = Ticks(2);
/// The ending stays on screen this long before the results, and can be rewound out of.
const ENDING: Ticks = Ticks::from_seconds(1.3);
/// The predicted path covers two seconds.
const PATH_POINTS: usize = 15;
const TICKS_PER_PATH_POINT: usize = 8;

/// The flying screen and the menus over it all see one flight, which any of them may start anew.
pub type SharedFlight = Rc<RefCell<Flight>>;

/// The answer to whichever screen led to a flight, when the player leaves it.
pub struct Left {
    pub mode: Mode,
    pub planet: Loaded,
}

/// How a flight ended, beyond what its last frame says.
#[derive(Clone, Copy)]
pub struct Summary {
    /// The best win before it that had as much help, if its mode keeps those.
    pub best_before: Option<Best>,
    pub was_assisted: bool,
    pub was_rewound: bool,
}

pub struct Flight {
    pub mode: Mode,
    pub loaded: Loaded,
    pub run: Run,
    pub stage: Stage,
    /// Nothing moves until a button is pressed: at the start, and after a pause or a rewind.
    pub is_waiting: bool,
    pub is_rewinding: bool,
    pub ghost: Option<Ghost>,
    pub predicted_path: Vec<Vec2>,
    /// Why the last save of the level's file did not load.
    pub reload_error: Option<String>,
    /// The options to retry with. After a reload the run has others.
    options: Options,
    watcher: Watcher,
    since_ending: Ticks,
    ledger: Ledger,
}

/// What bears on a flight's records.
#[derive(Default)]
struct Ledger {
    was_rewound: bool,
    was_assisted: bool,
    /// Whether the run as it now stands has been saved.
    is_kept: bool,
    /// Whether its Arcade score has been entered, or carried on to the next planet.
    is_scored: bool,
}

impl Ledger {
    fn was_helped(&self) -> bool {
        self.was_assisted || self.was_rewound
    }
}

/// Whether a ship may start at a point: out of the rock, and in the atmosphere.
pub fn has_room_for_a_start(level: &Level, point: Vec2) -> bool {
    let planet = level.planet();
    !planet.is_solid(point) && point.y <= planet.bounds().max.y
}

/// Starting, and starting again.
impl Flight {
    pub fn launch(mode: Mode, loaded: Loaded, options: Options, services: &mut Services) -> Self {
        let unlimited_ships = services.settings().assists.unlimited_ships;
        let mut flight = Self::new(mode, loaded, options.unlimited_ships(unlimited_ships));
        flight.ledger.was_assisted = unlimited_ships;
        if mode == Mode::Campaign {
            if services.settings().ghost {
                let failures = services.archivist.finish_ghost(flight.level());
                services.tell_each(failures);
                flight.ghost = services
                    .store
                    .ghost(flight.level())
                    .as_ref()
                    .map(Ghost::new);
            }
            services.pars.want([flight.loaded.clone()]);
        }
        flight
    }

    pub fn launch_campaign(loaded: Loaded, services: &mut Services) -> Self {
        let options = usual_options(&loaded.level);
        Self::launch(Mode::Campaign, loaded, options, services)
    }

    /// A planet that has been named or dropped, and not chosen from the menu.
    pub fn launch_guest(loaded: Loaded, options: Options, services: &mut Services) -> Self {
        let mode = if options == usual_options(&loaded.level) {
            Mode::Campaign
        } else {
            Mode::Practice
        };
        services.store.choose_heirs_beside(&loaded.level);
        services.tell_each(loaded.first_fault().into_iter().collect());
        Self::launch(mode, loaded.in_its_pack(), options, services)
    }

    pub fn launch_arcade(arcade: Arcade, options: Options, services: &mut Services) -> Self {
        let loaded = Loaded::without_files(arcade.level());
        Self::launch(Mode::Arcade(arcade), loaded, options, services)
    }

    fn new(mode: Mode, loaded: Loaded, options: Options) -> Self {
        let run = Run::new(&loaded.level, options);
        let mut stage = Stage::default();
        stage.cut_to(run.game().frame());
        Self {
            mode,
            run,
            stage,
            is_waiting: true,
            is_rewinding: false,
            ghost: None,
            predicted_path: Vec::new(),
            reload_error: None,
            options,
            watcher: Watcher::new(&loaded.sources),
            since_ending: Ticks(0),
            ledger: Ledger::default(),
            loaded,
        }
    }

    pub fn retry(&mut self, services: &mut Services) {
        // First, so that a win just made is the ghost to race.
        self.finish(services);
        *self = Self::launch(self.mode, self.loaded.clone(), self.options, services);
    }

    /// Goes on to Arcade's next planet, or to the same one again if it was lost.
    pub fn fly_on(&mut self, services: &mut Services) {
        let Some(next) = self.arcade_standing() else {
            return;
        };
        let options = next.options_after(self.frame());
        self.ledger.is_scored = true;
        self.finish(services);
        *self = Self::launch_arcade(next, options, services);
    }

    /// If the level's files have been saved, starts it afresh with the ship where it is.
    pub fn reload_if_saved(&mut self, elapsed: Duration) {
        let has_changed = self.watcher.poll(elapsed);
        let Some(path) = self.loaded.sources.first().filter(|_| has_changed) else {
            return;
        };
        match files::read_level(path).inspect(Loaded::warn) {
            Ok(mut loaded) => {
                loaded.pack = self.loaded.pack.take();
                let first_options = self.options;
                let options = match self.run.game().ship().map(|ship| ship.pose.position) {
                    Some(at) if has_room_for_a_start(&loaded.level, at) => {
                        first_options.start_at(at)
                    }
                    _ => first_options,
                };
                *self = Self::new(Mode::Practice, loaded, options);
                self.options = first_options;
            }
            Err(error) => {
                let report = format!("{error:#}");
                warn(&report);
                // There is room on the screen for only one.
                let first_fault = (error.downcast_ref::<Faults>())
                    .and_then(|all| all.faults.first())
                    .map(ToString::to_string);
                self.reload_error = Some(first_fault.unwrap_or(report));
            }
        }
    }
}

/// Playing.
impl Flight {
    pub fn level(&self) -> &Level {
        &self.loaded.level
    }

    /// The frame that is on show.
    pub fn frame(&self) -> &Frame {
        self.stage.frame()
    }

    /// Whether it may be rewound and retried, which Arcade may not.
    pub fn has_second_chances(&self) -> bool {
        !matches!(self.mode, Mode::Arcade(_))
    }

    pub fn is_dark(&self) -> bool {
        matches!(self.mode, Mode::Arcade(arcade) if arcade.twist().is_dark)
    }

    /// Whether it has ended, and the ending has been seen.
    pub fn is_over(&self) -> bool {
        self.since_ending >= ENDING
    }

    pub fn rewind(&mut self, ticks: Ticks) {
        self.run.rewind(ticks);
        self.is_waiting = true;
        self.since_ending = Ticks(0);
        self.ledger.was_rewound = true;
        self.ledger.is_kept = false;
        let mut frame = self.run.game().frame();
        frame.events.clear();
        if ticks > REWIND_STEP {
            self.stage.cut_to(frame);
        } else {
            self.stage.show(frame);
        }
    }

    pub fn tick(&mut self, controls: &mut Controls, services: &Services) {
        let assists = services.settings().assists;
        self.is_rewinding = controls.is_on(Action::Rewind)
            && self.has_second_chances()
            && self.run.game().ticks() > Ticks(0);
        let wants_upright = controls.is_on(Action::Upright) && assists.upright_button;
        let input = controls.take();
        if input != Input::NONE || wants_upright {
            self.is_waiting = false;
        }

        if self.is_rewinding {
            self.rewind(REWIND_STEP);
            services.stop_hums();
        } else if self.run.game().outcome() != Outcome::Flying {
            self.since_ending = self.since_ending + Ticks(1);
            self.stage.linger();
            services.stop_hums();
        } else if self.is_waiting {
            self.stage.linger();
            services.stop_hums();
        } else {
            self.ledger.was_assisted |= assists != Default::default();
            self.ledger.is_kept = false;
            self.run
                .tick(input | self.turn_upright().when(wants_upright));
            self.stage.show(self.run.game().frame());
            services.lock_mixer().hear(self.frame());
        }

        if let Some(ghost) = &mut self.ghost {
            ghost.seek(self.run.game().ticks());
        }
        self.predicted_path.clear();
        if assists.predicted_path {
            self.predict_path();
        }
    }

    /// The button that turns the ship's nose against gravity.
    fn turn_upright(&self) -> Input {
        let game = self.run.game();
        let falls_upwards = game.world().gravity().y > 0.0;
        let upright = Angle::degrees(if falls_upwards { 180.0 } else { 0.0 });
        game.ship().map_or(Input::NONE, |ship| {
            Input::turning(ship.pose.rotation.angle(), upright)
        })
    }

    /// Finds where the ship would go with no button held.
    fn predict_path(&mut self) {
        let mut game = self.run.game().clone();
        for _ in 0..PATH_POINTS {
            for _ in 0..TICKS_PER_PATH_POINT {
                game.tick(Input::NONE);
            }
            match game.ship() {
                Some(ship) if game.outcome() == Outcome::Flying => {
                    self.predicted_path.push(ship.pose.position);
                }
                _ => break,
            }
        }
    }
}

/// Ending, and keeping records.
impl Flight {
    /// How its game of Arcade would stand if this planet ended now.
    pub fn arcade_standing(&self) -> Option<Arcade> {
        match self.mode {
            Mode::Arcade(arcade) => Some(arcade.after(self.frame(), self.ledger.was_assisted)),
            _ => None,
        }
    }

    pub fn is_game_over(&self) -> bool {
        matches!(self.mode, Mode::Arcade(_))
            && (self.frame().ships == 0
                || matches!(self.frame().loss(), Some(Loss::Fuel | Loss::Script)))
    }

    /// Keeps the records of a flight that is over.
    pub fn conclude(&mut self, services: &mut Services) -> Summary {
        let (store, was_helped) = (&services.store, self.ledger.was_helped());
        let best_before = match self.mode {
            Mode::Campaign => store.best_of(&self.loaded, was_helped),
            Mode::Expedition(place) => store.expeditions.value.best(place, was_helped),
            Mode::Arcade(_) | Mode::Practice => None,
        };
        self.record_win(services);
        self.keep_run(services);
        Summary {
            best_before,
            was_assisted: self.ledger.was_assisted,
            was_rewound: self.ledger.was_rewound,
        }
    }

    /// Keeps whatever has not been kept, as the flight is left or replaced.
    pub fn finish(&mut self, services: &mut Services) {
        self.record_win(services);
        self.keep_run(services);
        self.record_high_score(services);
    }

    pub fn left(&self) -> Left {
        Left {
            mode: self.mode,
            planet: self.loaded.clone(),
        }
    }

    /// Its result, if it has been won.
    fn win(&self) -> Option<Record> {
        (self.frame().outcome == Outcome::Won).then(|| Record {
            best: Best::of(self.frame()),
            was_helped: self.ledger.was_helped(),
        })
    }

    fn record_win(&self, services: &mut Services) {
        let Some(win) = self.win().filter(|_| !self.ledger.is_kept) else {
            return;
        };
        let store = &mut services.store;
        let saved = match self.mode {
            Mode::Campaign => store.add_win_of(&self.loaded, win),
            Mode::Expedition(place) => {
                store
                    .expeditions
                    .value
                    .add(place, win, seconds_since_1970());
                store.expeditions.save(&mut store.notices)
            }
            Mode::Arcade(_) | Mode::Practice => return,
        };
        services.check_saved(saved);
    }

    /// Ends its game of Arcade, and returns the score if that has earned a place. It goes under the
    /// last name that was entered, so that quitting before another is given loses nothing.
    pub fn record_high_score(&mut self, services: &mut Services) -> Option<HighScore> {
        let standing = self.arcade_standing()?;
        if self.ledger.is_scored {
            return None;
        }
        self.ledger.is_scored = true;
        let entry = HighScore {
            name: services.store.scores.value.last_name,
            score: self.frame().score,
            planets_won: standing.planets_won,
            assisted: standing.assisted,
            when: seconds_since_1970(),
        };
        if entry.score == 0 {
            return None;
        }
        let store = &mut services.store;
        store.scores.value.add(entry);
        let saved = store.scores.save(&mut store.notices);
        services.check_saved(saved);
        services.store.scores.value.place_of(entry).map(|_| entry)
    }

    fn keep_run(&mut self, services: &mut Services) {
        if !self.ledger.is_kept && !self.run.inputs().is_empty() {
            self.ledger.is_kept = true;
            let win = self.win().filter(|_| self.mode == Mode::Campaign);
            services.archivist.keep(&self.run, win, &services.store);
        }
    }
}

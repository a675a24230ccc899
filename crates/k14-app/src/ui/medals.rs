//! Medals, which are measured against the author's proof, or else the autopilot's own result.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use k14_game::{Level, Ticks};

use crate::files::Loaded;
use crate::proofs;
use crate::store::Best;

/// The most time that each medal allows, as a multiple of the autopilot's.
const GOLD_FACTOR: f32 = 1.15;
const SILVER_FACTOR: f32 = 1.8;
/// The autopilot's fuel is rounded down to a multiple of this.
const FUEL_STEP: u32 = 10;

/// What a planet's medals ask for.
#[derive(Clone, Copy)]
pub struct Par {
    pub gold: Ticks,
    pub silver: Ticks,
    /// Left at the end.
    pub fuel: u32,
}

impl Par {
    fn measure(planet: &Loaded) -> Option<Self> {
        let end = proofs::standard(planet)?.film().last()?;
        let whole_seconds = |factor: f32| Ticks::from_seconds((end.tick.seconds() * factor).ceil());
        Some(Self {
            gold: whole_seconds(GOLD_FACTOR),
            silver: whole_seconds(SILVER_FACTOR),
            fuel: end.whole_fuel() / FUEL_STEP * FUEL_STEP,
        })
    }
}

/// What a win has earned.
pub struct Medals {
    pub for_time: &'static str,
    pub for_fuel: bool,
}

/// The par of each planet that has been asked for, by its identity. Each is filled in by a
/// thread of its own, with `None` if the autopilot cannot win.
#[derive(Default)]
pub struct Pars(BTreeMap<u64, Arc<OnceLock<Option<Par>>>>);

impl Pars {
    pub fn request(&mut self, planet: &Loaded) {
        self.0.entry(planet.level.identity()).or_insert_with(|| {
            let cell = Arc::new(OnceLock::new());
            let (to_fill, planet) = (cell.clone(), planet.clone());
            std::thread::spawn(move || _ = to_fill.set(Par::measure(&planet)));
            cell
        });
    }

    pub fn get(&self, level: &Level) -> Option<Par> {
        *self.0.get(&level.identity())?.get()?
    }

    pub fn are_pending(&self) -> bool {
        self.0.values().any(|cell| cell.get().is_none())
    }

    /// Any win is worth bronze, even while there is no par.
    pub fn medals(&self, level: &Level, win: Best) -> Medals {
        let par = self.get(level);
        Medals {
            for_time: match par {
                Some(par) if win.ticks <= par.gold => "Gold",
                Some(par) if win.ticks <= par.silver => "Silver",
                _ => "Bronze",
            },
            for_fuel: par.is_some_and(|par| win.fuel >= par.fuel),
        }
    }
}

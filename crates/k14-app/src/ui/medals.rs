//! Medals, and what each asks for.

use k14_game::Ticks;

use crate::store::Best;

/// The most time that each medal allows, as a multiple of the par's.
const GOLD_FACTOR: f32 = 1.15;
const SILVER_FACTOR: f32 = 1.8;
/// The par's fuel is rounded down to a multiple of this.
const FUEL_STEP: u32 = 10;

/// Those for time are in order of merit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
    Ace,
    Fuel,
}

impl Medal {
    pub const ALL: [Self; 5] = [
        Self::Bronze,
        Self::Silver,
        Self::Gold,
        Self::Ace,
        Self::Fuel,
    ];
}

/// What a planet's medals ask for. Any win is worth bronze, and a medal that asks for `None` is not
/// on offer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Targets {
    pub silver: Option<Ticks>,
    pub gold: Option<Ticks>,
    pub ace: Option<Ticks>,
    /// Left at the end.
    pub fuel: Option<u32>,
}

/// What a win has earned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Medals {
    pub for_time: Medal,
    pub for_fuel: bool,
}

impl Medals {
    /// A medal for time brings those below it.
    pub fn include(self, medal: Medal) -> bool {
        match medal {
            Medal::Fuel => self.for_fuel,
            _ => medal <= self.for_time,
        }
    }
}

impl Targets {
    pub fn new(par: Option<Best>, ace: Option<Ticks>) -> Self {
        let allowing =
            |factor: f32, time: Ticks| Ticks::from_seconds((time.seconds() * factor).ceil());
        // An ace time that is no quicker than gold is still its author's word, so the other medals
        // are measured from it instead, and stay below it.
        let measure = par.map(|par| match ace {
            Some(ace) if ace >= allowing(GOLD_FACTOR, par.ticks) => ace,
            _ => par.ticks,
        });
        Self {
            silver: measure.map(|time| allowing(SILVER_FACTOR, time)),
            gold: measure.map(|time| allowing(GOLD_FACTOR, time)),
            ace,
            fuel: par.map(|par| par.fuel / FUEL_STEP * FUEL_STEP),
        }
    }

    /// The most time that a medal allows.
    pub fn time(self, medal: Medal) -> Option<Ticks> {
        match medal {
            Medal::Silver => self.silver,
            Medal::Gold => self.gold,
            Medal::Ace => self.ace,
            Medal::Bronze | Medal::Fuel => None,
        }
    }

    pub fn medals(self, win: Best) -> Medals {
        let is_met = |&medal: &Medal| self.time(medal).is_some_and(|most| win.ticks <= most);
        Medals {
            for_time: Medal::ALL
                .into_iter()
                .rfind(is_met)
                .unwrap_or(Medal::Bronze),
            for_fuel: self.fuel.is_some_and(|least| win.fuel >= least),
        }
    }

    /// The next medal up from a result's, and its time.
    pub fn next(self, best: Best) -> Option<(Medal, Ticks)> {
        let held = self.medals(best).for_time;
        let mut above = Medal::ALL.into_iter().filter(|&medal| medal > held);
        above.find_map(|medal| Some((medal, self.time(medal)?)))
    }
}

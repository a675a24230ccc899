//! Pars: the results that medals are measured against, which are the author's proof or else the
//! autopilot's win. They are searched for one at a time, in the background, and kept between runs.

use std::collections::{BTreeMap, VecDeque};
use std::task::Poll;

use k14_game::{Level, Ticks};

use super::job::Job;
use super::medals::Targets;

use crate::files::Loaded;
use crate::proofs::{self, Watch};
use crate::store::{Best, Cache};

/// The ticks and fuel of the autopilot's win of each built-in planet when that was released, in order of
/// number. They are fixed, so that a better autopilot takes no medal away.
const BUILT_IN_PARS: &[(u32, u32)] = &[
    (610, 940),
    (1734, 853),
    (1131, 898),
    (2017, 810),
    (3076, 731),
    (3165, 678),
    (2148, 798),
    (2073, 788),
    (2387, 805),
    (2141, 760),
    (4578, 695),
    (5832, 661),
    (5552, 309),
    (5423, 263),
    (5930, 462),
    (6027, 236),
    (6526, 914),
    (6788, 472),
    (5858, 491),
    (5297, 456),
    (5524, 350),
    (6034, 252),
    (6189, 459),
    (5658, 153),
    (5495, 235),
    (5486, 331),
    (5847, 576),
    (5063, 691),
    (5970, 485),
    (7660, 755),
];

pub struct Pars {
    cache: Cache,
    /// By identity, with `None` for a planet that the autopilot cannot win.
    known: BTreeMap<u64, Option<Best>>,
    /// With the identity of its planet.
    search: Option<(u64, Job<Best>)>,
    /// The most wanted first.
    queue: VecDeque<Loaded>,
}

impl Pars {
    pub fn new(cache: Cache) -> Self {
        Self {
            cache,
            known: BTreeMap::new(),
            search: None,
            queue: VecDeque::new(),
        }
    }

    /// Asks for these, the first first, in place of any that were asked for before.
    pub fn want(&mut self, planets: impl IntoIterator<Item = Loaded>) {
        self.queue.clear();
        for planet in planets {
            if !self.recall(&planet.level) {
                self.queue.push_back(planet);
            }
        }
        let is_wanted = |identity| self.queue.iter().any(|it| it.level.identity() == identity);
        self.search = self
            .search
            .take()
            .filter(|&(identity, _)| is_wanted(identity));
        self.poll();
    }

    /// What a planet's medals ask for, as far as that is known.
    pub fn targets(&self, level: &Level) -> Targets {
        let par = self.known.get(&level.identity()).copied().flatten();
        Targets::new(par, level.ace())
    }

    /// Whether it has been measured, or been found to have no par.
    pub fn is_settled(&self, level: &Level) -> bool {
        self.known.contains_key(&level.identity())
    }

    pub fn are_pending(&self) -> bool {
        self.search.is_some()
    }

    /// Takes in a search that has ended, and starts the next.
    pub(super) fn poll(&mut self) {
        if let Some((identity, job)) = &mut self.search {
            let Poll::Ready(par) = job.poll() else {
                return;
            };
            self.known.insert(*identity, par);
        }
        self.queue
            .retain(|it| !self.known.contains_key(&it.level.identity()));
        self.search = self.queue.pop_front().map(|planet| {
            let (identity, cache) = (planet.level.identity(), self.cache.clone());
            let measure = move |watch: &Watch| {
                let win = proofs::standard(&planet, &cache, watch)?;
                Some(Best::of(&win.film().last()?))
            };
            (identity, Job::start(measure))
        });
    }

    /// Looks for a par that needs no search. Returns whether the planet is now settled.
    fn recall(&mut self, level: &Level) -> bool {
        if !self.is_settled(level)
            && level.proof().is_none()
            && let Some(par) = built_in_par(level).or_else(|| self.cache.result(level))
        {
            self.known.insert(level.identity(), Some(par));
        }
        self.is_settled(level)
    }
}

fn built_in_par(level: &Level) -> Option<Best> {
    let &(ticks, fuel) = BUILT_IN_PARS.get(usize::from(level.number()?) - 1)?;
    Some(Best {
        ticks: Ticks(ticks),
        fuel,
        ..Best::default()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_planet_has_a_par_whose_gold_is_slower_than_its_ace() {
        for level in Level::campaign() {
            let (par, ace) = (built_in_par(level).unwrap(), level.ace().unwrap());
            assert!(
                ace.seconds() < 1.1 * par.ticks.seconds(),
                "{}",
                level.name()
            );
        }
    }
}

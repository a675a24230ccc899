//! Telling the failure that stopped the search from the many that it got past.

use k14_geom::Wrap;

use super::stuck::{Failure, Stuck};

/// Failures of one sort within this many metres are taken to be the same.
const SAME_PLACE: f32 = 5.0;
/// A failure is an obstacle once it has come this often, with no attempt getting further.
const OBSTINATE: usize = 8;
/// Fuel is blamed only if it ran out this much beyond any obstacle, in metres of open flight.
const WELL_PAST: f32 = 5.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Finding {
    pub stuck: Stuck,
    /// The cost of the direct way from as far as the flight had got.
    pub cost_left: f32,
}

#[derive(Debug, Default)]
pub(super) struct Findings {
    /// The present attempt's failures since it last broke new ground, and how often each came.
    recent: Vec<(Finding, usize)>,
    /// The furthest that an earlier attempt ran dry, and that one met an obstacle.
    dry: Option<Finding>,
    obstacle: Option<Finding>,
}

impl Findings {
    pub fn note(&mut self, finding: Finding, is_new_ground: bool, wrap: Wrap) {
        if is_new_ground {
            self.recent.clear();
        }
        let Stuck { at, why, .. } = finding.stuck;
        if why == Failure::OutOfFuel {
            self.dry = further(self.dry, Some(finding));
            return;
        }
        let same = self.recent.iter_mut().find(|(other, _)| {
            other.stuck.why == why && wrap.offset(other.stuck.at, at).length() < SAME_PLACE
        });
        match same {
            Some((_, count)) => *count += 1,
            None => self.recent.push((finding, 1)),
        }
    }

    /// The search is about to start again from the beginning.
    pub fn end_attempt(&mut self) {
        self.obstacle = further(self.obstacle, self.commonest(OBSTINATE));
        self.recent.clear();
    }

    /// What the present attempt keeps failing at.
    pub fn obstacle(&self) -> Option<Stuck> {
        self.commonest(OBSTINATE).map(|finding| finding.stuck)
    }

    pub fn verdict(&self) -> Option<Stuck> {
        let obstacle = further(self.obstacle, self.commonest(OBSTINATE));
        let dry = self.dry.filter(|dry| {
            obstacle.is_none_or(|obstacle| dry.cost_left < obstacle.cost_left - WELL_PAST)
        });
        let finding = dry.or(obstacle).or(self.commonest(1))?;
        Some(finding.stuck)
    }

    fn commonest(&self, least: usize) -> Option<Finding> {
        let &(finding, count) = self.recent.iter().max_by_key(|(_, count)| count)?;
        (count >= least).then_some(finding)
    }
}

fn further(a: Option<Finding>, b: Option<Finding>) -> Option<Finding> {
    let both = a.into_iter().chain(b);
    both.min_by(|a, b| a.cost_left.total_cmp(&b.cost_left))
}

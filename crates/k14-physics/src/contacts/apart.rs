//! Pairs of pieces whose fat boxes overlap, but which are not near touching.
//!
//! In a churning heap these are most of the pairs, so each is kept small and is seldom looked at.
//! It knows how far it is from needing a manifold. Each step takes from that a bound on how much
//! the gap can have closed, and only when none is left are the shapes measured again.

use k14_geom::{distance, greater};

use crate::adjacency::EdgeId;
use crate::path::Drift;
use crate::scene::Scene;
use crate::settings::CONTACT_MARGIN;
use crate::strain::lighter_of_uneven;

/// A gap between bounding circles is used if it is this wide, in metres. A narrower one would soon
/// have to be measured again.
const ROUGH_GAP: f32 = 2.0 * CONTACT_MARGIN;
const PAIRS_AT_ONCE: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Apart {
    pub bodies: [u32; 2],
    pub proxies: [u32; 2],
    pub pair: EdgeId,
    /// The gap is at least this much more than the contact margin, in metres.
    pub clearance: f32,
    /// Whether the masses are uneven, so that it needs its manifold a step early.
    pub looks_ahead: bool,
}

/// What measuring a pair found.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Finding {
    #[default]
    StillApart,
    /// It is to become a contact.
    Near,
    /// The fat boxes no longer overlap, so the pair is to go.
    Disjoint,
}

impl Apart {
    /// It will be measured at the next update.
    #[inline]
    pub fn new(pair: EdgeId, proxies: [u32; 2], bodies: [u32; 2]) -> Self {
        Self {
            bodies,
            proxies,
            pair,
            clearance: 0.0,
            looks_ahead: false,
        }
    }

    /// Counts a step in which each body has moved by its entry in `drifts`. Returns whether it must
    /// be measured.
    #[inline]
    fn use_up(&mut self, drifts: &[Drift]) -> bool {
        let [a, b] = self.bodies.map(|body| &drifts[body as usize]);
        let slide = (a.travel - b.travel).length();
        self.clearance -= slide + a.swing + b.swing;
        let ahead = (slide + a.surge + b.surge) * f32::from(self.looks_ahead);
        !(self.clearance > greater(0.0, ahead - CONTACT_MARGIN))
    }

    #[inline(never)]
    pub(super) fn measure(&mut self, scene: &Scene) -> Finding {
        let shift = scene.shift_between(self.proxies);
        if !scene.broadphase.are_in_reach(self.proxies, shift) {
            return Finding::Disjoint;
        }
        let bodies @ [a, b] = self.bodies.map(|body| &scene.bodies[body]);
        self.looks_ahead = lighter_of_uneven(bodies).is_some();
        let ahead =
            (a.velocity - b.velocity).length() * scene.pace.dt * f32::from(self.looks_ahead);
        // Circles round the bodies often show gap enough, and spare a look at the shapes.
        let mut gap = (b.center + shift - a.center).length() - a.max_extent - b.max_extent;
        if !(gap > greater(ROUGH_GAP, ahead)) {
            let [shape_a, shape_b] = self.proxies.map(|proxy| scene.piece(proxy).shape());
            gap = distance(shape_a, a.pose(), shape_b, b.pose().translated(shift));
        }
        self.clearance = gap - CONTACT_MARGIN;
        if gap > greater(CONTACT_MARGIN, ahead) {
            Finding::StillApart
        } else {
            Finding::Near
        }
    }

    #[inline]
    pub fn clearance(&self) -> f32 {
        self.clearance
    }
}

/// Counts a step for each pair, and notes those that are no longer merely apart.
///
/// Which are due is past guessing, so they are picked out with no branch, some at a time. That also
/// lets their reads from memory overlap.
pub(super) fn update_all(
    pairs: &mut [Apart],
    scene: &Scene,
    drifts: &[Drift],
    findings: &mut Vec<(EdgeId, Finding)>,
) {
    for pairs in pairs.chunks_mut(PAIRS_AT_ONCE) {
        let mut due = [0; PAIRS_AT_ONCE];
        let mut count = 0;
        for (index, apart) in pairs.iter_mut().enumerate() {
            due[count % PAIRS_AT_ONCE] = index;
            count += usize::from(apart.use_up(drifts));
        }
        for &index in &due[..count] {
            scene.prefetch_pair(pairs[index].bodies, pairs[index].proxies);
        }
        for (rank, &index) in due[..count].iter().enumerate() {
            if let Some(&next) = due[..count].get(rank + 1) {
                scene.prefetch_pieces(pairs[next].proxies);
            }
            let apart = &mut pairs[index];
            let finding = apart.measure(scene);
            if finding != Finding::StillApart {
                findings.push((apart.pair, finding));
            }
        }
    }
}

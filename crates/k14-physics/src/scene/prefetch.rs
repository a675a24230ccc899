//! A pair's bodies and pieces lie anywhere in memory, and in a large scene waiting for them costs
//! more than colliding them. These ask for them early, and change no result.

use super::Scene;
use crate::body::Body;
use crate::constraint::Members;

use crate::simd::{LINE_BYTES, prefetch};

/// How many cache lines a piece lies across.
const PIECE_LINES: usize = 3;
const MANY_JOINTS: usize = 2000;

impl Scene {
    /// Starts bringing in the bodies and the proxies of a pair. Its pieces can be asked for once
    /// those have come.
    #[inline(always)]
    pub fn prefetch_pair(&self, bodies: [u32; 2], proxies: [u32; 2]) {
        for side in 0..2 {
            prefetch(&self.bodies[bodies[side]], 1);
            prefetch(&self.broadphase.proxies[proxies[side]], 1);
        }
    }

    /// Whether they may outgrow the cache.
    #[inline(always)]
    pub fn has_many_joints(&self) -> bool {
        self.awake.joints.members().len() >= MANY_JOINTS
    }

    /// The bodies of joints that have come in already.
    #[inline(always)]
    pub fn prefetch_jointed(&self, members: &Members) {
        for (_, member) in members.iter() {
            for body in self.bodies_on(&self.joints[member]) {
                prefetch(body, 2);
            }
        }
    }

    #[inline(always)]
    pub fn prefetch_joints(&self, members: &Members, lines: usize) {
        for (_, member) in members.iter() {
            prefetch(&self.joints[member], lines);
        }
    }

    #[inline(always)]
    pub fn prefetch_pieces(&self, proxies: [u32; 2]) {
        for proxy in proxies {
            prefetch(self.piece(proxy), PIECE_LINES);
        }
    }

    /// For a loop that is at the first of these pairs: starts bringing in all that belongs to those
    /// a little farther on.
    #[inline(always)]
    pub fn prefetch_ahead<T: Copy>(&self, pairs: &[T], proxies_of: impl Fn(T) -> [u32; 2]) {
        let [_, _, _, near, _, _, far, ..] = *pairs else {
            return;
        };
        for proxy in proxies_of(far) {
            prefetch(&self.broadphase.proxies[proxy], 2);
        }
        for proxy in proxies_of(near) {
            let proxy = &self.broadphase.proxies[proxy];
            prefetch(
                &self.bodies[proxy.body],
                size_of::<Body>().div_ceil(LINE_BYTES),
            );
            prefetch(&self.colliders[proxy.collider], 2);
            prefetch(proxy.piece(), PIECE_LINES);
        }
    }
}

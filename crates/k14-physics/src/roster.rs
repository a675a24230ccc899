//! A set of indices that is walked in order, at a cost that goes with its own size and not with
//! that of the arena which they index.

use crate::clone::clone_by_field;
use crate::work;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Standing {
    #[default]
    Out,
    In,
    /// Out, but still in a list.
    Leaving,
}

/// Changes are only noted, and [`settle`](Self::settle) makes them all in one pass.
#[derive(Debug, Default)]
pub(crate) struct Roster {
    /// Lowest first.
    members: Vec<u32>,
    newcomers: Vec<u32>,
    has_leavers: bool,
    /// For each index.
    standings: Vec<Standing>,
}

clone_by_field!(Roster {
    members,
    newcomers,
    has_leavers,
    standings
});

impl Roster {
    /// Puts an index in or takes it out. Returns whether that is a change.
    #[inline]
    pub fn set(&mut self, index: u32, is_in: bool) -> bool {
        if self.standings.len() <= index as usize {
            self.standings.resize(index as usize + 1, Standing::Out);
        }
        let standing = &mut self.standings[index as usize];
        if (*standing == Standing::In) == is_in {
            return false;
        }
        if *standing == Standing::Out {
            self.newcomers.push(index);
        }
        *standing = if is_in {
            Standing::In
        } else {
            Standing::Leaving
        };
        self.has_leavers |= !is_in;
        true
    }

    #[inline]
    pub fn contains(&self, index: u32) -> bool {
        self.standings.get(index as usize) == Some(&Standing::In)
    }

    pub fn settle(&mut self) {
        if !self.newcomers.is_empty() {
            self.merge_newcomers();
        }
        if std::mem::take(&mut self.has_leavers) {
            work::count(self.members.len());
            self.members.retain(|&index| {
                let standing = &mut self.standings[index as usize];
                if *standing == Standing::Leaving {
                    *standing = Standing::Out;
                }
                *standing == Standing::In
            });
        }
    }

    /// From the back, so that no member is overwritten before it has moved.
    fn merge_newcomers(&mut self) {
        self.newcomers.sort_unstable();
        let mut unmoved = self.members.len();
        self.members.resize(unmoved + self.newcomers.len(), 0);
        while let Some(newcomer) = self.newcomers.pop() {
            let below = self.members[..unmoved].partition_point(|&member| member < newcomer);
            let place = below + self.newcomers.len();
            self.members.copy_within(below..unmoved, place + 1);
            self.members[place] = newcomer;
            unmoved = below;
        }
    }

    /// As they were when it last settled, lowest first.
    #[inline]
    pub fn members(&self) -> &[u32] {
        &self.members
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn it_matches_a_plain_set() {
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut roster, mut plain) = (Roster::default(), BTreeSet::new());
        for _ in 0..500 {
            for _ in 0..rng.u8(..30) {
                let (index, is_in) = (rng.u32(..40), rng.bool());
                let is_change = if is_in {
                    plain.insert(index)
                } else {
                    plain.remove(&index)
                };
                assert_eq!(roster.set(index, is_in), is_change);
            }
            roster.settle();
            assert!(roster.members().iter().eq(&plain));
        }
    }
}

//! Rows of whole numbers that last from tick to tick, such as one for each sprite. Each is stored
//! as its difference from a prediction, so that what rests or moves steadily costs nothing.
//!
//! The recorder and the player keep the same tracks, and change them with the same code.

use std::collections::BTreeMap;

use super::wire::{Reader, Writer};

/// The most rows in a table, and the most events in a tick.
pub(super) const MAX_ROWS: usize = 100_000;

/// Rows of `N` fields, by id. The first `STEADY` are predicted to change as they last did, and the
/// rest to stay the same.
#[derive(Clone, Debug, Default)]
pub(super) struct Tracks<const N: usize, const STEADY: usize> {
    rows: BTreeMap<u32, Track<N, STEADY>>,
    /// How many have a rate.
    moving: usize,
}

#[derive(Clone, Copy, Debug)]
struct Track<const N: usize, const STEADY: usize> {
    fields: [i32; N],
    /// Per tick.
    rates: [i32; STEADY],
}

impl<const N: usize, const STEADY: usize> Track<N, STEADY> {
    fn is_moving(&self) -> bool {
        self.rates != [0; STEADY]
    }
}

/// How a tick's rows differ from the prediction.
pub(super) struct Corrections<const N: usize> {
    pub gone: Vec<u32>,
    /// A new row's difference is from zero.
    differences: Vec<(u32, [i32; N])>,
}

impl<const N: usize, const STEADY: usize> Tracks<N, STEADY> {
    /// In order of id.
    pub fn rows(&self) -> impl Iterator<Item = (u32, [i32; N])> {
        self.rows.iter().map(|(&id, track)| (id, track.fields))
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn contains(&self, id: u32) -> bool {
        self.rows.contains_key(&id)
    }

    /// Whether [`predict`](Self::predict) would change anything.
    pub fn is_moving(&self) -> bool {
        self.moving > 0
    }

    /// Moves on a tick.
    pub fn predict(&mut self) {
        for track in self.rows.values_mut() {
            add(&mut track.fields, &track.rates);
        }
    }

    /// `None` if that makes too many rows.
    pub fn correct(&mut self, corrections: &Corrections<N>) -> Option<()> {
        for id in &corrections.gone {
            self.moving -= self.rows.remove(id).map_or(0, |it| it.is_moving().into());
        }
        for &(id, difference) in &corrections.differences {
            if let Some(track) = self.rows.get_mut(&id) {
                add(&mut track.fields, &difference);
                // Its new rate is its whole change in this tick: the old rate and the difference.
                self.moving -= usize::from(track.is_moving());
                add(&mut track.rates, &difference);
                self.moving += usize::from(track.is_moving());
            } else {
                let track = Track {
                    fields: difference,
                    rates: [0; STEADY],
                };
                self.rows.insert(id, track);
            }
        }
        (self.rows.len() <= MAX_ROWS).then_some(())
    }

    /// Moves on to the next tick's rows, which are in order of id, and returns what a player needs
    /// to do the same.
    pub fn follow(&mut self, rows: &[(u32, [i32; N])]) -> Corrections<N> {
        self.predict();
        let is_gone = |id: &u32| rows.binary_search_by_key(id, |&(id, _)| id).is_err();
        let difference_of = |&(id, fields): &(u32, [i32; N])| {
            let Some(track) = self.rows.get(&id) else {
                return Some((id, fields));
            };
            let difference = |field: usize| fields[field].wrapping_sub(track.fields[field]);
            (fields != track.fields).then(|| (id, std::array::from_fn(difference)))
        };
        let corrections = Corrections {
            gone: self.rows.keys().copied().filter(is_gone).collect(),
            differences: rows.iter().filter_map(difference_of).collect(),
        };
        self.correct(&corrections);
        corrections
    }
}

impl<const N: usize> Corrections<N> {
    pub fn is_empty(&self) -> bool {
        self.gone.is_empty() && self.differences.is_empty()
    }

    pub fn write(&self, out: &mut Writer) {
        out.put_list(&self.gone, |out, id| out.put(id));
        out.put_list(&self.differences, |out, (id, difference)| {
            out.put(id);
            out.put_fields(difference);
        });
    }

    pub fn read(from: &mut Reader<'_>) -> Option<Self> {
        Some(Self {
            gone: from.take_list(MAX_ROWS, Reader::take)?,
            differences: from
                .take_list(MAX_ROWS, |from| Some((from.take()?, from.take_fields()?)))?,
        })
    }
}

/// Adds as many changes as both have room for.
fn add(values: &mut [i32], changes: &[i32]) {
    for (value, &change) in values.iter_mut().zip(changes) {
        *value = value.wrapping_add(change);
    }
}

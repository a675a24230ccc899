//! A section that tells how something changes. It has an entry only for a tick with news: how many
//! ticks have gone by without any, and then the entry's length and bytes.

use std::sync::Arc;

use super::wire::{Reader, Writer};
use crate::time::Ticks;

#[derive(Default)]
pub(super) struct StreamWriter {
    pub out: Writer,
    /// The tick after the last entry's.
    first_free: Ticks,
}

impl StreamWriter {
    pub fn add(&mut self, tick: Ticks, entry: &Writer) {
        self.out.put((tick - self.first_free, &entry.bytes));
        self.first_free = tick + Ticks(1);
    }
}

#[derive(Clone, Debug)]
pub(super) struct StreamReader {
    bytes: Arc<[u8]>,
    bytes_read: usize,
    /// The tick after the last entry's.
    first_free: Ticks,
}

impl StreamReader {
    pub fn new(bytes: Arc<[u8]>) -> Self {
        Self {
            bytes,
            bytes_read: 0,
            first_free: Ticks(0),
        }
    }

    /// The next entry, if it is for this tick or an earlier one.
    pub fn take_due(&mut self, tick: Ticks) -> Option<Reader<'_>> {
        Some(self.take_timed(tick)?.1)
    }

    fn take_timed(&mut self, tick: Ticks) -> Option<(Ticks, Reader<'_>)> {
        let mut from = Reader::new(&self.bytes[self.bytes_read..]);
        let (quiet, entry): (Ticks, &[u8]) = from.take()?;
        let due = self.first_free + quiet;
        if due > tick {
            return None;
        }
        self.bytes_read = self.bytes.len() - from.rest.len();
        self.first_free = due + Ticks(1);
        Some((due, Reader::new(entry)))
    }

    /// Whether `read` accepts every entry, given with its tick, and none is after the `last` tick.
    pub fn is_sound(
        &self,
        last: Ticks,
        mut read: impl FnMut(Ticks, &mut Reader<'_>) -> Option<()>,
    ) -> bool {
        let mut stream = self.clone();
        while let Some((tick, mut entry)) = stream.take_timed(last) {
            if read(tick, &mut entry).is_none() {
                return false;
            }
        }
        stream.bytes_read == stream.bytes.len()
    }
}

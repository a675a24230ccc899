//! How large a script's value is, and how large it may be.

use std::ops::{Range, RangeInclusive};

use k14_geom::Vec2;
use k14_world::EntityId;
use rhai::{Dynamic, INT};

use crate::fastener::JointHandle;
use crate::program::Flaw;

/// The most in one list or map, with all that is inside it.
pub(super) const MAX_VALUES: u32 = 4096;
/// rhai copies, prints, compares and drops by recursion.
const MAX_DEPTH: u32 = 32;
pub(super) const MAX_TEXT_BYTES: usize = 2048;
/// This much text counts as one value.
const BYTES_PER_VALUE: usize = 16;

/// Bulk follows the time to copy a thing and the room that it takes. A number's is 1.
pub(super) const BULK_PER_OPERATION: u32 = 3;
const BOX_BULK: u32 = 7;
const MAP_BULK: u32 = 16;
const ENTRY_BULK: u32 = 4;
/// An iterator over a text holds all of it, and cannot be asked how long that is.
const ITERATOR_BULK: u32 = 256;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Size {
    /// Itself, and each value in it.
    pub values: u32,
    pub bulk: u32,
    /// How many lists and maps are round its innermost value.
    pub depth: u32,
    /// In bytes.
    pub longest_text: u32,
}

impl Size {
    pub fn of(value: &Dynamic) -> Self {
        let mut size = Self::default();
        size.add(value, 0);
        size
    }

    /// The limit that it passes, if any.
    pub fn excess(self) -> Option<Flaw> {
        let cause = if self.longest_text as usize > MAX_TEXT_BYTES {
            format!("a text is too large, at more than {MAX_TEXT_BYTES} bytes")
        } else if self.depth > MAX_DEPTH {
            format!("lists and maps are more than {MAX_DEPTH} deep inside one another")
        } else if self.values > MAX_VALUES {
            format!("a list or a map is too large, at more than {MAX_VALUES} values")
        } else {
            return None;
        };
        Some(Flaw::new(cause, "look for a loop that keeps adding to it"))
    }

    fn add(&mut self, value: &Dynamic, depth: u32) {
        self.values += 1;
        self.bulk += 1;
        self.depth = self.depth.max(depth);
        if is_plain(value) || depth > MAX_DEPTH {
        } else if value.is_array() {
            self.bulk += BOX_BULK;
            for item in value.as_array_ref().iter().flat_map(|list| list.iter()) {
                self.add(item, depth + 1);
            }
        } else if value.is_map() {
            self.bulk += MAP_BULK;
            for (key, item) in value.as_map_ref().iter().flat_map(|map| map.iter()) {
                self.bulk += ENTRY_BULK;
                self.add_text(key);
                self.add(item, depth + 1);
            }
        } else if value.is_string() {
            self.bulk += 1;
            value
                .as_immutable_string_ref()
                .iter()
                .for_each(|text| self.add_text(text));
        } else if value.is::<Vec2>()
            || value.is::<EntityId>()
            || value.is::<JointHandle>()
            || value.is::<Range<INT>>()
            || value.is::<RangeInclusive<INT>>()
            || value.is_fnptr()
        {
            self.bulk += BOX_BULK;
        } else {
            self.bulk += ITERATOR_BULK;
        }
    }

    fn add_text(&mut self, text: &str) {
        let values = (text.len() / BYTES_PER_VALUE) as u32;
        self.values += values;
        self.bulk += values;
        self.longest_text = self.longest_text.max(text.len() as u32);
    }
}

/// Whether it holds nothing but itself.
pub(super) fn is_plain(value: &Dynamic) -> bool {
    value.is_int() || value.is_float() || value.is_bool() || value.is_unit() || value.is_char()
}

//! Sorting by integer keys. Every sort in the crate that can goes through here, since each kind of
//! sort adds noticeably to the time that the crate takes to compile.

use alloc::vec::Vec;

/// A key and an index in one word, ordered by the key and then by the index.
#[inline]
pub(crate) fn keyed(key: u32, index: u32) -> u64 {
    u64::from(key) << 32 | u64::from(index)
}

#[inline]
pub(crate) fn key_of(entry: u64) -> u32 {
    (entry >> 32) as u32
}

#[inline]
pub(crate) fn index_of(entry: u64) -> u32 {
    entry as u32
}

#[inline(never)]
pub(crate) fn sort(entries: &mut [u64]) {
    entries.sort_unstable();
}

/// The indices below `count` in order of their pairs of keys, and in their own order where those
/// are equal. Each is [`keyed`] by its first key or by its second.
#[inline]
pub(crate) fn sorted_by_pairs(count: u32, keys: impl Fn(u32) -> [u32; 2]) -> Vec<u64> {
    let mut entries: Vec<u64> = (0..count).map(|it| keyed(keys(it)[0], it)).collect();
    sort(&mut entries);
    for tied in entries.chunk_by_mut(|&a, &b| key_of(a) == key_of(b)) {
        if tied.len() > 1 {
            for entry in &mut *tied {
                *entry = keyed(keys(index_of(*entry))[1], index_of(*entry));
            }
            sort(tied);
        }
    }
    entries
}

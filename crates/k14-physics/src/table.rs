//! Scratch tables that have an entry for each body, of which a step touches only the awake ones'.

use crate::work;

/// Makes a table at least this long.
#[inline]
pub(crate) fn grow_table<T: Clone>(table: &mut Vec<T>, len: u32, blank: T) {
    if table.len() < len as usize {
        work::count(len as usize - table.len());
        table.resize(len as usize, blank);
    }
}

/// Sets the entries of some bodies, which are in order. The rest keep whatever they had.
#[inline]
pub(crate) fn reset_entries<T: Clone>(
    table: &mut Vec<T>,
    bodies: &[u32],
    value: impl Fn(u32) -> T,
) {
    if let Some(&last) = bodies.last() {
        grow_table(table, last + 1, value(last));
    }
    for &body in bodies {
        table[body as usize] = value(body);
    }
}

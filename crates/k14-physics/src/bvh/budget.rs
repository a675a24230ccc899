//! A limit on the work that a search of the hierarchy may waste.
//!
//! No cheap measure of a tree catches every way in which it can become a poor one, and finding
//! pairs in a poor one takes quadratic time. So the search itself counts the tests that pairs do
//! not pay for, and stops once a rebuild would have been cheaper.

use std::sync::atomic::{AtomicUsize, Ordering};

/// So that a small tree, in which no search is long, is never rebuilt.
const SPARE_TESTS: usize = 256;

/// Shared by all the tasks of a search. Spending only adds up, so whether it runs out does not
/// depend on how the work is cut into tasks, or on the order in which they run.
pub(super) struct Budget {
    allowed: usize,
    spent: AtomicUsize,
}

impl Budget {
    pub fn of(tests: usize) -> Self {
        Self {
            allowed: tests.saturating_add(SPARE_TESTS),
            spent: AtomicUsize::new(0),
        }
    }

    pub fn endless() -> Self {
        Self::of(usize::MAX)
    }

    /// Returns whether the search may go on.
    #[inline]
    #[must_use]
    pub fn spend(&self, tests: usize) -> bool {
        let before = self.spent.fetch_add(tests, Ordering::Relaxed);
        before.saturating_add(tests) <= self.allowed
    }
}

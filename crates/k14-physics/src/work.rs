//! A count of the work done, for tests of how cost grows. A clock is too noisy for those.
//!
//! One unit is one look at one body, collider, proxy, contact, joint or node of a tree. Outside the
//! crate's own tests, counting compiles to nothing.

#[cfg(test)]
thread_local! {
    static DONE: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

#[inline(always)]
#[cfg_attr(not(test), expect(unused_variables))]
pub(crate) fn count(units: usize) {
    #[cfg(test)]
    DONE.set(DONE.get() + units);
}

/// How much work `job` does on this thread.
#[cfg(test)]
pub(crate) fn done_by(job: impl FnOnce()) -> usize {
    let before = DONE.get();
    job();
    DONE.get() - before
}

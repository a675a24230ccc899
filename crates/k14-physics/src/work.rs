//! A count of the work done, for tests of how cost grows. A clock is too noisy for those. Outside
//! the crate's own tests, counting compiles to nothing.

/// One unit is one look at one thing.
#[cfg(test)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Work {
    /// Bodies, colliders, proxies, pairs and joints.
    pub things: usize,
    /// Nodes and boxes of a tree.
    pub nodes: usize,
}

#[cfg(test)]
thread_local! {
    static DONE: std::cell::RefCell<Work> = Default::default();
}

#[inline(always)]
#[cfg_attr(not(test), expect(unused_variables))]
pub(crate) fn count(things: usize) {
    #[cfg(test)]
    DONE.with_borrow_mut(|done| done.things += things);
}

#[inline(always)]
#[cfg_attr(not(test), expect(unused_variables))]
pub(crate) fn count_nodes(nodes: usize) {
    #[cfg(test)]
    DONE.with_borrow_mut(|done| done.nodes += nodes);
}

/// How much work `job` does on this thread.
#[cfg(test)]
pub(crate) fn done_in(job: impl FnOnce()) -> Work {
    DONE.take();
    job();
    DONE.take()
}

/// The same, as one number.
#[cfg(test)]
pub(crate) fn done_by(job: impl FnOnce()) -> usize {
    let Work { things, nodes } = done_in(job);
    things + nodes
}

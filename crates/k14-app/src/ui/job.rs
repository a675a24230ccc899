//! Work for the autopilot, done on another thread so that the window never freezes.

use std::task::Poll;
use std::thread::{self, JoinHandle};

/// The default is no work. Dropping one lets its thread finish unheeded.
pub struct Job<T>(Option<JoinHandle<Option<T>>>);

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce() -> Option<T> + Send + 'static) -> Self {
        Self(Some(thread::spawn(work)))
    }

    /// Whether it has a result still to give.
    pub fn is_pending(&self) -> bool {
        self.0.is_some()
    }

    /// Is ready once, when the work has finished: with `None` if it failed.
    pub fn poll(&mut self) -> Poll<Option<T>> {
        match self.0.take_if(|thread| thread.is_finished()) {
            Some(thread) => Poll::Ready(thread.join().ok().flatten()),
            None => Poll::Pending,
        }
    }
}

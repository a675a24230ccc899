//! Slow work, done on another thread so that the window never freezes.

use std::sync::Arc;
use std::task::Poll;
use std::thread::{self, JoinHandle};

use crate::proofs::Watch;

/// The default is no work. Dropping one tells its work to stop.
pub struct Job<T> {
    thread: Option<JoinHandle<Option<T>>>,
    watch: Arc<Watch>,
}

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self {
            thread: None,
            watch: Arc::default(),
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.watch.cancel();
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(&Watch) -> Option<T> + Send + 'static) -> Self {
        let watch = Arc::<Watch>::default();
        let shared = watch.clone();
        Self {
            thread: Some(thread::spawn(move || work(&shared))),
            watch,
        }
    }

    /// Whether it has a result still to give.
    pub fn is_pending(&self) -> bool {
        self.thread.is_some()
    }

    pub fn watch(&self) -> &Watch {
        &self.watch
    }

    /// How far its search has got.
    pub fn percent(&self) -> u8 {
        self.watch.percent()
    }

    /// Is ready once, when the work has finished: with `None` if it failed.
    pub fn poll(&mut self) -> Poll<Option<T>> {
        match self.thread.take_if(|thread| thread.is_finished()) {
            Some(thread) => Poll::Ready(thread.join().ok().flatten()),
            None => Poll::Pending,
        }
    }
}

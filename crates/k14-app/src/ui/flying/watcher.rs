//! Noticing that files have been saved.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// How often the files are looked at.
const POLL: Duration = Duration::from_millis(250);

/// The size is there because some file systems keep times only to the second.
#[derive(PartialEq)]
struct Stamp {
    modified: SystemTime,
    size: u64,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self {
            modified: metadata.modified().ok()?,
            size: metadata.len(),
        })
    }
}

pub struct Watcher {
    files: Vec<(PathBuf, Option<Stamp>)>,
    since_poll: Duration,
}

impl Watcher {
    pub fn new(paths: &[PathBuf]) -> Self {
        let stamped = paths.iter().map(|path| (path.clone(), Stamp::of(path)));
        Self {
            files: stamped.collect(),
            since_poll: Duration::ZERO,
        }
    }

    /// Lets time pass. Returns whether a file has been seen to change, appear or go.
    pub fn poll(&mut self, elapsed: Duration) -> bool {
        self.since_poll += elapsed;
        if self.since_poll < POLL {
            return false;
        }
        self.since_poll = Duration::ZERO;
        let mut has_changed = false;
        for (path, stamp) in &mut self.files {
            let now = Stamp::of(path);
            has_changed |= now != *stamp;
            *stamp = now;
        }
        has_changed
    }
}

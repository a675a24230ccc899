//! Keeping up with the levels folder. An ordinary one is read on the spot, and a large one in the
//! background.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::task::Poll;

use super::job::Job;
use crate::files::Library;

pub struct Librarian {
    folder: PathBuf,
    /// The `pack.toml` of each pack that has been opened by its path, until the game ends.
    guests: Vec<PathBuf>,
    library: Arc<Library>,
    job: Job<Library>,
    /// Whether files may have changed behind the job.
    is_behind: bool,
    /// Whether the library has yet to take in the folder, or the last guest.
    has_gaps: bool,
}

impl Librarian {
    pub fn new(folder: PathBuf) -> Self {
        Self {
            folder,
            guests: Vec::new(),
            library: Arc::default(),
            job: Job::default(),
            is_behind: false,
            has_gaps: true,
        }
    }

    /// As it was last read. Each reading makes another.
    pub fn library(&self) -> &Arc<Library> {
        &self.library
    }

    pub fn is_reading(&self) -> bool {
        self.job.is_pending()
    }

    /// Whether there is more to come than the news since the last reading.
    pub fn has_gaps(&self) -> bool {
        self.has_gaps && self.is_reading()
    }

    /// Has the next reading take in a pack, wherever it is.
    pub fn invite(&mut self, manifest: &Path) {
        self.guests.retain(|it| it != manifest);
        self.guests.push(manifest.into());
        self.has_gaps = true;
    }

    pub fn refresh(&mut self) {
        self.is_behind = self.is_reading();
        if self.is_behind {
            return;
        }
        if let Some(library) = self.library.glance(&self.folder, &self.guests) {
            (self.library, self.has_gaps) = (Arc::new(library), false);
            return;
        }
        let (old, folder, guests) = (
            self.library.clone(),
            self.folder.clone(),
            self.guests.clone(),
        );
        self.job =
            Job::start(move |watch| Some(old.reread(&folder, &guests, &|| watch.is_cancelled())));
    }

    pub(super) fn poll(&mut self) {
        let Poll::Ready(library) = self.job.poll() else {
            return;
        };
        if let Some(library) = library {
            self.library = Arc::new(library);
        }
        if self.is_behind {
            self.refresh();
        } else {
            self.has_gaps = false;
        }
    }
}

//! What saved runs have in them. A file is read only once it is in sight, and in the background.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::task::Poll;

use k14_game::{Level, Outcome, ReplayError, Ticks};

use super::job::Job;
use super::thumbnail::Thumbnail;
use crate::files;
use crate::proofs::Watch;
use crate::store::StoredRun;

/// Past this many, those out of sight are forgotten.
const MAX_KEPT: usize = 64;

pub struct RunNote {
    pub level: Level,
    pub thumbnail: Thumbnail,
    pub outcome: Outcome,
    pub length: Ticks,
    pub score: u32,
}

/// With why not, for a file that cannot be read.
type Reading = Result<RunNote, String>;

#[derive(Default)]
pub struct RunNotes {
    known: BTreeMap<PathBuf, Reading>,
    /// The files that the job is reading.
    asked: Vec<PathBuf>,
    job: Job<Vec<Reading>>,
}

impl RunNotes {
    pub fn get(&self, run: &StoredRun) -> Option<&Reading> {
        self.known.get(&run.path)
    }

    pub fn is_reading(&self) -> bool {
        self.job.is_pending()
    }

    /// Takes in what has been read, and starts on any of these that are still unknown.
    pub fn keep_up_with(&mut self, in_sight: &[StoredRun]) {
        let is_in_sight = |path: &PathBuf| in_sight.iter().any(|run| run.path == *path);
        if let Poll::Ready(readings) = self.job.poll() {
            let failures = std::iter::repeat_with(|| Err("It could not be read".into()));
            let readings = readings.into_iter().flatten().chain(failures);
            self.known.extend(self.asked.drain(..).zip(readings));
        }
        if self.job.is_pending() && self.asked.iter().any(is_in_sight) {
            return;
        }
        if self.known.len() > MAX_KEPT {
            self.known.retain(|path, _| is_in_sight(path));
        }
        let unknown = in_sight.iter().filter(|run| self.get(run).is_none());
        self.asked = unknown.map(|run| run.path.clone()).collect();
        let paths = self.asked.clone();
        self.job = if paths.is_empty() {
            Job::default()
        } else {
            Job::start(move |watch| {
                let wanted = paths.iter().take_while(|_| !watch.is_cancelled());
                Some(wanted.map(|path| read(path, watch)).collect())
            })
        };
    }
}

fn read(path: &Path, watch: &Watch) -> Reading {
    let replay =
        files::read_replay(path).map_err(|error| match error.downcast_ref::<ReplayError>() {
            Some(fault) => fault.to_string(),
            None => error.root_cause().to_string(),
        })?;
    let mut film = replay.film();
    let start = film.next().ok_or("It has no film")?;
    let end = film.take_while(|_| !watch.is_cancelled()).last();
    let end = end.as_ref().unwrap_or(&start);
    Ok(RunNote {
        level: replay.level().clone(),
        thumbnail: Thumbnail::new(&start),
        outcome: end.outcome,
        length: replay.length(),
        score: end.score,
    })
}

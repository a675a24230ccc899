//! Saving runs while the game goes on. A replay is made by playing its run again, which on a planet
//! with heavy scripts takes a good part of the time that the run did.

use std::thread::JoinHandle;

use anyhow::{Result, anyhow, ensure};
use k14_game::{Level, Replay, Run};

use crate::store::{Record, Store};

#[derive(Default)]
pub struct Archivist {
    jobs: Vec<Saving>,
}

struct Saving {
    thread: JoinHandle<Result<()>>,
    /// The identity of the planet whose ghost it may become.
    ghost_of: Option<u64>,
}

impl Archivist {
    /// A run that is a `win` for the records is offered as a ghost too.
    pub fn keep(&mut self, run: &Run, win: Option<Record>, store: &Store) {
        let (level, options) = (run.game().level().clone(), run.game().options());
        let (inputs, length) = (run.inputs().to_vec(), run.game().ticks());
        let (folder, ghosts) = (store.replays.clone(), store.ghosts.clone());
        let ghost_of = win.map(|_| level.identity());
        let thread = std::thread::spawn(move || {
            let replay = Replay::record(&level, options, &inputs);
            // A failure to save one does not stop the other.
            let offered = win.map_or(Ok(()), |win| ghosts.offer(&replay, win.was_helped));
            folder.keep(&replay).and(offered)?;
            let kept = replay.length();
            ensure!(
                kept >= length,
                "A replay holds only the first {kept} of this run"
            );
            Ok(())
        });
        self.jobs.push(Saving { thread, ghost_of });
    }

    /// Waits until a planet's ghost is up to date, and says what went wrong.
    pub fn finish_ghost(&mut self, level: &Level) -> Vec<String> {
        failures(
            self.jobs
                .extract_if(.., |job| job.ghost_of == Some(level.identity())),
        )
    }

    pub fn is_busy(&self) -> bool {
        !self.jobs.is_empty()
    }

    /// What went wrong with those that are done.
    pub fn collect(&mut self) -> Vec<String> {
        failures(self.jobs.extract_if(.., |job| job.thread.is_finished()))
    }

    /// The same, after waiting for them all.
    pub fn finish(&mut self) -> Vec<String> {
        failures(self.jobs.drain(..))
    }
}

impl Drop for Archivist {
    fn drop(&mut self) {
        self.finish();
    }
}

fn failures(jobs: impl Iterator<Item = Saving>) -> Vec<String> {
    let outcomes = jobs.map(|job| {
        job.thread
            .join()
            .unwrap_or_else(|_| Err(anyhow!("the run could not be saved")))
    });
    outcomes
        .filter_map(|it| Some(format!("{:#}", it.err()?)))
        .collect()
}

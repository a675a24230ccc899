//! Saving runs while the game goes on. A replay is made by playing its run again, which on a planet
//! with heavy scripts takes a good part of the time that the run did.

use std::thread::JoinHandle;

use anyhow::{Result, anyhow, ensure};
use k14_game::{Replay, Run};

use crate::store::Replays;

#[derive(Default)]
pub struct Archivist {
    jobs: Vec<JoinHandle<Result<()>>>,
}

impl Archivist {
    pub fn keep(&mut self, run: &Run, folder: &Replays) {
        let (level, options) = (run.game().level().clone(), run.game().options());
        let (inputs, length, folder) = (run.inputs().to_vec(), run.game().ticks(), folder.clone());
        self.jobs.push(std::thread::spawn(move || {
            let replay = Replay::record(&level, options, &inputs);
            folder.keep(&replay)?;
            let kept = replay.length();
            ensure!(
                kept >= length,
                "A replay holds only the first {kept} of this run"
            );
            Ok(())
        }));
    }

    pub fn is_busy(&self) -> bool {
        !self.jobs.is_empty()
    }

    /// What went wrong with those that are done.
    pub fn collect(&mut self) -> Vec<String> {
        failures(self.jobs.extract_if(.., |job| job.is_finished()))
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

fn failures(jobs: impl Iterator<Item = JoinHandle<Result<()>>>) -> Vec<String> {
    let outcomes = jobs.map(|job| {
        job.join()
            .unwrap_or_else(|_| Err(anyhow!("the run could not be saved")))
    });
    outcomes
        .filter_map(|it| Some(format!("{:#}", it.err()?)))
        .collect()
}

//! Running many short stages in order on several threads, without the cost of a fork and a join for each.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};

pub(super) const MAX_SHARES: usize = 8;
const SPINS_BEFORE_YIELD: u32 = 2000;

#[derive(Default)]
#[repr(align(128))]
struct Counter(AtomicUsize);

/// Calls `work(stage, share)` once for every stage and share, and starts no stage before the last has wholly ended.
///
/// A thread takes its own share first, which keeps that data in its cache, and then any still unclaimed. Nothing waits
/// for a thread that has not started, so a busy or oversubscribed pool cannot deadlock it.
pub(super) fn run(stages: usize, shares: usize, work: impl Fn(usize, usize) + Sync) {
    let (next_stage_of, finished): ([Counter; MAX_SHARES], Counter) = Default::default();
    let worker = |own: usize| {
        let _release_others = OnUnwind(&finished);
        loop {
            let stage = finished.0.load(Acquire) / shares;
            if stage >= stages {
                return;
            }
            for share in (own..shares).chain(0..own) {
                let claim = &next_stage_of[share].0;
                if claim.load(Relaxed) == stage
                    && claim
                        .compare_exchange(stage, stage + 1, Relaxed, Relaxed)
                        .is_ok()
                {
                    work(stage, share);
                    if finished.0.fetch_add(1, AcqRel) + 1 == (stage + 1) * shares {
                        break;
                    }
                }
            }
            let mut spins = 0;
            while finished.0.load(Relaxed) < (stage + 1) * shares {
                spins += 1;
                if spins > SPINS_BEFORE_YIELD {
                    std::thread::yield_now()
                } else {
                    std::hint::spin_loop()
                }
            }
        }
    };
    fork(0..shares, &worker);
}

fn fork(workers: std::ops::Range<usize>, worker: &(impl Fn(usize) + Sync)) {
    if workers.len() == 1 {
        return worker(workers.start);
    }
    let middle = workers.start.midpoint(workers.end);
    rayon::join(
        || fork(workers.start..middle, worker),
        || fork(middle..workers.end, worker),
    );
}

/// Declares everything finished if its thread panics, so that the others do not wait for ever.
struct OnUnwind<'a>(&'a Counter);

impl Drop for OnUnwind<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.0.store(usize::MAX / 2, Relaxed);
        }
    }
}

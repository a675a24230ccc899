//! Running many short stages in order on several threads, without the cost of a fork and a join for
//! each.
//!
//! The threads are forked once. Each stage is cut into blocks; a thread claims a block, does it and
//! counts it as finished, and then spins until the whole stage is.
//!
//! **The solver's unsafe code relies on what [`run`] promises.**

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};

pub(super) const MAX_BLOCKS: usize = 8;
const SPINS_BEFORE_YIELD: u32 = 2000;
/// A count of finished blocks that is past every stage, and that a few more cannot overflow.
const ABANDONED: usize = usize::MAX / 2;

/// A count on cache lines of its own, so that threads which use different ones do not slow each
/// other.
#[derive(Default)]
#[repr(align(128))]
struct Counter {
    value: AtomicUsize,
}

#[derive(Default)]
struct Progress {
    /// For each block, the first stage in which it has not been claimed.
    next_stage: [Counter; MAX_BLOCKS],
    /// How many blocks have been finished, in all the stages.
    finished: Counter,
}

/// Calls `work(stage, block)` exactly once for every stage and block. All the calls for one stage
/// happen before any for the next: finishing a block releases its writes, and a thread acquires
/// them all when it learns of the new stage.
///
/// Nothing waits for a thread that has not started, so a busy or oversubscribed pool cannot
/// deadlock it.
pub(super) fn run(stages: usize, blocks: usize, work: impl Fn(usize, usize) + Sync) {
    let progress = Progress::default();
    let finished = &progress.finished.value;
    let worker = |own_block: usize| {
        let _guard = AbandonOnPanic { finished };
        loop {
            let stage = finished.load(Acquire) / blocks;
            if stage >= stages {
                return;
            }
            let finished_at_end = (stage + 1) * blocks;
            // Its own block first, whose data is in its cache from the last stage, and then any
            // still unclaimed.
            for block in (own_block..blocks).chain(0..own_block) {
                if claim(&progress.next_stage[block].value, stage) {
                    work(stage, block);
                    if finished.fetch_add(1, AcqRel) + 1 == finished_at_end {
                        break;
                    }
                }
            }
            wait_until(finished, finished_at_end);
        }
    };
    fork(0..blocks, &worker);
}

/// Succeeds for one thread only. It looks before it swaps, since a failed swap would take the cache
/// line from the owner.
#[inline]
fn claim(next_stage: &AtomicUsize, stage: usize) -> bool {
    next_stage.load(Relaxed) == stage
        && next_stage
            .compare_exchange(stage, stage + 1, Relaxed, Relaxed)
            .is_ok()
}

#[inline]
fn wait_until(finished: &AtomicUsize, count: usize) {
    let mut spins = 0;
    while finished.load(Relaxed) < count {
        if spins < SPINS_BEFORE_YIELD {
            spins += 1;
            std::hint::spin_loop();
        } else {
            std::thread::yield_now();
        }
    }
}

fn fork(workers: Range<usize>, worker: &(impl Fn(usize) + Sync)) {
    if workers.len() == 1 {
        worker(workers.start);
        return;
    }
    let middle = workers.start.midpoint(workers.end);
    rayon::join(
        || fork(workers.start..middle, worker),
        || fork(middle..workers.end, worker),
    );
}

/// Declares everything finished if its thread panics, so that the others do not wait for ever.
struct AbandonOnPanic<'a> {
    finished: &'a AtomicUsize,
}

impl Drop for AbandonOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.finished.store(ABANDONED, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on_threads<T: Send>(threads: usize, test: impl FnOnce() -> T + Send) -> T {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.unwrap().install(test)
    }

    #[test]
    fn each_block_is_done_once_and_stages_never_overlap() {
        const STAGES: usize = 40;
        for (threads, blocks) in [(1, 3), (2, 2), (4, 4), (3, MAX_BLOCKS)] {
            let done: [[AtomicUsize; MAX_BLOCKS]; STAGES] =
                std::array::from_fn(|_| Default::default());
            let is_whole = |stage: usize| {
                done[stage][..blocks]
                    .iter()
                    .all(|count| count.load(Relaxed) == 1)
            };
            on_threads(threads, || {
                run(STAGES, blocks, |stage, block| {
                    assert!(stage == 0 || is_whole(stage - 1));
                    // One slow block gives the other threads every chance to run ahead.
                    if block == stage % blocks {
                        std::thread::sleep(std::time::Duration::from_micros(300));
                    }
                    done[stage][block].fetch_add(1, Relaxed);
                });
            });
            assert!((0..STAGES).all(is_whole));
        }
    }

    #[test]
    #[should_panic(expected = "in a block")]
    fn a_panic_reaches_the_caller_and_leaves_no_thread_waiting() {
        on_threads(2, || {
            run(10, 2, |stage, block| {
                assert!((stage, block) != (5, 1), "in a block")
            })
        });
    }
}

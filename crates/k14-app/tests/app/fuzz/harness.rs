//! The loop that every fuzzer shares.

use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::mutate::mutate;
use crate::{in_repository, setting};

const QUICK_CASES: u64 = 400;

#[derive(Debug, PartialEq)]
pub enum Reading {
    Accepted,
    Refused,
}

pub fn sample(path: &str) -> Vec<u8> {
    std::fs::read(in_repository(path)).unwrap()
}

/// A file that release 1 stored.
pub fn stored(path: &str) -> Vec<u8> {
    sample(&format!("crates/k14-app/tests/stored/1/{path}"))
}

/// Gives `check` each sample, which it must accept, and then mutants of them. A reader that takes
/// nearly all of those, or nearly none, leaves half of `check` idle, so their share is held too.
pub fn fuzz(
    samples: &[Vec<u8>],
    percent_accepted: RangeInclusive<u64>,
    check: impl Fn(&[u8]) -> Reading,
) {
    for (index, sample) in samples.iter().enumerate() {
        assert_eq!(check(sample), Reading::Accepted, "sample {index}");
    }
    let first_seed = setting("K14_FUZZ_SEED", 0);
    let end = Instant::now() + Duration::from_secs(setting("K14_FUZZ_SECONDS", 0));
    let (mut cases, mut accepted) = (0, 0);
    let (mut longest, mut slowest_seed) = (Duration::ZERO, first_seed);
    while cases < QUICK_CASES || Instant::now() < end {
        let seed = first_seed + cases;
        let mutant = mutant(samples, seed);
        let began = Instant::now();
        match catch_unwind(AssertUnwindSafe(|| check(&mutant))) {
            Ok(Reading::Accepted) => accepted += 1,
            Ok(Reading::Refused) => {}
            Err(_) => panic!("K14_FUZZ_SEED={seed} starts with this case"),
        }
        if began.elapsed() > longest {
            longest = began.elapsed();
            slowest_seed = seed;
        }
        cases += 1;
    }
    let percent = 100 * accepted / cases;
    println!("{cases} cases, {percent}% accepted; seed {slowest_seed} took {longest:.2?}");
    assert!(percent_accepted.contains(&percent), "{percent}% accepted");
}

/// A sample with one, two or four changes.
fn mutant(samples: &[Vec<u8>], seed: u64) -> Vec<u8> {
    let rng = &mut Rng::with_seed(seed);
    let mut bytes = rng.choice(samples).unwrap().clone();
    for _ in 0..1 << rng.u8(..3) {
        mutate(&mut bytes, rng.choice(samples).unwrap(), rng);
    }
    bytes
}

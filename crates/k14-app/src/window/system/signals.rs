//! Ctrl-C, `kill`, and a terminal that closes.

use std::io;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

/// Logging out sends several signals at once. One that comes this long after the first is from a
/// person who has tired of waiting, and ends the process there and then.
const TIME_TO_SAVE: Duration = Duration::from_secs(5);

pub fn on_request_to_end(quit: impl Fn() + Send + 'static) -> io::Result<()> {
    let hang_up = (!is_under_nohup()).then_some(SIGHUP);
    let mut signals = Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))?;
    std::thread::spawn(move || {
        let mut first = None;
        for signal in &mut signals {
            if first.get_or_insert_with(Instant::now).elapsed() > TIME_TO_SAVE {
                _ = emulate_default_handler(signal);
            }
            quit();
        }
    });
    Ok(())
}

/// Only Linux tells, in a mask of the ignored signals whose lowest bit is signal 1.
fn is_under_nohup() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask & 1 << (SIGHUP - 1) != 0)
}

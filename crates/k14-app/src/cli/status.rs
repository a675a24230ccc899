//! How a command ends.

use crate::files::Faults;
use crate::terminal::warn;

/// The numbers are exit statuses.
#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Done = 0,
    No = 1,
    BadInput = 2,
    OtherRules = 3,
}

/// Prints an error, and returns the status that goes with it.
pub fn complain(error: &anyhow::Error) -> Status {
    match error.downcast_ref::<Faults>() {
        // Each of these has its own "error:".
        Some(faults) => warn(faults),
        None => warn(format_args!("error: {error:#}")),
    }
    Status::BadInput
}

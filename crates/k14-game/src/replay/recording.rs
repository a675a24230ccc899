//! What every format of replay holds besides its film, and why reading one can fail.

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use crate::input::Input;
use crate::level::ScriptFiles;
use crate::options::Options;

/// The most bytes that a replay may have, packed or not.
pub(super) const MAX_BYTES: usize = 64 << 20;
pub(super) const MAX_SCRIPTS: usize = 256;
pub(super) const TICKS_PER_CHECKSUM: usize = 60;

/// All that is needed to simulate a run again.
#[derive(Clone, Debug)]
pub(super) struct Recording {
    pub rules_revision: u32,
    pub level_text: String,
    pub scripts: ScriptFiles,
    pub options: Options,
    /// One a tick.
    pub inputs: Vec<Input>,
    /// One after each second, and one at the end.
    pub checksums: Vec<u64>,
}

/// Why bytes are not a replay.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// It does not start as one.
    #[error("this is not a k14 replay")]
    NotAReplay,
    /// A later release wrote it.
    #[error("the replay is in format {0}, newer than this k14 reads; update k14")]
    Newer(u16),
    /// It has been cut or altered.
    #[error("the replay is damaged: {0}")]
    Damaged(String),
    /// It is larger than any real one.
    #[error("the replay is, or unpacks to, more than 64 MiB")]
    TooLarge,
    /// It claims this, which no real one has.
    #[error("the replay has {0}, which is past the limit")]
    PastLimit(&'static str),
}

pub(super) fn damaged(why: impl Into<String>) -> ReplayError {
    ReplayError::Damaged(why.into())
}

/// Unpacks raw deflate, to at most `limit` bytes. `what` names it in an error.
pub(super) fn inflate(packed: &[u8], limit: usize, what: &str) -> Result<Vec<u8>, ReplayError> {
    decompress_to_vec_with_limit(packed, limit).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => ReplayError::TooLarge,
        _ => damaged(format!("{what} does not unpack")),
    })
}

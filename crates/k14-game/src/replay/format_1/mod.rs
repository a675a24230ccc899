//! The reader of release 1's replays. It is frozen: nothing writes this format, and it has its own
//! copy of every table and layout, so that no change elsewhere can alter what a stored file means.
//!
//! The body is raw deflate of one postcard value, [`Stored`].

mod film;

use std::collections::BTreeMap;

use serde::Deserialize;

pub(super) use film::{Backdrop, Player};

use super::limits::check_length;
use super::recording::{MAX_BYTES, Recording, ReplayError, damaged, inflate};
use crate::input::Input;
use crate::options::Options;

const MAX_SCRIPTS: usize = 256;
const TICKS_PER_CHECKSUM: usize = 60;

/// Each field follows the last, with no tag.
#[derive(Deserialize)]
struct Stored<'a> {
    rules_revision: u32,
    level: &'a str,
    #[serde(borrow)]
    scripts: BTreeMap<&'a str, &'a str>,
    options: StoredOptions,
    inputs: &'a [u8],
    /// That many `u64`s follow, and then the film's bytes.
    checksum_count: usize,
}

#[derive(Deserialize)]
struct StoredOptions {
    seed: u64,
    planet_number: u16,
    reverse_gravity: bool,
    unlimited_ships: bool,
    ships: u32,
    score: u32,
    fuel: Option<f32>,
    start: Option<[f32; 2]>,
}

/// The film shows nothing but entities until it is given a [`Backdrop`].
pub(super) fn read(body: &[u8]) -> Result<(Recording, Player), ReplayError> {
    let plain = inflate(body, MAX_BYTES, "it")?;
    let (recording, film) = split(&plain).ok_or_else(|| damaged("its parts cannot be read"))?;
    let player = Player::new(film.into());
    check_length(recording.inputs.len())?;
    if player.clone().count_frames()? != Some(recording.inputs.len() + 1) {
        return Err(damaged("its film and inputs are not of one length"));
    }
    Ok((recording, player))
}

/// Scripts and checksums take far more room in memory than in the file, so their counts are checked
/// before they are read.
fn split(plain: &[u8]) -> Option<(Recording, &[u8])> {
    let (_revision, _level, script_count): (u32, &str, usize) = postcard::from_bytes(plain).ok()?;
    if script_count > MAX_SCRIPTS {
        return None;
    }
    let (stored, mut rest): (Stored<'_>, _) = postcard::take_from_bytes(plain).ok()?;
    if stored.checksum_count != stored.inputs.len().div_ceil(TICKS_PER_CHECKSUM) {
        return None;
    }
    let mut checksums = vec![0; stored.checksum_count];
    for checksum in &mut checksums {
        (*checksum, rest) = postcard::take_from_bytes(rest).ok()?;
    }
    let film = postcard::from_bytes(rest).ok()?;

    let scripts = stored.scripts.into_iter();
    let recording = Recording {
        rules_revision: stored.rules_revision,
        level_text: stored.level.into(),
        scripts: scripts
            .map(|(name, text)| (name.into(), text.into()))
            .collect(),
        options: stored.options.into(),
        inputs: stored.inputs.iter().map(|&bits| Input(bits)).collect(),
        checksums,
    };
    Some((recording, film))
}

impl From<StoredOptions> for Options {
    #[allow(clippy::needless_update, reason = "later options take their defaults")]
    fn from(stored: StoredOptions) -> Self {
        Self {
            seed: stored.seed,
            planet_number: stored.planet_number,
            reverse_gravity: stored.reverse_gravity,
            unlimited_ships: stored.unlimited_ships,
            ships: stored.ships,
            score: stored.score,
            fuel: stored.fuel,
            start: stored.start,
            ..Self::default()
        }
    }
}

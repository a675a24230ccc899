//! Replays. docs/formats.md describes the file.

mod film;

use std::collections::BTreeMap;
use std::sync::Arc;

use film::Camera;
pub use film::Film;
use serde::{Deserialize, Serialize};

use crate::{Game, Input, Level, Options, Outcome, RULES_REVISION, Ticks};

const MAGIC: &[u8; 4] = b"K14R";
const FORMAT: u16 = 1;
const MAX_SCRIPTS: usize = 256;
const TICKS_PER_CHECKSUM: usize = 60;

/// A whole run that stands alone: the level with its scripts, the inputs, and a film of what they did.
#[derive(Clone, Debug)]
pub struct Replay {
    level: Level,
    stored: Arc<Stored>,
}

/// Format 1, field by field.
#[derive(Debug, Serialize, Deserialize)]
struct Stored {
    rules_revision: u32,
    level: String,
    scripts: BTreeMap<String, String>,
    #[serde(with = "StoredOptions")]
    options: Options,
    inputs: Vec<u8>,
    /// One after each second, and one at the end.
    checksums: Vec<u64>,
    film: Arc<[u8]>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Options")]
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
}

/// What simulating a replay again showed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Verdict {
    /// It plays as recorded, and ends as this game.
    Same(Game),
    /// It does not.
    #[non_exhaustive]
    Differs {
        /// The first second in which the checksum or the film differs, from 1.
        second: u32,
        /// The game at the end of that second.
        game: Game,
    },
    /// It was recorded under this other revision of the rules, so it can only be watched.
    OtherRules(u32),
}

impl Replay {
    /// The most bytes that a replay may have, packed or not: several hours of play.
    pub const MAX_BYTES: usize = 64 << 20;

    /// Plays the inputs, up to the planet's end, and records the result.
    pub fn record(level: &Level, options: Options, inputs: &[Input]) -> Self {
        let (mut game, mut camera, mut checksums) =
            (Game::new(level, options), Camera::default(), Vec::new());
        camera.shoot(&game.frame());
        for second in inputs.chunks(TICKS_PER_CHECKSUM) {
            if game.outcome() == Outcome::Flying {
                checksums.push(play(&mut game, &mut camera, second.iter().copied()));
            }
        }
        let inputs = inputs[..game.ticks().0 as usize]
            .iter()
            .map(|input| input.0)
            .collect();
        let (text, scripts, film) = (
            level.text().into(),
            level.files().clone(),
            camera.bytes.into(),
        );
        let stored = Stored {
            rules_revision: RULES_REVISION,
            level: text,
            scripts,
            options,
            inputs,
            checksums,
            film,
        };
        Self {
            level: level.clone(),
            stored: Arc::new(stored),
        }
    }

    /// The bytes of a `.k14r` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let plain = postcard::to_allocvec(&*self.stored).expect("plain data always serialises");
        let body = [
            MAGIC,
            &FORMAT.to_le_bytes()[..],
            &miniz_oxide::deflate::compress_to_vec(&plain, 7),
        ]
        .concat();
        [&body[..], &crc32fast::hash(&body).to_le_bytes()].concat()
    }

    /// Reads a `.k14r` file from this or any earlier release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let damaged = |why: &str| ReplayError::Damaged(why.into());
        if bytes.len() > Self::MAX_BYTES {
            return Err(ReplayError::TooLarge);
        }
        bytes.strip_prefix(MAGIC).ok_or(ReplayError::NotAReplay)?;
        let (body, checksum) = bytes
            .split_last_chunk()
            .filter(|(body, _)| body.len() > 6)
            .ok_or_else(|| damaged("it has been cut short"))?;
        if crc32fast::hash(body) != u32::from_le_bytes(*checksum) {
            return Err(damaged(
                "its checksum does not match, so it has been cut or altered",
            ));
        }
        let format = u16::from_le_bytes([body[4], body[5]]);
        if format > FORMAT {
            return Err(ReplayError::Newer(format));
        }
        let plain = miniz_oxide::inflate::decompress_to_vec_with_limit(&body[6..], Self::MAX_BYTES)
            .map_err(|error| match error.status {
                miniz_oxide::inflate::TINFLStatus::HasMoreOutput => ReplayError::TooLarge,
                _ => damaged("it does not unpack"),
            })?;
        let stored: Option<Stored> =
            check_claims(&plain).and_then(|()| postcard::from_bytes(&plain).ok());
        let stored = stored.ok_or_else(|| damaged("its parts cannot be read"))?;
        if Film::new(stored.film.clone()).count_frames() != Some(stored.inputs.len() + 1) {
            return Err(damaged("its film and inputs are not of one length"));
        }
        let level = Level::parse_with(&stored.level, |name| {
            stored
                .scripts
                .get(name)
                .cloned()
                .ok_or("it is not in the replay".into())
        });
        let level = level
            .map_err(|error| damaged(&format!("its level has a fault at {}", error.faults[0])))?;
        Ok(Self {
            level,
            stored: Arc::new(stored),
        })
    }

    /// The level that was played.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The options that it was played with.
    pub fn options(&self) -> Options {
        self.stored.options
    }

    /// How long it is.
    pub fn length(&self) -> Ticks {
        Ticks(self.stored.inputs.len() as u32)
    }

    /// The inputs, one a tick.
    pub fn inputs(&self) -> impl Iterator<Item = Input> + '_ {
        self.stored.inputs.iter().map(|&bits| Input(bits))
    }

    /// The frames as they were recorded, whatever the rules are now.
    pub fn film(&self) -> Film {
        Film::new(self.stored.film.clone())
    }

    /// Simulates the inputs again, and compares both the checksums and the film.
    pub fn verify(&self) -> Verdict {
        if self.stored.rules_revision != RULES_REVISION {
            return Verdict::OtherRules(self.stored.rules_revision);
        }
        let (mut game, mut camera, mut compared) =
            (Game::new(&self.level, self.options()), Camera::default(), 0);
        camera.shoot(&game.frame());
        for (second, (inputs, &recorded)) in (1..).zip(
            self.stored
                .inputs
                .chunks(TICKS_PER_CHECKSUM)
                .zip(&self.stored.checksums),
        ) {
            let checksum = play(
                &mut game,
                &mut camera,
                inputs.iter().map(|&bits| Input(bits)),
            );
            if checksum != recorded
                || self.stored.film.get(compared..camera.bytes.len())
                    != Some(&camera.bytes[compared..])
            {
                return Verdict::Differs { second, game };
            }
            compared = camera.bytes.len();
        }
        if *self.stored.film == camera.bytes[..] {
            Verdict::Same(game)
        } else {
            Verdict::Differs {
                second: self.stored.checksums.len().max(1) as u32,
                game,
            }
        }
    }
}

/// Scripts and checksums take far more room in memory than in the file, so their counts are checked before reading.
fn check_claims(plain: &[u8]) -> Option<()> {
    #[derive(Deserialize)]
    #[expect(dead_code, reason = "the first fields are only stepped over")]
    struct UpToChecksums<'a>(
        u32,
        &'a str,
        #[serde(borrow)] BTreeMap<&'a str, &'a str>,
        #[serde(with = "StoredOptions")] Options,
        &'a [u8],
        usize,
    );

    let (_revision, _level, scripts): (u32, &str, usize) = postcard::from_bytes(plain).ok()?;
    let UpToChecksums(.., inputs, checksums) =
        postcard::from_bytes((scripts <= MAX_SCRIPTS).then_some(plain)?).ok()?;
    (checksums == inputs.len().div_ceil(TICKS_PER_CHECKSUM)).then_some(())
}

/// Films the inputs, and returns the checksum after them.
fn play(game: &mut Game, camera: &mut Camera, inputs: impl Iterator<Item = Input>) -> u64 {
    for input in inputs {
        if game.outcome() == Outcome::Flying {
            game.tick(input);
            camera.shoot(&game.frame());
        }
    }
    game.checksum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn altered(change: impl FnOnce(&mut Stored)) -> (Replay, Replay) {
        let inputs = Input::parse_script("40 thrust\n20 left fire\n200 beam").unwrap();
        let [original, mut copy] = [(); 2].map(|()| {
            Replay::record(
                &Level::built_in("First Light").unwrap(),
                Options::default(),
                &inputs,
            )
        });
        change(Arc::get_mut(&mut copy.stored).unwrap());
        (original, Replay::from_bytes(&copy.to_bytes()).unwrap())
    }

    #[test]
    fn a_replay_under_other_rules_still_plays_whole_from_its_film() {
        let (original, foreign) = altered(|stored| {
            (stored.rules_revision, stored.inputs) = (99, vec![0; stored.inputs.len()])
        });
        assert!(matches!(foreign.verify(), Verdict::OtherRules(99)));
        assert!(foreign.film().count() == 261 && foreign.film().eq(original.film()));
    }

    #[test]
    fn verifying_names_the_first_second_that_differs() {
        assert!(matches!(
            altered(|stored| stored.inputs[130] = Input::THRUST.0)
                .1
                .verify(),
            Verdict::Differs { second: 3, .. }
        ));
        assert!(matches!(
            altered(|stored| stored.checksums[1] ^= 1).1.verify(),
            Verdict::Differs { second: 2, .. }
        ));
        let with_other_fuel = |stored: &mut Stored| {
            stored.film = [&stored.film[..1], &[stored.film[1] ^ 2], &stored.film[2..]]
                .concat()
                .into()
        };
        assert!(matches!(
            altered(with_other_fuel).1.verify(),
            Verdict::Differs { second: 1, .. }
        ));
    }
}

//! Replays. docs/formats.md describes the file.
//!
//! Every format has the same envelope, which is opened here: a magic number, the format's number,
//! a body, and a checksum of all three.

mod film;
mod format_1;
mod format_2;
mod limits;
mod recording;
mod take;

use std::sync::Arc;

pub use film::Film;
pub use recording::ReplayError;

use crate::game::Game;
use crate::input::Input;
use crate::level::{Contents, Level};
use crate::options::Options;
use crate::reader::{self, Draft};
use crate::rules::RULES_REVISION;
use crate::schema::LevelError;
use crate::time::Ticks;
use film::Player;
use recording::{Recording, TICKS_PER_CHECKSUM, damaged};
use take::{FILM_BYTES, Take};

const MAGIC: &[u8; 4] = b"K14R";
/// The format that is written.
const NEWEST_FORMAT: u16 = 2;

/// A whole run that stands alone: the level with its scripts, the inputs, and a film of what they
/// did. Clones share it.
#[derive(Clone, Debug)]
pub struct Replay(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    recording: Recording,
    /// A stand-in, if there is a `level_error`.
    level: Level,
    level_error: Option<LevelError>,
    /// At its start.
    film: Film,
    source: Source,
}

#[derive(Debug)]
enum Source {
    /// The file is kept as it was, since it may hold more than this release can read.
    File(Vec<u8>),
    /// The film's sections.
    Recorded(format_2::Sections),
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
    /// This release finds these faults in its level, so it can only be watched.
    LevelRefused(LevelError),
}

impl Replay {
    /// The most bytes that a replay may have, packed or not.
    pub const MAX_BYTES: usize = recording::MAX_BYTES;

    /// Plays the inputs, up to the planet's end, and records the result. It can always be read back.
    ///
    /// If every tick would not fit, the film holds each picture for a few. A run is cut short only at
    /// 24 hours, or at 10,000 entities for an hour.
    pub fn record(level: &Level, options: Options, inputs: &[Input]) -> Self {
        Self::record_within(level, options, inputs, FILM_BYTES)
    }

    fn record_within(level: &Level, options: Options, inputs: &[Input], room: usize) -> Self {
        let Take {
            sections,
            checksums,
            length,
        } = Take::new(level, options, inputs, room);
        let player = format_2::Player::new(&sections, length)
            .expect("a level and a game stay within a film's limits");
        Self(Arc::new(Parts {
            recording: Recording {
                rules_revision: RULES_REVISION,
                level_text: level.text().into(),
                scripts: level.files().clone(),
                options,
                inputs: inputs[..length.0 as usize].to_vec(),
                checksums,
            },
            level: level.clone(),
            level_error: None,
            film: Film(Player::Format2(Box::new(player))),
            source: Source::Recorded(sections),
        }))
    }

    /// The bytes of a `.k14r` file. A replay that was read from a file gives that file's.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut sections = match &self.0.source {
            Source::File(bytes) => return bytes.clone(),
            Source::Recorded(film) => film.clone(),
        };
        format_2::write_recording(&mut sections, &self.0.recording);
        let mut bytes = [MAGIC, &NEWEST_FORMAT.to_le_bytes()[..], &sections.pack()].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads a `.k14r` file from this or any earlier release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let (format, body) = open_envelope(bytes)?;
        let (recording, draft, name, player) = match format {
            0 => return Err(damaged("there is no format 0")),
            1 => {
                let (recording, mut player) = format_1::read(body)?;
                let draft = read_level(&recording);
                if let Some(contents) = &draft.contents {
                    player.backdrop = backdrop_of(contents, recording.options);
                }
                let name = player.backdrop.scenery.name.clone();
                (recording, draft, name, Player::Format1(player))
            }
            2 => {
                let sections = format_2::Sections::unpack(body)?;
                let recording = format_2::read_recording(&sections)?;
                let player = format_2::Player::new(&sections, length_of(&recording))?;
                let mut draft = read_level(&recording);
                if let Some(contents) = &mut draft.contents {
                    // A built-in planet has its theme from its chapter, and not from its text.
                    Arc::make_mut(&mut contents.scenery).theme = player.scenery.theme;
                }
                let name = player.scenery.name.clone();
                (recording, draft, name, Player::Format2(Box::new(player)))
            }
            newer => return Err(ReplayError::Newer(newer)),
        };
        let (level, level_error) = match draft.into_level() {
            Ok(level) => (level, None),
            Err(error) => (reader::stand_in(name), Some(error)),
        };
        Ok(Self(Arc::new(Parts {
            recording,
            level,
            level_error,
            film: Film(player),
            source: Source::File(bytes.into()),
        })))
    }

    /// The level that was played. If there is a [`level_error`](Self::level_error), this is a bare
    /// planet of the same name.
    pub fn level(&self) -> &Level {
        &self.0.level
    }

    /// Why this release refuses the level, if it does: it may be in a later format, for one. The
    /// film plays all the same.
    pub fn level_error(&self) -> Option<&LevelError> {
        self.0.level_error.as_ref()
    }

    /// The options that it was played with.
    pub fn options(&self) -> Options {
        self.0.recording.options
    }

    /// How long it is.
    pub fn length(&self) -> Ticks {
        length_of(&self.0.recording)
    }

    /// The inputs, one a tick.
    pub fn inputs(&self) -> impl Iterator<Item = Input> + '_ {
        self.0.recording.inputs.iter().copied()
    }

    /// The frames as they were recorded, whatever the rules are now.
    pub fn film(&self) -> Film {
        self.0.film.clone()
    }

    /// Simulates the inputs again, and compares both the checksums and the film's frames.
    pub fn verify(&self) -> Verdict {
        let recording = &self.0.recording;
        if recording.rules_revision != RULES_REVISION {
            return Verdict::OtherRules(recording.rules_revision);
        }
        if let Some(error) = self.level_error() {
            return Verdict::LevelRefused(error.clone());
        }
        let mut game = Game::new(self.level(), self.options());
        let mut film = self.film();
        let mut is_same = film.next_shows(&game.frame());
        let seconds = recording.inputs.chunks(TICKS_PER_CHECKSUM);
        for (second, (inputs, &checksum)) in (1..).zip(seconds.zip(&recording.checksums)) {
            for &input in inputs {
                game.tick(input);
                is_same = is_same && film.next_shows(&game.frame());
            }
            if !is_same || game.checksum() != checksum {
                return Verdict::Differs { second, game };
            }
        }
        // A replay with no inputs has no seconds, but it has a first frame.
        if is_same {
            Verdict::Same(game)
        } else {
            Verdict::Differs { second: 1, game }
        }
    }
}

/// The format's number and the body. Damage is found here, whatever the format.
fn open_envelope(bytes: &[u8]) -> Result<(u16, &[u8]), ReplayError> {
    if bytes.len() > Replay::MAX_BYTES {
        return Err(ReplayError::TooLarge);
    }
    let after_magic = bytes.strip_prefix(MAGIC).ok_or(ReplayError::NotAReplay)?;
    let cut_short = || damaged("it has been cut short");
    let (format, rest) = after_magic.split_first_chunk().ok_or_else(cut_short)?;
    let (body, checksum) = rest.split_last_chunk().ok_or_else(cut_short)?;
    if crc32fast::hash(&bytes[..bytes.len() - checksum.len()]) != u32::from_le_bytes(*checksum) {
        return Err(damaged(
            "its checksum does not match, so it has been cut or altered",
        ));
    }
    Ok((u16::from_le_bytes(*format), body))
}

fn length_of(recording: &Recording) -> Ticks {
    Ticks(recording.inputs.len() as u32)
}

fn read_level(recording: &Recording) -> Draft {
    reader::read(&recording.level_text, &mut |name| {
        let script = recording.scripts.get(name).cloned();
        script.ok_or_else(|| "it is not in the replay".into())
    })
}

fn backdrop_of(level: &Contents, options: Options) -> format_1::Backdrop {
    let gravity = level.world.gravity();
    format_1::Backdrop {
        scenery: level.scenery.clone(),
        rocks: level.rocks.clone(),
        gravity: if options.reverse_gravity {
            -gravity
        } else {
            gravity
        },
    }
}

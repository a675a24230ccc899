//! A film numbers kinds, happenings and the like, and lists the name that each number stands for.
//! So the numbers may differ from release to release, and a reader can tell a name that is new to
//! it.

use std::sync::LazyLock;

use super::wire::{Reader, Writer};
use crate::frame::{Happening, JointKind, OrbState, Outcome};
use crate::kind::Kind;
use crate::kinds;
use crate::sound::Sound;

/// In each list.
const MAX_NAMES: usize = 4096;

/// Stands for the playing of any sound, since a row says which in a field of its own.
pub(super) const PLAYED: Happening = Happening::Played(Sound::Beep);

/// Stored films have these names, so none may change.
const HAPPENINGS: &[(&str, Happening)] = &[
    ("fired", Happening::Fired),
    ("hit", Happening::Hit(None)),
    ("died", Happening::Died),
    ("left_atmosphere", Happening::LeftAtmosphere),
    ("activated", Happening::Activated),
    ("respawned", Happening::Respawned),
    ("restarted", Happening::Restarted),
    ("extra_ship", Happening::ExtraShip),
    ("exploded", Happening::Exploded),
    ("crumbled", Happening::Crumbled),
    ("came_loose", Happening::CameLoose),
    ("snapped", Happening::Snapped),
    ("landed", Happening::Landed),
    ("grabbed", Happening::Grabbed),
    ("released", Happening::Released),
    ("played", PLAYED),
];
const OUTCOMES: &[(&str, Outcome)] = &[
    ("flying", Outcome::Flying),
    ("won", Outcome::Won),
    ("lost", Outcome::Lost),
];
const ORB_STATES: &[(&str, OrbState)] = &[
    ("resting", OrbState::Resting),
    ("attached", OrbState::Attached),
    ("lifted", OrbState::Lifted),
];
const JOINT_KINDS: &[(&str, JointKind)] = JointKind::NAMES;

fn kind_names() -> Vec<(&'static str, Kind)> {
    kinds::ALL.iter().map(|def| (def.name, def.kind)).collect()
}

/// What each number means; `None` where this release does not know its name.
#[derive(Debug)]
pub(super) struct Numbering<T>(Vec<Option<T>>);

impl<T: Copy + PartialEq> Numbering<T> {
    /// What has no name gets a number past the end, which has no meaning.
    pub fn number(&self, value: T) -> i32 {
        let earlier = self.0.iter().take_while(|&&known| known != Some(value));
        earlier.count() as i32
    }

    pub fn meaning(&self, number: i32) -> Option<T> {
        *self.0.get(usize::try_from(number).ok()?)?
    }

    fn read(from: &mut Reader<'_>, known: &[(&str, T)]) -> Option<Self> {
        let meanings = from.take_list(MAX_NAMES, |from| {
            let name: &str = from.take()?;
            let found = known.iter().find(|(known, _)| *known == name);
            Some(found.map(|&(_, value)| value))
        });
        meanings.map(Self)
    }
}

#[derive(Debug)]
pub(super) struct Names {
    kinds: Numbering<Kind>,
    pub happenings: Numbering<Happening>,
    pub outcomes: Numbering<Outcome>,
    pub orb_states: Numbering<OrbState>,
    pub joint_kinds: Numbering<JointKind>,
    pub sounds: Numbering<Sound>,
}

/// The numbering that this release writes with.
pub(super) static OWN_NAMES: LazyLock<Names> = LazyLock::new(|| {
    let mut out = Writer::default();
    Names::write_own(&mut out);
    Names::read(&mut Reader::new(&out.bytes)).expect("what was just written can be read")
});

impl Names {
    pub fn write_own(out: &mut Writer) {
        out.put_list(kind_names(), |out, (name, _)| out.put(name));
        out.put_list(HAPPENINGS, |out, (name, _)| out.put(name));
        out.put_list(OUTCOMES, |out, (name, _)| out.put(name));
        out.put_list(ORB_STATES, |out, (name, _)| out.put(name));
        out.put_list(JOINT_KINDS, |out, (name, _)| out.put(name));
        out.put_list(Sound::NAMES, |out, (name, _)| out.put(name));
    }

    pub fn read(from: &mut Reader<'_>) -> Option<Self> {
        Some(Self {
            kinds: Numbering::read(from, &kind_names())?,
            happenings: Numbering::read(from, HAPPENINGS)?,
            outcomes: Numbering::read(from, OUTCOMES)?,
            orb_states: Numbering::read(from, ORB_STATES)?,
            joint_kinds: Numbering::read(from, JOINT_KINDS)?,
            sounds: match from.rest {
                [] => Numbering(Vec::new()),
                _ => Numbering::read(from, Sound::NAMES)?,
            },
        })
    }

    /// Built-in kinds count up from 1, and a level's own down from -1, so that a level's `crate` is
    /// never taken for a built-in one. None is 0.
    pub fn kind_number(&self, kind: Option<Kind>) -> i32 {
        match kind {
            None => 0,
            Some(Kind::Custom(index)) => -1 - i32::from(index),
            Some(built_in) => 1 + self.kinds.number(built_in),
        }
    }

    pub fn kind(&self, number: i32) -> Option<Kind> {
        let known = match number {
            0 => return None,
            1.. => self.kinds.meaning(number - 1),
            _ => u16::try_from(-1 - number).ok().map(Kind::Custom),
        };
        Some(known.unwrap_or(Kind::Unknown))
    }
}

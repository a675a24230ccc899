//! The body of a file: sections, each a tag, a length, and that many bytes of raw deflate.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::wire::{Reader, Writer};
use crate::replay::recording::{MAX_BYTES, ReplayError, damaged, inflate};

const DEFLATE_LEVEL: u8 = 7;

/// Four ASCII letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tag(pub [u8; 4]);

impl Tag {
    pub const RULES: Self = Self(*b"RULE");
    pub const LEVEL: Self = Self(*b"LEVL");
    pub const OPTIONS: Self = Self(*b"OPTS");
    pub const INPUTS: Self = Self(*b"INPT");
    pub const CHECKSUMS: Self = Self(*b"SUMS");
    pub const STRIDE: Self = Self(*b"STEP");
    pub const NAMES: Self = Self(*b"NAME");
    pub const SCENERY: Self = Self(*b"SCEN");
    pub const COUNTERS: Self = Self(*b"CNTR");
    pub const SPRITES: Self = Self(*b"SPRT");
    pub const EVENTS: Self = Self(*b"EVNT");
    pub const JOINTS: Self = Self(*b"JOIN");
    pub const ROCKS: Self = Self(*b"ROCK");
    pub const DRAWINGS: Self = Self(*b"DRAW");
    pub const WORDS: Self = Self(*b"TEXT");

    /// Any other is skipped without being unpacked.
    const KNOWN: &[Self] = &[
        Self::RULES,
        Self::LEVEL,
        Self::OPTIONS,
        Self::INPUTS,
        Self::CHECKSUMS,
        Self::STRIDE,
        Self::NAMES,
        Self::SCENERY,
        Self::COUNTERS,
        Self::SPRITES,
        Self::EVENTS,
        Self::JOINTS,
        Self::ROCKS,
        Self::DRAWINGS,
        Self::WORDS,
    ];
    /// A film with nothing to put in one of these leaves it out.
    pub const OPTIONAL: &[Self] = &[Self::DRAWINGS, Self::WORDS];

    pub fn unreadable(self) -> ReplayError {
        damaged(format!("{self} cannot be read"))
    }
}

/// As errors name it.
impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "its section {}", self.0.escape_ascii())
    }
}

/// Sections, unpacked. Clones share their bytes.
#[derive(Clone, Debug, Default)]
pub(in crate::replay) struct Sections(BTreeMap<Tag, Arc<[u8]>>);

impl Sections {
    pub fn unpack(mut body: &[u8]) -> Result<Self, ReplayError> {
        let mut sections = Self::default();
        let mut room = MAX_BYTES;
        while !body.is_empty() {
            let (tag, packed) =
                take_section(&mut body).ok_or_else(|| damaged("a section runs past its end"))?;
            if !Tag::KNOWN.contains(&tag) {
                continue;
            }
            let plain = inflate(packed, room, &tag.to_string())?;
            room -= plain.len();
            if sections.0.insert(tag, plain.into()).is_some() {
                return Err(damaged(format!("{tag} comes twice")));
            }
        }
        Ok(sections)
    }

    pub fn pack(&self) -> Vec<u8> {
        let mut body = Vec::new();
        for (tag, plain) in &self.0 {
            let packed = miniz_oxide::deflate::compress_to_vec(plain, DEFLATE_LEVEL);
            body.extend(tag.0);
            body.extend((packed.len() as u32).to_le_bytes());
            body.extend(packed);
        }
        body
    }

    pub(super) fn write(&mut self, tag: Tag, write: impl FnOnce(&mut Writer)) {
        let mut writer = Writer::default();
        write(&mut writer);
        self.0.insert(tag, writer.bytes.into());
    }

    pub(super) fn bytes(&self, tag: Tag) -> Result<&Arc<[u8]>, ReplayError> {
        let found = self.0.get(&tag);
        found.ok_or_else(|| damaged(format!("{tag} is missing")))
    }

    pub(super) fn read<'a, T>(
        &'a self,
        tag: Tag,
        read: impl FnOnce(&mut Reader<'a>) -> Option<T>,
    ) -> Result<T, ReplayError> {
        read(&mut Reader::new(self.bytes(tag)?)).ok_or_else(|| tag.unreadable())
    }
}

fn take_section<'a>(body: &mut &'a [u8]) -> Option<(Tag, &'a [u8])> {
    let (tag, rest) = body.split_first_chunk()?;
    let (length, rest) = rest.split_first_chunk()?;
    let (packed, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    *body = rest;
    Some((Tag(*tag), packed))
}

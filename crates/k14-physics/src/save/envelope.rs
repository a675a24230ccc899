//! What every version of the format is wrapped in: a version, a checksum and, as bytes, a header.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::{LoadError, require};

/// The version that is written.
const NEWEST: u32 = 1;
const MAGIC: &[u8] = b"K14P";
/// The magic, the version, the checksum and the length of the data.
const HEADER_LENGTH: usize = 4 + 4 + 4 + 8;

pub(super) struct Envelope<Data> {
    pub version: u32,
    /// CRC-32 of the version, little-endian, and then of the data.
    pub checksum: u32,
    pub data: Data,
}

pub(super) fn encode(stored: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(stored).expect("postcard writes any plain value")
}

fn checksum_of(version: u32, data: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&version.to_le_bytes());
    hasher.update(data);
    hasher.finalize()
}

/// It comes before any other check, since a later version is not damaged.
fn check_version(version: u32) -> Result<(), LoadError> {
    let newest = NEWEST;
    let is_known = (1..=newest).contains(&version);
    is_known
        .then_some(())
        .ok_or(LoadError::UnknownVersion { version, newest })
}

impl Envelope<Vec<u8>> {
    pub fn seal(stored: &impl Serialize) -> Self {
        let data = encode(stored);
        Self {
            version: NEWEST,
            checksum: checksum_of(NEWEST, &data),
            data,
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let length = (self.data.len() as u64).to_le_bytes();
        let [version, checksum] = [self.version, self.checksum].map(u32::to_le_bytes);
        [MAGIC, &version, &checksum, &length, &self.data].concat()
    }
}

impl<'a> Envelope<&'a [u8]> {
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, LoadError> {
        if !bytes.iter().zip(MAGIC).all(|(found, magic)| found == magic) {
            return Err(LoadError::NotASave);
        }
        let wrong_length = |data_length: u64| LoadError::WrongLength {
            found: bytes.len() as u64,
            expected: data_length.saturating_add(HEADER_LENGTH as u64),
        };
        let (envelope, length) = Self::read_header(bytes).ok_or(wrong_length(0))?;
        check_version(envelope.version)?;
        if envelope.data.len() as u64 != length {
            return Err(wrong_length(length));
        }
        Ok(envelope)
    }

    /// With the length that it claims for its data.
    fn read_header(bytes: &'a [u8]) -> Option<(Self, u64)> {
        let (&version, rest) = bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
        let (&checksum, rest) = rest.split_first_chunk()?;
        let (&length, data) = rest.split_first_chunk()?;
        let envelope = Self {
            version: u32::from_le_bytes(version),
            checksum: u32::from_le_bytes(checksum),
            data,
        };
        Some((envelope, u64::from_le_bytes(length)))
    }
}

impl<Data: AsRef<[u8]>> Envelope<Data> {
    /// Reads the plain value. Whether its parts agree is yet to be seen.
    pub fn open<Stored: DeserializeOwned>(&self) -> Result<Stored, LoadError> {
        const LAYOUT: &str = "its layout";
        let data = self.data.as_ref();
        check_version(self.version)?;
        if self.checksum != checksum_of(self.version, data) {
            return Err(LoadError::WrongChecksum);
        }
        let (stored, rest) =
            postcard::take_from_bytes(data).map_err(|_| LoadError::Inconsistent(LAYOUT))?;
        require(rest.is_empty(), LAYOUT)?;
        Ok(stored)
    }
}

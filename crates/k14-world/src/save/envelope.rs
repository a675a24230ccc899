//! What every version of the format is wrapped in: the magic, a version, and at the end a CRC-32 of
//! all that comes before. Both numbers are little-endian.

use super::error::{LoadError, require};
use super::format_1;

const MAGIC: &[u8] = b"K14W";
const VERSION: u32 = 1;

pub(super) fn seal(stored: &format_1::World) -> Vec<u8> {
    let data = postcard::to_allocvec(stored).expect("postcard writes any plain value");
    let mut bytes = [MAGIC, &VERSION.to_le_bytes(), &data].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// Reads the plain value. Whether its parts agree is yet to be seen.
pub(super) fn open(bytes: &[u8]) -> Result<format_1::World, LoadError> {
    const LAYOUT: &str = "its layout";
    let rest = bytes.strip_prefix(MAGIC).ok_or(LoadError::NotASave)?;
    let (&version, rest) = rest.split_first_chunk().ok_or(LoadError::Damaged)?;
    let version = u32::from_le_bytes(version);
    if version != VERSION {
        return Err(LoadError::UnknownVersion(version));
    }
    let (data, checksum) = rest.split_last_chunk().ok_or(LoadError::Damaged)?;
    if u32::from_le_bytes(*checksum) != crc32fast::hash(&bytes[..bytes.len() - checksum.len()]) {
        return Err(LoadError::Damaged);
    }
    let (stored, rest) =
        postcard::take_from_bytes(data).map_err(|_| LoadError::Inconsistent(LAYOUT))?;
    require(rest.is_empty(), LAYOUT)?;
    Ok(stored)
}

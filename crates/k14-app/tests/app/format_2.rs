//! The outside of a replay in format 2, read by docs/formats.md alone, so that tests can change its
//! sections.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec;

use crate::format_1::{seal, unseal};

const HEADER: &[u8] = b"K14R\x02\x00";

pub type Tag = [u8; 4];

/// Each section's tag and its bytes, unpacked.
pub fn unpack(file: &[u8]) -> Vec<(Tag, Vec<u8>)> {
    let mut rest = unseal(file).strip_prefix(HEADER).unwrap();
    let mut sections = Vec::new();
    while let Some((&tag, after_tag)) = rest.split_first_chunk() {
        let (&length, after_length) = after_tag.split_first_chunk().unwrap();
        let (packed, after) = after_length.split_at(u32::from_le_bytes(length) as usize);
        sections.push((tag, decompress_to_vec(packed).unwrap()));
        rest = after;
    }
    sections
}

/// It deflates less hard than the game does, so the bytes differ even if nothing else has.
pub fn pack(sections: &[(Tag, Vec<u8>)]) -> Vec<u8> {
    let mut body = HEADER.to_vec();
    for (tag, plain) in sections {
        let packed = compress_to_vec(plain, 1);
        body.extend(tag);
        body.extend((packed.len() as u32).to_le_bytes());
        body.extend(packed);
    }
    seal(&body)
}

/// The file, with one section changed.
pub fn altered(file: &[u8], tag: &Tag, change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut sections = unpack(file);
    let (_, bytes) = sections.iter_mut().find(|(it, _)| it == tag).unwrap();
    change(bytes);
    pack(&sections)
}

//! The outside of a replay in format 1, so that tests can change its inside. docs/formats.md has
//! the layout.

const HEADER: &[u8] = b"K14R\x01\x00";

/// A replay of any format without its checksum.
pub fn unseal(file: &[u8]) -> &[u8] {
    &file[..file.len() - size_of::<u32>()]
}

/// Ends a replay of any format with its checksum.
pub fn seal(body: &[u8]) -> Vec<u8> {
    [body, &crc32fast::hash(body).to_le_bytes()].concat()
}

pub fn unpack(file: &[u8]) -> Vec<u8> {
    let packed = unseal(file).strip_prefix(HEADER).unwrap();
    miniz_oxide::inflate::decompress_to_vec(packed).unwrap()
}

pub fn pack(inside: &[u8]) -> Vec<u8> {
    let packed = miniz_oxide::deflate::compress_to_vec(inside, 1);
    seal(&[HEADER, &packed].concat())
}

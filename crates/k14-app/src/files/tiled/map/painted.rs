//! Looking through a tile layer for particular tiles.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};

use super::element::Element;
use super::tileset::Tilesets;

/// The classes in `wanted`, which is by global id, whose tiles a layer has.
///
/// It unpacks no more than `budget` bytes, and takes those from it. This serves only for advice, so
/// data that is damaged, or is packed with Zstandard, counts as empty.
pub fn painted_classes<'a>(
    layer: &Element,
    wanted: &BTreeMap<u32, &'a str>,
    budget: &mut usize,
) -> BTreeSet<&'a str> {
    // XML says how it is packed on the data, and JSON on the layer.
    let data = layer.child("data").unwrap_or(layer);
    let setting = |name| data.get(name).or(layer.get(name));
    let mut found = BTreeSet::new();
    let mut see = |id| found.extend(wanted.get(&Tilesets::without_flags(id)));
    for piece in data.all("chunk").chain([data]) {
        if setting("encoding") == Some("base64") {
            let bytes = unpack(&piece.text, setting("compression"), budget);
            (bytes.as_chunks().0.iter()).for_each(|&id| see(u32::from_le_bytes(id)));
        } else {
            let listed = piece.text.split(|c: char| !c.is_ascii_digit());
            let ids = listed.chain(piece.all("tile").filter_map(|tile| tile.get("gid")));
            ids.filter_map(|id| id.parse().ok()).for_each(&mut see);
        }
    }
    found
}

fn unpack(text: &str, compression: Option<&str>, budget: &mut usize) -> Vec<u8> {
    let packed = BASE64_STANDARD.decode(text.trim()).unwrap_or_default();
    let stream: Box<dyn Read> = match compression {
        None => Box::new(&packed[..]),
        Some("zlib") => Box::new(ZlibDecoder::new(&packed[..])),
        Some("gzip") => Box::new(GzDecoder::new(&packed[..])),
        Some(_) => return Vec::new(),
    };
    let mut bytes = Vec::new();
    _ = stream.take(*budget as u64).read_to_end(&mut bytes);
    *budget -= bytes.len();
    bytes
}

//! Replays that claim more than any game has.

use k14_game::{Level, Options, Replay, ReplayError};

use crate::{LIFT, format_2};

fn varint(mut number: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
    bytes
}

/// A replay in which so many sprites rest for so many minutes.
fn claiming(sprites: usize, minutes: usize) -> Result<Replay, ReplayError> {
    let list = |count: usize, each: usize| [varint(count), vec![0; count * each]].concat();
    let rows = (0..sprites).flat_map(|id| [varint(id), vec![0]].concat());
    let entry = [vec![0], varint(sprites), rows.collect()].concat();
    let mut file = Replay::record(&Level::parse(LIFT).unwrap(), Options::default(), &[]).to_bytes();
    for (tag, bytes) in [
        (b"INPT", list(3600 * minutes, 1)),
        (b"SUMS", list(60 * minutes, 8)),
        (b"SPRT", [vec![0], varint(entry.len()), entry].concat()),
    ] {
        file = format_2::altered(&file, tag, |old| *old = bytes);
    }
    Replay::from_bytes(&file)
}

#[test]
fn a_replay_past_a_limit_is_refused_by_name() {
    assert_eq!(
        claiming(10_000, 60)
            .unwrap()
            .film()
            .next()
            .unwrap()
            .sprites
            .len(),
        10_000
    );
    for (sprites, minutes, limit) in [
        (100_000, 1, "16,000 entities"),
        (10_000, 120, "for an hour"),
        (1, 1441, "24 hours"),
    ] {
        let refusal = claiming(sprites, minutes).unwrap_err().to_string();
        assert!(refusal.contains(limit), "{refusal}");
    }
}

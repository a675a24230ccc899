//! Small changes to a file, mostly of kinds that leave its syntax whole, so that they get past the
//! parser.

use std::ops::Range;

use fastrand::Rng;

const ODD_NUMBERS: &str = "0 -0.0 1 -1 0.001 1e-7 1e-38 16 90 360 255 9999 -9999 65536 4294967295 \
                           9223372036854775807 3e38 1e999 nan -inf";
/// Bytes that are no text, a control character, and text that would steer a terminal.
const ODD_BYTES: [&[u8]; 3] = [&[0xff; 4], &[0x0f], "é\u{202e}\u{1b}".as_bytes()];

type ByteClass = fn(u8) -> bool;
const NUMBER: ByteClass = |byte| byte.is_ascii_digit() || byte == b'.';
const WORD: ByteClass = |byte| byte.is_ascii_alphabetic() || byte == b'_';
const LINE: ByteClass = |byte| byte != b'\n';

/// The whole run of a class of bytes that is at `from`, or is the next after it.
fn run_at(bytes: &[u8], from: usize, is_in: ByteClass) -> Range<usize> {
    let inside = (from..bytes.len()).find(|&at| is_in(bytes[at]));
    let inside = inside.unwrap_or(bytes.len());
    let before = (0..inside).rfind(|&at| !is_in(bytes[at]));
    let after = (inside..bytes.len()).find(|&at| !is_in(bytes[at]));
    before.map_or(0, |at| at + 1)..after.unwrap_or(bytes.len())
}

/// Makes one change, which may borrow a number, a word or a line from `donor`.
pub fn mutate(bytes: &mut Vec<u8>, donor: &[u8], rng: &mut Rng) {
    let at = rng.usize(..=bytes.len());
    let one_byte = at..bytes.len().min(at + 1);
    let some_bytes = at..bytes.len().min(at + rng.usize(1..40));
    let donor_at = rng.usize(..=donor.len());
    let own = |class| run_at(bytes, at, class);
    let donors = |class| donor[run_at(donor, donor_at, class)].to_vec();
    let odd_numbers: Vec<&str> = ODD_NUMBERS.split(' ').collect();

    let (place, new) = match rng.u8(..18) {
        0..=2 => (own(NUMBER), donors(NUMBER)),
        3..=6 => (own(NUMBER), rng.choice(odd_numbers).unwrap().into()),
        7 | 8 => (own(WORD), donors(WORD)),
        9 => (own(LINE), donors(LINE)),
        10 => (own(LINE), Vec::new()),
        11 => (at..at, bytes[some_bytes].repeat(1 << rng.u8(..12))),
        12 => (some_bytes, Vec::new()),
        13 => (at..bytes.len(), Vec::new()),
        14 => (at..at, rng.choice(ODD_BYTES).unwrap().to_vec()),
        15 => (one_byte, vec![rng.u8(..)]),
        _ => {
            let bit = 1 << rng.u8(..8);
            let flipped = bytes[one_byte.clone()].iter().map(|byte| byte ^ bit);
            (one_byte, flipped.collect())
        }
    };
    bytes.splice(place, new);
}

use k14_app::files::read_text;
use k14_game::Input;
use tempfile::tempdir;

use super::harness::{Reading, fuzz, sample, stored};
use crate::write;

/// A day.
const MAX_TICKS: usize = 24 * 60 * 60 * 60;

/// The reader's plain twin. The error is the number of the first bad line.
fn read_plainly(text: &str) -> Result<Vec<Input>, usize> {
    let text = text.to_lowercase().replace("\r\n", "\n");
    let mut inputs = Vec::new();
    for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
        let content = line.split('#').next().unwrap().replace([',', '+'], " ");
        let mut words = content.split_whitespace();
        let Some(ticks) = words.next() else { continue };
        let ticks: usize = ticks.parse().map_err(|_| number)?;
        let mut held = Input::NONE;
        for word in words {
            held = held
                | match word {
                    "left" => Input::LEFT,
                    "right" => Input::RIGHT,
                    "thrust" => Input::THRUST,
                    "fire" => Input::FIRE,
                    "beam" => Input::BEAM,
                    _ => return Err(number),
                };
        }
        if inputs.len().saturating_add(ticks) > MAX_TICKS {
            return Err(number);
        }
        inputs.extend(std::iter::repeat_n(held, ticks));
    }
    Ok(inputs)
}

#[test]
fn a_script_reads_as_its_twin_reads_it_and_is_written_back_the_same() {
    let samples = [sample("docs/guide/first-light.txt"), stored("inputs.txt")];
    let folder = tempdir().unwrap();
    fuzz(&samples, 30..=70, |bytes| {
        let text = read_text(&write(&folder, "inputs.txt", bytes)).unwrap();
        match Input::parse_script(&text) {
            Ok(inputs) => {
                // Not `assert_eq`, which would print up to a day of inputs.
                assert!(read_plainly(&text).as_ref() == Ok(&inputs));
                assert!(read_plainly(&Input::write_script(&inputs)) == Ok(inputs));
                Reading::Accepted
            }
            Err(error) => {
                assert_eq!(read_plainly(&text).err(), Some(error.line));
                assert!(!error.message.is_empty() && !error.message.contains(char::is_control));
                Reading::Refused
            }
        }
    });
}

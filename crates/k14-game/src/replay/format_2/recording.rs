//! The sections that a run can be simulated again from.

use super::sections::{Sections, Tag};
use super::wire::{Reader, Writer};
use crate::input::Input;
use crate::options::Options;
use crate::replay::limits::check_length;
use crate::replay::recording::{MAX_SCRIPTS, Recording, ReplayError, TICKS_PER_CHECKSUM};

pub(in crate::replay) fn write_recording(sections: &mut Sections, recording: &Recording) {
    sections.write(Tag::RULES, |out| out.put(recording.rules_revision));
    sections.write(Tag::LEVEL, |out| {
        out.put(&recording.level_text);
        out.put_list(&recording.scripts, |out, script| out.put(script));
    });
    sections.write(Tag::OPTIONS, |out| write_options(out, recording.options));
    sections.write(Tag::INPUTS, |out| {
        out.put_list(&recording.inputs, |out, input| out.put(input.0));
    });
    sections.write(Tag::CHECKSUMS, |out| {
        out.put_list(&recording.checksums, |out, sum| out.put(sum.to_le_bytes()));
    });
}

pub(in crate::replay) fn read_recording(sections: &Sections) -> Result<Recording, ReplayError> {
    let (level_text, scripts) = sections.read(Tag::LEVEL, |from| {
        let text = from.take()?;
        let scripts: Vec<(String, String)> = from.take_list(MAX_SCRIPTS, Reader::take)?;
        Some((text, scripts.into_iter().collect()))
    })?;
    let inputs: &[u8] = sections.read(Tag::INPUTS, Reader::take)?;
    check_length(inputs.len())?;
    let checksums = sections.read(Tag::CHECKSUMS, |from| {
        let needed = inputs.len().div_ceil(TICKS_PER_CHECKSUM);
        let checksums = from.take_list(needed, |from| from.take().map(u64::from_le_bytes))?;
        (checksums.len() == needed).then_some(checksums)
    })?;
    Ok(Recording {
        rules_revision: sections.read(Tag::RULES, Reader::take)?,
        level_text,
        scripts,
        options: sections.read(Tag::OPTIONS, read_options)?,
        inputs: inputs.iter().map(|&bits| Input(bits)).collect(),
        checksums,
    })
}

fn write_options(out: &mut Writer, options: Options) {
    let Options {
        seed,
        planet_number,
        reverse_gravity,
        unlimited_ships,
        ships,
        score,
        fuel,
        start,
    } = options;
    out.put((seed, planet_number, reverse_gravity, unlimited_ships));
    out.put((ships, score, fuel, start));
}

/// A new option goes last, and takes its default where the bytes have run out.
fn read_options(from: &mut Reader<'_>) -> Option<Options> {
    Some(Options {
        seed: from.take()?,
        planet_number: from.take()?,
        reverse_gravity: from.take()?,
        unlimited_ships: from.take()?,
        ships: from.take()?,
        score: from.take()?,
        fuel: from.take()?,
        start: from.take()?,
    })
}

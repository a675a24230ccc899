//! Reads a score into notes. Scores are part of the program, so a slip in one panics, in every test
//! that makes a mixer.

use super::instruments::Instrument;
use super::score::{Part, Score};

/// In semitones.
const OCTAVE: i32 = 12;
/// How hard a note is played, unless it is on a beat or marked.
const OFF_BEAT: f32 = 0.8;
const SOFT: f32 = 0.45;

#[derive(Clone, Copy)]
pub struct Note {
    pub instrument: &'static Instrument,
    /// Both in steps.
    pub start: u32,
    pub length: u32,
    /// In semitones, with middle C at 60.
    pub pitch: i32,
    /// From 0 to 1.
    pub force: f32,
    pub is_for_danger: bool,
}

/// The root, the third and the fifth, in semitones above some C.
type Chord = [i32; 3];

/// In the order that they start.
pub fn read(score: &Score) -> Vec<Note> {
    let mut notes = Vec::new();
    let mut start = 0;
    for section in score.sections {
        let chords: Vec<Chord> = section.chords.split_whitespace().map(chord).collect();
        for (parts, is_for_danger) in [(section.parts, false), (score.danger, true)] {
            for part in parts {
                let line = match *part {
                    Part::Melody(instrument, text) => melody(score, &chords, instrument, text),
                    Part::Figure(instrument, text) => figure(score, &chords, instrument, text),
                };
                notes.extend(line.into_iter().map(|note| Note {
                    start: start + note.start,
                    is_for_danger,
                    ..note
                }));
            }
        }
        start += score.steps_in(section);
    }
    notes.sort_by_key(|note| note.start);
    notes
}

fn note(
    score: &Score,
    instrument: &'static Instrument,
    start: u32,
    length: u32,
    pitch: i32,
) -> Note {
    let is_on_beat = (start % score.steps_a_bar).is_multiple_of(score.steps_a_beat);
    let force = if is_on_beat { 1.0 } else { OFF_BEAT };
    Note {
        instrument,
        start,
        length,
        pitch,
        force,
        is_for_danger: false,
    }
}

fn melody(
    score: &Score,
    chords: &[Chord],
    instrument: &'static Instrument,
    text: &str,
) -> Vec<Note> {
    assert_eq!(text.split('|').count(), chords.len(), "bars in {text}");
    let (mut notes, mut now, mut length) = (Vec::new(), 0, 0);
    for (bars, bar) in (1..).zip(text.split('|')) {
        for word in bar.split_whitespace() {
            let (name, given) = word.split_once(':').unwrap_or((word, ""));
            length = given.parse().unwrap_or(length);
            if name != "r" {
                let (semitones, octave) = letter(name);
                let octave: i32 = octave.parse().expect("a note has an octave");
                let pitch = semitones + OCTAVE * (octave + 1);
                notes.push(note(score, instrument, now, length, pitch));
            }
            now += length;
        }
        assert_eq!(now, bars * score.steps_a_bar, "steps in {bar}");
    }
    notes
}

fn figure(
    score: &Score,
    chords: &[Chord],
    instrument: &'static Instrument,
    text: &str,
) -> Vec<Note> {
    let signs: Vec<u8> = text.bytes().filter(|&sign| sign != b' ').collect();
    let steps = score.steps_a_bar * chords.len() as u32;
    assert!(steps.is_multiple_of(signs.len() as u32), "steps in {text}");
    // Keeping to one octave also makes each chord the inversion nearest to the last.
    let in_range = |pitch: i32| instrument.lowest + (pitch - instrument.lowest).rem_euclid(OCTAVE);
    let mut notes = Vec::new();
    for now in 0..steps {
        let chord = chords[(now / score.steps_a_bar) as usize];
        let index = now as usize % signs.len();
        let held = signs[index + 1..].iter().take_while(|&&sign| sign == b'-');
        let length = 1 + held.count() as u32;
        let at = |pitch| note(score, instrument, now, length, pitch);
        let hit = |force| Note {
            force,
            ..at(instrument.lowest)
        };
        match signs[index] {
            b'.' | b'-' => {}
            b'x' => notes.push(hit(1.0)),
            b'o' => notes.push(hit(SOFT)),
            b'#' => notes.extend(chord.map(in_range).map(at)),
            sign @ b'0'..=b'9' => {
                let (octaves, member) = ((sign - b'0') / 3, (sign - b'0') % 3);
                let rise = chord[usize::from(member)] - chord[0] + OCTAVE * i32::from(octaves);
                notes.push(at(in_range(chord[0]) + rise));
            }
            _ => panic!("a strange sign in {text}"),
        }
    }
    notes
}

fn chord(name: &str) -> Chord {
    let (root, quality) = letter(name);
    let intervals = match quality {
        "" => [0, 4, 7],
        "m" => [0, 3, 7],
        "dim" => [0, 3, 6],
        "sus4" => [0, 5, 7],
        _ => panic!("{name} is no chord"),
    };
    intervals.map(|interval| root + interval)
}

/// The semitones above C of the note that a name starts with, and the rest of the name.
fn letter(name: &str) -> (i32, &str) {
    let (letter, rest) = name.split_at(1);
    let natural = "C.D.EF.G.A.B".find(letter).expect("a note is A to G") as i32;
    match rest.split_at_checked(1) {
        Some(("#", rest)) => (natural + 1, rest),
        Some(("b", rest)) => (natural - 1, rest),
        _ => (natural, rest),
    }
}

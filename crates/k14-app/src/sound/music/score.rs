//! How a piece is written down. Time is counted in steps, the shortest note that the piece has.

use super::instruments::Instrument;

pub struct Score {
    pub beats_a_minute: f32,
    pub steps_a_beat: u32,
    pub steps_a_bar: u32,
    /// The time from a note to its echo.
    pub echo_steps: u32,
    /// Played in order, and then again.
    pub sections: &'static [Section],
    /// Figures that join every section while there is danger.
    pub danger: &'static [Part],
}

pub struct Section {
    /// One a bar, such as `C F#m Bbsus4 Ddim`.
    pub chords: &'static str,
    pub parts: &'static [Part],
}

pub enum Part {
    /// Notes and rests, with a line after each bar but the last: `C#5:12 r:4 | A4:8 B4`. The number
    /// after a colon is the length, which stays until another is given.
    Melody(&'static Instrument, &'static str),
    /// A sign for each step, repeated to fill the section. Spaces are for the eye.
    ///
    /// | Sign | Plays |
    /// |---|---|
    /// | `0` to `9` | A note of the bar's chord, counting up from its root: `3` is the octave |
    /// | `#` | The whole chord |
    /// | `x`, `o` | The instrument's lowest note, hard or softly: for drums |
    /// | `-` | The last note, held |
    /// | `.` | Nothing |
    Figure(&'static Instrument, &'static str),
}

impl Score {
    pub fn seconds_a_step(&self) -> f32 {
        60.0 / (self.beats_a_minute * self.steps_a_beat as f32)
    }

    pub fn steps_in(&self, section: &Section) -> u32 {
        self.steps_a_bar * section.chords.split_whitespace().count() as u32
    }

    pub fn steps(&self) -> u32 {
        self.sections.iter().map(|it| self.steps_in(it)).sum()
    }
}

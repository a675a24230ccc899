//! One note as it sounds: an oscillator, a filter and an envelope.

use std::f32::consts::PI;

use super::instruments::{Instrument, Wave};
use super::notation::Note;
use crate::sound::signal::{STEP, Stereo, add, noise, panned, sine, wrapped};

/// Music is made this many samples at a time. Envelopes are worked out once for each block.
pub const BLOCK: usize = 32;
pub const BLOCK_SECONDS: f32 = BLOCK as f32 * STEP;
/// A note is over once it has died away to this.
const FAINTEST: f32 = 0.004;
/// The A above middle C, as a pitch and in hertz.
const CONCERT_PITCH: (f32, f32) = (69.0, 440.0);
const VIBRATO_HERTZ: f32 = 5.2;
/// In seconds: how long vibrato takes to come in, and a drum's skin to slacken.
const VIBRATO_ONSET: f32 = 0.5;
const DROP_TIME: f32 = 0.025;
/// In hertz. Nearer to half the sample rate, the filter's tangent runs away.
const HIGHEST_CUTOFF: f32 = 16_000.0;

/// What the voices add up to.
pub struct Bus {
    pub dry: [Stereo; BLOCK],
    /// What goes to the room.
    pub wet: [f32; BLOCK],
}

pub struct Voice {
    instrument: &'static Instrument,
    pitch: f32,
    gain: f32,
    sides: Stereo,
    /// In seconds.
    held_for: f32,
    age: f32,
    /// Its envelope, at the end of the last block.
    level: f32,
    /// In turns: its own, and that of what modulates it.
    phases: [f32; 2],
    /// The two integrators of a state-variable filter.
    filter: [f32; 2],
}

impl Voice {
    /// `side` is -1 or 1 for each of a chorused pair, and otherwise 0.
    pub fn new(note: &Note, held_for: f32, side: f32) -> Self {
        let instrument = note.instrument;
        Self {
            instrument,
            pitch: note.pitch as f32 + side * instrument.chorus,
            gain: note.force * instrument.gain,
            sides: panned(1.0, instrument.pan + side),
            held_for,
            age: 0.0,
            level: 0.0,
            phases: [0.0; 2],
            filter: [0.0; 2],
        }
    }

    /// Adds a block. `brightness` multiplies its filter's cutoff. Returns whether there is more.
    pub fn play(&mut self, bus: &mut Bus, brightness: f32, rng: &mut fastrand::Rng) -> bool {
        let it = self.instrument;
        self.age += BLOCK_SECONDS;
        let fresh = (-self.age / it.decay).exp();
        let released = (-(self.age - self.held_for).max(0.0) / it.release).exp();
        let body = (it.sustain + (1.0 - it.sustain) * fresh) * released;
        let goes_on = body > FAINTEST;
        let target = f32::from(goes_on) * self.gain * body * (self.age / it.attack).min(1.0);
        let slope = (target - self.level) / BLOCK as f32;

        let turns = self.hertz() * STEP;
        let cutoff = (it.cutoff * brightness * (1.0 + it.sweep * fresh)).min(HIGHEST_CUTOFF);
        let g = (PI * cutoff * STEP).tan();
        let scale = 1.0 / (1.0 + g * (g + it.damping));
        for (dry, wet) in bus.dry.iter_mut().zip(&mut bus.wet) {
            let wave = self.oscillate(turns, fresh, rng);
            // Integrated by the trapezium rule, it is stable however fast the cutoff moves.
            let [first, second] = self.filter;
            let band = scale * (first + g * (wave - second));
            let low = second + g * band;
            self.filter = [2.0 * band - first, 2.0 * low - second];
            self.level += slope;
            let value = self.level
                * if matches!(it.wave, Wave::Noise) {
                    band
                } else {
                    low
                };
            add(dry, value, self.sides);
            *wet += value * it.echo;
        }
        goes_on
    }

    fn hertz(&self) -> f32 {
        let it = self.instrument;
        let vibrato = it.vibrato * (self.age / VIBRATO_ONSET).min(1.0);
        let bend =
            vibrato * sine(VIBRATO_HERTZ * self.age) + it.drop * (-self.age / DROP_TIME).exp();
        let (pitch, hertz) = CONCERT_PITCH;
        hertz * ((self.pitch + bend - pitch) / 12.0).exp2()
    }

    #[inline]
    fn oscillate(&mut self, turns: f32, fresh: f32, rng: &mut fastrand::Rng) -> f32 {
        let [phase, swing] = &mut self.phases;
        *phase = wrapped(*phase + turns);
        match self.instrument.wave {
            Wave::Sine => sine(*phase),
            Wave::Saw => saw(*phase, turns),
            Wave::Pulse { width } => saw(*phase, turns) - saw(wrapped(*phase + width), turns),
            Wave::Struck { ratio, depth } => {
                *swing = wrapped(*swing + ratio * turns);
                sine(*phase + depth * fresh * sine(*swing))
            }
            Wave::Noise => noise(rng),
        }
    }
}

/// A ramp whose jump is rounded off over a sample each way, since a sharp one aliases.
#[inline]
fn saw(phase: f32, turns: f32) -> f32 {
    let ramp = 2.0 * phase - 1.0;
    if phase < turns {
        ramp + (1.0 - phase / turns).powi(2)
    } else if phase > 1.0 - turns {
        ramp - (1.0 - (1.0 - phase) / turns).powi(2)
    } else {
        ramp
    }
}

use std::f32::consts::TAU;

pub const SAMPLE_RATE: u32 = 48_000;
/// The length of a sample, in seconds.
const STEP: f32 = 1.0 / SAMPLE_RATE as f32;
const MAX_VOICES: usize = 32;
/// How much louder a sound wholly to one side is there, and quieter on the other.
const PAN_DEPTH: f32 = 0.7;
/// Per second: how fast a level goes to its target, and a voice comes in. Neither then clicks.
const EASE_RATE: f32 = 45.0;
const ATTACK_RATE: f32 = 400.0;
/// A level this near its target is there, so that silence is exact.
const INAUDIBLE: f32 = 1e-4;
const NOTE_GAIN: f32 = 0.17;
/// The engine is noise under this frequency, in hertz.
const RUMBLE_CUTOFF: f32 = 260.0;
const RUMBLE_GAIN: f32 = 1.1;

const BEAM: Warble = Warble {
    gain: 0.09,
    hertz: 196.0,
    rate: 9.0,
    depth: 2.0,
};
const REFUELLING: Warble = Warble {
    gain: 0.08,
    hertz: 700.0,
    rate: 12.0,
    depth: 14.0,
};
const ALARM: Warble = Warble {
    gain: 0.08,
    hertz: 620.0,
    rate: 2.0,
    depth: 70.0,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Shot,
    EnemyShot,
    Spark,
    Explosion,
    Chime,
    Fanfare,
    /// A menu's cursor moves.
    Click,
    Choose,
    Back,
    Medal,
}

/// The sounds that go on for as long as something does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hums {
    pub engine: bool,
    pub beam: bool,
    pub refuelling: bool,
    pub alarm: bool,
}

/// A tone whose phase swings `depth` radians each way, `rate` times a second. Both frequencies are
/// whole numbers, so it repeats every second.
struct Warble {
    gain: f32,
    hertz: f32,
    rate: f32,
    depth: f32,
}

#[derive(Clone, Copy)]
enum Timbre {
    Tone,
    /// Through a low-pass filter.
    Noise,
}

/// A sound that glides from one frequency to another as it dies away.
#[derive(Clone, Copy)]
struct Voice {
    timbre: Timbre,
    from_hertz: f32,
    to_hertz: f32,
    seconds: f32,
    /// Left and right.
    gains: [f32; 2],
    /// Negative while it waits to start.
    age: f32,
    /// A tone's phase, or the filter's output.
    state: f32,
}

/// From 0 to 1, each on its way to what was last asked for.
#[derive(Default)]
struct Levels {
    engine: f32,
    beam: f32,
    refuelling: f32,
    alarm: f32,
    master: f32,
}

pub struct Mixer {
    pub hums: Hums,
    /// From 0 to 1.
    pub volume: f32,
    voices: Vec<Voice>,
    levels: Levels,
    /// The output of the engine's filter.
    rumble: f32,
    /// Samples into the present second.
    clock: u32,
    rng: fastrand::Rng,
}

impl Default for Mixer {
    fn default() -> Self {
        Self {
            hums: Hums::default(),
            volume: 1.0,
            voices: Vec::with_capacity(MAX_VOICES),
            levels: Levels::default(),
            rumble: 0.0,
            clock: 0,
            rng: fastrand::Rng::with_seed(14),
        }
    }
}

impl Cue {
    fn voices(self) -> Vec<Voice> {
        use Timbre::{Noise, Tone};
        match self {
            Self::Chime => tune(&[659.3, 987.8], 0.07, 0.3),
            Self::Fanfare => tune(
                &[392.0, 523.3, 659.3, 784.0, 659.3, 784.0, 1046.5],
                0.12,
                0.6,
            ),
            Self::Click => tune(&[880.0], 0.0, 0.05),
            Self::Choose => tune(&[659.3, 880.0], 0.05, 0.1),
            Self::Back => tune(&[659.3, 440.0], 0.05, 0.1),
            Self::Medal => tune(&[1046.5, 1318.5, 1568.0, 2093.0], 0.07, 0.7),
            Self::Shot => vec![Voice::new(Tone, [1400.0, 260.0], 0.16, 0.2)],
            Self::EnemyShot => vec![Voice::new(Tone, [520.0, 130.0], 0.22, 0.22)],
            Self::Spark => vec![Voice::new(Noise, [5000.0, 1500.0], 0.07, 0.25)],
            Self::Explosion => vec![
                Voice::new(Noise, [2200.0, 60.0], 1.2, 1.3),
                Voice::new(Tone, [110.0, 30.0], 0.5, 0.4),
            ],
        }
    }
}

/// Notes in hertz, `beat` seconds apart, that each ring for `ring` seconds.
fn tune(notes: &[f32], beat: f32, ring: f32) -> Vec<Voice> {
    let voice = |(index, &note): (u8, &f32)| Voice {
        age: -f32::from(index) * beat,
        ..Voice::new(Timbre::Tone, [note, note], ring, NOTE_GAIN)
    };
    (0..).zip(notes).map(voice).collect()
}

impl Mixer {
    /// Drops the cues that no device was there to play, which would otherwise all sound at once.
    pub(super) fn forget_cues(&mut self) {
        self.voices.clear();
    }

    /// `pan` runs from -1 on the left to 1 on the right.
    pub fn play(&mut self, cue: Cue, loudness: f32, pan: f32) {
        if !(loudness > 0.0) {
            return;
        }
        let lean = PAN_DEPTH * pan.clamp(-1.0, 1.0);
        let room = MAX_VOICES - self.voices.len();
        for mut voice in cue.voices().into_iter().take(room) {
            let [left, right] = voice.gains.map(|gain| gain * loudness);
            voice.gains = [left * (1.0 - lean), right * (1.0 + lean)];
            self.voices.push(voice);
        }
    }

    /// Fills a buffer of left and right samples.
    pub fn mix(&mut self, samples: &mut [f32]) {
        let (pairs, _) = samples.as_chunks_mut::<2>();
        for pair in pairs {
            self.ease_levels();
            let noise = 2.0 * self.rng.f32() - 1.0;
            let mut sums = [self.hum(noise); 2];
            self.voices.retain_mut(|voice| {
                let value = voice.next(noise);
                for (sum, gain) in sums.iter_mut().zip(voice.gains) {
                    *sum += value * gain;
                }
                voice.age < voice.seconds
            });
            // A soft limit: however much goes off at once, it never clips.
            *pair = sums.map(|sum| self.levels.master * sum / (1.0 + sum * sum).sqrt());
        }
    }

    fn ease_levels(&mut self) {
        let ease = |level: &mut f32, target: f32| {
            if (target - *level).abs() < INAUDIBLE {
                *level = target;
            } else {
                *level += (target - *level) * EASE_RATE * STEP;
            }
        };
        ease(&mut self.levels.engine, self.hums.engine.into());
        ease(&mut self.levels.beam, self.hums.beam.into());
        ease(&mut self.levels.refuelling, self.hums.refuelling.into());
        ease(&mut self.levels.alarm, self.hums.alarm.into());
        // Squared, the setting's steps sound about even.
        ease(&mut self.levels.master, self.volume * self.volume);
    }

    fn hum(&mut self, noise: f32) -> f32 {
        self.clock = (self.clock + 1) % SAMPLE_RATE;
        self.rumble += (noise - self.rumble) * TAU * RUMBLE_CUTOFF * STEP;
        let seconds = self.clock as f32 * STEP;
        RUMBLE_GAIN * self.levels.engine * self.rumble
            + BEAM.sample(self.levels.beam, seconds)
            + REFUELLING.sample(self.levels.refuelling, seconds)
            + ALARM.sample(self.levels.alarm, seconds)
    }
}

impl Warble {
    fn sample(&self, level: f32, seconds: f32) -> f32 {
        if level == 0.0 {
            return 0.0;
        }
        let swing = self.depth * (TAU * self.rate * seconds).sin();
        self.gain * level * (TAU * self.hertz * seconds + swing).sin()
    }
}

impl Voice {
    fn new(timbre: Timbre, [from_hertz, to_hertz]: [f32; 2], seconds: f32, gain: f32) -> Self {
        Self {
            timbre,
            from_hertz,
            to_hertz,
            seconds,
            gains: [gain; 2],
            age: 0.0,
            state: 0.0,
        }
    }

    fn next(&mut self, noise: f32) -> f32 {
        self.age += STEP;
        if self.age < 0.0 {
            return 0.0;
        }
        // Both pitch and loudness fall with the square of the part of its life that is left.
        let left = 1.0 - self.age / self.seconds;
        let hertz = self.to_hertz + (self.from_hertz - self.to_hertz) * left * left;
        let radians = TAU * STEP * hertz;
        let wave = match self.timbre {
            Timbre::Noise => {
                self.state += (noise - self.state) * radians;
                self.state
            }
            Timbre::Tone => {
                self.state = (self.state + radians) % TAU;
                // A third harmonic gives it an edge.
                self.state.sin() + 0.25 * (3.0 * self.state).sin()
            }
        };
        wave * left * left * (self.age * ATTACK_RATE).min(1.0)
    }
}

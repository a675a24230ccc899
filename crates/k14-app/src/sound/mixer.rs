use std::f32::consts::TAU;

pub const SAMPLE_RATE: u32 = 48_000;
const STEP: f32 = 1.0 / SAMPLE_RATE as f32;
const MAX_VOICES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Shot,
    EnemyShot,
    Spark,
    Explosion,
    Chime,
    Fanfare,
    Click,
}

/// The sounds that go on for as long as something does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hums {
    pub engine: bool,
    pub beam: bool,
    pub refuelling: bool,
    pub alarm: bool,
}

/// A tone, or noise through a low-pass filter, that glides from one frequency to another as it dies away.
#[derive(Clone, Copy, Default)]
struct Voice {
    is_noise: bool,
    hertz: [f32; 2],
    seconds: f32,
    gains: [f32; 2],
    /// Negative while it waits to start.
    age: f32,
    /// A tone's phase, or the filter's output.
    state: f32,
}

pub struct Mixer {
    pub hums: Hums,
    /// From 0 to 1.
    pub volume: f32,
    voices: Vec<Voice>,
    /// The four hums' loudness and then the volume, each eased so that nothing clicks.
    levels: [f32; 5],
    rumble: f32,
    /// Samples into the present second, in which every hum has a whole number of cycles.
    clock: u32,
    rng: fastrand::Rng,
}

impl Default for Mixer {
    fn default() -> Self {
        let (voices, rng) = (Vec::with_capacity(MAX_VOICES), fastrand::Rng::with_seed(14));
        Self {
            hums: Hums::default(),
            volume: 1.0,
            voices,
            levels: [0.0; 5],
            rumble: 0.0,
            clock: 0,
            rng,
        }
    }
}

impl Mixer {
    /// `pan` runs from -1 on the left to 1 on the right.
    pub fn play(&mut self, cue: Cue, loudness: f32, pan: f32) {
        let mut add = |is_noise: bool, hertz: [f32; 2], delay: f32, seconds: f32, gain: f32| {
            let gains = [-1.0, 1.0]
                .map(|side: f32| gain * loudness * (1.0 + 0.7 * side * pan.clamp(-1.0, 1.0)));
            if loudness > 0.0 && self.voices.len() < MAX_VOICES {
                self.voices.push(Voice {
                    is_noise,
                    hertz,
                    seconds,
                    gains,
                    age: -delay,
                    state: 0.0,
                });
            }
        };
        let mut tune = |notes: &[f32], beat: f32, ring: f32| {
            (0u8..)
                .zip(notes)
                .for_each(|(i, &note)| add(false, [note; 2], f32::from(i) * beat, ring, 0.17))
        };
        match cue {
            Cue::Chime => tune(&[659.3, 987.8], 0.07, 0.3),
            Cue::Fanfare => tune(
                &[392.0, 523.3, 659.3, 784.0, 659.3, 784.0, 1046.5],
                0.12,
                0.6,
            ),
            Cue::Click => tune(&[880.0], 0.0, 0.05),
            Cue::Shot => add(false, [1400.0, 260.0], 0.0, 0.16, 0.2),
            Cue::EnemyShot => add(false, [520.0, 130.0], 0.0, 0.22, 0.22),
            Cue::Spark => add(true, [5000.0, 1500.0], 0.0, 0.07, 0.25),
            Cue::Explosion => {
                add(true, [2200.0, 60.0], 0.0, 1.2, 1.3);
                add(false, [110.0, 30.0], 0.0, 0.5, 0.4);
            }
        }
    }

    /// Fills a buffer of left and right samples.
    pub fn mix(&mut self, samples: &mut [f32]) {
        let Hums {
            engine,
            beam,
            refuelling,
            alarm,
        } = self.hums;
        let targets = [
            engine.into(),
            beam.into(),
            refuelling.into(),
            alarm.into(),
            self.volume * self.volume,
        ];
        for pair in samples.as_chunks_mut::<2>().0 {
            for (level, target) in self.levels.iter_mut().zip(targets) {
                *level = if (target - *level).abs() < 1e-4 {
                    target
                } else {
                    *level + (target - *level) * 45.0 * STEP
                };
            }
            let noise = 2.0 * self.rng.f32() - 1.0;
            let mut sum = [self.hum(noise); 2];
            self.voices.retain_mut(|voice| {
                let value = voice.next(noise);
                (0..2).for_each(|side| sum[side] += value * voice.gains[side]);
                voice.age < voice.seconds
            });
            // A soft limit: however much goes off at once, it never clips.
            *pair = sum.map(|value| self.levels[4] * value / (1.0 + value * value).sqrt());
        }
    }

    fn hum(&mut self, noise: f32) -> f32 {
        self.clock = (self.clock + 1) % SAMPLE_RATE;
        self.rumble += (noise - self.rumble) * TAU * 260.0 * STEP;
        let time = self.clock as f32 * STEP;
        let wobble = |level: f32, hertz: f32, rate: f32, depth: f32| {
            if level > 0.0 {
                level * (TAU * hertz * time + depth * (TAU * rate * time).sin()).sin()
            } else {
                0.0
            }
        };
        let [engine, beam, refuelling, alarm, _] = self.levels;
        1.1 * engine * self.rumble
            + 0.09 * wobble(beam, 196.0, 9.0, 2.0)
            + 0.08 * wobble(refuelling, 700.0, 12.0, 14.0)
            + 0.08 * wobble(alarm, 620.0, 2.0, 70.0)
    }
}

impl Voice {
    fn next(&mut self, noise: f32) -> f32 {
        self.age += STEP;
        let left = 1.0 - self.age / self.seconds;
        if self.age < 0.0 {
            return 0.0;
        }
        let turn = TAU * STEP * (self.hertz[1] + (self.hertz[0] - self.hertz[1]) * left * left);
        self.state = if self.is_noise {
            self.state + (noise - self.state) * turn
        } else {
            (self.state + turn) % TAU
        };
        let wave = if self.is_noise {
            self.state
        } else {
            self.state.sin() + 0.25 * (3.0 * self.state).sin()
        };
        wave * left * left * (self.age * 400.0).min(1.0)
    }
}

//! The sounds that go on for as long as something does.

use std::f32::consts::TAU;

use super::signal::{SAMPLE_RATE, STEP, Stereo, add, ease, panned, sine};

/// The engine is noise under this frequency, in hertz.
const RUMBLE_CUTOFF: f32 = 260.0;
const RUMBLE_GAIN: f32 = 1.1;
/// The wind is noise in a band about a frequency that wanders, and rises with its strength.
const WIND_HERTZ: f32 = 450.0;
const WIND_RISE: f32 = 500.0;
const WIND_WANDER: f32 = 90.0;
const WIND_DAMPING: f32 = 0.35;
const WIND_GAIN: f32 = 0.28;
/// A door grinds: its motor's tone, and a rumble that shudders this many times a second.
const DOOR_SHUDDER: f32 = 17.0;
const DOOR_RUMBLE_GAIN: f32 = 0.6;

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
const DOOR: Warble = Warble {
    gain: 0.07,
    hertz: 123.0,
    rate: 41.0,
    depth: 2.5,
};
const DRONE: Warble = Warble {
    gain: 0.05,
    hertz: 330.0,
    rate: 55.0,
    depth: 4.0,
};

/// What is to be heard.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hums {
    pub engine: bool,
    pub beam: bool,
    pub refuelling: bool,
    pub alarm: bool,
    pub wind: Source,
    /// The nearest that is moving.
    pub door: Source,
    /// The nearest that is giving chase.
    pub drone: Source,
}

/// Where a sound seems to be.
#[derive(Clone, Copy, Debug, Default)]
pub struct Source {
    /// From 0 to 1.
    pub loudness: f32,
    /// From -1 on the left to 1 on the right.
    pub pan: f32,
}

impl Source {
    pub const HERE: Self = Self {
        loudness: 1.0,
        pan: 0.0,
    };

    pub fn keep_louder(&mut self, other: Self) {
        if other.loudness > self.loudness {
            *self = other;
        }
    }

    fn ease_to(&mut self, target: Self) {
        ease(&mut self.loudness, target.loudness);
        ease(&mut self.pan, target.pan);
    }

    fn add(self, sum: &mut Stereo, sample: impl FnOnce() -> f32) {
        if self.loudness > 0.0 {
            add(sum, sample(), panned(self.loudness, self.pan));
        }
    }
}

/// A tone whose phase swings `depth` radians each way, `rate` times a second. Both frequencies are
/// whole numbers, so it repeats every second.
struct Warble {
    gain: f32,
    hertz: f32,
    rate: f32,
    depth: f32,
}

impl Warble {
    fn sample(&self, seconds: f32) -> f32 {
        let swing = self.depth / TAU * sine(self.rate * seconds);
        self.gain * sine(self.hertz * seconds + swing)
    }
}

/// Makes the hums. Each is on its way to what was last asked for.
#[derive(Default)]
pub struct Hummer {
    engine: Source,
    beam: Source,
    refuelling: Source,
    alarm: Source,
    wind: Source,
    door: Source,
    drone: Source,
    /// The output of the engine's filter.
    rumble: f32,
    /// The band-pass and low-pass outputs of the wind's.
    gust: [f32; 2],
    /// Samples into the present second.
    clock: u32,
}

impl Hummer {
    pub fn add_next(&mut self, sum: &mut Stereo, hums: &Hums, noise: f32) {
        ease(&mut self.engine.loudness, hums.engine.into());
        ease(&mut self.beam.loudness, hums.beam.into());
        ease(&mut self.refuelling.loudness, hums.refuelling.into());
        ease(&mut self.alarm.loudness, hums.alarm.into());
        self.wind.ease_to(hums.wind);
        self.door.ease_to(hums.door);
        self.drone.ease_to(hums.drone);

        self.clock = (self.clock + 1) % SAMPLE_RATE;
        self.rumble += (noise - self.rumble) * TAU * RUMBLE_CUTOFF * STEP;
        let seconds = self.clock as f32 * STEP;
        self.engine.add(sum, || RUMBLE_GAIN * self.rumble);
        self.beam.add(sum, || BEAM.sample(seconds));
        self.refuelling.add(sum, || REFUELLING.sample(seconds));
        self.alarm.add(sum, || ALARM.sample(seconds));
        self.drone.add(sum, || DRONE.sample(seconds));
        self.door.add(sum, || {
            DOOR.sample(seconds) + DOOR_RUMBLE_GAIN * self.rumble * sine(DOOR_SHUDDER * seconds)
        });
        self.wind.add(sum, || self.blow(noise, seconds));
    }

    fn blow(&mut self, noise: f32, seconds: f32) -> f32 {
        let hertz = WIND_HERTZ + WIND_RISE * self.wind.loudness + WIND_WANDER * sine(seconds);
        let radians = TAU * hertz * STEP;
        let [band, low] = &mut self.gust;
        *low += radians * *band;
        *band += radians * (noise - *low - WIND_DAMPING * *band);
        WIND_GAIN * *band
    }
}

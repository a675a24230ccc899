//! The cues that are sounding. However many are asked for, few sound at once, and those the loudest.

use std::f32::consts::TAU;

use super::cue::{Cue, Layer, MAX_LAYERS, Timbre};
use super::signal::{STEP, Stereo, add, panned, sine, wrapped};

const MAX_SOUNDS: usize = 12;
const MAX_OF_ONE_CUE: usize = 3;
/// Room for those that have given way, and are fading.
const CAPACITY: usize = MAX_SOUNDS + 6;
/// Two of a cue that start within this many seconds are heard as one, unless the second is this many
/// times louder.
const SAME_MOMENT: f32 = 0.05;
const MUCH_LOUDER: f32 = 2.0;
/// Per second: how fast a layer comes in, and a sound gives way. Neither then clicks.
const ATTACK_RATE: f32 = 400.0;
const FADE_RATE: f32 = 60.0;
/// Metal is a tone whose phase is swung by another, at this multiple of its frequency and by this many
/// turns.
const METAL_RATIO: f32 = 2.76;
const METAL_DEPTH: f32 = 0.3;

pub struct Effects {
    sounds: Vec<Sound>,
}

struct Sound {
    cue: Cue,
    loudness: f32,
    gains: Stereo,
    age: f32,
    seconds: f32,
    /// From 1 down to 0, once it has given way to another.
    fading: Option<f32>,
    /// Each layer's phases in turns, or its filter's output.
    states: [[f32; 2]; MAX_LAYERS],
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            sounds: Vec::with_capacity(CAPACITY),
        }
    }
}

impl Effects {
    pub fn clear(&mut self) {
        self.sounds.clear();
    }

    pub fn count(&self) -> usize {
        self.sounds.len()
    }

    pub fn play(&mut self, cue: Cue, loudness: f32, pan: f32) {
        // One that has not begun can go without a click.
        (self.sounds).retain(|it| !(it.cue == cue && it.age == 0.0 && it.loudness < loudness));
        let is_masking = |it: &Sound| {
            it.cue == cue && it.age < SAME_MOMENT && loudness < MUCH_LOUDER * it.loudness
        };
        if !self.sounds.iter().any(is_masking)
            && self.sounds.len() < CAPACITY
            && self.make_room(loudness, MAX_OF_ONE_CUE, |other| other == cue)
            && self.make_room(loudness, MAX_SOUNDS, |_| true)
        {
            let ends = cue.layers().iter().map(|layer| layer.delay + layer.seconds);
            self.sounds.push(Sound {
                cue,
                loudness,
                gains: panned(loudness, pan),
                age: 0.0,
                seconds: ends.fold(0.0, f32::max),
                fading: None,
                states: Default::default(),
            });
        }
    }

    /// If there are already `most` rivals, fades the weakest. Returns false if the newcomer is weaker.
    fn make_room(&mut self, loudness: f32, most: usize, is_rival: impl Fn(Cue) -> bool) -> bool {
        let counts = |it: &Sound| it.fading.is_none() && is_rival(it.cue);
        if self.sounds.iter().filter(|it| counts(it)).count() < most {
            return true;
        }
        (self.sounds.iter_mut())
            .filter(|it| counts(it) && it.strength() <= loudness)
            .min_by(|a, b| a.strength().total_cmp(&b.strength()))
            .map(|weakest| weakest.fading = Some(1.0))
            .is_some()
    }

    pub fn add_next(&mut self, sum: &mut Stereo, noise: f32) {
        self.sounds.retain_mut(|sound| {
            add(sum, sound.next(noise), sound.gains);
            sound.age < sound.seconds && sound.fading != Some(0.0)
        });
    }
}

impl Sound {
    fn strength(&self) -> f32 {
        self.loudness * (1.0 - self.age / self.seconds)
    }

    fn next(&mut self, noise: f32) -> f32 {
        self.age += STEP;
        self.fading = self.fading.map(|it| (it - FADE_RATE * STEP).max(0.0));
        let mut sum = 0.0;
        for (layer, state) in self.cue.layers().iter().zip(&mut self.states) {
            let age = self.age - layer.delay;
            if 0.0 < age && age < layer.seconds {
                sum += sample(layer, age, state, noise);
            }
        }
        sum * self.fading.unwrap_or(1.0)
    }
}

fn sample(layer: &Layer, age: f32, [state, swing]: &mut [f32; 2], noise: f32) -> f32 {
    // Both pitch and loudness fall with the square of the part of its life that is left.
    let left = 1.0 - age / layer.seconds;
    let [from, to] = layer.hertz;
    let turns = STEP * (to + (from - to) * left * left);
    let wave = match layer.timbre {
        Timbre::Rush => {
            *state += (noise - *state) * TAU * turns;
            *state
        }
        Timbre::Tone => {
            *state = wrapped(*state + turns);
            // A third harmonic gives it an edge.
            sine(*state) + 0.25 * sine(3.0 * *state)
        }
        Timbre::Metal => {
            *state = wrapped(*state + turns);
            *swing = wrapped(*swing + METAL_RATIO * turns);
            sine(*state + METAL_DEPTH * left * sine(*swing))
        }
    };
    layer.gain * wave * left * left * (age * ATTACK_RATE).min(1.0)
}

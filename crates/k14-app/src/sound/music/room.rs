//! The cave that the music is played in: an echo that goes from side to side, and reverberation.

use crate::sound::signal::{SAMPLE_RATE, Stereo};

/// How much of an echo is left at the next.
const ECHO_FEEDBACK: f32 = 0.5;
/// In samples. They are primes, so that their repeats never fall together.
const WALLS: [usize; 4] = [2_039, 2_797, 3_571, 4_513];
const WALL_FEEDBACK: f32 = 0.8;
const REVERBERATION: f32 = 0.35;
/// The part of the way that a dulled sound follows its source in a sample: a cutoff near 3 kHz.
const DULLING: f32 = 0.33;

pub struct Room {
    echoes: [Delay; 2],
    walls: [Delay; 4],
}

/// It gives back what it was given, later and duller.
struct Delay {
    samples: Vec<f32>,
    index: usize,
    output: f32,
}

impl Room {
    pub fn new(echo_seconds: f32) -> Self {
        let echo = (echo_seconds * SAMPLE_RATE as f32) as usize;
        Self {
            echoes: [echo; 2].map(Delay::new),
            walls: WALLS.map(Delay::new),
        }
    }

    pub fn clear(&mut self) {
        for delay in self.echoes.iter_mut().chain(&mut self.walls) {
            delay.samples.fill(0.0);
            delay.output = 0.0;
        }
    }

    pub fn answer(&mut self, sound: f32) -> Stereo {
        let [left, right] = [self.echoes[0].output, self.echoes[1].output];
        // The first echo is the loudest, so the right has a share of it.
        let echo = [0.7 * left, 0.3 * left + right];
        self.echoes[0].push(sound + ECHO_FEEDBACK * right);
        self.echoes[1].push(ECHO_FEEDBACK * left);

        // Each wall hears all four through a Householder reflection, which adds no energy.
        let [a, b, c, d] = self.walls.each_ref().map(|wall| wall.output);
        let shared = 0.5 * (a + b + c + d);
        for wall in &mut self.walls {
            wall.push(sound + WALL_FEEDBACK * (wall.output - shared));
        }
        [
            echo[0] + REVERBERATION * (a - c),
            echo[1] + REVERBERATION * (b - d),
        ]
    }
}

impl Delay {
    fn new(length: usize) -> Self {
        Self {
            samples: vec![0.0; length],
            index: 0,
            output: 0.0,
        }
    }

    #[inline]
    fn push(&mut self, input: f32) {
        let oldest = std::mem::replace(&mut self.samples[self.index], input);
        self.output += DULLING * (oldest - self.output);
        self.index += 1;
        if self.index == self.samples.len() {
            self.index = 0;
        }
    }
}

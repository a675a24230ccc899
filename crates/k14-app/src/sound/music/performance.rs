//! One piece, played round and round. Notes ring on across the join, so there is no seam.

use super::notation::{Note, read};
use super::room::Room;
use super::score::Score;
use super::voice::{BLOCK, BLOCK_SECONDS, Bus, Voice};
use crate::sound::signal::Stereo;

/// No score asks for so many. A note that did would be left out.
const MAX_VOICES: usize = 64;
/// At full tension, filters open by this part.
const TENSE_BRIGHTNESS: f32 = 0.6;

pub struct Performance {
    score: &'static Score,
    notes: Vec<Note>,
    steps: u32,
    /// The next step and note to be played, and the seconds until that step.
    step: u32,
    note: usize,
    wait: f32,
    voices: Vec<Voice>,
    room: Room,
    rng: fastrand::Rng,
}

impl Performance {
    pub fn new(score: &'static Score) -> Self {
        Self {
            score,
            notes: read(score),
            steps: score.steps(),
            step: 0,
            note: 0,
            wait: 0.0,
            voices: Vec::with_capacity(MAX_VOICES),
            room: Room::new(score.echo_steps as f32 * score.seconds_a_step()),
            rng: fastrand::Rng::with_seed(14),
        }
    }

    pub fn rewind(&mut self) {
        (self.step, self.note, self.wait) = (0, 0, 0.0);
        self.voices.clear();
        self.room.clear();
    }

    /// `tension` is from 0 to 1.
    pub fn next_block(&mut self, tension: f32) -> [Stereo; BLOCK] {
        if self.wait <= 0.0 {
            self.take_step(tension);
        }
        self.wait -= BLOCK_SECONDS;
        let mut bus = Bus {
            dry: [[0.0; 2]; BLOCK],
            wet: [0.0; BLOCK],
        };
        let brightness = 1.0 + TENSE_BRIGHTNESS * tension;
        (self.voices).retain_mut(|voice| voice.play(&mut bus, brightness, &mut self.rng));
        for (dry, wet) in bus.dry.iter_mut().zip(bus.wet) {
            let [left, right] = self.room.answer(wet);
            *dry = [dry[0] + left, dry[1] + right];
        }
        bus.dry
    }

    fn take_step(&mut self, tension: f32) {
        let seconds = self.score.seconds_a_step();
        while let Some(mut note) = self.notes.get(self.note).copied()
            && note.start == self.step
        {
            self.note += 1;
            if note.is_for_danger {
                note.force *= tension;
            }
            let is_pair = note.instrument.chorus > 0.0;
            let sides: &[f32] = if is_pair { &[-1.0, 1.0] } else { &[0.0] };
            let has_room = self.voices.len() + sides.len() <= MAX_VOICES;
            debug_assert!(has_room, "too many notes at step {}", self.step);
            if note.force > 0.0 && has_room {
                let voice = |&side| Voice::new(&note, note.length as f32 * seconds, side);
                self.voices.extend(sides.iter().map(voice));
            }
        }
        self.wait += seconds;
        self.step += 1;
        if self.step == self.steps {
            (self.step, self.note) = (0, 0);
        }
    }
}

//! Cues, hums and music, summed. Nothing that the device's thread calls here allocates.

use k14_game::{Outcome, Sprite, Ticks};
use k14_geom::Vec2;

use super::cue::Cue;
use super::effects::Effects;
use super::hums::{Hummer, Hums};
use super::music::{Band, Music};
use super::signal::{add, ease, noise};

pub struct Mixer {
    pub hums: Hums,
    /// Of everything, from 0 to 1.
    pub volume: f32,
    /// The music's share of that, from 0 to 1.
    pub music_volume: f32,
    pub(crate) memory: Memory,
    effects: Effects,
    hummer: Hummer,
    band: Band,
    /// The gains on their way to the two volumes.
    level: f32,
    music_level: f32,
    rng: fastrand::Rng,
}

/// What is kept of the last frame that was heard, since some sounds are of a change.
#[derive(Default)]
pub struct Memory {
    pub tick: Ticks,
    /// Where the ship last was.
    pub ear: Option<Vec2>,
    pub health: Option<f32>,
    pub outcome: Outcome,
    /// Doors and plates in order of id, each with whether it was moving.
    pub machines: Vec<(Sprite, bool)>,
}

impl Default for Mixer {
    fn default() -> Self {
        Self {
            hums: Hums::default(),
            volume: 1.0,
            music_volume: 1.0,
            memory: Memory::default(),
            effects: Effects::default(),
            hummer: Hummer::default(),
            band: Band::default(),
            level: 0.0,
            music_level: 0.0,
            rng: fastrand::Rng::with_seed(14),
        }
    }
}

impl Mixer {
    /// Drops the cues that no device was there to play, which would otherwise all sound at once.
    pub(super) fn forget_cues(&mut self) {
        self.effects.clear();
    }

    /// `pan` runs from -1 on the left to 1 on the right.
    pub fn play(&mut self, cue: Cue, loudness: f32, pan: f32) {
        if loudness > 0.0 {
            self.effects.play(cue, loudness, pan);
        }
    }

    /// How many cues are sounding.
    pub fn cues_sounding(&self) -> usize {
        self.effects.count()
    }

    pub fn music(&self) -> Option<Music> {
        self.band.request()
    }

    /// Fades to this. `None` is a silence, after which the piece can go on from where it was.
    pub fn set_music(&mut self, music: Option<Music>) {
        self.band.ask(music);
    }

    /// Fills a buffer of left and right samples.
    pub fn mix(&mut self, samples: &mut [f32]) {
        let (pairs, _) = samples.as_chunks_mut::<2>();
        for pair in pairs {
            // Squared, a setting's steps sound about even.
            ease(&mut self.level, self.volume * self.volume);
            ease(&mut self.music_level, self.music_volume * self.music_volume);
            let noise = noise(&mut self.rng);
            let mut sum = [0.0; 2];
            self.hummer.add_next(&mut sum, &self.hums, noise);
            self.effects.add_next(&mut sum, noise);
            if self.level * self.music_level > 0.0 {
                add(&mut sum, self.music_level, self.band.next_sample());
            }
            // A soft limit: however much goes off at once, it never clips.
            *pair = sum.map(|side| self.level * side / (1.0 + side * side).sqrt());
        }
    }
}

//! Fading from one piece to another, into danger and out of it.

use super::performance::Performance;
use super::request::{Music, Piece};
use super::voice::{BLOCK, BLOCK_SECONDS};
use crate::sound::signal::{Stereo, add};

/// How long each change takes, in seconds.
const CROSS_FADE: f32 = 1.5;
const HUSHING: f32 = 0.4;
const TENSING: f32 = 2.0;
const HUSHED_GAIN: f32 = 0.4;

pub struct Band {
    request: Option<Music>,
    /// The piece that was last asked for, which outlasts a silence.
    piece: Option<Piece>,
    /// Every piece is kept ready, so that none is read or given memory while the device waits.
    stands: [Stand; Piece::ALL.len()],
    gain: f32,
    tension: f32,
    block: [Stereo; BLOCK],
    /// How much of the block has been taken.
    taken: usize,
}

struct Stand {
    piece: Piece,
    performance: Performance,
    /// From 0, where it costs nothing, to 1.
    presence: f32,
}

impl Default for Band {
    fn default() -> Self {
        Self {
            request: None,
            piece: None,
            stands: Piece::ALL.map(|piece| Stand {
                piece,
                performance: Performance::new(piece.score()),
                presence: 0.0,
            }),
            gain: 0.0,
            tension: 0.0,
            block: [[0.0; 2]; BLOCK],
            taken: BLOCK,
        }
    }
}

impl Band {
    pub fn request(&self) -> Option<Music> {
        self.request
    }

    pub fn ask(&mut self, request: Option<Music>) {
        self.request = request;
        if let Some(Music { piece, .. }) = request
            && self.piece.replace(piece) != Some(piece)
            && let Some(stand) = self.stands.iter_mut().find(|it| it.piece == piece)
            && stand.presence == 0.0
        {
            stand.performance.rewind();
        }
    }

    pub fn next_sample(&mut self) -> Stereo {
        if self.taken == BLOCK {
            self.play_block();
            self.taken = 0;
        }
        self.taken += 1;
        self.block[self.taken - 1]
    }

    fn play_block(&mut self) {
        let (gain, is_tense) = match self.request {
            Some(music) if music.is_hushed => (HUSHED_GAIN, music.is_tense),
            Some(music) => (1.0, music.is_tense),
            None => (0.0, false),
        };
        approach(&mut self.gain, gain, HUSHING);
        approach(&mut self.tension, is_tense.into(), TENSING);
        self.block = [[0.0; 2]; BLOCK];
        for stand in &mut self.stands {
            let is_wanted = self.piece == Some(stand.piece);
            approach(&mut stand.presence, is_wanted.into(), CROSS_FADE);
            // Nearly a quarter of a sine, so that two pieces in a fade are as loud as one.
            let gain = self.gain * stand.presence * (1.5 - 0.5 * stand.presence.powi(2));
            if gain > 0.0 {
                let block = stand.performance.next_block(self.tension);
                for (sum, sample) in self.block.iter_mut().zip(block) {
                    add(sum, gain, sample);
                }
            }
        }
    }
}

/// Moves a value for one block, at a rate that goes from 0 to 1 in `seconds`.
fn approach(value: &mut f32, target: f32, seconds: f32) {
    let most = BLOCK_SECONDS / seconds;
    *value = target.clamp(*value - most, *value + most);
}

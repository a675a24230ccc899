//! Playing a run again, to film it.

use super::format_2::{Recorder, Sections, Stride};
use super::limits::{LONGEST, Work};
use super::recording::TICKS_PER_CHECKSUM;
use crate::frame::Outcome;
use crate::game::Game;
use crate::input::Input;
use crate::level::Level;
use crate::options::Options;
use crate::time::Ticks;

/// What is left of a replay's 64 MiB by the largest level, its scripts and scenery, and a day's inputs.
pub(super) const FILM_BYTES: usize = 44 << 20;

pub(super) struct Take {
    pub sections: Sections,
    pub checksums: Vec<u64>,
    pub length: Ticks,
}

impl Take {
    /// A film that would have more than `room` bytes is made again, with fewer of its ticks in it.
    pub fn new(level: &Level, options: Options, inputs: &[Input], room: usize) -> Self {
        let inputs = &inputs[..inputs.len().min(LONGEST.0 as usize)];
        let mut stride = Stride::EVERY_TICK;
        loop {
            match Self::at_stride(Game::new(level, options), inputs, stride, room) {
                Ok(take) => return take,
                Err(full_at) => stride = stride.times(inputs.len().div_ceil(full_at).max(2) as u32),
            }
        }
    }

    /// Fails with the number of ticks that filled the room.
    fn at_stride(
        mut game: Game,
        inputs: &[Input],
        stride: Stride,
        room: usize,
    ) -> Result<Self, usize> {
        let mut recorder = Recorder::new(stride);
        let (mut checksums, mut work) = (Vec::new(), Work::default());
        let first = game.frame();
        recorder.record(&first);
        let mut drawings = first.drawings;
        _ = work.add(drawings.size(), 1);
        for (played, &input) in (1..).zip(inputs) {
            game.tick(input);
            let frame = game.frame();
            // The counters are a row too.
            _ = work.add(1 + frame.sprites.len() + frame.joints.len(), 1);
            if !frame.drawings.is_shared_with(&drawings) {
                drawings = frame.drawings.clone();
                _ = work.add(drawings.size(), 1);
            }
            let is_last =
                played == inputs.len() || frame.outcome != Outcome::Flying || work.is_nearly_full();
            if is_last || stride.takes(frame.tick) {
                recorder.record(&frame);
            }
            if is_last || played % TICKS_PER_CHECKSUM == 0 {
                checksums.push(game.checksum());
            }
            // A film of only its first and last frames cannot be made any smaller.
            if recorder.bytes() > room && stride.sample_at(frame.tick) > Ticks(1) {
                return Err(played);
            }
            if is_last {
                break;
            }
        }
        Ok(Self {
            sections: recorder.finish(),
            checksums,
            length: game.ticks(),
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::{Frame, Input, Level, Options, Replay, Verdict};

    #[test]
    fn a_film_that_is_too_large_is_thinned_and_still_verifies() {
        let laser = |x| format!("{{kind = 'laser', on = [{x}, 0], sweep = 20}},");
        let lasers: String = (20..36).map(laser).collect();
        let level = Level::parse(&format!(
            "format = 1\nname = 'Sweep'\ngravity = 0\nsurface = [[0, 0], [40, 0]]\n\
             entity = [{lasers} {{kind = 'ship', at = [2, 6]}}, {{kind = 'orb', on = [5, 0]}}]"
        ));
        let (level, inputs) = (level.unwrap(), [Input::LEFT; 1001]);
        let whole = Replay::record(&level, Options::default(), &inputs);
        let thin = Replay::record_within(&level, Options::default(), &inputs, 20_000);
        assert!(thin.to_bytes().len() < 20_000.min(whole.to_bytes().len()));
        let thin = Replay::from_bytes(&thin.to_bytes()).unwrap();
        assert!(matches!(thin.verify(), Verdict::Same(_)));

        let [whole, thin] = [whole, thin].map(|it| it.film().collect::<Vec<Frame>>());
        assert!(
            thin.iter()
                .map(|it| it.tick)
                .eq(whole.iter().map(|it| it.tick))
        );
        let same = whole.iter().zip(&thin).filter(|(a, b)| a == b).count();
        assert!((20..500).contains(&same), "{same}");
        assert_eq!(thin.last(), whole.last());
    }
}

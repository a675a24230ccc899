use k14_game::{Film, Replay, Ticks};

use super::controls::Nav;
use crate::draw::Stage;
use crate::sound::Mixer;

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const SKIP: Ticks = Ticks::from_seconds(2.0);

/// A replay being watched, from its film.
pub struct Theatre {
    pub replay: Replay,
    pub stage: Stage,
    pub is_paused: bool,
    film: Film,
    speed: usize,
}

impl Theatre {
    pub fn new(replay: &Replay, from: Ticks) -> Self {
        let stage = Stage::new(replay.level(), replay.options());
        let mut theatre = Self {
            replay: replay.clone(),
            stage,
            is_paused: false,
            film: replay.film(),
            speed: 2,
        };
        theatre.seek(from);
        theatre
    }

    pub fn speed(&self) -> f32 {
        SPEEDS[self.speed]
    }

    pub fn is_at_end(&self) -> bool {
        self.stage.frame().tick >= self.replay.length()
    }

    pub fn tick(&mut self, mixer: Option<&mut Mixer>) {
        match self.film.next() {
            Some(frame) => {
                mixer
                    .into_iter()
                    .for_each(|mixer| mixer.hear(&frame, self.replay.level().planet().wrap()));
                self.stage.show(frame);
            }
            None => self.is_paused = true,
        }
    }

    pub fn navigate(&mut self, nav: Nav) {
        let (now, step) = (
            self.stage.frame().tick,
            if self.is_paused { Ticks(6) } else { SKIP },
        );
        match nav {
            Nav::Left => self.seek(now - step),
            Nav::Right => self.seek(now + step),
            Nav::Up => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Nav::Down => self.speed = self.speed.saturating_sub(1),
            Nav::Choose if self.is_at_end() => *self = Self::new(&self.replay, Ticks(0)),
            Nav::Choose => self.is_paused = !self.is_paused,
            Nav::Back => {}
        }
    }

    fn seek(&mut self, tick: Ticks) {
        self.film = self.replay.film();
        self.film
            .nth(tick.min(self.replay.length()).0 as usize)
            .into_iter()
            .for_each(|frame| self.stage.cut_to(frame));
    }
}

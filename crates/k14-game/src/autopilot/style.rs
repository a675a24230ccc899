//! The ways of flying that are tried after a failure.

use std::ops::Range;

use k14_geom::{Angle, Vec2};

use crate::random::Random;
use crate::time::Ticks;

const CHANCE_OF_WAITING: f32 = 0.45;
const CHANCE_OF_LEANING: f32 = 0.4;
const CHANCE_OF_FIGHTING: f32 = 0.35;
const WAIT_SECONDS: Range<f32> = 0.3..4.5;
const STYLE_SECONDS: Range<f32> = 2.0..9.0;
const PACES: Range<f32> = 0.55..1.45;
/// In m/s.
const LEANS: Range<f32> = 0.0..1.0;

/// What the search varies after a failure, for a while.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    /// Scales its speed.
    pub pace: f32,
    pub waits_until: Ticks,
    /// Added to the wanted velocity, to take another line.
    pub lean: Vec2,
    /// Whether it stops to shoot at enemies.
    pub fights: bool,
    pub until: Ticks,
}

impl Style {
    pub const PLAIN: Self = Self {
        pace: 1.0,
        waits_until: Ticks(0),
        lean: Vec2::ZERO,
        fights: false,
        until: Ticks(0),
    };

    pub fn random(random: &mut Random, now: Ticks) -> Self {
        let sometimes = |random: &mut Random, chance: f32, range: Range<f32>| {
            if random.chance(chance) {
                random.within(range)
            } else {
                0.0
            }
        };
        let wait = sometimes(random, CHANCE_OF_WAITING, WAIT_SECONDS);
        let lean_direction = Angle::degrees(random.within(0.0..360.0)).direction();
        let lean = lean_direction * sometimes(random, CHANCE_OF_LEANING, LEANS);
        let waits_until = now + Ticks::from_seconds(wait);
        let until = waits_until + Ticks::from_seconds(random.within(STYLE_SECONDS));
        Self {
            pace: random.within(PACES),
            fights: random.chance(CHANCE_OF_FIGHTING),
            waits_until,
            lean,
            until,
        }
    }
}

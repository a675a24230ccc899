//! A smooth distortion of the whole cave, so that its shafts wind and its galleries rise and fall.

use std::ops::Range;

use k14_geom::{Angle, Vec2, vec2};

use crate::random::Random;

/// How far it moves a point sideways, and up or down, in metres.
const SWAYS: Range<f32> = 1.5..4.5;
const HEAVES: Range<f32> = 2.0..7.0;
/// Its steepest slope, which is well under that at which a crate slides.
const SLOPES: Range<f32> = 0.22..0.34;

#[derive(Clone, Copy)]
struct Wave {
    height: f32,
    /// In radians a metre.
    rate: f32,
    phase: Angle,
}

pub(super) struct Bend {
    sway: Wave,
    heave: Wave,
}

impl Wave {
    fn new(random: &mut Random, heights: Range<f32>) -> Self {
        let height = random.within(heights);
        // The slope of h sin(r x) is at most h r.
        Self {
            height,
            rate: random.within(SLOPES) / height,
            phase: Angle::FULL_TURN * random.unit(),
        }
    }

    fn at(self, place: f32) -> f32 {
        let (sine, _) = (self.phase + Angle::radians(self.rate * place)).sin_cos();
        self.height * sine
    }
}

impl Bend {
    pub fn new(random: &mut Random) -> Self {
        Self {
            sway: Wave::new(random, SWAYS),
            heave: Wave::new(random, HEAVES),
        }
    }

    /// It is one shear after another, so no two points ever meet.
    pub fn apply(&self, point: Vec2) -> Vec2 {
        let x = point.x + self.sway.at(point.y);
        vec2(x, point.y + self.heave.at(x))
    }
}

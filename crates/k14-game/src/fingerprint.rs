//! The digest that release 1 filed ghosts under, so a stored level's must never change: whatever a
//! later format adds is digested only where a level uses it.

use k14_geom::{Angle, Vec2};

use crate::kind::Kind;
use crate::kinds::{self, laser::Timing};
use crate::level::{Level, Placement};
use crate::random::{digest, float_bits, vector_bits};
use crate::schema::Format;
use crate::time::Ticks;

/// A level's own kinds are numbered from here, after the built-in ones.
const FIRST_CUSTOM_CODE: u32 = 64;
/// Every entity's digest has a laser's timing in it. Other kinds have this.
const NO_TIMING: Timing = Timing {
    on_for: Ticks(1),
    off_for: Ticks(0),
    delay: Ticks(0),
    sweep: Angle::ZERO,
    sweep_time: Ticks(1),
};

impl Level {
    /// A digest of all that affects play. Renaming or recolouring the level leaves it the same, but any
    /// edit to the text of a script or of its kind does not. [`identity`](Self::identity) sees past those.
    pub fn fingerprint(&self) -> u64 {
        let planet = self.planet();
        let mut words = Vec::new();
        for chain in planet.rocks().iter().chain([planet.ground()]) {
            words.extend(chain.points().iter().copied().flat_map(vector_bits));
        }
        words.extend([self.gravity(), self.fuel(), planet.bounds().max.y].map(float_bits));
        for placement in self.entities() {
            add_placement(&mut words, placement);
        }
        words.extend(self.kinds().iter().map(|kind| kind.fingerprint));
        digest(words)
    }
}

fn add_placement(words: &mut Vec<u32>, placement: &Placement) {
    let timing = timing_of(placement);
    if let Some(outline) = &placement.outline {
        words.extend(outline.points().iter().copied().flat_map(vector_bits));
    }
    let vectors = [
        placement.pose.position,
        placement.pose.rotation.x_axis(),
        placement.slide,
        Vec2::X * timing.sweep.to_radians(),
    ];
    words.extend(vectors.into_iter().flat_map(vector_bits));
    add_times(words, timing);
    words.push(code_of(placement.kind));
    let texts = format!("{}{:?}", placement.link, placement.parameters);
    words.push(crc32fast::hash(texts.as_bytes()));

    add_later_numbers(words, placement);
}

pub(crate) fn add_timing_and_numbers(words: &mut Vec<u32>, placement: &Placement) {
    let timing = timing_of(placement);
    words.push(float_bits(timing.sweep.to_radians()));
    add_times(words, timing);
    add_later_numbers(words, placement);
}

fn timing_of(placement: &Placement) -> Timing {
    match placement.kind {
        Kind::Laser => Timing::of(placement),
        _ => NO_TIMING,
    }
}

fn add_times(words: &mut Vec<u32>, timing: Timing) {
    let times = [
        timing.on_for,
        timing.off_for,
        timing.delay,
        timing.sweep_time,
    ];
    words.extend(times.map(|ticks| ticks.0));
}

fn add_later_numbers(words: &mut Vec<u32>, placement: &Placement) {
    let numbers = kinds::def_of(placement.kind).map_or(&[][..], |def| def.numbers);
    for number in numbers.iter().filter(|it| it.key.since > Format::ONE) {
        if let Some(value) = number.of(placement) {
            words.push(crc32fast::hash(number.key.name.as_bytes()));
            words.push(float_bits(value));
        }
    }
}

pub(crate) fn code_of(kind: Kind) -> u32 {
    match kind {
        Kind::Custom(index) => FIRST_CUSTOM_CODE + u32::from(index),
        _ => kinds::ALL.iter().take_while(|def| def.kind != kind).count() as u32,
    }
}

//! The digest that release 1 filed ghosts under, so a stored level's must never change: whatever a
//! later format adds is digested only where a level uses it.

use k14_geom::{Angle, Vec2};

use crate::blueprint::{Motion, Named};
use crate::kind::Kind;
use crate::kinds::{self, laser::Timing};
use crate::level::{Level, Placement};
use crate::patrol::Patrol;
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
        add_blueprint(&mut words, self);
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

/// What format 2 adds that affects play. A level that uses none of it adds nothing.
pub(crate) fn add_blueprint(words: &mut Vec<u32>, level: &Level) {
    let (blueprint, scenery) = (level.blueprint(), level.scenery());
    let mut add = |name: &str, numbers: &[f32], more: &[u32]| {
        words.push(crc32fast::hash(name.as_bytes()));
        words.extend(
            numbers
                .iter()
                .copied()
                .map(float_bits)
                .chain(more.iter().copied()),
        );
    };
    let halves = |sum: u64| [sum as u32, (sum >> 32) as u32];
    for stone in &blueprint.stones {
        let numbers = [
            stone.origin.x,
            stone.origin.y,
            stone.density,
            stone.is_brittle.into(),
        ];
        add("stone", &numbers, &halves(of_ring(stone.outline.points())));
        match &stone.motion {
            Motion::Terrain(_) => {}
            Motion::Loose => add("loose", &[], &[]),
            Motion::Driven { patrol, spin } => {
                add("driven", &[spin.to_radians()], &words_of(patrol))
            }
        }
    }
    for (index, placement) in (0..).zip(level.entities()) {
        if let Some(patrol) = &placement.patrol {
            add("patrol", &[], &[&[index][..], &words_of(patrol)].concat());
        }
        if let Some(support) = placement.support {
            add("support", &[], &[index, support.stone.into()]);
        }
    }
    for joint in &blueprint.joints {
        let [at, to] = joint.anchors;
        let numbers = [at.x, at.y, to.x, to.y, joint.axis.x, joint.axis.y];
        let ends = joint
            .ends
            .map(|end| end.map_or([0; 2], code_of_named))
            .concat();
        add(joint.kind.name(), &numbers, &ends);
        let options = [
            ("limits", joint.limits),
            ("motor", joint.motor.map(|it| [it.speed, it.strength])),
            ("frequency", joint.frequency.map(|it| [it, 0.0])),
            ("breaks", joint.breaks.map(|it| [it, 0.0])),
        ];
        for (name, numbers) in options {
            if let Some(numbers) = numbers {
                add(name, &numbers, &[]);
            }
        }
    }
    for wind in &scenery.winds {
        let [low, high] = halves(of_ring(wind.outline.points()));
        add(
            "wind",
            &wind.push.to_array(),
            &[low, high, wind.on_for.0, wind.off_for.0, wind.delay.0],
        );
    }
    if let Some(reach) = scenery.dark {
        add("dark", &[reach], &[]);
    }
    // Only a script can tell one id from another, and a door's is digested with the door.
    let is_door =
        |named| matches!(named, Named::Entity(index) if level.placement(index).kind == Kind::Door);
    for (id, &named) in blueprint
        .ids
        .iter()
        .filter(|&(_, &it)| !level.kinds().is_empty() && !is_door(it))
    {
        add(id, &[], &code_of_named(named));
    }
}

fn words_of(patrol: &Patrol) -> Vec<u32> {
    let stops = patrol
        .stops
        .iter()
        .flat_map(|&(offset, _)| vector_bits(offset));
    stops
        .chain([float_bits(patrol.speed), patrol.pause.0, patrol.delay.0])
        .collect()
}

fn code_of_named(named: Named) -> [u32; 2] {
    match named {
        Named::PlainRock(_) => [0, 0],
        Named::Stone(index) => [1, index.into()],
        Named::Entity(index) => [2, index.into()],
        Named::Joint(index) => [3, index.into()],
    }
}

/// The same from whichever corner it starts. Rings that are compared must wind the same way.
pub(crate) fn of_ring(points: &[Vec2]) -> u64 {
    let first = (0..points.len()).min_by_key(|&index| vector_bits(points[index]));
    let (before, after) = points.split_at(first.unwrap_or(0));
    digest(after.iter().chain(before).copied().flat_map(vector_bits))
}

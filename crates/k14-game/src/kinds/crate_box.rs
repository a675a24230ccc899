//! A loose box, for the beam to carry. (`crate` cannot name a module.)

use k14_geom::{Vec2, vec2};

use super::def::{KindDef, NumberKey, Placing, block};
use crate::blueprint::loose;
use crate::kind::{Kind, category};
use crate::schema::Format;

const SIZE: Vec2 = vec2(1.0, 1.0);

pub(super) const MASS: NumberKey =
    NumberKey::new("mass", Format::TWO, 0.01..=1e4).with_default(1.0);

pub(super) const DEF: KindDef = KindDef {
    placing: Placing::standing(SIZE),
    most_per_square_metre: Some(4),
    numbers: &[MASS],
    body: |placement| loose(block(SIZE, category::LOOSE)).mass(MASS.value(placement)),
    scripts_may_create: true,
    crowd_reach: Some(0.7),
    ..KindDef::new(Kind::Crate, "crate", Format::TWO)
};

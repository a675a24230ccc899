//! A shot. [`Context::fire`](crate::Context::fire) makes its body from the caller's `Projectile`.
//!
//! Appearance: `active` if anything but the ship fired it.

use super::def::{KindDef, Placing};
use crate::kind::Kind;
use crate::schema::Format;

pub(super) const DEF: KindDef = KindDef {
    placing: Placing::Never,
    crowd_reach: Some(0.2),
    ..KindDef::new(Kind::Bullet, "bullet", Format::ONE)
};

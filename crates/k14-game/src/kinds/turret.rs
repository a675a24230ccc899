//! A gun that fires at the ship while it can see it.
//!
//! Appearance: `active` while it sees the ship; `aim` is its barrel; `glow` rises to each shot.

use k14_geom::{Angle, Vec2, vec2};
use k14_world::{Collision, Projectile};

use super::def::{KindDef, NumberKey, Placing, block, cone_above};
use super::sensing::{is_clear, is_crushing, is_shot_by_ship};
use crate::behaviour::{Behaviour, Context};
use crate::kind::{Kind, category};
use crate::schema::Format;
use crate::time::Ticks;

const SIZE: Vec2 = vec2(1.2, 0.7);
const FIELD_OF_VIEW: Angle = Angle::degrees(160.0);

/// No part of the ship is farther than this from its centre, in metres.
const SHIP_REACH: f32 = 1.0;
/// How long it watches the ship before each shot, the first included.
const WARNING: Ticks = Ticks::from_seconds(1.0);

/// In m/s.
const BULLET_SPEED: f32 = 8.5;
const BULLET_LIFE: Ticks = Ticks::from_seconds(4.0);
const POINTS: u32 = 750;

/// In metres, and in seconds.
const RANGE: NumberKey = NumberKey::new("range", Format::TWO, 0.5..=100.0).with_default(14.0);
const EVERY: NumberKey = NumberKey::new("every", Format::TWO, 0.1..=3600.0).with_default(2.0);

pub(super) const DEF: KindDef = KindDef {
    placing: Placing::standing(SIZE),
    body: |_| block(SIZE, category::ENEMY),
    numbers: &[RANGE, EVERY],
    behaviour: |placement| {
        Box::new(Turret {
            range: RANGE.value(placement),
            reload: Ticks::from_seconds(EVERY.value(placement)),
            fires_at: Ticks(0),
        })
    },
    scripts_may_create: true,
    coverage: |placement| cone_above(placement, FIELD_OF_VIEW, RANGE.value(placement)),
    ..KindDef::new(Kind::Turret, "turret", Format::ONE)
};

#[derive(Clone, Debug)]
struct Turret {
    range: f32,
    reload: Ticks,
    /// When it will fire if it keeps the ship in sight; zero before its first step.
    fires_at: Ticks,
}

/// The way to the ship, if it is in view with no rock between.
fn sight(cx: &mut Context<'_>, range: f32) -> Option<Vec2> {
    // Most turrets are nowhere near the ship, and this spares them the peek.
    if cx.offset_to(cx.ship()?)?.length() >= range + SHIP_REACH {
        return None;
    }
    let (here, up) = (cx.pose().position, cx.pose().rotation.angle());
    let seen = cx.peek_for(category::SHIP, here, up, FIELD_OF_VIEW, range);
    let offset = seen.ok()?.first()?.offset;
    is_clear(cx, here, offset).then_some(offset)
}

fn destroy(cx: &mut Context<'_>) {
    cx.score(POINTS);
    cx.kill(cx.id());
}

impl Behaviour for Turret {
    fn step(&mut self, cx: &mut Context<'_>) {
        if cx.was_blasted() {
            return destroy(cx);
        }
        let now = cx.now();
        let is_silenced = cx.signals().silent_until().is_ahead(now);
        let target = if is_silenced {
            None
        } else {
            sight(cx, self.range)
        };
        if target.is_none() || self.fires_at == Ticks(0) {
            self.fires_at = self.fires_at.max(now + WARNING);
        }
        let warning_left = (self.fires_at - now).min(WARNING);
        cx.appearance().active = target.is_some();
        cx.appearance().glow = 1.0 - warning_left.seconds() / WARNING.seconds();

        let Some(offset) = target else { return };
        let heading = Angle::of(-offset.perp());
        cx.appearance().aim = (heading - cx.pose().rotation.angle()).normalized();
        if now >= self.fires_at {
            let life = BULLET_LIFE.max(Ticks::from_seconds(2.0 * self.range / BULLET_SPEED));
            _ = cx.fire(Projectile::new(heading, BULLET_SPEED), life);
            self.fires_at = now + self.reload;
        }
    }

    fn hit_entity(&mut self, cx: &mut Context<'_>, hit: &Collision) {
        if is_shot_by_ship(cx, hit) || is_crushing(cx, hit) {
            destroy(cx);
        }
    }
}

use k14_geom::{Angle, Vec2};
use k14_world::{Collision, Projectile};

use super::{is_shot_by_ship, signal};
use crate::{Behaviour, Context, Ticks, category};

const FIELD_OF_VIEW: Angle = Angle::degrees(160.0);
const RANGE: f32 = 14.0;
/// How long it watches the ship before each shot, the first included.
const WARNING: Ticks = Ticks::from_seconds(1.0);
const RELOAD: Ticks = Ticks::from_seconds(2.0);
const BULLET_SPEED: f32 = 8.5;
const BULLET_LIFE: Ticks = Ticks::from_seconds(4.0);
const POINTS: u32 = 750;

#[derive(Clone, Debug, Default)]
pub(super) struct Turret {
    /// When it will fire if it keeps the ship in sight.
    fires_at: Ticks,
}

/// The way to the ship, if it is in view with no rock between.
fn sight(cx: &mut Context<'_>) -> Option<Vec2> {
    let pose = cx.pose();
    // Most turrets are nowhere near the ship, and this spares them the peek.
    cx.offset_to(cx.ship()?)
        .filter(|offset| offset.length() < RANGE + 1.0)?;
    let ship = *cx
        .peek_for(
            category::SHIP,
            pose.position,
            pose.rotation.angle(),
            FIELD_OF_VIEW,
            RANGE,
        )
        .ok()?
        .first()?;
    cx.raycast(
        pose.position,
        pose.position + ship.offset,
        category::TERRAIN,
    )
    .is_none()
    .then_some(ship.offset)
}

impl Behaviour for Turret {
    fn step(&mut self, cx: &mut Context<'_>) {
        let is_silenced = (cx.now().0 as f32) < cx.signal(signal::SILENT_UNTIL);
        let target = if is_silenced { None } else { sight(cx) };
        if target.is_none() || self.fires_at == Ticks(0) {
            self.fires_at = self.fires_at.max(cx.now() + WARNING);
        }
        (cx.appearance().active, cx.appearance().glow) = (
            target.is_some(),
            1.0 - (self.fires_at - cx.now()).min(WARNING).seconds(),
        );
        let Some(offset) = target else { return };
        let heading = Angle::of(-offset.perp());
        cx.appearance().aim = (heading - cx.pose().rotation.angle()).normalized();
        if cx.now() >= self.fires_at {
            _ = cx.fire(Projectile::new(heading, BULLET_SPEED), BULLET_LIFE);
            self.fires_at = cx.now() + RELOAD;
        }
    }

    fn hit_entity(&mut self, cx: &mut Context<'_>, hit: &Collision) {
        if is_shot_by_ship(cx, hit) {
            cx.score(POINTS);
            cx.kill(cx.id());
        }
    }
}

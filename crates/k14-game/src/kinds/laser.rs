//! A beam that destroys the ship, turrets and drones, and lights barrels. It may pulse and sweep.
//!
//! Appearance: `active` while it is on; `line` is the beam, shown faintly as a warning before it
//! comes on; `glow` rises through the warning; `aim` is how far it has swept.

use k14_geom::{Angle, Segment, Vec2, vec2};
use k14_world::World;

use super::def::{KindDef, NumberKey, Placing, block, cone_above};
use crate::behaviour::{Behaviour, Context};
use crate::kind::{Kind, category};
use crate::level::Placement;
use crate::schema::Format;
use crate::time::Ticks;

const SIZE: Vec2 = vec2(0.6, 0.5);
/// In metres.
const REACH: f32 = 40.0;
/// How long it flickers before it comes on.
const WARNING: Ticks = Ticks::from_seconds(0.6);
const DEFAULT_SWEEP_TIME: Ticks = Ticks::from_seconds(6.0);

const ON_FOR: NumberKey = NumberKey::new("on_for", Format::ONE, 0.02..=3600.0);
const OFF_FOR: NumberKey = NumberKey::new("off_for", Format::ONE, 0.0..=3600.0);
const DELAY: NumberKey = NumberKey::new("delay", Format::ONE, 0.0..=3600.0);
const SWEEP: NumberKey = NumberKey::new("sweep", Format::ONE, -360.0..=360.0);
const SWEEP_TIME: NumberKey = NumberKey::new("sweep_time", Format::ONE, 0.1..=3600.0);

pub(super) const DEF: KindDef = KindDef {
    placing: Placing::standing(SIZE),
    // Each one's beam is tested against all the others in a heap.
    most_per_square_metre: Some(32),
    numbers: &[ON_FOR, OFF_FOR, DELAY, SWEEP, SWEEP_TIME],
    body: |_| block(SIZE, category::ENEMY),
    behaviour: |placement| Box::new(Laser(Timing::of(placement))),
    scripts_may_create: true,
    barrier,
    coverage: |placement| {
        let sweep = SWEEP.of(placement).unwrap_or(0.0);
        cone_above(placement, Angle::degrees(sweep.abs()), REACH)
    },
    ..KindDef::new(Kind::Laser, "laser", Format::ONE)
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Timing {
    pub on_for: Ticks,
    /// Zero for a laser that is always on.
    pub off_for: Ticks,
    /// When a pulse begins.
    pub delay: Ticks,
    /// From one end of its swing to the other.
    pub sweep: Angle,
    /// There and back. Never zero.
    pub sweep_time: Ticks,
}

impl Timing {
    pub fn of(placement: &Placement) -> Self {
        let time = |key: NumberKey| key.of(placement).map(Ticks::from_seconds);
        let (on_for, off_for) = (time(ON_FOR), time(OFF_FOR));
        Self {
            // Either half of a pulse, given alone, serves for both.
            on_for: on_for.or(off_for).unwrap_or(Ticks(1)),
            off_for: off_for.or(on_for).unwrap_or(Ticks(0)),
            delay: time(DELAY).unwrap_or_default(),
            sweep: Angle::degrees(SWEEP.of(placement).unwrap_or(0.0)),
            sweep_time: time(SWEEP_TIME).unwrap_or(DEFAULT_SWEEP_TIME),
        }
    }

    /// How long until the beam comes on; `None` if it is on.
    fn wait(&self, now: Ticks) -> Option<Ticks> {
        let cycle = (self.on_for + self.off_for).0.max(1);
        let phase = (i64::from(now.0) - i64::from(self.delay.0)).rem_euclid(cycle.into()) as u32;
        let is_on = self.off_for == Ticks(0) || phase < self.on_for.0;
        (!is_on).then_some(Ticks(cycle - phase))
    }

    /// The beam swings as a sine, through half the sweep to each side of the laser's up.
    fn aim(&self, now: Ticks) -> Angle {
        let part = (now.0 % self.sweep_time.0) as f32 / self.sweep_time.0 as f32;
        let (sine, _) = (Angle::FULL_TURN * part).sin_cos();
        self.sweep * (0.5 * sine)
    }
}

impl Placement {
    /// For a laser, the two ends of its sweep as unit vectors in the world.
    pub fn sweep_limits(&self) -> [Vec2; 2] {
        let sweep = Timing::of(self).sweep;
        [-0.5, 0.5].map(|side| self.pose.rotation.apply((sweep * side).direction().perp()))
    }
}

/// The beam of a laser that neither pulses nor sweeps.
fn barrier(placement: &Placement, world: &World) -> Option<Segment> {
    let timing = Timing::of(placement);
    if timing.off_for != Ticks(0) || timing.sweep != Angle::ZERO {
        return None;
    }
    let from = placement.pose.position;
    let end = from + placement.pose.rotation.y_axis() * REACH;
    let hit = world.raycast(from, end, category::TERRAIN);
    Some(Segment::new(from, hit.map_or(end, |hit| hit.point)))
}

#[derive(Clone, Debug)]
struct Laser(Timing);

impl Behaviour for Laser {
    fn step(&mut self, cx: &mut Context<'_>) {
        let wait = self.0.wait(cx.now());
        let aim = self.0.aim(cx.now());
        let appearance = cx.appearance();
        appearance.aim = aim;
        appearance.active = wait.is_none();
        appearance.glow = wait.map_or(1.0, |wait| (WARNING - wait).seconds() / WARNING.seconds());
        appearance.line = Vec2::ZERO;
        if wait.is_some_and(|wait| wait > WARNING) {
            return;
        }

        let pose = cx.pose();
        let end = pose.position + pose.rotation.apply(aim.direction().perp()) * REACH;
        let stopped_by = category::TERRAIN | category::SHIP | category::ENEMY;
        let hit = cx.raycast(pose.position, end, stopped_by);
        cx.appearance().line = hit.map_or(end, |hit| hit.point) - pose.position;
        if wait.is_none()
            && let Some(struck) = hit.and_then(|hit| hit.target.entity())
        {
            match cx.kind_of(struck) {
                Some(Kind::Ship | Kind::Turret | Kind::Drone) => cx.kill(struck),
                Some(Kind::Barrel) => cx.ignite(struck),
                _ => {}
            }
        }
    }
}

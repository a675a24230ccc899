use k14_geom::{Angle, Vec2};

use crate::level::LaserTiming;
use crate::{Behaviour, Context, Kind, Ticks, category};

pub(crate) const REACH: f32 = 40.0;
/// How long it flickers before it comes on.
const WARNING: Ticks = Ticks::from_seconds(0.6);

#[derive(Clone, Debug)]
pub(super) struct Laser(pub LaserTiming);

impl Behaviour for Laser {
    fn step(&mut self, cx: &mut Context<'_>) {
        let LaserTiming {
            on_for,
            off_for,
            delay,
            sweep,
            sweep_time,
        } = self.0;
        let cycle = (on_for + off_for).0.max(1);
        let phase = Ticks(
            ((u64::from(cx.now().0) + u64::from(cycle - delay.0 % cycle)) % u64::from(cycle))
                as u32,
        );
        let (is_on, until_on) = (off_for == Ticks(0) || phase < on_for, Ticks(cycle) - phase);
        let aim = sweep
            * (0.5
                * (Angle::FULL_TURN * ((cx.now().0 % sweep_time.0) as f32 / sweep_time.0 as f32))
                    .sin_cos()
                    .0);
        (
            cx.appearance().aim,
            cx.appearance().active,
            cx.appearance().line,
        ) = (aim, is_on, Vec2::ZERO);
        cx.appearance().glow = if is_on {
            1.0
        } else {
            (WARNING - until_on).seconds() / WARNING.seconds()
        };
        if !is_on && until_on > WARNING {
            return;
        }
        let pose = cx.pose();
        let end = pose.position + pose.rotation.apply(aim.direction().perp()) * REACH;
        let hit = cx.raycast(
            pose.position,
            end,
            category::TERRAIN | category::SHIP | category::ENEMY,
        );
        cx.appearance().line = hit.map_or(end, |hit| hit.point) - pose.position;
        let victim = hit
            .and_then(|hit| hit.target.entity())
            .filter(|&id| matches!(cx.kind_of(id), Some(Kind::Ship | Kind::Turret)));
        if let Some(victim) = victim.filter(|_| is_on) {
            cx.kill(victim);
        }
    }
}

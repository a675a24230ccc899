//! The body of a rock that is loose or moves. A level makes these from its `[[rock]]` tables.

use k14_geom::{Angle, Vec2};

use super::def::{KindDef, Placing};
use crate::behaviour::{Behaviour, Context};
use crate::blueprint::{Motion, StoneDef};
use crate::kind::Kind;
use crate::patrol::Patrol;
use crate::schema::Format;
use crate::time::{TICK, Ticks};

/// A smaller change of velocity, in m/s, is only rounding.
const LEAST_JOLT: f32 = 0.1;

pub(super) const DEF: KindDef = KindDef {
    placing: Placing::Never,
    // One that moves is never thinned, and a loose one reaches as far as its outline.
    crowd_reach: None,
    ..KindDef::new(Kind::Rock, "rock", Format::TWO)
};

pub(crate) fn behaviour_of(stone: &StoneDef) -> Box<dyn Behaviour> {
    match &stone.motion {
        Motion::Driven { patrol, spin } => Box::new(MovingRock {
            home: stone.origin,
            patrol: patrol.clone(),
            spin: *spin,
            age: Ticks(0),
        }),
        _ => Box::new(super::def::Inert),
    }
}

#[derive(Clone, Debug)]
struct MovingRock {
    home: Vec2,
    patrol: Patrol,
    /// In a second.
    spin: Angle,
    age: Ticks,
}

impl Behaviour for MovingRock {
    /// Steering for the exact pose each tick keeps rounding from building up.
    fn step(&mut self, cx: &mut Context<'_>) {
        if cx.scene.state.actors[cx.index].is_taken_over {
            return;
        }
        let before = self.patrol.offset_after(self.age);
        self.age = self.age + Ticks(1);
        let after = self.patrol.offset_after(self.age);
        let velocity = if after == before {
            Vec2::ZERO
        } else {
            cx.offset(cx.pose().position, self.home + after) / TICK
        };
        let (id, change) = (cx.id(), velocity - cx.velocity());
        if change.length() > LEAST_JOLT {
            cx.scene.state.jolt_load_of(id, change);
        }
        _ = cx.set_velocity(velocity);
        if self.spin != Angle::ZERO {
            let turned = f64::from(self.spin.to_degrees()) * f64::from(self.age.0) / 60.0 % 360.0;
            let behind = Angle::degrees(turned as f32) - cx.pose().rotation.angle();
            _ = cx.set_spin(behind.normalized().to_radians() / TICK);
        }
    }
}

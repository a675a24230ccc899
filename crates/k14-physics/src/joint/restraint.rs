//! A joint at one instant, as the rows that an impact must not disturb.

use k14_geom::{Vec2, Wrap};
use smallvec::SmallVec;

use super::drive::JointDrive;
use super::instance::Joint;
use crate::body::Body;

/// A joint this near a limit is at it, in metres or radians.
const AT_LIMIT: f32 = 0.01;

/// One way in which two bodies are held. Its speed is `direction · (vB - vA) + armB ωB - armA ωA`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Restraint {
    pub direction: Vec2,
    pub arms: [f32; 2],
    /// The least and the greatest impulse that it can give.
    pub bounds: [f32; 2],
    /// The most that a motor may be driving it at.
    pub motor_speed: f32,
}

impl Joint {
    /// Its rigid parts, the limits that it is at, and its motors, each with what it can bear in `dt`.
    /// A spring gives nothing at one instant.
    pub(crate) fn restraints(
        &self,
        bodies: [&Body; 2],
        wrap: Wrap,
        dt: f32,
    ) -> SmallVec<[Restraint; 3]> {
        let (freedoms, frame) = (self.kind.freedoms(), self.frame(bodies, wrap));
        let state = self.state(bodies, wrap);
        let [pull, twist] =
            [self.fixing.breaking_force, self.fixing.breaking_torque].map(|it| it * dt);
        let reach = [frame.anchors.a + frame.gap(), frame.anchors.b];
        let along = |direction: Vec2, bounds| Restraint {
            direction,
            arms: reach.map(|arm| arm.perp_dot(direction)),
            bounds,
            motor_speed: 0.0,
        };
        let speed_of = |drive: JointDrive| drive.motor.map_or(0.0, |it| it.speed.abs());
        let mut rows = SmallVec::new();
        if freedoms.is_pinned && freedoms.axis.is_none() {
            rows.extend([Vec2::X, Vec2::Y].map(|axis| along(axis, [-pull, pull])));
        } else {
            if freedoms.is_pinned {
                rows.push(along(state.axis.perp(), [-pull, pull]));
            }
            let bounds = bounds_of(freedoms.sliding, state.translation, pull, dt);
            rows.push(Restraint {
                motor_speed: speed_of(freedoms.sliding),
                ..along(state.axis, bounds)
            });
        }
        rows.push(Restraint {
            direction: Vec2::ZERO,
            arms: [1.0; 2],
            motor_speed: speed_of(freedoms.turning),
            bounds: if freedoms.is_square {
                [-twist, twist]
            } else {
                bounds_of(freedoms.turning, state.angle.to_radians(), twist, dt)
            },
        });
        rows.retain(|row: &mut Restraint| row.bounds != [0.0; 2]);
        rows
    }
}

fn bounds_of(drive: JointDrive, position: f32, strength: f32, dt: f32) -> [f32; 2] {
    let motor = drive
        .motor
        .map_or(0.0, |it| k14_geom::lesser(it.max_effort * dt, strength));
    let is_at = drive.limits.map_or([false; 2], |it| {
        [
            position > it.greatest - AT_LIMIT,
            position < it.least + AT_LIMIT,
        ]
    });
    let [down, up] = is_at.map(|is_at| if is_at { strength } else { motor });
    [-down, up]
}

//! The hinge, which Box2D calls a revolute joint. Two rows pin the anchors together, and a third,
//! on the angle, has the drive.

use k14_geom::{Angle, Vec2};

use crate::body::Body;
use crate::constraint::{Ends, InverseMasses, Substep};
use crate::error::Error;
use crate::joint::block::{
    Block, BlockBatch, BlockForces, DriveLanes, Layout, Push, RowLanes, Solving,
};
use crate::joint::drive::{JointDrive, Names};
use crate::joint::frame::JointFrame;
use crate::joint::spring::SprungMass;
use crate::joint::traits::{Freedoms, Kind};
use crate::settings::Settings;
use crate::simd::*;

/// Pins two bodies together at a point, and lets them turn about it: a door, an elbow, an axle.
///
/// Its angle is the second body's less the first's, anticlockwise from the
/// [reference](crate::JointDef::reference_angle). It counts whole turns, so limits and a spring may
/// reach past a half turn, or many.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HingeJoint {
    pub(crate) drive: JointDrive,
}

impl HingeJoint {
    /// One that turns freely.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps its angle from `least` to `greatest`.
    pub fn limits(self, least: Angle, greatest: Angle) -> Self {
        let drive = self
            .drive
            .with_limits(least.to_radians(), greatest.to_radians());
        Self { drive }
    }

    /// Turns it at `speed` in rad/s, with at most `max_torque` in newton metres, which may be
    /// infinite. A speed of zero makes it stiff, as friction does.
    pub fn motor(self, speed: f32, max_torque: f32) -> Self {
        let drive = self.drive.with_motor(speed, max_torque);
        Self { drive }
    }

    /// Draws it towards the angle `rest`, swinging `hertz` times a second about the hinge whatever
    /// the masses. A damping ratio of 0 swings for ever, and 1 settles without overshoot.
    pub fn spring(self, rest: Angle, hertz: f32, damping_ratio: f32) -> Self {
        let drive = self
            .drive
            .with_spring(rest.to_radians(), hertz, damping_ratio);
        Self { drive }
    }

    /// Takes its limits away.
    pub fn without_limits(mut self) -> Self {
        self.drive.limits = None;
        self
    }

    /// Takes its motor away.
    pub fn without_motor(mut self) -> Self {
        self.drive.motor = None;
        self
    }

    /// Takes its spring away.
    pub fn without_spring(mut self) -> Self {
        self.drive.spring = None;
        self
    }

    /// Its limits, spring and motor, in radians.
    pub fn drive(&self) -> JointDrive {
        self.drive
    }
}

impl Kind for HingeJoint {
    type Forces = BlockForces;
    type Batch = BlockBatch<Hinges>;

    fn check(&self, _settings: &Settings) -> Result<(), Error> {
        self.drive.check(&Names::TURNING)
    }

    fn freedoms(&self) -> Freedoms {
        Freedoms {
            turning: self.drive,
            is_pinned: true,
            ..Freedoms::default()
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Hinges {
    /// Whether any has a drive. This only skips work that would change nothing.
    is_driven: Flag,
    pin: [RowLanes; 2],
    drive: DriveLanes,
}

impl Block for Hinges {
    type Kind = HingeJoint;

    #[inline(always)]
    fn clear(&mut self) {
        if std::mem::take(&mut self.is_driven.0) {
            self.drive = DriveLanes::default();
        }
    }

    #[inline(always)]
    fn bytes_in_use(&self) -> usize {
        size_of::<Self>() - usize::from(!self.is_driven.0) * size_of::<DriveLanes>()
    }

    #[inline(always)]
    fn load(&mut self, lane: usize, joint: &HingeJoint, frame: &JointFrame<'_>, substep: &Substep) {
        if !joint.drive.is_empty() {
            self.is_driven.0 = true;
            self.drive
                .load(lane, &joint.drive, || sprung_inertia(frame), frame, substep);
        }
    }

    #[inline(always)]
    fn aim<S: Simd>(&mut self, layout: &Layout<'_, S>, masses: &InverseMasses) {
        let simd = layout.simd;
        let [x, y] = layout.pin();
        let x = x.to_lanes(simd, masses);
        let y = y.given(simd, &x, masses).to_lanes(simd, masses);
        if self.is_driven.0 {
            let turn = layout
                .turn()
                .given(simd, &x, masses)
                .given(simd, &y, masses);
            self.drive.row = turn.at(layout.angle).to_lanes(simd, masses);
        }
        self.pin = [x, y];
    }

    #[inline(always)]
    fn push<S: Simd>(&mut self, solving: &Solving<'_, S>) -> Push<S> {
        let pin = solving.lock(&self.pin[0]) + solving.lock(&self.pin[1]);
        if !self.is_driven.0 {
            return pin;
        }
        let impulse = self.drive.impulse(solving, &solving.free);
        pin + self.drive.row.push(solving.simd, impulse)
    }

    #[inline(always)]
    fn motor_impulse(&self, lane: usize) -> f32 {
        if self.is_driven.0 {
            self.drive.motor_impulse[lane]
        } else {
            0.0
        }
    }
}

/// A spring's frequency is for each body's inertia about its anchor, `I + m r²`, as if the pin were
/// fixed. A pin that can move gives way, which makes the angle easier to change.
fn sprung_inertia(frame: &JointFrame<'_>) -> SprungMass {
    let (Ends { a, b }, arms) = (frame.bodies, frame.anchors);
    let about_anchor = |body: &Body, arm: Vec2| {
        let swung = body.inverse_mass + body.inverse_inertia * arm.length_squared();
        if swung > 0.0 {
            body.inverse_inertia * (body.inverse_mass / swung)
        } else {
            0.0
        }
    };
    let pinned = about_anchor(a, arms.a) + about_anchor(b, arms.b);

    // The angle's true mobility is the determinant of all three rows' couplings over that of the
    // pin's. Expanded, each is a sum of terms that cannot cancel.
    let linear = f64::from(a.inverse_mass + b.inverse_mass);
    let [turn_a, turn_b] = [a, b].map(|body| f64::from(body.inverse_inertia));
    let squared = |arm: Vec2| f64::from(arm.length_squared());
    let crossed = f64::from(arms.a.perp_dot(arms.b));
    let of_all = linear * (linear * (turn_a + turn_b) + turn_a * turn_b * squared(arms.a - arms.b));
    let of_pin = linear * (linear + turn_a * squared(arms.a) + turn_b * squared(arms.b))
        + turn_a * turn_b * crossed * crossed;
    let whirl = |body: &Body, arm: Vec2| {
        body.angular_velocity.abs() * f32::from(body.is_dynamic() && arm != Vec2::ZERO)
    };
    SprungMass {
        whirl: k14_geom::greater(whirl(a, arms.a), whirl(b, arms.b)),
        ..SprungMass::new(pinned, (of_all / of_pin) as f32, frame)
    }
}

use k14_geom::{Angle, Pose, Rotation, Vec2};

use crate::Error;
use crate::arena::Key;
use crate::error::{check_finite, check_not_negative, check_positive, check_vector};

/// Names a body. It goes stale when the body is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId(pub(crate) Key);

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BodyKind {
    /// Nothing.
    Static,
    /// Its velocity alone. It pushes dynamic bodies and is never pushed.
    Kinematic,
    /// Gravity, forces, contacts and joints.
    Dynamic,
}

/// A body to add. Units are metres, kilograms, seconds and radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyDef {
    kind: BodyKind,
    pose: Pose,
    velocity: Vec2,
    spin: f32,
    traits: Traits,
}

/// What a body keeps from its definition.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Traits {
    pub gravity_scale: f32,
    pub linear_damping: f32,
    pub angular_damping: f32,
    pub mass: Option<f32>,
    pub fixed_rotation: bool,
    pub is_bullet: bool,
    pub ignored: Option<BodyId>,
    pub user_data: u64,
}

impl BodyDef {
    /// A body at rest at a position or a [`Pose`].
    pub fn new(kind: BodyKind, pose: impl Into<Pose>) -> Self {
        let traits = Traits {
            gravity_scale: 1.0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            mass: None,
            fixed_rotation: false,
            is_bullet: false,
            ignored: None,
            user_data: 0,
        };
        Self {
            kind,
            pose: pose.into(),
            velocity: Vec2::ZERO,
            spin: 0.0,
            traits,
        }
    }

    /// Sets the velocity of the centre of mass.
    pub fn velocity(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// Sets the angular velocity, anticlockwise.
    pub fn angular_velocity(self, spin: f32) -> Self {
        Self { spin, ..self }
    }

    /// Sets how much of the world's gravity it feels.
    pub fn gravity_scale(mut self, scale: f32) -> Self {
        self.traits.gravity_scale = scale;
        self
    }

    /// Sets the rates, per second, at which it loses velocity and angular velocity.
    pub fn damping(mut self, linear: f32, angular: f32) -> Self {
        (self.traits.linear_damping, self.traits.angular_damping) = (linear, angular);
        self
    }

    /// Fixes the mass, which otherwise comes from the colliders' densities, or is 1 if they have no area.
    pub fn mass(mut self, mass: f32) -> Self {
        self.traits.mass = Some(mass);
        self
    }

    /// Stops contacts, joints and torques from turning it.
    pub fn fixed_rotation(mut self) -> Self {
        self.traits.fixed_rotation = true;
        self
    }

    /// Sweeps it against everything, other bullets included. Other fast bodies are swept against static and kinematic
    /// ones only.
    pub fn bullet(mut self) -> Self {
        self.traits.is_bullet = true;
        self
    }

    /// Lets it pass through one other body, such as the gun that fired it.
    pub fn ignoring(mut self, body: BodyId) -> Self {
        self.traits.ignored = Some(body);
        self
    }

    /// Attaches a number of yours, which comes back in events and query results.
    pub fn user_data(mut self, user_data: u64) -> Self {
        self.traits.user_data = user_data;
        self
    }

    pub(crate) fn build(self) -> Result<Body, Error> {
        let Self {
            kind,
            pose,
            velocity,
            spin,
            traits,
        } = self;
        check_pose(pose)?;
        check_vector("velocity", velocity)?;
        check_finite("angular velocity", spin)?;
        check_finite("gravity scale", traits.gravity_scale)?;
        check_not_negative("linear damping", traits.linear_damping)?;
        check_not_negative("angular damping", traits.angular_damping)?;
        check_positive("mass", traits.mass.unwrap_or(1.0))?;
        if kind == BodyKind::Static && (velocity != Vec2::ZERO || spin != 0.0) {
            return Err(Error::StaticBody);
        }
        Ok(Body {
            center: pose.position,
            rotation: pose.rotation,
            velocity,
            spin,
            kind,
            is_disturbed: false,
            is_flying: false,
            next_sleeper: None,
            local_center: Vec2::ZERO,
            inverse_mass: 0.0,
            inverse_inertia: 0.0,
            reach: 0.0,
            thickness: 0.0,
            slack: 0.0,
            still_for: 0.0,
            force: Vec2::ZERO,
            torque: 0.0,
            first_collider: None,
            joint_count: 0,
            traits,
        })
    }
}

pub(crate) fn check_pose(pose: Pose) -> Result<(), Error> {
    let length = pose.rotation.x_axis().length();
    check_vector("position", pose.position)?;
    crate::error::check("angle", length, (length - 1.0).abs() < 0.01, "finite")
}

/// A body, as [`Simulation::body`](crate::Simulation::body) shows it.
#[derive(Clone, Copy, Debug)]
#[repr(C)] // What contacts read comes first, in one cache line.
pub struct Body {
    pub(crate) center: Vec2,
    pub(crate) rotation: Rotation,
    pub(crate) velocity: Vec2,
    pub(crate) spin: f32,
    pub(crate) kind: BodyKind,
    /// Edited since the last step in a way that its contacts must hear of.
    pub(crate) is_disturbed: bool,
    /// A bullet so fast that sweeps alone handle its contacts.
    pub(crate) is_flying: bool,
    /// While asleep, the next body in the ring of those that fell asleep together.
    pub(crate) next_sleeper: Option<u32>,
    pub(crate) local_center: Vec2,
    pub(crate) inverse_mass: f32,
    pub(crate) inverse_inertia: f32,
    /// From the centre of mass to the farthest point.
    pub(crate) reach: f32,
    /// The inner radius of its thinnest part. Moving less than half of this, it cannot pass through anything.
    pub(crate) thickness: f32,
    /// How much farther any point may move before a part could leave its broadphase box.
    pub(crate) slack: f32,
    pub(crate) still_for: f32,
    pub(crate) force: Vec2,
    pub(crate) torque: f32,
    pub(crate) first_collider: Option<u32>,
    pub(crate) joint_count: u32,
    pub(crate) traits: Traits,
}

impl Body {
    /// What moves it.
    pub fn kind(&self) -> BodyKind {
        self.kind
    }

    /// Where its origin is, and how it is turned.
    #[inline]
    pub fn pose(&self) -> Pose {
        Pose::new(
            self.center - self.rotation.apply(self.local_center),
            self.rotation,
        )
    }

    /// Where its origin is.
    pub fn position(&self) -> Vec2 {
        self.pose().position
    }

    /// How it is turned, from -180° to 180°.
    pub fn angle(&self) -> Angle {
        self.rotation.angle()
    }

    /// Where its centre of mass is. This is the point that is kept in range in a world that wraps.
    pub fn center_of_mass(&self) -> Vec2 {
        self.center
    }

    /// The velocity of its centre of mass.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// Its angular velocity in rad/s, anticlockwise.
    pub fn angular_velocity(&self) -> f32 {
        self.spin
    }

    /// Its mass; infinite unless it is dynamic.
    pub fn mass(&self) -> f32 {
        1.0 / self.inverse_mass
    }

    /// Its moment of inertia about its centre of mass; infinite if nothing can turn it.
    pub fn inertia(&self) -> f32 {
        1.0 / self.inverse_inertia
    }

    /// Whether it has come to rest and is not being simulated.
    #[inline]
    pub fn is_asleep(&self) -> bool {
        self.next_sleeper.is_some()
    }

    /// The number given to [`BodyDef::user_data`].
    pub fn user_data(&self) -> u64 {
        self.traits.user_data
    }

    #[inline]
    pub(crate) fn center_pose(&self) -> Pose {
        Pose::new(self.center, self.rotation)
    }

    #[inline]
    pub(crate) fn is_dynamic(&self) -> bool {
        self.kind == BodyKind::Dynamic
    }

    #[inline]
    pub(crate) fn is_moving(&self) -> bool {
        match self.kind {
            BodyKind::Static => false,
            BodyKind::Kinematic => self.velocity != Vec2::ZERO || self.spin != 0.0,
            BodyKind::Dynamic => !self.is_asleep(),
        }
    }

    #[inline]
    pub(crate) fn note_flight(&mut self, dt: f32) {
        let is_bullet = self.traits.is_bullet && self.is_dynamic();
        self.is_flying = is_bullet && self.velocity.length() * dt > 0.5 * self.thickness;
    }
}

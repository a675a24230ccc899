//! The definition from which a body is made.

use k14_geom::{Aabb, Pose, Vec2};

use super::id::BodyId;
use super::properties::{FixedAmount, FixedPoint, Properties};
use super::state::{Body, BodyKind, Excuse, Upset};
use crate::error::{Error, check, check_finite, check_pose, check_vector};
use crate::pace::Refinement;

/// A body to add. Units are metres, kilograms, seconds and radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyDef {
    kind: BodyKind,
    pose: Pose,
    velocity: Vec2,
    angular_velocity: f32,
    is_asleep: bool,
    properties: Properties,
}

impl BodyDef {
    /// A body at rest at a position or a [`Pose`].
    pub fn new(kind: BodyKind, pose: impl Into<Pose>) -> Self {
        Self {
            kind,
            pose: pose.into(),
            velocity: Vec2::ZERO,
            angular_velocity: 0.0,
            is_asleep: false,
            properties: Properties::DEFAULT,
        }
    }

    /// Sets the velocity of the centre of mass.
    pub fn velocity(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// Sets the angular velocity, anticlockwise.
    pub fn angular_velocity(self, angular_velocity: f32) -> Self {
        Self {
            angular_velocity,
            ..self
        }
    }

    /// Sets how much of the world's gravity it feels.
    pub fn gravity_scale(mut self, scale: f32) -> Self {
        self.properties.gravity_scale = scale;
        self
    }

    /// Sets the rates, per second, at which it loses velocity and angular velocity.
    pub fn damping(mut self, linear: f32, angular: f32) -> Self {
        self.properties.linear_damping = linear;
        self.properties.angular_damping = angular;
        self
    }

    /// Fixes the mass, which otherwise comes from the colliders' densities, or is 1 if they have no
    /// area.
    pub fn mass(mut self, mass: f32) -> Self {
        self.properties.mass = FixedAmount::new(Some(mass));
        self
    }

    /// Fixes the moment of inertia about the centre of mass, in kg·m². Otherwise the mass is spread
    /// as the colliders' densities say.
    pub fn inertia(mut self, inertia: f32) -> Self {
        self.properties.inertia = FixedAmount::new(Some(inertia));
        self
    }

    /// Fixes the centre of mass, in the body's frame: low down, say, so that a car does not roll
    /// over. Unless [`inertia`](Self::inertia) is fixed too, that is the colliders' about this
    /// point.
    pub fn local_center_of_mass(mut self, center: Vec2) -> Self {
        self.properties.center = FixedPoint::new(Some(center));
        self
    }

    /// Stops contacts, joints and torques from turning it.
    pub fn fixed_rotation(mut self) -> Self {
        self.properties.fixed_rotation = true;
        self
    }

    /// Lets it turn more than 90° in a step though it is not round, as a rotor or a cog may need
    /// to. Its corners can then pass through thin things.
    pub fn fast_rotation(mut self) -> Self {
        self.properties.fast_rotation = true;
        self
    }

    /// Sweeps it against everything, other bullets included. Other fast bodies are swept against
    /// static and kinematic ones only.
    pub fn bullet(mut self) -> Self {
        self.properties.is_bullet = true;
        self
    }

    /// Lets it pass through one other body, such as the gun that fired it.
    pub fn ignoring(mut self, body: BodyId) -> Self {
        self.properties.ignored = Some(body);
        self
    }

    /// Makes it asleep, so that it costs nothing, and does not fall, until it is disturbed. It must
    /// have no velocity. One that is not dynamic, or may not sleep, is made awake all the same.
    ///
    /// Until the next step it can be given colliders, properties, and joints to things that do not
    /// move, and sleeps on. It then wakes as any sleeper does, together with all that it touches or
    /// is joined to.
    pub fn asleep(self) -> Self {
        Self {
            is_asleep: true,
            ..self
        }
    }

    /// Keeps it awake however still it is, and with it all that it touches or is joined to.
    pub fn never_sleeping(mut self) -> Self {
        self.properties.can_sleep = false;
        self
    }

    /// Attaches a number of yours, which comes back in events and query results.
    pub fn user_data(mut self, user_data: u64) -> Self {
        self.properties.user_data = user_data;
        self
    }

    pub(crate) fn is_asleep(&self) -> bool {
        self.is_asleep
    }

    /// The body, awake, with no colliders and its mass yet to be worked out.
    pub(crate) fn build(self) -> Result<Body, Error> {
        let Self {
            kind,
            pose,
            velocity,
            angular_velocity,
            is_asleep,
            properties,
        } = self;
        check_pose(pose)?;
        check_vector("velocity", velocity)?;
        check_finite("angular velocity", angular_velocity)?;
        properties.check()?;
        if kind == BodyKind::Static && (velocity != Vec2::ZERO || angular_velocity != 0.0) {
            return Err(Error::StaticBody);
        }
        if is_asleep {
            for (name, value) in [
                ("velocity", velocity.x),
                ("velocity", velocity.y),
                ("angular velocity", angular_velocity),
            ] {
                check(name, value, value == 0.0, "0 for a body that is asleep")?;
            }
        }
        Ok(Body {
            center: pose.position,
            rotation: pose.rotation,
            velocity,
            angular_velocity,
            kind,
            is_edited: false,
            is_fast_bullet: false,
            is_compound: false,
            refinement: Refinement::NONE,
            strain: 0.0,
            energy_credit: 0.0,
            excuse: Excuse::default(),
            is_asleep: false,
            upset: Upset::None,
            was_put_to_sleep: false,
            next_sleeper: 0,
            local_center: Vec2::ZERO,
            inverse_mass: 0.0,
            inverse_inertia: 0.0,
            max_extent: 0.0,
            core_extent: 0.0,
            min_extent: 0.0,
            room: Aabb::EMPTY,
            sleep_time: 0.0,
            force: Vec2::ZERO,
            torque: 0.0,
            first_collider: None,
            joint_count: 0,
            properties,
        })
    }
}

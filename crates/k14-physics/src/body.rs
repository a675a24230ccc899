//! Rigid bodies: their definitions, and their state.

use k14_geom::{Aabb, Angle, Pose, Rotation, Vec2, lesser};

use crate::arena::Key;
use crate::error::{
    Error, check_finite, check_not_negative, check_pose, check_positive, check_vector,
};
use crate::extents::Extents;
use crate::pace::Refinement;

/// A body that goes farther than this part of its [`Body::min_extent`] in a step is fast: it could
/// get so deep into something that a contact would push it out on the wrong side.
pub(crate) const FAST_TRAVEL: f32 = 0.5;
/// A fat box has a margin of this part of its body's extent, and at most this many metres.
const MARGIN_PER_EXTENT: f32 = 0.25;
const MAX_MARGIN: f32 = 0.1;

/// Names a body. It goes stale when the body is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId(pub(crate) Key);

impl BodyId {
    /// The id as a number, to keep in a script, a file or a message.
    pub const fn to_bits(self) -> u64 {
        let Self(key) = self;
        key.to_bits()
    }

    /// The id that [`to_bits`](Self::to_bits) made a number of. Any number is safe to use: one
    /// that names no body is a stale id.
    pub const fn from_bits(bits: u64) -> Self {
        Self(Key::from_bits(bits))
    }

    #[inline]
    pub(crate) fn index(self) -> u32 {
        let Self(key) = self;
        key.index
    }
}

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
    angular_velocity: f32,
    properties: Properties,
}

/// What a body keeps from its definition.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)] // What each step reads comes first.
pub(crate) struct Properties {
    pub gravity_scale: f32,
    pub linear_damping: f32,
    pub angular_damping: f32,
    pub is_bullet: bool,
    pub fixed_rotation: bool,
    pub fast_rotation: bool,
    pub mass: Option<f32>,
    pub ignored: Option<BodyId>,
    pub user_data: u64,
}

impl BodyDef {
    /// A body at rest at a position or a [`Pose`].
    pub fn new(kind: BodyKind, pose: impl Into<Pose>) -> Self {
        let properties = Properties {
            gravity_scale: 1.0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            mass: None,
            fixed_rotation: false,
            fast_rotation: false,
            is_bullet: false,
            ignored: None,
            user_data: 0,
        };
        Self {
            kind,
            pose: pose.into(),
            velocity: Vec2::ZERO,
            angular_velocity: 0.0,
            properties,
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
        self.properties.mass = Some(mass);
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

    /// Attaches a number of yours, which comes back in events and query results.
    pub fn user_data(mut self, user_data: u64) -> Self {
        self.properties.user_data = user_data;
        self
    }

    /// The body, with no colliders and its mass yet to be worked out.
    pub(crate) fn build(self) -> Result<Body, Error> {
        let Self {
            kind,
            pose,
            velocity,
            angular_velocity,
            properties,
        } = self;
        check_pose(pose)?;
        check_vector("velocity", velocity)?;
        check_finite("angular velocity", angular_velocity)?;
        check_finite("gravity scale", properties.gravity_scale)?;
        check_not_negative("linear damping", properties.linear_damping)?;
        check_not_negative("angular damping", properties.angular_damping)?;
        if let Some(mass) = properties.mass {
            check_positive("mass", mass)?;
        }
        if kind == BodyKind::Static && (velocity != Vec2::ZERO || angular_velocity != 0.0) {
            return Err(Error::StaticBody);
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
            was_deflected: false,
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

/// A body, as [`Simulation::body`](crate::Simulation::body) shows it.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Body {
    // What contacts read is in the first cache line.
    /// The centre of mass, in the world.
    pub(crate) center: Vec2,
    pub(crate) rotation: Rotation,
    pub(crate) velocity: Vec2,
    pub(crate) angular_velocity: f32,
    pub(crate) kind: BodyKind,
    pub(crate) is_asleep: bool,
    /// A bullet that is fast just now. The solver leaves its contacts alone, and sweeps handle
    /// them.
    pub(crate) is_fast_bullet: bool,
    /// How finely its island is solved.
    pub(crate) refinement: Refinement,
    /// The centre of mass, in the body's frame.
    pub(crate) local_center: Vec2,
    /// Zero unless it is dynamic.
    pub(crate) inverse_mass: f32,
    pub(crate) inverse_inertia: f32,
    /// From the centre of mass to the farthest point, in metres.
    pub(crate) max_extent: f32,
    /// The same with the pieces' radii left out. Turning moves a rounded outline only as far as it
    /// moves the core, so this is zero for a ball.
    pub(crate) core_extent: f32,
    /// The inner radius of its thinnest piece, in metres.
    pub(crate) min_extent: f32,
    /// Whether it has more than one piece.
    pub(crate) is_compound: bool,
    /// Edited since the last step in a way that its contacts must hear of.
    pub(crate) is_edited: bool,
    /// Whether an impact has turned it aside since it was last solved.
    pub(crate) was_deflected: bool,

    /// The translations that would leave all its pieces in their fat boxes.
    pub(crate) room: Aabb,
    /// For how many seconds it has been still.
    pub(crate) sleep_time: f32,
    /// What has been applied for the next step.
    pub(crate) force: Vec2,
    pub(crate) torque: f32,
    /// The head of a list that is linked through the colliders.
    pub(crate) first_collider: Option<u32>,
    pub(crate) joint_count: u32,
    pub(crate) properties: Properties,
    /// While asleep, the next body in the ring of those that fell asleep together.
    pub(crate) next_sleeper: u32,
    /// The greatest strain in its island of late, fading.
    pub(crate) strain: f32,
    /// Its share of the energy that its island's constraints have taken, in joules.
    pub(crate) energy_credit: f32,
    pub(crate) excuse: Excuse,
}

/// What is known of an island that was looked at lately, and not refined.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Excuse {
    /// Before this step, strain on it makes no difference.
    pub until: u64,
    /// It has at least this many.
    pub constraints: u32,
    /// Whether it would swallow a blow, as a mere stack would not.
    pub is_heap: bool,
}

impl Excuse {
    #[inline]
    pub fn holds_at(self, step: u64) -> bool {
        step < self.until
    }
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
        self.angular_velocity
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
        self.is_asleep
    }

    /// The number given to [`BodyDef::user_data`].
    pub fn user_data(&self) -> u64 {
        self.properties.user_data
    }

    /// The frame that has the centre of mass for its origin.
    #[inline]
    pub(crate) fn center_pose(&self) -> Pose {
        Pose::new(self.center, self.rotation)
    }

    #[inline]
    pub(crate) fn is_dynamic(&self) -> bool {
        self.kind == BodyKind::Dynamic
    }

    pub(crate) fn extents(&self) -> Extents {
        Extents {
            max: self.max_extent,
            core: self.core_extent,
            min: self.min_extent,
        }
    }

    pub(crate) fn set_extents(&mut self, extents: Extents) {
        self.max_extent = extents.max;
        self.core_extent = extents.core;
        self.min_extent = extents.min;
    }

    /// How much room its pieces' fat boxes leave on each side, in metres. Room to move is no use to
    /// a static body, nor to a fast bullet, which leaves any box at once.
    #[inline]
    pub(crate) fn box_margin(&self) -> f32 {
        if self.kind == BodyKind::Static || self.is_fast_bullet {
            0.0
        } else {
            lesser(MARGIN_PER_EXTENT * self.max_extent, MAX_MARGIN)
        }
    }

    /// Whether a step has to move it.
    #[inline]
    pub(crate) fn is_moving(&self) -> bool {
        match self.kind {
            BodyKind::Static => false,
            BodyKind::Kinematic => self.velocity != Vec2::ZERO || self.angular_velocity != 0.0,
            BodyKind::Dynamic => !self.is_asleep(),
        }
    }

    #[inline]
    pub(crate) fn update_fast_bullet(&mut self, dt: f32) {
        let is_bullet = self.properties.is_bullet && self.is_dynamic();
        self.is_fast_bullet =
            is_bullet && self.velocity.length() * dt > FAST_TRAVEL * self.min_extent;
    }
}

//! A body as the simulation keeps it.

use k14_geom::{Aabb, Angle, Pose, Rotation, Vec2, lesser};

use super::id::BodyId;
use super::properties::Properties;
use crate::extents::Extents;
use crate::pace::Refinement;

/// A body that goes farther than this part of its [`Body::min_extent`] in a step is fast: it could
/// get so deep into something that a contact would push it out on the wrong side.
pub(crate) const FAST_TRAVEL: f32 = 0.5;
/// A fat box has a margin of this part of its body's extent, and at most this many metres.
const MARGIN_PER_EXTENT: f32 = 0.25;
const MAX_MARGIN: f32 = 0.1;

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

/// A body, as [`Simulation::body`](crate::Simulation::body) shows it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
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
    pub(crate) upset: Upset,
    /// Made asleep, or put to sleep by hand, since the last step.
    pub(crate) was_put_to_sleep: bool,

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

    /// While asleep, the next body in the ring of those that fell asleep together.
    pub(crate) next_sleeper: u32,
    pub(crate) properties: Properties,
    /// The greatest strain in its island of late, fading.
    pub(crate) strain: f32,
    /// Its share of the energy that its island's constraints have taken, in joules.
    pub(crate) energy_credit: f32,
    pub(crate) excuse: Excuse,
}

const _: () = assert!(
    size_of::<Body>().div_ceil(64) == 3,
    "a step reads every body"
);

/// What a sweep has done to a body since it was last solved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Upset {
    None,
    /// An impact has turned it aside.
    Deflected,
    /// It has been stopped short, to wait for a contact. A bullet then does not count as fast.
    HeldUp,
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

    /// Where its centre of mass is in its own frame: at the origin, unless it is dynamic.
    pub fn local_center_of_mass(&self) -> Vec2 {
        self.local_center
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

    /// Whether it may fall asleep.
    pub fn can_sleep(&self) -> bool {
        self.properties.can_sleep
    }

    /// How much of the world's gravity it feels.
    pub fn gravity_scale(&self) -> f32 {
        self.properties.gravity_scale
    }

    /// The rate, per second, at which it loses velocity.
    pub fn linear_damping(&self) -> f32 {
        self.properties.linear_damping
    }

    /// The rate, per second, at which it loses angular velocity.
    pub fn angular_damping(&self) -> f32 {
        self.properties.angular_damping
    }

    /// The mass that it was given; `None` if that comes from its colliders.
    pub fn fixed_mass(&self) -> Option<f32> {
        self.properties.mass.get()
    }

    /// The moment of inertia that it was given; `None` if that comes from its colliders.
    pub fn fixed_inertia(&self) -> Option<f32> {
        self.properties.inertia.get()
    }

    /// The centre of mass that it was given, in its own frame; `None` if that comes from its
    /// colliders.
    pub fn fixed_center_of_mass(&self) -> Option<Vec2> {
        self.properties.center.get()
    }

    /// Whether contacts, joints and torques are kept from turning it.
    pub fn has_fixed_rotation(&self) -> bool {
        self.properties.fixed_rotation
    }

    /// Whether it may turn more than 90° in a step though it is not round.
    pub fn has_fast_rotation(&self) -> bool {
        self.properties.fast_rotation
    }

    /// Whether it is swept against everything.
    pub fn is_bullet(&self) -> bool {
        self.properties.is_bullet
    }

    /// The body that it was told to pass through, which may since have been removed.
    pub fn ignored(&self) -> Option<BodyId> {
        self.properties.ignored
    }

    /// The number given to [`BodyDef::user_data`](crate::BodyDef::user_data).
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

    /// Whether it has been asleep by request since the last step. It is still being set up, so
    /// most edits let it sleep on.
    #[inline]
    pub(crate) fn is_newly_asleep(&self) -> bool {
        self.is_asleep && self.was_put_to_sleep
    }

    /// Whether a new contact or joint between two bodies leaves them as they are.
    #[inline]
    pub(crate) fn sleeps_on_beside(&self, other: &Self) -> bool {
        (self.is_newly_asleep() || other.is_newly_asleep())
            && !(self.is_moving() || other.is_moving())
    }

    #[inline]
    pub(crate) fn update_fast_bullet(&mut self, dt: f32) {
        let is_bullet =
            self.properties.is_bullet && self.is_dynamic() && self.upset != Upset::HeldUp;
        self.is_fast_bullet =
            is_bullet && self.velocity.length() * dt > FAST_TRAVEL * self.min_extent;
    }
}

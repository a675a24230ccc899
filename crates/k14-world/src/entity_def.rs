use k14_geom::{Outline, Pose, Shape, Vec2};
use k14_physics::{BodyDef, Categories, ColliderDef};

use crate::Movement;
use crate::categories::{DEFAULT_ENTITY, engine_mask};

/// An entity to spawn: fixed, solid, of 1 kg, in category 2 and colliding with everything unless
/// set otherwise.
///
/// Its numbers are checked when it is [spawned](crate::World::spawn).
#[derive(Clone, Debug)]
pub struct EntityDef {
    collider: Option<ColliderDef>,
    pose: Pose,
    velocity: Vec2,
    spin: f32,
    pub(crate) movement: Movement,
    pub(crate) categories: Categories,
    mask: Categories,
    /// `None` if it comes from the collider's density.
    mass: Option<f32>,
    gravity_scale: f32,
    linear_damping: f32,
    angular_damping: f32,
    is_rotating: bool,
    is_bullet: bool,
    inertia: Option<f32>,
    center_of_mass: Option<Vec2>,
    has_fast_rotation: bool,
    is_asleep: bool,
    can_sleep: bool,
}

impl EntityDef {
    /// A convex entity at a position or a [`Pose`].
    pub fn new(shape: Shape, pose: impl Into<Pose>) -> Self {
        Self::with_collider(ColliderDef::new(shape), pose.into())
    }

    /// An entity that may be concave.
    pub fn outline(outline: &Outline, pose: impl Into<Pose>) -> Self {
        Self::with_collider(ColliderDef::outline(outline), pose.into())
    }

    /// An entity with no shape, which nothing sees or hits. It ignores density, friction and
    /// restitution.
    pub fn marker(pose: impl Into<Pose>) -> Self {
        Self {
            collider: None,
            pose: pose.into(),
            velocity: Vec2::ZERO,
            spin: 0.0,
            movement: Movement::Fixed,
            categories: Categories::NONE,
            mask: Categories::ALL,
            mass: Some(1.0),
            gravity_scale: 1.0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            is_rotating: false,
            is_bullet: false,
            inertia: None,
            center_of_mass: None,
            has_fast_rotation: false,
            is_asleep: false,
            can_sleep: true,
        }
    }

    fn with_collider(collider: ColliderDef, pose: Pose) -> Self {
        Self {
            collider: Some(collider),
            categories: DEFAULT_ENTITY,
            ..Self::marker(pose)
        }
    }

    /// Sets where it starts.
    pub fn pose(self, pose: impl Into<Pose>) -> Self {
        Self {
            pose: pose.into(),
            ..self
        }
    }

    /// Sets the velocity that it starts with. A fixed entity may not have one.
    pub fn velocity(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// Sets the spin that it starts with, in rad/s anticlockwise. A fixed entity may not have one.
    pub fn spin(self, spin: f32) -> Self {
        Self { spin, ..self }
    }

    /// Sets what moves it.
    pub fn movement(self, movement: Movement) -> Self {
        Self { movement, ..self }
    }

    /// Sets what it is, for masks to match. The top bit is reserved.
    pub fn categories(self, categories: Categories) -> Self {
        Self { categories, ..self }
    }

    /// Sets what it collides with.
    pub fn mask(self, mask: Categories) -> Self {
        Self { mask, ..self }
    }

    /// Sets its mass in kilograms, in place of any density.
    pub fn mass(self, mass: f32) -> Self {
        Self {
            mass: Some(mass),
            ..self
        }
    }

    /// Makes its mass come from its area, in kg/m², in place of any fixed mass. If that comes to
    /// nothing, as it does for a segment or an intangible entity, it has 1 kg.
    pub fn density(self, density: f32) -> Self {
        Self { mass: None, ..self }.map_collider(|collider| collider.density(density))
    }

    /// Sets how much of the planet's gravity it feels.
    pub fn gravity_scale(self, gravity_scale: f32) -> Self {
        Self {
            gravity_scale,
            ..self
        }
    }

    /// Sets its coefficient of friction, which is otherwise 0.6, as the terrain's is. A contact
    /// uses the geometric mean of its two.
    pub fn friction(self, friction: f32) -> Self {
        self.map_collider(|collider| collider.friction(friction))
    }

    /// Sets how much of an impact's speed comes back, from 0, which it has otherwise, to 1. A
    /// contact uses the greater of its two.
    pub fn restitution(self, restitution: f32) -> Self {
        self.map_collider(|collider| collider.restitution(restitution))
    }

    /// Sets the rates, per second, at which it loses velocity and spin while it is free.
    pub fn damping(self, linear: f32, angular: f32) -> Self {
        Self {
            linear_damping: linear,
            angular_damping: angular,
            ..self
        }
    }

    /// Lets collisions, joints and torques turn it while it is free, so that it rolls and tumbles.
    pub fn rotating(self) -> Self {
        Self {
            is_rotating: true,
            ..self
        }
    }

    /// Keeps it from passing through other free entities, however fast it goes. Any free entity is
    /// kept from passing through terrain, and through fixed and driven ones. Unlike a
    /// [`Projectile`](crate::Projectile), it survives a hit.
    pub fn bullet(self) -> Self {
        Self {
            is_bullet: true,
            ..self
        }
    }

    /// Makes round things slow down as they roll on it, or it on them; see
    /// [`Material`](crate::Material).
    pub fn rolling_resistance(self, resistance: f32) -> Self {
        self.map_collider(|collider| collider.rolling_resistance(resistance))
    }

    /// Makes it a conveyor, whose belt runs clockwise at this speed in m/s.
    pub fn surface_speed(self, speed: f32) -> Self {
        self.map_collider(|collider| collider.surface_speed(speed))
    }

    /// Makes it stop only what lands on the side that `up` points out of, in its own frame.
    pub fn one_way(self, up: Vec2) -> Self {
        self.map_collider(|collider| collider.one_way(up))
    }

    /// Fixes its moment of inertia in kg·m², which otherwise follows from its mass and its shape.
    pub fn inertia(self, inertia: f32) -> Self {
        Self {
            inertia: Some(inertia),
            ..self
        }
    }

    /// Fixes its centre of mass, in its own frame.
    pub fn center_of_mass(self, center: Vec2) -> Self {
        Self {
            center_of_mass: Some(center),
            ..self
        }
    }

    /// Lets it turn more than 90° in a step though it is not round. Its corners can then pass
    /// through thin things.
    pub fn fast_rotation(self) -> Self {
        Self {
            has_fast_rotation: true,
            ..self
        }
    }

    /// Has a free entity start asleep, so that it does not even fall until it is disturbed. It may
    /// have no velocity or spin. It starts awake unless the world allows
    /// [`sleeping`](crate::Settings::sleeping).
    pub fn asleep(self) -> Self {
        Self {
            is_asleep: true,
            ..self
        }
    }

    /// Keeps it awake, and with it all that it touches or is joined to.
    pub fn never_sleeping(self) -> Self {
        Self {
            can_sleep: false,
            ..self
        }
    }

    /// Makes it report collisions without blocking anything.
    pub fn intangible(self) -> Self {
        self.map_collider(ColliderDef::sensor)
    }

    fn map_collider(self, change: impl FnOnce(ColliderDef) -> ColliderDef) -> Self {
        Self {
            collider: self.collider.map(change),
            ..self
        }
    }

    pub(crate) fn body(&self) -> BodyDef {
        let mut body = BodyDef::new(self.movement.body_kind(), self.pose)
            .velocity(self.velocity)
            .angular_velocity(self.spin)
            .gravity_scale(self.gravity_scale)
            .damping(self.linear_damping, self.angular_damping);
        if let Some(mass) = self.mass {
            body = body.mass(mass);
        }
        if !self.is_rotating {
            body = body.fixed_rotation();
        }
        if self.is_bullet {
            body = body.bullet();
        }
        if let Some(inertia) = self.inertia {
            body = body.inertia(inertia);
        }
        if let Some(center) = self.center_of_mass {
            body = body.local_center_of_mass(center);
        }
        if self.has_fast_rotation {
            body = body.fast_rotation();
        }
        if self.is_asleep {
            body = body.asleep();
        }
        if !self.can_sleep {
            body = body.never_sleeping();
        }
        body
    }

    pub(crate) fn into_collider(self) -> Option<ColliderDef> {
        Some(self.collider?.mask(engine_mask(self.mask)))
    }
}

//! A mover's state, and all that can be asked of it or done to it between updates.

use k14_geom::{Pose, Vec2};

use super::def::MoverDef;
use super::report::{Ground, MoverHit, MoverSide};
use crate::body::{BodyDef, BodyId, BodyKind};
use crate::collider::ColliderId;
use crate::error::{Error, check_pose};
use crate::simulation::Simulation;

/// A character that goes where it is told, as far as the world lets it.
///
/// It slides along walls, walks up and down slopes and steps, rides platforms and conveyors, pushes
/// light bodies, and jumps up through one-way platforms. Call [`update`](Self::update) once before
/// each step. Gravity and jumping are yours to add, so they can feel as you like.
///
/// It keeps a kinematic [`body`](Self::body) with it, so that sensors, rays, bullets and falling
/// crates find it. Remove that body to remove the mover. For rollback, clone it along with its
/// simulation.
///
/// ```
/// # use k14_physics::{geom::Shape, *};
/// # let mut simulation = Simulation::new(Settings::new(vec2(0.0, -10.0)))?;
/// # let floor = simulation.add_body(BodyDef::new(BodyKind::Static, vec2(0.0, -1.0)))?;
/// # simulation.add_collider(floor, ColliderDef::new(Shape::rect(vec2(50.0, 1.0))?))?;
/// # let (stick, wants_to_jump, dt) = (1.0, false, 1.0 / 60.0);
/// let capsule = Shape::capsule(vec2(0.0, -0.5), vec2(0.0, 0.5), 0.4)?;
/// let mut hero = Mover::new(&mut simulation, MoverDef::new(capsule), vec2(0.0, 1.0))?;
/// for _ in 0..60 {
///     let mut velocity = hero.velocity() + simulation.gravity() * dt;
///     velocity.x = 5.0 * stick;
///     if wants_to_jump && hero.is_grounded() {
///         velocity.y = 7.0;
///     }
///     hero.update(&mut simulation, velocity, dt)?;
///     simulation.step(dt)?;
/// }
/// assert!(hero.is_grounded() && hero.position().distance(vec2(5.0, 0.91)) < 0.01);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Mover {
    pub(crate) def: MoverDef,
    pub(crate) body: BodyId,
    pub(crate) collider: ColliderId,
    pub(crate) pose: Pose,
    pub(crate) velocity: Vec2,
    /// In the air, the velocity across that it has kept from the ground that it left.
    pub(crate) drift: Vec2,
    pub(crate) stance: Option<Stance>,
    pub(crate) hits: Vec<MoverHit>,
    pub(crate) is_crushed: bool,
    /// Whether the next update is to drop through a one-way platform.
    pub(crate) is_dropping: bool,
}

/// What a mover remembers of its ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stance {
    pub ground: Ground,
    /// Where the ground's body should be after the step, in the image that the mover stands on.
    pub expected: Pose,
    /// How fast the mover could be going down by now, had it been falling wherever the ground gave
    /// way, in m/s.
    pub sink_speed: f32,
}

impl Mover {
    /// Adds a mover at a position or a [`Pose`]. It finds its ground, and gets out of anything that
    /// it is in, at its first update.
    pub fn new(
        simulation: &mut Simulation,
        def: MoverDef,
        pose: impl Into<Pose>,
    ) -> Result<Self, Error> {
        def.check_in(&simulation.scene().settings)?;
        let body = BodyDef::new(BodyKind::Kinematic, pose)
            .mass(def.actual_mass())
            .user_data(def.user_data);
        let body = simulation.add_body(body)?;
        simulation.mark_as_mover(body);
        let collider = simulation.add_collider(body, def.collider())?;
        Ok(Self {
            def,
            body,
            collider,
            pose: simulation.scene().bodies[body.index()].pose(),
            velocity: Vec2::ZERO,
            drift: Vec2::ZERO,
            stance: None,
            hits: Vec::new(),
            is_crushed: false,
            is_dropping: false,
        })
    }

    /// Its kinematic body. Each update takes charge of that body's pose, its velocity and which
    /// body it ignores. Other colliders may be added to it, such as a sensor for a sword.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// The collider that has its shape. The mover obeys changes to its filter.
    pub fn collider(&self) -> ColliderId {
        self.collider
    }

    /// Where the last update took it. Its body gets there in the step that follows.
    pub fn position(&self) -> Vec2 {
        self.pose.position
    }

    /// Its position, and how its shape is turned.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// What is left of the velocity that the last update was given, to start the next from. The
    /// ground takes away a fall, a ceiling a jump, and a wall a run. It leaves out what a platform
    /// adds, but for the speed up or down with which it left one.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// What it stands on.
    pub fn ground(&self) -> Option<Ground> {
        self.stance.map(|stance| stance.ground)
    }

    /// Whether it stands on anything.
    pub fn is_grounded(&self) -> bool {
        self.stance.is_some()
    }

    /// What it ran into, landed on or was shoved by in the last update, in order. Ground that it
    /// only walked over is left out.
    pub fn hits(&self) -> &[MoverHit] {
        &self.hits
    }

    /// The first of [`hits`](Self::hits) on one side, such as a wall to jump off.
    pub fn hit_on(&self, side: MoverSide) -> Option<MoverHit> {
        self.hits.iter().find(|hit| hit.side == side).copied()
    }

    /// Whether the last update left it in something with no way out, as under a press.
    pub fn is_crushed(&self) -> bool {
        self.is_crushed
    }

    /// Has the next update drop it through the one-way platform that it stands on, if it stands on
    /// nothing else.
    pub fn drop_through(&mut self) {
        self.is_dropping = true;
    }

    /// Puts it at a position or a [`Pose`] at once, at rest and off the ground.
    pub fn teleport(
        &mut self,
        simulation: &mut Simulation,
        pose: impl Into<Pose>,
    ) -> Result<(), Error> {
        let pose = pose.into();
        check_pose(pose)?;
        simulation.set_velocity(self.body, Vec2::ZERO)?;
        simulation.set_pose(self.body, pose)?;
        self.pose = Pose::new(simulation.wrap().normalize(pose.position), pose.rotation);
        self.velocity = Vec2::ZERO;
        self.drift = Vec2::ZERO;
        self.stance = None;
        self.hits.clear();
        self.is_crushed = false;
        Ok(())
    }

    /// Turns its shape where it stands, as on a round planet. Its up stays as it is.
    pub fn set_angle(&mut self, angle: k14_geom::Angle) -> Result<(), Error> {
        let pose = Pose::new(self.pose.position, angle);
        check_pose(pose)?;
        self.pose = pose;
        Ok(())
    }

    /// Its definition, to alter and give to [`set_def`](Self::set_def).
    pub fn to_def(&self) -> MoverDef {
        self.def.clone()
    }

    /// Changes its shape, its up or anything else. It keeps its position and its velocity, so a
    /// shape that is to crouch should have its origin at its feet.
    pub fn set_def(&mut self, simulation: &mut Simulation, def: MoverDef) -> Result<(), Error> {
        def.check_in(&simulation.scene().settings)?;
        let collider = simulation.collider(self.collider);
        let mut collider = collider.ok_or(Error::Stale("mover"))?.to_def();
        // What was set on the collider itself stays, unless this changes it.
        let old = &self.def;
        if (def.categories, def.mask) != (old.categories, old.mask) {
            collider = collider.categories(def.categories).mask(def.mask);
        }
        if def.shape != old.shape {
            collider.pieces = def.collider().pieces;
        }
        if def.user_data != old.user_data {
            collider = collider.user_data(def.user_data);
            simulation.set_user_data(self.body, def.user_data)?;
        }
        simulation.set_collider(self.collider, collider)?;
        simulation.set_mass(self.body, def.actual_mass())?;
        self.def = def;
        Ok(())
    }
}

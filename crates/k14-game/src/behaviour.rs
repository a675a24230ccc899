//! [`Behaviour`] and [`Context`]. A behaviour is handed a context, and a context can spawn a
//! behaviour, so the two are declared together. What a context can do is in `context`.

use std::ops::{Deref, DerefMut};

use k14_geom::Pose;
use k14_world::{Collision, EntityDef, EntityId, Error};

use crate::frame::Appearance;
use crate::kind::Kind;
use crate::message::Message;
use crate::schema::Format;
use crate::state::{Actor, State};

/// What an entity does. The built-in kinds are written against this and [`Context`] alone, and so
/// are scripts.
///
/// It must be `Clone`, and keep all its state in itself, so that a cloned game has the same future.
pub trait Behaviour: CloneBehaviour + std::fmt::Debug + Send + Sync {
    /// Called once, before any other hook: as the planet begins, or by the end of the tick that spawned it.
    fn enter_play(&mut self, _cx: &mut Context<'_>) {}

    /// Called for each message that was sent to it in the last tick. All are heard, in the order sent, before
    /// anything steps.
    fn hear_message(&mut self, _cx: &mut Context<'_>, _message: &Message) {}

    /// Called every tick before the physics, in order of id.
    fn step(&mut self, _cx: &mut Context<'_>) {}

    /// Called when it begins to touch the ground or a floating rock.
    fn hit_surface(&mut self, _cx: &mut Context<'_>, _hit: &Collision) {}

    /// Called when it begins to touch another entity, which hears too.
    fn hit_entity(&mut self, _cx: &mut Context<'_>, _hit: &Collision) {}
}

/// Cloning a boxed [`Behaviour`]. Every behaviour that is `Clone` has it.
pub trait CloneBehaviour {
    /// A boxed clone.
    fn clone_boxed(&self) -> Box<dyn Behaviour>;
}

impl<T: Behaviour + Clone + 'static> CloneBehaviour for T {
    fn clone_boxed(&self) -> Box<dyn Behaviour> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Behaviour> {
    fn clone(&self) -> Self {
        (**self).clone_boxed()
    }
}

/// Everything that a [`Behaviour`] can see and do. Headings are anticlockwise with 0 pointing up.
#[derive(Debug)]
pub struct Context<'a> {
    pub(crate) scene: &'a mut Lendable,
    /// The entity's place among the actors.
    pub(crate) index: usize,
}

/// All that a running behaviour may change. The running behaviours sit beside it, not in it, so
/// that one of them and the scene can be borrowed at once.
#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub state: State,
    /// The behaviours of the newest actors, until the game takes them to run.
    pub newborn: Vec<Box<dyn Behaviour>>,
}

impl Scene {
    pub fn spawn(
        &mut self,
        kind: Kind,
        def: EntityDef,
        behaviour: Box<dyn Behaviour>,
    ) -> Result<&mut Actor, Error> {
        let id = self.state.world.spawn(def)?;
        Ok(self.enrol(id, kind, behaviour))
    }

    /// Makes an actor of the entity that the world has just spawned.
    pub fn enrol(&mut self, id: EntityId, kind: Kind, behaviour: Box<dyn Behaviour>) -> &mut Actor {
        self.newborn.push(behaviour);
        if self.state.level.format() >= Format::TWO
            && matches!(kind, Kind::Rock | Kind::Crate | Kind::Barrel)
        {
            // Only once there is something loose, so that a planet with nothing plays alike in either format.
            self.state.world.set_sleeping(true);
        }
        let entity = self.state.world.entity(id);
        let index = self.state.actors.len();
        self.state.actors.push(Actor {
            id,
            kind,
            placement: None,
            appearance: Appearance::default(),
            last_pose: entity.map_or(Pose::IDENTITY, |entity| entity.pose),
            is_alive: true,
            fired_by: None,
            blasted_at: None,
            has_entered: false,
            is_taken_over: false,
        });
        &mut self.state.actors[index]
    }
}

/// The scene, boxed so that a script's call can borrow it by taking it away and giving it back.
#[derive(Clone, Debug)]
pub(crate) struct Lendable(Option<Box<Scene>>);

impl Lendable {
    /// What is left behind while the scene is lent.
    pub const AWAY: Self = Self(None);

    pub fn new(scene: Scene) -> Self {
        Self(Some(Box::new(scene)))
    }
}

impl Deref for Lendable {
    type Target = Scene;
    fn deref(&self) -> &Scene {
        self.0
            .as_ref()
            .expect("the scene is away only during a script's call")
    }
}

impl DerefMut for Lendable {
    fn deref_mut(&mut self) -> &mut Scene {
        self.0
            .as_mut()
            .expect("the scene is away only during a script's call")
    }
}

//! Everything about a game in progress except the behaviours, which sit beside it so that both can be borrowed.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use k14_geom::{Cone, Pose, Ray, Vec2};
use k14_world::{EntityDef, EntityId, World};

use crate::random::Random;
use crate::{
    Appearance, Behaviour, Event, Happening, Kind, Level, Options, Outcome, ScriptMessage, Ticks,
};

/// The cones and rays that behaviours looked along in the last tick. See [`Game::set_tracing`](crate::Game::set_tracing).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Trace {
    /// Each peek.
    pub cones: Vec<Cone>,
    /// Each raycast, as far as it got.
    pub rays: Vec<Ray>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Actor {
    pub id: EntityId,
    pub kind: Kind,
    pub placement: Option<u16>,
    pub appearance: Appearance,
    /// Where it was last seen, for once the world has removed it.
    pub last_pose: Pose,
    pub is_alive: bool,
}

/// Where the ship comes back, and whether with the orb.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Checkpoint {
    pub pose: Pose,
    pub with_orb: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub level: Level,
    pub options: Options,
    pub world: World,
    /// In order of id.
    pub actors: Vec<Actor>,
    /// The behaviours of the last actors, which were spawned while another's hook ran.
    pub newborn: Vec<Box<dyn Behaviour>>,
    pub random: Random,
    pub signals: BTreeMap<Arc<str>, f32>,
    pub input: crate::Input,
    pub tick: Ticks,
    pub outcome: Outcome,
    pub score: u32,
    pub fuel: f32,
    pub ships: u32,
    pub ships_lost: u32,
    pub ship: Option<EntityId>,
    pub orb: Option<EntityId>,
    pub checkpoint: Checkpoint,
    pub respawn_at: Option<Ticks>,
    pub meltdown_at: Option<Ticks>,
    pub events: Vec<Event>,
    pub messages: Vec<ScriptMessage>,
    pub trace: Option<Trace>,
    /// Script operations left in this tick, shared by all scripts.
    pub operations_left: u32,
}

/// The state, boxed so that a script's call can borrow it by taking it away and giving it back.
#[derive(Clone, Debug)]
pub(crate) struct Lendable(pub Option<Box<State>>);

impl Deref for Lendable {
    type Target = State;
    fn deref(&self) -> &State {
        self.0
            .as_ref()
            .expect("the state is away only during a script's call")
    }
}

impl DerefMut for Lendable {
    fn deref_mut(&mut self) -> &mut State {
        self.0
            .as_mut()
            .expect("the state is away only during a script's call")
    }
}

impl State {
    pub fn index_of(&self, id: EntityId) -> Option<usize> {
        self.actors.binary_search_by_key(&id, |actor| actor.id).ok()
    }

    pub fn living(&self, id: EntityId) -> Option<&Actor> {
        self.index_of(id)
            .map(|index| &self.actors[index])
            .filter(|actor| actor.is_alive)
    }

    pub fn pose_of(&self, actor: &Actor) -> Pose {
        self.world
            .entity(actor.id)
            .map_or(actor.last_pose, |entity| entity.pose)
    }

    pub fn is_carrying(&self) -> bool {
        self.ship
            .zip(self.orb)
            .is_some_and(|(ship, orb)| self.world.are_joined(ship, orb))
    }

    pub fn spawn(
        &mut self,
        kind: Kind,
        def: EntityDef,
        behaviour: Box<dyn Behaviour>,
    ) -> Result<EntityId, k14_world::Error> {
        let id = self.world.spawn(def)?;
        self.enrol(id, kind, behaviour);
        Ok(id)
    }

    pub fn enrol(&mut self, id: EntityId, kind: Kind, behaviour: Box<dyn Behaviour>) {
        let last_pose = self
            .world
            .entity(id)
            .map_or(Pose::IDENTITY, |entity| entity.pose);
        self.actors.push(Actor {
            id,
            kind,
            placement: None,
            appearance: Appearance::default(),
            last_pose,
            is_alive: true,
        });
        self.newborn.push(behaviour);
    }

    pub fn announce(&mut self, happening: Happening, kind: Kind, at: Vec2) {
        self.events.push(Event {
            happening,
            kind,
            at: self.world.planet().wrap().normalize(at),
        });
    }

    /// Marks an entity to leave at the end of the tick. Doing so twice does nothing more.
    pub fn end(&mut self, id: EntityId, explodes: bool) {
        let Some(index) = self.index_of(id) else {
            return;
        };
        if std::mem::take(&mut self.actors[index].is_alive) && explodes {
            self.announce(
                Happening::Died,
                self.actors[index].kind,
                self.pose_of(&self.actors[index]).position,
            );
        }
    }
}

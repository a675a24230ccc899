use k14_geom::Vec2;
use k14_world::{EntityDef, EntityId, Target, World};

use crate::behaviours::signal;
use crate::random::digest;
use crate::state::{Lendable, State};
use crate::{
    Behaviour, Context, Event, Frame, Happening, Input, Kind, Level, Options, OrbState, Outcome,
    ScriptMessage, Sprite, TICK, Ticks, Trace,
};

/// One planet being played. A clone has the same future, bit for bit.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) state: Lendable,
    /// One for each actor, in the same order.
    pub(crate) behaviours: Vec<Box<dyn Behaviour>>,
}

impl Game {
    /// The planet before its first tick.
    pub fn new(level: &Level, options: Options) -> Self {
        let mut state = State::start(level, options);
        Self {
            behaviours: std::mem::take(&mut state.newborn),
            state: Lendable(Some(Box::new(state))),
        }
    }

    /// Plays a sixtieth of a second. Once the planet is won or lost this does nothing.
    pub fn tick(&mut self, input: Input) {
        self.state.events.clear();
        if self.state.outcome != Outcome::Flying {
            return;
        }
        self.state.begin_tick(input);
        for (index, behaviour) in self.behaviours.iter_mut().enumerate() {
            if self.state.actors[index].is_alive {
                behaviour.step(&mut Context {
                    state: &mut self.state,
                    index,
                });
            }
        }
        self.behaviours.append(&mut self.state.newborn);
        self.state.thin_crowds();
        self.state
            .world
            .step(TICK)
            .expect("a tick is a valid time step");
        let has_ship_left = self.deliver_events();
        self.behaviours.append(&mut self.state.newborn);
        self.apply_rules(has_ship_left);
    }

    /// Adds an entity with a behaviour of your own. A replay knows nothing of it.
    pub fn spawn(
        &mut self,
        kind: Kind,
        def: EntityDef,
        behaviour: impl Behaviour + 'static,
    ) -> Result<EntityId, k14_world::Error> {
        let id = self.state.spawn(kind, def, Box::new(behaviour))?;
        self.behaviours.append(&mut self.state.newborn);
        Ok(id)
    }

    /// What is where, and what just happened.
    pub fn frame(&self) -> Frame {
        let state = &*self.state;
        let sprites = state.actors.iter().map(|actor| {
            let (
                pose,
                crate::state::Actor {
                    kind,
                    placement,
                    appearance,
                    ..
                },
            ) = (state.pose_of(actor), *actor);
            Sprite {
                id: actor.id.number(),
                kind,
                placement,
                position: pose.position,
                angle: pose.rotation.angle(),
                appearance,
            }
        });
        Frame {
            tick: state.tick,
            outcome: state.outcome,
            orb: self.orb_state(),
            score: state.score,
            fuel: state.fuel,
            ships: state.ships,
            ships_lost: state.ships_lost,
            meltdown: state.meltdown_at.map(|at| at - state.tick),
            sprites: sprites.collect(),
            events: state.events.clone(),
        }
    }

    /// The level being played.
    pub fn level(&self) -> &Level {
        &self.state.level
    }

    /// The options that it began with.
    pub fn options(&self) -> Options {
        self.state.options
    }

    /// How many ticks have been played.
    pub fn ticks(&self) -> Ticks {
        self.state.tick
    }

    /// How the planet stands.
    pub fn outcome(&self) -> Outcome {
        self.state.outcome
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.state.events
    }

    /// The ship, unless it is dead.
    pub fn ship(&self) -> Option<k14_world::Entity> {
        self.state.world.entity(self.state.ship?)
    }

    /// The planet and its entities, to look at.
    pub fn world(&self) -> &World {
        &self.state.world
    }

    /// What scripts have printed, and why any stopped; the latest few.
    pub fn script_messages(&self) -> &[ScriptMessage] {
        &self.state.messages
    }

    /// Turns the keeping of a [`Trace`] on or off. It does not affect play.
    pub fn set_tracing(&mut self, tracing: bool) {
        self.state.trace = tracing.then(|| self.state.trace.take().unwrap_or_default());
    }

    /// The last tick's cones and rays, while tracing is on.
    pub fn trace(&self) -> Option<&Trace> {
        self.state.trace.as_ref()
    }

    /// A digest of the observable state: the counters, and every entity's place, motion and category.
    pub fn checksum(&self) -> u64 {
        let state = &*self.state;
        let meltdown = state.meltdown_at.map_or(0, |at| at.0);
        let counters = [
            state.tick.0,
            state.outcome as u32,
            self.orb_state() as u32,
            state.score,
            state.fuel.to_bits(),
            state.ships,
            meltdown,
        ];
        let entities = state.world.entities().flat_map(|(id, entity)| {
            let vectors: [Vec2; 3] = [
                entity.pose.position,
                entity.pose.rotation.x_axis(),
                entity.velocity,
            ];
            // Adding zero makes -0.0 and 0.0 alike.
            vectors
                .into_iter()
                .flat_map(|v| [v.x, v.y])
                .map(|x| (x + 0.0).to_bits())
                .chain([id.number(), entity.categories.bits()])
        });
        digest(counters.into_iter().chain(entities))
    }

    pub(crate) fn orb_state(&self) -> OrbState {
        match self.state.signals.get(signal::ATTACHED) {
            _ if self.state.is_carrying() => OrbState::Lifted,
            Some(&attached) if attached > 0.0 && self.state.ship.is_some() => OrbState::Attached,
            _ => OrbState::Resting,
        }
    }

    /// Tells behaviours of their collisions. Returns whether the ship left the atmosphere.
    fn deliver_events(&mut self) -> bool {
        let mut has_ship_left = false;
        for rank in 0..self.state.world.events().len() {
            match self.state.world.events()[rank] {
                k14_world::Event::Hit(hit) => {
                    let Some(index) = self
                        .state
                        .index_of(hit.entity)
                        .filter(|&index| self.state.actors[index].is_alive)
                    else {
                        continue;
                    };
                    self.state.actors[index].last_pose.position = hit.point;
                    let (kind, cx) = (
                        self.state.actors[index].kind,
                        &mut Context {
                            state: &mut self.state,
                            index,
                        },
                    );
                    let other = hit.other.entity().and_then(|other| cx.kind_of(other));
                    cx.state.announce(Happening::Hit(other), kind, hit.point);
                    match hit.other {
                        Target::Surface => self.behaviours[index].hit_surface(cx, &hit),
                        Target::Entity(_) => self.behaviours[index].hit_entity(cx, &hit),
                    }
                }
                k14_world::Event::LeftAtmosphere(id) => {
                    let Some(&actor) = self.state.living(id) else {
                        continue;
                    };
                    let at = self.state.pose_of(&actor).position;
                    self.state
                        .announce(Happening::LeftAtmosphere, actor.kind, at);
                    has_ship_left |= self.state.ship == Some(id);
                }
                _ => {}
            }
        }
        has_ship_left
    }
}

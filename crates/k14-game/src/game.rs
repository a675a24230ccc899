use k14_world::{Collision, EntityDef, EntityId, Target, World};

use crate::behaviour::{Behaviour, Context, Lendable, Scene};
use crate::frame::{Event, Frame, Happening, Joint, Outcome, Sprite};
use crate::input::Input;
use crate::kind::Kind;
use crate::level::{DryTank, Level};
use crate::options::Options;
use crate::random::{digest, vector_bits};
use crate::rules::Ruling;
use crate::state::{Actor, ScriptMessage, State, Trace};
use crate::stone::StoneBody;
use crate::time::{TICK, Ticks};

/// A loose thing's slower touches, in m/s, are not events. A heap makes many as it settles.
const QUIETEST_KNOCK: f32 = 0.8;

/// One planet being played. A clone has the same future, bit for bit.
#[derive(Clone, Debug)]
pub struct Game {
    scene: Lendable,
    /// One for each actor, in the same order.
    behaviours: Vec<Box<dyn Behaviour>>,
}

impl Game {
    /// The planet before its first tick.
    pub fn new(level: &Level, options: Options) -> Self {
        let mut game = Self::unopened(level, options);
        game.open();
        game
    }

    /// No behaviour has been called yet.
    fn unopened(level: &Level, options: Options) -> Self {
        let mut game = Self {
            scene: Lendable::new(Scene::start(level, options)),
            behaviours: Vec::new(),
        };
        game.adopt_newborn();
        game
    }

    /// Plays a sixtieth of a second. Once the planet is won or lost this does nothing.
    pub fn tick(&mut self, input: Input) {
        self.scene.state.events.clear();
        if self.outcome() != Outcome::Flying {
            return;
        }
        self.scene.state.begin_tick(input);
        self.deliver_mail();
        self.step_behaviours();
        self.adopt_newborn();

        let state = &mut self.scene.state;
        state.blow_winds();
        state.carry_riders();
        state.cut_ropes();
        state.thin_crowds();
        state.world.step(TICK).expect("a tick is a valid time step");

        let has_ship_left = self.deliver_events();
        self.scene.state.knock_ship_off_pad();
        self.scene.state.crush_loose_things();
        self.scene.do_damage();
        self.admit_newcomers();
        self.scene.state.crush_buried();
        match self.scene.apply_rules(has_ship_left) {
            Ruling::PlayOn => {
                self.adopt_newborn();
                self.bury_dead();
            }
            Ruling::Restart => self.restart(),
        }
        self.scene.state.easel.show();
    }

    /// Adds an entity with a behaviour of your own. A replay knows nothing of it.
    pub fn spawn(
        &mut self,
        kind: Kind,
        def: EntityDef,
        behaviour: impl Behaviour + 'static,
    ) -> Result<EntityId, k14_world::Error> {
        let id = self.scene.spawn(kind, def, Box::new(behaviour))?.id;
        self.scene.state.dry_tank = DryTank::MayNotMatter;
        self.adopt_newborn();
        Ok(id)
    }

    /// What is where, and what just happened.
    pub fn frame(&self) -> Frame {
        let state = self.state();
        let sprite_of = |actor: &Actor| {
            let pose = state.pose_of(actor);
            Sprite {
                id: actor.id.number(),
                kind: actor.kind,
                placement: actor.placement,
                position: pose.position,
                angle: pose.rotation.angle(),
                appearance: actor.appearance,
            }
        };
        let tow = state.tow().map(|(ship, orb)| [ship, orb]);
        let mut joints =
            Vec::from_iter(tow.map(|[ship, orb]| Joint::tow_rod(ship.number(), orb.number())));
        for (&[a, b], &id) in &state.rods {
            if tow != Some([a, b]) && tow != Some([b, a]) {
                joints.push(Joint {
                    id,
                    ..Joint::tow_rod(a.number(), b.number())
                });
            }
        }
        joints.extend(state.joints_shown());
        joints.sort_by_key(|joint| joint.id);
        Frame {
            tick: state.tick,
            outcome: state.outcome,
            orb: state.orb_state(),
            score: state.score,
            fuel: state.fuel,
            ships: state.ships,
            ships_lost: state.ships_lost,
            meltdown: state.meltdown_at.map(|at| at - state.tick),
            sprites: state
                .actors
                .iter()
                .filter(|it| it.kind != Kind::Rock)
                .map(sprite_of)
                .collect(),
            // What scripts did as they started is neither shown nor heard.
            events: match state.tick {
                Ticks(0) => Vec::new(),
                _ => state.events.clone(),
            },
            joints,
            rocks: state.rocks.clone(),
            gravity: state.world.gravity(),
            scenery: state.level.scenery().clone(),
            health: state.health,
            caption: state.caption.as_ref().map(|(text, _)| text.clone()),
            reason: state.reason.clone(),
            drawings: state.easel.shown().clone(),
        }
    }

    /// The level being played.
    pub fn level(&self) -> &Level {
        &self.state().level
    }

    /// The options that it began with.
    pub fn options(&self) -> Options {
        self.state().options
    }

    /// How many ticks have been played.
    pub fn ticks(&self) -> Ticks {
        self.state().tick
    }

    /// How the planet stands.
    pub fn outcome(&self) -> Outcome {
        self.state().outcome
    }

    /// What happened in the last tick; or, before the first, as scripts started.
    pub fn events(&self) -> &[Event] {
        &self.state().events
    }

    /// The ship, unless it is dead.
    pub fn ship(&self) -> Option<k14_world::Entity> {
        self.world().entity(self.state().ship?)
    }

    /// The planet and its entities, to look at.
    pub fn world(&self) -> &World {
        &self.state().world
    }

    /// What scripts have printed, and why any stopped; the latest few.
    pub fn script_messages(&self) -> &[ScriptMessage] {
        &self.state().messages
    }

    /// Turns the keeping of a [`Trace`] on or off. It does not affect play.
    pub fn set_tracing(&mut self, tracing: bool) {
        let trace = &mut self.scene.state.trace;
        *trace = tracing.then(|| trace.take().unwrap_or_default());
    }

    /// The last tick's cones and rays, while tracing is on.
    pub fn trace(&self) -> Option<&Trace> {
        self.state().trace.as_ref()
    }

    /// A digest of the observable state: the counters, and every entity's place, motion and
    /// category, and the area of each rock that can change.
    pub fn checksum(&self) -> u64 {
        let state = self.state();
        let counters = [
            state.tick.0,
            state.outcome as u32,
            state.orb_state() as u32,
            state.score,
            state.fuel.to_bits(),
            state.ships,
            state.meltdown_at.map_or(0, |at| at.0),
        ];
        let entities = state.world.entities().flat_map(|(id, entity)| {
            let pose = entity.pose;
            [pose.position, pose.rotation.x_axis(), entity.velocity]
                .into_iter()
                .flat_map(vector_bits)
                .chain([id.number(), entity.categories.bits()])
        });
        let areas = state
            .stones
            .all
            .iter()
            .map(|it| it.outline.area().to_bits());
        digest(counters.into_iter().chain(entities).chain(areas))
    }

    pub(crate) fn state(&self) -> &State {
        &self.scene.state
    }

    /// Destroys the ship, if it is alive, as the next tick begins.
    pub(crate) fn destroy_ship(&mut self) {
        if let Some(ship) = self.state().ship {
            self.scene.state.kill(ship);
        }
    }

    fn adopt_newborn(&mut self) {
        self.behaviours.append(&mut self.scene.newborn);
    }

    /// Lets the level's entities make ready, so that the first frame has their drawings and joints.
    fn open(&mut self) {
        self.admit_newcomers();
        self.scene.state.easel.show();
    }

    /// Tells each new behaviour that it is in play, and so any that those spawn. The limit on entities ends that.
    fn admit_newcomers(&mut self) {
        let mut index = 0;
        while index < self.state().actors.len() {
            self.adopt_newborn();
            self.call(index, |_, _| {});
            index += 1;
        }
    }

    /// Calls a hook of a living actor, having first told it that it is in play.
    fn call(&mut self, index: usize, hook: impl FnOnce(&mut dyn Behaviour, &mut Context<'_>)) {
        let (behaviour, scene) = (&mut *self.behaviours[index], &mut self.scene);
        let actor = &mut scene.state.actors[index];
        if actor.is_alive && !std::mem::replace(&mut actor.has_entered, true) {
            behaviour.enter_play(&mut Context { scene, index });
        }
        if scene.state.actors[index].is_alive {
            hook(behaviour, &mut Context { scene, index });
        }
    }

    /// What is sent meanwhile waits for the next tick, so no exchange can go on for ever.
    fn deliver_mail(&mut self) {
        for (to, message) in std::mem::take(&mut self.scene.state.mail) {
            if let Some(index) = self.state().index_of(to) {
                self.call(index, |behaviour, cx| behaviour.hear_message(cx, &message));
            }
        }
    }

    fn step_behaviours(&mut self) {
        for index in 0..self.behaviours.len() {
            self.call(index, |behaviour, cx| behaviour.step(cx));
        }
    }

    /// Tells behaviours of their collisions. Returns whether the ship left the atmosphere.
    fn deliver_events(&mut self) -> bool {
        let mut has_ship_left = false;
        for index in 0..self.world().events().len() {
            match self.world().events()[index] {
                k14_world::Event::Hit(hit) => self.deliver_hit(&hit),
                k14_world::Event::Broke(breakage) => {
                    self.scene
                        .state
                        .announce(Happening::Snapped, Kind::Rock, breakage.point)
                }
                k14_world::Event::LeftAtmosphere(id) => {
                    let state = &mut self.scene.state;
                    if let Some(&actor) = state.living(id) {
                        let at = state.pose_of(&actor).position;
                        state.announce(Happening::LeftAtmosphere, actor.kind, at);
                        has_ship_left |= state.ship == Some(id);
                    }
                }
                _ => {}
            }
        }
        has_ship_left
    }

    fn deliver_hit(&mut self, hit: &Collision) {
        let state = &mut self.scene.state;
        let index = match state.index_of(hit.entity) {
            Some(index) if state.actors[index].is_alive => index,
            _ => return,
        };
        state.actors[index].last_pose.position = hit.point;
        let other = hit.other.entity().and_then(|id| state.index_of(id));
        let happening = Happening::Hit(other.map(|other| state.actors[other].kind));
        let Actor {
            kind, last_pose, ..
        } = state.actors[index];
        let is_settling = state.is_loose(hit.entity) && hit.approach_speed < QUIETEST_KNOCK;
        if !is_settling {
            state.announce(happening, kind, hit.point);
        }
        if kind == Kind::Bullet && hit.is_solid {
            state.feel_shot(hit, last_pose.rotation.y_axis());
        }

        self.call(index, |behaviour, cx| match hit.other {
            Target::Surface => behaviour.hit_surface(cx, hit),
            Target::Entity(_) => behaviour.hit_entity(cx, hit),
        });
    }

    fn bury_dead(&mut self) {
        let state = &mut self.scene.state;
        for index in (0..state.actors.len()).rev() {
            let actor = &state.actors[index];
            // Only bullets are ever removed by the world itself.
            let is_spent = actor.kind == Kind::Bullet && state.world.entity(actor.id).is_none();
            if !actor.is_alive || is_spent {
                state.world.remove(actor.id);
                state.easel.clear(actor.id);
                if let Some(stone) = state.stones.with_body(StoneBody::Entity(actor.id)) {
                    state.stones.remove(stone.id);
                }
                state.actors.remove(index);
                self.behaviours.remove(index);
            }
        }
        state.rods.retain(|&[a, b], _| state.world.are_joined(a, b));
        state
            .joints
            .retain(|_, it| state.world.joint(it.id).is_some());
        state
            .cargo
            .take_if(|it| state.world.joint(it.tether).is_none());
        state.show_stones();
    }

    /// Everything goes back to how it began, except the clock and the ships that were lost.
    fn restart(&mut self) {
        let fresh = Self::unopened(self.level(), self.options());
        let mut old_game = std::mem::replace(self, fresh);
        let old = &mut old_game.scene.state;
        let state = &mut self.scene.state;
        state.tick = old.tick;
        state.ships_lost = old.ships_lost;
        if !state.options.unlimited_ships {
            // A ship that the score had earned goes with the score, unless it is the one in flight.
            state.ships = state.ships.saturating_sub(old.ships_lost).max(1);
        }
        state.events = std::mem::take(&mut old.events);
        state.messages = std::mem::take(&mut old.messages);
        state.trace = old.trace.take();
        std::mem::swap(&mut state.ledger, &mut old.ledger);
        state.ledger.drop_holdings();
        let at = state.respawn_point.pose.position;
        state.announce(Happening::Restarted, Kind::Ship, at);
        // Only now, so that it is on the old ledger.
        self.admit_newcomers();
    }
}

//! Everything about a game in progress except its behaviours.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use k14_geom::{Cone, Pose, Ray, Region, Vec2, greater};
use k14_world::{EntityId, JointId, Movement, World};

use crate::easel::Easel;
use crate::fastener::{JointHandle, Rigged};
use crate::frame::{Appearance, Event, Happening, OrbState, Outcome};
use crate::input::Input;
use crate::kind::Kind;
use crate::ledger::{Holding, Ledger, Payer};
use crate::level::{DryTank, Level};
use crate::message::Message;
use crate::options::Options;
use crate::program::Flaw;
use crate::random::Random;
use crate::rock::Rock;
use crate::signals::Signals;
use crate::stone::Stones;
use crate::text::printable;
use crate::time::Ticks;

const POINTS_PER_EXTRA_SHIP: u32 = 10_000;
/// A point of upkeep takes about as much memory as this many terrain points.
const WEIGHT_OF_UPKEEP: usize = 8;
const MESSAGES_KEPT: usize = 32;
/// A start farther out than this, in metres, is ignored.
const FARTHEST_START: f32 = 1e5;

/// The cones and rays that behaviours looked along in the last tick. See
/// [`Game::set_tracing`](crate::Game::set_tracing).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Trace {
    /// Each peek.
    pub cones: Vec<Cone>,
    /// Each raycast, as far as it got.
    pub rays: Vec<Ray>,
}

/// A line that a script printed, or the reason that one was stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScriptMessage {
    /// When.
    pub tick: Ticks,
    /// Whether the script failed. Its entity stays, and does nothing more.
    pub is_failure: bool,
    /// The words, free of control characters. A failure's name the file, the line and the entity.
    pub text: String,
    pub(crate) stop: Option<Stop>,
}

/// Which of a level's kinds was stopped, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Stop {
    pub kind: Payer,
    pub flaw: Flaw,
}

/// What the game knows of an entity, beyond what the world does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Actor {
    pub id: EntityId,
    pub kind: Kind,
    /// Its index among the level's entities, if the level placed it.
    pub placement: Option<u16>,
    pub appearance: Appearance,
    /// Where it began or last hit something, for once the world has removed it.
    pub last_pose: Pose,
    pub is_alive: bool,
    /// For a bullet, what fired it, which may be gone by the time that it hits.
    pub fired_by: Option<Kind>,
    /// The last tick in which a blast reached it.
    pub blasted_at: Option<Ticks>,
    /// Whether its behaviour has been told that it is in play.
    pub has_entered: bool,
    /// Whether another has moved it. Rock then leaves its own path for good.
    pub is_taken_over: bool,
}

/// An entity that moves with another, as a turret does on moving rock or the ship on a pad.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rider {
    pub id: EntityId,
    pub carrier: EntityId,
    /// Its pose in the carrier's frame.
    pub seat: Pose,
}

/// What the beam holds, and its rope.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cargo {
    pub id: EntityId,
    pub tether: JointId,
}

/// Harm that waits for the end of a tick.
#[derive(Clone, Debug)]
pub(crate) enum Damage {
    /// To brittle rock, in the world's frame, with where to show it.
    Bite(Region, Vec2),
    /// With the kind of what set it off.
    Blast(Vec2, Kind),
}

/// The harm that is yet to be done, oldest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Backlog {
    pub waiting: VecDeque<Damage>,
    /// What recent harm has taken and later ticks have not yet paid off, counted in points of rock cut.
    pub work: usize,
}

/// An end to the planet that a behaviour has asked for.
#[derive(Clone, Debug)]
pub(crate) struct Decree {
    pub outcome: Outcome,
    pub reason: Arc<str>,
}

/// Where the ship comes back, and whether with the orb.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RespawnPoint {
    pub pose: Pose,
    pub with_orb: bool,
    /// The pad that it comes back on, wherever that then is.
    pub pad: Option<EntityId>,
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub level: Level,
    pub options: Options,
    pub world: World,
    /// The rock as it now is, for frames to share.
    pub rocks: Arc<[Rock]>,
    /// In order of id.
    pub actors: Vec<Actor>,
    pub random: Random,
    pub signals: Signals,
    pub input: Input,
    pub tick: Ticks,
    pub outcome: Outcome,
    pub score: u32,
    pub fuel: f32,
    pub ships: u32,
    pub ships_lost: u32,
    pub ship: Option<EntityId>,
    pub orb: Option<EntityId>,
    pub respawn_point: RespawnPoint,
    pub respawn_at: Option<Ticks>,
    pub meltdown_at: Option<Ticks>,
    /// The rods that behaviours have made, each with the id that frames give it. Some may have gone in
    /// this tick.
    pub rods: BTreeMap<[EntityId; 2], u32>,
    /// Rods and other joints are numbered together.
    pub joints_made: u32,
    pub stones: Stones,
    /// The level's joints and those that behaviours have made, while they last.
    pub joints: BTreeMap<JointHandle, Rigged>,
    /// The entity for each placement that has an id or stands on a stone. It may have died.
    pub named: BTreeMap<u16, EntityId>,
    pub riders: BTreeMap<EntityId, Rider>,
    pub cargo: Option<Cargo>,
    /// The free things that behaviours have moved or made in this tick, which may be inside rock.
    pub placed: BTreeSet<EntityId>,
    pub damage: Backlog,
    /// What a script shows on the health bar.
    pub health: Option<f32>,
    /// The words on the screen, and the first tick without them.
    pub caption: Option<(Arc<str>, Ticks)>,
    pub decree: Option<Decree>,
    /// That of the decree that ended the planet, if one did.
    pub reason: Option<Arc<str>>,
    pub easel: Easel,
    /// What is to be heard in the next tick, and by whom, in the order sent.
    pub mail: Vec<(EntityId, Message)>,
    pub dry_tank: DryTank,
    /// The last tick that ended with some fuel.
    pub last_fuelled: Ticks,
    pub events: Vec<Event>,
    pub messages: Vec<ScriptMessage>,
    pub trace: Option<Trace>,
    pub ledger: Ledger,
}

impl State {
    /// The planet with no entities on it yet.
    pub fn new(level: &Level, options: Options) -> Self {
        let mut start = level.placement(level.index_of_only(Kind::Ship)).pose;
        if let Some(point) = options.start.map(Vec2::from)
            && point.is_finite()
            && point.abs().max_element() <= FARTHEST_START
        {
            start.position = point;
        }
        let carried_fuel = options.fuel.filter(|fuel| fuel.is_finite());
        Self {
            level: level.clone(),
            options,
            world: level.empty_world(options.reverse_gravity),
            rocks: level.rocks().clone(),
            actors: Vec::new(),
            random: Random(options.seed),
            signals: Signals::default(),
            input: Input::NONE,
            tick: Ticks(0),
            outcome: Outcome::Flying,
            score: options.score,
            fuel: carried_fuel.map_or(level.fuel(), |fuel| greater(0.0, fuel)),
            ships: options.ships.max(1),
            ships_lost: 0,
            ship: None,
            orb: None,
            respawn_point: RespawnPoint {
                pose: start,
                with_orb: false,
                pad: None,
            },
            respawn_at: None,
            meltdown_at: None,
            rods: BTreeMap::new(),
            joints_made: 0,
            stones: Stones::after(level.rocks().len()),
            joints: BTreeMap::new(),
            named: BTreeMap::new(),
            riders: BTreeMap::new(),
            cargo: None,
            placed: BTreeSet::new(),
            damage: Backlog::default(),
            health: None,
            caption: None,
            decree: None,
            reason: None,
            easel: Easel::default(),
            mail: Vec::new(),
            dry_tank: level.dry_tank(),
            last_fuelled: Ticks(0),
            events: Vec::new(),
            messages: Vec::new(),
            trace: None,
            ledger: Ledger::new(level.kinds().len()),
        }
    }

    pub fn begin_tick(&mut self, input: Input) {
        self.input = input;
        self.tick = self.tick + Ticks(1);
        self.caption.take_if(|(_, until)| *until <= self.tick);
        let (world, rods, joints) = (&self.world, &self.rods, &self.joints);
        self.ledger.begin_tick(|holding| match holding {
            Holding::Entity(id) | Holding::Memory(id) | Holding::Drawing(id) => {
                world.body(id).is_some()
            }
            Holding::Rod(ends) => rods.contains_key(&ends),
            Holding::Joint(handle) => joints.contains_key(&handle),
        });
        if let Some(trace) = &mut self.trace {
            *trace = Trace::default();
        }
    }

    pub fn index_of(&self, id: EntityId) -> Option<usize> {
        self.actors.binary_search_by_key(&id, |actor| actor.id).ok()
    }

    pub fn living(&self, id: EntityId) -> Option<&Actor> {
        let actor = &self.actors[self.index_of(id)?];
        actor.is_alive.then_some(actor)
    }

    pub fn pose_of(&self, actor: &Actor) -> Pose {
        let entity = self.world.entity(actor.id);
        entity.map_or(actor.last_pose, |entity| entity.pose)
    }

    /// Whether it is a crate, a barrel or a loose rock, until the end of the tick in which it dies.
    pub fn is_loose(&self, id: EntityId) -> bool {
        let kind = self.index_of(id).map(|index| self.actors[index].kind);
        matches!(kind, Some(Kind::Crate | Kind::Barrel | Kind::Rock))
            && self
                .world
                .entity(id)
                .is_some_and(|it| it.movement == Movement::Free)
    }

    /// The point of an entity's shape that is nearest to `from`, on that side of the seam.
    pub fn nearest_point_of(&self, id: EntityId, from: Vec2) -> Option<Vec2> {
        let pose = self.pose_beside(id, from)?;
        let shapes = self.world.collider(id)?.shapes();
        let found = shapes.filter_map(|shape| shape.at(pose).project(from));
        let nearest = found.min_by(|a, b| a.distance.total_cmp(&b.distance))?;
        Some(if nearest.distance < 0.0 {
            from
        } else {
            nearest.point
        })
    }

    /// An entity's pose, on the same side of the seam as a point.
    pub fn pose_beside(&self, id: EntityId, point: Vec2) -> Option<Pose> {
        let pose = self.world.entity(id)?.pose;
        Some(pose.translated(self.world.planet().wrap().shift(point, pose.position)))
    }

    /// What a pad fills the tank to: the level's fuel, or more if the ship came with more.
    pub fn full_tank(&self) -> f32 {
        let carried = self.options.fuel.filter(|fuel| fuel.is_finite());
        greater(self.level.fuel(), carried.unwrap_or(0.0))
    }

    /// How many convex pieces an entity has. One with no shape counts as having one.
    pub fn pieces_of(&self, id: EntityId) -> usize {
        self.world.collider(id).map_or(1, |it| it.shapes().count())
    }

    /// Roughly how much memory it takes, counted in terrain points.
    pub fn weight(&self) -> usize {
        self.level.weight()
            + self.stones.points()
            + WEIGHT_OF_UPKEEP * self.ledger.upkeep() as usize
    }

    /// Puts a script's call on its kind's account.
    pub fn pay(&mut self, payer: Payer, operations: u32) {
        self.ledger.pay(payer, operations, |Payer(index)| {
            let replaces = self.level.kinds()[index].replaces;
            let is_its = |actor: &&Actor| match actor.kind {
                Kind::Custom(own) => usize::from(own) == index,
                built_in => replaces == Some(built_in),
            };
            self.actors.iter().filter(is_its).count()
        });
    }

    /// The ship and the orb, if the rod joins them.
    pub fn tow(&self) -> Option<(EntityId, EntityId)> {
        let (ship, orb) = self.ship.zip(self.orb)?;
        self.world.are_joined(ship, orb).then_some((ship, orb))
    }

    pub fn is_carrying(&self) -> bool {
        self.tow().is_some()
    }

    pub fn orb_state(&self) -> OrbState {
        if self.is_carrying() {
            OrbState::Lifted
        } else if self.signals.attached().is_on() && self.ship.is_some() {
            OrbState::Attached
        } else {
            OrbState::Resting
        }
    }

    pub fn announce(&mut self, happening: Happening, kind: Kind, at: Vec2) {
        self.events.push(Event {
            happening,
            kind,
            at: self.world.planet().wrap().normalize(at),
        });
    }

    /// Marks an entity to leave at the end of the tick. Returns it, unless it was leaving already.
    pub fn remove(&mut self, id: EntityId) -> Option<Actor> {
        let index = self.index_of(id)?;
        let was_alive = std::mem::replace(&mut self.actors[index].is_alive, false);
        was_alive.then_some(self.actors[index])
    }

    /// Removes an entity with an explosion.
    pub fn kill(&mut self, id: EntityId) {
        if let Some(actor) = self.remove(id) {
            self.announce(Happening::Died, actor.kind, self.pose_of(&actor).position);
        }
    }

    pub fn add_score(&mut self, points: u32) {
        let before = self.score;
        self.score = before.saturating_add(points);
        let earned = self.score / POINTS_PER_EXTRA_SHIP - before / POINTS_PER_EXTRA_SHIP;
        if earned > 0 {
            self.ships = self.ships.saturating_add(earned);
            let at = self.respawn_point.pose.position;
            self.announce(Happening::ExtraShip, Kind::Ship, at);
        }
    }

    pub fn post_print(&mut self, text: &str) {
        self.post(false, text, None);
    }

    pub fn post_failure(&mut self, text: &str) {
        self.post(true, text, None);
    }

    pub fn post_stop(&mut self, text: &str, stop: Stop) {
        self.post(true, text, Some(stop));
    }

    /// Keeps the latest messages, dropping prints before failures.
    fn post(&mut self, is_failure: bool, text: &str, stop: Option<Stop>) {
        if self.messages.len() == MESSAGES_KEPT {
            let oldest_print = self.messages.iter().position(|it| !it.is_failure);
            self.messages.remove(oldest_print.unwrap_or(0));
        }
        self.messages.push(ScriptMessage {
            tick: self.tick,
            is_failure,
            text: printable(text),
            stop,
        });
    }
}

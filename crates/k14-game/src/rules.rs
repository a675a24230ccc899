//! Starting, dying, scoring and ending.

use k14_geom::{Angle, Pose, Vec2, greater};
use k14_world::{EntityId, Movement};

use crate::behaviours::{self, ROD_LENGTH};
use crate::random::Random;
use crate::state::{Checkpoint, State};
use crate::{
    Game, Happening, Input, Kind, Level, Options, Outcome, Placement, Ticks, Trace, category,
};

const RESPAWN_DELAY: Ticks = Ticks::from_seconds(1.8);
const PLANET_BONUS: u32 = 1600;
const BONUS_PER_PLANET_NUMBER: u32 = 400;
const MELTDOWN_BONUS: u32 = 2000;
const POINTS_PER_EXTRA_SHIP: u32 = 10_000;

impl State {
    pub fn start(level: &Level, options: Options) -> Self {
        let ship = level.only(Kind::Ship).1.pose;
        let start = options
            .start
            .map(Vec2::from)
            .filter(|point| point.abs().max_element() <= 1e5 && point.is_finite());
        let mut state = Self {
            level: level.clone(),
            options,
            world: level.empty_world(options.reverse_gravity),
            actors: Vec::new(),
            newborn: Vec::new(),
            random: Random(options.seed),
            signals: Default::default(),
            input: Input::NONE,
            tick: Ticks(0),
            outcome: Outcome::Flying,
            score: options.score,
            fuel: options
                .fuel
                .filter(|fuel| fuel.is_finite())
                .map_or(level.fuel(), |fuel| greater(0.0, fuel)),
            ships: options.ships.max(1),
            ships_lost: 0,
            ship: None,
            orb: None,
            checkpoint: Checkpoint {
                pose: Pose {
                    position: start.unwrap_or(ship.position),
                    ..ship
                },
                with_orb: false,
            },
            respawn_at: None,
            meltdown_at: None,
            events: Vec::new(),
            messages: Vec::new(),
            trace: None,
            operations_left: 0,
        };
        // The ship goes first and the tractor next, so that everything else sees this tick's beam.
        state.ship = state.place(level.only(Kind::Ship), state.checkpoint.pose);
        state.place((None, &Placement::new(Kind::Tractor, ship)), ship);
        for (index, placement) in (0..)
            .zip(level.entities())
            .filter(|(_, placement)| placement.kind != Kind::Ship)
        {
            let id = state.place((Some(index), placement), placement.pose);
            state.orb = if placement.kind == Kind::Orb {
                id
            } else {
                state.orb
            };
        }
        state
    }

    /// Reading a level proves that each of its entities can be spawned, so this gives `None` only if the world is full.
    fn place(
        &mut self,
        (index, placement): (Option<u16>, &Placement),
        pose: Pose,
    ) -> Option<EntityId> {
        let (def, behaviour) = behaviours::create(&self.level, placement);
        let id = self.spawn(placement.kind, def.pose(pose), behaviour).ok()?;
        self.actors.last_mut()?.placement = index;
        Some(id)
    }

    pub fn begin_tick(&mut self, input: Input) {
        (self.input, self.tick) = (input, self.tick + Ticks(1));
        self.operations_left = crate::script::OPERATIONS_PER_TICK;
        self.trace
            .iter_mut()
            .for_each(|trace| *trace = Trace::default());
    }

    pub fn add_score(&mut self, points: u32) {
        let before = self.score;
        self.score = before.saturating_add(points);
        let earned = self.score / POINTS_PER_EXTRA_SHIP - before / POINTS_PER_EXTRA_SHIP;
        if earned > 0 {
            self.ships = self.ships.saturating_add(earned);
            self.announce(
                Happening::ExtraShip,
                Kind::Ship,
                self.checkpoint.pose.position,
            );
        }
    }

    /// The ship and the orb that it carries go together.
    fn settle_deaths(&mut self) {
        let is_dead = |id: Option<EntityId>| id.is_some_and(|id| self.living(id).is_none());
        let (is_ship_dead, is_orb_dead) = (is_dead(self.ship), is_dead(self.orb));
        if is_orb_dead || (is_ship_dead && self.is_carrying()) {
            self.orb
                .take()
                .into_iter()
                .for_each(|orb| self.end(orb, true));
        }
        if let Some(ship) = self.ship.take_if(|_| is_ship_dead || is_orb_dead) {
            self.end(ship, true);
            self.ships_lost += 1;
            self.ships -= u32::from(!self.options.unlimited_ships);
            self.respawn_at = Some(self.tick + RESPAWN_DELAY);
        }
    }

    fn respawn(&mut self) {
        let (level, Checkpoint { pose, with_orb }) = (self.level.clone(), self.checkpoint);
        let hanging = if with_orb {
            self.room_for_orb(pose.position)
        } else {
            None
        };
        self.ship = self.place(level.only(Kind::Ship), pose);
        if self.orb.is_none() {
            self.orb = self.place(level.only(Kind::Orb), level.only(Kind::Orb).1.pose);
        }
        if let (Some(ship), Some(orb), Some(at)) = (self.ship, self.orb, hanging) {
            let world = &mut self.world;
            _ = world
                .set_pose(orb, at)
                .and_then(|()| world.set_movement(orb, Movement::Free))
                .and_then(|()| world.join(ship, orb, ROD_LENGTH));
        }
        self.announce(Happening::Respawned, Kind::Ship, pose.position);
    }

    /// Where the orb can hang from a ship at `point`: with gravity if that is clear, or else as near to it as is.
    fn room_for_orb(&self, point: Vec2) -> Option<Vec2> {
        let down = Angle::degrees(if self.world.gravity().y > 0.0 {
            90.0
        } else {
            -90.0
        });
        let directions = [0.0, 30.0, -30.0, 60.0, -60.0, 90.0, -90.0, 180.0]
            .map(|degrees| (down + Angle::degrees(degrees)).direction());
        let is_clear = |direction: &Vec2| {
            let sides = [-0.5, 0.0, 0.5]
                .map(|side| point + *direction * (ROD_LENGTH + 0.8) + direction.perp() * side);
            !sides.into_iter().any(|end| {
                self.world
                    .raycast_any(point, end, !(category::SHIP | category::BULLET))
            })
        };
        directions
            .into_iter()
            .find(is_clear)
            .map(|direction| point + direction * ROD_LENGTH)
    }
}

impl Game {
    pub(crate) fn apply_rules(&mut self, has_ship_left: bool) {
        let state = &mut *self.state;
        state.settle_deaths();
        if has_ship_left && state.is_carrying() {
            let meltdown = if state.meltdown_at.is_some() {
                MELTDOWN_BONUS
            } else {
                0
            };
            state.add_score(
                PLANET_BONUS
                    + BONUS_PER_PLANET_NUMBER * u32::from(state.options.planet_number)
                    + meltdown,
            );
            state.outcome = Outcome::Won;
        } else if has_ship_left && state.ship.is_some() {
            return self.restart();
        } else if state.meltdown_at.is_some_and(|at| state.tick >= at) {
            let doomed = state
                .actors
                .iter()
                .filter(|actor| matches!(actor.kind, Kind::Reactor | Kind::Ship));
            doomed
                .map(|actor| actor.id)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|id| state.end(id, true));
            state.settle_deaths();
            state.outcome = Outcome::Lost;
        } else if state.respawn_at.take_if(|at| state.tick >= *at).is_some() {
            if state.ships == 0 {
                state.outcome = Outcome::Lost
            } else {
                state.respawn()
            }
        }
        self.behaviours.append(&mut state.newborn);

        // Only bullets are ever removed by the world itself.
        for index in (0..state.actors.len()).rev() {
            let actor = &state.actors[index];
            if !actor.is_alive
                || (actor.kind == Kind::Bullet && state.world.entity(actor.id).is_none())
            {
                state.world.remove(state.actors.remove(index).id);
                self.behaviours.remove(index);
            }
        }
    }

    /// Everything goes back to how it began, except the clock and the count of ships lost.
    fn restart(&mut self) {
        let fresh = Self::new(&self.state.level, self.state.options);
        let mut old = std::mem::replace(self, fresh).state;
        let state = &mut *self.state;
        (state.tick, state.ships_lost) = (old.tick, old.ships_lost);
        (state.events, state.messages, state.trace) = (
            std::mem::take(&mut old.events),
            std::mem::take(&mut old.messages),
            old.trace.take(),
        );
        state.announce(
            Happening::Restarted,
            Kind::Ship,
            state.checkpoint.pose.position,
        );
    }
}

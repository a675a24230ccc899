//! Starting, dying and ending.

use k14_geom::{Angle, Pose, Vec2};
use k14_world::{EntityId, Movement};

use crate::behaviour::Scene;
use crate::frame::{Happening, Outcome};
use crate::kind::{Kind, category};
use crate::kinds::tractor::ROD_LENGTH;
use crate::kinds::{self, pad, ship};
use crate::level::{DryTank, Level, Placement, script_for};
use crate::options::Options;
use crate::rock::Rock;
use crate::script::assemble;
use crate::state::{Decree, RespawnPoint, Rider, State};
use crate::stone::Origin;
use crate::time::Ticks;

/// Rises with any change that moves a bit of the simulation. Replays from another revision can be
/// watched, but not simulated again.
pub const RULES_REVISION: u32 = 2;

const RESPAWN_DELAY: Ticks = Ticks::from_seconds(1.8);
/// How long a script has to fill an empty tank.
const WAIT_FOR_FUEL: Ticks = Ticks::from_seconds(10.0);
/// A ship and an orb that coast up more slowly than this, in m/s, will never get out.
const LEAST_RISE: f32 = 0.05;
/// A loose thing is lost this many metres beyond the planet's bounds.
const STRAYING: f32 = 40.0;
const PLANET_BONUS: u32 = 1600;
const BONUS_PER_PLANET_NUMBER: u32 = 400;
const MELTDOWN_BONUS: u32 = 2000;

/// The ways that a respawned orb may hang, best first, in degrees from straight down.
const HANGING_ANGLES: [f32; 8] = [0.0, 30.0, -30.0, 60.0, -60.0, 90.0, -90.0, 180.0];
/// The room that it needs beyond the rod's end and to each side, in metres.
const ROOM_BEYOND_ORB: f32 = 0.8;
const ROOM_BESIDE_ORB: f32 = 0.5;

/// A ship whose place is taken comes back with this much room, within this many metres of it.
const ROOM_TO_RESPAWN: f32 = 1.3;
const FARTHEST_RESPAWN: u8 = 20;

/// What the rules leave for the game to do.
#[must_use]
pub(crate) enum Ruling {
    PlayOn,
    /// The ship left without the orb.
    Restart,
}

impl Scene {
    pub fn start(level: &Level, options: Options) -> Self {
        let mut scene = Self {
            state: State::new(level, options),
            newborn: Vec::new(),
        };
        // The ship goes first and the tractor next, so that everything else sees this tick's beam.
        let ship = level.index_of_only(Kind::Ship);
        scene.state.ship = scene.place(ship, scene.state.respawn_point.pose);
        let tractor = Placement::new(Kind::Tractor, level.placement(ship).pose);
        let (body, behaviour) = assemble(level, &tractor);
        _ = scene.spawn(Kind::Tractor, body.pose(tractor.pose), behaviour);
        for (index, stone) in (0..).zip(&level.blueprint().stones) {
            scene.place_stone(Origin::PartOf(index), stone);
        }
        for (index, placement) in (0..).zip(level.entities()) {
            match placement.kind {
                Kind::Ship => {}
                Kind::Orb => scene.state.orb = scene.place(index, placement.pose),
                _ => _ = scene.place(index, placement.pose),
            }
        }
        scene.state.make_joints();
        // After the joints, since a rider passes through all that its carrier is joined to.
        for index in 0..scene.state.actors.len() {
            scene.state.seat(scene.state.actors[index].id);
        }
        scene.state.show_stones();
        scene
    }

    /// Settles the tick's deaths, and whether the planet is won or lost.
    pub fn apply_rules(&mut self, has_ship_left: bool) -> Ruling {
        let state = &mut self.state;
        state.settle_deaths();
        state.lose_strays();
        if state.fuel > 0.0 {
            state.last_fuelled = state.tick;
        }
        // A win waits for a ship to enjoy it.
        let is_due = |it: &mut Decree| it.outcome == Outcome::Lost || state.ship.is_some();
        if let Some(Decree { outcome, reason }) = state.decree.take_if(is_due) {
            state.reason = Some(reason);
            match outcome {
                Outcome::Won => state.win(false),
                _ => state.outcome = outcome,
            }
        } else if has_ship_left && state.is_carrying() {
            state.win(state.meltdown_at.is_some());
        } else if has_ship_left && state.ship.is_some() {
            return Ruling::Restart;
        } else if state.meltdown_at.is_some_and(|at| state.tick >= at) {
            state.melt_down();
        } else if state.is_out_of_fuel() {
            state.outcome = Outcome::Lost;
        } else if state.respawn_at.take_if(|at| state.tick >= *at).is_some() {
            if state.ships == 0 {
                state.outcome = Outcome::Lost;
            } else {
                self.respawn();
            }
        }
        Ruling::PlayOn
    }

    /// Spawns the level's entity with this index. Reading a level proves that each can be spawned,
    /// so this gives `None` only if the world is full.
    fn place(&mut self, index: u16, pose: Pose) -> Option<EntityId> {
        let placement = self.state.level.placement(index);
        let kind = placement.kind;
        let (body, behaviour) = assemble(&self.state.level, placement);
        let actor = self.spawn(kind, body.pose(pose), behaviour).ok()?;
        actor.placement = Some(index);
        let id = actor.id;
        let placement = self.state.level.placement(index);
        if placement.is_named || placement.support.is_some() {
            self.state.named.insert(index, id);
        }
        Some(id)
    }

    fn respawn(&mut self) {
        let RespawnPoint {
            pose,
            with_orb,
            pad,
        } = self.state.respawn_point;
        let (pose, pad) = match self.state.way_round_rock(pose, pad) {
            Some(clear) => (Pose::new(clear, pose.rotation), None),
            None => (pose, pad),
        };
        let hanging = with_orb.then(|| self.state.room_for_orb(pose.position));
        self.state.ship = self.place(self.state.level.index_of_only(Kind::Ship), pose);
        if let Some((id, carrier)) = self.state.ship.zip(pad) {
            let seat = Pose::at(0.0, pad::SEAT_HEIGHT);
            self.state.mount(Rider { id, carrier, seat });
        }
        if self.state.orb.is_none() {
            let orb = self.state.level.index_of_only(Kind::Orb);
            self.state.orb = self.place(orb, self.state.level.placement(orb).pose);
            if let Some(orb) = self.state.orb {
                self.state.seat(orb);
            }
        }
        if let Some(at) = hanging.flatten() {
            self.state.hang_orb(at);
        }
        // A pad may have moved.
        let ship = self
            .state
            .ship
            .filter(|_| pad.is_some())
            .and_then(|id| self.state.world.entity(id));
        let at = ship.map_or(pose.position, |ship| ship.pose.position);
        self.state.announce(Happening::Respawned, Kind::Ship, at);
    }
}

impl State {
    /// If an entity was placed on a stone that moves, and cannot move by itself, has it ride there.
    fn seat(&mut self, id: EntityId) -> Option<()> {
        let placement = self.level.placement(self.living(id)?.placement?);
        let source = placement.support?.stone;
        let carrier = self.stones.parts_of(source).next()?.body.entity()?;
        if kinds::movement_of(placement, script_for(self.level.kinds(), placement.kind))
            != Movement::Fixed
        {
            return None;
        }
        let origin = self.level.blueprint().stones[usize::from(source)].origin;
        let seat = placement.pose.translated(-origin);
        self.mount(Rider { id, carrier, seat })
    }

    /// Gives frames the stones as they now are.
    pub fn show_stones(&mut self) {
        let (plain, world) = (self.level.rocks(), &self.world);

        let stones = self.stones.all.iter().map(|stone| stone.as_rock(world));
        let key = |rock: &Rock| (rock.id, rock.version, rock.position, rock.angle);
        if !stones
            .clone()
            .map(|it| key(&it))
            .eq(self.rocks[plain.len()..].iter().map(key))
        {
            self.rocks = plain.iter().cloned().chain(stones).collect();
        }
    }

    /// Removes the loose things that have fallen far out of the atmosphere, as they do with gravity reversed.
    fn lose_strays(&mut self) {
        let bounds = self.world.planet().bounds().inflated(STRAYING);
        for index in 0..self.actors.len() {
            let actor = self.actors[index];
            if matches!(actor.kind, Kind::Rock | Kind::Crate | Kind::Barrel)
                && !(bounds.min.y..=bounds.max.y).contains(&self.pose_of(&actor).position.y)
                && self.is_loose(actor.id)
            {
                self.remove(actor.id);
            }
        }
    }

    /// The ship and the orb that it carries go together.
    fn settle_deaths(&mut self) {
        let is_dead = |id: Option<EntityId>| id.is_some_and(|id| self.living(id).is_none());
        let is_ship_dead = is_dead(self.ship);
        let is_orb_dead = is_dead(self.orb);
        if (is_orb_dead || (is_ship_dead && self.is_carrying()))
            && let Some(orb) = self.orb.take()
        {
            self.kill(orb);
        }
        if (is_ship_dead || is_orb_dead)
            && let Some(ship) = self.ship.take()
        {
            self.kill(ship);
            self.ships_lost += 1;
            if !self.options.unlimited_ships {
                self.ships -= 1;
            }
            self.respawn_at = Some(self.tick + RESPAWN_DELAY);
        }
    }

    /// Whether an empty tank has ended the run. Neither the engine nor the beam works without fuel, so
    /// all that is left is to coast out with the orb.
    fn is_out_of_fuel(&self) -> bool {
        // A level that gives no fuel is not meant to be played with it.
        if self.fuel > 0.0 || self.level.fuel() == 0.0 {
            return false;
        }
        let has_hope = match self.dry_tank {
            DryTank::Final => false,
            DryTank::MayBeFilled => self.tick <= self.last_fuelled + WAIT_FOR_FUEL,
            DryTank::MayNotMatter => true,
        };
        let is_bound_for_pad = self.respawn_at.is_some() && self.respawn_point.pad.is_some();
        let is_on_pad = self
            .ship
            .is_some_and(|ship| self.carrier_of(ship).is_some());
        if (has_hope && self.respawn_at.is_none()) || is_bound_for_pad || is_on_pad {
            return false;
        }
        let Some((ship, orb)) = self.tow() else {
            return true;
        };
        let rise = |id| self.world.entity(id).map_or(0.0, |it| it.velocity.y);
        self.world.gravity().y <= 0.0 && 0.5 * (rise(ship) + rise(orb)) < LEAST_RISE
    }

    fn win(&mut self, has_escaped_meltdown: bool) {
        let mut bonus =
            PLANET_BONUS + BONUS_PER_PLANET_NUMBER * u32::from(self.options.planet_number);
        if has_escaped_meltdown {
            bonus += MELTDOWN_BONUS;
        }
        self.add_score(bonus);
        self.outcome = Outcome::Won;
    }

    fn melt_down(&mut self) {
        for index in 0..self.actors.len() {
            let actor = self.actors[index];
            if matches!(actor.kind, Kind::Reactor | Kind::Ship) {
                self.kill(actor.id);
            }
        }
        self.settle_deaths();
        self.outcome = Outcome::Lost;
    }

    /// If loose or moving rock or cargo now lies where the ship is to come back, the nearest place that is clear.
    fn way_round_rock(&self, pose: Pose, pad: Option<EntityId>) -> Option<Vec2> {
        let pad = pad.and_then(|id| self.world.entity(id));
        let place = pad.map_or(pose.position, |pad| {
            pad.pose.to_world(Vec2::Y * pad::SEAT_HEIGHT)
        });
        let near = |point, mask, reach| {
            self.world
                .peek_for(mask, point, Angle::ZERO, Angle::FULL_TURN, reach)
                .unwrap_or_default()
        };
        let is_in_the_way = |id| {
            self.living(id)
                .is_some_and(|it| matches!(it.kind, Kind::Rock | Kind::Crate | Kind::Barrel))
        };
        if !near(place, category::TERRAIN, ship::REACH)
            .iter()
            .any(|it| is_in_the_way(it.entity))
        {
            return None;
        }
        let planet = self.world.planet();
        let is_clear = |&point: &Vec2| {
            let gap = planet
                .footing(point)
                .map(|it| planet.wrap().offset(point, it.point).length());
            let mut between = self
                .world
                .raycast_all(place, point, category::TERRAIN)
                .into_iter();
            gap.is_some_and(|gap| gap > ROOM_TO_RESPAWN)
                && point.y < planet.bounds().max.y - ROOM_TO_RESPAWN
                && near(point, !category::BULLET, ROOM_TO_RESPAWN).is_empty()
                && between.all(|hit| hit.target.entity().is_some_and(is_in_the_way))
        };
        let up = Angle::degrees(if self.world.gravity().y > 0.0 {
            -90.0
        } else {
            90.0
        });
        let ring = |metres: u8| {
            HANGING_ANGLES.map(|degrees| {
                place + (up + Angle::degrees(degrees)).direction() * f32::from(metres)
            })
        };
        (1..=FARTHEST_RESPAWN).flat_map(ring).find(is_clear)
    }

    /// Where the orb can hang from a ship at `point`: with gravity if that is clear, or else as
    /// near to it as is.
    fn room_for_orb(&self, point: Vec2) -> Option<Vec2> {
        let is_reversed = self.world.gravity().y > 0.0;
        let down = Angle::degrees(if is_reversed { 90.0 } else { -90.0 });
        let obstacles = !(category::SHIP | category::BULLET);
        let is_clear = |&direction: &Vec2| {
            let middle = point + direction * (ROD_LENGTH + ROOM_BEYOND_ORB);
            [-ROOM_BESIDE_ORB, 0.0, ROOM_BESIDE_ORB]
                .map(|side| middle + direction.perp() * side)
                .iter()
                .all(|&end| !self.world.raycast_any(point, end, obstacles))
        };
        let directions = HANGING_ANGLES.map(|degrees| (down + Angle::degrees(degrees)).direction());
        let direction = directions.into_iter().find(is_clear)?;
        Some(point + direction * ROD_LENGTH)
    }

    /// Puts the orb at `at`, on the ship's rod.
    fn hang_orb(&mut self, at: Vec2) -> Option<()> {
        let (ship, orb) = self.ship.zip(self.orb)?;
        self.dismount(orb, Movement::Free);
        self.world.set_pose(orb, at).ok()?;
        self.world.set_movement(orb, Movement::Free).ok()?;
        self.world.join(ship, orb, ROD_LENGTH).ok()
    }
}

//! Starting, dying and ending.

use k14_geom::{Angle, Pose, Vec2};
use k14_world::{EntityId, Movement};

use crate::behaviour::Scene;
use crate::frame::{Happening, Outcome};
use crate::kind::{Kind, category};
use crate::kinds::tractor::ROD_LENGTH;
use crate::level::{DryTank, Level, Placement};
use crate::options::Options;
use crate::script::assemble;
use crate::state::{RespawnPoint, State};
use crate::time::Ticks;

/// Rises with any change that moves a bit of the simulation. Replays from another revision can be
/// watched, but not simulated again.
pub const RULES_REVISION: u32 = 2;

const RESPAWN_DELAY: Ticks = Ticks::from_seconds(1.8);
/// How long a script has to fill an empty tank.
const WAIT_FOR_FUEL: Ticks = Ticks::from_seconds(10.0);
/// A ship and an orb that coast up more slowly than this, in m/s, will never get out.
const LEAST_RISE: f32 = 0.05;
const PLANET_BONUS: u32 = 1600;
const BONUS_PER_PLANET_NUMBER: u32 = 400;
const MELTDOWN_BONUS: u32 = 2000;

/// The ways that a respawned orb may hang, best first, in degrees from straight down.
const HANGING_ANGLES: [f32; 8] = [0.0, 30.0, -30.0, 60.0, -60.0, 90.0, -90.0, 180.0];
/// The room that it needs beyond the rod's end and to each side, in metres.
const ROOM_BEYOND_ORB: f32 = 0.8;
const ROOM_BESIDE_ORB: f32 = 0.5;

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
        for (index, placement) in (0..).zip(level.entities()) {
            match placement.kind {
                Kind::Ship => {}
                Kind::Orb => scene.state.orb = scene.place(index, placement.pose),
                _ => _ = scene.place(index, placement.pose),
            }
        }
        scene
    }

    /// Settles the tick's deaths, and whether the planet is won or lost.
    pub fn apply_rules(&mut self, has_ship_left: bool) -> Ruling {
        let state = &mut self.state;
        state.settle_deaths();
        if state.fuel > 0.0 {
            state.last_fuelled = state.tick;
        }
        if has_ship_left && state.is_carrying() {
            state.win();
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
        Some(actor.id)
    }

    fn respawn(&mut self) {
        let RespawnPoint { pose, with_orb } = self.state.respawn_point;
        let hanging = with_orb.then(|| self.state.room_for_orb(pose.position));
        self.state.ship = self.place(self.state.level.index_of_only(Kind::Ship), pose);
        if self.state.orb.is_none() {
            let orb = self.state.level.index_of_only(Kind::Orb);
            self.state.orb = self.place(orb, self.state.level.placement(orb).pose);
        }
        if let Some(at) = hanging.flatten() {
            self.state.hang_orb(at);
        }
        self.state
            .announce(Happening::Respawned, Kind::Ship, pose.position);
    }
}

impl State {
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
        if has_hope && self.respawn_at.is_none() {
            return false;
        }
        let Some((ship, orb)) = self.tow() else {
            return true;
        };
        let rise = |id| self.world.entity(id).map_or(0.0, |it| it.velocity.y);
        self.world.gravity().y <= 0.0 && 0.5 * (rise(ship) + rise(orb)) < LEAST_RISE
    }

    fn win(&mut self) {
        let mut bonus =
            PLANET_BONUS + BONUS_PER_PLANET_NUMBER * u32::from(self.options.planet_number);
        if self.meltdown_at.is_some() {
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
        self.world.set_pose(orb, at).ok()?;
        self.world.set_movement(orb, Movement::Free).ok()?;
        self.world.join(ship, orb, ROD_LENGTH).ok()
    }
}

//! A step that carries, pulls or throws something.

use k14_geom::{Vec2, greater, lesser};
use k14_world::EntityId;

use super::cockpit::{Cockpit, Work};
use super::digging::{is_near_rock, rock_near};
use super::marks::{center_of, entity_of, place_of, up};
use crate::autopilot::helm::at_most;
use crate::autopilot::lookout::offset;
use crate::autopilot::navigator::all_sides;
use crate::autopilot::stuck::Failure;
use crate::blueprint::Mark;
use crate::frame::Event;
use crate::game::Game;
use crate::input::Input;
use crate::kind::{Kind, category};
use crate::kinds::tractor::{ROD_LENGTH, cargo_in_reach};
use crate::time::Ticks;

// Lengths are in metres, speeds in m/s and times in seconds.
/// It takes hold from this far off a thing's side, once it is this near that place and this slow.
const GRIP_DISTANCE: f32 = 1.7;
const NEAR_GRIP: f32 = 0.7;
const SLOW_TO_GRIP: f32 = 1.2;
/// It looks for another place to do so once the thing has moved this far.
const MOVED: f32 = 0.6;
const MERIT_OF_BEING_ABOVE: f32 = 2.0;
const LONGEST_WITHOUT_GRIP: Ticks = Ticks::from_seconds(12.0);

const HOISTING_SPEED: f32 = 1.0;
/// A rope that is within this of its length is taut.
const TAUT: f32 = 0.08;

/// Its route ends with the cargo this high over the place, if there is room, and it lowers from this near.
const LOWERING_HEIGHTS: [f32; 3] = [1.4, 0.8, 0.2];
const LOWERING_RANGE: f32 = 2.5;
/// Cargo is in line if it is, and in this long will be, within this of the place.
const SWING_LEAD: f32 = 0.5;
const IN_LINE: f32 = 0.25;
/// What rests within this height of the place is there.
const RESTING_HEIGHT: f32 = 2.0;
const AT_REST: f32 = 0.45;

/// It pulls with at most this many newtons, until the thing is this near its place.
const HARDEST_PULL: f32 = 5.5;
const PULLED_HOME: f32 = 0.5;

/// It means to throw at this speed, and lets go once the thing would pass this near.
const THROWING_SPEED: f32 = 4.5;
const THROW_TOLERANCE: f32 = 0.4;
/// A throw that comes this near has hit, and a run-up that does has gone too far.
const NEAR_MISS: f32 = 1.5;

/// A barrel is to arrive at this speed, unless it is this near already.
const BARREL_SPEED: f32 = 4.7;
const LAST_CHANCE: f32 = 5.0;
/// With no `from`, it starts to run up from this far.
const RUN_UP: f32 = 13.0;
/// A throw is foreseen in this many steps of this long.
const FLIGHT_STEPS: u16 = 90;
const FLIGHT_STEP: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Manner {
    Carry,
    /// It is enough that it gets there.
    Lob,
    /// A barrel has missed unless it goes off.
    Hurl,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Stage {
    Fetching,
    Hoisting,
    Hauling,
    Pulling,
    Lowering,
    RunningUp,
    Thrown,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Hauling {
    what: Mark,
    to: Mark,
    from: Option<Vec2>,
    manner: Manner,
    pub stage: Stage,
    /// When the stage began, or the thing last had a place to be taken from.
    since: Ticks,
    thing: Option<EntityId>,
    /// Where to take hold, and where the thing was when that was chosen.
    grip: Option<(Vec2, Vec2)>,
    /// Unit vectors: the way that the thing is to be pulled, and the way that the rope is to lie.
    pull: (Vec2, Vec2),
}

/// The cargo on the rope.
#[derive(Clone, Copy)]
struct Held {
    id: EntityId,
    /// On the ship's side of the seam.
    anchor: Vec2,
    velocity: Vec2,
    mass: f32,
    rope: f32,
    is_taut: bool,
    /// In newtons.
    tension: f32,
}

impl Held {
    fn of(game: &Game) -> Option<Self> {
        let (state, world) = (game.state(), game.world());
        let (cargo, anchor) = state.cargo.zip(state.cargo_anchor())?;
        let joint = world.joint(cargo.tether)?;
        let rope = k14_world::DistanceJoint::try_from(*joint.kind())
            .ok()?
            .drive()
            .limits?
            .greatest;
        Some(Self {
            id: cargo.id,
            anchor,
            velocity: world.velocity_at(cargo.id, anchor)?,
            mass: world.body(cargo.id)?.mass(),
            rope,
            is_taut: (anchor - game.ship()?.pose.position).length() > rope - TAUT,
            tension: joint.tension(),
        })
    }

    fn is_resting(&self, game: &Game) -> bool {
        game.world()
            .contacts_of(self.id)
            .any(|it| it.is_solid && it.normal.dot(up(game)) > 0.5)
    }
}

impl Hauling {
    pub fn new(game: &Game, what: Mark, to: Mark, from: Option<Vec2>, manner: Manner) -> Self {
        Self {
            what,
            to,
            from,
            manner,
            stage: Stage::Fetching,
            since: game.ticks(),
            thing: None,
            grip: None,
            pull: (Vec2::ZERO, Vec2::ZERO),
        }
    }

    /// Whether the thing is at its place already.
    pub fn is_delivered(game: &Game, what: Mark, to: Mark) -> bool {
        let place = place_of(game, to, Vec2::ZERO);
        place
            .zip(place.and_then(|to| place_of(game, what, to)))
            .is_some_and(|(to, thing)| {
                let way = offset(game, thing, to);
                way.x.abs() < 2.0 * IN_LINE && way.y.abs() < 0.5 * RESTING_HEIGHT
            })
    }

    pub fn work(&mut self, cockpit: &mut Cockpit<'_>) -> Work {
        let (game, here) = (cockpit.game, cockpit.craft.center);
        let Some(to) = place_of(game, self.to, here) else {
            return Work::Done;
        };
        if self.stage == Stage::Thrown {
            return self.watch(cockpit, to);
        }
        let Some(held) = Held::of(game).filter(|held| Some(held.id) == self.thing) else {
            return self.fetch(cockpit);
        };
        if self.stage == Stage::Fetching {
            // The rope is one of its joints.
            let is_jointed = game.world().joints_of(held.id).len() > 1;
            let way = offset(game, held.anchor, to);
            let unit = |vector: Vec2| vector / greater(1e-3, vector.length());
            // It keeps to the side that it took hold from, clear of the thing's own path.
            self.pull = (unit(way), unit(unit(way) + 0.7 * unit(here - held.anchor)));
            self.enter(
                game,
                if is_jointed {
                    Stage::Pulling
                } else {
                    Stage::Hoisting
                },
            );
        }
        if !matches!(self.stage, Stage::Hoisting | Stage::Pulling) {
            cockpit.craft = cockpit
                .craft
                .with_load(game, held.anchor, held.velocity, held.mass);
        }
        let work = match self.stage {
            Stage::Hoisting => self.hoist(cockpit, &held),
            Stage::Pulling => self.pull(cockpit, &held, to),
            Stage::Lowering => self.lower(cockpit, &held, to),
            Stage::RunningUp => self.run_up(cockpit, &held, to),
            _ => self.haul(cockpit, &held, to),
        };
        match work {
            Work::Busy(input) if self.stage != Stage::Thrown => Work::Busy(input | Input::BEAM),
            other => other,
        }
    }

    fn must_go_off(&self, game: &Game) -> bool {
        let thing = self.thing.and_then(|id| game.state().living(id));
        self.manner == Manner::Hurl && thing.is_some_and(|it| it.kind == Kind::Barrel)
    }

    fn enter(&mut self, game: &Game, stage: Stage) {
        (self.stage, self.since) = (stage, game.ticks());
    }

    fn fetch(&mut self, cockpit: &mut Cockpit<'_>) -> Work {
        let (game, here) = (cockpit.game, cockpit.craft.center);
        if self.stage != Stage::Fetching {
            self.enter(game, Stage::Fetching);
        }
        if self.thing.is_none_or(|id| game.world().body(id).is_none()) {
            self.thing = entity_of(
                game,
                self.what,
                self.from
                    .filter(|_| self.manner == Manner::Carry)
                    .unwrap_or(here),
            );
        }
        let thing = self
            .thing
            .and_then(|id| Some((id, center_of(game, id)?, game.world().entity(id)?.velocity)));
        if let Some((id, center, _)) = thing
            && self
                .grip
                .is_none_or(|(_, then)| offset(game, then, center).length() > MOVED)
        {
            let given = self.from.filter(|_| self.manner == Manner::Carry);
            self.grip = given
                .or_else(|| best_grip(cockpit, id, center))
                .map(|place| (place, center));
        }
        if let Some((_, center, _)) = thing.filter(|_| self.grip.is_none())
            && let Some(input) = dig_out(cockpit, center)
        {
            self.since = game.ticks();
            return Work::Busy(input);
        }
        let (Some((id, _, velocity)), Some((grip, _))) = (thing, self.grip) else {
            if game.ticks() - self.since > LONGEST_WITHOUT_GRIP {
                return Work::Failed(
                    Failure::NothingToCarry,
                    thing.map_or(here, |(_, center, _)| center),
                );
            }
            return Work::Busy(cockpit.steer(Vec2::ZERO));
        };
        self.since = game.ticks();
        let takes_hold = cockpit.way_to(grip).length() < NEAR_GRIP
            && (cockpit.craft.velocity - velocity).length() < SLOW_TO_GRIP
            && game.state().cargo.is_none()
            && cargo_in_reach(game.state(), here).is_some_and(|(nearest, _)| nearest == id);
        Work::Busy(cockpit.go_to(grip) | Input::BEAM.when(takes_hold))
    }

    /// Takes up the slack, and lifts it clear.
    fn hoist(&mut self, cockpit: &mut Cockpit<'_>, held: &Held) -> Work {
        let (game, up) = (cockpit.game, up(cockpit.game));
        let is_cramped = cockpit.room_at(cockpit.craft.center + 0.5 * up) < 1.1;
        if (held.is_taut && !held.is_resting(game)) || is_cramped {
            self.enter(game, Stage::Hauling);
        }
        let over_it = Vec2::X * lesser(1.0, greater(-1.0, cockpit.way_to(held.anchor).x));
        let weight = -game.world().gravity() * held.mass * f32::from(held.is_taut);
        Work::Busy(cockpit.push(cockpit.craft.force_for(up * HOISTING_SPEED + over_it) + weight))
    }

    fn haul(&mut self, cockpit: &mut Cockpit<'_>, held: &Held, to: Vec2) -> Work {
        let game = cockpit.game;
        if self.manner != Manner::Carry {
            let way = offset(game, held.anchor, to);
            let is_ready = match self.from {
                Some(from) => cockpit.way_to(from).length() < 1.0 && held.velocity.length() < 1.0,
                None => {
                    way.length() < RUN_UP
                        && !game
                            .state()
                            .is_walled_off(held.anchor, held.anchor + 0.8 * way)
                }
            };
            if is_ready {
                self.enter(game, Stage::RunningUp);
            }
            return Work::Busy(cockpit.go_to(self.from.unwrap_or(to)));
        }
        let station = self.station(cockpit, held, to);
        if cockpit.way_to(station).length() < LOWERING_RANGE && cockpit.can_home_in(station) {
            self.enter(game, Stage::Lowering);
        }
        Work::Busy(cockpit.go_to(station))
    }

    /// Where the middle of the rope waits for the swing to die.
    fn station(&self, cockpit: &Cockpit<'_>, held: &Held, to: Vec2) -> Vec2 {
        let places =
            LOWERING_HEIGHTS.map(|height| to + up(cockpit.game) * (0.5 * held.rope + height));
        let is_roomy =
            |&place: &Vec2| cockpit.room_at(place + up(cockpit.game) * (0.5 * held.rope)) > 1.1;
        places.into_iter().find(is_roomy).unwrap_or(places[2])
    }

    fn lower(&mut self, cockpit: &mut Cockpit<'_>, held: &Held, to: Vec2) -> Work {
        let game = cockpit.game;
        let way = offset(game, held.anchor, to);
        let out_of_line = greater(way.x.abs(), (way.x - SWING_LEAD * held.velocity.x).abs());
        let is_down = if held.is_resting(game) {
            way.y.abs() < RESTING_HEIGHT
        } else {
            way.y.abs() < 2.0 * IN_LINE
        };
        if is_down && out_of_line < 1.3 * IN_LINE && held.velocity.length() < AT_REST {
            return Work::Done;
        }
        let to_station = cockpit.way_to(self.station(cockpit, held, to));
        if to_station.length() > 2.0 * LOWERING_RANGE {
            self.enter(game, Stage::Hauling);
        }
        // It comes down a funnel, so that what is out of line does not land.
        let held_off = (1.5 * (out_of_line - IN_LINE)).clamp(0.0, 1.0);
        // It aims a little low, so as not to creep down the last of the way.
        let down = way.y - up(game).y * IN_LINE;
        let descent = down + (to_station.y - down) * held_off;
        let center = cockpit.craft.center;
        Work::Busy(cockpit.home_in(Vec2::new(to.x, center.y + descent), Vec2::ZERO))
    }

    /// Drags something that is on a joint.
    fn pull(&mut self, cockpit: &mut Cockpit<'_>, held: &Held, to: Vec2) -> Work {
        let left = offset(cockpit.game, held.anchor, to);
        if left.length() < PULLED_HOME || left.dot(self.pull.0) < 0.0 {
            return Work::Done;
        }
        cockpit.hands.cost_left = Some(left.length());
        let wanted = at_most(
            cockpit.way_to(to + self.pull.0 * PULLED_HOME + self.pull.1 * held.rope),
            1.3,
        );
        let along_rope = (cockpit.craft.center - held.anchor) / held.rope;
        let force =
            cockpit.craft.force_for(wanted) + along_rope * lesser(held.tension, HARDEST_PULL);
        Work::Busy(cockpit.push(force))
    }

    fn run_up(&mut self, cockpit: &mut Cockpit<'_>, held: &Held, to: Vec2) -> Work {
        let game = cockpit.game;
        let (way, gravity) = (offset(game, held.anchor, to), game.world().gravity());
        // A barrel is worth throwing hard enough to go off, while there is room to gain the speed.
        let least_speed = if self.must_go_off(game) && way.length() > LAST_CHANCE {
            BARREL_SPEED
        } else {
            0.0
        };
        if arrival(game, held, way).is_some_and(|velocity| velocity.length() >= least_speed) {
            self.enter(game, Stage::Thrown);
        } else if way.length() < NEAR_MISS {
            return Work::Failed(Failure::Missed, to);
        }
        // To cover d in a time t it must leave at d / t - g t / 2. It takes the flattest throw that it can make.
        let launches = (4..FLIGHT_STEPS)
            .map(|step| f32::from(step) * FLIGHT_STEP)
            .map(|time| way / time - 0.5 * gravity * time);
        let fastest = greater(THROWING_SPEED, least_speed + 1.0) * cockpit.hands.pilot.style.pace;
        let launch = launches.min_by_key(|it| greater(fastest, it.length()).to_bits());
        let lean = cockpit.hands.pilot.style.lean;
        let mut wanted = launch.unwrap_or_default() + lean;
        // It climbs only once the cargo is under way, or it would be at the roof before it could let go.
        if wanted.x.abs() > wanted.y.abs() {
            wanted.y *= (2.0 * held.velocity.x / wanted.x - 0.5).clamp(0.0, 1.0);
        }
        Work::Busy(cockpit.steer(wanted))
    }

    fn watch(&mut self, cockpit: &mut Cockpit<'_>, to: Vec2) -> Work {
        let game = cockpit.game;
        let Some(center) = self.thing.and_then(|id| center_of(game, id)) else {
            let is_near = |event: &Event| offset(game, event.at, to).length() < NEAR_MISS;
            return if game.events().iter().any(is_near) {
                Work::Done
            } else {
                Work::Failed(Failure::Missed, to)
            };
        };
        if offset(game, center, to).length() < NEAR_MISS && !self.must_go_off(game) {
            return Work::Done;
        }
        if (game.ticks() - self.since).seconds() > f32::from(FLIGHT_STEPS) * FLIGHT_STEP {
            return Work::Failed(Failure::Missed, to);
        }
        Work::Busy(cockpit.steer(Vec2::ZERO))
    }
}

/// The velocity with which the cargo would reach a point `way` from it, if it were let go now and would fly clear.
fn arrival(game: &Game, held: &Held, way: Vec2) -> Option<Vec2> {
    let gravity = game.world().gravity();
    let time = |step: u16| f32::from(step) * FLIGHT_STEP;
    let at = |step: u16| (held.velocity + 0.5 * gravity * time(step)) * time(step);
    let last = (0..FLIGHT_STEPS).find(|&step| (at(step) - way).length() < THROW_TOLERANCE)?;
    let mut steps = (0..last).take_while(|&step| (at(step) - way).length() > NEAR_MISS);
    let is_clear = steps.all(|step| {
        !game
            .state()
            .is_walled_off(held.anchor + at(step), held.anchor + at(step + 2))
    });
    is_clear.then_some(held.velocity + gravity * time(last))
}

/// Digs down to a thing, if diggable rock is round it.
fn dig_out(cockpit: &mut Cockpit<'_>, center: Vec2) -> Option<Input> {
    let (game, here) = (cockpit.game, cockpit.craft.center);
    let diggable = &cockpit.hands.diggable;
    let post = center + up(game) * (ROD_LENGTH + GRIP_DISTANCE);
    if !is_near_rock(game, diggable, center, ROD_LENGTH + GRIP_DISTANCE) {
        return None;
    }
    let (way, grip) = (cockpit.way_to(post), center + up(game) * GRIP_DISTANCE);
    if way.length() > ROD_LENGTH || game.state().is_walled_off(here, here + way) {
        return Some(cockpit.go_to(post));
    }
    let rock = rock_near(
        game,
        diggable,
        here + cockpit.way_to(grip),
        ROD_LENGTH,
        here + way,
    )?;
    Some(cockpit.dig_at(post, rock))
}

/// Where the beam would take this thing and no other.
fn best_grip(cockpit: &Cockpit<'_>, id: EntityId, center: Vec2) -> Option<Vec2> {
    let (game, state) = (cockpit.game, cockpit.game.state());
    let rate = |side: Vec2| {
        let edge = state.nearest_point_of(id, center + side * 4.0 * ROD_LENGTH)?;
        let place = center + side * ((edge - center).dot(side) + GRIP_DISTANCE);
        let room = lesser(cockpit.room_at(place), 1.5);
        let is_usable = room > 0.9
            && !game.world().raycast_any(place, place, category::TERRAIN)
            && !is_near_rock(game, &cockpit.hands.diggable, place, GRIP_DISTANCE)
            && cargo_in_reach(state, place)?.0 == id;
        is_usable.then_some((room + MERIT_OF_BEING_ABOVE * side.dot(up(game)), place))
    };
    all_sides()
        .filter_map(rate)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, place)| place)
}

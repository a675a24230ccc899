//! Working through the plan, a tick at a time.

use std::sync::Arc;

use k14_geom::Vec2;
use k14_world::{RayHit, Target};

use super::cockpit::{Cockpit, Hands, Work};
use super::gunner::{Call, Gunner, Sight};
use super::hauling::{Hauling, Manner};
use super::lifting::lift;
use super::marks::{entity_of, place_of};
use super::refuelling::Refuelling;
use super::shooting::{Shooting, stone_shot_by};
use super::survey::Survey;
use crate::autopilot::grid::Load;
use crate::autopilot::helm::Craft;
use crate::autopilot::lookout::{actors_of, enemy_in_sight, is_under_fire, offset};
use crate::autopilot::navigator::all_sides;
use crate::autopilot::stuck::Failure;
use crate::autopilot::style::Style;
use crate::blueprint::{Mark, Named, Step, Task};
use crate::frame::Event;
use crate::game::Game;
use crate::input::Input;
use crate::kind::Kind;
use crate::state::Actor;
use crate::time::Ticks;

// Lengths are in metres, and speeds in m/s.
/// A point is passed within this, on the way to another; and stopped at within this, and this slow.
const PASSING: f32 = 2.0;
const ARRIVED: f32 = 0.8;
const STOPPED: f32 = 1.0;
/// It has flown to a thing once it is this near its middle.
const ALONGSIDE: f32 = 4.2;
const MET: f32 = 1.0;
const AT_REST: f32 = 0.15;
/// It waits at least this long for things to settle, since they may not have started; and at most this.
const LEAST_SETTLING: Ticks = Ticks::from_seconds(0.6);
const MOST_SETTLING: Ticks = Ticks::from_seconds(15.0);
/// How often it checks the chart, and looks for fuel when it is thirsty.
const LOOK_ROUND_EVERY: u32 = 45;
const ENEMY_TOLERANCE: f32 = 0.35;

/// A step, with its number in the level from 1 unless the level left it unsaid.
type Order = (Step, Option<usize>);

#[derive(Clone, Copy, Debug)]
enum Job {
    Flying(Mark),
    Refuelling(Refuelling),
    Shooting(Shooting),
    Hauling(Hauling),
    /// At this place; since this tick, once it has got there.
    Waiting(Vec2, Option<Ticks>),
    Lifting,
    Leaving,
}

#[derive(Clone, Debug)]
pub(super) struct Crew {
    /// The last lifts the orb.
    orders: Arc<[Order]>,
    /// The index of the present one, which is past the end on the way out.
    pub step: usize,
    /// `None` between steps.
    job: Option<Job>,
    /// For fuel that the plan does not mention.
    detour: Option<Refuelling>,
    pub hands: Hands,
    /// For enemies, whatever the job's own gunner is doing.
    guard: Gunner,
}

impl Crew {
    /// In a game that is under way, it starts after the last step that can be seen to be done.
    pub fn new(game: &Game) -> Self {
        let is_reversed = game.options().is_gravity_reversed();
        let numbered = game
            .level()
            .blueprint()
            .plan
            .iter()
            .copied()
            .zip((1..).map(Some));
        let last = Step {
            task: Task::Lift,
            from: None,
            only_if_reversed: None,
        };
        let orders: Arc<[Order]> = numbered
            .filter(|(step, _)| step.only_if_reversed.is_none_or(|it| it == is_reversed))
            .chain([(last, None)])
            .collect();
        // The last lift is left out if there is another, or any orb in tow would skip the rest of the plan.
        let first_lift = orders.iter().position(|(step, _)| step.task == Task::Lift);
        let is_done = |(index, (step, _)): (usize, &Order)| match step.task {
            Task::Lift => Some(index) == first_lift && game.state().is_carrying(),
            Task::Shoot(mark @ Mark::Named(_)) => place_of(game, mark, Vec2::ZERO).is_none(),
            Task::Carry { what, to } => Hauling::is_delivered(game, what, to),
            Task::Throw {
                what: mark @ Mark::Named(_),
                ..
            } => place_of(game, mark, Vec2::ZERO).is_none(),
            _ => false,
        };
        let last_done = orders
            .iter()
            .enumerate()
            .rposition(is_done)
            .filter(|_| game.ticks() > Ticks(0));
        let step = last_done.map_or(0, |index| index + 1);
        let mut hands = Hands::new();
        hands.diggable.extend(
            orders[..step]
                .iter()
                .filter_map(|(step, _)| stone_dug_in(game, step)),
        );
        Self {
            orders,
            step,
            job: None,
            detour: None,
            hands,
            guard: Gunner::default(),
        }
    }

    /// How far it has got, from 0 to 1.
    pub fn part_done(&self) -> f32 {
        self.step as f32 / (self.orders.len() + 1) as f32
    }

    /// The present step's number in the level.
    pub fn step_number(&self) -> Option<usize> {
        self.orders.get(self.step)?.1
    }

    /// Rises as it gets further through the present step.
    pub fn stage(&self) -> u8 {
        match self.job {
            _ if self.detour.is_some() => 0,
            Some(Job::Hauling(hauling)) => 1 + hauling.stage as u8,
            _ => 1,
        }
    }

    /// Whether it has been told to do nothing just now.
    pub fn is_pausing(&self) -> bool {
        self.orders
            .get(self.step)
            .is_some_and(|(step, _)| matches!(step.task, Task::Pause(_)))
    }

    pub fn decide(&mut self, game: &Game, survey: &mut Survey) -> Result<Input, (Failure, Vec2)> {
        let Some(craft) = Craft::of(game) else {
            return Ok(Input::NONE);
        };
        if game.ticks() > self.hands.pilot.style.until {
            self.hands.pilot.style = Style::PLAIN;
        }
        self.hands.cost_left = None;
        if game.ticks().0.is_multiple_of(LOOK_ROUND_EVERY) {
            survey.update(game, &self.hands.diggable);
            let is_free = craft.load == Load::Ship && game.state().cargo.is_none();
            if self.hands.pilot.is_thirsty && self.detour.is_none() && is_free {
                self.detour = Refuelling::in_sight(game, craft.center);
            }
        }
        let shields = is_under_fire(game, &craft.ship) || is_near_a_blast(game, &craft);
        let input = match self.fight(game, survey, &craft) {
            Some(input) => input,
            None => self.work(game, survey, craft)?,
        };
        Ok(input | Input::BEAM.when(shields))
    }

    /// It stands and shoots at a drone that is after it; and at any enemy in passing, if that is its style.
    fn fight(&mut self, game: &Game, survey: &Survey, craft: &Craft) -> Option<Input> {
        let state = game.state();
        let way_to = |actor: &Actor| {
            offset(
                game,
                craft.ship.pose.position,
                state.pose_of(actor).position,
            )
        };
        let chasing = actors_of(game, Kind::Drone).filter(|drone| drone.appearance.active);
        let drone = chasing.min_by_key(|drone| way_to(drone).length().to_bits());
        let other = || enemy_in_sight(game, craft).filter(|_| self.hands.pilot.style.fights);
        let is_free = state.cargo.is_none() && state.carrier_of(state.ship?).is_none();
        let Some(id) = drone
            .map(|drone| drone.id)
            .or_else(other)
            .filter(|_| is_free)
        else {
            self.guard.stand_down();
            return None;
        };
        let enemy = game.world().entity(id)?;
        let accepts = |hit: &RayHit| hit.target == Target::Entity(id);
        let sight = Sight {
            point: enemy.pose.position,
            velocity: enemy.velocity,
            tolerance: ENEMY_TOLERANCE,
            is_rapid: false,
            accepts: &accepts,
        };
        match self
            .guard
            .work(game, &survey.navigator.grid, craft, None, &sight)
        {
            Call::Buttons(input) => Some(input),
            _ => {
                // It makes room to fall in, by hovering where there is most.
                let grid = &survey.navigator.grid;
                let room = |way: Vec2| grid.room(grid.cell_at(craft.center + way), craft.load);
                let roomiest = all_sides()
                    .chain([Vec2::ZERO])
                    .max_by(|&a, &b| room(a).total_cmp(&room(b)));
                drone
                    .and(roomiest)
                    .map(|way| self.hands.pilot.helm.push(craft, craft.force_for(way)))
            }
        }
    }

    fn work(
        &mut self,
        game: &Game,
        survey: &mut Survey,
        craft: Craft,
    ) -> Result<Input, (Failure, Vec2)> {
        loop {
            let step = self.orders.get(self.step).map(|&(step, _)| step);
            if self.job.is_none() {
                self.hands.start_a_job();
                self.hands
                    .diggable
                    .extend(step.and_then(|step| stone_dug_in(game, &step)));
                survey.update(game, &self.hands.diggable);
            }
            let later = self.orders.get(self.step + 1..).unwrap_or_default();
            let mut cockpit = Cockpit {
                game,
                navigator: &mut survey.navigator,
                hands: &mut self.hands,
                craft,
            };
            if let Some(detour) = &mut self.detour {
                match detour.work(&mut cockpit) {
                    Work::Busy(input) => return Ok(input),
                    _ => self.detour = None,
                }
            }
            self.job = self.job.or_else(|| {
                step.map_or(Some(Job::Leaving), |step| start(&mut cockpit, step, later))
            });
            let work = match &mut self.job {
                Some(job) => job.work(&mut cockpit, step.map(|step| step.task), later),
                None => Work::Done,
            };
            match work {
                Work::Busy(input) => return Ok(input | take_off(game, self.job)),
                Work::Failed(why, at) => return Err((why, at)),
                Work::Done => (self.step, self.job) = (self.step + 1, None),
            }
        }
    }
}

fn stone_dug_in(game: &Game, step: &Step) -> Option<u16> {
    match step.task {
        Task::Shoot(mark) => stone_shot_by(game, mark),
        _ => None,
    }
}

/// A ship on a pad cannot turn, so it leaves before anything else.
fn take_off(game: &Game, job: Option<Job>) -> Input {
    let is_landed = game
        .state()
        .ship
        .is_some_and(|ship| game.state().carrier_of(ship).is_some());
    let stays = matches!(
        job,
        Some(Job::Refuelling(Refuelling::Pad(_)) | Job::Waiting(..))
    );
    Input::THRUST.when(is_landed && !stays)
}

/// Whether a lit barrel is about to reach the ship.
fn is_near_a_blast(game: &Game, craft: &Craft) -> bool {
    actors_of(game, Kind::Barrel)
        .filter(|it| it.appearance.active)
        .any(|barrel| {
            let way = offset(
                game,
                craft.ship.pose.position,
                game.state().pose_of(barrel).position,
            );
            way.length() < Event::BLAST_REACH + 1.5
        })
}

/// `None` if there is nothing to do.
fn start(cockpit: &mut Cockpit<'_>, step: Step, later: &[Order]) -> Option<Job> {
    let (game, here) = (cockpit.game, cockpit.craft.center);
    Some(match step.task {
        Task::Fly(mark) => {
            let id = entity_of(game, mark, here);
            match id.and_then(|id| game.state().living(id)) {
                Some(it) if matches!(it.kind, Kind::Fuel | Kind::Pad) => {
                    Job::Refuelling(Refuelling::at(game, it.id, cockpit.craft.load)?)
                }
                _ => Job::Flying(mark),
            }
        }
        Task::Shoot(mark) => {
            let onward = later.iter().find_map(|(step, _)| match step.task {
                Task::Lift => Some(cockpit.navigator.pickup),
                Task::Fly(mark)
                | Task::Carry { what: mark, .. }
                | Task::Throw { what: mark, .. } => place_of(game, mark, here),
                _ => None,
            });
            // With the orb in tow, the last step is to leave.
            let sky = here.with_y(cockpit.navigator.grid.ceiling);
            let is_leaving = game.state().is_carrying() && later.len() == 1;
            Job::Shooting(Shooting::start(
                cockpit,
                mark,
                step.from,
                onward.filter(|_| !is_leaving).unwrap_or(sky),
            )?)
        }
        Task::Carry { what, to } => {
            Job::Hauling(Hauling::new(game, what, to, step.from, Manner::Carry))
        }
        Task::Throw { what, to } => {
            let is_shot_next = later
                .first()
                .is_some_and(|(next, _)| matches!(next.task, Task::Shoot(_)));
            let manner = if is_shot_next {
                Manner::Lob
            } else {
                Manner::Hurl
            };
            Job::Hauling(Hauling::new(game, what, to, step.from, manner))
        }
        Task::Pause(_) | Task::Meet { .. } | Task::Settle(_) => {
            Job::Waiting(step.from.unwrap_or(here), None)
        }
        Task::Lift => Job::Lifting,
    })
}

impl Job {
    fn work(&mut self, cockpit: &mut Cockpit<'_>, task: Option<Task>, later: &[Order]) -> Work {
        let game = cockpit.game;
        match self {
            Self::Flying(mark) => fly(cockpit, *mark, later),
            Self::Refuelling(refuelling) => refuelling.work(cockpit),
            Self::Shooting(shooting) => shooting.work(cockpit),
            Self::Hauling(hauling) => hauling.work(cockpit),
            Self::Waiting(place, since) => {
                let is_landed = game
                    .state()
                    .ship
                    .is_some_and(|ship| game.state().carrier_of(ship).is_some());
                if since.is_none() && cockpit.way_to(*place).length() > PASSING {
                    return Work::Busy(cockpit.go_to(*place) | Input::THRUST.when(is_landed));
                }
                let so_long = game.ticks() - *since.get_or_insert(game.ticks());
                if task.is_none_or(|task| has_waited(game, task, *place, so_long)) {
                    return Work::Done;
                }
                Work::Busy(cockpit.home_in(*place, Vec2::ZERO).when(!is_landed))
            }
            Self::Lifting => lift(cockpit),
            Self::Leaving => Work::Busy(cockpit.go_to_the_sky()),
        }
    }
}

fn fly(cockpit: &mut Cockpit<'_>, mark: Mark, later: &[Order]) -> Work {
    let Some(place) = place_of(cockpit.game, mark, cockpit.craft.center) else {
        return Work::Done;
    };
    let must_stop = later.first().is_some_and(|(next, _)| {
        matches!(
            next.task,
            Task::Pause(_) | Task::Meet { .. } | Task::Settle(_)
        )
    });
    let distance = cockpit.way_to(place).length();
    let is_slow = !must_stop || cockpit.craft.velocity.length() < STOPPED;
    // It stops short of a point that has no room.
    let short = (cockpit.craft.load.needed_room() - cockpit.room_at(place)).clamp(0.0, PASSING);
    let near_enough = match mark {
        Mark::Point(_) if must_stop => ARRIVED + 2.0 * short,
        Mark::Point(_) => PASSING + short,
        _ => ALONGSIDE,
    };
    if distance < near_enough && is_slow {
        Work::Done
    } else {
        Work::Busy(if must_stop {
            cockpit.go_to(place)
        } else {
            cockpit.go_past(place)
        })
    }
}

fn has_waited(game: &Game, task: Task, here: Vec2, so_long: Ticks) -> bool {
    let is_at_rest = |id| {
        game.world()
            .entity(id)
            .is_none_or(|it| it.velocity.length() < AT_REST && it.spin.abs() < AT_REST)
    };
    match task {
        Task::Pause(time) => so_long >= time,
        Task::Meet { what, to } => {
            let places = place_of(game, what, here).zip(place_of(game, to, here));
            places.is_none_or(|(what, to)| offset(game, what, to).length() < MET)
        }
        Task::Settle(_) if so_long < LEAST_SETTLING => false,
        Task::Settle(Some(mark @ Mark::Named(Named::Joint(_)))) => {
            place_of(game, mark, here).is_none()
        }
        Task::Settle(Some(mark)) => {
            so_long > MOST_SETTLING || entity_of(game, mark, here).is_none_or(is_at_rest)
        }
        Task::Settle(None) => {
            let mut loose = game
                .state()
                .actors
                .iter()
                .map(|it| it.id)
                .filter(|&id| game.state().is_loose(id));
            so_long > MOST_SETTLING || loose.all(is_at_rest)
        }
        _ => true,
    }
}

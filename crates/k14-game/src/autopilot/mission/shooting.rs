//! A step that shoots something.

use k14_geom::{Segment, Vec2, lesser};
use k14_world::{EntityId, RayHit, Target};

use super::cockpit::{Cockpit, ROCK_TOLERANCE, Work};
use super::digging::is_diggable;
use super::gunner::Sight;
use super::marks::{center_of, entity_of, project, up};
use crate::autopilot::grid::Doors;
use crate::autopilot::lookout::offset;
use crate::autopilot::navigator::all_sides;
use crate::autopilot::stuck::Failure;
use crate::blueprint::{Mark, Named};
use crate::fastener::JointHandle;
use crate::frame::{Event, Happening};
use crate::game::Game;
use crate::kind::Kind;
use crate::stone::StoneBody;
use crate::time::Ticks;

// Lengths are in metres.
/// A point stands for whatever is this near to it.
const POINTING_SLACK: f32 = 0.6;
/// Brittle rock is cleared this far round a point, which cuts through a stalk or a slab.
const CLEARING_RADIUS: f32 = 1.0;
const TOLERANCE: f32 = 0.26;
/// It shoots a barrel from at least this far beyond the blast.
const BLAST_MARGIN: f32 = 1.3;

// A post is judged by its range, plus these.
const RANGES: [f32; 5] = [3.0, 4.0, 5.0, 6.5, 8.5];
const COST_PER_ROUTE_COST: f32 = 0.12;
const MERIT_PER_ROOM: f32 = 3.0;
/// For being right under what will fall.
const COST_OF_STANDING_UNDER: f32 = 10.0;
/// For each m/s that its style leans the other way, so that another attempt picks another post.
const COST_OF_GOING_AGAINST_STYLE: f32 = 6.0;

/// It looks for another post if it has had no shot for this long, and gives up after this long with no post.
const SECOND_THOUGHTS: Ticks = Ticks::from_seconds(3.0);
const LONGEST_WITHOUT_POST: Ticks = Ticks::from_seconds(10.0);

#[derive(Clone, Copy, Debug)]
enum Quarry {
    Entity(EntityId, Kind),
    Rope(JointHandle),
    /// A point in or by one of the level's stones, in that stone's frame.
    Rock(u16, Vec2),
    /// It is done with one shot, after this many.
    Air(Vec2, u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Shooting {
    quarry: Quarry,
    /// Where the plan says to shoot from.
    from: Option<Vec2>,
    post: Option<Vec2>,
    /// When it last had a shot, or else chose a post or tried to.
    thought_at: Option<Ticks>,
    had_post_at: Ticks,
}

/// The level's brittle stone that a step shoots at, if it does.
pub(super) fn stone_shot_by(game: &Game, mark: Mark) -> Option<u16> {
    let stones = &game.level().blueprint().stones;
    match mark {
        Mark::Named(Named::Stone(source)) => {
            Some(source).filter(|_| stones[usize::from(source)].is_brittle)
        }
        // As the level starts, so that it is the same stone once the point has been dug out.
        Mark::Point(point) => (0..).zip(stones).find_map(|(source, stone)| {
            let middle = stone.origin + stone.outline.bounds().center();
            let local = point + game.world().planet().wrap().shift(middle, point) - stone.origin;
            let is_near =
                stone.is_brittle && stone.outline.project(local)?.distance < POINTING_SLACK;
            is_near.then_some(source)
        }),
        _ => None,
    }
}

impl Shooting {
    /// `None` if there is nothing left to do. `onward` is where the plan goes next.
    pub fn start(
        cockpit: &mut Cockpit<'_>,
        mark: Mark,
        from: Option<Vec2>,
        onward: Vec2,
    ) -> Option<Self> {
        let (game, here) = (cockpit.game, cockpit.craft.center);
        let state = game.state();
        let entity = |id| Some(Quarry::Entity(id, state.living(id)?.kind));
        let quarry = match (mark, stone_shot_by(game, mark)) {
            (Mark::Point(point), stone) => {
                let is_near = |other: Vec2| offset(game, point, other).length() < POINTING_SLACK;
                let wrap = game.world().planet().wrap();
                let rope = state
                    .ropes()
                    .find(|(_, it)| is_near(it.nearest(point + wrap.shift(it.a, point))));
                let mut others = state.actors.iter().filter(|it| {
                    !matches!(it.kind, Kind::Ship | Kind::Orb | Kind::Bullet | Kind::Door)
                });
                let other =
                    others.find(|it| state.nearest_point_of(it.id, point).is_some_and(is_near));
                match (
                    rope,
                    other.filter(|it| it.kind != Kind::Rock || stone.is_none()),
                    stone,
                ) {
                    (Some((index, _)), ..) => Quarry::Rope(index),
                    (_, Some(other), _) => entity(other.id)?,
                    (_, _, Some(source)) => Quarry::Rock(
                        source,
                        state
                            .stones
                            .parts_of(source)
                            .next()?
                            .pose_beside(game.world(), point)
                            .to_local(point),
                    ),
                    _ => Quarry::Air(point, cockpit.hands.gunner.shots_fired),
                }
            }
            (Mark::Named(Named::Joint(index)), _) => Quarry::Rope(JointHandle::of_level(index)),
            // If it is in the way, it is dug as the way is flown.
            (_, Some(_)) if cockpit.must_dig_to(onward) => return None,
            (_, Some(source)) => {
                let largest = state
                    .stones
                    .parts_of(source)
                    .max_by_key(|it| it.outline.area().to_bits())?;
                let edge = largest.outline.project(largest.outline.centroid())?;
                Quarry::Rock(
                    source,
                    if edge.distance < 0.0 {
                        largest.outline.centroid()
                    } else {
                        edge.point
                    },
                )
            }
            _ => entity(entity_of(game, mark, here)?)?,
        };
        Some(Self {
            quarry,
            from,
            post: from,
            thought_at: None,
            had_post_at: game.ticks(),
        })
    }

    pub fn work(&mut self, cockpit: &mut Cockpit<'_>) -> Work {
        let (game, diggable) = (cockpit.game, cockpit.hands.diggable.clone());
        let Some((point, velocity)) = self.target(cockpit) else {
            return Work::Done;
        };
        let quarry = self.quarry;
        let accepts = |hit: &RayHit| match quarry {
            Quarry::Entity(id, _) => hit.target == Target::Entity(id),
            Quarry::Rock(..) => is_diggable(game, &diggable, hit),
            _ => false,
        };
        let is_rapid = matches!(quarry, Quarry::Rock(..) | Quarry::Entity(_, Kind::Reactor));
        let tolerance = if is_rapid { ROCK_TOLERANCE } else { TOLERANCE };
        let sight = Sight {
            point,
            velocity,
            tolerance,
            is_rapid,
            accepts: &accepts,
        };

        let now = game.ticks();
        let is_good = |post: Vec2| {
            sight.is_open_from(game, post) && offset(game, post, point).length() < RANGES[4] + 1.0
        };
        if self.post.is_some_and(is_good) {
            self.thought_at = Some(now);
        } else if self.from.is_none() && self.thought_at.is_none_or(|at| now - at > SECOND_THOUGHTS)
        {
            (self.post, self.thought_at) = (self.best_post(cockpit, &sight), Some(now));
        }
        let Some(post) = self.post else {
            if now - self.had_post_at > LONGEST_WITHOUT_POST {
                return Work::Failed(Failure::NoShot, point);
            }
            return Work::Busy(cockpit.steer(Vec2::ZERO));
        };
        self.had_post_at = now;
        Work::Busy(
            cockpit
                .shoot_from(post, &sight)
                .unwrap_or_else(|| cockpit.go_to(post)),
        )
    }

    /// Where to aim, and how that moves; `None` once the job is done.
    fn target(&self, cockpit: &Cockpit<'_>) -> Option<(Vec2, Vec2)> {
        let (game, state) = (cockpit.game, cockpit.game.state());
        match self.quarry {
            Quarry::Entity(id, kind) => {
                let entity = game.world().entity(id)?;
                let is_struck = |event: &Event| {
                    let nearest = || state.nearest_point_of(id, event.at);
                    (event.kind, event.happening) == (Kind::Bullet, Happening::Hit(Some(kind)))
                        && nearest().is_some_and(|it| (it - event.at).length() < POINTING_SLACK)
                };
                let is_brittle = || {
                    state
                        .stones
                        .with_body(StoneBody::Entity(id))
                        .is_some_and(|it| it.shape.is_brittle())
                };
                let is_done = match kind {
                    Kind::Reactor => state.meltdown_at.is_some(),
                    Kind::Turret | Kind::Drone | Kind::Barrel | Kind::Fuel | Kind::Custom(_) => {
                        false
                    }
                    Kind::Rock if is_brittle() => false,
                    _ => game.events().iter().any(is_struck),
                };
                Some((center_of(game, id)?, entity.velocity)).filter(|_| !is_done)
            }
            Quarry::Rope(index) => {
                // The part of its middle third that is nearest to its post.
                let span = state.span_of_joint(index)?;
                let third = (span.b - span.a) / 3.0;
                let middle = Segment::new(span.a + third, span.b - third);
                let post = self
                    .post
                    .map(|post| post + game.world().planet().wrap().shift(span.a, post));
                Some((
                    post.map_or(span.a + 1.5 * third, |post| middle.nearest(post)),
                    Vec2::ZERO,
                ))
            }
            Quarry::Rock(source, local) => {
                let parts = state.stones.parts_of(source).filter_map(|part| {
                    let point = part.pose(game.world()).to_world(local);
                    let edge = project(game, part, point, CLEARING_RADIUS)?;
                    let velocity = part
                        .body
                        .entity()
                        .and_then(|id| game.world().velocity_at(id, point));
                    let aim = if edge.distance < 0.0 {
                        point
                    } else {
                        edge.point - 0.1 * edge.normal
                    };
                    // What is sunk in the ground cannot be shot, and holds nothing up.
                    (!game.level().bedrock().is_solid(aim)).then_some((
                        edge.distance,
                        aim,
                        velocity.unwrap_or_default(),
                    ))
                });
                parts
                    .min_by(|a, b| a.0.total_cmp(&b.0))
                    .map(|(_, aim, velocity)| (aim, velocity))
            }
            Quarry::Air(point, shots) => {
                (cockpit.hands.gunner.shots_fired == shots).then_some((point, Vec2::ZERO))
            }
        }
    }

    fn best_post(&self, cockpit: &mut Cockpit<'_>, sight: &Sight<'_>) -> Option<Vec2> {
        let (game, load) = (cockpit.game, cockpit.craft.load);
        let grid = &cockpit.navigator.grid;
        let starts = [Vec2::ZERO, up(game) * grid.cell_size]
            .map(|it| grid.cell_at(cockpit.craft.center + it));
        let routes = grid.routes(starts, load, Doors::WillOpen);
        let least_range = match self.quarry {
            Quarry::Entity(_, Kind::Barrel) => Event::BLAST_REACH + BLAST_MARGIN,
            _ => 0.0,
        };
        let will_fall = matches!(self.quarry, Quarry::Rope(_) | Quarry::Rock(..));
        let cost_of = |side: Vec2, range: f32| {
            let place = sight.point + side * range;
            let cell = grid.cell_at(place);
            let room = lesser(grid.room(cell, load), load.ample_room());
            let is_usable = range >= least_range
                && routes.cost[cell].is_finite()
                && room > load.needed_room() + 0.2
                && !grid.needs_digging(cell)
                && sight.is_open_from(game, place);
            let under = if will_fall {
                (-side.dot(up(game)) + 0.3).clamp(0.0, 1.0)
            } else {
                0.0
            };
            let cost = range + COST_PER_ROUTE_COST * routes.cost[cell] - MERIT_PER_ROOM * room
                + COST_OF_STANDING_UNDER * under
                - COST_OF_GOING_AGAINST_STYLE * side.dot(cockpit.hands.pilot.style.lean);
            is_usable.then_some((cost, place))
        };
        let posts = all_sides()
            .flat_map(|side| RANGES.map(|range| cost_of(side, range)))
            .flatten();
        let best = posts
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, place)| place);
        cockpit.navigator.cells_searched += grid.len();
        best
    }
}

//! Deciding, tick by tick, what to do next.

use k14_geom::{Segment, Vec2, greater, lesser};
use k14_world::{Entity, EntityId, Movement, RayFilter, Target};

use super::grid::{Load, Routes};
use super::helm::{Craft, Helm};
use super::navigator::{Goal, Navigator};
use crate::behaviours::{OPEN_FOR, signal};
use crate::{Game, Input, Kind, OrbState, Ticks, category};

/// How far along a route it looks for corners and doors, in metres.
const LOOK_AHEAD: f32 = 14.0;
/// It goes aside for fuel, or shoots at an enemy, within these distances.
const FUEL_DETOUR: f32 = 13.0;
const FIGHT_RANGE: f32 = 8.0;

/// What the search varies after a failure, for a while.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub pace: f32,
    pub waits_until: Ticks,
    /// Added to the wanted velocity, to take another line.
    pub lean: Vec2,
    pub fights: bool,
    pub until: Ticks,
}

impl Style {
    pub const PLAIN: Self = Self {
        pace: 1.0,
        waits_until: Ticks(0),
        lean: Vec2::ZERO,
        fights: false,
        until: Ticks(0),
    };
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pilot {
    pub style: Style,
    /// Takes all fuel that it passes, once fuel has run out on some attempt.
    pub is_thirsty: bool,
    helm: Helm,
    /// A shot is on its way until then.
    holds_fire_until: Ticks,
    is_aiming: bool,
}

/// A stretch of route, as offsets from the craft with the room at each.
struct Course {
    points: Vec<(Vec2, f32)>,
    arrives: bool,
    /// The first door on it, and how far off that is.
    door: Option<(u16, f32)>,
}

impl Pilot {
    pub fn new() -> Self {
        Self {
            style: Style::PLAIN,
            is_thirsty: false,
            helm: Helm::default(),
            holds_fire_until: Ticks(0),
            is_aiming: false,
        }
    }

    pub fn decide(&mut self, game: &Game, navigator: &mut Navigator) -> Input {
        let Some(craft) = Craft::of(game) else {
            return Input::NONE;
        };
        if game.ticks() > self.style.until {
            self.style = Style::PLAIN;
        }
        self.fly(game, navigator, &craft) | Input::BEAM.when(is_under_fire(game, &craft.ship))
    }

    fn fly(&mut self, game: &Game, navigator: &mut Navigator, craft: &Craft) -> Input {
        let offset = |to: Vec2| game.world().planet().wrap().offset(craft.center, to);
        if game.orb_state() == OrbState::Attached && offset(navigator.pickup).length() < 1.6 {
            return self.helm.steer(
                craft,
                navigator.pickup_side * 1.3 * self.style.pace + self.style.lean,
            ) | Input::BEAM;
        }
        if let Some(input) = self.fight(game, craft) {
            return input;
        }
        let pod = self.fuel_to_fetch(game, navigator, craft);
        let place = pod.unwrap_or(navigator.pickup);
        let goal = if craft.load == Load::Ship {
            Goal::Cell(navigator.grid.cell_at(place))
        } else {
            Goal::Sky
        };
        let mut course = plot(game, navigator, craft, goal);

        // A door that is shut, or will be, sends it to a switch. That may lie behind another door.
        let mut target = None;
        for _ in 0..3 {
            let Some((door, _)) = course
                .door
                .filter(|&(door, distance)| !will_be_open(game, door, distance))
            else {
                break;
            };
            let Some(spot) = navigator.firing_spot(game, door, craft.center, craft.load) else {
                break;
            };
            course = plot(game, navigator, craft, Goal::Cell(spot.cell));
            target = Some(spot).filter(|spot| {
                offset(navigator.grid.center(spot.cell)).length()
                    < if self.is_aiming { 2.2 } else { 0.9 }
            });
        }
        let is_steady = craft.velocity.length() < if self.is_aiming { 3.0 } else { 1.0 };
        let shot = target
            .filter(|_| is_steady)
            .and_then(|spot| self.shoot(game, craft, spot.switch, 0.24));
        self.is_aiming = shot.is_some();
        let wanted = if game.ticks() < self.style.waits_until {
            Vec2::ZERO
        } else {
            course.velocity(craft, self.style.pace)
        };
        let is_there = craft.load == Load::Ship
            && offset(place).length() < 0.8
            && craft.velocity.length() < 1.8;
        shot.unwrap_or_else(|| {
            self.helm.steer(craft, wanted + self.style.lean) | Input::BEAM.when(is_there)
        })
    }

    fn shoot(
        &mut self,
        game: &Game,
        craft: &Craft,
        target: EntityId,
        tolerance: f32,
    ) -> Option<Input> {
        let entity = game
            .world()
            .entity(target)
            .filter(|_| game.ticks() >= self.holds_fire_until)?;
        let offset = game
            .world()
            .planet()
            .wrap()
            .offset(craft.ship.pose.position, entity.pose.position);
        let (turn, is_on_target) = craft.aim(offset, entity.velocity, tolerance);
        if is_on_target {
            self.holds_fire_until = game.ticks() + Ticks::from_seconds(0.3 + offset.length() / 8.0);
        }
        Some(turn | Input::FIRE.when(is_on_target))
    }

    /// Shoots at whatever is chasing it, and at turrets too if its style says so.
    fn fight(&mut self, game: &Game, craft: &Craft) -> Option<Input> {
        let here = craft.ship.pose.position;
        let enemies = game.state.actors.iter().filter(|actor| {
            matches!(actor.kind, Kind::Custom(_) | Kind::Turret) && self.style.fights
        });
        let in_sight = enemies.filter_map(|actor| {
            let entity = game
                .world()
                .entity(actor.id)
                .filter(|entity| entity.categories.matches(category::ENEMY))?;
            let offset = Some(
                game.world()
                    .planet()
                    .wrap()
                    .offset(here, entity.pose.position),
            )
            .filter(|offset| offset.length() < FIGHT_RANGE)?;
            let hit = game.world().raycast(
                here,
                here + offset,
                RayFilter::skipping(game.state.ship?, !category::BULLET),
            )?;
            (hit.target == Target::Entity(actor.id)).then_some((
                entity.movement == Movement::Fixed,
                offset.length().to_bits(),
                actor.id,
            ))
        });
        self.shoot(game, craft, in_sight.min()?.2, 0.35)
    }

    /// Where to hover over a pod in sight, if the fuel may not last the trip.
    fn fuel_to_fetch(&self, game: &Game, navigator: &mut Navigator, craft: &Craft) -> Option<Vec2> {
        if craft.load != Load::Ship {
            return None;
        }
        let (here, wrap) = (craft.center, game.world().planet().wrap());
        let pods = game
            .state
            .actors
            .iter()
            .filter(|actor| actor.kind == Kind::Fuel)
            .map(|pod| pod.last_pose.to_world(Vec2::Y * 2.2));
        let near = pods
            .map(|spot| wrap.offset(here, spot))
            .filter(|offset| offset.length() < FUEL_DETOUR);
        let offset = near
            .filter(|&offset| {
                !game
                    .world()
                    .raycast_any(here, here + offset, category::TERRAIN)
            })
            .min_by_key(|offset| offset.length().to_bits())?;
        let way_out = navigator.routes(Goal::Sky, Load::ShipAndOrb).cost
            [navigator.grid.cell_at(navigator.pickup)];
        let needed = 100.0 + way_out * (craft.gravity.abs() + 0.7);
        (self.is_thirsty || game.state.fuel < needed || offset.length() < 1.0)
            .then_some(here + offset)
    }
}

/// Whether a bullet is about to reach the ship.
fn is_under_fire(game: &Game, ship: &Entity) -> bool {
    let bullets = game
        .state
        .actors
        .iter()
        .filter(|actor| actor.kind == Kind::Bullet && actor.appearance.active);
    bullets
        .filter_map(|actor| game.world().entity(actor.id))
        .any(|bullet| {
            let offset = game
                .world()
                .planet()
                .wrap()
                .offset(ship.pose.position, bullet.pose.position);
            Segment::new(offset, offset + (bullet.velocity - ship.velocity) * 0.06)
                .nearest(Vec2::ZERO)
                .length()
                < 0.85
        })
}

fn will_be_open(game: &Game, door: u16, distance: f32) -> bool {
    let closes = game
        .state
        .signals
        .get(&*signal::door(
            &game.level().entities()[usize::from(door)].link,
        ))
        .copied()
        .unwrap_or(0.0);
    let left = (closes - game.ticks().0 as f32) / 60.0;
    // Once in the doorway there is no turning back.
    left > lesser(0.5 * OPEN_FOR.seconds(), 0.6 * distance) || (distance < 1.0 && left > -1.0)
}

fn plot(game: &Game, navigator: &mut Navigator, craft: &Craft, goal: Goal) -> Course {
    let (routes, grid) = (navigator.routes(goal, craft.load), &navigator.grid);
    let mut cell = start_cell(navigator, &routes, craft.center);
    let mut course = Course {
        points: Vec::new(),
        arrives: false,
        door: None,
    };
    for step in 0..(LOOK_AHEAD / grid.cell) as usize + 4 {
        course.points.push((
            game.world()
                .planet()
                .wrap()
                .offset(craft.center, grid.center(cell)),
            grid.room(cell, craft.load),
        ));
        course.door = course
            .door
            .or(grid.door(cell).map(|door| (door, step as f32 * grid.cell)));
        let next = routes.next[cell] as usize;
        if std::mem::replace(&mut cell, next) == next {
            course.arrives = goal != Goal::Sky;
            break;
        }
    }
    course
}

/// The craft's own cell, or the nearest with a route if it is hard against rock.
pub(super) fn start_cell(navigator: &Navigator, routes: &Routes, point: Vec2) -> usize {
    let nudges = [Vec2::ZERO, Vec2::Y, Vec2::X, Vec2::NEG_X, Vec2::NEG_Y]
        .map(|nudge| navigator.grid.cell_at(point + nudge * navigator.grid.cell));
    nudges
        .into_iter()
        .find(|&cell| routes.cost[cell].is_finite())
        .unwrap_or(nudges[0])
}

impl Course {
    /// Heads for a point a little way along, as fast as still lets it slow for every corner, squeeze and stop.
    fn velocity(&self, craft: &Craft, pace: f32) -> Vec2 {
        let last = self.points.len() - 1;
        let point = |index: usize| self.points[index.min(last)].0;
        let lead = 1.6 + 0.3 * craft.velocity.length();
        let aim = self
            .points
            .iter()
            .map(|&(offset, _)| offset)
            .find(|offset| offset.length() >= lead)
            .unwrap_or(point(last));
        let cruise = pace * if craft.load == Load::Ship { 1.25 } else { 0.85 };
        let (mut speed, mut along) = (f32::INFINITY, point(0).length());
        for (index, &(offset, room)) in self.points.iter().enumerate() {
            let (before, after) = (
                offset - point(index.saturating_sub(5)),
                point(index + 5) - offset,
            );
            let straightness = if index < 2 || index + 2 > last {
                1.0
            } else {
                before.dot(after) / (before.length() * after.length())
            };
            let limit = if index == last && self.arrives {
                0.0
            } else {
                cruise * (0.5 + room) * greater(0.45, straightness * straightness.abs())
            };
            speed = lesser(
                speed,
                (limit * limit + 2.0 * craft.braking() * pace * along).sqrt(),
            );
            along += (point(index + 1) - offset).length();
        }
        let speed = if self.arrives {
            lesser(speed, 1.3 * along)
        } else {
            speed
        };
        if aim == Vec2::ZERO {
            aim
        } else {
            aim * (speed / aim.length())
        }
    }
}

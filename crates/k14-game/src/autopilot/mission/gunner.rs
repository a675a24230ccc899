//! Shooting from a hover. A ship that aims cannot hold itself up, so it shoots in bursts: it tosses itself
//! upward, turns and fires while it falls, and recovers in time.

use k14_geom::{Vec2, greater, lesser};
use k14_world::{RayFilter, RayHit};

use crate::autopilot::grid::Grid;
use crate::autopilot::helm::Craft;
use crate::autopilot::lookout::offset;
use crate::game::Game;
use crate::input::Input;
use crate::kind::category;
use crate::kinds::ship::{BULLET_SPEED, REACH, THRUST};
use crate::time::Ticks;

// Lengths are in metres, speeds in m/s and times in seconds.
/// It starts a burst this near its post and this slow, and ends it before it would stop this far from there.
const NEAR_POST: f32 = 0.9;
const STEADY: f32 = 1.1;
const FARTHEST_FROM_POST: f32 = 3.0;
/// A toss takes it up for this long, where there is room.
const TOSS_TIME: f32 = 0.7;
const HEADROOM: f32 = 1.4;
/// For half a turn, and for the engine to answer.
const HALF_TURN_TIME: f32 = 0.64;
const REACTION_TIME: f32 = 0.15;
/// What it counts on to stop, in m/s².
const LEAST_BRAKING: f32 = 0.8;
const MOST_BRAKING: f32 = 3.2;
/// Between shots at rock, which may all be on their way at once.
const RAPID_FIRE: Ticks = Ticks(7);
/// After a shot at anything else should have arrived.
const PAUSE_AFTER_SHOT: f32 = 0.1;
/// A shot that is stopped within this of its target has got there.
const SHORT_OF_TARGET: f32 = 0.7;

/// Something to shoot at.
#[derive(Clone, Copy)]
pub(super) struct Sight<'a> {
    pub point: Vec2,
    pub velocity: Vec2,
    /// How near the point a shot must pass.
    pub tolerance: f32,
    pub is_rapid: bool,
    /// Whether a shot that hits this first has done its job.
    pub accepts: &'a dyn Fn(&RayHit) -> bool,
}

impl Sight<'_> {
    /// Whether a shot from here, along this line, would do its job.
    fn is_open_along(&self, game: &Game, from: Vec2, way: Vec2) -> bool {
        let solid = !(category::SHIP | category::BULLET);
        game.world()
            .raycast(from, from + way, RayFilter::from(solid))
            .is_none_or(|hit| {
                (self.accepts)(&hit)
                    || (!self.is_rapid && (1.0 - hit.fraction) * way.length() < SHORT_OF_TARGET)
            })
    }

    pub fn is_open_from(&self, game: &Game, from: Vec2) -> bool {
        self.is_open_along(game, from, offset(game, from, self.point))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Stance {
    #[default]
    Hovering,
    Tossing,
    Aiming,
}

/// What the gunner wants of the ship.
pub(super) enum Call {
    /// To get to its post.
    Return,
    Velocity(Vec2),
    Buttons(Input),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gunner {
    stance: Stance,
    holds_fire_until: Ticks,
    pub shots_fired: u32,
}

impl Gunner {
    pub fn stand_down(&mut self) {
        self.stance = Stance::Hovering;
    }

    /// With no post, it shoots from wherever it is, if that is safe.
    pub fn work(
        &mut self,
        game: &Game,
        grid: &Grid,
        craft: &Craft,
        post: Option<Vec2>,
        sight: &Sight<'_>,
    ) -> Call {
        let muzzle = craft.ship.pose.position;
        let way = offset(game, muzzle, sight.point);
        let is_at_post = post.is_none_or(|post| {
            offset(game, craft.center, post).length() < NEAR_POST
                && craft.velocity.length() < STEADY
        });
        let is_ready = sight.is_open_from(game, muzzle);
        let up = Vec2::NEG_Y * craft.gravity.signum();
        let toss = match post {
            Some(post) if way.dot(up) < 0.5 * way.length() => {
                toss_speed(game, grid, craft, post, up)
            }
            _ => 0.0,
        };
        self.stance = match self.stance {
            Stance::Hovering if is_at_post && is_ready && game.ticks() >= self.holds_fire_until => {
                Stance::Tossing
            }
            Stance::Aiming if !(is_ready && can_recover(game, grid, craft, post)) => {
                Stance::Hovering
            }
            stance => stance,
        };
        if self.stance == Stance::Tossing {
            if toss > 0.0 && craft.velocity.dot(up) < toss && is_ready {
                return Call::Velocity(up * (toss + STEADY));
            }
            self.stance = if can_recover(game, grid, craft, post) {
                Stance::Aiming
            } else {
                Stance::Hovering
            };
        }
        if self.stance == Stance::Hovering {
            return Call::Return;
        }

        let aim = craft.aim(way, sight.velocity, sight.tolerance);
        let shot = craft.ship.pose.rotation.y_axis() * BULLET_SPEED + craft.ship.velocity;
        let path = shot * (way.length() / shot.length());
        let fires = aim.is_on_target
            && game.ticks() >= self.holds_fire_until
            && sight.is_open_along(game, muzzle, path);
        if fires {
            let arrival = Ticks::from_seconds(way.length() / shot.length() + PAUSE_AFTER_SHOT);
            self.holds_fire_until =
                game.ticks() + if sight.is_rapid { RAPID_FIRE } else { arrival };
            self.shots_fired += 1;
        }
        Call::Buttons(aim.turn | Input::FIRE.when(fires))
    }
}

fn toss_speed(game: &Game, grid: &Grid, craft: &Craft, post: Vec2, up: Vec2) -> f32 {
    let gravity = craft.gravity.abs();
    let room = grid.room(grid.cell_at(post), craft.load) - craft.load.needed_room() + REACH;
    let overhead = game
        .world()
        .raycast(post, post + up * (room + HEADROOM), category::TERRAIN);
    let room = overhead.map_or(room, |hit| {
        lesser(room, (hit.point - post).length() - HEADROOM)
    });
    // A toss at v rises v² / 2g. Half the room is left for the rise while it gains that speed.
    lesser(
        gravity * TOSS_TIME,
        (gravity * greater(0.0, room - REACH)).sqrt(),
    )
}

/// Whether it could still turn upright and stop, with room to spare.
fn can_recover(game: &Game, grid: &Grid, craft: &Craft, post: Option<Vec2>) -> bool {
    let upright = -craft.gravity.signum() * craft.ship.pose.rotation.y_axis().y;
    let time = REACTION_TIME + HALF_TURN_TIME * 0.5 * (1.0 - upright);
    let velocity = craft.velocity + craft.fall() * time;
    let braking = (THRUST / craft.mass - craft.fall().length()).clamp(LEAST_BRAKING, MOST_BRAKING);
    let travel =
        0.5 * (craft.velocity + velocity) * time + velocity * (velocity.length() / (2.0 * braking));
    let stop = craft.center + travel;
    let beyond = travel * (1.0 + craft.load.needed_room() / greater(0.01, travel.length()));
    grid.room(grid.cell_at(stop), craft.load) > craft.load.needed_room()
        && !game
            .world()
            .raycast_any(craft.center, craft.center + beyond, category::TERRAIN)
        && post.is_none_or(|post| offset(game, stop, post).length() < FARTHEST_FROM_POST)
}

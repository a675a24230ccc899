//! Draining a pod, and landing on a pad.

use k14_geom::Vec2;
use k14_world::EntityId;

use super::cockpit::{Cockpit, Work};
use super::marks::up;
use crate::autopilot::berth::Berth;
use crate::autopilot::grid::Load;
use crate::autopilot::helm::at_most;
use crate::autopilot::lookout::offset;
use crate::game::Game;
use crate::input::Input;
use crate::kind::{Kind, category};
use crate::kinds::pad::SEAT_HEIGHT;

// Lengths are in metres, and speeds in m/s.
/// It goes this far aside for fuel that the plan does not mention.
const DETOUR: f32 = 13.0;
/// It comes down to a pad from this high, once it is within this of the pad's middle.
const APPROACH_HEIGHT: f32 = 1.8;
const FUNNEL: f32 = 0.7;
const DESCENT: f32 = 0.9;
/// Under this height it stands upright whatever the wind, and burns only above this speed.
const FLARE_HEIGHT: f32 = 0.35;
const FASTEST_TOUCHDOWN: f32 = 1.3;

#[derive(Clone, Copy, Debug)]
pub(super) enum Refuelling {
    Pod(Berth),
    Pad(EntityId),
}

impl Refuelling {
    /// `None` unless it is a pod or a pad that this craft can use.
    pub fn at(game: &Game, id: EntityId, load: Load) -> Option<Self> {
        let actor = game.state().living(id)?;
        // Nothing could hold it against a pad that gravity pulls it off.
        let is_underfoot = game.state().pose_of(actor).rotation.y_axis().dot(up(game)) > 0.5;
        match actor.kind {
            Kind::Fuel => Berth::at(game, actor, load).map(Self::Pod),
            Kind::Pad if load == Load::Ship && is_underfoot => Some(Self::Pad(id)),
            _ => None,
        }
    }

    /// The nearest that is in sight and worth a stop.
    pub fn in_sight(game: &Game, here: Vec2) -> Option<Self> {
        let state = game.state();
        let is_low = state.fuel < 0.6 * state.full_tank();
        let stops = state
            .actors
            .iter()
            .filter(|it| it.kind == Kind::Fuel || (it.kind == Kind::Pad && is_low));
        let ways = stops.map(|it| {
            (
                offset(
                    game,
                    here,
                    state.pose_of(it).to_world(Vec2::Y * APPROACH_HEIGHT),
                ),
                it.id,
            )
        });
        let near = ways.filter(|(way, _)| {
            way.length() < DETOUR
                && !game
                    .world()
                    .raycast_any(here, here + *way, category::TERRAIN)
        });
        let usable = near.filter_map(|(way, id)| {
            Some((way.length().to_bits(), Self::at(game, id, Load::Ship)?))
        });
        usable
            .min_by_key(|&(distance, _)| distance)
            .map(|(_, stop)| stop)
    }

    pub fn work(&mut self, cockpit: &mut Cockpit<'_>) -> Work {
        match self {
            Self::Pod(berth) => drain(cockpit, berth),
            Self::Pad(pad) => land(cockpit, *pad),
        }
    }
}

fn drain(cockpit: &mut Cockpit<'_>, berth: &mut Berth) -> Work {
    let (game, craft) = (cockpit.game, cockpit.craft);
    let Some((pod, entity)) = game
        .state()
        .living(berth.pod)
        .zip(game.world().entity(berth.pod))
    else {
        return Work::Done;
    };
    if entity.velocity != Vec2::ZERO {
        *berth = Berth::at(game, pod, craft.load).unwrap_or(*berth);
    }
    let input = match berth.approach(game, &craft) {
        Some(velocity) => cockpit.steer(velocity + entity.velocity),
        None => cockpit.go_to(berth.entrance()),
    };
    Work::Busy(input | Input::BEAM.when(berth.is_in_reach(game, &craft)))
}

fn land(cockpit: &mut Cockpit<'_>, id: EntityId) -> Work {
    let (game, state, craft) = (cockpit.game, cockpit.game.state(), cockpit.craft);
    let Some((pose, pad)) = state
        .pose_beside(id, craft.center)
        .zip(game.world().entity(id))
    else {
        return Work::Done;
    };
    if state.ship.and_then(|ship| state.carrier_of(ship)) == Some(id) {
        return if state.fuel < state.full_tank() - 1.0 {
            Work::Busy(Input::NONE)
        } else {
            Work::Done
        };
    }
    let (local, normal) = (
        pose.to_local(craft.center) - Vec2::Y * SEAT_HEIGHT,
        pose.rotation.y_axis(),
    );
    let is_over_it =
        local.x.abs() < FUNNEL + 0.3 && (-SEAT_HEIGHT..APPROACH_HEIGHT + 1.0).contains(&local.y);
    if !is_over_it {
        return Work::Busy(cockpit.go_to(pose.to_world(Vec2::Y * (SEAT_HEIGHT + APPROACH_HEIGHT))));
    }
    let closing = pad.velocity - craft.velocity;
    if local.y < FLARE_HEIGHT && closing.dot(normal) > 0.2 {
        return Work::Busy(
            craft.turn_to(normal) | Input::THRUST.when(closing.dot(normal) > FASTEST_TOUCHDOWN),
        );
    }
    let is_in_line = local.x.abs() < FUNNEL && closing.perp_dot(normal).abs() < FUNNEL;
    let wanted = Vec2::new(
        -local.x,
        if is_in_line {
            -DESCENT
        } else {
            APPROACH_HEIGHT - local.y
        },
    );
    Work::Busy(cockpit.steer(pose.rotation.apply(at_most(wanted, 1.2)) + pad.velocity))
}

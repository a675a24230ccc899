//! Lifting the orb, which may be moving, or buried in brittle rock.

use k14_geom::Vec2;

use super::cockpit::{Cockpit, Work};
use super::digging::{is_near_rock, rock_near};
use crate::autopilot::navigator::PICKUP_DISTANCE;
use crate::frame::OrbState;
use crate::input::Input;
use crate::kinds::tractor::ROD_LENGTH;

// Lengths are in metres, and speeds in m/s.
/// It leaves its route this near to where it takes hold, and beams this near and this slow.
const CLOSING_RANGE: f32 = 2.5;
const BEAMING_RANGE: f32 = 0.8;
const BEAMING_SPEED: f32 = 1.6;
const LIFTING_SPEED: f32 = 1.3;
/// It digs this far round the orb.
const CLEARING_RADIUS: f32 = 0.6;

pub(super) fn lift(cockpit: &mut Cockpit<'_>) -> Work {
    let (game, craft) = (cockpit.game, cockpit.craft);
    let orb = game.state().orb.and_then(|id| game.world().entity(id));
    let Some(orb) = orb.filter(|_| !game.state().is_carrying()) else {
        return Work::Done;
    };
    let side = cockpit.navigator.pickup_side;
    let pickup = orb.pose.position + side * PICKUP_DISTANCE;
    let (way, to_orb) = (cockpit.way_to(pickup), cockpit.way_to(orb.pose.position));
    let is_near = way.length() < CLOSING_RANGE
        && !game.state().is_walled_off(craft.center, craft.center + way);
    if !is_near {
        return Work::Busy(cockpit.go_to(pickup));
    }
    let here = craft.center;
    // The orb stops shots, so what holds it is reached by the rock on each side.
    let (diggable, middle, post) = (&cockpit.hands.diggable, here + to_orb, here + way);
    let is_held = is_near_rock(game, diggable, middle, CLEARING_RADIUS);
    let mut flanks = [1.0, -1.0, 0.0]
        .into_iter()
        .map(|flank| middle + side.perp() * flank * CLEARING_RADIUS);
    if is_held
        && let Some(rock) =
            flanks.find_map(|flank| rock_near(game, diggable, flank, CLEARING_RADIUS, post))
    {
        return Work::Busy(cockpit.dig_at(pickup, rock));
    }
    let is_steady =
        way.length() < BEAMING_RANGE && (craft.velocity - orb.velocity).length() < BEAMING_SPEED;
    let is_attached =
        game.state().orb_state() == OrbState::Attached && way.length() < 2.0 * BEAMING_RANGE;
    let style = cockpit.hands.pilot.style;
    Work::Busy(if is_attached {
        cockpit.steer(side * LIFTING_SPEED * style.pace + 0.5 * style.lean + orb.velocity)
            | Input::BEAM
    } else if orb.velocity == Vec2::ZERO && !is_steady {
        cockpit.go_to(pickup)
    } else {
        cockpit.home_in(pickup, orb.velocity)
            | Input::BEAM.when(is_steady && to_orb.length() < ROD_LENGTH)
    })
}

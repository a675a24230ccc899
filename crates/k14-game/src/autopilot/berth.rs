//! Where to hover to drain a fuel pod.

use k14_geom::{Angle, Pose, Vec2, greater, lesser, vec2};
use k14_world::{EntityId, RayFilter};

use super::grid::Load;
use super::helm::Craft;
use crate::game::Game;
use crate::kind::category;
use crate::kinds::fuel::REFUEL_ZONE;
use crate::kinds::tractor::ROD_LENGTH;
use crate::kinds::{orb, ship};
use crate::state::Actor;

// Lengths are in metres.
/// The places that are tried for the ship, in the pod's own frame. The outermost let a hanging orb
/// down beside a pod on the floor, since there is no room for it on top.
const ACROSS: [f32; 5] = [0.0, 0.55, -0.55, 1.03, -1.03];
const UP: [f32; 5] = [2.4, 2.0, 1.6, 2.75, 3.03];
/// An orb nearer than this to a pod's middle would touch it.
const POD_REACH: f32 = 0.5 + orb::RADIUS;
/// A margin beyond this is no better, and one under this is no use.
const AMPLE_MARGIN: f32 = 0.75;
const LEAST_MARGIN: f32 = 0.1;

/// A berth with less margin than this is entered from this far above.
const TIGHT_MARGIN: f32 = 0.5;
const ENTRY_HEIGHT: f32 = 1.0;
/// It leaves its route and flies straight in from this near.
const FINAL_APPROACH: f32 = 1.5;
/// It keeps this much higher for each metre that the orb is out of line.
const FUNNEL_SLOPE: f32 = 3.0;
/// The orb is out of line by where it will be in this many seconds, too.
const SWING_LEAD: f32 = 0.5;
/// In m/s for each metre left.
const APPROACH_GAIN: f32 = 0.9;

#[derive(Clone, Copy, Debug)]
pub(super) struct Berth {
    pub pod: EntityId,
    pod_pose: Pose,
    /// Where the craft's centre is to be.
    center: Vec2,
    /// From there to where its route ends.
    entry: Vec2,
    /// How far the craft may stray, and neither hit anything nor lose the flow.
    margin: f32,
}

impl Berth {
    /// The berth with the most margin, if the pod has any for this load.
    pub fn at(game: &Game, pod: &Actor, load: Load) -> Option<Self> {
        let pod_pose = game.state().pose_of(pod);
        let up = Vec2::NEG_Y * game.world().gravity().y.signum();
        let mut best: Option<Self> = None;
        for local in ACROSS.into_iter().flat_map(|x| UP.map(|y| vec2(x, y))) {
            let ship = pod_pose.to_world(local);
            let to_beat = best.map_or(LEAST_MARGIN, |best| best.margin);
            let in_zone = lesser(
                REFUEL_ZONE.max.x - local.x.abs(),
                REFUEL_ZONE.max.y - local.y,
            );
            let mut margin = lesser(AMPLE_MARGIN, in_zone);
            if margin <= to_beat || is_hidden(game, pod_pose.position, ship) {
                continue;
            }
            margin = lesser(margin, clearance(game, ship, ship::REACH));
            let mut center = ship;
            if load == Load::ShipAndOrb {
                let orb = ship - up * ROD_LENGTH;
                let is_in_pod = (orb - pod_pose.position).length() < POD_REACH;
                if is_hidden(game, ship, orb) || is_in_pod {
                    continue;
                }
                margin = lesser(margin, clearance(game, orb, orb::RADIUS));
                center = 0.5 * (ship + orb);
            }
            let is_tight = load == Load::ShipAndOrb && margin < TIGHT_MARGIN;
            if margin > to_beat {
                best = Some(Self {
                    pod: pod.id,
                    pod_pose,
                    center,
                    entry: up * ENTRY_HEIGHT * f32::from(is_tight),
                    margin,
                });
            }
        }
        best
    }

    /// Where the route to it ends.
    pub fn entrance(&self) -> Vec2 {
        self.center + self.entry
    }

    /// The velocity that takes the craft the last of the way in, once it is that near.
    pub fn approach(&self, game: &Game, craft: &Craft) -> Option<Vec2> {
        let way = game
            .world()
            .planet()
            .wrap()
            .offset(craft.center, self.center);
        if (way + self.entry).length() > FINAL_APPROACH {
            return None;
        }
        let orb = craft.center - craft.ship.pose.position;
        let orb_velocity = 2.0 * craft.velocity - craft.ship.velocity;
        let now = orb.x - way.x;
        let out_of_line = greater(now.abs(), (now + SWING_LEAD * orb_velocity.x).abs());
        let held_off = (FUNNEL_SLOPE * (out_of_line - self.margin)).clamp(0.0, 1.0);
        Some((way + self.entry * held_off) * APPROACH_GAIN)
    }

    /// Whether the beam would draw fuel now.
    pub fn is_in_reach(&self, game: &Game, craft: &Craft) -> bool {
        let wrap = game.world().planet().wrap();
        let offset = wrap.offset(self.pod_pose.position, craft.ship.pose.position);
        REFUEL_ZONE.contains(self.pod_pose.rotation.inverse().apply(offset))
            && !is_hidden(
                game,
                self.pod_pose.position,
                self.pod_pose.position + offset,
            )
    }
}

fn is_hidden(game: &Game, from: Vec2, to: Vec2) -> bool {
    game.world().raycast_any(from, to, category::TERRAIN)
}

/// The gap between a circle and whatever is nearest, up to [`AMPLE_MARGIN`].
fn clearance(game: &Game, center: Vec2, radius: f32) -> f32 {
    let solid = RayFilter::from(!(category::SHIP | category::BULLET));
    let rays = (0..16u8).map(|ray| Angle::degrees(22.5 * f32::from(ray)).direction());
    rays.map(|ray| center + ray * (radius + AMPLE_MARGIN))
        .filter_map(|end| game.world().raycast(center, end, solid))
        .map(|hit| (hit.point - center).length() - radius)
        .fold(AMPLE_MARGIN, lesser)
}

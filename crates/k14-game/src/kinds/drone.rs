//! Patrols, and gives chase while it sees the ship.
//!
//! Appearance: `active` while it gives chase; `aim` is the way that it is going.

use k14_geom::{Angle, Cone, Shape, Vec2, lesser};
use k14_world::{Collision, Movement};

use super::def::{KindDef, solid};
use super::sensing::{is_crushing, is_shot_by_ship, ship_in_reach};
use crate::behaviour::{Behaviour, Context};
use crate::frame::Happening;
use crate::kind::{Kind, category};
use crate::patrol::{DELAY, PATH, PAUSE, Patrol, SPEED};
use crate::schema::Format;
use crate::time::{TICK, Ticks};

// Lengths are in metres.
const RADIUS: f32 = 0.45;
const SIGHT: f32 = 10.0;
/// It leaves a crumb this often in a chase, and finds its way back by them.
const CRUMB_SPACING: f32 = 1.5;
const MAX_CRUMBS: usize = 200;
/// Its patrol goes on only while it is this near to where that has got to.
const ON_STATION: f32 = 0.5;
/// Per second, for each metre and for each m/s that it is out.
const HOMING: f32 = 3.0;
const RESPONSE: f32 = 6.0;
/// In m/s², for each m/s of its speed. It has 1 kg.
const AGILITY: f32 = 3.0;
const POINTS: u32 = 500;

pub(super) const DEF: KindDef = KindDef {
    most_per_square_metre: Some(4),
    keys: &[PATH, SPEED, PAUSE, DELAY],
    read: |fields, _, placement| placement.patrol = Some(Patrol::read(fields)),
    body: |_| {
        let hull = solid(Shape::circle(RADIUS), category::ENEMY).friction(0.0);
        hull.movement(Movement::Free).gravity_scale(0.0)
    },
    behaviour: |placement| {
        Box::new(Drone {
            home: placement.pose.position,
            patrol: placement.patrol.clone().unwrap_or_default(),
            patrolled: Ticks(0),
            crumbs: Vec::new(),
        })
    },
    scripts_may_create: true,
    crowd_reach: Some(RADIUS),
    coverage: |placement| {
        Cone::new(
            placement.pose.position,
            Angle::ZERO,
            Angle::FULL_TURN,
            SIGHT,
        )
        .ok()
    },
    ..KindDef::new(Kind::Drone, "drone", Format::TWO)
};

#[derive(Clone, Debug)]
struct Drone {
    home: Vec2,
    patrol: Patrol,
    patrolled: Ticks,
    /// Where it has been since it left its patrol, oldest first.
    crumbs: Vec<Vec2>,
}

fn at_most(vector: Vec2, length: f32) -> Vec2 {
    vector * lesser(1.0, length / vector.length())
}

fn shoot_down(cx: &mut Context<'_>) {
    cx.score(POINTS);
    cx.kill(cx.id());
}

impl Drone {
    fn chase(&mut self, cx: &Context<'_>, to_ship: Vec2) -> Vec2 {
        let here = cx.pose().position;
        let is_new = |&last: &Vec2| cx.offset(last, here).length() > CRUMB_SPACING;
        if self.crumbs.last().is_none_or(is_new) && self.crumbs.len() < MAX_CRUMBS {
            self.crumbs.push(here);
        }
        at_most(to_ship * self.patrol.speed * HOMING, self.patrol.speed)
    }

    fn patrol(&mut self, cx: &Context<'_>) -> Vec2 {
        let here = cx.pose().position;
        self.crumbs
            .pop_if(|&mut last| cx.offset(here, last).length() < ON_STATION);
        if let Some(&crumb) = self.crumbs.last() {
            return at_most(cx.offset(here, crumb) * HOMING, self.patrol.speed);
        }
        let station = self.patrol.offset_after(self.patrolled);
        let to_station = cx.offset(here, self.home + station);
        if to_station.length() < ON_STATION {
            self.patrolled = self.patrolled + Ticks(1);
        }
        let onward = (self.patrol.offset_after(self.patrolled) - station) / TICK;
        onward + at_most(to_station * HOMING, self.patrol.speed)
    }
}

impl Behaviour for Drone {
    fn step(&mut self, cx: &mut Context<'_>) {
        if cx.was_blasted() {
            return shoot_down(cx);
        }
        let to_ship = ship_in_reach(cx, |offset| offset.length() <= SIGHT);
        if to_ship.is_some() && self.crumbs.is_empty() {
            cx.announce(Happening::Activated);
        }
        let wanted = match to_ship {
            Some(way) => self.chase(cx, way),
            None => self.patrol(cx),
        };
        let force = at_most(
            (wanted - cx.velocity()) * RESPONSE,
            AGILITY * self.patrol.speed,
        );
        _ = cx.apply_force(force);
        cx.appearance().active = to_ship.is_some();
        if wanted.length() > 0.1 * self.patrol.speed {
            let heading = Angle::of(-wanted.perp());
            cx.appearance().aim = (heading - cx.pose().rotation.angle()).normalized();
        }
    }

    fn hit_entity(&mut self, cx: &mut Context<'_>, hit: &Collision) {
        let other = hit.other.entity().and_then(|id| cx.kind_of(id));
        if is_shot_by_ship(cx, hit) || is_crushing(cx, hit) {
            shoot_down(cx);
        } else if other == Some(Kind::Ship) {
            // Otherwise it would be waiting for the next.
            cx.kill(cx.id());
        }
    }
}

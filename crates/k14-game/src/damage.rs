//! What shots and blasts do to rock and to loose things.

use k14_geom::{Angle, Pose, Region, Shape, Vec2, greater, lesser};
use k14_world::{Categories, Collision, EntityId, RayHit};

use crate::behaviour::Scene;
use crate::frame::{Event, Happening};
use crate::kind::{Kind, category};
use crate::state::{Actor, Damage, State};
use crate::stone::StoneBody;
use crate::time::Ticks;

// Lengths are in metres.
pub(crate) const BITE_RADIUS: f32 = 0.6;
/// A bite's sides stray from its circle by this part of its radius.
const BITE_TOLERANCE: f32 = 0.02;
/// A blast's crater has this many sides, and goes this far into what shields it, to leave no skin there.
const CRATER_SIDES: u16 = 32;
const CRATER_OVERCUT: f32 = 0.05;
/// A blast's centre needs this much air round it.
const BLAST_ROOM: f32 = 0.03;

/// A shot's shove, and a blast's at its centre, in newton seconds. A blast's is half at its edge.
const SHOT_IMPULSE: f32 = 1.0;
const BLAST_IMPULSE: f32 = 7.0;
/// The most that each changes the velocity of a light thing, in m/s.
const MOST_FROM_SHOT: f32 = 2.5;
const MOST_FROM_BLAST: f32 = 7.0;

/// This many bites and blasts are done in a tick, and this many more can wait.
const DONE_PER_TICK: usize = 6;
const MAX_WAITING: usize = 2000;
/// A tick pays off this much work, counted in points of rock cut. Only a level that piles up rocks or entities
/// in one place runs up more, and its harm then waits longer.
const WORK_PER_TICK: usize = 20_000;
/// For each entity that a blast reaches.
const WORK_PER_ENTITY: usize = 10;

impl State {
    /// A bullet's side of a collision. `heading` is the unit vector that it was fired along.
    pub fn feel_shot(&mut self, hit: &Collision, heading: Vec2) {
        if let Some(id) = hit.other.entity().filter(|&id| self.is_loose(id)) {
            self.shove(id, heading, SHOT_IMPULSE, MOST_FROM_SHOT, hit.point);
        }
        if self
            .stones
            .struck_in(hit)
            .is_some_and(|stone| stone.shape.is_brittle())
        {
            _ = self.bite(hit.point, BITE_RADIUS);
        }
    }

    /// Has a disc taken out of all brittle rock, at the end of the tick.
    pub fn bite(&mut self, at: Vec2, radius: f32) -> Result<(), k14_geom::Error> {
        let disc = Region::from_shape(
            &Shape::circle(radius)?,
            Pose::from(at),
            BITE_TOLERANCE * radius,
        )?;
        self.add_damage(Damage::Bite(disc, at));
        Ok(())
    }

    pub fn add_damage(&mut self, damage: Damage) {
        if self.damage.waiting.len() < MAX_WAITING {
            self.damage.waiting.push_back(damage);
        }
    }

    /// Has an entity act as if a blast had reached it.
    pub fn ignite(&mut self, id: EntityId) {
        // What does this in every tick would otherwise put it off for ever.
        let is_unaware = |it: &Actor| it.blasted_at.is_none_or(|at| at + Ticks(1) < self.tick);
        if self.living(id).is_some_and(is_unaware) {
            self.mark_blasted(id);
        }
    }

    fn mark_blasted(&mut self, id: EntityId) {
        if let Some(index) = self.index_of(id) {
            self.actors[index].blasted_at = Some(self.tick);
        }
    }

    fn shove(&mut self, id: EntityId, direction: Vec2, impulse: f32, most_speed: f32, at: Vec2) {
        let mass = self.world.body(id).map_or(0.0, |body| body.mass());
        _ = self
            .world
            .apply_impulse_at(id, direction * lesser(impulse, mass * most_speed), at);
    }

    /// Rock and doors stop a blast. Brittle rock, crates and barrels do not.
    fn shields(&self, hit: &RayHit) -> bool {
        let kind = hit
            .target
            .entity()
            .and_then(|id| self.index_of(id))
            .map(|it| self.actors[it].kind);
        let stone =
            StoneBody::of(hit.target, hit.part).and_then(|body| self.stones.with_body(body));
        !matches!(kind, Some(Kind::Crate | Kind::Barrel))
            && !stone.is_some_and(|it| it.shape.is_brittle())
    }

    /// The first thing between two points that stops a blast.
    fn shield_between(&self, from: Vec2, to: Vec2) -> Option<RayHit> {
        let hits = self.world.raycast_all(from, to, category::TERRAIN);
        hits.into_iter().find(|hit| self.shields(hit))
    }

    /// A blast on the very face of a rock, as at the point of a hit, would be shielded on every side. It is moved out.
    fn in_the_open(&self, at: Vec2) -> Vec2 {
        let ways = [Vec2::Y, Vec2::X, -Vec2::X, -Vec2::Y];
        let is_open = |&point: &Vec2| {
            ways.iter().all(|&way| {
                self.shield_between(point, point + way * BLAST_ROOM)
                    .is_none()
            })
        };
        let beside = ways.map(|way| at + way * (3.0 * BLAST_ROOM));
        [at].into_iter().chain(beside).find(is_open).unwrap_or(at)
    }

    fn crater(&self, center: Vec2) -> Option<Region> {
        let corner = |side: u16| {
            let direction =
                (Angle::FULL_TURN * (f32::from(side) / f32::from(CRATER_SIDES))).direction();
            let shield = self.shield_between(center, center + direction * Event::BLAST_REACH);
            let reach = shield.map_or(Event::BLAST_REACH, |it| {
                it.fraction * Event::BLAST_REACH + CRATER_OVERCUT
            });
            center + direction * reach
        };
        Region::new(&Vec::from_iter((0..CRATER_SIDES).map(corner)), &[]).ok()
    }

    /// Throws what is loose, and tells everything else that the blast reaches.
    fn strike(&mut self, center: Vec2) {
        let seen = self.world.peek_for(
            Categories::ALL,
            center,
            Angle::ZERO,
            Angle::FULL_TURN,
            Event::BLAST_REACH,
        );
        for seen in seen.unwrap_or_default() {
            let id = seen.entity;
            self.damage.work += WORK_PER_ENTITY;
            let Some(nearest) = self.nearest_point_of(id, center) else {
                continue;
            };
            let is_exposed = |point: Vec2| {
                self.shield_between(center, point)
                    .is_none_or(|hit| hit.target == id.into())
            };
            let is_shielded_ship = self.ship == Some(id) && self.signals.beam().is_on();
            if is_shielded_ship || !(is_exposed(nearest) || is_exposed(center + seen.offset)) {
                continue;
            }
            self.mark_blasted(id);
            if self.is_loose(id) {
                let away = if nearest == center {
                    seen.offset
                } else {
                    nearest - center
                };
                let impulse = BLAST_IMPULSE * (1.0 - 0.5 * seen.distance / Event::BLAST_REACH);
                self.shove(
                    id,
                    away / greater(1e-6, away.length()),
                    impulse,
                    MOST_FROM_BLAST,
                    nearest,
                );
            }
        }
    }
}

impl Scene {
    pub fn do_damage(&mut self) {
        self.state.damage.work = self.state.damage.work.saturating_sub(WORK_PER_TICK);
        for _ in 0..DONE_PER_TICK {
            if self.state.damage.work >= WORK_PER_TICK {
                return;
            }
            match self.state.damage.waiting.pop_front() {
                None => return,
                Some(Damage::Bite(disc, at)) => {
                    if self.carve(&disc) {
                        self.state.announce(Happening::Crumbled, Kind::Rock, at);
                    }
                }
                Some(Damage::Blast(at, kind)) => {
                    self.state.announce(Happening::Exploded, kind, at);
                    let at = self.state.in_the_open(at);
                    // First, so that what comes away is thrown too.
                    if let Some(crater) = self.state.crater(at) {
                        self.carve(&crater);
                    }
                    self.state.strike(at);
                }
            }
        }
    }
}

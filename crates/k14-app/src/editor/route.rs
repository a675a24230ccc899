//! The way that a flight took through a planet.

use k14_game::{Game, Input, OrbState, Ticks};
use k14_geom::Vec2;

/// A route has a point every this many ticks.
const ROUTE_STEP: u32 = 6;

#[derive(Clone, Copy)]
pub struct Waypoint {
    pub tick: Ticks,
    pub at: Vec2,
    pub has_orb: bool,
}

#[derive(Clone, Default)]
pub struct Route {
    /// They are not joined across the seam.
    pub points: Vec<Waypoint>,
    pub time: Ticks,
    pub fuel_left: f32,
}

impl Route {
    pub fn of(mut game: Game, inputs: &[Input]) -> Self {
        let mut route = Self::default();
        route.follow(&game);
        for stretch in inputs.chunks(ROUTE_STEP as usize) {
            stretch.iter().for_each(|&input| game.tick(input));
            route.follow(&game);
        }
        route
    }

    /// Goes on to where a game now is, or back to there if it has been rewound.
    pub fn follow(&mut self, game: &Game) {
        let (frame, now) = (game.frame(), game.ticks());
        self.points
            .truncate(self.points.partition_point(|it| it.tick <= now));
        let is_due = self
            .points
            .last()
            .is_none_or(|last| now - last.tick >= Ticks(ROUTE_STEP));
        self.points
            .extend(game.ship().filter(|_| is_due).map(|ship| Waypoint {
                tick: now,
                at: ship.pose.position,
                has_orb: frame.orb == OrbState::Lifted,
            }));
        (self.time, self.fuel_left) = (now, frame.fuel);
    }
}

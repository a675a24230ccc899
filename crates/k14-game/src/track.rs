//! Where a level's moving rock and drones go, for a map to show.

use k14_geom::{Angle, Vec2};

use crate::blueprint::Motion;
use crate::level::Level;
use crate::patrol::Patrol;

/// The way that a moving rock or a drone goes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Track {
    /// The points that its centre goes through and back, from where it starts. They are not wrapped.
    pub stops: Vec<Vec2>,
    /// A rock's corners, about its centre; a drone has none.
    pub outline: Vec<Vec2>,
    /// How far it turns in a second, anticlockwise.
    pub spin: Angle,
}

impl Level {
    /// The track of each moving rock, and then of each drone.
    pub fn tracks(&self) -> Vec<Track> {
        let stops = |patrol: &Patrol, start: Vec2| {
            Vec::from_iter(patrol.stops.iter().map(|&(offset, _)| start + offset))
        };
        let rocks = self.blueprint().stones.iter().filter_map(|stone| {
            let Motion::Driven { patrol, spin } = &stone.motion else {
                return None;
            };
            Some(Track {
                stops: stops(patrol, stone.origin),
                outline: stone.outline.points().to_vec(),
                spin: *spin,
            })
        });
        let drones = self.entities().iter().filter_map(|placement| {
            Some(Track {
                stops: stops(placement.patrol.as_ref()?, placement.pose.position),
                outline: Vec::new(),
                spin: Angle::ZERO,
            })
        });
        rocks.chain(drones).collect()
    }
}

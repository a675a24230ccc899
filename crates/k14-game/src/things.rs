//! Rocks and entities by their ids.

use k14_geom::{Angle, Outline, Vec2};

use crate::blueprint::Named;
use crate::game::Game;
use crate::state::State;

/// A rock or an entity that has an id, as it now is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Thing {
    /// Its centroid.
    pub position: Vec2,
    /// Anticlockwise. A rock starts at 0.
    pub angle: Angle,
    /// In m². For brittle rock it is that of all the parts which have not come away.
    pub area: f32,
}

impl Game {
    /// Each rock and entity that has an id and still exists, in order of id. Of doors that share one, it gives
    /// the first.
    pub fn things(&self) -> impl Iterator<Item = (&str, Thing)> {
        let ids = self.level().blueprint().ids.iter();
        ids.filter_map(|(id, &named)| Some((id.as_str(), self.state().thing(named)?)))
    }
}

impl State {
    pub fn thing(&self, named: Named) -> Option<Thing> {
        // The centroid and the area of each part.
        let (pose, parts): (_, Vec<(Vec2, f32)>) = match named {
            Named::PlainRock(number) => {
                let outline =
                    Outline::new(self.level.bedrock().rocks().get(number)?.points()).ok()?;
                (
                    Default::default(),
                    vec![(outline.centroid(), outline.area())],
                )
            }
            Named::Stone(source) => {
                let mut parts = self.stones.parts_of(source).peekable();
                let pose = parts.peek()?.pose(&self.world);
                (
                    pose,
                    parts
                        .map(|it| (it.outline.centroid(), it.outline.area()))
                        .collect(),
                )
            }
            Named::Entity(_) => {
                let id = self.target_named(named)?.entity()?;
                let shapes = self
                    .world
                    .collider(id)
                    .into_iter()
                    .flat_map(|it| it.shapes());
                (
                    self.world.entity(id)?.pose,
                    shapes.map(|it| (it.centroid(), it.area())).collect(),
                )
            }
            Named::Joint(_) => return None,
        };
        let area: f32 = parts.iter().map(|(_, area)| area).sum();
        let middle = parts
            .iter()
            .map(|&(centroid, part)| centroid * (part / area))
            .sum();
        Some(Thing {
            position: self.world.planet().wrap().normalize(pose.to_world(middle)),
            angle: pose.rotation.angle(),
            area: area + 0.0,
        })
    }
}

use k14_geom::{Aabb, Pose, Shape, Vec2};
use k14_physics::{DrawOptions, Drawing};

use super::World;
use crate::{EntityId, Error};

/// The engine's view of the world, for drawing while debugging.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sketch {
    /// The entities' convex shapes.
    pub shapes: Vec<(EntityId, Shape, Pose)>,
    /// The broadphase's boxes, each with its height in its tree.
    pub boxes: Vec<(Aabb, u32)>,
    /// Each contact's point and normal.
    pub contacts: Vec<(Vec2, Vec2)>,
}

impl World {
    /// Shapes, broadphase boxes and contacts as they now are.
    pub fn sketch(&self) -> Sketch {
        let mut shapes = Vec::new();
        for record in self.roster.iter() {
            let Some(body) = self.physics.body(record.body) else {
                continue;
            };
            for shape in self.shapes_of(record.body) {
                shapes.push((record.id, shape.clone(), body.pose()));
            }
        }
        let touches = self.physics.touches();
        Sketch {
            shapes,
            boxes: self.physics.broadphase_hierarchy(),
            contacts: touches.map(|touch| (touch.point, touch.normal)).collect(),
        }
    }

    /// The terrain, the entities, their joints and their contacts, as plain lines and points.
    /// [`target_of`](Self::target_of) says whose each is.
    pub fn draw(&self, options: DrawOptions) -> Result<Drawing, Error> {
        Ok(self.physics.draw(options)?)
    }

    /// The same in place of an earlier drawing, whose memory it uses again.
    pub fn draw_into(&self, drawing: &mut Drawing, options: DrawOptions) -> Result<(), Error> {
        Ok(self.physics.draw_into(drawing, options)?)
    }
}

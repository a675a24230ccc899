//! Shorthand that the scenes share.

use anyhow::Result;
use k14_geom::{Aabb, Pose, Shape, Vec2, vec2};
use k14_physics::{BodyDef, BodyId, BodyKind, ColliderDef, Simulation};

pub const GRAVITY: Vec2 = vec2(0.0, -10.0);

pub fn block(half_width: f32, half_height: f32) -> Result<ColliderDef> {
    let shape = Shape::rect(vec2(half_width, half_height))?;
    Ok(ColliderDef::new(shape))
}

pub fn ball(radius: f32) -> Result<ColliderDef> {
    Ok(ColliderDef::new(Shape::circle(radius)?))
}

/// A box between two corners, for a body at the origin.
pub fn slab(corner: [f32; 2], opposite: [f32; 2]) -> Result<ColliderDef> {
    let bounds = Aabb::of_points([corner.into(), opposite.into()]);
    let shape = Shape::rect(bounds.size() / 2.0)?.transformed(bounds.center().into())?;
    Ok(ColliderDef::new(shape))
}

pub fn polygon(corners: &[[f32; 2]]) -> Result<ColliderDef> {
    let corners = Vec::from_iter(corners.iter().copied().map(Vec2::from));
    Ok(ColliderDef::new(Shape::polygon(&corners)?))
}

/// Adds bodies that have one collider each.
pub trait Build {
    fn add(&mut self, body: BodyDef, collider: ColliderDef) -> Result<BodyId>;

    fn add_dynamic(&mut self, pose: impl Into<Pose>, collider: ColliderDef) -> Result<BodyId> {
        self.add(BodyDef::new(BodyKind::Dynamic, pose), collider)
    }

    fn add_static(&mut self, pose: impl Into<Pose>, collider: ColliderDef) -> Result<BodyId> {
        self.add(BodyDef::new(BodyKind::Static, pose), collider)
    }

    /// A static body at the origin.
    fn add_ground(&mut self, collider: ColliderDef) -> Result<BodyId> {
        self.add_static(Vec2::ZERO, collider)
    }

    /// Square crates of this width, in a pyramid that stands on `foot`.
    fn add_pyramid(&mut self, foot: Vec2, base: u8, width: f32, density: f32) -> Result<()> {
        let crate_ = block(width / 2.0, width / 2.0)?.density(density);
        for row in 0..base {
            for column in 0..base - row {
                let x = f32::from(column) - f32::from(base - row - 1) / 2.0;
                let at = foot + vec2(x, f32::from(row) + 0.5) * width;
                self.add_dynamic(at, crate_.clone())?;
            }
        }
        Ok(())
    }
}

impl Build for Simulation {
    fn add(&mut self, body: BodyDef, collider: ColliderDef) -> Result<BodyId> {
        let body = self.add_body(body)?;
        self.add_collider(body, collider)?;
        Ok(body)
    }
}

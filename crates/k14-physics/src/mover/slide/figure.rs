//! The shape that moves, in two sizes.
//!
//! A cast that starts in touch cannot tell a floor from the edge of the next tile. So what is cast
//! is a core, a little smaller than the outline. It clears all that the outline merely touches, and
//! meets only real surfaces. Each hit is then taken back to where the outline would have met that
//! surface. This is why the skin may be zero.

use k14_geom::{Error, Pose, Rotation, Shape, Vec2, greater, lesser};

/// The least by which the core is inside the outline, in metres. Half of it may be used up before
/// overlap is undone, and the other half clears the 1 mm that the solver counts as flush.
const SLOP: f32 = 0.002;
/// Positions are rounded more coarsely far from the origin, so this part of them is added.
const ROUNDING: f32 = 4.0 * f32::EPSILON;
/// The slop is at most this part of the thickness.
const MAX_SLOP: f32 = 0.25;

#[derive(Clone, Debug)]
pub(crate) struct Figure {
    /// The shape with its skin.
    pub outline: Shape,
    pub core: Shape,
    pub rotation: Rotation,
    /// The least distance between the two, in metres.
    pub slop: f32,
    /// The radius of the largest circle about the centroid that the outline holds.
    pub thickness: f32,
}

impl Figure {
    /// `pose` is where it is in the world, which decides how much rounding to allow for.
    pub fn new(shape: &Shape, skin: f32, pose: Pose) -> Result<Self, Error> {
        let outline = shape.rounded(skin)?;
        let centroid = shape.centroid();
        let thickness = -outline.project(Pose::IDENTITY, centroid).distance;
        let rounding = ROUNDING * pose.position.abs().max_element();
        let slop = lesser(SLOP + rounding, MAX_SLOP * thickness);

        // The radius gives up what it can, and a polygon is scaled down for the rest.
        let radius = greater(0.0, outline.radius() - slop);
        let core = match *shape.points() {
            [center] => Shape::capsule(center, center, radius)?,
            [a, b] => Shape::capsule(a, b, radius)?,
            ref points if radius > 0.0 => Shape::hull(points)?.rounded(radius)?,
            ref points => {
                let scale = (thickness - slop) / (thickness - outline.radius());
                let scaled = points.iter().map(|&it| centroid + (it - centroid) * scale);
                Shape::hull(&scaled.collect::<Vec<_>>())?
            }
        };
        Ok(Self {
            outline,
            core,
            rotation: pose.rotation,
            slop,
            thickness,
        })
    }

    pub fn at(&self, position: Vec2) -> Pose {
        Pose::new(position, self.rotation)
    }

    /// Its centroid, when it is at a position.
    pub fn center(&self, position: Vec2) -> Vec2 {
        self.at(position).to_world(self.outline.centroid())
    }

    /// How far the outline reaches from its position, in a unit direction.
    pub fn extent(&self, direction: Vec2) -> f32 {
        self.extent_of(&self.outline, direction)
    }

    /// How much farther it reaches than the core does.
    pub fn margin(&self, direction: Vec2) -> f32 {
        self.extent(direction) - self.extent_of(&self.core, direction)
    }

    fn extent_of(&self, shape: &Shape, direction: Vec2) -> f32 {
        let direction = self.rotation.inverse().apply(direction);
        let reaches = shape.points().iter().map(|point| point.dot(direction));
        reaches.fold(f32::NEG_INFINITY, greater) + shape.radius()
    }
}

//! What a mover stands on, and what it has hit.

use k14_geom::Vec2;

use crate::event::Party;

/// What a [`Mover`](crate::Mover) stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// The collider and its body.
    pub party: Party,
    /// Where they touch. It is beside the mover, so it may be beyond the seam.
    pub point: Vec2,
    /// The unit normal, out of the ground. On the edge of a step it may be steeper than the limit
    /// for slopes. Wedged between two steep sides, it is straight up.
    pub normal: Vec2,
    /// How fast the surface moves there, a conveyor's belt included.
    pub velocity: Vec2,
}

/// What a surface is to a mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoverSide {
    /// It can be stood on.
    Floor,
    /// It is too steep to stand on, or overhangs by less than 45°.
    Wall,
    /// It is overhead.
    Ceiling,
}

/// Something that a [`Mover`](crate::Mover) ran into, landed on or was shoved by.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoverHit {
    /// The collider and its body.
    pub party: Party,
    /// Where. It is beside the mover, so it may be beyond the seam.
    pub point: Vec2,
    /// The unit normal, out of what was hit.
    pub normal: Vec2,
    /// How fast they were closing along the normal, in m/s.
    pub speed: f32,
    /// Floor, wall or ceiling.
    pub side: MoverSide,
}

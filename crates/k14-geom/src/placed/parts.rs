//! Finding the parts that could matter to a question.

use glam::Vec2;

use super::geometry::{Makeup, Placed};
use crate::boundary::{Edge, Passage, STOP};
use crate::precise::Precise;
use crate::shape::ROUNDING;
use crate::{Aabb, Pose, Segment, Shape};

/// Up to this many rings are asked about one by one, which is quicker than a search.
const FEW_RINGS: usize = 32;

/// A convex shape at a pose.
#[derive(Clone, Copy)]
pub(crate) struct Convex<'a> {
    pub shape: &'a Shape,
    pub pose: Pose,
}

/// A convex part of some geometry.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    pub shape: &'a Shape,
    pub pose: Pose,
    /// The edge that it is, in its owner's frame.
    pub edge: Option<Edge>,
    /// The normal out of a solid, if it is the edge of one.
    pub outward: Option<Vec2>,
}

/// Is handed a part and the limit of a search, and returns the new limit.
pub(crate) type Visit<'v> = &'v mut dyn FnMut(&Part, f32) -> f32;

impl Convex<'_> {
    /// The same shape at another pose.
    #[inline]
    pub fn at(self, pose: Pose) -> Self {
        Self { pose, ..self }
    }

    /// A point that is inside it.
    #[inline]
    pub fn center(self) -> Vec2 {
        self.pose.to_world(self.shape.center)
    }

    /// Its bounds in another frame, with room for their rounding.
    #[inline]
    fn bounds_in(self, frame: Pose) -> Aabb {
        let local = self.pose.relative_to(frame);
        let rounding = self.shape.rounding + ROUNDING * local.position.abs().element_sum();
        self.shape.bounds(local).inflated(rounding)
    }
}

impl Part<'_> {
    #[inline]
    pub fn convex(&self) -> Convex<'_> {
        let (shape, pose) = (self.shape, self.pose);
        Convex { shape, pose }
    }

    #[inline]
    pub fn index(&self) -> Option<usize> {
        self.edge.map(|edge| edge.index)
    }
}

/// Turns one geometry's edges into parts.
///
/// Their points are measured from an `anchor` near the question, which keeps the digits that a far
/// origin would take. Two edges still get the same bits for the point that they share.
#[derive(Clone, Copy)]
pub(super) struct EdgeFrame {
    pub pose: Pose,
    /// The anchor in the geometry's own frame.
    pub anchor: Vec2,
    is_solid: bool,
}

impl EdgeFrame {
    #[inline]
    pub fn new(owner: Pose, anchor: Vec2, is_solid: bool) -> Self {
        Self {
            pose: Pose::new(anchor, owner.rotation),
            anchor: owner.to_local(anchor),
            is_solid,
        }
    }

    #[inline]
    pub fn visit(self, edge: Edge, limit: f32, visit: Visit) -> f32 {
        let (a, b) = (edge.segment.a - self.anchor, edge.segment.b - self.anchor);
        // From far enough away, an edge is a point.
        let shape = if a == b {
            Shape::from_core(&[a], 0.0)
        } else {
            Shape::from_edge(a, b)
        };
        let part = Part {
            shape: &shape,
            pose: self.pose,
            edge: Some(edge),
            outward: (self.is_solid && a != b).then(|| self.pose.rotation.apply(shape.normal(0))),
        };
        visit(&part, limit)
    }
}

impl Placed<'_> {
    /// Visits the parts that may be within `limit` of a shape, roughly the nearest first.
    #[inline]
    pub(crate) fn parts_near(self, other: Convex, limit: f32, visit: Visit) {
        match self.makeup() {
            _ if !(self.pose.is_finite() && other.pose.is_finite()) => {}
            Makeup::Convex(shape) => self.visit_whole(shape, limit, visit),
            Makeup::Edges { boundary, is_solid } => {
                let frame = EdgeFrame::new(self.pose, other.pose.position, is_solid);
                let turned = Pose::new(
                    Vec2::ZERO,
                    self.pose.rotation.inverse() * other.pose.rotation,
                );
                boundary.search_near(other.bounds_in(self.pose), limit, &mut |edge, limit| {
                    let Segment { a, b } = edge.segment;
                    let segment = Segment::new(a - frame.anchor, b - frame.anchor);
                    if is_beyond(segment, other.shape, turned, limit) {
                        limit
                    } else {
                        frame.visit(edge, limit, visit)
                    }
                });
            }
        }
    }

    /// Visits the parts that a sliding shape may meet by the fraction `limit`, roughly in order.
    #[inline]
    pub(crate) fn parts_along(self, other: Convex, travel: Vec2, limit: f32, visit: Visit) {
        match self.makeup() {
            _ if !(self.pose.is_finite() && other.pose.is_finite() && travel.is_finite()) => {}
            Makeup::Convex(shape) => self.visit_whole(shape, limit, visit),
            Makeup::Edges { boundary, is_solid } => {
                let frame = EdgeFrame::new(self.pose, other.pose.position, is_solid);
                let passage = Passage::new(other.bounds_in(self.pose), self.travel_within(travel));
                boundary.search_along(passage, limit, &mut |edge, limit| {
                    frame.visit(edge, limit, visit)
                });
            }
        }
    }

    /// Visits the parts that may cost no more than `limit`, roughly the cheapest first. `cost` is
    /// asked about boxes, and gives the least that anything in one could cost.
    #[inline]
    pub(super) fn parts_by(self, limit: f32, cost: &dyn Fn(Convex, f32) -> f32, visit: Visit) {
        match self.makeup() {
            Makeup::Convex(shape) => self.visit_whole(shape, limit, visit),
            Makeup::Edges { boundary, is_solid } => {
                let cost_of_box = |bounds: Aabb, limit| {
                    let pose = self.pose * Pose::from(bounds.center());
                    let extent = pose.position.abs() + bounds.center().abs() + bounds.size();
                    let half = bounds.size() * 0.5 + (ROUNDING * extent.element_sum() + 1e-30);
                    let shape = &Shape::from_half_extents(half);
                    cost(Convex { shape, pose }, limit)
                };
                boundary.search(limit, cost_of_box, &mut |edge, limit| {
                    let anchor = edge.segment.a;
                    let pose = self.pose * Pose::from(anchor);
                    EdgeFrame {
                        pose,
                        anchor,
                        is_solid,
                    }
                    .visit(edge, limit, visit)
                });
            }
        }
    }

    #[inline]
    fn visit_whole(self, shape: &Shape, limit: f32, visit: Visit) {
        let part = Part {
            shape,
            pose: self.pose,
            edge: None,
            outward: None,
        };
        visit(&part, limit);
    }

    /// A translation as this geometry sees it, in `f64` so that none overflows.
    #[inline]
    fn travel_within(self, travel: Vec2) -> Precise {
        let x_axis = Precise::from(self.pose.rotation.x_axis());
        Precise {
            x: x_axis.dot(travel.into()),
            y: x_axis.cross(travel.into()),
        }
    }

    /// A point of one of the two that is inside the other, given that no edges of theirs meet. Each
    /// ring is then wholly in or wholly out.
    #[inline]
    pub(super) fn enclosed_point(self, other: Self) -> Option<Vec2> {
        self.point_in(other).or_else(|| other.point_in(self))
    }

    #[inline]
    fn point_in(self, other: Self) -> Option<Vec2> {
        if !matches!(other.makeup(), Makeup::Edges { is_solid: true, .. }) {
            return None;
        }
        let enclosed =
            |local: Vec2| Some(self.pose.to_world(local)).filter(|&it| other.contains(it));
        match self.makeup() {
            Makeup::Convex(shape) => enclosed(shape.center),
            Makeup::Edges { boundary, .. } if boundary.rings().len() > FEW_RINGS => {
                let cost = |group: Convex, _| {
                    if group.shape.at(group.pose).overlaps(other) {
                        0.0
                    } else {
                        f32::INFINITY
                    }
                };
                let mut found = None;
                self.parts_by(0.0, &cost, &mut |part, limit| {
                    found = part.edge.and_then(|edge| enclosed(edge.segment.a));
                    if found.is_some() { STOP } else { limit }
                });
                found
            }
            Makeup::Edges { boundary, .. } => {
                let rings = boundary.rings();
                (0..rings.len()).find_map(|ring| enclosed(rings.ring(ring)[0]))
            }
        }
    }
}

/// A quick test that a segment is more than `limit` from a shape: it is, if they are that far apart
/// along the line from the shape's centre to the segment's nearest point.
#[inline]
fn is_beyond(segment: Segment, shape: &Shape, pose: Pose, limit: f32) -> bool {
    let center = pose.to_world(shape.center);
    let way = segment.nearest(center) - center;
    let farthest = shape.points()[shape.support(pose.rotation.inverse().apply(way))];
    let apart = |end: Vec2| way.dot(end - pose.to_world(farthest));
    let rounding = shape.rounding + ROUNDING * (segment.a.abs() + segment.b.abs()).element_sum();
    let least = (limit + shape.radius() + rounding) * way.length();
    (apart(segment.a) > least) & (apart(segment.b) > least)
}

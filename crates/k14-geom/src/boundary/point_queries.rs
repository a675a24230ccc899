//! Points and rays against a boundary.

use glam::Vec2;

use super::edges::Boundary;
use super::passage::Passage;
use super::tree::{Edge, STOP};
use crate::precise::Precise;
use crate::predicates::orient;
use crate::{Aabb, Hit, Projection, Ray, Segment, greater, lesser};

impl Boundary {
    /// Whether the point is inside or on an edge, decided exactly. The rings must be a region's.
    ///
    /// A level ray goes right from the point, raised by a hair so that it meets no corner. The inside
    /// is on each edge's left, so the point is inside if the first edge that the ray meets rises.
    pub fn contains(&self, point: Vec2) -> bool {
        if !self.bounds().contains(point) {
            return false;
        }
        let cost = |bounds: Aabb, _| {
            let is_met =
                (bounds.min.y <= point.y) & (point.y <= bounds.max.y) & (point.x <= bounds.max.x);
            if is_met {
                greater(0.0, bounds.min.x - point.x)
            } else {
                f32::NAN
            }
        };
        let mut first: Option<Segment> = None;
        let mut is_inside = false;
        self.search(f32::INFINITY, cost, &mut |edge, limit| {
            let Segment { a, b } = edge.segment;
            let rises = a.y < b.y;
            let upward = if rises {
                edge.segment
            } else {
                Segment::new(b, a)
            };
            let side = orient(upward.a, upward.b, point);
            if side == 0.0 && upward.spans(point) {
                is_inside = true;
                return STOP;
            }
            let is_met = side > 0.0 && point.y < upward.b.y;
            if !is_met || first.is_some_and(|first| is_left_of(first, upward)) {
                return limit;
            }
            (first, is_inside) = (Some(upward), rises);
            greater(a.x, b.x) - point.x
        });
        is_inside
    }

    /// Where the ray first meets an edge. The lower index wins a tie.
    pub fn raycast(&self, ray: Ray) -> Option<Hit> {
        if !(ray.from.is_finite() && ray.to.is_finite()) {
            return None;
        }
        let mut first: Option<(usize, Hit)> = None;
        let passage = Passage::of_point(ray.from, ray.to);
        self.search_along(
            passage,
            1.0,
            &mut |edge, limit| match edge.segment.raycast(ray) {
                Some(hit)
                    if first.is_none_or(|(index, it)| {
                        (hit.fraction, edge.index) < (it.fraction, index)
                    }) =>
                {
                    first = Some((edge.index, hit));
                    hit.fraction
                }
                _ => limit,
            },
        );
        first.map(|(_, hit)| hit)
    }

    /// As [`raycast`](Self::raycast), for rings that are solid inside.
    pub fn raycast_solid(&self, ray: Ray) -> Option<Hit> {
        if self.contains(ray.from) && ray.to.is_finite() {
            Some(Hit::inside(ray.from))
        } else {
            self.raycast(ray)
        }
    }

    /// The nearest place on an edge, and that edge. The normal points to the side that the point is
    /// on, or else out of a solid or to the right of a chain.
    #[inline]
    pub fn project(&self, point: Vec2, is_solid: bool) -> Option<(Projection, Edge)> {
        if !point.is_finite() {
            return None;
        }
        let mut nearest: Option<(f64, Precise, Edge)> = None;
        self.search_near(
            Aabb::new(point, point),
            f32::INFINITY,
            &mut |edge, limit| {
                let offset = offset_from(edge.segment, point);
                let distance = offset.length();
                if nearest.is_some_and(|(least, _, it)| (least, it.index) < (distance, edge.index))
                {
                    return limit;
                }
                nearest = Some((distance, offset, edge));
                distance as f32
            },
        );
        let (distance, offset, edge) = nearest?;
        let Segment { a, b } = edge.segment;
        let side = if is_solid && self.contains(point) {
            -1.0
        } else {
            1.0
        };
        let normal = if distance > 0.0 {
            (offset * (side / distance)).round()
        } else {
            Precise::between(a, b).right_normal()
        };
        let projection = Projection {
            point: edge
                .bounds()
                .nearest((Precise::from(point) - offset).round()),
            normal,
            distance: (side * distance) as f32 + 0.0,
        };
        Some((projection, edge))
    }

    /// [`search`](Self::search), where the cost is a fraction of the passage.
    pub fn search_along(
        &self,
        passage: Passage,
        limit: f32,
        visit: &mut dyn FnMut(Edge, f32) -> f32,
    ) {
        self.search(limit, |bounds, _| passage.entry(bounds), visit);
    }

    /// [`search`](Self::search), where the cost is the distance from a box.
    #[inline]
    pub fn search_near(&self, from: Aabb, limit: f32, visit: &mut dyn FnMut(Edge, f32) -> f32) {
        self.search(limit, |bounds, _| least_distance(from, bounds), visit);
    }
}

/// No more than the distance between two boxes.
#[inline]
fn least_distance(a: Aabb, b: Aabb) -> f32 {
    let gap = |one: f32, other: f32| greater(0.0, greater(one, other));
    let gaps = Vec2::new(
        gap(a.min.x - b.max.x, b.min.x - a.max.x),
        gap(a.min.y - b.max.y, b.min.y - a.max.y),
    );
    // The square of a greater distance overflows.
    lesser(gaps.length(), 1e19) * (1.0 - 4.0 * f32::EPSILON)
}

/// The way to a point from the nearest place on a segment.
#[inline]
fn offset_from(Segment { a, b }: Segment, point: Vec2) -> Precise {
    let edge = Precise::between(a, b);
    let (from_a, from_b) = (Precise::between(a, point), Precise::between(b, point));
    if edge.dot(from_a) <= 0.0 {
        from_a
    } else if edge.dot(from_b) >= 0.0 {
        from_b
    } else {
        edge.perp() * (orient(a, b, point) / edge.dot(edge))
    }
}

/// For two upward edges that do not cross and have some height in common. The one that starts higher
/// is on one side of the other, or starts on it and ends on that side.
fn is_left_of(one: Segment, other: Segment) -> bool {
    let side = |edge: Segment, of: Segment| match orient(of.a, of.b, edge.a) {
        0.0 => orient(of.a, of.b, edge.b),
        side => side,
    };
    if one.a.y >= other.a.y {
        side(one, other) > 0.0
    } else {
        side(other, one) < 0.0
    }
}

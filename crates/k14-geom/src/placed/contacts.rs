//! Contacts between two things that need not be convex.

use alloc::vec::Vec;

use glam::Vec2;

use super::geometry::{Makeup, Placed};
use super::parts::{Convex, EdgeFrame, Part};
use crate::boundary::Boundary;
use crate::pair::clip_to_face;
use crate::shape::ROUNDING;
use crate::{ContactId, ContactPoint, Link, Manifold, greater, manifold};

/// Unit normals that are nearer than this are one, but for rounding.
const SAME_NORMAL: f32 = 1e-3;

/// A contact between a part of one [`Placed`] and a part of another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PartManifold {
    /// Which part of each, so that a solver can know the contact again: the index of an edge, or 0 for
    /// a convex shape. Where neither is convex and the one with fewer points is solid, its parts are
    /// its convex pieces.
    pub parts: [usize; 2],
    /// The contact. Its normal points from the first to the second.
    pub manifold: Manifold,
}

impl Placed<'_> {
    /// A contact for each pair of parts that overlap or are within `margin`, in order of their parts.
    ///
    /// Nothing that slides along a chain, an outline or a region catches on a joint between two edges.
    /// A shape whose centre is inside a solid gets one contact, for the shortest way out.
    /// Where two outlines or regions touch, the smaller is cut into convex pieces, in linear time.
    ///
    /// ```
    /// # use k14_geom::*;
    /// let gutter = Chain::new(&[vec2(0.0, 5.0), vec2(0.0, 0.0), vec2(5.0, 0.0)])?;
    /// let contacts = Shape::circle(1.0)?.at(vec2(0.9, 0.9)).contacts(&gutter, 0.0);
    /// let normals: Vec<Vec2> = contacts.iter().map(|it| it.manifold.normal()).collect();
    /// assert_eq!(normals, [Vec2::NEG_X, Vec2::NEG_Y]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn contacts<'b>(self, other: impl Into<Placed<'b>>, margin: f32) -> Vec<PartManifold> {
        contacts(self, other.into(), margin)
    }

    /// If a shape's centre is inside this solid, the contact that would push it out.
    #[inline]
    pub(crate) fn way_out(self, convex: Convex) -> Option<(usize, Manifold)> {
        let Makeup::Edges {
            boundary,
            is_solid: true,
        } = self.makeup()
        else {
            return None;
        };
        let center = self.pose.to_local(convex.center());
        if !boundary.contains(center) {
            return None;
        }
        let (nearest, edge) = boundary.project(center, true)?;
        let normal = self.pose.rotation.apply(nearest.normal);
        let (shape, pose) = (convex.shape, convex.pose);
        let deepest = shape.points()[shape.support(pose.rotation.inverse().apply(-normal))];
        let deepest = pose.to_world(deepest) - normal * shape.radius();
        let separation = normal.dot(deepest - self.pose.to_world(nearest.point));
        let point = ContactPoint {
            point: deepest - normal * (0.5 * separation),
            separation,
            id: ContactId::CLOSEST_POINTS,
        };
        let mut contact = Manifold::single(normal, point);
        // Over the middle of an edge, a flat side gets its two points.
        if nearest.point != edge.segment.a && nearest.point != edge.segment.b {
            EdgeFrame::new(self.pose, pose.position, true).visit(edge, 0.0, &mut |part, limit| {
                if part.outward.is_some()
                    && let Some(clipped) =
                        clip_to_face(part.shape, 0, shape, pose.relative_to(part.pose), 0.0)
                    && clipped.separation() <= separation + shape.rounding + part.shape.rounding
                {
                    contact = clipped.placed(part.pose);
                }
                limit
            });
        }
        Some((edge.index, contact))
    }
}

#[inline]
fn contacts(a: Placed, b: Placed, margin: f32) -> Vec<PartManifold> {
    let is_swapped = a.size() > b.size();
    let (small, large) = if is_swapped { (b, a) } else { (a, b) };
    let mut found = Vec::new();
    if !(small.pose.is_finite() && large.pose.is_finite()) || margin.is_nan() {
        return found;
    }
    // Cutting a solid into pieces takes time for the whole of it, so first see that there is any need.
    if small.size() > 0 && !small.is_within(greater(margin, 0.0), large) {
        return found;
    }
    let mut add = |own: usize, convex: Convex| {
        contacts_on(large, convex, margin, &mut |other, manifold| {
            found.push(if is_swapped {
                PartManifold {
                    parts: [other, own],
                    manifold,
                }
            } else {
                PartManifold {
                    parts: [own, other],
                    manifold: manifold.swapped(),
                }
            });
        });
    };
    if let Some(pieces) = small.convex_pieces() {
        for (index, shape) in pieces.iter().enumerate() {
            let pose = small.pose;
            add(index, Convex { shape, pose });
        }
    } else {
        let cost = |group: Convex, _| group.shape.at(group.pose).distance(large);
        small.parts_by(greater(margin, 0.0), &cost, &mut |part, limit| {
            add(part.index().unwrap_or(0), part.convex());
            limit
        });
    }
    found.sort_unstable_by_key(|contact| contact.parts);
    found
}

/// Reports each contact with the index of its part, and a normal out of `placed`.
#[inline]
fn contacts_on(
    placed: Placed,
    convex: Convex,
    margin: f32,
    report: &mut dyn FnMut(usize, Manifold),
) {
    if let Some((edge, contact)) = placed.way_out(convex) {
        if contact.separation() <= margin {
            report(edge, contact);
        }
        return;
    }
    let rounding =
        4.0 * (convex.shape.rounding + ROUNDING * convex.pose.position.abs().element_sum());
    let mut found: Vec<(usize, Manifold)> = Vec::new();
    let mut deepest: Option<(usize, Manifold)> = None;
    placed.parts_near(convex, greater(margin, 0.0), &mut |part, limit| {
        let Some(plain) = manifold(part.shape, part.pose, convex.shape, convex.pose, margin) else {
            return limit;
        };
        let index = part.index().unwrap_or(0);
        if deepest.is_none_or(|(_, it)| plain.separation() < it.separation()) {
            deepest = Some((index, plain));
        }
        if let Makeup::Edges { boundary, .. } = placed.makeup() {
            let anchor = placed.pose.to_local(part.pose.position);
            found.extend(
                contact_on_edge(boundary, anchor, part, convex, margin).map(|it| (index, it)),
            );
        }
        limit
    });
    // Among spikes, every edge may leave the contact to its neighbour. What overlaps must still have one.
    if let Some((index, plain)) = deepest
        && (found.is_empty()
            || plain.separation() < -rounding && found.iter().all(|it| it.1.separation() > 0.0))
    {
        found.retain(|it| it.0 != index);
        found.push((index, plain));
    }
    found.sort_unstable_by_key(|&(edge, _)| edge);

    for &(edge, contact) in &found {
        // Both edges at a corner make its contact, and the one that starts there keeps it.
        if let Makeup::Edges { boundary, .. } = placed.makeup()
            && let Ok(next) = found.binary_search_by_key(&boundary.rings().next(edge), |it| it.0)
            && is_repeated_in(&contact, &found[next].1, rounding)
        {
            continue;
        }
        report(edge, contact);
    }
}

#[inline]
fn is_repeated_in(contact: &Manifold, other: &Manifold, rounding: f32) -> bool {
    let is_there = |own: &ContactPoint| {
        other
            .points()
            .iter()
            .any(|it| (it.point - own.point).length() <= rounding)
    };
    (contact.normal() - other.normal()).length() < SAME_NORMAL
        && contact.points().iter().all(is_there)
}

/// `anchor` is where the part's points are measured from, in the boundary's frame.
#[inline]
fn contact_on_edge(
    boundary: &Boundary,
    anchor: Vec2,
    part: &Part,
    convex: Convex,
    margin: f32,
) -> Option<Manifold> {
    let (&[a, b], Some(edge)) = (part.shape.points(), part.index()) else {
        return None;
    };
    let [before, after] = boundary.neighbours(edge);
    let beyond =
        |point: Option<Vec2>, end: Vec2| point.map(|it| it - anchor).filter(|&it| it != end);
    let link = Link::new(beyond(before, a), a, b, beyond(after, b));
    let contact = link.manifold(part.pose, convex.shape, convex.pose, margin)?;
    // The far side of a thin wall must not push the shape on through it.
    part.outward
        .is_none_or(|outward| outward.dot(contact.normal()) > 0.0)
        .then_some(contact)
}

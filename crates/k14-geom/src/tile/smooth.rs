//! Keeping only the contacts that the whole solid would make.

use glam::Vec2;
use smallvec::SmallVec;

use super::cover::{Cover, Placed, Stretch};
use crate::pair::clip_to_face;
use crate::shape::ROUNDING;
use crate::{Aabb, ContactId, ContactPoint, Manifold, Pose, Shape, greater, lesser, manifold};

/// A normal this near (as a sine) to a face's is that face's, but for rounding.
const FLAT: f32 = 1e-5;
/// The search for a way out doubles its reach this often, and stops at this many pieces.
const ESCAPE_DOUBLINGS: u32 = 10;
const ESCAPE_PIECES: usize = 400;

/// One convex piece of a larger solid: a tile, or one of [`Outline::convex_pieces`]. It does for
/// pieces what a [`Link`](crate::Link) does for edges, so that nothing catches on a seam.
///
/// [`Outline::convex_pieces`]: crate::Outline::convex_pieces
///
/// ```
/// # use k14_geom::*;
/// let square = Shape::rect(Vec2::ONE)?;
/// let (left, right, sunk) = (Pose::at(-1.0, -1.0), Pose::at(1.0, -1.0), Pose::at(-0.999, 0.99));
/// let plain = manifold(&square, right, &square, sunk, 0.0).unwrap();
/// assert_eq!(plain.normal(), Vec2::NEG_X);
///
/// let tile = Tile::new(&square, right, 0.001, |_, add| add(&square, left));
/// assert_eq!(tile.smooth(plain, &square, sunk, 0.0).unwrap().normal(), Vec2::Y);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Tile<'a, F> {
    shape: &'a Shape,
    pose: Pose,
    tolerance: f32,
    neighbours: F,
}

impl<'a, F: Fn(Aabb, &mut dyn FnMut(&'a Shape, Pose))> Tile<'a, F> {
    /// `neighbours` is given a region, and must pass on at least the solid's other pieces that
    /// overlap it. They may overlap each other. A gap or a step under `tolerance` counts as none.
    /// Rounded pieces meet in real dents, and are left as they are.
    pub fn new(shape: &'a Shape, pose: Pose, tolerance: f32, neighbours: F) -> Self {
        Self {
            shape,
            pose,
            tolerance,
            neighbours,
        }
    }

    /// Keeps, corrects or drops `plain`, which is the [`manifold`] from this piece to `other`.
    pub fn smooth(
        &self,
        plain: Manifold,
        other: &Shape,
        other_pose: Pose,
        margin: f32,
    ) -> Option<Manifold> {
        if self.shape.radius() > 0.0 {
            return Some(plain);
        }
        if let Some(is_kept) = self.judge_at_contact(&plain, other) {
            return is_kept.then_some(plain);
        }
        // This holds all of a face that is level with the other shape and within its reach.
        let reach =
            Vec2::splat(1.5 * other.bounding_radius + margin - lesser(0.0, plain.separation()));
        let near_other = Aabb::around(other_pose.to_world(other.center), reach);
        let near_self = self.shape.bounds(self.pose);
        let region = Aabb::new(
            near_self.min.max(near_other.min),
            near_self.max.min(near_other.max),
        );
        let cover = self.cover_of(region);
        if cover.pieces.is_empty() {
            return Some(plain);
        }
        let other = Placed {
            shape: other,
            pose: other_pose.relative_to(self.pose),
        };
        if self.is_exposed(
            &cover,
            self.pose.rotation.inverse().apply(plain.normal()),
            other,
        ) {
            return Some(plain);
        }
        // If the shape is buried, the piece that has its centre shows it the way out, and the rest
        // let it through.
        let center = other.pose.to_world(other.shape.center);
        let has_center = |piece: &Placed<'_>| {
            piece.shape.points().len() > 2 && piece.shape.contains(piece.pose, center)
        };
        if has_center(&self.alone()) {
            return Some(self.way_out(other).map_or(plain, |it| it.placed(self.pose)));
        }
        if cover.pieces.iter().any(has_center) {
            return None;
        }
        let on_face = self.on_exposed_face(&cover, plain, other, margin)?;
        Some(on_face.placed(self.pose))
    }

    /// Whether to keep a contact, if that can be told from the few neighbours at its very point.
    fn judge_at_contact(&self, plain: &Manifold, other: &Shape) -> Option<bool> {
        let cover_at =
            |point: Vec2| self.cover_of(Aabb::around(self.pose.to_world(point), Vec2::ZERO));
        let normal = self.pose.rotation.inverse().apply(plain.normal());
        let corner = self.shape.support(normal);
        if let Some(face) = self.face_at(corner, normal) {
            let face = self.alone().face(face);
            let points = plain.points();
            let middle = points[0].point.midpoint(points[points.len() - 1].point);
            let along = face
                .normal
                .perp_dot(self.pose.to_local(middle) - face.start);
            let spot = Stretch {
                from: along,
                to: along,
            };
            let is_open = (0.0..=face.length).contains(&along)
                && !cover_at(face.at(along)).exposed(face, spot).is_empty();
            return is_open.then_some(true);
        }
        // A circle that is nearest to a corner is over no face, so the corner is all that it can
        // touch.
        let is_circle_outside = other.points().len() == 1 && plain.separation() > -other.radius();
        let corner = self.shape.points()[corner];
        is_circle_outside.then(|| cover_at(corner).exposes_corner(corner, normal))
    }

    /// Which of the two faces at a corner has this normal.
    fn face_at(&self, corner: usize, normal: Vec2) -> Option<usize> {
        [corner, self.shape.previous(corner)]
            .into_iter()
            .find(|&face| {
                let own = self.shape.normal(face);
                own.perp_dot(normal).abs() < FLAT && own.dot(normal) > 0.0
            })
    }

    fn alone(&self) -> Placed<'a> {
        Placed {
            shape: self.shape,
            pose: Pose::IDENTITY,
        }
    }

    /// The neighbours in a region of the world, in this piece's frame.
    fn cover_of(&self, region: Aabb) -> Cover<'a> {
        let rounding = self.shape.rounding + ROUNDING * self.pose.position.abs().element_sum();
        let tolerance = self.tolerance + rounding;
        let mut pieces = SmallVec::new();
        (self.neighbours)(region.inflated(tolerance), &mut |shape, pose| {
            if shape.radius() == 0.0 {
                let pose = pose.relative_to(self.pose);
                pieces.push(Placed { shape, pose });
            }
        });
        Cover {
            pieces,
            tolerance,
            rounding,
        }
    }

    /// Whether the face or the corner that has this normal is in the open, where `other` is.
    fn is_exposed(&self, cover: &Cover<'_>, normal: Vec2, other: Placed<'_>) -> bool {
        let corner = self.shape.support(normal);
        match self.face_at(corner, normal) {
            Some(face) => self.is_face_exposed(cover, face, other),
            None => cover.exposes_corner(self.shape.points()[corner], normal),
        }
    }

    fn is_face_exposed(&self, cover: &Cover<'_>, face: usize, other: Placed<'_>) -> bool {
        let face = self.alone().face(face);
        !cover.exposed(face, face.under(other)).is_empty()
    }

    /// The shallowest contact with a face that is in the open.
    ///
    /// It may be deeper than the plain one, which is often a sliver of overlap across a seam. But
    /// one that is far deeper than the shape is in any piece is on some other side of the solid.
    /// And until the shape touches, a face that falls away from the seam is the neighbour's to
    /// guard.
    fn on_exposed_face(
        &self,
        cover: &Cover<'_>,
        plain: Manifold,
        other: Placed<'_>,
        margin: f32,
    ) -> Option<Manifold> {
        let separations = cover.pieces.iter().filter_map(|piece| {
            Some(manifold(piece.shape, piece.pose, other.shape, other.pose, 0.0)?.separation())
        });
        let deepest = separations.fold(lesser(0.0, plain.separation()), lesser);
        let mut least = 2.0 * deepest - cover.tolerance;
        let mut best = None;
        for face in 0..self.shape.points().len() {
            if let Some(contact) = clip_to_face(self.shape, face, other.shape, other.pose, margin)
                && contact.separation() > least
                && (contact.separation() <= 0.0 || cover.carries_on(self.alone().face(face)))
                && self.is_face_exposed(cover, face, other)
            {
                least = contact.separation();
                best = Some(contact);
            }
        }
        best
    }

    /// A contact that pushes a buried shape towards the nearest point in the open.
    #[cold]
    fn way_out(&self, other: Placed<'_>) -> Option<Manifold> {
        let center = other.pose.to_world(other.shape.center);
        let mut reach = other.shape.bounding_radius;
        for _ in 0..ESCAPE_DOUBLINGS {
            reach *= 2.0;
            let region = Aabb::around(self.pose.to_world(center), Vec2::splat(reach));
            let mut cover = self.cover_of(region);
            if cover.pieces.len() > ESCAPE_PIECES {
                break;
            }
            cover.pieces.push(self.alone());
            if let Some((distance, normal)) = nearest_opening(&cover, center, reach) {
                let point = ContactPoint {
                    point: center,
                    separation: other.extent(center, normal).from - distance,
                    id: ContactId::CLOSEST_POINTS,
                };
                return Some(Manifold::single(normal, point));
            }
        }
        None
    }
}

/// The distance and the direction from a buried point to the nearest that is in the open, if that
/// is within `reach`. A tie goes by the direction, so the order of the pieces cannot matter.
fn nearest_opening(cover: &Cover<'_>, point: Vec2, reach: f32) -> Option<(f32, Vec2)> {
    let mut nearest: Option<(f32, Vec2)> = None;
    for piece in cover.pieces.iter().filter(|it| it.shape.points().len() > 2) {
        for face in (0..piece.shape.points().len()).map(|index| piece.face(index)) {
            let whole = Stretch {
                from: 0.0,
                to: face.length,
            };
            let foot = face.normal.perp_dot(point - face.start);
            let least = (face.at(lesser(greater(0.0, foot), face.length)) - point).length();
            if least > nearest.map_or(reach, |it| it.0) + cover.tolerance {
                continue;
            }
            for part in cover.exposed(face, whole) {
                let way = face.at(lesser(greater(part.from, foot), part.to)) - point;
                let distance = way.length();
                let is_level = distance <= cover.tolerance;
                let direction = if is_level {
                    face.normal
                } else {
                    way / distance
                };
                let rank = |(distance, way): (f32, Vec2)| (distance, -way.y, way.x);
                let found = (distance, direction);
                if distance <= reach && nearest.is_none_or(|old| rank(found) < rank(old)) {
                    nearest = Some(found);
                }
            }
        }
    }
    nearest
}

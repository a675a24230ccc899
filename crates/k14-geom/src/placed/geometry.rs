use alloc::vec::Vec;
use core::fmt;

use glam::Vec2;

use crate::boundary::Boundary;
use crate::{Aabb, Chain, Hit, Outline, Pose, Projection, Ray, Region, Shape};

/// A [`Shape`], [`Chain`], [`Outline`] or [`Region`] at a pose. Any of them can be asked about any
/// other.
///
/// Each of those types makes one with `at`. A plain reference will do as the other party, and stands
/// where it was defined. Outlines and regions are solid; a chain is only its edges, with two sides.
///
/// ```
/// # use k14_geom::*;
/// let valley = Chain::new(&[vec2(-9.0, 4.0), vec2(-1.0, 0.0), vec2(1.0, 0.0), vec2(9.0, 4.0)])?;
/// let ball = Shape::circle(0.5)?;
/// let here = ball.at(Pose::at(0.0, 1.5));
/// assert!(!here.overlaps(&valley));
/// assert_eq!(here.distance(&valley), 1.0);
/// assert_eq!(here.cast(vec2(0.0, -4.0), &valley).unwrap().fraction, 0.25);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    form: Form<'a>,
    pub(super) pose: Pose,
}

#[derive(Clone, Copy)]
enum Form<'a> {
    Convex(&'a Shape),
    Walls(&'a Boundary),
    Outline(&'a Outline),
    Region(&'a Region),
}

/// What most questions need to know of a form.
#[derive(Clone, Copy)]
pub(super) enum Makeup<'a> {
    Convex(&'a Shape),
    Edges {
        boundary: &'a Boundary,
        is_solid: bool,
    },
}

macro_rules! placeable {
    ($($type:ty, $value:ident => $form:expr;)+) => {$(
        impl $type {
            /// This at a pose, to be asked about any other geometry. See [`Placed`].
            #[inline]
            pub fn at(&self, pose: impl Into<Pose>) -> Placed<'_> {
                let $value = self;
                Placed { form: $form, pose: pose.into() }
            }
        }

        impl<'a> From<&'a $type> for Placed<'a> {
            #[inline]
            fn from(value: &'a $type) -> Self {
                value.at(Pose::IDENTITY)
            }
        }
    )+};
}

placeable! {
    Shape, shape => Form::Convex(shape);
    Chain, chain => Form::Walls(&chain.boundary);
    Outline, outline => Form::Outline(outline);
    Region, region => Form::Region(region);
}

impl Region {
    /// Its edges alone, as walls with two sides. Use this when the region is a room to move about in,
    /// and not the rock.
    #[inline]
    pub fn boundary(&self) -> Placed<'_> {
        Placed {
            form: Form::Walls(&self.boundary),
            pose: Pose::IDENTITY,
        }
    }
}

impl<'a> Placed<'a> {
    /// The same geometry at another pose.
    #[inline]
    #[must_use]
    pub fn at(self, pose: impl Into<Pose>) -> Self {
        let pose = pose.into();
        Self { pose, ..self }
    }

    /// Where it is.
    #[inline]
    pub fn pose(self) -> Pose {
        self.pose
    }

    /// An axis-aligned box round it. It is the smallest, unless this is a chain, an outline or a
    /// region that has been turned.
    #[inline]
    pub fn bounds(self) -> Aabb {
        match self.makeup() {
            Makeup::Convex(shape) => shape.bounds(self.pose),
            Makeup::Edges { boundary, .. } if boundary.points().is_empty() => Aabb::EMPTY,
            Makeup::Edges { boundary, .. } => {
                let Aabb { min, max } = boundary.bounds();
                let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
                Aabb::of_points(corners.map(|corner| self.pose.to_world(corner)))
            }
        }
    }

    /// Whether the point is inside it or on its boundary.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        match self.makeup() {
            Makeup::Edges {
                boundary,
                is_solid: true,
            } => boundary.contains(self.pose.to_local(point)),
            _ => self
                .project(point)
                .is_some_and(|nearest| nearest.distance <= 0.0),
        }
    }

    /// The nearest point on its boundary; `None` if it is empty, or if anything is not finite.
    #[inline]
    pub fn project(self, point: Vec2) -> Option<Projection> {
        match self.makeup() {
            Makeup::Convex(shape) => (point.is_finite() && self.pose.is_finite())
                .then(|| shape.project(self.pose, point)),
            Makeup::Edges { boundary, is_solid } => {
                let (nearest, _) = boundary.project(self.pose.to_local(point), is_solid)?;
                Some(Projection {
                    point: self.pose.to_world(nearest.point),
                    normal: self.pose.rotation.apply(nearest.normal),
                    ..nearest
                })
            }
        }
    }

    /// Where the ray first touches it.
    #[inline]
    pub fn raycast(self, ray: Ray) -> Option<Hit> {
        let (boundary, is_solid) = match self.makeup() {
            Makeup::Convex(shape) => return shape.raycast(self.pose, ray),
            Makeup::Edges { boundary, is_solid } => (boundary, is_solid),
        };
        let local = Ray::new(self.pose.to_local(ray.from), self.pose.to_local(ray.to));
        let hit = if is_solid {
            boundary.raycast_solid(local)
        } else {
            boundary.raycast(local)
        }?;
        Some(Hit {
            point: ray.at(hit.fraction),
            normal: self.pose.rotation.apply(hit.normal),
            ..hit
        })
    }

    #[inline]
    pub(super) fn makeup(self) -> Makeup<'a> {
        let (boundary, is_solid) = match self.form {
            Form::Convex(shape) => return Makeup::Convex(shape),
            Form::Walls(boundary) => (boundary, false),
            Form::Outline(outline) => (&outline.boundary().boundary, true),
            Form::Region(region) => (&region.boundary, true),
        };
        Makeup::Edges { boundary, is_solid }
    }

    /// Whether it has an inside, and is not only walls.
    #[inline]
    pub(crate) fn is_solid(self) -> bool {
        !matches!(self.form, Form::Walls(_))
    }

    /// Whether it has edges and an inside that holds this point.
    #[inline]
    pub(crate) fn encloses(self, point: Vec2) -> bool {
        matches!(self.makeup(), Makeup::Edges { is_solid: true, .. }) && self.contains(point)
    }

    /// Its convex pieces, if it is an outline or a region.
    #[inline]
    pub(crate) fn convex_pieces(self) -> Option<Vec<Shape>> {
        match self.form {
            Form::Outline(outline) => Some(outline.convex_pieces()),
            Form::Region(region) => Some(region.convex_pieces()),
            Form::Convex(_) | Form::Walls(_) => None,
        }
    }

    /// Whether it is the very same geometry, at the same pose.
    #[inline]
    pub(crate) fn is_same_as(self, other: Placed) -> bool {
        let is_same = match (self.makeup(), other.makeup()) {
            (Makeup::Convex(own), Makeup::Convex(other)) => own == other,
            (
                Makeup::Edges { boundary: own, .. },
                Makeup::Edges {
                    boundary: other, ..
                },
            ) => core::ptr::eq(own, other),
            _ => false,
        };
        is_same && self.pose == other.pose
    }

    /// How many edges it has, near enough; 0 if it is convex.
    #[inline]
    pub(crate) fn size(self) -> usize {
        match self.makeup() {
            Makeup::Convex(_) => 0,
            Makeup::Edges { boundary, .. } => boundary.points().len(),
        }
    }
}

impl fmt::Debug for Placed<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tuple = f.debug_tuple("Placed");
        match self.form {
            Form::Convex(shape) => tuple.field(shape),
            Form::Walls(boundary) => tuple.field(&boundary.points()),
            Form::Outline(outline) => tuple.field(outline),
            Form::Region(region) => tuple.field(region),
        };
        tuple.field(&self.pose).finish()
    }
}

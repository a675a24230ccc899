//! The ways into a region that change nothing, and name any fault.

use alloc::vec;
use alloc::vec::Vec;

use glam::Vec2;

use super::Region;
use super::draft::{Draft, Flaw};
use crate::check::{check_count, check_points, check_positive};
use crate::predicates::are_collinear;
use crate::sort::{index_of, sorted_by_pairs};
use crate::sweep::{Meeting, MeetingKind};
use crate::{Crossing, Error, Outline, Pose, RingFault, Shape, Winding, convex_hull};

/// Rings as the caller gave them, with the winding that each is to have.
pub(super) type Given<'a> = [(&'a [Vec2], Winding)];

impl Region {
    /// One polygon, from its rim and its holes.
    ///
    /// A ring may wind either way. A point that repeats the one before it is dropped, and so is a last
    /// point equal to the first. Where a ring touches another's edge, that edge gains a point. An
    /// error counts the rim as ring 0.
    #[inline]
    pub fn new(rim: &[Vec2], holes: &[&[Vec2]]) -> Result<Self, Error> {
        Self::from_polygons([core::iter::once(&rim).chain(holes)])
    }

    /// Polygons, each as its rim followed by its holes, as in GeoJSON. Rings are taken as
    /// [`new`](Self::new) takes them, and an error counts them through all the polygons.
    ///
    /// ```
    /// # use k14_geom::*;
    /// let triangle = |x: f32| vec![vec2(x, 0.0), vec2(x + 2.0, 0.0), vec2(x, 2.0)];
    /// assert_eq!(Region::from_polygons([[triangle(0.0)], [triangle(5.0)]])?.area(), 4.0);
    ///
    /// let refusal = Region::from_polygons([[triangle(0.0), triangle(5.0)]]).unwrap_err();
    /// assert_eq!(refusal.to_string(), "ring 1 is a hole, but lies outside its rim, ring 0");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn from_polygons<P>(polygons: impl IntoIterator<Item = P>) -> Result<Self, Error>
    where
        P: IntoIterator<Item: AsRef<[Vec2]>>,
    {
        with_polygons(polygons, Self::from_given)
    }

    /// Rings in any order and either winding, as in an even-odd SVG path. One that is inside an odd
    /// number of others is a hole.
    ///
    /// ```
    /// # use k14_geom::*;
    /// let square = |half: f32| [(-half, -half), (half, -half), (half, half), (-half, half)].map(Vec2::from);
    /// let moat = Region::from_rings([square(2.0), square(1.0), square(3.0)])?;
    /// assert_eq!((moat.area(), moat.polygons().len()), (24.0, 2));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn from_rings(rings: impl IntoIterator<Item: AsRef<[Vec2]>>) -> Result<Self, Error> {
        with_polygons(rings.into_iter().map(|ring| [ring]), Self::from_unsorted)
    }

    /// A shape at `pose`. Its arcs become chords that stray at most `tolerance` inside it.
    ///
    /// ```
    /// # use k14_geom::*;
    /// let disc = Region::from_shape(&Shape::circle(1.0)?, Pose::at(4.0, 0.0), 0.001)?;
    /// assert!((disc.area() - 3.14).abs() < 0.01);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn from_shape(shape: &Shape, pose: Pose, tolerance: f32) -> Result<Self, Error> {
        check_positive("tolerance", tolerance)?;
        // Placing the points rounds them, and the hull takes out any dent that this leaves.
        let rim = convex_hull(&shape.traced(pose, tolerance))?;
        Self::from_given(&[(&rim, Winding::Anticlockwise)])
    }

    #[inline]
    pub(super) fn from_given(given: &Given) -> Result<Self, Error> {
        let mut draft = draft_of(given)?;
        draft.finish().map_err(|flaw| explain(flaw, &draft, given))
    }

    /// Every ring is given as a rim.
    #[inline]
    pub(super) fn from_unsorted(given: &Given) -> Result<Self, Error> {
        let mut draft = draft_of(given)?;
        let mut findings = draft
            .survey()
            .map_err(|flaw| explain(flaw, &draft, given))?;
        if findings.parents.iter().any(Option::is_some) {
            draft = sorted_by_nesting(&draft, &findings.parents);
            findings = draft
                .survey()
                .map_err(|flaw| explain(flaw, &draft, given))?;
        }
        draft
            .finish_with(findings)
            .map_err(|flaw| explain(flaw, &draft, given))
    }
}

impl From<&Outline> for Region {
    #[inline]
    fn from(outline: &Outline) -> Self {
        Self {
            boundary: outline.boundary().boundary.clone(),
            rims: vec![0],
            corners: outline.corners(),
        }
    }
}

impl From<Outline> for Region {
    #[inline]
    fn from(outline: Outline) -> Self {
        Self::from(&outline)
    }
}

/// Lends polygons, however they are stored, to a function that is not generic.
pub(super) fn with_polygons<P: IntoIterator<Item: AsRef<[Vec2]>>>(
    polygons: impl IntoIterator<Item = P>,
    build: impl FnOnce(&Given) -> Result<Region, Error>,
) -> Result<Region, Error> {
    let mut rings = Vec::new();
    for polygon in polygons {
        let mut polygon = polygon.into_iter();
        rings.push((polygon.next(), Winding::Anticlockwise));
        rings.extend(polygon.map(|hole| (Some(hole), Winding::Clockwise)));
    }
    let lent = rings
        .iter()
        .map(|(ring, winding)| (ring.as_ref().map_or(&[][..], AsRef::as_ref), *winding));
    build(&lent.collect::<Vec<_>>())
}

/// Checks that there are rings, and that their points are in range.
#[inline]
pub(super) fn check_given(given: &Given) -> Result<usize, Error> {
    if given.is_empty() {
        return Err(Error::TooFewPoints {
            found: 0,
            needed: 3,
        });
    }
    let mut count = 0;
    for (ring, (points, _)) in given.iter().enumerate() {
        count += points.len();
        check_count(count)?;
        if let Err(Error::BadPoint { index, point }) = check_points(points) {
            let fault = RingFault::BadPoint { index, point };
            return Err(Error::BadRing { ring, fault });
        }
    }
    Ok(count)
}

#[inline]
fn draft_of(given: &Given) -> Result<Draft, Error> {
    let mut draft = Draft::default();
    draft.rings.reserve(check_given(given)?);
    let mut points = Vec::new();
    for (ring, &(as_given, winding)) in given.iter().enumerate() {
        points.clear();
        points.extend_from_slice(as_given);
        points.dedup();
        if points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        let fault = match points.len() {
            found @ ..3 => RingFault::TooFewPoints { found },
            _ if are_collinear(&points) => RingFault::Collinear,
            _ => {
                draft.push(&points, winding);
                continue;
            }
        };
        return Err(Error::BadRing { ring, fault });
    }
    Ok(draft)
}

/// The same rings, with those at an odd depth made holes and put after their rims.
#[inline]
fn sorted_by_nesting(draft: &Draft, parents: &[Option<u32>]) -> Draft {
    let mut is_hole: Vec<Option<bool>> = vec![None; parents.len()];
    let mut undecided = Vec::new();
    for ring in 0..parents.len() {
        let mut outer = Some(ring);
        while let Some(ring) = outer.filter(|&ring| is_hole[ring].is_none()) {
            undecided.push(ring);
            outer = parents[ring].map(|parent| parent as usize);
        }
        while let Some(ring) = undecided.pop() {
            is_hole[ring] = Some(outer.is_some_and(|outer| is_hole[outer] == Some(false)));
            outer = Some(ring);
        }
    }
    let rim_of_hole =
        |ring: u32| parents[ring as usize].filter(|_| is_hole[ring as usize] == Some(true));
    let mut sorted = Draft::default();
    let place = |ring| rim_of_hole(ring).map_or([ring, 0], |rim| [rim, 1]);
    for entry in sorted_by_pairs(parents.len() as u32, place) {
        let winding = match rim_of_hole(index_of(entry)) {
            Some(_) => Winding::Clockwise,
            None => Winding::Anticlockwise,
        };
        sorted.push(draft.rings.ring(index_of(entry) as usize), winding);
    }
    sorted
}

/// Words a flaw in terms of the points as they were given.
#[cold]
#[inline]
fn explain(flaw: Flaw, draft: &Draft, given: &Given) -> Error {
    let (ring, fault) = match flaw {
        Flaw::Meeting(meeting) => explain_meeting(meeting, draft, given),
        Flaw::Inside { ring, other } => (ring, RingFault::Inside { other }),
        Flaw::OutsideRim { ring, rim } => (ring, RingFault::OutsideRim { rim }),
    };
    Error::BadRing { ring, fault }
}

#[inline]
fn explain_meeting(meeting: Meeting, draft: &Draft, given: &Given) -> (usize, RingFault) {
    let as_given = |edge: u32| {
        let (edge, rings) = (edge as usize, &draft.rings);
        let ring = rings.ring_of(edge);
        let points = given[ring].0;
        // An edge starts from the last of a run of repeats.
        let starts_edge = |&index: &usize| points[index] != points[(index + 1) % points.len()];
        let (tidy, mut rank) = (rings.ring(ring), edge - rings.range(ring).start);
        let mut starts = (0..points.len()).filter(starts_edge);
        let is_reversed = !starts.clone().map(|index| &points[index]).eq(tidy);
        if is_reversed {
            rank = tidy.len() - 1 - rank;
        }
        (ring, starts.nth(rank).unwrap_or(0))
    };
    let [one, other] = meeting.edges.map(as_given);
    let ((other, other_edge), (ring, edge)) = (one.min(other), one.max(other));
    let (point, edges) = (meeting.point, [edge, other_edge]);
    let fault = match meeting.kind {
        _ if ring == other => RingFault::MeetsItself(Crossing {
            point,
            edges: [other_edge, edge],
        }),
        MeetingKind::Crossing => RingFault::Crosses {
            other,
            point,
            edges,
        },
        MeetingKind::Overlap => RingFault::SharesEdge {
            other,
            point,
            edges,
        },
    };
    (ring, fault)
}

//! The public face of the tree.

use std::ops::ControlFlow;

use k14_geom::{Aabb, Ray, Vec2, Wrap};

use super::cast::BoxHit;
use super::descent::Wanted;
use super::lazy::LazyTree;
use super::nearest::BoxDistance;
use super::pairs::{self, Pairs};
use super::query::BoxOverlap;
use super::slots::BoxId;
use super::tree::{BoxDef, Tree};
use crate::error::Error;
use crate::filter::Categories;

/// A bounding volume hierarchy of moving boxes. Queries see every edit at once, and touching counts
/// as overlapping.
///
/// Adding, moving or removing one box takes about the same time however many there are. The same
/// calls, queries included, give the same results in the same order on any number of threads.
///
/// ```
/// use k14_geom::{Aabb, Ray, Vec2, vec2};
/// use k14_physics::{BoxDef, Bvh, Categories, Pairs};
///
/// let unit_box = |x: f32| Aabb::around(vec2(x, 0.0), Vec2::splat(0.5));
/// let mut tree = Bvh::new();
/// let ids = tree.extend((0..100).map(|i| BoxDef::new(unit_box(2.0 * i as f32), i)))?;
/// tree.move_to(ids[0], unit_box(1.2))?;
///
/// let mut pairs = Pairs::new();
/// tree.all_pairs(&mut pairs);
/// assert_eq!(pairs.iter().collect::<Vec<_>>(), [[0, 1]]);
///
/// let hit = tree.raycast(Ray::new(vec2(8.0, 5.0), vec2(8.0, -5.0)), Categories::ALL);
/// assert_eq!(hit.unwrap().tag, 4);
/// # Ok::<(), k14_physics::Error>(())
/// ```
#[derive(Debug)]
pub struct Bvh {
    pub(super) tree: LazyTree,
    /// The tree's own count, copied so that it can be read without a lock.
    len: usize,
}

crate::clone::clone_by_field!(Bvh { tree, len });

impl Bvh {
    /// An empty tree.
    pub fn new() -> Self {
        Self::wrapping(Wrap::NONE)
    }

    /// An empty tree in a world whose x axis repeats. Boxes must be less than half the period wide.
    pub fn wrapping(wrap: Wrap) -> Self {
        Self {
            tree: LazyTree::new(Tree::new(wrap)),
            len: 0,
        }
    }

    /// How many boxes it holds.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it holds none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// A box's bounds, with its centre wrapped into range; `None` if it has been removed.
    pub fn get(&self, id: BoxId) -> Option<Aabb> {
        self.tree.peek(|tree, _| tree.get(id))
    }

    /// Every box in the hierarchy with its height, for drawing. Your own boxes have height 0.
    pub fn hierarchy(&self) -> Vec<(Aabb, u32)> {
        self.tree.ready().hierarchy()
    }

    /// Adds one box, which counts as moved.
    pub fn insert(&mut self, def: BoxDef) -> Result<BoxId, Error> {
        let id = self.tree.ready_mut().insert(def)?;
        self.len += 1;
        Ok(id)
    }

    /// Adds many boxes at once, far quicker than one by one, and returns their ids in order. If any
    /// is refused, none is added.
    pub fn extend(&mut self, defs: impl IntoIterator<Item = BoxDef>) -> Result<Vec<BoxId>, Error> {
        let ids = self.tree.ready_mut().extend(defs)?;
        self.len += ids.len();
        Ok(ids)
    }

    /// Removes a box. Returns whether it was there.
    pub fn remove(&mut self, id: BoxId) -> bool {
        let was_there = self.tree.ready_mut().remove(id);
        self.len -= usize::from(was_there);
        was_there
    }

    /// Gives a box new bounds, near or far, and marks it as moved.
    #[inline]
    pub fn move_to(&mut self, id: BoxId, bounds: Aabb) -> Result<(), Error> {
        self.tree.ready_mut().move_to(id, bounds)
    }

    /// Asks for every box's new bounds by its tag, and marks those that changed as moved. This is
    /// quicker than [`move_to`](Self::move_to) when more than about a quarter have. Large trees ask
    /// from several threads.
    ///
    /// The hierarchy is brought up to date by the next query or edit, which takes that much longer.
    /// If you only list pairs, it never needs to be.
    ///
    /// A box whose bounds are refused stays where it was, and the first such error is returned.
    pub fn move_all(&mut self, bounds_of: impl Fn(u32) -> Aabb + Sync) -> Result<(), Error> {
        self.tree.make_stale().move_all(bounds_of)
    }

    /// Changes what query masks are matched against.
    pub fn set_categories(&mut self, id: BoxId, categories: Categories) -> Result<(), Error> {
        self.tree.ready_mut().set_categories(id, categories)
    }

    /// Lists every pair of boxes that overlap, whatever their categories, and clears the marks of
    /// movement.
    pub fn all_pairs(&mut self, pairs: &mut Pairs) {
        pairs::list(&mut self.tree, Wanted::All, pairs);
    }

    /// Lists the overlapping pairs in which a box was added or moved since pairs were last listed.
    pub fn moved_pairs(&mut self, pairs: &mut Pairs) {
        pairs::list(&mut self.tree, Wanted::Moved, pairs);
    }

    /// Visits, once each and in no set order, the boxes that match `mask` and overlap `region`.
    #[inline]
    pub fn query(&self, region: Aabb, mask: Categories, visit: impl FnMut(BoxOverlap)) {
        self.tree.ready().query(region, mask, visit);
    }

    /// As [`query`](Self::query), but it stops as soon as `visit` breaks, and returns what that gave.
    ///
    /// ```
    /// # use std::ops::ControlFlow;
    /// # use k14_geom::{Aabb, Vec2};
    /// # use k14_physics::{BoxDef, Bvh, Categories};
    /// let place = Aabb::around(Vec2::ZERO, Vec2::ONE);
    /// let mut tree = Bvh::new();
    /// tree.extend((0..1000).map(|tag| BoxDef::new(place, tag)))?;
    /// let is_taken = tree.try_query(place, Categories::ALL, ControlFlow::Break).is_break();
    /// assert!(is_taken);
    /// # Ok::<(), k14_physics::Error>(())
    /// ```
    #[inline]
    pub fn try_query<B>(
        &self,
        region: Aabb,
        mask: Categories,
        visit: impl FnMut(BoxOverlap) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.tree.ready().try_query(region, mask, visit)
    }

    /// The `k` boxes matching `mask` that are nearest to `point`, nearest first, or all of them if
    /// there are fewer. Ties go to the lower tag.
    ///
    /// ```
    /// # use k14_geom::{Aabb, Vec2, vec2};
    /// # use k14_physics::{BoxDef, Bvh, Categories};
    /// let mut tree = Bvh::new();
    /// tree.extend((0..100).map(|i| BoxDef::new(Aabb::around(vec2(4.0 * i as f32, 0.0), Vec2::ONE), i)))?;
    /// let nearest = tree.nearest(vec2(41.5, 0.0), 2, Categories::ALL);
    /// assert_eq!([0, 1].map(|rank| (nearest[rank].tag, nearest[rank].distance)), [(10, 0.5), (11, 1.5)]);
    /// # Ok::<(), k14_physics::Error>(())
    /// ```
    pub fn nearest(&self, point: Vec2, k: usize, mask: Categories) -> Vec<BoxDistance> {
        let from = Aabb::new(point, point);
        self.nearest_by(from, k, f32::INFINITY, mask, |found| Some(found.distance))
    }

    /// The `k` things that are nearest to the box `from`, and no farther than `range`, nearest first.
    ///
    /// `measure` is asked about each box that could hold one, nearest first, and answers with the
    /// distance to the thing inside, or `None` to pass over it. An answer below the box's own distance
    /// counts as that.
    pub fn nearest_by(
        &self,
        from: Aabb,
        k: usize,
        range: f32,
        mask: Categories,
        mut measure: impl FnMut(BoxDistance) -> Option<f32>,
    ) -> Vec<BoxDistance> {
        self.tree
            .ready()
            .nearest(from, k, range, mask, &mut measure)
    }

    /// The boxes matching `mask` in order of their distance from the box `from`, each found only when
    /// it is asked for. Ties go to the lower tag.
    pub fn by_distance(&self, from: Aabb, mask: Categories) -> impl Iterator<Item = BoxDistance> {
        self.tree.ready().by_distance(from, f32::INFINITY, mask)
    }

    /// Visits the boxes that match `mask` and contain `point`.
    #[inline]
    pub fn query_point(&self, point: Vec2, mask: Categories, visit: impl FnMut(BoxOverlap)) {
        self.query(Aabb::new(point, point), mask, visit);
    }

    /// The first box matching `mask` that the ray meets. Ties go to the lower tag.
    #[inline]
    pub fn raycast(&self, ray: Ray, mask: Categories) -> Option<BoxHit> {
        let start = Aabb::new(ray.from, ray.from);
        let tree = self.tree.ready();
        tree.cast(start, ray.to - ray.from, mask, |hit| Some(hit.fraction))
    }

    /// Slides `start` by `translation` and finds the first thing that it hits. For a ray, use a box
    /// of no size.
    ///
    /// `test` is asked about each box on the way, roughly nearest first, and answers with the
    /// fraction at which the thing inside is hit, if it is. Boxes beyond the best answer so far are
    /// skipped: answer `None` to be asked about them all, or `Some(0.0)` to stop early. Ties go to
    /// the lower tag.
    #[inline]
    pub fn sweep(
        &self,
        start: Aabb,
        translation: Vec2,
        mask: Categories,
        test: impl FnMut(BoxHit) -> Option<f32>,
    ) -> Option<BoxHit> {
        self.tree.ready().cast(start, translation, mask, test)
    }
}

impl Default for Bvh {
    fn default() -> Self {
        Self::new()
    }
}

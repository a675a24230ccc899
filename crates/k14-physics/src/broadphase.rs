//! Where each convex piece is, and which pieces have come near each other.
//!
//! As in Box2D, each piece has a proxy with a fat box, which has room for the piece to move. The
//! trees are touched only when a piece leaves its box, and only such proxies look for new pairs.
//! Each kind of proxy has its own tree, so that things which never meet are never paired.

use std::sync::Arc;

use k14_geom::{Aabb, Vec2, Wrap, lesser};
use smallvec::SmallVec;

use crate::arena::{Arena, CacheLine};
use crate::body::{Body, BodyKind};
use crate::bvh::{BoxDef, BoxId, Bvh, Pairs};
use crate::clone::clone_by_field;
use crate::collider::Collider;
use crate::filter::Categories;
use crate::piece::Piece;
use crate::table::grow_table;

/// Bounds are built from checked, clamped state and cut to width, so the trees have no reason to
/// refuse them.
const ALWAYS_VALID: &str = "a proxy's bounds are finite and narrow";
/// The widest fat box, as a part of the period. A tree refuses half.
const MAX_WIDTH: f32 = 0.45;
/// A bound on the error of a few shifts by the period, as a part of the coordinates. It is allowed
/// for up to this part of the period.
const SHIFT_ROUNDING: f32 = 8.0 * f32::EPSILON;
const MAX_SLACK: f32 = 0.01;
/// Moving every box in a tree is quicker than moving some, if they are more than this many and more
/// than one in [`BOXES_PER_MOVE`].
const FEW_MOVES: usize = 8;
const BOXES_PER_MOVE: usize = 4;
const PAIRS_AT_ONCE: usize = 32;

/// Which tree a proxy is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ProxyKind {
    Static,
    Kinematic,
    Dynamic,
    Bullet,
    /// A sensor on a static or a kinematic body.
    Sensor,
}

impl ProxyKind {
    pub const ALL: [Self; 5] = [
        Self::Static,
        Self::Kinematic,
        Self::Dynamic,
        Self::Bullet,
        Self::Sensor,
    ];

    /// Whether it is solid, and nothing can push it.
    #[inline]
    pub fn is_ground(self) -> bool {
        matches!(self, Self::Static | Self::Kinematic)
    }

    pub fn of(body: &Body, collider: &Collider) -> Self {
        match body.kind {
            BodyKind::Static | BodyKind::Kinematic if collider.is_sensor() => Self::Sensor,
            BodyKind::Static => Self::Static,
            BodyKind::Kinematic => Self::Kinematic,
            BodyKind::Dynamic if body.properties.is_bullet => Self::Bullet,
            BodyKind::Dynamic => Self::Dynamic,
        }
    }
}

/// Stands for one piece of a collider. Its index is its tag in the trees.
#[derive(Clone, Debug)]
pub(crate) struct Proxy {
    /// Holds its [`Reach`] and the piece's whole path in the last step. In a world that wraps it is
    /// in the same image as its body, which the tree's copy need not be.
    pub fat_bounds: Aabb,
    pub body: u32,
    pub collider: u32,
    /// The collider's pieces, and which of them it is.
    pub pieces: Arc<[Piece]>,
    pub piece: u32,
    pub mask: Categories,
    pub kind: ProxyKind,
    /// `None` once removed.
    pub id: Option<BoxId>,
    /// Whether it is in the move buffer.
    pub is_buffered: bool,
    /// Whether a sweep found no static proxy in its present fat box. One that comes later finds
    /// their pair for itself, and clears this.
    pub is_clear: bool,
}

impl Proxy {
    #[inline]
    pub fn piece(&self) -> &Piece {
        &self.pieces[self.piece as usize]
    }

    #[inline]
    pub fn is_removed(&self) -> bool {
        self.id.is_none()
    }

    /// The trees in which it could touch something. A dynamic proxy leaves out its own, whose pairs
    /// are listed all at once.
    #[inline]
    fn kinds_to_search(&self, bodies: &Arena<Body, CacheLine>) -> &'static [ProxyKind] {
        use ProxyKind::{Bullet, Dynamic, Kinematic, Sensor, Static};
        match self.kind {
            Static | Kinematic => &[Dynamic, Bullet, Sensor],
            Dynamic => &[Static, Kinematic, Bullet, Sensor],
            Bullet => &ProxyKind::ALL,
            Sensor if bodies[self.body].kind == BodyKind::Static => &[Kinematic, Dynamic, Bullet],
            Sensor => &[Static, Kinematic, Dynamic, Bullet],
        }
    }

    /// The kind is asked first, which spares most proxies a look at their body.
    #[inline]
    fn is_fast_bullet(&self, bodies: &Arena<Body, CacheLine>) -> bool {
        self.kind == ProxyKind::Bullet && bodies[self.body].is_fast_bullet
    }
}

/// The part of a fat box in which a proxy looks for pairs: where its piece is, with room to move.
/// A fast piece's path is much longer, and would pair it with all that it has left behind.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(crate) struct Reach {
    pub now: Aabb,
    /// What it was when pairs were last offered. Two proxies that overlapped then need not be
    /// offered again. Empty where that cannot be relied on.
    pub offered: Aabb,
}

impl Reach {
    pub fn new(now: Aabb) -> Self {
        Self {
            now,
            offered: Aabb::EMPTY,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Broadphase {
    pub proxies: Arena<Proxy>,
    /// For each proxy.
    pub reaches: Vec<Reach>,
    pub trees: [Bvh; ProxyKind::ALL.len()],
    pub wrap: Wrap,
    /// Proxies that have yet to look for new neighbours.
    pub move_buffer: Vec<u32>,
    /// Removed proxies, whose indices cannot be reused until their contacts have ended.
    pub removed: Vec<u32>,
    /// For each tree, the proxies whose new bounds it has not yet been told.
    pub staged: [Vec<u32>; ProxyKind::ALL.len()],
    pub pairs: Pairs,
}

clone_by_field!(Broadphase { proxies, reaches, trees, wrap, move_buffer, removed; staged, pairs });

impl Broadphase {
    pub fn new(wrap: Wrap) -> Self {
        Self {
            proxies: Arena::default(),
            reaches: Vec::new(),
            trees: ProxyKind::ALL.map(|_| Bvh::wrapping(wrap)),
            wrap,
            move_buffer: Vec::new(),
            removed: Vec::new(),
            staged: Default::default(),
            pairs: Pairs::new(),
        }
    }

    pub fn tree(&self, kind: ProxyKind) -> &Bvh {
        &self.trees[kind as usize]
    }

    pub fn trees(&self) -> impl Iterator<Item = &Bvh> {
        self.trees.iter()
    }

    /// Adds a proxy for each piece of a collider, which has this index and is on this body. Returns
    /// their indices.
    pub fn add(
        &mut self,
        collider_index: u32,
        collider: &Collider,
        body: &Body,
    ) -> SmallVec<[u32; 4]> {
        let kind = ProxyKind::of(body, collider);
        let margin = body.box_margin();
        let mut indices = SmallVec::with_capacity(collider.def.pieces.len());
        for (piece_index, piece) in (0..).zip(collider.def.pieces.iter()) {
            let bounds = piece.tight_bounds(body.pose()).inflated(margin);
            let (reach, fat_bounds) = self.fitted(bounds, bounds);
            let proxy = Proxy {
                fat_bounds,
                body: collider.body.index(),
                collider: collider_index,
                pieces: Arc::clone(&collider.def.pieces),
                piece: piece_index,
                mask: collider.mask(),
                kind,
                id: None,
                is_buffered: false,
                is_clear: false,
            };
            let index = self.proxies.insert(proxy).index;
            grow_table(&mut self.reaches, index + 1, Reach::new(Aabb::EMPTY));
            self.reaches[index as usize] = Reach::new(reach);
            indices.push(index);
        }
        let def = |index: u32| {
            BoxDef::new(self.proxies[index].fat_bounds, index).categories(collider.categories())
        };
        let tree = &mut self.trees[kind as usize];
        let ids: SmallVec<[BoxId; 1]> = match indices[..] {
            [only] => [tree.insert(def(only)).expect(ALWAYS_VALID)].into(),
            _ => {
                let defs = indices.iter().map(|&index| def(index));
                tree.extend(defs).expect(ALWAYS_VALID).into()
            }
        };
        for (&index, id) in indices.iter().zip(ids) {
            self.proxies[index].id = Some(id);
            self.buffer_move(index);
        }
        indices
    }

    pub fn remove(&mut self, index: u32) {
        let proxy = &mut self.proxies[index];
        if let Some(id) = proxy.id.take() {
            self.trees[proxy.kind as usize].remove(id);
            self.removed.push(index);
        }
    }

    /// Sorted, they are quicker to go through.
    pub fn sort_removed(&mut self) {
        self.removed.sort_unstable();
    }

    /// The proxies that have been removed since the last step.
    pub fn removed(&self) -> &[u32] {
        &self.removed
    }

    /// Whether any proxy has come, gone or moved since pairs were last offered.
    pub fn has_changed(&self) -> bool {
        !(self.removed.is_empty() && self.move_buffer.is_empty())
    }

    /// Lets the indices of removed proxies be used again.
    pub fn free_removed(&mut self) {
        for index in self.removed.drain(..) {
            self.proxies.remove(index);
        }
    }

    /// Changes a proxy's filter, and has it look for neighbours afresh.
    pub fn refilter(&mut self, index: u32, categories: Categories, mask: Categories) {
        let proxy = &mut self.proxies[index];
        proxy.mask = mask;
        proxy.is_clear = false;
        self.reaches[index as usize].offered = Aabb::EMPTY;
        if let Some(id) = proxy.id {
            let tree = &mut self.trees[proxy.kind as usize];
            tree.set_categories(id, categories).expect(ALWAYS_VALID);
            // This marks it as moved, so that the tree lists its pairs again.
            tree.move_to(id, proxy.fat_bounds).expect(ALWAYS_VALID);
        }
        self.buffer_move(index);
    }

    /// Has a proxy stand for the piece at its own place in another list. Its bounds stay.
    pub fn replace_pieces(&mut self, index: u32, pieces: &Arc<[Piece]>) {
        self.proxies[index].pieces = Arc::clone(pieces);
    }

    /// Moves a collider's proxies to the tree that its body now calls for. They keep their pairs,
    /// and look for neighbours afresh.
    pub fn change_tree(&mut self, collider: &Collider, body: &Body) {
        let kind = ProxyKind::of(body, collider);
        for &index in &collider.proxies {
            let proxy = &mut self.proxies[index];
            if let Some(id) = proxy.id
                && proxy.kind != kind
            {
                self.trees[proxy.kind as usize].remove(id);
                let id = self.trees[kind as usize].insert(BoxDef::new(proxy.fat_bounds, index));
                proxy.id = Some(id.expect(ALWAYS_VALID));
                proxy.kind = kind;
                self.refilter(index, collider.categories(), collider.mask());
            }
        }
    }

    /// Gives a proxy a new reach, and a fat box that holds that and a `path`. Queries see it after
    /// [`commit`](Self::commit). Returns the reach as it is kept.
    #[inline]
    pub fn stage(&mut self, index: u32, reach: Aabb, path: Aabb) -> Aabb {
        let (reach, fat_bounds) = self.fitted(reach, path);
        self.reaches[index as usize].now = reach;
        let proxy = &mut self.proxies[index];
        proxy.fat_bounds = fat_bounds;
        proxy.is_clear = false;
        self.staged[proxy.kind as usize].push(index);
        reach
    }

    /// For a pair that an edit has made or changed.
    #[inline]
    pub fn note_pair(&mut self, [a, b]: [u32; 2]) {
        for [own, other] in [[a, b], [b, a]] {
            self.proxies[own].is_clear &= self.proxies[other].kind != ProxyKind::Static;
        }
    }

    #[inline]
    pub fn reach_of(&self, index: u32) -> Aabb {
        self.reaches[index as usize].now
    }

    /// Whether two proxies' reaches overlap, with the second moved by `shift`.
    #[inline]
    pub fn are_in_reach(&self, [a, b]: [u32; 2], shift: Vec2) -> bool {
        let [a, b] = [a, b].map(|proxy| self.reach_of(proxy));
        if self.wrap.period().is_none() {
            a.overlaps(b)
        } else {
            overlap_exactly(a, b, shift.x)
        }
    }

    /// The whole periods that bring the second proxy to the first.
    #[inline]
    pub fn shift_between(&self, proxies: [u32; 2]) -> Vec2 {
        if self.wrap.period().is_none() {
            return Vec2::ZERO;
        }
        let [a, b] = proxies.map(|proxy| self.proxies[proxy].fat_bounds.center());
        self.wrap.shift(a, b)
    }

    #[inline]
    fn have_come_in_reach(&self, pair: [u32; 2]) -> bool {
        let [a, b] = pair.map(|proxy| self.reaches[proxy as usize].offered);
        self.are_in_reach(pair, self.shift_between(pair)) & !a.overlaps(b)
    }

    /// Tells the trees of the staged bounds.
    pub fn commit(&mut self) {
        let proxies = &mut self.proxies;
        for (tree, staged) in self.trees.iter_mut().zip(&mut self.staged) {
            if staged.len() > FEW_MOVES && staged.len() * BOXES_PER_MOVE > tree.len() {
                tree.move_all(|index| proxies[index].fat_bounds)
                    .expect(ALWAYS_VALID);
            } else {
                for &index in &*staged {
                    let proxy = &proxies[index];
                    if let Some(id) = proxy.id {
                        tree.move_to(id, proxy.fat_bounds).expect(ALWAYS_VALID);
                    }
                }
            }
            for &index in &*staged {
                if !proxies[index].is_buffered {
                    proxies[index].is_buffered = true;
                    self.move_buffer.push(index);
                }
            }
            staged.clear();
        }
    }

    fn buffer_move(&mut self, index: u32) {
        if !self.proxies[index].is_buffered {
            self.proxies[index].is_buffered = true;
            self.move_buffer.push(index);
        }
    }

    /// Empties the move buffer, and offers each pair that has come in reach, in no set order and
    /// perhaps twice, with some that were in reach already. Fast bullets are left out, since sweeps
    /// find what they hit.
    pub fn new_pairs(&mut self, bodies: &Arena<Body, CacheLine>, mut offer: impl FnMut([u32; 2])) {
        if self.move_buffer.is_empty() {
            return;
        }
        // Most pairs are of two dynamic proxies, and walking that tree against itself beats a query
        // for each.
        self.trees[ProxyKind::Dynamic as usize].moved_pairs(&mut self.pairs);
        // Few are new, and which is past guessing, so they are picked out with no branch.
        let mut picked = [[0; 2]; PAIRS_AT_ONCE];
        let mut count = 0;
        self.pairs.iter().for_each(|pair| {
            picked[count % PAIRS_AT_ONCE] = pair;
            count += usize::from(self.have_come_in_reach(pair));
            if count == PAIRS_AT_ONCE {
                picked.into_iter().for_each(&mut offer);
                count = 0;
            }
        });
        picked.into_iter().take(count).for_each(&mut offer);
        for &index in &self.move_buffer {
            let proxy = &self.proxies[index];
            if proxy.is_removed() || proxy.is_fast_bullet(bodies) {
                continue;
            }
            for &kind in proxy.kinds_to_search(bodies) {
                let tree = self.tree(kind);
                if tree.is_empty() || (kind == ProxyKind::Static && proxy.is_clear) {
                    continue;
                }
                tree.query(self.reach_of(index), proxy.mask, |other| {
                    if self.have_come_in_reach([index, other.tag])
                        && !self.proxies[other.tag].is_fast_bullet(bodies)
                    {
                        offer([index, other.tag]);
                    }
                });
            }
        }
        for index in self.move_buffer.drain(..) {
            let proxy = &mut self.proxies[index];
            proxy.is_buffered = false;
            // A bullet may have been left out. And in a world that wraps, boxes that overlap
            // as they stand may not be the images that were compared.
            if proxy.kind != ProxyKind::Bullet && self.wrap.period().is_none() {
                let reach = &mut self.reaches[index as usize];
                reach.offered = reach.now;
            }
        }
    }

    /// What to add to a proxy's own coordinates to reach the image that a tree reported at `shift`.
    pub fn image_shift(&self, proxy: &Proxy, shift: Vec2) -> Vec2 {
        let stored = proxy
            .id
            .and_then(|id| self.tree(proxy.kind).get(id))
            .unwrap_or(proxy.fat_bounds);
        shift + self.wrap.shift(stored.center(), proxy.fat_bounds.center())
    }

    /// A reach as it is kept, and a fat box that holds it and a path.
    #[inline]
    fn fitted(&self, reach: Aabb, path: Aabb) -> (Aabb, Aabb) {
        let fat = reach.union(path);
        let Some(period) = self.wrap.period() else {
            return (reach, fat);
        };
        // A piece swung fast on a long arm could sweep more of the world than a tree accepts.
        if fat.size().x > MAX_WIDTH * period {
            let size = Vec2::new(MAX_WIDTH * period, fat.size().y);
            let cut = Aabb::around(self.wrap.normalize(fat.center()), size * 0.5);
            return (cut, cut);
        }
        // A tree rounds a box as it shifts it, in a way that depends on the tree's shape. That must
        // not decide whether a pair is found.
        let rounding = SHIFT_ROUNDING * (self.wrap.start().abs() + period);
        (reach, fat.inflated(lesser(rounding, MAX_SLACK * period)))
    }
}

/// Whether two boxes overlap, with the second moved along x. In single precision the answer could
/// depend on which is the second, and so on the shape of the tree that offered them.
#[inline]
fn overlap_exactly(a: Aabb, b: Aabb, shift: f32) -> bool {
    let gap = |from: f32, to: f32| f64::from(to) - f64::from(from);
    let shift = f64::from(shift);
    (gap(b.max.x, a.min.x) <= shift)
        & (shift <= gap(b.min.x, a.max.x))
        & (a.min.y <= b.max.y)
        & (b.min.y <= a.max.y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlap_across_the_seam_is_the_same_either_way_round() {
        let span = |from: f32, to: f32| Aabb::new(Vec2::new(from, 0.0), Vec2::new(to, 1.0));
        // Adding the shift to the first of these ends would round it up to 1025.
        for (end, overlaps) in [(0.999_999, false), (1.0, true)] {
            let (far, near) = (span(1025.0, 1026.0), span(0.0, end));
            assert_eq!(overlap_exactly(far, near, 1024.0), overlaps);
            assert_eq!(overlap_exactly(near, far, -1024.0), overlaps);
        }
    }
}
